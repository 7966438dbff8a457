"""What one picture says about the board."""

from dataclasses import dataclass, field

import numpy as np

from companion.rules import Board, Square
from companion.vision.flatten import Grid
from companion.vision.layout import SIZE, Floats, Image, Mask

EMPTY, BLANK, FIRST_LETTER = 0, 1, 2  # a reading's classes
SURE = 0.97  # a square whose best class is less likely than this is unsure
COVERED = 0.5  # the chance of a cover, above which a square is not read at all


def squares_of(mask: Mask) -> list[Square]:
    return [(int(row), int(col)) for row, col in np.argwhere(mask)]


@dataclass(frozen=True)
class Reading:
    """The board in one picture, set upright. A square is a (row, column), counted from 0.

    `tiles`, `rows()`, `unsure` and `corners` are public. The fields are for the tracker, and may change.
    """

    grid: Grid
    classes: tuple[str, ...]  # ".", "?", then the tile set's letters
    probabilities: Floats  # for each row, column and class, supposing that the square is in sight
    hidden: Floats  # for each row and column, the probability that something covers it
    flat: Image  # the upright board, with one square of margin
    # For each row and column, the quarter turns clockwise at which its tile lies; 0 where none was read.
    turns: Floats = field(default_factory=lambda: np.zeros((SIZE, SIZE), int))

    @property
    def corners(self) -> list[tuple[float, float]]:
        """The playing area's corners in pixels, as the tiles read: top left, top right, and on round."""
        return [(round(x, 1), round(y, 1)) for x, y in self.grid.corners.tolist()]

    @property
    def covered(self) -> Mask:
        """For each row and column, whether a hand, a thing or glare hides the square."""
        return self.hidden > COVERED

    @property
    def tiles(self) -> dict[Square, str]:
        """The likeliest tile on each square that is seen to hold one. A blank is "?"."""
        best = np.where(self.covered, EMPTY, self.probabilities.argmax(axis=-1))
        return {square: self.classes[best[square]] for square in squares_of(best != EMPTY)}

    @property
    def unsure(self) -> list[Square]:
        """The squares that a person should check: hidden ones, and those that may be misread."""
        return squares_of(self.probabilities.max(axis=-1) * (1 - self.hidden) < SURE)

    def rows(self) -> list[str]:
        """The 15 rows from the top, with "." for an empty square and "?" for a blank."""
        return Board(self.tiles).rows()
