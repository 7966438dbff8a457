"""What the table refuses, beyond what the rules do."""

from companion.errors import CompanionError


class TableError(CompanionError):
    """The table cannot do that now."""


class NoSuchGame(TableError):
    http_status = 404


class Conflict(TableError):
    """The request was meant for a moment of the game that has passed."""

    http_status = 409


class StoreError(CompanionError):
    """The stored games cannot be opened or added to. What is stored stays as it was."""

    http_status = 409


class StoreInUse(StoreError):
    """Another server holds the data folder."""


class NewerStore(StoreError):
    """A later release wrote the store."""


class DamagedStore(StoreError):
    """The file is not as it was written."""
