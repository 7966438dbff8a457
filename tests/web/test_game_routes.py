import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules import TILE_SETS
from companion.tracking.proposals import Misread, Pending, Played, Puzzled
from tests.table.scenes import propose, seen
from tests.web.scripts import Api


def test_human_then_axe_gives_28_and_41(api):
    api.start("8D HUMAN", "9F AXE", tiles="en", rules="box")
    game = api.get("game")
    assert game["players"] == [{"name": "Ann", "score": 28}, {"name": "Bo", "score": 41}]
    assert game["rows"][7:9] == ["...HUMAN.......", ".....AXE......."]
    expected = {
        "player": 1,
        "tiles": [[8, 5, "A"], [8, 6, "X"], [8, 7, "E"]],
        "score": 41,
        "withdrawn": False,
        "needs_review": False,
    }
    assert expected.items() <= game["plays"][1].items()


@pytest.mark.parametrize("tiles", TILE_SETS)
def test_every_tile_set_starts_and_offers_a_letter_with_no_tile_as_a_blank(api, tiles):
    api.start(tiles=tiles)
    tile_set, keys = TILE_SETS[tiles], api.get("state")["game"]["alphabet"]
    assert [key["blank"] for key in keys] == [letter.lower() for letter in tile_set.alphabet]
    assert {key["tile"] for key in keys if key["points"]} == set(tile_set.letters)


def test_an_illegal_play_gets_a_4xx_and_changes_no_score(api):
    api.start("8D HUMAN")
    assert "must touch" in api.refusal("game/plays", at="1A", word="CAT")
    assert api.scores() == [28, 0]


def test_with_no_game(api):
    assert (api.get("game")["plays"], api.get("state")["game"], api.get("rules")["title"]) == (
        [],
        None,
        "From the box",
    )
    assert "start one" in api.refusal("game/pass")


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"players": "Ann,Bo"}, "must be a list"),
        ({"players": []}, "1 to 6"),
        ({"tiles": "xx"}, "choose one of en"),
        ({"tiles": "pyproject.toml"}, "no tile set"),
        ({"rules": "house"}, "box, naspa, wespa"),
        ({"settings": {"challenge": "triple"}}, "five-per-word"),
        ({"word_list": "README.md"}, "no word list"),
        ({"missing": "QQ"}, "cannot be missing"),
    ],
)
def test_a_bad_start_says_why_and_keeps_the_game(api, body, says):
    api.start("8D HUMAN")
    assert says in api.refusal("games", **{"players": ["Ann", "Bo"], **body})
    assert api.scores() == [28, 0]


@pytest.mark.parametrize("data", [b"{", b"[]", b"\xff\xfe\xfd", b"[" * 50_000, b" " * 70_000])
def test_a_body_that_is_no_json_object(api, data):
    api.start()
    response = api.client.post("/api/game/pass", data=data, content_type="application/json")
    assert (response.status_code in (400, 413), api.table.game.events) == (True, ())


def test_a_preview_scores_and_changes_nothing(api):
    api.start("8D HUMAN")
    play = api.post("game/preview", tiles=[[8, 5, "A"], [8, 6, "X"], [8, 7, "E"]])["play"]
    assert (play["score"], play["words"][0]["tiles"][1]["premium"], api.scores()) == (
        41,
        "double letter",
        [28, 0],
    )
    assert "touch" in api.post("game/preview", at="1A", word="CAT")["problem"]


def test_a_retry_and_a_second_phone_make_one_pass(api):
    api.start()
    answers = [api.post("game/pass", request_id="tap", revision=0)["message"] for _ in range(2)]
    assert "moved on" in api.refusal("game/pass", request_id="other tap", revision=0)
    assert (answers, len(api.table.game.events)) == (["Ann passed."] * 2, 1)
    for _ in range(2):
        api.client.post("/api/game/pass", headers={"Idempotency-Key": "script"})
    assert len(api.table.game.events) == 2


def test_the_stream_sends_the_state_at_once_and_on_each_change_and_ends_with_the_table(api, monkeypatch):
    monkeypatch.setattr("companion.web.feed.PING_SECONDS", 0.01)
    with api.client.get("/api/events") as response:
        messages = response.iter_encoded()
        first = json.loads(next(messages).partition(b"data: ")[2])
        assert next(messages).startswith(b"event: ping")
        api.start("8D HUMAN")
        second = json.loads(next(messages).partition(b"data: ")[2])
        assert (first["game"], second["game"]["players"][0]["score"]) == (None, 28)
        assert second["serial"] > first["serial"]
        api.table.close()
        assert list(messages) == []


