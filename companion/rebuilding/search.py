"""Finds the cheapest way to lay a finished board so that it scores what a sheet says.

A cost is roughly minus the logarithm of a probability. The search is a beam over the sheet's lines.
"""

import math
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from companion.rebuilding.columns import Column
from companion.rebuilding.moves import Move, Moves
from companion.rules import RACK_SIZE

MAX_SLIPS = 3
CHALLENGE_BONUSES = (5, 10, 15, 20)
_PLAYS_FOR_A_SLIP = 3  # with fewer to confirm it, any sheet could be made to fit
_TIE = 1.5  # an order that costs at most this much more than the best is as believable
_LIFTED, _SITTING_OUT, _PENALTY, _BONUS, _UNWRITTEN_PASS = 1.0, 1.5, 3.0, 2.5, 7.0
_CHEAPEST_SLIP = 5.0
_NOT_IN_HAND, _NOBODY_OUT = 2.0, 1.0  # neither is ruled out, since real sets lose and gain tiles
_STALE = 0.1  # between equals, a play on a fresh opening is the likelier


class Beam(NamedTuple):
    width: int  # states kept for each line of the sheet
    depth: float  # how much dearer than the cheapest they may be
    slips: int = MAX_SLIPS


class Kind(Enum):
    PLAY = auto()
    PASS = auto()
    LIFTED = auto()  # two lines, such as 24 and -24: a play that was challenged off
    POINTS = auto()  # a bonus or a penalty, which uses no turn


class Step(NamedTuple):
    """What one line of the sheet was."""

    player: int
    line: int
    kind: Kind
    squares: int = 0


class _Place(NamedTuple):
    placed: int
    lines: tuple[int, ...]  # how many of each column's are explained
    racks: tuple[int, ...]  # how many tiles each player holds
    to_move: int
    slips: float


@dataclass(eq=False, slots=True)
class _State:
    place: _Place
    cost: float
    ways: list[tuple[float, "_State", Step]] = field(default_factory=list)  # to get here, with their costs
    plays: tuple[Step, ...] = ()  # on the cheapest way, newest first


@dataclass(frozen=True)
class Order:
    cost: float
    steps: tuple[Step, ...]  # the lines that are left after these are the ending
    tied: frozenset[Step]  # the plays that an order as believable does not have


@lru_cache(1 << 16)
def slip(written: int, score: int, tiles: int = 0, bingo_bonus: int = 0) -> tuple[float, float]:
    """The cost of a wrong number, and how many of the slips allowed it uses."""
    error = abs(written - score)
    if tiles == RACK_SIZE and score - written == bingo_bonus:
        return _CHEAPEST_SLIP, 1
    if written - score == CHALLENGE_BONUSES[0]:
        return 6.0, 0.5  # it may be no slip, and a game can have many
    if error in (1, 2, 10):
        return 6.0, 1
    if error <= 12:
        return 7.0, 1
    if error in (20, 50, 100) or str(written) == str(score)[::-1] or score in (2 * written, 3 * written):
        return 8.0, 1
    return (9.5, 1) if error <= max(20, 2 * min(written, score)) else (12.0, 2)


