"""Devices that type the short address: the computer lets one in, refuses another, and shuts them out."""

import re

from playwright.sync_api import expect

from tests.browser.screens import PHONE

TV = {"width": 1920, "height": 1080}
LEAST_FOR_THREE_METRES = 32  # pixels of type; on a 50-inch screen its capitals are 13 mm high
SMALLEST_TYPE = """Math.min(...[...document.querySelectorAll(".player *, .watch-news, .tile, tbody tr > *")]
    .map(each => parseFloat(getComputedStyle(each).fontSize)))"""


def test_the_computer_lets_a_tv_in_refuses_a_phone_and_shuts_the_tv_out(
    grey_site, browser, open_page, check_screen
):
    grey_site.app.test_client().post("/api/game/plays", json={"at": "8D", "word": "HUMAN"})
    grey_site.sharing.open(grey_site.app)
    laptop = open_page(grey_site.url)
    laptop.get_by_role("button", name="Shared").click()
    address = f"http://{laptop.locator('.short-address').inner_text()}"
    laptop.get_by_role("button", name="Close").click()

    def ask(page):
        page.goto(address)
        expect(page.locator("#digits")).to_have_text(re.compile(r"^\d{4}$"))
        return laptop.get_by_role("group", name=page.locator("#digits").inner_text())

    # Not `open_page`, since the browser logs the door's 401 and the closed ports as errors.
    with browser.new_context(viewport=TV) as first, browser.new_context(viewport=PHONE) as second:
        tv, phone = first.new_page(), second.new_page()
        tv_row = ask(tv)
        digits = tv.locator("#digits").inner_text()
        tv.reload()
        expect(tv.locator("#digits")).to_have_text(digits)
        check_screen(tv, "door")
        phone_row = ask(phone)
        expect(laptop.locator(".device")).to_have_count(2)
        check_screen(laptop, "door-asked")

        tv_row.get_by_role("button", name="Let it watch").click()
        expect(tv.locator(".player-total").first).to_have_text("28")
        assert tv.evaluate(SMALLEST_TYPE) >= LEAST_FOR_THREE_METRES
        expect(tv.locator(".board")).to_be_in_viewport(ratio=1)
        check_screen(tv, "tv")

        phone_row.get_by_role("button", name="Refuse").click()
        expect(phone.get_by_text("This device was not let in.")).to_be_visible()
        assert phone.request.get(f"{address}/api/watch").status == 401

        laptop.get_by_role("button", name="Shared").click()
        phone = second.new_page()
        ask(phone).get_by_role("button", name="Let it play").click()
        expect(phone.get_by_role("heading", name="Bo’s turn")).to_be_visible()
        check_screen(laptop, "door-devices")

        tv_row.get_by_role("button", name="Shut out").click()
        expect(tv.get_by_text("The table is no longer shared with this device.")).to_be_visible()
        expect(tv.locator(".player-total")).to_have_count(0)
        expect(phone.locator("#connection")).to_be_empty()

        with laptop.expect_response("**/api/sharing"):
            laptop.get_by_role("button", name="Stop sharing").click()
        with phone.expect_event("requestfailed", lambda request: "/api/state" in request.url):
            assert grey_site.sharing.address is None
        expect(phone.locator("#connection")).to_have_text("The table is no longer shared with this device.")