def test_a_whole_game_by_its_routes(api):
    game_id = api.start("8D HUMAN", rules="wespa", settings={"free_lookup": True}, missing="Z")
    propose(api.table, Pending(seen(api.table, "9F AX?", photo=b"jpeg")))
    photo = api.get("state")["game"]["pending"]["photo"]
    assert api.client.get(photo).data == b"jpeg"
    api.post("game/turns/pending/player", player=0)
    api.post("game/square", row=8, col=7, tile="e")
    answers = api.post("game/challenge", words=[0, 1])["state"]["game"]["challenge"]["answers"]
    api.client.post(answers[0]["url"], json=answers[0]["body"])
    assert api.scores() == [28 + 39 + 10, 0]
    assert api.post("game/lookup", words="qi, za")["acceptable"]
    api.post("game/exchange", count=3)
    api.post("game/turns/1/score", score=30)
    assert api.post("game/clock", running=False)["state"]["game"]["clock"]["paused"]
    preview = api.post("game/end-preview", racks=["", "q v e"], went_out=0)
    result = api.post("game/end", racks=[[], ["Q", "V", "E"]], went_out=0)["state"]["game"]["result"]
    assert (result, result["text"]) == (preview, "Ann wins, 109 to 0.")
    assert api.client.get(photo).data == b"jpeg"
    assert api.get(f"games/{game_id}/log")["log"][0]["text"] == "Ann and Bo are playing. Ann starts."


def test_corrections_and_agreements_by_their_routes(api):
    api.start("8D HUMAN", "9F AXE")
    for path, body, scores in [
        ("turns/2/insert-pass", {}, [69, 0]),
        ("undo", {}, [28, 41]),
        ("redo", {}, [69, 0]),
        ("turns/3/remove", {}, [28, 41]),
        ("turns/2/play", {"at": "D8", "word": "HAT"}, [28, 6]),
        ("square", {"row": 10, "col": 3, "tile": "S", "turn": 2}, [28, 7]),
        ("square", {"row": 10, "col": 3, "tile": None}, [28, 6]),
        ("totals", {"totals": [100, 90], "to_move": 1}, [100, 90]),
    ]:
        api.post(f"game/{path}", **body)
        assert api.scores() == scores, path
    api.post("game/missing", tiles="q, ?")
    game = api.post("game/word-list", name="none")["state"]["game"]
    assert (game["to_move"], game["missing"], game["bag"], game["word_list"]) == (1, ["Q", "?"], 77, None)


def test_every_answer_that_a_question_offers_works():
    def asking():
        api = Api()
        api.start()
        propose(
            api.table, Played(seen(api.table, "8F JAZZ", needs_review=True)), Played(seen(api.table, "9G XE"))
        )
        api.post("game/withdraw")
        propose(api.table, Misread((7, 5), "I"), Puzzled("Odd.", {(0, 0): "A"}))
        return api, api.get("state")["game"]["questions"]

    questions = asking()[1]
    assert [question["kind"] for question in questions] == ["puzzled", "misread", "review", "lifted", "count"]
    for question in questions:
        for answer in [
            *question["answers"],
            {"url": "/api/game/dismiss", "body": {"question": question["id"]}},
        ]:
            api, _ = asking()
            left = api.ok(api.client.post(answer["url"], json=answer["body"]))["state"]["game"]["questions"]
            assert question["id"] not in [other["id"] for other in left]


def test_past_games_and_players_records(api):
    first = api.start("8D HUMAN", "9F AXE")
    api.post("game/end", racks=["", ""])
    assert [player["name"] for player in api.post("games/rematch")["players"]] == ["Bo", "Ann"]
    api.post("game/plays", at="8H", word="RETAINS")
    api.post("game/end", racks=["", ""])
    api.start(players=["ann", "Cy"])
    listing = api.get("games?limit=2")
    assert (listing["count"], [game["current"] for game in listing["games"]]) == (3, [True, False])
    bo = {"games": 2, "wins": 2, "draws": 0, "losses": 0, "average": 53.5, "best_game": 66, "bingos": 1}
    assert listing["players"][0] == {
        "name": "Bo",
        "best_play": {"word": "RETAINS", "score": 66},
        "spread": 79,
        **bo,
    }
    past = api.get(f"games/{first}")
    assert (past["current"], past["actions"]["undo"], past["highlights"]["best_plays"][0]["word"]) == (
        False,
        "Bo wins, 41 to 28.",
        "AXE",
    )


def test_a_game_can_be_reopened_and_deleted(api):
    first = api.start("8D HUMAN")
    propose(api.table, Pending(seen(api.table, "9F AXE")))
    second = api.start()
    api.post(f"games/{first}/reopen")
    assert api.scores() == [28, 41]
    api.client.delete(f"/api/games/{second}")
    assert (api.scores(), api.client.get(f"/api/games/{second}").status_code) == ([28, 41], 404)
    api.client.delete(f"/api/games/{first}")
    assert (api.get("state")["game"], api.get("games")["count"]) == (None, 0)


