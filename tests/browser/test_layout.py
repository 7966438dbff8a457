"""What must stay in view on the table screen, and what must not move."""

import pytest
from playwright.sync_api import expect

from companion.tracking.proposals import Misread
from tests.browser.screens import LAPTOP, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE

NAMES = ("Maximiliane Schwarz", "Bartholomew", "Grandma Josephine", "Christopher-John")
ALWAYS_IN_VIEW = (
    ".player-name, .player-total, .player-clock, .question button, .actions button:not([inert], [hidden])"
)
NOT_WHOLLY_IN_VIEW = """elements => elements.filter(element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const card = (element.closest(".player") ?? document.body).getBoundingClientRect();
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const cut = element.matches(".player-name") && element.scrollHeight > element.clientHeight + 2;
    const covered = !element.disabled && !element.contains(onTop);
    return cut || covered || left < card.left || right > card.right || top < 0 || bottom > innerHeight;
}).map(element => element.textContent)"""


def hidden_parts(table):
    expect(table.page.locator(".settling")).to_have_count(0)
    return table.page.locator(ALWAYS_IN_VIEW).evaluate_all(NOT_WHOLLY_IN_VIEW)


def set_text_size(page, pixels):
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})


def test_totals_clocks_and_the_question_are_in_view_on_every_screen(site, sit_down, seen, check_screen):
    table = sit_down(PHONE, players=NAMES, rules="wespa")
    table.page.request.post(f"{site.url}/api/game/totals", data={"totals": [1200, 888, -140, 0]})
    seen.sees("8D", "HUMAN", needs_review=True)
    seen.sees("9F", "AXE", needs_review=True)
    seen.propose(Misread((8, 6), "P"))
    expect(table.questions).to_contain_text("/3")
    screens = [
        (PHONE, 16),
        (SMALL_PHONE, 16),
        (SMALL_PHONE, 24),
        (PHONE, 24),
        (PHONE_ON_ITS_SIDE, 16),
        (LAPTOP, 16),
    ]
    for size, text_size in screens:
        table.page.set_viewport_size(size)
        set_text_size(table.page, text_size)
        table.page.locator(".turn").last.scroll_into_view_if_needed()
        assert hidden_parts(table) == [], (size, text_size)
        expect(table.page.locator(".board-letters")).to_be_visible()
        if text_size > 16:
            check_screen(table.page, "large-text")
    expect(table.page.locator(".turn").nth(2)).to_be_in_viewport()


@pytest.mark.parametrize("size", [SMALL_PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_board_and_the_actions_never_move(sit_down, seen, size):
    table = sit_down(size)
    undo = table.page.get_by_role("button", name="Undo")
    star_at, undo_at = table.square("H8").bounding_box(), undo.bounding_box()

    table.lay("D8", "HUMAN")
    play_at = table.page.get_by_role("button", name="Play for Ann").bounding_box()
    assert play_at["y"] + play_at["height"] < undo_at["y"]
    assert table.square("H8").bounding_box() == star_at
    table.tap("Play for Ann")
    table.expect_totals(28, 0)
    table.tap("Undo")
    table.expect_totals(0, 0)
    assert undo.bounding_box() == undo_at

    seen.sees("8D", "HUMAN")
    table.choose("Challenge", "Bo challenges")
    expect(table.questions).to_contain_text("Let it stand")
    assert hidden_parts(table) == []
    assert (table.square("H8").bounding_box(), undo.bounding_box()) == (star_at, undo_at)


CLIPPED = "elements => elements.filter(element => element.scrollHeight > element.clientHeight + 1).length"


def test_the_question_after_an_outage_is_whole_and_leaves_its_tiles_in_view(sit_down, seen, check_screen):
    table = sit_down(PHONE)
    seen.guesses_an_outage()
    expect(table.questions).to_contain_text("More answers")
    expect(table.latest).to_contain_text("A guess")
    for size in (PHONE, SMALL_PHONE, LAPTOP):
        table.page.set_viewport_size(size)
        for tile in table.page.locator(".board .tile.unsure").all():
            expect(tile).to_be_in_viewport(ratio=0.95)
        assert table.page.locator(".question, .question > *").evaluate_all(CLIPPED) == 0, size
        assert hidden_parts(table) == [], size
        check_screen(table.page, "outage")


def test_an_answer_that_has_just_appeared_takes_no_tap(sit_down, seen):
    table = sit_down(PHONE)
    table.page.evaluate(
        """() => new MutationObserver(() => {
            window.atFirst ??= getComputedStyle(document.querySelector(".question button")).pointerEvents;
        }).observe(document.querySelector(".question"), { childList: true })"""
    )
    seen.sees("8D", "HUMAN", needs_review=True)
    table.tap("Keep it as it is")
    expect(table.questions).to_be_hidden()
    assert table.page.evaluate("atFirst") == "none"
