import json
import shutil

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.assets import DEMO_PICTURES
from companion.cli import main
from tests.tracking.stage import TRUTH, picture


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def grey(tmp_path):
    cv2.imwrite(str(tmp_path / "grey.png"), np.full((200, 300, 3), 128, np.uint8))
    return tmp_path / "grey.png"


def test_read_prints_the_board():
    result = run("read", DEMO_PICTURES / "01.jpg")
    assert result.exit_code == 0
    assert " 8  .  .  .  H  U  M  A  N  ." in result.stdout


def test_read_carries_on_past_a_file_that_is_no_picture(tmp_path, grey):
    (tmp_path / "notes.jpg").write_text("no picture")
    result = run("read", tmp_path / "notes.jpg", grey, DEMO_PICTURES / "02.jpg", "--json")
    missing, found = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, missing["found"], found["rows"]) == (2, False, TRUTH["frames"][2]["rows"])
    assert "notes.jpg" in result.stderr and "board" in missing["reason"]


def test_no_board_is_a_plain_no(grey):
    assert (run("read", grey).exit_code, run("replay", grey.parent).exit_code) == (1, 1)


def test_overlays_never_overwrite(tmp_path):
    photo = DEMO_PICTURES / "02.jpg"
    assert run("read", photo, photo, "--overlay", tmp_path / "out").exit_code == 0
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "02-overlay-2.png",
        "02-overlay.png",
    ]


def test_an_overlay_folder_that_cannot_be_made_is_a_clear_error(grey):
    result = run("read", DEMO_PICTURES / "02.jpg", "--overlay", grey / "out")
    assert result.exit_code == 2 and "choose another folder" in result.stderr


def test_replay_scores_the_demo_from_its_pictures():
    game = json.loads(run("replay", DEMO_PICTURES, "--json").stdout)
    assert [player["score"] for player in game["players"]] == TRUTH["frames"][-1]["totals"]
    assert not any(play["needs_review"] for play in game["plays"])


def test_replay_skips_a_broken_photo_and_prints_names_as_they_are(tmp_path):
    for name in ("01.jpg", "02.jpg"):
        shutil.copy(DEMO_PICTURES / name, tmp_path)
    (tmp_path / "01b.jpg").write_text("no picture")
    result = run("replay", tmp_path, "--players", "[bold]A, B")
    assert result.exit_code == 2 and "01b.jpg" in result.stderr
    assert "[bold]A 28   B 41" in result.stdout


def test_the_end_of_a_video_makes_the_pending_play_final(tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (1024, 768))
    for frame in range(30):
        video.write(picture(frame // 10))
    video.release()
    plays = json.loads(run("replay", tmp_path / "game.avi", "--json").stdout)["plays"]
    assert [(play["score"], int(play["shown_at"])) for play in plays] == [(28, 2), (41, 4)]


@pytest.mark.parametrize("option", [("--players", "A"), ("--rules", "chess"), ("--tiles", "xx")])
def test_a_bad_option_is_one_sentence(option):
    result = run("replay", DEMO_PICTURES, *option)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
