import pytest

from companion.table import Table
from companion.web import create_app


@pytest.fixture
def client(tmp_path):
    with Table.open(tmp_path) as table:
        yield create_app(table).test_client()


def post(client, path, **body):
    answer = client.post(f"/api/{path}", json=body)
    assert answer.status_code == 200, answer.json
    return answer.json


def start(client, word="HUMAN", **options):
    post(client, "games", players=["Ann", "Bo"], **options)
    return post(client, "game/plays", at="8D", word=word)["state"]["game"]


def meanings(client, game):
    found = client.get(f"/api/games/{game['id']}/turns/{game['turns'][0]['id']}/meanings").json["meanings"]
    return {each["word"]: each["meaning"] or each["link"] for each in found}


def test_allowing_a_challenged_word_settles_the_challenge_for_this_game_only(client):
    start(client, "ZORBY")
    assert post(client, "game/challenge")["state"]["game"]["challenge"]["verdict"]["acceptable"] is False
    settled = post(client, "game/ruling", word="zorby", accepted=True)
    assert settled["message"].startswith("ZORBY is acceptable: the table agreed to allow it.")
    assert settled["state"]["game"]["challenge"] is None
    assert client.get("/api/words").json["rulings"] == [
        {"word": "ZORBY", "accepted": True, "for_good": False}
    ]
    start(client, "ZORBY")
    assert post(client, "game/challenge")["state"]["game"]["challenge"]["verdict"]["acceptable"] is False


def test_a_word_banned_for_good_comes_off_in_the_next_game_until_it_is_forgotten(client):
    start(client)
    assert post(client, "game/ruling", word="ZEBRA", accepted=False, for_good=True)["message"] == (
        "ZEBRA is banned from now on."
    )
    start(client, "ZEBRA")
    challenged = post(client, "game/challenge")
    assert "the table agreed to ban it" in challenged["message"]
    assert challenged["state"]["game"]["players"][0]["score"] == 0
    post(client, "game/ruling", word="ZEBRA", accepted=None, for_good=True)
    post(client, "game/free-lookup", allowed=True)
    assert post(client, "game/lookup", words="zebra")["acceptable"]


def test_choosing_the_same_list_again_keeps_this_games_rulings(client):
    start(client, settings={"free_lookup": True})
    post(client, "game/ruling", word="ZORBY", accepted=True)
    post(client, "game/word-list", name="Built-in English")
    assert post(client, "game/lookup", words="ZORBY")["acceptable"]


def test_a_stale_page_rules_on_nothing(client):
    old = start(client)
    start(client, "ZEBRA")
    assert (
        client.post("/api/game/ruling", json={"word": "QI", "accepted": False, "game": old["id"]}).status_code
        == 409
    )
    assert client.get("/api/words").json["rulings"] == []


def test_an_added_list_shows_what_was_read_and_can_be_made_binding(client):
    added = client.post("/api/word-lists?name=Club.txt&advisory", data=b"Our list\nAXE\nHUMAN\nZEBRA\n").json
    assert (added["words"], added["sample"], added["official"]) == (3, ["AXE", "HUMAN", "ZEBRA"], False)
    assert added["notes"] == ["The line above line 2 was taken for a heading."]
    start(client, "HUMID", word_list="Club")
    assert "advisory" in post(client, "game/challenge")["message"]
    post(client, "game/cancel-challenge")
    post(client, "word-lists/Club/binding", binding=True)
    assert post(client, "game/challenge")["state"]["game"]["players"][0]["score"] == 0


def test_meanings_wait_until_they_are_no_hint(client):
    game = start(client, "ZEBRA")
    assert meanings(client, game) == {}
    post(client, "game/challenge")
    post(client, "game/verdict", acceptable=True)
    assert "stripes" in meanings(client, game)["ZEBRA"]
    game = start(client, "ZORBY")
    post(client, "game/end", racks=["Q", "V"])
    assert meanings(client, game) == {"ZORBY": "https://en.wiktionary.org/w/index.php?search=zorby"}


def test_a_blank_gets_its_one_possible_letter_as_the_game_ends_and_loses_it_on_undo(client):
    def blanks(game):
        return [cell["tile"] for cell in game["board"] if cell["blank"]]

    start(client, "?EBRA")
    assert blanks(post(client, "game/plays", at="E6", word="?AE")["state"]["game"]) == ["?", "?"]
    assert blanks(post(client, "game/end", racks=["Q", "V"])["state"]["game"]) == ["?", "z"]
    undone = post(client, "game/undo")["state"]["game"]
    assert (blanks(undone), undone["over"]) == (["?", "?"], False)


def test_the_family_filter_hides_words_from_the_best_plays(client):
    def best():
        plays = client.get(f"/api/study/games/{game['id']}/turns/0/best?rack=CRAP").json["plays"]
        return {play["word"] for play in plays}

    game = start(client)
    post(client, "game/end", racks=["Q", "V"])
    assert "CRAP" in best()
    assert post(client, "words/family-filter", on=True)["family_filter"]
    assert "CARP" in best()
    assert "CRAP" not in best()
