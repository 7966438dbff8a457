import numpy as np
import pytest

from companion.vision.flatten import Grid
from models.render.camera import Camera
from tests.tracking.stage import reader
from tests.vision.views import FULL, seen_from, with_panes


@pytest.mark.parametrize(("tilt", "bearing", "distance"), [(40, 0, 35), (65, 45, 23), (70, 200, 28)])
def test_the_grid_says_where_the_lens_is(tilt, bearing, distance):
    camera = Camera.aimed(tilt, bearing, roll=5, distance=distance, square_pixels=40)
    assert Grid(camera.to_photo).lens == pytest.approx(camera.position, abs=0.1)


@pytest.mark.parametrize(("bearing", "tile_height"), [(0, 0.2), (45, 0.2), (100, 0.3), (215, 0.1)])
def test_a_propped_phone_reads_thick_and_thin_tiles_from_any_side(bearing, tile_height):
    image, grid = seen_from(65, bearing, tile_height=tile_height)
    reading = reader().read(image)
    assert reading.tiles == FULL and len(reading.unsure) <= 2
    assert np.abs(reading.corners - grid.corners).max() < 0.2 * grid.square_pixels


@pytest.mark.parametrize("tilt", [10, 65])
@pytest.mark.parametrize("strength", [0.6, 0.85, 1])
def test_a_windows_panes_are_never_blanks(tilt, strength):
    assert reader().read(with_panes(*seen_from(tilt), strength)).tiles == FULL
