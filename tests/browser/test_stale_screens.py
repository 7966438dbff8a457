"""What is open while another device plays on follows the game or closes, and keeps what was typed."""

import pytest
from playwright.sync_api import expect

from companion.table import commands
from companion.tracking.proposals import Pending
from tests.browser.screens import PHONE
from tests.browser.table_page import TablePage

FINISHED = ">Cy: HUMAN 8D HUMAN +28 28\n>Di: AXE 9F AXE +41 41\n>Di: (Q) +20 61\n"


def post(page, site, path, **body):
    answer = page.request.post(f"{site.url}/api/{path}", data=body)
    assert answer.ok, answer.text()
    return answer.json()


def imported(page, site, record):
    return page.request.post(f"{site.url}/api/games/import?name=a.gcg&tiles=en", data=record).json()["id"]


def test_a_dialog_about_one_turn_closes_when_the_turn_is_over(site, sit_down, seen):
    table = sit_down()
    seen.sees("8D", "HUMAN")
    table.expect_turn("Bo")
    plays = {"Pass": ("9F", "AXE"), "Exchange": ("7G", "PANINO"), "Challenge": ("8L", "FLIP")}
    for action, play in plays.items():
        table.tap(action)
        expect(table.dialog).to_be_visible()
        seen.sees(*play)
        expect(table.dialog).to_be_hidden()
        expect(table.page.locator("#toast")).to_contain_text(play[1])


def test_a_typed_play_names_its_player_and_follows_the_turn(site, sit_down):
    table = sit_down(PHONE)
    table.choose("More", "Type a play")
    table.dialog.get_by_label("Square").fill("9F")
    table.dialog.get_by_label("Whole word").fill("AX")
    expect(table.dialog.get_by_role("button", name="Play for Ann")).to_be_visible()
    post(table.page, site, "game/plays", at="8D", word="HUMAN")
    expect(table.dialog.get_by_role("alert")).to_have_text("Ann played HUMAN for 28.")
    table.page.keyboard.type("E")
    expect(table.dialog.get_by_role("status")).to_have_text("AXE for 41")
    table.tap("Play for Bo")
    table.expect_totals(28, 41)


def test_a_hint_is_found_again_after_the_other_devices_play(sit_down, seen):
    table = sit_down(hints=True)
    table.choose("More", "Get a hint")
    table.dialog.get_by_label("Rack").fill("AXE")
    table.tap("Best plays")
    best = table.dialog.locator(".study-plays li").first
    expect(best).to_contain_text("20")
    seen.propose(Pending(seen.sight("8D", "HUMAN")))
    expect(table.dialog).to_contain_text("still pending")
    expect(best).to_be_hidden()
    table.tap("Make it final", table.dialog)
    expect(table.dialog.get_by_role("heading")).to_have_text("Hint for Bo")
    expect(best).to_have_text("9FAXE41")


def test_totals_follow_the_game_except_where_they_were_typed(sit_down, seen):
    table = sit_down()
    table.choose("More", "Put things right", "Totals so far")
    table.dialog.get_by_label("Bo’s total").fill("100")
    seen.sees("8D", "HUMAN")
    expect(table.dialog.get_by_label("Ann’s total")).to_have_value("28")
    table.tap("Use these totals")
    table.expect_totals(28, 100)
    table.expect_turn("Bo")


def test_an_open_turn_follows_its_correction_and_closes_when_it_is_undone(site, sit_down, seen):
    table = sit_down()
    seen.sees("8D", "HUMAN")
    table.open_turn("HUMAN")
    post(table.page, site, "game/square", row=7, col=3, tile="B")
    expect(table.dialog.get_by_role("heading", level=2)).to_contain_text("BUMAN")
    for _ in range(2):
        post(table.page, site, "game/undo")
    expect(table.dialog).to_be_hidden()


def test_the_ending_keeps_its_racks_and_counts_a_later_play(sit_down, seen):
    table = sit_down()
    table.choose("More", "End the game", "Q")
    seen.sees("8D", "HUMAN")
    expect(table.dialog.get_by_role("status")).to_contain_text("18")
    table.tap("End the game", table.dialog)
    table.expect_totals(18, 0)


def test_undo_takes_no_tap_just_after_another_devices_undo(site, sit_down, seen):
    table = sit_down()
    seen.sees("8D", "HUMAN")
    seen.sees("9F", "AXE")
    table.expect_totals(28, 41)
    undo = table.page.get_by_role("button", name="Undo")
    undo.evaluate(
        """undo => new MutationObserver(() => {
            if (undo.title.includes("HUMAN")) window.atFirst ??= getComputedStyle(undo).pointerEvents;
        }).observe(undo, { attributes: true })"""
    )
    post(table.page, site, "game/undo")
    table.expect_totals(28, 0)
    assert table.page.evaluate("atFirst") == "none"
    table.tap("Undo")
    table.expect_totals(0, 0)


