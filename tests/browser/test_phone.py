"""The phone's path, from the link to the end of sharing. The "network" is loopback."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.browser.table_page import Camera, TablePage
from tests.capture.scenes import eventually, jpeg, plain
from tests.live.fakes import HUMAN, NO_BOARD

IPHONE = Path(__file__).with_name("iphone.js")
FRAMES = re.compile("/api/camera/frames")


@pytest.fixture
def join(browser, grey_site):
    """Opens one of the QR codes' links on a phone."""
    contexts, errors = [], []

    def open_link(purpose, permissions=("camera",)):
        # Ignoring the error stands for the one tap past the certificate's warning.
        context = browser.new_context(viewport=PHONE, has_touch=True, ignore_https_errors=True)
        contexts.append(context)
        context.grant_permissions(permissions)
        context.add_init_script(path=IPHONE)
        phone = context.new_page()
        phone.on("pageerror", lambda error: errors.append(error.stack))
        phone.goto(grey_site.sharing.open(grey_site.app).links[purpose])
        return phone

    yield open_link
    for context in contexts:
        context.close()
    assert errors == []


def start_filming(phone):
    with phone.expect_response(lambda response: FRAMES.search(response.url) and response.ok):
        phone.get_by_role("button", name="Start the camera").tap()


def until(phone, condition):
    eventually(lambda: phone.evaluate(condition))


def test_an_old_iphone_joins_over_https_films_and_stays_awake_until_it_is_replaced(
    grey_site, join, check_screen
):
    phone = join("camera")
    assert phone.url.startswith("https://")
    check_screen(phone, "phone-start")
    start_filming(phone)
    eventually(lambda: grey_site.camera.status.state == "live")
    assert phone.evaluate("iphone.isAwake()")
    expect(phone.get_by_text("may fall asleep")).to_be_hidden()

    grey_site.camera.choose("none")
    expect(phone.get_by_text("using another camera")).to_be_visible()
    until(phone, "!iphone.isAwake() && !iphone.isFilming()")


def test_a_page_that_was_hidden_films_again_and_asks_for_the_tap_that_keeps_it_awake(join):
    phone = join("camera")
    start_filming(phone)
    phone.evaluate("iphone.setHidden(true)")
    assert not phone.evaluate("iphone.isFilming()")
    phone.evaluate("iphone.setHidden(false)")
    until(phone, "iphone.isFilming()")
    with phone.expect_response(FRAMES):
        expect(phone.get_by_text("may fall asleep")).to_be_visible()
    phone.get_by_role("heading", level=1).tap(position={"x": 5, "y": 5})
    expect(phone.get_by_text("may fall asleep")).to_be_hidden()
    assert phone.evaluate("iphone.isAwake()")


def test_a_lost_connection_rests_the_camera_and_a_regained_one_wakes_it(join):
    phone = join("camera")
    start_filming(phone)
    phone.context.set_offline(True)
    expect(phone.get_by_text("Reconnecting")).to_be_visible()
    assert phone.evaluate("iphone.isFilming()")
    phone.evaluate("() => { const now = Date.now; Date.now = () => now() + 60_000 }")
    expect(phone.get_by_text("Camera off")).to_be_visible()
    until(phone, "!iphone.isFilming()")

    with phone.expect_response(lambda response: FRAMES.search(response.url) and response.ok):
        phone.context.set_offline(False)
    expect(phone.get_by_text("Camera off")).to_be_hidden()


def test_the_end_of_sharing_is_one_dialog_away_and_switches_the_phones_camera_off(
    grey_site, join, open_page, check_screen
):
    phone = join("camera")
    start_filming(phone)
    laptop = TablePage(open_page(grey_site.url))
    laptop.tap("Shared")
    check_screen(laptop.page, "sharing")
    laptop.tap("Stop sharing")
    expect(phone.get_by_text("Sharing was stopped on the computer")).to_be_visible()
    until(phone, "!iphone.isAwake() && !iphone.isFilming()")
    expect(laptop.page.locator("#shared")).to_be_hidden()


