"""What is remembered about each camera, and which one was used last. calibration/ describes the format."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.capture.errors import BadProfile
from companion.private_files import write_private
from companion.textfiles import decode_text, read_bytes

FORMAT = 1
MAX_PROFILE_BYTES = 64 * 1024

_MIN_BOARD_SHARE = 0.02  # of the frame; in 1080p a smaller board has under 14 pixels a square
_SIDE_PIXELS = range(160, 8193)

Corners = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Profile:
    camera: str  # the source's id
    corners: Corners | None = None  # set by hand, as fractions of the frame's width and height
    resolution: tuple[int, int] | None = None  # what to ask a webcam for


def parse_corners(value: object) -> Corners:
    """Four points that go round a board, either way; they come back clockwise."""
    if not (isinstance(value, list) and len(value) == 4 and all(_is_point(point) for point in value)):
        raise BadProfile("The corners must be four [x, y] pairs, each number from 0 to 1.")
    outline = np.array(value, np.float32)
    if not cv2.isContourConvex(outline) or cv2.contourArea(outline) < _MIN_BOARD_SHARE:
        raise BadProfile("Those corners cross or enclose too little: put one on each corner of the squares.")
    corners = [(float(x), float(y)) for x, y in value]
    clockwise = cv2.contourArea(outline, oriented=True) > 0
    return tuple(corners if clockwise else [corners[0], *corners[:0:-1]])


def read_profile(path: Path) -> Profile:
    fields = _read_fields(path)
    camera, corners, size = fields.get("camera"), fields.get("corners"), fields.get("resolution")
    if not isinstance(camera, str):
        raise BadProfile(f'The camera profile {path.name} has no "camera": mend or delete it.')
    if size is not None and not (_is_pair(size) and all(type(n) is int and n in _SIDE_PIXELS for n in size)):
        raise BadProfile(f'In the camera profile {path.name}, write "resolution" like [1280, 720].')
    try:
        return Profile(camera, None if corners is None else parse_corners(corners), size and tuple(size))
    except BadProfile as error:
        raise BadProfile(f"In the camera profile {path.name}: {error}") from None


class Profiles:
    """The files in a data folder's cameras/. With no folder, nothing is remembered."""

    def __init__(self, data_dir: Path | None) -> None:
        self._folder = data_dir / "cameras" if data_dir else None

    def load(self, camera: str) -> Profile:
        path = self._existing(_file_name(camera))
        if path is None:
            return Profile(camera)
        saved = read_profile(path)
        return Profile(camera, saved.corners, saved.resolution)

    def save(self, profile: Profile) -> None:
        self.load(profile.camera)  # a damaged or newer file is refused, not overwritten
        fields = {"camera": profile.camera, "corners": profile.corners, "resolution": profile.resolution}
        self._write(_file_name(profile.camera), fields)

    def last_choice(self) -> str | None:
        path = self._existing("last-used.json")
        choice = _read_fields(path).get("choice") if path else None
        return choice if isinstance(choice, str) else None

    def remember_choice(self, choice: str) -> None:
        self._write("last-used.json", {"choice": choice})

    def _existing(self, name: str) -> Path | None:
        return self._folder / name if self._folder and (self._folder / name).is_file() else None

    def _write(self, name: str, fields: dict[str, Any]) -> None:
        if self._folder is None:
            return
        lines = [f'  "{key}": {json.dumps(value)}' for key, value in {"format": FORMAT, **fields}.items()]
        try:
            write_private(self._folder / name, ("{\n" + ",\n".join(lines) + "\n}\n").encode())
        except OSError as error:
            raise BadProfile(
                f"The camera's settings cannot be saved ({error.strerror}): check the data folder."
            ) from None


def _file_name(camera: str) -> str:
    readable = re.sub(r"[^a-z0-9]+", "-", camera.lower()).strip("-")[:48]
    return f"{readable}-{hashlib.sha256(camera.encode(errors='replace')).hexdigest()[:6]}.json"


def _read_fields(path: Path) -> dict[str, Any]:
    what = f"the camera profile {path.name}"
    try:
        fields = json.loads(decode_text(read_bytes(path, what, MAX_PROFILE_BYTES), what))
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise BadProfile(f"Line {line} of {what} is not valid JSON: mend or delete the file.") from None
    if not isinstance(fields, dict) or type(fields.get("format")) is not int:
        raise BadProfile(f'The camera profile {path.name} has no "format": mend or delete it.')
    if fields["format"] > FORMAT:
        raise BadProfile(
            f"The camera profile {path.name} is from a newer version: update Scrabble Companion."
        )
    return fields


def _is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2


def _is_point(value: Any) -> bool:
    return _is_pair(value) and all(type(n) in (int, float) and 0 <= n <= 1 for n in value)
