import socket

from playwright.sync_api import expect

from companion.table import Table
from companion.web import create_app
from companion.web.network.server import Listener
from tests.browser.screens import PHONE
from tests.browser.table_page import Camera, TablePage


def test_two_pages_agree_and_two_taps_on_pass_make_one(site, sit_down, open_page):
    laptop = sit_down()
    phone = TablePage(open_page(site.url, PHONE))
    phone.choose("More", "Type a play")
    phone.dialog.get_by_label("Square").fill("8D")
    phone.dialog.get_by_label("Whole word").fill("HUMAN")
    phone.tap("Play for Ann")
    laptop.expect_totals(28, 0)

    for device in (laptop, phone):
        device.expect_turn("Bo")
        device.tap("Pass")
    laptop.tap("Bo passes")
    expect(phone.dialog).to_be_hidden()
    expect(phone.page.locator("#toast")).to_have_text("The game has moved on. Bo passed.")
    expect(laptop.page.locator("#toast")).to_be_empty()
    assert len(site.table.game.turns) == 2


def test_a_command_whose_answer_was_lost_is_sent_again_and_counts_once(site, browser):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    site.table.new_game(["Ann", "Bo"])
    with browser.new_context() as context:
        table = TablePage(context.new_page())
        table.page.route("**/api/game/pass", lose_the_answer, times=1)
        table.page.goto(site.url)
        with table.page.expect_response("**/api/game/pass") as retried:
            table.choose("Pass", "Ann passes")
        assert retried.value.ok
    assert len(site.table.game.turns) == 1


def test_a_lost_connection_is_shown_and_mends_itself(browser, tmp_path, check_screen):
    # A server given port 0 cannot be restarted on the same port at once.
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with browser.new_context() as context:
        table = TablePage(context.new_page())
        banner = table.page.locator("#connection")
        with Table.open(tmp_path) as first, Listener(create_app(first), "127.0.0.1", port) as listener:
            first.new_game(["Ann", "Bo"])
            Camera(first).sees("8D", "HUMAN")
            table.page.goto(listener.url)
            table.expect_totals(28, 0)
            first.close()
        expect(banner).to_contain_text("Connection lost")
        check_screen(table.page, "lost")

        with Table.open(tmp_path) as second, Listener(create_app(second), "127.0.0.1", port):
            Camera(second).sees("9F", "AXE")
            table.expect_totals(28, 41)
            expect(banner).to_be_empty()
            second.close()


def test_a_page_that_missed_a_new_game_cannot_pass_in_it(site, sit_down):
    table = sit_down()
    table.page.route("**/api/events", lambda route: None)  # it never hears again
    with table.page.expect_request("**/api/events"):
        table.page.evaluate("dispatchEvent(new Event('online'))")
    site.table.new_game(["Cy", "Di"])
    table.choose("Pass", "Ann passes")
    expect(table.page.locator("#toast")).not_to_be_empty()
    table.expect_turn("Cy")
    assert site.table.game.turns == ()


def test_the_rules_screen_follows_the_game(site, sit_down):
    page = sit_down().page
    page.get_by_role("link", name="Rules").click()
    expect(page.locator(".answers")).to_be_visible()
    page.request.post(f"{site.url}/api/game/missing", data={"tiles": "Q"})
    expect(page.locator(".answers")).to_contain_text("lacks Q")
