"""The result that is stored is the one that was shown, and the standings and records agree with it."""

import random
import shutil
import time

import pytest

from companion.messages import Message
from companion.messages.languages import codes, wording
from companion.records import export_game, import_game
from companion.rules import RULE_PRESETS, TILE_SETS, Game, Leave
from companion.table import Table, clock_notes
from companion.web import create_app
from tests.rules.games import NAMES, human_axe, tiny_set
from tests.table.scenes import FakeTime
from tests.web.scripts import Api

TIMED = {"clock_minutes": 1}
RECORD = "#player1 a Ann Lee\n#player2 b Bo\n>a: AHMNU 8D HUMAN +28 28\n>b: AEX 9F AXE +41 41\n"


def shown(api):
    return api.get("state")["game"]


def standings(api, since=""):
    rows = api.get(f"standings?since={since}")["players"]
    return [(row["name"], row["wins"], row["draws"], row["losses"]) for row in rows]


def as_shown(result):
    return {"totals": result["totals"], "winners": result["winners"]}


def winners(game):
    return game.outcome and sorted(game.players[seat] for seat in game.outcome.winners)


def through(game, format):
    return import_game(export_game(game, format).data, "game", game.tile_set).game


def on_disk(folder, now):
    api = Api.__new__(Api)
    api.time, api.table = now, Table.open(folder, now)
    api.app = create_app(api.table)
    api.client = api.app.test_client()
    return api


def test_an_ending_that_is_no_longer_the_one_shown_is_refused(api):
    api.start("8D HUMAN", settings=TIMED)
    preview = api.post("game/end-preview", racks=["", ""])
    api.time.seconds += 61
    assert "no longer" in api.refusal("game/end", racks=["", ""], shown=as_shown(preview))
    assert not shown(api)["over"]


def test_the_clock_stops_while_an_ending_is_entered(api):
    api.start("8D HUMAN", settings=TIMED)
    api.post("game/clock", running=False, hold=True)
    preview = api.post("game/end-preview", racks=["", ""])
    api.time.seconds += 600
    assert api.post("game/end", racks=["", ""], shown=as_shown(preview))["state"]["game"]["result"] == preview


def test_a_held_clock_runs_from_the_next_turn_and_a_paused_one_does_not(api):
    api.start(settings=TIMED)
    api.post("game/clock", running=False, hold=True)
    assert api.post("game/pass")["state"]["game"]["clock"]["running"] == 1
    api.post("game/clock", running=False)
    api.post("game/clock", running=True, hold=True)
    assert api.post("game/pass")["state"]["game"]["clock"]["running"] is None


def test_racks_are_not_counted_at_a_target_score(api):
    api.start("8D HUMAN", "9F AXE", settings={"target_score": 40})
    assert not shown(api)["ending"]["counts_racks"]
    for out in ({}, {"went_out": 0}, {"nobody_out": True}):
        preview = api.post("game/end-preview", racks=["", "QZ"], **out)
        assert (preview["totals"], preview["winners"], preview["warnings"]) == ([28, 41], [1], [])


def test_an_ending_after_passes_says_whose_tiles_are_not_counted(api):
    api.start("8D HUMAN")
    for _ in range(4):
        api.post("game/pass")
    assert "say which tiles" in api.refusal("game/end")
    for racks, names in ((["", ""], "Ann and Bo"), (["QZXJKAE", "E"], "Bo")):
        (warning,) = api.post("game/end-preview", racks=racks)["warnings"]
        assert f"held by {names} are" in warning
    assert api.post("game/end-preview", racks=["QZXJKAE", "EEEIIOO"])["warnings"] == []


@pytest.mark.parametrize(("forfeit", "said"), [(False, "Ann resigned."), (True, "Ann forfeited the game.")])
def test_a_leader_who_resigns_loses(api, forfeit, said):
    api.start("8D HUMAN")
    answer = api.post("game/resign", player=0, forfeit=forfeit)
    assert (answer["over"], answer["message"], api.scores()) == (True, f"{said} Bo wins.", [28, 0])
    assert standings(api) == [("Bo", 1, 0, 0), ("Ann", 0, 0, 1)]
    for format in ("gcg", "json"):
        assert through(api.table.game, format).events == api.table.game.events
    assert not api.post("game/undo")["over"]
    api.post("game/redo")
    assert [player["name"] for player in api.post("games/rematch")["players"]] == ["Bo", "Ann"]


def test_the_others_play_on_after_a_resignation(api):
    api.start("8D HUMAN", players=NAMES[:3])
    assert not api.post("game/resign", player=0)["over"]
    assert "cannot join" in api.refusal("game/join", name="ann")
    assert "has left" in api.refusal("game/resign", player=0)
    assert "no player 7" in api.refusal("game/resign", player=7)
    assert api.post("game/resign", player=2)["state"]["game"]["result"]["winners"] == [1]


def test_a_leader_who_leaves_wins_only_by_coming_back():
    left = human_axe(players=3).leave(1)
    assert winners(left.end(["", "", ""])) == ["Ann"]
    assert winners(left.join("Bo").end(["", "", ""])) == ["Bo"]


