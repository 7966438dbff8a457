from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.browser.table_page import TablePage, upload

OLD_SET = """name = "Our old set"
[tiles]
"A" = { count = 30, points = 2 }
"T" = { count = 30, points = 7 }
"?" = { count = 2, points = 0 }
"""


def test_the_draw_orders_the_players_and_the_choices_are_remembered(site, open_page, check_screen):
    page = open_page(site.url, PHONE)
    table = TablePage(page)
    table.tap("Add a player")
    for seat, name in enumerate(["Ann", "Bo", "Cy"], start=1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    page.locator("main").get_by_role("combobox", name="Tiles").select_option("German")
    expect(page.get_by_role("img", name="Tile values")).to_contain_text("Y")
    page.get_by_label("When a challenged play is good").select_option("Challenger loses 10")
    table.tap("Draw for first")
    first = page.locator(".start-players strong").inner_text().split()[0]
    check_screen(page, "draw")
    page.get_by_text("House rules and the clock").click()
    page.get_by_label("Minutes on each clock").fill("15")
    check_screen(page, "settings")
    table.tap("Start the game")
    table.expect_turn(first)

    game = site.table.game
    assert sorted(game.players) == ["Ann", "Bo", "Cy"]
    assert (game.tile_set.name, game.rules.challenge, game.rules.clock_minutes) == ("German", "minus-ten", 15)
    page.goto(f"{site.url}/#/new")
    expect(page.get_by_label("Name of player 3")).to_have_value(game.players[2])
    expect(page.locator("main").get_by_role("combobox", name="Tiles")).to_have_value("German")
    expect(page.get_by_label("When a challenged play is good")).to_have_value("Challenger loses 10")


def test_a_table_brings_its_own_tiles_and_words_and_a_refusal_loses_nothing(site, open_page):
    page = open_page(site.url)
    table, toast = TablePage(page), page.locator("#toast")
    page.get_by_label("Name of player 1").fill("Ann")
    page.get_by_label("Name of player 2").fill("ann")
    upload(page, "Add a tile set", "old.toml", "[tiles\n")
    expect(toast).to_contain_text("line 1")
    upload(page, "Add a tile set", "old.toml", OLD_SET)
    expect(page.locator("main").get_by_role("combobox", name="Tiles")).to_have_value("Our old set")
    upload(page, "Add a word list", "Family.txt", "TAT to make lace\nAT\n")
    table.tap("Binding")
    expect(page.get_by_label("Word list")).to_have_value("Family")
    page.get_by_label("Words may be looked up").check()
    table.tap("Start the game")
    expect(toast).to_contain_text("name")
    page.get_by_label("Name of player 2").fill("Bo")
    table.tap("Start the game")

    table.lay("H8", "TAT")
    table.tap("Play for Ann")
    table.expect_totals(32, 0)
    table.tap("Look up")
    table.dialog.get_by_role("textbox").fill("tat")
    table.tap("Look it up")
    expect(table.dialog).to_contain_text("to make lace")

    page.goto(f"{site.url}/#/new")
    upload(page, "Add a word list", "Wrong.txt", "TA\n")
    table.tap("Advisory")
    expect(page.get_by_label("Word list")).to_have_value("Wrong")
    table.choose("Remove this list", "Remove it")
    expect(table.dialog).to_be_hidden()
    expect(page.get_by_label("Word list")).not_to_contain_text("Wrong")
    expect(page.get_by_label("Word list")).to_contain_text("Family")


def test_a_preset_keeps_a_typed_clock_and_a_new_tile_set_keeps_the_word_list(site, open_page):
    page = open_page(site.url)
    page.get_by_text("House rules and the clock").click()
    page.get_by_label("Minutes on each clock").fill("7")
    page.get_by_role("combobox", name="Rules").select_option("International tournament")
    expect(page.get_by_label("When a challenged play is good")).to_have_value("Player gains 5 a word")
    expect(page.get_by_label("Minutes on each clock")).to_have_value("7")

    upload(page, "Add a word list", "Family.txt", "TAT\nAT\n")
    page.get_by_role("button", name="Advisory").click()
    expect(page.get_by_label("Word list")).to_have_value("Family")
    upload(page, "Add a tile set", "old.toml", OLD_SET)
    expect(page.locator("main").get_by_role("combobox", name="Tiles")).to_have_value("Our old set")
    expect(page.get_by_label("Word list")).to_have_value("Family")
