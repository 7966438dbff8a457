"""What Quackle, Macondo and Woogles will refuse or misread in a game, however it is written."""

from collections import Counter
from collections.abc import Iterator

from companion.messages import Message
from companion.records.notation import LEXICONS
from companion.rules import BINGO_BONUS, RACK_SIZE, TILE_SETS, Game, Termination, TurnKind, face
from companion.rules.endings import SCORELESS_TURNS


def cautions(game: Game) -> Iterator[Message]:
    yield from _on_house_rules(game)
    yield from _on_turns(game)
    yield from _on_the_ending(game)
    if game.tile_set not in map(TILE_SETS.get, ("en", *LEXICONS)):
        yield Message("export.other_tiles", {"name": game.tile_set.name})


def _on_house_rules(game: Game) -> Iterator[Message]:
    kinds = {turn.kind for turn in game.turns}
    if len(game.players) != 2:
        yield Message("export.player_count", {"players": len(game.players)})
    if kinds & {TurnKind.JOINED, TurnKind.LEFT}:
        yield Message("export.seats_changed")
    if game.resigned:
        yield Message("results.not_in_gcg")
    if TurnKind.BLANK_SWAPPED in kinds:
        yield Message("export.blank_swap")
    if game.rules.bingo_bonus != BINGO_BONUS:
        yield Message("export.bingo_bonus", {"points": game.rules.bingo_bonus})
    if game.rules.target_score:
        yield Message("export.target")
    if game.rules.turn_seconds:
        yield Message("export.turn_timer")


def _on_turns(game: Game) -> Iterator[Message]:
    stages, bag = game.stages(), game.tile_set.bag()
    extra: Counter[str] = Counter()
    for turn in game.turns:
        before, after = stages[turn.event], stages[turn.event + 1]
        if turn.kind is TurnKind.PLAY and turn.play and turn.ends_turn:
            extra |= Counter(map(face, after.board.tiles.values())) - bag
            if turn.score != turn.play.score:
                yield Message("export.agreed_score")
        if turn.kind is TurnKind.RACK_LEFT or turn.kind is TurnKind.WENT_OUT:
            extra |= Counter(map(face, [*after.board.tiles.values(), *turn.tiles])) - bag
        if turn.kind is TurnKind.EXCHANGE and before.bag_size < RACK_SIZE:
            yield Message("export.late_exchange")
        if turn.ends_turn and before.scoreless_turns >= SCORELESS_TURNS:
            yield Message("export.scoreless_run")
    if extra:
        yield Message("export.extra_tiles", {"tiles": sorted(extra)})


def _on_the_ending(game: Game) -> Iterator[Message]:
    if not (outcome := game.outcome) or outcome.termination is Termination.RESIGNED:
        return
    counted = {turn.kind: turn for turn in game.turns if turn.tiles}
    out = counted.get(TurnKind.WENT_OUT)
    if out and len(game.players) == 2:
        if game.tile_set.size - len(game.board.tiles) > len(out.tiles):
            yield Message("export.out_too_soon")
    elif TurnKind.RACK_LEFT in counted:
        yield Message("export.racks_lost")
    elif not out:
        yield Message("export.uncounted_ending")
    if outcome.by_tie_break:
        yield Message("export.tie_break")
