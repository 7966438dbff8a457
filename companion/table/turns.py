"""What people do as a game goes on: play, pass, exchange, come and go, undo, and end it."""

from collections.abc import Callable
from dataclasses import replace

from companion.messages import Message, sentences
from companion.rules import Clock, Game, Square, events
from companion.rules.schema import LooseTiles, Model, Number, Text
from companion.table import challenges, corrections, pending
from companion.table.corrections import TypedPlay
from companion.table.errors import Stale, TableError
from companion.table.origin import moved_on
from companion.table.phases import Command, InPlay, Rewrite
from companion.table.record import Record, Source
from companion.table.sentences import describe_last_event, describe_last_turn, describe_next, describe_outcome
from companion.table.state import Change, GameState
from companion.words.blanks import letters_for_blanks


class Play(TypedPlay, InPlay):
    anyway: bool | None = None  # lets a play stand that the `void` mode would refuse
    player: Number | None = None  # who its sender was told would get the score

    def apply(self, state: GameState) -> GameState:
        if self._repeats_camera_play(state):
            return corrections.replace_play(state, state.record.entries[-1].id, self)
        if not self._absorbs_pending(state):
            if self.player not in (None, state.shown_game.to_move):
                raise moved_on(state)
            state = pending.settle(state)
        made = self.on(state.game.board, state.game)
        if pending.is_refused(state, made) and not self.anyway:
            raise pending.refusal(state, made)
        entry = state.entry(events.Place(made.tiles))
        if state.camera.pending:
            seen = state.camera.pending.seen
            entry = replace(
                state.seen_entry(seen), event=entry.event, source=Source.TYPED, needs_review=False
            )
            state = pending.ignore(state.keeping(seen.photo))
        record = state.record.with_play(entry, entry.id + 1)
        played = state.commit(describe_last_turn(record), record)
        return played.dismissing(f"refused-{entry.id}") if self.anyway else played

    def _absorbs_pending(self, state: GameState) -> bool:
        """Whether this is the pending play over again, rather than the reply to it."""
        game, instead = state.game, self.fitting(state.game.board, state.game)
        if state.camera.pending is None or instead is None:
            return False
        shown = state.camera.pending.seen.tiles
        shared = len(instead.tiles.keys() & shown.keys())
        return 2 * shared > len(shown) or self.fitting(game.board.with_tiles(shown), game) is None

    def _repeats_camera_play(self, state: GameState) -> bool:
        """The camera may make a play final while somebody is still typing it."""
        game = state.game
        if state.camera.pending or not game.last_play or game.standing[-1].event != len(game.events) - 1:
            return False
        again = self.fitting(game.board.without(game.last_play.tiles), game)
        by_camera = state.record.entries[-1].source is Source.CAMERA
        return by_camera and again is not None and again.tiles.keys() == game.last_play.tiles.keys()


class Confirm(Command):
    anyway: bool | None = None

    def apply(self, state: GameState) -> GameState:
        if state.camera.pending is None:
            return state.replying(Message("table.already_final"))
        if state.camera.pending.refused and not self.anyway:
            raise pending.refusal(state, state.game.score(state.camera.pending.seen.tiles))
        final = pending.make_final(state, even_if_refused=True)
        return final.dismissing(f"refused-{state.next_id}") if self.anyway else final


class Pass(InPlay):
    player: Number | None = None

    def apply(self, state: GameState) -> GameState:
        return _sit_out(state, self.player, Game.pass_turn)


class Exchange(InPlay):
    count: Number | None = None
    player: Number | None = None

    def apply(self, state: GameState) -> GameState:
        return _sit_out(state, self.player, lambda game: game.exchange(self.count))


def _sit_out(state: GameState, player: int | None, action: Callable[[Game], Game]) -> GameState:
    """If a play is pending under the name of the `player` who sits out, it was the next player's."""
    if player in (None, state.shown_game.to_move):
        return _act(state, action, describe_last_turn)
    if not state.camera.pending or player != state.game.to_move:
        raise moved_on(state)
    reply = replace(state.camera.pending.seen, player=None)
    return pending.show(_act(state.with_camera(pending=None), action, describe_last_turn), reply)


def _act(
    state: GameState, action: Callable[[Game], Game], describe: Callable[[Record], Message]
) -> GameState:
    state = pending.settle(state)
    record = state.record.appended(state.entry(action(state.game).events[-1]))
    return state.commit(describe(record), record)


class Withdraw(InPlay):
    def apply(self, state: GameState) -> GameState:
        return _act(state, Game.withdraw, describe_next)


class Join(InPlay):
    name: Text
    score: Number | None = None

    def apply(self, state: GameState) -> GameState:
        return _act(state, lambda game: game.join(self.name, self.score or 0), describe_next)


