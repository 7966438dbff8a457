"""The study page: the scoring drill and the aids.

A round is named by its seed, so the server keeps nothing, and nobody can ask about a rack of their own.
That is why the drill stays open during a live game.
"""

import secrets
from functools import lru_cache
from typing import Any

from flask import Blueprint, render_template, request

from companion.rules import BINGO_BONUS, TILE_SETS, Play, TileSet, premium_at
from companion.rules.serial import MAX_NUMBER, checked, optional, required, tiles_from_data
from companion.study import Drill, StudyError, commonest_pairs, two_letter_words
from companion.study.drill import SHORTEST_WORD, SLICE_ORIGIN, SLICE_SIZE
from companion.textfiles import quoted
from companion.web.context import current_table
from companion.web.study_views import play_view, require_hints
from companion.words import ENGLISH_NAME, WordList

ANSWERS_SHOWN = 5
_MAX_BODY_BYTES = 16 * 2**10
_TABLE_SET = "table"  # stands for the current game's tiles, when they are the user's own

blueprint = Blueprint("drill", __name__)

_drill_for = lru_cache(maxsize=4)(Drill.generate)  # saves dealing the rack again for every play


@blueprint.get("/study")
def page() -> str:
    return render_template("study.html")


@blueprint.get("/api/study")
def setup() -> dict[str, Any]:
    table, tile_sets = current_table(), _tile_sets()
    codes = {tile_set.name: code for code, tile_set in tile_sets.items()}
    lists = {info.name: codes.get(info.tiles or "", "en") for info in table.word_library.lists()}
    in_use = {"words": ENGLISH_NAME, "tiles": "en"}
    if (game := table.game) and (word_list := table.word_list_for()):
        in_use = {"words": word_list.name, "tiles": codes[game.tile_set.name]}
    top, left = SLICE_ORIGIN
    premiums = [
        [premium_at((top + row, left + col)) for col in range(SLICE_SIZE)] for row in range(SLICE_SIZE)
    ]
    return {
        "lists": [{"name": name, "tiles": code} for name, code in lists.items()],
        "tile_sets": [[code, tile_set.name] for code, tile_set in tile_sets.items()],
        "in_use": in_use,
        "slice": {
            "origin": SLICE_ORIGIN,
            "premiums": ["".join(premium.value if premium else "." for premium in row) for row in premiums],
        },
        "shortest_word": SHORTEST_WORD,
        "bingo_bonus": BINGO_BONUS,
    }


@blueprint.get("/api/study/aids")
def aids() -> dict[str, Any]:
    require_hints()
    tile_set, word_list = _choice(request.args.to_dict())
    short_words = two_letter_words(word_list, tile_set)
    return {
        "word_list": word_list.name,
        "notice": word_list.notice,
        "two_letter_words": [
            {"word": word, "definition": word_list.definition(word)} for word in short_words
        ],
        "letter_pairs": [
            {"pair": pair, "words": count} for pair, count in commonest_pairs(word_list, tile_set)
        ],
    }


@blueprint.post("/api/study/drill")
def deal() -> dict[str, Any]:
    body = _body()
    if body.get("seed") is None:
        body["seed"] = secrets.randbelow(MAX_NUMBER)
    drill = _drill(body)
    return {
        "round": {key: body.get(key) for key in ("seed", "words", "tiles")},
        "rack": [{"tile": tile, "points": drill.tile_set.points(tile)} for tile in drill.rack],
        "best_score": drill.best_plays[0].score,
        "notice": drill.word_list.notice,
    }


@blueprint.post("/api/study/drill/plays")
def score() -> dict[str, Any]:
    body = _body()
    drill = _drill(body)
    play = drill.score(tiles_from_data(required(body, "laid", list)))
    best_place = drill.best_place(list(play.tiles.values()))
    return {"play": _explained(play, drill), "best_place": _explained(best_place, drill)}


@blueprint.post("/api/study/drill/answer")
def answer() -> dict[str, Any]:
    drill = _drill(_body())
    return {"plays": [_explained(play, drill) for play in drill.best_plays[:ANSWERS_SHOWN]]}


def _body() -> dict[str, Any]:
    request.max_content_length = _MAX_BODY_BYTES
    return checked(request.get_json(force=True, silent=True), dict, "The request's JSON")


def _drill(body: dict[str, Any]) -> Drill:
    return _drill_for(*_choice(body), required(body, "seed", int))


def _tile_sets() -> dict[str, TileSet]:
    game = current_table().game
    own = {_TABLE_SET: game.tile_set} if game and game.tile_set not in TILE_SETS.values() else {}
    return {**TILE_SETS, **own}


def _choice(given: dict[str, Any]) -> tuple[TileSet, WordList]:
    code = optional(given, "tiles", str) or "en"
    tile_set = _tile_sets().get(code)
    if tile_set is None:
        raise StudyError(f"There is no tile set {quoted(code)}; choose one of {', '.join(TILE_SETS)}.")
    word_list = current_table().word_library.open(optional(given, "words", str), tile_set)
    if word_list is None:
        raise StudyError(
            f"No word list comes with {tile_set.name} tiles; add your own when you start a game."
        )
    return tile_set, word_list


def _explained(play: Play, drill: Drill) -> dict[str, Any]:
    bonus = f", and {play.bonus} for all seven tiles" if play.bonus else ""
    return {**play_view(play, drill.tile_set), "arithmetic": play.words[0].explain() + bonus}
