"""The SQLite file: an append-only log for each game, its photos, and a few remembered choices."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.rules.serial import Json
from companion.table.errors import DamagedStore, NoSuchGame, StoreError

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"SCRB")  # marks the file as ours in SQLite's header

_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
BEGIN IMMEDIATE;
CREATE TABLE games (id TEXT PRIMARY KEY, log_length INTEGER NOT NULL, summary TEXT NOT NULL);
CREATE TABLE log (
    game TEXT NOT NULL, number INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (game, number)
);
CREATE TABLE photos (game TEXT NOT NULL, key TEXT NOT NULL, jpeg BLOB NOT NULL, PRIMARY KEY (game, key));
CREATE TABLE requests (id TEXT PRIMARY KEY, game TEXT NOT NULL, answer TEXT NOT NULL);
CREATE INDEX requests_by_game ON requests (game);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TRIGGER log_is_never_rewritten BEFORE UPDATE ON log
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER log_goes_only_with_its_game BEFORE DELETE ON log
WHEN EXISTS (SELECT 1 FROM games WHERE id = OLD.game)
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)


def seal(value: object) -> str:
    """JSON behind its checksum. SQLite notices damage to its own structure, but not to the text it holds."""
    text = json.dumps(value, separators=(",", ":"))
    return f"{zlib.crc32(text.encode()):08x} {text}"


def unseal(sealed: object) -> Any:
    checksum, _, text = str(sealed).partition(" ")
    if checksum != f"{zlib.crc32(text.encode()):08x}":
        raise ValueError("wrong checksum")
    return json.loads(text)


def connect(target: str) -> sqlite3.Connection:
    connection = sqlite3.connect(target, isolation_level=None, check_same_thread=False)
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def damage_mark(path: Path) -> Path:
    """A file whose presence tells the next start to set the store aside."""
    return path.with_suffix(".needs-rescue")


class Store:
    """For one thread at a time. With no path, it lives in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        with self.guarded():
            self._db = connect(str(path or ":memory:"))
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        # A commit returns only once the drive has it; macOS needs to be asked twice.
        self._db.execute("PRAGMA synchronous = EXTRA")
        self._db.execute("PRAGMA fullfsync = ON")
        if not self._db.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall():
            self._db.executescript(_SCHEMA)
        marks = [
            self._db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        ]
        if marks != [APPLICATION_ID, FORMAT_VERSION]:
            raise ValueError("not a store of games")
        # This table is small and names the game to resume, which must not go missing unnoticed.
        if self._query("PRAGMA integrity_check(settings)") != [("ok",)]:
            raise ValueError("damaged settings")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All the writes inside reach the disk, or none does."""
        with self.guarded():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turns SQLite's errors, and a ValueError from unreadable rows, into sentences."""
        try:
            yield
        except sqlite3.ProgrammingError as error:
            raise StoreError("The table is closed; start Scrabble Companion again.") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            raise (self._damaged() if code in _DAMAGE_CODES else self._refused(code)) from error
        except ValueError as error:
            raise self._damaged() from error

    def _damaged(self) -> DamagedStore:
        if self.path:
            with suppress(OSError):
                damage_mark(self.path).touch()
        return DamagedStore(
            "The file of stored games is damaged; restart Scrabble Companion, "
            "which will set it aside and rescue what it can."
        )

    def _refused(self, code: int) -> StoreError:
        folder = self.path.parent if self.path else "memory"
        if code == sqlite3.SQLITE_FULL:
            cause = f"the disk that holds {folder} is full; free some space"
        elif code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            cause = f"{folder} is read-only or has been moved; make it writable"
        elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            cause = f"another program is using the games in {folder}; close it"
        else:
            cause = f"the disk that holds {folder} is full or failing; free some space or check it"
        return StoreError(f"Nothing was saved, because {cause} and try again.")

    def append(self, game_id: str, rows: Sequence[Json], summary: Json) -> None:
        """Adds to a game's log, or starts it. The summary is only a cache for the list of games."""
        known = self._query("SELECT log_length FROM games WHERE id = ?", game_id)
        length = known[0][0] if known else 0
        self._db.executemany(
            "INSERT INTO log VALUES (?, ?, ?)",
            [(game_id, number, seal(row)) for number, row in enumerate(rows, length)],
        )
        self._db.execute(
            "INSERT INTO games VALUES (?, ?, ?) ON CONFLICT (id) "
            "DO UPDATE SET log_length = excluded.log_length, summary = excluded.summary",
            (game_id, length + len(rows), seal(summary)),
        )

    def add_photos(self, game_id: str, photos: Mapping[str, bytes]) -> None:
        rows = [(game_id, key, jpeg) for key, jpeg in photos.items()]
        self._db.executemany("INSERT OR IGNORE INTO photos VALUES (?, ?, ?)", rows)

    def add_answer(self, request_id: str, game_id: str, answer: str) -> None:
        self._db.execute("INSERT INTO requests VALUES (?, ?, ?)", (request_id, game_id, answer))

    def remember(self, key: str, value: object) -> None:
        self._db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, seal(value)))

    def delete(self, game_id: str) -> None:
        if not self._db.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
            raise _no_such_game()
        for table in ("log", "photos", "requests"):
            self._db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))

    def log(self, game_id: str) -> list[Json]:
        with self.guarded():
            known = self._query("SELECT log_length FROM games WHERE id = ?", game_id)
            rows = self._query("SELECT number, body FROM log WHERE game = ? ORDER BY number", game_id)
            if not known and not rows:
                raise _no_such_game()
            if known != [(len(rows),)] or [number for number, _ in rows] != list(range(len(rows))):
                raise ValueError("rows are missing")
            return [unseal(body) for _, body in rows]

    def summaries(self) -> list[Json]:
        """Newest first."""
        with self.guarded():
            return [unseal(text) for (text,) in self._query("SELECT summary FROM games ORDER BY rowid DESC")]

    def photo(self, game_id: str, key: str) -> bytes | None:
        rows = self._query("SELECT jpeg FROM photos WHERE game = ? AND key = ?", game_id, key)
        return rows[0][0] if rows else None

    def answer(self, request_id: str) -> tuple[str, str] | None:
        """The game and the answer of a request that was already carried out."""
        rows = self._query("SELECT game, answer FROM requests WHERE id = ?", request_id)
        return rows[0] if rows else None

    def recall(self, key: str) -> Any:
        with self.guarded():
            rows = self._query("SELECT value FROM settings WHERE key = ?", key)
            return unseal(rows[0][0]) if rows else None

    def _query(self, sql: str, *parameters: str) -> list[Any]:
        with self.guarded():
            return self._db.execute(sql, parameters).fetchall()


def _no_such_game() -> NoSuchGame:
    return NoSuchGame("There is no such game; it may have been deleted.")
