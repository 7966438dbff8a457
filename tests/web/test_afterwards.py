"""What is done with a game once it is stored: rebuilding, putting right, reviewing, and its players."""

import io

import pytest
from PIL import Image

from companion.afterwards.uploads import Uploads
from companion.table import Table
from companion.web import create_app
from tests.web.scripts import Api

PLAYS = ("8D HUMAN", "H8 NOSE", "11H EAT")  # 28, 4 and 3
PHONY = b"""#player1 Ann Ann
#player2 Bo Bo
>Ann: AHMNUQZ 8D HUMAN +28 28
#note A fine start.
>Bo: EOSXXAB H8 .OSE +4 4
>Bo: EOSXXAB -- -4 0
>Ann: AEQTZST 8D .....E +11 39
"""


def past(api, *plays, **body):
    """A game that has been put aside."""
    game_id = api.start(*plays, **body)
    api.start(players=("X", "Y"))
    return game_id


def totals(api, game_id):
    return [player["score"] for player in api.get(f"games/{game_id}")["players"]]


def racks(api, game_id):
    return [each["rack"] for each in api.get(f"games/{game_id}/positions")["positions"][1:]]


@pytest.fixture
def sheet():
    other = Api()
    with other.table:
        other.start(*PLAYS)
        return {"players": ["Ann", "Bo"], "rows": other.get("game")["rows"]}


def test_a_paper_game_is_stored_with_its_slip(api, sheet):
    rebuilt = api.post("games/rebuild", **sheet, columns=["30 3", "4"])
    slip = "Ann's turn 1, HUMAN, was 28, not 30."
    assert [each["text"] for each in rebuilt["slips"]] == [slip]
    game = api.get(f"games/{rebuilt['id']}")
    assert [(turn["score"], turn["corrections"]) for turn in game["turns"]] == [
        (28, [slip]),
        (4, []),
        (3, []),
    ]
    assert api.table.game is None
    picture = Image.open(io.BytesIO(api.client.get(f"/api/games/{rebuilt['id']}/picture.png").data))
    assert picture.format == "PNG"
    assert min(picture.size) >= 600


def test_another_try_leaves_one_game(api, sheet):
    first = api.post("games/rebuild", **sheet, columns=["30 3", "4"])["id"]
    second = api.post("games/rebuild", **sheet, columns=["28 31", "4"], totals=True, replaces=first)
    assert api.post("games/rebuild", **sheet, columns=["28 3", "4"])["duplicate"]
    assert (second["slips"], [game["id"] for game in api.get("games")["games"]]) == ([], [second["id"]])


def test_a_head_start_counts_in_the_running_totals(api, sheet):
    rebuilt = api.post("games/rebuild", **sheet, columns=["28 31", "54"], totals=True, head_starts=[0, 50])
    assert (rebuilt["slips"], totals(api, rebuilt["id"])) == ([], [31, 54])


def test_a_sheet_that_does_not_fit_stores_nothing(api, sheet):
    assert "No order of plays" in api.refusal("games/rebuild", **sheet, columns=["90 300", "77"])
    assert "one column" in api.refusal("games/rebuild", **sheet, columns=["28 3"])
    assert api.client.post("/api/read", data=b"no picture").status_code == 400
    assert api.get("games")["count"] == 0


def test_a_past_game_is_put_right_where_it_lies(api):
    game_id = past(api, *PLAYS)
    on_table = api.get("state")
    api.post(f"games/{game_id}/square", row=7, col=3, tile="R")
    assert totals(api, game_id) == [19, 4]
    assert "moved on" in api.refusal(f"games/{game_id}/undo", revision=3)
    api.post(f"games/{game_id}/undo")
    for _ in range(2):
        api.post(f"games/{game_id}/end", racks=["Q", "A"], request_id="once")
    assert totals(api, game_id) == [21, 3]
    assert api.get("games")["games"][1]["over"]
    assert api.get("state") == on_table


