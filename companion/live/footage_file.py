"""The file of what a camera saw: a zip, which docs/formats.md describes. Anyone may have made it."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from companion.capture import decode_picture
from companion.errors import CompanionError
from companion.messages import Message
from companion.rules import BOARD_SIZE, BadData
from companion.rules.checking import Model, validated
from companion.tracking.observation import Arm, Mask, Observation, mask_of, squares_of

VERSION = 1
MAX_FILE_BYTES = 64 * 2**20
MAX_MOMENTS = 30_000  # about four hours of play
MAX_LOOKS = 3_000  # moments with a picture

_INDEX, _RECORD = "seen.json", "game.json"
_MAX_INDEX_BYTES = 32 * 2**20
_MAX_PART_BYTES = 2**20  # the record, or a picture
_MAX_PIXELS = 2_000_000
_MAX_ARMS = 8
_DAMAGE = (OSError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)

_Number = Annotated[float, Field(ge=-1e9, le=1e9)]
_Place = Annotated[float, Field(ge=-1000, le=1000)]


class BadFootage(CompanionError):
    """The file is damaged, of another kind, or past a limit."""


class _Arm(Model):
    ago: _Number  # seconds before its moment
    bearing: _Place
    weight: Annotated[float, Field(ge=0, le=1)]
    row: _Place
    col: _Place
    colours: Annotated[list[_Place], Field(max_length=12)] = Field([])  # three numbers for each


class Moment(Model):
    time: _Number
    arms: Annotated[list[_Arm], Field(max_length=_MAX_ARMS)] = Field([])
    blind_seconds: Annotated[float, Field(ge=0, le=1e9)] = 0
    ends_turn: bool = False
    same_view: bool = False
    picture: Annotated[int, Field(ge=0, lt=MAX_LOOKS)] | None = None
    hands: list[Annotated[int, Field(ge=0, lt=BOARD_SIZE**2)]] = Field([])  # squares, counted row by row

    @classmethod
    def of(cls, seen: Observation, time: float) -> Self:
        arms = [
            _Arm(
                ago=round(seen.time - arm.time, 3),
                bearing=round(arm.bearing, 3),
                weight=round(arm.weight, 3),
                row=round(arm.fingertip[0], 2),
                col=round(arm.fingertip[1], 2),
                colours=[round(part, 2) for colour in arm.colours for part in colour],
            )
            for arm in seen.arms[-_MAX_ARMS:]
        ]
        hands = (
            sorted(row * BOARD_SIZE + col for row, col in squares_of(seen.look.hands)) if seen.look else []
        )
        return cls(
            time=round(time, 4),
            arms=arms,
            blind_seconds=round(seen.blind_seconds, 3),
            ends_turn=seen.ends_turn,
            same_view=seen.same_view,
            hands=hands,
        )

    def observation(self) -> Observation:
        arms = tuple(
            Arm(
                self.time - arm.ago,
                arm.bearing,
                arm.weight,
                (arm.row, arm.col),
                tuple(zip(*[iter(arm.colours)] * 3, strict=False)),
            )
            for arm in self.arms
        )
        return Observation(
            self.time,
            arms=arms,
            blind_seconds=self.blind_seconds,
            ends_turn=self.ends_turn,
            same_view=self.same_view,
        )


class _Header(Model):
    format: Literal["scrabble-companion-footage"]
    version: int


class _Index(_Header):
    moments: Annotated[list[Moment], Field(max_length=MAX_MOMENTS)]


def write_footage(moments: Sequence[tuple[Moment, bytes | None]], record: bytes) -> bytes:
    """Each moment comes with its JPEG, if it has one."""
    jpegs = dict.fromkeys(jpeg for _, jpeg in moments if jpeg)
    numbers: dict[bytes | None, int] = {jpeg: number for number, jpeg in enumerate(jpegs)}
    numbered = [moment.model_copy(update={"picture": numbers.get(jpeg)}) for moment, jpeg in moments]
    index = _Index(format="scrabble-companion-footage", version=VERSION, moments=numbered)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        file.writestr(_INDEX, index.model_dump_json(exclude_defaults=True), zipfile.ZIP_DEFLATED)
        file.writestr(_RECORD, record, zipfile.ZIP_DEFLATED)
        for jpeg in jpegs:
            file.writestr(_picture_name(numbers[jpeg]), jpeg)
    return data.getvalue()


def is_footage(path: Path) -> bool:
    """The zip, or the folder that some browsers unpack it into."""
    try:
        with (path / _INDEX if path.is_dir() else path).open("rb") as file:
            return path.is_dir() or file.read(4) == b"PK\x03\x04"
    except OSError:
        return False


class Footage:
    """Use it in a `with` block. Nothing is unpacked to the disk, and pictures are read one at a time."""

    def __init__(self, path: Path) -> None:
        self._name = path.name
        with ExitStack() as opened:
            with self._reading():
                self._root = path if path.is_dir() else self._root_in_zip(path, opened)
            self._moments = self._read_index()
            self.record = self._read(_RECORD, _MAX_PART_BYTES)
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._opened.close()

    def __len__(self) -> int:
        return len(self._moments)

    def __iter__(self) -> Iterator[tuple[Observation, np.ndarray | None, Mask]]:
        """The arguments of `Tracker.see_saved`."""
        for moment in self._moments:
            photo = None if moment.picture is None else self._picture(moment.picture)
            yield moment.observation(), photo, mask_of(divmod(each, BOARD_SIZE) for each in moment.hands)

    def as_written(self) -> Iterator[tuple[Moment, bytes | None]]:
        """What `write_footage` was given."""
        numbers = {moment.picture for moment in self._moments if moment.picture is not None}
        jpegs: dict[int | None, bytes] = {n: self._read(_picture_name(n), _MAX_PART_BYTES) for n in numbers}
        return ((moment, jpegs.get(moment.picture)) for moment in self._moments)

    def _root_in_zip(self, path: Path, opened: ExitStack) -> zipfile.Path:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise self._too_large(self._name, MAX_FILE_BYTES)
        file = opened.enter_context(zipfile.ZipFile(path))
        # Python unpacks the other methods with no limit on what comes out.
        if any(
            each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in file.infolist()
        ):
            raise zipfile.BadZipFile
        # A folder that was zipped again lies one level down.
        index = next((name for name in file.namelist() if name.rpartition("/")[2] == _INDEX), None)
        if index is None:
            raise BadFootage(Message("footage.not_ours", {"name": self._name}))
        return zipfile.Path(file, index.removesuffix(_INDEX))

    def _read_index(self) -> list[Moment]:
        with self._reading():
            text = self._read(_INDEX, _MAX_INDEX_BYTES)
            if text.count(b"{") + text.count(b"[") > MAX_MOMENTS * (2 * _MAX_ARMS + 3) + 2:
                raise ValueError  # parsed, it would take gigabytes
            data = json.loads(text)
        try:
            if validated(_Header, data).version > VERSION:
                raise BadFootage(Message("footage.newer", {"name": self._name}))
            moments = validated(_Index, data).moments
        except BadData as error:
            raise BadFootage(
                Message("footage.bad_index", {"name": self._name, "fault": error.message})
            ) from None
        if sum(moment.picture is not None for moment in moments) > MAX_LOOKS:
            raise BadFootage(Message("footage.too_many_looks", {"name": self._name, "limit": MAX_LOOKS}))
        if any(after.time < before.time for before, after in pairwise(moments)):
            raise self._damaged()
        return moments

    def _picture(self, number: int) -> np.ndarray:
        part = _picture_name(number)
        image = decode_picture(self._read(part, _MAX_PART_BYTES), f"{self._name}/{part}", _MAX_PIXELS)
        if image.shape[0] != image.shape[1]:
            raise self._damaged()
        return image

    def _read(self, part: str, limit: int) -> bytes:
        with self._reading(), (self._root / part).open("rb") as file:
            data: bytes = file.read(limit + 1)
        if len(data) > limit:
            raise self._too_large(f"{self._name}/{part}", limit)
        return data

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE:
            raise self._damaged() from None

    def _damaged(self) -> BadFootage:
        return BadFootage(Message("footage.damaged", {"name": self._name}))

    def _too_large(self, name: str, limit: int) -> BadFootage:
        return BadFootage(Message("footage.too_large", {"name": name, "limit": limit >> 20}))


def _picture_name(number: int) -> str:
    return f"pictures/{number:04}.jpg"
