"""Plays that are typed: on the board, and in the form."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_the_form_shows_its_tiles_and_score_and_takes_a_capitalised_word_as_plain_tiles(
    sit_down, check_screen
):
    table = sit_down(PHONE)
    table.choose("More", "Type a play")
    table.dialog.get_by_label("Square").fill("8G")
    table.dialog.get_by_label("Whole word").fill("Now")
    expect(table.dialog.get_by_role("status")).to_have_text("NOW for 12")
    table.tap("W", table.dialog)
    expect(table.dialog.get_by_role("status")).to_have_text("NOw for 4")
    check_screen(table.page, "typed")
    table.tap("Play for Ann")
    table.expect_totals(4, 0)


def test_enter_plays_the_word_after_a_click_on_across(sit_down):
    table = sit_down()
    table.square("H8").click()
    table.page.keyboard.type("za")
    table.tap("Across")
    table.page.keyboard.press("Enter")
    expect(table.square("H9")).to_have_accessible_name("H9, A, last play")


def test_letters_past_the_edge_are_kept_until_the_word_is_moved(sit_down):
    table = sit_down()
    table.lay("M8", "ZEBRA")
    expect(table.composer).to_contain_text("2 tiles run past the edge")
    expect(table.page.get_by_role("button", name="Play for Ann")).to_be_disabled()
    table.square("D8").click()
    table.tap("Play for Ann")
    table.expect_totals(52, 0)


def test_the_table_can_let_a_typed_word_stand_that_the_list_refuses(sit_down):
    table = sit_down(challenge="void")
    table.lay("G8", "ZQ")
    table.choose("Play for Ann", "Let it stand")
    table.expect_totals(40, 0)


def test_an_error_goes_once_the_player_moves_on(sit_down):
    table = sit_down()
    table.lay("A1", "ZA")
    table.tap("Play for Ann")
    expect(table.page.locator("#toast")).to_contain_text("star")
    table.square("H8").click()
    assert table.page.locator("#toast").text_content() == ""
