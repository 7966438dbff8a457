"""Turns what a person wrote after `--camera`, or picked on the page, into a source."""

import re
from pathlib import Path

from companion.capture import webcams
from companion.capture.errors import NoCamera
from companion.capture.phone import PhoneCamera
from companion.capture.recordings import Slideshow, VideoPlayback
from companion.capture.sources import Source
from companion.capture.streams import NetworkStream, is_address

NO_CAMERA = "none"
PHONE = "phone"


def source_for(choice: str) -> Source | None:
    """`choice` is "none", "phone", a webcam's number or id, an address, a video or a folder of photos."""
    choice = choice.strip()
    if choice.lower() == NO_CAMERA:
        return None
    if choice.lower() == PHONE:
        return PhoneCamera()
    if choice.startswith(webcams.ID_PREFIX):
        return webcams.Webcam(choice.removeprefix(webcams.ID_PREFIX))
    if re.fullmatch(r"-?[0-9]{1,4}", choice):
        return _numbered_webcam(int(choice))
    if is_address(choice):
        return NetworkStream(choice)
    return _recording(choice)


def likeliest_webcam() -> Source | None:
    """A laptop's own camera faces a person and usually comes first, so this takes the last."""
    found = webcams.list_webcams()
    return webcams.Webcam(found[-1].name) if found else None


def _numbered_webcam(index: int) -> Source:
    found = webcams.list_webcams()
    for webcam in found:
        if webcam.index == index:
            return webcams.Webcam(webcam.name)
    if not found:
        raise NoCamera(f"There is no camera {index}: plug one in, or use --camera phone or --camera none.")
    others = ", ".join(f"{webcam.index} ({webcam.name})" for webcam in found)
    raise NoCamera(f"There is no camera {index}: choose from {others}.")


def _recording(choice: str) -> Source:
    try:
        path = Path(choice).expanduser()
        if choice and path.is_dir():
            return Slideshow(path)
        if path.is_file():
            return VideoPlayback(path)
    except (OSError, RuntimeError):
        pass  # not a name that a file can have
    # An address typed without its scheme ends here, and may hold a password.
    what = "That camera" if re.search(r"[@=]", choice) or len(choice) > 200 else f'"{choice}"'
    raise NoCamera(
        f"{what} was not found: give a webcam's number, an http:// or rtsp:// address, or a video file."
    )
