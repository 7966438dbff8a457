"""The plays that could have been made on the way to a finished board.

A set of squares is an integer with one bit for each, since the search compares very many of them.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from companion.rules import BLANK, BOARD_SIZE, RACK_SIZE, Board, Direction, Square, TileSet, premium_at
from companion.rules.board import STAR
from companion.words import WordList

# What it costs to suppose that a word stood on the board for a while, and was then made longer.
_EXTENDED_WORD, _EXTENDED_UNJUDGED, _EXTENDED_NON_WORD = 0.3, 1.0, 4.5


class Move(NamedTuple):
    squares: int
    score: int
    cost: float  # how unlikely its words are
    reach: int  # its squares and their neighbours


def bits(squares: Iterable[Square]) -> int:
    return sum(1 << (row * BOARD_SIZE + col) for row, col in squares)


class Moves:
    """Scores as `rules.score_play` does, which the rebuilt game then confirms, but far faster."""

    def __init__(self, board: Board, tile_set: TileSet, bingo_bonus: int, words: WordList | None) -> None:
        self.full = bits(board.tiles)
        self._tile_set, self.bingo_bonus, self._words = tile_set, bingo_bonus, words
        self._squares = {bits([square]): square for square in board.tiles}
        self._tiles = {bit: board.tiles[square] for bit, square in self._squares.items()}
        self._runs = [tuple(bits([square]) for square in run) for run in _runs(board)]
        self._whole = set(self._runs)
        self._crossing = {
            (run, bit): other
            for run in self._runs
            for other in self._runs
            if other != run
            for bit in {*run} & {*other}
        }
        # Only the tiles of a run, and of the runs that cross it, bear on the plays along it.
        self._lines: list[tuple[tuple[int, ...], int, int, dict[int, list[Move]]]] = [
            (run, sum(run), sum({bit for at in run for bit in self._crossing.get((run, at), (at,))}), {})
            for run in self._runs
        ]
        self._word = cache(self._score_word)
        self._judged = cache(self._is_word)

    def after(self, placed: int) -> list[Move]:
        """Every legal play of the board's own tiles, once those in `placed` are down."""
        moves: list[Move] = []
        for run, squares, context, known in self._lines:
            near = placed & context
            if near & squares != squares and (near or not placed):
                if near not in known:
                    known[near] = list(self._along(run, near))
                moves += known[near]
        return moves

    def tiles_of(self, squares: int) -> dict[Square, str]:
        return {square: self._tiles[bit] for bit, square in self._squares.items() if bit & squares}

    def non_words(self) -> int:
        """How many of the finished board's words the list lacks."""
        return sum(self._judged(run) is False for run in self._runs)

    def _along(self, run: tuple[int, ...], placed: int) -> Iterator[Move]:
        crossings = [self._cross_word(run, bit, placed) for bit in run]
        anchors = placed or bits([STAR])
        for start in range(len(run) - 1):
            if start and run[start - 1] & placed:
                continue
            new = score = 0
            cost, touches = 0.0, False
            for end in range(start, len(run)):
                bit, crossing = run[end], crossings[end]
                new |= bit & ~placed
                touches = touches or bool(bit & anchors or crossing)
                if crossing:
                    score, cost = score + crossing[0], cost + crossing[1]
                if new.bit_count() > RACK_SIZE:
                    break
                if new and touches and end > start and not sum(run[end + 1 : end + 2]) & placed:
                    points, doubt = self._word(run[start : end + 1], new)
                    bonus = self.bingo_bonus if new.bit_count() == RACK_SIZE else 0
                    reach = new | new << 1 | new >> 1 | new << BOARD_SIZE | new >> BOARD_SIZE
                    yield Move(new, score + points + bonus, cost + doubt, reach)

    def _cross_word(self, run: tuple[int, ...], bit: int, placed: int) -> tuple[int, float] | None:
        other = self._crossing.get((run, bit))
        if not other or bit & placed:
            return None
        start = end = other.index(bit)
        while start and other[start - 1] & placed:
            start -= 1
        while end + 1 < len(other) and other[end + 1] & placed:
            end += 1
        return self._word(other[start : end + 1], bit) if end > start else None

    def _score_word(self, word: tuple[int, ...], new: int) -> tuple[int, float]:
        points, factor = 0, 1
        for bit in word:
            premium = premium_at(self._squares[bit]) if bit & new else None
            points += self._tile_set.points(self._tiles[bit]) * (premium.letter_multiplier if premium else 1)
            factor *= premium.word_multiplier if premium else 1
        if word in self._whole:
            return points * factor, 0.0  # every order forms it, so it says nothing about the order
        costs = {True: _EXTENDED_WORD, None: _EXTENDED_UNJUDGED, False: _EXTENDED_NON_WORD}
        return points * factor, costs[self._judged(word)]

    def _is_word(self, word: Sequence[int]) -> bool | None:
        text = "".join(self._tiles[bit] for bit in word)
        if self._words is None or text.count(BLANK) > 1:
            return None
        letters = self._tile_set.alphabet if BLANK in text else [""]
        return any(text.replace(BLANK, letter) in self._words for letter in letters)


def _runs(board: Board) -> Iterator[list[Square]]:
    """The squares of each word on the board."""
    for square in sorted(board.tiles):
        for direction in Direction:
            run = [square]
            while direction.step(run[-1]) in board.tiles:
                run.append(direction.step(run[-1]))
            if len(run) > 1 and direction.step(square, -1) not in board.tiles:
                yield run
