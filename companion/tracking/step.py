"""One look at the board being worked through, with the position as the proposals so far would leave it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from companion.rules import BLANK, Board, IllegalPlay, Square, face, score_play
from companion.tracking.explain import Explanation, Squares
from companion.tracking.memory import firmly_seen
from companion.tracking.proposals import Position, Proposal, SeenPlay, Tiles
from companion.tracking.spelling import spell
from companion.tracking.turns import Direction
from companion.vision import Reading
from companion.vision.layout import Floats
from companion.vision.pictures import board_photo

_SETTLED_SECONDS = 1.0  # of quiet, before anything as drastic as lifting a play or splitting several
_GONE, _BLANK_GONE = -3.0, -6.0  # log odds at which a tile is no longer there; a blank is easily missed


@dataclass(frozen=True)
class Look:
    reading: Reading
    time: float | None = None  # None: a photo, which ends a turn
    quiet: float = float("inf")  # seconds since anything moved
    arm: Direction | None = None  # from where the last arm reached in


class Step:
    def __init__(self, look: Look, position: Position, evidence: Floats) -> None:
        self.look, self.position, self.evidence = look, position, evidence
        self.tiles, self.plays = dict(position.tiles), list(position.plays)
        self.proposals: list[Proposal] = []
        self.puzzle = ""
        self.gone: Squares = frozenset()  # old tiles that this look no longer finds
        self.laid_later: Squares = frozenset()  # while it looks back, the tiles that it leaves out
        self.close_call = self.made_final = False
        self.is_photo = look.time is None
        self.settled = look.quiet >= _SETTLED_SECONDS

    @property
    def last(self) -> Squares:
        return self.plays[-1] if self.plays else frozenset()

    @property
    def under_last(self) -> Tiles:
        return {square: tile for square, tile in self.tiles.items() if square not in self.last}

    def is_gone(self, square: Square) -> bool:
        return bool(self.evidence[square] < (_BLANK_GONE if face(self.tiles[square]) == BLANK else _GONE))

    def differs(self, square: Square, tile: str) -> bool:
        return firmly_seen(self.look.reading, square) not in (None, ".", face(tile))

    def spell(self, squares: Squares, confidence: float) -> SeenPlay:
        return spell(self.position, self.tiles, squares, self.look.reading, confidence)

    def photographed(self, play: SeenPlay) -> SeenPlay:
        return replace(play, shown_at=self.look.time, photo=board_photo(self.look.reading.flat))

    def add(self, play: SeenPlay) -> None:
        self.tiles.update(play.tiles)
        self.plays.append(frozenset(play.tiles))

    def drop_last(self) -> None:
        self.tiles = dict(self.under_last)
        self.plays.pop()

    @contextmanager
    def earlier(self, later_tiles: Squares, arm: Direction | None) -> Iterator[None]:
        """For a while, sees the board as it was before those tiles were laid."""
        look, evidence = self.look, self.evidence
        self.look = replace(look, arm=arm, quiet=look.quiet if self.is_photo else 0)
        self.evidence, self.laid_later = evidence.copy(), later_tiles
        for square in later_tiles:
            self.evidence[square] = -np.inf
        yield
        self.look, self.evidence, self.laid_later = look, evidence, frozenset()
        self.close_call = self.made_final = False

    def puzzle_over(self, seen: Explanation) -> None:
        count = f"{len(seen.squares)} new tile{'s' * (len(seen.squares) > 1)}"
        try:
            score_play(Board(self.tiles), dict.fromkeys(seen.squares, BLANK), self.position.tile_set)
        except IllegalPlay as error:
            self.puzzle = f"The camera sees {count}, but no legal play. {error}"
        else:
            self.puzzle = f"The camera sees {count}, but cannot make them out well enough to score."
