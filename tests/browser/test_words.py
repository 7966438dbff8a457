from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.browser.table_page import upload


def test_the_table_allows_a_word_and_later_verdicts_say_so(sit_down, check_screen):
    table = sit_down(PHONE)
    dialog = table.dialog
    table.lay("H8", "ZORBY")
    table.tap("Play for Ann")
    table.choose("More", "This table", "Our words", "ZORBY")
    dialog.get_by_label("In later games too").check()
    table.tap("Allow it")
    expect(dialog.get_by_role("listitem")).to_contain_text("ZORBY Always allowed")
    dialog.get_by_label("Words may be looked up").check()
    check_screen(table.page, "our-words")
    table.tap("Close")

    table.tap("Look up")
    dialog.get_by_role("textbox").fill("zorby cats")
    table.tap("Look it up")
    expect(dialog).to_contain_text("That counts ZORBY, which the table agreed to allow.")
    expect(dialog).to_contain_text("CATS (CAT) a small domesticated")
    link = "https://en.wiktionary.org/w/index.php?search=zorby"
    expect(dialog.get_by_role("link")).to_have_attribute("href", link)
    check_screen(table.page, "look-up")
    table.tap("Close")

    table.choose("More", "This table", "Our words", "Forget")
    expect(dialog.get_by_role("listitem")).to_have_count(0)


def test_an_added_list_shows_what_was_read_and_gives_meanings_after_a_challenge(site, sit_down, check_screen):
    table = sit_down(PHONE)
    table.choose("More", "This table", "Word list")
    upload(table.page, "Add a word list", "Club.txt", "Our list\nAXE\nHUMAN\nZEBRA\n")
    expect(table.dialog).to_contain_text("3 words were read, such as AXE, HUMAN, ZEBRA.")
    expect(table.dialog).to_contain_text("taken for a heading")
    check_screen(table.page, "added-list")
    with table.page.expect_response("**/api/game/word-list"):
        table.tap("Binding")
    assert site.table.current().word_list.official

    table.lay("H8", "ZEBRA")
    table.tap("Play for Ann")
    with table.page.expect_response("**/api/game/challenge"):
        table.choose("Challenge", "Bo challenges")
    table.open_turn("ZEBRA")
    expect(table.dialog).to_contain_text("black-and-white stripes")
    check_screen(table.page, "meaning")


def test_the_study_page_has_every_list_and_the_family_filter(site, open_page):
    page = open_page(f"{site.url}/study")
    page.get_by_label("Word list").select_option("Built-in Swedish")
    expect(page.get_by_text("ÖL", exact=True).first).to_be_visible()
    with page.expect_response("**/family-filter"):
        page.get_by_label("Hide offensive words").check()
    assert site.table.word_library.decided.decisions().family_filter
