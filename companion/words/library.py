"""The word lists that a table can choose from: the built-in ones and those that users added."""

import hashlib
import threading
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from companion.messages import Message
from companion.rules import TILE_SETS, TileSet
from companion.rules.tile_sets import language_of
from companion.textfiles import quoted, read_bytes
from companion.words.builtin import NAMES, builtin_list, builtin_word_list, rude_words
from companion.words.decisions import DecisionFile, amended
from companion.words.entries import Entries
from companion.words.languages import likeliest_language
from companion.words.layout import Layout
from companion.words.reading import MAX_LIST_BYTES, Preview, preview, read_entries
from companion.words.shelf import CannotStoreList, ListInfo, Shelf
from companion.words.spelling import Spelling
from companion.words.wordlist import WordList, WordListError

MAX_LIST_NAME = 60  # characters
_BUILTIN = {name.casefold(): code for code, name in NAMES.items()}
_NO_LIST = "none"  # what a game with no list is started with
_KEPT_OPEN = 2  # lists: the live game's and one being studied. A large one takes hundreds of MB
_SAMPLE_WORDS = 8
_AS_IT_COMES = Layout()


class WordLibrary:
    """Adds, opens and removes word lists. Thread-safe. Names ignore case.

    With no data folder, nothing outlives the object.
    """

    def __init__(self, data_dir: Path | None = None) -> None:
        self._shelf = Shelf(data_dir / "word-lists") if data_dir else None
        self.decided = DecisionFile(data_dir / "word-lists" / "decisions.json" if data_dir else None)
        self._unstored: dict[str, tuple[ListInfo, Entries]] = {}  # by name, or by name/edition if set aside
        self._opened: dict[tuple[str, str, TileSet | None, bool], WordList] = {}
        self._lock = threading.RLock()

    def lists(self) -> list[ListInfo]:
        """The built-in English list, then the users' by name."""
        return [_builtin_info("en"), *self._added()]

    def every_list(self) -> list[ListInfo]:
        """The built-in list of each language, then the users' by name."""
        return [*map(_builtin_info, NAMES), *self._added()]

    def preview(self, filename: str, data: bytes, tile_set: TileSet | None = None) -> Preview:
        """A file's rows and columns, to choose a `Layout` from. It stores nothing."""
        return preview(data, _file(filename).name, tile_set or TILE_SETS["en"])

    def add(
        self, filename: str, data: bytes, tile_set: TileSet | None = None, layout: Layout = _AS_IT_COMES
    ) -> ListInfo:
        """Adds a text or .kwg file under the file's name. Games that had a list of that name keep theirs.

        It is binding, unless it looks like a spelling dictionary or replaces an advisory list.
        A file with two readings raises `UnclearList`, unless `layout` settles it.
        """
        return self._store(*_examine(filename, data, tile_set, layout), self._shelf)

    def open(
        self, name: str | None, tile_set: TileSet | None = None, game: str | None = None
    ) -> WordList | None:
        """The list, spelled for this tile set, or else for the one that it was added for.

        No name gives the tile set's built-in list, if it has one. A name is never taken for a path.
        With a `game`'s id, it is the very list that the game first opened, with that game's rulings.
        """
        with self._lock:
            if name is None:
                base = builtin_word_list(tile_set or TILE_SETS["en"])
            else:
                edition = self.decided.decisions().editions.get(game or "", {}).get(name.casefold())
                base = self._named(name, tile_set, edition)
                if game and edition is None:
                    with suppress(CannotStoreList):  # a read-only folder must not stop the game
                        self.keep_for(game, base)
        if base is None:
            return None
        for_good, for_game = self.decided.rulings(base, game)
        return amended(base, for_good | for_game, self.decided.decisions().family_filter)

    def open_for_rematch(self, name: str, tile_set: TileSet, last_game: str) -> WordList | None:
        """The list that has the name now or, if it was removed, the one that the last game kept."""
        if name.casefold() in _BUILTIN or self._current(name):
            return self.open(name, tile_set)
        edition = self.decided.decisions().editions.get(last_game, {}).get(name.casefold())
        base = self._named(name, tile_set, edition)
        return amended(base, self.decided.rulings(base, None)[0])

    def keep_for(self, game: str, word_list: WordList | None) -> None:
        """From now on the game has this very list, even if another takes its name or it is removed."""
        if word_list is not None and not word_list.builtin:
            with self.decided.changing() as decisions:
                decisions.editions.setdefault(game, {})[word_list.name.casefold()] = word_list.edition

    def games_with(self, name: str) -> list[str]:
        """The ids of the games that have the list which now has this name."""
        info, editions = self._current(name), self.decided.decisions().editions
        return [game for game, kept in editions.items() if info and kept.get(name.casefold()) == info.edition]

    def forget_game(self, game: str) -> None:
        """Drops a deleted game's rulings, and any old list that only it had."""
        with self._lock:
            with self.decided.changing() as decisions:
                decisions.editions.pop(game, None)
                decisions.for_game.pop(game, None)
            if self._shelf:
                self._shelf.keep_only({kept for each in decisions.editions.values() for kept in each.items()})

    def resolve(
        self,
        name_or_path: str | None,
        tile_set: TileSet | None = None,
        warn: Callable[[str], object] | None = None,
        layout: Layout = _AS_IT_COMES,
    ) -> WordList | None:
        """For a command's `--words`: a file is added and remembered, and anything else is a name.

        `warn` is told what was left out. With it, a list that cannot be stored is still used.
        """
        if name_or_path is None or not _is_file(Path(name_or_path)):
            return self.open(name_or_path, tile_set)
        path = Path(name_or_path)
        info, entries = _examine(path.name, _read(path), tile_set, layout)
        try:
            info = self._store(info, entries, self._shelf)
        except CannotStoreList as error:
            if warn is None:
                raise
            warn(str(error))
            self._unstored[info.name.casefold()] = info, entries
        for note in info.notes:
            if warn:
                warn(str(note))
        with self._lock:
            self._spell(info, entries, tile_set, self._binds(info.name))  # saves reading it back
            return self.open(info.name, tile_set)

    def remove(self, name: str) -> None:
        """Forgets a list that a user added. The games that have it keep it."""
        if name.casefold() in _BUILTIN:
            raise WordListError(Message("words.builtin_stays"))
        with self._lock:
            self._set_aside(name)
            stored = self._shelf is not None and self._shelf.discard(name)
            if not self._unstored.pop(name.casefold(), None) and not stored:
                raise self._unknown(name)
            self._mark(name, binding=True)

    def set_binding(self, name: str, binding: bool) -> None:
        """A binding list's verdicts are applied unasked. After an advisory list's, the table is asked."""
        if name.casefold() in _BUILTIN:
            raise WordListError(Message("words.builtin_advises"))
        if not self._current(name):
            raise self._unknown(name)
        self._mark(name, binding)

    def for_study(self, word_list: WordList) -> WordList:
        """The list without its swear words and slurs, while the family filter is on."""
        hidden = rude_words(word_list.language or "en") if self.decided.decisions().family_filter else ()
        return amended(word_list, dict.fromkeys(hidden, False))

    def _added(self) -> list[ListInfo]:
        with self._lock:
            added = {info.name.casefold(): info for info in self._shelf.contents()} if self._shelf else {}
            added |= {key: info for key, (info, _) in self._unstored.items() if "/" not in key}
        return [replace(added[key], binding=self._binds(key)) for key in sorted(added)]

    def _current(self, name: str) -> ListInfo | None:
        unstored = self._unstored.get(name.casefold())
        return unstored[0] if unstored else self._shelf.info(name) if self._shelf else None

    def _named(self, name: str, tile_set: TileSet | None, edition: str | None) -> WordList:
        """With no edition, the present one."""
        key = name.casefold()
        if key in _BUILTIN:
            return builtin_list(_BUILTIN[key])
        with self._lock:
            current = self._current(name)
            earlier = None if current and current.edition == edition else edition
            label = key if earlier is None else f"{key}/{earlier}"
            wanted, binding = current.edition if current and earlier is None else earlier, self._binds(label)
            if wanted is not None and (word_list := self._opened.get((key, wanted, tile_set, binding))):
                return word_list
            found = self._unstored.get(label) or (self._shelf.take(name, earlier) if self._shelf else None)
            if found is None:
                raise self._unknown(name)
            return self._spell(*found, tile_set, binding)

    def _store(self, info: ListInfo, entries: Entries, shelf: Shelf | None) -> ListInfo:
        with self._lock:
            binding, before = self._binds(info.name) and not entries.for_spelling, self._current(info.name)
            replaces = before is not None and before.edition != info.edition
            if replaces:
                self._set_aside(info.name)
            if shelf:
                shelf.put(info, entries)
                self._unstored.pop(info.name.casefold(), None)
            else:
                self._unstored[info.name.casefold()] = info, entries
            self._mark(info.name, binding)
        notes = (Message("word_files.replaces", {"name": quoted(info.name)}),) * replaces
        return replace(info, binding=binding, notes=(*info.notes, *notes))

    def _set_aside(self, name: str) -> None:
        """Keeps the list as it is, binding or advisory, if a game has it."""
        if (info := self._current(name)) and self.games_with(name):
            label = f"{name.casefold()}/{info.edition}"
            if unstored := self._unstored.get(name.casefold()):
                self._unstored[label] = unstored
            elif self._shelf:
                self._shelf.set_aside(info)
            self._mark(label, self._binds(name))

    def _binds(self, name: str) -> bool:
        return name.casefold() not in self.decided.decisions().advisory

    def _mark(self, name: str, binding: bool) -> None:
        with self.decided.changing() as decisions:
            advisory, key = set(decisions.advisory), {name.casefold()}
            decisions.advisory = sorted(advisory - key if binding else advisory | key)

    def _spell(self, info: ListInfo, entries: Entries, tile_set: TileSet | None, binding: bool) -> WordList:
        tiles = tile_set or next((known for known in TILE_SETS.values() if known.name == info.tiles), None)
        letters = tiles.alphabet if tiles else info.letters
        if letters and not set("".join(entries.words)) <= set("".join(letters)):
            entries = Entries(list(map(Spelling(letters), entries.words)), entries.definitions).in_order()
        caution = None if binding else Message("words.advisory")
        language = likeliest_language(entries.words, tiles) if tiles else None
        word_list = WordList(info.name, entries.words, entries, caution, letters=letters, language=language)
        word_list.edition = info.edition
        if language and not (tiles and language_of(tiles)):
            word_list.ruled_as = ("other", language)  # stored rulings of own sets are under "other"
        self._opened[info.name.casefold(), info.edition, tile_set, binding] = word_list
        self._opened = dict(list(self._opened.items())[-_KEPT_OPEN:])
        return word_list

    def _unknown(self, name: str) -> WordListError:
        known = ", ".join(quoted(info.name) for info in self.lists())
        return WordListError(Message("words.unknown", {"name": repr(name), "known": known}))


