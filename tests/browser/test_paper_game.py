"""On a phone, from a photo and a paper sheet to the shared picture, and all that can follow."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from companion.assets import DEMO_PICTURES
from companion.capture import pictures_in

PHONE = {"width": 390, "height": 844}
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({files: [file]}) => {
    const {width, height} = await createImageBitmap(file);
    window.shared = [file.type, Math.min(width, height) >= 600];
};
undefined"""


def test_from_a_photo_and_a_sheet_to_the_shared_picture(site, open_page, check_screen):
    page = open_page(f"{site.url}/#/games", PHONE)
    dialog = page.locator("dialog")

    def tap(name, within=page, role="button"):
        expect(page.locator(".settling")).to_have_count(0)
        within.get_by_role(role, name=name).first.click()

    tap("Check a paper score sheet", role="link")
    page.locator("input[accept^='image']").set_input_files(pictures_in(DEMO_PICTURES)[-1])
    expect(page.locator(".paper-board .tile").first).to_be_visible()
    check_screen(page, "paper-photo")
    for seat, (name, scores) in enumerate([("Ann", "28 20 45 59 13"), ("Bo", "41 23 16 49")], 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
        page.get_by_role("textbox", name=name, exact=True).fill(scores)
    tap("Rebuild the game")
    expect(page.locator(".paper-outcome")).to_contain_text("was 61, not 59")
    check_screen(page, "paper-rebuilt")

    page.evaluate(SHARE_SHEET)
    tap("Share")
    tap("Share", dialog)
    expect(dialog.get_by_role("img")).to_have_js_property("naturalWidth", 1080)
    check_screen(page, "paper-picture")
    assert page.evaluate("window.shared") == ["image/png", True]
    tap("Close", dialog)

    tap("Open the game", role="link")
    tap("End the game")
    expect(dialog.get_by_role("status").first).to_contain_text("wins")
    tap("End the game", dialog)
    expect(page.get_by_role("heading", level=1)).to_contain_text("wins")
    check_screen(page, "paper-ended")
    tap("Type the racks")
    dialog.get_by_role("textbox").first.fill("humanly")
    check_screen(page, "paper-racks")
    tap("Save", dialog)
    expect(dialog).to_have_count(0)
    tap("Review the game")
    expect(page.locator(".misses")).to_contain_text("Ann, points missed")
    check_screen(page, "paper-review")
    page.locator(".miss").click()
    expect(page.locator(".study-answer")).to_contain_text("The best 10")

    page.locator(".sheet .turn").first.click()
    tap("Agree a score", dialog)
    dialog.get_by_role("spinbutton").fill("99")
    tap("Use this score", dialog)
    expect(page.locator(".sheet .turn").first).to_contain_text("+99")
    page.locator(".replay [data-square=H8]").click()
    expect(dialog).to_contain_text("H8")
    tap("Close", dialog)
    assert site.table.game is None

    printed = page.pdf(format="Letter", margin=dict.fromkeys(("top", "bottom", "left", "right"), "15mm"))
    assert len(re.findall(rb"/Type /Page\b", printed)) == 1
    if folder := os.environ.get("SCREENSHOTS"):
        Path(folder, "paper-printed.pdf").write_bytes(printed)

    tap("Games", role="link")
    page.locator("table").get_by_role("link", name="Ann").click()
    tap("Change the name")
    dialog.get_by_role("combobox").fill("Anna/B")
    tap("Save", dialog)
    expect(page.get_by_role("heading", level=1)).to_have_text("Anna/B")
    expect(page.locator(".past-game")).to_contain_text("Anna/B")
    check_screen(page, "paper-player")
