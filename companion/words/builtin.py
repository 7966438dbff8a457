"""The lists that work from the first start. scripts/word_lists builds them."""

import gzip
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from marisa_trie import Trie

from companion.messages import Message, verbatim
from companion.rules import TILE_SETS, TileSet
from companion.rules.tile_sets import language_of
from companion.words.wordlist import WordList

LISTS_FOLDER = Path(__file__).with_name("lists")
LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pl", "pt", "ro", "sv")
NAMES = {code: f"Built-in {TILE_SETS[code].name}" for code in LANGUAGES}  # stored games hold these
CODES = {name: code for code, name in NAMES.items()}
ENGLISH_NAME = NAMES["en"]
_EXACT_TWOS = ("en", "de", "fr", "es", "pl")  # their two-letter words are those of tournament play
_FEW_WORDS = 40  # reading this many costs about as much as trying every letter


class BuiltinList(WordList):
    """It stays packed in its trie: Polish takes a few MB so, and hundreds as strings."""

    builtin = True

    def __init__(self, code: str) -> None:
        letters = TILE_SETS[code].alphabet
        super().__init__(NAMES[code], (), caution=Message("words.unofficial"), letters=letters, language=code)
        self.title = title_of(self.name)
        self._characters = sorted(set("".join(letters)))
        # The library's own ways to open a file fail on Windows for a path with accents.
        self._trie = Trie().frombytes((LISTS_FOLDER / code / "words.marisa").read_bytes())

    @cached_property
    def words(self) -> Sequence[str]:
        return tuple(sorted(self))

    def rules_out(self, word: str) -> bool:
        spelled = self.spell(word)
        return self.language in _EXACT_TWOS and len(spelled) == 2 and not self.has(spelled)

    def has(self, spelled: str) -> bool:
        return spelled.isprintable() and spelled in self._trie  # half a surrogate pair cannot be encoded

    def next_letters(self, prefix: str) -> str:
        starting, depth = self._trie.iterkeys, len(prefix)
        few = list(islice(starting(prefix), _FEW_WORDS))
        if len(few) < _FEW_WORDS:
            return "".join(sorted({word[depth : depth + 1] for word in few}))
        return "".join([char for char in self._characters if next(starting(prefix + char), None)])

    def __iter__(self) -> Iterator[str]:
        yield from self._trie.iterkeys()

    def __len__(self) -> int:
        return len(self._trie)


def builtin_word_list(tile_set: TileSet) -> WordList | None:
    """The list that comes with the program, or None for a language that has none."""
    code = language_of(tile_set)
    return builtin_list(code) if code in LANGUAGES else None


@cache
def builtin_list(code: str) -> WordList:
    """Read on first use."""
    return BuiltinList(code)


def title_of(name: str) -> Message:
    """A list's name, to be shown."""
    return Message(f"words.builtin_{CODES[name]}") if name in CODES else verbatim(name)


def english_word_list() -> WordList:
    return builtin_list("en")


@cache
def familiar_words(language: str | None) -> frozenset[str]:
    """The few thousand words that every speaker knows. Only English has them."""
    return _read(language, "familiar.txt.gz")


@cache
def rude_words(language: str | None) -> frozenset[str]:
    """Swear words and slurs, as the built-in list spells them."""
    return _read(language, "rude.txt.gz")


def _read(language: str | None, name: str) -> frozenset[str]:
    path = LISTS_FOLDER / str(language) / name
    return frozenset(gzip.decompress(path.read_bytes()).decode().split() if path.exists() else ())
