"""The text of a GCG record, split into its players and its events. No rule of the game is applied here."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from companion.records.errors import RecordError, at_line
from companion.textfiles import quoted

MAX_EVENTS = 1000  # a long game has 60
_LONGEST_LINE = 400  # characters kept; past them there can only be commentary

_PLAYER = re.compile(r"#player([1-9])(?: (\S+))?(?: (.*))?", re.IGNORECASE)
_FREE_TEXT = re.compile(r"#(note|description|title|comment)", re.IGNORECASE)
_EVENT = re.compile(
    r"""(?:(?P<rack>\S+)\ )??
        (?: (?P<at>\d+[a-z]|[a-z]\d+)\ (?P<word>\S+) | (?P<dash>-\S*) | \((?P<brackets>\S*)\) )
        \ (?P<score>\+?-?[0-9]{1,6})
        (?:\ (?P<total>[-+]?[0-9]{1,6}))?
        (?:\ .*)?""",
    re.VERBOSE | re.IGNORECASE,
)


class Kind(Enum):
    """The events that GCG knows."""

    PLAY = auto()
    PASS = auto()
    EXCHANGE = auto()
    WITHDRAWN = auto()
    BONUS = auto()
    WENT_OUT = auto()
    RACK_LEFT = auto()
    OVERTIME = auto()


@dataclass
class Line:
    """One event as it was written."""

    number: int
    player: int
    kind: Kind
    rack: str
    at: str  # a play's coordinate
    tiles: str  # a play's word, what was exchanged, or the rack that is counted at the end
    score: int
    total: int | None
    notes: list[str] = field(default_factory=list)  # the first line of each


@dataclass(frozen=True)
class Transcript:
    """A whole record. `what` names it in errors."""

    what: str
    players: tuple[str, ...]
    lines: tuple[Line, ...]


def parse_gcg(text: str, what: str) -> Transcript:
    """Unknown pragmas are passed over. A record that declares no players gets them from its events."""
    rows = [" ".join(row.replace("−", "-").split())[:_LONGEST_LINE] for row in text.split("\n")]
    names = _declared_players(rows, what)
    declared = bool(names)
    lines: list[Line] = []
    in_free_text = False
    for number, row in enumerate(rows, 1):
        nick, colon, event = (part.strip() for part in row.removeprefix(">").partition(":"))
        known = nick.casefold() in names or not declared
        if row.startswith("#"):
            in_free_text = bool(_FREE_TEXT.match(row))
            if lines and row.lower().startswith("#note"):
                lines[-1].notes.append(row)
        # A note may quote someone with >, as mail does.
        elif row.startswith(">") and colon and (known or not in_free_text or _EVENT.fullmatch(event)):
            if not known:
                raise at_line(number, what, f"{quoted(nick)} is not a player; check the #player lines.")
            if len(lines) == MAX_EVENTS:
                raise at_line(number, what, f"A record can have up to {MAX_EVENTS} events; keep one game.")
            names.setdefault(nick.casefold(), nick)
            lines.append(_parse_event(number, list(names).index(nick.casefold()), event, what))
            in_free_text = False
        elif row and (not in_free_text or _looks_like_an_event(row, names)):
            fault = f"{quoted(row)} is not GCG; an event looks like >ann: AHMNU 8D HUMAN +28 28."
            raise at_line(number, what, fault)
    if not names:
        raise RecordError(f"There is no game in {what}; choose a GCG or JSON record.")
    return Transcript(what, _distinct_names(names), tuple(lines))


def _declared_players(rows: list[str], what: str) -> dict[str, str]:
    """Full names by folded nick, in the order of their numbers."""
    seats: dict[int, tuple[str, str]] = {}
    for number, row in enumerate(rows, 1):
        if match := _PLAYER.fullmatch(row):
            seat, nick = int(match[1]), match[2]
            if not nick or ":" in nick:
                raise at_line(
                    number, what, "A player needs a nick with no colon, as in #player1 ann Ann Lee."
                )
            if seat in seats or nick.casefold() in dict(seats.values()):
                raise at_line(
                    number, what, "That player is already declared; keep one game, with distinct nicks."
                )
            seats[seat] = nick.casefold(), match[3] or nick
    return dict(seats[seat] for seat in sorted(seats))


def _distinct_names(names: dict[str, str]) -> tuple[str, ...]:
    if len({name.casefold() for name in names.values()}) == len(names):
        return tuple(names.values())
    return tuple(f"{name} ({nick})" for nick, name in names.items())


def _looks_like_an_event(row: str, nicks: Iterable[str]) -> bool:
    """An event that lost its > or its colon must not vanish into the note above it."""
    first, _, rest = row.partition(" ")
    marked = first.startswith(">") or first.endswith(":")
    return marked and first.strip(">:").casefold() in nicks and bool(_EVENT.fullmatch(rest))


def _parse_event(number: int, player: int, event: str, what: str) -> Line:
    match = _EVENT.fullmatch(event)
    if not match:
        fault = f"{quoted(event)} is not an event; a play looks like AHMNU 8D HUMAN +28 28."
        raise at_line(number, what, fault)
    kind, tiles = _kind_and_tiles(match)
    score, total = int(match["score"].lstrip("+")), int(match["total"]) if match["total"] else None
    return Line(number, player, kind, match["rack"] or "", match["at"] or "", tiles, score, total)


def _kind_and_tiles(match: re.Match[str]) -> tuple[Kind, str]:
    if match["word"]:
        return Kind.PLAY, match["word"].replace("(", "").replace(")", "")
    if dash := match["dash"]:
        return {"-": (Kind.PASS, ""), "--": (Kind.WITHDRAWN, "")}.get(dash, (Kind.EXCHANGE, dash[1:]))
    tiles = match["brackets"]
    if kind := {"challenge": Kind.BONUS, "time": Kind.OVERTIME}.get(tiles.lower()):
        return kind, ""
    # A rack of blanks costs nothing, so its line has no minus sign to go by.
    lost = "-" in match["score"] or (match["rack"] == tiles and not int(match["score"]))
    return Kind.RACK_LEFT if lost else Kind.WENT_OUT, tiles
