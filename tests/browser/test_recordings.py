"""Scoring a video or photos afterwards, and saving what the camera saw."""

import json
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from companion.assets import DEMO_PICTURES
from tests.browser.screens import PHONE
from tests.capture.scenes import eventually
from tests.web.test_upload_routes import held  # noqa: F401


def choose(page, *paths):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a video or photos").click()
    chooser.value.set_files(paths)
    return page.locator(".upload").first


def test_a_habit_video_gets_its_true_totals(site, open_page, check_screen, corpus, tmp_path):
    habits = [corpus.parent / "habits.py", corpus / "games" / "ido-melon", tmp_path]
    subprocess.run([sys.executable, "-B", *habits, "--plays", "3", "--only", "^counting$"], check=True)
    (video,) = tmp_path.glob("*.mp4")
    plays = json.loads(video.with_suffix(".json").read_text(encoding="utf-8"))["plays"]
    totals = [str(sum(play["score"] for play in plays if play["player"] == seat)) for seat in (0, 1)]

    page = open_page(site.url, PHONE)
    page.get_by_role("link", name="Played already?").click()
    expect(page.get_by_role("heading", name="Score a video or photos")).to_be_visible()
    for seat, name in enumerate(("Ann", "Bo"), 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    check_screen(page, "recording")
    card = choose(page, video)
    expect(card.locator(".player-total")).to_have_text(totals, timeout=120_000)
    check_screen(page, "recording-scored")
    card.get_by_role("link", name="Open the game").click()
    expect(page.locator(".result .player-total")).to_have_text(totals)
    expect(page.locator(".result .player-name")).to_have_text(["Ann", "Bo"])
    assert site.table.game is None


def test_progress_outlasts_a_reload_and_can_be_cancelled(site, open_page, check_screen, held):  # noqa: F811
    page = open_page(f"{site.url}/#/recording", PHONE)
    card = choose(page, DEMO_PICTURES / "01.jpg", DEMO_PICTURES / "02.jpg")
    expect(card).to_contain_text("Scoring…")
    page.reload()
    expect(card.get_by_role("progressbar")).to_have_attribute("value", "0.25")
    check_screen(page, "recording-scoring")
    card.get_by_role("button", name="Cancel").click()
    expect(card).to_be_hidden()
    assert site.table.past_games() == []


def test_an_upload_that_the_server_no_longer_knows_says_so(site, open_page, held):  # noqa: F811
    page = open_page(f"{site.url}/#/recording", PHONE)
    card = choose(page, DEMO_PICTURES / "01.jpg", DEMO_PICTURES / "02.jpg")
    expect(card).to_contain_text("Scoring…")
    (upload,) = page.request.get(f"{site.url}/api/uploads").json()["uploads"]
    page.request.delete(f"{site.url}/api/uploads/{upload['id']}")  # as a restart forgets it
    expect(card).to_contain_text("cut off by a restart")
    card.get_by_role("button", name="Dismiss").click()
    expect(card).to_be_hidden()


def test_only_the_newest_result_stays_and_it_has_the_totals_of_now(site, open_page):
    page = open_page(f"{site.url}/#/recording", PHONE)
    expect(choose(page, DEMO_PICTURES / "truth.json")).to_contain_text("not a video")
    card = choose(page, DEMO_PICTURES / "01.jpg", DEMO_PICTURES / "02.jpg")
    expect(card.locator(".player-total")).to_have_count(2, timeout=120_000)
    expect(page.locator(".upload")).to_have_count(1)
    game = card.get_by_role("link").get_attribute("href").rsplit("/", 1)[1]
    page.request.post(f"{site.url}/api/games/{game}/reopen")
    page.request.post(f"{site.url}/api/game/totals", data={"totals": [100, 200]})
    expect(card.locator(".player-total")).to_have_text(["100", "200"])


def test_one_photo_gets_the_plain_answer_and_a_bad_file_its_reason(site, open_page, check_screen):
    page = open_page(f"{site.url}/#/recording", PHONE)
    card = choose(page, DEMO_PICTURES / "09.jpg")
    expect(card).to_contain_text("cannot give the scores")
    expect(card.get_by_role("listitem").filter(has_text="HUMAN")).to_contain_text("Acceptable")
    expect(card.locator(".tile")).not_to_have_count(0)
    check_screen(page, "recording-board-alone")
    card.get_by_role("button", name="Dismiss").click()
    expect(choose(page, DEMO_PICTURES / "truth.json")).to_contain_text("truth.json is not a video")


def test_what_the_camera_saw_is_saved_from_the_menu(site, sit_down, check_screen):
    page = sit_down(PHONE).page
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Put things right").click()
    page.get_by_role("button", name="Save what the camera saw").click()
    check_screen(page, "footage")
    page.get_by_role("button", name="Save the file").click()
    expect(page.get_by_text("there is nothing to save")).to_be_visible()
    page.request.post(f"{site.url}/api/game/photo", data=(DEMO_PICTURES / "01.jpg").read_bytes())
    eventually(lambda: site.table.game.plays)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save the file").click()
    assert saved.value.suggested_filename == "scrabble-Ann-vs-Bo-camera.zip"
    assert "pictures/0000.jpg" in zipfile.ZipFile(saved.value.path()).namelist()
