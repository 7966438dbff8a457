"""The notes that an exported GCG record carries.

Two of them mark scores that were recast for other programs. They are read back on import, so that the
table's own scores return. Records already written hold these words, so they must never change.
"""

import re

_BOXED_ENDING = "At the table the boxed ending was used"
_DEDUCTION = "points were taken from the opponent at the table"


def boxed_ending(value: int) -> str:
    """For a going-out line that was doubled."""
    return f"{_BOXED_ENDING}: one player gained {value} and the other lost {value}."


def is_boxed_ending(notes: list[str]) -> bool:
    """Whether one of a line's notes was written by `boxed_ending`."""
    return any(_BOXED_ENDING in note for note in notes)


def deduction(points: int) -> str:
    """For a bonus line that stands for the opponent's loss."""
    return f"Of these, {points} {_DEDUCTION}, and not given to this player."


def deducted(notes: list[str]) -> int:
    """The points in a note written by `deduction`, or 0."""
    match = re.search(rf"Of these, ([0-9]{{1,6}}) {_DEDUCTION}", " ".join(notes))
    return int(match[1]) if match else 0
