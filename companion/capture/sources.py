"""What every camera has in common, real or recorded."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from threading import Event
from typing import Literal

from companion.capture.frames import Frame, Photo, Wanted
from companion.messages import Message, verbatim

Kind = Literal["webcam", "stream", "phone", "file", "demo"]


class Source(ABC):
    """Making one opens nothing and never waits. Frame times are on the `time.monotonic` clock."""

    kind: Kind
    id: str  # the same at every start; like `name`, it holds no password and no path
    former_id: str | None = None  # what a stored profile of release 0.1.0 may call it
    name: str
    title: Message | None = None  # `name` before it was worded, unless it is a device's or a file's own
    recorded = False  # a recording waits for its reader, where a camera drops frames
    warning: Message | None = None  # about a recording that has ended

    @abstractmethod
    def frames(self, wanted: Wanted, stop: Event) -> Iterator[Frame | Photo]:
        """Opens the camera and reads it until `stop`. Raises NoCamera if it fails."""

    @property
    def shown_name(self) -> Message:
        return self.title or verbatim(self.name)

    @property
    def opening_message(self) -> Message:
        return Message("capture.opening", {"camera": self.shown_name})

    @property
    def stalled_message(self) -> Message:
        return Message("capture.stalled", {"camera": self.shown_name})


def fingerprint(text: str) -> str:
    """Tells a few cameras apart, and is too short to give back what it was made from."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:6]
