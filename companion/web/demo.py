"""The demo: a rendered game, scored through the real models."""

from contextlib import ExitStack
from fnmatch import fnmatchcase
from threading import Lock

from flask import Flask, request

from companion.assets import DEMO_PICTURES
from companion.capture.recordings import Slideshow
from companion.live import LiveCamera
from companion.messages import Message
from companion.table import Table
from companion.web.app import create_app
from companion.web.context import site
from companion.web.network.server import Listener
from companion.web.routing import Refused

_PLAYERS = ("Ann", "Bo")
# Anything else would set up something of the family's own, in a place that forgets it.
_ALLOWED_CHANGES = ("/api/game/*", "/api/games/rematch", "/api/study*")


def start_demo_game(table: Table) -> Slideshow:
    """Gives the pictures that stand in for the table's camera."""
    table.new_game(_PLAYERS)
    return Slideshow(DEMO_PICTURES, demo=True)


def offer_demo(app: Flask) -> None:
    """Lets this app's first page start the demo."""
    demo = DemoServer()
    site(app).club.first.on_close.callback(demo.close)
    site(app).start_demo = demo.start


class DemoServer:
    """Thread-safe. The demo gets a table in memory and a port of its own, so it can touch nothing real."""

    def __init__(self) -> None:
        self._running = ExitStack()
        self._lock = Lock()

    def start(self, home: str) -> str:
        """Ends any earlier demo, and gives the new one's address. Its pages lead back to `home`."""
        with self._lock, ExitStack() as opened:
            self._running.close()
            table = opened.enter_context(Table.in_memory())
            camera = LiveCamera(table)
            app = create_app(table, camera)
            app.jinja_env.globals["demo_home"] = home
            app.before_request(_refuse_own_setup)
            listener = opened.enter_context(Listener(app, "127.0.0.1", 0))
            opened.callback(table.close)  # before the listener, which waits for its event streams to end
            opened.callback(camera.close)
            camera.use(start_demo_game(table))
            self._running = opened.pop_all()
            return listener.url

    def close(self) -> None:
        with self._lock:
            self._running.close()


def _refuse_own_setup() -> None:
    if request.method in ("GET", "HEAD"):
        return
    if not any(fnmatchcase(request.path, pattern) for pattern in _ALLOWED_CHANGES):
        raise Refused(Message("demo.keeps_nothing"), 409)
