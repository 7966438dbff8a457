"""A whole game by touch alone, once with single taps and once with every tap doubled."""

from playwright.sync_api import expect

from companion.tracking.proposals import Pending
from tests.browser.fingers import TouchedTable
from tests.browser.screens import PHONE
from tests.browser.table_page import Camera

MIDDLE_GAME = (
    "7G PANINO, 8L FLIP, I9 DIRTIER, 15H TRICKER, O12 SUQS, 10B GIGOT, 11E WYE, B10 GLAZED, 13B ZOYSIA, "
    "D1 HEREWiTH, N6 VAIVODE"
)
END_GAME = "3C TRUEMEN, L4 AEROFOIL, 8A NONHUMAN, K1 FJELD, 1K FUBAR, A14 TI"


def test_a_game_with_every_tap_doubled_has_the_sheet_of_one_with_single_taps(site, open_page):
    single, doubled = (
        play(TouchedTable(open_page(f"{site.url}/#/new", PHONE), doubled), Camera(site.table))
        for doubled in (False, True)
    )
    assert doubled == single
    assert len(site.table.past_games()) == 2


def play(table, camera):
    table.page.get_by_label("Name of player 1").fill("Ann")
    table.page.get_by_label("Name of player 2").fill("Bo")
    table.tap("Start the game")
    open_by_hand(table, camera)
    settle_a_challenge(table)
    for seen in MIDDLE_GAME.split(", "):
        camera.sees(*seen.split(), needs_review=seen.endswith(("WYE", "GLAZED")))
    answer_two_questions(table)
    table.press(table.square("D6"))
    table.tap("blank as I")
    expect(table.dialog).to_be_hidden()
    table.lay("C1", "AChOO")
    table.tap("Play for Ann")
    expect(table.composer).to_be_hidden()
    for seen in END_GAME.split(", "):
        camera.sees(*seen.split())
    table.tap("Yes, end the game")
    expect(table.page.get_by_role("heading", level=1)).to_contain_text("wins")
    expect(table.sheet.get_by_role("button")).to_have_count(26)
    cells = table.sheet.locator(".turn-name, .turn-label, .turn-score, .turn-total").all_text_contents()
    table.page.close()
    return cells


def open_by_hand(table, camera):
    table.choose("Exchange", "4 tiles")
    table.expect_turn("Bo")
    table.choose("Pass", "Bo passes")
    table.expect_turn("Ann")
    table.lay("D8", "HUMAN")
    table.tap("Play for Ann")
    table.expect_totals(28, 0)
    table.tap("Undo")
    table.expect_totals(0, 0)
    table.tap("Redo")
    table.expect_totals(28, 0)
    camera.propose(Pending(camera.sight("9F", "AXE")))
    table.tap("Make it final")
    table.expect_totals(28, 41)


def settle_a_challenge(table):
    table.lay("I8", "Z")
    table.tap("Play for Ann")
    table.expect_totals(48, 41)
    table.choose("Challenge", "Bo challenges")
    table.answer("Take it off")
    table.expect_totals(28, 41)


def answer_two_questions(table):
    """Each has its answer in the same place."""
    expect(table.questions).to_contain_text("1/2")
    table.tap("Keep it as it is")
    expect(table.questions).to_contain_text("GLAZED")
    table.tap("Keep it as it is")
    expect(table.questions).to_be_hidden()
