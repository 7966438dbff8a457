"""Where users' word lists are kept: one text file each, whose first line describes it."""

import hashlib
import json
import os
import re
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

from companion.words.entries import Entries
from companion.words.wordlist import WordListError

FORMAT_VERSION = 1
_HEADER_BYTES = 8192  # far more than a name and an alphabet need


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

    def to_json(self) -> dict[str, object]:
        """For the page's choice of lists."""
        return {**asdict(self), "letters": list(self.letters), "official": not self.builtin}


class Shelf:
    """A folder of lists. A list is written whole or not at all."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def contents(self) -> list[ListInfo]:
        """Files that are damaged or from a newer version are left out, and left alone."""
        found = []
        for path in self._folder.glob("*.txt"):
            try:
                with path.open("rb") as file:
                    info = _parse_header(file.readline(_HEADER_BYTES), path)
            except (OSError, WordListError):
                continue
            if path == self._path(info.name):
                found.append(info)
        return found

    def take(self, name: str) -> tuple[ListInfo, Entries] | None:
        """None if there is no such list."""
        path = self._path(name)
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
        header = json.dumps({"format": FORMAT_VERSION, **asdict(info)})
        lines = entries.words
        if entries.definitions:
            definitions = (text.replace("\t", " ") for text in entries.definitions)
            lines = list(map("\t".join, zip(lines, definitions, strict=True)))
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                draft = Path(scratch, "draft")
                with draft.open("wb") as file:
                    file.write("\n".join([f"# {header}", *lines, ""]).encode())
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._path(info.name))
        except OSError as error:
            raise self._unwritable(error) from None

    def discard(self, name: str) -> bool:
        """False if there was no such list."""
        try:
            self._path(name).unlink()
        except FileNotFoundError:
            return False
        except OSError as error:
            raise self._unwritable(error) from None
        return True

    def _path(self, name: str) -> Path:
        """A name may hold anything, so only a safe part of it reaches the file system."""
        key = name.casefold()
        digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:10]
        return self._folder / f"{re.sub(r'[^a-z0-9]+', '-', key)[:40]}-{digest}.txt"

    def _unwritable(self, error: OSError) -> "CannotStoreList":
        return CannotStoreList(
            f"Cannot change the word lists in {self._folder} ({error.strerror}); "
            "free some space or make that folder writable."
        )


class CannotStoreList(WordListError):
    """The data folder is full or read-only."""


def _parse_header(line: bytes, path: Path) -> ListInfo:
    try:
        header = json.loads(line.removeprefix(b"#"))
        if header.pop("format") > FORMAT_VERSION:
            raise WordListError(f"The word list {path} is from a newer version; update the program.")
        return ListInfo(**{**header, "name": str(header["name"]), "letters": tuple(header["letters"])})
    except (ValueError, KeyError, TypeError, AttributeError):
        raise _damaged(path) from None


def _damaged(path: Path) -> WordListError:
    return WordListError(f"The stored word list {path} is damaged; add that list again.")
