"""A club night in the browser: the room, a board's own pages, the viewers' page and the overlay."""

import io
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.web.network.server import Listener
from tests.browser.screens import PHONE
from tests.browser.slow_network import with_lag
from tests.club.nights import club_night

PROJECTOR = {"width": 1920, "height": 1080}
MARKUP = "<img src=x onerror=alert(1)></script>"


@pytest.fixture
def night(tmp_path):
    with club_night(tmp_path) as night, Listener(with_lag(night.app), "127.0.0.1", 0) as listener:
        night.url = listener.url
        yield night
        night.table.close()


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_an_organiser_adds_a_board_and_its_players_keep_to_it(night, open_page, check_screen):
    night.finish("", Ann=300, Bo=280)
    room = open_page(f"{night.url}/room", PROJECTOR)
    click(room, "Add a board")
    click(room, "Links and settings of Board 2")
    room.get_by_label("The board's name").fill("Window")
    click(room, "Rename")
    click(room, "Links and settings of Window")
    click(room, "Code for the players")
    link = room.get_by_label("Link", exact=True).input_value()
    check_screen(room, "players-code")
    click(room, "Close")

    phone, asked = open_page("about:blank", PHONE), []
    phone.on("request", lambda request: asked.append(urlsplit(request.url).path))
    phone.goto(link)
    expect(phone.locator("#known-names option")).to_have_count(2)
    phone.get_by_label("Name of player 1").fill("Ann")
    phone.locator("form .button.large").click()
    expect(phone.get_by_role("heading", name="Ann’s turn")).to_be_visible()
    night.post("/boards/2/api/game/plays", at="8D", word="HUMAN")
    night.post("/boards/2/api/game/challenge")
    expect(phone.locator(".player-total").first).to_have_text("28")
    check_screen(phone, "club-table")
    phone.get_by_role("link", name="Games").click()
    expect(phone.locator(".past-game")).to_have_count(1)
    phone.get_by_role("link", name="Study").click()
    expect(phone.get_by_role("heading", name="Scoring drill")).to_be_visible()
    assert [path for path in asked if not path.startswith(("/boards/2/", "/static/"))] == []

    expect(room.locator(".needy")).to_contain_text("A challenge needs a verdict.")
    expect(room.get_by_role("row", name="Ann")).to_have_text("Ann100+20")
    check_screen(room, "room")


def test_a_family_with_one_board_is_shown_no_board_or_room(night, open_page):
    night.start("")
    page = open_page(night.url)
    expect(page.locator(".site-nav a")).to_have_text(["Table", "Rules", "Games", "Study"])
    page.get_by_role("link", name="Games").click()
    page.get_by_role("link", name="Run a club night or a broadcast").click()
    expect(page.get_by_role("heading", name="Standings")).to_be_visible()


def test_a_viewer_follows_the_game_until_the_link_is_ended(night, open_page, check_screen):
    night.start("", "8D HUMAN", settings={"clock_minutes": 25})
    night.post("/api/sharing")
    room = open_page(f"{night.url}/room")
    click(room, "Links and settings of Board 1")
    click(room, "Link for watching")
    click(room, "Make the link")
    viewer = open_page(room.get_by_label("Link", exact=True).input_value(), PHONE)
    check_screen(room, "watch-link")
    night.post("/api/game/plays", at="9F", word="AXE")
    expect(viewer.locator(".tile")).to_have_count(8)
    expect(viewer.locator(".player-clock").last).to_have_text("25:00")
    check_screen(viewer, "watch")
    click(room, "End the link")
    expect(viewer.get_by_text("This link has been ended")).to_be_visible()
    expect(viewer.locator(".tile")).to_have_count(0)


def test_the_overlay_is_transparent_keeps_names_as_text_and_comes_back(night, open_page):
    night.start("", "8D HUMAN", players=[MARKUP, "Bo"])
    overlay = open_page(f"{night.url}/overlay", PROJECTOR, theme="dark")
    expect(overlay.locator(".overlay-name")).to_have_text([MARKUP, "Bo"])
    alpha = Image.open(io.BytesIO(overlay.screenshot(omit_background=True))).convert("RGBA").getchannel("A")
    assert (alpha.getpixel((600, 300)), alpha.getpixel((1700, 700))) == (0, 255)

    with overlay.expect_request("**/api/watch*"):
        overlay.route("**/api/watch*", lambda route: route.fulfill(body="cut off"))
    night.post("/api/game/plays", at="9F", word="AXE")
    expect(overlay.locator(".tile")).to_have_count(5)
    overlay.unroute("**/api/watch*")
    expect(overlay.locator(".tile")).to_have_count(8)


def test_each_part_of_the_overlay_can_be_shown_alone(night, open_page):
    night.start("", "8D HUMAN", settings={"clock_minutes": 25})
    room = open_page(f"{night.url}/room")
    click(room, "Links and settings of Board 1")
    click(room, "Broadcast overlay")
    for part in ("Names", "Clocks", "Last play", "Board", "Unseen tiles"):
        room.get_by_label(part, exact=True).uncheck()
    overlay = open_page(room.get_by_label("Address for OBS on this computer").input_value())
    expect(overlay.locator("main")).to_have_text("280")
    for query, text in {
        "names&player=2": "Bo",
        "clocks": "25:0025:00",
        "last": night.get("/api/watch")["game"]["latest"],
    }.items():
        overlay.goto(f"{night.url}/overlay?show={query}")
        expect(overlay.locator("main")).to_have_text(text)
    for part, shown in {"board": ".board", "unseen": ".unseen-tiles"}.items():
        overlay.goto(f"{night.url}/overlay?show={part}")
        expect(overlay.locator(shown)).to_be_visible()
        expect(overlay.locator(".board, .plate")).to_have_count(1)
    assert "choose from names" in night.host.get("/overlay?show=racks").json["error"]
