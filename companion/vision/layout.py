"""What the networks take and give. Training and reading both import it, so they cannot drift apart.

Board coordinates are in squares: (0, 0) is the top left corner of the playing area, x runs along a row.
"""

from enum import IntEnum
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.rules import BOARD_SIZE, premium_at

Image = NDArray[Any]
Floats = NDArray[Any]
Mask = NDArray[Any]

SIZE = BOARD_SIZE
MARGIN = 1  # squares kept round the board: a tall tile leans out, and a grid one square off must show
SPAN = SIZE + 2 * MARGIN
FLAT_PIXELS = 48  # a square's side in the flattened board
SQUARE_NET_PIXELS = FLAT_PIXELS // 2
CROP_PIXELS = 32
CROP_SQUARES = 1.08  # a tile's face, with room for an error in its centre
HEAT_STRIDE = 2  # pixels a cell of the grid net's map of centres
KIND_STRIDE = 4  # pixels a cell of its map of kinds

LETTERS = (*"ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜÅÑÇĄĆĘŁŃÓŚŹŻ", "CH", "LL", "RR")
BLANK_CLASS, NO_TILE_CLASS = len(LETTERS), len(LETTERS) + 1
OTHER_CLASS = NO_TILE_CLASS + 1  # a letter that is none of these
VALUE_CLASSES = 11  # the points printed on a tile; 0 stands for none

WAYS = 8  # that a tile or a board can lie: four quarter turns, and the same in a mirror
WAY_SHARES = np.array([0.72, *[0.04] * 7])  # of the tiles that the letter net is trained on
CORNER_SHARES = (0.8, 0.15, 0.05)  # of the rendered sets that print values, for each Corner

PREMIUM = np.array([[premium_at((row, col)) is not None for col in range(SIZE)] for row in range(SIZE)])


class Corner(IntEnum):
    """Where a set prints its values. One that prints none counts as the first."""

    BOTTOM_RIGHT = 0
    TOP_RIGHT = 1
    BOTTOM_LEFT = 2


class Kind(IntEnum):
    """What the square net sees on a square. The grid net knows the first three, a blank being a tile."""

    PLAIN = 0
    PREMIUM = 1
    TILE = 2
    BLANK = 3
    HIDDEN = 4
    OFF_BOARD = 5


_LOG = np.log(np.arange(256, dtype=np.float32) + 16)  # the offset keeps noise in the dark from dominating


def colour_input(image: Image) -> Floats:
    """Log colours about their mean, which takes out the lamp's strength and tint."""
    sample = _LOG[image[::7, ::7]].reshape(-1, 3)
    mean = sample.mean(axis=0)
    table = (_LOG[:, None] - mean) / (np.std(sample - mean) + 0.08)
    return cv2.LUT(image, np.ascontiguousarray(table[None], np.float32))


def righted(crops: Image, way: int) -> Image:
    """Tiles that lie that way, set upright: transposed for ways 4 to 7, then turned anticlockwise."""
    return np.rot90(crops.swapaxes(-1, -2) if way >= 4 else crops, way % 4, axes=(-2, -1))


def square_centres(margin: int = 0) -> Floats:
    """The (x, y) of every square's centre, indexed by row and column."""
    steps = np.arange(-margin, SIZE + margin, dtype=np.float32) + 0.5
    return np.stack(np.meshgrid(steps, steps), axis=-1)


def fit_homography(sources: Floats, targets: Floats, weights: Floats | None = None) -> Floats | None:
    """By linear least squares, at a tenth of the cost of OpenCV's polished fit. None if it is not settled."""
    middle = targets.mean(axis=0, dtype=np.float64)
    centred, points = targets - middle, np.column_stack([sources, np.ones(len(sources))])
    design = np.zeros((2, len(points), 8))
    design[0, :, :3] = design[1, :, 3:6] = points
    design[..., 6:] = -centred.T[..., None] * sources
    rows = design.reshape(-1, 8)
    weighted = rows.T if weights is None else rows.T * np.tile(weights, 2)
    solved, numbers = cv2.solve(
        weighted @ rows, weighted @ centred.T.reshape(-1, 1), flags=cv2.DECOMP_CHOLESKY
    )
    if not solved:
        return None
    homography = np.append(numbers, 1).reshape(3, 3)
    homography[:2] += np.outer(middle, homography[2])
    return homography


def project(homography: Floats, points: Floats) -> Floats:
    flat = np.asarray(points, np.float32).reshape(-1, 1, 2)
    return cv2.perspectiveTransform(flat, homography).reshape(np.shape(points))
