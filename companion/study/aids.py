"""Things worth learning from a word list, and from a finished game."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise, product

from companion.rules import (
    BOARD_SIZE,
    RACK_SIZE,
    Board,
    Direction,
    Premium,
    Square,
    TileSet,
    premium_at,
)
from companion.study.prefixes import prefixes_of
from companion.words import WordList

_PAIR_WORD_LENGTHS = range(3, RACK_SIZE + 1)  # tiles
_TRIPLE_WORDS = tuple(
    (row, col)
    for row, col in product(range(BOARD_SIZE), repeat=2)
    if premium_at((row, col)) is Premium.TRIPLE_WORD
)


def two_letter_words(word_list: WordList, tile_set: TileSet) -> list[str]:
    """The words of two tiles, in the order of the set's alphabet."""
    prefixes = prefixes_of(word_list, tile_set)
    pairs = product(tile_set.letters, repeat=2)
    return ["".join(pair) for pair in pairs if prefixes.is_word(prefixes.encode(pair))]


@lru_cache(maxsize=2)
def commonest_pairs(word_list: WordList, tile_set: TileSet, count: int = 20) -> tuple[tuple[str, int], ...]:
    """Pairs of neighbouring tiles, each with how many words of three to seven tiles hold it."""
    prefixes = prefixes_of(word_list, tile_set)
    words = (word for word in prefixes.words if len(word) in _PAIR_WORD_LENGTHS)
    counts = Counter(pair for word in words for pair in set(pairwise(word)))
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:count]
    return tuple(("".join(prefixes.decode("".join(pair))), times) for pair, times in ranked)


def opened_triple_words(board: Board, tiles: Mapping[Square, str]) -> list[Square]:
    """The triple-word squares that these new tiles bring within a rack's reach."""
    after = board.with_tiles(tiles)
    return [square for square in _TRIPLE_WORDS if _is_open(after, square) and not _is_open(board, square)]


def _is_open(board: Board, square: Square) -> bool:
    """Empty, with a tile in its row or column that seven tiles or fewer would join it to."""
    return square not in board.tiles and any(
        direction.step(square, distance) in board.tiles
        for direction in Direction
        for distance in range(-RACK_SIZE, RACK_SIZE + 1)
    )
