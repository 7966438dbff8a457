"""What each release stored opens whole, and its manual's examples run. Never rewrite the folders here.

Each is named for its commit, and was written by running that commit on the demo pictures. `answers.json`
holds what that release itself answered about the data folder.
"""

import doctest
import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.capture.profiles import Profiles
from companion.cli import main
from companion.records import import_game
from companion.rules import TILE_SETS
from companion.table import Table, commands
from companion.web import create_app

HERE = Path(__file__).parent
RELEASES = ["4ab5f19", "32ec703"]
each_release = pytest.mark.parametrize("release", RELEASES)


@pytest.fixture
def folder(release, tmp_path):
    return shutil.copytree(HERE / release / "data", tmp_path / "data")


def cut_to(new, old):
    """The new answer, without the keys that it has gained."""
    if isinstance(old, dict):
        return {key: cut_to(new[key], value) for key, value in old.items()}
    return [cut_to(*pair) for pair in zip(new, old, strict=True)] if isinstance(old, list) else new


@each_release
def test_its_games_read_as_they_did_then(release, folder):
    answers = json.loads((HERE / release / "answers.json").read_text(encoding="utf-8"))
    with Table.open(folder) as table:
        client = create_app(table).test_client()
        for path, old in answers.items():
            new = client.get(f"/{path}").json
            if path.endswith("/log"):  # a sentence may be reworded
                old = {"log": [{"at": line["at"]} for line in old["log"]]}
            assert cut_to(new, old) == old, path
        photos = [turn["photo"] for turn in client.get("/api/state").json["game"]["turns"]]
        assert [client.get(photo).data[:2] for photo in photos] == [b"\xff\xd8"] * 2
        assert table.snapshot().notices == ()


@each_release
def test_its_current_game_goes_on(folder):
    with Table.open(folder) as table:
        assert str(table.run(commands.Redo()).message) == "Redone: Ann passed."
        table.run(commands.Play(at="8D", word="HUMANS"))
    with Table.open(folder) as table:
        assert table.game.totals == (28, 52)


@each_release
def test_its_word_list_camera_profile_and_record_open(release, folder):
    with Table.open(folder) as table:
        ours = table.word_library.open("Ours", TILE_SETS["en"])
        assert sorted(set(ours) - {"ZQX"}) == [
            "AX",
            "AXE",
            "HUMAN",
            "HUMANS",
            "MA",
            "NE",
            "QI",
            "ZEBRA",
        ]  # bar a ruling
        finished = table.stored_game(table.past_games()[-1]["id"]).game
    assert import_game((HERE / release / "record.json").read_bytes(), "record.json").game == finished
    assert Profiles(folder).last_choice() == "phone"
    assert Profiles(folder).load("phone").corners == ((0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9))


@pytest.mark.parametrize("release", ["32ec703"])
def test_its_rulings_and_saved_rules_still_hold(folder):
    with Table.open(folder) as table:
        assert [word in table.current().word_list for word in ("ZQX", "CAT", "DOG")] == [True, False, True]
        sunday = table.choices.saved_rules.named("Sunday")
        assert (sunday.blank_swap, sunday.target_score) == (True, 200)


def test_saved_footage_scores_as_it_did():
    result = CliRunner().invoke(main, ["replay", str(HERE / "32ec703" / "footage.zip"), "--json"])
    game = json.loads(result.stdout)
    assert ([play["score"] for play in game["plays"]], game["differences"]) == ([28, 41], [])


@pytest.mark.parametrize("page", ["library", "records", "study", "word-lists"])
def test_the_examples_of_the_last_manual_still_run(page):
    path = HERE / "32ec703" / "manual" / f"{page}.txt"
    results = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)
