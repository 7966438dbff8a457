"""What happened, as messages. Each names its player: a wrong name is how a missed pass shows."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce

from companion.messages import Message, sentences
from companion.rules import (
    Challenge,
    ChallengeMode,
    End,
    Game,
    Termination,
    Turn,
    TurnKind,
    is_blank,
    square_name,
)
from companion.rules.sheet import GIVING_UP
from companion.table.record import Record

_MOST_TILES_NAMED = 14
_HOUSE_KINDS = (TurnKind.HEAD_START, TurnKind.BLANK_SWAPPED, TurnKind.JOINED, TurnKind.LEFT)


def tile_name(tile: str) -> Message | str:
    if not is_blank(tile):
        return tile
    return Message("turn.named_blank", {"letter": tile.upper()}) if tile.islower() else Message("turn.blank")


def tile_names(tiles: Iterable[str]) -> list[Message | str]:
    return [tile_name(tile) for tile in tiles]


def scores(game: Game) -> Message:
    each = (
        Message("turn.score", {"name": name, "total": total})
        for name, total in zip(game.players, game.totals, strict=True)
    )
    return reduce(lambda first, second: Message("turn.scores", {"first": first, "second": second}), each)


def totals(game: Game) -> Message:
    return Message("turn.totals", {"scores": scores(game)})


def label(turn: Turn) -> Message | str:
    if turn.kind is TurnKind.PLAY and turn.play:
        return turn.play.word
    if turn.kind in GIVING_UP:
        return Message(f"results.label_{turn.kind}")
    return Message(f"rules.label_{turn.kind}" if turn.kind in _HOUSE_KINDS else f"turn.label_{turn.kind}")


def describe(game: Game, turn: Turn) -> Message:
    if turn.kind in _HOUSE_KINDS:
        return _house_line(game, turn)
    name, gains = {"name": game.players[turn.player]}, "gains" if turn.score >= 0 else "loses"
    word, points = turn.play.word.upper() if turn.play else "", abs(turn.score)
    match turn.kind:
        case TurnKind.PLAY:
            return Message("turn.played", {**name, "word": word, "points": turn.score})
        case TurnKind.RESIGNED | TurnKind.FORFEITED:
            return Message(f"results.line_{turn.kind}", name)
        case TurnKind.EXCHANGE if turn.exchanged is not None:
            return Message("turn.exchanged", {**name, "count": turn.exchanged})
        case TurnKind.WITHDRAWN:
            challenged = isinstance(game.events[turn.event], Challenge)
            return Message("turn.challenged_off" if challenged else "turn.taken_off", {**name, "word": word})
        case TurnKind.CHALLENGE | TurnKind.ADJUSTMENT | TurnKind.OVERTIME if turn.score:
            return Message(f"turn.line_{turn.kind}_{gains}", {**name, "points": points})
        case TurnKind.WENT_OUT | TurnKind.RACK_LEFT if turn.tiles:
            return Message(
                f"turn.racks_{turn.kind}", {**name, "points": points, "tiles": tile_names(turn.tiles)}
            )
    return Message(f"turn.line_{turn.kind}", name)


def _house_line(game: Game, turn: Turn) -> Message:
    """The sentence for a head start, a swapped blank, or a player who joined or left."""
    joined_with = turn.kind is TurnKind.JOINED and turn.score
    return Message(
        "rules.line_joined_with" if joined_with else f"rules.line_{turn.kind}",
        {
            "name": game.players[turn.player],
            "score": turn.score,
            "square": square_name(turn.square) if turn.square else "",
            "letter": "".join(turn.tiles),
        },
    )


def describe_last_event(game: Game) -> Message | None:
    """None if it wrote no line, as an ending with empty racks."""
    lines = [describe(game, turn) for turn in game.turns if turn.event == len(game.events) - 1]
    return sentences(*lines) if lines else None


def describe_last_turn(record: Record) -> Message:
    """The last entry, and who is taken to have passed just before it."""
    game, skipped = record.game, record.assumed_before(len(record.entries) - 1)
    names = [
        game.players[turn.player]
        for turn in game.turns
        if turn.event in skipped and turn.kind is TurnKind.PASS
    ]
    made = describe_last_event(game)
    assert made
    if names and record.entries[-1].laid_by is not None:
        return sentences(made, Message("turn.assumed", {"names": names, "count": len(names)}))
    return made


def describe_next(record: Record) -> Message:
    """The last entry, and whose turn it now is."""
    game = record.game
    return sentences(describe_last_turn(record), Message("turn.whose", {"name": game.players[game.to_move]}))


def describe_challenge(game: Game, challenger: int) -> Message:
    """What the challenge that is this game's last event did, and under which rule."""
    turn = next(turn for turn in game.turns if turn.event == len(game.events) - 1)
    name, mode = game.players[turn.player], game.rules.challenge
    if turn.kind is TurnKind.WITHDRAWN:
        return Message("challenge.comes_off", {"name": name})
    rule = Message(f"challenge.rule_{mode}")
    if mode is ChallengeMode.DOUBLE and all(game.rack_sizes[player] for player in game.playing):
        return Message("challenge.stands_turn_lost", {"name": game.players[challenger], "rule": rule})
    if turn.score:
        key = "challenge.stands_gains" if turn.score > 0 else "challenge.stands_loses"
        return Message(key, {"name": name, "points": abs(turn.score), "rule": rule})
    return Message("challenge.stands_free", {"rule": rule})


def describe_outcome(game: Game) -> Message:
    outcome = game.outcome
    assert outcome
    won = {"names": [game.players[seat] for seat in outcome.winners]}
    total = game.totals[outcome.winners[0]]
    others = [total for seat, total in enumerate(game.totals) if seat not in outcome.winners]
    if outcome.termination is Termination.RESIGNED:
        last = next(turn for turn in reversed(game.turns) if turn.kind in GIVING_UP)
        return sentences(describe(game, last), Message("results.wins", won))
    if outcome.is_draw:
        return Message("turn.draw", {**won, "total": total})
    if outcome.by_tie_break:
        return Message("turn.tie_break", {**won, "total": total})
    if not others:
        return Message("turn.finishes", {**won, "total": total})
    if max(others) >= total:
        return Message("results.wins_of_those_left", {**won, "total": total})
    return Message("turn.wins", {**won, "total": total, "second": max(others)})


def rack_warnings(game: Game) -> list[Message]:
    """Where the racks that an ending counted are not the tiles that the players must have held."""
    at, end = next(((at, each) for at, each in enumerate(game.events) if isinstance(each, End)), (0, None))
    if end is None or end.racks is None:
        return []
    offer = game.before(at).end_offer
    if offer and offer.termination is Termination.TARGET and not any(end.racks):
        return []
    held, unseen = Counter(tile for rack in end.racks for tile in rack), Counter(game.unseen)
    all_dealt = game.bag_size == 0 or end.went_out is not None
    faults = {"question.on_no_rack": unseen - held if all_dealt else None, "question.not_left": held - unseen}
    warnings = [
        Message(key, {"tiles": tile_names(tiles.elements()), "count": tiles.total()})
        if tiles.total() <= _MOST_TILES_NAMED
        else Message("question.many_uncounted", {"count": tiles.total()})
        for key, tiles in faults.items()
        if tiles
    ]
    short = [game.players[seat] for seat in game.playing if len(end.racks[seat]) < game.rack_sizes[seat]]
    return warnings + ([Message("results.racks_short", {"names": short})] if short and not all_dealt else [])
