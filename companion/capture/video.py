"""Reads a video file, upright, with each frame's own time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Self

import cv2

from companion.capture.backends import open_capture
from companion.capture.errors import BadVideo
from companion.capture.frames import Frame, Wanted

MAX_FRAME_PIXELS = 36_000_000  # above 8K video

_ASSUMED_FPS = 25.0  # FFmpeg's own guess for a file that states no rate
_TEXT_CODEC = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg plays a .txt file as a film of its text


class VideoFile:
    """Use it in a `with` block. `duration` is in seconds, or None where the file does not say."""

    def __init__(self, path: Path | str) -> None:
        self._path = path
        if not Path(path).is_file():
            raise BadVideo(f"There is no video file {path}: check its name.")
        # An absolute path, so that FFmpeg cannot take a name such as "game:1.mp4" for an address.
        self._capture = open_capture(str(Path(path).resolve()), cv2.CAP_FFMPEG)
        try:
            self._check()
        except BadVideo:
            self.close()
            raise
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # its default differs between releases
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        frame_count = self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._frame_seconds = 1 / (fps if fps > 0 else _ASSUMED_FPS)
        self.duration: float | None = frame_count / fps if fps > 0 and frame_count > 0 else None

    def frames(self, wanted: Wanted = lambda time: True) -> Iterator[Frame]:
        """The frames whose time is wanted. The others are never converted to BGR."""
        time = -self._frame_seconds
        while self._capture.grab():
            # Phones film at a varying rate, so the stamp is trusted wherever it moves forward.
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            time = stamp if stamp > max(time, 0) else time + self._frame_seconds
            if wanted(time):
                decoded, image = self._capture.retrieve()
                if decoded:
                    yield Frame(image, time)
        if time < 0:
            raise BadVideo(f"{self._path} has no frame that can be read: copy or record it again.")

    def close(self) -> None:
        self._capture.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _check(self) -> None:
        capture = self._capture
        if not capture.isOpened() or int(capture.get(cv2.CAP_PROP_FOURCC)) == _TEXT_CODEC:
            raise BadVideo(f"{self._path} is not a video, or is damaged: use an MP4, MOV, WebM or AVI file.")
        if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_FRAME_PIXELS:
            raise BadVideo(f"{self._path} has frames larger than 8K: record at a lower resolution.")
