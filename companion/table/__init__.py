"""One board's live game: typed commands go in, and rows for the log and a snapshot come out."""

from typing import TYPE_CHECKING

from companion.storage.errors import DamagedStore, NewerStore, StoreError, StoreInUse
from companion.table.errors import Conflict, NoSuchGame, TableError

if TYPE_CHECKING:
    from companion.club.table import Table
else:

    def __getattr__(name: str) -> object:
        # Programs import `Table` from here. It lives in the club, which is built on this package.
        if name != "Table":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from companion.club.table import Table

        return Table


__all__ = [
    "Conflict",
    "DamagedStore",
    "NewerStore",
    "NoSuchGame",
    "StoreError",
    "StoreInUse",
    "Table",
    "TableError",
]
