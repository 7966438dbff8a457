"""An app with a stand-in tracker, whose "network" is this machine's loopback."""

from contextlib import closing, contextmanager
from types import SimpleNamespace

from companion.capture.profiles import Profiles
from companion.live import LiveCamera
from companion.table import Table
from companion.web import create_app
from companion.web.network.sharing import Sharing
from tests.live.fakes import GreyTracker

# For Flask's test client, which opens no socket.
ANOTHER_DEVICE = {"REMOTE_ADDR": "192.0.2.7"}


@contextmanager
def camera_site(folder, make_tracker=GreyTracker):
    with (
        closing(Sharing(folder, addresses=lambda: ["127.0.0.1"])) as sharing,
        Table.in_memory() as table,
        closing(LiveCamera(table, Profiles(folder), make_tracker)) as camera,
    ):
        app = create_app(table, camera, sharing)
        guest = app.test_client()
        guest.environ_base.update(ANOTHER_DEVICE)
        yield SimpleNamespace(
            app=app, table=table, camera=camera, sharing=sharing, host=app.test_client(), guest=guest
        )
