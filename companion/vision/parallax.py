"""From a low camera, a tile's face appears away from its square: in the far row, over the next one."""

from dataclasses import replace

import numpy as np

from companion.vision.flatten import Grid, leaning
from companion.vision.layout import (
    PREMIUM,
    SIZE,
    Floats,
    Image,
    Kind,
    fit_homography,
    project,
    square_centres,
)
from companion.vision.networks import Network
from companion.vision.survey import Survey, survey

_STEEPEST = np.tan(np.radians(70))  # from straight above; the nets have seen hardly any lower camera
_LEANING = 0.24  # squares, past which the tiles' tops get a look even from a high camera
_USUAL_HEIGHT, _HEIGHT_SPREAD = 0.22, 0.08  # of a tile, in squares
_OTHER_HEIGHTS = np.linspace(-0.24, 0.24, 25)  # above the plane that was looked along
_SCATTER = 0.14  # squares: how far a face usually lies from its place in the plane
_ANCHORS = square_centres()[::7, ::7].reshape(-1, 2)  # they hold the plane still where there are no tiles
_SETTLED = 0.15  # squares; the net reads through a plane that is this far off
_MOST_LOOKS = 3
_ASTRIDE = 0.33  # squares of lean, past which the first look may give a face to the next square
_FIRST_LOOK_FLOOR = 0.005  # the look along the board's own plane counts for half, and can be plain wrong
_BARE = [Kind.PLAIN, Kind.PREMIUM, Kind.OFF_BOARD]


def on_tiles_plane(net: Network, image: Image, board: Survey) -> Survey:
    """The survey, with its tiles from a look along their tops, where each face is over its own square."""
    lens, (places, faces) = board.grid.lens, _tiles(board)
    if board.grid.is_low:
        grid = board.grid.raised(_USUAL_HEIGHT)
    elif len(places) and np.abs(lean := np.median(faces - places, axis=0)).max() > _LEANING:
        grid = board.grid.shifted(*lean)
    else:
        return board
    for _ in range(_MOST_LOOKS):
        tops = survey(net, image, grid, passes=0)
        places, faces = _tiles(tops)
        if not len(places):
            break
        correction = _to_faces(faces, lens)
        if np.abs(project(correction, places) - places).max() < _SETTLED:
            break
        grid = Grid(grid.homography @ correction)
    return replace(board, flat=tops.flat, kinds=_both_looks(board, tops), faces=tops.faces)


def is_too_steep(board: Survey) -> bool:
    return bool(np.linalg.norm(board.grid.slant) > _STEEPEST)


def _both_looks(board: Survey, tops: Survey) -> Floats:
    """Along the tops the print is out of place. Along the board, a face may be over either of two squares."""
    centres = square_centres()
    lean = project(np.linalg.inv(board.grid.homography) @ tops.grid.homography, centres) - centres
    rows, cols = np.indices((SIZE, SIZE))
    across, down = np.moveaxis(np.sign(lean) * (np.abs(lean) > _ASTRIDE), -1, 0).astype(int)
    first = np.pad(_sorts(board), ((1, 1), (1, 1), (0, 0)), mode="edge")
    either = np.max([first[rows + 1 + y, cols + 1 + x] for y in (0, down) for x in (0, across)], axis=0)
    sorts = _sorts(tops) * np.sqrt(either + _FIRST_LOOK_FLOOR)
    sorts /= sorts.sum(axis=-1, keepdims=True)
    # A print that a tile hides is taken to be the right one.
    prints = board.kinds[..., : Kind.TILE]
    prints = prints + (1 - prints.sum(axis=-1, keepdims=True)) * np.dstack([~PREMIUM, PREMIUM])
    return np.dstack([sorts[..., :1] * prints, sorts[..., 1:], np.zeros((SIZE, SIZE))])


def _sorts(look: Survey) -> Floats:
    """The probabilities of bare, lettered, blank and hidden."""
    return np.dstack([look.kinds[..., _BARE].sum(axis=-1), look.kinds[..., Kind.TILE : Kind.OFF_BOARD]])


def _tiles(board: Survey) -> tuple[Floats, Floats]:
    """The centres of the squares that hold letters, and where their faces are."""
    tiles = board.kinds[..., Kind.TILE] > 0.5
    return square_centres()[tiles], board.faces[tiles]


def _to_faces(faces: Floats, lens: Floats) -> Floats:
    """The homography that best brings the squares to the faces, whichever squares the net gave them to.

    Near rows lean less than far ones, so only the tiles' true height puts every face on a square.
    """

    def squares_under(plane: Floats) -> tuple[Floats, Floats]:
        feet = project(np.linalg.inv(plane), faces)
        places = np.clip(np.floor(feet), 0, SIZE - 1) + 0.5
        return places, ((feet - places) ** 2).sum(axis=-1) / _SCATTER**2

    def cost(height: float) -> float:
        return float(np.log1p(squares_under(leaning(lens, height))[1]).sum() + (height / _HEIGHT_SPREAD) ** 2)

    plane = leaning(lens, min(_OTHER_HEIGHTS, key=cost))
    anchored = project(plane, _ANCHORS)
    for _ in range(2):
        places, misses = squares_under(plane)
        near = misses < 2.5**2
        fitted = fit_homography(np.vstack([places[near], _ANCHORS]), np.vstack([faces[near], anchored]))
        plane = plane if fitted is None else fitted
    return plane
