"""Writes a game as GCG, in the form that Quackle, Macondo and Woogles load."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from companion.messages import Message
from companion.records import gcg_notes
from companion.records.errors import RecordError
from companion.records.gcg_cautions import cautions
from companion.records.notation import language_name, lexicon_name
from companion.rules import (
    BLANK,
    RACK_SIZE,
    TILE_SETS,
    Concede,
    End,
    Exchange,
    Game,
    Rules,
    Square,
    Turn,
    TurnKind,
    face,
    spell,
    square_name,
)
from companion.rules.settings import HOUSE_SETTINGS
from companion.textfiles import printable

_ENDING = (TurnKind.WENT_OUT, TurnKind.RACK_LEFT, TurnKind.OVERTIME)
Rack = tuple[str, ...]


@dataclass(eq=False)
class _Row:
    player: int
    rack: Rack = ()
    action: str = ""  # empty for what only a note can say
    score: int = 0
    notes: list[str] = field(default_factory=list)
    bonuses: list[Turn] = field(default_factory=list)  # summed into one line after this one
    swapped: Square | None = None


def write_gcg(game: Game) -> tuple[str, tuple[Message, ...]]:
    """The record, and where it departs from the table's score sheet or will trouble another program."""
    writer = _Writer(game)
    text = writer.text()
    warnings = {str(warning): warning for warning in [*writer.warnings, *cautions(game)]}
    return text, tuple(warnings.values())


