"""The 15×15 board: its squares, their names, its premiums and the tiles on it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from types import MappingProxyType

from companion.messages import Message
from companion.rules.errors import BadCoordinate, OffBoard
from companion.rules.tiles import spell

Square = tuple[int, int]  # row, column, from 0

BOARD_SIZE = 15
STAR: Square = (7, 7)
EMPTY = "."
_COLUMNS = "ABCDEFGHIJKLMNO"


class Direction(Enum):
    ACROSS = (0, 1)
    DOWN = (1, 0)

    @property
    def other(self) -> "Direction":
        return Direction.DOWN if self is Direction.ACROSS else Direction.ACROSS

    def step(self, square: Square, count: int = 1) -> Square:
        rows, columns = self.value
        return square[0] + rows * count, square[1] + columns * count


class Premium(Enum):
    DOUBLE_LETTER = "l"
    TRIPLE_LETTER = "L"
    DOUBLE_WORD = "w"
    TRIPLE_WORD = "W"

    @property
    def letter_multiplier(self) -> int:
        return {"l": 2, "L": 3}.get(self.value, 1)

    @property
    def word_multiplier(self) -> int:
        return {"w": 2, "W": 3}.get(self.value, 1)

    @property
    def title(self) -> Message:
        return Message(f"rules.premium_{self.name.lower()}")


_TOP_HALF = (
    "W..l...W...l..W",
    ".w...L...L...w.",
    "..w...l.l...w..",
    "l..w...l...w..l",
    "....w.....w....",
    ".L...L...L...L.",
    "..l...l.l...l..",
    "W..l...w...l..W",
)
PREMIUM_ROWS = (*_TOP_HALF, *reversed(_TOP_HALF[:-1]))
_PREMIUMS = {
    (row, col): Premium(mark)
    for row, marks in enumerate(PREMIUM_ROWS)
    for col, mark in enumerate(marks)
    if mark != EMPTY
}


def premium_at(square: Square) -> Premium | None:
    return _PREMIUMS.get(square)


def on_board(square: Square) -> bool:
    return 0 <= square[0] < BOARD_SIZE and 0 <= square[1] < BOARD_SIZE


def square_name(square: Square) -> str:
    return f"{_COLUMNS[square[1]]}{square[0] + 1}"


def coordinate(start: Square, direction: Direction) -> str:
    """Where a word starts: 8D runs across, and D8 runs down."""
    if direction is Direction.DOWN:
        return square_name(start)
    return f"{start[0] + 1}{_COLUMNS[start[1]]}"


def parse_coordinate(text: str) -> tuple[Square, Direction]:
    cleaned = text.strip().upper()
    if across := re.fullmatch(r"(1[0-5]|[1-9])([A-O])", cleaned):
        return (int(across[1]) - 1, _COLUMNS.index(across[2])), Direction.ACROSS
    if down := re.fullmatch(r"([A-O])(1[0-5]|[1-9])", cleaned):
        return (int(down[2]) - 1, _COLUMNS.index(down[1])), Direction.DOWN
    raise BadCoordinate(Message("rules.bad_coordinate", {"text": text[:10]}))


@dataclass(frozen=True)
class Board:
    """The tiles that are down, by square. It never changes."""

    tiles: Mapping[Square, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not all(map(on_board, self.tiles)):
            raise OffBoard(Message("rules.tile_off_board"))
        object.__setattr__(self, "tiles", MappingProxyType(dict(self.tiles)))

    def __hash__(self) -> int:
        return hash(frozenset(self.tiles.items()))

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "Board":
        """The board that `rows` wrote."""
        grid = [[long or short for long, short in re.findall(r"\[([^\[\]]+)\]|(.)", row)] for row in rows]
        if len(grid) != BOARD_SIZE or any(len(cells) != BOARD_SIZE for cells in grid):
            raise OffBoard(Message("rules.board_shape"))
        return cls(
            {
                (row, col): tile
                for row, cells in enumerate(grid)
                for col, tile in enumerate(cells)
                if tile != EMPTY
            }
        )

    def rows(self) -> list[str]:
        """Fifteen strings, with a dot for an empty square and brackets round a tile such as [CH]."""
        span = range(BOARD_SIZE)
        return [spell(self.tiles.get((row, col), EMPTY) for col in span) for row in span]

    def with_tiles(self, tiles: Mapping[Square, str]) -> "Board":
        """A board that also has these tiles."""
        return Board({**self.tiles, **tiles})

    def without(self, squares: Mapping[Square, str] | frozenset[Square]) -> "Board":
        """A board on which these squares are empty."""
        return Board({square: tile for square, tile in self.tiles.items() if square not in squares})
