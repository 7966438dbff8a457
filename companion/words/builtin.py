"""The English list that works from the first start."""

import gzip
from functools import cache
from pathlib import Path

from companion.rules import TILE_SETS, TileSet
from companion.words.wordlist import WordList

ENGLISH_FOLDER = Path(__file__).with_name("english")
ENGLISH_NAME = "Built-in English"
ENGLISH_NOTICE = "This is not an official word list: it lacks some real words and has a few that are not."


def is_english(tile_set: TileSet) -> bool:
    """French and Dutch sets have the same letters as the English one, so the values decide."""
    english = TILE_SETS["en"]
    return set(tile_set.letters) == set(english.letters) and all(
        tile_set.points(letter) == english.points(letter) for letter in english.letters
    )


def builtin_word_list(tile_set: TileSet) -> WordList | None:
    """The list that comes with the program, or None for a language that has none."""
    return english_word_list() if is_english(tile_set) else None


@cache
def english_word_list() -> WordList:
    """Read on first use."""
    return WordList(ENGLISH_NAME, _read("words.txt.gz"), notice=ENGLISH_NOTICE)


def familiar_english_words() -> frozenset[str]:
    """The few thousand words that every speaker knows."""
    return frozenset(_read("familiar.txt.gz"))


def _read(name: str) -> list[str]:
    return gzip.decompress((ENGLISH_FOLDER / name).read_bytes()).decode("ascii").split()
