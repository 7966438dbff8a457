"""Letting other devices in with a QR code, to play or only to watch, and shutting them out again.

Viewers ask again every second or two, where players keep a stream open, so none of them holds a thread.
"""

import io
from collections.abc import Callable, Sequence
from typing import NotRequired

import segno
from flask import Response, current_app, render_template
from typing_extensions import TypedDict

from companion.capture.choices import NO_CAMERA
from companion.capture.phone import PhoneCamera
from companion.errors import NotFound
from companion.messages import Message
from companion.rules.schema import Model, Number, Text
from companion.rules.setup import MAX_PLAYERS
from companion.table.snapshots import MAX_DELAY_SECONDS
from companion.web.context import current_table, site
from companion.web.network.sharing import Share
from companion.web.network.tokens import JUDGE, Token
from companion.web.paths import asked_board
from companion.web.routing import Refused, Who, route, whole_number
from companion.web.security import enforced_delay, players_token
from companion.web.views import View
from companion.web.views.game import clock_view
from companion.web.views.public import PublicGame, public_view

_GOODBYE_SECONDS = 2.5  # every open page's next request is refused, so that it does not blame the Wi-Fi
_OVERLAY_PARTS = ("names", "totals", "clocks", "last", "board", "unseen")


def open_sharing(address: str | None = None, board: str | None = None) -> None:
    site().sharing.open(current_app.wsgi_app, address, asked_board() if board is None else board)


def current_share() -> Share | None:
    return site().sharing.share_of(asked_board(), players_token())


def _end_tokens(which: Callable[[Token], bool]) -> None:
    site().sharing.revoke(_GOODBYE_SECONDS if site().sharing.in_use else 0, which)


def stop_sharing_boards(boards: Sequence[str]) -> None:
    """Ends their players' and viewers' tokens, and with the last board's the word judge's."""
    cameras = [site().board(board).camera for board in boards]
    phones = [camera for camera in cameras if isinstance(camera.source, PhoneCamera)]
    ended = {*boards, JUDGE} if len(boards) == len(site().boards) else boards
    try:
        _end_tokens(lambda token: token.board in ended)
    finally:
        for phone in phones:
            phone.choose(NO_CAMERA)


class SharingState(View):
    addresses: list[str]
    address: str | None
    links: dict[str, str] | None


@route("GET /api/sharing", Who.HOST)
def sharing_state() -> SharingState:
    share, addresses = site().sharing.share_of(asked_board()), site().sharing.addresses()
    return (
        SharingState(addresses, share.address, share.links) if share else SharingState(addresses, None, None)
    )


class ShareAt(Model):
    address: Text | None = None


@route("POST /api/sharing", Who.HOST)
def start_sharing(body: ShareAt) -> SharingState:
    open_sharing(body.address)
    return sharing_state()


@route("DELETE /api/sharing", Who.HOST)
def stop_sharing() -> SharingState:
    stop_sharing_boards([asked_board()])
    return sharing_state()


@route("GET /api/sharing/<any(camera, photo, table):purpose>.svg", Who.PLAYERS, gives="image/svg+xml")
def sharing_code(purpose: str) -> Response:
    share = current_share()
    return qr_code(share.links[purpose] if share else None, Message("web.not_shared"))


def qr_code(link: str | None, if_none: Message) -> Response:
    if link is None:
        raise NotFound(if_none)
    svg = io.BytesIO()
    segno.make(link, error="m").save(svg, kind="svg", light="white", border=3, omitsize=True)
    return Response(svg.getvalue(), mimetype="image/svg+xml")


class Watching(View):
    links: dict[str, str] | None
    delay: int
    max_delay: int


@route("GET /api/watching", Who.HOST)
def watching_state() -> Watching:
    links, delay = site().sharing.broadcast_of(asked_board()) or (None, 0)
    return Watching(links, delay, MAX_DELAY_SECONDS)


class Delay(Model):
    delay: Number = 0


@route("POST /api/watching", Who.HOST)
def start_watching(body: Delay) -> Watching:
    site().sharing.broadcast(current_app.wsgi_app, asked_board(), _checked(body.delay))
    return watching_state()


@route("DELETE /api/watching", Who.HOST)
def stop_watching() -> Watching:
    _end_tokens(lambda token: token.watching and not token.device and token.board == asked_board())
    return watching_state()


@route("GET /api/watching.svg", Who.HOST, gives="image/svg+xml")
def watching_code() -> Response:
    links = watching_state().links
    return qr_code(links["watch"] if links else None, Message("club.not_watched"))


@route("GET /watch", Who.VIEWERS, gives="text/html")
def watch_page() -> str:
    return render_template("watch.html")


@route("GET /overlay", Who.VIEWERS, gives="text/html")
def overlay_page(*, show: str = "", player: str | None = None, delay: str = "0") -> str:
    parts = show.lower().replace(",", " ").split() or _OVERLAY_PARTS
    if not set(parts) <= set(_OVERLAY_PARTS):
        raise Refused(Message("club.no_such_part", {"parts": ", ".join(_OVERLAY_PARTS)}))
    seat = None if player is None else whole_number(player)
    if seat is not None and not 1 <= seat <= MAX_PLAYERS:
        raise Refused(Message("club.no_such_seat", {"most": MAX_PLAYERS}))
    opening = {"parts": parts, "player": seat, "view": watch(delay=delay)}
    return render_template("overlay.html", opening=opening)


class PublicClock(View):
    running: int | None
    left: list[float]


class Watched(TypedDict):
    delay: int
    serial: int | None
    clock: PublicClock | None
    game: NotRequired[PublicGame | None]  # left out while `seen` is still the serial


@route("GET /api/watch", Who.VIEWERS)
def watch(*, delay: str = "0", seen: str = "") -> Watched:
    """`delay` can only add to the wait that a viewer's link has."""
    wait = max(_checked(whole_number(delay)), enforced_delay())
    if (then := current_table().recent.seconds_ago(wait)) is None:
        return Watched(delay=wait, serial=None, clock=None)
    clock = clock_view(then.state) if then.state else None
    watched = Watched(
        delay=wait, serial=then.serial, clock=PublicClock(clock.running, clock.left) if clock else None
    )
    if whole_number(seen) != then.serial:
        watched["game"] = public_view(then.state) if then.state else None
    return watched


def _checked(delay: int) -> int:
    if not 0 <= delay <= MAX_DELAY_SECONDS:
        raise Refused(Message("club.bad_delay", {"most": MAX_DELAY_SECONDS}))
    return delay
