"""A game in brief: as `replay --json` and `GET /api/game` give it, and as the list of past games does."""

from collections.abc import Callable
from typing import NotRequired

from typing_extensions import TypedDict

from companion.messages import Message
from companion.rules import Board, Turn
from companion.rules.schema import Json, PlacedTiles, tiles_to_data
from companion.table import challenges, questions
from companion.table.record import Record
from companion.table.state import GameState


class PlayerScore(TypedDict):
    name: str
    score: int


class PlaySummary(TypedDict):
    player: int
    at: str
    word: str
    tiles: PlacedTiles
    score: int
    withdrawn: bool
    needs_review: bool
    shown_at: NotRequired[float]


class QuestionSummary(TypedDict):
    kind: str
    text: str


class Summary(TypedDict):
    players: list[PlayerScore]
    rows: list[str]
    plays: list[PlaySummary]
    pending: PlaySummary | None
    questions: list[QuestionSummary]
    # With no game, these are left out.
    id: NotRequired[str]
    revision: NotRequired[int]
    to_move: NotRequired[int]
    bag: NotRequired[int]
    over: NotRequired[bool]


def summary(state: GameState | None, word: Callable[[Message], str] = str) -> Summary:
    if state is None:
        return {"players": [], "rows": Board().rows(), "plays": [], "pending": None, "questions": []}
    game, shown = state.game, state.shown_record
    asked = [(question.kind, question.text) for question in questions.open_questions(state)]
    if state.scene.challenge and challenges.is_overtaken(state):
        asked.insert(0, ("challenge", challenges.describe_open(state)))
    return {
        "id": state.id,
        "revision": state.revision,
        "players": [
            {"name": name, "score": total} for name, total in zip(game.players, game.totals, strict=True)
        ],
        "rows": game.board.rows(),
        "plays": [_play(state.record, turn) for turn in game.plays],
        "pending": None if shown is state.record else _play(shown, shown.game.standing[-1]),
        "to_move": game.to_move,
        "bag": game.bag_size,
        "over": game.is_over,
        "questions": [{"kind": kind, "text": word(text)} for kind, text in asked],
    }


def _play(record: Record, turn: Turn) -> PlaySummary:
    assert turn.play
    entry = record.entries[turn.event]
    play: PlaySummary = {
        "player": turn.player,
        "at": turn.play.at,
        "word": turn.play.word,
        "tiles": tiles_to_data(turn.play.tiles),
        "score": turn.score,
        "withdrawn": turn.withdrawn,
        "needs_review": entry.needs_review,
    }
    return play if entry.shown_at is None else {**play, "shown_at": round(entry.shown_at, 3)}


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
    imported: NotRequired[bool]  # and not played on since, so nobody knows when it was played


def summarise(state: GameState) -> Json:
    game = state.game
    winners = game.outcome.winners if game.outcome and len(game.players) > 1 else ()
    done = state.history.done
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
        "imported": state.imported and (not done or done[0].before.game.is_over),
    }
