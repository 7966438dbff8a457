"""What would help the camera to read a board that it has found."""

import cv2
import numpy as np

from companion.messages import Message
from companion.vision.covers import glare_on
from companion.vision.flatten import playing_area
from companion.vision.layout import Image, Kind, square_centres
from companion.vision.parallax import is_too_steep
from companion.vision.reading import SURE
from companion.vision.survey import Survey

_SMALLEST_SQUARE = 22  # pixels across; accents and the tail of a Q are lost below it
_THINNEST_SQUARE = 9  # pixels from front to back, in the far row
_DARK = 70  # the grey level that the brightest twentieth of the board must reach
_GLARE_SQUARES = 3
_SAMPLE = 6  # pixels of the flattened board


def what_would_help(board: Survey, image: Image) -> tuple[Message, ...]:
    """Advice for someone who is placing the camera, the most needed first. With none, the view is good."""
    grid, colours = board.grid, playing_area(board.flat)[::_SAMPLE, ::_SAMPLE]
    too_small = grid.square_pixels < _SMALLEST_SQUARE
    # A propped phone is already close, so it is height that deepens its far row.
    too_thin = grid.thinnest_square < _THINNEST_SQUARE and not too_small
    doubtful = board.kinds[..., : Kind.HIDDEN].max(axis=-1) < SURE  # glare that is read through does no harm
    faults = {
        "vision.cut_off": grid.outside(image, square_centres()).any(),
        "vision.higher": is_too_steep(board) or too_thin,
        "vision.closer": too_small,
        "vision.more_light": np.percentile(cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY), 95) < _DARK,
        "vision.glare": (glare_on(board) & doubtful).sum() >= _GLARE_SQUARES,
    }
    return tuple(Message(key) for key, applies in faults.items() if applies)