def test_a_game_that_was_stored_as_won_by_a_leaver_keeps_its_result():
    game = human_axe(players=3).push(Leave(1)).end(["", "", ""])
    assert [winners(each) for each in (game, through(game, "gcg"), through(game, "json"))] == [["Bo"]] * 3


@pytest.mark.parametrize(
    ("ending", "won"),
    [
        ("#note Bo resigned.", ["Ann Lee"]),
        ("#note b forfeits the game", ["Ann Lee"]),
        ("#note ANN LEE lost on time", ["Bo"]),
        (">b: EEE (time) -10 31", ["Ann Lee"]),
        ("#note Bo should have resigned.", None),
        ("#note Bo resigned\n>a: E - +0 28", None),
        (">b: EEE (time) -10 31\n>a: EEE (time) -10 18", None),
    ],
)
def test_an_imported_forfeit_is_a_finished_game(ending, won):
    game = import_game(f"{RECORD}{ending}\n".encode(), "game.gcg").game
    assert winners(game) == winners(through(game, "gcg")) == won


def test_a_draw_is_half_a_win(api):
    for _ in range(3):
        api.start(players=["Di", "Ed"])
        api.post("game/end", racks=["", ""])
    api.start("8D HUMAN")
    api.post("game/end", racks=["", ""])
    assert standings(api) == [("Di", 0, 3, 0), ("Ed", 0, 3, 0), ("Ann", 1, 0, 0), ("Bo", 0, 0, 1)]


def test_a_seat_with_no_name_and_a_game_alone_are_in_nobodys_record(api):
    for code in codes():
        api.start("8D HUMAN", players=["Ann", wording(code)(Message("page_start.player", {"seat": 2}))])
        api.post("game/resign", player=1)
    api.start("8D HUMAN", players=["Ann"])
    api.post("game/end", racks=[""])
    assert standings(api) == [("Ann", len(codes()), 0, 0)]
    assert [(each["name"], each["wins"]) for each in api.get("games")["players"]] == [("Ann", len(codes()))]


def test_an_imported_game_is_tonights_only_if_it_is_played_on_here(api):
    api.upload("games/import", f"{RECORD}#note Bo resigned.\n".encode())
    assert (standings(api, "tonight"), len(standings(api))) == ([], 2)
    unfinished = api.upload("games/import", RECORD.encode())["id"]
    api.post(f"games/{unfinished}/reopen")
    api.post("game/resign", player=0)
    assert standings(api, "tonight") == [("Bo", 1, 0, 0), ("Ann Lee", 0, 0, 1)]


@pytest.mark.parametrize(("paused", "running"), [(False, 1), (True, None)])
def test_after_a_restart_the_clock_runs_from_the_next_turn_unless_it_was_paused(tmp_path, paused, running):
    with (api := on_disk(tmp_path, FakeTime())).table:
        api.start(settings=TIMED)
        api.post("game/clock", running=not paused)
    with (api := on_disk(tmp_path, FakeTime())).table:
        assert shown(api)["clock"]["paused"]
        assert api.post("game/pass")["state"]["game"]["clock"]["running"] == running


def test_a_crash_does_not_give_the_turns_time_back(tmp_path, monkeypatch):
    monkeypatch.setattr(clock_notes, "EVERY_SECONDS", 0.01)
    with (api := on_disk(tmp_path / "live", FakeTime())).table:
        game_id = api.start(settings=TIMED)
        api.time.seconds += 45
        deadline = time.monotonic() + 30
        while api.table.archive.recall("clock") != [game_id, [45, 0]] and time.monotonic() < deadline:
            time.sleep(0.01)
        with api.table.archive.transaction():  # so that no note is half written
            shutil.copytree(tmp_path / "live", tmp_path / "crashed", ignore=shutil.ignore_patterns("*.lock"))
    with (api := on_disk(tmp_path / "crashed", FakeTime())).table:
        assert shown(api)["clock"]["left"] == [15, 60]


def test_a_play_for_a_player_who_is_no_longer_on_turn_is_refused(api):
    api.start("8D HUMAN")
    api.refusal("game/plays", at="9F", word="AXE", player=0)
    api.post("game/plays", at="9F", word="AXE", player=1)
    assert api.scores() == [28, 41]


def test_undo_on_two_devices_at_once_takes_back_one_turn(api):
    api.start("8D HUMAN", "9F AXE")
    api.post("game/undo", page="phone")
    api.refusal("game/undo", page="laptop")
    assert api.scores() == [28, 0]
    api.time.seconds += 2
    api.post("game/undo", page="laptop")
    assert api.scores() == [0, 0]


def test_no_board_takes_the_name_that_another_goes_by(api):
    api.post("boards", name="Board 3")
    assert api.post("boards")["name"] == "Board 4"
    for name, language in (
        ("board 1", "en"),
        (wording("de")(Message("club.board_number", {"number": 1})), "de"),
    ):
        answer = api.client.put("/api/boards/2", json={"name": name}, headers={"Accept-Language": language})
        assert answer.status_code == 400


