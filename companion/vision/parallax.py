"""From a low camera, a tile's face appears away from its square."""

from dataclasses import replace

import numpy as np

from companion.vision.flatten import flatten
from companion.vision.layout import SIZE, Floats, Image, Kind, square_centres
from companion.vision.networks import Network
from companion.vision.reading import EMPTY, SURE
from companion.vision.survey import Survey, survey

_LEANING = 0.24  # squares
_STEEP = 0.75  # the tangent of the camera's tilt
_LEAST_HEIGHT, _USUAL_HEIGHT = 0.1, 0.35  # of a tile, in squares
_LARGEST_SHIFT = 0.36  # squares; the net has learnt to read through a grid that is this far off
_FIRST_LOOK_FLOOR = 0.02  # the look along the board's own plane counts for half, and can be plain wrong
_TOO_STEEP = 1.2  # the tangent of a 50° tilt, past which tall tiles lean over the next square
_MUDDLED_SQUARES, _MUDDLED_SHARE = 8, 0.12  # unsure squares, and their share of the tiles
_DISTRUST = 0.05  # enough to leave any square unsure


def on_tiles_plane(net: Network, image: Image, board: Survey) -> Survey:
    """From a low camera a face leans half way to the next square. A look along the tiles' tops settles it."""
    tiles = board.kinds[..., Kind.TILE] > 0.5
    if not tiles.any():
        return board
    lean = np.median((board.faces - square_centres())[tiles], axis=0)
    slant = board.grid.slant
    steep = np.linalg.norm(slant) > _STEEP
    # Faces never lean towards the camera: such a look has given each face to the square behind its tile.
    if steep and lean @ slant < _LEAST_HEIGHT * (slant @ slant):
        lean = _USUAL_HEIGHT * slant
    elif np.abs(lean).max() < _LEANING:
        return board
    shift = np.clip(lean, -_LARGEST_SHIFT, _LARGEST_SHIFT)
    shifted = survey(net, image, board.grid.shifted(*shift), passes=0)
    kinds = shifted.kinds * np.sqrt(board.kinds + _FIRST_LOOK_FLOOR)
    kinds /= kinds.sum(axis=-1, keepdims=True)
    return replace(board, flat=flatten(image, board.grid), kinds=kinds, faces=shifted.faces + shift)


def is_too_steep(board: Survey) -> bool:
    return bool(np.linalg.norm(board.grid.slant) > _TOO_STEEP)


def doubt_if_leaning_too_far(board: Survey, probabilities: Floats) -> Floats:
    """A tile that leans over the next square is read there, and surely. Many unsure neighbours betray it."""
    if not is_too_steep(board):
        return probabilities
    tiles = probabilities.argmax(axis=-1) != EMPTY
    unsure = (probabilities.max(axis=-1) < SURE) & (board.hidden < 1 - SURE)
    if unsure.sum() < max(_MUDDLED_SQUARES, _MUDDLED_SHARE * tiles.sum()):
        return probabilities
    across, down = np.round(board.grid.slant / np.abs(board.grid.slant).max()).astype(int)
    in_front_of_tiles = np.pad(tiles, 1)[1 + down :, 1 + across :][:SIZE, :SIZE]
    distrust = _DISTRUST * (tiles | in_front_of_tiles)[..., None]
    doubted: Floats = (1 - distrust) * probabilities + distrust / probabilities.shape[-1]
    return doubted
