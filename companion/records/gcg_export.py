"""Writes a game as GCG, in the form that Quackle and Macondo load."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from companion.records import gcg_notes
from companion.records.errors import RecordError
from companion.rules import BLANK, Game, Turn, TurnKind, face, spell

_PLACEHOLDERS = "The rack was not seen: these tiles are placeholders."
_AGREED = "This includes points that the table agreed on outside a challenge."


@dataclass
class _Row:
    player: int
    rack: str
    action: str
    score: int
    notes: list[str] = field(default_factory=list)
    bonuses: list[Turn] = field(default_factory=list)  # summed into one line after this one


def write_gcg(game: Game) -> tuple[str, tuple[str, ...]]:
    """The record, and sentences on where it had to depart from the table's own score sheet."""
    writer = _Writer(game)
    for turn in game.turns:
        writer.add(turn)
    return writer.text(), tuple(dict.fromkeys(writer.warnings))


class _Writer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._two_players = len(game.players) == 2
        self._rows: list[_Row] = []
        self._standing: list[tuple[_Row, Turn]] = []
        self._bonuses: list[Turn] = []
        self.warnings: list[str] = []
        if not self._two_players:
            self.warnings.append(
                f"Quackle and Macondo take two players only, so they will not load this game of "
                f"{len(game.players)}; Scrabble Companion will."
            )

    def add(self, turn: Turn) -> None:
        match turn.kind:
            case TurnKind.PLAY:
                self._play(turn)
            case TurnKind.WITHDRAWN:
                self._withdraw(turn)
            case TurnKind.PASS | TurnKind.LOST_TURN:
                self._write(turn, self._placeholders(turn, 1), "-")
            case TurnKind.EXCHANGE:
                count = turn.exchanged or 1
                row = self._write(turn, self._placeholders(turn, count), f"-{count}")
                row.notes.append(_PLACEHOLDERS + ("" if turn.exchanged else " So is their number."))
            case TurnKind.CHALLENGE | TurnKind.ADJUSTMENT:
                if turn.score:
                    self._bonuses.append(turn)
            case TurnKind.WENT_OUT | TurnKind.RACK_LEFT:
                self._count_rack(turn)
            case TurnKind.OVERTIME:
                self._write(turn, self._placeholders(turn, 1), "(time)")
            case TurnKind.BOARD:
                raise RecordError(
                    "GCG can hold only legal plays, and in this game the board was once taken as it lay; "
                    "export it as JSON or CSV."
                )

    def text(self) -> str:
        nicks = _nicks(self._game.players)
        lines = ["#character-encoding UTF-8"]
        lines += [f"#player{n + 1} {nicks[n]} {name}" for n, name in enumerate(self._game.players)]
        totals = [0] * len(nicks)
        rows = self._with_bonuses()
        for row in rows:
            totals[row.player] += row.score
            lost = row.action == "--" or row.action == f"({row.rack})"
            score = f"-{-row.score}" if lost else f"{row.score:+}"
            parts = (f">{nicks[row.player]}:", row.rack, row.action, score, str(totals[row.player]))
            lines.append(" ".join(filter(None, parts)))
            lines += [f"#note {note}" for note in row.notes]
        if tuple(totals) != self._game.totals:
            ours, theirs = (" to ".join(map(str, scores)) for scores in (self._game.totals, totals))
            lines.append(f"#note The score at the table was {ours}.")
            self.warnings.append(
                f"So the file says {theirs} where the table had {ours}; a note in it explains."
            )
        return "\n".join([*lines, ""])

    def _write(self, turn: Turn, rack: str, action: str) -> _Row:
        self._rows.append(_Row(turn.player, rack, action, turn.score))
        return self._rows[-1]

    def _play(self, turn: Turn) -> None:
        assert turn.play
        tile_set = self._game.tile_set
        stand_in = max(tile_set.letters, key=tile_set.count).lower()
        rack = self._spell(sorted(map(face, turn.play.tiles.values())))
        tiles = (scored.tile if scored.is_new else "." for scored in turn.play.words[0].tiles)
        word = self._spell([stand_in if tile == BLANK else tile for tile in tiles])
        row = self._write(turn, rack, f"{turn.play.at} {word}")
        if BLANK in turn.play.tiles.values():
            row.notes.append(f"Nobody named this blank: its {stand_in.upper()} is a placeholder.")
            self.warnings.append(f"A blank that nobody named is written as {stand_in.upper()}.")
        if turn.score != turn.play.score:
            row.notes.append(f"The table agreed on this score; the tiles make {turn.play.score}.")
        self._standing.append((row, turn))

    def _withdraw(self, turn: Turn) -> None:
        row, played = self._standing.pop()
        if not played.ends_turn:
            # The player went again. GCG's withdrawal always costs the turn, so the play is left out.
            self._rows = [other for other in self._rows if other is not row]
            self.warnings.append("A play that was taken back without losing the turn is left out.")
            return
        # Those programs expect it straight after its play, even if the table lifted it after a pass.
        # It must still follow any later play that leaned on those tiles before it too came off.
        index = max(index for index, other in enumerate(self._rows) if other is row or other.action == "--")
        self._rows.insert(index + 1, _Row(turn.player, row.rack, "--", turn.score))

    def _count_rack(self, turn: Turn) -> None:
        rack, value = self._spell(turn.tiles), self._game.tile_set.value(turn.tiles)
        went_out = any(other.kind is TurnKind.WENT_OUT for other in self._game.turns)
        if turn.kind is TurnKind.RACK_LEFT:
            if not (went_out and self._two_players):
                self._write(turn, rack, f"({rack})")
        elif rack:
            row = self._write(turn, "", f"({rack})")
            if self._two_players and turn.score != 2 * value:
                row.score = 2 * value
                row.notes.append(gcg_notes.boxed_ending(value))
                self.warnings.append(
                    "Quackle and Macondo take only the doubled ending, so it is written that way."
                )

    def _with_bonuses(self) -> list[_Row]:
        """Those programs hang a bonus on a play, so each goes after its gainer's nearest one."""
        playless: dict[int, _Row] = {}
        for turn in self._bonuses:
            gainer = 1 - turn.player if turn.score < 0 and self._two_players else turn.player
            plays = [(row, play.event) for row, play in self._standing if row.player == gainer]
            if earlier := [row for row, event in plays if event < turn.event]:
                host = earlier[-1]
            else:
                host = plays[0][0] if plays else playless.setdefault(gainer, _Row(gainer, "", "", 0))
            host.bonuses.append(turn)
        rows = []
        for row in [*self._rows, *playless.values()]:
            rows += [row] if row.action else []
            rows += [self._bonus_row(row)] if row.bonuses else []
        return rows

    def _bonus_row(self, host: _Row) -> _Row:
        gained = sum(turn.score for turn in host.bonuses if turn.player == host.player)
        deducted = -sum(turn.score for turn in host.bonuses if turn.player != host.player)
        row = _Row(host.player, self._placeholders(host.bonuses[-1], 1), "(challenge)", gained + deducted)
        if deducted:
            row.notes.append(gcg_notes.deduction(deducted))
            self.warnings.append("Macondo refuses a deduction, so it is written as a bonus for the opponent.")
        if any(turn.kind is TurnKind.ADJUSTMENT for turn in host.bonuses):
            row.notes.append(_AGREED)
            self.warnings.append("Points that the table agreed on are written as a challenge bonus.")
        return row

    def _placeholders(self, turn: Turn, count: int) -> str:
        """Tiles that are not on the board: those programs take a rack's tiles out of their own bag."""
        game = self._game
        played = Counter(
            face(tile)
            for other in game.plays
            if other.play and other.event <= turn.event and not other.withdrawn
            for tile in other.play.tiles.values()
        )
        # Tiles that are never played come first, since they are off the board wherever the line ends up.
        never = Counter(game.unseen)
        tiles = [*never.elements(), *(game.tile_set.bag() - played - never).elements()]
        return self._spell(sorted((tiles + [game.tile_set.letters[0]] * count)[:count]))

    def _spell(self, tiles: Sequence[str]) -> str:
        """A C before an H is bracketed in Spanish, or the two would be read as the CH tile."""
        joins = (tile + after in self._game.tile_set for tile, after in pairwise([*tiles, "."]))
        return "".join(
            f"[{tile}]" if join else spell([tile]) for tile, join in zip(tiles, joins, strict=True)
        )


def _nicks(names: Iterable[str]) -> list[str]:
    """Letters and digits only, so that no name can pass for a pragma or an event."""
    nicks = [re.sub(r"\W+", "_", name).strip("_") for name in names]
    if all(nicks) and len({nick.casefold() for nick in nicks}) == len(nicks):
        return nicks
    return [f"{nick or 'player'}_{number}" for number, nick in enumerate(nicks, 1)]
