"""One board's live game: typed commands go in, and rows for the log and a snapshot come out."""

from companion.table.table import Table

__all__ = ["Table"]
