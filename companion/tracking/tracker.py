"""Decides when a frame is worth reading, and hands each clear look to the follower."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from companion.tracking import cover, motion
from companion.tracking.advice import advice
from companion.tracking.eye import Eye
from companion.tracking.follower import Follower
from companion.tracking.proposals import Position, Proposal, Tiles
from companion.tracking.step import Look
from companion.vision import NoBoard, Reader, Reading, pictures
from companion.vision.layout import Floats, Image, Mask

_FRAME_GAP = 0.19  # seconds: about five frames a second
_STILL_SECONDS = 0.35  # before the first look; a hand that sets a tile down pauses for less
_RESTLESS_SECONDS = 4.0  # a shaky camera or a flickering lamp is never still, and is read this often anyway
_LOOKS_AT = (0.0, 0.9, 3.0)  # seconds of stillness: further looks, taken only while something is in doubt
_RECHECK_SECONDS = 20.0  # for a change too slow or too faint for the thumbnails
_RETRY_SECONDS = 2.0  # while there is no board
_THINK_GAP = 0.5  # seconds between weighing the same reading again, as the quiet grows
_IN_SIGHT = 0.02  # the chance of a cover, below which a square's doubt is about its tile
_OBJECT_SECONDS = 15.0  # what has covered the same squares for this long is a thing, and not a hand


@dataclass(frozen=True)
class View:
    corners: tuple[tuple[float, float], ...] | None = None
    state: Literal["no-board", "moving", "hidden", "clear"] = "no-board"
    advice: tuple[str, ...] = ()


class Tracker:
    """Follows one camera. It owns no game: each call is given the position, and answers with proposals."""

    def __init__(self, reader: Reader | None = None) -> None:
        self.view = View()
        self._eye = Eye(reader or Reader())
        self._follower: Follower | None = None
        self._covered_in_last_photo: Mask | None = None
        self._forget_frames()

    def _forget_frames(self) -> None:
        self._shape: tuple[int, ...] = ()
        self._frame_at = self._looked_at = self._thought_at = self._moved_at = -np.inf
        self._restless_since: float | None = None
        self._previous: Floats | None = (
            None  # thumbnails: of the last frame, the last look, the last clear one
        )
        self._looked: Floats | None = None
        self._clear: Floats | None = None
        self._readings: list[Reading] = []  # since the last movement
        self._position: Position | None = None
        self._steady_tiles: Tiles | None = None
        self._steady_since = -np.inf
        self._arms = motion.ArmWatch()

    def set_corners(self, corners: Sequence[Sequence[float]] | None) -> None:
        """The last resort: four corners, clockwise, as fractions of the frame's width and height."""
        self._eye.set_corners = None if corners is None else np.array(corners, np.float32)
        self._eye.grid = None
        self._forget_frames()

    def wants_frame(self, time: float) -> bool:
        return not 0 <= time - self._frame_at < _FRAME_GAP

    def preview(self, image: Image) -> bytes:
        return pictures.preview(image, self._eye.grid if image.shape == self._shape else None)

    def see_photo(self, image: Image, position: Position) -> list[Proposal]:
        """A photo that ends a turn. Raises NoBoard if it does not show the whole board, clear of hands."""
        if position.over:
            return []
        reading = self._eye.read(self._eye.survey(image, steady=False), position)
        covered, before = cover.covered_squares(reading), self._covered_in_last_photo
        self._covered_in_last_photo = covered
        lasting = before is not None and bool(before.any()) and cover.has_not_moved(before, covered)
        if cover.must_wait(reading, position, lasting=lasting):
            self._follower_of(position).glimpse(Look(reading), position)
            raise cover.BoardCovered
        return self._follower_of(position).follow(Look(reading), position)

    def see_frame(self, image: Image, time: float, position: Position | None) -> list[Proposal]:
        if not self.wants_frame(time):
            return []
        if image.shape != self._shape or time < self._frame_at:  # another camera
            self._forget_frames()
            self._shape, self._eye.grid = image.shape, None
        self._frame_at = time
        position = None if position and position.over else position
        if self._readings and (position is None or not self._same_game(position)):
            self._readings, self._looked_at = [], -np.inf
        if self._watch(image, time) or (position and self.view.state == "clear" and not self._readings):
            self._look(image, time, position)
        if position is None or not self._readings or self.view.state == "moving":
            return []
        if position == self._position and time - self._thought_at < _THINK_GAP:
            return []
        self._position, self._thought_at = position, time
        look = Look(_combined(self._readings), time, self._quiet(time), self._arms.settle())
        if cover.must_wait(look.reading, position, lasting=look.quiet >= _OBJECT_SECONDS):
            self.view = replace(self.view, state="hidden")
            self._follower_of(position).glimpse(look, position)
            return []
        self.view, self._clear = replace(self.view, state="clear"), self._looked
        return self._follower_of(position).follow(look, position)

    def finish(self, position: Position) -> list[Proposal]:
        """The end of a video: a pending play becomes final."""
        return self._follower_of(position).finish()

    def _quiet(self, time: float) -> float:
        """Seconds since anything moved. A shaky camera always moves, so there it is since the tiles did."""
        reading = self._readings[-1]
        tiles = None if cover.covered_squares(reading).any() else reading.tiles
        if self._restless_since is None or tiles is None or tiles != self._steady_tiles:
            self._steady_tiles, self._steady_since = tiles, self._moved_at
        return time - self._steady_since

    def _same_game(self, position: Position) -> bool:
        return self._position is not None and self._position.game_id == position.game_id

    def _follower_of(self, position: Position) -> Follower:
        if self._follower is None or self._follower.game_id != position.game_id:
            self._follower = Follower(position.game_id)
        return self._follower

    def _watch(self, image: Image, time: float) -> bool:
        """Notes movement, and says whether it is time to run the models."""
        grid = self._eye.grid
        now, previous = motion.thumbnail(image, grid), self._previous
        self._previous = now
        if previous is None or motion.differs(previous, now):
            self._moved_at, self._readings = time, []
            if self._restless_since is None:
                self._restless_since = time
            if grid:
                self.view = replace(self.view, state="moving")
                self._arms.see(self._clear, now, grid)
        still, since_look = time - self._moved_at - _STILL_SECONDS, time - self._looked_at
        if still < 0:
            return time - max(self._restless_since or 0, self._looked_at) >= _RESTLESS_SECONDS
        if self._restless_since is not None:
            self._restless_since = None
            return True
        if grid is None:
            return since_look >= _RETRY_SECONDS
        if since_look >= _RECHECK_SECONDS or (self._looked is not None and motion.differs(self._looked, now)):
            self._readings = []
            return True
        looks = len(self._readings)
        return 0 < looks < len(_LOOKS_AT) and still >= _LOOKS_AT[looks] and self._in_doubt()

    def _in_doubt(self) -> bool:
        reading, known = _combined(self._readings), self._position.tiles if self._position else {}
        return any(square not in known and reading.hidden[square] < _IN_SIGHT for square in reading.unsure)

    def _look(self, image: Image, time: float, position: Position | None) -> None:
        self._looked_at, self._thought_at, grid = time, -np.inf, self._eye.grid
        try:
            board = self._eye.survey(image, steady=True)
            in_sight = board.is_board or self._eye.set_corners is not None
            if position and in_sight:
                self._readings.append(self._eye.read(board, position))
        except NoBoard as error:
            self.view, self._readings = View(advice=(str(error),)), []
        else:
            corners = tuple((x, y) for x, y in board.grid.corners.tolist())
            self.view = View(corners, "clear" if in_sight else "hidden", advice(board) if in_sight else ())
        if self._eye.grid is not grid:
            self._previous, self._clear = motion.thumbnail(image, self._eye.grid), None
        self._looked = self._previous


def _combined(readings: Sequence[Reading]) -> Reading:
    """Looks at one unchanged board differ by noise alone, which their geometric mean takes out."""
    if len(readings) == 1:
        return readings[0]
    odds = np.exp(np.mean([np.log(reading.probabilities + 1e-9) for reading in readings], axis=0))
    hidden = np.mean([reading.hidden for reading in readings], axis=0)
    return replace(readings[-1], probabilities=odds / odds.sum(axis=-1, keepdims=True), hidden=hidden)