class _Writer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._racks = _Racks(game)
        self._nicks = _nicks(game.players)
        self._head_to_head = len(game.setup.players) == len(game.players) == len(game.playing) == 2
        self._rows: list[_Row] = []
        self._standing: list[tuple[_Row, Turn]] = []
        self._bonuses: list[Turn] = []
        self.warnings: list[Message] = []
        for turn in game.turns:
            if turn.kind not in _ENDING:
                self._add(turn)
        self._add_bonuses()
        self._add_ending()

    def text(self) -> str:
        game, nicks = self._game, self._nicks
        lines = ["#character-encoding UTF-8"]
        # A reader that is told no language guesses one from the scores, which agreed scores would mislead.
        agreed = any(turn.play and turn.play.score != turn.score for turn in game.plays)
        if agreed or game.tile_set != TILE_SETS["en"]:
            lines.append(f"#tile-distribution {language_name(game.tile_set)}")
        if lexicon := lexicon_name(game.tile_set):
            lines.append(f"#lexicon {lexicon}")
        lines += [f"#player{n + 1} {nicks[n]} {name}" for n, name in enumerate(game.players)]
        totals = [0] * len(nicks)
        for row in self._rows:
            totals[row.player] += row.score
            lost = row.action in ("--", f"({spell(row.rack)})")
            score = f"-{-row.score}" if lost else f"{row.score:+}"
            parts = (f">{nicks[row.player]}:", spell(row.rack), row.action, score, str(totals[row.player]))
            lines += [" ".join(filter(None, parts))] if row.action else []
            lines += [f"#note {note}" for note in row.notes]
        if settings := self._unwritten_settings():
            lines.append(f"#note {gcg_notes.rules(settings)}")
        if tuple(totals) != game.totals:
            actual, written = ("–".join(map(str, scores)) for scores in (game.totals, totals))
            lines.append(f"#note {gcg_notes.TABLE_SCORE.format(totals=actual.replace('–', ' to '))}")
            self.warnings.append(Message("export.other_totals", {"written": written, "actual": actual}))
        lines += [f"#rack{player + 1} {spell(rack)}" for player, rack in sorted(game.shown_racks.items())]
        return "\n".join([*lines, ""])

    def _unwritten_settings(self) -> dict[str, object]:
        rules, totals = self._game.rules.settings(), self._game.totals
        keys = [key for key in HOUSE_SETTINGS if rules[key] != getattr(Rules(), key)]
        outcome = self._game.outcome
        level = outcome and totals.count(totals[outcome.winners[0]]) > 1
        return {key: rules[key] for key in [*keys, *(["ties"] if level else [])]}

    def _add(self, turn: Turn) -> None:
        nick = self._nicks[turn.player]
        match turn.kind:
            case TurnKind.PLAY:
                self._play(turn)
            case TurnKind.WITHDRAWN:
                self._withdraw(turn)
            case TurnKind.PASS:
                self._write(turn, self._racks.before(turn.event, turn.player, self._recorded(turn)), "-")
            case TurnKind.LOST_TURN:
                self._write(turn, self._racks.before(turn.event + 1, turn.player), "-")
            case TurnKind.EXCHANGE:
                self._exchange(turn)
            case TurnKind.BLANK_SWAPPED:
                assert turn.square
                note = gcg_notes.SWAPPED.format(square=square_name(turn.square), tile=turn.tiles[0])
                self._rows.append(_Row(turn.player, notes=[note], swapped=turn.square))
            case _ if isinstance(event := self._game.events[turn.event], Concede) and turn.kind == event.how:
                self._rows.append(_Row(turn.player, notes=[gcg_notes.CONCEDED[event.how].format(nick=nick)]))
            case TurnKind.JOINED | TurnKind.LEFT:
                template = gcg_notes.JOINED if turn.kind is TurnKind.JOINED else gcg_notes.LEFT
                self._rows.append(_Row(turn.player, notes=[template.format(nick=nick)]))
            case TurnKind.BOARD:
                raise RecordError(Message("export.board_taken"))
        if turn.score and not turn.play:
            self._bonuses.append(turn)

    def _write(self, turn: Turn, rack: Rack, action: str) -> _Row:
        note = " ".join(printable(getattr(self._game.events[turn.event], "note", "")).split())
        # A person's note must not be read back as one of ours, nor repeat under a turn that was then lost.
        kept = note and not gcg_notes.is_ours(note) and turn.kind is not TurnKind.LOST_TURN
        self._rows.append(_Row(turn.player, rack, action, turn.score, [note] if kept else []))
        return self._rows[-1]

    def _recorded(self, turn: Turn) -> Rack:
        return getattr(self._game.events[turn.event], "rack", ())

    def _play(self, turn: Turn) -> None:
        assert turn.play
        tile_set, recorded = self._game.tile_set, self._recorded(turn)
        stand_in = max(tile_set.letters, key=tile_set.count)
        rack = self._racks.before(turn.event, turn.player, recorded, turn.play.tiles.values())
        placed = {square: self._named(square, tile, turn) for square, tile in turn.play.tiles.items()}
        tiles = (placed.get(scored.square, ".") for scored in turn.play.words[0].tiles)
        word = spell(stand_in.lower() if tile == BLANK else tile for tile in tiles)
        row = self._write(turn, rack, f"{turn.play.at} {word}")
        if rack != recorded and self._racks.is_guess(turn.event):
            row.notes.append(gcg_notes.PARTLY_GUESSED)
        if BLANK in placed.values():
            row.notes.append(gcg_notes.UNNAMED_BLANK.format(letter=stand_in))
            self.warnings.append(Message("export.unnamed_blank", {"letter": stand_in}))
        if turn.score != turn.play.score:
            row.notes.append(gcg_notes.AGREED_SCORE.format(score=turn.play.score))
        self._standing.append((row, turn))

    def _named(self, square: Square, tile: str, play: Turn) -> str:
        """A blank that nobody named gets the letter that it was later swapped for."""
        swaps = (turn for turn in self._game.turns if turn.square == square and turn.event > play.event)
        return next((turn.tiles[0].lower() for turn in swaps), tile) if tile == BLANK else tile

    def _exchange(self, turn: Turn) -> None:
        event, count = self._game.events[turn.event], min(max(turn.exchanged or 1, 1), RACK_SIZE)
        assert isinstance(event, Exchange)
        rack = self._racks.before(turn.event, turn.player, event.rack, event.returned, least=count)
        # For a number, Macondo takes that many bytes of the rack, and could cut a tile in half.
        by_number = not event.returned and len(spell(rack[:count]).encode()) == count
        row = self._write(turn, rack, f"-{count if by_number else spell(event.returned or rack[:count])}")
        if not (event.returned or (event.rack and by_number)):
            row.notes.append(gcg_notes.PLACEHOLDERS if turn.exchanged else gcg_notes.UNCOUNTED_PLACEHOLDERS)

    def _withdraw(self, turn: Turn) -> None:
        assert turn.play
        row, played = self._standing.pop()
        self._rows = [other for other in self._rows if other.swapped not in turn.play.tiles]
        if not played.ends_turn:
            # The player went again. GCG's withdrawal always costs the turn, so the play is left out.
            self._rows.remove(row)
            self.warnings.append(Message("export.play_left_out"))
            return
        # Those programs expect it straight after its play, even if the table lifted it after a pass.
        # It must still follow any later play that leaned on those tiles before it too came off.
        index = max(index for index, other in enumerate(self._rows) if other is row or other.action == "--")
        self._rows.insert(index + 1, _Row(turn.player, row.rack, "--", turn.score))

    def _add_bonuses(self) -> None:
        """Those programs hang a bonus on a play, so each goes after its gainer's nearest one."""
        game, playless = self._game, dict[int, _Row]()
        for turn in self._bonuses:
            gainer = 1 - turn.player if turn.score < 0 and self._head_to_head else turn.player
            plays = [(row, play.event) for row, play in self._standing if row.player == gainer]
            if earlier := [row for row, event in plays if event < turn.event]:
                host = earlier[-1]
            else:
                host = plays[0][0] if plays else playless.setdefault(gainer, _Row(gainer))
            host.bonuses.append(turn)
        if playless:
            self.warnings.append(Message("export.bonus_without_play"))
        after_play = {row: play.event + 1 for row, play in self._standing}
        rows, self._rows = [*self._rows, *playless.values()], []
        for row in rows:
            self._rows.append(row)
            if row.bonuses:
                self._add_bonus(row, after_play.get(row, len(game.events)))

    def _add_bonus(self, host: _Row, event: int) -> None:
        own = [turn for turn in host.bonuses if turn.player == host.player]
        deducted = -sum(turn.score for turn in host.bonuses if turn.player != host.player)
        rack = self._racks.before(event, host.player, self._recorded(own[0]) if own else ())
        row = _Row(host.player, rack, "(challenge)", sum(turn.score for turn in own) + deducted)
        kinds = {turn.kind for turn in host.bonuses}
        if deducted:
            row.notes.append(gcg_notes.DEDUCTION.format(points=deducted))
            self.warnings.append(Message("export.deduction"))
        if TurnKind.ADJUSTMENT in kinds:
            row.notes.append(gcg_notes.AGREED_POINTS)
            self.warnings.append(Message("export.agreed_points"))
        if kinds & {TurnKind.HEAD_START, TurnKind.JOINED}:
            row.notes.append(gcg_notes.STARTING_POINTS)
            self.warnings.append(Message("export.starting_points"))
        self._rows.append(row)

    def _add_ending(self) -> None:
        game = self._game
        lines = [turn for turn in game.turns if turn.kind in _ENDING]
        out = next((turn for turn in lines if turn.kind is TurnKind.WENT_OUT), None)
        if any(isinstance(event, End) for event in game.events) and not any(turn.tiles for turn in lines):
            note = gcg_notes.WENT_OUT.format(nick=self._nicks[out.player]) if out else gcg_notes.ENDED
            self._rows.append(_Row(0, notes=[note]))
        for turn in lines:
            if turn.kind is TurnKind.OVERTIME:
                rack = self._racks.before(len(game.events), turn.player, self._recorded(turn))
                self._write(turn, rack, "(time)")
                self.warnings.append(Message("export.overtime"))
            elif turn.kind is TurnKind.RACK_LEFT and not (out and self._head_to_head):
                self._write(turn, turn.tiles, f"({spell(turn.tiles)})")
            elif turn is out and turn.tiles:
                self._go_out(turn)

    def _go_out(self, turn: Turn) -> None:
        row, value = self._write(turn, (), f"({spell(turn.tiles)})"), self._game.tile_set.value(turn.tiles)
        if self._head_to_head and turn.score != 2 * value:
            row.score = 2 * value
            row.notes.append(gcg_notes.BOXED_ENDING.format(gain=value, loss=value))
            self.warnings.append(Message("export.doubled_ending"))


