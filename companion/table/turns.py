"""What people do in turn: type a play, pass, exchange, undo, and end the game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.rules import Board, Game, IllegalPlay, Place, Play, Square, place_typed_word, score_play
from companion.table import challenges, corrections, pending, sentences
from companion.table.errors import TableError
from companion.table.record import Source
from companion.table.sitting import Sitting


@dataclass(frozen=True)
class TypedPlay:
    """A play from a person: a coordinate and a word, or else tiles tapped onto the board."""

    at: str = ""
    word: str = ""
    tiles: Mapping[Square, str] | None = None

    def on(self, board: Board, game: Game) -> Play:
        tiles = (
            place_typed_word(board, self.at, self.word, game.tile_set) if self.tiles is None else self.tiles
        )
        return score_play(board, tiles, game.tile_set)

    def fitting(self, board: Board, game: Game) -> Play | None:
        try:
            return self.on(board, game)
        except IllegalPlay:
            return None


def play(sitting: Sitting, typed: TypedPlay, anyway: bool = False) -> Sitting:
    """`anyway` lets a play stand that the `void` mode would refuse."""
    if repeats_camera_play(sitting, typed):
        last = sitting.game.standing[-1]
        return corrections.replace_play(sitting, sitting.record.entries[last.event].id, typed.on)
    if not _absorbs_pending(sitting, typed):
        sitting = pending.settle(sitting)
    made = typed.on(sitting.game.board, sitting.game)
    if pending.is_refused(sitting, made) and not anyway:
        raise pending.refusal(sitting, made)
    entry = sitting.entry(Place(made.tiles))
    if sitting.pending:
        seen = sitting.pending.seen
        entry = replace(
            pending.entry_for(sitting, seen), event=entry.event, source=Source.TYPED, needs_review=False
        )
        sitting = pending.ignore(sitting.keeping(seen.photo))
    record = sitting.record.appended(entry)
    played = sitting.commit(sentences.describe_last_event(record.game), record)
    return played.dismissing(f"refused-{entry.id}") if anyway else played


def _absorbs_pending(sitting: Sitting, typed: TypedPlay) -> bool:
    """Whether the typed play is the pending one over again, rather than the reply to it."""
    if sitting.pending is None:
        return False
    game, shown = sitting.game, sitting.pending.seen.tiles
    instead = typed.fitting(game.board, game)
    if instead is None:
        return False
    shared = len(instead.tiles.keys() & shown.keys())
    return 2 * shared > len(shown) or typed.fitting(game.board.with_tiles(shown), game) is None


def repeats_camera_play(sitting: Sitting, typed: TypedPlay) -> bool:
    """The camera may make a play final while somebody is still typing it."""
    game = sitting.game
    if sitting.pending or not game.standing or game.standing[-1].event != len(game.events) - 1:
        return False
    assert game.last_play
    again = typed.fitting(game.board.without(game.last_play.tiles), game)
    by_camera = sitting.record.entries[-1].source is Source.CAMERA
    return by_camera and again is not None and again.tiles.keys() == game.last_play.tiles.keys()


def preview(sitting: Sitting, typed: TypedPlay) -> Play:
    """What `play` would score. It says nothing of whether the words are valid."""
    made = play(sitting, typed, anyway=True).game.last_play
    assert made
    return made


def confirm(sitting: Sitting, anyway: bool = False) -> Sitting:
    if sitting.pending is None:
        return replace(sitting, message="That play is already final.")
    if sitting.pending.refused and not anyway:
        raise pending.refusal(sitting, pending.scored(sitting, sitting.pending.seen))
    final = pending.make_final(sitting, even_if_refused=True)
    return final.dismissing(f"refused-{sitting.next_id}") if anyway else final


def pass_turn(sitting: Sitting) -> Sitting:
    return _act(sitting, Game.pass_turn, sentences.describe_last_event)


def exchange(sitting: Sitting, count: int | None = None) -> Sitting:
    return _act(sitting, lambda game: game.exchange(count), sentences.describe_last_event)


def withdraw(sitting: Sitting) -> Sitting:
    return _act(sitting, Game.withdraw, sentences.describe_lifting)


def end(
    sitting: Sitting, racks: Sequence[str | Sequence[str]] | None = None, went_out: int | None = None
) -> Sitting:
    seconds = (
        [round(used, 2) for used in sitting.clock.used_at(sitting.now)]
        if sitting.game.rules.clock_minutes
        else []
    )
    return _act(
        sitting,
        lambda game: game.end(racks, went_out, seconds),
        lambda game: f"{sentences.describe_last_event(game)} {sentences.describe_outcome(game)}".strip(),
    )


def _act(sitting: Sitting, action: Callable[[Game], Game], describe: Callable[[Game], str]) -> Sitting:
    sitting = pending.settle(sitting)
    game = action(sitting.game)
    return sitting.commit(describe(game), sitting.record.appended(sitting.entry(game.events[-1])))


def undo(sitting: Sitting) -> Sitting:
    """Takes back the latest thing that happened, which may be an open challenge or a pending play."""
    if sitting.scene.challenge and not sitting.pending:
        return challenges.cancel(sitting)
    return pending.make_final(sitting, even_if_refused=True).undo()


def redo(sitting: Sitting) -> Sitting:
    return pending.withdraw(sitting).redo()


def set_clock(sitting: Sitting, running: bool) -> Sitting:
    if not sitting.game.rules.clock_minutes:
        raise TableError("This game has no clock; choose one when you start a game.")
    return replace(sitting, paused=not running).note(
        "The clock is running." if running else "The clock is paused."
    )
