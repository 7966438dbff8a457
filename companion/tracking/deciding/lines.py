"""The shapes that a play can have. A set of squares is the bits of a number, which makes the search quick."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from companion.rules import BOARD_SIZE, RACK_SIZE, STAR, Square

Bits = int

_ROW = BOARD_SIZE + 1  # a spare column keeps a word from running on into the next row
_STEPS = (1, _ROW)


def bits_of(squares: Iterable[Square]) -> Bits:
    return sum(1 << (row * _ROW + col) for row, col in squares)


@lru_cache(maxsize=4096)
def squares_in(bits: Bits) -> tuple[Square, ...]:
    return tuple(divmod(bit.bit_length() - 1, _ROW) for bit in _each(bits))


_BOARD = bits_of((row, col) for row in range(BOARD_SIZE) for col in range(BOARD_SIZE))
_STAR = bits_of([STAR])


def _each(bits: Bits) -> Iterator[Bits]:
    while bits:
        yield (lowest := bits & -bits)
        bits ^= lowest


def beside(bits: Bits) -> Bits:
    return (bits << 1 | bits >> 1 | bits << _ROW | bits >> _ROW) & _BOARD & ~bits


def between(bits: Bits, others: Bits) -> Bits:
    """The free squares with one of `bits` on one side, and one of either on the other."""
    both = bits | others
    gaps = [bits << step & both >> step | both << step & bits >> step for step in _STEPS]
    return (gaps[0] | gaps[1]) & _BOARD & ~both


def joined_to(down: Bits, bits: Bits) -> Bits:
    """Those of `bits` that a run of plays could reach."""
    joined = bits & (beside(down) if down else _STAR)
    while more := beside(joined) & bits:
        joined |= more
    return joined


@lru_cache(maxsize=1024)
def legal_plays(down: Bits, free: Bits) -> frozenset[Bits]:
    plays = set()
    for anchor in _each(free & (beside(down) if down else _STAR)):
        for step in _STEPS:
            befores, afters = _runs(anchor, -step, down, free), _runs(anchor, step, down, free)
            for count, before in enumerate(befores):
                plays |= {before | anchor | after for after in afters[: RACK_SIZE - count]}
    return frozenset(plays - {0 if down else _STAR})


def _next_free(bit: Bits, step: int, down: Bits) -> Bits:
    while (bit := bit << step if step > 0 else bit >> -step) & down:
        pass
    return bit & _BOARD


def _runs(bit: Bits, step: int, down: Bits, free: Bits) -> list[Bits]:
    runs = [0]
    while len(runs) < RACK_SIZE and (bit := _next_free(bit, step, down)) & free:
        runs.append(runs[-1] | bit)
    return runs


def words_through(play: Bits, down: Bits) -> set[Bits]:
    """The squares of each word that the play forms."""
    words, filled = set(), down | play
    for bit in _each(play):
        for step in _STEPS:
            word = bit
            while more := (word << step | word >> step) & filled & ~word:
                word |= more
            words.add(word)
        words.discard(bit)
    return words


def in_one_line(bits: Bits) -> bool:
    return any(len({square[axis] for square in squares_in(bits)}) == 1 for axis in (0, 1))
