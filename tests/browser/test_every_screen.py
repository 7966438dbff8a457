"""Walks every screen and dialog at 360 pixels in a made-up language, to find English and what is cut off.

LANGUAGES="de pl" walks those languages instead, and SCREENSHOTS=FOLDER keeps a picture of each stop.
"""

import os
import re
from pathlib import Path

import pytest

from companion import web
from companion.messages import languages
from companion.rules import RULE_PRESETS, TILE_SETS
from companion.tracking.proposals import Misread, Pending
from companion.web.context import site as served
from companion.web.demo import offer_demo
from companion.web.network.server import Listener
from tests.browser import made_up
from tests.browser.screens import SMALL_PHONE
from tests.browser.speakers import Speaker
from tests.browser.table_page import Camera, upload
from tests.web.cameras import camera_site

STATIC = Path(web.__file__).with_name("static")
PLAYERS = ("ANN", "BO", "CY", "DI")  # in capitals, as words and squares are, which no one takes for English
SETTINGS = {"hints": True, "free_lookup": True, "clock_minutes": 25, "turn_seconds": 600, "target_score": 900}


def dialogs_in_source():
    return {
        f"{path.relative_to(STATIC).as_posix()}:{number}"
        for path in STATIC.rglob("*.js")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if re.search(r"(?<!function )\b(openDialog|openGameDialog|confirmFirst)\(", line)
    }


class Walk(Speaker):
    def __init__(self, page, code, site):
        super().__init__(page, code)
        self.code, self.site, self.faults, self.dialogs_seen = code, site, {}, set()
        page.expose_function(
            "noteDialog", lambda stack: self.dialogs_seen.update(re.findall(r"/static/(\S+?:\d+):", stack))
        )
        page.add_init_script(path=Path(__file__).with_name("proofreader.js"))

    def look(self, name, shown="main"):
        self.page.locator(shown).first.wait_for()
        self.page.wait_for_function("() => proofreader.isQuiet()")
        self.page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        found = [f"cut off: {text}" for text in self.page.evaluate("proofreader.cutOff()")]
        if self.code == made_up.CODE:
            found += [f"English: {text}" for text in self.page.evaluate("proofreader.english()")]
        else:
            found += [f"cramped: {text}" for text in self.page.evaluate("proofreader.cramped()")]
        for fault in found:
            self.faults.setdefault(fault, name)
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{self.code}-{name}.png"), full_page=shown != "dialog")

    def visit(self, path, shown):
        self.page.goto(self.site.url + path)
        self.look(re.sub(r"\W+", "-", path).strip("-") or "home", shown)

    def open(self, key, **params):
        self.use(key, **params)
        self.look(key, "dialog")

    def close(self):
        self.use("page_common.close")
        self.dialog.wait_for(state="detached")

    def peek(self, *keys, **params):
        """Opens each dialog from the one before, and closes the last."""
        for key in keys:
            self.open(key, **params)
        self.close()

    def post(self, path, **body):
        assert self.page.request.post(self.site.url + path, data=body).ok


@pytest.fixture(params=os.environ.get("LANGUAGES", made_up.CODE).split())
def code(request, tmp_path, monkeypatch):
    if request.param == made_up.CODE:
        made_up.write_catalogue(tmp_path)
        monkeypatch.setattr(languages, "FOLDER", tmp_path)
    languages.codes.cache_clear()
    yield request.param
    languages.codes.cache_clear()


@pytest.fixture
def app_site(tmp_path):
    with camera_site(tmp_path) as site:
        offer_demo(site.app)
        served(site.app).stop = lambda: None
        with Listener(site.app, "127.0.0.1", 0) as listener:
            site.url = listener.url
            yield site
            site.table.close()


def test_every_screen_and_dialog_is_translated_and_fits(code, app_site, open_page):
    walk = Walk(open_page("about:blank", SMALL_PHONE, locale=code), code, app_site)
    for part in (set_up, play, use_the_menu, end, look_back, guess_after_an_outage, study, run_a_club):
        part(walk)
    faults = "\n".join(f"{stop}: {fault}" for fault, stop in walk.faults.items())
    assert not faults, faults
    assert dialogs_in_source() - walk.dialogs_seen == set(), "add these dialogs to the walk"


