"""Runs the nets on one picture: keeps hold of the grid, and says what each square shows."""

import cv2
import numpy as np

from companion.messages import Message
from companion.rules import face, is_blank
from companion.tracking.observation import BOARD, Look, Squares, grown, mask_of
from companion.tracking.proposals import Position, Tiles
from companion.tracking.seeing.way_up import WayUp
from companion.vision import NoBoard, Reader, Reading
from companion.vision.flatten import Grid
from companion.vision.layout import FLAT_PIXELS, SIZE, Floats, Image, Kind, Mask, square_centres
from companion.vision.reading import BLANK, COVERED, EMPTY
from companion.vision.survey import Survey

_LARGELY_COVERED = 0.3  # of the squares; past this, a board that cannot be found may only be hidden
_SLIPPED = 8.0  # more misfits than when it was found: after a knock, a wrong grid can half fit
_REREAD = 5  # old tiles at each look, in turn: they show how this board's tiles look, and any misreading
_WASHED_OUT, _OVER_THE_BOARD = 215, 1.5  # a grey level, and times the board's own
_EDGE = np.pad(np.zeros((SIZE - 2, SIZE - 2), bool), 1, constant_values=True)


class Looker:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.set_corners: Floats | None = None  # fractions of the frame
        self._way_up = WayUp(reader)
        self._game_id = ""
        self._tiles: Tiles = {}  # at the last look
        self._disputed: Tiles = {}
        self._looks = 0
        self._misfits = 0.0  # when the board was last found afresh

    def survey(self, image: Image, grid: Grid | None, *, steady: bool) -> Survey:
        """`steady`: the camera is propped up, so the last grid is worth trying first. Raises NoBoard."""
        if self.set_corners is not None:
            return self._survey_by_hand(image, self.set_corners, grid)
        held = self._reader.survey(image, grid, passes=2) if steady and grid else None
        fits = bool(held and held.in_place and held.is_board)
        if held and fits and held.misfits < self._misfits + _SLIPPED:
            return held
        try:
            found = self._reader.find(image, near=grid, whole=not steady)
        except NoBoard:
            if held and (fits or held.kinds[..., Kind.HIDDEN].mean() > _LARGELY_COVERED):
                return held
            raise
        self._misfits = found.misfits
        return found

    def _survey_by_hand(self, image: Image, corners: Floats, like: Grid | None) -> Survey:
        grid = Grid.from_corners(corners * image.shape[1::-1])
        for passes in (3, 0):
            board = self._reader.survey(image, grid.aligned(like or grid), passes)
            if board.is_board:
                return board
        raise NoBoard(Message("tracking.corners_do_not_fit"))

    def read(
        self, board: Survey, position: Position, doubted: Squares | None, *, unmoved: bool = False
    ) -> tuple[Reading, Mask]:
        """The upright reading, and the squares whose letters were read. Raises NoBoard.

        A camera's look reads few old tiles but the `doubted` ones. A photo, which has None, reads them all.
        """
        first = position.game_id != self._game_id
        if first:
            self._game_id, self._tiles, self._disputed = position.game_id, {}, {}
        if doubted is None:  # each photo may be from another phone
            self._way_up = WayUp(self._reader)
        board = self._way_up.righted(board, position, position.tiles or self._tiles, unmoved=unmoved)
        read = ~mask_of(() if doubted is None or first else self._settled(position) - doubted)
        reading = self._reader.read_survey(board, position.tile_set, position.tiles, only=read)
        seen = reading.tiles
        self._tiles = {**{at: tile for at, tile in self._tiles.items() if reading.covered[at]}, **seen}
        self._disputed = {at: tile for at, tile in position.tiles.items() if seen.get(at) != face(tile)}
        return reading, read

    def _settled(self, position: Position) -> set[tuple[int, int]]:
        self._looks += 1
        old = sorted(position.tiles.keys() - frozenset().union(*position.plays[-1:]))
        rounds = len(old) // _REREAD + 1
        return {
            square
            for index, square in enumerate(old)
            if (index - self._looks) % rounds and not is_blank(position.tiles[square])
        } - self._disputed.keys()


def look_of(reading: Reading, read: Mask, image: Image, under_arms: Mask | None = None) -> Look:
    bare = np.clip(reading.probabilities[..., EMPTY], 1e-6, 1 - 1e-6)
    faces = np.where(read[..., None], reading.probabilities[..., BLANK:], 0) + 1e-12
    glare = _washed_out(reading.flat) & (faces[..., 1:].max(axis=-1) < COVERED) & read
    glare &= grown(glare & (faces[..., 0] < COVERED))  # a white blank is bright too, but alone
    outside = reading.grid.outside(image, square_centres(), slack=-0.2)
    covers = reading.covered & ~glare & ~outside
    hands = _reaching_in(covers | outside) & covers
    hidden = reading.covered | glare
    if under_arms is not None and (hands & under_arms).any():
        # Beside moving fingers, a tile may still be in the air.
        hands = hands | under_arms
        hidden = hidden | grown(hands)
    return Look(np.log((1 - bare) / bare), faces / faces.sum(axis=-1, keepdims=True), hidden, hands)


def _washed_out(flat: Image) -> Mask:
    """A white board is bright all over; glare is a patch."""
    board = flat[FLAT_PIXELS:-FLAT_PIXELS:6, FLAT_PIXELS:-FLAT_PIXELS:6].min(axis=-1)
    whiteness = cv2.resize(board, BOARD, interpolation=cv2.INTER_AREA)
    washed: Mask = whiteness > max(_WASHED_OUT, min(250, _OVER_THE_BOARD * np.median(whiteness)))
    return washed if washed.sum() < SIZE * SIZE / 4 else np.zeros_like(washed)


def _reaching_in(covers: Mask) -> Mask:
    _, patches = cv2.connectedComponents(covers.astype(np.uint8))
    return covers & np.isin(patches, patches[_EDGE & covers])
