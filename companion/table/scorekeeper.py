"""Keeps one board's current game: takes commands and proposals, stores them, and tells listeners."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from companion.errors import CompanionError
from companion.messages import Message, sentences, verbatim
from companion.rules import Game
from companion.rules.schema import Json
from companion.storage.archive import CURRENT_GAME, Archive
from companion.storage.errors import StoreError, UnreadableGame
from companion.table import commands, following, history, log_format, pending, phases
from companion.table.commands import Command
from companion.table.errors import Conflict
from companion.table.origin import LastPass, Origin
from companion.table.rows import message_from_data, message_to_data
from companion.table.state import Announcement, GameState
from companion.table.summary import Summary, summary
from companion.tracking.proposals import Position, Proposal
from companion.words import WordLibrary


@dataclass(frozen=True)
class Reply:
    game_id: str
    outcome: Message

    @property
    def message(self) -> str:
        return str(self.outcome)


@dataclass(frozen=True)
class Snapshot:
    """All that a page shows. It never changes, so it is presented outside any lock."""

    serial: int  # grows with every change, and across restarts
    notices: tuple[Message, ...]
    state: GameState | None


class Scorekeeper:
    """Thread-safe. An action returns only once it is on disk, and one that raises has changed nothing.

    Its lock is this board's alone. Take it before the archive's, never after.
    """

    def __init__(
        self, archive: Archive, word_library: WordLibrary, now: Callable[[], float], board: str
    ) -> None:
        self.board = board
        self.word_library = word_library
        self._archive = archive
        self._now = now
        self._changed = threading.Condition()
        self._closed = False
        self._last_pass: LastPass | None = None
        self._store_problem: Message | None = None
        self._snapshot = Snapshot(time.time_ns() // 1_000_000, (), None)
        resumed, game_id = None, archive.recall(CURRENT_GAME + board)
        try:
            resumed = self._with_word_list(history.load(archive, game_id)) if game_id else None
        except UnreadableGame as error:
            self._store_problem = error.message
        with self._changed:
            self._publish(resumed)

    def close(self) -> None:
        with self._changed:
            if not self._closed and self._state and self._state.clock.running is not None:
                with suppress(StoreError):
                    self.run(lambda state: state.note(Message("table.clock_closed")))
            self._closed = True
            self._changed.notify_all()

    # Reading takes no lock, so it never waits for the disk.

    @property
    def _state(self) -> GameState | None:
        return self._snapshot.state

    @property
    def game(self) -> Game | None:
        state = self._state
        return state.game if state else None

    def snapshot(self) -> Snapshot:
        latest = self._snapshot
        return replace(latest, state=replace(latest.state, now=self._now())) if latest.state else latest

    def current(self) -> GameState:
        state = self.snapshot().state
        if state is None:
            raise Conflict(Message("table.no_game"))
        return state

    def is_current(self, game_id: str) -> bool:
        state = self._state
        return state is not None and state.id == game_id

    def summary(self) -> Summary:
        return summary(self._state)

    def position(self) -> Position | None:
        state = self._state
        return following.position(state) if state else None

    def changes(self, patience: float) -> Iterator[Snapshot | None]:
        """A snapshot now and after each change, or None after `patience` quiet seconds, until closed."""
        seen = None
        while True:
            with self._changed:
                if seen == self._snapshot.serial and not self._closed:
                    self._changed.wait(patience)
                if self._closed:
                    return
                latest = self.snapshot() if seen is None else self._snapshot
            yield None if seen == latest.serial else latest
            seen = latest.serial

    # Changing the current game.

    def apply(self, proposals: Sequence[Proposal], position: Position) -> bool:
        """Drops the proposals, and answers False, if the board has changed since `position`."""
        with self._changed:
            current = not self._closed and position == self.position()
            if current and proposals:
                self.run(lambda state: following.apply(state, proposals))
            return current

    def run(self, command: Command | Callable[[GameState], GameState], origin: Origin | None = None) -> Reply:
        """Carries out a command. A plain function of the state is run in any phase."""
        origin, passes = origin or Origin(), isinstance(command, commands.Pass)
        with self._changed:
            if reply := self._earlier_reply(origin):
                return reply
            before = self.current()
            origin.check(before)
            if passes and self._last_pass:
                self._last_pass.check_echo(origin, before)
            after = phases.carry_out(command, before) if isinstance(command, Command) else command(before)
            if (after.record.word_list, after.word_list) != (before.record.word_list, before.word_list):
                after = self._with_word_list(after)
            after = after.with_clock_set()
            reply = Reply(after.id, after.reply or verbatim(""))
            if after.unsaved:
                with self._saving(origin, reply):
                    self._append(after)
            if passes:
                self._last_pass = LastPass(origin.page, after)
            if after != before:
                self._publish(after)
            return reply

    def refresh_word_list(self) -> None:
        with self._changed:
            if self._state:
                self._publish(self._with_word_list(self.current()).with_clock_set())

    # Changing which game is current.

    def start(self, state: GameState, origin: Origin, remember: Json, once: bool = False) -> Reply:
        """Stores a fresh game, and `remember`'s settings. With `once`, a second tap starts no second one."""
        players = list(state.game.players)
        message = Message("table.started", {"players": players, "first": players[0], "count": len(players)})
        with self._changed:
            if reply := self._earlier_reply(origin):
                return reply
            if once and self._state and (self._state.record, self._state.revision) == (state.record, 0):
                return Reply(self._state.id, message)
            origin.check_takeover(self._state)
            with self._saving(origin, Reply(state.id, message)):
                self._store_new(state, message)
                self._switch_to(state.id)
                for key, value in remember.items():
                    self._archive.remember(key, value)
            announced = replace(state, now=self._now(), announcement=Announcement(state.id, message))
            self._publish(announced.with_clock_set())
            return Reply(state.id, message)

    def add(self, state: GameState, message: Message, origin: Origin) -> Reply:
        """Stores a fresh game among the past ones. The current game goes on."""
        with self._changed:
            if reply := self._earlier_reply(origin):
                return reply
            with self._saving(origin, Reply(state.id, message)):
                self._store_new(state, message)
            return Reply(state.id, message)

    def resume(self, game_id: str, origin: Origin) -> None:
        """Puts the current game aside for a stored one."""
        with self._changed:
            if not self.is_current(game_id):
                state = self._with_word_list(history.load(self._archive, game_id))
                origin.check_takeover(self._state)
                with self._saving():
                    self._switch_to(game_id)
                self._publish(state)

    def put_aside(self) -> None:
        """Leaves the board with no game. The one that it had is among the past games."""
        with self._changed:
            with self._saving():
                self._switch_to(None)
            self._publish(None)

    def erase(self, game_id: str) -> bool:
        """Deletes a game and its photos for good. False: there was no such game."""
        with self._changed:
            with self._saving():
                found = self._archive.delete(game_id)
            self._publish(None if self.is_current(game_id) else self.snapshot().state)
            return found

    def _with_word_list(self, state: GameState) -> GameState:
        """Opens the list that a game names. If that fails, the game goes on without one."""
        name, problem = state.record.word_list, None
        try:
            words = self.word_library.open(name, state.game.tile_set, state.id) if name else None
        except CompanionError as error:
            words, problem = None, sentences(Message("table.word_list_lost"), error.message)
        return pending.judged_again(replace(state, word_list=words, word_list_problem=problem))

    def _earlier_reply(self, origin: Origin) -> Reply | None:
        answered = self._archive.answer(origin.request_id) if origin.request_id else None
        return Reply(answered[0], message_from_data(answered[1])) if answered else None

    @contextmanager
    def _saving(self, origin: Origin | None = None, reply: Reply | None = None) -> Iterator[None]:
        """A failure is also shown on every page, because the camera has nobody else to tell."""
        try:
            if self._closed:
                raise StoreError(Message("storage.closed"))
            with self._archive.transaction():
                yield
                if origin and origin.request_id and reply:
                    self._archive.add_answer(origin.request_id, reply.game_id, message_to_data(reply.outcome))
        except StoreError as error:
            self._store_problem = error.message
            self._publish(self.snapshot().state)
            raise
        self._store_problem = None

    def _store_new(self, state: GameState, message: Message) -> None:
        self._archive.append(state.id, [log_format.opening_row(state, message)], history.summarise(state))

    def _append(self, state: GameState) -> None:
        rows = log_format.unsaved_rows(state, time.time())
        self._archive.append(state.id, rows, history.summarise(state), state.unsaved_photos)

    def _switch_to(self, game_id: str | None) -> None:
        """The game being left keeps its pending play and the time on its clock."""
        if self._state and (self._state.pending or self._state.clock.running is not None):
            self._append(pending.settle(self.current()).note(Message("table.put_aside")))
        self._archive.remember(CURRENT_GAME + self.board, game_id)

    def _publish(self, state: GameState | None) -> None:
        problems = self._store_problem, state.word_list_problem if state else None
        kept = replace(state, reply=None, unsaved=(), unsaved_photos=()) if state else None
        notices = (*self._archive.notices, *filter(None, problems))
        self._snapshot = Snapshot(self._snapshot.serial + 1, notices, kept)
        self._changed.notify_all()
