"""The routes, as a script uses them."""

from functools import cache

from pydantic import TypeAdapter

from companion.table import Table
from companion.web import create_app
from tests.table.scenes import FakeTime

_adapter = cache(TypeAdapter)


def check_answer(app, response):
    """It must have just the fields and types that its route declares."""
    endpoint, _ = app.url_map.bind("").match(response.request.path, response.request.method)
    route = app.view_functions[endpoint]
    if not route.gives:
        _adapter(route.signature.return_annotation).validate_json(response.data, strict=True, extra="forbid")


class Api:
    def __init__(self):
        self.time = FakeTime()
        self.table = Table.in_memory(self.time)
        self.app = create_app(self.table)
        self.client = self.app.test_client()

    def get(self, path):
        return self.ok(self.client.get(f"/api/{path}"))

    def post(self, path, **body):
        return self.ok(self.client.post(f"/api/{path}", json=body))

    def upload(self, path, data):
        return self.ok(self.client.post(f"/api/{path}", data=data))

    def refusal(self, path, **body):
        response = self.client.post(f"/api/{path}", json=body)
        assert 400 <= response.status_code < 500
        return response.json["error"]

    def ok(self, response):
        assert response.status_code == 200, response.text
        check_answer(self.app, response)
        return response.json

    def start(self, *plays, players=("Ann", "Bo"), **body):
        game_id = self.post("games", players=players, **body)["id"]
        for at, word in map(str.split, plays):
            self.post("game/plays", at=at, word=word)
        return game_id

    def scores(self):
        return [player["score"] for player in self.get("game")["players"]]
