"""The live game: the one place that accepts commands, stores them and tells listeners."""

from companion.table.errors import (
    Conflict,
    DamagedStore,
    NewerStore,
    NoSuchGame,
    StoreError,
    StoreInUse,
    TableError,
)
from companion.table.history import StoredGame, game_after_lines
from companion.table.table import Table

__all__ = [
    "Conflict",
    "DamagedStore",
    "NewerStore",
    "NoSuchGame",
    "StoreError",
    "StoreInUse",
    "StoredGame",
    "Table",
    "TableError",
    "game_after_lines",
]
