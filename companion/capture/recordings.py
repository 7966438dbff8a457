"""A video or a folder of photos, played at its own pace as if a camera saw it."""

import time
from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path
from threading import Event

from companion.capture.frames import Frame, Wanted
from companion.capture.pictures import load_picture, pictures_in
from companion.capture.sources import Kind, Source
from companion.capture.video import VideoFile

_SECONDS_A_PICTURE = 4.0  # long enough for the board to count as still, and for a person to read the score
_SECONDS_AN_EMPTY_BOARD = 2.0  # the demo's first picture, with no score to read
_SLIDESHOW_FPS = 5  # as many as are looked at


class _Recording(Source):
    recorded = True

    def frames(self, wanted: Wanted, stop: Event) -> Iterator[Frame]:
        start = time.monotonic()
        due, previous = start, 0.0
        for frame in self._recorded_frames(lambda offset: wanted(start + offset)):
            # After a hold-up it goes on at its own pace, and does not rush to catch up.
            due = max(due + frame.time - previous, time.monotonic())
            previous = frame.time
            if stop.wait(due - time.monotonic()):
                return
            yield Frame(frame.image, start + frame.time)

    @abstractmethod
    def _recorded_frames(self, wanted: Wanted) -> Iterator[Frame]:
        """Frames timed from the recording's start."""


class VideoPlayback(_Recording):
    kind = "file"

    def __init__(self, path: Path) -> None:
        VideoFile(path).close()  # refuse a bad file now, not on the camera's thread
        self._path = path
        self.id = f"file:{path.name}"
        self.name = path.name

    def _recorded_frames(self, wanted: Wanted) -> Iterator[Frame]:
        with VideoFile(self._path) as video:
            yield from video.frames(wanted)


class Slideshow(_Recording):
    def __init__(self, folder: Path, *, demo: bool = False) -> None:
        self._pictures = pictures_in(folder)
        self.kind: Kind = "demo" if demo else "file"
        self.name = "The demo" if demo else folder.resolve().name
        self.id = "demo" if demo else f"file:{self.name}"

    def _recorded_frames(self, wanted: Wanted) -> Iterator[Frame]:
        count = 0
        for path in self._pictures:
            image = load_picture(path)
            opens_demo = self.kind == "demo" and count == 0
            for _ in range(
                round((_SECONDS_AN_EMPTY_BOARD if opens_demo else _SECONDS_A_PICTURE) * _SLIDESHOW_FPS)
            ):
                if wanted(count / _SLIDESHOW_FPS):
                    yield Frame(image, count / _SLIDESHOW_FPS)
                count += 1
