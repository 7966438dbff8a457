"""Checks every number in a GCG record against the rules."""

from dataclasses import asdict, dataclass

from companion.records.gcg_lines import Kind, Line
from companion.records.rescoring import Rescored
from companion.rules import TileSet, UnknownTile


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
    sentence: str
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
            "differences": [asdict(difference) for difference in self.differences],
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
        if line.total not in (None, before + change, before + score):
            sums = f"{before} {'-' if change < 0 else '+'} {abs(change)} is {before + change}"
            differences.append(Difference(line.number, f"{sums}, and the record's total is {line.total}."))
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
    match line.kind:
        case Kind.PLAY:
            play = record.plays[line.number]
            score, subject, arithmetic = play.score, f"{play.at} {play.word}", tuple(play.explain())
        case Kind.WITHDRAWN:
            lifted = record.taken_back[line.number]
            score, subject = -record.plays[lifted.number].score, "Taking that play off"
            if line.score in (0, -lifted.score):
                return score, None
        case Kind.PASS | Kind.EXCHANGE:
            score, subject = 0, "A pass or an exchange"
        case Kind.BONUS | Kind.OVERTIME:
            return line.score, None
        case Kind.WENT_OUT | Kind.RACK_LEFT:
            try:
                score, subject = _rack_score(line, record)
            except UnknownTile as error:
                return line.score, Difference(line.number, str(error))
    if score == line.score:
        return score, None
    return score, Difference(line.number, f"{subject} scores {score}, not {line.score}.", arithmetic)


def _rack_score(line: Line, record: Rescored) -> tuple[int, str]:
    rack = line.tiles.upper()
    value = record.tile_set.value(record.tile_set.split(rack))
    if line.kind is Kind.RACK_LEFT:
        return -value, f"Being left with {rack}"
    boxed = any(other.kind is Kind.RACK_LEFT for other in record.transcript.lines)
    return value if boxed else 2 * value, f"Going out against {rack}"
