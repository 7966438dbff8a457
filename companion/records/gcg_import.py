"""Builds a game from a GCG record. The record's scores stand, since the players agreed on them."""

import re
from contextlib import suppress
from dataclasses import replace

from companion.messages import Message
from companion.records import gcg_notes
from companion.records.audit import Rescored, audit, blaming
from companion.records.errors import cannot_import
from companion.records.gcg_lines import TURNS, Kind, Line, Transcript
from companion.records.notation import tiles_in
from companion.rules import (
    RACK_SIZE,
    RULE_PRESETS,
    Adjust,
    BadSetup,
    Challenge,
    Concede,
    End,
    Event,
    Exchange,
    Game,
    GameOver,
    IllegalAction,
    Join,
    Leave,
    Pass,
    Place,
    Rules,
    ShowRack,
    SwapBlank,
    UnknownTile,
    Withdraw,
    parse_coordinate,
)

_LISTED_DIFFERENCES = 3  # more would bury the page; `companion audit` lists them all
_GAVE_UP = re.compile(  # the whole of a note, so that "Bo should have resigned" decides nothing
    r"(?P<who>.+?) (?:has )?(?:(?P<resigns>resign(?:s|ed))|forfeit(?:s|ed)|(?:loses|lost) on time|timed out)"
    r"(?: the game)?(?: on time)?[.!]?"
)


def game_from_gcg(record: Rescored) -> tuple[Game, tuple[Message, ...]]:
    """The game, and sentences on whatever in the record was odd."""
    builder = _Builder(record)
    for line in record.transcript.lines:
        with blaming(line, record.transcript):
            builder.add(line)
    builder.finish()
    differences = audit(record).differences
    notes = [_on_line(each.line, each.message) for each in differences[:_LISTED_DIFFERENCES]]
    if differences:
        notes.append(Message("records.scores_kept", {"differences": len(differences)}))
    return builder.game, (*builder.notes, *notes)


def _on_line(number: int, sentence: Message) -> Message:
    return Message("records.on_line", {"line": str(number), "sentence": sentence})


def _rules_of(transcript: Transcript) -> Rules:
    """A record does not name its rules, but its ending and its bonuses give them away."""
    kinds = {line.kind for line in transcript.lines}
    boxed = any(gcg_notes.facts_in(line.notes, gcg_notes.BOXED_ENDING) for line in transcript.lines)
    if boxed or kinds >= {Kind.WENT_OUT, Kind.RACK_LEFT}:
        rules = RULE_PRESETS["box"].with_settings(lifting_loses_turn=True)
    else:
        rules = RULE_PRESETS["wespa" if Kind.BONUS in kinds else "naspa"].with_settings(clock_minutes=0)
    return rules.with_settings(**transcript.settings)


def _seating(transcript: Transcript) -> tuple[list[int], int]:
    """The record's players in the order of their seats, and how many were there from the start."""
    players = list(range(len(transcript.players)))
    first_moves: dict[int, Kind] = {}
    for line in transcript.lines:
        if line.kind in (Kind.JOINED, Kind.LEFT, Kind.CONCEDED):
            first_moves.setdefault(line.player, line.kind)
    if Kind.JOINED in first_moves.values():
        late = [player for player, kind in first_moves.items() if kind is Kind.JOINED]
        return [player for player in players if player not in late] + late, len(players) - len(late)
    # A game's first player moves first, and a record's need not.
    opening = next(
        (line for line in transcript.lines if line.kind in TURNS or line.player in first_moves), None
    )
    first = opening.player if opening and opening.kind in TURNS else 0
    return players[first:] + players[:first], len(players)


