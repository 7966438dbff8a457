"""One whole made-up photo, with the truth about it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.rules import Square, TileSet
from companion.vision.layout import LETTERS, SIZE, Corner, Floats, Image, square_centres
from models.render import glare
from models.render.board import draw_board
from models.render.camera import Camera, develop, light
from models.render.clutter import cover
from models.render.paint import BORDER, UNIT, Rng, chance, pick
from models.render.tiles import Tile, TileStyle, draw_tiles, place_tiles, printed_value

# Blanks and easily confused letters come up far more often than in a real bag.
_BAG = [*LETTERS, *LETTERS[:26], *"OQQDBEIIFGCRZ", *"?" * 10]
# These stand for every letter that the net does not learn, lest it take one for a letter that it knows.
_OTHERS = [*"ÆÆÆØØØÞÐŒΔΩΠΞΨΦБДЖЦЧЮ", "NY", "SZ", "CS", "GY", "LJ", "NJ", "IJ", "QU", "L·L", "TH"]
_WASHED_OUT = ([0.8, 0.97], [0.0, 0.7])  # glare, and the share of a square that it counts as covering


@dataclass
class Scene:
    photo: Image
    camera: Camera
    tiles: dict[Square, Tile]
    tile_height: float  # squares
    value_corner: Corner
    covered: Floats  # for each square, the share of it, or of its middle, that something hides


def _position(rng: Rng, bag: Sequence[str]) -> dict[Square, str]:
    wanted = int(pick(rng, [rng.uniform(-2, 16), *rng.uniform(10, 65, 2), *rng.uniform(60, 115, 3)]))
    crowded = chance(rng, 0.1)
    squares: list[Square] = []
    for _ in range(400):
        if len(squares) >= wanted:
            break
        row, col = pick(rng, squares) if squares else (7, 7)
        if chance(rng, 0.05):
            row, col = int(rng.integers(SIZE)), int(rng.integers(SIZE))
        (down, across), length = pick(rng, [(0, 1), (1, 0)]), int(rng.integers(2, 9))
        steps = np.arange(length) - int(rng.integers(length))
        run = [(row + down * int(step), col + across * int(step)) for step in steps]
        new = [square for square in run if square not in squares and min(square) >= 0 and max(square) < SIZE]
        beside = sum((r + across * side, c + down * side) in squares for r, c in new for side in (-1, 1))
        if crowded or beside <= pick(rng, [0, 1, 1, 3]):
            squares += new
    return {square: pick(rng, bag) for square in squares}


def _loose_tiles(rng: Rng) -> list[Tile]:
    """A rack or a few spare tiles just off the playing area."""
    tiles = []
    for _ in range(pick(rng, [0, 0, 1, 2])):
        start, away, flip = rng.uniform(0, 9), rng.uniform(0.65, 1.4), pick(rng, [1, -1])
        edge = pick(rng, [-away, SIZE + away])
        for step in range(int(rng.integers(1, 8))):
            at, letter = np.array([start + step, edge + rng.normal(0, 0.04)])[::flip], pick(rng, LETTERS)
            tiles.append(Tile(letter, printed_value(rng, letter), at, at, rng.normal(0, 6)))
    return tiles


def random_scene(rng: Rng, exam: TileSet | None = None) -> Scene:
    """An exam draws from one real set, in the fonts that are kept out of training, with nothing covered."""
    camera = Camera.random(rng)
    tallest = 0.46 if camera.thinness > 0.6 else 0.34
    height = rng.uniform(0.14, tallest) if chance(rng, 0.95) else 0.02
    leans = camera.lean(square_centres(), height)
    board = draw_board(rng, leans[7, 7])
    bag = list(exam.bag().elements()) if exam else _BAG + [pick(rng, _OTHERS) for _ in range(3)]
    letters = _position(rng, bag)
    tiles = place_tiles(rng, letters, leans, tidy=board.raised, tile_set=exam)
    style = TileStyle.random(rng, board, held_out_fonts=exam is not None)
    laid = [*tiles.values(), *_loose_tiles(rng)]
    covered: Floats = np.zeros((SIZE, SIZE), np.float32)
    if not exam and chance(rng, 0.25):
        shine, daylight = glare.random_glare(rng, camera), 1 - rng.uniform(0, 0.1, 3) * (0.3, 0.5, 1)
        # Matt tiles on a glossy board catch little of it, and the bright squares among them are no blanks.
        on_tiles = pick(rng, [1, 1, rng.uniform(0.2, 1), rng.uniform(0.1, 0.5)])
        board.image = glare.washed(board.image, 1 - (1 - shine) / (1.001 - on_tiles * shine), daylight)
        canvas = glare.washed(draw_tiles(rng, board, style, laid), on_tiles * shine, daylight)
        covered = np.interp(on_tiles * glare.on_squares(shine), *_WASHED_OUT)
    else:
        canvas = draw_tiles(rng, board, style, laid)
    if not exam and chance(rng, 0.25):
        canvas, mask = cover(rng, canvas)
        board.outline |= mask
        playing_area = mask[BORDER * UNIT : -BORDER * UNIT, BORDER * UNIT : -BORDER * UNIT]
        quarters = cv2.resize(playing_area, (4 * SIZE,) * 2, interpolation=cv2.INTER_AREA) / 255
        quarters = quarters.reshape(SIZE, 4, SIZE, 4)
        shares = quarters.mean(axis=(1, 3)), quarters[:, 1:3, :, 1:3].mean(axis=(1, 3))
        covered = np.max([covered, *shares], axis=0)
    photo = light(rng, camera.shoot(rng, canvas, board.outline))
    photo = develop(rng, photo, camera.square_pixels * camera.thinness**0.5)
    return Scene(photo, camera, tiles, height, style.value_corner, covered)
