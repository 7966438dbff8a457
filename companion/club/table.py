"""A board as programs and routes use it: its scorekeeper, and a way in to its club."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self, cast

from companion.club.choices import LAST_SETUP, NO_WORD_LIST
from companion.club.club import Club
from companion.club.recent import RecentSnapshots
from companion.messages import Message
from companion.rules import RULE_PRESETS, TILE_SETS, Game, Rules, TileSet
from companion.rules.schema import setup_to_data
from companion.storage.archive import FIRST_BOARD, Archive
from companion.storage.folder import open_archive
from companion.table import agreements, commands, history, log_format, sentences
from companion.table.origin import Origin
from companion.table.scorekeeper import Reply, Scorekeeper
from companion.table.state import GameState
from companion.words import WordLibrary, WordList


class Table(Scorekeeper):
    """Get one from `open` or `in_memory`. Its text is English."""

    def __init__(
        self,
        folder: Club | None,
        word_library: WordLibrary,
        now: Callable[[], float],
        board: str = FIRST_BOARD,
    ) -> None:
        self.club = folder or Club(Archive(None), word_library)
        self.choices = self.club.choices
        self.recent = RecentSnapshots(now)
        super().__init__(self.club.archive, word_library, now, board)
        self.club.tables[board] = self

    @classmethod
    def open(cls, data_dir: Path, now: Callable[[], float] = time.monotonic) -> Self:
        """Resumes the last game in this folder. `now` gives the game clock its seconds."""
        club = Club(open_archive(data_dir, history.summarise_rows), WordLibrary(data_dir))
        try:
            return cls(club, club.word_library, now)
        except BaseException:
            club.close()
            raise

    @classmethod
    def in_memory(cls, now: Callable[[], float] = time.monotonic) -> Self:
        return cls(None, WordLibrary(None), now)

    def beside(self, board: str) -> "Table":
        """Another board of the same club, with the game that it last had."""
        opened = self.club.tables.get(board)
        return opened if isinstance(opened, Table) else Table(self.club, self.word_library, self._now, board)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Closing the first board closes the club."""
        super().close()
        if self.club.tables.pop(self.board, None) and self.board == FIRST_BOARD:
            self.club.close()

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
        """With no `word_list`, the default for these tiles is used; "none" means no list."""
        origin = origin or Origin()
        return self._begin(
            Game.new(players, tiles, rules, missing, head_starts), word_list, origin, once=bool(origin.page)
        )

    def rematch(self, game_id: str | None = None, origin: Origin | None = None) -> Reply:
        """The same table again, with the next player starting."""
        record = self.sitting(game_id).record
        setup, last = record.setup, record.game
        seats = (*last.playing[1:], last.playing[0])
        players, head_starts = (
            [last.players[seat] for seat in seats],
            [last.head_starts[seat] for seat in seats],
        )
        game = Game.new(players, setup.tile_set, setup.rules, setup.missing, head_starts)
        return self._begin(game, record.word_list or NO_WORD_LIST, origin or Origin(), once=True)

    def _begin(self, game: Game, word_list: str | None, origin: Origin, once: bool) -> Reply:
        words = self.choices.word_list(word_list, game.tile_set)
        agreements.check_word_list(game.rules, words)
        state = log_format.fresh_state(game, words)
        chosen = {**setup_to_data(game.setup), "word_list": state.record.word_list}
        return self.start(state, origin, {LAST_SETUP + self.board: chosen}, once)

    def _switch_to(self, game_id: str | None) -> None:
        super()._switch_to(game_id)
        if game_id:
            self.club.archive.place(game_id, self.board)

    def _publish(self, state: GameState | None) -> None:
        super()._publish(state)
        self.recent.add(self._snapshot)

    def import_game(self, game: Game, origin: Origin | None = None, *, word_list: str | None = None) -> Reply:
        """Adds a game to the past games. The current game goes on."""
        state = log_format.fresh_state(game, self.choices.word_list(word_list, game.tile_set))
        return self.add(
            state, Message("table.imported", {"scores": sentences.scores(game)}), origin or Origin()
        )

    def reopen(self, game_id: str, origin: Origin | None = None) -> None:
        self.club.reopen(game_id, self, origin or Origin())

    def delete(self, game_id: str) -> None:
        """Deletes a game and its photos for good."""
        self.club.delete(game_id, self)

    def sitting(self, game_id: str | None = None) -> GameState:
        """A game as it stands now: the current one, unless another is named."""
        return self.current() if game_id is None else self.club.game_state(game_id)

    def stored_game(self, game_id: str) -> GameState:
        return self.club.game_state(game_id)

    def past_games(self) -> list[history.PastGame]:
        """A summary of every stored game, newest first."""
        return [
            cast(history.PastGame, {**game, "current": self.is_current(game["id"])})
            for game in self.club.past_games()
        ]

    def photo(self, game_id: str, key: str) -> bytes | None:
        return self.club.photo(game_id, key)

    def word_list_for(self, game_id: str | None = None) -> WordList | None:
        state = self.sitting(game_id)
        name = state.record.word_list
        return self.word_library.open(name, state.game.tile_set, state.id) if name else None

    def prefer_word_list(self, name: str) -> None:
        """Makes this the list for new games, and for the unfinished game if there is one."""
        self.choices.preferred_word_list = name
        if (game := self.game) and not game.is_over and self.current().record.word_list != name:
            self.run(commands.SetWordList(word_list=self.word_library.open(name, game.tile_set)))

    def reload_word_list(self) -> None:
        """Call this after a list was replaced or removed."""
        self.club.reload_word_lists()

    @property
    def notices(self) -> list[str]:
        """What the people at the table should know about their stored games."""
        return [str(notice) for notice in self.snapshot().notices]
