"""The word lists that a table can choose from: the built-in one and those that users added."""

import threading
import unicodedata
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from companion.rules import TILE_SETS, TileSet
from companion.textfiles import quoted, read_bytes
from companion.words.builtin import ENGLISH_NAME, builtin_word_list, english_word_list
from companion.words.entries import Entries
from companion.words.reading import MAX_LIST_BYTES, read_entries, spelled_with
from companion.words.shelf import CannotStoreList, ListInfo, Shelf
from companion.words.wordlist import WordList, WordListError

MAX_LIST_NAME = 60  # characters
_KEPT_OPEN = 2  # lists: the live game's and one being studied. A large one takes hundreds of MB


class WordLibrary:
    """Thread-safe. Names ignore case. With no data folder, nothing outlives the object."""

    def __init__(self, data_dir: Path | None = None) -> None:
        self._shelf = Shelf(data_dir / "word-lists") if data_dir else None
        self._unstored: dict[str, tuple[ListInfo, Entries]] = {}
        self._opened: dict[tuple[str, TileSet | None], WordList] = {}
        self._lock = threading.RLock()

    def lists(self) -> list[ListInfo]:
        """The built-in list, then the users' by name."""
        english = TILE_SETS["en"]
        builtin = ListInfo(
            ENGLISH_NAME, len(english_word_list()), False, english.name, english.letters, builtin=True
        )
        with self._lock:
            added = {info.name.casefold(): info for info in self._shelf.contents()} if self._shelf else {}
            added |= {key: info for key, (info, _) in self._unstored.items()}
        return [builtin, *(added[key] for key in sorted(added))]

    def add(self, filename: str, data: bytes, tile_set: TileSet | None = None) -> ListInfo:
        """Adds a text or .kwg file under the file's name, in place of any list of that name."""
        info, entries = _examine(filename, data, tile_set)
        self._keep(info, entries, self._shelf)
        return info

    def add_file(self, path: Path, tile_set: TileSet | None = None) -> ListInfo:
        """As `add`, from the disk."""
        return self.add(path.name, _read(path), tile_set)

    def open(self, name: str | None, tile_set: TileSet | None = None) -> WordList | None:
        """The list, spelled for this tile set, or else for the one that it was added for.

        No name gives the tile set's built-in list, if it has one. A name is never taken for a path.
        """
        if name is None:
            return builtin_word_list(tile_set or TILE_SETS["en"])
        key = name.casefold()
        if key == ENGLISH_NAME.casefold():
            return english_word_list()
        with self._lock:
            if word_list := self._opened.get((key, tile_set)):
                return word_list
            found = self._unstored.get(key) or (self._shelf.take(name) if self._shelf else None)
            if found is None:
                raise self._unknown(name)
            return self._spell(*found, tile_set)

    def resolve(
        self,
        name_or_path: str | None,
        tile_set: TileSet | None = None,
        warn: Callable[[str], object] | None = None,
    ) -> WordList | None:
        """For a command's `--words`: a file is added and remembered, and anything else is a name.

        With `warn`, a list that cannot be stored is still used, and `warn` is told why.
        """
        if name_or_path is None or not _is_file(Path(name_or_path)):
            return self.open(name_or_path, tile_set)
        path = Path(name_or_path)
        info, entries = _examine(path.name, _read(path), tile_set)
        try:
            self._keep(info, entries, self._shelf)
        except CannotStoreList as error:
            if warn is None:
                raise
            warn(str(error))
            self._keep(info, entries, None)
        with self._lock:
            return self._spell(info, entries, tile_set)

    def remove(self, name: str) -> None:
        """Forgets a list that a user added."""
        if name.casefold() == ENGLISH_NAME.casefold():
            raise WordListError("The built-in list cannot be removed; choose another list instead.")
        with self._lock:
            stored = self._shelf is not None and self._shelf.discard(name)
            if not self._forget(name) and not stored:
                raise self._unknown(name)

    def _keep(self, info: ListInfo, entries: Entries, shelf: Shelf | None) -> None:
        with self._lock:
            if shelf:
                shelf.put(info, entries)
            self._forget(info.name)
            if not shelf:
                self._unstored[info.name.casefold()] = info, entries

    def _forget(self, name: str) -> bool:
        key = name.casefold()
        self._opened = {opened: words for opened, words in self._opened.items() if opened[0] != key}
        return self._unstored.pop(key, None) is not None

    def _spell(self, info: ListInfo, entries: Entries, tile_set: TileSet | None) -> WordList:
        word_list = spelled_with(entries, info.name, tile_set.letters if tile_set else info.letters)
        self._opened[info.name.casefold(), tile_set] = word_list
        self._opened = dict(list(self._opened.items())[-_KEPT_OPEN:])
        return word_list

    def _unknown(self, name: str) -> WordListError:
        known = ", ".join(quoted(info.name) for info in self.lists())
        return WordListError(f"There is no word list called {name!r}; add its file, or choose from {known}.")


def _examine(filename: str, data: bytes, tile_set: TileSet | None) -> tuple[ListInfo, Entries]:
    # A Windows path splits on both kinds of slash, whichever system the upload came from.
    file = PureWindowsPath("".join(filter(str.isprintable, unicodedata.normalize("NFC", filename))))
    name = " ".join(file.stem.split())[:MAX_LIST_NAME].strip()
    if not name or name.casefold() == ENGLISH_NAME.casefold():
        raise WordListError(f"A word list cannot be called {quoted(name)}; rename the file.")
    letters = tile_set.letters if tile_set else ()
    entries = read_entries(data, file.name, letters)
    tiles = tile_set.name if tile_set else None
    info = ListInfo(name, len(entries.words), bool(entries.definitions), tiles, letters, entries.skipped)
    return info, entries


def _read(path: Path) -> bytes:
    return read_bytes(path, f"the word list {path}", MAX_LIST_BYTES)


def _is_file(path: Path) -> bool:
    try:
        return path.exists() and not path.is_dir()  # a pipe counts
    except OSError:  # too long to be a path
        return False
