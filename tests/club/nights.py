"""A club's server, whose "network" is this machine's loopback."""

from contextlib import closing, contextmanager
from urllib.parse import parse_qs, urlsplit

from companion.capture.profiles import Profiles
from companion.live import LiveCamera
from companion.table import Table
from companion.web import create_app
from companion.web.network.sharing import Sharing
from tests.table.scenes import FakeTime
from tests.web.cameras import ANOTHER_DEVICE


class Night:
    def __init__(self, table, camera, sharing, time):
        self.table, self.sharing, self.time = table, sharing, time
        self.app = create_app(table, camera, sharing)
        self.host = self.app.test_client()

    def ask(self, method, path, **body):
        answer = self.host.open(path, method=method, json=body or None)
        assert answer.status_code == 200, answer.text
        return answer.json

    def get(self, path):
        return self.ask("GET", path)

    def post(self, path, **body):
        return self.ask("POST", path, **body)

    def add_board(self, name=""):
        """Gives its prefix."""
        return f"/boards/{self.post('/api/boards', name=name)['id']}"

    def start(self, board, *plays, players=("Ann", "Bo"), **body):
        game = self.post(f"{board}/api/games", players=players, **{"word_list": "none", **body})["id"]
        for at, word in map(str.split, plays):
            self.post(f"{board}/api/game/plays", at=at, word=word)
        return game

    def finish(self, board, **totals):
        game = self.start(board, players=list(totals))
        self.post(f"{board}/api/game/totals", totals=list(totals.values()))
        self.post(f"{board}/api/game/end", racks=[""] * len(totals), nobody_out=True)
        return game

    def device(self, link=None):
        """Another device, which has followed this link."""
        device = self.app.test_client()
        device.environ_base.update(ANOTHER_DEVICE)
        if link:
            assert device.get(path_of(link)).status_code == 200
        return device

    def player(self, board):
        return self.device(self.post(f"{board}/api/sharing")["links"]["table"])

    def viewer(self, board, delay=0):
        return self.device(self.post(f"{board}/api/watching", delay=delay)["links"]["watch"])


def path_of(link):
    return urlsplit(link)._replace(scheme="", netloc="").geturl()


def token_in(link):
    return parse_qs(urlsplit(link).query)["token"][0]


@contextmanager
def club_night(folder):
    time = FakeTime()
    with (
        closing(Sharing(folder, addresses=lambda: ["127.0.0.1"])) as sharing,
        Table.open(folder, time) as table,
        closing(LiveCamera(table, Profiles(folder))) as camera,
    ):
        yield Night(table, camera, sharing, time)
