import pytest

from companion.rules import RULE_PRESETS, TILE_SETS
from companion.table import Table
from companion.web import create_app

CLUB = b"HUMAN\nHUMANS\nAXE\nMA a mother\nAX\nNE\nBRAZEST\nZEBRA\n"


@pytest.fixture
def table():
    with Table.in_memory() as opened:
        opened.word_library.add("club.txt", CLUB, TILE_SETS["en"])
        yield opened


@pytest.fixture
def client(table):
    return create_app(table).test_client()


def start(table, client, hints=False, **options):
    """Starts a game, plays HUMAN and AXE, and gives the game's study address."""
    table.new_game(["Ann", "Bo"], rules=RULE_PRESETS["box"].with_settings(hints=hints), **options)
    for at, word in (("8D", "HUMAN"), ("9F", "AXE")):
        state = client.post("/api/game/plays", json={"at": at, "word": word}).json["state"]
    return f"/api/study/games/{state['game']['id']}"


@pytest.fixture
def finished(table, client):
    address = start(table, client, word_list="club")
    assert client.post("/api/game/end", json={"racks": ["Q", "V"]}).status_code == 200
    return address


def test_the_best_plays_at_any_turn(client, finished):
    found = client.get(f"{finished}/turns/1/best?rack=axe").json
    assert (found["plays"][0]["at"], found["plays"][0]["word"], found["plays"][0]["score"]) == (
        "9F",
        "AXE",
        41,
    )
    assert found["plays"][0]["tiles"][1] == {"row": 8, "col": 6, "tile": "X", "points": 8}
    assert found["played"] == {"name": "Bo", "word": "AXE", "score": 41}
    assert client.get(f"{finished}/turns/0/best?rack=ABERZ").json["plays"][0]["score"] == 52


def test_cgp_openings_and_the_last_question(client, finished):
    cgp = client.get(f"{finished}/turns/1/cgp").json["cgp"]
    assert cgp == "15/15/15/15/15/15/15/3HUMAN7/15/15/15/15/15/15/15 / 0/28 0"
    assert client.get(f"{finished}/openings").json["openings"] == []
    assert client.get(f"{finished}/play-left").json["play_left"] is False


@pytest.mark.parametrize("hints", [False, True])
def test_a_live_game_gets_hints_only_if_it_began_with_them(table, client, finished, hints):
    live = start(table, client, hints=hints)
    for address in (
        f"{live}/turns/2/best?rack=S",
        f"{live}/openings",
        f"{live}/play-left",
        "/api/study/aids",
    ):
        assert client.get(address).status_code == (200 if hints else 403), address


def test_a_live_game_does_not_lock_the_study_of_others(table, client, finished):
    put_aside = start(table, client)
    start(table, client)
    for game in (finished, put_aside):
        for path in ("turns/0/best?rack=ABERZ", "openings", "play-left"):
            assert client.get(f"{game}/{path}").status_code == 200


def test_an_imported_game_is_studied_with_its_own_racks_and_bonus(client):
    record = b">a: ABERSTZ 8H ZEBRA +34 34\n>b: AEMNX J8 .AN +5 5\n"
    record += b"#note Rules at the table: bingo_bonus=0.\n#rack1 ST"
    game = "/api/study/games/" + client.post("/api/games/import?words=club", data=record).json["id"]
    found = client.get(f"{game}/turns/0/best").json
    best = found["plays"][0]
    assert (found["rack"], best["word"], best["score"]) == ("ABERSTZ", "ZEBRA", 52)  # BRAZEST makes 42
    assert client.get(f"{game}/turns/1/cgp").json["cgp"].endswith(" AEMNX/ 0/34 0")
    assert client.get(f"{game}/turns/2/cgp").json["rack"] == "ST"


def test_an_opening_names_its_turn_and_square(client):
    record = b">a: AEINPRT 8H PAINTER +74 74\n"
    game = "/api/study/games/" + client.post("/api/games/import", data=record).json["id"]
    opening = {"turn": 1, "name": "a", "word": "PAINTER", "squares": ["O8"]}
    assert client.get(f"{game}/openings").json["openings"] == [opening]


def test_whether_a_play_is_left_can_be_asked_once_a_live_game_stalls(table, client):
    live = start(table, client)
    for _ in range(4):
        client.post("/api/game/pass", json={})
    answer = client.get(f"{live}/play-left").json
    assert answer["play_left"] is True
    assert "not an official word list" not in answer["sentence"]  # only "no play is left" needs it


def test_a_language_with_no_list(table, client):
    address = start(table, client, hints=True, tiles=TILE_SETS["da"])
    assert "no word list" in client.get(f"{address}/turns/0/best?rack=A").json["error"]


def test_the_aids_come_from_the_list_in_use(client, finished):
    in_use = client.get("/api/study").json["in_use"]
    aids = client.get("/api/study/aids", query_string=in_use).json
    assert [each["word"] for each in aids["two_letter_words"]] == ["AX", "MA", "NE"]
    assert aids["two_letter_words"][1]["definition"] == "a mother"
    assert aids["letter_pairs"][0] == {"pair": "AN", "words": 2}


def test_a_drill_round_takes_no_rack_from_the_caller(table, client):
    start(table, client)
    drill = client.post("/api/study/drill", json={"words": "club", "rack": "HUMANSX"}).json
    assert sorted(each["tile"] for each in drill["rack"]) == sorted("BRAZEST")
    laid = [[4, col, letter] for col, letter in enumerate("ZEBRA")]
    scored = client.post("/api/study/drill/plays", json={**drill["round"], "laid": laid}).json
    assert (scored["play"]["score"], scored["best_place"]["score"]) == (32, 78)
    answer = client.post("/api/study/drill/answer", json=drill["round"]).json["plays"][0]
    assert (answer["word"], answer["score"], drill["best_score"]) == ("BRAZEST", 134, 134)


@pytest.mark.parametrize(
    ("path", "status"),
    [("/turns/0/best", 400), ("/turns/0/best?rack=12", 400), ("/turns/99/cgp", 404), ("0/openings", 404)],
)
def test_a_bad_rack_turn_or_game(client, finished, path, status):
    response = client.get(finished + path)
    assert (response.status_code, list(response.json)) == (status, ["error"])


@pytest.mark.parametrize(
    "body",
    [
        [],
        {"laid": []},
        {"seed": "1", "laid": []},
        {"seed": 1, "words": "club", "laid": [[1, 2]]},
        {"seed": 1, "words": "gone", "laid": []},
        {"seed": 1, "tiles": "xx", "laid": []},
        {"seed": 1, "tiles": "de", "laid": []},
    ],
)
def test_a_bad_drill_request(client, body):
    response = client.post("/api/study/drill/plays", json=body)
    assert (response.status_code, list(response.json)) == (400, ["error"])


def test_the_family_filter_hides_rude_words_from_the_best_plays(table, client):
    address = start(table, client, hints=True) + "/turns/0/best?rack=HIST"
    everything = client.get(address).json["count"]
    with table.word_library.decided.changing() as decisions:
        decisions.family_filter = True
    assert 0 < client.get(address).json["count"] < everything
