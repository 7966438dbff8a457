"""What a board tells with no order of play: its words, their verdicts, and the tiles that are not on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from companion.messages import Message
from companion.rules import BLANK, BOARD_SIZE, Board, Direction, Square, coordinate
from companion.table.state import GameState
from companion.table.turns import with_blanks_named


@dataclass(frozen=True)
class BoardWord:
    at: str
    word: str
    acceptable: bool | None  # None with no list, and where the list leaves a blank's letter open


@dataclass(frozen=True)
class BoardAlone:
    text: Message
    words: list[BoardWord]
    word_list: Message | None
    notice: Message | None
    unplayed: tuple[str, ...]


def describe_board(state: GameState) -> BoardAlone:
    board, word_list, words = with_blanks_named(state).game.board, state.word_list, []
    for squares, direction in _runs(board):
        word = "".join(board.tiles[square] for square in squares)
        acceptable = None if word_list is None or BLANK in word else word in word_list
        words.append(BoardWord(coordinate(squares[0], direction), word, acceptable))
    title, caution = (None, None) if word_list is None else (word_list.title, word_list.caution)
    return BoardAlone(Message("live.no_scores"), words, title, caution, state.game.unseen)


def _runs(board: Board) -> Iterator[tuple[list[Square], Direction]]:
    for direction in Direction:
        for line in range(BOARD_SIZE):
            start = direction.other.step((0, 0), line)
            squares = (direction.step(start, place) for place in range(BOARD_SIZE))
            for filled, group in groupby(squares, board.tiles.__contains__):
                if filled and len(run := list(group)) > 1:
                    yield run, direction
