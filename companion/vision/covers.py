"""A fingertip, or a window's pane mirrored in the board, can be as pale and plain as a blank."""

import cv2
import numpy as np

from companion.vision.flatten import playing_area
from companion.vision.layout import SIZE, Floats, Kind, Mask
from companion.vision.palette import PRINTS
from companion.vision.reading import BLANK, COVERED, SURE
from companion.vision.survey import Survey

_TOUCHED = 0.002  # the chance of a cover, above which the one on the next square may reach this one
_SAMPLES = 8  # along a square's side
_WHITER = 0.3  # of the way from the usual colour of such a square to white
_PALER = 0.6  # of its usual saturation
_BURNT = 235  # a level past which a colour has no saturation left to judge
_SMALLEST_PATCH = 3  # squares; two may be the set's own blanks


def glare_on(board: Survey) -> Mask:
    """Patches of squares that are both whiter and paler than their like. More light alone is not paler."""
    small = cv2.resize(playing_area(board.flat), (SIZE * _SAMPLES,) * 2).astype(np.float32)
    squares = small.reshape(SIZE, _SAMPLES, SIZE, _SAMPLES, 3).swapaxes(1, 2).reshape(SIZE, SIZE, -1, 3)
    # A dark part of the square, since a tile's pale side may fill the rest.
    colours = np.sort(squares, axis=2)[:, :, _SAMPLES**2 // 4]
    whiteness = colours.min(axis=-1)
    saturation = 1 - whiteness / (colours.max(axis=-1) + 1)
    unlettered, washed = board.kinds[..., Kind.TILE] < 0.5, np.zeros((SIZE, SIZE), bool)
    for kind in np.unique(PRINTS[unlettered]):
        alike = unlettered & (kind == PRINTS)
        white, vivid = np.median(whiteness[alike]), np.median(saturation[alike])
        paler = (saturation < _PALER * vivid) | (whiteness > _BURNT)
        washed |= alike & paler & (whiteness > white + _WHITER * max(255 - white, 60))
    patches = cv2.connectedComponents(washed.astype(np.uint8))[1].astype(int)
    return np.asarray(washed & (np.bincount(patches.ravel())[patches] >= _SMALLEST_PATCH))


def hidden_squares(board: Survey, sorts: Floats) -> Floats:
    """How likely each square is to be hidden, once a blank at a cover's edge or in glare counts as that."""
    hidden, blank = board.hidden, sorts[..., BLANK]
    beside_a_cover = cv2.dilate((hidden > COVERED).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    suspect = beside_a_cover & (hidden > _TOUCHED)
    doubtful = (blank > 1 - SURE) & (blank * (1 - hidden) < SURE)
    if doubtful.any():
        suspect |= doubtful & glare_on(board)
    return np.asarray(hidden + (1 - hidden) * blank * suspect)
