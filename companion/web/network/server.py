"""Runs a WSGI application on cheroot, over HTTP or HTTPS, on a thread of its own."""

import errno
import logging
import re
import socket
import ssl
import sys
import time
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any, Self
from wsgiref.types import WSGIApplication

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter

from companion.errors import CompanionError
from companion.messages import Message

# Every open page and every upload holds a thread, so more are started whenever few are idle.
_SPARE_THREADS = 8
_MOST_THREADS = 1200  # above the open pages of all the boards
_MAX_HEADER_BYTES = 64 * 1024
_IDLE_SECONDS = 20  # before a silent connection is closed
_DRAIN_SECONDS = 5.0  # spent discarding a refused upload, so that its sender gets to read why
_CLOSE_SECONDS = 2.0

_log = logging.getLogger(__name__)


class CannotListen(CompanionError):
    """The port is taken or forbidden."""


class Listener:
    """Listens from the moment it is made. Port 0 takes any free port; `certificate` holds its key too."""

    def __init__(self, app: WSGIApplication, host: str, port: int, certificate: Path | None = None) -> None:
        self._server = _Server(
            (host, port),
            app,
            2 * _SPARE_THREADS,
            max=_MOST_THREADS,
            request_queue_size=64,
            timeout=_IDLE_SECONDS,
            shutdown_timeout=1,
        )
        self._server.gateway = _Gateway
        self._server.max_request_header_size = _MAX_HEADER_BYTES
        if certificate:
            self._server.ssl_adapter = _LateHandshake(str(certificate), str(certificate))
        bound: Future[None] = Future()
        # cheroot's workers inherit `daemon`, so a stuck request cannot keep the program from ending.
        Thread(target=self._serve, args=(bound,), name="http", daemon=True).start()
        try:
            bound.result()
        except OSError as error:
            raise CannotListen(_why_not(error, host, port)) from None
        self.port = int(self._server.bind_addr[1])
        self.url = f"{'https' if certificate else 'http'}://{host}:{self.port}"

    def close(self) -> None:
        stopping = Thread(target=self._server.stop, name="http-stop", daemon=True)
        stopping.start()
        stopping.join(_CLOSE_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _serve(self, bound: Future[None]) -> None:
        try:
            self._server.prepare()
        except Exception as error:
            bound.set_exception(error)
            return
        bound.set_result(None)
        self._server.serve()


def _why_not(error: OSError, host: str, port: int) -> Message:
    # cheroot keeps only the text of the system's error.
    number = re.search(r"\[(?:Errno|WinError) (\d+)\]", str(error))
    if number and int(number[1]) == errno.EADDRINUSE:
        return Message("web.port_in_use", {"port": str(port)})
    return Message("web.port_refused", {"port": str(port), "host": host})


class _Server(wsgi.Server):
    expiration_interval = 0.1  # seconds; also how long stopping takes
    keep_alive_conn_limit = 128  # without a kept connection, each frame costs a TLS handshake

    def process_conn(self, conn: Any) -> None:
        if self.ready and self.requests.idle - self.requests.qsize < _SPARE_THREADS // 2:
            self.requests.grow(_SPARE_THREADS)
        super().process_conn(conn)

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        # Browsers hang up all the time, and every one of them does on first seeing our certificate.
        hung_up = isinstance(sys.exception(), OSError)
        _log.log(logging.DEBUG if hung_up else level, "%s", msg, exc_info=traceback)


class _LateHandshake(BuiltinSSLAdapter):
    """Shakes hands on a worker: on cheroot's one accepting thread, a silent client would hold up all."""

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        secure = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return secure, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class _Gateway(wsgi.Gateway_10):
    """Answers a refused upload at once, and ends event streams when the listener closes."""

    def start_response(self, status: str, headers: Any, exc_info: Any = None) -> Any:
        if self._body_is_unread():
            self.req.close_connection = True  # or cheroot would first read it all into memory
        return super().start_response(status, headers, exc_info)

    def write(self, chunk: bytes) -> None:
        if self.req.sent_headers and not self.req.server.ready:
            raise ConnectionResetError(errno.ECONNRESET, "The listener has closed")
        super().write(chunk)

    def respond(self) -> None:
        super().respond()
        if self._body_is_unread():
            self._drain()

    def _body_is_unread(self) -> bool:
        body = self.req.rfile
        return not body.closed if self.req.chunked_read else bool(body.remaining > 0)

    def _drain(self) -> None:
        connection = self.req.conn.socket
        deadline = time.monotonic() + _DRAIN_SECONDS
        with suppress(OSError):
            connection.settimeout(1)
            while time.monotonic() < deadline and connection.recv(2**16):
                pass
