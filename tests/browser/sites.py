"""A table with a camera and sharing, served on loopback, with Ann's and Bo's game on it."""

from contextlib import contextmanager

from companion.web.network.server import Listener
from tests.browser.slow_network import with_lag
from tests.web.cameras import camera_site


@contextmanager
def served(folder, make_tracker):
    with camera_site(folder, make_tracker) as site, Listener(with_lag(site.app), "127.0.0.1", 0) as listener:
        site.url = listener.url
        site.table.new_game(["Ann", "Bo"])
        yield site
        site.table.close()
