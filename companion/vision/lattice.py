"""From a cloud of square centres to the 15×15 grid that explains them."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.flatten import Grid
from companion.vision.layout import PREMIUM, SIZE, Floats, Kind, fit_homography, project

_SEEDS = 8
_RINGS = (1, 2, 3, 5, 7, 10, 13, 16)  # squares from the seed; each fit must predict the next ring well
_REACH = _RINGS[-1]
_REFITS = 3  # each takes in the centres that the last one brought near
_TOLERANCE = 0.27  # squares between a centre and its lattice point
# What a centre adds to a window's score, for each kind that it may be. Faded or unprinted premiums often
# pass for plain, so that costs little; a premium where the board has none costs more.
_ON_PREMIUM = np.array([0.4, 1.5, 1.0], np.float32)
_ON_PLAIN = np.array([1.0, -1.5, 1.0], np.float32)
CONVINCING = 160  # a score at which no other seed needs trying


@dataclass(frozen=True)
class Centres:
    points: Floats  # (x, y) in pixels
    strength: Floats
    kinds: Floats  # the probabilities of plain, premium and tile


@dataclass(frozen=True)
class Fit:
    grid: Grid
    score: float  # about the number of squares that fit the board's pattern


def fit_grid(centres: Centres) -> Fit | None:
    best: Fit | None = None
    untried = np.ones(len(centres.points), bool)
    for _ in range(_SEEDS):
        if untried.sum() < 9 or (best and best.score > CONVINCING):
            break
        # The middle of the strong centres is nearly always on the board.
        middle = np.average(centres.points[untried], axis=0, weights=centres.strength[untried] ** 3)
        distance = np.linalg.norm(centres.points - middle, axis=1) + 1
        seed = int(np.argmin(np.where(untried, distance / centres.strength**3, np.inf)))
        untried[np.argsort(np.linalg.norm(centres.points - centres.points[seed], axis=1))[:7]] = False
        if (lattice := _grow(centres.points, seed)) is None:
            continue
        fit = _best_window(centres, lattice)
        if fit and (best is None or fit.score > best.score):
            best = fit
    return best


def fit_print(centres: Centres, guesses: Iterable[Grid]) -> Fit | None:
    """The best grid near any of the guesses, by the bare squares alone."""
    kept = centres.kinds[:, Kind.TILE] < 0.5
    bare = Centres(centres.points[kept], centres.strength[kept], centres.kinds[kept])
    if len(bare.points) < SIZE:
        return None
    fits = []
    for guess in guesses:
        fit: Fit | None = Fit(guess, 0)
        for _ in range(_REFITS):
            fit = fit and _best_window(bare, fit.grid.shifted(SIZE / 2, SIZE / 2).homography)
        if fit:
            fits.append(fit)
    return max(fits, key=lambda fit: fit.score, default=None)


def _snap(points: Floats, lattice: Floats, reach: int) -> tuple[Floats, Floats]:
    """The lattice point nearest to each point, and whether the point is on it."""
    exact = project(cv2.invert(lattice)[1], points)
    nodes = np.round(exact)
    near = (np.abs(exact - nodes) < _TOLERANCE) & (np.abs(nodes) <= reach)
    return nodes, near[:, 0] & near[:, 1]


def _grow(points: Floats, seed: int) -> Floats | None:
    """A homography from whole-number lattice points, with the seed at the origin, to the picture."""
    steps = points - points[seed]
    steps = steps[np.argsort(np.linalg.norm(steps, axis=1))[1:9]]
    sines = (steps[0, 0] * steps[:, 1] - steps[0, 1] * steps[:, 0]) / np.linalg.norm(steps, axis=1)
    sideways = np.flatnonzero(np.abs(sines) > 0.6 * np.linalg.norm(steps[0]))
    if not len(sideways):
        return None
    second = steps[sideways[0]] * np.sign(sines[sideways[0]])  # never a mirror image
    lattice = np.vstack([np.column_stack([steps[0], second, points[seed]]), [0, 0, 1]])
    for ring in _RINGS:
        nodes, on = _snap(points, lattice, ring)
        if on.sum() < 6:
            return None
        if ring <= 2:
            design = np.column_stack([nodes[on], np.ones(on.sum())])
            lattice[:2] = np.linalg.lstsq(design, points[on], rcond=None)[0].T
        elif (wider := fit_homography(nodes[on], points[on])) is None:
            return None
        else:
            lattice = wider
    return lattice


def _best_window(centres: Centres, lattice: Floats) -> Fit | None:
    nodes, on = _snap(centres.points, lattice, _REACH)
    cols, rows = (nodes[on].astype(int) + _REACH).T
    scores = np.zeros((2 * _REACH + 2 - SIZE,) * 2, np.float32)
    for squares, gains in ((PREMIUM, _ON_PREMIUM), (~PREMIUM, _ON_PLAIN)):
        worth = np.zeros((2 * _REACH + 1,) * 2, np.float32)
        presence = np.minimum(centres.strength[on] * 2, 1)
        worth[rows, cols] = presence * (centres.kinds[on] @ gains)
        scores += cv2.matchTemplate(worth, squares.astype(np.float32), cv2.TM_CCORR)
    _, score, _, corner = cv2.minMaxLoc(scores)
    on_board = nodes[on] + _REACH - corner + 0.5
    inside = ((on_board > 0) & (on_board < SIZE)).all(axis=1)
    if inside.sum() < SIZE:
        return None
    homography = fit_homography(on_board[inside], centres.points[on][inside])
    return None if homography is None else Fit(Grid(homography), score)
