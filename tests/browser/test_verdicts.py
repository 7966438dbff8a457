"""A dispute from start to finish on a phone, in three languages; the word judge; the column picker."""

import pytest
from playwright.sync_api import expect

from companion.messages import Message, languages
from companion.rules import RULE_PRESETS
from companion.table import commands
from tests.browser.screens import PHONE, SMALL_PHONE
from tests.browser.table_page import TablePage

CLIPPED = "parts => parts.filter(part => part.scrollHeight > part.clientHeight + 1).length"


@pytest.mark.parametrize(("language", "size"), [("en", PHONE), ("de", SMALL_PHONE), ("pl", PHONE)])
def test_each_verdict_takes_three_taps_and_fits_a_phone(site, open_page, check_screen, language, size):
    def say(key, **facts):
        return languages.wording(language)(Message(key, facts))

    def dispute(word, finding, mode="double"):
        rules = RULE_PRESETS["box"].with_settings(challenge=mode, free_lookup=True)
        site.table.new_game(["Ann", "Bo"], rules=rules)
        site.table.run(commands.Play(at="8H", word=word))
        expect(page.locator(".board .tile")).to_have_count(len(word))
        table.choose(say("page_table.challenge"), say("page_table.challenges", name="Bo"))
        expect(page.locator(".finding-line")).to_have_text(say(f"verdict.finding_{finding}", count=1))
        check_screen(page, f"{language}-{finding}-{mode}")
        assert page.locator(".question-text, .question-taps").evaluate_all(CLIPPED) == 0

    page = open_page(site.url, size, locale=language)
    table, card = TablePage(page), page.locator(".question")
    dispute("ZQ", "not_a_word")
    table.tap(say("dispute.take_off", name="Ann", points="40"))
    table.expect_totals(0, 0)

    dispute("ZEBRA", "word")
    expect(card).to_contain_text("stripes")
    table.tap(say("dispute.word_turn_lost", name="Bo"))
    expect(card).to_be_hidden()
    assert site.table.game.to_move == 0

    dispute("ZEN", "word", "free")
    table.tap(say("page_table.dismiss"))
    expect(card).to_be_hidden()

    dispute("ZORBO", "not_in_list")
    table.tap(say("dispute.let_stand"))
    expect(card).to_contain_text(say("page_words.remember", words="ZORBO"))
    check_screen(page, f"{language}-remember")
    table.tap(say("page_words.for_good"))
    expect(card).to_be_hidden()
    assert site.table.game.to_move == 1

    table.tap(say("page_words.look_up"))
    page.keyboard.type("zorbo\n")
    expect(page.locator(".finding-line")).to_have_text(say("verdict.finding_word", count=1))
    check_screen(page, f"{language}-look-up")


def test_a_club_picks_its_lists_column_and_judges_by_it(grey_site, open_page, check_screen):
    table = TablePage(page := open_page(f"{grey_site.url}/#/new", PHONE))
    with page.expect_file_chooser() as chooser:
        table.tap("Add a word list")
    file = {"name": "Club.csv", "mimeType": "text/csv", "buffer": b"ann,cat\nbo,zorb\ncy,axe\n"}
    chooser.value.set_files(file)
    expect(table.dialog.get_by_role("alert")).to_contain_text("which column")
    table.dialog.get_by_role("combobox", name="Words").select_option("Column 2")
    expect(table.dialog).not_to_contain_text("which column")
    expect(table.dialog.locator(".chosen")).to_have_text(["cat", "zorb", "axe"])
    check_screen(page, "columns")
    table.choose("Read the list", "Binding")
    expect(page.get_by_role("button", name="Remove this list")).to_be_visible()
    grey_site.table.new_game(["Ann", "Bo"], word_list="Club")
    table.expect_turn("Ann")
    page.goto(f"{grey_site.url}/#/new")
    table.tap("Remove this list")
    expect(table.dialog).to_contain_text("One game uses this list")

    page.goto(f"{grey_site.url}/judge")
    table.tap("Put it on a tablet")
    link = table.dialog.get_by_role("textbox").input_value()
    check_screen(page, "judge-link")
    tablet = open_page(link, {"width": 768, "height": 1024})
    for words, headline in {
        "cat zorb": "They are all words",
        "cat ann": "At least one is not a word",
    }.items():
        tablet.get_by_role("textbox").fill(words)
        tablet.keyboard.press("Enter")
        expect(tablet.locator(".finding-line")).to_have_text(headline)
        check_screen(tablet, f"judge-{words[-3:]}")
