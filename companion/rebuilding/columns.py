"""One player's column of a paper score sheet, as people write it."""

import re
import unicodedata
from dataclasses import dataclass

from companion.errors import CompanionError
from companion.messages import Message
from companion.textfiles import quoted

MAX_TURNS = 100  # in one column; a long game gives a player 25

_DASHES = str.maketrans("−–—‒", "----")
_NUMBER = re.compile(r"(?P<points>[-+]?[0-9]{1,4})(?:\+(?P<bonus>[0-9]{1,2}))?\.?")
_NO_SCORE = re.compile(r"-+|[/x_∅]|p|pas|pass|ex|exch|exchange|swap", re.IGNORECASE)


class RebuildError(CompanionError):
    """A score sheet cannot be read, or fits no game on this board."""


@dataclass(frozen=True)
class Entry:
    """One line of a column."""

    points: int
    bonus: int = 0  # written after a plus, as in 28+5


@dataclass(frozen=True)
class Column:
    """A player's name, and what each of their lines added to their total."""

    name: str
    entries: tuple[Entry, ...]
    head_start: int = 0


def read_column(name: str, text: str, *, totals: bool = False, head_start: int = 0) -> Column:
    """`text` holds the player's turns in order, or with `totals` their running totals from the head start."""
    written = unicodedata.normalize("NFKC", text).translate(_DASHES)
    written = re.sub(r"=\s*-?[0-9]+\s*$", "", written)  # the sum under the column
    words = [word for word in re.split(r"[\s,;|()]+|(?<=[0-9])/(?=[0-9])", written) if word]
    if len(words) > MAX_TURNS:
        raise RebuildError(Message("rebuild.too_long", {"name": quoted(name), "most": MAX_TURNS}))
    entries: list[Entry] = []
    total = head_start
    for word in words:
        if _NO_SCORE.fullmatch(word):
            entry = Entry(0)
        elif number := _NUMBER.fullmatch(word):
            points = int(number["points"])
            # Under running totals, -8 and +16 are changes, and a lone 0 is a pass.
            is_total = totals and points and word[0] not in "+-"
            entry = Entry(points - total if is_total else points, int(number["bonus"] or 0))
        else:
            raise RebuildError(Message("rebuild.not_a_score", {"name": quoted(name), "text": quoted(word)}))
        entries.append(entry)
        total += entry.points + entry.bonus
    return Column(name, tuple(entries), head_start)
