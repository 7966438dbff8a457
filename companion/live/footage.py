"""Keeps what the camera saw of the current game, within a bound, so that people can save it."""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass
from enum import IntEnum
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from companion.errors import NotNow
from companion.live.footage_file import MAX_LOOKS, MAX_MOMENTS, Moment, write_footage
from companion.messages import Message
from companion.tracking.observation import Look
from companion.tracking.proposals import Position

if TYPE_CHECKING:
    from companion.tracking.seeing.observer import Seen

MAX_PICTURE_BYTES = 32 * 2**20  # about 400 pictures; a play takes from one to four

_IDLE_SECONDS = 1.0  # between the moments kept of a still table, which only let the tracker's waits run out
_BETWEEN_PHOTOS = 5.0  # seconds


class NothingSeen(NotNow):
    """The camera saw nothing of this game."""


class _Worth(IntEnum):
    """When room runs out, the least goes first, and of those the oldest."""

    REPEAT = 0  # the board as it was; it shares the picture before it
    SAME_TILES = 1  # only what is hidden, or a letter, has changed
    UNDER_A_HAND = 2
    NEW_TILES = 3


@dataclass(frozen=True, eq=False)
class _Kept:
    moment: Moment
    jpeg: bytes
    worth: _Worth


class Recorder:
    """Thread-safe. It holds the board alone, in memory, and forgets a game when the camera sees the next."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._begin("")

    def _begin(self, game_id: str) -> None:
        self._game_id = game_id
        self._between: deque[Moment] = deque(maxlen=MAX_MOMENTS - MAX_LOOKS)  # those with no picture
        self._looks: list[_Kept] = []
        self._last_look: tuple[Look, bytes] | None = None
        self._time = -math.inf

    def note(self, seen: Seen, position: Position) -> None:
        """For `Tracker.on_seen`."""
        observation, look = seen.observation, seen.observation.look
        with self._lock:
            if position.game_id != self._game_id:
                self._begin(position.game_id)
            idle = not (look or observation.arms or observation.blind_seconds or observation.ends_turn)
            if idle and observation.time < self._time + _IDLE_SECONDS:
                return
            # Photos are timed by a clock of their own.
            self._time = max(
                observation.time, self._time + (_BETWEEN_PHOTOS if observation.is_photo else 0.001)
            )
            moment = Moment.of(observation, self._time)
            if look and seen.flat is not None:
                self._keep(moment, look, seen.flat)
            else:
                self._between.append(moment)

    def save(self, game_id: str, record: bytes) -> bytes:
        """The file. `record` is the game as people corrected it."""
        with self._lock:
            if game_id != self._game_id or not self._looks:
                raise NothingSeen(Message("footage.nothing_seen"))
            moments = (
                [(each.moment, each.jpeg) for each in self._looks],
                [(each, None) for each in self._between],
            )
        return write_footage(sorted([*moments[0], *moments[1]], key=lambda pair: pair[0].time), record)

    def _keep(self, moment: Moment, look: Look, flat: np.ndarray) -> None:
        from companion.vision.pictures import board_photo  # the page must not wait for onnxruntime

        worth = _worth(self._last_look[0], look) if self._last_look else _Worth.NEW_TILES
        if worth is not _Worth.REPEAT or self._last_look is None:
            self._last_look = look, board_photo(flat)
        self._looks.append(_Kept(moment, self._last_look[1], worth))
        while len(self._looks) > MAX_LOOKS:
            self._looks.remove(min(self._looks, key=lambda each: each.worth))
        while sum(map(len, {each.jpeg for each in self._looks})) > MAX_PICTURE_BYTES:
            least = min(self._looks, key=lambda each: (each.worth is _Worth.REPEAT, each.worth)).jpeg
            self._looks = [each for each in self._looks if each.jpeg is not least]


def _worth(before: Look, after: Look) -> _Worth:
    tiles = (after.tile_odds > 0) & ~after.hidden
    if (tiles != ((before.tile_odds > 0) & ~before.hidden))[~after.hidden].any():
        return _Worth.UNDER_A_HAND if after.hands.any() else _Worth.NEW_TILES
    read = tiles & (np.ptp(before.faces, axis=-1) > 0.5) & (np.ptp(after.faces, axis=-1) > 0.5)
    reread = (before.faces.argmax(axis=-1) != after.faces.argmax(axis=-1))[read].any()
    return _Worth.SAME_TILES if reread or (before.hidden != after.hidden).any() else _Worth.REPEAT
