"""When a game seems over, how racks and overtime are settled, and who won."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.messages import Message
from companion.rules.clock import overtime_cost
from companion.rules.errors import IllegalAction
from companion.rules.events import End
from companion.rules.settings import GoingOut, Stalemate, Ties
from companion.rules.setup import Setup
from companion.rules.sheet import Sheet, Turn, TurnKind
from companion.rules.tiles import RACK_SIZE

PASSES_EACH = 2
SCORELESS_TURNS = 6

Racks = tuple[tuple[str, ...], ...]


class Termination(StrEnum):
    WENT_OUT = "went-out"
    STALEMATE = "stalemate"
    TARGET = "target"
    RESIGNED = "resigned"  # or forfeited, by all but one
    AGREED = "agreed"  # no legal play is left, or the table said so


@dataclass(frozen=True)
class EndOffer:
    """The game seems over. It is only an offer, because real sets lose and gain tiles."""

    termination: Termination
    went_out: int | None
    racks: Racks | None  # None: the players must say who holds which of the unseen tiles


@dataclass(frozen=True)
class Outcome:
    termination: Termination
    winners: tuple[int, ...]  # several in a draw
    by_tie_break: bool  # level at the end, and decided by the scores before the racks were counted

    @property
    def is_draw(self) -> bool:
        return len(self.winners) > 1


def scoreless_run(sheet: Sheet) -> list[Turn]:
    """The turns used up since the last play that stands, newest first."""
    run = []
    for turn in reversed(sheet.turns):
        if turn.kind is TurnKind.BOARD or (turn.kind is TurnKind.PLAY and not turn.withdrawn):
            break
        if turn.ends_turn:
            run.append(turn)
    return run


def is_stalemate(setup: Setup, sheet: Sheet) -> bool:
    run = scoreless_run(sheet)
    if setup.rules.stalemate is Stalemate.SIX_SCORELESS:
        return len(run) >= SCORELESS_TURNS
    needed = PASSES_EACH * len(sheet.playing)
    run = [turn for turn in run if turn.player not in sheet.left]
    return len(run) >= needed and all(turn.kind is TurnKind.PASS for turn in run[:needed])


def _target_reached(setup: Setup, sheet: Sheet) -> bool:
    totals = (
        total for player, total in enumerate(_totals_before_racks(sheet)) if player not in sheet.conceded
    )
    return 0 < setup.rules.target_score <= max(totals)


def _totals_before_racks(sheet: Sheet) -> list[int]:
    totals = list(sheet.totals)
    for turn in sheet.turns:
        if turn.kind in (TurnKind.WENT_OUT, TurnKind.RACK_LEFT):
            totals[turn.player] -= turn.score
    return totals


def end_offer(setup: Setup, sheet: Sheet) -> EndOffer | None:
    if sheet.over:
        return None
    if sheet.went_out is not None:
        return EndOffer(Termination.WENT_OUT, sheet.went_out, _last_rack(setup, sheet))
    if _target_reached(setup, sheet):
        return EndOffer(Termination.TARGET, None, ((),) * len(sheet.players))  # no rack is counted
    return EndOffer(Termination.STALEMATE, None, None) if is_stalemate(setup, sheet) else None


def _last_rack(setup: Setup, sheet: Sheet) -> Racks | None:
    """With two players and one of them out, the other holds every unseen tile."""
    unseen = setup.unseen(sheet.board)
    others = [player for player in sheet.playing if player != sheet.went_out]
    if len(others) > 1 or len(unseen) > RACK_SIZE:
        return None
    return tuple(unseen if player in others else () for player in range(len(sheet.players)))


def settle(setup: Setup, sheet: Sheet, end: End) -> Sheet:
    racks, went_out = end.racks, end.went_out
    if racks is None:
        offer = end_offer(setup, sheet)
        racks, went_out = offer.racks if offer else None, sheet.went_out
        if racks is None:
            raise IllegalAction(Message("rules.racks_unknown"))
    _check_racks(sheet, racks, went_out)
    for player, kind, score, tiles in _rack_lines(setup, sheet, racks, went_out):
        sheet = sheet.write(replace(sheet.line(player, kind, score), tiles=tiles))
    for player, seconds in enumerate(end.seconds_used[: len(sheet.players)]):
        if cost := overtime_cost(seconds, setup.rules):
            sheet = sheet.write(sheet.line(player, TurnKind.OVERTIME, -cost))
    return replace(sheet, over=True, challengeable=False)


def _check_racks(sheet: Sheet, racks: Racks, went_out: int | None) -> None:
    if len(racks) != len(sheet.players):
        raise IllegalAction(Message("rules.rack_for_each", {"count": len(sheet.players)}))
    for name, rack in zip(sheet.players, racks, strict=True):
        if len(rack) > RACK_SIZE:
            raise IllegalAction(
                Message("rules.rack_too_large", {"name": name, "count": len(rack), "most": RACK_SIZE})
            )
    for player in sheet.left:
        if racks[player]:
            raise IllegalAction(Message("rules.left_with_tiles", {"name": sheet.players[player]}))
    if went_out is not None:
        sheet.check_playing(went_out)
        if racks[went_out]:
            raise IllegalAction(Message("rules.finisher_has_tiles", {"name": sheet.players[went_out]}))


def _rack_lines(
    setup: Setup, sheet: Sheet, racks: Racks, went_out: int | None
) -> Iterator[tuple[int, TurnKind, int, tuple[str, ...]]]:
    value = setup.tile_set.value
    doubled = went_out is not None and setup.rules.going_out is GoingOut.DOUBLE and len(sheet.playing) == 2
    if went_out is not None:
        left = tuple(tile for rack in racks for tile in rack)
        yield went_out, TurnKind.WENT_OUT, value(left) * (2 if doubled else 1), left
    if not doubled:
        for player, rack in enumerate(racks):
            if rack:
                yield player, TurnKind.RACK_LEFT, -value(rack), rack


def outcome(setup: Setup, sheet: Sheet) -> Outcome | None:
    if not sheet.over:
        return None
    if sheet.conceded.intersection(sheet.playing):
        return Outcome(Termination.RESIGNED, tuple(set(sheet.playing) - sheet.conceded), by_tie_break=False)
    totals = {player: total for player, total in enumerate(sheet.totals) if player not in sheet.conceded}
    level = [player for player, total in totals.items() if total == max(totals.values())]
    winners = level
    if setup.rules.ties is Ties.BEFORE_ADJUSTMENT:
        before = _totals_before_racks(sheet)
        winners = [player for player in level if before[player] == max(before[other] for other in level)]
    if any(turn.kind is TurnKind.WENT_OUT for turn in sheet.turns):
        termination = Termination.WENT_OUT
    elif _target_reached(setup, sheet):
        termination = Termination.TARGET
    else:
        termination = Termination.STALEMATE if is_stalemate(setup, sheet) else Termination.AGREED
    return Outcome(termination, tuple(winners), by_tie_break=len(winners) < len(level))
