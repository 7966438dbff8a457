"""The root of every error that is meant for a person to read."""


class CompanionError(Exception):
    """Bad input or a refused action. The message is one sentence that says what to do."""
