"""Each square's own evidence, gathered whenever it is visible, with how its tile arrived."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from companion.rules import Square
from companion.tracking.deciding.visits import REACH, Arrival, Visit, visits_of
from companion.tracking.observation import BOARD, Arm, Floats, Look, Mask, Observation, Squares, squares_of

# In natural log odds of a tile.
CERTAIN = 9.0  # no square counts for more
CLEAR = 2.5  # above this a tile is there, and as far below nothing it is not

FIRM = 0.95  # the chance of a face
_MOST_LOOKS = 3.0  # looks at one tile share their errors, so they are averaged, and old ones fade
_OUTAGE = 8.0  # seconds; turning the board takes less
_MOST_VISITS = 24
_SQUARES = np.moveaxis(np.indices(BOARD), 0, -1)


def _filled(value: float) -> Floats:
    return np.full(BOARD, value)


@dataclass(frozen=True, eq=False)
class Evidence:
    face_logs: Floats  # the mean, over looks at this tile, of each face's log chance
    face_weight: Floats = field(default_factory=lambda: _filled(0.0))
    odds: Floats = field(default_factory=lambda: _filled(-CERTAIN))  # of a tile, when last seen
    bare_at: Floats = field(default_factory=lambda: _filled(-math.inf))  # last, before the tile that it has
    left_at: Floats = field(default_factory=lambda: _filled(-math.inf))  # when a tile was last seen gone
    seen_at: Floats = field(default_factory=lambda: _filled(-math.inf))
    hidden_since: Floats = field(default_factory=lambda: _filled(math.inf))
    touched_at: Floats = field(default_factory=lambda: _filled(-math.inf))  # when a tile could last be moved
    hands: Mask = field(default_factory=lambda: _filled(0) > 0)
    arrivals: Mapping[Square, Arrival] = field(default_factory=dict)  # of the latest tile on each square
    looked_at: float = -math.inf
    visits: tuple[Visit, ...] = ()
    sightings: tuple[Arm, ...] = ()  # since the last look
    blind_seconds: float = 0.0  # since then
    outage_ended: float = -math.inf
    placing: float = -math.inf  # the end of the last outage in which the camera may have been moved

    @classmethod
    def none(cls, faces: int) -> Self:
        return cls(np.zeros((*BOARD, faces)))

    def observing(self, seen: Observation) -> Self:
        sightings = (*self.sightings[-(_MOST_VISITS**2) :], *seen.arms)
        watched = replace(self, sightings=sightings, blind_seconds=self.blind_seconds + seen.blind_seconds)
        return watched._with_look(seen.look, seen) if seen.look else watched

    def _with_look(self, look: Look, observation: Observation) -> Self:
        time, seen, outage = observation.time, ~look.hidden, self.blind_seconds > _OUTAGE
        outage_ended = time if outage or self.looked_at == -math.inf else self.outage_ended
        placing = time if outage and not observation.same_view else self.placing
        visits = (*self.visits[-_MOST_VISITS:], *visits_of(self.sightings, placing))
        touched_at = np.where(self._within_reach(observation), time, self.touched_at)
        touched, had_tile = touched_at > self.seen_at, self.odds > -CLEAR

        odds = np.clip(look.tile_odds, -CERTAIN, CERTAIN)
        # Tiles do not leave by themselves, so it takes two looks to lose one that nobody touched.
        odds = np.where(seen, np.where(had_tile & ~touched, (odds + self.odds) / 2, odds), self.odds)
        has_tile, best = odds > -CLEAR, look.faces.max(axis=-1)
        earlier = np.take_along_axis(look.faces, self.face_logs.argmax(axis=-1)[..., None], axis=-1)[..., 0]
        blank = look.faces.argmax(axis=-1) == 0  # which is also how a blurred or half-hidden letter looks
        unlike = (best * min(1, look.trust) > FIRM) & (earlier < 1 - FIRM) & (observation.is_photo | ~blank)
        other_face = unlike & (self.face_weight > 1 / 2)
        was_glare = unlike & ~other_face & (self.hidden_since < time - _OUTAGE)
        was_faint = ((self.odds < CLEAR) | was_glare) & (odds > 2 * CLEAR)
        replaced = had_tile & touched & (was_faint | other_face)
        fresh = seen & has_tile & (~had_tile | replaced)
        # A tile that one look missed has not been laid again.
        back = ~had_tile & (touched_at < self.left_at) & (earlier > 1 - FIRM) & (self.left_at == self.seen_at)
        back &= had_tile.any()  # unless the board has been cleared
        # What was only a shadow or a smudge may have become a tile at any time since.
        bare_at = np.where(
            seen & ~has_tile, time, np.where(fresh & replaced & ~was_faint, self.seen_at, self.bare_at)
        )

        kept, weight = np.where(fresh, 0, self.face_weight), seen * has_tile * best**2 * look.trust
        kept = np.where(touched, np.minimum(kept, 1 / _MOST_LOOKS), kept)  # it may be another tile now
        weight[blank] /= _MOST_LOOKS
        share = (weight / (kept + weight + 1e-9))[..., None]
        arrivals = {
            square: Arrival.of(
                square,
                float(bare_at[square]),
                time,
                visits,
                unwatched=bool(bare_at[square] < outage_ended),
                by_photo=observation.is_photo,
            )
            for square in squares_of(fresh & ~back)
        }
        return type(self)(
            self.face_logs + share * (np.log(look.faces + 1e-5) - self.face_logs),
            np.minimum(kept + weight, _MOST_LOOKS),
            odds,
            bare_at,
            np.where(had_tile & ~has_tile, time, self.left_at),
            np.where(seen, time, self.seen_at),
            np.where(seen, math.inf, np.minimum(self.hidden_since, time)),
            touched_at,
            look.hands,
            {**self.arrivals, **arrivals},
            time,
            visits,
            outage_ended=outage_ended,
            placing=placing,
        )

    def _within_reach(self, observation: Observation) -> Mask:
        if observation.is_photo or self.blind_seconds or not self.sightings:
            return _filled(observation.is_photo or self.blind_seconds) > 0
        tips = np.array([arm.fingertip for arm in self.sightings])
        return np.asarray((np.abs(_SQUARES[:, :, None] - tips).max(axis=-1) <= REACH).any(axis=-1))

    @cached_property
    def hidden(self) -> Mask:
        return np.asarray(self.hidden_since < math.inf)

    @cached_property
    def faces(self) -> Floats:
        """For each square, the chances of a blank and of each letter, given that there is a tile."""
        odds = np.exp(self.face_logs * (self.odds > -CLEAR)[..., None])
        return np.asarray(odds / odds.sum(axis=-1, keepdims=True))

    @cached_property
    def possible(self) -> Squares:
        return squares_of(self.odds > -CLEAR)

    @cached_property
    def there(self) -> Squares:
        return squares_of(self.odds > CLEAR)

    @cached_property
    def firm(self) -> dict[Square, int]:
        """The face of each tile that is beyond doubt."""
        best = self.faces.argmax(axis=-1)
        return {
            at: int(best[at])
            for at in squares_of(
                (self.faces.max(axis=-1) > FIRM) & (self.odds > CLEAR) & (self.face_weight > 1 / 4)
            )
        }

    @property
    def stirred_at(self) -> float:
        """When an arm was last over the board."""
        return max(
            [-math.inf, *(each.end for each in self.visits[-3:]), *(arm.time for arm in self.sightings[-1:])]
        )
