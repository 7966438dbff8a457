"""Webcams (behind a stand-in for the driver), network cameras, phones and recordings, each through a feed."""

import sys
import time
from contextlib import closing
from threading import Event
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import cv2_enumerate_cameras
import pytest

from companion.capture import feed, recordings, webcams
from companion.capture.choices import likeliest_webcam, source_for
from companion.capture.errors import BadVideo, NoCamera
from companion.capture.feed import Feed
from companion.capture.phone import PhoneCamera, PhoneNotInUse
from companion.capture.profiles import Profiles
from companion.live import LiveCamera, watch
from companion.table import Table
from tests.capture.mjpeg import MjpegCamera
from tests.capture.scenes import eventually, jpeg, plain, write_video
from tests.live.fakes import GreyTracker


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(feed, "RETRY_SECONDS", 0.05)


@pytest.fixture
def usb(monkeypatch):
    """The cameras in `names` are plugged in; the one at index N films the grey level `level + N`."""
    bus = SimpleNamespace(names=["Built-in", "Overhead"], level=100, opened=[], allowed=True, flowing=Event())
    bus.flowing.set()
    bus.listed, bus.failing, bus.missing = {}, set(), set()  # by driver

    class Capture:
        def __init__(self, index, driver):
            self.index, self.driver, self.settings, self.released = index, driver, {}, False
            self.name, self.flowing = bus.listed.get(driver, bus.names)[index], bus.flowing
            bus.opened.append(self)

        def isOpened(self):
            return bus.allowed

        def set(self, key, value):
            self.settings[key] = value

        def get(self, key):
            return 5  # frames a second, as uncompressed 1080p comes

        def grab(self):
            self.flowing.wait()
            time.sleep(0.01)
            return self.name in bus.names

        def retrieve(self):
            return True, plain(bus.level + self.index)

        def read(self):
            if self.driver in bus.failing:
                return (True, plain(0)) if self.driver == cv2.CAP_DSHOW else (False, None)
            return self.retrieve()

        def release(self):
            self.released = True

    def enumerate_cameras(driver):
        names = bus.listed.get(driver, bus.names)
        return [SimpleNamespace(index=index, name=name) for index, name in enumerate(names)]

    bus.on = lambda platform: monkeypatch.setattr(webcams, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", enumerate_cameras)
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda driver: driver not in bus.missing)
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    return bus


def first_frame(choice):
    return next(source_for(choice).frames(lambda time: True, Event()))


def shows(camera, level):
    def check():
        frame = camera.take(0.1)
        return frame and abs(frame.image.mean() - level) < 0.5

    return eventually(check)


def lost(camera):
    return eventually(lambda: (status := camera.status).state == "lost" and str(status.message))


def test_a_webcam_is_asked_for_1080p_and_released(usb):
    camera = Feed(source_for("1"))
    assert shows(camera, 101)
    camera.close(wait=30)
    (capture,) = usb.opened
    assert (capture.settings[cv2.CAP_PROP_FRAME_WIDTH], capture.settings[cv2.CAP_PROP_FRAME_HEIGHT]) == (
        1920,
        1080,
    )
    assert capture.released


def test_a_slow_reader_gets_the_newest_frame(usb):
    with closing(Feed(source_for("0"))) as camera:
        first = eventually(lambda: camera.take(0.1))
        eventually(lambda: camera._newest and camera._newest.time > first.time + 0.5)
        assert camera.take(0).time > first.time + 0.5


def test_an_unplugged_webcam_is_reported_and_found_again_under_another_number(usb):
    with closing(Feed(source_for("webcam:Overhead"))) as camera:
        shows(camera, 101)
        usb.names = ["Built-in"]
        eventually(lambda: "Overhead is unplugged" in lost(camera))
        usb.names = ["Built-in", "Another", "Overhead"]
        assert shows(camera, 102)
        assert camera.status.state == "live"


def test_a_hung_driver_is_reported_and_opened_again(usb, monkeypatch):
    with closing(Feed(source_for("0"))) as camera:
        shows(camera, 100)
        stuck, usb.flowing = usb.flowing, Event()
        usb.flowing.set()
        stuck.clear()
        monkeypatch.setattr(feed, "STALL_SECONDS", 0.2)
        assert "stopped sending" in lost(camera)
        monkeypatch.setattr(feed, "HUNG_SECONDS", 0.3)
        usb.level = 150
        assert shows(camera, 150)
        stuck.set()
        assert eventually(lambda: usb.opened[0].released)


def test_macos_is_asked_for_permission_once_and_for_news_of_cameras_from_the_main_thread(usb, monkeypatch):
    usb.on("darwin")
    monkeypatch.setitem(sys.modules, "Foundation", foundation := Mock())
    usb.allowed = False
    source = source_for("0")
    for _ in range(2):
        with pytest.raises(NoCamera, match="System Settings"):
            next(source.frames(lambda time: True, Event()))
    webcams.show_permission_prompts()
    assert len(usb.opened) == 3
    foundation.NSRunLoop.currentRunLoop().runUntilDate_.assert_called_once()


