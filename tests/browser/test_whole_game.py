"""One game from the names to the rematch, with everything that a table argues about."""

import pytest
from playwright.sync_api import expect

from companion.records import import_game
from companion.tracking.proposals import Pending
from tests.browser.screens import LAPTOP, PHONE
from tests.browser.table_page import Camera, TablePage


@pytest.mark.parametrize(("size", "theme"), [(PHONE, "dark"), (LAPTOP, "light")], ids=["phone", "laptop"])
def test_a_whole_game(site, open_page, check_screen, size, theme):
    table, camera = TablePage(open_page(site.url, size, theme)), Camera(site.table)

    def check(name):
        check_screen(table.page, name)

    start(table, check)
    tap_in_the_first_play(table, check)
    make_a_pending_play_final(table, camera, check)
    challenge_a_phoney_off(table, check)
    challenge_a_good_play(table, camera)
    correct_a_tile_three_turns_back(table, camera, check)
    put_in_a_missed_pass(table, camera)
    play_both_blanks(table, camera, check)
    end(table, camera, check)
    look_back(table, check)
    play_again(table, check)


def start(table, check):
    table.page.get_by_label("Name of player 1").fill("Ann")
    table.page.get_by_label("Name of player 2").fill("Bo")
    check("start")
    table.tap("Start the game")
    table.expect_turn("Ann")
    expect(table.page.get_by_role("list", name="Totals").get_by_text("Bo")).to_be_visible()
    expect(table.page.locator(".bag")).to_have_text("86 tiles in the bag")


def tap_in_the_first_play(table, check):
    table.lay("D8", "HUMAN")
    expect(table.composer).to_contain_text("HUMAN for 28")
    check("typing")
    table.tap("Play for Ann")
    table.expect_totals(28, 0)


def make_a_pending_play_final(table, camera, check):
    camera.propose(Pending(camera.sight("9F", "AXE")))
    expect(table.square("G9")).to_have_accessible_name("G9, X, pending")
    expect(table.latest).to_contain_text("AXE 18 · MA 4 · AX 17 · NE 2")
    table.expect_totals(28, 0)
    check("pending")
    table.tap("Make it final")
    table.expect_totals(28, 41)
    expect(table.square("G9")).to_have_accessible_name("G9, X, last play")

    table.tap("How is that 41?")
    expect(table.dialog.locator(".sum")).to_have_text(["18", "4", "17", "2", "41"])
    expect(table.dialog.locator(".play-photo img")).to_have_js_property("naturalWidth", 640)
    check("turn")
    table.tap("Close")


def challenge_a_phoney_off(table, check):
    table.lay("I8", "Z")
    table.tap("Play for Ann")
    table.expect_totals(48, 41)
    table.tap("Challenge")
    check("challenge")
    table.tap("Bo challenges")
    expect(table.questions).to_contain_text("Not in our list")
    table.expect_totals(48, 41)
    check("verdict")
    table.answer("Take it off")
    table.expect_totals(28, 41)
    expect(table.square("I8")).to_have_accessible_name("I8")
    table.expect_turn("Bo")


def challenge_a_good_play(table, camera):
    camera.sees("7G", "PANINO")
    table.expect_totals(28, 71)
    table.choose("Challenge", "Ann challenges")
    expect(table.questions).to_contain_text("is acceptable")
    table.answer("It's a word")
    table.expect_turn("Bo")
    table.expect_totals(28, 71)


def correct_a_tile_three_turns_back(table, camera, check):
    camera.sees("8L", "ELIP", likeliest={(7, 11): ("E", "F", "B", "P")})
    for at, word in [("I9", "DIRTIER"), ("15H", "TRICKER"), ("O12", "SUQS")]:
        camera.sees(at, word)
    table.expect_totals(187, 149)
    table.square("L8").click()
    likeliest = table.dialog.get_by_role("group", name="Likeliest tiles").get_by_role("button")
    expect(likeliest).to_have_text(["F", "B", "P"])
    check("square")
    likeliest.first.click()
    table.expect_totals(187, 173)
    table.open_turn("FLIP")
    expect(table.dialog.get_by_role("heading", name="Corrections")).to_be_visible()
    table.tap("Close")


def put_in_a_missed_pass(table, camera):
    camera.sees("10B", "GIGOT")
    table.expect_totals(187, 193)
    expect(table.latest).not_to_contain_text("That was")  # nobody doubts it
    table.choose("How is that 20?", "That was Ann’s")
    table.expect_totals(207, 173)
    expect(table.sheet.get_by_role("button").nth(1)).to_contain_text("BoPass")


def play_both_blanks(table, camera, check):
    for at, word in [("11E", "WYE"), ("B10", "GLAZED"), ("13B", "ZOYSIA"), ("D1", "HEREWiTH")]:
        camera.sees(at, word)
    camera.sees("N6", "VAIVODE")
    table.expect_totals(331, 274)
    expect(table.questions).to_be_hidden()
    table.square("D6").click()
    expect(table.dialog.locator(".tile-key")).to_have_text(list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    check("blank")
    table.tap("blank as I")
    expect(table.square("D6")).to_have_accessible_name("D6, blank as I")

    table.lay("C1", "AChOO")
    table.tap("Play for Ann")
    table.expect_totals(361, 274)


def end(table, camera, check):
    last_plays = "3C TRUEMEN, L4 AEROFOIL, 8A NONHUMAN, K1 FJELD, 1K FUBAR, A14 TI"
    for play in last_plays.split(", "):
        camera.sees(*play.split())
    table.expect_totals(440, 372)
    expect(table.questions).to_contain_text("Ann +6, Bo −6")
    check("ending")
    table.tap("Yes, end the game")
    table.expect_totals(446, 366)
    expect(table.page.get_by_role("heading", level=1)).to_contain_text("Ann wins")


def look_back(table, check):
    page = table.page
    expect(page.get_by_role("img", name="ending at Ann 446, Bo 366")).to_be_visible()
    expect(page.locator(".replay .tile")).to_have_count(97)
    check("result")
    page.locator(".highlights").get_by_role("button", name="DIRTIER").first.click()
    expect(table.square("I9")).to_have_accessible_name("I9, D, last play")
    check("replay")
    table.tap("First turn")
    table.tap("Next turn")
    expect(page.locator(".replay .tile")).to_have_text(list("HUMAN"))

    table.tap("Downloads")
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON").click()
    assert import_game(download.value.path().read_bytes(), "game.json").game.totals == (446, 366)
    check("downloads")
    table.tap("Close")


def play_again(table, check):
    page = table.page
    table.tap("Rematch")
    table.expect_turn("Bo")
    table.expect_totals(0, 0)
    check("empty")
    page.get_by_role("link", name="Games").click()
    expect(page.get_by_role("row", name="Ann").get_by_role("cell")).to_have_text(["1", "0", "0", "446"])
    check("games")
    page.get_by_role("link", name="Rules").click()
    expect(page.locator(".answers")).to_contain_text("next turn")
    check("rules")
