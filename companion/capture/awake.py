"""Keeps the computer awake during a game, since nobody touches it and a sleeping camera sees nothing."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from wakepy import keep

from companion.messages import Message

IDLE_SECONDS = 45 * 60  # longer than a break for a meal; a game that was left must not drain a laptop


class StayAwake:
    """Use it from one thread, and close it there."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.warning: Message | None = None  # set while a game goes on and the system refuses
        self._now = now
        self._games: Sequence[object] = ()
        self._changed_at = now()
        self._holding: ExitStack | None = None

    def follow(self, games: Sequence[object]) -> None:
        """Call it often, with a value for each unfinished game that changes whenever that game does."""
        if games != self._games:
            self._games, self._changed_at = games, self._now()
        if not games or self._now() - self._changed_at > IDLE_SECONDS:
            self.close()
        elif self._holding is None:
            self._holding = holding = ExitStack()
            # With the screen on if it can be: many laptops go to standby as soon as theirs is dark.
            modes = (keep.presenting(on_fail="pass"), keep.running(on_fail="pass"))
            if not any(holding.enter_context(mode).active for mode in modes):
                self.warning = Message("capture.cannot_stay_awake")

    def close(self) -> None:
        if self._holding:
            self._holding.close()
        self._holding = self.warning = None
