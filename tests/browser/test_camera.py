"""The camera panel, and a phone that films real pictures. The "network" is loopback."""

import json

import cv2
import pytest
from playwright.sync_api import expect

from companion.assets import DEMO_PICTURES
from companion.capture import decode_picture, load_picture, pictures_in
from companion.live.reader import load_tracker
from tests.browser.screens import LAPTOP, PHONE
from tests.browser.sites import served
from tests.capture.mjpeg import MjpegCamera
from tests.capture.scenes import eventually, plain
from tests.live.fakes import EMPTY, NO_BOARD, TOO_DARK

FAKE_CAMERA = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")


@pytest.fixture
def real_site(tmp_path):
    with served(tmp_path, load_tracker) as site:
        yield site


def open_panel(page):
    page.locator("#camera").click()
    return page.locator("dialog .camera-panel")


def open_on_phone(browser, link):
    # Ignoring the error stands for the one tap past the certificate's warning.
    phone = browser.new_context(viewport=PHONE, ignore_https_errors=True).new_page()
    phone.goto(link)
    return phone


def write_y4m(path, pictures, seconds_each):
    """A video of two frames a second, in the format that Chromium's fake camera plays."""
    height, width = pictures[0].shape[:2]
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{width} H{height} F2:1 Ip A1:1 C420jpeg\n".encode())
        for picture, seconds in zip(pictures, seconds_each, strict=True):
            file.write((b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes()) * 2 * seconds)
    return path


def test_a_phone_films_a_game_and_the_scores_appear_on_the_table_page(
    real_site, open_page, launch_chromium, check_screen, tmp_path
):
    pictures = [load_picture(path) for path in pictures_in(DEMO_PICTURES)[:3]]
    truth = json.loads((DEMO_PICTURES / "truth.json").read_text(encoding="utf-8"))
    video = write_y4m(tmp_path / "game.y4m", pictures, seconds_each=(2, 6, 30))

    table = open_page(real_site.url)
    panel = open_panel(table)
    panel.get_by_role("button", name="Use my phone").click()
    link = panel.get_by_role("link", name="makes a phone the camera").get_attribute("href")
    phone = open_on_phone(launch_chromium(*FAKE_CAMERA, f"--use-file-for-fake-video-capture={video}"), link)
    phone.get_by_role("button", name="Start the camera").click()

    expect(phone.get_by_text("Watching")).to_be_visible()
    expect(panel.get_by_role("img", name="The board as the camera sees it")).to_be_visible()
    ann, bo = truth["frames"][2]["totals"]
    expect(table.locator(".player-total").first).to_have_text(str(ann))
    expect(table.locator(".player").last).to_contain_text(str(bo))  # pending at first, then in the total
    check_screen(phone, "phone-filming")
    check_screen(table, "camera-watching")


def test_the_panel_connects_a_camera_advises_and_takes_dragged_corners(grey_site, open_page, check_screen):
    page = open_page(grey_site.url, PHONE)
    panel = open_panel(page)
    expect(panel.get_by_label("Camera in use")).to_have_value("none")
    check_screen(page, "camera-none")
    with MjpegCamera(plain(NO_BOARD, (640, 360)), login=b"ann:sesame") as server:
        panel.get_by_label("Camera in use").select_option(label="A network camera…")
        panel.get_by_label("Address of the camera").fill(server.url.replace("//", "//ann:sesame@"))
        panel.get_by_role("button", name="Connect").click()
        expect(panel.get_by_text(TOO_DARK)).to_be_visible()
        expect(panel.get_by_label("Address of the camera")).to_have_value("")
        assert "sesame" not in page.content()
        check_screen(page, "camera-advice")

        panel.get_by_role("button", name="Set the corners by hand").click()
        picture = panel.get_by_role("img", name="All that the camera sees")
        expect(picture).to_have_js_property("naturalWidth", 640)
        box = picture.bounding_box()
        panel.get_by_role("button", name="Corner 1").drag_to(
            picture, target_position={"x": box["width"] * 0.1, "y": box["height"] * 0.15}, force=True
        )
        panel.get_by_role("button", name="Corner 3").press("Shift+ArrowRight")
        check_screen(page, "camera-corners")
        panel.get_by_role("button", name="Use these corners").click()
        expect(panel.get_by_text(TOO_DARK)).to_be_hidden()
        corners = grey_site.camera.state()["corners_by_hand"]
        assert [*corners[0], *corners[2]] == pytest.approx([0.1, 0.15, 0.73, 0.8], abs=0.01)

        server.show(plain(EMPTY, (640, 360)))
        panel.get_by_role("button", name="Find the corners again").click()
        expect(panel.get_by_role("button", name="Find the corners again")).to_be_hidden()
    expect(page.locator("header .pill")).to_have_text("Camera lost")
    check_screen(page, "camera-lost")


def test_the_qr_codes_hold_their_links_until_sharing_stops(grey_site, open_page, check_screen):
    page = open_page(grey_site.url, LAPTOP, theme="dark")
    panel = open_panel(page)
    panel.get_by_role("button", name="Use my phone").click()
    code = panel.get_by_role("img", name="makes a phone the camera")
    expect(code).not_to_have_js_property("naturalWidth", 0)
    check_screen(page, "camera-pairing")
    # Enlarged in the browser, because OpenCV's scanner is fussier about small codes than a phone's.
    code.evaluate("code => Object.assign(code.parentNode.style, {width: '27rem', gridColumn: '1 / -1'})")
    scanned = decode_picture(code.screenshot(), "the code")
    assert (
        cv2.QRCodeDetectorAruco().detectAndDecode(scanned)[0]
        == grey_site.sharing.share_of("").links["camera"]
    )

    panel.get_by_text("The phone will not open it").click()
    panel.get_by_text("Follow the score on other devices").click()
    stop = panel.get_by_role("button", name="Stop sharing")
    stop.scroll_into_view_if_needed()
    check_screen(page, "camera-sharing")
    stop.click()
    expect(panel.get_by_role("link")).to_have_count(0)
    eventually(lambda: grey_site.camera.source is None)  # the links can go before the camera does
    assert (grey_site.sharing.share_of(""), grey_site.camera.source) == (None, None)
