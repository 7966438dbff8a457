"""Joins the stages: find the grid, survey the squares, turn the board upright, read the letters."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from companion.assets import WEIGHTS
from companion.rules import TILE_SETS, Square, TileSet, is_blank
from companion.vision.errors import BoardCutOff, Mirrored, NoBoard
from companion.vision.finder import guess_grids
from companion.vision.flatten import Grid
from companion.vision.layout import SIZE, Floats, Image, Kind, project, square_centres
from companion.vision.letters import read_faces
from companion.vision.likeness import compare_with_known
from companion.vision.networks import Network
from companion.vision.orientation import is_mirrored, upright_turn
from companion.vision.parallax import doubt_if_leaning_too_far, on_tiles_plane
from companion.vision.reading import COVERED, FIRST_LETTER, SURE, Reading
from companion.vision.survey import Survey, survey
from companion.vision.weighing import weigh

_WORTH_READING = 0.004  # the least chance of a tile for which the letter net looks at a square
_HARD_TO_READ = 0.2  # the share of unsure tiles above which a mirror is suspected
_DARK = 25  # mean grey level


class Reader:
    """Reads boards from BGR pictures. Loading the models takes a moment, so keep one."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._grid_net = Network(weights / "grid.onnx")
        self._square_net = Network(weights / "squares.onnx")
        self._letter_net = Network(weights / "letters.onnx")

    def read(self, image: Image, tile_set: TileSet = TILE_SETS["en"]) -> Reading:
        """Reads one picture on its own, or raises NoBoard."""
        board = self.find(image)
        return self.read_survey(board.turned(self.upright_turn(board)), tile_set)

    def find(self, image: Image, near: Grid | None = None) -> Survey:
        """Surveys the board, the way up that is nearest to `near`, or else to the picture's own."""
        height, width = image.shape[:2]
        like = near or Grid.from_corners(np.array([[0, 0], [width, 0], [width, height], [0, height]]))
        trouble = NoBoard("No Scrabble board is in view; point the camera at the whole board, from above.")
        if image[::16, ::16].mean() < _DARK:
            trouble = NoBoard("The picture is too dark to find a board; add some light.")
        for guess in guess_grids(self._grid_net, image):
            if not _in_view(guess, image, slack=0.5):
                trouble = BoardCutOff()
                continue
            board = self.survey(image, guess.turned(guess.nearest_turn(like)))
            if not _in_view(board.grid, image, slack=0):
                trouble = BoardCutOff()
            elif board.is_board:
                return board
            else:
                trouble = NoBoard(
                    "A grid is in view, but it is largely hidden or is not a whole Scrabble board."
                )
        raise trouble

    def survey(self, image: Image, grid: Grid, passes: int = 3) -> Survey:
        board = survey(self._square_net, image, grid, passes)
        return on_tiles_plane(self._square_net, image, board) if board.is_board else board

    def upright_turn(self, board: Survey) -> int:
        return upright_turn(self._letter_net, board)

    def read_survey(
        self, board: Survey, tile_set: TileSet, down: Mapping[Square, str] | None = None
    ) -> Reading:
        """`down` holds tiles that are known to be on the board, which serve as examples of their letters."""
        letters: Floats = np.full((SIZE, SIZE, len(tile_set.letters)), 1 / len(tile_set.letters))
        wanted = board.kinds[..., Kind.TILE] + board.kinds[..., Kind.BLANK] > _WORTH_READING
        faces = read_faces(self._letter_net, board.flat, board.faces[wanted], tile_set)
        letters[wanted] = faces.letters
        sorts = weigh(board, wanted, faces, tile_set)
        confirmed = {
            at: tile_set.letters.index(tile) for at, tile in (down or {}).items() if not is_blank(tile)
        }
        lettered = (sorts[..., FIRST_LETTER] > 0.5) & (board.hidden <= COVERED)
        letters = compare_with_known(board.flat, board.faces, letters, lettered, confirmed)
        probabilities = np.concatenate(
            [sorts[..., :FIRST_LETTER], sorts[..., FIRST_LETTER:] * letters], axis=-1
        )
        tiles = probabilities[board.kinds[..., Kind.TILE] > 0.5]
        hard_to_read = (tiles.max(axis=-1) < SURE).sum() > _HARD_TO_READ * len(tiles)
        if hard_to_read and is_mirrored(self._letter_net, board):
            raise Mirrored
        probabilities = doubt_if_leaning_too_far(board, probabilities)
        return Reading(board.grid, (".", "?", *tile_set.letters), probabilities, board.hidden, board.flat)


def _in_view(grid: Grid, image: Image, slack: float) -> bool:
    """Whether the middle of every square is in the picture, give or take `slack` squares."""
    centres, allowance = project(grid.homography, square_centres()), slack * grid.square_pixels
    return bool((centres >= -allowance).all() and (centres <= np.array(image.shape[1::-1]) + allowance).all())
