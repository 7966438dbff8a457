from playwright.sync_api import expect

from companion.tracking.proposals import Pending
from tests.browser.screens import PHONE

MARKUP = "<img src=x onerror=alert(1)>"
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" + "W" * 25


def test_a_play_by_keyboard_alone_with_a_blank_and_a_tile_of_two_letters(sit_down):
    table = sit_down(tiles="es")
    keys = table.page.keyboard
    table.page.get_by_role("button", name="Dark theme").focus()
    for key in ["Tab", "ArrowUp", "Enter", "Enter"]:  # onto the star, up a square, start there, turn down
        keys.press(key)
    keys.type("chx")
    keys.press("Backspace")
    keys.type("?ao")
    expect(table.square("H8")).to_have_accessible_name("H8, blank as A, not played yet")
    keys.press("Enter")
    table.expect_totals(12, 0)
    expect(table.square("H7")).to_have_accessible_name("H7, CH, last play")
    expect(table.square("H7")).to_be_focused()


def test_an_illegal_play_says_why_and_is_kept_to_be_moved(sit_down):
    table = sit_down()
    table.lay("A1", "ZEBRA")
    expect(table.composer).to_contain_text("star")
    table.tap("Play for Ann")
    expect(table.page.locator("#toast")).to_contain_text("star")
    table.expect_totals(0, 0)
    table.square("D8").click()
    table.tap("Play for Ann")
    table.expect_totals(52, 0)


def test_pass_exchange_undo_and_redo(sit_down, check_screen):
    table = sit_down(PHONE)
    table.choose("Pass", "Ann passes")
    table.expect_turn("Bo")
    table.tap("Exchange")
    check_screen(table.page, "exchange")
    table.tap("3 tiles")
    expect(table.latest).to_contain_text("Bo exchanged 3 tiles.")
    table.tap("Undo")
    table.expect_turn("Bo")
    table.tap("Redo")
    table.expect_turn("Ann")
    table.tap("More")
    check_screen(table.page, "more")
    table.choose("Put things right", "Log of changes")
    expect(table.dialog).to_contain_text("Ann passed.")
    check_screen(table.page, "log")


def test_a_pending_play_can_change_hands_or_leave_no_trace(sit_down, seen):
    table = sit_down()
    seen.propose(Pending(seen.sight("8D", "HUMAN")))
    expect(table.latest).to_contain_text("Pending")
    seen.propose(Pending(None))
    expect(table.page.locator(".board .tile")).to_have_count(0)
    table.expect_turn("Ann")
    seen.propose(Pending(seen.sight("8D", "ZEBRA")))
    expect(table.latest).to_contain_text("ZEBRA")
    table.choose("How?", "That was Bo's")
    table.expect_totals(0, 52)
    expect(table.sheet).to_contain_text("AnnPass")


def test_typing_stops_when_the_camera_sees_the_play_first(sit_down, seen):
    table = sit_down()
    table.lay("D8", "HU")
    seen.sees("8D", "HUMAN")
    expect(table.composer).to_be_hidden()
    expect(table.page.locator(".board .tile")).to_have_text(list("HUMAN"))


def test_the_clock_runs_for_the_player_on_turn_until_it_is_paused(sit_down, seen):
    table = sit_down(rules="naspa")
    seen.sees("8D", "HUMAN")
    table.expect_turn("Bo")
    bos_clock = table.page.get_by_role("timer", name="Bo’s clock")
    expect(bos_clock).to_contain_text("24:")
    table.tap("Pause")
    expect(table.page.get_by_role("button", name="Resume")).to_be_visible()
    stopped_at = table.page.get_by_role("timer").all_inner_texts()
    table.page.wait_for_timeout(1300)
    assert table.page.get_by_role("timer").all_inner_texts() == stopped_at


def test_names_stay_text_and_long_ones_fit_a_phone(sit_down, seen, check_screen):
    table = sit_down(PHONE, players=(MARKUP, LONG_NAME, "Cy", "Di"), rules="wespa")
    seen.sees("8D", "HUMAN")
    seen.sees("9F", "AXE")
    table.expect_totals(28, 41, 0, 0)
    expect(table.page.locator(".player-name").first).to_have_text(MARKUP)
    check_screen(table.page, "long-names")
    table.open_turn("AXE")
    check_screen(table.page, "long-turn")
    table.tap("Close")
    table.choose("More", "End the game", "End the game")
    expect(table.page.get_by_role("heading", level=1)).to_contain_text(LONG_NAME)
    check_screen(table.page, "long-result")
    assert table.page.locator("main img").count() == 0
    table.page.get_by_role("link", name="Games").click()
    expect(table.page.get_by_role("rowheader", name=MARKUP)).to_be_visible()
    check_screen(table.page, "long-games")


def test_scores_are_announced_and_are_spoken_once_when_asked(sit_down, seen):
    table = sit_down()
    table.page.evaluate("window.said = []; speechSynthesis.speak = ({text}) => said.push(text); null")
    seen.sees("8D", "HUMAN")
    expect(table.page.get_by_role("log")).to_have_text("Ann played HUMAN for 28.")
    table.choose("More", "This device")
    table.page.get_by_label("Speak scores").check()
    table.tap("Close")
    seen.propose(Pending(seen.sight("9F", "AXE")))
    table.tap("Make it final")
    table.expect_totals(28, 41)
    assert table.page.evaluate("said") == ["scores will be spoken.", "bo played axe for 41."]


def test_hints_show_only_at_a_table_that_turned_them_on(sit_down, check_screen):
    table = sit_down()
    table.tap("More")
    expect(table.dialog.get_by_role("button", name="Type a play")).to_be_visible()
    expect(table.dialog.get_by_role("button", name="Get a hint")).to_have_count(0)

    table = sit_down(hints=True)
    table.choose("More", "Get a hint")
    table.dialog.get_by_label("Rack").fill("ABERZ")
    table.tap("Best plays")
    expect(table.dialog.locator(".board .tile")).to_have_count(5)
    expect(table.dialog).to_contain_text("ZEBRA")
    check_screen(table.page, "hint")


def test_the_chosen_theme_outlasts_a_reload(sit_down):
    table = sit_down()
    table.tap("Dark theme")
    table.page.reload()
    expect(table.page.locator("html")).to_have_attribute("data-theme", "dark")


def test_the_screen_fits_its_camera(site, sit_down, check_screen):
    table = sit_down(PHONE)
    expect(table.page.get_by_role("button", name="Take a photo")).to_be_visible()
    expect(table.latest).not_to_contain_text("camera")

    state = table.page.request.get(f"{site.url}/api/camera").json()
    state |= {"camera": {"id": "demo", "kind": "demo", "name": "Demo"}, "state": "live"}
    state |= {"advice": ["Move the mug."], "unseen": ["A1", "B1"], "sleep_warning": "It may sleep."}
    table.page.route("**/api/camera", lambda route: route.fulfill(json=state))
    expect(table.page.get_by_text("Move the mug.")).to_be_in_viewport()
    expect(table.page.get_by_text("It may sleep.")).to_be_visible()
    expect(table.page.locator(".square.unseen")).to_have_count(2)
    expect(table.square("B1")).to_have_accessible_name("B1, hidden from the camera")
    expect(table.page.get_by_text("This is a demo")).to_be_visible()
    check_screen(table.page, "unseen")
    state["state"] = "ended"
    expect(table.page.get_by_text("The demo is over")).to_be_visible()
