import cv2
import numpy as np
import pytest

from companion.capture.pictures import load_reduced
from companion.errors import CompanionError
from companion.rules import TILE_SETS, face
from tests.tracking.stage import BOARDS, GRID, picture, reader


@pytest.mark.parametrize(("factor", "border"), [(2.5, 0), (0.6, 1800)], ids=["near", "too far to reduce"])
def test_a_large_jpeg_gives_its_tiles_and_corners_at_full_size(tmp_path, factor, border):
    image = cv2.resize(picture(-1), None, fx=factor, fy=factor)
    image = cv2.copyMakeBorder(image, 0, border, 0, border, cv2.BORDER_REPLICATE)
    cv2.imwrite(str(path := tmp_path / "large.jpg"), image)
    assert load_reduced(path, 1_000_000)[1] == 2
    reading = reader().read(path)
    assert reading.tiles == {square: face(tile) for square, tile in BOARDS[-1].items()} and not reading.unsure
    assert np.abs(reading.corners - GRID.scaled(factor).corners).max() < 0.2 * reading.grid.square_pixels


def test_a_path_and_a_language_code_are_enough(tmp_path):
    cv2.imwrite(str(path := tmp_path / "photo.png"), picture(-1))
    reading = reader().read(str(path), "IT")
    assert reading.classes[2:] == TILE_SETS["it"].letters and len(reading.tiles) == len(BOARDS[-1])


@pytest.mark.parametrize(
    ("image", "tiles", "error", "cause"),
    [
        ("missing.jpg", "en", CompanionError, "missing.jpg"),
        (__file__, "en", CompanionError, "test_files.py"),
        (picture(0), "xx", CompanionError, "no tile set 'xx'; choose one of en"),
        (picture(0), None, TypeError, "language code"),
        (None, "en", TypeError, "must be a path"),
        (picture(0)[..., 0], "en", TypeError, r"\(height, width, 3\)"),
        (picture(0) / 255, "en", TypeError, "uint8"),
        (picture(0)[:0], "en", CompanionError, "No Scrabble board"),
    ],
    ids=["no file", "no picture", "unknown code", "no tiles", "None", "grey", "floats", "no pixels"],
)
def test_bad_arguments_are_named(image, tiles, error, cause):
    with pytest.raises(error, match=cause):
        reader().read(image, tiles)
