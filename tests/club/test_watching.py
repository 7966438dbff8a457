import json
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from companion.table.snapshots import MAX_DELAY_SECONDS
from companion.tracking.proposals import Played, SeenPlay
from companion.web.context import MAX_OPEN_PAGES
from tests.club.nights import path_of, token_in


def totals(answer):
    return [player["score"] for player in answer.json["game"]["players"]]


def test_viewers_see_a_pending_play_but_no_photo_question_or_verdict(night):
    night.start("", word_list=None)
    seen = SeenPlay({(7, 7): "X", (7, 8): "Q"}, needs_review=True, photo=b"jpeg")
    night.table.apply([Played(seen)], night.table.position())
    viewer = night.viewer("")
    assert totals(viewer.get("/api/watch")) == [36, 0]
    at_the_table = night.post("/api/game/challenge")["state"]["game"]
    answer = viewer.get("/api/watch")
    assert (answer.json["game"]["challenged"], len(answer.json["game"]["unseen"])) == (True, 98)
    for private in (at_the_table["challenge"]["verdict"]["sentence"], "photo", "question", "verdict", "rack"):
        assert private in json.dumps(at_the_table, ensure_ascii=False).replace('\\"', '"')
        assert private not in answer.text


def test_a_links_delay_cannot_be_shortened_from_any_device(night):
    night.start("", settings={"clock_minutes": 25})
    link = night.post("/api/watching", delay=60)["links"]["overlay"]
    viewer = night.device(link)
    assert viewer.get("/api/watch").json.get("game") is None  # the server is not yet a minute old
    night.time.seconds += 100
    night.post("/api/game/plays", at="8D", word="HUMAN")
    night.time.seconds += 59
    early = viewer.get("/api/watch?delay=0")
    assert (totals(early), early.json["clock"]) == ([0, 0], {"running": 0, "left": [1401, 1500]})
    assert totals(night.host.get(f"/api/watch?token={token_in(link)}")) == [0, 0]
    assert "HUMAN" not in viewer.get("/overlay").text
    night.time.seconds += 1
    assert totals(viewer.get("/api/watch")) == [28, 0]
    assert "HUMAN" in viewer.get("/overlay").text
    assert (
        totals(viewer.get("/api/watch?delay=90")) == totals(night.host.get("/api/watch?delay=90")) == [0, 0]
    )


def test_the_longest_delay_still_finds_a_board_that_was_quiet_for_longer(night):
    night.start("", "8D HUMAN")
    for _ in range(3):
        night.time.seconds += MAX_DELAY_SECONDS + 5
        night.post("/api/game/pass")
    turns = night.get(f"/api/watch?delay={MAX_DELAY_SECONDS}")["game"]["turns"]
    assert len(turns) == 3


@pytest.mark.parametrize("delay", [-1, MAX_DELAY_SECONDS + 1, "soon"])
def test_a_bad_delay_is_refused(night, delay):
    assert "whole number" in night.host.get(f"/overlay?delay={delay}").json["error"]
    assert night.host.post("/api/watching", json={"delay": delay}).status_code == 400
    assert night.sharing.address is None


def test_a_new_delay_keeps_the_link_and_ending_it_leaves_the_players_in(night):
    player, link = night.player(""), night.post("/api/watching")["links"]["watch"]
    viewer = night.device(link)
    assert night.post("/api/watching", delay=30)["links"]["watch"] == link
    assert viewer.get("/api/watch").json["delay"] == 30
    assert night.ask("DELETE", "/api/watching")["links"] is None
    assert night.post("/api/watching")["links"]["watch"] != link
    assert viewer.get("/api/watch").status_code == night.host.get(path_of(link)).status_code == 401
    assert player.get("/api/game").status_code == 200


def test_a_viewer_who_is_up_to_date_is_sent_no_game(night):
    night.start("")
    serial = night.get("/api/watch")["serial"]
    assert "game" not in night.get(f"/api/watch?seen={serial}")
    night.post("/api/game/pass")
    assert night.get(f"/api/watch?seen={serial}")["game"]["players"][1]["on_turn"]


def test_a_hundred_viewers_and_two_full_boards_leave_room_to_play(night):
    boards = ["", night.add_board()]
    night.start("")
    players = [night.post(f"{board}/api/sharing")["links"]["table"] for board in boards]
    viewers = night.post("/api/watching")["links"]["watch"]
    assert urlsplit(viewers).port != urlsplit(players[0]).port
    with ExitStack() as connections:

        def status(link, path, method="GET"):
            connection = HTTPConnection("127.0.0.1", urlsplit(link).port, timeout=60)
            connections.enter_context(closing(connection)).request(method, f"{path}?token={token_in(link)}")
            return connection.getresponse().status

        assert {status(viewers, "/api/watch") for _ in range(100)} == {200}
        for board, link in zip(boards, players, strict=True):
            assert {status(link, f"{board}/api/events") for _ in range(MAX_OPEN_PAGES)} == {200}
        assert status(players[0], "/api/game/pass", "POST") == 200
        night.table.close()