@pytest.mark.parametrize("fault", ["failing", "missing"])
def test_without_a_picture_from_media_foundation_directshow_opens_the_same_camera(usb, fault):
    usb.on("win32")
    usb.listed[cv2.CAP_DSHOW] = ["Virtual", "Twin", "Built-in", "Overhead"]
    getattr(usb, fault).add(cv2.CAP_MSMF)
    assert first_frame("1").image.mean() == 103
    assert (usb.opened[-1].driver, usb.opened[-1].name) == (cv2.CAP_DSHOW, "Overhead")
    assert list(usb.opened[-1].settings)[-1] == cv2.CAP_PROP_FOURCC
    assert all(capture.released for capture in usb.opened)


def test_a_camera_that_only_directshow_knows_is_listed_after_the_others(usb):
    usb.on("win32")
    usb.listed[cv2.CAP_DSHOW] = ["Virtual", "Built-in", "Overhead"]
    listed = [(webcam.index, webcam.name) for webcam in webcams.list_webcams()]
    assert listed == [(0, "Built-in"), (1, "Overhead"), (2, "Virtual")]


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_a_webcam_that_opens_and_gives_no_picture_is_taken_to_be_in_use(usb, platform):
    usb.on(platform)
    usb.failing = {cv2.CAP_MSMF, cv2.CAP_DSHOW, cv2.CAP_V4L2}
    with pytest.raises(NoCamera, match="close other programs"):
        first_frame("0")


def test_an_opencv_with_no_driver_is_not_blamed_on_other_programs(usb):
    usb.on("win32")
    usb.missing = {cv2.CAP_MSMF, cv2.CAP_DSHOW}
    with pytest.raises(NoCamera, match="no camera driver"):
        first_frame("0")


def test_choosing_among_webcams(usb):
    usb.names = ["Built-in", "Twin", "Twin"]
    assert [webcam.name for webcam in webcams.list_webcams()] == ["Built-in", "Twin", "Twin (2)"]
    assert likeliest_webcam().name == "Twin (2)"
    with pytest.raises(NoCamera, match=r"no camera 7: choose from 0 \(Built-in\)"):
        source_for("7")
    usb.names = []
    assert likeliest_webcam() is None
    with pytest.raises(NoCamera, match="plug one in"):
        source_for("0")


def test_the_first_guess_is_never_a_laptops_own_camera_while_there_is_another(usb):
    usb.names = ["Brio", "C920", "FaceTime HD Camera"]
    guess = likeliest_webcam()
    assert [each.name for each in (guess, *guess.alternatives)] == ["C920", "Brio", "FaceTime HD Camera"]


def test_the_first_start_ends_on_the_webcam_that_sees_a_board(usb, tmp_path, monkeypatch):
    monkeypatch.setattr(watch, "TRIAL_SECONDS", 0.3)
    usb.names, usb.level = ["Overhead", "Desk"], 0
    monkeypatch.setattr(cv2.VideoCapture, "retrieve", lambda self: (True, plain(80 * (self.index == 0))))
    with Table.in_memory() as table, closing(LiveCamera(table, Profiles(tmp_path), GreyTracker)) as camera:
        camera.use(likeliest_webcam())
        assert eventually(Profiles(tmp_path).last_choice) == camera.source.id == "webcam:Overhead"
        assert eventually(lambda: usb.opened[0].released) and usb.opened[0].name == "Desk"


def test_with_no_board_in_view_the_first_guess_stays_and_is_not_remembered(usb, tmp_path, monkeypatch):
    monkeypatch.setattr(watch, "TRIAL_SECONDS", 0.1)
    usb.level = 0
    with Table.in_memory() as table, closing(LiveCamera(table, Profiles(tmp_path), GreyTracker)) as camera:
        camera.use(likeliest_webcam())
        eventually(lambda: len(usb.opened) == 3)
        assert [capture.name for capture in usb.opened] == ["Overhead", "Built-in", "Overhead"]
        assert Profiles(tmp_path).last_choice() is None


@pytest.mark.parametrize(
    ("platform", "asked"),
    [("linux", {cv2.CAP_PROP_FOURCC}), ("win32", {cv2.CAP_PROP_FPS}), ("darwin", set())],
)
def test_a_compressed_mode_is_asked_for_as_each_system_understands(usb, platform, asked):
    usb.on(platform)
    first_frame("0")
    assert usb.opened[0].settings.keys() & {cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FPS} == asked


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://ann:{password}@127.0.0.1/ch{channel}",
        "rtsp://ann:{password}/x@127.0.0.1/ch{channel}",
        "http://127.0.0.1/video?user=ann&pwd={password}&channel={channel}",
        "rtsp://127.0.0.1/user=ann_password={password}_channel={channel}_stream=0.sdp",
    ],
)
def test_an_id_tells_two_streams_on_one_host_apart_and_owes_nothing_to_the_password(address):
    first, second, renewed = (
        source_for(address.format(channel=channel, password=password)).id
        for channel, password in ((1, "sesame"), (2, "sesame"), (1, "barley"))
    )
    assert renewed == first != second


