"""A timed game to each kind of ending, on a phone beside a second device."""

from playwright.sync_api import expect

from companion.messages import verbatim
from companion.rules import RULE_PRESETS, TILE_SETS
from companion.table import Table, commands
from companion.tracking.proposals import Puzzled, Trouble
from companion.web import create_app
from companion.web.network.server import Listener
from tests.browser.screens import PHONE
from tests.browser.table_page import Camera, TablePage
from tests.rules.games import tiny_set
from tests.table.scenes import FakeTime, type_plays


def test_each_kind_of_ending_stores_the_result_that_the_phone_showed(open_page, check_screen):
    now = FakeTime()
    table = Table.in_memory(now)
    with Listener(create_app(table), "127.0.0.1", 0) as listener, table:
        phone, laptop = TablePage(open_page(listener.url, PHONE)), TablePage(open_page(listener.url))
        preview = phone.dialog.get_by_role("status").first
        stopped = laptop.page.get_by_text("The clock is stopped.")

        def start(*plays, tiles=TILE_SETS["en"], **settings):
            table.new_game(
                ["Ann", "Bo"], tiles, RULE_PRESETS["box"].with_settings(clock_minutes=1, **settings)
            )
            type_plays(table, *plays)
            phone.expect_totals(*table.game.totals)
            phone.expect_turn(table.game.players[table.game.to_move])

        def expect_result(text, *totals):
            for device in (phone, laptop):
                expect(device.page.get_by_role("heading", name=text)).to_be_visible()
            assert table.game.totals == totals

        # By agreement: the clock stops behind the dialog, and runs again if it is closed.
        start("8D HUMAN")
        phone.choose("More", "End the game")
        expect(stopped).to_be_visible()
        phone.tap("Close", phone.dialog)
        expect(stopped).to_be_hidden()
        now.seconds += 61
        phone.choose("More", "End the game", "Q")
        expect(stopped).to_be_visible()
        expect(preview).to_contain_text("Ann wins, 18 to ")
        check_screen(phone.page, "ending-agreed")
        check_screen(laptop.page, "ending-clock-stopped")
        now.seconds += 600
        phone.tap("End the game", phone.dialog)
        expect_result("Ann wins, 18 to ", 18, -10)

        start("8E AAAA", "H8 AAAAA", "E8 AAAA", tiles=tiny_set())
        expect(phone.questions).to_contain_text("Ann wins")
        before = table.game.totals
        now.seconds += 600
        phone.tap("Yes, end the game")
        expect_result("Ann wins", before[0] + 15, before[1] - 15)

        start("8D HUMAN", "9F AXE", target_score=40)
        phone.choose("More", "End the game")
        expect(preview).to_have_text("Bo wins, 41 to 28.")
        expect(phone.dialog.locator(".rack-row")).to_have_count(0)
        check_screen(phone.page, "ending-target")
        phone.tap("End the game", phone.dialog)
        expect_result("Bo wins, 41 to 28.", 28, 41)

        start("8D HUMAN")
        for _ in range(4):
            table.run(commands.Pass())
        phone.tap("Enter the racks")
        expect(preview).to_contain_text("Not all the tiles held by Ann and Bo are counted")
        phone.tap("Z", phone.dialog)
        expect(preview).to_contain_text("Ann wins, 18 to 0.")
        phone.tap("End the game", phone.dialog)
        expect_result("Ann wins, 18 to 0.", 18, 0)

        start("8D HUMAN")
        Camera(table).propose(Puzzled(verbatim("The tiles are being packed up."), {}, Trouble.PACKING_UP))
        phone.choose("Enter the racks", "End the game")
        expect_result("Ann wins, 28 to 0.", 28, 0)

        start("8D HUMAN")
        phone.choose("More", "End the game", "Resign or forfeit")
        check_screen(phone.page, "ending-resign")
        phone.tap("Ann resigns", phone.dialog)
        expect_result("Ann resigned. Bo wins.", 28, 0)
        check_screen(phone.page, "ending-resigned")

        start("8D HUMAN", "9F AXE")
        laptop.choose("More", "End the game", "Resign or forfeit", "Bo forfeits")
        expect_result("Bo forfeited the game. Ann wins.", 28, 41)