def test_the_rules_being_chosen_can_be_read_before_the_game_starts(api):
    api.start()
    chosen = {"rules": "naspa", "settings": {"target_score": 300}}
    before = api.post("rules", players=["Ann", "Bo"], **chosen)
    assert before != api.get("rules")
    api.start(**chosen)
    assert before == api.get("rules")


def random_settings(chance):
    return {
        "challenge": chance.choice(["double", "five", "minus-ten", "free"]),
        "going_out": chance.choice(["transfer", "double"]),
        "stalemate": chance.choice(["two-passes", "six-scoreless"]),
        "ties": chance.choice(["before-adjustment", "draw"]),
        "clock_minutes": chance.choice([0, 1, 2]),
        "target_score": chance.choice([0, 0, 15, 60]),
        "turn_seconds": chance.choice([0, 30]),
    }


def random_action(chance, game):
    plays = ["8D HUMAN", "9F AXE", "7G PANINO", "D4 TORCH"]
    if game.tile_set != TILE_SETS["en"]:
        plays = ["8E AAAA", "H8 AAAAA", "E8 AAAA", "12H AAAAA"]
    at, word = plays[len(game.standing) % len(plays)].split()
    player = chance.choice(game.playing)
    actions = {
        "plays": (10, {"at": at, "word": word}),
        "pass": (6, {}),
        "undo": (1, {}),
        "withdraw": (1, {}),
        "challenge": (1, {}),
        "leave": (1, {"player": player}),
        "join": (1, {"name": chance.choice(NAMES)}),
        "resign": (0.5, {"player": player, "forfeit": chance.random() < 0.5}),
    }
    (path,) = chance.choices(list(actions), [weight for weight, _ in actions.values()])
    return path, actions[path][1]


def end_as_previewed(api, other, chance):
    """Meanwhile time passes, and the other device may play on. Returns the preview that was accepted."""
    while True:
        game = api.table.game
        racks = [
            chance.choice(["", "A", "QE", "V"]) * (seat in game.playing) for seat in range(len(game.players))
        ]
        body = {} if game.end_offer and game.end_offer.racks else {"racks": racks}
        if game.rules.clock_minutes:
            api.post("game/clock", running=False, hold=True)
        preview = api.post("game/end-preview", **body)
        if meddled := chance.random() < 0.3:
            other.post("/api/game/totals", json={"totals": [chance.randrange(3) for _ in game.players]})
        api.time.seconds += 90
        answer = api.client.post("/api/game/end", json={**body, "shown": as_shown(preview)})
        if answer.status_code == 200:
            return preview
        assert meddled, answer.text


@pytest.mark.parametrize("seed", range(3))
def test_random_games_end_as_shown_through_two_clients_and_restarts(tmp_path, seed):
    chance, now, tally = random.Random(seed), FakeTime(), {}
    api = on_disk(tmp_path, now)
    try:
        for _ in range(12):
            names = chance.sample(NAMES, chance.choice([1, 2, 2, 2, 3, 4]))
            tiles = chance.choice([TILE_SETS["en"], tiny_set(max(2, len(names)))])
            rules = chance.choice(list(RULE_PRESETS.values())).with_settings(**random_settings(chance))
            api.table.new_game(names, tiles, rules, word_list="none")
            for _ in range(chance.randrange(12)):
                path, body = random_action(chance, api.table.game)
                client = chance.choice([api.client, api.app.test_client()])
                assert client.post(f"/api/game/{path}", json=body).status_code < 500
                if api.table.current().scene.challenge:
                    api.post("game/verdict", acceptable=chance.random() < 0.5)
                now.seconds += chance.choice([2, 20, 70])
                if api.table.game.is_over:
                    break
                if chance.random() < 0.04:
                    api.table.close()
                    api = on_disk(tmp_path, now)
            over = api.table.game.is_over
            accepted = shown(api)["result"] if over else end_as_previewed(api, api.app.test_client(), chance)
            api.table.close()
            api = on_disk(tmp_path, now)

            game: Game = api.table.game
            assert as_shown(shown(api)["result"]) == as_shown(accepted)
            assert not set(accepted["winners"]) & set(game.resigned)
            assert set(accepted["winners"]) <= set(game.playing)
            for seat, name in enumerate(game.players if len(game.players) > 1 else ()):
                column = 2 if seat not in accepted["winners"] else int(len(accepted["winners"]) > 1)
                tally.setdefault(name, [0, 0, 0])[column] += 1
            rows = standings(api, "tonight")
            assert {name: counts for name, *counts in rows} == tally
            points = [wins + draws / 2 for _, wins, draws, _ in rows]
            assert points == sorted(points, reverse=True)
            for format in ("json", "gcg"):
                assert winners(through(game, format)) == winners(game), export_game(
                    game, format
                ).data.decode()
    finally:
        api.table.close()
