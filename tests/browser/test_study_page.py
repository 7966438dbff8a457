import re

import pytest
from playwright.sync_api import expect

from companion.rules import TILE_SETS
from companion.study.drill import Drill
from companion.words import builtin_word_list
from tests.browser.screens import LAPTOP, PHONE
from tests.study.brute_force import best_drill_score

ENGLISH = TILE_SETS["en"]


def square(page, name):
    return page.locator(f'.drill [data-square="{name}"]')


def rack_of(page):
    expect(page.locator(".drill-rack button")).to_have_count(7)
    return page.locator(".drill-rack button").all_text_contents()


def tap_tiles(page, word):
    for tile in word:
        page.locator(f'.drill-rack [aria-label="{tile}"][aria-disabled="false"]').first.tap()


def test_a_round_on_a_phone(site, open_page, check_screen):
    words = builtin_word_list(ENGLISH)
    page = open_page(f"{site.url}/study", PHONE)
    expect(page.locator(".short-words")).to_contain_text("QI")
    check_screen(page, "study")
    page.clock.install()
    page.get_by_label("Time").select_option("4 minutes")
    page.get_by_role("button", name="Start").tap()

    rack = rack_of(page)
    best = best_drill_score(rack, ENGLISH, words)
    expect(page.locator("#best-possible")).to_have_text(str(best))
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"4:00|3:\d\d"))
    check_screen(page, "drill-start")

    # Column B from row 4 down has one premium in its first four squares: B6 triples a letter.
    word = Drill(rack, ENGLISH, words).words[0]
    score = ENGLISH.value(word) + 2 * ENGLISH.points(word[2])
    square(page, "B4").tap()
    square(page, "B4").tap()
    tap_tiles(page, word[:3])
    page.get_by_role("button", name="Score it").tap()
    expect(page.locator(".drill-message")).to_contain_text("4 letters or more")
    tap_tiles(page, word[3:])
    expect(square(page, "B7")).to_have_text(word[3])
    check_screen(page, "drill-laying")
    page.get_by_role("button", name="Score it").tap()
    expect(page.locator("#your-best")).to_have_text(str(score))
    expect(page.locator(".drill-message")).to_contain_text(re.compile(rf"×3.*= {score}On its best squares"))
    check_screen(page, "drill-scored")

    page.clock.fast_forward("04:00")
    expect(page.get_by_role("heading", name=f"You made {score} of {best}")).to_be_visible()
    expect(page.get_by_role("list", name="Best plays").locator(".number").first).to_have_text(str(best))
    shown = "".join(page.locator(".drill-board .tile").all_text_contents())
    assert shown in words
    check_screen(page, "drill-over")


