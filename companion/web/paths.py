"""The address of each command, and the prefix /boards/ID under which every route serves that board."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import has_request_context, request

from companion.club.club import public_id
from companion.storage.archive import FIRST_BOARD
from companion.table import commands

_BOARD = "companion.board"  # in the WSGI environment
_PREFIXED = re.compile(r"(/boards/([^/]+))(.*)", re.DOTALL)


# Each is posted to its path under /api/game/.
COMMANDS: dict[str, type[commands.Command]] = {
    "plays": commands.Play,
    "confirm": commands.Confirm,
    "pass": commands.Pass,
    "exchange": commands.Exchange,
    "withdraw": commands.Withdraw,
    "undo": commands.Undo,
    "redo": commands.Redo,
    "clock": commands.SetClock,
    "swap-blank": commands.SwapBlank,
    "join": commands.Join,
    "leave": commands.Leave,
    "challenge": commands.Challenge,
    "verdict": commands.GiveVerdict,
    "cancel-challenge": commands.CancelChallenge,
    "end": commands.End,
    "resign": commands.Resign,
    "square": commands.SetSquare,
    "turns/<int:turn>/player": commands.Reassign,
    "turns/<int:turn>/score": commands.AgreeScore,
    "turns/<int:turn>/accept": commands.Accept,
    "turns/pending/player": commands.Reassign,
    "turns/pending/score": commands.AgreeScore,
    "turns/pending/accept": commands.Accept,
    "turns/<int:turn>/play": commands.Retype,
    "turns/<int:turn>/plays": commands.RetypeTogether,
    "turns/<int:turn>/insert-pass": commands.InsertPass,
    "turns/<int:turn>/remove": commands.RemoveTurn,
    "turns/<int:turn>/challenged": commands.CountAsChallenged,
    "take-board": commands.TakeBoard,
    "totals": commands.SetTotals,
    "missing": commands.SetMissing,
    "free-lookup": commands.AllowLookups,
    "dismiss": commands.Dismiss,
}


@dataclass(frozen=True)
class BoardPath:
    """An address in a view. It gets its board's prefix when the view is written as JSON."""

    path: str

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, str]:
        return {"type": "str"}


def request_for(command: commands.Command) -> tuple[BoardPath, dict[str, object]]:
    """Where a page posts this command, and with what body."""
    path = next(path for path, kind in COMMANDS.items() if kind is type(command))
    body = command.model_dump(mode="json", exclude_unset=True)
    if "<int:turn>" in path:
        path = path.replace("<int:turn>", str(body.pop("turn")))
    return BoardPath(f"/api/game/{path}"), body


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
