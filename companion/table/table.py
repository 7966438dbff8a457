"""The one place that accepts commands, stores them and tells listeners."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from companion.rules import RULE_PRESETS, TILE_SETS, Game, Rules, TileSet
from companion.rules.serial import Json, setup_to_data
from companion.table import arrangements, following, history, log_format, pending, sentences, views
from companion.table.choices import LAST_SETUP, Choices
from companion.table.errors import Conflict, StoreError
from companion.table.folder import DataFolder
from companion.table.sitting import Sitting, photo_key
from companion.table.store import Store
from companion.table.taps import Tap, TapFilter
from companion.tracking.proposals import Position, Proposal
from companion.words import WordLibrary, WordList

Command = Callable[[Sitting], Sitting]


@dataclass(frozen=True)
class Reply:
    game_id: str
    message: str


class Table:
    """Thread-safe. An action returns only once it is on disk, and one that raises has changed nothing."""

    def __init__(
        self, folder: DataFolder | None, word_library: WordLibrary, now: Callable[[], float]
    ) -> None:
        self._folder = folder
        self._store = folder.store if folder else Store(None)
        self._now = now
        self._changed = threading.Condition()
        self._serial = time.time_ns() // 1_000_000  # so that it also grows across restarts
        self._closed = False
        self._taps = TapFilter()
        self._store_problem: str | None = None
        self.word_library = word_library
        self.choices = Choices(self._store, self._changed, word_library)
        resumed = history.load_current(self._store)
        self._sitting = resumed and self.choices.with_word_list(resumed)

    @classmethod
    def open(cls, data_dir: Path, now: Callable[[], float] = time.monotonic) -> Self:
        """Resumes the last game in this folder. `now` gives the game clock its seconds."""
        return cls(DataFolder(data_dir), WordLibrary(data_dir), now)

    @classmethod
    def in_memory(cls, now: Callable[[], float] = time.monotonic) -> Self:
        return cls(None, WordLibrary(None), now)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._changed:
            if self._closed:
                return
            if self._sitting and self._sitting.clock.running is not None:
                with suppress(StoreError):
                    self.run(lambda sitting: sitting.note("The clock stopped with the program."))
            self._closed = True
            (self._folder or self._store).close()
            self._changed.notify_all()

    @property
    def notices(self) -> list[str]:
        """What the people at the table should know about their stored games."""
        sitting = self._sitting
        problems = self._store_problem, sitting.word_list_problem if sitting else None
        return [*(self._folder.notices if self._folder else ()), *filter(None, problems)]

    @property
    def game(self) -> Game | None:
        sitting = self._sitting
        return sitting.game if sitting else None

    def sitting(self, game_id: str | None = None) -> Sitting:
        """A game as it stands now: the current one, unless another is named."""
        with self._changed:
            if self._sitting and game_id in (None, self._sitting.id):
                return replace(self._sitting, now=self._now())
            if game_id is None:
                raise Conflict("No game is in progress; start one first.")
            return history.load(self._store, game_id)

    def is_current(self, game_id: str) -> bool:
        sitting = self._sitting
        return sitting is not None and sitting.id == game_id

    def summary(self) -> Json:
        return views.summary(self._sitting)

    def state(self) -> Json:
        """Everything that the page shows."""
        with self._changed:
            serial, notices, sitting = self._serial, self.notices, self._sitting and self.sitting()
        return {
            "serial": serial,
            "notices": notices,
            "game": sitting and views.game_view(sitting, current=True),
        }

    def watch(self, patience: float) -> Iterator[Json | None]:
        """The state now and after each change, or None after `patience` quiet seconds, until closed."""
        seen = None
        while True:
            with self._changed:
                if seen == self._serial and not self._closed:
                    self._changed.wait(patience)
                if self._closed:
                    return
                changed, seen = seen != self._serial, self._serial
            yield self.state() if changed else None

    def position(self) -> Position | None:
        sitting = self._sitting
        return following.position(sitting) if sitting else None

    def apply(self, proposals: Sequence[Proposal], position: Position) -> bool:
        """Drops the proposals, and answers False, if the board has changed since `position`."""
        with self._changed:
            current = not self._closed and position == self.position()
            if current and proposals:
                self.run(lambda sitting: following.apply(sitting, proposals))
            return current

    def run(self, command: Command, tap: Tap | None = None) -> Reply:
        """Carries out a command on the current game."""
        with self._changed:
            if reply := self._earlier_reply(tap):
                return reply
            before = self.sitting()
            self._taps.check(tap, before)
            after = self.choices.with_word_list(command(before)).with_clock_set()
            if after.unsaved:
                with self._saving(tap, Reply(after.id, after.message)):
                    self._append(after)
            self._taps.note(tap, after)
            if after != before:
                self._seat(after)
            return Reply(after.id, after.message)

    def new_game(
        self,
        players: Sequence[str],
        tiles: TileSet = TILE_SETS["en"],
        rules: Rules = RULE_PRESETS["box"],
        *,
        word_list: str | None = None,
        missing: Sequence[str] = (),
        tap: Tap | None = None,
    ) -> Reply:
        """With no `word_list`, the default for these tiles is used; "none" means no list."""
        game = Game.new(players, tiles, rules, missing)
        words = self.choices.word_list(word_list, tiles)
        arrangements.check_word_list(rules, words)
        sitting = log_format.fresh_sitting(game, words)
        reply = Reply(sitting.id, f"{sentences.listed(game.players)} are playing. {game.players[0]} starts.")
        with self._changed:
            if earlier := self._earlier_reply(tap):
                return earlier
            with self._saving(tap, reply):
                self._start(sitting, reply.message)
                self._switch_to(sitting.id)
                self._store.remember(
                    LAST_SETUP, {**setup_to_data(game.setup), "word_list": sitting.record.word_list}
                )
            self._seat(
                replace(sitting, now=self._now(), announcement=(sitting.id, reply.message)).with_clock_set()
            )
        return reply

    def import_game(self, game: Game, tap: Tap | None = None) -> Reply:
        """Adds a game to the past games. The current game goes on."""
        sitting = log_format.fresh_sitting(game, self.choices.word_list(None, game.tile_set))
        reply = Reply(sitting.id, f"Imported: {sentences.scores(game)}.")
        with self._changed:
            if earlier := self._earlier_reply(tap):
                return earlier
            with self._saving(tap, reply):
                self._start(sitting, reply.message)
        return reply

    def reopen(self, game_id: str) -> None:
        with self._changed:
            if not self.is_current(game_id):
                sitting = self.sitting(game_id)
                with self._saving():
                    self._switch_to(game_id)
                self._seat(self.choices.with_word_list(sitting))

    def delete(self, game_id: str) -> None:
        """Deletes a game and its photos for good."""
        with self._changed:
            with self._saving():
                self._store.delete(game_id)
                if self.is_current(game_id):
                    self._store.remember(history.CURRENT_GAME, None)
            self._seat(None if self.is_current(game_id) else self._sitting)

    def past_games(self) -> list[Json]:
        """A summary of every stored game, newest first."""
        with self._changed:
            return [
                {**summary, "current": self.is_current(summary["id"])} for summary in self._store.summaries()
            ]

    def stored_game(self, game_id: str) -> history.StoredGame:
        sitting = self.sitting(game_id)
        return history.StoredGame(
            sitting.id, sitting.game, sitting.record.word_list, self.is_current(game_id)
        )

    def log(self, game_id: str) -> list[Json]:
        """Everything that was ever done in a game, undone actions included."""
        with self._changed:
            return [{"at": row["at"], "text": row["text"]} for row in self._store.log(game_id)]

    def photo(self, game_id: str, key: str) -> bytes | None:
        with self._changed:
            shown = self._sitting and self._sitting.pending and self._sitting.pending.seen.photo
            return shown if shown and photo_key(shown) == key else self._store.photo(game_id, key)

    def hints_allowed(self) -> bool:
        game = self.game
        return game is None or game.is_over or game.rules.hints

    def word_list_for(self, game_id: str | None = None) -> WordList | None:
        record = self.sitting(game_id).record
        return self.word_library.open(record.word_list, record.setup.tile_set) if record.word_list else None

    def prefer_word_list(self, name: str) -> None:
        """Makes this the list for new games, and for the unfinished game if there is one."""
        self.choices.preferred_word_list = name
        if (game := self.game) and not game.is_over and self.sitting().record.word_list != name:
            words = self.word_library.open(name, game.tile_set)
            self.run(lambda sitting: arrangements.set_word_list(sitting, words))

    def reload_word_list(self) -> None:
        """Call this after a list was replaced or removed."""
        with self._changed:
            if self._sitting:
                self._seat(self.choices.with_word_list(replace(self._sitting, word_list=None)))

    def _earlier_reply(self, tap: Tap | None) -> Reply | None:
        answered = self._store.answer(tap.request_id) if tap and tap.request_id else None
        return Reply(*answered) if answered else None

    @contextmanager
    def _saving(self, tap: Tap | None = None, reply: Reply | None = None) -> Iterator[None]:
        """A failure is also shown on every page, because the camera has nobody else to tell."""
        try:
            with self._store.transaction():
                yield
                if tap and tap.request_id and reply:
                    self._store.add_answer(tap.request_id, reply.game_id, reply.message)
        except StoreError as error:
            self._store_problem = str(error)
            self._seat(self._sitting)
            raise
        self._store_problem = None

    def _start(self, sitting: Sitting, text: str) -> None:
        self._store.append(sitting.id, [log_format.opening_row(sitting, text)], history.summarise(sitting))

    def _append(self, sitting: Sitting) -> None:
        self._store.append(sitting.id, log_format.step_rows(sitting, time.time()), history.summarise(sitting))
        self._store.add_photos(sitting.id, sitting.unsaved_photos)

    def _switch_to(self, game_id: str) -> None:
        """The game being left keeps its pending play and the time on its clock."""
        if self._sitting and (self._sitting.pending or self._sitting.clock.running is not None):
            self._append(pending.settle(self.sitting()).note("The game was put aside."))
        self._store.remember(history.CURRENT_GAME, game_id)

    def _seat(self, sitting: Sitting | None) -> None:
        self._sitting = sitting and replace(sitting, message="", unsaved=(), unsaved_photos={})
        self._serial += 1
        self._changed.notify_all()
