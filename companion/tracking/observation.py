"""What seeing hands to deciding: plain numbers about one moment, with no picture."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.rules import BOARD_SIZE, Square

Floats = NDArray[Any]  # indexed by row and column first
Mask = NDArray[Any]
Squares = frozenset[Square]
Colour = tuple[float, ...]  # log blue, green and red, less the table's

BOARD = (BOARD_SIZE, BOARD_SIZE)


@dataclass(frozen=True)
class Arm:
    """An arm over the board, in one frame."""

    time: float
    bearing: float  # radians in the picture, towards its shoulder, so that turning the board moves no seat
    weight: float  # from 0 to 1: how well the part in view shows that bearing
    fingertip: tuple[float, float]  # row and column
    colours: tuple[Colour, ...] = ()  # from the hand up the sleeve, as far as it shows


@dataclass(frozen=True, eq=False)
class Look:
    """What the nets made of each square."""

    tile_odds: Floats  # log odds of a tile, supposing that the square is visible
    faces: Floats  # given a tile, the chances of a blank and of each letter; all equal where it was not read
    hidden: Mask  # not visible now: under a hand, a thing or glare, or outside the picture
    hands: Mask  # the hidden squares whose cover reaches in from outside the board
    trust: float = 1.0  # how much its faces count beside a sharp look's


@dataclass(frozen=True)
class Observation:
    time: float  # seconds at the table, which in a time-lapse pass faster than the video's
    look: Look | None = None  # None: the nets did not run
    arms: tuple[Arm, ...] = ()  # since the last observation
    blind_seconds: float = 0.0  # for how much of that time there was no board to see
    ends_turn: bool = False  # a photo, or the end of a recording
    same_view: bool = False  # this look found the board where the one before did
    frame_time: float | None = None  # the video's own, where that differs

    @property
    def is_photo(self) -> bool:
        return self.ends_turn and self.look is not None


def squares_of(mask: Mask) -> Squares:
    return frozenset((row, col) for row, col in np.argwhere(mask).tolist())


def mask_of(squares: Iterable[Square]) -> Mask:
    mask = np.zeros(BOARD, bool)
    for square in squares:
        mask[square] = True
    return mask


def grown(mask: Mask) -> Mask:
    """With the eight neighbours of each square."""
    tall = mask.copy()
    tall[1:] |= mask[:-1]
    tall[:-1] |= mask[1:]
    wide = tall.copy()
    wide[:, 1:] |= tall[:, :-1]
    wide[:, :-1] |= tall[:, 1:]
    return wide
