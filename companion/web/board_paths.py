"""Every page and route is also served under /boards/ID, for that board."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import has_request_context, request

from companion.club.boards import public_id
from companion.storage.archive import FIRST_BOARD

_BOARD = "companion.board"  # in the WSGI environment
_PREFIXED = re.compile(r"(/boards/([^/]+))(.*)", re.DOTALL)


@dataclass(frozen=True)
class BoardPath:
    """An address in a view. It gets its board's prefix when the view is written as JSON."""

    path: str

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, str]:
        return {"type": "str"}


def prefix_of(board: str) -> str:
    return "" if board == FIRST_BOARD else f"/boards/{board}"


def asked_board() -> str:
    """The board that this request's address names, which may not exist."""
    return str(request.environ.get(_BOARD, FIRST_BOARD)) if has_request_context() else FIRST_BOARD


def stored_id(public: str) -> str:
    return FIRST_BOARD if public == public_id(FIRST_BOARD) else public


def under_board_prefixes(app: WSGIApplication) -> WSGIApplication:
    def routed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if found := _PREFIXED.fullmatch(environ.get("PATH_INFO", "")):
            prefix, board, rest = found.groups()
            environ = {**environ, "SCRIPT_NAME": prefix, "PATH_INFO": rest or "/", _BOARD: stored_id(board)}
        return app(environ, start_response)

    return routed