def test_the_start_screen_keeps_what_was_typed_and_offers_what_was_added_elsewhere(site, open_page):
    page = open_page(f"{site.url}/#/new")
    table, name = TablePage(page), page.get_by_label("Name of player 1")
    name.fill("Ann")
    table.tap("Head starts")
    page.get_by_label("Head start of player 2").fill("30")
    page.get_by_role("combobox", name="Tiles").select_option("German")
    page.get_by_role("link", name="Rules").click()
    expect(page.locator(".answers")).to_be_visible()
    page.go_back()
    page.reload()
    expect(name).to_have_value("Ann")

    post(page, site, "saved-rules", name="Ours", settings={"bingo_bonus": 20})
    page.get_by_role("combobox", name="Rules").select_option("Ours")
    page.get_by_text("House rules and the clock").click()
    table.tap("Save these rules")
    expect(table.dialog).to_contain_text("Head starts belong to the players")
    table.tap("Close")
    table.tap("Start the game")
    table.expect_totals(0, 30)
    game = site.table.game
    assert (game.players[0], game.tile_set.name, game.rules.bingo_bonus) == ("Ann", "German", 20)


def test_rules_are_those_of_the_game_on_show(site, sit_down):
    page = sit_down(rules="naspa").page
    page.goto(f"{site.url}/#/games/{imported(page, site, FINISHED)}")
    expect(page.locator(".result")).to_be_visible()
    page.get_by_role("link", name="Rules").click()
    expect(page.get_by_text("Rules of the game of Cy and Di")).to_be_visible()


def test_a_replay_keeps_each_rack_to_its_turn_and_searches_without_a_word_that_came_off(site, open_page):
    page = open_page(site.url)
    record = ">Ann: AHMNU 8D HUMAN +28 28\n>Bo: AEXZ 9F AXZ +59 59\n>Bo: AEXZ -- -59 0\n"
    page.goto(f"{site.url}/#/games/{imported(page, site, record)}")
    table, rack = TablePage(page), page.get_by_label("Rack")
    expect(rack).to_have_value("AEXZ")
    rack.fill("AXE")
    table.tap("Best plays")
    expect(page.locator(".study-plays li").first).to_have_text("9FAXE41")
    page.get_by_role("slider").fill("1")
    expect(rack).to_have_value("AHMNU")
    table.tap("Last turn")
    expect(rack).to_have_value("AXE")


def test_triple_word_marks_follow_a_change_of_list(site, open_page):
    page = open_page(site.url)
    page.request.post(f"{site.url}/api/word-lists?name=short.txt", data="PAINTER\nAXE\n")
    page.goto(f"{site.url}/#/games/{imported(page, site, '>Ann: AEINPRT 8H PAINTER +74 74')}")
    expect(page.locator(".sheet .opened")).to_have_count(1)
    with page.expect_request("**/openings"):
        TablePage(page).choose("Word list", "short")


def test_back_from_a_game_returns_to_its_page_of_games(site, open_page):
    for number in range(22):
        site.table.new_game([f"Ann {number}", "Bo"])
        site.table.run(commands.Pass())
    page = open_page(f"{site.url}/#/games")
    TablePage(page).tap("Older")
    expect(page.locator(".past-game")).to_have_count(2)
    page.locator(".past-game a").last.click()
    expect(page.locator(".result")).to_be_visible()
    page.go_back()
    expect(page.locator(".past-game")).to_have_count(2)


def test_a_game_that_a_finished_one_put_aside_is_one_tap_away(site, sit_down, seen):
    table = sit_down()
    seen.sees("8D", "ZEBRA")
    table.page.goto(f"{site.url}/#/games/{imported(table.page, site, FINISHED)}")
    table.choose("Reopen", "Reopen")
    table.tap("Back to the game of Ann and Bo")
    table.expect_turn("Bo")


def test_the_overlays_address_is_right_or_absent(site, open_page):
    room = TablePage(open_page(f"{site.url}/room"))
    room.page.locator(".room-card").get_by_role("button").click()
    room.tap("Broadcast overlay")
    address, delay = room.dialog.get_by_label("OBS on this"), room.dialog.get_by_label("Delay")
    for typed in ("5000", "-5", "1.5"):
        delay.fill(typed)
        expect(address).to_have_value("")
        expect(room.dialog).to_contain_text("whole number")
    delay.fill("30")
    expect(address).to_have_value(f"{site.url}/overlay?delay=30")
    for box in room.dialog.get_by_role("checkbox").all():
        box.uncheck()
    expect(address).to_have_value("")
    expect(room.dialog).to_contain_text("at least one part")


@pytest.mark.parametrize("path", ["/", "/room", "/watch"])
def test_a_screen_that_shows_a_game_stays_awake_or_says_that_it_cannot(site, open_page, path):
    site.table.new_game(["Ann", "Bo"])
    page = open_page("about:blank")
    page.add_init_script(
        """Object.defineProperty(navigator, "wakeLock", { get: () => window.offered });"""  # as on plain HTTP
    )
    page.goto(site.url + path)
    warning = page.get_by_text("cannot keep the screen on")
    expect(warning).to_be_visible()
    page.evaluate("window.offered = { request: async () => new EventTarget() }; document.body.click()")
    expect(warning).to_be_hidden()
