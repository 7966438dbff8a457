"""Checks where a play's tiles lie, finds its words and scores them."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from types import MappingProxyType

from companion.rules import errors
from companion.rules.board import (
    STAR,
    Board,
    Direction,
    Premium,
    Square,
    coordinate,
    on_board,
    premium_at,
    square_name,
)
from companion.rules.tiles import RACK_SIZE, TileSet, is_blank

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

    def explain(self) -> str:
        label = f"blank {self.tile.upper()}" if is_blank(self.tile) else self.tile
        times = self.premium.letter_multiplier if self.premium else 1
        return f"{label} {self.points}" + (f"×{times}" if times > 1 else "")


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

    def explain(self) -> str:
        """The arithmetic, such as "(H 4×2 + U 1 + M 3 + A 1 + N 1) × 2 = 28"."""
        letters = " + ".join(scored.explain() for scored in self.tiles)
        factors = [scored.premium.word_multiplier for scored in self.tiles if scored.premium]
        times = "".join(f" × {factor}" for factor in factors if factor > 1)
        return f"({letters}){times} = {self.score}" if times else f"{letters} = {self.score}"


@dataclass(frozen=True)
class Play:
    tiles: Mapping[Square, str]  # the new tiles, in reading order
    words: tuple[Word, ...]  # the main word, then each cross word
    score: int

    @property
    def is_bingo(self) -> bool:
        return len(self.tiles) == RACK_SIZE

    @property
    def bonus(self) -> int:
        return BINGO_BONUS if self.is_bingo else 0

    @property
    def at(self) -> str:
        return self.words[0].at

    @property
    def word(self) -> str:
        return self.words[0].text

    def explain(self) -> list[str]:
        """One line for each word, and one for the bonus."""
        lines = [f"{word.text}: {word.explain()}" for word in self.words]
        return [*lines, f"All seven tiles: {self.bonus}"] if self.is_bingo else lines


def score_play(board: Board, tiles: Mapping[Square, str], tile_set: TileSet) -> Play:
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
        raise errors.HasGap(f"There is a gap at {gap}; the tiles of a play must form one unbroken word.")
    crossing = [run for square in placed if len(run := _run(combined, square, direction.other)) > 1]
    _check_contact(board, placed, touches=len(main) > len(placed) or bool(crossing))

    def word(run: list[Square], way: Direction) -> Word:
        return Word(
            tuple(ScoredTile(at, combined[at], tile_set.points(combined[at]), at in placed) for at in run),
            way,
        )

    words = (word(main, direction), *(word(run, direction.other) for run in crossing))
    bonus = BINGO_BONUS if len(placed) == RACK_SIZE else 0
    return Play(MappingProxyType(placed), words, sum(each.score for each in words) + bonus)


def _check_squares(board: Board, placed: Mapping[Square, str]) -> None:
    if not placed:
        raise errors.NoTiles("That puts no new tile on the board; play at least one, or pass.")
    if not all(map(on_board, placed)):
        raise errors.OffBoard("That runs off the edge of the board; check where the word starts.")
    if len(placed) > RACK_SIZE:
        raise errors.TooManyTiles(f"That is {len(placed)} new tiles, and a rack holds only {RACK_SIZE}.")
    for square in placed:
        if square in board.tiles:
            raise errors.SquareTaken(
                f"{square_name(square)} already holds {board.tiles[square]}; tiles go on empty squares."
            )


def _direction(placed: Mapping[Square, str], combined: Mapping[Square, str]) -> Direction:
    if len(placed) == 1:
        (square,) = placed
        return max(Direction, key=lambda direction: len(_run(combined, square, direction)))
    if len({row for row, _ in placed}) == 1:
        return Direction.ACROSS
    if len({col for _, col in placed}) == 1:
        return Direction.DOWN
    raise errors.NotInLine("The tiles of a play must all lie in one row or in one column.")


def _check_contact(board: Board, placed: Mapping[Square, str], touches: bool) -> None:
    if board.tiles:
        if not touches:
            raise errors.NotConnected("A play must touch a tile that is already on the board.")
    elif STAR not in placed:
        raise errors.MissesStar("The first play must cover the star on H8.")
    elif len(placed) == 1:
        raise errors.OpeningTooShort("The first play needs at least two tiles.")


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