def test_english_is_noticed_in_text_and_in_labels(site, open_page):
    walk = Walk(open_page("about:blank", SMALL_PHONE), "en", site)
    walk.visit("/phone", "#idle")
    assert {"Start the camera", "Dark theme"} <= set(walk.page.evaluate("proofreader.english()"))


def set_up(walk):
    walk.visit("/", ".welcome-step")
    walk.peek("page_quit.quit")
    walk.visit("/#/games", "main h1")
    walk.site.table.new_game(PLAYERS, TILE_SETS["en"], RULE_PRESETS["box"].with_settings(**SETTINGS))
    walk.visit("/phone", "#idle")
    walk.visit("/#/recording", "main select")
    walk.visit("/#/new", ".start-options select")
    upload(walk.page, walk.say("page_game.add_word_list"), "OURS.TXT", "HUMAN\nAXE\n")
    walk.look("added-list", "dialog")
    walk.use("page_words.advisory")
    walk.dialog.wait_for(state="detached")
    walk.peek("page_start.remove_list")
    upload(walk.page, walk.say("page_game.add_word_list"), "OURS.CSV", "ANN,CAT\nBO,ZORB\n")
    walk.look("columns", "dialog .file-rows")
    walk.close()
    walk.open("page_house.save_rules")
    walk.dialog.get_by_role("textbox").fill("OURS")
    walk.use("page_house.save")
    walk.dialog.wait_for(state="detached")
    walk.peek("page_house.forget_rules")
    walk.visit("/#/rules", ".answers")
    walk.visit("/judge", "main input")
    walk.peek("page_judge.share")


def play(walk):
    camera = Camera(walk.site.table)
    walk.visit("/#/", ".table")
    walk.press(walk.square("D8"))
    walk.page.keyboard.type("HUMAN")
    walk.look("typing", ".composer")
    walk.use("page_table.play_for", name="ANN")
    walk.page.locator(".latest-score").wait_for()
    camera.propose(Pending(camera.sight("9F", "AXU", needs_review=True)))
    walk.peek("page_table.how")
    walk.look("pending")
    walk.use("page_table.make_final")
    walk.look("question", ".question button")
    walk.peek("page_table.someone_elses")
    for correction in ("page_game.agree_score", "page_game.retype"):
        walk.open("page_table.how_score", score=41)
        walk.peek(correction)
    walk.press(walk.page.locator("button.turn", has_text="HUMAN"))
    walk.peek("page_house.retype_with_next")
    walk.press(walk.square("G9"))
    walk.look("square", "dialog")
    walk.peek("page_table.is_blank")
    walk.peek("page_table.pass")
    walk.peek("page_table.exchange")
    walk.open("page_table.challenge")
    walk.use("page_table.challenges", name="ANN")
    walk.page.get_by_text(walk.say("dispute.let_stand"), exact=True).wait_for()
    walk.look("verdict")
    walk.use("dispute.let_stand")
    walk.page.get_by_text(walk.say("dispute.let_stand"), exact=True).wait_for(state="detached")
    walk.look("remember", ".question-taps button")
    walk.use("page_table.dismiss")
    camera.propose(Misread((8, 6), "P"))
    walk.look("misread", ".question-tools :text('/2')")


def guess_after_an_outage(walk):
    walk.site.table.new_game(PLAYERS[:2])
    walk.visit("/#/", ".table")
    Camera(walk.site.table).guesses_an_outage()
    walk.look("guesses", ".question button")
    walk.peek("page_table.more_answers")
    walk.post("/api/game/end", racks=["Q", "Z"])