def _builtin_info(code: str) -> ListInfo:
    tiles, count = TILE_SETS[code], len(builtin_list(code))
    return ListInfo(NAMES[code], count, False, tiles.name, tiles.letters, builtin=True, binding=False)


def _file(filename: str) -> PureWindowsPath:
    """A Windows path splits on both kinds of slash, whichever system the upload came from."""
    return PureWindowsPath("".join(filter(str.isprintable, unicodedata.normalize("NFC", filename))))


def _examine(
    filename: str, data: bytes, tile_set: TileSet | None, layout: Layout
) -> tuple[ListInfo, Entries]:
    file = _file(filename)
    name = " ".join(file.stem.split())[:MAX_LIST_NAME].strip()
    if name.casefold() in ("", _NO_LIST, *_BUILTIN):
        raise WordListError(Message("words.bad_name", {"name": quoted(name)}))
    entries = read_entries(data, file.name, tile_set or TILE_SETS["en"], layout)
    words, tiles = entries.words, tile_set.name if tile_set else None
    content = "\n".join([str(tiles), *words, *entries.definitions]).encode(errors="replace")
    return ListInfo(
        name,
        len(words),
        bool(entries.definitions),
        tiles,
        tile_set.letters if tile_set else (),
        entries.skipped,
        edition=hashlib.sha256(content).hexdigest()[:16],
        sample=tuple(words[:: max(1, len(words) // _SAMPLE_WORDS)][:_SAMPLE_WORDS]),
        notes=(*entries.notes, *[Message("word_files.for_spelling")] * entries.for_spelling),
    ), entries


def _read(path: Path) -> bytes:
    return read_bytes(path, Message("word_files.file", {"name": str(path)}), MAX_LIST_BYTES)


def _is_file(path: Path) -> bool:
    try:
        return path.exists() and not path.is_dir()  # a pipe counts
    except OSError:  # too long to be a path
        return False
