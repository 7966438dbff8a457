"""The SQLite file: an append-only log for each game, its photos, and a few remembered choices."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.messages import Message
from companion.rules.schema import Json
from companion.storage.checksums import NotAsWritten, photo_key, seal, unseal
from companion.storage.errors import DamagedStore, StoreError

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"SCRB")  # marks the file as ours in SQLite's header
FIRST_BOARD = ""
_FOOTAGE = "seen"
CURRENT_GAME = "current-game"  # a setting for each board: this, then the board's id
_BOARD_OF = "board-of-"  # a setting for each game that was not last on the first board: this, then its id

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
_REFUSALS = {
    sqlite3.SQLITE_FULL: "storage.disk_full",
    sqlite3.SQLITE_READONLY: "storage.read_only",
    sqlite3.SQLITE_CANTOPEN: "storage.read_only",
    sqlite3.SQLITE_PERM: "storage.read_only",
    sqlite3.SQLITE_BUSY: "storage.busy",
    sqlite3.SQLITE_LOCKED: "storage.busy",
}


def connect(target: str) -> sqlite3.Connection:
    connection = sqlite3.connect(target, isolation_level=None, check_same_thread=False)
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def damage_mark(path: Path) -> Path:
    """A file whose presence tells the next start to set the store aside."""
    return path.with_suffix(".needs-rescue")


class Archive:
    """Thread-safe, and shared by every board, so its lock is held only for SQL. With no path, in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.notices: list[Message] = []
        self.on_close = ExitStack()
        self._lock = threading.RLock()
        with self._guarded(), ExitStack() as opened:
            self._db = connect(str(path or ":memory:"))
            opened.callback(self._db.close)
            self._prepare()
            opened.pop_all()

    def _prepare(self) -> None:
        # A commit returns only once the drive has it; macOS needs to be asked twice.
        self._db.execute("PRAGMA synchronous = EXTRA")
        self._db.execute("PRAGMA fullfsync = ON")
        if not self._query("SELECT 1 FROM sqlite_master LIMIT 1"):
            self._db.executescript(_SCHEMA)
        if self._pragma("application_id") != APPLICATION_ID or self._pragma("user_version") < 1:
            raise NotAsWritten
        # This table is small and names the games to resume, which must not go missing unnoticed.
        if self._pragma("integrity_check(settings)") != "ok":
            raise NotAsWritten

    def close(self) -> None:
        with self._lock, self.on_close:
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All the writes inside reach the disk, or none does."""
        with self._guarded(), self._lock:
            self._db.execute("BEGIN IMMEDIATE")
            try:
                # Older rows are read as they are, so an upgrade is only this mark. It is committed with
                # the first row that an older release could not read.
                if self._pragma("user_version") < FORMAT_VERSION:
                    self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                yield
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError as error:
            raise StoreError(Message("storage.closed")) from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in _DAMAGE_CODES:
                raise self._damaged() from error
            folder = str(self.path.parent if self.path else ":memory:")
            raise StoreError(Message(_REFUSALS.get(code, "storage.failing"), {"folder": folder})) from error
        # SQLite's own error text can quote a damaged byte of the schema.
        except (NotAsWritten, UnicodeDecodeError) as error:
            raise self._damaged() from error

    def _damaged(self) -> DamagedStore:
        if self.path:
            with suppress(OSError):
                damage_mark(self.path).touch()
        return DamagedStore(Message("storage.damaged"))

    # Writing: inside a transaction.

    def append(self, game_id: str, rows: Sequence[Json], summary: Json, photos: Iterable[bytes] = ()) -> None:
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
        self._db.executemany(
            "INSERT OR IGNORE INTO photos VALUES (?, ?, ?)",
            [(game_id, photo_key(jpeg), jpeg) for jpeg in photos],
        )

    def add_answer(self, request_id: str, game_id: str, answer: object) -> None:
        self._db.execute(
            "INSERT OR IGNORE INTO requests VALUES (?, ?, ?)", (request_id, game_id, seal(answer))
        )

    def remember(self, key: str, value: object) -> None:
        self._db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, seal(value)))

    def place(self, game_id: str, board: str) -> None:
        """Notes which board a game belongs to."""
        if board == FIRST_BOARD:
            self._db.execute("DELETE FROM settings WHERE key = ?", (_BOARD_OF + game_id,))
        else:
            self.remember(_BOARD_OF + game_id, board)

    def delete(self, game_id: str) -> bool:
        """False: there was no such game."""
        found = self._db.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount
        for table in ("log", "photos", "requests"):
            self._db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
        self.place(game_id, FIRST_BOARD)
        for board, current in self.current_games().items():
            if current == game_id:
                self.remember(CURRENT_GAME + board, None)
        for copy in self.path.parent.glob(f"{_FOOTAGE}/*_{game_id}.zip") if found and self.path else ():
            copy.unlink(missing_ok=True)
        return bool(found)

    def footage_path(self, board: str, game_id: str) -> Path | None:
        """Where a board keeps what its camera saw of its current game."""
        return self.path and self.path.with_name(_FOOTAGE) / f"board{board}_{game_id}.zip"

    # Reading.

    def log(self, game_id: str) -> list[Json]:
        """Empty if there is no such game."""
        with self._guarded():
            with self._lock:
                known = self._query("SELECT log_length FROM games WHERE id = ?", game_id) or [(0,)]
                rows = self._query("SELECT number, body FROM log WHERE game = ? ORDER BY number", game_id)
            if known != [(len(rows),)] or [number for number, _ in rows] != list(range(len(rows))):
                raise NotAsWritten
            return [unseal(body) for _, body in rows]

    def summaries(self) -> list[Json]:
        """Newest first."""
        with self._guarded():
            return [unseal(text) for (text,) in self._query("SELECT summary FROM games ORDER BY rowid DESC")]

    def photo(self, game_id: str, key: str) -> bytes | None:
        rows = self._query("SELECT jpeg FROM photos WHERE game = ? AND key = ?", game_id, key)
        return rows[0][0] if rows else None

    def answer(self, request_id: str) -> tuple[str, object] | None:
        """The game and the answer of a request that was already carried out."""
        for game_id, answer in self._query("SELECT game, answer FROM requests WHERE id = ?", request_id):
            with suppress(NotAsWritten):  # format 1 kept the bare sentence
                answer = unseal(answer)
            return game_id, answer
        return None

    def recall(self, key: str) -> Any:
        with self._guarded():
            rows = self._query("SELECT value FROM settings WHERE key = ?", key)
            return unseal(rows[0][0]) if rows else None

    def board_of(self, game_id: str) -> str:
        return self.recall(_BOARD_OF + game_id) or FIRST_BOARD

    def current_games(self) -> dict[str, str]:
        """The id of the game on each board that has one."""
        keys = self._query("SELECT key FROM settings WHERE key GLOB ?", f"{CURRENT_GAME}*")
        return {key.removeprefix(CURRENT_GAME): game for (key,) in keys if (game := self.recall(key))}

    def _pragma(self, name: str) -> Any:
        return self._query(f"PRAGMA {name}")[0][0]

    def _query(self, sql: str, *parameters: str) -> list[Any]:
        with self._guarded(), self._lock:
            return self._db.execute(sql, parameters).fetchall()
