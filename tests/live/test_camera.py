from contextlib import closing
from threading import Event

import pytest

from companion.capture import phone, recordings
from companion.capture.profiles import Profiles
from companion.capture.sources import Source
from companion.errors import CompanionError
from companion.live import LiveCamera, watch
from companion.table import Table
from tests.capture.scenes import cut_short_video, eventually, jpeg, plain, write_video
from tests.live.fakes import BROKEN, EMPTY, HUMAN, NO_BOARD, TOO_DARK, GreyTracker

CORNERS = ((0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9))


@pytest.fixture
def table():
    with Table.in_memory() as table:
        table.new_game(["Ann", "Bo"])
        yield table


@pytest.fixture
def camera(table, tmp_path):
    with closing(LiveCamera(table, Profiles(tmp_path), GreyTracker)) as camera:
        yield camera


def film(camera, level, until):
    def check():
        camera.receive_phone_frame(jpeg(plain(level)), "phone")
        return until()

    return eventually(check)


def scores(table):
    return [play["score"] for play in table.summary()["plays"]]


def test_frames_become_a_pending_play(camera, table):
    camera.choose("phone")
    assert str(camera.status.label) == "No phone yet"
    assert film(camera, HUMAN, until=lambda: table.summary()["pending"])["score"] == 28


def test_the_state_carries_the_trackers_advice_and_corners(camera):
    camera.choose("phone")
    assert film(camera, NO_BOARD, until=lambda: list(map(str, camera.state()["advice"]))) == [TOO_DARK]
    assert str(camera.status.label) == "No board"
    assert film(camera, EMPTY, until=lambda: camera.state()["corners"])[0] == (0.25, 0.25)
    assert camera.preview().startswith(b"\xff\xd8")
    camera.choose("none")
    assert (camera.preview(), camera.state()["state"]) == (None, "off")


def test_a_phone_that_sends_photos_is_not_waited_for(camera):
    camera.choose("phone")
    camera.score_photo(jpeg(plain(HUMAN)))
    assert str(camera.status.label) == "By photo"
    assert film(camera, HUMAN, until=lambda: str(camera.status.label) == "Watching")


def test_a_recording_ends_its_last_play_and_starts_again_with_a_new_game(camera, table, tmp_path):
    camera.choose(str(write_video(tmp_path / "game.mp4", [plain(EMPTY), plain(HUMAN)], fps=5)))
    assert eventually(lambda: scores(table)) == [28]
    assert camera.status.state == "ended"
    table.new_game(["Cy", "Di"])
    assert eventually(lambda: scores(table)) == [28]


def test_each_run_of_a_recording_has_a_tracker_of_its_own(table, tmp_path):
    trackers = []
    with closing(LiveCamera(table, None, lambda: trackers.append(GreyTracker()) or trackers[-1])) as camera:
        camera.choose(str(write_video(tmp_path / "game.mp4", [plain(HUMAN)], fps=5)))
        eventually(lambda: scores(table))
        table.new_game(["Cy", "Di"])
        eventually(lambda: scores(table))
    assert len(trackers) == 2


def test_a_video_cut_short_ends_its_last_play_and_says_so(camera, table, tmp_path):
    camera.choose(str(cut_short_video(tmp_path / "game.avi", [plain(HUMAN, (640, 480))] * 30)))
    assert eventually(lambda: scores(table)) == [28]
    assert (camera.status.tone, "game.avi is cut short" in str(camera.status.message)) == ("bad", True)


def test_a_damaged_photo_in_a_folder_is_named_and_the_next_is_scored(camera, table, tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "_SECONDS_A_PICTURE", 0)
    (tmp_path / "1.jpg").write_text("no picture")
    (tmp_path / "2.jpg").write_bytes(jpeg(plain(HUMAN)))
    camera.choose(str(tmp_path))
    assert eventually(lambda: scores(table)) == [28]
    assert str(camera.status.message).startswith("Skipped 1.jpg: 1.jpg is not a picture")


def test_the_state_names_the_unseen_squares(camera):
    camera.choose("phone")
    assert film(camera, EMPTY, until=lambda: camera.state()["unseen"]) == ["B1"]


def test_corners_are_kept_for_that_camera_across_restarts(camera, table, tmp_path):
    camera.choose("phone")
    camera.set_corners(CORNERS)
    camera.close()
    with closing(LiveCamera(table, Profiles(tmp_path), GreyTracker)) as again:
        again.choose(Profiles(tmp_path).last_choice())
        assert film(again, NO_BOARD, until=lambda: again.state()["board"]) == "clear"
        again.set_corners(None)
        assert film(again, NO_BOARD, until=lambda: again.state()["board"] == "no-board")


def test_a_fault_is_shown_logged_once_and_survived(camera, table, caplog, monkeypatch):
    camera.choose("phone")
    film(camera, BROKEN, until=lambda: camera.status.state == "fault")
    assert film(camera, HUMAN, until=lambda: table.summary()["pending"])["score"] == 28
    monkeypatch.setattr(watch, "FAULT_SHOWN_SECONDS", 0)
    film(camera, HUMAN, until=lambda: camera.status.state == "live")
    assert caplog.text.count("A frame could not be read") == 1


def test_a_full_disk_is_shown_and_the_play_is_scored_once_there_is_room(camera, table, monkeypatch):
    def refuse(proposals, position):
        raise CompanionError("The disk is full.")

    camera.choose("phone")
    with monkeypatch.context() as patch:
        patch.setattr(table, "apply", refuse)
        assert film(camera, HUMAN, until=lambda: str(camera.status.message) == "The disk is full.")
    assert film(camera, HUMAN, until=lambda: table.summary()["pending"])["score"] == 28


@pytest.mark.parametrize("step", [(GreyTracker, "see_frame"), (phone, "decode_picture")])
def test_a_computer_that_cannot_keep_up_says_so_until_it_can(camera, monkeypatch, step):
    """A phone waits while its frame is decoded, so then no frame is ever dropped."""
    monkeypatch.setattr(watch, "_LAGS_AVERAGED", 2)
    quick, free = getattr(*step), Event()

    def slow(*arguments):
        free.wait(0.4)
        return quick(*arguments)

    monkeypatch.setattr(*step, slow)
    camera.choose("phone")
    assert "cannot keep up" in film(camera, EMPTY, until=lambda: list(map(str, camera.state()["advice"])))[0]
    free.set()
    assert film(camera, EMPTY, until=lambda: not camera.state()["advice"])


def test_nothing_waits_on_a_camera_that_never_opens(camera, table):
    opened = Event()

    class Stuck(Source):
        kind, id, name = "webcam", "webcam:Stuck", "Stuck"

        def frames(self, wanted, stop):
            opened.wait()
            yield from ()

    camera.use(Stuck())
    assert (camera.state()["state"], camera.preview()) == ("opening", None)
    camera.score_photo(jpeg(plain(HUMAN)))
    camera.choose("none")
    assert scores(table) == [28]
    opened.set()
