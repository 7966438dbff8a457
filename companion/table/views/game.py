"""One game as the page shows it."""

from companion.rules import TILE_SETS, Exchange, Game, Pass, Place, Turn, TurnKind
from companion.rules.board import PREMIUM_ROWS
from companion.rules.serial import Json
from companion.table import pending, sentences
from companion.table.record import Source
from companion.table.sitting import Sitting, photo_key
from companion.table.views import prompts
from companion.table.views.parts import photo_url, play_view, result_view, tile_view, tiles_view
from companion.words import ENGLISH_NAME

_BEST_PLAYS_SHOWN = 5


def game_view(sitting: Sitting, current: bool) -> Json:
    game, shown, tile_set = sitting.game, sitting.shown_game, sitting.game.tile_set
    announcement = sitting.announcement and dict(zip(("id", "text"), sitting.announcement, strict=True))
    return {
        "id": sitting.id,
        "revision": sitting.revision,
        "started": sitting.started,
        "current": current,
        "over": game.is_over,
        "tile_set": {
            "name": tile_set.name,
            "code": next((code for code, known in TILE_SETS.items() if known == tile_set), None),
            "tiles": tiles_view(tile_set),
        },
        "alphabet": [
            {"tile": tile, "points": tile_set.points(tile), "blank": tile.lower()}
            for tile in tile_set.letters
        ],
        "premiums": list(PREMIUM_ROWS),
        "rules": {"name": game.rules.name, **game.rules.settings()},
        "word_list": _word_list(sitting, current),
        "missing": list(game.setup.missing),
        "players": [
            {
                "name": name,
                "score": game.totals[seat],
                "rack_size": shown.rack_sizes[seat],
                "on_turn": seat == shown.to_move and not game.is_over,
            }
            for seat, name in enumerate(game.players)
        ],
        "to_move": shown.to_move,
        "bag": shown.bag_size,
        "unseen": list(shown.unseen),
        "rows": game.board.rows(),
        "board": _board(sitting),
        "pending": _pending(sitting),
        "turns": _turns(sitting),
        "announcement": announcement,
        "actions": prompts.actions(sitting, current),
        "challenge": prompts.open_challenge(sitting) if current else None,
        "questions": prompts.question_views(sitting) if current else [],
        "ending": prompts.ending(sitting) if current else None,
        "result": result_view(game),
        "clock": _clock(sitting),
        "highlights": _highlights(game),
    }


def _word_list(sitting: Sitting, current: bool) -> Json | None:
    if (words := sitting.word_list) is not None:
        return {"name": words.name, "official": words.official, "notice": words.notice}
    # A past game's list is not opened just to show its name.
    name = None if current else sitting.record.word_list
    return {"name": name, "official": name != ENGLISH_NAME, "notice": None} if name else None


def _board(sitting: Sitting) -> list[Json]:
    game, record = sitting.game, sitting.record
    last = game.last_play.tiles if game.last_play else {}
    cells = []
    for square, tile in sorted(game.board.tiles.items()):
        entry = record.entries[record.owners[square]]
        doubted = [sitting.misreads[square]] if square in sitting.misreads else []
        cells.append(
            {
                **tile_view(square, tile, game.tile_set),
                "turn": entry.id,
                "last": square in last,
                "unsure": bool(doubted) or (entry.needs_review and square not in sitting.scene.pinned),
                "likeliest": list(dict.fromkeys([*doubted, *entry.likeliest.get(square, ())])),
                "photo": photo_url(sitting.id, entry.photo),
            }
        )
    return cells


def _pending(sitting: Sitting) -> Json | None:
    if sitting.pending is None:
        return None
    game, seen = sitting.game, sitting.pending.seen
    play, name = pending.scored(sitting, seen), game.players[game.to_move]
    photo = photo_url(sitting.id, photo_key(seen.photo) if seen.photo else None)
    cells = [
        {
            **tile_view(square, tile, game.tile_set),
            "turn": "pending",
            "last": False,
            "unsure": seen.needs_review,
            "likeliest": list(seen.likeliest.get(square, ())),
            "photo": photo,
        }
        for square, tile in play.tiles.items()
    ]
    refused = sitting.pending.refused
    return {
        **play_view(play),
        "player": game.to_move,
        "name": name,
        "text": str(pending.refusal(sitting, play))
        if refused
        else sentences.describe_last_event(sitting.shown_game),
        "needs_review": seen.needs_review,
        "refused": refused,
        "photo": photo,
        "cells": cells,
    }


def _turns(sitting: Sitting) -> list[Json]:
    totals = [0] * len(sitting.game.players)
    lines = []
    for index, turn in enumerate(sitting.game.turns):
        totals[turn.player] = turn.total
        lines.append({"index": index, "totals": list(totals), **_turn(sitting, turn)})
    return lines


def _turn(sitting: Sitting, turn: Turn) -> Json:
    game, entry = sitting.game, sitting.record.entries[turn.event]
    # A lost turn follows from an earlier challenge, and has no entry of its own to correct.
    own = turn.kind is not TurnKind.LOST_TURN
    is_play, is_turn = turn.kind is TurnKind.PLAY, own and isinstance(entry.event, Place | Pass | Exchange)
    return {
        "id": entry.id,
        "kind": turn.kind.value,
        "player": turn.player,
        "name": game.players[turn.player],
        "text": sentences.describe(game, turn),
        "label": sentences.label(turn),
        "score": turn.score,
        "total": turn.total,
        "play": play_view(turn.play) if is_play and turn.play else None,
        "withdrawn": turn.withdrawn,
        "agreed": is_play and isinstance(entry.event, Place) and entry.event.agreed_score is not None,
        "needs_review": is_play and entry.needs_review,
        "source": "camera" if entry.source is Source.CAMERA else "typed",
        "photo": photo_url(sitting.id, entry.photo) if is_play else None,
        "corrections": list(entry.corrections) if own else [],
        "can": {"player": is_turn, "score": is_play, "play": is_turn, "insert_pass": is_turn, "remove": own},
    }


def _clock(sitting: Sitting) -> Json | None:
    allowed = 60 * sitting.game.rules.clock_minutes
    if not allowed:
        return None
    left = [round(allowed - used, 2) for used in sitting.clock.used_at(sitting.now)]
    return {"running": sitting.clock.running, "paused": sitting.paused, "left": left}


def _highlights(game: Game) -> Json:
    plays: list[Json] = [
        {
            "index": index,
            "player": turn.player,
            "name": game.players[turn.player],
            "word": turn.play.word,
            "score": turn.score,
            "bingo": turn.play.is_bingo,
        }
        for index, turn in enumerate(game.turns)
        if turn.kind is TurnKind.PLAY and turn.play and not turn.withdrawn
    ]
    best = sorted(plays, key=lambda play: -play["score"])[:_BEST_PLAYS_SHOWN]
    return {"best_plays": best, "bingos": [play for play in plays if play["bingo"]]}
