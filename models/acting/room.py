"""A table, the people round it, and a camera that errs as the real one does."""

import math
import random
from dataclasses import dataclass, replace

import numpy as np

from companion.rules import BOARD_SIZE, Square
from companion.tracking.observation import BOARD, Arm, Colour, Look, Observation, mask_of
from models.acting.games import TILE_SET

FACES = ("?", *TILE_SET.letters)
SQUARES = [(row, col) for row in range(BOARD_SIZE) for col in range(BOARD_SIZE)]
_FRAME = 0.2  # seconds
_SKINS = [(0.1, 0.15, 0.4), (-0.05, 0.0, 0.3), (-0.35, -0.25, 0.05), (-0.8, -0.75, -0.45)]


@dataclass(eq=False)
class Person:
    bearing: float
    colours: list[Colour]
    manners: frozenset[str] = frozenset()


def dressed(rng: random.Random, skin: Colour) -> list[Colour]:
    """From the hand up the sleeve. Many wear the same few dull colours."""
    light, vivid = rng.uniform(-1.2, 0.5), rng.choice([0.05, 0.2, 0.5, 0.5])
    sleeve, starts = [light + rng.gauss(0, vivid) for _ in range(3)], rng.choice([1.5, 2, 2.5, 3, 9])
    shares = (min(1, max(0, band + 1 - starts)) for band in range(4))
    return [tuple(s + (c - s) * share for s, c in zip(skin, sleeve, strict=True)) for share in shares]


