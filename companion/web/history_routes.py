"""Past games: the list, each game's replay, photos and downloads, and import."""

import io

from flask import Blueprint, Response, request, send_file
from werkzeug.exceptions import BadRequest, NotFound

from companion.errors import CompanionError
from companion.records import MAX_RECORD_BYTES, export_game, import_game
from companion.rules.serial import Json
from companion.table import history, views
from companion.web.bodies import tap_of, uploaded_file
from companion.web.context import current_table
from companion.web.game_routes import answer

blueprint = Blueprint("history", __name__, url_prefix="/api/games")

_FORMATS = ("gcg", "csv", "json")
_GAMES_A_PAGE = 50


@blueprint.get("")
def past_games() -> Json:
    games = current_table().past_games()
    offset, limit = _count("offset", 0), _count("limit", _GAMES_A_PAGE)
    return {
        "count": len(games),
        "games": games[offset : offset + limit],
        "players": history.player_records(games),
    }


def _count(name: str, default: int) -> int:
    value = request.args.get(name, -1, int) if name in request.args else default
    if value < 0:
        raise BadRequest(f"The {name} must be a whole number, 0 or more.")
    return value


@blueprint.post("/import")
def import_record() -> Json:
    table, code = current_table(), request.args.get("tiles")
    name, data = uploaded_file(MAX_RECORD_BYTES, "the upload")
    imported = import_game(data, name, table.choices.tile_set(code) if code else None)
    reply = table.import_game(imported.game, tap_of({}))
    return {"id": reply.game_id, "message": reply.message, "notes": list(imported.notes)}


@blueprint.get("/<game_id>")
def past_game(game_id: str) -> Json:
    table = current_table()
    return views.game_view(table.sitting(game_id), table.is_current(game_id))


@blueprint.post("/<game_id>/reopen")
def reopen(game_id: str) -> Json:
    current_table().reopen(game_id)
    return answer("The game is on the table again.")


@blueprint.delete("/<game_id>")
def delete(game_id: str) -> Json:
    current_table().delete(game_id)
    return answer("The game was deleted.")


@blueprint.get("/<game_id>/positions")
def positions(game_id: str) -> Json:
    return {"positions": views.positions_view(current_table().sitting(game_id).game)}


@blueprint.get("/<game_id>/log")
def log(game_id: str) -> Json:
    return {"log": current_table().log(game_id)}


@blueprint.get("/<game_id>/photos/<key>.jpg")
def photo(game_id: str, key: str) -> Response:
    jpeg = current_table().photo(game_id, key)
    if jpeg is None:
        raise NotFound("There is no such photo; its game may have been deleted.")
    # The key is a hash of the picture, so what is behind this address never changes.
    return Response(
        jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400, immutable"}
    )


@blueprint.get("/<game_id>/export.<any(gcg, csv, json):extension>")
def export(game_id: str, extension: str) -> Response:
    exported = export_game(current_table().sitting(game_id).game, extension)
    return send_file(
        io.BytesIO(exported.data), exported.media_type, as_attachment=True, download_name=exported.filename
    )


@blueprint.get("/<game_id>/export-notes")
def export_notes(game_id: str) -> Json:
    """What each format changes or leaves out, or why it cannot hold this game."""
    game = current_table().sitting(game_id).game
    notes = {}
    for extension in _FORMATS:
        try:
            notes[extension] = list(export_game(game, extension).notes)
        except CompanionError as error:
            notes[extension] = [str(error)]
    return notes