def _nicks(names: Iterable[str]) -> list[str]:
    """Letters and digits only, so that no name can pass for a pragma or an event."""
    nicks = [re.sub(r"\W+", "_", name).strip("_") for name in names]
    if all(nicks) and len({nick.casefold() for nick in nicks}) == len(nicks):
        return nicks
    return [f"{nick or 'player'}_{number}" for number, nick in enumerate(nicks, 1)]


class _Racks:
    """The racks to write for a game, where mostly nobody saw them.

    Woogles draws from a bag of its own, and takes a player whose rack runs out to have gone out. So once the
    bag is empty every rack must be whole. By then it is known: it is all that the player has yet to play.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._stages = game.stages()
        self._counted = _counted_racks(game)
        self._last = self._counted or _dealt_racks(game)

    def before(
        self, event: int, player: int, recorded: Rack = (), uses: Iterable[str] = (), least: int = 1
    ) -> Rack:
        """A rack before this event, of `least` tiles or more, that holds the tiles that the turn `uses`."""
        stage, used = self._stages[event], Counter(map(face, uses))
        if not used <= Counter(recorded):
            recorded = ()  # a correction has changed the play
        size = max(least, 0 if stage.bag_size else stage.rack_sizes[player])
        # A record's own rack stands, even a short one, unless playing it would look like going out.
        seems_out = len(recorded) == used.total() and len(stage.unseen) - len(recorded) <= RACK_SIZE
        if len(recorded) >= (size if seems_out else least):
            return recorded
        # Those programs take a rack out of their own bag, so no tile on the board may stand in.
        unseen, rack = Counter(stage.unseen), Counter(recorded) | used
        to_come = Counter() if stage.bag_size else self._to_come(event, player)
        for source in (to_come & unseen, Counter(self._game.unseen) & unseen, unseen):
            # Macondo counts exchanged tiles in bytes, so those of one byte come first.
            spare = sorted((source - rack).elements(), key=lambda tile: len(tile.encode()))
            rack.update(spare[: max(0, size - rack.total())])
        filler = [self._game.tile_set.letters[0]] * (least - rack.total())
        return tuple(sorted([*rack.elements(), *filler]))

    def is_guess(self, event: int) -> bool:
        """Whether a whole rack is written there, though nothing later says what it held."""
        sure = self._counted or 0 in (self._game.rack_sizes[other] for other in self._game.playing)
        return not (self._stages[event].bag_size or sure)

    def _to_come(self, event: int, player: int) -> Counter[str]:
        plays = [turn for turn in self._game.standing if turn.player == player and turn.event >= event]
        played = [face(tile) for turn in plays if turn.play for tile in turn.play.tiles.values()]
        return Counter([*played, *self._last.get(player, ())])


def _counted_racks(game: Game) -> dict[int, Sequence[str]]:
    racks: dict[int, Sequence[str]] = {}
    for turn in game.turns:
        if turn.kind is TurnKind.RACK_LEFT:
            racks[turn.player] = turn.tiles
        elif turn.kind is TurnKind.WENT_OUT and len(game.playing) == 2:
            racks |= {other: turn.tiles for other in game.playing if other != turn.player}
    return racks


def _dealt_racks(game: Game) -> dict[int, Sequence[str]]:
    """With no ending to say who held what, the unseen tiles are dealt out."""
    unseen = iter(game.unseen)
    return {player: list(islice(unseen, size)) for player, size in enumerate(game.rack_sizes)}
