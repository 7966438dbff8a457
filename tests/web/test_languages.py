"""Which language each answer is in."""

import json

import pytest

from companion.table import Table
from companion.web import create_app

ENGLISH = "No game is in progress; start one first."
GERMAN = "Es läuft keine Partie; starte zuerst eine."


@pytest.fixture
def client():
    with Table.in_memory() as table:
        yield create_app(table).test_client()


def asking(language):
    return {"Accept-Language": language} if language else {}


@pytest.mark.parametrize(
    ("accepted", "error"),
    [
        (None, ENGLISH),
        ("de", GERMAN),
        ("DE-ch, en;q=0.5", GERMAN),
        ("ja, en;q=0.2, de;q=0.8", GERMAN),
        ("en-GB, de;q=0.9", ENGLISH),
        ("de;q=0, *", ENGLISH),
        ("../de;;q=x,", ENGLISH),
    ],
)
def test_an_error_follows_the_browser(client, accepted, error):
    answer = client.post("/api/game/pass", json={}, headers=asking(accepted))
    assert answer.json == {"error": error}
    assert "Accept-Language" in answer.vary


def test_a_choice_outranks_the_browser_until_it_is_taken_back(client):
    def error():
        return client.post("/api/game/pass", json={}, headers=asking("en")).json["error"]

    assert '<html lang="de">' in client.get("/overlay?lang=de", headers=asking("fr")).text
    assert error() == ENGLISH  # a stream's language is not the device's
    assert '<html lang="de">' in client.get("/?lang=de", headers=asking("fr")).text
    assert error() == GERMAN
    assert '<html lang="fr">' in client.get("/?lang=", headers=asking("fr")).text
    assert error() == ENGLISH


def test_streams_and_logs_word_one_game_for_each_reader_and_keep_its_codes(client):
    game = client.post("/api/games", json={"players": ["Ann", "Bo"]}, headers=asking("fr")).json["id"]
    client.post("/api/game/pass", json={}, headers=asking("fr"))
    for language, text in [("de", "Ann passt."), ("fr", "Ann a passé."), (None, "Ann passed.")]:
        with client.get("/api/events", headers=asking(language)) as stream:
            state = json.loads(next(stream.response).partition(b"data: ")[2])
        (turn,) = state["game"]["turns"]
        assert (turn["kind"], turn["text"]) == ("pass", text)
        assert text in client.get(f"/api/games/{game}/log", headers=asking(language)).json["log"][-1]["text"]


def test_the_drill_starts_with_the_readers_tiles(client):
    assert client.get("/api/study", headers=asking("de")).json["in_use"]["tiles"] == "de"
    assert client.get("/api/study").json["in_use"]["tiles"] == "en"
