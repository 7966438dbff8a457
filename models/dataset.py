"""Cuts each rendered scene into examples for the three networks, and stores them in shards."""

from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from companion.rules import STAR
from companion.vision import layout
from companion.vision.flatten import Grid, flat_point, flatten, halved, leaning
from companion.vision.layout import MARGIN, SIZE, SPAN, Floats, Image, Kind, Mask, project
from models.render import paint
from models.render.clutter import draw_table
from models.render.paint import Rng, chance, pick
from models.render.scene import Scene, random_scene

SCENES_A_SHARD = 250
GRID_PATCH = 144  # pixels
LETTER_PATCH = 68  # pixels of the flattened board: room to shift, scale and turn a crop
IGNORED = -100  # a label that is too close to call; PyTorch's losses skip it
_LOW = 0.8  # the cosine of a tilt past which the reader also looks along the tiles' tops
_ASTRIDE = 0.42  # squares of lean, past which a face lies as much over the next square as over its own
_BARE = [Kind.PLAIN, Kind.PREMIUM, Kind.OFF_BOARD]
_PARTLY_HIDDEN, _HIDDEN = 0.2, 0.55  # shares of a square
# How often a bare square becomes a crop: printed ones pass for letters more easily, the star most of all.
_BARE_CROPS = np.where(layout.PREMIUM, 0.05, 0.015)
_BARE_CROPS[STAR] = 1
_CLASSES = {letter: index for index, letter in enumerate(layout.LETTERS)} | {"?": layout.BLANK_CLASS}

Examples = dict[str, list[Floats]]


def _kinds(scene: Scene) -> Floats:
    kinds = layout.PREMIUM.astype(np.int64)
    for square, tile in scene.tiles.items():
        kinds[square] = Kind.BLANK if tile.letter == "?" else Kind.TILE
    kinds[scene.covered > _HIDDEN] = Kind.HIDDEN
    return kinds


def _right_answers(scene: Scene, faces: Floats, *, on_tops: bool) -> Mask:
    """For each square and its margin, every kind that counts as right."""
    right: Mask = np.eye(len(Kind), dtype=bool)[np.pad(_kinds(scene), MARGIN, constant_values=Kind.OFF_BOARD)]
    right[..., Kind.HIDDEN] |= np.pad(scene.covered > _PARTLY_HIDDEN, MARGIN)
    if on_tops:  # the print is then out of place, so only tiles are judged
        right[..., _BARE] = right[..., _BARE].any(axis=-1, keepdims=True)
        return right
    for row, col in np.argwhere(np.abs(faces).max(axis=-1) > _ASTRIDE):
        across, down = (np.sign(faces[row, col]) * (np.abs(faces[row, col]) > _ASTRIDE)).astype(int)
        right[row, col, Kind.PREMIUM if layout.PREMIUM[row - MARGIN, col - MARGIN] else Kind.PLAIN] = True
        right[[row, row, row + down, row + down], [col, col + across] * 2, Kind.TILE : Kind.HIDDEN] = True
    return right


def _add_grid_patches(rng: Rng, scene: Scene, examples: Examples) -> None:
    table, kinds = draw_table(rng, GRID_PATCH, GRID_PATCH), _kinds(scene).ravel()
    kinds[(scene.covered.ravel() > _PARTLY_HIDDEN) & (kinds != Kind.HIDDEN)] = IGNORED
    for _ in range(2):
        smallest = 7.5 / min(1, 1.6 * scene.camera.thinness)
        square_pixels = min(np.exp(rng.uniform(np.log(smallest), np.log(28))), scene.camera.square_pixels)
        factor = square_pixels / scene.camera.square_pixels
        source, rest = (halved(scene.photo), 2 * factor) if factor < 0.5 else (scene.photo, factor)
        small = cv2.resize(source, None, fx=rest, fy=rest, interpolation=cv2.INTER_AREA)
        grid = Grid(scene.camera.to_photo).scaled(factor)
        corner = np.round(project(grid.homography, rng.uniform(0, SIZE, 2)) - GRID_PATCH / 2)
        patch = table.copy()
        shift = np.column_stack([np.eye(2), -corner])
        cv2.warpAffine(small, shift, patch.shape[:2], patch, cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)
        centres = project(grid.homography, layout.square_centres()).reshape(-1, 2) - corner
        examples["grid_image"].append(patch)
        sizes = np.full(len(kinds), square_pixels * min(1, 1.4 * scene.camera.thinness))
        examples["grid_truth"].append(np.column_stack([centres, sizes, kinds]).astype(np.float32))


