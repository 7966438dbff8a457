import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from companion.assets import DEMO_PICTURES

SERVE = "from companion.cli import main; main()"
DEMO_WAIT_MS = 120_000


@pytest.fixture
def demo_url():
    command = [sys.executable, "-c", SERVE, "serve", "--demo", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline()).group()
        finally:
            server.terminate()


def test_the_demos_totals_change_as_its_pictures_are_read(open_page, demo_url):
    frames = json.loads((DEMO_PICTURES / "truth.json").read_text(encoding="utf-8"))["frames"]
    true_totals = [[str(total) for total in frame["totals"]] for frame in frames]
    page = open_page(demo_url)
    totals = page.locator(".player-total")
    expect(totals).to_have_count(2)
    at_first = totals.all_inner_texts()

    expect(totals).not_to_have_text(at_first, timeout=DEMO_WAIT_MS)
    assert true_totals.index(totals.all_inner_texts()) > true_totals.index(at_first)
    expect(page.get_by_role("img", name="The board as the camera sees it")).to_be_visible()
