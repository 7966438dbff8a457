"""An arm's visits to the board: which of them brought a tile, and whether two were one person's."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from companion.rules import Square
from companion.tracking.deciding.weights import Terms, Weights
from companion.tracking.observation import Arm, Colour

REACH = 2.5  # squares from a fingertip, within which a hand may have moved a tile
_ONE_SWEEP = math.radians(40)  # between an arm's bearings in two frames
_BRIGHTNESS = 0.3  # counts for this much beside tint, since shadows and exposure change it
_OTHER_COLOUR = 0.35  # colours that differ by more are no more different


@dataclass(frozen=True, eq=False)
class Visit:
    """One arm, from coming over the board until it leaves or the nets look."""

    sightings: tuple[Arm, ...]
    placing: float  # of the camera; bearings compare only within one

    @property
    def start(self) -> float:
        return self.sightings[0].time

    @property
    def end(self) -> float:
        return self.sightings[-1].time

    @cached_property
    def heading(self) -> complex:
        """Its size says how well the bearing was seen. Many glimpses are no better than one."""
        total = sum((cmath.rect(arm.weight**2, arm.bearing) for arm in self.sightings), 0j)
        return cmath.rect(max(arm.weight for arm in self.sightings), cmath.phase(total))

    @cached_property
    def colours(self) -> list[Colour]:
        bands = (
            [arm.colours[band] for arm in self.sightings if band < len(arm.colours)] for band in range(4)
        )
        return [
            tuple(sorted(each)[len(band) // 2] for each in zip(*band, strict=True)) for band in bands if band
        ]

    def distance(self, square: Square) -> float:
        return min(math.dist(arm.fingertip, square) for arm in self.sightings)


def visits_of(arms: Sequence[Arm], placing: float) -> list[Visit]:
    """Of the sightings between two looks."""
    runs: list[list[Arm]] = []
    for arm in arms:
        for run in reversed(runs):
            if 0 < arm.time - run[-1].time < 1 and math.cos(arm.bearing - run[-1].bearing) > math.cos(
                _ONE_SWEEP
            ):
                run.append(arm)
                break
        else:
            runs.append([arm])
    return [Visit(tuple(run), placing) for run in runs]


@dataclass(frozen=True, eq=False)
class Arrival:
    """How a tile came: between two looks, by one of the visits in that time."""

    after: float
    by: float
    visits: tuple[tuple[Visit, float], ...] = ()  # each with its chance, likeliest first
    unwatched: bool = False  # in an outage, or before the camera's first look
    by_photo: bool = False

    @classmethod
    def of(cls, square: Square, after: float, by: float, visits: Sequence[Visit], **how: bool) -> "Arrival":
        meanwhile = (visit for visit in visits if after < visit.end and visit.start < by)
        near = {visit: far for visit in meanwhile if (far := visit.distance(square)) < 3 * REACH}
        # A handful of tiles goes down well away from the fingertip, so distance tells only so much.
        odds = {visit: (1 + (distance / REACH) ** 2) ** -3 for visit, distance in near.items()}
        likely = sorted(
            (each for each in odds if odds[each] > max(odds.values()) / 20), key=lambda v: -odds[v]
        )
        chances = tuple((visit, odds[visit] / sum(map(odds.__getitem__, likely))) for visit in likely)
        return cls(after, by, chances, **how)

    @property
    def in_an_outage(self) -> bool:
        return self.unwatched and self.after > -math.inf

    @cached_property
    def earliest(self) -> float:
        return (
            self.after
            if self.unwatched
            else min((visit.start for visit, _ in self.visits), default=self.after)
        )

    @cached_property
    def latest(self) -> float:
        return self.by if self.unwatched else max((visit.end for visit, _ in self.visits), default=self.by)


def likeness_terms(first: Visit, second: Visit) -> Terms:
    terms: Terms = {}
    if first.placing == second.placing and (seen := min(abs(first.heading), abs(second.heading), 1)):
        angle, sure = abs(cmath.phase(first.heading / second.heading)), math.sqrt(seen)
        terms |= {
            "bearing_seen": sure,
            "bearing_aside": sure * min(angle, 1) ** 2,
            "bearing_across": sure * (angle > 1),
        }
    gaps = map(_colour_gap, first.colours, second.colours)
    for part, gap in zip(("skin", "wrist", "cuff", "sleeve"), gaps, strict=False):
        terms |= {f"{part}_seen": 1, f"{part}_differs": gap}
    return terms


def _colour_gap(first: Colour, second: Colour) -> float:
    gaps = [one - other for one, other in zip(first, second, strict=True)]
    light = sum(gaps) / len(gaps)
    return min(1, math.hypot(*(gap - light for gap in gaps), _BRIGHTNESS * light) / _OTHER_COLOUR)


@lru_cache(maxsize=4096)
def _same_odds(first: Visit, second: Visit, weights: Weights) -> float:
    return math.exp(weights.score(likeness_terms(first, second)))


@lru_cache(maxsize=8192)
def likeness(first: Arrival, second: Arrival, weights: Weights) -> float:
    """The log odds that one person laid both tiles; 0 where no arm was seen."""
    pairs = [p * q * _same_odds(one, other, weights) for one, p in first.visits for other, q in second.visits]
    return math.log(sum(pairs)) if pairs else 0
