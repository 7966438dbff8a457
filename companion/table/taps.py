"""Makes one action of two taps that meant the same thing."""

from dataclasses import dataclass

from companion.table.errors import Conflict
from companion.table.sitting import Sitting

# One phone can show the next turn before a finger already on its way lands on the other.
# No real second pass follows this quickly from another screen.
TOGETHER_SECONDS = 1.0


@dataclass(frozen=True)
class Tap:
    """Where a command came from. Each part is optional, so a plain script need send none."""

    request_id: str | None = None  # the same on a retry, which is then answered and not repeated
    revision: int | None = None  # of the game as it was shown; refused if the game has moved on
    page: str | None = None
    is_pass: bool = False


class TapFilter:
    def __init__(self) -> None:
        self._last_pass: tuple[str, tuple[str, int], float] | None = None  # page, game and revision, time

    def check(self, tap: Tap | None, sitting: Sitting) -> None:
        if tap is None:
            return
        if tap.revision not in (None, sitting.revision) or self._echoes_a_pass(tap, sitting):
            latest = f" ({sitting.announcement[1].rstrip('.')})" if sitting.announcement else ""
            raise Conflict(f"The game has just moved on{latest}; try again if you still mean it.")

    def note(self, tap: Tap | None, sitting: Sitting) -> None:
        if tap and tap.is_pass and tap.page:
            self._last_pass = tap.page, (sitting.id, sitting.revision), sitting.now

    def _echoes_a_pass(self, tap: Tap, sitting: Sitting) -> bool:
        if not (tap.is_pass and tap.page and self._last_pass):
            return False
        page, moment, time = self._last_pass
        return (
            page != tap.page
            and moment == (sitting.id, sitting.revision)
            and sitting.now - time < TOGETHER_SECONDS
        )
