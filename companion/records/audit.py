"""Lays a GCG record's plays on a board, scores each afresh, and checks every number against the rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from itertools import combinations

from companion.messages import Message, sentences
from companion.records.errors import RecordError, at_line
from companion.records.gcg_lines import Kind, Line, Transcript
from companion.records.notation import bracketed, language_name, language_title, tile_sets_called, tiles_in
from companion.rules import (
    BLANK,
    RACK_SIZE,
    TILE_SETS,
    Board,
    IllegalAction,
    IllegalPlay,
    Play,
    Rules,
    RulesError,
    TileSet,
    UnknownTile,
    face,
    parse_coordinate,
    place_word,
    score_play,
    spell,
)

_TELLING_LINES = 20  # events; no two languages score so many plays alike


@dataclass(frozen=True)
class Rescored:
    """A record, and what the rules make of its plays."""

    transcript: Transcript
    tile_set: TileSet
    plays: Mapping[int, Play]  # by line number
    taken_back: Mapping[int, Line]  # the play that each withdrawal, by line number, takes off
    board: Board  # at the end

    @property
    def agreeing(self) -> int:
        """How many plays score what the record says."""
        lines = self.transcript.lines
        return sum(self.plays[line.number].score == line.score for line in lines if line.kind is Kind.PLAY)

    def counted_rack(self, line: Line) -> tuple[str, ...]:
        """The tiles of a line of the ending. Where it names none, they are the unseen ones, if so few."""
        if line.tiles or line.kind is not Kind.WENT_OUT:
            return tiles_in(line.tiles.upper(), self.tile_set)
        unseen = self.tile_set.bag() - Counter(map(face, self.board.tiles.values()))
        return tuple(unseen.elements()) if unseen.total() <= RACK_SIZE else ()


@contextmanager
def blaming(line: Line, transcript: Transcript) -> Iterator[None]:
    """Gives the line's number to whatever the rules refuse."""
    try:
        yield
    except RulesError as error:
        raise at_line(line.number, transcript.what, error) from None


def rescore(transcript: Transcript, tile_set: TileSet | None, own_sets: Iterable[TileSet] = ()) -> Rescored:
    """With no tile set it is the one that the record names, or English, unless another fits most scores."""
    if tile_set is None:
        named = tile_sets_called(transcript.language, own_sets) if transcript.language else []
        return _rescore(transcript, _likeliest_tile_set(transcript, named or [*TILE_SETS.values()]))
    try:
        return _rescore(transcript, tile_set)
    except RecordError as error:
        raise RecordError(sentences(error.message, overruled(transcript, tile_set))) from None


def overruled(transcript: Transcript, chosen: TileSet) -> Message | None:
    """A sentence, if the record names another tile set than the one that a person chose."""
    if transcript.language in ("", language_name(chosen)):
        return None
    facts = {"language": language_title(transcript.language), "chosen": chosen.title}
    return Message("records.tiles_overruled", facts)


def _likeliest_tile_set(transcript: Transcript, candidates: list[TileSet]) -> TileSet:
    """The first, unless another fits most scores."""
    opening = replace(transcript, lines=transcript.lines[:_TELLING_LINES])
    plays = sum(line.kind is Kind.PLAY for line in opening.lines)
    likeliest, most = candidates[0], plays // 2
    for candidate in candidates:
        with suppress(RecordError):
            agreeing = _rescore(opening, candidate).agreeing
            if agreeing == plays:
                return candidate
            if agreeing > most:
                likeliest, most = candidate, agreeing
    return likeliest


def _rescore(transcript: Transcript, tile_set: TileSet) -> Rescored:
    words = "".join(line.tiles for line in transcript.lines if line.kind is Kind.PLAY)
    lost_case = not any(map(str.isupper, words))
    bonus = Rules().with_settings(**transcript.settings).bingo_bonus
    board = Board()
    plays: dict[int, Play] = {}
    taken_back: dict[int, Line] = {}
    standing: list[Line] = []
    for line in transcript.lines:
        with blaming(line, transcript):
            if line.kind is Kind.PLAY:
                if lost_case:
                    play = _recover_blanks(board, line, tile_set, bonus)
                else:
                    placed = place_word(board, line.at, bracketed(line.tiles), tile_set)
                    play = score_play(board, placed, tile_set, bonus)
                board = board.with_tiles(play.tiles)
                plays[line.number] = play
                standing.append(line)
            elif line.kind is Kind.WITHDRAWN:
                if not standing or standing[-1].player != line.player:
                    raise IllegalAction(Message("records.not_their_play"))
                lifted = taken_back[line.number] = standing.pop()
                board = board.without(plays[lifted.number].tiles)
            elif line.kind is Kind.SWAPPED:
                board = board.with_tiles({parse_coordinate(line.at)[0]: line.tiles.upper()})
    return Rescored(transcript, tile_set, plays, taken_back, board)


