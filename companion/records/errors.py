"""What can be wrong with a record, a position or a tile set."""

from companion.errors import CompanionError


class RecordError(CompanionError):
    """A file or a line of text cannot be read as what it claims to be."""


def at_line(number: int, what: str, fault: object) -> RecordError:
    """`fault` is a sentence, or an error that holds one."""
    return RecordError(f"Line {number} of {what}: {fault}")
