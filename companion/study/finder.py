"""Every legal play for a position and a rack."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from companion.errors import CompanionError
from companion.messages import Message
from companion.rules import (
    BINGO_BONUS,
    BLANK,
    BOARD_SIZE,
    RACK_SIZE,
    STAR,
    Board,
    Direction,
    Square,
    TileSet,
    UnknownTile,
    coordinate,
    is_blank,
    premium_at,
    spell,
)
from companion.study.prefixes import Prefixes, prefixes_of
from companion.study.search import Lane, RackSearch
from companion.textfiles import quoted
from companion.words import WordList
from companion.words.runs import tiles_beside

MAX_BLANKS = 3  # as in the Portuguese set; each further one makes a search some ten times longer
_LONGEST_TEXT = 100  # characters


class StudyError(CompanionError):
    """A rack, a position or a play cannot be studied."""


def parse_rack(text: str, tile_set: TileSet) -> tuple[str, ...]:
    """Case does not matter. A blank is ?, _ or *. Spanish CH is one tile, and "C H" is two."""
    parts = re.sub(r"[_*]", BLANK, text[:_LONGEST_TEXT]).replace(",", " ").upper().split()
    try:
        rack = tuple(tile for part in parts for tile in tile_set.split(part))
    except UnknownTile as error:
        raise StudyError(Message("study.bad_rack", {"rack": quoted(text), "fault": error.message})) from None
    if not 1 <= len(rack) <= RACK_SIZE:
        raise StudyError(Message("study.rack_size", {"most": RACK_SIZE, "given": len(rack)}))
    for tile, count in Counter(rack).items():
        most = min(tile_set.count(tile), MAX_BLANKS) if tile == BLANK else tile_set.count(tile)
        if count > most:
            key = "study.too_many_blanks" if tile == BLANK else "study.too_many_of"
            raise StudyError(Message(key, {"given": count, "tile": tile, "most": most}))
    return rack


class Move(NamedTuple):
    """A legal play. `score_play(board, move.tiles, tile_set)` gives its words and arithmetic."""

    score: int
    start: Square
    direction: Direction
    spelling: tuple[str, ...]  # the whole main word, with blanks in lower case
    new: tuple[int, ...]  # which of those tiles come from the rack

    @property
    def at(self) -> str:
        """8D runs across, and D8 down."""
        return coordinate(self.start, self.direction)

    @property
    def word(self) -> str:
        """As records write it."""
        return spell(self.spelling)

    @property
    def tiles(self) -> dict[Square, str]:
        """The new tiles."""
        return {self.direction.step(self.start, index): self.spelling[index] for index in self.new}


def find_plays(board: Board, rack: str, tile_set: TileSet, word_list: WordList) -> list[Move]:
    """Best first. Each way to use a blank is a play of its own.

    No play runs through a blank that has no letter, since its word cannot be checked.
    """
    tiles = parse_rack(rack, tile_set)
    prefixes = prefixes_of(word_list, tile_set)
    codes = prefixes.encode(tiles)
    search = RackSearch(prefixes, codes, RACK_SIZE)
    moves = [
        move
        for line in _lines(board, tile_set, prefixes)
        for start, word in search.words_in(line.lane)
        for move in line.moves(start, word, codes)
    ]
    # Of equal scores, those that spend fewer tiles come first; after that the order is the board's.
    moves.sort(key=lambda move: (-move.score, len(move.new)))
    return moves


def has_legal_play(board: Board, tiles: Sequence[str], tile_set: TileSet, word_list: WordList) -> bool:
    """Whether any seven or fewer of these tiles can be played. They may be all the unseen ones."""
    prefixes = prefixes_of(word_list, tile_set)
    lanes = [line.lane for line in _lines(board, tile_set, prefixes)]
    # Short plays are tried first: a large pool nearly always has one, and has far too many long ones.
    searches = (RackSearch(prefixes, prefixes.encode(tiles), most) for most in range(1, RACK_SIZE + 1))
    return any(search.words_in(lane) for search in searches for lane in lanes)


def _lines(board: Board, tile_set: TileSet, prefixes: Prefixes) -> list["_Line"]:
    tile_set.value(board.tiles.values())  # refuses a tile that is not in the set
    points = {prefixes.encode([letter]): tile_set.points(letter) for letter in tile_set.letters}
    points = dict.fromkeys(prefixes.encode(tile_set.alphabet), 0) | points  # only a blank can be the others
    return [
        _Line(board, direction.other.step((0, 0), index), direction, prefixes, points)
        for direction in Direction
        for index in range(BOARD_SIZE)
    ]


class _Line:
    """One row or column, with what each of its squares adds to a score.

    It scores by table because `score_play` is too slow for the 100,000 plays that two blanks can give.
    """

    def __init__(
        self, board: Board, first: Square, direction: Direction, prefixes: Prefixes, points: dict[str, int]
    ) -> None:
        self._direction, self._prefixes, self._points = direction, prefixes, points
        self._squares = [direction.step(first, index) for index in range(BOARD_SIZE)]
        self._tiles = [board.tiles.get(square, "") for square in self._squares]
        self._values = [self._value(tile) for tile in self._tiles]
        premiums = [premium_at(square) for square in self._squares]
        self._letter_times = [premium.letter_multiplier if premium else 1 for premium in premiums]
        self._word_times = [premium.word_multiplier if premium else 1 for premium in premiums]
        self._crossing: dict[int, int] = {}  # the points already down in the word that crosses each square
        allowed: list[str | None] = [None] * BOARD_SIZE
        anchors = set()
        for index, square in enumerate(self._squares):
            if self._tiles[index]:
                continue
            before, after = tiles_beside(board, square, direction.other)
            if before or after:
                self._crossing[index] = sum(map(self._value, before + after))
                head, tail = prefixes.encode(before), prefixes.encode(after)
                allowed[index] = "".join(c for c in prefixes[head][1] if prefixes.is_word(head + c + tail))
            beside = any(self._tiles[max(0, index - 1) : index + 2])
            if before or after or beside or (square == STAR and not board.tiles):
                anchors.add(index)
        self.lane = Lane([prefixes.encode([tile]) for tile in self._tiles], allowed, frozenset(anchors))

    def moves(self, start: int, word: str, rack: str) -> Iterator[Move]:
        """The word, once for each way to put the rack's blanks in it."""
        down = self._tiles[start : start + len(word)]
        new = tuple(offset for offset, tile in enumerate(down) if not tile)
        if len(new) == 1 and self._direction is Direction.DOWN and start + new[0] in self._crossing:
            return  # a single tile that makes a word both ways was found across
        score, worth = self._score(start, word, new)
        plain = [tile or letter for tile, letter in zip(down, self._prefixes.decode(word), strict=True)]
        for blanks in _blank_choices(word, new, rack):
            spelling, lost = plain.copy(), 0
            for offset in blanks:
                spelling[offset] = spelling[offset].lower()
                lost += worth[offset]
            yield Move(score - lost, self._squares[start], self._direction, tuple(spelling), new)

    def _score(self, start: int, word: str, new: tuple[int, ...]) -> tuple[int, dict[int, int]]:
        """The score with no blank, and how much of it each new tile brings."""
        main_times = 1
        for offset in new:
            main_times *= self._word_times[start + offset]
        score = sum(self._values[start : start + len(word)]) * main_times
        worth = {}
        for offset in new:
            index = start + offset
            cross_times = self._word_times[index] if index in self._crossing else 0
            worth[offset] = (
                self._points[word[offset]] * self._letter_times[index] * (main_times + cross_times)
            )
            score += worth[offset] + self._crossing.get(index, 0) * cross_times
        return score + (BINGO_BONUS if len(new) == RACK_SIZE else 0), worth

    def _value(self, tile: str) -> int:
        return self._points[self._prefixes.encode([tile])] if tile and not is_blank(tile) else 0


def _blank_choices(word: str, new: tuple[int, ...], rack: str) -> list[tuple[int, ...]]:
    """Blanks must cover the letters that the rack lacks, and any left over may cover others."""
    blanks = rack.count(BLANK)
    if not blanks:
        return [()]
    lacking = ""
    for offset in new:
        if word[offset] in rack:
            rack = rack.replace(word[offset], "", 1)
        else:
            lacking += word[offset]
    if len(lacking) == blanks:
        new = tuple(offset for offset in new if word[offset] in lacking)
        if len(new) == blanks:
            return [new]
    needed = Counter(lacking).items()
    return [
        choice
        for count in range(len(lacking), blanks + 1)
        for choice in combinations(new, count)
        if all(sum(word[offset] == letter for offset in choice) >= times for letter, times in needed)
    ]
