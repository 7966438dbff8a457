import re
from threading import Event

import pytest
from playwright.sync_api import expect

from companion.assets import DEMO_PICTURES
from companion.capture.profiles import Profiles
from companion.live.reader import load_tracker
from companion.web.context import site as served
from companion.web.demo import offer_demo
from companion.web.network.server import Listener
from companion.web.network.sharing import FROM_NETWORK
from tests.browser.screens import LAPTOP, PHONE
from tests.club.nights import token_in
from tests.web.cameras import camera_site

SCORE_WAIT_MS = 120_000


@pytest.fixture
def app_site(tmp_path):
    with camera_site(tmp_path, load_tracker) as site:
        site.stopped = Event()
        offer_demo(site.app)
        served(site.app).stop = site.stopped.set
        with Listener(site.app, "127.0.0.1", 0) as listener:
            site.url = listener.url
            yield site
            site.table.close()


def test_the_first_start_leads_from_nothing_to_a_first_score(app_site, open_page, check_screen):
    page = open_page(app_site.url, LAPTOP)
    page.locator(".welcome-cameras").get_by_role("button", name="No camera", pressed=False).click()
    expect(page.get_by_text("With no camera there is nothing to set up")).to_be_visible()
    page.get_by_role("button", name="Use my phone").click()
    expect(page.get_by_role("img", name="QR code that makes a phone the camera")).to_be_visible()
    check_screen(page, "welcome-phone")

    def film_until(picture, shown):
        for _ in range(SCORE_WAIT_MS // 200):
            app_site.camera.receive_phone_frame((DEMO_PICTURES / picture).read_bytes(), "phone")
            page.wait_for_timeout(200)
            if shown.count():
                break
        expect(shown).to_be_visible()

    film_until("00.jpg", page.get_by_text("The board is found"))
    film_until("00.jpg", page.locator(".camera-preview img[src]"))
    expect(page.locator(".welcome-step.done")).to_have_count(2)
    check_screen(page, "welcome-found")
    page.get_by_label("Name of player 1").fill("Cy")
    page.get_by_role("button", name="Start the game").click()
    film_until("00.jpg", page.locator(".table"))
    film_until("01.jpg", page.get_by_role("region", name="Latest").get_by_text("HUMAN"))
    assert app_site.table.game.players == ("Cy", "Player 2")

    app_site.table.erase(app_site.table.current().id)
    expect(page.get_by_role("heading", name="Who’s playing?")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Who’s playing?")).to_be_visible()
    expect(page.get_by_role("button", name="Watch the demo")).to_be_visible()


def test_the_demo_is_one_tap_away_keeps_nothing_and_leads_back(app_site, open_page, check_screen, tmp_path):
    page = open_page(app_site.url, PHONE)
    expect(page.get_by_role("heading", name="Welcome")).to_be_visible()
    check_screen(page, "welcome")
    page.get_by_role("button", name="Watch the demo").click()
    expect(page.get_by_text("This is a demo, and nothing is kept.")).to_be_visible()
    expect(page.locator(".player-total")).to_have_count(2)
    check_screen(page, "welcome-demo")
    own_game = page.request.post(f"{page.url}api/games", data={"players": ["Cy", "Di"]})
    assert (own_game.status, "Leave the demo" in own_game.json()["error"]) == (409, True)

    page.get_by_role("link", name="Leave the demo").click()
    expect(page.get_by_role("heading", name="Welcome")).to_be_visible()
    assert app_site.table.past_games() == []
    assert (app_site.camera.source, Profiles(tmp_path).last_choice()) == (None, None)


def test_quitting_asks_first_and_then_says_that_it_has_stopped(app_site, open_page, check_screen):
    app_site.table.new_game(["Ann", "Bo"])
    page = open_page(app_site.url, LAPTOP)
    page.get_by_role("button", name="Quit").click()
    check_screen(page, "quit")
    page.get_by_role("button", name="Keep it running").click()
    assert not app_site.stopped.is_set()

    page.wait_for_timeout(500)  # or it is a double tap
    page.get_by_role("button", name="Quit").click()
    page.get_by_role("dialog").get_by_role("button", name="Quit").click()
    expect(page.get_by_role("heading", name=re.compile("has stopped"))).to_be_visible()
    expect(page.locator(".table")).to_be_hidden()
    check_screen(page, "stopped")
    assert app_site.stopped.is_set()


def test_another_device_cannot_quit_or_start_the_demo_and_is_not_offered_them(app_site):
    token = token_in(app_site.sharing.open(app_site.app).links["table"])
    phone = app_site.app.test_client()
    phone.environ_base.update({FROM_NETWORK: True, "HTTP_AUTHORIZATION": f"Bearer {token}"})
    page = phone.get("/")
    assert page.status_code == 200
    assert 'id="quit"' not in page.text
    assert "data-first-start" not in page.text
    assert "data-demo" not in page.text
    assert [phone.post(path).status_code for path in ("/api/quit", "/api/demo")] == [403, 403]
    assert not app_site.stopped.is_set()


def test_the_welcome_has_one_language_control_and_its_names_go_on_to_the_house_rules(app_site, open_page):
    page = open_page(app_site.url, LAPTOP)
    page.get_by_label("Name of player 1").fill("Ann")
    expect(page.get_by_role("button", name="Language")).to_have_count(1)
    expect(page.get_by_role("combobox", name="Language")).to_have_count(0)
    page.get_by_role("link", name="House rules and other choices").click()
    expect(page.locator(".start").get_by_label("Name of player 1")).to_have_value("Ann")
