"""What the preview shows and to whom, how long a token lasts, and what a refused browser reads."""

from pathlib import Path

import numpy as np
import pytest

from companion.capture import decode_picture
from companion.vision.flatten import Grid, box
from companion.vision.layout import project
from companion.vision.pictures import preview
from companion.web.network import tokens
from companion.web.network.sharing import Sharing
from tests.capture.scenes import eventually, jpeg, plain
from tests.club.nights import token_in
from tests.live.fakes import NO_BOARD
from tests.web.cameras import camera_site
from tests.web.test_door import BROWSER


@pytest.fixture
def site(tmp_path):
    with camera_site(tmp_path) as site:
        site.token = token_in(site.sharing.open(site.app).links["table"])
        site.guest.get(f"/phone?token={site.token}")
        yield site


def red_pixels(picture):
    blue, green, red = decode_picture(picture, "x").astype(int).transpose(2, 0, 1)
    return ((red > 150) & (green < 90) & (blue < 90)).sum()


def test_the_preview_shows_nothing_beside_a_board_that_lies_askew_and_nothing_without_one():
    grid = Grid.from_corners(np.array([[400, 60], [700, 300], [400, 560], [100, 300]]))
    across, down = np.meshgrid(np.arange(800), np.arange(600))
    squares = project(np.linalg.inv(grid.homography), np.stack([across, down], -1).reshape(-1, 2))
    from_centre = np.abs(squares - box(0, 0, 15, 15).mean(axis=0)).max(axis=1).reshape(600, 800, 1)
    racks = np.where(from_centre > 8.1, (0, 0, 255), 200).astype(np.uint8)
    tiles = np.where(from_centre < 7.5, (0, 0, 255), 200).astype(np.uint8)
    assert (red_pixels(preview(racks, grid)), red_pixels(preview(racks, None))) == (0, 0)
    assert red_pixels(preview(tiles, grid)) > 50_000


def test_with_the_board_lost_only_the_computer_gets_the_picture(site):
    site.host.post("/api/camera", json={"camera": "phone"})
    frame = jpeg(plain(NO_BOARD))
    eventually(lambda: site.host.post("/api/camera/frames", data=frame).json["board"] == "no-board")
    assert decode_picture(site.host.get("/api/camera/preview.jpg").data, "x").shape == (120, 160, 3)
    assert site.guest.get("/api/camera/preview.jpg").status_code == 404


def test_a_token_runs_out_while_the_server_runs_and_the_ports_close(site, monkeypatch):
    assert (site.sharing.end_expired(), site.guest.get("/api/game").status_code) == (False, 200)
    monkeypatch.setattr(tokens, "REUSE_SECONDS", 0)
    assert site.guest.get("/api/game").status_code == 401
    assert (site.sharing.end_expired(), site.sharing.address) == (True, None)


def refuse(path, *_, **__):
    raise PermissionError(13, "Permission denied", str(path))


def test_stopping_holds_through_a_restart_though_the_folder_is_read_only(site, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "unlink", refuse)  # modes would not stop a test that runs as root
    assert site.host.delete("/api/sharing").status_code == 200
    assert not Sharing(tmp_path).tokens()


def test_stopping_says_so_where_the_tokens_cannot_be_erased_and_stops_all_the_same(site, monkeypatch):
    with monkeypatch.context() as disk:
        disk.setattr(Path, "unlink", refuse)
        disk.setattr(Path, "write_bytes", refuse)
        answer = site.host.delete("/api/sharing")
    assert (answer.status_code, "token.json" in answer.json["error"]) == (409, True)
    assert site.sharing.address is None
    assert token_in(site.host.post("/api/sharing").json["links"]["table"]) != site.token


@pytest.mark.parametrize(
    ("path", "status"), [("/room", 403), ("/nothing", 404), ("/boards/9/", 403), ("/overlay?show=x", 400)]
)
def test_a_refused_browser_gets_a_page_whose_styles_it_may_load(site, path, status):
    page = site.guest.get(path, headers=BROWSER)
    assert (page.status_code, page.mimetype) == (status, "text/html")
    assert site.guest.get(path).json["error"] in page.text
    site.sharing.revoke()
    with site.guest.get("/static/door/door.css") as sheet:
        assert (sheet.status_code, site.guest.get("/static/app/main.js").status_code) == (200, 401)


def test_a_refusal_keeps_what_was_typed_as_text(site):
    page = site.host.get("/api/standings?since=<script>", headers=BROWSER)
    assert "&lt;script&gt;" in page.text


@pytest.mark.parametrize("path", ["/overlay?lang=de", "/overlay?lang=de&show=x", "/boards/1/overlay?lang=de"])
def test_the_overlays_language_is_not_kept_as_the_organisers(site, path):
    assert '<html lang="de' in site.host.get(path, headers=BROWSER).text
    assert '<html lang="en' in site.host.get("/room").text