def test_a_phone_that_follows_the_score_catches_up_and_speaks_again_after_a_reload(grey_site, join):
    table, camera = TablePage(join("table")), Camera(grey_site.table)
    phone = table.page
    table.choose("More", "This device")
    phone.get_by_label("Speak scores").check()
    phone.reload()
    table.expect_turn("Ann")
    assert not phone.evaluate("iphone.isAwake()")
    phone.get_by_text("Tap anywhere to hear").tap()
    until(phone, "iphone.isAwake()")
    camera.sees("8D", "HUmAN")
    until(phone, "iphone.said.length")
    assert phone.evaluate("iphone.said") == ["ann played hu blank an for 22."]

    table.choose("More", "This device")
    phone.get_by_label("Speak scores").uncheck()  # a silent page gives up its connection while hidden
    phone.evaluate("iphone.setHidden(true)")
    camera.sees("9G", "AX")
    phone.evaluate("iphone.setHidden(false)")
    table.expect_totals(*grey_site.table.game.totals)


def send_photo(phone, level):
    with phone.expect_file_chooser() as chooser:
        phone.get_by_role("button", name="Take a photo").click()
    chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg(plain(level))})


def test_a_phone_that_refuses_its_camera_can_send_a_photo_a_turn(join, check_screen):
    phone = join("camera", permissions=())
    phone.get_by_role("button", name="Start the camera").click()
    expect(phone.get_by_text("The camera was not allowed")).to_be_visible()
    assert not phone.evaluate("iphone.isAwake()")
    for level, answer in [
        (NO_BOARD, "There is no board"),
        (HUMAN, "Ann played HUMAN for 28."),
        (HUMAN, "no new legal play"),
    ]:
        send_photo(phone, level)
        expect(phone.get_by_text(answer)).to_be_visible()
    expect(phone.get_by_text("The camera was not allowed")).to_be_hidden()
    check_screen(phone, "phone-photo")


def test_a_photos_result_tells_a_guess_and_a_withdrawal_from_a_score(grey_site, join):
    Camera(grey_site.table).sees("8D", "HUMAN")
    game = grey_site.table.summary()
    (human,) = game["plays"]
    axe = {**human, "player": 1, "word": "AXE", "score": 41, "tiles": [[8, 5, "A"]], "needs_review": True}
    humans = {**human, "word": "HUMANS", "score": 30, "tiles": [*human["tiles"], [7, 8, "S"]]}
    phone = join("photo")
    for plays, sentence, style in [
        ([human, axe], "Bo may have played AXE for 41. That is a guess: check it.", "notice warn"),
        (
            [{**human, "withdrawn": True}],
            "Ann’s HUMAN was taken off the board, and no longer scores 28.",
            "notice warn",
        ),
        ([humans], "Ann’s play is now HUMANS, for 30.", "notice"),
    ]:
        answer = json.dumps({"players": game["players"], "plays": plays})
        phone.route("**/api/game/photo", lambda route, _, body=answer: route.fulfill(body=body), times=1)
        send_photo(phone, HUMAN)
        expect(phone.locator(".photo-result p")).to_have_text([sentence])
        expect(phone.locator(".photo-result p")).to_have_class(style)


def test_on_plain_http_a_phone_is_offered_only_photos(grey_site, open_page, check_screen):
    phone = open_page("about:blank", PHONE)
    # Loopback counts as secure, and Wi-Fi does not.
    phone.add_init_script("delete Navigator.prototype.mediaDevices")
    phone.goto(grey_site.sharing.open(grey_site.app).links["photo"])
    expect(phone.get_by_role("button", name="Take a photo")).to_be_visible()
    expect(phone.get_by_role("button", name="Start the camera")).to_be_hidden()
    check_screen(phone, "phone-plain")
