"""A word list seen as a tree of prefixes, grown only where a search goes."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache

from companion.rules import TileSet
from companion.words import WordList

_PRIVATE_USE = 0xE000  # code points that no word holds
_AFTER_EVERY_LETTER = chr(sys.maxunicode)
_MAX_CACHED_PREFIXES = 400_000  # about 50 MB; a search with two blanks visits a quarter as many


class Prefixes(dict[str, tuple[bool, str]]):
    """`prefixes["CA"]` is whether CA is a word, and the letters that can follow it.

    Building the whole tree would take seconds, and one search needs little of it. Every tile is one
    character here, so a tile such as CH has a stand-in.
    """

    def __init__(self, word_list: WordList, tile_set: TileSet) -> None:
        super().__init__()
        long_tiles = sorted((tile for tile in tile_set.letters if len(tile) > 1), key=len, reverse=True)
        self._stand_ins = {tile: chr(_PRIVATE_USE + index) for index, tile in enumerate(long_tiles)}
        self._tiles = {code: tile for tile, code in self._stand_ins.items()}
        self._alphabet = frozenset(self.encode(tile_set.letters))
        self._answers: dict[tuple[bool, str], tuple[bool, str]] = {}
        self.words: Sequence[str] = word_list.words
        if long_tiles:
            pattern = re.compile("|".join(map(re.escape, long_tiles)))
            text = pattern.sub(lambda match: self._stand_ins[match[0]], "\n".join(self.words))
            self.words = sorted(text.split())

    def encode(self, tiles: Iterable[str]) -> str:
        """One character a tile. A named blank becomes its letter."""
        return "".join(self._stand_ins.get(tile.upper(), tile.upper()) for tile in tiles)

    def decode(self, codes: str) -> tuple[str, ...]:
        """The tiles that `encode` was given, in capitals."""
        return tuple(self._tiles.get(code, code) for code in codes) if self._tiles else tuple(codes)

    def is_word(self, codes: str) -> bool:
        """Unlike indexing, this remembers nothing."""
        index = bisect_left(self.words, codes)
        return index < len(self.words) and self.words[index] == codes

    def __missing__(self, prefix: str) -> tuple[bool, str]:
        words, depth = self.words, len(prefix)
        index = bisect_left(words, prefix)
        is_word, followers = False, ""
        while index < len(words) and (word := words[index]).startswith(prefix):
            if len(word) == depth:
                is_word = True
                index += 1
                continue
            if word[depth] in self._alphabet:
                followers += word[depth]
            index = bisect_left(words, word[: depth + 1] + _AFTER_EVERY_LETTER, index)
        if len(self) >= _MAX_CACHED_PREFIXES:
            self.clear()
        answer = self[prefix] = self._answers.setdefault((is_word, followers), (is_word, followers))
        return answer


@lru_cache(maxsize=2)
def prefixes_of(word_list: WordList, tile_set: TileSet) -> Prefixes:
    """Shared between searches, which is what makes the second one quick."""
    return Prefixes(word_list, tile_set)
