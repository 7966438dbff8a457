"""The text of a GCG record, split into its players and its events. No rule of the game is applied here."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from companion.messages import Message
from companion.records import gcg_notes
from companion.records.errors import RecordError, at_line
from companion.records.notation import declared_language
from companion.rules import BadSetup, Rules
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
# A pass, an exchange or a withdrawal may leave its score out. A number with no sign is then the total.
_UNSCORED = re.compile(r"((?:[^\s-]\S* )?-\S*)( [0-9]{1,6})?")


class Kind(Enum):
    """The events that GCG knows, and those that our own notes add."""

    PLAY = auto()
    PASS = auto()
    EXCHANGE = auto()
    WITHDRAWN = auto()
    BONUS = auto()
    WENT_OUT = auto()
    RACK_LEFT = auto()
    OVERTIME = auto()
    HELD = auto()  # a #rack line
    SWAPPED = auto()
    JOINED = auto()
    LEFT = auto()
    CONCEDED = auto()
    WENT_OUT_UNCOUNTED = auto()
    ENDED = auto()


TURNS = (Kind.PLAY, Kind.PASS, Kind.EXCHANGE)
_NOTED = {
    gcg_notes.SWAPPED: Kind.SWAPPED,
    gcg_notes.JOINED: Kind.JOINED,
    gcg_notes.LEFT: Kind.LEFT,
    gcg_notes.WENT_OUT: Kind.WENT_OUT_UNCOUNTED,
    gcg_notes.ENDED: Kind.ENDED,
    **dict.fromkeys(gcg_notes.CONCEDED.values(), Kind.CONCEDED),
}


@dataclass
class Line:
    """One event as it was written."""

    number: int
    player: int
    kind: Kind
    rack: str = ""
    at: str = ""  # a play's coordinate
    tiles: str = ""  # a play's word, what was exchanged, or the rack that is counted at the end
    score: int = 0
    total: int | None = None
    notes: list[str] = field(default_factory=list)  # those that our own export wrote
    comments: list[str] = field(default_factory=list)  # on a turn: the lines of anybody else's notes


@dataclass(frozen=True)
class Transcript:
    """A whole record. `what` names it in errors."""

    what: str | Message
    players: tuple[str, ...]
    lines: tuple[Line, ...]
    language: str = ""  # empty if the record does not say
    settings: Mapping[str, object] = field(default_factory=dict)  # those that a note gives
    nicks: tuple[str, ...] = ()  # folded


def parse_gcg(text: str, what: str | Message) -> Transcript:
    """Unknown pragmas are passed over. A record that declares no players gets them from its events."""
    whole = [" ".join(row.split()) for row in text.split("\n")]
    rows = [row.replace("−", "-")[:_LONGEST_LINE] for row in whole]
    names = _declared_players(rows, what)
    declared = bool(names)
    lines: list[Line] = []
    pragmas: dict[str, str] = {}
    settings: dict[str, object] = {}
    in_free_text = in_comment = False
    comments: list[str] = []  # of the latest turn, or for the first one
    for number, row in enumerate(rows, 1):
        nick, colon, event = (part.strip() for part in row.removeprefix(">").partition(":"))
        known = nick.casefold() in names or not declared
        if row.startswith("#"):
            in_free_text = bool(_FREE_TEXT.match(row))
            pragma, _, value = row[1:].partition(" ")
            pragmas[pragma.lower()] = value
            in_comment = False
            if noted := _noted_event(number, pragma.lower(), value, list(names)):
                lines.append(noted)
            elif pragma.lower() == "note" and not gcg_notes.is_ours(value):
                in_comment = True
                comments += whole[number - 1].split(" ", 1)[1:]
            elif pragma.lower() == "note":
                settings |= _noted_settings(number, value, what)
                if lines:
                    lines[-1].notes.append(value)
        # A note may quote someone with >, as mail does.
        elif row.startswith(">") and colon and (known or not in_free_text or _EVENT.fullmatch(event)):
            if not known:
                raise at_line(number, what, Message("records.not_a_player", {"nick": quoted(nick)}))
            names.setdefault(nick.casefold(), nick)
            lines.append(_parse_event(number, list(names).index(nick.casefold()), event, what))
            if lines[-1].kind in TURNS:
                is_first = not any(line.kind in TURNS for line in lines[:-1])
                comments = lines[-1].comments = comments if is_first else []
            in_free_text = in_comment = False
        elif row and (not in_free_text or _looks_like_an_event(row, names)):
            raise at_line(number, what, Message("records.not_gcg", {"text": quoted(row)}))
        elif row and in_comment:
            comments.append(whole[number - 1])
        if len(lines) > MAX_EVENTS:
            raise at_line(number, what, Message("records.too_many_events", {"most": str(MAX_EVENTS)}))
    if not names:
        raise RecordError(Message("records.no_game", {"what": what}))
    language = declared_language(pragmas.get("tile-distribution", ""), pragmas.get("lexicon", ""))
    return Transcript(what, _distinct_names(names), tuple(lines), language, settings, tuple(names))


def _noted_event(number: int, pragma: str, value: str, nicks: list[str]) -> Line | None:
    """An event that a pragma stands for."""
    if pragma in (racks := [f"rack{seat + 1}" for seat in range(len(nicks))]):
        return Line(number, racks.index(pragma), Kind.HELD, value)
    for template, kind in _NOTED.items() if pragma == "note" and nicks else ():
        facts = gcg_notes.facts_in([value], template)
        if facts is not None and (nick := facts.get("nick", nicks[0]).casefold()) in nicks:
            at, tiles = facts.get("square", ""), facts.get("tile", "")
            return Line(number, nicks.index(nick), kind, at=at, tiles=tiles, notes=[value])
    return None


def _noted_settings(number: int, note: str, what: str | Message) -> dict[str, object]:
    settings = gcg_notes.settings_in(note)
    try:
        Rules().with_settings(**settings)
    except BadSetup as error:
        raise at_line(number, what, error) from None
    return settings


def _declared_players(rows: list[str], what: str | Message) -> dict[str, str]:
    """Full names by folded nick, in the order of their numbers."""
    seats: dict[int, tuple[str, str]] = {}
    for number, row in enumerate(rows, 1):
        if match := _PLAYER.fullmatch(row):
            seat, nick = int(match[1]), match[2]
            if not nick or ":" in nick:
                raise at_line(number, what, Message("records.bad_nick"))
            if seat in seats or nick.casefold() in dict(seats.values()):
                raise at_line(number, what, Message("records.declared_twice"))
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


def _parse_event(number: int, player: int, event: str, what: str | Message) -> Line:
    if (unscored := _UNSCORED.fullmatch(event)) and unscored[2] != " 0":
        event = f"{unscored[1]} +0{unscored[2] or ''}"
    match = _EVENT.fullmatch(event)
    if not match:
        raise at_line(number, what, Message("records.not_an_event", {"text": quoted(event)}))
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
