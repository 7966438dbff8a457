"""Study of a stored game: its best plays, its positions as CGP, and whether a play was left."""

from typing import Any

from flask import Blueprint, request
from werkzeug.exceptions import Forbidden, NotFound

from companion.records import write_cgp
from companion.rules import BLANK, Game, TurnKind, square_name
from companion.study import StudyError, any_play_left, find_plays, name_blanks, triple_word_openings
from companion.table import game_after_lines
from companion.web import drill_routes
from companion.web.context import current_table
from companion.web.study_views import NO_HINTS, play_view, require_hints
from companion.words import WordList

PLAYS_SHOWN = 10

blueprint = Blueprint("study", __name__)
blueprint.register_blueprint(drill_routes.blueprint)


@blueprint.get("/api/study/games/<game_id>/openings")
def openings(game_id: str) -> dict[str, Any]:
    stored = current_table().stored_game(game_id)
    if stored.is_current:
        require_hints()
    return {
        "openings": [
            {
                "turn": opening.line + 1,
                "name": stored.game.players[opening.turn.player],
                "word": opening.turn.play and opening.turn.play.word,
                "squares": [square_name(square) for square in opening.squares],
            }
            for opening in triple_word_openings(stored.game)
        ]
    }


@blueprint.get("/api/study/games/<game_id>/turns/<int:turn>/cgp")
def cgp(game_id: str, turn: int) -> dict[str, Any]:
    game = _after(current_table().stored_game(game_id).game, turn)
    unnamed = BLANK in game.board.tiles.values()
    notes = ["A blank with no letter is written ?, which other programs refuse."] if unnamed else []
    return {"cgp": write_cgp(game), "notes": notes}


@blueprint.get("/api/study/games/<game_id>/turns/<int:turn>/best")
def best(game_id: str, turn: int) -> dict[str, Any]:
    # Even an old game's empty board would unscramble a live rack.
    require_hints()
    whole = current_table().stored_game(game_id).game
    game, word_list = _after(whole, turn), _word_list(game_id)
    board, notes = name_blanks(game.board, game.tile_set, word_list)
    moves = find_plays(board, request.args.get("rack", ""), game.tile_set, word_list)
    following = next((line for line in whole.turns[turn:] if line.ends_turn), None)
    played = None
    if following and following.kind is TurnKind.PLAY and following.play:
        played = {
            "name": game.players[following.player],
            "word": following.play.word,
            "score": following.score,
        }
    return {
        "plays": [play_view(move, game.tile_set) for move in moves[:PLAYS_SHOWN]],
        "count": len(moves),
        "played": played,
        "word_list": word_list.name,
        "notes": [*notes, *filter(None, [word_list.notice])],
    }


@blueprint.get("/api/study/games/<game_id>/play-left")
def play_left(game_id: str) -> dict[str, Any]:
    stored = current_table().stored_game(game_id)
    game = stored.game
    # Once the bag is empty the answer can end the game, and it names no play.
    at_the_end = game.end_offer is not None or not game.bag_size
    if stored.is_current and not (at_the_end or current_table().hints_allowed()):
        raise Forbidden(NO_HINTS)
    word_list = _word_list(game_id)
    left = any_play_left(game, word_list)
    answer = (
        "Yes: the tiles that are left can still make a play" if left else "No: there is no legal play left"
    )
    sentence = " ".join(filter(None, [f"{answer} in {word_list.name}.", word_list.notice]))
    return {"play_left": left, "sentence": sentence}


def _after(game: Game, turn: int) -> Game:
    if turn > len(game.turns):
        raise NotFound(f"This game has {len(game.turns)} turns; choose one from 0 to {len(game.turns)}.")
    return game_after_lines(game, turn)


def _word_list(game_id: str) -> WordList:
    word_list = current_table().word_list_for(game_id)
    if word_list is None:
        raise StudyError("This game has no word list, so its plays cannot be found; choose one for it first.")
    return word_list
