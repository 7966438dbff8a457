"""Saving what the camera saw, from a table acted out in pixels to `replay`."""

import io
import json
import zipfile

import numpy as np
import pytest

from companion.capture import decode_picture
from companion.live import footage, footage_file
from companion.live.footage import NothingSeen, Recorder
from companion.live.reader import load_tracker
from companion.records import export_game
from companion.rules import TILE_SETS, Game
from companion.table import Table
from companion.tracking.observation import Look, Observation, mask_of
from companion.tracking.proposals import Position
from companion.tracking.seeing.observer import Seen
from tests.capture.scenes import jpeg, plain
from tests.cli.test_read import run
from tests.tracking.stage import AXE, FAR, HUMAN, TORCH, Stage, picture
from tests.web.cameras import camera_site

POSITION = Position("one", TILE_SETS["en"])


@pytest.fixture(scope="module")
def evening():
    stage = Stage()
    recorder = Recorder(stage.table)
    stage.tracker.on_seen = recorder.note
    stage.wait(1).lay(HUMAN).lay(AXE, FAR).lay(TORCH).wait(45)
    return stage.table.game, lambda game: recorder.save(
        stage.table.current().id, export_game(game, "json").data
    )


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


def zipped(path, parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as file:
        for name, data in parts.items():
            file.writestr(name, data)
    return path


def test_a_saved_evening_replays_as_it_was_scored(evening, tmp_path):
    game, save = evening
    (tmp_path / "saw.zip").write_bytes(save(game))
    result = run("replay", tmp_path / "saw.zip", "--json")
    replayed = json.loads(result.stdout)
    assert [play["score"] for play in replayed["plays"]] == [turn.score for turn in game.plays]
    assert (result.exit_code, replayed["differences"], len(game.plays)) == (0, [], 3)


def test_replay_names_what_people_corrected_even_once_the_file_is_unpacked(evening, tmp_path):
    game, save = evening
    corrected = Game.new(game.players).play("8D", "HUMAN").pass_turn().place(game.plays[1].play.tiles)
    zipfile.ZipFile(io.BytesIO(save(corrected.play("8D", "HUMANE")))).extractall(tmp_path)
    result = run("replay", tmp_path)
    lines = result.stdout.splitlines()[-3:]
    assert result.exit_code == 1
    assert lines[0].startswith("The camera saw B's") and "but it was A's" in lines[0]
    assert lines[1].startswith("The camera missed B's 8D HUMANE")
    assert lines[2].endswith("which is not in the corrected game.")


def test_only_the_board_is_kept_and_a_still_one_only_once(evening):
    game, save = evening
    parts = parts_of(save(game))
    looks = [each["picture"] for each in json.loads(parts.pop("seen.json"))["moments"] if "picture" in each]
    assert looks[-1] == looks[-2]
    assert {decode_picture(parts[name], name).shape for name in parts if name != "game.json"} == {
        (768, 768, 3)
    }


def look(time, tiles, hidden=()):
    odds, faces = np.where(mask_of(tiles), 9.0, -9.0), np.full((15, 15, 27), 1 / 27)
    noise = np.random.default_rng(time).integers(0, 255, (100, 100, 3), np.uint8)
    return Seen(Observation(time, Look(odds, faces, mask_of(hidden), mask_of(()))), noise)


def test_a_long_evening_stays_within_its_bounds_and_keeps_the_plays(monkeypatch):
    monkeypatch.setattr(footage, "MAX_PICTURE_BYTES", 20_000)
    monkeypatch.setattr(footage, "MAX_MOMENTS", 60)
    monkeypatch.setattr(footage, "MAX_LOOKS", 20)
    recorder = Recorder(Table.in_memory())
    for time in range(0, 800, 2):
        tiles = [(7, col) for col in range(time // 200)]
        recorder.note(look(time, tiles, hidden=[(0, time // 4 % 15)]), POSITION)
        recorder.note(Seen(Observation(time + 1)), POSITION)
    parts = parts_of(recorder.save("one", b"{}"))
    moments = json.loads(parts["seen.json"])["moments"]
    assert len(moments) <= 60 and sum(len(parts[name]) for name in parts if "jpg" in name) <= 20_000
    assert {0, 200, 400, 600} <= {moment["time"] for moment in moments if "picture" in moment}


def test_another_games_pictures_are_never_saved():
    recorder = Recorder(Table.in_memory())
    recorder.note(look(0, []), POSITION)
    with pytest.raises(NothingSeen):
        recorder.save("two", b"{}")


def test_the_route_saves_a_game_of_photos_and_says_when_there_is_nothing(tmp_path):
    with camera_site(tmp_path, load_tracker) as site:
        site.table.new_game(["Ann", "Bo"])
        assert "nothing to save" in site.host.get("/api/camera/footage.zip").json["error"]
        for number in (1, 2):
            site.host.post("/api/game/photo", data=jpeg(picture(number)))
        answer = site.host.get("/api/camera/footage.zip")
    assert "scrabble-Ann-vs-Bo-camera.zip" in answer.headers["Content-Disposition"]
    rezipped = {f"saw/{name}": data for name, data in parts_of(answer.data).items()}
    result = run("replay", zipped(tmp_path / "saw.zip", rezipped))
    assert "Ann 28   Bo 41" in result.stdout and "Every play is as in the corrected game" in result.stdout


def index(*moments, version=1):
    return json.dumps({"format": "scrabble-companion-footage", "version": version, "moments": moments})


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"seen.json": None}, "is not a file of what the camera saw"),
        ({"seen.json": "{"}, "damaged"),
        ({"seen.json": "[" * 100_000}, "damaged"),
        ({"seen.json": f"[{'{},' * 400_000}0]"}, "damaged"),
        ({"seen.json": " " * (33 << 20)}, "limit is 32 MB"),
        ({"seen.json": index(version=2)}, "newer version"),
        ({"seen.json": index({"time": float("nan")})}, '"time"'),
        ({"seen.json": index({"time": 2}, {"time": 1})}, "damaged"),
        ({"seen.json": index({"time": 1, "hands": [225]})}, '"hands"'),
        ({"seen.json": index({"time": 1, "picture": 7})}, "damaged"),
        ({"seen.json": index(*[{"time": 1, "picture": 0}] * 3001)}, "limit is 3,000"),
        ({"pictures/0000.jpg": "no picture"}, "0000.jpg is not a picture"),
        ({"pictures/0000.jpg": jpeg(plain(99, (2000, 2000)))}, "megapixels"),
        ({"pictures/0000.jpg": jpeg(plain(99, (2000, 1)))}, "damaged"),
        ({"game.json": None}, "damaged"),
        ({"game.json": "{}"}, "saw.zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_one_sentence(tmp_path, changes, cause):
    parts = {
        "seen.json": index({"time": 1, "picture": 0}),
        "game.json": export_game(Game.new(["A", "B"]), "json").data,
        "pictures/0000.jpg": jpeg(plain(99, (768, 768))),
    }
    result = run("replay", zipped(tmp_path / "saw.zip", {k: v for k, v in (parts | changes).items() if v}))
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert cause in result.stderr


def test_a_file_that_is_cut_short_too_large_or_packed_without_a_limit(evening, tmp_path, monkeypatch):
    game, save = evening
    (tmp_path / "cut.zip").write_bytes(save(game)[:-99])
    packed = zipped(tmp_path / "bz.zip", {"seen.json": index()}, zipfile.ZIP_BZIP2)
    assert all("damaged" in run("replay", path).stderr for path in (tmp_path / "cut.zip", packed))
    monkeypatch.setattr(footage_file, "MAX_FILE_BYTES", 99)
    assert "too large" in run("replay", packed).stderr


def test_what_the_camera_saw_outlasts_a_restart_but_not_its_game(tmp_path):
    for tiles in ([], HUMAN):
        with Table.open(tmp_path) as table:
            game_id = table.current().id if table.game else table.new_game(["Ann", "Bo"]).game_id
            recorder = Recorder(table)
            recorder.note(look(len(tiles), tiles), table.position())
            recorder.copy()
    with Table.open(tmp_path) as table:
        before, after = json.loads(parts_of(Recorder(table).save(game_id, b"{}"))["seen.json"])["moments"]
        assert (before["picture"], after["picture"], after["blind_seconds"] > 10) == (0, 1, True)
        assert len(list(tmp_path.rglob("*.zip"))) == 1
        table.erase(game_id)
        assert list(tmp_path.rglob("*.zip")) == []
