"""Stored games: loading one, and the line that lists it."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from companion.messages import Message
from companion.rules.schema import Json
from companion.storage.archive import Archive
from companion.table.errors import NoSuchGame
from companion.table.log_format import state_from_rows
from companion.table.state import GameState


class BestPlay(TypedDict):
    word: str
    score: int


class PlayerResult(TypedDict):
    name: str
    score: int
    won: bool
    drew: bool
    bingos: int
    best_play: BestPlay | None


class PastGame(TypedDict):
    """What `summarise` stored, and whether the game is on the board that asks."""

    id: str
    started: float
    players: list[PlayerResult]
    over: bool
    plays: int
    tile_set: str
    current: bool


def rows_of(archive: Archive, game_id: str) -> list[Json]:
    if rows := archive.log(game_id):
        return rows
    raise NoSuchGame(Message("table.no_such_game"))


def load(archive: Archive, game_id: str) -> GameState:
    return state_from_rows(game_id, rows_of(archive, game_id))


def summarise_rows(game_id: str, rows: Sequence[Json]) -> Json:
    return summarise(state_from_rows(game_id, rows))


def summarise(state: GameState) -> Json:
    game = state.game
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
        "id": state.id,
        "started": state.started,
        "players": players,
        "over": game.is_over,
        "plays": sum(not turn.withdrawn for turn in game.plays),
        "tile_set": game.tile_set.name,
    }
