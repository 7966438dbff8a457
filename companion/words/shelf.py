"""Where users' word lists are kept: one text file each, whose first line describes it."""

import hashlib
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.errors import NotNow
from companion.messages import Message
from companion.private_files import write_private
from companion.words.builtin import title_of
from companion.words.entries import Entries
from companion.words.wordlist import WordListError

FORMAT_VERSION = 1
_HEADER_BYTES = 8192  # far more than a name and an alphabet need
_DRAFT_SECONDS = 60
_STORED = ("name", "words", "definitions", "tiles", "letters", "skipped", "builtin", "edition")


@dataclass(frozen=True)
class ListInfo:
    """What is known of a list without reading its words."""

    name: str
    words: int
    definitions: bool
    tiles: str | None  # the name of the tile set that it was added for
    letters: tuple[str, ...]  # and that set's letters
    skipped: int = 0
    builtin: bool = False
    edition: str = ""  # tells it from the lists that had its name before
    binding: bool = True  # its verdicts are applied unasked
    # Known only as a list is added: a few of its words, and what was guessed or left out.
    sample: tuple[str, ...] = field(default=(), compare=False)
    notes: tuple[Message, ...] = field(default=(), compare=False)

    @property
    def title(self) -> Message:
        """The name, to be shown."""
        return title_of(self.name)

    def to_json(self) -> dict[str, object]:
        """For the page's choice of lists."""
        shown = {name: getattr(self, name) for name in _STORED if name != "edition"}
        return {**shown, "letters": list(self.letters), "official": self.binding and not self.builtin}


class Shelf:
    """A folder of lists."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def contents(self) -> list[ListInfo]:
        """Files that are damaged or from a newer version are left out, and left alone."""
        found = ((path, _info_at(path)) for path in self._folder.glob("*.txt"))
        return [info for path, info in found if info and path == self._path(info.name)]

    def info(self, name: str) -> ListInfo | None:
        return _info_at(self._path(name))

    def take(self, name: str, earlier: str | None = None) -> tuple[ListInfo, Entries] | None:
        """The list, or an `earlier` edition of it. None if there is none."""
        path = self._path(name) if earlier is None else self._earlier_path(name, earlier)
        try:
            header, _, body = path.read_bytes().partition(b"\n")
            info = _parse_header(header, path)
            # Tabs inside a definition became spaces when it was stored.
            cells = body.decode().replace("\t", "\n").split("\n")[:-1]
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, UnicodeDecodeError):
            raise _damaged(path) from None
        if len(cells) != info.words * (2 if info.definitions else 1):
            raise _damaged(path)
        return info, Entries(cells[::2], cells[1::2]) if info.definitions else Entries(cells)

    def put(self, info: ListInfo, entries: Entries) -> None:
        """Replaces any list of the same name."""
        header = json.dumps({"format": FORMAT_VERSION, **_header(info)})
        lines = entries.words
        if entries.definitions:
            definitions = (text.replace("\t", " ") for text in entries.definitions)
            lines = list(map("\t".join, zip(lines, definitions, strict=True)))
        write_whole(self._path(info.name), "\n".join([f"# {header}", *lines, ""]).encode())

    def set_aside(self, info: ListInfo) -> None:
        """Keeps a copy of this edition, for the games that have it."""
        with suppress(FileNotFoundError):
            write_whole(self._earlier_path(info.name, info.edition), self._path(info.name).read_bytes())

    def keep_only(self, editions: set[tuple[str, str]]) -> None:
        """Deletes the copies that were set aside, but for these names and editions."""
        wanted = {self._earlier_path(name, edition) for name, edition in editions}
        for path in set(self._folder.glob("earlier/*.txt")) - wanted:
            with suppress(OSError):
                path.unlink()

    def _earlier_path(self, name: str, edition: str) -> Path:
        return self._folder / "earlier" / self._path(f"{name}/{edition}").name

    def discard(self, name: str) -> bool:
        """False if there was no such list."""
        try:
            self._path(name).unlink()
        except FileNotFoundError:
            return False
        except OSError as error:
            raise _unwritable(self._folder, error) from None
        return True

    def _path(self, name: str) -> Path:
        """A name may hold anything, so only a safe part of it reaches the file system."""
        key = name.casefold()
        digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:10]
        return self._folder / f"{re.sub(r'[^a-z0-9]+', '-', key)[:40]}-{digest}.txt"


class CannotStoreList(WordListError, NotNow):
    """The data folder is full or read-only."""


def write_whole(path: Path, data: bytes) -> None:
    """The file is written whole or not at all."""
    _clear_drafts(path.parent)
    try:
        write_private(path, data)
    except OSError as error:
        raise _unwritable(path.parent, error) from None


def _clear_drafts(folder: Path) -> None:
    """Removes what a killed process left. A recent draft may be another process's work."""
    with suppress(OSError):
        for draft in (*folder.glob(".new-*"), *folder.glob("tmp*/draft")):
            if draft.stat().st_mtime < time.time() - _DRAFT_SECONDS:
                draft.unlink()
                if draft.parent != folder:
                    draft.parent.rmdir()


def _info_at(path: Path) -> ListInfo | None:
    with suppress(OSError, WordListError), path.open("rb") as file:
        return _parse_header(file.readline(_HEADER_BYTES), path)
    return None


def _unwritable(folder: Path, error: OSError) -> CannotStoreList:
    return CannotStoreList(Message("words.unwritable", {"folder": str(folder), "cause": str(error.strerror)}))


def _header(info: ListInfo) -> dict[str, object]:
    return {name: getattr(info, name) for name in _STORED}


def _parse_header(line: bytes, path: Path) -> ListInfo:
    try:
        header = json.loads(line.removeprefix(b"#"))
        if header.pop("format") > FORMAT_VERSION:
            raise WordListError(Message("words.newer", {"path": str(path)}))
        return ListInfo(**{**header, "name": str(header["name"]), "letters": tuple(header["letters"])})
    except (ValueError, KeyError, TypeError, AttributeError):
        raise _damaged(path) from None


def _damaged(path: Path) -> WordListError:
    return WordListError(Message("words.damaged", {"path": str(path)}))
