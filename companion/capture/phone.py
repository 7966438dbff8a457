"""A phone's browser as the camera: it posts its frames one by one."""

import time
from collections import deque
from collections.abc import Iterator
from threading import Condition, Event

from companion.capture.frames import Frame, Wanted
from companion.capture.pictures import decode_picture
from companion.capture.sources import Source
from companion.errors import NotNow
from companion.messages import Message

MAX_FRAME_BYTES = 8 * 2**20  # the phone page sends 1080p JPEGs of about 0.3 MB
MAX_FRAME_PIXELS = 13_000_000  # above 4K

_REMEMBERED_SENDERS = 16
_STOP_CHECK_SECONDS = 0.5


class PhoneNotInUse(NotNow):
    """The table has moved on to another camera, so this phone should stop sending."""


class PhoneCamera(Source):
    kind = "phone"
    id = "phone"
    title = Message("capture.phone")
    name = str(title)

    def __init__(self) -> None:
        self._arrived = Condition()
        self._newest: Frame | None = None
        self._senders: deque[str] = deque(maxlen=_REMEMBERED_SENDERS)

    @property
    def opening_message(self) -> Message:
        return Message("capture.scan_code")

    @property
    def stalled_message(self) -> Message:
        return Message("capture.phone_stalled")

    def receive(self, data: bytes, sender: str) -> None:
        """The sender that started last is the camera, since two views in turn would never look still."""
        arrived_at = time.monotonic()
        image = decode_picture(data, Message("capture.phone_frame"), MAX_FRAME_PIXELS)
        with self._arrived:
            if sender not in self._senders:
                self._senders.append(sender)
            if sender != self._senders[-1]:
                raise PhoneNotInUse(Message("capture.another_phone"))
            self._newest = Frame(image, arrived_at)
            self._arrived.notify_all()

    def frames(self, wanted: Wanted, stop: Event) -> Iterator[Frame]:
        while not stop.is_set():
            with self._arrived:
                self._arrived.wait_for(lambda: self._newest, _STOP_CHECK_SECONDS)
                if stop.is_set():
                    return
                frame, self._newest = self._newest, None
            if frame and wanted(frame.time):
                yield frame
