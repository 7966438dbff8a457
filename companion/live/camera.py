"""The table's camera: which one it is, what it sees, and the photos that stand in for it."""

from __future__ import annotations

import dataclasses
import logging
import time
from collections.abc import Callable
from threading import Lock, Thread
from typing import TYPE_CHECKING

import cv2
from typing_extensions import TypedDict

from companion.capture import decode_picture
from companion.capture.choices import source_for
from companion.capture.errors import BadProfile, NoCamera
from companion.capture.phone import PhoneCamera, PhoneNotInUse
from companion.capture.profiles import Corners, Profile, Profiles
from companion.capture.sources import Source
from companion.capture.webcams import Webcam
from companion.errors import NotNow
from companion.live.footage import Recorder
from companion.live.reader import BoardReader, LastPicture, load_tracker
from companion.live.watch import NO_CAMERA, PHOTOS, Status, Tone, Watch
from companion.messages import Message
from companion.rules import square_name

if TYPE_CHECKING:
    from companion.table import Table
    from companion.tracking import Tracker

_WHOLE_FRAME_PIXELS = 1280  # the longer side of the picture on which corners are dragged
_RELEASE_SECONDS = 2.0  # at the end; a camera that is still opening is not waited for

_log = logging.getLogger(__name__)


class CameraName(TypedDict):
    id: str
    kind: str
    name: Message


class CameraState(TypedDict):
    camera: CameraName | None
    state: str
    label: Message
    tone: Tone
    message: Message | str
    board: str | None
    advice: list[Message]
    unseen: list[str]
    corners: Corners | None
    corners_by_hand: Corners | None


class LiveCamera:
    """Thread-safe. It starts no thread and loads no model until it has a camera or a photo."""

    def __init__(
        self,
        table: Table,
        profiles: Profiles | None = None,
        make_tracker: Callable[[], Tracker] = load_tracker,
    ) -> None:
        self._table = table
        self._profiles = profiles or Profiles(None)
        self.recorder = Recorder(table)
        # One reader for all cameras, so that a pending play outlives a change of camera. Photos have
        # their own, because they are taken from anywhere and would upset the camera's grid.
        self._frames = BoardReader(table, make_tracker, self.recorder.note)
        self._photos = BoardReader(table, make_tracker, self.recorder.note)
        self._epoch = time.monotonic()
        self._choosing = Lock()
        self._one_photo = Lock()  # decoded, a photo can take hundreds of megabytes
        self._watch: Watch | None = None
        self._by_photo = False
        self.closed = False

    def choose(self, choice: str) -> None:
        """Switches to the camera that a person named, and remembers it for the next start."""
        source = source_for(choice)
        self.use(source)
        if source is None or not source.recorded:
            self._remember(choice)

    def use(self, source: Source | None) -> None:
        """Returns at once: the camera opens on its own thread."""
        with self._choosing:
            self._by_photo = False
            if isinstance(self.source, PhoneCamera) and isinstance(source, PhoneCamera):
                return
            watch = self._switch_to(source)
        if watch and isinstance(source, Webcam) and source.alternatives:
            others = [*source.alternatives, source]
            Thread(target=self._look_for_board, args=(watch, others), name="webcams", daemon=True).start()

    def set_corners(self, corners: Corners | None) -> None:
        """Fixes the board's corners for this camera; None goes back to finding them."""
        with self._choosing:
            if self._watch is None:
                raise NoCamera(Message("live.no_camera_for_corners"))
            self._profiles.save(
                dataclasses.replace(self._profiles.load(self._watch.source.id), corners=corners)
            )
            self._watch.corners = corners

    def receive_phone_frame(self, data: bytes, sender: str) -> None:
        source = self.source
        if not isinstance(source, PhoneCamera):
            raise PhoneNotInUse(Message("live.phone_not_in_use"))
        source.receive(data, sender)

    def score_photo(self, data: bytes) -> None:
        """Ends a turn with a photo, and returns once the table has it."""
        with self._one_photo:
            image = decode_picture(data, Message("capture.upload"))
            position = self._table.position()
            if position is None or position.over:
                raise NotNow(Message("live.no_game_for_photo"))
            self._photos.see_photo(image)
            self._by_photo = True

    @property
    def source(self) -> Source | None:
        watch = self._watch
        return watch.source if watch else None

    @property
    def status(self) -> Status:
        watch = self._watch
        status = watch.status if watch else NO_CAMERA
        idle = watch is None or (watch.source.kind == "phone" and status.state != "live")
        return PHOTOS if idle and self._by_photo else status

    @property
    def behind(self) -> bool:
        """Whether the computer has been too busy, of late, to read the camera's frames as they come."""
        watch = self._watch
        return watch is not None and watch.behind

    def state(self) -> CameraState:
        watch, status = self._watch, self.status
        last_picture = self._last_picture() if status.state in ("live", "ended", "fault") else None
        source = self.source
        advice = [each for each in last_picture.advice if each != status.message] if last_picture else []
        if self.behind:
            advice.append(Message("live.behind"))
        return {
            "camera": {"id": source.id, "kind": source.kind, "name": source.shown_name} if source else None,
            "state": status.state,
            "label": status.label,
            "tone": status.tone,
            "message": status.message or "",
            "board": last_picture.board if last_picture else None,
            "advice": advice,
            "unseen": [square_name(square) for square in last_picture.unseen] if last_picture else [],
            "corners": last_picture.corners if last_picture else None,
            "corners_by_hand": watch.corners if watch else None,
        }

    def preview(self) -> bytes | None:
        """A JPEG of the board with the grid drawn on."""
        watch = self._watch
        return watch.reader.preview() if watch and watch.last_picture else None

    def whole_frame(self) -> bytes | None:
        """A JPEG of all that the camera sees."""
        last_picture = self._last_picture()
        if last_picture is None:
            return None
        scale = min(1, _WHOLE_FRAME_PIXELS / max(last_picture.image.shape[:2]))
        small = cv2.resize(last_picture.image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return cv2.imencode(".jpg", small)[1].tobytes()

    def close(self) -> None:
        with self._choosing:
            self.closed = True
            watch, self._watch = self._watch, None
        if watch:
            watch.close(_RELEASE_SECONDS)
        self.recorder.copy()

    def _last_picture(self) -> LastPicture | None:
        watch = self._watch
        return watch.last_picture if watch else None

    def _switch_to(self, source: Source | None) -> Watch | None:
        if self._watch:
            self._watch.close()
        self._watch = None
        if source:
            profile = self._profile_of(source)
            if isinstance(source, Webcam) and profile.resolution:
                source.resolution = profile.resolution
            self._watch = Watch(source, self._table, self._frames, profile.corners, self._epoch)
        return self._watch

    def _look_for_board(self, watch: Watch, others: list[Webcam]) -> None:
        """Tries each webcam once and ends on the first guess, unless a person chooses one meanwhile."""
        for other in others:
            found = watch.finds_board()
            with self._choosing:
                if self._watch is not watch or watch.corners:
                    return
                if found:
                    self._remember(watch.source.id)
                    return
                watch = self._switch_to(other) or watch

    def _remember(self, choice: str) -> None:
        try:
            self._profiles.remember_choice(choice)
        except BadProfile as error:
            _log.warning("%s", error)

    def _profile_of(self, source: Source) -> Profile:
        try:
            return self._profiles.load(source.id, source.former_id)
        except BadProfile as error:
            _log.warning("%s", error)  # the camera works without its profile
            return Profile(source.id)
