"""The whole live path with the real models: an MJPEG server shows the demo's pictures."""

import json
from contextlib import closing
from itertools import pairwise

from companion.assets import DEMO_PICTURES
from companion.capture import load_picture, pictures_in
from companion.live import LiveCamera
from companion.table import Table
from tests.capture.mjpeg import MjpegCamera
from tests.capture.scenes import eventually, jpeg, plain


def test_a_camera_that_drops_and_returns_loses_no_play():
    pictures = [load_picture(path) for path in pictures_in(DEMO_PICTURES)[:5]]
    truth = json.loads((DEMO_PICTURES / "truth.json").read_text(encoding="utf-8"))
    expected = [sum(after["totals"]) - sum(before["totals"]) for before, after in pairwise(truth["frames"])]

    with MjpegCamera(pictures[0]) as server, Table.in_memory() as table, closing(LiveCamera(table)) as camera:

        def scores():
            game = table.summary()
            return [play["score"] for play in [*game["plays"], game["pending"]] if play]

        table.new_game(["Ann", "Bo"])
        camera.choose(server.url)
        eventually(lambda: camera.state()["board"] == "clear")
        server.show(pictures[1])
        eventually(lambda: scores() == expected[:1])

        # One play is made while it is off, and then two.
        for turns in (2, 4):
            server.switch_off()
            eventually(lambda: camera.status.state == "lost")
            server.show(pictures[turns])
            server.switch_on()
            eventually(lambda turns=turns: len(scores()) == turns)
            assert sorted(scores()) == sorted(expected[:turns])
        assert camera.status.state == "live"


def test_corners_set_by_hand_that_fit_no_board_are_a_fault():
    with Table.in_memory() as table, closing(LiveCamera(table)) as camera:
        table.new_game(["Ann", "Bo"])
        camera.choose("phone")
        camera.set_corners(((0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)))
        carpet = jpeg(plain(120, (640, 480)))
        eventually(lambda: camera.receive_phone_frame(carpet, "phone") or camera.status.state != "opening")
        state = camera.state()
    assert (str(state["label"]), state["tone"], state["advice"]) == ("Not scoring", "bad", [])
    assert "set by hand do not fit" in str(state["message"])


def test_corners_set_by_hand_are_not_blamed_for_a_picture_from_before_them():
    with Table.in_memory() as table, closing(LiveCamera(table)) as camera:
        camera.choose("phone")
        camera.receive_phone_frame(jpeg(plain(0, (640, 480))), "phone")
        eventually(lambda: camera.state()["advice"])
        camera.set_corners(((0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)))
        assert camera.status.state != "fault"
