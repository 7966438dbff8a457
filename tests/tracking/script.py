"""A game acted out as observations, with no pictures, for the real decision and a real table."""

import math
from dataclasses import replace

import numpy as np

from companion.rules import RULE_PRESETS, TILE_SETS, parse_coordinate
from companion.table import Table
from companion.tracking.deciding.decide import decide
from companion.tracking.deciding.memory import Memory
from companion.tracking.observation import BOARD, Arm, Look, Observation, mask_of

FACES = ("?", *TILE_SETS["en"].letters)
SOUTH, WEST, NORTH, EAST = (math.radians(degrees) for degrees in (90, 180, -90, 0))
SKIN = (0.0, 0.05, 0.3)
RED, BLUE = ((SKIN, SKIN, sleeve, sleeve) for sleeve in ((-0.8, -0.8, 0.4), (0.4, -0.3, -0.8)))


def word(at, letters):
    """A dot skips a square."""
    (row, col), down = parse_coordinate(at)[0], at[0].isalpha()
    return {(row + n * down, col + n * (not down)): tile for n, tile in enumerate(letters) if tile != "."}


HUMAN, AXE, TORCH = word("8D", "HUMAN"), word("9F", "AXE"), word("D4", "TORC")
OATS, SOD, TIE, RAN = word("4B", "OA.S"), word("10H", "DO"), word("I11", "NE"), word("6E", "AN")


def look(tiles, hidden=(), hands=()):
    """A square holds a tile, or a chance for each of several, with "." for none."""
    odds, faces = np.full(BOARD, -12.0), np.full((*BOARD, len(FACES)), 1e-7)
    for square, tile in tiles.items():
        chances = {tile: 1} if isinstance(tile, str) else dict(tile)
        bare = chances.pop(".", 1e-6)
        odds[square] = math.log((1 - bare) / bare)
        for face, chance in chances.items():
            faces[square][FACES.index(face)] = chance
    return Look(odds, faces / faces.sum(axis=-1, keepdims=True), mask_of({*hidden, *hands}), mask_of(hands))


class Script:
    def __init__(self, players=2, rules=RULE_PRESETS["box"], down=()):
        self.table = Table.in_memory()
        self.table.new_game(list("ABCD"[:players]), TILE_SETS["en"], rules)
        self.board, self.hidden, self.hands = dict(down), set(), set()
        self.time, self.proposals = 0.0, []
        self.restart()

    def restart(self):
        self.memory = Memory.of_new_game(self.table.position())
        return self

    def observe(self, seconds=0.2, looks=False, **fields):
        self.time += seconds
        seen = look(self.board, self.hidden, self.hands) if looks else None
        position = self.table.position()
        self.memory, proposals = decide(self.memory, Observation(self.time, seen, **fields), position)
        self.proposals += proposals
        self.table.apply(proposals, position)
        return self

    def wait(self, seconds):
        """With a look at once, and another after a second, as after any change."""
        for second in range(seconds + 1):
            self.observe(1 if second else 0.2, looks=second < 2)
        return self

    def reach(self, squares, seat, weight=1):
        """A seat is a bearing, or a bearing and the colours of a hand and a sleeve."""
        bearing, *colours = seat if isinstance(seat, tuple) else (seat,)
        for square in squares:
            for _ in range(3):
                self.observe(arms=(Arm(self.time + 0.2, bearing, weight, square, tuple(colours)),))
        return self

    def lay(self, tiles, seat=SOUTH, then=12):
        self.reach(tiles, seat).board.update(tiles)
        return self if then is None else self.wait(then)

    def lift(self, tiles, seat=SOUTH, then=3):
        self.reach(tiles, seat)
        self.board = {square: self.board[square] for square in self.board.keys() - tiles}
        return self.wait(then)

    def outage(self, seconds):
        return self.observe(seconds, blind_seconds=seconds)

    def photo(self, *plays):
        for tiles in plays:
            self.board.update(tiles)
        return self.observe(5, looks=True, ends_turn=True)

    def refused_photo(self):
        self.time += 5
        evidence = self.memory.evidence.observing(Observation(self.time, look(self.board)))
        self.memory = replace(self.memory, evidence=evidence)
        return self

    def _plays(self, field):
        return [play[field] for play in self.table.summary()["plays"] if not play["withdrawn"]]

    words = property(lambda self: self._plays("word"))
    flags = property(lambda self: self._plays("needs_review"))
    players = property(lambda self: self._plays("player"))

    @property
    def pending(self):
        pending = self.table.summary()["pending"]
        return pending and pending["word"]

    @property
    def puzzle(self):
        return str(self.memory.puzzle.message) if self.memory.puzzle else ""

    def last(self, kind):
        return [each for each in self.proposals if isinstance(each, kind)][-1]
