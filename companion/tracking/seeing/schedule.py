"""When a frame is worth the board nets' time, and how fast time passes at the table."""

import math
import statistics
from collections import deque

from companion.tracking.observation import Arm
from companion.tracking.seeing.arms import Motion

# In seconds.
_RESTLESS = 0.9  # the board changed, but will not keep still
_OUT_OF_FOCUS = 1.5  # after an arm, for which a second look waits for the lens
_SETTLED = 6.0  # after an arm; a lens that is still soft by then will stay so
_NO_BOARD = 2.0
_IN_DOUBT = (0.5, 0.7, 1.5, 4.0)  # between further looks at a board that has not changed
_RECHECK = 20.0  # for a change too slow or too faint for the thumbnails
_LONGEST_REST = 3.0  # after looks that found nothing, at a shimmer or a tremor
_A_VISIT = 1.8  # that an arm usually stays over the board
_A_LULL = 8.0  # with no arm; a quick visit after it is only a quick hand

_ANOTHER_ARM = math.radians(50)
_TELLING = 0.4  # the weight of a sighting that is more than fingers
_VISITS_TIMED = 3, 15  # the fewest that tell the tempo, and the most that are kept
_TIME_LAPSE = 3.0  # the least tempo that is believed


class Schedule:
    def __init__(self) -> None:
        self._looked_at = self._arm_at = -math.inf
        self._changed_at: float | None = None  # first, since the last look
        self.was_visited = False  # since the last look with no arm in it
        self._arm: Arm | None = None  # the last clear sighting in that time
        self._unexplained = False  # the last look showed a change that no arm made
        self._stirs = 0  # frames since the last look in which something moved on the board, with no arm
        self._further_looks = 0
        self._rest = 0.0

    def wants_look(self, motion: Motion, time: float, *, in_doubt: bool, blind: bool) -> bool:
        since_look = time - self._looked_at
        if self._changed_at is None and (motion.changed or (blind and motion.moving)):
            self._changed_at = time
        if motion.arms:
            # What stirred before this arm came may have been another, hidden by a head or the picture's edge.
            after_a_stir, self.was_visited, self._arm_at = (
                self._stirs > 1 and not self.was_visited,
                True,
                time,
            )
            return self._is_another_arm(motion) or after_a_stir or (blind and since_look >= _NO_BOARD)
        self._stirs += motion.stirred
        if self.was_visited:  # at once, before the next arm comes
            return True
        if self._changed_at is not None and since_look >= self._rest:
            return not motion.changed or time - self._changed_at >= _RESTLESS
        if self._stirs and not motion.stirred and since_look >= self._rest:
            return True
        if (in_doubt or blind or self._unexplained) and self._further_looks < len(_IN_DOUBT):
            return since_look >= _IN_DOUBT[self._further_looks]
        return since_look >= (_NO_BOARD if blind else _RECHECK)

    def may_wait(self, motion: Motion, time: float) -> bool:
        return not (motion.arms or self.was_visited) and time < self._arm_at + _OUT_OF_FOCUS

    def is_settled(self, time: float) -> bool:
        return time > self._arm_at + _SETTLED

    def note_look(self, motion: Motion, time: float, *, news: bool) -> None:
        fresh, self._unexplained = news or self.was_visited, news and not self.was_visited
        self._further_looks = 0 if fresh else self._further_looks + 1
        self._rest = 0 if fresh else min(2 * self._rest + 0.2, _LONGEST_REST)
        self._looked_at, self._changed_at, self.was_visited = time, None, bool(motion.arms)
        self._stirs = 0
        self._arm = self._arm if motion.arms else None

    def _is_another_arm(self, motion: Motion) -> bool:
        """A look between two players' arms tells whose tiles are whose."""
        earlier, clear = self._arm, [arm for arm in motion.arms if arm.weight > _TELLING]
        if not clear:
            return False
        if earlier and any(math.cos(arm.bearing - earlier.bearing) > math.cos(_ANOTHER_ARM) for arm in clear):
            return False
        self._arm = clear[0]
        return earlier is not None


class Tempo:
    """Arms take about as long at every table, so arms that come and go in a blink are a time-lapse."""

    def __init__(self) -> None:
        self.known = False
        self.speed = 1.0  # seconds at the table, for each of the video's
        self._visits: deque[float] = deque(maxlen=_VISITS_TIMED[1])
        self._stayed, self._lull, self._fingertip = 0.0, 0.0, (math.inf, math.inf)

    def note(self, motion: Motion, elapsed: float) -> None:
        if motion.arms:
            # A hand at rest can flicker in and out of sight.
            self._stayed += elapsed * (
                math.dist(self._fingertip, motion.arms[0].fingertip) > 1 or self._stayed > 0
            )
            self._fingertip = motion.arms[0].fingertip
        elif not self._stayed:
            self._lull += elapsed
        else:
            if self._lull < _A_LULL or self._stayed > _A_VISIT / 2:
                self._visits.append(self._stayed)
            self._stayed, self._lull, self.known = 0.0, 0.0, len(self._visits) >= _VISITS_TIMED[0]
            # Glimpses are common at any tempo, so the longer visits tell it.
            speed = _A_VISIT / statistics.quantiles(self._visits)[-1] if self.known else 1
            self.speed = speed if speed >= _TIME_LAPSE else 1.0
