"""A video or photos sent to be scored, with the real models."""

import io
import shutil
import socket
import subprocess
import sys
from threading import Event
from types import SimpleNamespace

import pytest

from companion.afterwards import files, replay, uploads
from companion.storage.errors import StoreError
from companion.table import Table
from companion.web import create_app
from companion.web.network.server import Listener
from tests.capture.scenes import cut_short_video, eventually, jpeg, plain
from tests.table.scenes import logged
from tests.tracking.stage import picture

PLAYERS = {"players": ["Ann", "Bo"]}
FORM_START = b'--b\r\nContent-Disposition: form-data; name="file"; filename="game.mp4"\r\n\r\n'


@pytest.fixture
def site(tmp_path):
    with Table.open(tmp_path / "data") as table:
        app = create_app(table)
        folder = tmp_path / "data" / uploads.FOLDER_NAME
        yield SimpleNamespace(
            app=app, table=table, client=app.test_client(), left=lambda: list(folder.glob("*"))
        )


@pytest.fixture
def held(monkeypatch):
    """Scoring goes on reporting its progress until this event is set."""
    go, real = Event(), replay.replay_photos

    def slow(photos, table, progress):
        while not go.wait(0.01):
            progress(0.25)
        return real(photos, table, progress)

    monkeypatch.setattr(replay, "replay_photos", slow)
    yield go
    go.set()


def prepare(site, **body):
    return f"/api/uploads/{site.client.post('/api/uploads', json=PLAYERS | body).json['id']}"


def put(site, address, named):
    return site.client.put(address, data={"file": [(io.BytesIO(data), name) for name, data in named.items()]})


def send(site, named, **body):
    address = prepare(site, **body)
    assert put(site, address, named).status_code == 200
    return address


def once(site, address, *states):
    return eventually(lambda: (found := site.client.get(address).json)["state"] in states and found)


def scored(site, named, **body):
    return once(site, send(site, named, **body), "done", "failed")


def photos(*numbers):
    return {f"turn {number}.jpg": jpeg(picture(number)) for number in numbers}


def test_photos_in_any_order_leave_a_game_with_its_photos_and_flags_to_correct(site):
    site.table.new_game(["Cy", "Di"])
    upload = scored(site, {**photos(4, 1, 2), "Thumbs.db": b"no picture"})
    game_id = upload["game"]["id"]
    entries = site.table.stored_game(game_id).record.entries
    assert (upload["game"]["plays"], upload["notes"][0].startswith("Skipped Thumbs.db")) == (4, True)
    assert upload["game"]["flagged"] == sum(entry.needs_review for entry in entries) > 0
    assert all(
        site.client.get(f"/api/games/{game_id}/photos/{each.photo}.jpg").status_code == 200
        for each in entries
    )
    assert (site.table.game.players, site.table.choices.last()["players"]) == (("Cy", "Di"), ["Cy", "Di"])
    assert site.left() == []
    site.client.post(f"/api/games/{game_id}/reopen")
    assert [play["score"] for play in site.table.summary()["plays"]][:2] == [28, 41]
    assert site.client.post("/api/game/undo").status_code == 200


def test_a_video_cut_short_is_stored_with_its_warning_in_the_log(site, tmp_path):
    video = cut_short_video(tmp_path / "a.avi", [picture(1)] * 40).read_bytes()
    upload = scored(site, {"../Soirée.avi": video}, settings={"clock_minutes": 25})
    assert [player["score"] for player in upload["game"]["players"]] == [28, 0]
    assert upload["notes"][-1].startswith("../Soirée.avi is cut short")
    assert "cut short" in logged(site.table, upload["game"]["id"])[-1]


def test_one_photo_of_a_finished_board_gives_its_words_and_stores_nothing(site):
    upload = scored(site, {"blob": jpeg(picture(9))})
    assert "cannot give the scores" in upload["board_alone"]["text"]
    assert {"at": "8D", "word": "HUMAN", "acceptable": True} in upload["board_alone"]["words"]
    assert ("game" in upload, upload["notes"], site.table.past_games(), site.left()) == (False, [], [], [])


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        ({"game.mp4": b"no video"}, "game.mp4 is not a video"),
        ({"a.mp4": b"one", "b.mp4": b"two"}, "Send one video"),
        ({"carpet.jpg": jpeg(plain(120))}, "No board was found"),
        (photos(0), "No play was seen"),
    ],
    ids=["no video", "two videos", "no board", "no play"],
)
def test_what_gives_no_game_says_why_and_leaves_nothing(site, named, cause):
    assert cause in scored(site, named)["error"]
    assert (site.table.past_games(), site.left()) == ([], [])


