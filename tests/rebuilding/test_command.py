import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.records import import_game

BOARD = "15/15/15/15/15/15/15/3HUMAN7/5AXE7/15/15/15/15/15/15"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *args: CliRunner().invoke(
        main, ["rebuild", BOARD, *args, "--data", "data"], catch_exceptions=False
    )


def test_a_slip_is_named_with_its_arithmetic(run):
    result = run("--scores", "Ann: 28", "--scores", "Bo: 39")
    assert result.exit_code == 1
    assert "Bo's turn 1, AXE, was 41, not 39.\n    AXE: A 1 + X 8×2 + E 1 = 18" in result.stdout
    assert result.stdout.endswith("Bo: 41 (the sheet says 39)\nThe winner does not change.\n")


def test_json_is_the_game_and_its_differences(run):
    answer = json.loads(run("--totals", "Ann: - 39", "--totals", "Bo: 28", "--json").stdout)
    assert [(play["player"], play["word"], play["score"]) for play in answer["plays"]] == [
        (1, "HUMAN", 28),
        (0, "AXE", 41),
    ]
    assert answer["players"] == [{"name": "Ann", "score": 41}, {"name": "Bo", "score": 28}]
    assert answer["differences"] == [{"player": 0, "turn": 1, "written": 39, "score": 41}]


def test_a_right_sheet_exports(run, tmp_path):
    assert run("--scores", "Ann: 28", "--scores", "Bo: 41", "--export", "game.gcg").exit_code == 0
    assert import_game((tmp_path / "game.gcg").read_bytes(), "game.gcg").game.totals == (28, 41)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "--scores"),
        (["--scores", "Ann: 28", "--totals", "Bo: 41"], "or every one with --totals"),
        (["--scores", "28 41"], "names no player"),
        (["--scores", "Ann: 28 41", "--export", "game.txt"], "must end in"),
        (["--scores", "Ann: 300", "--scores", "Bo: 200"], "No order of plays"),
    ],
)
def test_errors_are_sentences(run, args, cause):
    result = run(*args)
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)


def test_tiles_with_no_word_list_need_none_but_a_named_list_must_exist(run):
    sheet = ["--scores", "Ann: 28", "--scores", "Bo: 41"]
    assert "Bo   9F AXE" in run(*sheet, "--tiles", "da").stdout
    assert run(*sheet, "--words", "gone.txt").exit_code == 2
