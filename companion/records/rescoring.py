"""Lays a record's plays on a board, and scores each one afresh."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import combinations

from companion.records.errors import RecordError, at_line
from companion.records.gcg_lines import Kind, Line, Transcript
from companion.rules import (
    BLANK,
    TILE_SETS,
    Board,
    IllegalAction,
    IllegalPlay,
    Play,
    RulesError,
    TileSet,
    face,
    place_word,
    score_play,
)

_TELLING_LINES = 20  # events; no two languages score so many plays alike


@dataclass(frozen=True)
class Rescored:
    """A record, and what the rules make of its plays."""

    transcript: Transcript
    tile_set: TileSet
    plays: Mapping[int, Play]  # by line number
    taken_back: Mapping[int, Line]  # the play that each withdrawal, by line number, takes off

    @property
    def agreeing(self) -> int:
        """How many plays score what the record says."""
        lines = self.transcript.lines
        return sum(self.plays[line.number].score == line.score for line in lines if line.kind is Kind.PLAY)


@contextmanager
def blaming(line: Line, transcript: Transcript) -> Iterator[None]:
    """Gives the line's number to whatever the rules refuse."""
    try:
        yield
    except RulesError as error:
        raise at_line(line.number, transcript.what, error) from None


def rescore(transcript: Transcript, tile_set: TileSet | None) -> Rescored:
    """GCG does not say its language. With no tile set it is English, unless another fits most scores."""
    return _rescore(transcript, tile_set or _likeliest_tile_set(transcript))


def _likeliest_tile_set(transcript: Transcript) -> TileSet:
    opening = replace(transcript, lines=transcript.lines[:_TELLING_LINES])
    plays = sum(line.kind is Kind.PLAY for line in opening.lines)
    likeliest, most = TILE_SETS["en"], plays // 2
    for candidate in TILE_SETS.values():
        with suppress(RecordError):
            agreeing = _rescore(opening, candidate).agreeing
            if agreeing == plays:
                return candidate
            if agreeing > most:
                likeliest, most = candidate, agreeing
    return likeliest


def _rescore(transcript: Transcript, tile_set: TileSet) -> Rescored:
    lost_case = not any(map(str.isupper, "".join(line.tiles for line in transcript.lines if line.at)))
    board = Board()
    plays: dict[int, Play] = {}
    taken_back: dict[int, Line] = {}
    standing: list[Line] = []
    for line in transcript.lines:
        with blaming(line, transcript):
            if line.kind is Kind.PLAY:
                if lost_case:
                    play = _recover_blanks(board, line, tile_set)
                else:
                    play = score_play(board, place_word(board, line.at, line.tiles, tile_set), tile_set)
                board = board.with_tiles(play.tiles)
                plays[line.number] = play
                standing.append(line)
            elif line.kind is Kind.WITHDRAWN:
                if not standing or standing[-1].player != line.player:
                    raise IllegalAction("The last play is not this player's, so -- cannot take it off.")
                lifted = taken_back[line.number] = standing.pop()
                board = board.without(plays[lifted.number].tiles)
    return Rescored(transcript, tile_set, plays, taken_back)


def _recover_blanks(board: Board, line: Line, tile_set: TileSet) -> Play:
    """In a record typed all in lower case, only the rack and the score tell blanks from letters."""
    placed = place_word(board, line.at, line.tiles.upper(), tile_set)
    plain = score_play(board, placed, tile_set)
    rack = Counter(tile_set.split(line.rack.upper()))
    most_blanks = min(tile_set.count(BLANK), rack[BLANK] if rack else len(placed))
    for count in range(most_blanks + 1):
        fits = []
        for blanks in combinations(placed, count):
            tiles = {square: tile.lower() if square in blanks else tile for square, tile in placed.items()}
            if not rack or Counter(map(face, tiles.values())) <= rack:
                fits.append(score_play(board, tiles, tile_set))
        fits = [play for play in fits if play.score == line.score] or (fits if rack else [])
        if len(fits) == 1:
            return fits[0]
        if fits:
            raise IllegalPlay(
                "This record is all in lower case, which hides which letter is the blank; "
                "write words in capitals, and only blanks in lower case."
            )
    return plain
