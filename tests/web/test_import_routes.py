import json

import pytest

from companion.club.club import Club
from companion.records import export_game, import_game
from companion.rules import RULE_PRESETS, TILE_SETS, Adjust, Game, TileSet
from companion.table import Table
from tests.web.scripts import Api

RECORD = "#player1 a Søren\n#player2 b Łukasz\n>a: AHMNU 8D HUMAN +28 28\n>a: (Q) +20 48\n".encode()


@pytest.fixture
def api():
    api = Api()
    with api.table:
        api.table.word_library.add("club.txt", b"HUMAN\nHUMANS\n", TILE_SETS["en"])
        yield api


def download(api, game_id, extension="gcg"):
    return api.client.get(f"/api/games/{game_id}/export.{extension}")


def word_list(api, game_id):
    return (api.get(f"games/{game_id}")["word_list"] or {}).get("name")


def test_real_records_come_out_of_the_store_as_they_went_in(api, corpus):
    for name in json.loads((corpus / "records" / "index.json").read_text()):
        data = (corpus / "records" / name).read_bytes()
        stored = download(api, api.upload("games/import?words=none", data)["id"]).data
        assert stored == export_game(import_game(data, name).game, "gcg").data, name


def test_a_record_imported_twice_counts_once(api):
    first = api.upload("games/import", RECORD)
    for data in (RECORD, RECORD.replace(b"\n", b"\r\n"), download(api, first["id"], "json").data):
        again = api.upload("games/import", data)
        assert (again["id"], again["duplicate"], first["duplicate"]) == (first["id"], True, False)
    assert api.get("games")["count"] == 1
    assert not api.upload("games/import", RECORD.replace(b"8D", b"H4"))["duplicate"]
    api.client.delete(f"/api/games/{first['id']}")
    assert not api.upload("games/import", RECORD)["duplicate"]


def test_a_game_played_here_is_not_counted_again_from_its_download(api):
    game_id = api.start("8D HUMAN")
    api.post("game/plays", tiles=[[7, 8, "?"]])
    assert not api.upload("games/import", download(api, game_id).data)["duplicate"]
    api.post("game/end", racks=["", "Q"], went_out=0)
    assert api.upload("games/import", download(api, game_id).data)["id"] == game_id


def test_an_imported_game_is_given_a_word_list_then_or_later(api):
    live = api.start("8D HUMAN")
    game_id = api.upload("games/import?words=none", RECORD)["id"]
    assert word_list(api, game_id) is None
    for each in (game_id, live):
        assert "club" in api.post(f"games/{each}/word-list", name="club")["message"]
        assert word_list(api, each) == "club"
    assert api.get(f"study/games/{game_id}/turns/1/best?rack=S")["plays"][0]["word"] == "HUMANS"
    api.upload("games/import?words=none", RECORD)
    assert (word_list(api, game_id), api.get("game")["id"]) == (None, live)
    assert "gone" in api.refusal(f"games/{game_id}/word-list", name="gone")
    assert api.client.post("/api/games/nothing/word-list", json={"name": "club"}).status_code == 404


def test_racks_and_a_later_word_list_survive_a_restart(tmp_path):
    with Table.open(tmp_path) as table:
        game_id = table.import_game(import_game(RECORD, "a.gcg").game).game_id
        Club(table).set_word_list(game_id, None)
    with Table.open(tmp_path) as table:
        stored = table.stored_game(game_id)
        assert (stored.record.word_list, stored.game.events[0].rack) == (None, tuple("AHMNU"))


def test_an_imported_game_is_given_a_tile_set_or_finds_the_one_it_names(api):
    chosen = api.upload("games/import?tiles=de&words=none", RECORD)["id"]
    assert api.get(f"games/{chosen}")["tile_set"]["name"] == "German"
    own = TileSet.of("Gran's Set", {"A": (20, 3)})
    record = export_game(Game.new(["Ann", "Bo"], own).play("8H", "AA"), "gcg").data
    assert "needs Gran S Set tiles" in api.client.post("/api/games/import", data=record).json["error"]
    api.table.choices.add_tile_set(own)
    assert api.table.stored_game(api.upload("games/import", record)["id"]).game.tile_set == own


def test_a_download_keeps_the_players_names(api):
    assert download(api, api.upload("games/import", RECORD)["id"]).headers["Content-Disposition"] == (
        "attachment; filename=scrabble-Soren-vs-Lukasz.gcg; "
        "filename*=UTF-8''scrabble-S%C3%B8ren-vs-%C5%81ukasz.gcg"
    )


@pytest.mark.parametrize("players", [["Ann"], ["Ann", "Bo"]])
def test_a_game_with_every_house_rule_is_stored_and_shown(api, players):
    rules = RULE_PRESETS["naspa"].with_settings(blank_swap=True, target_score=60)
    game = Game.new(players, rules=rules, head_starts=[40] * len(players)).play("8D", "hUMAN")
    game = game.swap_blank((7, 3)).join("Cy", 10).leave(0).play("9F", "AXE").push(Adjust(0, 9))
    game = game.end([""] * len(game.players))
    game_id = api.upload("games/import", export_game(game, "json").data)["id"]
    shown = api.get(f"games/{game_id}")
    assert tuple(player["score"] for player in shown["players"]) == game.totals
    assert len(api.get(f"games/{game_id}/positions")["positions"]) == len(game.turns) + 1
    assert "swapped blank" in " ".join(api.get(f"games/{game_id}/export-notes")["gcg"])
    api.post(f"games/{game_id}/reopen")
    assert len(api.get("state")["game"]["clock"]["left"]) == len(game.players)
