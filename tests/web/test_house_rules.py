"""House rules through the routes: saved rules, head starts, and a record of a game that used them all."""

import pytest

from companion.records import import_game
from companion.table.choices import MAX_SAVED_RULES

FAMILY = {"blank_swap": True, "bingo_bonus": 20, "target_score": 300, "turn_seconds": 90}


def saved(api):
    return [rules["name"] for rules in api.get("options")["presets"] if rules["saved"]]


def test_saved_rules_are_offered_played_by_and_explained(api):
    api.post("saved-rules", name="gran's", settings={"bingo_bonus": 5})
    assert api.post("saved-rules", name=" Gran's ", settings=FAMILY)["name"] == "Gran's"
    assert saved(api) == ["Gran's"]
    api.post("games", players=["Ann", "Bo"], rules="GRAN'S")
    api.post("game/plays", at="8H", word="PRAIRIE")
    page = api.get("rules")
    assert (api.scores(), page["title"]) == ([40, 0], "Gran's")
    assert [each["value"] for each in page["differences"]] == ["Yes", 20, 300, 90]
    api.post("saved-rules/forget", name="gran's")
    assert (saved(api), api.get("rules")) == ([], page)


def test_an_upload_can_use_saved_rules(api):
    api.post("saved-rules", name="Ours", settings=FAMILY)
    upload = api.post("uploads", players=["Ann", "Bo"], rules="Ours", head_starts=[0, 50])
    assert upload["state"] == "waiting"


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("saved-rules", {"name": " "}, "1 to 40"),
        ("saved-rules", {"name": "x" * 41}, "1 to 40"),
        ("saved-rules", {"name": "Box"}, "built-in"),
        ("saved-rules", {"name": "Ours", "settings": {"bingo_bonus": -1}}, "bingo_bonus"),
        ("saved-rules/forget", {"name": "Ours"}, "No rules are saved"),
        ("games", {"players": ["Ann", "Bo"], "head_starts": [5]}, "head start"),
    ],
)
def test_bad_input_is_refused_with_its_cause(api, path, body, reason):
    assert reason in api.refusal(path, **body)
    assert (saved(api), api.get("game")["players"]) == ([], [])


def test_only_so_many_rules_are_saved(api):
    for number in range(MAX_SAVED_RULES):
        api.post("saved-rules", name=str(number))
    assert "forget one" in api.refusal("saved-rules", name="More")
    assert api.post("saved-rules", name="0")["name"] == "0"


def test_a_head_start_follows_its_player_into_a_rematch(api):
    api.post("games", players=["Ann", "Bo", "Kid"], head_starts=[0, 0, 50])
    api.post("game/leave", player=1)
    assert api.post("games/rematch")["players"] == [{"name": "Kid", "score": 50}, {"name": "Ann", "score": 0}]


def test_a_game_with_every_house_rule_ends_and_comes_back_from_its_record(api):
    api.post("saved-rules", name="Ours", settings=FAMILY)
    game = api.post("games", players=["Ann", "Bo"], rules="Ours", head_starts=[0, 290])["id"]
    api.post("game/plays", at="8D", word="hUMAN")
    api.post("game/swap-blank", row=7, col=3)
    api.post("game/join", name="Cy", score=5)
    api.post("game/leave", player=0)
    api.post("game/plays", at="D4", word="TORCH")
    assert api.post("game/end")["message"] == "Bo wins, 310 to 12."
    record = api.client.get(f"/api/games/{game}/export.json").data
    assert import_game(record, "ours.json", None).game == api.table.game
    assert api.client.get(f"/api/games/{game}/export.gcg").status_code == 200


def test_the_options_name_the_letters_that_the_camera_cannot_read(api):
    notices = {each["code"]: each["unreadable"] for each in api.get("options")["tile_sets"]}
    assert notices["en"] is None
    assert "L·L" in notices["ca"]