def _misalignment(rng: Rng) -> Floats:
    """The error of a first guess at the grid, with a bent board and a bent lens, in squares."""
    size = pick(rng, [0.02, 0.04, 0.08, 0.13])
    sway = [paint.smooth_field(rng, (2, 2), (SPAN, SPAN)) + rng.normal() for _ in range(2)]
    xy = (layout.square_centres(MARGIN) - SIZE / 2) / (SIZE / 2)
    lens = xy * ((xy**2).sum(axis=-1, keepdims=True) - 1) * rng.normal(0, size * 0.6)
    fold = (np.abs(xy[..., int(rng.integers(2)), None]) - 0.5) * rng.normal(0, size, 2)
    error: Floats = np.stack(sway, axis=-1) * size * 0.7 + lens + fold
    return error.clip(-0.36, 0.36).astype(np.float32)


def _view(scene: Scene, height: float) -> tuple[Image, Floats]:
    """The photo flattened along the plane at that height, and how far each face then is from its square."""
    plane = leaning(scene.camera.position, height)
    faces, back = np.zeros((SPAN, SPAN, 2), np.float32), np.linalg.inv(plane)
    for (row, col), tile in scene.tiles.items():
        faces[row + MARGIN, col + MARGIN] = project(back, tile.face) - (col + 0.5, row + 0.5)
    return flatten(scene.photo, Grid(scene.camera.to_photo @ plane)), faces


def _add_board(
    rng: Rng, scene: Scene, flat: Image, faces: Floats, examples: Examples, *, on_tops: bool
) -> None:
    error = _misalignment(rng)
    small = halved(flat)
    side, pixels = len(small), layout.SQUARE_NET_PIXELS
    xy = np.stack(np.meshgrid(*[np.arange(side, dtype=np.float32)] * 2), axis=-1)
    source = xy - cv2.resize(error, (side, side)) * pixels
    bent = cv2.remap(small, source[..., 0], source[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    centres = np.full_like(error, np.nan) if on_tops else error
    examples["board_image"].append(bent)
    examples["board_kinds"].append(_right_answers(scene, faces, on_tops=on_tops))
    examples["board_offsets"].append(np.concatenate([centres, error + faces], axis=-1))


def _add_letters(rng: Rng, scene: Scene, flat: Image, faces: Floats, examples: Examples) -> None:
    grey = cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY)
    for row, col in np.ndindex(SIZE, SIZE):
        tile, covered = scene.tiles.get((row, col)), scene.covered[row, col]
        if tile and covered < _PARTLY_HIDDEN:
            letter = _CLASSES.get(tile.letter, layout.OTHER_CLASS)
            truth = (letter, tile.value, int(scene.value_corner))
        elif (not tile or covered > 0.9) and chance(rng, float(_BARE_CROPS[row, col])):
            truth = (layout.NO_TILE_CLASS, 0, 0)
        else:
            continue
        centre = faces[row + MARGIN, col + MARGIN] + (col + 0.5, row + 0.5)
        left, top = np.round(flat_point(centre) - (LETTER_PATCH - 1) / 2).astype(int).clip(0, None)
        patch = grey[top : top + LETTER_PATCH, left : left + LETTER_PATCH]
        if patch.shape == (LETTER_PATCH, LETTER_PATCH):
            examples["letter_image"].append(patch.copy())
            examples["letter_truth"].append(np.array(truth))


def write_shard(folder: Path, seed: int, number: int) -> None:
    rng = np.random.default_rng([seed, number])
    examples: Examples = defaultdict(list)
    for _ in range(SCENES_A_SHARD):
        scene = random_scene(rng)
        _add_grid_patches(rng, scene, examples)
        low = scene.camera.thinness < _LOW
        view = _view(scene, scene.tile_height + rng.normal(0, 0.03) if low else 0)
        _add_board(rng, scene, *view, examples, on_tops=low)
        _add_letters(rng, scene, *view, examples)
        if low and chance(rng, 0.6):
            _add_board(rng, scene, *_view(scene, 0), examples, on_tops=False)
    unfinished = folder / f"unfinished-{number}"
    unfinished.mkdir(parents=True, exist_ok=True)
    for name, arrays in examples.items():
        np.save(unfinished / f"{name}.npy", np.stack(arrays))
    unfinished.rename(shard_path(folder, number))


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"shard-{number:03}"


def load(folder: Path, name: str) -> Floats:
    return np.concatenate(
        [np.load(path, mmap_mode="r") for path in sorted(folder.glob(f"shard-*/{name}.npy"))]
    )
