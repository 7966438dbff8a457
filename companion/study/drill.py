"""The scoring drill: find the best place for the best word, on an empty part of the board."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from types import MappingProxyType

from companion.messages import Message
from companion.rules import BINGO_BONUS, RACK_SIZE, Direction, Play, ScoredTile, Square, TileSet, Word
from companion.rules.tile_sets import language_of
from companion.study.finder import StudyError
from companion.study.prefixes import prefixes_of
from companion.study.search import RackSearch
from companion.words import WordList
from companion.words.builtin import familiar_words

# Rows 4 to 12 of columns A to I: the star is in view, and A8 is a triple-word square on the left edge.
SLICE_ORIGIN: Square = (3, 0)
SLICE_SIZE = 9
SHORTEST_WORD = 4  # tiles
_MANY_WORDS = 25  # shorter words in a good rack; most of the built-in list's racks have as many
_RACKS_TRIED = 200  # with a small list no rack may be good, and the richest of these is used


class Drill:
    """One rack. Each play is tried alone on the empty slice, and may lie anywhere on it."""

    def __init__(self, rack: Sequence[str], tile_set: TileSet, word_list: WordList) -> None:
        self.rack = tuple(rack)
        self.tile_set = tile_set
        self.word_list = word_list

    @classmethod
    def generate(cls, tile_set: TileSet, word_list: WordList, seed: int) -> "Drill":
        """A rack with a seven-letter word and many shorter ones. The same seed gives the same rack."""
        chance = random.Random(seed)
        bingos = _seven_tile_words(word_list, tile_set)
        if not bingos:
            raise StudyError(Message("drill.no_rack", {"list": word_list.title, "tiles": tile_set.title}))
        prefixes = prefixes_of(word_list, tile_set)
        tried = []
        for word in chance.sample(bingos, min(len(bingos), _RACKS_TRIED)):
            drill = cls(prefixes.decode(word), tile_set, word_list)
            tried.append(drill)
            if sum(len(other) < RACK_SIZE for other in drill.words) >= _MANY_WORDS:
                break
        drill = max(tried, key=lambda each: len(each.words))
        rack = list(drill.rack)
        for _ in range(_RACKS_TRIED):  # bounded, since AAAAAAA would never change
            chance.shuffle(rack)
            if "".join(rack) not in word_list:
                break
        return cls(rack, tile_set, word_list)

    @cached_property
    def words(self) -> tuple[tuple[str, ...], ...]:
        """Every word in the rack that is long enough, as tiles."""
        prefixes = prefixes_of(self.word_list, self.tile_set)
        search = RackSearch(prefixes, prefixes.encode(self.rack), RACK_SIZE)
        lengths = range(SHORTEST_WORD, RACK_SIZE + 1)
        return tuple(prefixes.decode(word) for length in lengths for word in sorted(search.anagrams(length)))

    @cached_property
    def best_plays(self) -> tuple[Play, ...]:
        """Each word on its best squares, best first."""
        return tuple(sorted(map(self.best_place, self.words), key=lambda play: -play.score))

    def best_place(self, word: Sequence[str]) -> Play:
        """Where these tiles, in this order, score most."""
        plays = (self._lay(word, start, direction) for start, direction in _places(len(word)))
        return max(plays, key=lambda play: play.score)

    def score(self, tiles: Mapping[Square, str]) -> Play:
        """Scores an attempt, or says what is wrong with it."""
        squares = sorted(tiles)
        word = tuple(tiles[square] for square in squares)
        if not Counter(word) <= Counter(self.rack):
            raise StudyError(Message("drill.not_on_rack"))
        if len(word) < SHORTEST_WORD:
            raise StudyError(Message("drill.too_short", {"shortest": SHORTEST_WORD}))
        for start, direction in _places(len(word)):
            if [direction.step(start, index) for index in range(len(word))] == squares:
                break
        else:
            raise StudyError(Message("drill.not_in_line"))
        if word not in self.words:
            raise StudyError(
                Message("drill.not_a_word", {"word": "".join(word), "list": self.word_list.title})
            )
        return self._lay(word, start, direction)

    def _lay(self, word: Sequence[str], start: Square, direction: Direction) -> Play:
        tiles = {direction.step(start, index): tile for index, tile in enumerate(word)}
        scored = (
            ScoredTile(square, tile, self.tile_set.points(tile), True) for square, tile in tiles.items()
        )
        laid = Word(tuple(scored), direction)
        return Play(MappingProxyType(tiles), (laid,), laid.score + BINGO_BONUS * (len(word) == RACK_SIZE))


def _places(length: int) -> Iterator[tuple[Square, Direction]]:
    for direction in Direction:
        for line in range(SLICE_SIZE):
            for offset in range(SLICE_SIZE - length + 1):
                yield direction.step(direction.other.step(SLICE_ORIGIN, line), offset), direction


@lru_cache(maxsize=2)
def _seven_tile_words(word_list: WordList, tile_set: TileSet) -> list[str]:
    """Those that the set has the tiles for, with no blank. Most are obscure, so in English, familiar ones."""
    prefixes = prefixes_of(word_list, tile_set)
    supply = {prefixes.encode([letter]): tile_set.count(letter) for letter in tile_set.letters}
    words = [
        word
        for word in prefixes.words
        if len(word) == RACK_SIZE and all(word.count(code) <= supply.get(code, 0) for code in word)
    ]
    known = familiar_words(language_of(tile_set))
    familiar = [word for word in words if word in known]
    return familiar if len(familiar) >= _RACKS_TRIED else words
