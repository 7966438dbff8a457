"""Devices that typed the short address, and wait for someone at the computer to let them in."""

import secrets
import time
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from threading import Lock

from companion.errors import NotFound, TooMany
from companion.messages import Message

WAIT_SECONDS = 120
MOST_WAITING = 5
MOST_FROM_ONE_ADDRESS = 3  # refused ones count, so that a device can neither pester nor take every place


@dataclass(frozen=True)
class Knock:
    board: str
    address: str
    digits: str  # both screens show them; they name the device and open nothing
    refused: bool = False
    ticket: str = field(default_factory=lambda: secrets.token_urlsafe(16))  # its token, once it is let in
    asked: float = field(default_factory=time.monotonic)


class Door:
    """Thread-safe. Nothing here outlives a restart."""

    def __init__(self) -> None:
        self._knocks: list[Knock] = []  # replaced whole
        self._lock = Lock()

    def waiting(self) -> list[Knock]:
        return [knock for knock in self._recent() if not knock.refused]

    def find(self, ticket: str) -> Knock | None:
        secret = ticket.encode(errors="replace")
        return next((k for k in self._recent() if secrets.compare_digest(secret, k.ticket.encode())), None)

    def knock(self, board: str, address: str, digits_in_use: Collection[str]) -> Knock:
        with self._lock:
            recent = self._recent()
            from_there = sum(knock.address == address for knock in recent)
            if len(self.waiting()) >= MOST_WAITING or from_there >= MOST_FROM_ONE_ADDRESS:
                raise TooMany(Message("door.too_many"))
            free = set(map(str, range(1000, 10_000))).difference(digits_in_use, (k.digits for k in recent))
            self._knocks = [*recent, Knock(board, address, secrets.choice(list(free)))]
            return self._knocks[-1]

    def answer(self, digits: str, *, refuse: bool) -> Knock:
        with self._lock:
            knock = next((each for each in self.waiting() if each.digits == digits), None)
            if knock is None:
                raise NotFound(Message("door.gone"))
            others = [each for each in self._recent() if each is not knock]
            self._knocks = [*others, replace(knock, refused=True)] if refuse else others
            return knock

    def keep_to(self, boards: Collection[str]) -> None:
        with self._lock:
            self._knocks = [knock for knock in self._knocks if knock.board in boards]

    def _recent(self) -> list[Knock]:
        return [knock for knock in self._knocks if time.monotonic() - knock.asked < WAIT_SECONDS]
