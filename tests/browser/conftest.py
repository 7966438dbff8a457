"""Drives the real app in the Chromium on PATH. SCREENSHOTS=FOLDER keeps pictures of named screens."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from companion.rules import RULE_PRESETS, TILE_SETS
from companion.table import Table
from companion.web import create_app
from companion.web.network.server import Listener
from tests.browser.screens import LAPTOP
from tests.browser.sites import served
from tests.browser.slow_network import with_lag
from tests.browser.table_page import Camera, TablePage
from tests.live.fakes import GreyTracker

AXE = Path(__file__).resolve().parents[2] / "node_modules" / "axe-core" / "axe.min.js"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
WAIT_MS = int(os.environ.get("WAIT_MS", "30000"))  # generous, because a busy machine must not fail a test
SERIOUS_FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(found => ["serious", "critical"].includes(found.impact))
    .flatMap(found => found.nodes.map(node => `${found.id}: ${node.target}: ${node.failureSummary}`))"""
SIDEWAYS_SCROLLERS = """[document.documentElement, ...document.querySelectorAll("dialog[open]")]
    .filter(element => element.scrollWidth > element.clientWidth).map(element => element.tagName)"""

expect.set_options(timeout=WAIT_MS)


@pytest.fixture(scope="session")
def _start_chromium():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield lambda *args: playwright.chromium.launch(executable_path=path, args=args)


@pytest.fixture(scope="session")
def browser(_start_chromium):
    with _start_chromium("--use-fake-device-for-media-stream") as started:
        yield started


@pytest.fixture
def launch_chromium(_start_chromium):
    """Starts a browser of the test's own, with extra command-line flags."""
    browsers = []

    def launch(*args):
        browsers.append(_start_chromium(*args))
        return browsers[-1]

    yield launch
    for started in browsers:
        started.close()


@pytest.fixture
def site():
    table = Table.in_memory()
    with Listener(with_lag(create_app(table)), "127.0.0.1", 0) as listener:
        yield SimpleNamespace(url=listener.url, table=table)
        table.close()


@pytest.fixture
def grey_site(tmp_path):
    with served(tmp_path, GreyTracker) as site:
        yield site


@pytest.fixture
def open_page(browser):
    """Opens a page as a device of its own. Any console error fails the test."""
    contexts, errors = [], []

    def note(message):
        # Chromium logs every refused request, and some tests are refused on purpose.
        if message.type == "error" and not _is_expected_refusal(message):
            errors.append(f"{message.text} ({message.location['url']})")

    def open_one(url, size=LAPTOP, theme="light", locale="en-US"):
        context = browser.new_context(
            viewport=size,
            color_scheme=theme,
            has_touch=size != LAPTOP,
            reduced_motion="reduce",
            locale=locale,
        )
        contexts.append(context)
        context.set_default_timeout(WAIT_MS)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(url)
        return page

    yield open_one
    found = list(errors)
    for context in contexts:
        context.close()
    assert found == []


def _is_expected_refusal(message):
    return "status of 4" in message.text and "/api/" in message.location["url"]


@pytest.fixture
def check_screen():
    """Asserts that what is on screen does not scroll sideways and has no serious accessibility fault."""

    def check(page, name=None):
        if name and "SCREENSHOTS" in os.environ:
            _photograph(page, Path(os.environ["SCREENSHOTS"]), name)
        assert page.evaluate(SIDEWAYS_SCROLLERS) == []
        if AXE.is_file():
            if not page.evaluate("'axe' in window"):
                page.evaluate(AXE.read_text(encoding="utf-8"))
            findings = page.evaluate(SERIOUS_FINDINGS)
            assert not findings, "\n".join(findings[:10])

    yield check
    if not AXE.is_file():
        pytest.skip("accessibility was not checked: `npm install` brings axe-core")


def _photograph(page, folder, name):
    set_theme = "theme => { document.documentElement.dataset.theme = theme }"
    shown = page.evaluate("document.documentElement.dataset.theme")
    for theme in ("light", "dark"):
        page.evaluate(set_theme, theme)
        page.screenshot(path=folder / f"{page.viewport_size['width']}-{theme}-{name}.png")
    page.evaluate(set_theme, shown)


@pytest.fixture
def sit_down(site, open_page):
    """Starts a game, by default Ann's and Bo's under the boxed rules, and opens its page."""

    def start(size=LAPTOP, players=("Ann", "Bo"), tiles="en", rules="box", **settings):
        site.table.new_game(players, TILE_SETS[tiles], RULE_PRESETS[rules].with_settings(**settings))
        table = TablePage(open_page(site.url, size))
        table.expect_turn(players[0])
        return table

    return start


@pytest.fixture
def seen(site):
    return Camera(site.table)
