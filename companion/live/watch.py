"""The thread that carries one camera's frames to the board reader, and its status in a few words."""

from __future__ import annotations

import logging
import time
from dataclasses import dataclass, replace
from threading import Event, Thread
from typing import TYPE_CHECKING, Literal

from companion.capture import Frame
from companion.capture.feed import Feed, FeedStatus
from companion.capture.frames import Photo
from companion.capture.profiles import Corners
from companion.capture.sources import Source
from companion.errors import CompanionError
from companion.live.reader import BoardReader, LastPicture
from companion.messages import Message

Tone = Literal["good", "busy", "bad", "off"]


@dataclass(frozen=True)
class Status:
    state: str  # "off", "opening", "live", "lost", "ended" or "fault"
    label: Message
    tone: Tone
    message: Message | None = None


NO_CAMERA = Status("off", Message("live.label_off"), "off", Message("live.no_camera"))
PHOTOS = Status("off", Message("live.label_photos"), "good", Message("live.photos"))


def describe(
    source: Source, feed: FeedStatus, last_picture: LastPicture | None, fault: Message | None
) -> Status:
    if feed.state == "lost":
        return Status("lost", Message("live.label_lost"), "bad", feed.message)
    if fault:
        return Status("fault", Message("live.label_fault"), "bad", fault)
    if feed.state == "ended" and feed.message:
        return Status("ended", Message("live.label_cut_short"), "bad", feed.message)
    if feed.state == "ended":
        ended = Message("live.ended", {"camera": source.shown_name})
        return Status("ended", Message("live.label_ended"), "off", ended)
    if feed.state == "opening" or last_picture is None:
        key = "live.label_no_phone" if source.kind == "phone" else "live.label_opening"
        return Status("opening", Message(key), "busy", feed.message)
    if last_picture.board == "no-board" and last_picture.by_hand and last_picture.advice:
        # Unlike a board that is being looked for, this does not mend itself.
        return Status("fault", Message("live.label_fault"), "bad", last_picture.advice[0])
    if last_picture.board == "no-board":
        return Status("live", Message("live.label_no_board"), "busy")
    # Moving, hidden and clear alternate all game long; one label for them keeps the page from flickering.
    return Status("live", Message("live.label_watching"), "good")


if TYPE_CHECKING:
    from companion.table import Table

FAULT_SHOWN_SECONDS = 5.0  # not every frame meets a lasting fault, and its notice must not flicker
TRIAL_SECONDS = 4.0  # of pictures, for a webcam to set its exposure and show a board
_TRIAL_OPENING_SECONDS = 20.0  # for a slow driver, or a person who is asked for permission
# How long after its arrival a frame has been read, on average. Counting dropped frames would miss a phone,
# which waits for each answer, and so sends fewer.
_MOST_LAG_SECONDS = 0.25
_LAGS_AVERAGED = 20
_LONGEST_LAG_COUNTED = 1.0  # seconds, so that loading the nets is not taken for a busy computer
_POLL_SECONDS = 0.25  # how soon a stop or a new game is noticed while no frame comes

_log = logging.getLogger(__name__)


class Watch:
    """Runs from the moment it is made until `close`. Frame times are counted from `epoch`."""

    def __init__(
        self, source: Source, table: Table, reader: BoardReader, corners: Corners | None, epoch: float
    ) -> None:
        self.source = source
        self.corners = corners
        self.reader = reader
        self._table = table
        self._epoch = epoch
        self._start()
        self._stop = Event()
        self._thread = Thread(target=self._run, name="watch", daemon=True)
        self._thread.start()

    @property
    def status(self) -> Status:
        return describe(self.source, self._feed.status, self.last_picture, self._fault)

    @property
    def behind(self) -> bool:
        return self._feed.status.state == "live" and self._lag > _MOST_LAG_SECONDS

    def finds_board(self) -> bool:
        """Waits for a few seconds of pictures."""
        deadline = time.monotonic() + _TRIAL_OPENING_SECONDS
        while time.monotonic() < deadline and not self._stop.wait(_POLL_SECONDS):
            if last_picture := self.last_picture:
                if last_picture.board != "no-board":
                    return True
                deadline = min(deadline, time.monotonic() + TRIAL_SECONDS)
        return False

    def close(self, wait: float = 0) -> None:
        self._stop.set()
        self._thread.join(wait)
        self._feed.close(wait)

    def _start(self) -> None:
        self.last_picture: LastPicture | None = None
        self._fault: Message | None = None
        self._fault_at = self._lag = 0.0
        self._finished = False
        self._game = self._game_on_table()
        if self.source.recorded:
            self.reader = self.reader.for_game(self._game)
        self._feed = Feed(self.source)

    def _run(self) -> None:
        while not self._stop.is_set():
            picture = self._feed.take(_POLL_SECONDS)
            if not self._stop.is_set():
                self._try_step(picture)
        self._feed.close()

    def _step(self, picture: Frame | Photo | None) -> None:
        if self.source.recorded and self._game_on_table() != self._game:
            # A recording starts again with each new game, or the game would miss its first plays.
            self._feed.close()
            self._start()
        elif picture:
            self._finished = False
            before = self.reader.last_picture
            self.reader.see(replace(picture, time=picture.time - self._epoch), self.corners)
            if not self.source.recorded:
                lag = min(time.monotonic() - picture.time, _LONGEST_LAG_COUNTED)
                self._lag += (lag - self._lag) / _LAGS_AVERAGED
            if self.reader.last_picture is not before:
                self.last_picture = self.reader.last_picture
                if time.monotonic() - self._fault_at > FAULT_SHOWN_SECONDS:
                    self._fault = None
        elif self._feed.status.state in ("ended", "lost") and not self._finished:
            self._finished = True  # no frame is coming to make a pending play final
            if self.last_picture and self.reader.finish():
                self._fault = None

    def _game_on_table(self) -> str | None:
        position = self._table.position()
        return position.game_id if position else None

    def _try_step(self, picture: Frame | Photo | None) -> None:
        """A full disk or a bad picture is shown on the page, and the next one is tried all the same."""
        try:
            self._step(picture)
            return
        except CompanionError as error:
            fault = error.message
        except Exception:
            if not self._fault:
                _log.exception("A frame could not be read")
            fault = Message("live.own_fault")
        if isinstance(picture, Photo):
            fault = Message("live.skipped", {"name": picture.name, "reason": fault})
        self._fault, self._fault_at = fault, time.monotonic()
