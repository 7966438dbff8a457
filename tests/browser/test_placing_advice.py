"""The first-start screen says what would help the camera, or that all is good."""

from dataclasses import replace

from playwright.sync_api import expect

from companion.messages import Message
from companion.web.demo import offer_demo
from companion.web.network.server import Listener
from tests.capture.scenes import jpeg, plain
from tests.live.fakes import EMPTY, GreyTracker
from tests.web.cameras import camera_site


def test_the_first_start_says_good_only_once_nothing_would_help(tmp_path, open_page, check_screen):
    wanted = [Message("vision.higher")]

    class Advising(GreyTracker):
        def see_frame(self, image, time, position):
            super().see_frame(image, time, position)
            self.view = replace(self.view, messages=tuple(wanted))
            return []

    def film_until(shown):
        for _ in range(150):
            site.camera.receive_phone_frame(jpeg(plain(EMPTY)), "phone")
            page.wait_for_timeout(200)
            if shown.is_visible():
                break
        expect(shown).to_be_visible()

    with camera_site(tmp_path, Advising) as site:
        offer_demo(site.app)
        site.camera.choose("phone")
        with Listener(site.app, "127.0.0.1", 0) as listener:
            page = open_page(listener.url)
            good = page.get_by_text("Good. The board is found")
            film_until(page.get_by_text("put the mug or the laptop on a few books"))
            film_until(page.locator(".camera-preview img[src]"))
            expect(good).to_have_count(0)
            expect(page.locator(".welcome-step").nth(1)).not_to_contain_class("done")
            check_screen(page, "welcome-higher")
            wanted.clear()
            film_until(good)
            expect(page.get_by_text("mug").locator("visible=true")).to_have_count(0)
            page.close()
            site.table.close()
