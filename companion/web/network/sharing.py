"""Opens boards to the local network when asked, and closes them again, with no restart."""

import hmac
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from companion.errors import CompanionError
from companion.messages import Message
from companion.storage.archive import FIRST_BOARD
from companion.web.network.addresses import local_addresses
from companion.web.network.server import CannotListen, Listener
from companion.web.network.tokens import Token, forget_tokens, save_tokens, saved_tokens
from companion.web.paths import prefix_of

FROM_NETWORK = "companion.from_network"  # set in the WSGI environment by listeners that face the network
_HIGHEST_PORT = 65535


class CannotShare(CompanionError):
    """There is no network, or nowhere to keep the token and the certificate."""


@dataclass(frozen=True)
class Share:
    """Where other devices find one board while it is shared."""

    address: str
    links: dict[str, str]


@dataclass(frozen=True)
class _Network:
    address: str
    plain_url: str
    secure_url: str
    tokens: Sequence[Token] = ()
    viewers_url: str | None = None  # a port with threads of its own, so that a crowd holds up no player

    def token_of(self, board: str, watching: bool) -> Token | None:
        return next((each for each in self.tokens if (each.board, each.watching) == (board, watching)), None)


class Sharing:
    """Closed until `open`. It keeps its tokens and certificates in the data folder's network/."""

    def __init__(self, data_dir: Path | None, addresses: Callable[[], list[str]] = local_addresses) -> None:
        self.addresses = addresses
        self.port = 0  # preferred for HTTP, with the next for HTTPS and the third for viewers; 0 takes any
        self._network: _Network | None = None  # replaced whole, so that reading takes no lock
        self._folder = data_dir / "network" if data_dir else None
        self._listeners = ExitStack()
        self._lock = Lock()

    @property
    def address(self) -> str | None:
        network = self._network
        return network.address if network else None

    def share_of(self, board: str) -> Share | None:
        """Only filming needs HTTPS, so the other two links spare people the browser's warning."""
        network = self._network
        if not (network and (found := network.token_of(board, watching=False))):
            return None
        phone, table = (f"{prefix_of(board)}/{page}?token={found.token}" for page in ("phone", ""))
        plain, secure = network.plain_url, network.secure_url
        return Share(
            network.address, {"camera": secure + phone, "photo": plain + phone, "table": plain + table}
        )

    def broadcast_of(self, board: str) -> tuple[dict[str, str], int] | None:
        """The viewers' links, and their delay."""
        network = self._network
        if not (network and (found := network.token_of(board, watching=True))):
            return None
        root = f"{network.viewers_url}{prefix_of(board)}"
        return {page: f"{root}/{page}?token={found.token}" for page in ("watch", "overlay")}, found.delay

    def recognise(self, offered: str) -> Token | None:
        network, secret = self._network, offered.encode(errors="replace")
        tokens = network.tokens if network else ()
        return next((each for each in tokens if hmac.compare_digest(secret, each.token.encode())), None)

    def tokens(self) -> Sequence[Token]:
        """While closed, those that devices still hold from before a restart."""
        network = self._network
        return network.tokens if network else saved_tokens(self._folder) if self._folder else ()

    def open(self, app: WSGIApplication, address: str | None = None, board: str = FIRST_BOARD) -> Share:
        """Listens at one of this computer's addresses: by default the current one, or the likeliest."""
        with self._lock:
            self._open(app, address, Token(board))
            share = self.share_of(board)
            assert share
            return share

    def broadcast(self, app: WSGIApplication, board: str, delay: int) -> None:
        """A link that is out already stays good, and gets the new delay."""
        with self._lock:
            self._open(app, None, Token(board, watching=True, delay=delay))

    def resume(self, app: WSGIApplication) -> None:
        """Lets back in the devices that held a token before a restart, and no others."""
        with self._lock:
            self._open(app, None, None)

    def revoke(self, linger: float = 0, which: Callable[[Token], bool] = lambda _: True) -> None:
        """Ends these tokens. With the last, the ports close after telling devices so for `linger` seconds."""
        with self._lock:
            kept = [token for token in self.tokens() if not which(token)]
            if self._folder:
                with suppress(OSError):
                    forget_tokens(self._folder)  # first, since a full disk must not bring an ended one back
                    if kept:
                        save_tokens(self._folder, kept)
            if self._network:
                self._network = replace(self._network, tokens=kept)
                if not kept:
                    time.sleep(linger)
                    self._close()

    def close(self) -> None:
        with self._lock:
            self._close()

    def _close(self) -> None:
        self._network = None
        self._listeners.close()

    def _open(self, app: WSGIApplication, address: str | None, wanted: Token | None) -> None:
        from companion.web.network.certificate import certificate_for  # cryptography is slow to import

        address, app = self._chosen(address), _marked_as_network(app)
        if self._folder is None:
            raise CannotShare(Message("web.no_data_folder"))
        tokens = _including(self.tokens(), wanted) if wanted else self.tokens()
        try:
            save_tokens(self._folder, tokens)
            certificate = certificate_for(address, self._folder)
        except OSError as error:
            raise CannotShare(Message("web.no_certificate", {"error": str(error.strerror)})) from None
        network = self._network
        with ExitStack() as opened:
            if network is None or network.address != address:
                self._close()
                plain = opened.enter_context(self._listener(app, address, 0))
                secure = opened.enter_context(self._listener(app, address, 1, certificate))
                network = _Network(address, plain.url, secure.url)
            if network.viewers_url is None and any(token.watching for token in tokens):
                network = replace(
                    network, viewers_url=opened.enter_context(self._listener(app, address, 2)).url
                )
            self._listeners.push(opened.pop_all())
        self._network = replace(network, tokens=tokens)

    def _chosen(self, address: str | None) -> str:
        known = self.addresses()
        if not known:
            raise CannotShare(Message("web.no_network"))
        if address is not None and address not in known:
            raise CannotShare(Message("web.no_such_interface", {"addresses": ", ".join(known)}))
        return address or next((each for each in known if each == self.address), known[0])

    def _listener(
        self, app: WSGIApplication, address: str, offset: int, certificate: Path | None = None
    ) -> Listener:
        port = self.port + offset if 0 < self.port <= _HIGHEST_PORT - offset else 0
        try:
            return Listener(app, address, port, certificate)
        except CannotListen:
            return Listener(app, address, 0, certificate)  # the QR code carries the port, so any will do


def _including(tokens: Sequence[Token], wanted: Token) -> list[Token]:
    """A board has one token for its players and one for its viewers."""
    by_use = {(token.board, token.watching): token for token in tokens}
    use = wanted.board, wanted.watching
    return list({**by_use, use: replace(by_use.get(use, wanted), delay=wanted.delay)}.values())


def _marked_as_network(app: WSGIApplication) -> WSGIApplication:
    def marked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return app({**environ, FROM_NETWORK: True}, start_response)

    return marked
