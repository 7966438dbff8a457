"""Cameras on the network: MJPEG over HTTP, and RTSP."""

import re
from collections.abc import Iterator
from threading import Event

import cv2

from companion.capture.backends import open_capture
from companion.capture.errors import NoCamera
from companion.capture.frames import Frame, Wanted
from companion.capture.sources import Source, newest_frames

MAX_ADDRESS_LENGTH = 2000  # characters; what browsers and servers accept everywhere

_SCHEMES = ("http", "https", "rtsp", "rtsps")  # FFmpeg knows many more, some of which read local files
_OPEN_TIMEOUT_MS = 15_000  # FFmpeg studies the first frames before it answers
_READ_TIMEOUT_MS = 5_000
_ADDRESS = re.compile(r"(?P<scheme>[a-zA-Z][a-zA-Z0-9+]*)://(?P<authority>[^/?#]*)(?P<rest>.*)", re.DOTALL)


def is_address(text: str) -> bool:
    return "://" in text


class NetworkStream(Source):
    kind = "stream"

    def __init__(self, address: str) -> None:
        parts = _ADDRESS.fullmatch(address)
        if (
            not parts
            or parts["scheme"].lower() not in _SCHEMES
            or not parts["authority"].rpartition("@")[2]
            or not address.isprintable()
            or len(address) > MAX_ADDRESS_LENGTH
        ):
            raise NoCamera(
                "That is not a camera's address: write it as http://HOST/PATH or rtsp://HOST/PATH."
            )
        self._address = f"{parts['scheme'].lower()}://{parts['authority']}{parts['rest']}"
        # Cameras take passwords in the path and the query too, so only the host is ever shown. With an "@"
        # further on, even what looks like the host may be the start of a password.
        host = "" if "@" in parts["rest"] else parts["authority"].rpartition("@")[2]
        self.id = f"stream:{host}"
        self.name = f"The camera at {host}" if host else "The network camera"

    def frames(self, wanted: Wanted, stop: Event) -> Iterator[Frame]:
        parameters = (
            *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _OPEN_TIMEOUT_MS),
            *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, _READ_TIMEOUT_MS),
            *(cv2.CAP_PROP_N_THREADS, 1),  # each further decoding thread holds a frame back
        )
        capture = open_capture(self._address, cv2.CAP_FFMPEG, parameters)
        try:
            if not capture.isOpened():
                raise NoCamera(
                    f"{self.name} sends no video: check that it is on, and its address and password."
                )
            yield from newest_frames(capture, wanted, stop)
        finally:
            capture.release()
        raise NoCamera(self.stalled_message)
