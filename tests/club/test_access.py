"""The tests of what a token reaches walk the whole URL map, so they cover routes that are added later."""

import json
import re
import time

import pytest

from companion.storage.archive import FIRST_BOARD
from tests.club.nights import club_night, path_of, token_in

FOR_VIEWERS = {("GET", "/watch"), ("GET", "/overlay"), ("GET", "/api/watch")}
FOR_THE_ORGANISER = re.compile(
    r"/room|/judge|/api/(boards|demo|quit|standings|games\.zip|games/import|watching|sharing$|cameras|uploads|tile-sets"
    r"|devices|saved-rules|word-lists|words/|camera/frame\.jpg|camera/corners"
    r"|judge|read|games/rebuild|player/rename)"
)


def every_route(app, game):
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule.replace("<game_id>", game))
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}) if rule.endpoint != "static" else ():
            yield method, rule.rule, re.sub(r"<[^>]*>", "1", path)


def reached(night, device, board, game, which=lambda rule: True):
    """The routes that do not turn this device away."""
    found = set()
    for method, rule, path in every_route(night.app, game):
        if which(rule) and rule != "/api/door":  # open to all, to ask for a token
            with device.open(board + path, method=method) as answer:
                if answer.status_code not in (401, 403):
                    found.add((method, rule))
    return found


@pytest.fixture
def boards(night):
    """Three boards, each with its game's id."""
    prefixes = ["", night.add_board(), night.add_board()]
    return {board: night.start(board, "8D HUMAN", players=[f"Ann{board}", "Bo"]) for board in prefixes}


@pytest.mark.parametrize("own", ["", "/boards/2"])
@pytest.mark.parametrize("role", ["player", "viewer"])
def test_a_token_reaches_no_route_of_another_board(night, boards, own, role):
    for board in boards:
        night.player(board)
    device = getattr(night, role)(own)
    for other in {*boards, "/boards/99", *(["/boards/1"] if own else [])} - {own}:
        assert reached(night, device, other, boards.get(other, "none")) == set()


@pytest.mark.parametrize("own", ["", "/boards/2"])
def test_a_boards_token_reaches_no_other_game_and_nothing_of_the_clubs(night, boards, own):
    player, game = night.player(own), boards["/boards/3"]
    assert reached(night, player, own, game, lambda rule: "<game_id>" in rule) == set()
    assert reached(night, player, own, game, FOR_THE_ORGANISER.match) == set()
    refused = [
        player.get(f"{own}/api/rules?game={game}"),
        player.post(f"{own}/api/games/rematch", json={"game": game}),
        player.post(f"{own}/api/game/ruling", json={"word": "QI", "accepted": True, "for_good": True}),
    ]
    assert [answer.status_code for answer in refused] == [403] * 3
    assert [each["id"] for each in player.get(f"{own}/api/games").json["games"]] == [boards[own]]


def test_a_boards_token_reaches_all_that_is_its_own(night, boards):
    def own(rule):
        return not FOR_THE_ORGANISER.match(rule)

    game = night.finish("/boards/2", Ann=1, Bo=2)
    night.start("/boards/2", settings={"hints": True})
    wanted = {(method, rule) for method, rule, _ in every_route(night.app, game) if own(rule)}
    player = night.player("/boards/2")
    for method, rule in sorted(wanted, key=lambda route: (route[0] != "GET", route[0] == "DELETE")):
        path = next(path for *route, path in every_route(night.app, game) if route == [method, rule])
        with player.open(f"/boards/2{path}", method=method) as answer:
            assert answer.status_code not in (401, 403), f"{method} {rule} is closed to players"


@pytest.mark.parametrize("own", ["", "/boards/2"])
def test_a_viewer_reaches_only_the_three_routes_for_viewers(night, boards, own):
    assert reached(night, night.viewer(own), own, boards[own]) == FOR_VIEWERS


def test_with_one_board_its_token_still_reaches_the_word_lists_and_every_game(night):
    window = night.add_board()
    game = night.start(window, "8D HUMAN")
    night.ask("DELETE", "/api/boards/2")
    player = night.player("")
    assert player.get(f"/api/games/{game}").status_code == 200
    assert player.post("/api/word-lists?name=ours.txt", data="CAT\nDOG\n").status_code == 200
    assert reached(night, player, "", game, re.compile("/room|/api/(boards|watching)").match) == set()


def test_one_device_may_be_let_in_to_two_boards(night, boards):
    device = night.player("/boards/2")
    device.get(path_of(night.post("/boards/3/api/sharing")["links"]["table"]))
    assert [device.get(f"{board}/api/game").status_code for board in boards] == [403, 200, 200]


def test_stopping_one_board_shuts_out_its_devices_and_streams_alone(night, boards):
    player, viewer, neighbour = night.player("/boards/2"), night.viewer("/boards/2"), night.player("")
    with player.get("/boards/2/api/events") as stream:
        night.ask("DELETE", "/boards/2/api/sharing")
        night.start("/boards/2", players=["Private", "Bo"])
        assert b"Private" not in stream.data
    assert (
        player.get("/boards/2/api/game").status_code == viewer.get("/boards/2/api/watch").status_code == 401
    )
    assert neighbour.get("/api/game").status_code == 200
    assert night.ask("DELETE", "/api/boards/sharing")["shared"] is False
    assert (neighbour.get("/api/game").status_code, list(night.sharing.tokens())) == (401, [])


def test_a_released_token_file_opens_the_first_board_and_outlives_the_next_restart(tmp_path):
    saved = tmp_path / "network" / "token.json"
    saved.parent.mkdir()
    released = {"format": 1, "token": "from-before", "issued": time.time()}
    saved.write_text(json.dumps(released))
    with club_night(tmp_path) as night:
        window = night.add_board()
        link = night.post(f"{window}/api/sharing")["links"]["table"]
        assert night.device().get("/api/game?token=from-before").status_code == 200
    with club_night(tmp_path) as night:
        night.sharing.resume(night.app)
        assert night.sharing.recognise(token_in(link)).board == "2"
        assert night.sharing.recognise("from-before").board == FIRST_BOARD
