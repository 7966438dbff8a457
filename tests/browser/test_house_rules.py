import re

from playwright.sync_api import expect

from companion.messages import Message
from companion.rules import Board, place_word
from companion.tracking.proposals import Doubt, Puzzled, Rival, Trouble
from tests.browser.screens import SMALL_PHONE
from tests.browser.table_page import TablePage

SIX = ("Ann", "Bo", "Christopher", "Di", "Eduardo", "Flo")
GUESS = {"needs_review": True, "doubt": Doubt.NOT_SEEN_APART}


def test_a_game_with_a_swapped_blank_a_late_joiner_and_a_target(site, open_page, seen, check_screen):
    page = open_page(site.url, SMALL_PHONE)
    table = TablePage(page)
    page.get_by_label("Name of player 1").fill("Ann")
    page.get_by_label("Name of player 2").fill("Bo")
    table.tap("Head starts")
    page.get_by_label("Head start of player 2").fill("30")
    check_screen(page, "head-starts")
    page.get_by_text("House rules and the clock").click()
    page.get_by_label("may be swapped").check()
    page.get_by_label("Score that ends the game").fill("75")
    table.tap("Save these rules")
    page.get_by_label("Name for these rules").fill("Gran's <rules>")
    table.tap("Save", table.dialog)
    expect(page.get_by_role("combobox", name="Rules")).to_have_value("Gran's <rules>")
    table.tap("Start the game")
    table.expect_totals(0, 30)

    seen.sees("8D", "hUMAN")
    table.expect_totals(12, 30)
    table.press(table.square("D8"))
    check_screen(page, "swap")
    table.tap("Swap it for a real tile", table.dialog)
    table.tap("H", table.dialog)
    expect(table.latest).to_contain_text("The blank on D8 was swapped for a real H.")
    table.choose("More", "This table", "Join or leave")
    page.get_by_label("Name of the new player").fill("Cy")
    page.get_by_label("Starting score").fill("40")
    table.tap("Join the game", table.dialog)
    table.expect_totals(12, 30, 40)
    seen.sees("D4", "TORCH")
    table.expect_turn("Cy")
    seen.sees("9F", "AXE")
    expect(table.questions).to_contain_text("The target of 75 has been reached.")
    table.press(table.questions.get_by_role("button", name="Yes"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("Cy wins, 81 to 50.")

    page.goto(f"{site.url}/#/rules")
    expect(page.get_by_role("heading", level=1)).to_have_text("Gran's <rules>")
    expect(page.get_by_role("definition")).to_have_text(["Yes", "75"])
    check_screen(page, "saved-rules")
    page.goto(f"{site.url}/#/new")
    expect(page.get_by_role("combobox", name="Rules")).to_have_value("Gran's <rules>")
    page.locator("main").get_by_role("combobox", name="Tiles").select_option("Catalan")
    expect(page.locator(".start-options .notice")).to_contain_text("L·L")


def test_six_players_one_of_whom_leaves_with_a_timer_for_each_turn(sit_down, seen, check_screen):
    table = sit_down(SMALL_PHONE, SIX, turn_seconds=600, target_score=300)
    timer = table.page.get_by_role("timer", name="Time left in this turn")
    expect(timer).to_have_text(re.compile(r"^9:5\d$"))
    seen.sees("8D", "HUMAN")
    table.choose("More", "This table", "Join or leave")
    check_screen(table.page, "join-or-leave")
    table.tap("Bo leaves", table.dialog)
    table.expect_turn("Christopher")
    check_screen(table.page, "six-players")
    table.choose("More", "End the game")
    expect(table.dialog.locator(".rack-row")).to_have_count(5)


def test_the_timer_says_when_it_runs_out(sit_down, check_screen):
    table = sit_down(SMALL_PHONE, SIX, turn_seconds=3, target_score=300, clock_minutes=10)
    table.choose("Pass", "Ann passes")
    expect(table.page.locator("#announcements")).to_contain_text("Bo’s time is up.")
    expect(table.page.get_by_role("timer", name="Time left in this turn")).to_have_text("Time is up")
    check_screen(table.page, "time-up")


def test_plays_not_seen_apart_are_put_right_by_a_tap_or_by_typing(sit_down, seen, check_screen):
    table = sit_down(SMALL_PHONE)
    seen.sees("8D", "HUMAN")
    seen.guesses("9F AXE", "D4 TORCH")
    table.expect_totals(48, 41)
    check_screen(table.page, "other-orders")
    table.tap("Bo: TORCH 20, then Ann: AXE 41")
    table.expect_totals(69, 20)
    e, s = {(8, 3): "E"}, {(9, 3): "S"}
    seen.sees("D4", "TORCHES", **GUESS, rivals=(Rival((frozenset(e | s),), ((e, 1), (s, 0))),))
    table.tap("Type what was played")
    table.tap("Add a play", table.dialog)
    for place, word in ((1, "torche"), (2, "torches")):
        play = table.dialog.get_by_role("group", name=f"Play {place}")
        play.get_by_role("textbox").first.fill("D4")
        play.get_by_role("textbox").last.fill(word)
    check_screen(table.page, "plays-together")
    table.tap("Score them", table.dialog)
    table.expect_totals(81, 31)
    table.expect_turn("Bo")


def test_a_board_in_play_goes_on_with_its_totals_and_whose_turn_it_is(site, sit_down, seen, check_screen):
    table = sit_down(SMALL_PHONE)
    tiles = place_word(Board(), "8D", "HUMAN", site.table.game.tile_set)
    seen.propose(Puzzled(Message("tracking.underway", {"count": 5}), tiles, Trouble.UNDERWAY))
    expect(table.questions).to_contain_text("already 5 tiles")
    check_screen(table.page, "underway")
    table.tap("Go on from here")
    table.dialog.get_by_label("Ann’s total").fill("28")
    tiles = {**tiles, (8, 5): "A", (8, 6): "X", (8, 7): "E"}
    seen.propose(Puzzled(Message("tracking.underway", {"count": 8}), tiles, Trouble.GOING_ON))
    expect(table.dialog).to_contain_text("3 more tiles have been laid since you opened this.")
    expect(table.dialog.get_by_label("Ann’s total")).to_have_value("28")
    check_screen(table.page, "laid-meanwhile")
    table.dialog.get_by_role("spinbutton").first.fill("28")
    table.dialog.get_by_role("combobox").select_option("Bo")
    table.press(table.dialog.locator("button.primary"))
    table.expect_totals(28, 0)
    table.expect_turn("Bo")
    assert site.table.game.board.tiles == tiles
