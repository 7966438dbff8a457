"""The main screens in WebKitGTK, which shares Safari's engine."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.screens import LAPTOP

WAIT_SECONDS = 30
NOT_READY = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
BOTTOM_OF_ACTIONS = 'return innerHeight - document.querySelector(".actions").getBoundingClientRect().bottom'


@pytest.fixture
def webkit():
    driver = shutil.which("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (driver and browser and shutil.which("Xvfb")):
        pytest.skip("WebKit needs Debian's webkit2gtk-driver and xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            # With no graphics card, compositing only slows it down.
            settings = {
                "DISPLAY": f":{display.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            service = webdriver.WebKitGTKService(driver, env={**os.environ, **settings})
            with webdriver.WebKitGTK(options=options, service=service) as started:
                started.command_executor.client_config.timeout = 2 * WAIT_SECONDS
                yield WebKitPage(started)
        finally:
            display.terminate()


class WebKitPage:
    def __init__(self, driver):
        self.driver = driver
        self._wait = WebDriverWait(driver, WAIT_SECONDS, 0.1, NOT_READY)

    def click(self, xpath):
        self._wait.until(lambda driver: driver.find_element(By.XPATH, xpath).click() is None, xpath)

    def tap(self, *names):
        for name in names:
            named = f'normalize-space()="{name}" or @aria-label="{name}"'
            self.click(f"(//*[self::a or self::button][not(@disabled)][{named}])[last()]")

    def expect(self, selector, text):
        self._wait.until(lambda driver: text in driver.find_element(By.CSS_SELECTOR, selector).text, text)

    def check_width(self):
        assert self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def test_a_game_from_the_start_screen_to_the_result_and_the_other_pages(site, seen, webkit):
    webkit.driver.set_window_size(480, 900)  # as narrow as its window goes
    webkit.driver.get(site.url)
    webkit.tap("Start the game")
    webkit.click('//*[@data-square="G8"]')
    webkit.tap("Z", "A")
    webkit.expect(".composer", "ZA for 22")
    webkit.check_width()
    webkit.tap("Play for Player 1")
    webkit.expect(".player-total", "22")

    seen.sees("9H", "XI", needs_review=True)
    webkit.expect(".question", "XI")
    assert webkit.driver.execute_script(BOTTOM_OF_ACTIONS) == pytest.approx(0, abs=1)
    webkit.check_width()
    webkit.driver.set_window_size(LAPTOP["width"], LAPTOP["height"])
    webkit.tap("Keep it as it is", "More", "End the game")
    webkit.expect("dialog", "wins")
    webkit.check_width()
    webkit.tap("End the game")
    webkit.expect("h1", "wins")
    webkit.check_width()

    for link, selector, text in [
        ("Rules", ".answers", "?"),
        ("Games", ".history", "1 game"),
        ("Study", ".short-words", "QI"),
    ]:
        webkit.tap(link)
        webkit.expect(selector, text)
        webkit.check_width()
    webkit.driver.get(f"{site.url}/phone")
    webkit.expect("#idle", "Take a photo")