def test_racks_are_kept_exported_and_reviewed(api):
    game_id = past(api, *PLAYS)
    api.post(f"games/{game_id}/racks", racks=[{"turn": 1, "rack": "humanly"}, {"turn": 3, "rack": "ATZ"}])
    assert racks(api, game_id) == ["HUMANLY", "", "ATZ"]
    assert ">Ann: HUMANLY 8D" in api.client.get(f"/api/games/{game_id}/export.gcg").text
    first, second = api.get(f"study/games/{game_id}/review")["turns"]
    assert (first["turn"], first["best"]["word"], first["best"]["score"], first["missed"]) == (
        1,
        "HUMANLY",
        88,
        60,
    )
    assert second["turn"] == 3
    api.post(f"games/{game_id}/square", row=7, col=3, tile="R")
    assert racks(api, game_id) == ["", "", "ATZ"]


@pytest.mark.parametrize(
    ("rack", "fault"),
    [("AEIOU", "used: T"), ("ATHH", "left: H"), ("ATEEEEEE", "not 8"), ("AT1", "Cannot read")],
)
def test_an_impossible_rack_is_refused_and_none_is_kept(api, rack, fault):
    game_id = past(api, *PLAYS)
    error = api.refusal(
        f"games/{game_id}/racks", racks=[{"turn": 1, "rack": "HUMAN"}, {"turn": 3, "rack": rack}]
    )
    assert "EAT" in error
    assert fault in error
    assert racks(api, game_id) == ["", "", ""]


def test_best_plays_refuse_tiles_that_are_gone(api):
    assert (
        "left: H"
        in api.client.get(f"/api/study/games/{past(api, *PLAYS)}/turns/1/best?rack=HH").json["error"]
    )


def test_a_word_that_came_off_is_not_played_on_and_notes_are_shown(api):
    game_id = api.upload("games/import", PHONY)["id"]
    before, after = (api.get(f"study/games/{game_id}/turns/{turn}/best") for turn in (2, 3))
    assert before["plays"] == after["plays"] != []
    assert api.get(f"games/{game_id}/positions")["positions"][1]["note"] == "A fine start."


def test_a_swapped_blank_shows_in_the_replay(api):
    game_id = api.start("8D HUMAn", settings={"blank_swap": True})
    api.post("game/swap-blank", row=7, col=7)
    positions = api.get(f"games/{game_id}/positions")["positions"]
    assert [each["tiles"][-1]["tile"] for each in positions[1:]] == ["n", "N"]


def finish(api, players, *plays):
    api.start(*plays, players=players)
    api.post("game/end", racks=[""] * len(players), nobody_out=True)


def test_a_player_has_a_page_and_names_are_merged(api):
    finish(api, ("Ann", "Bo"), *PLAYS)
    finish(api, ("Bo", "Anne"), *PLAYS)
    api.start(players=("Cy", "Di"))
    api.post("game/join", name="anne")
    assert "same game" in api.refusal("player/rename", old="Anne", new="bo")
    api.post("player/rename", old="Anne", new="Ann")
    ann = api.get("player?name=ANN")
    assert (len(ann["games"]), ann["scores"], ann["averages"]) == (3, [31, 4], [31, 17.5])
    assert [(play["word"], play["score"]) for play in ann["best_plays"]] == [("HUMAN", 28), ("NOSE", 4)]
    assert ann["opponents"] == [{"name": "Bo", "wins": 1, "draws": 0, "losses": 1}]
    assert api.table.game.players == ("Cy", "Di", "Ann")
    assert api.client.get("/api/player?name=Anne").status_code == 404
    api.post("player/rename", old="Di", new="Dinah")
    assert api.get("options")["last"]["players"] == ["Cy", "Dinah"]


def test_an_upload_cut_off_by_a_restart_is_reported_until_dismissed(tmp_path):
    def pieces():
        yield from ("game.mp4", b"half a video")
        raise KeyboardInterrupt

    with Table.open(tmp_path) as table, pytest.raises(KeyboardInterrupt):
        Uploads(table).prepare(lambda fresh: fresh.new_game(["Ann", "Bo"]), 0).receive(pieces(), None)
    with Table.open(tmp_path) as table:
        client = create_app(table).test_client()
        (lost,) = client.get("/api/uploads").json["uploads"]
        assert "Ann and Bo" in lost["error"]
        client.delete(f"/api/uploads/{lost['id']}")
    with Table.open(tmp_path) as table:
        assert Uploads(table).reports() == []