def test_two_videos_of_one_name_are_two_cameras(tmp_path):
    (tmp_path / "other").mkdir()
    paths = [write_video(folder / "game.mp4", [plain(50)]) for folder in (tmp_path, tmp_path / "other")]
    assert len({source_for(str(path)).id for path in paths}) == 2


def test_a_long_address_is_refused_with_its_limit():
    with pytest.raises(NoCamera, match="2,000 characters"):
        source_for("http://127.0.0.1/" + "a" * 2000)


def test_a_network_camera_that_drops_is_reconnected():
    with MjpegCamera(plain(50), fps=50) as server, closing(Feed(source_for(server.url))) as camera:
        shows(camera, 50)
        server.switch_off()
        assert f"127.0.0.1:{server.port}" in lost(camera)
        server.show(plain(200))
        server.switch_on()
        assert shows(camera, 200)


def test_a_network_camera_that_freezes_is_reported(monkeypatch):
    with MjpegCamera(plain(50), fps=50) as server, closing(Feed(source_for(server.url))) as camera:
        shows(camera, 50)
        server.frozen = True
        monkeypatch.setattr(feed, "STALL_SECONDS", 0.3)
        assert "stopped sending" in lost(camera)
        server.show(plain(200))
        server.frozen = False
        assert shows(camera, 200)


def test_a_password_is_used_and_never_shown(capfd, caplog):
    caplog.set_level("DEBUG")
    with MjpegCamera(plain(50), login=b"ann:sesame", fps=50) as server:
        with closing(Feed(source_for(server.url.replace("//", "//ann:sesame@")))) as camera:
            shows(camera, 50)
        with closing(Feed(source_for(server.url.replace("//", "//ann:sesamy@")))) as camera:
            message = lost(camera)
    assert "address and password" in message
    assert "sesam" not in message + caplog.text + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://ann:sesame@127.0.0.1/live",
        "rtsp://ann:se@same@127.0.0.1/live",
        "rtsp://ann:same/x@127.0.0.1/live",
        "http://127.0.0.1/video?user=ann&pwd=se@same",
        "rtsp://127.0.0.1/user=ann_password=sesame",
    ],
)
def test_a_cameras_name_holds_no_password_wherever_it_is_written(address):
    source = source_for(address)
    assert "same" not in f"{source.id} {source.name} {source.opening_message} {source.stalled_message}"


@pytest.mark.parametrize(
    "choice",
    ["file:///sesame.mp4", "http://", "http://127.0.0.1/\r\nsesame", "ann:sesame@127.0.0.1", "", "\0"],
)
def test_what_is_no_camera_is_refused_without_repeating_a_password(choice):
    with pytest.raises(NoCamera) as refusal:
        source_for(choice)
    assert "sesame" not in str(refusal.value)


def test_the_phone_that_started_last_is_the_camera():
    phone = PhoneCamera()
    with closing(Feed(phone)) as camera:
        assert camera.status.state == "opening"
        phone.receive(jpeg(plain(50)), "first")
        phone.receive(jpeg(plain(50)), "second")
        with pytest.raises(PhoneNotInUse, match="Another phone"):
            phone.receive(jpeg(plain(200)), "first")
        assert shows(camera, 50)


def test_a_recording_drops_no_frame_for_a_slow_reader(tmp_path):
    path = write_video(tmp_path / "a.mp4", [plain(40 * n) for n in range(5)], fps=5)
    with closing(Feed(source_for(str(path)))) as camera:
        time.sleep(0.9)
        frames = [eventually(lambda: camera.take(0.1)) for _ in range(5)]
        assert eventually(lambda: camera.status.state == "ended")
    assert [frame.image.mean() for frame in frames] == pytest.approx([0, 40, 80, 120, 160], abs=4)
    assert frames[-1].time - frames[0].time == pytest.approx(0.8)


def test_a_folder_is_a_photo_a_turn_and_a_slideshow_is_frames(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "_SECONDS_A_PICTURE", 0.4)
    for name, level in (("10.jpg", 200), ("9.jpg", 50)):
        (tmp_path / name).write_bytes(jpeg(plain(level)))
    photos = source_for(str(tmp_path)).frames(lambda time: True, Event())
    assert [(photo.name, photo.load().mean()) for photo in photos] == [("9.jpg", 50), ("10.jpg", 200)]
    frames = recordings.Slideshow(tmp_path).frames(lambda time: True, Event())
    assert [frame.image.mean() for frame in frames] == [50, 50, 200, 200]


def test_a_bad_recording_is_refused_at_once(tmp_path):
    (tmp_path / "a.mp4").write_text("no video")
    with pytest.raises(BadVideo):
        source_for(str(tmp_path / "a.mp4"))
