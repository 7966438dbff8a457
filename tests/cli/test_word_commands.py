"""`judge`, `audit` and `best`."""

import json
import re

import pytest
from click.testing import CliRunner
from PIL import Image

from companion.assets import DEMO_PICTURES
from companion.cli import main
from companion.records import export_game
from companion.rules import Game, Rules

EMPTY = "/".join(["15"] * 15)
HUMAN = "15/15/15/15/15/15/15/3HUMAN7/15/15/15/15/15/15/15"
RECORD = "#player1 a Ann\n#player2 b Bo\n>a: AHMNU 8D HUMAN +28 28\n>b: AEX 9F AXE +41 41\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.gcg").write_text(RECORD)
    (tmp_path / "club.txt").write_text("human\nhumans a plural\naxe\nma\nax\nne\n")

    def invoke(command, *args):
        data = [] if command == "audit" else ["--data", "data"]
        return CliRunner().invoke(main, [command, *map(str, args), *data], catch_exceptions=False)

    return invoke


def plays(result):
    return [tuple(play.values()) for play in json.loads(result.stdout)["plays"]]


@pytest.mark.parametrize(
    ("words", "status"),
    [("MA AX NE QI ZA", 0), ("qi", 0), ("UA", 1), ("MX", 1), ("KB", 1), ("LONDON", 1), ("MA UA", 1)],
)
def test_judge(run, words, status):
    result = run("judge", *words.split())
    assert result.exit_code == status
    assert ("not acceptable" in result.stdout) == bool(status)
    assert ("not an official word list" in result.stdout) == bool(status)


def test_a_list_with_two_readings_is_refused_until_its_column_is_given(run, tmp_path):
    (tmp_path / "two.csv").write_text("Ann,cat,pet\nBob,dog,friend\nCy,zorp,nothing\n")
    refused = run("judge", "dog", "--words", "two.csv")
    assert refused.exit_code == 2
    assert re.search("Line 1 .* --words-column", refused.stderr)
    chosen = run("judge", "dog", "--words", "two.csv", "--words-column", "2,3", "--words-lines", "-2")
    assert chosen.stdout.endswith("DOG: friend\n")
    assert run("judge", "zorp", "--words", "two").exit_code == 1
    assert run("judge", "dog", "--words", "two.csv", "--words-column", "0").exit_code == 2


def test_judge_remembers_a_list_and_shows_its_definitions(run, tmp_path):
    assert (
        run("judge", "humans", "--words", "club.txt").stdout
        == "HUMANS is acceptable in club.\nHUMANS: a plural\n"
    )
    (tmp_path / "club.txt").unlink()
    assert json.loads(run("judge", "QI", "--words", "club", "--json").stdout)["acceptable"] is False
    assert run("judge", "QI").exit_code == 0


def test_audit(run, tmp_path):
    result = run("audit", "game.gcg", "--json")
    assert result.exit_code == 0
    assert [(play["score"], play["recorded"]) for play in json.loads(result.stdout)["plays"]] == [
        (28, 28),
        (41, 41),
    ]
    (tmp_path / "game.gcg").write_text(RECORD.replace("+41 41", "+39 39"))
    result = run("audit", "game.gcg", "--tiles", "en")
    assert result.exit_code == 1
    assert result.stdout.startswith("Line 4: 9F AXE scores 41, not 39.\n")
    assert result.stdout.endswith("1 line differs.\nAnn: 28\nBo: 41 (the record says 39)\n")


def test_best_on_an_empty_board(run):
    result = run("best", f"{EMPTY} / 0/0 0", "--rack", "ABERZ", "--top", 1, "--json")
    assert json.loads(result.stdout) == {"plays": [{"at": "8D", "word": "ZEBRA", "score": 52}]}


def test_best_from_a_record_or_cgp(run, tmp_path):
    (tmp_path / "position.cgp").write_text(f"{HUMAN} AEX/ 0/28 0\n", encoding="utf-16")
    options = ("--words", "club.txt", "--json", "--top", 1)
    for source in (
        ["game.gcg", "--before", 2, "--rack", "axe"],
        ["position.cgp"],
        [HUMAN, "AEX/", "0/28", "0"],
    ):
        assert plays(run("best", *source, *options)) == [("9F", "AXE", 41)]
    assert "  41  9F   AXE  MA, AX, NE\n" in run("best", "position.cgp", "--words", "club").stdout


def test_best_uses_a_records_rack_and_bingo_bonus(run, tmp_path):
    assert plays(run("best", "game.gcg", "--before", 2, "--words", "club.txt", "--top", 1, "--json")) == [
        ("9F", "AXE", 41)
    ]
    (tmp_path / "bingo.txt").write_text("prairie\n")
    game = Game.new(["Ann", "Bo"], rules=Rules(bingo_bonus=10))
    (tmp_path / "house.json").write_bytes(export_game(game, "json").data)
    best = plays(run("best", "house.json", "--rack", "PRAIRIE", "--words", "bingo.txt", "--top", 1, "--json"))
    assert [score for _, _, score in best] == [34]


def test_best_from_a_photo_is_best_from_its_position(run):
    frame = json.loads((DEMO_PICTURES / "truth.json").read_text(encoding="utf-8"))["frames"][2]
    cgp = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(frame["rows"]))
    from_photo = plays(run("best", DEMO_PICTURES / frame["image"], "--rack", "AEINRST", "--json"))
    assert len(from_photo) == 10
    assert from_photo == plays(run("best", cgp, "--rack", "AEINRST", "--json"))


def test_a_photo_with_no_board_is_a_plain_no(run):
    Image.new("RGB", (640, 480), "tan").save("table.png")
    result = run("best", "table.png", "--rack", "AEINRST")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "board" in result.stderr


def test_no_play_is_a_plain_no(run):
    result = run("best", "game.gcg", "--rack", "Q", "--words", "club.txt", "--json")
    assert (result.exit_code, plays(result)) == (1, [])
    assert run("best", "game.gcg", "--rack", "Q", "--words", "club", "--any").exit_code == 1
    assert json.loads(run("best", "game.gcg", "--words", "club", "--any", "--json").stdout) == {
        "play_left": True
    }


def test_a_blank_can_be_named(run):
    args = ("best", HUMAN.replace("3HUMAN7", "7?7"), "--rack", "X", "--words", "club.txt", "--json")
    assert "The blank on H8 has no letter" in run(*args).stderr
    assert plays(run(*args, "--blank", "h8=a")) == [("8H", "aX", 8), ("H8", "aX", 8)]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["judge", "CAT", "--words", "gone.txt"], "no word list called"),
        (["judge", "KATT", "--tiles", "no"], "give your own with --words"),
        (["audit", "gone.gcg"], "no file at"),
        (["audit", "club.txt"], "Line 1"),
        (["best", "game.gcg"], "no rack"),
        (["best", "game.gcg", "--rack", "ABCDEFGH"], "1 to 7 tiles"),
        (["best", "game.gcg", "--rack", "A", "--before", 3], "has 2 plays"),
        (["best", "game.gcg", "--rack", "A", "--blank", "H8=E"], "no blank on H8"),
        (["best", "15/15/15/15/15 / 0/0 0", "--rack", "A"], "15 rows"),
    ],
)
def test_bad_input_gets_one_sentence(run, args, cause):
    result = run(*args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr.splitlines()[-1]
