"""A game from a photo of its last board and its paper score sheet."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Lock

from companion.afterwards.paper import store
from companion.capture import decode_picture
from companion.errors import NotFound
from companion.live.reader import load_tracker
from companion.messages import Message
from companion.rebuilding import RebuildError, read_column, rebuild, unsure_squares
from companion.rules import Board, Game, square_name
from companion.rules.board import PREMIUM_ROWS, parse_coordinate
from companion.rules.schema import Text
from companion.table.summary import PlayerScore
from companion.web.context import current_table, site, stored_game
from companion.web.refusals import MAX_UPLOAD_BYTES
from companion.web.routes.setup import NewGame
from companion.web.routing import Who, route, uploaded_file
from companion.web.views import View
from companion.web.views.parts import BoardTile, board_tiles

_working = Lock()  # a photo or a search takes a whole core, and two taps must not store two games


class BoardInPhoto(View):
    rows: list[str]
    unsure: dict[str, list[str]]  # by the square's name, what else it may hold
    board: list[BoardTile]
    premiums: Sequence[str]


@route("POST /api/read", Who.LONE_BOARD, takes="image/*")
def read(*, tiles: str = "en") -> BoardInPhoto:
    """The board in a photo. Nothing is stored."""
    tile_set, data = current_table().choices.tile_set(tiles), uploaded_file(MAX_UPLOAD_BYTES)
    with _working:
        load_tracker()  # says so plainly if the nets cannot load
        from companion.vision import Reader  # onnxruntime is slow to import

        reading = Reader().read(decode_picture(data, Message("capture.upload")), tile_set)
    unsure = {square_name(square): others for square, others in unsure_squares(reading).items()}
    return BoardInPhoto(reading.rows(), unsure, board_tiles(reading.tiles, tile_set, {}), PREMIUM_ROWS)


class PaperGame(NewGame):
    rows: list[Text]
    unsure: dict[Text, list[Text]] | None = None
    columns: list[Text]  # one for each player, as it was written
    totals: bool | None = None  # the columns hold running totals
    replaces: Text | None = None  # the game from an earlier try, which goes unless it has been changed


class Slip(View):
    text: Message
    arithmetic: Sequence[Message]


class RebuiltGame(View):
    id: str
    duplicate: bool
    players: list[PlayerScore]
    verdict: Message
    slips: list[Slip]
    notes: Sequence[Message]


@route("POST /api/games/rebuild", Who.LONE_BOARD)
def rebuild_game(body: PaperGame) -> RebuiltGame:
    table, club = current_table(), site().club
    tile_set = table.choices.tile_set(body.tiles or "en")
    missing, words = tile_set.rack(body.missing or ""), table.choices.word_list(body.word_list, tile_set)
    start = Game.new(body.players, tile_set, body.chosen(), missing, body.head_starts or ())
    if len(body.columns) != len(start.players):
        raise RebuildError(Message("afterwards.column_each"))
    columns = [
        read_column(name, text, totals=bool(body.totals), head_start=points)
        for name, text, points in zip(start.players, body.columns, start.head_starts, strict=True)
    ]
    unsure = {parse_coordinate(square)[0]: others for square, others in (body.unsure or {}).items()}
    with _working:
        rebuilt = rebuild(Board.from_rows(body.rows), columns, tile_set, words, unsure, start.rules, missing)
        earlier = body.replaces if body.replaces and _is_untouched(body.replaces) else None
        copy = club.stored_copy(rebuilt.game)
        copy = None if copy == earlier else copy
        game_id = copy or store(rebuilt, words, table)
        if earlier:
            club.delete(earlier)
    return RebuiltGame(
        id=game_id,
        duplicate=copy is not None,
        players=[
            PlayerScore(name=name, score=rebuilt.game.totals[at]) for at, name in enumerate(start.players)
        ],
        verdict=rebuilt.verdict,
        slips=[Slip(each.message, each.arithmetic) for each in rebuilt.differences],
        notes=[*rebuilt.notes, *([Message("records.already_stored")] if copy else [])],
    )


def _is_untouched(game_id: str) -> bool:
    with suppress(NotFound):
        return stored_game(game_id).revision == 0 and not site().club.table_with(game_id)
    return False
