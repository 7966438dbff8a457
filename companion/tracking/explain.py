"""Which legal plays best explain the new tiles on a board. Only squares are decided here, not letters."""

import math
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from companion.rules import BOARD_SIZE, RACK_SIZE, STAR, Square
from companion.vision.layout import Floats
from companion.vision.reading import squares_of

Squares = frozenset[Square]

# All in natural log odds, as the evidence for each square is.
_PLAY_COST = 1.0  # most looks at a board hold no new play
_EXTRA_PLAY_COST = 4.0  # two plays between looks are rarer than one doubtful square
_HOPELESS = -5.5  # a square this surely empty is part of no play
_LOOKS_BARE = -2.5  # a play that needs a tile here is a guess, or is still being laid
_CLEARLY_THERE = 2.0

_SPAN = range(BOARD_SIZE)
_LINES = [[(row, col) for col in _SPAN] for row in _SPAN] + [[(row, col) for row in _SPAN] for col in _SPAN]


@dataclass(frozen=True)
class Explanation:
    plays: tuple[Squares, ...]  # in an order in which each is legal
    strays: Squares  # tiles that are clearly there and belong to no play
    confidence: float  # for a single play: that these are its squares, and no more or fewer

    @property
    def squares(self) -> Squares:
        return self.strays.union(*self.plays)


def explain(occupied: Set[Square], evidence: Floats, *, turn_over: bool) -> Explanation:
    """`evidence` holds each square's log odds of a tile. Until the turn is over, a gap is only a gap."""
    possible = frozenset(squares_of(evidence > (_HOPELESS if turn_over else _LOOKS_BARE))) - occupied
    likely = frozenset(square for square in possible if evidence[square] > 0)

    def worth(plays: Sequence[Squares]) -> float:
        cost = _PLAY_COST + _EXTRA_PLAY_COST * (len(plays) - 1) if plays else 0
        return sum(float(evidence[square]) for play in plays for square in play) - cost

    options: list[tuple[Squares, ...]] = [(), *((play,) for play in set(_legal_plays(occupied, possible)))]
    if len(several := _split(occupied, likely)) > 1:
        options.append(several)
    worths = [worth(option) for option in options]
    best = options[worths.index(max(worths))]
    confidence = 1 / sum(math.exp(each - max(worths)) for each in worths)
    if any(evidence[square] < _LOOKS_BARE for play in best for square in play):
        confidence = 0
    strays = frozenset(square for square in likely.difference(*best) if evidence[square] > _CLEARLY_THERE)
    return Explanation(best, strays, confidence)


def is_one_play(occupied: Set[Square], squares: Squares) -> bool:
    return squares in _legal_plays(occupied, squares)


def longest_play_through(occupied: Set[Square], squares: Squares, available: Squares) -> Squares | None:
    return max((play for play in _legal_plays(occupied, available) if squares <= play), key=len, default=None)


def could_become_one_play(squares: Squares) -> bool:
    """Whether these could be a word that is half laid: few enough, and in one line, perhaps with gaps."""
    return len(squares) <= RACK_SIZE and any(
        len({square[axis] for square in squares}) == 1 for axis in (0, 1)
    )


def _legal_plays(occupied: Set[Square], available: Set[Square]) -> Iterator[Squares]:
    for line in _LINES:
        for start, first in enumerate(line):
            if first not in available:
                continue
            run: list[Square] = []
            for square in line[start:]:
                if square in occupied:
                    continue
                if square not in available or len(run) == RACK_SIZE:
                    break
                run.append(square)
                if _is_anchored(occupied, run):
                    yield frozenset(run)


def _is_anchored(occupied: Set[Square], run: Sequence[Square]) -> bool:
    if not occupied:
        return STAR in run and len(run) > 1
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    return any((row + down, col + across) in occupied for row, col in run for down, across in steps)


def _split(occupied: Set[Square], tiles: Squares) -> tuple[Squares, ...]:
    """Longest play first, which seldom cuts a word in two. The order of real turns cannot be known."""
    plays: list[Squares] = []
    while play := max(_legal_plays(occupied, tiles), key=len, default=None):
        plays.append(play)
        occupied, tiles = play.union(occupied), tiles - play
    return tuple(plays)
