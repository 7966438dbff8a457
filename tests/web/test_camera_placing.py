"""Whether the camera's state calls its view good."""

from companion.live import LiveCamera
from tests.capture.scenes import eventually, jpeg, plain
from tests.live.fakes import EMPTY, NO_BOARD
from tests.web.cameras import camera_site


def test_a_good_view_is_good_though_the_computer_is_slow_and_no_board_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(LiveCamera, "behind", True)
    with camera_site(tmp_path) as site:

        def film(level):
            return site.host.post("/api/camera/frames", data=jpeg(plain(level))).json

        site.camera.choose("phone")
        eventually(lambda: film(EMPTY)["well_placed"])
        assert "cannot keep up" in film(EMPTY)["advice"][0]
        eventually(lambda: film(NO_BOARD)["board"] == "no-board")
        assert not film(NO_BOARD)["well_placed"]
