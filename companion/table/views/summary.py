"""The JSON of `companion replay --json` and `GET /api/game`."""

from companion.rules import Board
from companion.rules.serial import Json, tiles_to_data
from companion.table import questions
from companion.table.sitting import Sitting


def summary(sitting: Sitting | None) -> Json:
    if sitting is None:
        return {"players": [], "rows": Board().rows(), "plays": [], "pending": None, "questions": []}
    game = sitting.game
    plays = []
    for turn in game.plays:
        assert turn.play
        entry = sitting.record.entries[turn.event]
        plays.append(
            {
                "player": turn.player,
                "at": turn.play.at,
                "word": turn.play.word,
                "tiles": tiles_to_data(turn.play.tiles),
                "score": turn.score,
                "withdrawn": turn.withdrawn,
                "needs_review": entry.needs_review,
                **_shown_at(entry.shown_at),
            }
        )
    return {
        "id": sitting.id,
        "revision": sitting.revision,
        "players": [
            {"name": name, "score": total} for name, total in zip(game.players, game.totals, strict=True)
        ],
        "rows": game.board.rows(),
        "plays": plays,
        "pending": _pending(sitting),
        "to_move": game.to_move,
        "bag": game.bag_size,
        "over": game.is_over,
        "questions": [
            {"kind": question.kind, "text": question.text} for question in questions.open_questions(sitting)
        ],
    }


def _pending(sitting: Sitting) -> Json | None:
    if sitting.pending is None or sitting.pending.refused:
        return None
    seen, turn = sitting.pending.seen, sitting.shown_game.standing[-1]
    assert turn.play
    return {
        "player": turn.player,
        "at": turn.play.at,
        "word": turn.play.word,
        "tiles": tiles_to_data(seen.tiles),
        "score": turn.score,
        "withdrawn": False,
        "needs_review": seen.needs_review,
        **_shown_at(seen.shown_at),
    }


def _shown_at(seconds: float | None) -> Json:
    return {} if seconds is None else {"shown_at": round(seconds, 3)}
