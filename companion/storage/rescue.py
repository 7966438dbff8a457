"""Copies whatever can still be read from a damaged store into a new one."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from companion.rules.schema import Json
from companion.storage.archive import CURRENT_GAME, Archive, connect
from companion.storage.checksums import NotAsWritten, photo_key, unseal
from companion.storage.errors import UnreadableGame

Summarise = Callable[[str, Sequence[Json]], Json]  # from a game's id and rows; may raise UnreadableGame

_LONGEST_DAMAGE = 5000  # rows that fail one after another, before the rest of a table is given up
_LONGEST_GAP = 10**6  # between the ids of two rows; a larger one is itself damage


def rescue(damaged: Path, target: Path, summarise: Summarise) -> tuple[int, int]:
    """Returns how many games were rescued whole, and how many only up to their first bad row."""
    with closing(connect(str(damaged))) as old, closing(Archive(target)) as new, new.transaction():
        _first(old, "PRAGMA query_only = ON")
        _first(old, "PRAGMA writable_schema = ON")  # lets SQLite read a file that was cut short
        lengths = {game_id: length for _, game_id, length in _rows(old, "games", "id, log_length")}
        logs: dict[str, dict[int, str]] = defaultdict(dict, {game_id: {} for game_id in lengths})
        for _, game_id, number, body in _rows(old, "log", "game, number, body"):
            logs[game_id][number] = body
        photos = defaultdict(list)
        for row_id, game_id in _rows(old, "photos", "game"):
            photos[game_id].append(row_id)
        copied = {}
        for game_id, log in logs.items():
            rows = _sound_start(log)
            with suppress(UnreadableGame):
                new.append(game_id, rows, summarise(str(game_id), rows), _sound_photos(old, photos[game_id]))
                copied[game_id] = len(rows)
        for _, key, sealed in _rows(old, "settings", "key, value"):
            with suppress(NotAsWritten):
                value = unseal(sealed)
                if not str(key).startswith(CURRENT_GAME) or value in copied:
                    new.remember(key, value)
    whole = sum(length == lengths.get(game_id) for game_id, length in copied.items())
    return whole, len(copied) - whole


def _sound_start(log: dict[int, str]) -> list[Json]:
    rows: list[Json] = []
    with suppress(NotAsWritten):
        while len(rows) in log:
            rows.append(unseal(log[len(rows)]))
    return rows


def _sound_photos(old: sqlite3.Connection, row_ids: list[int]) -> list[bytes]:
    found = filter(
        None, (_first(old, "SELECT key, jpeg FROM photos WHERE rowid = ?", each) for each in row_ids)
    )
    return [jpeg for key, jpeg in found if isinstance(jpeg, bytes) and key == photo_key(jpeg)]


def _rows(old: sqlite3.Connection, table: str, columns: str) -> Iterator[tuple[Any, ...]]:
    """Each readable row after its id. A scan would stop at the first bad page, so each is sought afresh."""
    sql = f"SELECT rowid, {columns} FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    passed = failures = 0
    while failures < _LONGEST_DAMAGE and (row := _first(old, sql, passed + 1)) != ():
        if row and passed < row[0] < passed + _LONGEST_GAP:
            passed, failures = row[0], 0
            yield row
        else:
            passed, failures = passed + 1, failures + 1


def _first(old: sqlite3.Connection, sql: str, *parameters: object) -> tuple[Any, ...] | None:
    """The first row, which is empty if there is none. None: it cannot be read."""
    try:
        return tuple(old.execute(sql, parameters).fetchone() or ())
    except (sqlite3.Error, UnicodeDecodeError):
        return None
