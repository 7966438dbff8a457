"""Chooses the letters of a play whose squares are known."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache

from companion.rules import BLANK, Square, face
from companion.tracking.deciding.lines import bits_of, squares_in, words_through
from companion.tracking.deciding.weights import Weights
from companion.tracking.proposals import Position, Tiles

Chances = Mapping[str, float]  # of the faces that a tile may have, likeliest first

_USED_UP = 0.02  # odds for a tile of which the whole set is down already: sets do gain tiles
_A_BLANK = 0.2  # odds: it makes a word of almost anything, while a misread letter seldom does
_MOST_SPELLINGS = 64


def faces_of(position: Position) -> tuple[str, ...]:
    """In the order of a look's `faces`."""
    return (BLANK, *position.tile_set.letters)


def is_a_word(position: Position, faces: tuple[tuple[str, ...], ...]) -> bool:
    """Whether some choice of one face for each square is in the list, or there is no list to say."""
    if (is_word := position.is_word) is None:
        return True
    choices = itertools.islice(itertools.product(*faces), _MOST_SPELLINGS)
    return any(
        _is_listed(is_word, "".join(each).upper(), tuple(position.tile_set.letters)) for each in choices
    )


@lru_cache(maxsize=4096)
def _is_listed(is_word: Callable[[str], bool], word: str, letters: tuple[str, ...]) -> bool:
    if BLANK not in word:
        return is_word(word)
    return word.count(BLANK) > 1 or any(is_word(word.replace(BLANK, letter)) for letter in letters)


def spellings(
    position: Position, before: Tiles, play: Mapping[Square, Chances], weights: Weights
) -> list[tuple[Tiles, float]]:
    """With their chances, best first. `before` is the board under the play."""
    words = [squares_in(word) for word in words_through(bits_of(play), bits_of(before))]
    down, odds = Counter(map(face, before.values())), []
    choices = itertools.product(*(chances.items() for chances in play.values()))
    untried = 1.0
    for choice in itertools.islice(choices, _MOST_SPELLINGS):
        tiles = {square: tile for square, (tile, _) in zip(play, choice, strict=True)}
        chance, board = math.prod(each for _, each in choice), {**before, **tiles}
        untried -= chance
        counts = Counter(map(face, tiles.values()))
        chance *= _A_BLANK ** sum(tiles[at] == BLANK and len(play[at]) > 1 for at in play)
        too_many = sum(down[tile] + count > position.tile_set.count(tile) for tile, count in counts.items())
        listed = all(is_a_word(position, tuple((board[square],) for square in word)) for word in words)
        odds.append(
            (tiles, chance * _USED_UP**too_many * math.exp(weights.score({"not_a_word": not listed})))
        )
    best = max(odds, key=lambda each: each[1])[0]
    if BLANK in best.values() and down[BLANK] + Counter(best.values())[BLANK] > position.tile_set.count(
        BLANK
    ):
        untried = 1  # more likely a letter that cannot be read
    # A face too unlikely to be tried is as unlikely to make a word.
    total = sum(each for _, each in odds) + max(0, untried) * math.exp(weights.score({"not_a_word": 1}))
    return sorted(((tiles, each / total) for tiles, each in odds), key=lambda each: -each[1])
