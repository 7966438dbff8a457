"""Cameras on the network: MJPEG over HTTP, and RTSP."""

import re
import time
from collections.abc import Iterator
from threading import Event

from companion.capture.errors import NoCamera
from companion.capture.frames import Frame, Wanted
from companion.capture.sources import Source, fingerprint
from companion.capture.video import Decoder
from companion.messages import Message

MAX_ADDRESS_LENGTH = 2000  # characters; what browsers and servers accept everywhere

_SCHEMES = ("http", "https", "rtsp", "rtsps")  # FFmpeg knows many more, some of which read local files
_TIMEOUTS = (15, 5)  # seconds to open, during which FFmpeg studies the first frames, and to read
_OPTIONS = {"rtsp_flags": "prefer_tcp"}  # over Wi-Fi, UDP loses packets, which smears the picture
_ADDRESS = re.compile(r"(?P<scheme>[a-zA-Z][a-zA-Z0-9+]*)://(?P<authority>[^/?#]*)(?P<rest>.*)", re.DOTALL)
# A login in the path or the query, as in ?user=ann&pwd=sesame or /user=ann_password=sesame_channel=2.
_LOGIN = re.compile(r"(?:user|usr|login|pass|pwd)\w*=.*?(?=[&;/]|_[a-z]+=|$)", re.IGNORECASE)


def is_address(text: str) -> bool:
    return "://" in text


class NetworkStream(Source):
    kind = "stream"

    def __init__(self, address: str) -> None:
        if len(address) > MAX_ADDRESS_LENGTH:
            raise NoCamera(Message("capture.address_too_long", {"limit": MAX_ADDRESS_LENGTH}))
        parts = _ADDRESS.fullmatch(address)
        if (
            not parts
            or parts["scheme"].lower() not in _SCHEMES
            or not parts["authority"].rpartition("@")[2]
            or not address.isprintable()
        ):
            raise NoCamera(Message("capture.not_an_address"))
        self._address = f"{parts['scheme'].lower()}://{parts['authority']}{parts['rest']}"
        # Cameras take passwords in the path and the query too, so only the host is ever shown. With an "@"
        # further on, even what looks like the host may be the start of a password.
        host = "" if "@" in parts["rest"] else parts["authority"].rpartition("@")[2]
        without_login = _LOGIN.sub("", parts["authority"] + parts["rest"]).rpartition("@")[2]
        self.former_id = f"stream:{host}"
        self.id = f"{self.former_id}#{fingerprint(without_login)}"
        self.title = Message("capture.stream_at", {"host": host}) if host else Message("capture.stream")
        self.name = str(self.title)

    @property
    def opening_message(self) -> Message:
        return Message("capture.opening_stream")

    def frames(self, wanted: Wanted, stop: Event) -> Iterator[Frame]:
        refusal = NoCamera(Message("capture.no_video", {"camera": self.shown_name}))
        decoder = Decoder(self._address, refusal, _OPTIONS, _TIMEOUTS)
        decoder.track.thread_count = 1  # each further decoding thread holds a frame back
        with decoder.container:
            for frame in decoder.decoded():
                if stop.is_set():
                    return
                if wanted(now := time.monotonic()):
                    yield Frame(decoder.upright(frame), now)
        raise NoCamera(self.stalled_message)
