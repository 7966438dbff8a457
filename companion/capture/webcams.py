"""The computer's own cameras, by name, through each of the system's drivers."""

import logging
import os
import queue
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from threading import Event

import cv2

from companion.capture.errors import NoCamera
from companion.capture.frames import Frame, Wanted
from companion.capture.sources import Source
from companion.messages import Message

ID_PREFIX = "webcam:"
# A board that fills the height of 1080p has 70 pixels a square, and the tracker looks at no more.
DEFAULT_RESOLUTION = (1920, 1080)

# The better one first: Media Foundation can be slow to open, but DirectShow can fall under a frame a second.
_DRIVERS = {
    "win32": {cv2.CAP_MSMF: "Media Foundation", cv2.CAP_DSHOW: "DirectShow"},
    "darwin": {cv2.CAP_AVFOUNDATION: "AVFoundation"},
    "linux": {cv2.CAP_V4L2: "Video4Linux"},
}
_WHY_NOT_OPEN = {"win32": "capture.will_not_open_windows", "darwin": "capture.will_not_open_macos"}
_FULL_RATE = 30  # frames a second
_FIRST_FRAMES = 3  # how many to try, since a camera that is waking up can drop one or two

_log = logging.getLogger(__name__)
_awaiting_permission: queue.SimpleQueue[int] = queue.SimpleQueue()


@dataclass(frozen=True)
class WebcamInfo:
    index: int  # what to write after --camera
    name: str
    driver_indexes: tuple[tuple[int, int], ...] = ()  # each driver that knows it, and its number there

    @property
    def id(self) -> str:
        return ID_PREFIX + self.name


def camera_drivers() -> dict[str, bool]:
    """This system's drivers by name, and whether the installed OpenCV has each."""
    return {name: driver in _installed_drivers() for driver, name in _DRIVERS.get(sys.platform, {}).items()}


def list_webcams() -> list[WebcamInfo]:
    """The cameras plugged in now, whichever driver knows them. It films with none, so it is quick."""
    indexes: dict[str, dict[int, int]] = {}
    for driver in _DRIVERS.get(sys.platform, {}):
        for name, index in _known_to(driver).items():
            indexes.setdefault(name, {})[driver] = index
    webcams: list[WebcamInfo] = []
    for name, by_driver in indexes.items():
        # Drivers number their cameras apart, so one that only the second knows goes after the rest.
        index = max(next(iter(by_driver.values())), webcams[-1].index + 1 if webcams else 0)
        webcams.append(WebcamInfo(index, name, tuple(by_driver.items())))
    return webcams


def show_permission_prompts() -> None:
    """Call it often from the main thread. Only there can macOS ask for the camera, or tell of a new one."""
    if sys.platform == "darwin":
        from Foundation import NSDate, NSRunLoop  # type: ignore[import-not-found, import-untyped, unused-ignore]

        NSRunLoop.currentRunLoop().runUntilDate_(NSDate.date())
    while not _awaiting_permission.empty():
        _open(_awaiting_permission.get(), cv2.CAP_AVFOUNDATION).release()


class Webcam(Source):
    """Known by name, because a camera that is plugged in again may get another number."""

    kind = "webcam"

    def __init__(self, name: str, alternatives: Sequence["Webcam"] = ()) -> None:
        self.alternatives = alternatives  # to try if this one, which nobody chose, sees no board
        self.id = ID_PREFIX + name
        self.name = name
        self.resolution = DEFAULT_RESOLUTION
        self._asked_permission = False

    @property
    def opening_message(self) -> Message:
        return Message("capture.opening_webcam", {"camera": self.name})

    def frames(self, wanted: Wanted, stop: Event) -> Iterator[Frame]:
        """Grabs every frame, so that none grows old in the driver's queue."""
        capture = self._start_filming(stop)
        try:
            while not stop.is_set() and capture.grab():
                if wanted(now := time.monotonic()):
                    decoded, image = capture.retrieve()
                    if decoded:
                        yield Frame(image, now)
        finally:
            capture.release()
        raise NoCamera(self.stalled_message)

    def _start_filming(self, stop: Event) -> cv2.VideoCapture:
        """With the first driver that gives a picture. A camera that another program holds gives none."""
        webcam = next((webcam for webcam in list_webcams() if webcam.name == self.name), None)
        if webcam is None:
            raise NoCamera(Message("capture.unplugged", {"camera": self.name}))
        usable = [
            (driver, index) for driver, index in webcam.driver_indexes if driver in _installed_drivers()
        ]
        if not usable:
            raise NoCamera(Message("capture.no_driver", {"camera": self.name}))
        for driver, index in usable:
            if stop.is_set():
                break
            capture = _open(index, driver)
            if capture.isOpened():
                self._ask_for_mode(capture, driver)
                if _gives_picture(capture, driver):
                    return capture
            elif driver == cv2.CAP_AVFOUNDATION and not self._asked_permission:
                self._asked_permission = True
                _awaiting_permission.put(index)
            capture.release()
        key = _WHY_NOT_OPEN.get(sys.platform, "capture.will_not_open_linux")
        raise NoCamera(Message(key, {"camera": self.name}))

    def _ask_for_mode(self, capture: cv2.VideoCapture, driver: int) -> None:
        """Over USB 2, most webcams reach 1080p at a useful rate only when they compress.

        Video4Linux is asked for MJPEG before the size, and DirectShow, which would forget it, after.
        Media Foundation takes the mode that is nearest in size and rate, and AVFoundation chooses by itself.
        """
        mjpeg = cv2.VideoWriter.fourcc(*"MJPG")
        if driver == cv2.CAP_V4L2:
            capture.set(cv2.CAP_PROP_FOURCC, mjpeg)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self.resolution[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self.resolution[1])
        if driver == cv2.CAP_DSHOW:
            capture.set(cv2.CAP_PROP_FOURCC, mjpeg)
        if driver == cv2.CAP_MSMF and capture.get(cv2.CAP_PROP_FPS) < _FULL_RATE / 2:
            capture.set(cv2.CAP_PROP_FPS, _FULL_RATE)


def _installed_drivers() -> list[int]:
    return [driver for driver in _DRIVERS.get(sys.platform, {}) if cv2.videoio_registry.hasBackend(driver)]


def _known_to(driver: int) -> dict[str, int]:
    """Each camera's name, made unique, and its number."""
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        found = sorted(enumerate_cameras(driver), key=lambda camera: camera.index)
    except Exception:  # it calls into each system's own libraries; the game goes on without them
        _log.debug("The cameras could not be listed", exc_info=True)
        return {}
    namesakes: Counter[str] = Counter()
    indexes = {}
    for camera in found:
        name = str(camera.name or "Camera").strip()
        namesakes[name] += 1
        indexes[name if namesakes[name] == 1 else f"{name} ({namesakes[name]})"] = camera.index
    return indexes


def _open(index: int, driver: int) -> cv2.VideoCapture:
    if "OPENCV_LOG_LEVEL" not in os.environ:  # its warnings would repeat at every retry
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    try:
        return cv2.VideoCapture(index, driver)
    except cv2.error:
        return cv2.VideoCapture()


def _gives_picture(capture: cv2.VideoCapture, driver: int) -> bool:
    with suppress(cv2.error):
        for _ in range(_FIRST_FRAMES):
            read, image = capture.read()
            if read and (driver != cv2.CAP_DSHOW or image.any()):  # DirectShow fails with a frame of zeros
                return True
    return False