def test_the_keyboard_and_a_drag_on_a_laptop(site, open_page, check_screen):
    site.table.word_library.add("club.txt", b"BRAZEST\nZEBRA\nZA\n", ENGLISH)
    page = open_page(f"{site.url}/study", LAPTOP)
    expect(page.locator(".short-words")).to_contain_text("QI")
    check_screen(page, "study")
    page.get_by_label("Word list").select_option("club")
    expect(page.locator(".short-words")).to_have_text("ZA")
    page.get_by_role("button", name="Start").click()

    first, second, third, *rest = rack_of(page)
    tiles = page.locator(".drill-rack button")
    square(page, "A5").click()
    tiles.nth(0).drag_to(tiles.nth(2))
    assert rack_of(page) == [second, third, first, *rest]
    expect(page.locator(".drill-board .tile")).to_have_count(0)
    tiles.nth(2).press("Shift+ArrowLeft")
    assert rack_of(page) == [second, first, third, *rest]
    for _ in range(3):  # one shuffle in 5,040 changes nothing
        page.get_by_role("button", name="Shuffle").click()
        if rack_of(page) != [second, first, third, *rest]:
            break
    else:
        pytest.fail("Shuffle left the rack as it was.")

    page.keyboard.type("zebraq")
    expect(page.locator(".drill-message")).to_contain_text("no Q")
    page.keyboard.press("Enter")
    expect(page.locator(".drill-message")).to_contain_text("(Z 10 + E 1 + B 3 + R 1 + A 1) × 2 = 32")
    page.keyboard.type("brazest")
    square(page, "A8").click()
    check_screen(page, "drill-laying")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="You found the best play!")).to_be_visible()
    expect(page.locator(".drill-message")).to_contain_text("50 for all seven tiles")
    check_screen(page, "drill-over")
    page.get_by_role("button", name="Another rack").click()
    expect(page.locator("#your-best")).to_have_text("0")


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_study_in_a_replay(site, open_page, check_screen, size):
    record = ">Ann: AHMNU 8D HUMAN +28 28\n>Bo: ABT 9G AB +10 10\n>Ann: Q (Q) -10 18\n>Bo: V (V) -4 6\n"
    page = open_page(site.url, size)
    game = page.request.post(f"{site.url}/api/games/import?name=a.gcg&tiles=en", data=record).json()["id"]
    page.goto(f"{site.url}/#/games/{game}")
    replay, panel = page.locator(".replay"), page.locator(".study-panel")
    expect(replay.locator(".board .tile")).to_have_count(7)
    panel.get_by_role("button", name="Any play left at the end?").click()
    expect(panel).to_contain_text("No: there is no legal play left")

    replay.get_by_role("slider").fill("1")
    panel.get_by_role("button", name="Copy as CGP").click()
    expect(panel.get_by_label("This position as CGP")).to_have_value(re.compile("/3HUMAN7/.* ABT/ 0/28 0"))

    replay.get_by_role("button", name="Next turn").click()  # Bo's AB, which the best plays would replace
    expect(panel.get_by_label("Rack")).to_have_value("ABT")
    panel.get_by_label("Rack").fill("ax3")
    panel.get_by_role("button", name="Best plays").click()
    expect(panel.get_by_role("alert")).to_contain_text("no tile '3'")
    panel.get_by_label("Rack").fill("axe")
    panel.get_by_label("Rack").press("Enter")
    expect(panel.locator(".study-plays li").first).to_have_text("9FAXE41")
    expect(panel).to_contain_text("Bo played AB for 10.")
    expect(replay.locator(".tile.draft")).to_have_text(["A", "X", "E"])
    expect(replay.locator(".board .tile")).to_have_count(8)
    for part in (panel.locator(".study-plays li").first, replay.locator(".tile.draft").first):
        expect(part).to_be_in_viewport()
    check_screen(page, "replay-study")
    replay.get_by_role("button", name="Next turn").click()
    expect(panel.locator(".study-plays")).to_have_count(0)
    expect(replay.locator(".tile.draft")).to_have_count(0)


def test_a_replay_goes_to_the_play_that_opened_a_triple_word_square(site, open_page):
    page = open_page(site.url)
    record = ">Ann: AEINPRT 8H PAINTER +74 74\n>Bo: AX - +0 0\n"
    game = page.request.post(f"{site.url}/api/games/import?name=a.gcg&tiles=en", data=record).json()["id"]
    page.goto(f"{site.url}/#/games/{game}")
    panel = page.locator(".study-panel")
    panel.get_by_text("Plays that opened a triple-word square (1)").click()
    panel.get_by_role("button", name="PAINTER").click()
    expect(panel).to_contain_text("PAINTER opened the triple-word square O8.")
    expect(panel.get_by_label("Rack")).to_have_value("AEINPRT")


def test_a_short_words_meaning_is_a_tap_away(site, open_page):
    site.table.word_library.add("club.txt", b"BRAZEST\nZA a pizza\n", ENGLISH)
    page = open_page(f"{site.url}/study", PHONE)
    page.get_by_label("Word list").select_option("club")
    expect(page.locator(".short-words")).to_have_text("ZA")
    page.get_by_role("button", name="ZA").tap()
    expect(page.get_by_text("a pizza")).to_be_in_viewport()
