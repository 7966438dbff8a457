"""Copies whatever can still be read from a damaged store into a new one."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from companion.rules.serial import Json
from companion.table.history import CURRENT_GAME, summarise
from companion.table.log_format import sitting_from_rows
from companion.table.sitting import photo_key
from companion.table.store import Store, connect, unseal


def rescue(damaged: Path, target: Path) -> tuple[int, int]:
    """Returns how many games were rescued whole, and how many only up to their first bad row."""
    with closing(connect(str(damaged))) as old, closing(Store(target)) as new, new.transaction():
        _readable(old, "PRAGMA query_only = ON")
        _readable(old, "PRAGMA writable_schema = ON")  # lets SQLite read a file that was cut short
        lengths = dict(_readable(old, "SELECT id, log_length FROM games ORDER BY rowid"))
        logged = [game_id for (game_id,) in _readable(old, "SELECT DISTINCT game FROM log")]
        copied = {
            game_id: length
            for game_id in dict.fromkeys([*lengths, *logged])
            if (length := _copy(old, new, game_id))
        }
        for key, sealed in _readable(old, "SELECT key, value FROM settings"):
            with suppress(ValueError):
                value = unseal(sealed)
                if key != CURRENT_GAME or value in copied:
                    new.remember(key, value)
    whole = sum(length == lengths.get(game_id) for game_id, length in copied.items())
    return whole, len(copied) - whole


def _copy(old: sqlite3.Connection, new: Store, game_id: object) -> int:
    """Returns the number of rows copied."""
    rows: list[Json] = []
    with suppress(ValueError):
        while found := _readable(
            old, "SELECT body FROM log WHERE game = ? AND number = ?", game_id, len(rows)
        ):
            rows.append(unseal(found[0][0]))
    try:
        sitting = sitting_from_rows(str(game_id), rows)
    except ValueError:
        return 0
    new.append(sitting.id, rows, summarise(sitting))
    photos = _readable(old, "SELECT key, jpeg FROM photos WHERE game = ?", game_id)
    new.add_photos(
        sitting.id, {key: jpeg for key, jpeg in photos if isinstance(jpeg, bytes) and key == photo_key(jpeg)}
    )
    return len(rows)


def _readable(old: sqlite3.Connection, sql: str, *parameters: object) -> list[Any]:
    """The rows that come before the first error."""
    rows: list[Any] = []
    with suppress(sqlite3.Error, UnicodeDecodeError):
        rows.extend(old.execute(sql, parameters))
    return rows
