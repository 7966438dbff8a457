"""Joins the stages: find the grid, survey the squares, turn the board upright, read the letters."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from companion.assets import WEIGHTS
from companion.capture.pictures import load_picture, load_reduced
from companion.errors import CompanionError
from companion.messages import Message
from companion.rules import BLANK as BLANK_TILE
from companion.rules import TILE_SETS, Square, TileSet, face
from companion.vision.covers import hidden_squares
from companion.vision.errors import BoardCutOff, NoBoard
from companion.vision.finder import guess_grids
from companion.vision.flatten import Grid, box
from companion.vision.layout import SIZE, Floats, Image, Kind, Mask, square_centres
from companion.vision.letters import read_faces
from companion.vision.networks import Network, softmax
from companion.vision.orientation import WAY_PRIOR, way_evidence
from companion.vision.parallax import on_tiles_plane
from companion.vision.reading import BLANK, COVERED, EMPTY, FIRST_LETTER, Reading
from companion.vision.survey import Survey, survey
from companion.vision.twins import match_twins
from companion.vision.weighing import weigh, within_the_set

_WORTH_READING = 0.004  # the least chance of a tile for which the letter net looks at a square
_MOST_OUTSIDE = 40  # squares: two rows, and some more where the edge runs aslant
_DARK = 25  # mean grey level
_ENOUGH_PIXELS = 1_000_000  # for a board that fills half of the picture's width
_ENOUGH_A_SQUARE, _ENOUGH_DEPTH = 28, 18  # pixels: about what the letter net takes, and in the far row


class Reader:
    """Reads boards from pictures. Loading the models takes a moment, so keep one.

    `read` is the public method. The others are its stages, which the tracker uses and which may change.
    """

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._grid_net = Network(weights / "grid.onnx")
        self._square_net = Network(weights / "squares.onnx")
        self._letter_net = Network(weights / "letters.onnx")

    def read(self, image: Image | str | PathLike[str], tile_set: TileSet | str = "en") -> Reading:
        """Reads the board in one picture, whichever way up it lies, and mirrored or not.

        `image` is a file's path, or an array of 8-bit BGR pixels as OpenCV gives them.
        `tile_set` is a TileSet, or the language code of a built-in one.
        Raises NoBoard if no whole board is in view, and another CompanionError for a file that
        cannot be read or a code that is unknown.
        """
        if isinstance(tile_set, str):
            tile_set = _built_in(tile_set)
        elif not isinstance(tile_set, TileSet):
            raise TypeError(f"The tiles must be a TileSet or a language code, not {type(tile_set).__name__}.")
        if isinstance(image, str | PathLike):
            return self._read_file(Path(image), tile_set)
        if not (isinstance(image, np.ndarray) and image.dtype == np.uint8 and image.shape[2:] == (3,)):
            raise TypeError("The picture must be a path, or a uint8 array of shape (height, width, 3).")
        if not image.size:
            raise NoBoard(Message("vision.no_board"))
        return self._read_pixels(image, tile_set)

    def _read_file(self, path: Path, tile_set: TileSet) -> Reading:
        """A large photo is read at a reduced size, unless the board is then too small."""
        image, divisor = load_reduced(path, _ENOUGH_PIXELS)
        if divisor > 1:
            with suppress(NoBoard):
                reading = self._read_pixels(image, tile_set)
                grid = reading.grid
                if grid.square_pixels >= _ENOUGH_A_SQUARE and grid.thinnest_square >= _ENOUGH_DEPTH:
                    return replace(reading, grid=grid.scaled(divisor))
            image = load_picture(path)
        return self._read_pixels(image, tile_set)

    def _read_pixels(self, image: Image, tile_set: TileSet) -> Reading:
        board = self.find(image)
        ways = softmax(self.way_evidence(board) + WAY_PRIOR)
        reading = self.read_survey(board.righted(int(ways.argmax())), tile_set)
        # No tile is surer than the way up.
        doubt = (1 - ways.max()) * (reading.probabilities.argmax(axis=-1) >= FIRST_LETTER)[..., None]
        return replace(
            reading, probabilities=(1 - doubt) * reading.probabilities + doubt / len(reading.classes)
        )

    def find(self, image: Image, near: Grid | None = None, *, whole: bool = True) -> Survey:
        """Surveys the board, the way round that is nearest to `near`, or else to the picture's own.

        Unless it must be `whole`, a row or two may lie outside the picture.
        """
        height, width = image.shape[:2]
        like = near or Grid.from_corners(box(0, 0, width, height))
        may_miss = 0 if whole else _MOST_OUTSIDE
        dark = image[::16, ::16].mean() < _DARK
        trouble = NoBoard(Message("vision.too_dark") if dark else Message("vision.no_board"))
        for guess in guess_grids(self._grid_net, image):
            board = self.survey(image, guess.aligned(like))
            cut_off = board.grid.outside(image, square_centres()).sum() > may_miss
            if board.is_board and not cut_off:
                return board
            if board.shows_part_of_a_board:
                trouble = BoardCutOff() if cut_off else NoBoard(Message("vision.not_a_board"))
        raise trouble

    def survey(self, image: Image, grid: Grid, passes: int = 3) -> Survey:
        board = survey(self._square_net, image, grid, passes)
        return on_tiles_plane(self._square_net, image, board) if board.is_board else board

    def way_evidence(self, board: Survey) -> Floats:
        """Log odds for each way that `Survey.righted` takes. They add up over looks, and to WAY_PRIOR."""
        return way_evidence(self._letter_net, board)

    def upright_turn(self, board: Survey) -> int:
        """The turn after which most tiles read upright, with no mirror; 0 if there are none."""
        return int(self.way_evidence(board)[:4].argmax())

    def read_survey(
        self,
        board: Survey,
        tile_set: TileSet,
        down: Mapping[Square, str] | None = None,
        *,
        only: Mask | None = None,
    ) -> Reading:
        """`down` holds tiles that are known to be on the board, which serve as examples of their letters.

        Outside `only` no letter is read: a tile there is the one in `down`, or else any letter.
        Raises NoBoard rather than offer far more tiles than the set has.
        """
        down, classes = down or {}, (".", BLANK_TILE, *tile_set.letters)
        read = board.kinds[..., Kind.TILE] + board.kinds[..., Kind.BLANK] > _WORTH_READING
        if only is not None:
            read &= only
        faces = read_faces(self._letter_net, board.flat, board.faces[read], tile_set)
        letters: Floats = np.full((SIZE, SIZE, len(tile_set.letters)), 1 / len(tile_set.letters))
        turns = np.zeros((SIZE, SIZE), int)
        letters[read], turns[read] = faces.letters, faces.turns
        sorts = weigh(board, read, faces, tile_set)
        lettered = (sorts[..., FIRST_LETTER] > 0.5) & (board.hidden <= COVERED)
        named = {square: tile for square, tile in down.items() if lettered[square]}
        letters = match_twins(board, letters, lettered & read, named, tile_set)
        letters = within_the_set(letters, lettered & read, tile_set)
        probabilities = np.concatenate(
            [sorts[..., :FIRST_LETTER], sorts[..., FIRST_LETTER:] * letters], axis=-1
        )
        for square, tile in down.items():
            if only is not None and not only[square]:
                probabilities[square][BLANK:] = 0
                probabilities[square][classes.index(face(tile))] = 1 - sorts[square][EMPTY]
        return Reading(board.grid, classes, probabilities, hidden_squares(board, sorts), board.flat, turns)


def _built_in(code: str) -> TileSet:
    if tile_set := TILE_SETS.get(code.strip().lower()):
        return tile_set
    raise CompanionError(Message("vision.no_tile_set", {"code": code, "codes": ", ".join(TILE_SETS)}))