def test_the_table_goes_on_while_one_is_scored_and_another_waits_and_both_can_be_cancelled(site, held):
    site.table.new_game(["Cy", "Di"])
    first = send(site, photos(1))
    eventually(lambda: once(site, first, "scoring")["progress"] == 0.25)
    second = send(site, photos(1))
    assert site.client.post("/api/game/plays", json={"at": "8G", "word": "CAT"}).status_code == 200
    assert [each["state"] for each in site.client.get("/api/uploads").json["uploads"]] == [
        "queued",
        "scoring",
    ]
    assert put(site, first, photos(2)).status_code == 409
    assert [site.client.delete(each).json["state"] for each in (second, first)] == ["cancelled"] * 2
    eventually(lambda: site.left() == [])
    held.set()
    assert (scored(site, photos(1))["state"], len(site.table.past_games())) == ("done", 2)


def test_only_so_many_are_taken_at_once(site, held):
    for _ in range(uploads.MAX_BUSY):
        send(site, photos(1))
    refusal = site.client.post("/api/uploads", json=PLAYERS)
    assert (refusal.status_code, "limit is 4" in refusal.json["error"]) == (429, True)


@pytest.mark.parametrize("ending", ["hang up", "cancel"])
def test_a_file_goes_to_the_disk_as_it_arrives_and_leaves_it_when_the_upload_stops(site, ending):
    address = prepare(site)
    head = f"PUT {address} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {2**27}\r\n"
    with (
        Listener(site.app, "127.0.0.1", 0) as server,
        socket.create_connection(("127.0.0.1", server.port)) as sender,
    ):
        sender.sendall(f"{head}Content-Type: multipart/form-data; boundary=b\r\n\r\n".encode() + FORM_START)
        sender.sendall(bytes(2**22))
        eventually(lambda: once(site, address, "receiving")["progress"] > 0.02)
        assert next(site.left()[0].iterdir()).stat().st_size > 2**21
        if ending == "cancel":
            site.client.delete(address)
            sender.sendall(bytes(2**19))
            assert b" 409 " in sender.recv(100)
        else:
            sender.close()
            assert "did not arrive whole" in once(site, address, "failed")["error"]
        eventually(lambda: site.left() == [])


def test_what_a_kill_left_is_gone_at_the_next_start(tmp_path):
    program = """
import os, pathlib, sys
from companion.afterwards.uploads import Uploads
from companion.table import Table
def pieces():
    yield from ("game.mp4", b"half a video")
    os._exit(9)
uploads = Uploads(Table.open(pathlib.Path(sys.argv[1])))
uploads.prepare(lambda table: table.new_game(["A", "B"]), 0).receive(pieces(), None)
"""
    assert subprocess.run([sys.executable, "-c", program, tmp_path], check=False).returncode == 9
    assert len(list(tmp_path.glob(f"{uploads.FOLDER_NAME}/*/*"))) == 1
    with Table.open(tmp_path) as table:
        create_app(table)
        assert ((tmp_path / uploads.FOLDER_NAME).exists(), table.past_games()) == (False, [])


def test_closing_the_table_stops_the_work_and_removes_its_files(site, held):
    address = send(site, photos(1))
    once(site, address, "scoring")
    site.table.close()
    assert (site.client.get(address).json["state"], site.left()) == ("cancelled", [])


def test_a_game_that_cannot_be_stored_is_not_half_stored(site, monkeypatch):
    def refuse(*arguments, real=site.table.archive.append):
        real(*arguments)
        raise StoreError("The disk is full.")

    monkeypatch.setattr(site.table.archive, "append", refuse)
    assert scored(site, photos(1))["error"] == "The disk is full."
    assert (site.table.past_games(), site.left()) == ([], [])


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [({"size": 65 * 2**30}, 413, "64 GB"), ({"players": []}, 400, "player"), ({"tiles": "xx"}, 400, "xx")],
)
def test_what_can_be_refused_before_the_files_are_sent_is(site, body, status, cause):
    refusal = site.client.post("/api/uploads", json=PLAYERS | body)
    assert (refusal.status_code, cause in refusal.json["error"]) == (status, True)


def test_limits_are_held_as_the_files_arrive(site, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILES", 2)
    assert "limit is 2" in put(site, prepare(site), dict.fromkeys("abc", b"x")).json["error"]
    assert (
        "No file was sent"
        in site.client.put(prepare(site), data={"name": "Ann"}, content_type="multipart/form-data").json[
            "error"
        ]
    )
    assert "as a form" in site.client.put(prepare(site), data=b"video").json["error"]
    address = prepare(site)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=300 * 2**20))
    assert "spare 44 MB" in site.client.post("/api/uploads", json=PLAYERS | {"size": 2**26}).json["error"]
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    assert (put(site, address, {"game.mp4": bytes(1001)}).status_code, site.left()) == (413, [])
