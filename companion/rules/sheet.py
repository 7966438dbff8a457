"""The score sheet: what a game's events add up to."""

from dataclasses import dataclass, replace
from enum import StrEnum

from companion.messages import Message
from companion.rules.board import Board, Square
from companion.rules.errors import IllegalAction
from companion.rules.plays import Play
from companion.rules.setup import check_seat


class TurnKind(StrEnum):
    PLAY = "play"
    PASS = "pass"
    EXCHANGE = "exchange"
    LOST_TURN = "lost-turn"  # to a failed challenge
    WITHDRAWN = "withdrawn"  # takes back the score of a play that came off
    CHALLENGE = "challenge"  # the bonus or penalty, perhaps 0, after a good play was challenged
    ADJUSTMENT = "adjustment"
    BOARD = "board"
    WENT_OUT = "went-out"
    RACK_LEFT = "rack-left"
    OVERTIME = "overtime"
    HEAD_START = "head-start"
    BLANK_SWAPPED = "blank-swapped"
    JOINED = "joined"
    LEFT = "left"
    RESIGNED = "resigned"
    FORFEITED = "forfeited"


GIVING_UP = (TurnKind.RESIGNED, TurnKind.FORFEITED)


@dataclass(frozen=True)
class Turn:
    """One line of the score sheet. An event writes none, one or several."""

    event: int  # index in Game.events
    player: int
    kind: TurnKind
    score: int
    total: int  # this player's, after this line
    play: Play | None = None  # for PLAY and WITHDRAWN
    withdrawn: bool = False  # a PLAY that later came off
    tiles: tuple[str, ...] = ()  # the racks counted by WENT_OUT and RACK_LEFT, or the tile swapped in
    exchanged: int | None = None
    drawn: int = 0  # tiles taken from the bag after a PLAY
    ends_turn: bool = False  # this line used up the player's turn
    square: Square | None = None  # of a swapped blank


@dataclass(frozen=True)
class Sheet:
    """Everything that follows from the events so far."""

    players: tuple[str, ...]  # the setup's, and then those who joined
    board: Board
    totals: tuple[int, ...]
    rack_sizes: tuple[int, ...]
    bag_size: int
    to_move: int = 0
    turns: tuple[Turn, ...] = ()
    standing: tuple[int, ...] = ()  # indexes in `turns` of the plays still on the board
    challengeable: bool = False
    turns_owed: tuple[int, ...] = ()  # players who will lose their next turn
    left: frozenset[int] = frozenset()  # players who are skipped
    conceded: frozenset[int] = frozenset()  # players who cannot win
    event_count: int = 0
    over: bool = False

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(player for player in range(len(self.players)) if player not in self.left)

    @property
    def resigned(self) -> tuple[int, ...]:
        return tuple(turn.player for turn in self.turns if turn.kind in GIVING_UP)

    @property
    def went_out(self) -> int | None:
        """The player whose rack must be empty."""
        return next((player for player in self.playing if not self.rack_sizes[player]), None)

    def after(self, player: int) -> int:
        return next((other for other in self.playing if other > player), self.playing[0])

    def check_playing(self, player: int) -> None:
        check_seat(player, self.players)
        if player in self.left:
            raise IllegalAction(Message("rules.has_left", {"name": self.players[player]}))

    def line(self, player: int, kind: TurnKind, score: int = 0) -> Turn:
        """The next line of the sheet, to be filled in and written."""
        return Turn(self.event_count, player, kind, score, self.totals[player] + score)

    def write(self, turn: Turn) -> "Sheet":
        return replace(
            self, turns=(*self.turns, turn), totals=with_item(self.totals, turn.player, turn.total)
        )


def with_item(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])
