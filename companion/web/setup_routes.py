"""Starting a game: the choices on offer, the draw, users' tile sets and word lists, and the rules page."""

import random

from flask import Blueprint, request

from companion.records import MAX_TILE_SET_BYTES, parse_tile_set
from companion.rules import Game, draw_for_first, rule_preset
from companion.rules.serial import Json, list_of, optional
from companion.table import sentences, views
from companion.table.choices import NO_WORD_LIST
from companion.web.bodies import json_body, tap_of, typed_tiles, uploaded_file
from companion.web.context import current_table
from companion.web.game_routes import answer
from companion.words import ENGLISH_NAME, MAX_LIST_BYTES

blueprint = Blueprint("setup", __name__, url_prefix="/api")


@blueprint.get("/options")
def options() -> Json:
    table = current_table()
    return views.options_view(table.choices, table.word_library.lists())


@blueprint.post("/games")
def new_game() -> Json:
    table, body = current_table(), json_body()
    tile_set = table.choices.tile_set(optional(body, "tiles", str) or "en")
    reply = table.new_game(
        list_of(body.get("players"), str, '"players"'),
        tile_set,
        rule_preset(optional(body, "rules", str) or "box").with_settings(
            **optional(body, "settings", dict) or {}
        ),
        word_list=optional(body, "word_list", str),
        missing=tile_set.rack(typed_tiles(body.get("missing") or "", '"missing"')),
        tap=tap_of(body),
    )
    return answer(reply.message)


@blueprint.post("/games/rematch")
def rematch() -> Json:
    """The same table again, with the next player starting."""
    table, body = current_table(), json_body()
    record = table.sitting(optional(body, "game", str)).record
    setup = record.setup
    reply = table.new_game(
        (*setup.players[1:], setup.players[0]),
        setup.tile_set,
        setup.rules,
        word_list=record.word_list or NO_WORD_LIST,
        missing=setup.missing,
        tap=tap_of(body),
    )
    return answer(reply.message)


@blueprint.post("/draw")
def draw() -> Json:
    body = json_body()
    tile_set = current_table().choices.tile_set(optional(body, "tiles", str) or "en")
    players = Game.new(list_of(body.get("players"), str, '"players"'), tile_set).players
    first, rounds = draw_for_first(players, tile_set, random.SystemRandom())
    return {
        "first": first,
        "order": [*players[first:], *players[:first]],
        "rounds": [
            [
                {"player": seat, "name": players[seat], "tile": tile, "points": tile_set.points(tile)}
                for seat, tile in drawn.items()
            ]
            for drawn in rounds
        ],
        "message": f"{players[first]} drew {sentences.tile_name(rounds[-1][first])} and starts.",
    }


@blueprint.post("/tile-sets")
def add_tile_set() -> Json:
    name, data = uploaded_file(MAX_TILE_SET_BYTES, "Our set.toml")
    tile_set = parse_tile_set(data, name)
    return {"code": current_table().choices.add_tile_set(tile_set), "name": tile_set.name}


@blueprint.post("/word-lists")
def add_word_list() -> Json:
    table = current_table()
    tile_set = table.choices.tile_set(request.args.get("tiles") or "en")
    name, data = uploaded_file(MAX_LIST_BYTES, "Our list.txt")
    info = table.word_library.add(name, data, tile_set)
    table.reload_word_list()
    return info.to_json()


@blueprint.delete("/word-lists/<name>")
def remove_word_list(name: str) -> Json:
    table = current_table()
    table.word_library.remove(name)
    table.reload_word_list()
    return {"message": f"{name} was removed."}


@blueprint.get("/rules")
def rules() -> Json:
    table, game_id = current_table(), request.args.get("game")
    if game_id is None and table.game is None:
        return views.rules_page(Game.new(["A", "B"]).setup, ENGLISH_NAME)
    record = table.sitting(game_id).record
    return views.rules_page(record.setup, record.word_list)
