"""Opens the store in a data folder: alone, never from a newer release, and never over a damaged one."""

import errno
import itertools
import os
from pathlib import Path

from filelock import FileLock, Timeout

from companion.table.errors import DamagedStore, NewerStore, NoSuchGame, StoreError, StoreInUse
from companion.table.history import load_current
from companion.table.rescue import rescue
from companion.table.store import APPLICATION_ID, FORMAT_VERSION, Store, damage_mark

STORE_NAME = "games.sqlite3"
_LOCK_NAME = "games.lock"


class DataFolder:
    """Holds the folder's lock until it is closed. The system frees the lock if the process dies."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / STORE_NAME
        self._rescued = self._path.with_suffix(".rescued")
        self._lock = FileLock(folder / _LOCK_NAME, timeout=0, thread_local=False)
        self.notices: list[str] = []
        try:
            self.store = self._open()
        except Timeout:
            raise StoreInUse(
                f"Scrabble Companion is already running with the games in {folder}; "
                "use that one, stop it, or choose another folder with --data."
            ) from None
        except OSError as error:
            self._lock.release()
            raise _unusable(folder, error) from None
        except BaseException:
            self._lock.release()
            raise

    def close(self) -> None:
        self.store.close()
        self._lock.release()

    def _open(self) -> Store:
        folder = self._path.parent
        folder.mkdir(parents=True, exist_ok=True)
        if not all(os.access(path, os.W_OK) for path in (folder, self._path) if path.exists()):
            raise PermissionError(errno.EROFS, os.strerror(errno.EROFS))
        _refuse_newer(self._path)
        self._lock.acquire()
        if self._rescued.exists() and not self._path.exists():
            self._rescued.rename(self._path)  # the last start was cut off between its two renames
            damage_mark(self._path).unlink(missing_ok=True)
        if not (damage_mark(self._path).exists() and self._path.exists()):
            try:
                return self._sound_store()
            except (DamagedStore, NoSuchGame):
                pass
        self._set_aside()
        return self._sound_store()

    def _sound_store(self) -> Store:
        """Checks only the game to resume, so that starting does not slow down as games pile up."""
        store = Store(self._path)
        try:
            load_current(store)
        except BaseException:
            store.close()
            raise
        damage_mark(self._path).unlink(missing_ok=True)
        return store

    def _set_aside(self) -> None:
        for leftover in (self._rescued, _journal(self._rescued)):
            leftover.unlink(missing_ok=True)
        whole, partial = rescue(self._path, self._rescued)
        names = (self._path.with_name(f"games.damaged-{number}.sqlite3") for number in itertools.count(1))
        aside = next(name for name in names if not name.exists())
        if _journal(self._path).exists():
            _journal(self._path).rename(_journal(aside))
        self._path.rename(aside)
        self._rescued.rename(self._path)
        in_part = f", and {partial} in part" if partial else ""
        self.notices.append(
            f"The file of stored games was damaged, so it is kept as {aside}; "
            f"{whole} {'game was' if whole == 1 else 'games were'} rescued whole{in_part}."
        )


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _refuse_newer(path: Path) -> None:
    """Reads the header itself, because SQLite may write to a file merely by opening it."""
    if not path.exists():
        return
    with path.open("rb") as file:
        header = file.read(100)
    version, application = int.from_bytes(header[60:64]), int.from_bytes(header[68:72])
    if application == APPLICATION_ID and version > FORMAT_VERSION:
        raise NewerStore(
            f"The games in {path.parent} were saved by a newer Scrabble Companion (format {version}); "
            "update this one, or choose another folder with --data."
        )


def _unusable(folder: Path, error: OSError) -> StoreError:
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        cause = "it is read-only; make it writable"
    elif error.errno == errno.ENOSPC:
        cause = "its disk is full; free some space"
    elif isinstance(error, FileExistsError | NotADirectoryError):
        cause = "a file is in the way; move the file"
    else:
        cause = f'of the error "{error.strerror}"; check the path'
    return StoreError(
        f"Games cannot be saved in {folder}, because {cause} or choose another folder with --data."
    )
