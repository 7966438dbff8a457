import pytest

from companion.vision.placing import what_would_help
from tests.tracking.stage import reader
from tests.vision.views import seen_from, with_panes


def advice(image, grid):
    return [message.key for message in what_would_help(reader().survey(image, grid), image)]


@pytest.mark.parametrize(
    ("tilt", "square_pixels", "expected"),
    [
        (10, 30, []),
        (65, 56, []),
        (65, 40, []),  # the same phone, filming at 720p
        (74, 70, ["vision.higher"]),
        (66, 28, ["vision.higher"]),
        (10, 18, ["vision.closer"]),
    ],
)
def test_a_camera_is_moved_only_when_it_is_past_the_limits(tilt, square_pixels, expected):
    assert advice(*seen_from(tilt, square_pixels=square_pixels)) == expected


def test_darkness_glare_and_a_missing_row_are_each_named():
    image, grid = seen_from(30, square_pixels=40)
    assert advice(image // 5, grid) == ["vision.more_light"]
    assert advice(with_panes(image, grid, 1), grid) == ["vision.glare"]
    assert advice(image[: int(grid.corners[:, 1].max()) - 40], grid) == ["vision.cut_off"]
