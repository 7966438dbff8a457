"""Each player's record over the stored games."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from statistics import fmean

from companion.errors import CompanionError
from companion.messages import Message
from companion.table.summary import BestPlay, PastGame, PlayerResult
from companion.textfiles import quoted

_DAY_BEGINS = time(5)  # so that an evening can run past midnight
# What the page calls a seat with no name, in each language. It is somebody else at every board.
_UNNAMED = re.compile(r"(player|person|jugador|joueur|giocatore|speler|gracz|jogador|jucătorul|spelare) \d")


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    games: int
    wins: int
    draws: int
    losses: int
    spread: int
    average: float
    best_game: int
    best_play: BestPlay | None
    bingos: int


class BadDate(CompanionError):
    """Only a date that begins with its year means the same everywhere."""


def start_of(typed: str, now: datetime) -> datetime:
    """`typed` is "tonight", a date, or a date and time. Without a zone it is this computer's."""
    if typed.lower() == "tonight":
        return datetime.combine(now - timedelta(days=now.time() < _DAY_BEGINS), _DAY_BEGINS)
    try:
        if parts := re.fullmatch(r"(\d{4})[-/. ]+(\d\d?)[-/. ]+(\d\d?)\.?", typed):
            return datetime(int(parts[1]), int(parts[2]), int(parts[3]))
        moment = datetime.fromisoformat(typed)
        return moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError, OSError):
        raise BadDate(Message("club.bad_date", {"date": quoted(typed), "example": str(now.date())})) from None


def games_since(summaries: Sequence[PastGame], since: datetime | None) -> list[PastGame]:
    """Those that began then or later, but for any that never got going."""
    return [
        game
        for game in summaries
        if (game["over"] or game["plays"]) and (not since or datetime.fromtimestamp(game["started"]) >= since)
    ]


def standings(summaries: Sequence[PastGame]) -> list[PlayerRecord]:
    """By wins and half the draws, then spread."""
    return sorted(
        player_records(summaries),
        key=lambda each: (-each.wins - each.draws / 2, -each.spread, each.name.casefold()),
    )


def _named(summary: PastGame) -> list[PlayerResult]:
    return [player for player in summary["players"] if not _UNNAMED.fullmatch(player["name"].casefold())]


def known_names(summaries: Sequence[PastGame]) -> list[str]:
    """Everyone who has sat down to a game, spelled as most recently, and the most recent first."""
    names: dict[str, str] = {}
    for summary in summaries:
        for player in _named(summary):
            names.setdefault(player["name"].casefold(), player["name"])
    return list(names.values())


def player_records(summaries: Sequence[PastGame]) -> list[PlayerRecord]:
    """Over finished games of two or more. Names that differ in case are one, spelled as most recently."""
    results = defaultdict(list)
    for summary in summaries:
        if summary["over"] and len(summary["players"]) > 1:
            for player in _named(summary):
                others = [other["score"] for other in summary["players"] if other is not player]
                spread = player["score"] - max(others)
                results[player["name"].casefold()].append((player, spread))
    records = [_player_record(*zip(*games, strict=True)) for games in results.values()]
    return sorted(records, key=lambda record: (-record.games, -record.wins, record.name))


def _player_record(games: Sequence[PlayerResult], spreads: Sequence[int]) -> PlayerRecord:
    wins, draws = sum(game["won"] for game in games), sum(game["drew"] for game in games)
    best_plays = [game["best_play"] for game in games if game["best_play"]]
    return PlayerRecord(
        name=games[0]["name"],
        games=len(games),
        wins=wins,
        draws=draws,
        losses=len(games) - wins - draws,
        spread=sum(spreads),
        average=round(fmean(game["score"] for game in games), 1),
        best_game=max(game["score"] for game in games),
        best_play=max(best_plays, key=lambda play: play["score"], default=None),
        bingos=sum(game["bingos"] for game in games),
    )
