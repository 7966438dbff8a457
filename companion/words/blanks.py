"""The letters that a list leaves for the blanks that nobody named."""

from collections.abc import Iterator, Sequence
from itertools import product

from companion.rules import BLANK, Board, Direction, Square, TileSet
from companion.words.runs import tiles_beside
from companion.words.wordlist import WordList


def letters_for_blanks(board: Board, tile_set: TileSet, word_list: WordList) -> dict[Square, list[str]]:
    """For each unnamed blank, the letters that make words. One with a single letter narrows the rest."""
    found: dict[Square, list[str]] = {}
    while True:
        unnamed = sorted(square for square, tile in board.tiles.items() if tile == BLANK)
        found |= {square: _letters_for(board, square, tile_set, word_list) for square in unnamed}
        named = {square: found[square][0].lower() for square in unnamed if len(found[square]) == 1}
        if not named:
            return found
        board = board.with_tiles(named)


def ways_to_name(
    words: Sequence[Sequence[str | Square]], tile_set: TileSet, word_list: WordList
) -> Iterator[dict[Square, str]]:
    """Each way to name the blanks that makes all these words. A square in a word stands for its blank."""
    unnamed = list({part for word in words for part in word if isinstance(part, tuple)})
    for letters in product(tile_set.alphabet, repeat=len(unnamed)):
        named = dict(zip(unnamed, letters, strict=True))
        spelled = ("".join(named[it] if isinstance(it, tuple) else it for it in word) for word in words)
        if all(word in word_list for word in spelled):
            yield named


def _letters_for(board: Board, square: Square, tile_set: TileSet, word_list: WordList) -> list[str]:
    """The letters that make a word of each run through this square. A run with two blanks says nothing."""
    runs = (tiles_beside(board, square, direction) for direction in Direction)
    words: list[list[str | Square]] = [
        [*before, square, *after]
        for before, after in runs
        if (before or after) and BLANK not in before + after
    ]
    return (
        [way[square] for way in ways_to_name(words, tile_set, word_list)] if words else [*tile_set.alphabet]
    )
