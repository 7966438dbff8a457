"""The thread that carries one camera's frames to the board reader."""

from __future__ import annotations

import logging
import time
from threading import Event, Thread
from typing import TYPE_CHECKING

from companion.capture import Frame
from companion.capture.feed import Feed
from companion.capture.profiles import Corners
from companion.capture.sources import Source
from companion.errors import CompanionError
from companion.live.reader import BoardReader, Sight
from companion.live.status import Status, describe

if TYPE_CHECKING:
    from companion.table import Table

FAULT_SHOWN_SECONDS = 5.0  # not every frame meets a lasting fault, and its notice must not flicker
_POLL_SECONDS = 0.25  # how soon a stop or a new game is noticed while no frame comes

_log = logging.getLogger(__name__)


class Watch:
    """Runs from the moment it is made until `close`. Frame times are counted from `epoch`."""

    def __init__(
        self, source: Source, table: Table, reader: BoardReader, corners: Corners | None, epoch: float
    ) -> None:
        self.source = source
        self.corners = corners
        self.sight: Sight | None = None
        self._table = table
        self._reader = reader
        self._epoch = epoch
        self._fault, self._fault_at = "", 0.0
        self._finished = False
        self._game = self._game_on_table()
        self._feed = Feed(source)
        self._stop = Event()
        self._thread = Thread(target=self._run, name="watch", daemon=True)
        self._thread.start()

    @property
    def status(self) -> Status:
        return describe(self.source, self._feed.status, self.sight, self._fault)

    def close(self, wait: float = 0) -> None:
        self._stop.set()
        self._thread.join(wait)
        self._feed.close(wait)

    def _run(self) -> None:
        while not self._stop.is_set():
            frame = self._feed.take(_POLL_SECONDS)
            if not self._stop.is_set():
                self._try_step(frame)
        self._feed.close()

    def _step(self, frame: Frame | None) -> None:
        if self.source.recorded and (game := self._game_on_table()) != self._game:
            self._game = game
            self._rewind()
        elif frame:
            before = self._reader.sight
            self._reader.see_frame(Frame(frame.image, frame.time - self._epoch), self.corners)
            if self._reader.sight is not before:
                self.sight = self._reader.sight
                if time.monotonic() - self._fault_at > FAULT_SHOWN_SECONDS:
                    self._fault = ""
        elif self._feed.status.state == "ended" and not self._finished:
            self._finished = True
            self._reader.finish()

    def _rewind(self) -> None:
        """A recording starts again with each new game, or the game would miss its first plays."""
        self._feed.close()
        self._feed = Feed(self.source)
        self._finished = False

    def _game_on_table(self) -> str | None:
        position = self._table.position()
        return position.game_id if position else None

    def _try_step(self, frame: Frame | None) -> None:
        """A full disk or a bad frame is shown on the page, and the next frame is tried all the same."""
        try:
            self._step(frame)
        except CompanionError as error:
            self._fault, self._fault_at = str(error), time.monotonic()
        except Exception:
            if not self._fault:
                _log.exception("A frame could not be read")
            self._fault = "The board could not be read: the terminal has the details. You can type the plays."
            self._fault_at = time.monotonic()