def _recover_blanks(board: Board, line: Line, tile_set: TileSet, bonus: int) -> Play:
    """In a record typed all in lower case, only the rack and the score tell blanks from letters."""
    placed = place_word(board, line.at, bracketed(line.tiles.upper()), tile_set)
    plain = score_play(board, placed, tile_set, bonus)
    rack = Counter(tiles_in(line.rack.upper(), tile_set))
    most_blanks = min(tile_set.count(BLANK), rack[BLANK] if rack else len(placed))
    for count in range(most_blanks + 1):
        fits = []
        for blanks in combinations(placed, count):
            tiles = {square: tile.lower() if square in blanks else tile for square, tile in placed.items()}
            if not rack or Counter(map(face, tiles.values())) <= rack:
                fits.append(score_play(board, tiles, tile_set, bonus))
        fits = [play for play in fits if play.score == line.score] or (fits if rack else [])
        if len(fits) == 1:
            return fits[0]
        if fits:
            raise IllegalPlay(Message("records.hidden_blank"))
    return plain


@dataclass(frozen=True)
class AuditedPlay:
    """A play line, withdrawn or not."""

    line: int
    player: int
    at: str
    word: str
    score: int
    recorded: int


@dataclass(frozen=True)
class Difference:
    """A number that is not what the rules give."""

    line: int
    message: Message
    arithmetic: tuple[str, ...] = ()


@dataclass(frozen=True)
class Audit:
    """A record rescored. Challenge bonuses and overtime are taken as written."""

    players: tuple[str, ...]
    tile_set: TileSet
    totals: tuple[int, ...]
    recorded_totals: tuple[int, ...]
    plays: tuple[AuditedPlay, ...]
    differences: tuple[Difference, ...]

    def to_json(self) -> dict[str, object]:
        """What `companion audit --json` prints."""
        players = zip(self.players, self.totals, self.recorded_totals, strict=True)
        return {
            "players": [{"name": name, "score": score, "recorded": said} for name, score, said in players],
            "tiles": self.tile_set.name,
            "plays": [asdict(play) for play in self.plays],
            "differences": [
                {"line": each.line, "sentence": str(each.message), "arithmetic": each.arithmetic}
                for each in self.differences
            ],
        }


def audit(record: Rescored) -> Audit:
    """One slip is one difference: each running total is checked against the one written before it."""
    players = record.transcript.players
    totals, recorded = [0] * len(players), [0] * len(players)
    plays, differences = [], []
    for line in record.transcript.lines:
        score, difference = _check_score(line, record)
        if difference:
            differences.append(difference)
        if play := record.plays.get(line.number):
            plays.append(AuditedPlay(line.number, line.player, play.at, play.word, play.score, line.score))
        before, change = recorded[line.player], _recorded_change(line, record)
        if line.total is not None and line.total not in (before + change, before + score):
            sums: dict[str, str | int] = {
                "before": before,
                "sign": "-" if change < 0 else "+",
                "change": abs(change),
            }
            sums |= {"sum": before + change, "recorded": line.total}
            differences.append(Difference(line.number, Message("records.total_differs", sums)))
        totals[line.player] += score
        recorded[line.player] = before + change if line.total is None else line.total
    return Audit(players, record.tile_set, tuple(totals), tuple(recorded), tuple(plays), tuple(differences))


def _recorded_change(line: Line, record: Rescored) -> int:
    """Some programs write a withdrawal as -- +0, and still take the points off."""
    if line.kind is Kind.WITHDRAWN and not line.score:
        return -record.taken_back[line.number].score
    return line.score


def _check_score(line: Line, record: Rescored) -> tuple[int, Difference | None]:
    """What the line should add to the total, and the difference if it says otherwise."""
    arithmetic: tuple[str, ...] = ()
    facts: dict[str, str | int] = {"recorded": line.score}
    match line.kind:
        case Kind.PLAY:
            play = record.plays[line.number]
            score, key, arithmetic = play.score, "records.play_differs", tuple(play.explain())
            facts |= {"at": play.at, "word": play.word}
        case Kind.WITHDRAWN:
            lifted = record.taken_back[line.number]
            score, key = -record.plays[lifted.number].score, "records.withdrawal_differs"
            if line.score in (0, -lifted.score):
                return score, None
        case Kind.PASS | Kind.EXCHANGE:
            score, key = 0, "records.pass_differs"
        case Kind.WENT_OUT | Kind.RACK_LEFT:
            try:
                rack = record.counted_rack(line)
            except UnknownTile as error:
                return line.score, Difference(line.number, error.message)
            if not rack:
                return line.score, None
            score, key = _rack_score(line, record, record.tile_set.value(rack))
            facts |= {"rack": spell(rack)}
        case _:
            return line.score, None
    if score == line.score:
        return score, None
    return score, Difference(line.number, Message(key, {**facts, "score": score}), arithmetic)


def _rack_score(line: Line, record: Rescored, value: int) -> tuple[int, str]:
    if line.kind is Kind.RACK_LEFT:
        return -value, "records.rack_differs"
    boxed = any(other.kind is Kind.RACK_LEFT for other in record.transcript.lines)
    return value if boxed else 2 * value, "records.going_out_differs"
