"""What happened, in words. Each sentence names its player: a wrong name is how a missed pass shows."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from companion.rules import Challenge, ChallengeMode, Game, Turn, TurnKind, is_blank

CHALLENGE_RULES = {
    ChallengeMode.DOUBLE: "the challenger loses their next turn",
    ChallengeMode.FIVE_PER_WORD: "the challenged player gains 5 for each word challenged",
    ChallengeMode.FIVE: "the challenged player gains 5",
    ChallengeMode.TEN: "the challenged player gains 10",
    ChallengeMode.MINUS_TEN: "the challenger loses 10",
    ChallengeMode.FREE: "nothing happens",
}
_LABELS = {
    TurnKind.PASS: "Pass",
    TurnKind.EXCHANGE: "Exchange",
    TurnKind.LOST_TURN: "Lost turn",
    TurnKind.WITHDRAWN: "Taken off",
    TurnKind.CHALLENGE: "Challenge",
    TurnKind.ADJUSTMENT: "Adjustment",
    TurnKind.BOARD: "Board taken",
    TurnKind.WENT_OUT: "Went out",
    TurnKind.RACK_LEFT: "Tiles left",
    TurnKind.OVERTIME: "Overtime",
}


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def tile_name(tile: str) -> str:
    if not is_blank(tile):
        return tile
    return f"a blank {tile.upper()}" if tile.isalpha() else "a blank"


def scores(game: Game) -> str:
    return ", ".join(f"{name} {total}" for name, total in zip(game.players, game.totals, strict=True))


def label(turn: Turn) -> str:
    return turn.play.word if turn.kind is TurnKind.PLAY and turn.play else _LABELS[turn.kind]


def describe(game: Game, turn: Turn) -> str:
    name = game.players[turn.player]
    word = turn.play.word.upper() if turn.play else ""
    change = f"gains {turn.score}" if turn.score >= 0 else f"loses {-turn.score}"
    match turn.kind:
        case TurnKind.PLAY:
            return f"{name} played {word} for {turn.score}."
        case TurnKind.PASS:
            return f"{name} passed."
        case TurnKind.EXCHANGE:
            tiles = {None: "tiles", 1: "1 tile"}.get(turn.exchanged, f"{turn.exchanged} tiles")
            return f"{name} exchanged {tiles}."
        case TurnKind.LOST_TURN:
            return f"{name} lost a turn for challenging a good play."
        case TurnKind.WITHDRAWN:
            challenged = isinstance(game.events[turn.event], Challenge)
            return f"{name}'s {word} was {'challenged' if challenged else 'taken'} off."
        case TurnKind.CHALLENGE:
            if turn.score == 0:
                return f"{name} challenged, and the play stands."
            reason = (
                "because the challenged play was good" if turn.score > 0 else "for challenging a good play"
            )
            return f"{name} {change} {reason}."
        case TurnKind.ADJUSTMENT:
            return f"{name} {change} by agreement."
        case TurnKind.BOARD:
            return "The board was taken as it lay."
        case TurnKind.WENT_OUT:
            return f"{name} went out" + (f" and {change} for {_rack(turn.tiles)}." if turn.tiles else ".")
        case TurnKind.RACK_LEFT:
            return f"{name} {change} for {_rack(turn.tiles)}."
        case TurnKind.OVERTIME:
            return f"{name} {change} for overtime."
        case _:
            assert_never(turn.kind)


def _rack(tiles: Sequence[str]) -> str:
    return listed(map(tile_name, tiles))


def describe_last_event(game: Game) -> str:
    return " ".join(describe(game, turn) for turn in game.turns if turn.event == len(game.events) - 1)


def describe_lifting(game: Game) -> str:
    """For a game whose last event took a play off with no challenge."""
    return f"{describe_last_event(game)} It is {game.players[game.to_move]}'s turn."


def describe_challenge(game: Game, challenger: int) -> str:
    """What the challenge that is this game's last event did, and under which rule."""
    turn = next(turn for turn in game.turns if turn.event == len(game.events) - 1)
    name, mode = game.players[turn.player], game.rules.challenge
    if turn.kind is TurnKind.WITHDRAWN:
        return (
            f"{name}'s play comes off and scores 0, and that turn is lost, as for any play that fails a "
            "challenge."
        )
    if mode is ChallengeMode.DOUBLE and 0 not in game.rack_sizes:
        result = f"{game.players[challenger]} loses their next turn"
    elif turn.score:
        result = f"{name} {'gains' if turn.score > 0 else 'loses'} {abs(turn.score)}"
    else:
        result = "no score changes"
    return f"The play stands, and {result} under the {mode} challenge rule."


def describe_outcome(game: Game) -> str:
    outcome = game.outcome
    assert outcome
    names = listed(game.players[seat] for seat in outcome.winners)
    total = game.totals[outcome.winners[0]]
    if outcome.is_draw:
        return f"{names} draw with {total}."
    if outcome.by_tie_break:
        return f"The scores are level at {total}, and {names} wins for leading before the racks were counted."
    runner_up = max(score for seat, score in enumerate(game.totals) if seat not in outcome.winners)
    return f"{names} wins, {total} to {runner_up}."
