"""Why the stored games cannot be opened or added to."""

from companion.errors import NotNow


class StoreError(NotNow):
    """The stored games cannot be opened or added to. What is stored stays as it was."""


class StoreInUse(StoreError):
    """Another server holds the data folder."""


class NewerStore(StoreError):
    """A later release wrote the store."""


class DamagedStore(StoreError):
    """The file is not as it was written."""


class UnreadableGame(StoreError):
    """A game's rows are as they were written, and this release can make no game of them."""