class _Builder:
    def __init__(self, record: Rescored) -> None:
        self._record = record
        self._seating, starting = _seating(record.transcript)
        self._ending: list[Line] = []  # held back: the last play may yet be challenged off
        self._overtime: list[Line] = []
        self._held: list[ShowRack] = []
        self.notes: list[Message] = []
        try:
            names = [record.transcript.players[player] for player in self._seating[:starting]]
            self.game = Game.new(names, record.tile_set, _rules_of(record.transcript))
        except BadSetup as error:
            raise cannot_import(record.transcript.what, error.message) from None

    def add(self, line: Line) -> None:
        seat = self._seating.index(line.player)
        match line.kind:
            case Kind.PLAY | Kind.PASS | Kind.EXCHANGE:
                self._take_turn(line, seat)
            case Kind.WITHDRAWN:
                self._ending.clear()
                self._push(Challenge(False) if self.game.can_challenge else Withdraw())
            case Kind.BONUS:
                deducted = int((gcg_notes.facts_in(line.notes, gcg_notes.DEDUCTION) or {}).get("points", 0))
                self._adjust(seat, line.score - deducted, "challenge", self._seen(line.rack))
                self._adjust((seat + 1) % len(self.game.players), -deducted, "challenge")
            case Kind.OVERTIME:
                self._overtime.append(line)
            case Kind.HELD:
                self._held.append(ShowRack(seat, self._seen(line.rack)))
            case Kind.SWAPPED:
                self._push(SwapBlank(parse_coordinate(line.at)[0], line.tiles))
            case Kind.JOINED:
                self._push(Join(self._record.transcript.players[line.player]))
            case Kind.LEFT:
                self._push(Leave(seat))
            case Kind.CONCEDED:
                ways = gcg_notes.CONCEDED.items()
                self._push(
                    next(Concede(seat, how) for how, note in ways if gcg_notes.facts_in(line.notes, note))
                )
            case _:
                self._ending.append(line)

    def finish(self) -> None:
        if self._ending:
            self._end()
        elif len(self.game.playing) == 2 and not self.game.is_over:
            self._end_by_forfeit()
        for line in self._overtime:
            with blaming(line, self._record.transcript):
                self._push(
                    Adjust(self._seating.index(line.player), line.score, "time", rack=self._seen(line.rack))
                )
        for held in self._held if not self.game.is_over else ():
            if held.tiles:
                self._push(held)

    def _end_by_forfeit(self) -> None:
        """Other programs have no line for it: a last note says so, or overtime is charged in mid-game."""
        transcript = self._record.transcript
        turns = [line for line in transcript.lines if line.kind in TURNS]
        named = [
            (name.casefold(), nick) for name, nick in zip(transcript.players, transcript.nicks, strict=True)
        ]
        losers = {
            player: not said["resigns"]
            for note in (turns[-1].comments if turns else ())
            if (said := _GAVE_UP.fullmatch(note.casefold()))
            for player, names in enumerate(named)
            if said["who"] in names
        }
        if not (losers or self.game.end_offer):
            late = (line for line in self._overtime if not turns or line.number > turns[-1].number)
            losers = {line.player: True for line in late if line.score < 0}
        if len(losers) == 1:
            ((player, forfeit),) = losers.items()
            if (seat := self._seating.index(player)) in self.game.playing:
                self.game = self.game.resign(seat, forfeit)
                self.notes.append(Message("results.taken_as_lost", {"name": self.game.players[seat]}))

    def _push(self, event: Event) -> None:
        self.game = self.game.push(event)

    def _take_turn(self, line: Line, seat: int) -> None:
        if self._ending and line.kind is not Kind.PASS:
            raise GameOver(Message("records.already_ended", {"line": self._ending[0].number}))
        self._check_seated(line, seat)
        self._held.clear()
        while self.game.to_move != seat:
            skipped = Message("records.pass_added", {"name": self.game.players[self.game.to_move]})
            self.notes.append(_on_line(line.number, skipped))
            self._push(Pass())
        note = "\n".join(line.comments)
        if line.kind is Kind.PLAY:
            play = self._record.plays[line.number]
            agreed = None if line.score == play.score else line.score
            self._push(Place(play.tiles, agreed, rack=self._seen(line.rack), note=note))
            return
        event = Pass(rack=self._seen(line.rack)) if line.kind is Kind.PASS else self._exchange(line)
        self._push(replace(event, note=note))
        self._adjust(seat, line.score, "agreed")

    def _check_seated(self, line: Line, seat: int) -> None:
        if seat not in self.game.playing:
            name = self._record.transcript.players[line.player]
            raise IllegalAction(Message("records.not_seated", {"name": name}))

    def _exchange(self, line: Line) -> Exchange:
        by_number = re.fullmatch("[0-9]", line.tiles)
        returned = () if by_number else tiles_in(line.tiles.upper(), self._record.tile_set)
        count = int(line.tiles) if by_number else len(returned)
        if not 1 <= count <= RACK_SIZE:
            return Exchange(rack=self._seen(line.rack))
        if any(note.startswith(gcg_notes.PLACEHOLDERS) for note in line.notes):
            return Exchange(count)
        return Exchange(count, rack=self._seen(line.rack), returned=returned)

    def _seen(self, written: str) -> tuple[str, ...]:
        """A rack, or none where the record has a filler such as _ or Quackle's UNKNOWN."""
        with suppress(UnknownTile):
            rack = tiles_in(written.upper(), self._record.tile_set)
            if written != "UNKNOWN" and len(rack) <= RACK_SIZE:
                return rack
        return ()

    def _end(self) -> None:
        seats = range(len(self.game.players))
        racks: list[tuple[str, ...]] = [() for _ in seats]
        scores = [0 for _ in seats]
        went_out = None
        for line in self._ending:
            if line.kind is Kind.ENDED:
                continue
            seat = self._seating.index(line.player)
            with blaming(line, self._record.transcript):
                self._check_seated(line, seat)
                rack = self._record.counted_rack(line)
            scores[seat] += line.score
            if line.kind is Kind.RACK_LEFT:
                racks[seat] = rack
                continue
            went_out, others = seat, [other for other in self.game.playing if other != seat]
            if line.score and not rack:
                self.notes.append(_on_line(line.number, Message("records.last_rack_unknown")))
            if len(others) == 1:
                racks[others[0]] = rack
            if others and gcg_notes.facts_in(line.notes, gcg_notes.BOXED_ENDING):
                scores[seat] -= line.score // 2
                scores[others[0]] -= line.score // 2
        before = self.game.totals
        with blaming(self._ending[0], self._record.transcript):
            nobody_out = went_out is None or racks[went_out]
            self._push(End(tuple(racks), None if nobody_out else went_out))
        for seat in seats:
            self._adjust(seat, before[seat] + scores[seat] - self.game.totals[seat], "agreed")

    def _adjust(self, seat: int, points: int, reason: str, rack: tuple[str, ...] = ()) -> None:
        if points:
            self._push(Adjust(seat, points, reason, rack=rack))