def test_the_replay_shows_a_play_that_came_off(api):
    game_id = api.start("8D HUMAN", "9F AXE")
    api.post("game/withdraw")
    positions = api.get(f"games/{game_id}/positions")["positions"]
    assert [(len(each["tiles"]), each["totals"]) for each in positions] == [
        (0, [0, 0]),
        (5, [28, 0]),
        (8, [28, 41]),
        (5, [28, 0]),
    ]


@pytest.mark.parametrize("extension", ["gcg", "json"])
def test_a_download_imports_again_and_the_game_goes_on(api, extension):
    game_id = api.start("8D HUMAN", "9F AXE", players=['Zoë"; x=', "<b>Bo</b>"])
    download = api.client.get(f"/api/games/{game_id}/export.{extension}")
    assert download.headers["Content-Disposition"].startswith("attachment")
    imported = api.upload(f"games/import?name=a.{extension}", download.data)["id"]
    players = api.get(f"games/{imported}")["players"]
    assert [(player["name"], player["score"]) for player in players] == [('Zoë"; x=', 28), ("<b>Bo</b>", 41)]
    assert api.get("game")["id"] == game_id


def test_a_bad_record_imports_nothing(api):
    response = api.client.post("/api/games/import", data=b"#player1 a A\n#player2 b B\n>a: CAT 1A CAT +5 5\n")
    assert (response.status_code, "ine 3" in response.json["error"], api.get("games")["count"]) == (
        400,
        True,
        0,
    )


def test_export_notes_tell_what_gcg_changes(api):
    game_id = api.start("8D HUMAN")
    api.post("game/end", racks=["", "Q"], went_out=0)
    notes = api.get(f"games/{game_id}/export-notes")
    assert (bool(notes["gcg"]), notes["json"]) == (True, [])


def test_a_table_brings_its_own_tiles_and_words_and_they_are_remembered(api):
    toml = b'name = "Old"\n[tiles]\nA = { count = 30, points = 2 }\nH = { count = 9, points = 5 }\n'
    code = api.upload("tile-sets?name=old.toml", toml)["code"]
    assert api.upload(f"word-lists?name=Club.txt&tiles={code}", b"AHA\nHA\n")["words"] == 2
    api.start("8G AHA", tiles=code, word_list="Club", settings={"challenge": "ten"})
    api.post("game/challenge")
    assert api.scores() == [28, 0]
    options = api.get("options")
    assert (
        options["last"]["tiles"],
        options["last"]["word_list"],
        options["last"]["settings"]["challenge"],
    ) == (code, "Club", "ten")
    assert (
        "Club" in options["tile_sets"][-1]["word_lists"]
        and "Club" not in options["tile_sets"][0]["word_lists"]
    )
    api.ok(api.client.delete("/api/word-lists/Club"))
    assert "Club" not in api.get("options")["tile_sets"][-1]["word_lists"]
    assert api.get("state")["game"]["word_list"]["name"] == "Club"  # the game keeps its list


def test_every_choice_on_offer_starts_a_game_and_changes_the_rules_page(api):
    for setting in api.get("options")["settings"]:
        values = [choice["value"] for choice in setting["choices"]] or {
            "flag": [False, True],
            "number": [1, setting["max"]],
        }[setting["type"]]
        pages = set()
        for value in values:
            api.start(rules="naspa", settings={setting["key"]: value})
            pages.add(json.dumps(api.get("rules")["sections"]))
        assert len(pages) == len(values), setting["key"]


def test_the_draw_keeps_the_seating(api):
    draw = api.post("draw", players=["Ann", "Bo", "Cy"])
    assert draw["order"] == (["Ann", "Bo", "Cy"] * 2)[draw["first"] :][:3]
    assert draw["message"].startswith(draw["order"][0])


KEYS = """
at word tiles count running challenger words acceptable racks went_out row col tile turn player score
totals to_move name question players rules settings word_list missing game request_id revision page
anyway replace nobody_out allowed
"""
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 16)
    | st.integers()
    | st.floats()
    | st.sampled_from(["8D", "E", "\ud800", "?", ""]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=25)
@given(st.dictionaries(st.sampled_from(KEYS.split()), VALUES, min_size=2, max_size=8))
def test_no_body_makes_a_command_crash(body):
    api = Api()
    game_id = api.start("8D HUMAN", "9F AXE")
    for route in api.app.url_map.iter_rules():
        if "POST" in route.methods and route.endpoint.split(".")[0] in ("game", "setup", "history"):
            path = route.rule.replace("<int:turn>", "1").replace("<game_id>", game_id)
            response = api.client.post(path, json=body)
            assert response.status_code == 200 or (response.status_code < 500 and response.json["error"]), (
                path
            )
    assert api.get(f"games/{game_id}")["id"] == game_id
