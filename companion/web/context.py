"""What a route can reach: its board, the others, and who is asking."""

import ipaddress
import shutil
from collections.abc import Callable
from pathlib import Path
from threading import BoundedSemaphore, Lock

from flask import Flask, current_app, request

from companion.afterwards.uploads import Uploads
from companion.capture.profiles import Profiles
from companion.club.club import Club
from companion.errors import NotFound
from companion.live import LiveCamera
from companion.messages import Message
from companion.storage.archive import FIRST_BOARD
from companion.table import Table
from companion.table.state import GameState
from companion.web.feed import Feed
from companion.web.network.sharing import FROM_NETWORK, Sharing
from companion.web.paths import asked_board
from companion.web.routing import Refused

MAX_OPEN_PAGES = 32  # for each board: six players with two screens each, and onlookers


class ServedBoard:
    def __init__(self, table: Table, camera: LiveCamera) -> None:
        self.table = table
        self.camera = camera
        self.feed = Feed(table)
        self.places = BoundedSemaphore(MAX_OPEN_PAGES)


class Site:
    """All that one server runs. Thread-safe. The boards after the first are closed with the first."""

    def __init__(self, first: Table, camera: LiveCamera, sharing: Sharing) -> None:
        self.club = Club(first)
        self.sharing = sharing
        self.uploads = Uploads(first)
        self.boards = {FIRST_BOARD: ServedBoard(first, camera)}  # replaced whole
        self.start_demo: Callable[[str], str] | None = None  # from this site's address to the demo's
        self.stop: Callable[[], None] | None = None  # where the page may quit the program
        self.sleep_warning: Message | None = None  # while the computer will not be kept awake
        self._lock = Lock()
        for board in self.club.boards.ids[1:]:
            self._serve(board)

    def board(self, board: str) -> ServedBoard:
        if served := self.boards.get(board):
            return served
        raise NotFound(Message("club.no_such_board"))

    def add_board(self, name: str) -> str:
        with self._lock:
            board = self.club.boards.add(name)
            self._serve(board)
            return board

    def remove_board(self, board: str) -> None:
        """Its game stays among the past games."""
        with self._lock:
            served = self.board(board)
            if board == FIRST_BOARD:
                raise Refused(Message("club.first_board_stays"))
            served.table.put_aside()
            self.club.boards.remove(board)
            self.boards = {other: kept for other, kept in self.boards.items() if other != board}
            served.camera.close()
            served.table.close()
            if folder := self.camera_folder(board):
                shutil.rmtree(folder, ignore_errors=True)

    def camera_folder(self, board: str) -> Path | None:
        """Every board's phone has the same id, so each board remembers its cameras apart."""
        store = self.club.archive.path
        return store and (store.parent if board == FIRST_BOARD else store.parent / "boards" / board)

    def _serve(self, board: str) -> None:
        table = self.club.table(board)
        camera = LiveCamera(table, Profiles(self.camera_folder(board)))
        self.club.first.on_close.callback(camera.close)
        self.boards = {**self.boards, board: ServedBoard(table, camera)}


def site(app: Flask = current_app) -> Site:
    served: Site = app.extensions["companion"]
    return served


def current_board() -> ServedBoard:
    """The board that this request is about."""
    return site().board(asked_board())


def current_table() -> Table:
    return current_board().table


def stored_game(game_id: str) -> GameState:
    """As it stands now, on whichever board or among the past games."""
    return (site().club.table_with(game_id) or current_table()).stored_game(game_id)


def is_host() -> bool:
    """Whether the request comes from the machine that runs the server."""
    if request.environ.get(FROM_NETWORK):
        return False
    try:
        return ipaddress.ip_address(request.remote_addr or "").is_loopback
    except ValueError:
        return False


def reaches_whole_club() -> bool:
    """A board's token opens that board alone. With no other board, there is nothing to keep from it."""
    return is_host() or len(site().boards) == 1


def may_see_game(game_id: str) -> bool:
    return reaches_whole_club() or site().club.archive.board_of(game_id) == asked_board()


def require_own_game(game_id: str | None) -> None:
    if game_id is not None and not may_see_game(game_id):
        raise Refused(Message("club.other_boards_game"), 403)
