import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from companion.club.club import MAX_BOARDS
from companion.storage.folder import STORE_NAME
from companion.table.phases import Command
from companion.tracking.proposals import Played, SeenPlay
from companion.web.context import MAX_OPEN_PAGES, site
from tests.club.nights import club_night

STORES = Path(__file__).parents[1] / "table" / "stores"
CORNERS = [[0, 0], [1, 0], [1, 1], [0, 1]]


def scores(night, board):
    return {player["name"]: player["score"] for player in night.get(f"{board}/api/game")["players"]}


def listed(night):
    return [(board["id"], board["name"]) for board in night.get("/api/boards")["boards"]]


def test_each_board_has_its_own_game_and_no_prefix_means_the_first(night):
    window = night.add_board("Window")
    night.start("", "8D HUMAN")
    night.start(window, "8G CAT", players=["Cy", "Di"])
    assert scores(night, "") == scores(night, "/boards/1") == {"Ann": 28, "Bo": 0}
    assert scores(night, window) == {"Cy": 10, "Di": 0}
    assert listed(night) == [("1", "Board 1"), ("2", "Window")]


@pytest.mark.parametrize("path", ["/boards/7/api/game", "/boards/7", "/boards/02/", "/boards/2/boards/2/"])
def test_a_board_that_is_not_there_is_not_found(night, path):
    night.add_board()
    assert night.host.get(path).status_code == 404


def test_addresses_in_the_state_and_its_stream_lead_back_to_the_same_board(night):
    window = night.add_board()
    night.start(window)
    table = site(night.app).club.table("2")
    table.apply([Played(SeenPlay({(7, 7): "A", (7, 8): "T"}, photo=b"jpeg"))], table.position())
    night.post(f"{window}/api/game/challenge")
    game = night.get(f"{window}/api/state")["game"]
    with night.host.get(f"{window}/api/events") as stream:
        assert json.loads(next(stream.response).split(b"data: ")[1])["game"] == game
    photo, answer = game["turns"][0]["photo"], game["challenge"]["answers"][0]
    assert photo.startswith(window)
    assert night.host.get(photo).data == b"jpeg"
    assert night.post(answer["url"], **answer["body"])["state"]["game"]["challenge"] is None


def test_two_boards_may_use_the_same_request_id(night):
    for board in ("", night.add_board()):
        night.start(board)
        for _ in range(2):
            assert night.post(f"{board}/api/game/pass", request_id="1")["to_move"] == 1


def test_a_board_that_is_busy_or_full_of_pages_holds_up_no_other(night):
    window = night.add_board()
    night.start(window)
    streams = [night.host.get(f"{window}/api/events") for _ in range(MAX_OPEN_PAGES + 1)]
    streams.append(night.host.get("/api/events"))
    assert [stream.status_code for stream in streams[-3:]] == [200, 429, 200]

    class Slow(Command):
        def apply(self, state):
            with ThreadPoolExecutor() as pool:
                pool.submit(lambda: (night.start("", "8D HUMAN"), listed(night))).result(timeout=60)
            return state

    site(night.app).club.table("2").run(Slow())
    assert scores(night, "")["Ann"] == 28


def test_each_board_has_its_own_phone_and_corners(night):
    boards = ["", night.add_board(), night.add_board()]
    for board in boards[:2]:
        night.post(f"{board}/api/camera", camera="phone")
    night.ask("PUT", f"{boards[1]}/api/camera/corners", corners=CORNERS)
    for choice in ("none", "phone"):
        for board in boards[:2]:
            night.post(f"{board}/api/camera", camera=choice)
    cameras = [night.get(f"{board}/api/camera") for board in boards]
    assert [camera["corners_by_hand"] for camera in cameras] == [None, CORNERS, None]
    assert [bool(camera["camera"]) for camera in cameras] == [True, True, False]
    assert "/boards/2/phone?token=" in cameras[1]["sharing"]["links"]["camera"]


def test_a_new_board_offers_the_clubs_rules_and_names_but_not_another_boards_players(night):
    window = night.add_board()
    night.start("", settings={"clock_minutes": 20})
    last = night.get(f"{window}/api/options")["last"]
    assert (last["players"], last["settings"]["clock_minutes"]) == ([], 20)
    night.start(window, players=["Cy", "ANN"])
    options = night.get("/api/options")
    assert (options["last"]["players"], options["names"]) == (["Ann", "Bo"], ["Cy", "ANN", "Bo"])


def test_a_removed_board_leaves_its_game_and_its_id_is_not_used_again(night):
    window = night.add_board()
    game, player = night.start(window, "8D HUMAN"), night.player(window)
    assert night.host.post(f"/api/games/{game}/reopen").status_code == 409
    night.ask("DELETE", "/api/boards/2")
    assert night.post(f"/api/games/{game}/reopen")["players"][0]["score"] == 28
    assert night.add_board() == "/boards/3"
    assert player.get(f"{window}/api/game").status_code == 401
    assert "first board" in night.host.delete("/api/boards/1").json["error"]
    assert scores(night, "")["Ann"] == 28


@pytest.mark.parametrize(
    ("name", "cause"),
    [("x" * 41, "40 characters"), (" WINDOW ", "already"), ("a\0b", "control"), (7, "name")],
)
def test_a_bad_name_is_refused(night, name, cause):
    night.add_board("Window")
    assert cause in night.host.post("/api/boards", json={"name": name}).json["error"]
    assert cause in night.host.put("/api/boards/1", json={"name": name}).json["error"]
    assert listed(night) == [("1", "Board 1"), ("2", "Window")]


def test_one_board_too_many_is_refused(night):
    for _ in range(MAX_BOARDS - 1):
        night.add_board()
    assert f"{MAX_BOARDS} boards" in night.host.post("/api/boards").json["error"]


def test_the_room_says_who_needs_a_person_and_gives_no_verdict(night):
    window = night.add_board()
    night.start("", "8D HUMAN")
    night.start(window, "8G XQZ", word_list=None)
    night.post(f"{window}/api/game/challenge")
    first, second = night.get("/api/boards")["boards"]
    assert (first["needs"], first["game"]["latest"]) == (
        [],
        night.get("/api/state")["game"]["turns"][0]["text"],
    )
    assert second["needs"] == ["A challenge needs a verdict."]


@pytest.mark.parametrize("store", sorted(STORES.glob("*.sqlite3")), ids=lambda path: path.stem)
def test_a_store_from_before_boards_opens_as_the_first_board(tmp_path, store):
    shutil.copy(store, tmp_path / STORE_NAME)
    with club_night(tmp_path) as night:
        before = scores(night, "")
        assert before
        assert listed(night) == [("1", "Board 1")]
        night.start(night.add_board("Window"), "8G CAT")
        night.ask("PUT", "/api/boards/1", name="Door")
    with club_night(tmp_path) as night:
        assert listed(night) == [("1", "Door"), ("2", "Window")]
        assert (scores(night, "/boards/1"), scores(night, "/boards/2")["Ann"]) == (before, 10)
