"""From the bytes of a user's file to a word list."""

import unicodedata
from collections.abc import Sequence

from companion.rules import TILE_SETS
from companion.textfiles import check_size, decode_text
from companion.words.entries import Entries
from companion.words.kwg import parse_kwg
from companion.words.textlist import parse_text_list
from companion.words.wordlist import WordList, WordListError

MAX_LIST_BYTES = 64 << 20  # the Polish list as text, or a large English one with definitions in UTF-16

_LIGATURES = {"Æ": "AE", "Œ": "OE", "ẞ": "SS"}  # Unicode does not take these apart


def read_entries(data: bytes, filename: str, letters: Sequence[str]) -> Entries:
    """Text or .kwg, by the file's name. With no `letters`, a .kwg is taken to be English."""
    what = f"the word list {filename}"
    check_size(data, what, MAX_LIST_BYTES)
    if filename.lower().endswith(".kwg"):
        entries = parse_kwg(data, what, letters or TILE_SETS["en"].letters)
    else:
        entries = parse_text_list(decode_text(data, what, letters), what)
    if not entries.words:
        raise WordListError(f"There are no words in {what}; choose a file with one word on each line.")
    return entries.in_order()


def spelled_with(entries: Entries, name: str, letters: Sequence[str]) -> WordList:
    """Drops the accents that the tiles lack: ÉTÉ is ETE in French, and Ñ stays Ñ in Spanish.

    With no `letters`, every word stays as it is.
    """
    if plain := _plain_forms(entries.words, letters):
        entries = Entries([word.translate(plain) for word in entries.words], entries.definitions).in_order()
    return WordList(name, entries.words, definitions=entries)


def _plain_forms(words: list[str], letters: Sequence[str]) -> dict[int, str]:
    text = "".join(words)
    if not letters or text.isascii():
        return {}
    return {
        ord(char): _LIGATURES.get(char) or unicodedata.normalize("NFD", char)[0]
        for char in set(text) - set("".join(letters))
        if not char.isascii()
    }
