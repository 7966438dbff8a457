"""Past games: the list, each game's replay, photos and downloads, and import."""

import threading
from dataclasses import replace
from urllib.parse import quote

from flask import Response

from companion.afterwards.players import Career, career
from companion.club.standings import PlayerRecord, player_records
from companion.errors import CompanionError, NotFound
from companion.messages import Message
from companion.records import export_game, import_game
from companion.records.files import MAX_RECORD_BYTES
from companion.table import log_format
from companion.table.origin import Origin
from companion.table.summary import PastGame
from companion.web.context import current_table, may_see_game, site, stored_game
from companion.web.routes.game import CommandAnswer, Named, answer
from companion.web.routing import Refused, Who, origin_of, route, uploaded_file, whole_number
from companion.web.views import View, prompts
from companion.web.views.game import GameView, game_view
from companion.web.views.parts import Done
from companion.web.views.positions import PositionView, positions_view
from companion.web.wording import current_wording

_importing = threading.Lock()  # so that two copies sent at once are not both stored


class PastGames(View):
    count: int
    games: list[PastGame]
    players: list[PlayerRecord]


@route("GET /api/games", Who.PLAYERS)
def past_games(*, offset: str = "0", limit: str = "50") -> PastGames:
    games = _visible_games()
    shown = games[_count("offset", offset) :][: _count("limit", limit)]
    return PastGames(len(games), shown, player_records(games))


@route("GET /api/player", Who.PLAYERS)
def player(*, name: str = "") -> Career:
    return career(name, _visible_games())


def _visible_games() -> list[PastGame]:
    return [game for game in current_table().past_games() if may_see_game(game["id"])]


def _count(name: str, typed: str) -> int:
    if (count := whole_number(typed)) < 0:
        raise Refused(Message("web.not_a_count", {"name": name}))
    return count


class Imported(Done):
    id: str
    notes: list[Message]
    duplicate: bool


@route("POST /api/games/import", Who.LONE_BOARD, takes="application/octet-stream")
def import_record(*, name: str = "", tiles: str = "", words: str = "") -> Imported:
    table, club, data = current_table(), site().club, uploaded_file(MAX_RECORD_BYTES)
    tile_set = table.choices.tile_set(tiles) if tiles else None
    record = import_game(data, name or "upload", tile_set, own_sets=table.choices.tile_sets().values())
    with _importing:
        if copy := club.stored_copy(record.game):
            if words:
                club.set_word_list(copy, table.choices.word_list(words, record.game.tile_set))
            return Imported(Message("records.already_stored"), copy, list(record.messages), duplicate=True)
        reply = table.import_game(record.game, origin_of({}), word_list=words or None)
        return Imported(reply.message, reply.game_id, list(record.messages), duplicate=False)


@route("POST /api/games/<game_id>/word-list", Who.PLAYERS)
def set_word_list(game_id: str, body: Named) -> Done:
    word_list = current_table().choices.word_list(body.name, stored_game(game_id).game.tile_set)
    return Done(site().club.set_word_list(game_id, word_list))


@route("GET /api/games/<game_id>", Who.PLAYERS)
def past_game(game_id: str) -> GameView:
    state = stored_game(game_id)
    view, may = game_view(state, current_table().is_current(game_id)), prompts.actions(state, current=True)
    view.actions.update({"end": may["end"], "undo": may["undo"]})  # neither needs the game on the table
    return replace(view, ending=prompts.ending(state))


@route("POST /api/games/<game_id>/reopen", Who.PLAYERS)
def reopen(game_id: str, origin: Origin) -> CommandAnswer:
    site().club.reopen(game_id, current_table(), origin)
    return answer(Message("table.reopened"))


@route("DELETE /api/games/<game_id>", Who.PLAYERS)
def delete(game_id: str) -> CommandAnswer:
    site().club.delete(game_id)
    return answer(Message("table.deleted"))


class Positions(View):
    positions: list[PositionView]


@route("GET /api/games/<game_id>/positions", Who.PLAYERS)
def positions(game_id: str) -> Positions:
    """The board at the start, and after each line of the score sheet."""
    return Positions(positions_view(stored_game(game_id).game))


@route("GET /api/games/<game_id>/picture.png", Who.PLAYERS, gives="image/png")
def picture(game_id: str) -> Response:
    """The board, the names, the totals and the best play."""
    from companion.rebuilding.picture import result_picture  # its fonts are slow to load

    png = result_picture(stored_game(game_id).game, current_wording())
    return Response(png, mimetype="image/png", headers={"Cache-Control": "no-cache"})


class LogLine(View):
    at: float  # Unix time
    text: Message


class Log(View):
    log: list[LogLine]


@route("GET /api/games/<game_id>/log", Who.PLAYERS)
def log(game_id: str) -> Log:
    return Log([LogLine(*line) for line in log_format.actions(site().club.archive, game_id)])


@route("GET /api/games/<game_id>/photos/<key>.jpg", Who.PLAYERS, gives="image/jpeg")
def photo(game_id: str, key: str) -> Response:
    jpeg = (site().club.table_with(game_id) or current_table()).photo(game_id, key)
    if jpeg is None:
        raise NotFound(Message("web.no_such_photo"))
    # The key is a hash of the picture, so what is behind this address never changes.
    headers = {"Cache-Control": "private, max-age=86400, immutable"}
    return Response(jpeg, mimetype="image/jpeg", headers=headers)


@route("GET /api/games/<game_id>/export.<any(gcg, csv, json):extension>", Who.PLAYERS, gives="*/*")
def export(game_id: str, extension: str) -> Response:
    exported = export_game(stored_game(game_id).game, extension)
    disposition = f"attachment; filename={exported.filename}"
    if exported.full_filename != exported.filename:
        disposition += f"; filename*=UTF-8''{quote(exported.full_filename)}"
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-cache"}
    return Response(exported.data, content_type=exported.media_type, headers=headers)


class ExportNotes(View):
    gcg: list[Message]
    csv: list[Message]
    json: list[Message]


@route("GET /api/games/<game_id>/export-notes", Who.PLAYERS)
def export_notes(game_id: str) -> ExportNotes:
    """What each format changes or leaves out, or why it cannot hold this game."""
    game = stored_game(game_id).game

    def notes(extension: str) -> list[Message]:
        try:
            return list(export_game(game, extension).messages)
        except CompanionError as error:
            return [error.message]

    return ExportNotes(notes("gcg"), notes("csv"), notes("json"))
