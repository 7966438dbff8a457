"""Turns one camera's frames, or a photo, into observations."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from companion.messages import Message
from companion.tracking.observation import Arm, Look, Observation, Squares, grown, mask_of
from companion.tracking.proposals import Position
from companion.tracking.seeing.arms import ArmWatch
from companion.tracking.seeing.focus import Focus
from companion.tracking.seeing.looks import Looker, look_of
from companion.tracking.seeing.schedule import Schedule, Tempo
from companion.vision import NoBoard, Reader
from companion.vision.flatten import OUTLINE, Grid
from companion.vision.layout import SIZE, Floats, Image, Mask, project, square_centres
from companion.vision.placing import what_would_help

State = Literal["no-board", "moving", "hidden", "clear"]

_FRAME_GAP = 0.19  # seconds: five frames a second, and half that once the table is calm
_A_HEAD = 0.4  # the weight of a bearing that is taken from one
_CALM = 1.0  # seconds with no arm
_NO_FRAMES = 3.0  # seconds between two frames that make an outage


@dataclass(frozen=True, eq=False)
class Seen:
    observation: Observation
    flat: Image | None = None  # the upright board, if the nets read it


class Observer:
    def __init__(self, reader: Reader, set_corners: Floats | None = None) -> None:
        self.state: State = "no-board"
        self.advice: tuple[Message, ...] = ()
        self._looker = Looker(reader)
        self._looker.set_corners = set_corners
        self.grid: Grid | None = None  # while the board is in view
        self._arms: ArmWatch | None = None  # from the first frame on
        self._schedule, self._tempo, self._focus = Schedule(), Tempo(), Focus()
        self._last_grid: Grid | None = None  # its way up outlasts an outage
        self._unmoved = False  # since that was found
        self._last_look: Look | None = None
        self._game_id: str | None = None
        self._frame_at = self._still = 0.0
        self._ahead = 0.0  # the table's time, less the video's

    @property
    def frame_gap(self) -> float:
        """In the video's seconds. Until its tempo is known, it may be a time-lapse."""
        if self.state == "clear" and self._still > _CALM:
            return 2 * _FRAME_GAP / (self._tempo.speed if self._tempo.known else 2)
        return _FRAME_GAP / self._tempo.speed if self._tempo.known or self.grid is None else 0

    def see_photo(self, image: Image, time: float, position: Position) -> Seen:
        """Raises NoBoard."""
        board = self._looker.survey(image, self._last_grid, steady=False)
        reading, read = self._looker.read(board, position, None)
        self._last_grid, self._ahead = reading.grid, max(self._ahead, time - self._frame_at)
        return Seen(Observation(time, look_of(reading, read, image), ends_turn=True), reading.flat)

    def see_saved(self, observation: Observation, photo: Image, hands: Mask, position: Position) -> Seen:
        """`photo` is the upright board as a play's photo shows it. Raises NoBoard."""
        outline = (OUTLINE + 0.5) * len(photo) / (SIZE + 1) - 0.5
        board = self._looker.survey(photo, Grid.from_corners(outline), steady=True)
        reading, read = self._looker.read(board, position, None if observation.ends_turn else Squares())
        look = look_of(reading, read, photo, hands if observation.arms else None)
        if not observation.ends_turn:
            look = self._focus.allowed_for(look, photo, reading.grid, settled=False)
        return Seen(replace(observation, look=look), reading.flat)

    def see_frame(self, image: Image, frame_time: float, position: Position | None, doubted: Squares) -> Seen:
        """`doubted` squares are worth another look."""
        passed = frame_time - self._frame_at if self._arms else 0
        elapsed, self._frame_at = passed * self._tempo.speed, frame_time
        self._ahead += elapsed - passed
        time, self._arms = frame_time + self._ahead, self._arms or ArmWatch(image)
        game_id = position.game_id if position else None
        if game_id != self._game_id or passed > _NO_FRAMES:
            self._game_id, self._schedule = game_id, Schedule()
        was_blind = self.state in ("no-board", "hidden") or passed > _NO_FRAMES
        motion = self._arms.see(image, time)
        self._tempo.note(motion, passed)
        self._still = 0 if motion.changed or motion.arms else self._still + passed
        self._unmoved &= not was_blind
        seen = Observation(time, None, motion.arms, elapsed * was_blind, frame_time=frame_time)
        if self.state in ("moving", "clear"):
            self.state = "moving" if motion.changed or motion.arms else "clear"
        last = self._last_look
        in_doubt = bool(doubted or (last and last.trust < 1 / 2))
        if not self._schedule.wants_look(motion, time, in_doubt=in_doubt, blind=was_blind):
            return Seen(seen)
        if self.grid and self._schedule.may_wait(motion, time) and self._focus.is_soft(image, self.grid):
            return Seen(seen)
        before = self._last_grid
        look, flat = self._look(
            image,
            position,
            self._arms,
            doubted,
            reaching=bool(motion.arms),
            settled=self._schedule.is_settled(time),
        )
        if look and last and position and self.grid and not self._schedule.was_visited:
            seen = replace(seen, arms=_leaning_over(last, look, position, self.grid, time))
        self._schedule.note_look(motion, time, news=_differ(last, look))
        self._last_look = look
        if look and before and self.grid:
            if _same(before, self.grid):
                seen = replace(seen, same_view=True)
            elif _same(before, self.grid.aligned(before)):
                # Its way up has changed, so any square may hold another tile, as after a blink of the camera.
                seen = replace(seen, blind_seconds=seen.blind_seconds + _FRAME_GAP)
        return Seen(replace(seen, look=look), flat)

    def _look(
        self,
        image: Image,
        position: Position | None,
        arms: ArmWatch,
        doubted: Squares,
        *,
        reaching: bool,
        settled: bool,
    ) -> tuple[Look | None, Image | None]:
        try:
            board = self._looker.survey(image, self._last_grid, steady=True)
            if not board.is_board:
                self.state = "hidden" if self.grid else "no-board"
                return None, None
            if self.grid is None or self.advice or not (position and position.plays) or settled:
                self.advice = what_would_help(board, image)
            self.state = "moving" if reaching else "clear"
            unmoved = self._unmoved and self.grid is not None and _same(self.grid, board.grid)
            reading, read = (
                self._looker.read(board, position, doubted, unmoved=unmoved) if position else (None, None)
            )
        except NoBoard as error:
            if not reaching:  # somebody leaning over the board has not moved it
                self.state, self.advice, self.grid = "no-board", (error.message,), None
            return None, None
        self.grid = self._last_grid = (reading or board).grid
        self._unmoved = reading is not None
        arms.follow(image, self.grid)
        if reading is None or read is None:
            return None, None
        look = look_of(reading, read, image, arms.under_arms(self.grid) if reaching else None)
        return self._focus.allowed_for(look, image, self.grid, settled=settled), reading.flat


def _leaning_over(before: Look, look: Look, position: Position, grid: Grid, time: float) -> tuple[Arm, ...]:
    """A head can hide a whole arm. Beside tiles that came with none, it shows their player's side."""
    head, old = look.hands | before.hands, (before.tile_odds > 0) & ~before.hidden | mask_of(position.tiles)
    new = (look.tile_odds > 0) & ~old & ~look.hidden & grown(grown(head))
    if not new.any():
        return ()
    middle, cover = project(grid.homography, np.array([[SIZE / 2] * 2, square_centres()[head].mean(axis=0)]))
    (x, y), (row, col) = (cover - middle).tolist(), np.argwhere(new).mean(axis=0).tolist()
    return (Arm(time - _FRAME_GAP, math.atan2(y, x), _A_HEAD, (row, col)),)


def _same(first: Grid, second: Grid) -> bool:
    return bool(np.abs(first.corners - second.corners).max() < first.square_pixels / 2)


def _differ(before: Look | None, after: Look | None) -> bool:
    if before is None or after is None:
        return before is not after
    return bool(np.any(((before.tile_odds > 0) != (after.tile_odds > 0)) & ~before.hidden & ~after.hidden))
