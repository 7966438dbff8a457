"""The event stream often shows a command's effect before its answer arrives, and the player moves on."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.table_page import TablePage


@contextmanager
def answer_held_back(page, path):
    """The server acts on the next request to `path` at once, but the page hears so only after the block."""
    held = []
    page.route(f"**{path}", lambda route: held.append((route, route.fetch())), times=1)
    yield
    while not held:
        page.wait_for_timeout(20)
    route, response = held[0]
    with page.expect_request_finished(lambda request: request == route.request):
        route.fulfill(response=response)
    page.wait_for_timeout(300)  # what is checked next is that nothing happened


def test_starting_a_game_does_not_pull_the_player_back_from_the_next_screen(site, open_page):
    page = open_page(f"{site.url}/#/new")
    table = TablePage(page)
    with answer_held_back(page, "/api/games"):
        table.tap("Start the game")
        table.expect_turn("Player 1")
        page.get_by_role("link", name="Rules").click()
    expect(page.locator(".answers")).to_be_visible()


def test_a_command_does_not_close_a_dialog_that_was_opened_since(sit_down):
    table = sit_down()
    with answer_held_back(table.page, "/api/game/pass"):
        table.choose("Pass", "Ann passes")
        table.expect_turn("Bo")
        table.tap("More")
    expect(table.dialog).to_be_visible()


def test_a_typed_play_does_not_wipe_the_next_one(sit_down):
    table = sit_down()
    table.lay("D8", "HUMAN")
    with answer_held_back(table.page, "/api/game/plays"):
        table.tap("Play for Ann")
        table.expect_totals(28, 0)
        table.lay("F9", "AXE")
    table.tap("Play for Bo")
    table.expect_totals(28, 41)


def test_an_old_answer_does_not_replace_a_newer_one(site, sit_down, seen):
    table = sit_down()
    seen.sees("8D", "HUMAN")
    table.expect_totals(28, 0)
    table.choose("More", "This table")
    table.page.get_by_role("link", name="Replay, downloads").click()
    expect(table.page.get_by_role("heading", name="The game so far")).to_be_visible()
    path = f"/api/games/{table.page.url.rsplit('/', 1)[1]}"
    with answer_held_back(table.page, path):
        with table.page.expect_request(f"**{path}"):
            seen.sees("9F", "AXE")
        table.page.wait_for_timeout(300)
        seen.sees("7G", "PANINO")
        table.expect_totals(58, 41)
    table.expect_totals(58, 41)


def test_an_impatient_second_tap_waits_for_the_first(site, open_page):
    table, asked = TablePage(open_page(site.url)), []
    table.page.route("**/api/games", lambda route: asked.append(route))
    table.tap("Start the game")
    table.tap("Start the game")
    table.page.wait_for_timeout(300)  # what is checked next is that nothing happened
    (only,) = asked
    only.continue_()
    table.expect_turn("Player 1")
