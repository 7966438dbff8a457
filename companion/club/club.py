"""A club's boards and their names, and the moving of stored games between them."""

import itertools
import threading
import unicodedata
from collections.abc import Callable

from companion.messages import Message, verbatim
from companion.rules import BadSetup, Game, face
from companion.storage.archive import FIRST_BOARD, Archive
from companion.table import Table, commands
from companion.table.errors import Conflict
from companion.table.origin import Origin
from companion.words import WordList

MAX_BOARDS = 32
MAX_BOARD_NAME_LENGTH = 40  # characters
_SETTING = "boards"


def public_id(board: str) -> str:
    """The store knows the first board by no id, as it did before there were others."""
    return board or "1"


def _numbered(board: str) -> Message:
    return Message("club.board_number", {"number": int(public_id(board))})


class BoardList:
    """Thread-safe. An id is never used twice, so an old link cannot open a new board."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._lock = threading.Lock()
        stored = archive.recall(_SETTING) or {"added": 1, "names": {FIRST_BOARD: None}}
        self._added: int = stored["added"]
        self._names: dict[str, str | None] = stored["names"]

    @property
    def ids(self) -> list[str]:
        return list(self._names)

    def title(self, board: str) -> Message:
        name = self._names.get(board)
        return verbatim(name) if name else _numbered(board)

    def add(self, name: str = "") -> str:
        """With no name, a board goes by its number."""
        with self._lock:
            if len(self._names) >= MAX_BOARDS:
                raise BadSetup(Message("club.too_many_boards", {"most": MAX_BOARDS}))
            numbers = map(str, itertools.count(self._added + 1))
            board = next(each for each in numbers if not self._is_taken(str(self.title(each)), each, str))
            self._store({**self._names, board: self._checked(name, board, str)}, int(board))
            return board

    def rename(self, board: str, name: str, word: Callable[[Message], str] = str) -> None:
        """`word` says how the person who typed the name is shown the boards that go by their numbers."""
        with self._lock:
            if board in self._names:
                self._store({**self._names, board: self._checked(name, board, word)}, self._added)

    def remove(self, board: str) -> None:
        with self._lock:
            self._store({other: name for other, name in self._names.items() if other != board}, self._added)

    def _is_taken(self, name: str, board: str, word: Callable[[Message], str]) -> bool:
        titles = [self.title(other) for other in self._names if other != board]
        return name.casefold() in {say(title).casefold() for title in titles for say in (str, word)}

    def _checked(self, typed: str, board: str, word: Callable[[Message], str]) -> str | None:
        name = " ".join(unicodedata.normalize("NFC", typed).split())
        if len(name) > MAX_BOARD_NAME_LENGTH:
            raise BadSetup(Message("club.long_name", {"most": MAX_BOARD_NAME_LENGTH}))
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise BadSetup(Message("rules.control_in_name"))
        shown = name or word(_numbered(board))
        if self._is_taken(shown, board, word):
            raise BadSetup(Message("club.name_taken", {"name": shown}))
        return name or None

    def _store(self, names: dict[str, str | None], added: int) -> None:
        with self._archive.transaction():
            self._archive.remember(_SETTING, {"added": added, "names": names})
        self._names, self._added = names, added


class Club:
    """Thread-safe. A game is on one board at most. The other boards are closed with the first."""

    def __init__(self, first: Table) -> None:
        self.first = first
        self.archive = first.archive
        self.boards = BoardList(first.archive)
        self._tables = {first.board: first}
        self._moving = threading.Lock()  # held while a stored game is moved or changed, never in play

    def table(self, board: str) -> Table:
        """Opens the board, if need be, with the game that it last had."""
        if board not in self._tables:
            self._tables[board] = self.first.on_close.enter_context(
                Table(self.first.choices, self.first.now, board)
            )
        return self._tables[board]

    def table_with(self, game_id: str) -> Table | None:
        return next((table for table in list(self._tables.values()) if table.is_current(game_id)), None)

    def reopen(self, game_id: str, table: Table, origin: Origin) -> None:
        with self._moving:
            if self.table_with(game_id) not in (None, table):
                raise Conflict(Message("table.on_other_board"))
            table.resume(game_id, origin)

    def delete(self, game_id: str) -> None:
        with self._moving:
            (self.table_with(game_id) or self.first).erase(game_id)

    def run(self, game_id: str, command: commands.Command, origin: Origin | None = None) -> Message:
        """Changes any game, on a board or among the past ones."""
        with self._moving:
            table = self.table_with(game_id) or self.first
            return table.run_on(game_id, command, origin or Origin(game=game_id)).message

    def set_word_list(self, game_id: str, word_list: WordList | None) -> Message:
        return self.run(game_id, commands.SetWordList(word_list=word_list))

    def reload_word_lists(self) -> None:
        """Call this after a list was replaced or removed."""
        for table in list(self._tables.values()):
            table.reload_word_list()

    def stored_copy(self, game: Game) -> str | None:
        """The id of a stored game with the same players, plays and result, whatever format it came in."""
        totals = {name.casefold(): total for name, total in zip(game.players, game.totals, strict=True)}
        for past in self.first.past_games():
            if {player["name"].casefold(): player["score"] for player in past["players"]} != totals:
                continue
            # A game that is still being played will not stay the same.
            settled = past["over"] == game.is_over and (game.is_over or not self.table_with(past["id"]))
            if settled and _plays(self.first.stored_game(past["id"]).game) == _plays(game):
                return past["id"]
        return None


def _plays(game: Game) -> list[object]:
    """Blanks are compared by their faces, since GCG gives a letter to one that nobody named."""
    return [
        (
            game.players[turn.player].casefold(),
            {square: face(tile) for square, tile in turn.play.tiles.items()},
        )
        for turn in game.standing
        if turn.play
    ]
