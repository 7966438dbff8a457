import cv2
import numpy as np
import pytest

from companion.assets import WEIGHTS
from companion.errors import CompanionError
from companion.rules import TILE_SETS, TileSet, face
from companion.vision import NoBoard, Reader
from companion.vision.flatten import Grid, flatten
from companion.vision.lattice import Centres, fit_grid
from companion.vision.layout import PREMIUM, Kind, project, square_centres
from models.render.camera import Camera
from tests.tracking.stage import BOARDS, GRID, picture, reader, with_hand

FULL = {square: face(tile) for square, tile in BOARDS[-1].items()}


@pytest.mark.parametrize("degrees", [0, 37, 90, 180, 250])
def test_a_board_reads_the_same_at_any_rotation(degrees):
    pose = np.vstack([cv2.getRotationMatrix2D((512, 384), degrees, 1), [0, 0, 1]])
    pose[:2, 2] += (40, 170)
    reading = reader().read(cv2.warpPerspective(picture(-1), pose, (1100, 1100)))
    assert reading.tiles == FULL
    assert np.abs(reading.corners - project(pose, GRID.corners)).max() < 0.2 * GRID.square_pixels


def test_a_board_far_away_in_a_large_picture_is_found():
    assert (
        reader().read(cv2.copyMakeBorder(picture(-1), 900, 1300, 2000, 700, cv2.BORDER_REPLICATE)).tiles
        == FULL
    )


def test_a_bulging_lens_is_read_through():
    xy = np.stack(np.meshgrid(np.arange(1024), np.arange(768)), axis=-1) - np.array([512, 384])
    source = (xy * (1 + 0.1 * (xy**2).sum(axis=-1, keepdims=True) / 512**2) + (512, 384)).astype(np.float32)
    assert reader().read(cv2.remap(picture(-1), source, None, cv2.INTER_LINEAR)).tiles == FULL


def test_one_tile_laid_upside_down_is_read():
    flat = flatten(picture(-1), GRID)
    tile = np.s_[48 * 6 - 2 : 48 * 7 - 2, 48 * 4 : 48 * 5]  # the R of TORCH
    flat[tile] = flat[tile][::-1, ::-1]
    assert reader().read(flat).tiles == FULL


def test_squares_under_a_hand_are_unsure_and_never_letters():
    reading = reader().read(with_hand(picture(-1), (7, 7), 1))
    under = {(row, 7) for row in range(10, 15)}
    assert under <= set(reading.unsure) and not under & reading.tiles.keys()
    assert all(
        FULL.get(square) == tile for square, tile in reading.tiles.items() if square not in reading.unsure
    )


@pytest.mark.parametrize(
    "marker", [cv2.MARKER_STAR, cv2.MARKER_DIAMOND, cv2.MARKER_TRIANGLE_UP, cv2.MARKER_CROSS]
)
def test_a_blank_with_a_printed_mark_is_still_a_blank(marker):
    flat = flatten(picture(-1), GRID)
    cv2.drawMarker(flat, (48 * 8 + 24, 48 * 10 + 20), (40, 40, 40), marker, 22, 2, cv2.LINE_AA)
    assert reader().read(flat).tiles == FULL


def test_a_blank_with_a_sticker_of_the_boards_colour_is_a_blank():
    flat = flatten(picture(-1), GRID)
    flat[48 * 10 + 6 : 48 * 10 + 35, 48 * 8 + 10 : 48 * 8 + 39] = flat[48 * 1 + 24, 48 * 2 + 24]
    assert reader().read(flat).tiles == FULL


def test_a_blank_that_the_square_net_is_sure_is_bare_is_found_by_its_colour():
    board = reader().find(picture(-1))
    board.kinds[9, 7] = np.eye(len(Kind))[Kind.PLAIN] + 0.001 * np.eye(len(Kind))[Kind.BLANK]
    assert reader().read_survey(board, TILE_SETS["en"]).tiles == FULL


def test_a_tile_set_limits_the_letters():
    letters = set(reader().read(picture(-1), TILE_SETS["it"]).tiles.values())
    assert "Q" in letters and not letters & set("JKWXY")


def test_a_letter_that_was_never_learnt_is_unsure_between_its_kin():
    entries = TILE_SETS["en"].entries
    reading = reader().read(picture(2), TileSet("with É", (*entries, ("É", 2, 1))))
    assert reading.unsure == [(8, 7)]


