"""The root of every error that is meant for a person to read."""

from companion.messages import Message, verbatim


class CompanionError(Exception):
    """Bad input or a refused action. Its argument is one sentence that says what to do."""

    @property
    def message(self) -> Message:
        return self.args[0] if self.args and isinstance(self.args[0], Message) else verbatim(str(self))


class NotFound(CompanionError):
    """What was asked for does not exist."""


class NotNow(CompanionError):
    """The request is sound, but the game, the camera or the disk is in no state for it."""


class TooLarge(CompanionError):
    """The input is past a limit on its size."""


class TooMany(CompanionError):
    """Too many of these are under way at once."""