def use_the_menu(walk):
    groups = {
        (): ("page_game.type_a_play", "page_table.get_hint"),
        ("page_table.menu_repairs",): (
            *("page_table.totals_so_far", "page_table.missing", "page_game.log", "page_upload.save_footage"),
        ),
        ("page_common.this_table",): (
            *("page_house.players", "page_table.sharing", "page_game.word_list", "page_words.title"),
        ),
        ("page_table.this_device",): ("page_language.title",),
    }
    for group, keys in groups.items():
        for key in keys:
            walk.use("page_table.more")
            walk.peek(*group, key)
    walk.open("page_words.look_up")
    walk.dialog.get_by_role("textbox").fill("QI ZZZ")
    walk.peek("page_game.lookup_submit")
    walk.press(walk.page.locator("#camera"))
    walk.look("camera", "dialog")
    walk.use("page_camera.use_phone")
    walk.look("pairing", "dialog img[src*='.svg']")
    walk.close()
    walk.look("shared", "#shared")


def end(walk):
    walk.use("page_table.more")
    walk.peek("page_table.end_game", "page_ending.give_up")
    walk.post("/api/game/end", racks=["Q", "Z", "E?", "I"])
    walk.look("result", ".result")
    for key in ("page_review.downloads", "page_after.share", "page_after.racks"):
        walk.peek(key)


def look_back(walk):
    walk.page.locator(".study-rack input").fill("AEINRST")
    walk.use("page_study.best_plays")
    walk.look("best-plays", ".study-panel ol")
    walk.site.table.new_game(
        PLAYERS[:2], TILE_SETS["en"], RULE_PRESETS["box"].with_settings(challenge="void")
    )
    walk.page.locator(".table").wait_for()
    walk.use("page_table.more")
    walk.use("page_game.type_a_play")
    for box, text in zip(walk.dialog.get_by_role("textbox").all(), ("8H", "ZQ"), strict=True):
        box.fill(text)
    walk.dialog.get_by_role("textbox").last.press("Enter")
    walk.look("refused", "dialog .danger")
    walk.use("page_game.let_it_stand")
    walk.page.locator(".latest-score").wait_for()
    walk.visit("/#/new", ".start-options select")
    walk.peek("page_start.start")
    walk.visit("/#/games", ".past-game")
    walk.peek("page_games.delete", names=PLAYERS)
    walk.open("page_games.import")
    upload(walk.page, walk.say("page_games.choose_files"), "ONE.GCG", "NOTHING")
    walk.look("imported", "dialog .danger")
    walk.post("/api/game/end", racks=["Q", "Z"])
    walk.close()
    walk.visit("/#/player/name=ANN", ".player-title")
    walk.open("page_after.rename")
    walk.dialog.locator("input").fill("BO")
    walk.use("page_after.save")
    walk.page.get_by_role("button", name=walk.say("page_after.merge")).wait_for()
    walk.look("merge", "dialog")
    walk.close()
    walk.visit("/#/paper", ".recording-setup select")


def study(walk):
    walk.visit("/study", ".short-words")
    walk.use("page_study.start")
    walk.look("drill", ".drill-rack button")
    walk.use("page_study.end_round")
    walk.look("drill-over", ".drill-board .tile")


def run_a_club(walk):
    walk.post("/api/boards")
    walk.post("/boards/2/api/games", players=PLAYERS[:2], settings={"clock_minutes": 25})
    walk.post("/boards/2/api/game/plays", at="8D", word="HUMAN")
    walk.visit("/boards/2/", ".table")
    walk.visit("/boards/2/watch", ".watch-board")
    walk.visit("/room", "input[type=date]")
    walk.page.locator("input[type=date]").fill("2000-01-01")  # "tonight" may have ended during the walk
    walk.look("standings", "table")
    board = walk.say("club.board_number", number=2)
    for key in ("page_room.players_code", "page_room.watch_link", "page_watch.overlay", "page_room.remove"):
        walk.peek("page_room.manage", key, board=board)
    walk.peek("page_room.stop_all")
    walk.page.set_viewport_size({"width": 1920, "height": 1080})
    walk.visit("/boards/2/overlay", ".overlay-bar")
