"""A game clock. It never reads the time: callers pass it in, in seconds from any fixed point."""

import math
from dataclasses import dataclass

from companion.rules.settings import Rules


@dataclass(frozen=True)
class Clock:
    used: tuple[float, ...]  # seconds for each player, up to `since`
    running: int | None = None
    since: float = 0.0

    def used_at(self, now: float) -> tuple[float, ...]:
        elapsed = max(0.0, now - self.since)
        return tuple(seconds + elapsed * (player == self.running) for player, seconds in enumerate(self.used))

    def switch(self, player: int | None, now: float) -> "Clock":
        """Runs this player's clock from now on. None stops them all."""
        return Clock(self.used_at(now), player, now)


def overtime_cost(seconds_used: float, rules: Rules) -> int:
    """Points lost for each started minute over the limit. Like a clock's face, it counts whole seconds."""
    if not rules.clock_minutes:
        return 0
    over = max(0, math.floor(seconds_used) - 60 * rules.clock_minutes)
    return math.ceil(over / 60) * rules.overtime_penalty