@pytest.mark.parametrize(
    ("image", "reason"),
    [
        (np.zeros((480, 640, 3), np.uint8), "too dark"),
        (np.full((1, 1, 3), 128, np.uint8), "No Scrabble board"),
        (np.full((3, 9000, 3), 128, np.uint8), "No Scrabble board"),
        (np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8), "board"),
        (
            np.kron(np.indices((15, 15, 1)).sum(axis=0) % 2 * 200, np.ones((40, 40, 3))).astype(np.uint8),
            "No Scrabble board",
        ),
        (picture(-1)[:, :600], "out of view"),
        (cv2.rectangle(picture(-1).copy(), (450, 0), (1024, 768), (90, 60, 40), -1), "largely hidden"),
    ],
    ids=["black", "one pixel", "a strip", "noise", "chequers", "cut off", "covered"],
)
def test_with_no_whole_board_it_says_why(image, reason):
    with pytest.raises(NoBoard, match=reason):
        reader().read(image)


def test_the_lattice_survives_missing_and_false_centres():
    rng = np.random.default_rng(0)
    grid = Grid.from_corners(np.array([[130, 40], [370, 70], [440, 290], [40, 260]]))
    kept = rng.random(225) < 0.75
    points = np.vstack(
        [project(grid.homography, square_centres()).reshape(-1, 2)[kept], rng.uniform(0, 450, (30, 2))]
    )
    kinds = np.eye(3)[np.concatenate([PREMIUM.ravel()[kept], np.zeros(30)]).astype(int)]
    fit = fit_grid(Centres(points.astype(np.float32), np.ones(len(points)), kinds))
    assert np.abs(fit.grid.turned(fit.grid.nearest_turn(grid)).corners - grid.corners).max() < 2


def test_a_missing_model_is_a_clear_error(tmp_path):
    with pytest.raises(CompanionError, match=r"grid\.onnx cannot be loaded"):
        Reader(tmp_path)


def test_the_models_total_under_ten_megabytes():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.glob("*.onnx")) < 10_000_000


@pytest.mark.parametrize("turn", range(4))
def test_the_slant_points_away_from_the_camera_however_the_board_is_turned(turn):
    camera = Camera.aimed(tilt=45, bearing=20, roll=70, distance=30, square_pixels=40)
    grid = Grid(camera.to_photo).turned(turn)
    foot = project(np.linalg.inv(grid.homography) @ camera.to_photo, camera.position[:2])
    assert grid.slant == pytest.approx((7.5 - foot) / camera.position[2], abs=0.05)


def test_outside_the_squares_asked_for_a_tile_is_the_known_one_or_any_letter():
    only = np.zeros((15, 15), bool)
    only[8] = True
    down = {(7, 3): "Q", (7, 4): "u", (0, 0): "E"}
    reading = reader().read_survey(reader().find(picture(2)), TILE_SETS["en"], down, only=only)
    assert reading.rows()[8] == ".....AXE......." and reading.rows()[7].startswith("...Q?")
    assert reading.unsure == [(7, 5), (7, 6), (7, 7)] and (0, 0) not in reading.tiles


def test_rows_outside_the_picture_are_hidden_where_the_board_need_not_be_whole():
    image = picture(-1)[: int(project(GRID.homography, np.array([7.5, 13.2]))[1])]
    with pytest.raises(NoBoard, match="out of view"):
        reader().find(image)
    reading = reader().read_survey(reader().find(image, whole=False), TILE_SETS["en"])
    assert reading.covered[14].all() and not reading.covered[:12].any()
    assert reading.tiles == {square: tile for square, tile in FULL.items() if not reading.covered[square]}


def with_copies_of_a_tile(rows):
    flat = flatten(picture(-1), GRID)
    flat[48 : 48 * (rows + 1), 48:-48] = np.tile(
        flat[48 * 6 - 2 : 48 * 7 - 2, 48 * 4 : 48 * 5], (rows, 15, 1)
    )
    return flat


def test_a_reading_far_beyond_the_set_is_refused():
    with pytest.raises(NoBoard, match="far more tiles"):
        reader().read(with_copies_of_a_tile(3))


def test_more_of_one_letter_than_two_sets_hold_is_unsure():
    reading = reader().read(with_copies_of_a_tile(1))
    assert {(0, col) for col in range(15)} <= set(reading.unsure) and (7, 3) not in reading.unsure


def test_a_real_fingertip_on_a_tile_is_no_blank(corpus):
    reading = reader().read(corpus / "hands" / "6.jpg")
    assert (10, 3) in reading.unsure and (10, 3) not in reading.tiles


def test_a_real_carpet_is_not_called_a_grid(corpus):
    with pytest.raises(NoBoard, match="No Scrabble board"):
        reader().read(corpus / "no-board" / "carpet.jpg")


def test_after_a_knock_of_a_whole_square_the_old_grid_is_refused():
    assert reader().survey(picture(-1), GRID).is_board
    assert not reader().survey(picture(-1), GRID.shifted(1, 0)).is_board
