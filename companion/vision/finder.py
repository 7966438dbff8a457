"""First guesses at where the grid is, from the grid net's map of square centres."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from companion.vision.flatten import Grid, flatten, halved, resizing
from companion.vision.lattice import CONVINCING, Centres, Fit, fit_grid
from companion.vision.layout import HEAT_STRIDE, KIND_STRIDE, Image, colour_input
from companion.vision.networks import Network, softmax

# The side of a square picture of the same area. The net knows squares of 8 to 28 pixels, so the first size
# suits a board that fills a third of the picture or more, the next two a board that is far away, and
# the last one a noisy picture.
_SIZES = (360, 580, 900, 230)
_STRIDE = 8  # the net's coarsest step, which must divide each side
_FAINTEST_CENTRE = 0.2
_MOST_CENTRES = 900
_WORTH_A_SECOND_LOOK = 20  # squares that fit
_FLAT_PIXELS, _FLAT_MARGIN = 16, 4  # for that look: pixels a square, and squares round the guess
_LEAST_SCORE = 45  # squares that fit; low, since the square net checks each guess


def guess_grids(net: Network, image: Image) -> Iterator[Grid]:
    """The best grid at each size in turn, so that the larger sizes are paid for only when needed."""
    area_side = math.sqrt(image.shape[0] * image.shape[1])
    for size in _SIZES:
        factor = size / area_side
        if factor > 2 and size != _SIZES[0]:
            continue
        fit = fit_grid(_centres(net, _resized(image, factor)))
        if fit is None or fit.score < _WORTH_A_SECOND_LOOK:
            continue
        fit = Fit(fit.grid.scaled(1 / factor), fit.score)
        if fit.score < CONVINCING:
            fit = _from_above(net, image, fit)
        if fit.score >= _LEAST_SCORE:
            yield fit.grid


def _from_above(net: Network, image: Image, guess: Fit) -> Fit:
    """Even part of a lattice gives the board's tilt and size; flattened, the rest is easy to find."""
    fit = fit_grid(_centres(net, flatten(image, guess.grid, _FLAT_PIXELS, _FLAT_MARGIN)))
    if fit is None or fit.score < guess.score:
        return guess
    return Fit(Grid(guess.grid.from_flat(_FLAT_PIXELS, _FLAT_MARGIN) @ fit.grid.homography), fit.score)


def _resized(image: Image, factor: float) -> Image:
    while factor < 0.6 and min(image.shape[:2]) > _STRIDE:
        image, factor = halved(image), factor * 2
    height, width = (max(_STRIDE, round(side * factor / _STRIDE) * _STRIDE) for side in image.shape[:2])
    return cv2.warpAffine(image, resizing(factor)[:2], (width, height), borderMode=cv2.BORDER_REPLICATE)


def _centres(net: Network, image: Image) -> Centres:
    logits, kinds = (output[0] for output in net(colour_input(image)[None]))
    heat = np.pad(1 / (1 + np.exp(-np.maximum(logits, -20))), 1)
    peaks = (heat >= cv2.dilate(heat, np.ones((5, 5), np.uint8))) & (heat > _FAINTEST_CENTRE)
    rows, cols = np.divmod(np.flatnonzero(peaks), heat.shape[1])
    strongest = np.argsort(-heat[rows, cols])[:_MOST_CENTRES]
    rows, cols = rows[strongest], cols[strongest]
    down, across = np.mgrid[-1:2, -1:2].reshape(2, 1, 9)
    weights = heat[rows[:, None] + down, cols[:, None] + across] ** 2
    nudge = np.stack([(weights * step).sum(axis=1) for step in (across, down)], axis=1)
    cells = np.stack([cols, rows], axis=1) - 1 + nudge / weights.sum(axis=1, keepdims=True)
    ratio = KIND_STRIDE // HEAT_STRIDE
    return Centres(
        points=((cells + 0.5) * HEAT_STRIDE - 0.5).astype(np.float32),
        strength=heat[rows, cols],
        kinds=softmax(kinds[:, (rows - 1) // ratio, (cols - 1) // ratio].T),
    )
