"""The one loop: a frame or a photo goes to a tracker, and its proposals go to the table.

`serve`, `replay` and uploads all feed a BoardReader, so the same pictures score the same in each.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from companion.capture import Frame
from companion.capture.frames import Photo
from companion.capture.profiles import Corners
from companion.errors import CompanionError, NotNow
from companion.messages import Message
from companion.rules import Square
from companion.tracking.proposals import Position, Proposal, Puzzled

if TYPE_CHECKING:
    from companion.table import Table
    from companion.tracking import Tracker
    from companion.tracking.observation import Mask, Observation
    from companion.tracking.seeing.observer import Seen
    from companion.vision import Reader

    OnSeen = Callable[[Seen, Position], None]

_PREVIEW_WAIT_SECONDS = 0.5  # for a busy tracker; after it, a page gets the last preview again
_ATTEMPTS = 3  # at a photo, while people's taps keep changing the game under it

_loading = Lock()


class PhotoNotScored(NotNow):
    """The photo shows no play that fits the game."""


def load_tracker() -> Tracker:
    try:
        from companion.tracking import Tracker  # onnxruntime is slow to import, and the page must not wait
    except ImportError:
        raise CompanionError(Message("capture.library_missing")) from None

    with _loading:
        return Tracker(_shared_nets())


@cache
def _shared_nets() -> Reader:
    """A Reader keeps no state and its sessions are thread-safe, so one serves every board."""
    from companion.vision import Reader

    return Reader()


def reason_of(proposal: Proposal) -> Message | None:
    """Why the board makes no sense, if that is what is proposed."""
    return proposal.message if isinstance(proposal, Puzzled) else None


@dataclass(frozen=True, eq=False)
class LastPicture:
    """The last picture that the tracker looked at, and what it made of it."""

    image: np.ndarray
    board: str  # "no-board", "moving", "hidden" or "clear"
    advice: tuple[Message, ...] = ()
    corners: Corners | None = None  # as fractions of the picture's width and height
    unseen: tuple[Square, ...] = ()
    flat: np.ndarray | None = None  # a photo's upright board
    by_hand: bool = False  # it was looked at through corners that a person set


class BoardReader:
    """Thread-safe. Each way of seeing returns the proposals that the table took."""

    def __init__(
        self, table: Table, make_tracker: Callable[[], Tracker] = load_tracker, on_seen: OnSeen | None = None
    ) -> None:
        self.last_picture: LastPicture | None = None
        self._table = table
        self._make_tracker = make_tracker
        self._on_seen = on_seen
        self._lock = Lock()
        self._loaded: Tracker | None = None
        self._corners: Corners | None = None
        self._flat: np.ndarray | None = None
        self._preview: tuple[LastPicture, bytes] | None = None
        self._position = table.position
        self._last_position: tuple[int, Position | None] = -1, None

    def for_game(self, game_id: str | None) -> BoardReader:
        """A reader with a fresh tracker, for one run of a recording. It touches no other game."""
        reader, table = BoardReader(self._table, self._make_tracker, self._on_seen), self._table
        reader._position = lambda: now if (now := table.position()) and now.game_id == game_id else None
        return reader

    @property
    def tracker(self) -> Tracker:
        if self._loaded is None:
            self._loaded = self._make_tracker()
            self._loaded.on_seen = self._note_seen
        return self._loaded

    def see(self, picture: Frame | Photo, corners: Corners | None = None) -> list[Proposal]:
        """`corners` are those set by hand, if any. A photo that cannot be used raises why."""
        with self._lock:
            if corners != self._corners:
                self.tracker.set_corners(corners)
                self._corners = corners
            if isinstance(picture, Photo):
                return self._see_photo(picture.load())
            return self._see_frame(picture) if self.tracker.wants_frame(picture.time) else []

    def see_photo(self, image: np.ndarray) -> None:
        """For someone who waits for the answer: a photo that scores nothing raises why."""
        with self._lock:
            before = self._position()
            reasons = list(filter(None, map(reason_of, self._see_photo(image))))
        if reasons and self._position() == before:
            raise PhotoNotScored(reasons[0])

    def see_saved(self, observation: Observation, photo: np.ndarray | None, hands: Mask) -> list[Proposal]:
        """A moment of what a camera saw on another day."""
        with self._lock:
            return self.follow(lambda position: self.tracker.see_saved(observation, photo, hands, position))

    def finish(self) -> list[Proposal]:
        """A recording has ended, so its pending play is final."""
        with self._lock:
            return self.follow(self.tracker.finish)

    def follow(self, propose: Callable[[Position], list[Proposal]]) -> list[Proposal]:
        """If a tap overtakes the proposals they are made again at once, since no later picture may come."""
        first = position = self._position()
        if first is None:
            return []
        for _ in range(_ATTEMPTS):
            if position is None or position.game_id != first.game_id:
                break
            proposals = propose(position)
            if self._table.apply(proposals, position):
                return proposals
            position = self._position()
        raise PhotoNotScored(Message("live.game_changed"))

    def preview(self) -> bytes | None:
        """A JPEG of the last picture. It is drawn only when a page asks, and once for all pages."""
        if self._lock.acquire(timeout=_PREVIEW_WAIT_SECONDS):
            try:
                if (last_picture := self.last_picture) and (
                    self._preview is None or self._preview[0] is not last_picture
                ):
                    self._preview = last_picture, self._drawn(last_picture)
            finally:
                self._lock.release()
        return self._preview[1] if self.last_picture and self._preview else None

    def _drawn(self, last_picture: LastPicture) -> bytes:
        from companion.vision.pictures import board_photo

        return (
            self.tracker.preview(last_picture.image)
            if last_picture.flat is None
            else board_photo(last_picture.flat)
        )

    def _see_photo(self, image: np.ndarray) -> list[Proposal]:
        self._flat = None
        proposals = self.follow(lambda position: self.tracker.see_photo(image, position))
        if self._flat is not None:
            self.last_picture = LastPicture(image, "clear", flat=self._flat)
        return proposals

    def _see_frame(self, frame: Frame) -> list[Proposal]:
        if (serial := self._table.snapshot().serial) != self._last_position[0]:  # most frames change nothing
            self._last_position = serial, self._position()
        position, tracker = self._last_position[1], self.tracker
        proposals = tracker.see_frame(frame.image, frame.time, position)
        view, (height, width) = tracker.view, frame.image.shape[:2]
        corners = view.corners and tuple((x / width, y / height) for x, y in view.corners)
        by_hand = self._corners is not None
        self.last_picture = LastPicture(
            frame.image, view.state, view.messages, corners, view.unseen, by_hand=by_hand
        )
        # Proposals that a tap overtook are made again at the next frame, which runs no net for them.
        return proposals if position and proposals and self._table.apply(proposals, position) else []

    def _note_seen(self, seen: Seen, position: Position) -> None:
        self._flat = seen.flat
        if self._on_seen:
            self._on_seen(seen, position)
