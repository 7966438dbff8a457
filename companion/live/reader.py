"""One tracker, shared safely between the thread that feeds it and the pages that ask what it sees."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from companion.capture import Frame
from companion.capture.profiles import Corners
from companion.errors import CompanionError
from companion.tracking.proposals import Puzzled

if TYPE_CHECKING:
    from companion.table import Table
    from companion.tracking import Tracker

_PREVIEW_WAIT_SECONDS = 0.5  # for a busy tracker; after it, a page gets the last preview again


class PhotoNotScored(CompanionError):
    http_status = 409


def load_tracker() -> Tracker:
    from companion.tracking import Tracker  # onnxruntime is slow to import, and the page must not wait

    return Tracker()


@dataclass(frozen=True, eq=False)
class Sight:
    """The last picture that the tracker looked at, and what it made of it."""

    image: np.ndarray
    board: str  # "no-board", "moving", "hidden" or "clear"
    advice: tuple[str, ...]
    corners: Corners | None  # as fractions of the picture's width and height


class BoardReader:
    def __init__(self, table: Table, make_tracker: Callable[[], Tracker]) -> None:
        self._table = table
        self._make_tracker = make_tracker
        self._lock = Lock()
        self._loaded: Tracker | None = None
        self._applied_corners: Corners | None = None
        self._preview: tuple[Sight, bytes] | None = None
        self.sight: Sight | None = None

    def see_frame(self, frame: Frame, corners: Corners | None) -> None:
        """`corners` are those set by hand, if any."""
        with self._lock:
            tracker = self._tracker()
            if corners != self._applied_corners:
                tracker.set_corners(corners)
                self._applied_corners = corners
            if not tracker.wants_frame(frame.time):
                return
            position = self._table.position()
            proposals = tracker.see_frame(frame.image, frame.time, position)
            self._note(frame.image)
            if position and proposals:
                self._table.apply(proposals, position)

    def see_photo(self, image: np.ndarray) -> None:
        with self._lock:
            if (position := self._table.position()) is None:
                return
            proposals = self._tracker().see_photo(image, position)
            if not self._table.apply(proposals, position):
                raise PhotoNotScored("The game changed while the photo was being read: send it again.")
        reasons = [each.reason for each in proposals if isinstance(each, Puzzled) and each.reason]
        if reasons and self._table.position() == position:
            raise PhotoNotScored(reasons[0])

    def finish(self) -> None:
        """A recording has ended, so its pending play is final."""
        with self._lock:
            if self._loaded and (position := self._table.position()):
                self._table.apply(self._loaded.finish(position), position)

    def preview(self) -> bytes | None:
        """A JPEG of the last sight. It is drawn only when a page asks, and once for all pages."""
        if self._lock.acquire(timeout=_PREVIEW_WAIT_SECONDS):
            try:
                if (sight := self.sight) and (self._preview is None or self._preview[0] is not sight):
                    self._preview = sight, self._tracker().preview(sight.image)
            finally:
                self._lock.release()
        return self._preview[1] if self.sight and self._preview else None

    def _tracker(self) -> Tracker:
        if self._loaded is None:
            self._loaded = self._make_tracker()
        return self._loaded

    def _note(self, image: np.ndarray) -> None:
        view = self._tracker().view
        height, width = image.shape[:2]
        corners = None
        if view.corners is not None:
            corners = tuple((float(x) / width, float(y) / height) for x, y in view.corners)
        self.sight = Sight(image, view.state, tuple(view.advice), corners)
