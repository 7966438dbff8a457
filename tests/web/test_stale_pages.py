"""What a page that has not seen the latest is answered, and what many pages cost."""

import json
from dataclasses import replace

import pytest

from companion.tracking.proposals import Pending, Rival
from companion.web import feed
from companion.web.paths import COMMANDS
from tests.table.scenes import propose, seen

BODY = {"at": "D8", "word": "HAT", "running": False, "acceptable": True, "row": 7, "col": 3, "tile": "B"} | {
    "player": 0,
    "totals": [1, 2],
    "question": "puzzled",
    "name": "none",
    "allowed": True,
    "plays": [],
    "players": ["A", "B"],
}


def code(api, path, **body):
    response = api.client.post(f"/api/{path}", json=body)
    return response.status_code, response.json.get("code")


@pytest.mark.parametrize("stale", ["game", "revision"])
def test_every_command_is_refused_if_its_game_or_its_revision_is_stale(api, stale):
    earlier = api.start("8D HUMAN", "9F AXE")
    now = {"game": api.start("8D HUMAN", "9F AXE"), "revision": 2}
    before = api.get("state")
    paths = [f"game/{path}".replace("<int:turn>", "1") for path in (*COMMANDS, "word-list")]
    for path in (*paths, "games", f"games/{earlier}/reopen"):
        body = BODY | now | {stale: {"game": earlier, "revision": 1}[stale]}
        assert code(api, path, **body, **({"tiles": "Q"} if "missing" in path else {})) == (409, "stale"), (
            path
        )
    assert api.get("state") == before
    assert code(api, "game/pass", **now) == (200, None)


def test_a_turn_during_a_challenge_gets_409_and_is_not_offered(api):
    api.start("8D HUMAN")
    game = api.post("game/challenge")["state"]["game"]
    assert (game["phase"], game["actions"]["pass"], game["turns"][0]["can"]["remove"]) == (
        "challenge",
        False,
        False,
    )
    assert code(api, "game/pass") == (409, "challenge-open")


@pytest.mark.parametrize("path", ["games", "games/rematch", "games/{past}/reopen"])
def test_a_page_is_asked_before_it_takes_over_a_live_table(api, path):
    path, body = path.format(past=api.start()), {"players": ["Cy", "Di"]}
    assert code(api, "games", **body, replace=False) == (200, None)  # nothing has been played
    live = api.start("8D HUMAN")
    assert (code(api, path, **body, replace=False), api.get("game")["id"]) == ((409, "table-in-use"), live)
    assert api.post(path, **body, replace=True)["id"] != live


@pytest.mark.parametrize("path", ["games", "games/rematch"])
def test_two_taps_start_one_game(api, path):
    over = api.start("8D HUMAN")
    api.post("game/end", racks=["", ""])
    body = {"players": ["Cy", "Di"], "game": over, "revision": 2, "page": "phone"}
    first, second = (api.post(path, **body, request_id=tap)["id"] for tap in ("one", "two"))
    assert (first, api.get("games")["count"]) == (second, 2)


def test_under_void_a_play_can_be_let_stand_and_a_removed_list_still_judges_its_game(api):
    api.upload("word-lists?name=Club.txt", b"HUMAN\n")
    api.start(word_list="Club", settings={"challenge": "void"})
    assert code(api, "game/plays", at="8D", word="ZEBRA") == (400, "not-a-word")
    api.post("game/plays", at="8D", word="ZEBRA", anyway=True)
    propose(api.table, Pending(seen(api.table, "8I S")))
    assert api.get("state")["game"]["pending"]["refused"]
    api.ok(api.client.delete("/api/word-lists/Club"))
    assert code(api, "game/confirm") == (400, "not-a-word")
    api.post("game/confirm", anyway=True)
    assert api.scores() == [52, 17]


def test_free_look_ups_can_be_turned_on_in_mid_game_and_undone(api):
    api.start("8D HUMAN")
    api.post("game/free-lookup", allowed=True)
    assert api.post("game/lookup", words="axe")["acceptable"]
    api.post("game/undo")
    assert "does not allow" in api.refusal("game/lookup", words="axe")


def test_a_change_is_presented_once_however_many_pages_follow_it(api, monkeypatch):
    built, state_view = [], feed.state_view
    monkeypatch.setattr(feed, "state_view", lambda snapshot: built.append(snapshot) or state_view(snapshot))
    api.start()
    streams = [api.client.get("/api/events").iter_encoded() for _ in range(5)]
    for stream in streams:
        next(stream)
    built.clear()
    state = api.post("game/plays", at="8D", word="HUMAN")["state"]
    assert [json.loads(next(stream).partition(b"data: ")[2]) for stream in streams] == [state] * 5
    assert len(built) == 1


def test_a_page_that_opens_late_is_given_the_clock_as_it_stands(api):
    api.start(rules="naspa")
    api.time.seconds += 60
    first = json.loads(next(api.client.get("/api/events").iter_encoded()).partition(b"data: ")[2])
    assert first["game"]["clock"]["left"] == api.get("state")["game"]["clock"]["left"] == [1440, 1500]


@pytest.mark.parametrize(
    ("rival", "player", "doubt"),
    [("8D HUMAR", 0, None), ("8D HUMAN", 1, "not-seen-apart"), ("8E UMAN", 0, "not-seen-apart")],
)
def test_only_a_doubt_about_letters_is_shown_as_a_misreading(api, rival, player, doubt):
    api.start()
    play = seen(api.table, "8D HUMAN", needs_review=True)
    other = Rival((frozenset(play.tiles),), ((seen(api.table, rival).tiles, player),))
    propose(api.table, Pending(replace(play, rivals=(other,))))
    assert api.get("state")["game"]["pending"]["doubt"] == doubt
    assert api.post("game/confirm")["state"]["game"]["turns"][0]["doubt"] == doubt
