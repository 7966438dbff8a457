"""One board's table: it takes commands and proposals, stores them, and tells listeners."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self, cast

from companion.errors import CompanionError, NotNow
from companion.messages import Message, sentences, verbatim
from companion.rules import RULE_PRESETS, TILE_SETS, Game, Rules, TileSet
from companion.rules.schema import setup_to_data
from companion.storage.archive import CURRENT_GAME, FIRST_BOARD, Archive
from companion.storage.checksums import photo_key
from companion.storage.errors import StoreError, UnreadableGame
from companion.storage.folder import open_archive
from companion.table import agreements, commands, following, log_format, pending
from companion.table.choices import LAST_SETUP, Choices
from companion.table.clock_notes import noting_time, with_noted_time
from companion.table.commands import Command
from companion.table.errors import Conflict, NoSuchGame
from companion.table.origin import LastTap, Origin
from companion.table.sentences import scores
from companion.table.snapshots import RecentSnapshots, Snapshot
from companion.table.state import Announcement, GameState, Unsaved
from companion.table.summary import PastGame, Summary, summary
from companion.tracking.proposals import Position, Proposal
from companion.words import WordLibrary, WordList


@dataclass(frozen=True)
class Reply:
    game_id: str
    message: Message  # `str` gives it in English


class Table:
    """A live game. Get one from `open` or `in_memory`, and use it in a `with` block.

    Thread-safe. An action returns only once it is on disk, and one that raises has changed nothing.
    Its lock is this board's alone. Take it before the archive's, never after.
    """

    def __init__(self, choices: Choices, now: Callable[[], float], board: str = FIRST_BOARD) -> None:
        self.board = board
        self.choices, self.archive, self.word_library = choices, choices.archive, choices.word_library
        self.now = now
        self.recent = RecentSnapshots(now)
        self.on_close = ExitStack()
        self._changed = threading.Condition()
        self._closed = False
        self._last_tap: LastTap | None = None
        self._store_problem: Message | None = None
        self._word_list_problem: tuple[str, Message] | None = None  # with the id of its game
        self._snapshot = Snapshot(time.time_ns() // 1_000_000, (), None)
        resumed, game_id = None, self.archive.recall(CURRENT_GAME + board)
        try:
            resumed = self._with_word_list(log_format.load(self.archive, game_id)) if game_id else None
        except UnreadableGame as error:
            self._store_problem = error.message
        with self._changed:
            self._publish(resumed and with_noted_time(self.archive, board, resumed))
        if self.archive.path:
            self.on_close.enter_context(noting_time(self.archive, board, self.snapshot))

    @classmethod
    def open(cls, data_dir: Path, now: Callable[[], float] = time.monotonic) -> Self:
        """Resumes the last game in this folder. `now` gives the game clock its seconds."""
        return cls._owning(open_archive(data_dir, log_format.summarise_rows), data_dir, now)

    @classmethod
    def in_memory(cls, now: Callable[[], float] = time.monotonic) -> Self:
        """A table that stores nothing."""
        return cls._owning(Archive(None), None, now)

    @classmethod
    def _owning(cls, archive: Archive, data_dir: Path | None, now: Callable[[], float]) -> Self:
        with ExitStack() as opened:
            opened.callback(archive.close)
            table = cls(Choices(archive, WordLibrary(data_dir)), now)
            opened.push(table.on_close)  # the archive closes last
            table.on_close = opened.pop_all()
            return table

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Makes a pending play final, stops the clock, and frees the data folder."""
        with self._changed:
            if not self._closed and self._state and self._state.camera.pending:
                with suppress(StoreError):
                    self._change(state := self.current(), pending.make_final(state))
            if not self._closed and self._state and self._state.clocks.game.running is not None:
                with suppress(StoreError):
                    self._change(state := self.current(), state.note(Message("table.clock_closed")))
            self._closed = True
            self._changed.notify_all()
        self.on_close.close()

    # Reading takes no lock, so it never waits for the disk.

    @property
    def _state(self) -> GameState | None:
        return self._snapshot.state

    @property
    def game(self) -> Game | None:
        """The current game, without any pending play."""
        state = self._state
        return state.game if state else None

    def snapshot(self) -> Snapshot:
        """The table as it stands, with its clocks read now."""
        return self._snapshot.at(self.now())

    def current(self) -> GameState:
        """The current game with all that the table knows of it. It raises if there is none."""
        state = self.snapshot().state
        if state is None:
            raise Conflict(Message("table.no_game"))
        return state

    def is_current(self, game_id: str) -> bool:
        """Whether this is the game on the table."""
        state = self._state
        return state is not None and state.id == game_id

    def summary(self) -> Summary:
        """The JSON of `GET /api/game`, in English."""
        return summary(self._state)

    def position(self) -> Position | None:
        """What a tracker needs to know of the current game."""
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

    def stored_game(self, game_id: str | None) -> GameState:
        """Any game of the archive. With no id, the current one."""
        state = self.snapshot().state
        if state and state.id == game_id:
            return state
        return self.current() if game_id is None else log_format.load(self.archive, game_id)

    def past_games(self) -> list[PastGame]:
        """Every stored game, newest first."""
        summaries = self.archive.summaries()
        return [cast(PastGame, {**game, "current": self.is_current(game["id"])}) for game in summaries]

    def photo(self, game_id: str, key: str) -> bytes | None:
        """The JPEG of a play, which may still be pending."""
        state = self._state
        unsaved = state.camera.pending if state and state.id == game_id else None
        shown = unsaved.seen.photo if unsaved else None
        return shown if shown and photo_key(shown) == key else self.archive.photo(game_id, key)

    def word_list_for(self, state: GameState) -> WordList | None:
        """Opens the list that a game names."""
        name = state.record.word_list
        return self.word_library.open(name, state.game.tile_set, state.id) if name else None

    # Changing the current game.

    def apply(self, proposals: Sequence[Proposal], position: Position) -> bool:
        """Drops the proposals, and answers False, if the board has changed since `position`."""
        with self._changed:
            current = not self._closed and position == self.position()
            if current and proposals:
                self._change(state := self.current(), following.apply(state, proposals))
            return current

    def run(self, command: Command, origin: Origin | None = None) -> Reply:
        """Carries out one of `companion.table.commands`, if the game's phase allows it."""
        origin = origin or Origin()
        with self._changed:
            if reply := self._earlier_reply(origin):
                return reply
            before = self.current()
            origin.check(before)
            if self._last_tap:
                self._last_tap.check_echo(type(command), origin, before)
            after = command.carry_out(before)
            if isinstance(command, commands.SetWordList):
                self.word_library.keep_for(after.id, after.word_list)
            reply = self._change(before, after, origin)
            if isinstance(command, commands.Pass | commands.Undo):
                self._last_tap = LastTap(type(command), origin.page, self.current())
            return reply

    def run_on(self, game_id: str, command: Command, origin: Origin) -> Reply:
        """As `run`, but a game that is not the current one is changed where it lies."""
        with self._changed:
            if self.is_current(game_id):
                return self.run(command, origin)
            if reply := self._earlier_reply(origin):
                return reply
            state = log_format.load(self.archive, game_id)
            origin.check(state)
            with suppress(CompanionError):  # a list that has gone is no obstacle to a correction
                state = replace(state, word_list=self.word_list_for(state))
            state = command.carry_out(state)
            if isinstance(command, commands.SetWordList):
                self.word_library.keep_for(game_id, state.word_list)
            reply = Reply(game_id, state.unsaved.reply or verbatim(""))
            if state.unsaved.changes:
                with self._saving(origin, reply):
                    log_format.save(self.archive, state)
            return reply

    def _change(self, before: GameState, after: GameState, origin: Origin | None = None) -> Reply:
        if (after.record.word_list, after.word_list) != (before.record.word_list, before.word_list):
            after = self._with_word_list(after)
        after = after.with_clock_set()
        reply = Reply(after.id, after.unsaved.reply or verbatim(""))
        if after.unsaved.changes:
            with self._saving(origin, reply):
                log_format.save(self.archive, after)
        if after != before:
            self._publish(after)
        return reply

    def reload_word_list(self) -> None:
        """Call this after the game's list or its rulings have changed."""
        with self._changed:
            if self._state:
                self._publish(self._with_word_list(self.current()).with_clock_set())

    # Changing which game is current.

    def new_game(
        self,
        players: Sequence[str],
        tiles: TileSet = TILE_SETS["en"],
        rules: Rules = RULE_PRESETS["box"],
        *,
        word_list: str | None = None,
        missing: Sequence[str] = (),
        head_starts: Sequence[int] = (),
        origin: Origin | None = None,
    ) -> Reply:
        """Puts the current game aside. `word_list` is a name, "none", or by default the tiles' own."""
        origin = origin or Origin()
        game = Game.new(players, tiles, rules, missing, head_starts)
        return self._start(game, self.choices.word_list(word_list, tiles), origin, once=bool(origin.page))

    def rematch(self, game_id: str | None = None, origin: Origin | None = None) -> Reply:
        """The same table again, with the next player starting."""
        state = self.stored_game(game_id)
        last, name = state.game, state.record.word_list
        first, *others = sorted({*last.playing, *last.resigned})
        seats = (*others, first)
        players, head_starts = [last.players[at] for at in seats], [last.head_starts[at] for at in seats]
        game = Game.new(players, last.tile_set, last.rules, last.setup.missing, head_starts)
        words = self.word_library.open_for_rematch(name, last.tile_set, state.id) if name else None
        return self._start(game, words, origin or Origin(), once=True)

    def _start(self, game: Game, words: WordList | None, origin: Origin, once: bool) -> Reply:
        """With `once`, a second tap starts no second game."""
        players = list(game.players)
        agreements.check_word_list(game.rules, words)
        state = log_format.fresh_state(game, words)
        message = Message("table.started", {"players": players, "first": players[0], "count": len(players)})
        with self._changed:
            if reply := self._earlier_reply(origin):
                return reply
            if once and self._state and (self._state.record, self._state.revision) == (state.record, 0):
                return Reply(self._state.id, message)
            origin.check_takeover(self._state)
            self.word_library.keep_for(state.id, words)
            with self._saving(origin, reply := Reply(state.id, message)):
                log_format.save_new(self.archive, state, message)
                self._switch_to(state.id)
                chosen = {**setup_to_data(game.setup), "word_list": state.record.word_list}
                self.archive.remember(LAST_SETUP + self.board, chosen)
            announced = replace(state, announcement=Announcement(state.id, message))
            self._publish(announced.with_clocks(now=self.now()).with_clock_set())
            return reply

    def import_game(self, game: Game, origin: Origin | None = None, *, word_list: str | None = None) -> Reply:
        """Adds a game to the past games. The current game goes on."""
        words = self.choices.word_list(word_list, game.tile_set)
        state = replace(log_format.fresh_state(game, words), imported=True)
        with self._changed:
            if reply := self._earlier_reply(origin or Origin()):
                return reply
            self.word_library.keep_for(state.id, state.word_list)
            reply = Reply(state.id, Message("table.imported", {"scores": scores(game)}))
            with self._saving(origin, reply):
                log_format.save_new(self.archive, state, reply.message)
            return reply

    def resume(self, game_id: str, origin: Origin) -> None:
        """Puts the current game aside for a stored one."""
        with self._changed:
            if not self.is_current(game_id):
                state = log_format.load(self.archive, game_id)
                origin.check_takeover(self._state)
                with self._saving():
                    self._switch_to(game_id)
                self._publish(self._with_word_list(state))

    def put_aside(self) -> None:
        """Leaves the board with no game. The one that it had is among the past games."""
        with self._changed:
            with self._saving():
                self._switch_to(None)
            self._publish(None)

    def erase(self, game_id: str) -> None:
        """Deletes a game and its photos for good."""
        with self._changed:
            with self._saving():
                if not self.archive.delete(game_id):
                    raise NoSuchGame(Message("table.no_such_game"))
            self._publish(None if self.is_current(game_id) else self.snapshot().state)
        with suppress(NotNow):  # the game has gone, whether or not its list can
            self.word_library.forget_game(game_id)

    def _with_word_list(self, state: GameState) -> GameState:
        """Opens the list that a game names. If that fails, the game goes on without one."""
        words = self._word_list_problem = None
        try:
            words = self.word_list_for(state)
        except CompanionError as error:
            self._word_list_problem = state.id, sentences(Message("table.word_list_lost"), error.message)
        return pending.judged_again(replace(state, word_list=words))

    def _earlier_reply(self, origin: Origin) -> Reply | None:
        answered = self.archive.answer(origin.request_id) if origin.request_id else None
        return Reply(answered[0], log_format.message_from_data(answered[1])) if answered else None

    @contextmanager
    def _saving(self, origin: Origin | None = None, reply: Reply | None = None) -> Iterator[None]:
        """A failure is also shown on every page, because the camera has nobody else to tell."""
        try:
            if self._closed:
                raise StoreError(Message("storage.closed"))
            with self.archive.transaction():
                yield
                if origin and origin.request_id and reply:
                    self.archive.add_answer(
                        origin.request_id, reply.game_id, log_format.message_to_data(reply.message)
                    )
        except StoreError as error:
            self._store_problem = error.message
            self._publish(self.snapshot().state)
            raise
        self._store_problem = None

    def _switch_to(self, game_id: str | None) -> None:
        """The game being left keeps its pending play and the time on its clock."""
        if self._state and (self._state.camera.pending or self._state.clocks.game.running is not None):
            log_format.save(self.archive, pending.settle(self.current()).note(Message("table.put_aside")))
        self.archive.remember(CURRENT_GAME + self.board, game_id)
        if game_id:
            self.archive.place(game_id, self.board)

    def _publish(self, state: GameState | None) -> None:
        game_id, lost_list = self._word_list_problem or (None, None)
        problems = self._store_problem, lost_list if state and state.id == game_id else None
        notices = (*self.archive.notices, *filter(None, problems))
        kept = replace(state, unsaved=Unsaved()) if state else None
        self._snapshot = Snapshot(self._snapshot.serial + 1, notices, kept)
        self.recent.add(self._snapshot)
        self._changed.notify_all()
