"""The boards in one data folder, and the moving of stored games between them."""

import threading

from companion.club.boards import BoardList
from companion.messages import Message
from companion.rules import Game, face
from companion.table import Table, commands, log_format
from companion.table.errors import Conflict
from companion.table.origin import Origin
from companion.words import WordList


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

    def set_word_list(self, game_id: str, word_list: WordList | None) -> Message | None:
        """Gives a list to any game, on a board or among the past ones."""
        command = commands.SetWordList(word_list=word_list)
        with self._moving:
            if table := self.table_with(game_id):
                return table.run(command, Origin(game=game_id)).message
            state = command.carry_out(log_format.load(self.archive, game_id))
            self.first.word_library.keep_for(game_id, word_list)
            with self.archive.transaction():
                log_format.save(self.archive, state)
            return state.unsaved.reply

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
