"""Which way up the board lies, and whether it is mirrored. The first tiles fix it, and known ones keep it."""

import numpy as np

from companion.rules import face
from companion.tracking.observation import mask_of
from companion.tracking.proposals import Position, Tiles
from companion.vision import Reader
from companion.vision.layout import WAYS, Floats, Kind, righted
from companion.vision.orientation import WAY_PRIOR
from companion.vision.survey import Survey

_CLEAR_LEAD = 1.5  # tiles: a way that matches the known tiles better by this much needs no letters
_A_LETTER = 0.5  # of agreement with the known tiles


class WayUp:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._mirror_odds = 0.0  # log odds, from the tiles alone, that the camera mirrors
        self._tiles_asked = 0
        self._lead = 0.0  # log odds, by which the letters chose the present way

    def righted(self, board: Survey, position: Position, known: Tiles, *, unmoved: bool) -> Survey:
        """`unmoved`: the board has stayed in view and in place since the last look."""
        tiles = board.kinds[..., Kind.TILE] + board.kinds[..., Kind.BLANK]
        expected, perhaps = mask_of(known), tiles + board.hidden / 2
        matches = [righted(perhaps, way)[expected].sum() for way in range(WAYS)]
        best = [way for way in range(WAYS) if matches[way] > max(matches) - _CLEAR_LEAD]
        # An opening may still change, or be lifted, and its way up with it.
        unsettled = not position.tiles and any(len({at[axis] for at in known}) <= 1 for axis in (0, 1))
        if max(matches) < len(known) / 2 or unsettled:
            if len(position.plays) > 1:
                return board
            stayed = bool(unmoved and known and (tiles + board.hidden)[expected].min() > 1 / 2)
            return self._by_letters(board, self._handed(board, tiles), in_place=stayed)
        if (
            unmoved
            and 0 in best
            and (max(best) < 4 or len(position.plays) > 1 or 0 in self._handed(board, tiles))
        ):
            return board
        if len(best) > 1:  # the known tiles lie symmetrically, so their letters decide
            agreement = {way: self._agreement(board.righted(way), position, known) for way in best}
            best = sorted(best, key=lambda way: -agreement[way])
            best = [way for way in best if agreement[way] > agreement[best[0]] - _A_LETTER]
        if min(best) < 4 <= max(best):
            handed = self._handed(board, tiles)
            best = [way for way in best if way in handed]
        return board.righted(best[0])

    def _handed(self, board: Survey, tiles: Floats) -> list[int]:
        """The four ways that have the camera's handedness. Each look with other tiles has its say on that."""
        flipped, count = board.grid.is_mirrored, int((tiles > 0.5).sum())
        if count != self._tiles_asked:
            as_it_lies, other = np.logaddexp.reduce(self._reader.way_evidence(board).reshape(2, 4), axis=1)
            odds = float(as_it_lies - other if flipped else other - as_it_lies)
            self._mirror_odds, self._tiles_asked = self._mirror_odds / 2 + odds, count
        mirrors = self._mirror_odds + WAY_PRIOR[4] - WAY_PRIOR[0] > 0
        return list(range(4) if mirrors == flipped else range(4, WAYS))

    def _by_letters(self, board: Survey, ways: list[int], *, in_place: bool) -> Survey:
        """While the tiles stay `in_place`, a blurred look at them does not overrule a sharp one."""
        evidence, held = self._reader.way_evidence(board), self._lead * in_place
        way = ways[int(evidence[ways].argmax())]
        way = way if evidence[way] - evidence[0] >= held or not held else 0
        self._lead = max(float(evidence[way] - np.delete(evidence, way).max()), 0 if way else held)
        return board.righted(way)

    def _agreement(self, board: Survey, position: Position, known: Tiles) -> float:
        reading = self._reader.read_survey(board, position.tile_set, only=mask_of(known))
        return sum(
            float(reading.probabilities[square][reading.classes.index(face(tile))])
            + 0.1 * (reading.turns[square] == 0)
            for square, tile in known.items()
        )