class Room:
    def __init__(self, rng: random.Random, seats: int) -> None:
        self.rng, self.time = rng, 0.0
        self.observations: list[Observation] = []
        self.arms_of: dict[Arm, tuple[Person, float]] = {}  # with where they sat
        self.board: dict[Square, str] = {}
        self.hidden: set[Square] = set()
        apart = (
            rng.choice([math.pi, math.pi, math.pi / 2, 0.6]) if seats == 2 else rng.choice([1.5, 1.5, 0.9])
        )
        first, family = rng.uniform(0, 7), rng.choice(_SKINS)
        skins = [family if rng.random() < 0.5 else rng.choice(_SKINS) for _ in range(seats)]
        self.people = [Person(first + seat * apart, dressed(rng, skin)) for seat, skin in enumerate(skins)]
        if self.chance(0.3):  # they are dressed alike
            for person in self.people:
                person.colours[2:] = self.people[0].colours[2:]
        self._poor = rng.choice([0.1, 0.3, 1, 2.5])  # how often the nets err, as times the usual
        self._missed = rng.choice([0, 0, 0.01, 0.02, 0.1]) if rng.random() < 0.97 else 1  # of the visits
        self._lamp = rng.choice([0.05, 0.1, 0.25])  # how much an arm's brightness varies
        self._edges = rng.uniform(8, 11), rng.uniform(12, 16)  # squares from the star to the picture's
        self._readings: dict[Square, tuple[str, float, dict[str, float]]] = {}
        self._phantoms: dict[Square, float] = {}
        self._noise = np.random.default_rng(rng.getrandbits(32))
        self.blind = self.by_photo = False

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def wait(self, seconds: float) -> None:
        """With the looks that a camera takes meanwhile."""
        start = self.time
        for delay in (1.0, 20.0):
            if delay < seconds:
                self.time = start + delay
                self.look()
        self.time = start + seconds

    def visit(
        self, person: Person, stops: list[tuple[Square, dict[Square, str | None]]], *, look: bool = True
    ) -> None:
        """At each stop the fingertip is on one square, and some tiles are laid or (with None) taken off."""
        rng, seen = self.rng, not (self.chance(self._missed) or self.blind or self.by_photo)
        bearing = person.bearing + rng.choice([-0.2, -0.2, 0.2]) + rng.gauss(0, 0.12)
        light, tint = rng.gauss(0, self._lamp), [rng.gauss(0, 0.02 + self._lamp / 8) for _ in range(3)]
        # A sleeve rides up and down as the arm reaches.
        ride, parts = rng.gauss(0, 0.25), list(zip(*person.colours, strict=True))
        worn = [tuple(float(np.interp(band + ride, range(4), part)) for part in parts) for band in range(4)]
        for square, changes in stops:
            self.time += rng.uniform(0.4, 1)
            if seen and not self.chance(0.15 * (len(stops) > 2)):
                arm = self._sighting(worn, square, bearing, [light + each for each in tint])
                arms = (arm, replace(arm, time=self.time + _FRAME))
                self.arms_of |= dict.fromkeys(arms, (person, person.bearing))
                self.observations.append(Observation(self.time + _FRAME, arms=arms))
            for at, tile in changes.items():
                self._readings.pop(at, None)
                self.board.pop(at, None)
                self.board |= {at: tile} if tile else {}
        self.time += 2 * _FRAME
        if look:
            self.look(soft=self.chance(0.1))

    def _sighting(self, worn: list[Colour], square: Square, bearing: float, shift: list[float]) -> Arm:
        rng, (row, col) = self.rng, square
        ways = zip((row - 7, col - 7), (math.sin(bearing), math.cos(bearing)), self._edges, strict=True)
        length = min((math.copysign(edge, way) - at) / (way or 1e-9) for at, way, edge in ways)
        weight = min(1, length / 7) * rng.uniform(0.7, 1)
        bands = [colour for band, colour in enumerate(worn) if length > 4 * band + 3]
        colours = tuple(
            tuple(
                part + moved + rng.gauss(0, 0.015 * (1 + band))
                for part, moved in zip(colour, shift, strict=True)
            )
            for band, colour in enumerate(bands)
        )
        tip = row + rng.gauss(0, 0.7), col + rng.gauss(0, 0.7)
        return Arm(self.time, bearing + rng.gauss(0, 0.06 / weight), weight, tip, colours)

    def look(self, *, soft: bool = False, photo: bool = False, same_view: bool = True) -> None:
        if self.blind or self.by_photo != photo:
            return
        rng = self.rng
        odds, faces = self._noise.normal(-11, 1 + self._poor / 3, BOARD), np.full((*BOARD, len(FACES)), 1e-5)
        self._phantoms = {at: how for at, how in self._phantoms.items() if self.chance(0.7)}
        if self.board and self.chance(0.06 * self._poor):  # a shadow's edge, or a tile that leans over
            row, col = rng.choice(sorted(self.board))
            down, across = rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
            self._phantoms[min(14, max(0, row + down)), min(14, max(0, col + across))] = rng.gauss(-1, 3)
        for square, how in self._phantoms.items():
            odds[square], faces[square][0] = how + rng.gauss(0, 1), 1
        for square, tile in self.board.items():
            known, clarity, _ = self._readings.get(square, ("", 0, {}))
            if known != tile or (clarity < 0 and self.chance(0.15)):  # the light changes
                self._readings[square] = tile, *self._reading(tile)
            _, clarity, chances = self._readings[square]
            odds[square], faces[square] = clarity + rng.gauss(0, 1), 0.01 if soft else 1e-5
            for each, chance in chances.items():
                faces[square][FACES.index(each)] += chance
        look = Look(odds, faces / faces.sum(axis=-1, keepdims=True), mask_of(self.hidden), mask_of(()))
        self.observations.append(Observation(self.time, look, ends_turn=photo, same_view=same_view))

    def _reading(self, tile: str) -> tuple[float, dict[str, float]]:
        """How one tile reads for as long as it lies there: its odds, and the chances of its faces."""
        rng = self.rng
        if tile == "?":
            return rng.gauss(1, 3.5) if self.chance(0.15 * self._poor) else rng.gauss(7, 2), {tile: 1}
        if not self.chance(0.012 * self._poor):
            return 12, {tile: 1}
        doubt = rng.betavariate(0.6, 1.6)
        return rng.gauss(7, 3), {rng.choice([each for each in FACES if each != tile]): doubt, tile: 1 - doubt}

    def outage_ends(self, began: float, *, moved: bool = False) -> None:
        self.blind = False
        self.observations.append(Observation(self.time, blind_seconds=self.time - began))
        self.look(same_view=not moved and self.chance(0.7))  # the board may have been turned
