"""From the bytes of a user's file to its entries: which of the things in it count as words."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass

from companion.messages import Message
from companion.rules import TileSet
from companion.rules.tile_sets import language_of
from companion.textfiles import check_size, decode_text, quoted
from companion.words.builtin import builtin_word_list
from companion.words.entries import Entries
from companion.words.kwg import parse_kwg
from companion.words.languages import language_doubt, spell_numbers
from companion.words.layout import Layout, Row, Sheet, UnclearList, bare
from companion.words.wordlist import LONGEST_ENTRY, SHORTEST_WORD, WordListError

MAX_LIST_BYTES = 64 << 20  # the Polish list as text, or a large English one with definitions in UTF-16
_PUNCTUATED = re.compile(r"(?:[^\W\d_]|[-‐'’./& ·])+")  # a real entry that no tiles can spell
# A symbol or another script inside a Latin word, as a wrong guess at the encoding leaves: PÓ£, CAFƒ.
_GARBLED = re.compile("(?=.*[A-Za-z]).*[^\0-\x7fÀ-ÖØ-öø-ƑƓ-ʯḀ-ỿ\u0300-\u036f·’‐ʼʻ]", re.DOTALL)
_LARGE, _MANY_UNPLAYABLE = 1000, 100  # entries; a list made for games has no hyphens or digits
_ACCENT_IN_A_WORD = r"[!-~]*[^\W\x00-\x7f]"  # a doubt about a meaning decides no challenge
_SHOWN_ROWS, _SHOWN_COLUMNS, _SHOWN_CHARACTERS = 8, 12, 60


@dataclass(frozen=True)
class Preview:
    """The start and the end of a file, for a person to choose its `Layout` from."""

    rows: list[Row]  # each a line's number and its cells; none for a .kwg
    columns: int
    spreadsheet: bool  # False: the two columns are a line's first word, and the rest of it
    doubt: Message | None  # why the file is refused unless a layout is given
    reading: Layout  # how it is read with none; empty where that is in doubt


def preview(data: bytes, filename: str, tiles: TileSet) -> Preview:
    if _is_graph(filename):
        return Preview([], 0, False, None, Layout())
    sheet, doubt = _sheet(data, Message("word_files.file", {"name": filename}), tiles), None
    try:
        sheet.entries(Layout())
    except UnclearList as error:
        doubt = error.message
    rows: list[Row] = [
        (number, [cell.strip()[:_SHOWN_CHARACTERS] for cell in cells[:_SHOWN_COLUMNS]])
        for number, cells in (*sheet.rows[:_SHOWN_ROWS], *sheet.rows[_SHOWN_ROWS:][-2:])
    ]
    columns = max((len(cells) for _, cells in rows), default=0)
    return Preview(rows, columns, bool(sheet.delimiter), doubt, sheet.reading)


def read_entries(data: bytes, filename: str, tiles: TileSet, layout: Layout) -> Entries:
    """Text or .kwg, by the file's name."""
    what = Message("word_files.file", {"name": filename})
    check_size(data, what, MAX_LIST_BYTES)
    if _is_graph(filename):
        entries = parse_kwg(data, what)
    else:
        entries = _parse_text(_sheet(data, what, tiles), layout, what, tiles)
    if not entries.words:
        raise WordListError(Message("word_files.empty", {"what": what}))
    if _is_graph(filename):
        spell_numbers(entries, what, tiles)
    entries.notes += filter(None, [language_doubt(entries.words, tiles)])
    return entries.in_order()


def _is_graph(filename: str) -> bool:
    return filename.lower().endswith(".kwg")


def _sheet(data: bytes, what: Message, tiles: TileSet) -> Sheet:
    check_size(data, what, MAX_LIST_BYTES)
    text = (
        decode_text(data, what, tiles.alphabet, exact=_ACCENT_IN_A_WORD)
        .replace("\xa0", " ")
        .replace("\u200b", "")
    )
    return Sheet(text, what, language_of(tiles))


def _parse_text(sheet: Sheet, layout: Layout, what: Message, tiles: TileSet) -> Entries:
    entries, skipped = Entries(notes=sheet.notes), []
    marked = [tile for tile in tiles.alphabet if not tile.isalpha()]  # L·L
    for number, cell, definition in sheet.entries(layout):
        word = bare(cell)
        playable = word.isalpha() or _without(marked, word).isalpha()
        fits = SHORTEST_WORD <= len(word) <= LONGEST_ENTRY
        if playable and fits and (word.isascii() or not _GARBLED.match(word)):
            entries.words.append(word)
            entries.definitions.append(definition)
        else:
            skipped.append((number, word))
    if skipped:
        _check(skipped, entries.words, what)
        entries.skipped = len(skipped)
        entries.for_spelling = sum(not word.isalpha() for _, word in skipped) >= _MANY_UNPLAYABLE
        facts = {"count": len(skipped), "line": skipped[0][0]}
        entries.notes.append(Message("word_files.skipped", {**facts, "entry": quoted(skipped[0][1])}))
    _drop_names(entries, builtin_word_list(tiles))
    if "İ" in tiles.alphabet:  # Turkish
        entries.words = [word.replace("i", "İ") for word in entries.words]
    entries.words = list(map(str.upper, entries.words))
    return entries


def _without(tiles: Sequence[str], word: str) -> str:
    for tile in tiles:
        word = word.upper().replace(tile, "A")
    return word


def _check(skipped: list[tuple[int, str]], words: list[str], what: Message) -> None:
    """A dictionary has a few entries such as 06 or m². Many mean that the file was misunderstood."""
    garbled = [(number, word) for number, word in skipped if _GARBLED.match(word)]
    odd = [(number, word) for number, word in skipped if not _PUNCTUATED.fullmatch(word)]
    if garbled and 10 * len(garbled) > len(words) - sum(map(str.isascii, words)) + len(words) // 10:
        key, (number, word) = "word_files.garbled", garbled[0]
    elif odd and len(odd) >= len(words):
        key, (number, word) = "word_files.not_a_word", odd[0]
    else:
        return
    raise WordListError(Message(key, {"line": number, "what": what, "entry": quoted(word)}))


def _drop_names(entries: Entries, known: Container[str] | None) -> None:
    """A spelling dictionary is large, and mixes words in lower case with names, initials and phrases.

    `known` tells a German noun from a name. In a short list, a capital is only how somebody typed.
    """
    lower = sum(map(str.islower, entries.words))
    if lower < _LARGE or 20 * sum(map(bool, entries.definitions)) >= lower:
        return
    names = {
        index
        for index, (word, rest) in enumerate(zip(entries.words, entries.definitions, strict=True))
        if rest or (not word.islower() and known is not None and word not in known)
    }
    entries.for_spelling |= bool(names)
    if names:
        example = quoted(f"{entries.words[min(names)]} {entries.definitions[min(names)]}".strip())
        entries.notes.append(Message("word_files.names", {"count": len(names), "entry": example}))
        entries.skipped += len(names)
        entries.words = [word for index, word in enumerate(entries.words) if index not in names]
        entries.definitions = [text for index, text in enumerate(entries.definitions) if index not in names]
