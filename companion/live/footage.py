"""Keeps what the camera saw of the current game, within a bound, so that people can save it."""

from __future__ import annotations

import math
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from companion.errors import NotNow
from companion.live.footage_file import MAX_LOOKS, MAX_MOMENTS, BadFootage, Footage, Moment, write_footage
from companion.messages import Message
from companion.private_files import write_private
from companion.tracking.observation import Look
from companion.tracking.proposals import Position

if TYPE_CHECKING:
    from companion.table import Table
    from companion.tracking.seeing.observer import Seen

MAX_PICTURE_BYTES = 32 * 2**20  # about 400 pictures; a play takes from one to four

_IDLE_SECONDS = 1.0  # between the moments kept of a still table, which only let the tracker's waits run out
_BETWEEN_PHOTOS = 5.0  # seconds
_COPY_SECONDS = 60.0  # the most that a crash can lose
_RESTART_SECONDS = 30.0  # the outage that a restart is taken to be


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
    """Thread-safe. It holds the board alone, and forgets a game when the camera sees the next.

    A copy in the data folder outlasts a restart.
    """

    def __init__(self, table: Table) -> None:
        self._table, self._lock = table, Lock()
        self._game_id = ""
        self._begin()

    def _begin(self) -> None:
        self._between: deque[Moment] = deque(maxlen=MAX_MOMENTS - MAX_LOOKS)  # those with no picture
        self._looks: list[_Kept] = []
        self._last_look: tuple[Look, bytes] | None = None
        self._time = self._copied_at = -math.inf
        self._ahead = 0.0  # of the camera's own clock, which starts again with the program

    def _turn_to(self, game_id: str) -> None:
        if game_id == self._game_id:
            return
        self._game_id = game_id
        self._begin()
        if path := self._table.archive.footage_path(self._table.board, game_id):
            with suppress(BadFootage), Footage(path) as copy:
                for moment, jpeg in copy.as_written():
                    self._time = moment.time
                    if jpeg:
                        self._looks.append(_Kept(moment, jpeg, _Worth.NEW_TILES))
                    else:
                        self._between.append(moment)

    def note(self, seen: Seen, position: Position) -> None:
        """For `Tracker.on_seen`."""
        observation, look = seen.observation, seen.observation.look
        with self._lock:
            if position.over:
                return
            self._turn_to(position.game_id)
            if self._looks and self._last_look is None and not self._ahead:
                self._ahead = self._time + _RESTART_SECONDS - observation.time
                observation = replace(observation, blind_seconds=_RESTART_SECONDS)
            time = observation.time + self._ahead
            idle = not (look or observation.arms or observation.blind_seconds or observation.ends_turn)
            if idle and time < self._time + _IDLE_SECONDS:
                return
            # Photos are timed by a clock of their own.
            self._time = max(time, self._time + (_BETWEEN_PHOTOS if observation.is_photo else 0.001))
            moment = Moment.of(observation, self._time)
            if look and seen.flat is not None:
                self._keep(moment, look, seen.flat)
            else:
                self._between.append(moment)
            due = observation.is_photo or (idle and self._time > self._copied_at + _COPY_SECONDS)
        if due:
            self.copy()

    def copy(self) -> None:
        """Writes the copy, if there is a new look. A full disk costs only the copy."""
        archive, board = self._table.archive, self._table.board
        with self._lock, suppress(OSError):
            path = archive.footage_path(board, self._game_id)
            if (
                path
                and self._looks
                and self._looks[-1].moment.time > self._copied_at
                and self._table.is_current(self._game_id)
            ):
                self._copied_at = self._time
                write_private(path, write_footage(self._moments(), b""))
                for other in set(path.parent.glob(path.name.replace(self._game_id, "*"))) - {path}:
                    other.unlink()

    def save(self, game_id: str, record: bytes) -> bytes:
        """The file. `record` is the game as people corrected it."""
        with self._lock:
            if self._table.is_current(game_id):
                self._turn_to(game_id)
            if game_id != self._game_id or not self._looks:
                raise NothingSeen(Message("footage.nothing_seen"))
            moments = self._moments()
        return write_footage(moments, record)

    def _moments(self) -> list[tuple[Moment, bytes | None]]:
        looks = [(each.moment, each.jpeg) for each in self._looks]
        return sorted([*looks, *((each, None) for each in self._between)], key=lambda pair: pair[0].time)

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
