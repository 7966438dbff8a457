"""Keeps out other sites, and devices without the token. It runs before every route and static file."""

from itertools import takewhile

from flask import Flask, Response, current_app, g, redirect, request

from companion.errors import TooMany
from companion.messages import Message
from companion.web.context import (
    MAX_OPEN_PAGES,
    current_board,
    is_host,
    reaches_whole_club,
    require_own_game,
    site,
)
from companion.web.network.tokens import JUDGE, Token
from companion.web.paths import asked_board
from companion.web.refusals import notice_page, refusal
from companion.web.routing import Refused, Route, Who

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_COOKIE_SECONDS = 24 * 3600
_FOR_ANYONE = (".css", ".woff2", "icon.svg", "door/main.js")  # the static files of a refusal and of the door
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the first address that a phone opens holds the token
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask) -> None:
    app.before_request(_refuse_foreign_host)
    app.before_request(_refuse_other_sites)
    app.before_request(_require_token)
    app.before_request(_require_board)
    app.after_request(_end_stream_with_token)
    app.after_request(_add_headers)
    app.after_request(_remember_token)
    app.after_request(_count_event_stream)


def _refuse_foreign_host() -> None:
    """A site can point its own name at this computer; its requests then still carry that name."""
    host = request.host.lower()
    name, colon, port = host.rpartition(":")
    if (name if colon and port.isdigit() else host) not in (*_LOOPBACK_NAMES, site().sharing.address):
        raise Refused(Message("web.foreign_host"), 403)


def _refuse_other_sites() -> None:
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.lower() != f"{request.scheme}://{request.host}".lower()
    # Images and scripts are fetched with no Origin. Following a link to the page is fine.
    follows_link = request.method == "GET" and request.headers.get("Sec-Fetch-Mode") == "navigate"
    embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not follows_link
    if foreign or embedded:
        raise Refused(Message("web.other_site"), 403)


def _require_token() -> Response | None:
    route = current_app.view_functions.get(request.endpoint or "")
    who = route.who if isinstance(route, Route) else None  # None: a static file, or no such address
    # Even on this computer, or an overlay whose link was ended would lose its delay.
    if who is Who.VIEWERS and "token" in request.args and not _linked_token():
        raise Refused(Message("club.link_ended"), 401)
    if (
        is_host()
        or who is Who.ANYONE
        or (request.endpoint == "static" and request.path.endswith(_FOR_ANYONE))
    ):
        return None
    held = _held_tokens()
    g.tokens = [token for token in held if token.board == asked_board()]
    if request.endpoint == "GET /" and not players_token():
        if any(token.device for token in g.tokens):
            return current_app.make_response(redirect(f"{request.script_root}/watch"))
        if site().sharing.share_of(asked_board()):
            return notice_page("door.html", 401)
    if not held:
        was_in = any(name.startswith(_cookie_stem()) for name in request.cookies)
        raise Refused(Message("door.shut_out" if was_in else "web.no_token"), 401)
    if who is Who.JUDGE:
        if all(token.board != JUDGE for token in held):
            raise Refused(Message("club.host_only"), 403)
    elif request.endpoint != "static":
        _require_permission(who, g.tokens)
    return None


def players_token() -> Token | None:
    """With which another device plays at this board."""
    return next((token for token in g.get("tokens", ()) if not token.watching), None)


def _require_permission(who: Who | None, tokens: list[Token]) -> None:
    if not tokens:
        raise Refused(Message("club.other_board"), 403)
    if who is Who.VIEWERS:
        return
    if all(token.watching for token in tokens):
        raise Refused(Message("club.only_watching"), 403)
    if who is Who.HOST or (who is Who.LONE_BOARD and not reaches_whole_club()):
        raise Refused(Message("club.host_only"), 403)
    require_own_game((request.view_args or {}).get("game_id"))
    require_own_game(request.args.get("game"))


def _require_board() -> None:
    if request.endpoint != "POST /api/door":  # it must not tell a stranger which boards there are
        current_board()


def enforced_delay() -> int:
    """How many seconds behind the table this request must be kept."""
    if (linked := _linked_token()) and linked.board == asked_board():
        return linked.delay
    return 0 if is_host() else min(token.delay for token in g.tokens)


def _end_stream_with_token(response: Response) -> Response:
    """Closing the ports would end it too, but they stay open while any other board is shared."""
    if response.mimetype == "text/event-stream" and not is_host():
        sharing = site().sharing
        held = [token.token for token in g.tokens if not token.watching]
        response.response = takewhile(lambda _: any(map(sharing.recognise, held)), response.iter_encoded())
    return response


def _count_event_stream(response: Response) -> Response:
    """Limits the pages that follow a board at once, because each holds a server thread."""
    if response.mimetype != "text/event-stream":
        return response
    places = current_board().places
    if not places.acquire(blocking=False):
        response.close()
        return refusal(TooMany(Message("web.too_many_pages", {"most": MAX_OPEN_PAGES})))
    response.call_on_close(places.release)
    return response


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def remember(token: Token) -> None:
    """The answer to this request gives the device the token as a cookie."""
    g.given_token = token


def _remember_token(response: Response) -> Response:
    if token := g.get("given_token") or _linked_token():
        response.set_cookie(
            _cookie_name(token),
            token.token,
            max_age=_COOKIE_SECONDS,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
    return response


def _cookie_stem() -> str:
    # Cookies are shared between ports, and a browser lets no HTTP page replace a secure one.
    return f"companion-{request.scheme}-{request.environ.get('SERVER_PORT', '')}"


def _cookie_name(token: Token) -> str:
    name = _cookie_stem()
    return name if token.is_first else f"{name}-{'watch' if token.watching else 'board'}{token.board}"


def _linked_token() -> Token | None:
    return site().sharing.recognise(request.args.get("token", ""))


def _held_tokens() -> list[Token]:
    """A device may have been let in to several boards."""
    sharing = site().sharing
    bearer = sharing.recognise(request.authorization.token or "") if request.authorization else None
    kept = [
        token
        for name, value in request.cookies.items()
        if (token := sharing.recognise(value)) and name == _cookie_name(token)
    ]
    return [*filter(None, (_linked_token(), bearer)), *kept]
