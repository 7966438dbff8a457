"""A device that cannot scan a code asks to be let in, and the computer answers."""

from typing import Literal

from flask import request

from companion.messages import Message
from companion.rules.schema import Model, Text
from companion.web.context import site
from companion.web.network.tokens import Token
from companion.web.paths import asked_board
from companion.web.routing import Refused, Who, route
from companion.web.security import remember
from companion.web.views import View


class Ticket(Model):
    ticket: Text | None = None


class Asking(View):
    state: Literal["waiting", "admitted", "refused", "expired"]
    ticket: str | None = None
    digits: str | None = None


@route("POST /api/door", Who.ANYONE)
def ask_to_be_let_in(body: Ticket) -> Asking:
    """With no ticket it makes a request, and with one it says what became of it."""
    sharing = site().sharing
    if sharing.share_of(asked_board()) is None:
        raise Refused(Message("web.no_token"), 401)
    address = request.remote_addr or ""
    found = sharing.answer_to(body.ticket) if body.ticket else sharing.knock(asked_board(), address)
    if isinstance(found, Token):
        remember(found)
        return Asking("admitted")
    if found is None or found.refused:
        return Asking("refused" if found else "expired")
    return Asking("waiting", found.ticket, found.digits)


class Device(View):
    digits: str
    may: Literal["watch", "play"] | None  # None while it waits
    board: Message | None  # named only where there are several


class Devices(View):
    devices: list[Device]


@route("GET /api/devices", Who.HOST)
def list_devices() -> Devices:
    """Those that wait and those that were let in, at every board."""
    sharing, boards = site().sharing, site().boards
    titles = {board: site().club.boards.title(board) for board in boards if len(boards) > 1}
    waiting = [Device(knock.digits, None, titles.get(knock.board)) for knock in sharing.door.waiting()]
    admitted = [
        Device(token.device, "watch" if token.watching else "play", titles.get(token.board))
        for token in sharing.tokens()
        if token.device
    ]
    return Devices(waiting + admitted)


class Admission(Model):
    digits: Text
    may: Literal["watch", "play"]


@route("POST /api/devices/<digits>", Who.HOST)
def let_in(body: Admission) -> Devices:
    site().sharing.admit(body.digits, watching=body.may == "watch")
    return list_devices()


@route("DELETE /api/devices/<digits>", Who.HOST)
def shut_out(digits: str) -> Devices:
    """Refuses a device that waits, or ends the token of one that was let in."""
    sharing = site().sharing
    if any(token.device == digits for token in sharing.tokens()):
        sharing.revoke(which=lambda token: token.device == digits)
    else:
        sharing.door.answer(digits, refuse=True)
    return list_devices()
