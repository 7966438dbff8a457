"""A club night: its boards, the room view that shows them all, and the standings."""

import io
from datetime import datetime

from flask import Response, render_template, send_file

from companion.club.club import public_id
from companion.club.standings import PlayerRecord, games_since, standings, start_of
from companion.errors import TooLarge
from companion.live.watch import Tone
from companion.messages import Message
from companion.records.club_files import games_zip, standings_csv
from companion.rules.schema import Model, Text
from companion.table import questions
from companion.table.state import Phase
from companion.table.summary import PastGame
from companion.web.context import ServedBoard, current_table, site, stored_game
from companion.web.paths import prefix_of, stored_id
from companion.web.routes.game import Named
from companion.web.routes.sharing import open_sharing, stop_sharing_boards
from companion.web.routing import Who, route
from companion.web.views import View
from companion.web.views.public import Scores, scores_view
from companion.web.wording import current_wording

MAX_GAMES_IN_ZIP = 1000


@route("GET /room", Who.HOST, gives="text/html")
def room_page() -> str:
    return render_template("room.html")


class CameraLight(View):
    label: Message
    tone: Tone


class RoomBoard(View):
    """It may be on a projector, so it names no question and no verdict."""

    id: str
    name: Message
    url: str
    game: Scores | None
    camera: CameraLight
    behind: bool
    needs: list[Message]


def _board(board: str) -> RoomBoard:
    served = site().board(board)
    state, status = served.table.snapshot().state, served.camera.status
    return RoomBoard(
        id=public_id(board),
        name=site().club.boards.title(board),
        url=f"{prefix_of(board)}/",
        game=scores_view(state) if state else None,
        camera=CameraLight(status.label, status.tone),
        behind=served.camera.behind,
        needs=_needs(served),
    )


def _needs(served: ServedBoard) -> list[Message]:
    snapshot = served.table.snapshot()
    needs, state = [Message("club.needs_notice")] if snapshot.notices else [], snapshot.state
    if state is None or state.phase is Phase.OVER:
        return needs
    if state.phase is Phase.CHALLENGE:
        needs.append(Message("club.needs_verdict"))
    if state.phase is Phase.ENDING:
        needs.append(Message("club.needs_ending"))
    if waiting := len(questions.open_questions(state)):
        needs.append(Message("club.needs_answers", {"count": waiting}))
    if served.camera.status.tone == "bad":
        needs.append(Message("club.needs_camera"))
    return needs


class Room(View):
    boards: list[RoomBoard]
    shared: bool


@route("GET /api/boards", Who.HOST)
def list_boards() -> Room:
    return Room([_board(board) for board in site().boards], bool(site().sharing.address))


class NewBoard(Model):
    name: Text = ""


@route("POST /api/boards", Who.HOST)
def add_board(body: NewBoard) -> RoomBoard:
    board = site().add_board(body.name)
    if site().sharing.address:
        open_sharing(board=board)
    return _board(board)


@route("PUT /api/boards/<board>", Who.HOST)
def rename_board(board: str, body: Named) -> RoomBoard:
    site().club.boards.rename(stored_id(board), body.name, current_wording())
    return _board(stored_id(board))


@route("DELETE /api/boards/<board>", Who.HOST)
def remove_board(board: str) -> Room:
    site().remove_board(stored_id(board))
    site().sharing.revoke(which=lambda token: token.board == board)
    return list_boards()


@route("DELETE /api/boards/sharing", Who.HOST)
def stop_all_sharing() -> Room:
    stop_sharing_boards(list(site().boards))
    return list_boards()


class PlayersPlay(View):
    name: str
    word: str
    score: int


class Standings(View):
    players: list[PlayerRecord]
    best_play: PlayersPlay | None
    games: int
    unfinished: int


@route("GET /api/standings", Who.HOST)
def standings_table(*, since: str = "") -> Standings:
    players = standings(games := _games(since))
    plays = [PlayersPlay(player.name, **player.best_play) for player in players if player.best_play]
    best = max(plays, key=lambda play: play.score, default=None)
    return Standings(players, best, len(games), sum(not game["over"] for game in games))


@route("GET /api/standings.csv", Who.HOST, gives="text/csv")
def standings_file(*, since: str = "") -> Response:
    return _download(standings_csv(map(vars, standings(_games(since)))), "text/csv", "standings", since)


@route("GET /api/games.zip", Who.HOST, gives="application/zip")
def games_file(*, since: str = "") -> Response:
    if len(games := _games(since)) > MAX_GAMES_IN_ZIP:
        raise TooLarge(Message("club.too_many_games", {"most": MAX_GAMES_IN_ZIP}))
    oldest_first = (stored_game(game["id"]).game for game in reversed(games))
    return _download(games_zip(oldest_first), "application/zip", "games", since)


def _start(since: str) -> datetime | None:
    return start_of(since.strip(), datetime.now()) if since.strip() else None


def _games(since: str) -> list[PastGame]:
    games, tonight = (
        games_since(current_table().past_games(), _start(since)),
        since.strip().lower() == "tonight",
    )
    return [game for game in games if not (tonight and game.get("imported"))]


def _download(data: bytes, media_type: str, stem: str, since: str) -> Response:
    day = f"-{start.date()}" if (start := _start(since)) else ""
    name = f"scrabble-{stem}{day}.{media_type.partition('/')[2]}"
    return send_file(io.BytesIO(data), media_type, as_attachment=True, download_name=name)
