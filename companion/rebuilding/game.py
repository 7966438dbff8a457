"""From a board and a sheet to a game that the rules have scored, and the slips in the sheet."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from companion.messages import Message, sentences
from companion.rebuilding.columns import Column, RebuildError
from companion.rebuilding.moves import Moves
from companion.rebuilding.search import CHALLENGE_BONUSES, Beam, Kind, Order, Search
from companion.rules import (
    RACK_SIZE,
    TILE_SETS,
    Adjust,
    Board,
    Direction,
    End,
    Game,
    Pass,
    Place,
    Rules,
    Square,
    TileSet,
    Turn,
    TurnKind,
    spell,
    square_name,
)
from companion.rules.board import EMPTY, STAR
from companion.words import WordList
from companion.words.blanks import letters_for_blanks

_GLANCE = Beam(30, 12)
# Each has the seconds of computing by which it must be done.
_WIDER = ((Beam(2000, 20, slips=0), 2.0), (Beam(100, 17), 2.4), (Beam(1500, 24), 2.9))
_REREADING_SECONDS = 0.8
_MOST_REREADINGS = 12  # of unsure squares
_REREADING, _NON_WORD = 2.0, 3.0  # costs, beside those of the search
_MOST_DEALS = 300  # partial ways to share out the last tiles that are followed up
_LISTED_SQUARES = 8

Unsure = Mapping[Square, Sequence[str]]
Racks = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Difference:
    """A line of the sheet that is not what the rules give."""

    player: int
    turn: int  # counted from 0 in that player's column
    written: int
    score: int
    event: int  # its index in `game.events`
    message: Message
    arithmetic: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Rebuilt:
    """A game, and what to tell its players about their sheet."""

    game: Game  # scored by the rules; it is over if the sheet has lines for the racks
    written_totals: tuple[int, ...]
    differences: tuple[Difference, ...]
    doubtful: frozenset[int]  # indexes in `game.events` of the plays that a person should check
    notes: tuple[Message, ...]  # why they are doubtful, and what else had to be supposed

    @property
    def winner_changes(self) -> bool:
        return _leaders(self.game.totals) != _leaders(self.written_totals)

    @property
    def verdict(self) -> Message:
        """Whether the sheet is right, and if not, whether that changes who won."""
        if not self.differences:
            return Message("rebuild.all_agree")
        if not self.winner_changes:
            return Message("rebuild.same_winner")
        by_rules, on_sheet = (
            [self.game.players[player] for player in _leaders(totals)]
            for totals in (self.game.totals, self.written_totals)
        )
        return Message("rebuild.other_winner", {"by_rules": by_rules, "on_sheet": on_sheet})


def rebuild(
    board: Board,
    columns: Sequence[Column],
    tile_set: TileSet = TILE_SETS["en"],
    words: WordList | None = None,
    unsure: Unsure | None = None,
    rules: Rules | None = None,
    missing: Sequence[str] = (),
) -> Rebuilt:
    """The game that ended on this board, or a RebuildError that says how far the sheet fits.

    The first column is the first player's. `unsure` has what else a square may hold, "." being nothing,
    with the likeliest first.
    """
    names, head_starts = [column.name for column in columns], [column.head_start for column in columns]
    game = Game.new(names, tile_set, rules or Rules(), missing, head_starts)
    unsure = unsure or {}
    board = board.without(frozenset(_adrift(board) & unsure.keys()))
    attempt = _best_attempt(_Attempt(board, game, columns, words), unsure)
    if not attempt.order:
        raise RebuildError(_why_not(attempt, game, columns))
    named = letters_for_blanks(attempt.board, tile_set, words) if words else {}
    letters = {square: fits[0].lower() for square, fits in named.items() if len(fits) == 1}
    writer = _Writer(game, columns)
    writer.write(attempt.order, attempt.moves, letters)
    writer.doubt({square for square in unsure if square in attempt.board.tiles or square in board.tiles})
    if attempt.crowded and writer.has_slips:
        if not attempt.needs_a_slip:  # an order that there was no time for may fit the sheet as it is
            raise RebuildError(_why_not(attempt, game, columns))
        writer.doubt_slips()
    return writer.result()


class _Attempt:
    """The search on one reading of the board."""

    def __init__(self, board: Board, game: Game, columns: Sequence[Column], words: WordList | None) -> None:
        self.board, self._given = board, (game, columns, words)
        self.moves = Moves(board, game.tile_set, game.rules.bingo_bonus, words)
        self.search = Search(self.moves, columns, game.setup.tile_count, _rack_value(game, board))
        self.order: Order | None = None
        self.crowded = False  # whether a wider beam might find a better order
        self.needs_a_slip = False  # whether every order without one has been ruled out

    def look(self, beam: Beam, deadline: float) -> None:
        if self.board.tiles and not _adrift(self.board):
            found = self.search.run(beam, self.order.cost if self.order else math.inf, deadline)
            self.order = min(filter(None, (found, self.order)), key=lambda order: order.cost, default=None)
            self.crowded = self.search.crowded or not beam.slips
            self.needs_a_slip |= not self.search.crowded

    def rereading(self, square: Square, tile: str) -> "_Attempt":
        tiles = {**self.board.tiles, square: tile}
        return _Attempt(Board({at: each for at, each in tiles.items() if each != EMPTY}), *self._given)

    @property
    def cost(self) -> float:
        return self.order.cost + _NON_WORD * self.moves.non_words() if self.order else math.inf


def _best_attempt(best: _Attempt, unsure: Unsure) -> _Attempt:
    start = time.thread_time()
    best.look(_GLANCE, math.inf)
    changes = [(rank, square, tile) for square in unsure for rank, tile in enumerate(unsure[square])]
    for _, square, tile in sorted(changes, key=lambda change: change[0])[:_MOST_REREADINGS]:
        other = best.rereading(square, tile)
        other.look(_GLANCE, start + _REREADING_SECONDS)
        if other.cost + _REREADING < best.cost:
            best = other
    for beam, seconds in _WIDER:
        if best.crowded or not best.order:
            best.look(beam, start + seconds)
    return best


def _adrift(board: Board) -> set[Square]:
    """The tiles that no line of tiles joins to the star."""
    apart, edge = set(board.tiles), [STAR]
    while edge:
        if (square := edge.pop()) in apart:
            apart.remove(square)
            edge += [direction.step(square, way) for direction in Direction for way in (1, -1)]
    return apart


def _rack_value(game: Game, board: Board) -> int | None:
    unseen = game.setup.unseen(board)
    return game.tile_set.value(unseen) if len(unseen) <= RACK_SIZE * (len(game.players) - 1) else None


def _why_not(attempt: _Attempt, game: Game, columns: Sequence[Column]) -> Message:
    if not attempt.board.tiles:
        return Message("rebuild.empty_board")
    if adrift := sorted(_adrift(attempt.board)):
        return Message("rebuild.adrift", {"squares": list(map(square_name, adrift[:_LISTED_SQUARES]))})
    lines, player, laid = attempt.search.progress()
    counts = {"lines": sum(lines), "all_lines": sum(len(column.entries) for column in columns)}
    key = "rebuild.cut_short" if attempt.order else "rebuild.no_order"
    how_far = Message(key, {**counts, "tiles": laid, "all_tiles": len(attempt.board.tiles)})
    numbers = [[entry.points for entry in column.entries if entry.points > 0] for column in columns]
    if max(map(len, numbers)) > 2 and all(one <= other for each in numbers for one, other in pairwise(each)):
        return sentences(how_far, Message("rebuild.look_like_totals"))
    if not (rest := columns[player].entries[lines[player] :]):
        return sentences(how_far, Message("rebuild.column_ends", {"name": game.players[player]}))
    place = {"turn": lines[player] + 1, "written": rest[0].points}
    return sentences(how_far, Message("rebuild.stuck_at", {"name": game.players[player], **place}))


def _leaders(totals: Sequence[int]) -> list[int]:
    return [player for player, total in enumerate(totals) if total == max(totals)]


class _Writer:
    """Plays an order out under the rules, and compares each line with the sheet."""

    def __init__(self, game: Game, columns: Sequence[Column]) -> None:
        self._game, self._columns = game, columns
        self._unread = [dict(enumerate(column.entries)) for column in columns]
        self._differences: list[Difference] = []
        self._doubtful: set[int] = set()
        self._slipped: set[int] = set()
        self._notes: list[Message] = []

    @property
    def has_slips(self) -> bool:
        return bool(self._differences) or any(note.key == "rebuild.pass_added" for note in self._notes)

    def result(self) -> Rebuilt:
        totals = tuple(
            column.head_start + sum(each.points + each.bonus for each in column.entries)
            for column in self._columns
        )
        return Rebuilt(
            self._game, totals, tuple(self._differences), frozenset(self._doubtful), tuple(self._notes)
        )

    def write(self, order: Order, moves: Moves, blanks: Mapping[Square, str]) -> None:
        tied = []
        for step in order.steps:
            entry = self._unread[step.player].pop(step.line)
            if step.kind is Kind.POINTS:
                self._adjust(step.player, entry.points + entry.bonus, "challenge")
                continue
            self._pass_until(step.player, quietly=not step.squares)
            if step.kind is Kind.PLAY:
                tiles = moves.tiles_of(step.squares)
                self._game = self._game.push(Place({at: blanks.get(at, tile) for at, tile in tiles.items()}))
                self._compare(step.line, entry.points, turn := self._game.plays[-1])
                tied += [turn] if step in order.tied else []
            else:
                self._game = self._game.push(Pass())
                if step.kind is Kind.LIFTED:
                    del self._unread[step.player][step.line + 1]
            self._adjust(step.player, entry.bonus, "challenge")
        if tied:
            self._doubtful |= {turn.event for turn in tied}
            self._notes.append(
                Message("rebuild.tied", {"words": [turn.play.word for turn in tied if turn.play]})
            )
        if any(self._unread):
            self._end()

    def doubt(self, squares: set[Square]) -> None:
        if squares:
            self._doubtful |= {
                turn.event for turn in self._game.plays if turn.play and squares & {*turn.play.tiles}
            }
            self._notes.append(
                Message("rebuild.unsure", {"squares": list(map(square_name, sorted(squares)))})
            )

    def doubt_slips(self) -> None:
        self._doubtful |= self._slipped
        self._notes.append(Message("rebuild.not_exhausted"))

    def _pass_until(self, player: int, quietly: bool) -> None:
        while (skipped := self._game.to_move) != player:
            if not quietly and any(entry.points >= 0 for entry in self._unread[skipped].values()):
                turn = min(self._unread[skipped]) + 1
                self._notes.append(
                    Message("rebuild.pass_added", {"name": self._game.players[skipped], "turn": turn})
                )
            self._game = self._game.push(Pass())

    def _adjust(self, player: int, points: int, reason: str = "agreed") -> None:
        if points:
            self._game = self._game.push(Adjust(player, points, reason))

    def _compare(self, line: int, written: int, turn: Turn) -> None:
        if written == turn.score:
            return
        self._slipped.add(turn.event)
        name, play = self._game.players[turn.player], turn.play
        facts = {"turn": line + 1, "score": turn.score, "written": written}
        if not play:
            message = Message("rebuild.rack_differs", {"name": name, "rack": spell(turn.tiles), **facts})
        else:
            message = Message("rebuild.play_differs", {"name": name, "word": play.word, **facts})
            if play.is_bingo and turn.score - written == play.bonus:
                message = sentences(message, Message("rebuild.bingo_forgotten"))
            elif (bonus := written - turn.score) == CHALLENGE_BONUSES[0]:
                message = sentences(
                    message, Message("rebuild.maybe_bonus", {"entry": f"{turn.score}+{bonus}"})
                )
        self._differences.append(
            Difference(
                turn.player, line, written, turn.score, turn.event, message, play.explanation if play else ()
            )
        )

    def _end(self) -> None:
        """Checks the lines that the sheet has, and adds none: tables count the racks in their own ways."""
        game, lines = (
            self._game,
            [{line: each.points for line, each in rest.items()} for rest in self._unread],
        )
        finisher, value = game.plays[-1].player, _rack_value(game, game.board)
        gain = max([0, *lines[finisher].values()])
        losses = [-next((points for points in rest.values() if points < 0), 0) for rest in lines]
        went_out = value is not None and bool(gain or not losses[finisher])
        if went_out:
            losses[finisher] = 0
        racks = _dealt(game.unseen, losses, game.tile_set)
        doubled = False
        if value is not None and went_out and len(lines) == 2:
            racks = tuple(() if player == finisher else game.unseen for player in range(2))
            doubled = value not in losses and abs(gain - 2 * value) < abs(gain - value)
        if racks is None:
            racks, went_out = ((),) * len(lines), False
            self._notes.append(Message("rebuild.racks_unchecked"))
        rules = game.rules.with_settings(going_out="double" if doubled else "transfer")
        ending = End(racks, finisher if went_out else None)
        self._game = Game.from_events(replace(game.setup, rules=rules), (*game.events, ending))
        for turn in self._game.turns[len(game.turns) :]:
            gains, own = turn.kind is TurnKind.WENT_OUT, lines[turn.player]
            line = next((line for line, points in own.items() if (points > 0) == gains), None)
            if line is None:
                self._adjust(turn.player, -turn.score)
            else:
                self._compare(line, own.pop(line), turn)
        for player, rest in enumerate(lines):
            for points in rest.values():
                self._adjust(player, points)


def _dealt(tiles: Sequence[str], values: Sequence[int], tile_set: TileSet) -> Racks | None:
    """Shares out all the tiles into racks of these values, if that can be done."""
    ordered = sorted(tiles, key=tile_set.points, reverse=True)
    if tile_set.value(tiles) != sum(values):
        return None
    # Each way is known by what its racks still lack and how full they are, whoever holds them.
    ways: list[Racks] = [((),) * len(values)]
    for tile in ordered:
        grown: dict[tuple[tuple[int, int], ...], Racks] = {}
        for racks in ways[:_MOST_DEALS]:
            for player, rack in enumerate(racks):
                if (
                    values[player]
                    and len(rack) < RACK_SIZE
                    and tile_set.value((*rack, tile)) <= values[player]
                ):
                    way = (*racks[:player], (*rack, tile), *racks[player + 1 :])
                    room = (
                        (value - tile_set.value(each), len(each))
                        for value, each in zip(values, way, strict=True)
                    )
                    grown[tuple(sorted(room))] = way
        ways = list(grown.values())
    return ways[0] if ways else None
