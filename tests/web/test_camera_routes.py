import io
from types import SimpleNamespace

import pytest

from companion.capture import decode_picture
from companion.web.network import addresses
from tests.capture.mjpeg import MjpegCamera
from tests.capture.scenes import eventually, jpeg, plain
from tests.capture.test_pictures import png_header
from tests.live.fakes import EMPTY, HUMAN, NO_BOARD
from tests.web.cameras import camera_site


@pytest.fixture
def site(tmp_path):
    with camera_site(tmp_path) as site:
        site.table.new_game(["Ann", "Bo"])
        yield site


@pytest.mark.parametrize("content_type", ["image/jpeg", "application/x-www-form-urlencoded", None])
def test_a_photo_is_answered_with_the_scored_game(site, content_type):
    answer = site.host.post("/api/game/photo", data=jpeg(plain(HUMAN)), content_type=content_type)
    assert [player["score"] for player in answer.json["players"]] == [28, 0]


def test_a_photo_from_a_form(site):
    answer = site.host.post("/api/game/photo", data={"file": (io.BytesIO(jpeg(plain(HUMAN))), "a.jpg")})
    assert answer.json["plays"][0]["score"] == 28


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"text", "not a picture"),
        (png_header(20_000, 20_000), "megapixels"),
        (jpeg(plain(NO_BOARD)), "no board"),
    ],
    ids=["empty", "text", "huge", "no board"],
)
def test_a_bad_photo_changes_no_score(site, data, cause):
    answer = site.host.post("/api/game/photo", data=data, content_type="image/jpeg")
    assert answer.status_code == 400
    assert cause in answer.json["error"]
    assert site.table.summary()["plays"] == []


def test_a_photo_with_no_game(tmp_path):
    with camera_site(tmp_path) as site:
        answer = site.host.post("/api/game/photo", data=jpeg(plain(HUMAN)))
    assert (answer.status_code, answer.json["error"][:7]) == (409, "No game")


def test_use_my_phone_opens_the_network_and_takes_its_frames(site):
    assert site.host.get("/api/camera").json["sharing"] is None
    assert site.host.post("/api/camera/frames", data=jpeg(plain(EMPTY))).status_code == 409
    links = site.host.post("/api/camera", json={"camera": "phone"}).json["sharing"]["links"]
    assert links["camera"].startswith("https://127.0.0.1:")
    assert links["photo"].startswith("http://127.0.0.1:")
    assert site.host.get("/api/sharing/camera.svg").mimetype == "image/svg+xml"
    assert site.host.get("/api/camera/preview.jpg").status_code == 404
    eventually(lambda: site.host.post("/api/camera/frames", data=jpeg(plain(EMPTY))).json["state"] == "live")
    assert decode_picture(site.host.get("/api/camera/preview.jpg").data, "x").shape == (100, 100, 3)
    assert decode_picture(site.host.get("/api/camera/frame.jpg").data, "x").shape == (120, 160, 3)
    too_large = site.host.post("/api/camera/frames", data=bytes(9 * 2**20))
    assert (too_large.status_code, too_large.json["error"][:25]) == (413, "That upload is over 8 MB:")


def test_use_my_phone_with_no_network_says_so_and_keeps_the_camera(site):
    site.sharing.addresses = list
    answer = site.host.post("/api/camera", json={"camera": "phone"})
    assert "join the Wi-Fi" in answer.json["error"]
    assert site.camera.source is None


def test_only_this_computers_own_addresses_are_listened_on(site):
    assert "no such address" in site.host.post("/api/sharing", json={"address": "elsewhere"}).json["error"]


def test_the_wifi_address_comes_before_virtual_ones(monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in [
            ("lo", "127.0.0.1"),
            ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
            ("eth0", "10.0.0.5"),
            ("wlan0", "192.168.1.20"),
            ("wlan0", ("fe80::1", 0, 3)),
        ]
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.local_addresses() == ["192.168.1.20", "10.0.0.5", "192.168.56.1"]


def test_a_cameras_password_is_in_no_answer(site):
    with MjpegCamera(plain(EMPTY), login=b"ann:sesame") as server:
        chosen = site.host.post("/api/camera", json={"camera": server.url.replace("//", "//ann:sesame@")})
        eventually(lambda: site.camera.status.state == "live")
        assert "sesame" not in chosen.text + site.host.get("/api/camera").text


def test_corners_are_set_and_forgotten(site):
    corners = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]]
    assert "no camera" in site.host.put("/api/camera/corners", json={"corners": corners}).json["error"]
    site.camera.choose("phone")
    assert site.host.put("/api/camera/corners", json={"corners": corners}).json["corners_by_hand"] == corners
    assert site.host.delete("/api/camera/corners").json["corners_by_hand"] is None


@pytest.mark.parametrize(
    "body",
    ["", "[]", "{", '{"camera": null}', '{"camera": "\\ud800"}', '{"camera": "none.mp4"}', "[" * 50_000],
    ids=range(7),
)
def test_a_bad_choice_gets_a_sentence(site, body):
    answer = site.host.post("/api/camera", data=body, content_type="application/json")
    assert answer.status_code == 400
    assert answer.json["error"].endswith(".")


def test_a_filming_phone_is_not_switched_off_by_a_server_that_is_stopping(site):
    site.camera.choose("phone")
    site.camera.close()
    assert site.app.test_client().post("/api/camera/frames", data=b"late").status_code == 503
