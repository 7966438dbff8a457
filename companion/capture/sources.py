"""What every camera has in common, real or recorded."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from threading import Event
from typing import Literal

import cv2

from companion.capture.frames import Frame, Wanted

Kind = Literal["webcam", "stream", "phone", "file", "demo"]


class Source(ABC):
    """Making one opens nothing and never waits. Frame times are on the `time.monotonic` clock."""

    kind: Kind
    id: str  # the same at every start; like `name`, it holds no password and no path
    name: str
    recorded = False  # a recording waits for its reader, where a camera drops frames

    @abstractmethod
    def frames(self, wanted: Wanted, stop: Event) -> Iterator[Frame]:
        """Opens the camera and reads it until `stop`. Raises NoCamera if it fails."""

    @property
    def opening_message(self) -> str:
        return f"Opening {self.name}…"

    @property
    def stalled_message(self) -> str:
        return f"{self.name} has stopped sending pictures: check its connection."


def newest_frames(capture: cv2.VideoCapture, wanted: Wanted, stop: Event) -> Iterator[Frame]:
    """Grabs every frame so that none grows old in the driver's queue. Ends when the camera does."""
    while not stop.is_set() and capture.grab():
        now = time.monotonic()
        if wanted(now):
            decoded, image = capture.retrieve()
            if decoded:
                yield Frame(image, now)
