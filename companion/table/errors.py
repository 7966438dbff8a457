"""What the table refuses, beyond what the rules do."""

from companion.errors import CompanionError, NotFound, NotNow


class TableError(CompanionError):
    """The table cannot do that now."""


class NoSuchGame(TableError, NotFound):
    """No stored game has that id."""


class Conflict(TableError, NotNow):
    """The request was meant for a moment of the game that has passed."""


class Stale(Conflict):
    """Its sender has not seen the game as it is now."""


class ChallengeOpen(Conflict):
    """A challenge must be settled first."""


class TableInUse(Conflict):
    """It would put an unfinished game aside, and its sender wanted to be asked."""
