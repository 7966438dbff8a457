"""What earlier looks at this board have taught: which tiles were seen, and which squares mislead."""

from collections import Counter

import numpy as np

from companion.rules import BOARD_SIZE, Square, face
from companion.tracking.explain import Squares
from companion.tracking.proposals import Misread, Position, Tiles
from companion.vision import Reading
from companion.vision.layout import Floats
from companion.vision.reading import EMPTY

_CERTAIN = 9.0  # log odds; no single square may outweigh more than this
_OUT_OF_SIGHT = -2.0  # log odds for a hidden square
_USUAL_EMPTY = -4.0  # log odds; a bare square that reads above this looks like a tile in this light
_LEARNING_RATE = 0.5
_FIRM = 0.97
_FIRM_LOOKS = 2  # in different positions, before an old square is disputed


def _tile_log_odds(reading: Reading) -> Floats:
    empty = np.clip(reading.probabilities[..., EMPTY], 1e-6, 1 - 1e-6)
    odds: Floats = np.clip(np.log((1 - empty) / empty), -_CERTAIN, _CERTAIN)
    return odds


def firmly_seen(reading: Reading, square: Square) -> str | None:
    """The tile on a square, "." for none, or None if the reading leaves any doubt."""
    odds = reading.probabilities[square] * (1 - reading.hidden[square])
    return reading.classes[int(odds.argmax())] if odds.max() > _FIRM else None


class BoardMemory:
    def __init__(self) -> None:
        self.seen: set[Square] = set()  # a typed play that the camera never saw cannot have been lifted
        self._false_alarm: Floats = np.zeros((BOARD_SIZE, BOARD_SIZE))
        self._removed: Tiles = {}
        self._still_lying: Squares = frozenset()
        self._disputes: Counter[Misread] = Counter()
        self._disputed_in: Tiles = {}

    def evidence(self, reading: Reading, position: Position) -> Floats:
        """For each square, the log odds of a tile that the game should know about."""
        odds = _tile_log_odds(reading)
        odds = np.where(reading.covered, _OUT_OF_SIGHT, odds - self._false_alarm * (odds < _CERTAIN))
        self.seen = {square for square in position.tiles if square in self.seen or odds[square] > 0}
        if position.removed != self._removed:
            self._removed, self._still_lying = dict(position.removed), frozenset(position.removed)
        changed = {
            square
            for square in self._still_lying
            if odds[square] < _USUAL_EMPTY
            or firmly_seen(reading, square) not in (None, face(self._removed[square]))
        }
        self._still_lying -= changed
        for square in self._still_lying - position.tiles.keys():
            odds[square] = -_CERTAIN
        return odds

    def learn_bare_squares(self, reading: Reading, taken: Squares) -> None:
        """After a look that was fully explained, every other square is known to be bare."""
        bare = ~reading.covered
        for square in taken | self._still_lying:
            bare[square] = False
        excess = np.clip(_tile_log_odds(reading) - _USUAL_EMPTY, 0, -_USUAL_EMPTY)
        self._false_alarm[bare] += _LEARNING_RATE * (excess - self._false_alarm)[bare]

    def misreads(self, reading: Reading, position: Position) -> list[Misread]:
        """Each is raised once. Looks at one position share their errors, so only the first one counts."""
        if position.tiles == self._disputed_in:
            return []
        self._disputed_in = dict(position.tiles)
        raised = []
        for square, tile in position.tiles.items():
            other = firmly_seen(reading, square)
            if square in position.pinned or other is None or other == ".":
                continue
            if other == face(tile):
                for dispute in [each for each in self._disputes if each.square == square]:
                    del self._disputes[dispute]
            else:
                self._disputes[dispute := Misread(square, other)] += 1
                if self._disputes[dispute] == _FIRM_LOOKS:
                    raised.append(dispute)
        return raised
