"""Keeps hold of the grid from one look to the next, and turns each reading the game's way up."""

import numpy as np

from companion.rules import face
from companion.tracking.proposals import Position
from companion.vision import NoBoard, Reader, Reading
from companion.vision.flatten import Grid
from companion.vision.layout import SIZE, Floats, Image, Kind
from companion.vision.survey import Survey

_CLEAR_LEAD = 1.5  # tiles: a turn that matches the known tiles better by this much needs no letters
_COVERED = 0.05  # the share of hidden squares above which a grid is not trusted to have moved


class Eye:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.grid: Grid | None = None
        self.set_corners: Floats | None = None  # fractions of the frame

    def survey(self, image: Image, *, steady: bool) -> Survey:
        """`steady`: the camera is propped up, so the last grid is worth trying first. Raises NoBoard."""
        if self.set_corners is not None:
            grid = Grid.from_corners(self.set_corners * image.shape[1::-1])
            board = self._reader.survey(image, grid, passes=3)
            board = board if board.is_board else self._reader.survey(image, grid, passes=0)
            self.grid = board.grid
            return board
        held = self._reader.survey(image, self.grid, passes=1) if steady and self.grid else None
        if held and held.in_place and (held.is_board or held.kinds[..., Kind.HIDDEN].mean() > _COVERED):
            return held
        try:
            board = self._reader.find(image, near=self.grid)
        except NoBoard:
            if held and held.kinds[..., Kind.HIDDEN].mean() > 0.5:
                return held
            self.grid = None
            raise
        self.grid = board.grid
        return board

    def read(self, board: Survey, position: Position) -> Reading:
        """The first tiles fix which way is up. After them, the tiles known to be down do."""
        known = np.zeros((SIZE, SIZE), bool)
        for square in position.tiles:
            known[square] = True
        tiles = board.kinds[..., Kind.TILE] + board.kinds[..., Kind.BLANK]
        matches = np.array([np.rot90(tiles, turn)[known].sum() for turn in range(4)])
        turns = np.flatnonzero(matches > matches.max() - _CLEAR_LEAD).tolist()
        if len(turns) == 4 or matches.max() < known.sum() / 2:
            turns = [self._reader.upright_turn(board)]
        readings = [
            self._reader.read_survey(board.turned(turn), position.tile_set, position.tiles) for turn in turns
        ]
        if len(readings) == 1:
            return readings[0]
        upright = self._reader.upright_turn(board)
        scores = [
            _agreement(reading, position) + (turn == upright)
            for turn, reading in zip(turns, readings, strict=True)
        ]
        return readings[int(np.argmax(scores))]


def _agreement(reading: Reading, position: Position) -> float:
    return sum(
        float(reading.probabilities[square][reading.classes.index(face(tile))])
        for square, tile in position.tiles.items()
    )
