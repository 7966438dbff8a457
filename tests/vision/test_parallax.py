import numpy as np
import pytest

from companion.vision.flatten import Grid
from companion.vision.layout import Kind, square_centres
from companion.vision.parallax import doubt_if_leaning_too_far
from companion.vision.reading import SURE, squares_of
from companion.vision.survey import Survey
from models.render.camera import Camera

TILES = {(row, col) for row in (3, 7) for col in range(15)}


def unsure_after(tilt, doubtful_tiles):
    """The camera looks from the board's foot, so faces lean towards row 0."""
    grid = Grid(Camera.aimed(tilt, bearing=0, roll=0, distance=30, square_pixels=40).to_photo)
    assert grid.slant[1] < 0
    board = Survey(grid, np.zeros((1, 1, 3)), np.zeros((15, 15, len(Kind))), square_centres(), in_place=True)
    probabilities = np.tile([1.0, 0, 0, 0], (15, 15, 1))
    probabilities[[3, 7]] = (0, 0, 1, 0)
    probabilities[3, :doubtful_tiles] = (0.4, 0, 0.6, 0)
    doubted = doubt_if_leaning_too_far(board, probabilities)
    assert (doubted.argmax(axis=-1) == probabilities.argmax(axis=-1)).all()
    return set(squares_of(doubted.max(axis=-1) < SURE))


def test_a_steep_and_muddled_view_leaves_every_tile_and_the_square_before_it_unsure():
    assert unsure_after(tilt=56, doubtful_tiles=10) == TILES | {(row + 1, col) for row, col in TILES}


@pytest.mark.parametrize(("tilt", "doubtful_tiles"), [(56, 3), (40, 10)])
def test_neither_alone_adds_doubt(tilt, doubtful_tiles):
    assert len(unsure_after(tilt, doubtful_tiles)) == doubtful_tiles
