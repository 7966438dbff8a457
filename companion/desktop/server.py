"""`companion serve` with no terminal: it keeps a log, takes any port if it must, and quits from the page."""

import io
import logging
import re
import sys
from functools import partial

from flask import Flask

from companion.cli.serve import DEFAULT_PORT, serve
from companion.cli.stopping import StopSignals
from companion.desktop.browser import show_failure
from companion.desktop.files import AppFiles
from companion.desktop.launcher import FAILURE_SHOWN
from companion.errors import CompanionError
from companion.web.context import site
from companion.web.network.server import CannotListen

_LOCK_SECONDS = 10  # a launcher holds it for a moment, to see whether it is free

_log = logging.getLogger(__name__)


class _WithoutTokens(io.TextIOWrapper):
    """People send a log to whoever helps them, so each link in it is cut short after its host."""

    def write(self, text: str) -> int:
        return super().write(re.sub(r"(https?://[^/\s]+)/\S+", r"\1", text))


def run_server(files: AppFiles, port: int | None) -> None:
    # With no console, Windows gives a program no streams at all.
    sys.stdout = sys.stderr = _WithoutTokens(files.log.open("ab"), "utf-8", "replace", line_buffering=True)
    logging.basicConfig(format="%(asctime)s %(message)s")

    def offer_quit(app: Flask, signals: StopSignals) -> None:
        def stop() -> None:
            signals.received = True
            files.withdraw_address()

        site(app).stop = stop

    serve_at = partial(serve, data=files.folder, extend=offer_quit, ready=files.publish_address)
    try:
        with files.running.acquire(_LOCK_SECONDS):
            try:
                serve_at(port=DEFAULT_PORT if port is None else port)
            except CannotListen:
                serve_at(port=0)
    except CompanionError as error:
        _log.error("%s", error)
        show_failure(error.message)
        sys.exit(FAILURE_SHOWN)