class Search:
    def __init__(
        self, moves: Moves, columns: Sequence[Column], tile_count: int, rack_value: int | None
    ) -> None:
        """`rack_value` is that of the unplayed tiles, if they are so few that a player may have gone out."""
        self._moves, self._rack_value = moves, rack_value
        self._columns = [[entry.points for entry in column.entries] for column in columns]
        self._bag = tile_count - RACK_SIZE * len(columns)
        self._most_slips = 0
        self.crowded = False  # whether the last run lacked the room or the time for some states
        place = _Place(0, (0,) * len(columns), (RACK_SIZE,) * len(columns), 0, 0)
        self._start = self._furthest = _State(place, 0.0)

    def run(self, beam: Beam, to_beat: float, deadline: float) -> Order | None:
        """`deadline` is by `time.thread_time`, so other work on the computer does not shorten the search."""
        plays = sum(points > 0 for column in self._columns for points in column)
        self._most_slips = min(beam.slips, max(1, (plays + 1) // _PLAYS_FOR_A_SLIP))
        width = beam.width
        layers: dict[int, _Layer] = defaultdict(lambda: _Layer(width, beam.depth))
        layers[0].states[self._start.place] = self._start
        finished: dict[_State, float] = {}
        self.crowded = False
        start, expanded = time.thread_time(), 0
        while layers and (now := time.thread_time()) < deadline:
            number = min(layers)
            if expanded > beam.width:  # narrows the beam so as to reach the last line in time
                lines_left = sum(map(len, self._columns)) - number + 1
                width = int(
                    min(beam.width, 1 + expanded / (now - start + 1e-9) * (deadline - now) / lines_left)
                )
            states = layers.pop(number).cheapest()[:width]
            expanded += len(states)
            self.crowded |= len(states) == width
            for state in states:
                if state.place.placed == self._moves.full and (ending := self._ending(state)) is not None:
                    finished[state] = ending
                    to_beat = min(to_beat, state.cost + ending)
                if not state.place.slips and _promise(state) > _promise(self._furthest):
                    self._furthest = state
                limit = min(to_beat + _TIE, layers[number + 1].limit if number + 1 in layers else math.inf)
                for cost, step, place in self._steps(state, limit - state.cost):
                    layers[sum(place.lines)].add(state, cost, step, place)
        self.crowded |= bool(layers)
        return _best_order(finished) if finished else None

    def progress(self) -> tuple[tuple[int, ...], int, int]:
        """Of the best attempt with no slip: lines explained in each column, who is next, and tiles laid."""
        place = self._furthest.place
        return place.lines, place.to_move, place.placed.bit_count()

    def _steps(self, state: _State, budget: float) -> Iterator[tuple[float, Step, _Place]]:
        placed, lines, racks, to_move, slips = state.place
        seats = len(lines)
        for player, (column, line) in enumerate(zip(self._columns, lines, strict=True)):
            points = column[line] if line < len(column) else 0
            is_penalty = points < 0 <= max(column[line:], default=-1)
            just_played = to_move == (player + 1) % seats and line and column[line - 1] > 0
            if is_penalty or (just_played and points in CHALLENGE_BONUSES):
                place = _Place(placed, _with(lines, player, line + 1), racks, to_move, slips)
                yield _PENALTY if is_penalty else _BONUS + points / 10, Step(player, line, Kind.POINTS), place
        waited = 0.0
        for player in (*range(to_move, seats), *range(to_move)):
            if waited > budget or slips > self._most_slips:
                return
            line = lines[player]
            points, *later = self._columns[player][line : line + 2] or [-1]
            after = _Place(placed, _with(lines, player, line + 1), racks, (player + 1) % seats, slips)
            if points == 0:
                yield waited, Step(player, line, Kind.PASS), after
            elif points > 0 and later == [-points]:
                yield (
                    waited + _LIFTED,
                    Step(player, line, Kind.LIFTED),
                    after._replace(lines=_with(lines, player, line + 2)),
                )
            for cost, move, place in (
                self._plays(state, player, after, budget - waited) if points >= 0 else ()
            ):
                yield waited + cost, Step(player, line, Kind.PLAY, move.squares), place
            # The next player may have moved after a pass that nobody wrote down.
            if placed != self._moves.full:
                waited += _UNWRITTEN_PASS if points >= 0 else _SITTING_OUT
                slips += points >= 0

    def _plays(
        self, state: _State, player: int, after: _Place, budget: float
    ) -> Iterator[tuple[float, Move, _Place]]:
        placed, lines, racks, to_move, slips = after
        written = self._columns[player][lines[player] - 1]
        slack = budget - _CHEAPEST_SLIP if written and self._most_slips else -1
        bag = max(0, self._bag - placed.bit_count())
        for move in [
            each for each in self._moves.after(placed) if each.score == written or each.cost <= slack
        ]:
            count = move.squares.bit_count()
            cost, used = (
                (0.0, 0)
                if move.score == written
                else slip(written, move.score, count, self._moves.bingo_bonus)
            )
            cost += move.cost + (_NOT_IN_HAND if count > racks[player] or 0 in racks else 0)
            if cost <= budget and slips + used <= self._most_slips:
                age = next((age for age, play in enumerate(state.plays) if play.squares & move.reach), 0)
                held = racks if count <= bag else _with(racks, player, max(0, racks[player] - count + bag))
                place = _Place(placed | move.squares, lines, held, to_move, slips + used)
                yield cost + _STALE * math.log1p(age), move, place

    def _ending(self, state: _State) -> float | None:
        """The cost of taking the remaining lines for racks and overtime, or None if they cannot be."""
        left = [column[line:] for column, line in zip(self._columns, state.place.lines, strict=True)]
        gains = [(player, points) for player, rest in enumerate(left) for points in rest if points >= 0]
        unfinished = 0.0 if 0 in state.place.racks else _NOBODY_OUT
        if not gains:
            return unfinished
        (player, gain), value = gains[0], self._rack_value
        if len(gains) > 1 or player != state.plays[0].player or value is None or not gain:
            return None
        lost = -sum(points for rest in left for points in rest if points < 0)
        if gain in (value, 2 * value, lost):
            return unfinished
        cost, used = min(slip(gain, value), slip(gain, 2 * value))
        return cost + 3 * unfinished if state.place.slips + used <= self._most_slips else None


class _Layer:
    """The states that have explained the same number of lines."""

    def __init__(self, width: int, depth: float) -> None:
        self.states: dict[_Place, _State] = {}
        self.limit = math.inf  # no dearer state can be among those kept
        self._width, self._depth = width, depth

    def add(self, source: _State, cost: float, step: Step, place: _Place) -> None:
        total = source.cost + cost
        if total > self.limit and place not in self.states:
            return
        state = self.states.get(place) or self.states.setdefault(place, _State(place, math.inf))
        if total <= state.cost + _TIE:
            state.ways.append((cost, source, step))
        if total < state.cost:
            state.cost, state.plays = total, (step, *source.plays) if step.squares else source.plays
            self.limit = min(self.limit, total + self._depth)
        if len(self.states) > 2 * self._width:
            kept = self.cheapest()
            self.states, self.limit = {each.place: each for each in kept}, min(self.limit, kept[-1].cost)

    def cheapest(self) -> list[_State]:
        kept = (state for state in self.states.values() if state.cost <= self.limit)
        return sorted(kept, key=lambda state: state.cost)[: self._width]


def _with(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])


def _promise(state: _State) -> float:
    return 2 * sum(state.place.lines) - state.cost


def _best_order(finished: dict[_State, float]) -> Order:
    state = min(finished, key=lambda each: each.cost + finished[each])
    best = state.cost + finished[state]
    steps = []
    while state.ways:
        _, state, step = min(state.ways, key=lambda way: way[0] + way[1].cost)
        steps.append(step)
    # Walks back through every order that is nearly as cheap, and collects what each takes a line to be.
    rivals: set[Step] = set()
    to_finish = dict(finished)
    while to_finish:
        state = max(to_finish, key=lambda each: sum(each.place.lines))
        remaining = to_finish.pop(state)
        for cost, source, step in state.ways:
            if source.cost + cost + remaining <= best + _TIE:
                rivals.add(step)
                to_finish[source] = min(to_finish.get(source, math.inf), cost + remaining)
    contested = {(step.player, step.line) for step in rivals.difference(steps)}
    tied = frozenset(step for step in steps if step.squares and (step.player, step.line) in contested)
    return Order(best, tuple(reversed(steps)), tied)
