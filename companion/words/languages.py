"""Tells a file's language by how many of its words the built-in lists know."""

from collections.abc import Callable, Sequence

from companion.messages import Message
from companion.rules import TILE_SETS, TileSet
from companion.rules.tile_sets import language_of
from companion.words.builtin import LANGUAGES, builtin_list
from companion.words.entries import Entries
from companion.words.wordlist import WordListError

_SAMPLED = 300  # words
_ENOUGH_TO_DOUBT = 20  # words; a shorter list may well be a table's own oddities
# Shares of the sample. Neighbouring languages have up to a fifth of their words in common.
_FEW, _MOST = 0.3, 0.55


def spell_numbers(entries: Entries, what: Message, tile_set: TileSet) -> None:
    """Turns a .kwg's tile numbers into letters. Refuses one that is numbered in another alphabet."""
    highest, numbered = ord(max(map(max, entries.words))), _sample(entries.words)

    def reading(tiles: TileSet) -> tuple[list[str], Sequence[str]]:
        # A file may or may not number the letters that only a blank can be.
        orders = [tiles.alphabet, tiles.letters][:: 1 if tiles in TILE_SETS.values() else -1]
        readings = [(_spelled(numbered, order), order) for order in orders if len(order) >= highest]
        return max(readings, key=lambda each: _known(each[0], language_of(tiles)), default=([], ()))

    sample, alphabet = reading(tile_set)
    rival = _rival(sample, language_of(tile_set), lambda code: reading(TILE_SETS[code])[0])
    if rival and reading(TILE_SETS[rival])[0] != sample:
        raise WordListError(
            Message("word_files.kwg_language", {"what": what, "tiles": TILE_SETS[rival].title})
        )
    if not alphabet:
        facts = {"number": highest, "letters": len(tile_set.alphabet)}
        raise WordListError(Message("word_files.kwg_alphabet", {"what": what, **facts}))
    entries.words = _spelled(entries.words, alphabet)


def language_doubt(words: Sequence[str], tile_set: TileSet) -> Message | None:
    """A warning for a list that seems to be in another language than the tiles."""
    sample, language = _sample(words), language_of(tile_set)
    if rival := _rival(sample, language, lambda _: sample):
        return Message(
            "word_files.other_language", {"language": TILE_SETS[rival].title, "tiles": tile_set.title}
        )
    if language in LANGUAGES and len(sample) >= _ENOUGH_TO_DOUBT and _known(sample, language) < _FEW:
        return Message("word_files.few_known", {"list": builtin_list(language).title})
    return None


def _rival(sample: list[str], language: str | None, sample_in: Callable[[str], list[str]]) -> str | None:
    """The language that knows most of the words, where their own knows few."""
    if _known(sample, language) >= _FEW:
        return None
    shares = {code: _known(sample_in(code), code) for code in LANGUAGES}
    best = max(LANGUAGES, key=shares.__getitem__)
    # With no list of its own to fail, a language must be outdone by more than a few shared words.
    enough = language in LANGUAGES or len(sample) >= _ENOUGH_TO_DOUBT
    return best if enough and shares[best] >= _MOST else None


def _known(sample: list[str], language: str | None) -> float:
    if language not in LANGUAGES or not sample:
        return 0
    return sum(map(builtin_list(language).__contains__, sample)) / len(sample)


def _sample(words: Sequence[str]) -> list[str]:
    return list(words[:: max(1, len(words) // _SAMPLED)])


def _spelled(numbered: list[str], alphabet: Sequence[str]) -> list[str]:
    letters = ("", *alphabet)
    return [word.translate(letters) for word in numbered]


def likeliest_language(words: Sequence[str], tile_set: TileSet) -> str | None:
    """The tiles' language. For an own set, that of the languages with its letters which knows most words."""
    alike = [code for code in LANGUAGES if set(TILE_SETS[code].letters) == set(tile_set.letters)]
    return language_of(tile_set) or max(alike, key=lambda code: _known(_sample(words), code), default=None)
