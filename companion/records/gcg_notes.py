"""The notes that an exported GCG record carries.

They mark scores that were recast for other programs, and what GCG has no line for. They are read back on
import, so that the table's own game returns. Records already written hold these words, so they must
never change.
"""

import re
from collections.abc import Iterable, Mapping

PLACEHOLDERS = "The rack was not seen: these tiles are placeholders."
UNCOUNTED_PLACEHOLDERS = f"{PLACEHOLDERS} So is their number."
PARTLY_GUESSED = "The rack was not seen: the tiles that were never played are placeholders."
UNNAMED_BLANK = "Nobody named this blank: its {letter} is a placeholder."
AGREED_SCORE = "The table agreed on this score; the tiles make {score}."
AGREED_POINTS = "This includes points that the table agreed on outside a challenge."
STARTING_POINTS = "This includes points that the player began with."
DEDUCTION = (
    "Of these, {points} points were taken from the opponent at the table, and not given to this player."
)
BOXED_ENDING = "At the table the boxed ending was used: one player gained {gain} and the other lost {loss}."
TABLE_SCORE = "The score at the table was {totals}."
SWAPPED = "The blank on {square} was swapped here for a real {tile}."
JOINED = "{nick} joined the game here."
LEFT = "{nick} left the game here."
CONCEDED = {
    "left": "{nick} left the game here, and cannot win.",
    "resigned": "{nick} resigned here.",
    "forfeited": "{nick} forfeited the game here.",
}
WENT_OUT = "{nick} went out here, and no rack was counted."
ENDED = "The game ended here, and no rack was counted."
RULES = "Rules at the table: {settings}."

_TEMPLATES = (
    *(PLACEHOLDERS, UNCOUNTED_PLACEHOLDERS, PARTLY_GUESSED, UNNAMED_BLANK, AGREED_SCORE, AGREED_POINTS),
    *(STARTING_POINTS, DEDUCTION, BOXED_ENDING, TABLE_SCORE, SWAPPED, JOINED, LEFT, WENT_OUT, ENDED, RULES),
    *CONCEDED.values(),
)
_FIELDS = {"points": "[0-9]{1,6}", "totals": "[-0-9 to]+", "settings": ".+"}  # any other is one word


def facts_in(notes: Iterable[str], template: str) -> dict[str, str] | None:
    """What was filled into a template, if one of the notes was made from it."""
    pattern = re.sub(r"{(\w+)}", lambda name: rf"(?P<{name[1]}>{_FIELDS.get(name[1], '[^ ]+')})", template)
    return next((match.groupdict() for note in notes if (match := re.fullmatch(pattern, note))), None)


def is_ours(note: str) -> bool:
    return any(facts_in([note], template) is not None for template in _TEMPLATES)


def rules(settings: Mapping[str, object]) -> str:
    """For the settings that no other line gives away."""
    return RULES.format(settings=", ".join(f"{key}={str(value).lower()}" for key, value in settings.items()))


def settings_in(note: str) -> dict[str, object]:
    """The settings in a note written by `rules`."""
    pairs = re.findall(r"(\w+)=([a-z-]+|[0-9]{1,6})", note) if facts_in([note], RULES) else []
    flags = {"true": True, "false": False}
    return {key: int(value) if value.isdigit() else flags.get(value, value) for key, value in pairs}
