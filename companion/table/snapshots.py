"""A board at one moment, and over its last minutes, so that viewers can be shown it with a delay."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.messages import Message
from companion.table.state import GameState

MAX_DELAY_SECONDS = 1800


@dataclass(frozen=True)
class Snapshot:
    """All that a page shows. It never changes, so it is presented outside any lock."""

    serial: int  # grows with every change, and across restarts
    notices: tuple[Message, ...]
    state: GameState | None

    def at(self, now: float) -> "Snapshot":
        return replace(self, state=self.state.with_clocks(now=now)) if self.state else self


class RecentSnapshots:
    """One thread adds at a time, and any may read. Only each second's last snapshot is kept."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._timed: list[tuple[float, Snapshot]] = []

    def add(self, snapshot: Snapshot) -> None:
        now = self._now()
        earlier = [(at, kept) for at, kept in self._timed if int(at) != int(now)]
        expired = sum(at < now - MAX_DELAY_SECONDS for at, _ in earlier)
        self._timed = [*earlier[max(0, expired - 1) :], (now, snapshot)]

    def seconds_ago(self, seconds: float) -> Snapshot | None:
        """With its clock as it stood then. None: the server has not been running for that long."""
        timed, then = self._timed, self._now() - seconds
        return next((snapshot.at(then) for at, snapshot in reversed(timed) if at <= then), None)
