"""Builds a game from a GCG record. The record's scores stand, since the players agreed on them."""

import re

from companion.records import gcg_notes
from companion.records.audit import audit
from companion.records.errors import RecordError
from companion.records.gcg_lines import Kind, Line
from companion.records.rescoring import Rescored, blaming
from companion.rules import (
    RACK_SIZE,
    RULE_PRESETS,
    Adjust,
    BadSetup,
    Challenge,
    End,
    Exchange,
    Game,
    GameOver,
    Pass,
    Place,
    Rules,
    Withdraw,
)

_TURNS = (Kind.PLAY, Kind.PASS, Kind.EXCHANGE)
_ENDINGS = (Kind.WENT_OUT, Kind.RACK_LEFT)
_LISTED_DIFFERENCES = 3  # more would bury the page; `companion audit` lists them all


def game_from_gcg(record: Rescored) -> tuple[Game, tuple[str, ...]]:
    """The game, and sentences on whatever in the record was odd."""
    builder = _Builder(record)
    for line in record.transcript.lines:
        with blaming(line, record.transcript):
            builder.add(line)
    builder.finish()
    differences = audit(record).differences
    notes = [f"Line {each.line}: {each.sentence}" for each in differences[:_LISTED_DIFFERENCES]]
    if differences:
        notes.append(f"The record's own scores were kept; `companion audit` lists {len(differences)} in all.")
    return builder.game, (*builder.notes, *notes)


def _rules_of(lines: tuple[Line, ...]) -> Rules:
    """A record does not name its rules, but its ending and its bonuses give them away."""
    kinds = {line.kind for line in lines}
    if kinds >= set(_ENDINGS) or any(gcg_notes.is_boxed_ending(line.notes) for line in lines):
        return RULE_PRESETS["box"].with_settings(lifting_loses_turn=True)
    return RULE_PRESETS["wespa" if Kind.BONUS in kinds else "naspa"].with_settings(clock_minutes=0)


class _Builder:
    def __init__(self, record: Rescored) -> None:
        self._record = record
        players, lines = record.transcript.players, record.transcript.lines
        # A game's first player moves first, and a record's need not.
        self._first = next((line.player for line in lines if line.kind in _TURNS), 0)
        self._ending: list[Line] = []  # held back: the last play may yet be challenged off
        self._overtime: list[Adjust] = []
        self.notes: list[str] = []
        try:
            seated = players[self._first :] + players[: self._first]
            self.game = Game.new(seated, record.tile_set, _rules_of(lines))
        except BadSetup as error:
            raise RecordError(f"Cannot import {record.transcript.what}: {error}") from None

    def add(self, line: Line) -> None:
        seat = self._seat(line)
        if line.kind in _ENDINGS:
            self._ending.append(line)
        elif line.kind is Kind.OVERTIME:
            self._overtime.append(Adjust(seat, line.score, "time"))
        elif line.kind is Kind.WITHDRAWN:
            self._ending.clear()
            self.game = self.game.push(Challenge(False) if self.game.can_challenge else Withdraw())
        elif line.kind is Kind.BONUS:
            deducted = gcg_notes.deducted(line.notes)
            self._adjust(seat, line.score - deducted, "challenge")
            self._adjust((seat + 1) % len(self.game.players), -deducted, "challenge")
        else:
            self._take_turn(line, seat)

    def finish(self) -> None:
        if self._ending:
            self._end()
        for penalty in self._overtime:
            self.game = self.game.push(penalty)

    def _take_turn(self, line: Line, seat: int) -> None:
        if self._ending and line.kind is not Kind.PASS:
            raise GameOver(f"The game ended on line {self._ending[0].number}; keep one game in a file.")
        while self.game.to_move != seat:
            name = self.game.players[self.game.to_move]
            self.notes.append(f"Line {line.number}: {name} has no turn before this one, so a pass was added.")
            self.game = self.game.push(Pass())
        if line.kind is Kind.PLAY:
            play = self._record.plays[line.number]
            self.game = self.game.push(Place(play.tiles, None if line.score == play.score else line.score))
            return
        self.game = self.game.push(Pass() if line.kind is Kind.PASS else Exchange(self._exchanged(line)))
        self._adjust(seat, line.score, "agreed")

    def _exchanged(self, line: Line) -> int | None:
        count = int(line.tiles) if re.fullmatch("[0-9]", line.tiles) else len(self._rack(line))
        return count if 1 <= count <= RACK_SIZE else None

    def _end(self) -> None:
        seats = range(len(self.game.players))
        racks: list[tuple[str, ...]] = [() for _ in seats]
        scores = [0 for _ in seats]
        went_out = None
        for line in self._ending:
            seat = self._seat(line)
            scores[seat] += line.score
            with blaming(line, self._record.transcript):
                if line.kind is Kind.RACK_LEFT:
                    racks[seat] = self._rack(line)
                    continue
                went_out = seat
                if len(seats) == 2:
                    racks[1 - seat] = self._rack(line)
            if gcg_notes.is_boxed_ending(line.notes):
                scores[seat] -= line.score // 2
                scores[(seat + 1) % len(seats)] -= line.score // 2
        before = self.game.totals
        with blaming(self._ending[0], self._record.transcript):
            nobody_out = went_out is None or racks[went_out]
            self.game = self.game.push(End(tuple(racks), None if nobody_out else went_out))
        for seat in seats:
            self._adjust(seat, before[seat] + scores[seat] - self.game.totals[seat], "agreed")

    def _adjust(self, seat: int, points: int, reason: str) -> None:
        if points:
            self.game = self.game.push(Adjust(seat, points, reason))

    def _rack(self, line: Line) -> tuple[str, ...]:
        return self._record.tile_set.split(line.tiles.upper())

    def _seat(self, line: Line) -> int:
        return (line.player - self._first) % len(self.game.players)