class Leave(InPlay):
    player: Number

    def apply(self, state: GameState) -> GameState:
        return _act(state, lambda game: game.leave(self.player), describe_next)


class SwapBlank(InPlay):
    row: Number
    col: Number
    letter: Text | None = None  # for a blank that has none yet

    def apply(self, state: GameState) -> GameState:
        return swap_blank(pending.settle(state), (self.row, self.col), self.letter, Source.TYPED)


def swap_blank(state: GameState, square: Square, letter: str | None, source: Source) -> GameState:
    real = state.game.swap_blank(square, letter).board.tiles[square]
    record = state.record.with_tile(square, real.lower()).appended(
        state.entry(events.SwapBlank(square), source)
    )
    return state.commit(describe_last_turn(record), record, by_camera=source is Source.CAMERA)


class Resign(InPlay):
    player: Number
    forfeit: bool | None = None

    def apply(self, state: GameState) -> GameState:
        state = pending.settle(state)
        entry = state.entry(state.game.resign(self.player, bool(self.forfeit)).events[-1])
        if not (record := state.record.appended(entry)).game.is_over:
            return state.commit(describe_next(record), record)
        return state.commit(describe_outcome(record.game), with_blanks_named(state).appended(entry))


class ShownResult(Model):
    totals: list[Number]
    winners: list[Number]


class End(InPlay):
    """With neither `went_out` nor `nobody_out`, the racks say who went out."""

    racks: list[LooseTiles] | None = None
    went_out: Number | None = None
    nobody_out: bool | None = None
    shown: ShownResult | None = None  # the preview that a person accepted; any other result is refused

    def apply(self, state: GameState) -> GameState:
        state = pending.settle(state)
        seconds = state.clocks.seconds_used() if state.game.rules.clock_minutes else ()
        game = state.game.end(self.racks, self.went_out, seconds, bool(self.nobody_out))
        assert game.outcome
        lines, outcome = describe_last_event(game), describe_outcome(game)
        if self.shown not in (
            None,
            ShownResult(totals=list(game.totals), winners=list(game.outcome.winners)),
        ):
            raise Stale(Message("results.changed"))
        record = with_blanks_named(state).appended(state.entry(game.events[-1]))
        return state.commit(sentences(lines, outcome) if lines else outcome, record)


def with_blanks_named(state: GameState) -> Record:
    """Gives each unnamed blank its letter, where the list leaves just one."""
    record, game, word_list = state.record, state.game, state.word_list
    choices = {} if word_list is None else letters_for_blanks(game.board, game.tile_set, word_list)
    for square, letters in choices.items():
        if len(letters) == 1:
            record = record.with_tile(square, letters[0].lower())
    return record


class Undo(Command):
    """Takes back the latest thing that happened, which may be an open challenge or a pending play."""

    def apply(self, state: GameState) -> GameState:
        if state.scene.challenge and not challenges.is_overtaken(state):
            return challenges.CancelChallenge().apply(state)
        state = pending.make_final(state, even_if_refused=True)
        if not state.history.done:
            raise TableError(Message("table.nothing_to_undo"))
        last = state.history.done[-1]
        undone = state.commit(Message("table.undone", {"action": last.message}), last.before, op="undo")
        return undone if state.history.undone else _time_to_player_on_turn(undone, last)


class Redo(Rewrite):
    def apply(self, state: GameState) -> GameState:
        if not state.history.undone:
            raise TableError(Message("table.nothing_to_redo"))
        last, state = state.history.undone[-1], pending.withdraw(state)
        redone = state.commit(Message("table.redone", {"action": last.message}), last.after, op="redo")
        return redone if redone.history.undone else _time_to_player_on_turn(redone, last)


def _time_to_player_on_turn(state: GameState, change: Change) -> GameState:
    """A pass that is undone never ended the turn, so the time since is its player's. Redo hands it back."""
    clock, now, entries = state.clocks.game, state.clocks.now, change.after.entries
    if not entries or entries[:-1] != change.before.entries or len(change.seconds_used) != len(clock.used):
        return state
    if not isinstance(entries[-1].event, events.Pass | events.Exchange):
        return state
    used = list(change.seconds_used)
    used[state.game.to_move] += max(0.0, sum(clock.used_at(now)) - sum(used))
    return state.with_clocks(game=Clock(tuple(used), clock.running, now))


class SetClock(Command):
    running: bool
    hold: bool | None = None  # stops it only until the next turn, and leaves a pause as it is

    def apply(self, state: GameState) -> GameState:
        if not (state.game.rules.clock_minutes or state.game.rules.turn_seconds):
            raise TableError(Message("table.no_clock"))
        text = Message("table.clock_running" if self.running else "table.clock_paused")
        if self.hold:
            return state.with_clocks(held=None if self.running else len(state.shown_game.turns)).note(text)
        return state.with_clocks(paused=not self.running, held=None).note(text)
