"""The page's catalogue, and how the page words it."""

import re
from pathlib import Path

from companion import web
from companion.messages import english
from companion.rules import RULE_PRESETS, overtime_cost

SOURCES = [path for path in Path(web.__file__).parent.rglob("*") if path.suffix in (".js", ".html")]


def test_every_key_in_the_page_is_in_the_catalogue():
    keys = {key for path in SOURCES for key in re.findall(r'"(page_\w+\.\w+)"', path.read_text("utf-8"))}
    catalogue = {key for area in english.areas() for key in english.templates(area)}
    assert keys
    assert keys <= catalogue


def test_plurals_numbers_lists_and_the_clocks_face(site, open_page):
    page = open_page(f"{site.url}/phone")
    worded = page.evaluate(
        """async () => {
            const { t } = await import("/static/common/text.js");
            return [
                t("page_table.tiles", { count: 1 }),
                t("page_table.tiles", { count: 1200 }),
                t("page_games.delete", { names: ["{count}", "$& Bo"] }),
            ];
        }"""
    )
    assert worded == ["1 tile", "1,200 tiles", "Delete the game of {count} and $& Bo"]

    seconds_left = [60, 0.2, -0.4, -1, -60.9, -61]
    faces = page.evaluate(
        "async (left) => left.map((await import('/static/common/text.js')).clockTime)", seconds_left
    )
    assert faces == ["1:00", "0:01", "0:00", "−0:01", "−1:00", "−1:01"]
    rules = RULE_PRESETS["naspa"]
    costs = [overtime_cost(60 * rules.clock_minutes - left, rules) for left in seconds_left]
    assert costs == [0, 0, 0, 10, 10, 20]
