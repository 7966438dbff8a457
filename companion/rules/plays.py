"""A play: from a coordinate and a word, such as 8D HUMAN, to its tiles, its words and its score."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from math import prod
from types import MappingProxyType

from companion.messages import Message
from companion.rules import errors
from companion.rules.board import (
    EMPTY,
    STAR,
    Board,
    Direction,
    Premium,
    Square,
    coordinate,
    on_board,
    parse_coordinate,
    premium_at,
    square_name,
)
from companion.rules.tiles import BLANK, RACK_SIZE, TileSet, is_blank

BINGO_BONUS = 50


@dataclass(frozen=True)
class ScoredTile:
    square: Square
    tile: str
    points: int
    is_new: bool

    @property
    def premium(self) -> Premium | None:
        """The premium that counts here, which it does only under a tile of this turn."""
        return premium_at(self.square) if self.is_new else None

    @property
    def score(self) -> int:
        return self.points * (self.premium.letter_multiplier if self.premium else 1)

    @property
    def explanation(self) -> Message:
        blank = Message("rules.blank_letter", {"letter": self.tile.upper()})
        tile = blank if is_blank(self.tile) else self.tile
        times = self.premium.letter_multiplier if self.premium else 1
        key = "rules.tile_points_times" if times > 1 else "rules.tile_points"
        return Message(key, {"tile": tile, "points": self.points, "times": times})


@dataclass(frozen=True)
class Word:
    tiles: tuple[ScoredTile, ...]
    direction: Direction

    @property
    def text(self) -> str:
        """The word as it lies, with blanks in lower case."""
        return "".join(scored.tile for scored in self.tiles)

    @property
    def at(self) -> str:
        return coordinate(self.tiles[0].square, self.direction)

    @property
    def multiplier(self) -> int:
        return prod(scored.premium.word_multiplier for scored in self.tiles if scored.premium)

    @property
    def score(self) -> int:
        return sum(scored.score for scored in self.tiles) * self.multiplier

    @property
    def explanation(self) -> Message:
        """The arithmetic, such as "(H 4×2 + U 1 + M 3 + A 1 + N 1) × 2 = 28"."""
        letters = reduce(
            lambda first, second: Message("rules.plus", {"first": first, "second": second}),
            (scored.explanation for scored in self.tiles),
        )
        multipliers = [scored.premium.word_multiplier for scored in self.tiles if scored.premium]
        factors = " × ".join(str(factor) for factor in multipliers if factor > 1)
        key = "rules.word_product" if factors else "rules.word_sum"
        return Message(key, {"letters": letters, "factors": factors, "score": self.score})


@dataclass(frozen=True)
class Play:
    """A legal play, with its words and its score."""

    tiles: Mapping[Square, str]  # the new tiles, in reading order
    words: tuple[Word, ...]  # the main word, then each cross word
    score: int

    @property
    def is_bingo(self) -> bool:
        """Whether it used all seven tiles."""
        return len(self.tiles) == RACK_SIZE

    @property
    def bonus(self) -> int:
        """The points that it got for that."""
        return self.score - sum(word.score for word in self.words)

    @property
    def at(self) -> str:
        """Where its main word starts: 8D runs across, and D8 down."""
        return self.words[0].at

    @property
    def word(self) -> str:
        """Its main word, with blanks in lower case."""
        return self.words[0].text

    @property
    def explanation(self) -> tuple[Message, ...]:
        """One line for each word, and one for the bonus."""
        lines = tuple(
            Message("rules.word_line", {"word": word.text, "arithmetic": word.explanation})
            for word in self.words
        )
        return (*lines, Message("rules.bingo_line", {"points": self.bonus})) if self.bonus else lines

    def explain(self) -> list[str]:
        """The explanation, in English."""
        return list(map(str, self.explanation))


def score_play(
    board: Board, tiles: Mapping[Square, str], tile_set: TileSet, bingo_bonus: int = BINGO_BONUS
) -> Play:
    """Scores new tiles on a board, or raises the IllegalPlay that says what is wrong with them.

    Only placement is checked: not the words, and not how many of a tile the set has.
    """
    placed = dict(sorted(tiles.items()))
    _check_squares(board, placed)
    combined = {**board.tiles, **placed}
    first = next(iter(placed))
    direction = _direction(placed, combined)
    main = _run(combined, first, direction)
    if not placed.keys() <= set(main):
        gap = square_name(direction.step(main[-1]))
        raise errors.HasGap(Message("rules.gap", {"square": gap}))
    crossing = [run for square in placed if len(run := _run(combined, square, direction.other)) > 1]
    _check_contact(board, placed, touches=len(main) > len(placed) or bool(crossing))

    def word(run: list[Square], way: Direction) -> Word:
        return Word(
            tuple(ScoredTile(at, combined[at], tile_set.points(combined[at]), at in placed) for at in run),
            way,
        )

    words = (word(main, direction), *(word(run, direction.other) for run in crossing))
    bonus = bingo_bonus if len(placed) == RACK_SIZE else 0
    return Play(MappingProxyType(placed), words, sum(each.score for each in words) + bonus)


def _check_squares(board: Board, placed: Mapping[Square, str]) -> None:
    if not placed:
        raise errors.NoTiles(Message("rules.no_tiles"))
    if not all(map(on_board, placed)):
        raise errors.OffBoard(Message("rules.runs_off_board"))
    if len(placed) > RACK_SIZE:
        raise errors.TooManyTiles(Message("rules.too_many_tiles", {"count": len(placed), "most": RACK_SIZE}))
    for square in placed:
        if square in board.tiles:
            raise errors.SquareTaken(
                Message("rules.square_taken", {"square": square_name(square), "tile": board.tiles[square]})
            )


def _direction(placed: Mapping[Square, str], combined: Mapping[Square, str]) -> Direction:
    if len(placed) == 1:
        (square,) = placed
        return max(Direction, key=lambda direction: len(_run(combined, square, direction)))
    if len({row for row, _ in placed}) == 1:
        return Direction.ACROSS
    if len({col for _, col in placed}) == 1:
        return Direction.DOWN
    raise errors.NotInLine(Message("rules.not_in_line"))


def _check_contact(board: Board, placed: Mapping[Square, str], touches: bool) -> None:
    if board.tiles:
        if not touches:
            raise errors.NotConnected(Message("rules.not_connected"))
    elif STAR not in placed:
        raise errors.MissesStar(Message("rules.misses_star"))
    elif len(placed) == 1:
        raise errors.OpeningTooShort(Message("rules.opening_too_short"))


def _run(tiles: Mapping[Square, str], through: Square, direction: Direction) -> list[Square]:
    """The unbroken line of tiles that passes through a square."""
    row, col = through
    down, across = direction.value
    while (row - down, col - across) in tiles:
        row, col = row - down, col - across
    run = []
    while (row, col) in tiles:
        run.append((row, col))
        row, col = row + down, col + across
    return run


def place_word(board: Board, at: str, word: str, tile_set: TileSet) -> dict[Square, str]:
    """The new tiles of a word as records write it.

    Lower case is always a blank. A tile already down is spelled out or written as a dot.
    """
    start, direction = parse_coordinate(at)
    cells: list[str] = []
    for part in word.split(EMPTY):
        cells += [*tile_set.split(part), EMPTY]
    placed = {}
    for offset, tile in enumerate(cells[:-1]):
        square = direction.step(start, offset)
        if not on_board(square):
            raise errors.OffBoard(Message("rules.runs_off_board"))
        down = board.tiles.get(square)
        if down is None and tile == EMPTY:
            raise errors.HasGap(Message("rules.dot_on_empty", {"square": square_name(square)}))
        if down is None:
            placed[square] = tile
        elif tile != EMPTY and down != BLANK and down.upper() != tile.upper():
            raise errors.SquareTaken(
                Message(
                    "rules.other_tile_down",
                    {"square": square_name(square), "down": down.upper(), "tile": tile.upper()},
                )
            )
    return placed


def place_typed_word(board: Board, at: str, word: str, tile_set: TileSet) -> dict[Square, str]:
    """The new tiles of a word as people type it: lower case is a blank only among capitals."""
    cleaned = word.strip().replace("(", "").replace(")", "")
    placed = place_word(board, at, cleaned.upper() if cleaned.islower() else cleaned, tile_set)
    blanks = sum(map(is_blank, placed.values()))
    if blanks > tile_set.count(BLANK):
        raise errors.TooManyBlanks(
            Message("rules.too_many_blanks", {"blanks": blanks, "most": tile_set.count(BLANK)})
        )
    return placed
