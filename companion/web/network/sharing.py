"""Opens boards to the local network when asked, and closes them again, with no restart."""

import hmac
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from companion.errors import CompanionError, NotNow
from companion.messages import Message
from companion.storage.archive import FIRST_BOARD
from companion.web.network.addresses import local_addresses
from companion.web.network.door import Door, Knock
from companion.web.network.server import CannotListen, Listener
from companion.web.network.tokens import JUDGE, Token, forget_tokens, save_tokens, saved_tokens
from companion.web.paths import prefix_of

FROM_NETWORK = "companion.from_network"  # set in the WSGI environment by listeners that face the network
_HIGHEST_PORT = 65535
_QUIET_SECONDS = 5  # every open page asks for something more often than this


class CannotShare(CompanionError):
    """There is no network, or nowhere to keep the token and the certificate."""


@dataclass(frozen=True)
class Share:
    """Where other devices find one board while it is shared."""

    address: str
    links: dict[str, str]
    short_address: str  # it holds no token, and a device that types it asks to be let in


@dataclass(frozen=True)
class _Network:
    address: str
    plain_url: str
    secure_url: str
    viewers_url: str | None = None  # a port with threads of its own, so that a crowd holds up no player


class Sharing:
    """Closed until `open`. It keeps its tokens and certificates in the data folder's network/."""

    def __init__(self, data_dir: Path | None, addresses: Callable[[], list[str]] = local_addresses) -> None:
        self.addresses = addresses
        self.port = 0  # preferred for HTTP, with the next for HTTPS and the third for viewers; 0 takes any
        self._network: _Network | None = None  # replaced whole, so that reading takes no lock
        self._folder = data_dir / "network" if data_dir else None
        self._tokens = saved_tokens(self._folder) if self._folder else []  # replaced whole, too
        self.door = Door()
        self._heard = -float(_QUIET_SECONDS)
        self._listeners = ExitStack()
        self._lock = Lock()

    @property
    def address(self) -> str | None:
        network = self._network
        return network.address if network else None

    @property
    def in_use(self) -> bool:
        """Whether another device has a page open."""
        return time.monotonic() - self._heard < _QUIET_SECONDS

    def share_of(self, board: str, holder: Token | None = None) -> Share | None:
        """Only filming needs HTTPS, so the other two links spare people the browser's warning.

        A device gets links with the token that it holds, so that shutting it out ends them too.
        """
        network = self._network
        if not (network and (found := holder or self._link_token(board, watching=False))):
            return None
        phone, table = (f"{prefix_of(board)}/{page}?token={found.token}" for page in ("phone", ""))
        plain, secure = network.plain_url, network.secure_url
        links = {"camera": secure + phone, "photo": plain + phone, "table": plain + table}
        return Share(network.address, links, plain.removeprefix("http://") + prefix_of(board))

    def broadcast_of(self, board: str) -> tuple[dict[str, str], int] | None:
        """The viewers' links, and their delay."""
        network = self._network
        if not (network and (found := self._link_token(board, watching=True))):
            return None
        root = f"{network.viewers_url}{prefix_of(board)}"
        return {page: f"{root}/{page}?token={found.token}" for page in ("watch", "overlay")}, found.delay

    def judge_link(self) -> str | None:
        network, found = self._network, self._link_token(JUDGE, watching=True)
        return f"{network.viewers_url}/judge?token={found.token}" if network and found else None

    def recognise(self, offered: str) -> Token | None:
        tokens, secret = self.tokens() if self._network else (), offered.encode(errors="replace")
        return next((each for each in tokens if hmac.compare_digest(secret, each.token.encode())), None)

    def tokens(self) -> Sequence[Token]:
        """While closed, those that devices still hold from before a restart."""
        return [token for token in self._tokens if token.is_fresh]

    def knock(self, board: str, address: str) -> Knock:
        return self.door.knock(board, address, [token.device for token in self._tokens])

    def admit(self, digits: str, watching: bool) -> None:
        """Gives the device that waits with these digits a token of its own."""
        with self._lock:
            knock = self.door.answer(digits, refuse=False)
            self._tokens = [*self._tokens, Token(knock.board, watching, device=digits, token=knock.ticket)]
            self._save_if_possible()

    def answer_to(self, ticket: str) -> Token | Knock | None:
        with self._lock:  # or a device could ask just as it is neither waiting nor let in
            return self.recognise(ticket) or self.door.find(ticket)

    def open(self, app: WSGIApplication, address: str | None = None, board: str = FIRST_BOARD) -> Share:
        """Listens at one of this computer's addresses: by default the current one, or the likeliest."""
        with self._lock:
            self._open(app, address, Token(board))
            share = self.share_of(board, next(t for t in self._tokens if _use_of(t) == (board, False, "")))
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
            self._tokens = [token for token in self.tokens() if not which(token)]
            self.door.keep_to([token.board for token in self._tokens if self.share_of(token.board)])
            try:
                if self._folder:
                    forget_tokens(self._folder)  # first, since a full disk must not bring an ended one back
                    self._save_if_possible()
            except OSError as error:
                raise NotNow(Message("door.not_forgotten", {"path": str(error.filename)})) from None
            finally:
                if self._network and not self._tokens:
                    time.sleep(linger)
                    self._close()

    def end_expired(self) -> bool:
        """Says whether any had run out. They open nothing already, but the ports close with the last."""
        expired = not all(token.is_fresh for token in self._tokens)
        if expired:
            with suppress(NotNow):  # they are as stale in the file
                self.revoke(which=lambda _: False)
        return expired

    def close(self) -> None:
        with self._lock:
            self._close()

    def _link_token(self, board: str, watching: bool) -> Token | None:
        return next((each for each in self.tokens() if _use_of(each) == (board, watching, "")), None)

    def _save_if_possible(self) -> None:
        with suppress(OSError):  # after a restart, devices then have to be let in again
            if self._folder and self._tokens:
                save_tokens(self._folder, self._tokens)

    def _close(self) -> None:
        self._network = None
        self._listeners.close()

    def _open(self, app: WSGIApplication, address: str | None, wanted: Token | None) -> None:
        from companion.web.network.certificate import certificate_for  # cryptography is slow to import

        address, app = self._chosen(address), self._marked_as_network(app)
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
            if network.viewers_url is None and any(token.watching and not token.device for token in tokens):
                network = replace(
                    network, viewers_url=opened.enter_context(self._listener(app, address, 2)).url
                )
            self._listeners.push(opened.pop_all())
        self._tokens, self._network = list(tokens), network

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

    def _marked_as_network(self, app: WSGIApplication) -> WSGIApplication:
        def marked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            self._heard = time.monotonic()
            return app({**environ, FROM_NETWORK: True}, start_response)

        return marked


def _use_of(token: Token) -> tuple[str, bool, str]:
    return token.board, token.watching, token.device


def _including(tokens: Sequence[Token], wanted: Token) -> list[Token]:
    """A board has one link for its players and one for its viewers."""
    by_use, use = {_use_of(token): token for token in tokens}, _use_of(wanted)
    return list({**by_use, use: replace(by_use.get(use, wanted), delay=wanted.delay)}.values())
