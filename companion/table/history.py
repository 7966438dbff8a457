"""Stored games: loading one, the line that lists it, and each player's record."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from companion.rules import Game
from companion.rules.serial import Json
from companion.table.log_format import sitting_from_rows
from companion.table.sitting import Sitting
from companion.table.store import Store

CURRENT_GAME = "current-game"


@dataclass(frozen=True)
class StoredGame:
    id: str
    game: Game
    word_list: str | None
    is_current: bool


def load(store: Store, game_id: str) -> Sitting:
    with store.guarded():
        return sitting_from_rows(game_id, store.log(game_id))


def load_current(store: Store) -> Sitting | None:
    game_id = store.recall(CURRENT_GAME)
    return load(store, game_id) if game_id else None


def game_after_lines(game: Game, lines: int) -> Game:
    """The game once the events behind the first `lines` lines of its score sheet have happened."""
    shown = game.turns[: max(0, lines)]
    return game.before(shown[-1].event + 1 if shown else 0)


def summarise(sitting: Sitting) -> Json:
    game = sitting.game
    winners = game.outcome.winners if game.outcome else ()
    players = []
    for seat, name in enumerate(game.players):
        plays = [
            (turn.score, turn.play)
            for turn in game.plays
            if turn.player == seat and turn.play and not turn.withdrawn
        ]
        best = max(plays, key=lambda scored: scored[0], default=None)
        players.append(
            {
                "name": name,
                "score": game.totals[seat],
                "won": winners == (seat,),
                "drew": seat in winners and len(winners) > 1,
                "bingos": sum(play.is_bingo for _, play in plays),
                "best_play": best and {"word": best[1].word, "score": best[0]},
            }
        )
    return {
        "id": sitting.id,
        "started": sitting.started,
        "players": players,
        "over": game.is_over,
        "plays": sum(not turn.withdrawn for turn in game.plays),
        "tile_set": game.tile_set.name,
    }


def player_records(summaries: Sequence[Json]) -> list[Json]:
    """Over finished games only. Names that differ only in case are one player, spelled as most recently."""
    results = defaultdict(list)
    for summary in summaries:
        if summary["over"]:
            for player in summary["players"]:
                results[player["name"].casefold()].append(player)
    records = [_player_record(games) for games in results.values()]
    return sorted(records, key=lambda record: (-record["games"], -record["wins"], record["name"]))


def _player_record(games: Sequence[Json]) -> Json:
    wins, draws = sum(game["won"] for game in games), sum(game["drew"] for game in games)
    best_plays = [game["best_play"] for game in games if game["best_play"]]
    return {
        "name": games[0]["name"],
        "games": len(games),
        "wins": wins,
        "draws": draws,
        "losses": len(games) - wins - draws,
        "average": round(fmean(game["score"] for game in games), 1),
        "best_game": max(game["score"] for game in games),
        "best_play": max(best_plays, key=lambda play: play["score"], default=None),
        "bingos": sum(game["bingos"] for game in games),
    }
