from playwright.sync_api import expect

from companion.tracking.proposals import Lifted, Misread, Pending, Puzzled
from tests.browser.screens import PHONE


def test_a_tournament_challenger_picks_the_words(sit_down, seen, check_screen):
    table = sit_down(rules="wespa")
    seen.sees("8D", "HUMAN")
    seen.sees("9F", "AXE")
    table.expect_totals(28, 41)
    table.tap("Challenge")
    table.dialog.get_by_label("MA", exact=True).uncheck()
    check_screen(table.page, "pick-words")
    table.tap("Ann challenges")
    table.answer("It's a word")
    table.expect_totals(28, 56)


def test_with_no_word_list_the_table_judges(sit_down, seen):
    table = sit_down()
    table.choose("More", "This table", "Word list", "None: we judge")
    expect(table.dialog).to_be_hidden()
    seen.sees("8D", "HUMAN")
    table.expect_totals(28, 0)
    table.choose("Challenge", "Bo challenges")
    expect(table.questions).to_contain_text("the table decides")
    table.answer("Take it off")
    expect(table.page.locator(".board .tile")).to_have_count(0)


def test_a_look_up_changes_nothing(site, sit_down, check_screen):
    table = sit_down(free_lookup=True)
    table.tap("Look up")
    table.dialog.get_by_role("textbox").fill("london")
    table.tap("Look it up")
    expect(table.dialog).to_contain_text("not acceptable")
    check_screen(table.page, "look-up")
    assert site.table.game.events == ()


def test_an_old_turn_is_retyped_or_given_an_agreed_score(sit_down, seen):
    table = sit_down()
    seen.sees("8D", "HUMAN")
    seen.sees("9F", "AXE")
    table.expect_totals(28, 41)
    table.open_turn("HUMAN")
    table.tap("Remove this turn")
    expect(table.dialog.get_by_role("alert")).to_contain_text("AXE")
    table.tap("Retype the play")
    table.dialog.get_by_label("Whole word").fill("ROMAN")
    table.tap("Score it")
    table.expect_totals(16, 41)
    table.open_turn("AXE")
    table.tap("Agree a score")
    table.dialog.get_by_role("spinbutton").fill("40")
    table.tap("Use this score")
    table.expect_totals(16, 40)


def test_a_tile_that_the_camera_missed_joins_its_play(sit_down, seen):
    table = sit_down()
    seen.sees("8D", "HUMAN")
    table.expect_totals(28, 0)
    table.square("I8").click()
    table.choose("A tile was missed here", "S")
    table.expect_totals(30, 0)


def test_the_cameras_questions_wait_and_take_one_tap(sit_down, seen, check_screen):
    table = sit_down()
    seen.sees("8D", "HUMAN", needs_review=True)
    seen.sees("9F", "AXE")
    table.expect_totals(28, 41)
    seen.propose(Misread((8, 6), "P"))
    table.tap("2/2: show the next question")  # the one being read stayed
    check_screen(table.page, "questions")
    table.tap("It is P")
    table.expect_totals(28, 21)
    table.tap("Keep it as it is")
    expect(table.questions).to_be_hidden()
    seen.propose(Lifted())
    table.tap("It was challenged off")
    table.expect_totals(28, 0)
    table.expect_turn("Ann")
    expect(table.questions).to_be_hidden()


def test_a_board_that_fits_nothing_is_taken_as_it_is_with_typed_totals(sit_down, seen, check_screen):
    table = sit_down(PHONE)
    seen.propose(Puzzled("These tiles are not in one line.", {(7, 7): "A", (7, 8): "T", (8, 7): "X"}))
    expect(table.questions.get_by_role("button", name="Take the board as it is now")).to_be_visible()
    table.tap("Type the totals too")
    table.dialog.get_by_label("Ann’s total").fill("120")
    table.dialog.get_by_label("Bo’s total").fill("95")
    table.dialog.get_by_label("Whose turn").select_option("Bo")
    check_screen(table.page, "totals")
    table.tap("Take the board")
    table.expect_totals(120, 95)
    table.expect_turn("Bo")
    expect(table.page.locator(".board .tile")).to_have_text(list("ATX"))

    table.choose("More", "Put things right", "Totals so far")
    table.dialog.get_by_label("Bo’s total").fill("99")
    table.tap("Use these totals")
    table.expect_totals(120, 99)


def test_three_players_hand_out_the_last_tiles(site, sit_down, seen, check_screen):
    table = sit_down(PHONE, players=("Ann", "Bo", "Cy"))
    lost = list(site.table.game.unseen)
    for tile in "MUZJIKS" + "QVEAAAA" + "EEEEEET":
        lost.remove(tile)
    table.choose("More", "Put things right", "Missing tiles")
    table.dialog.get_by_role("textbox").fill("".join(lost))
    table.tap("Save")
    expect(table.page.locator(".bag")).to_have_text("The bag is empty")
    seen.sees("8D", "MUZJIKS")
    table.expect_totals(114, 0, 0)

    table.tap("Enter the racks")
    pool = table.dialog.get_by_role("group", name="Tiles to hand out")
    for tile in "QVEAAAA" + "EEEEEET":  # a full rack passes the rest on to the next player
        pool.get_by_role("button", name=tile).first.click()
        if tile == "V":
            check_screen(table.page, "hand-out")
    expect(table.dialog.locator(".adjustments strong")).to_have_text(["+26", "−19", "−7"])
    table.tap("Is any legal play left?")
    expect(table.dialog).to_contain_text("Yes")
    table.tap("End the game", table.dialog)
    table.expect_totals(140, -19, -7)
    table.tap("Undo")
    table.expect_totals(114, 0, 0)


def test_a_blank_is_asked_about_only_when_a_challenge_needs_its_letter(sit_down, seen):
    table = sit_down(PHONE)
    seen.sees("8D", "HUmAN")
    table.expect_totals(22, 0)
    expect(table.questions).to_be_hidden()
    table.choose("Challenge", "Bo challenges")
    table.choose("Choose its letter", "blank as M")
    expect(table.questions).to_contain_text("HUMAN")
    table.answer("It's a word")
    expect(table.questions).to_be_hidden()


def test_a_play_goes_to_any_of_four_players(sit_down, seen):
    table = sit_down(PHONE, players=("Ann", "Bo", "Cy", "Di"))
    seen.sees("8D", "HUMAN", needs_review=True)
    table.choose("Someone else’s play?", "That was Cy’s")
    table.expect_totals(0, 0, 28, 0)


def test_a_challenge_still_goes_through_when_its_play_becomes_final_meanwhile(sit_down, seen):
    table = sit_down()
    seen.propose(Pending(seen.sight("8D", "HUMAN")))
    table.tap("Challenge")
    seen.sees("8D", "HUMAN")
    table.expect_totals(28, 0)
    table.tap("Bo challenges")
    expect(table.questions).to_contain_text("Let it stand")
