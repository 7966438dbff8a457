"""What to tell someone who is placing the camera."""

import cv2
import numpy as np

from companion.vision.layout import FLAT_PIXELS, SIZE, Kind
from companion.vision.parallax import is_too_steep
from companion.vision.survey import Survey

_SMALLEST_SQUARE = 22  # pixels; accents and the tail of a Q are lost below it
_DARK = 70  # the grey level that the brightest twentieth of the board must reach
_BURNT_OUT = 250  # grey level
_GLARE_SQUARES = 2


def advice(board: Survey) -> tuple[str, ...]:
    grey = cv2.cvtColor(
        board.flat[FLAT_PIXELS:-FLAT_PIXELS:6, FLAT_PIXELS:-FLAT_PIXELS:6], cv2.COLOR_BGR2GRAY
    )
    burnt = (
        cv2.resize((grey >= _BURNT_OUT).astype(np.float32), (SIZE, SIZE), interpolation=cv2.INTER_AREA) > 0.9
    )
    # A white board is bright all over, and so is a white blank; glare is a patch.
    glare = _GLARE_SQUARES < (burnt & (board.kinds[..., Kind.BLANK] < 0.5)).sum() < SIZE * SIZE / 4
    faults = {
        "The board is too far away; move the camera closer.": board.grid.square_pixels < _SMALLEST_SQUARE,
        "The view is too steep; raise the camera so that it looks down on the board.": is_too_steep(board),
        "It is too dark; add some light.": np.percentile(grey, 95) < _DARK,
        "There is glare on the board; move the lamp or the camera a little to one side.": glare,
    }
    return tuple(sentence for sentence, applies in faults.items() if applies)
