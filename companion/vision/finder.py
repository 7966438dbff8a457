"""First guesses at where the grid is, from the grid net's map of square centres."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from companion.vision.flatten import Grid, flatten, halved, resizing
from companion.vision.lattice import CONVINCING, Centres, Fit, fit_grid, fit_print
from companion.vision.layout import HEAT_STRIDE, KIND_STRIDE, Image, colour_input
from companion.vision.networks import Network, softmax

# The side of a square picture of the same area, and by how much more its height is scaled than its width.
# The net knows squares of 8 to 28 pixels, so the first size suits a board that fills a third of the picture
# or more, the larger ones a board that is far away, and the last a noisy picture. Stretching undoes the
# foreshortening of a low camera.
_SIZES = ((360, 1.0), (440, 2.3), (580, 1.0), (700, 2.3), (900, 1.0), (230, 1.0))
_STRIDE = 8  # the net's coarsest step, which must divide each side
_FAINTEST_CENTRE = 0.2
_MOST_CENTRES = 900
_WORTH_A_SECOND_LOOK = 20  # squares that fit
_FLAT_PIXELS, _FLAT_MARGIN = 16, 4  # for that look: pixels a square, and squares round the guess
_DROPS = (0, 0.12, 0.24, 0.36)  # squares, from the tiles' tops to the board
_MOST_OF_A_BOARD = 140  # squares that fit
_LEAST_SCORE = 45  # squares that fit; low, since the square net checks each guess


def guess_grids(net: Network, image: Image) -> Iterator[Grid]:
    """The best grid at each size in turn, so that the larger sizes are paid for only when needed.

    A grid that fits only in part waits until every size has been tried.
    """
    area_side = math.sqrt(image.shape[0] * image.shape[1])
    weak = []
    for size, stretch in _SIZES:
        if size > 2 * area_side and (size, stretch) != _SIZES[0]:
            continue
        across, down = size / area_side / math.sqrt(stretch), size / area_side * math.sqrt(stretch)
        fit = fit_grid(_centres(net, _resized(image, across, down)))
        if fit is None or fit.score < _WORTH_A_SECOND_LOOK:
            continue
        fit = Fit(Grid(resizing(1 / across, 1 / down) @ fit.grid.homography), fit.score)
        if fit.score < CONVINCING or fit.grid.is_low:
            fit = _from_above(net, image, fit)
        if fit.score >= _MOST_OF_A_BOARD:
            yield fit.grid
        elif fit.score >= _LEAST_SCORE:
            weak.append(fit)
    yield from (fit.grid for fit in sorted(weak, key=lambda fit: -fit.score))


def _from_above(net: Network, image: Image, guess: Fit) -> Fit:
    """Even part of a lattice gives the board's tilt and size; flattened, the rest is easy to find."""
    flat = _centres(net, flatten(image, guess.grid, _FLAT_PIXELS, _FLAT_MARGIN))
    to_image, best = guess.grid.from_flat(_FLAT_PIXELS, _FLAT_MARGIN), guess
    if (fit := fit_grid(flat)) and fit.score >= guess.score:
        best = Fit(Grid(to_image @ fit.grid.homography), fit.score)
    if not best.grid.is_low:
        return best
    # The tiles' faces make a lattice of their own, above the board's, and the fit may be anywhere between.
    lowered = (Grid(np.linalg.inv(to_image) @ best.grid.raised(-drop).homography) for drop in _DROPS)
    fit = fit_print(flat, lowered)
    return Fit(Grid(to_image @ fit.grid.homography), best.score) if fit else best


def _resized(image: Image, across: float, down: float) -> Image:
    while max(across, down) < 0.6 and min(image.shape[:2]) > _STRIDE:
        image, across, down = halved(image), across * 2, down * 2
    if across < down / 2:
        image = cv2.blur(image, (3, 1))  # or sampling would skip thin lines
    sides = image.shape[1] * across, image.shape[0] * down
    size = [max(_STRIDE, round(side / _STRIDE) * _STRIDE) for side in sides]
    return cv2.warpAffine(image, resizing(across, down)[:2], size, borderMode=cv2.BORDER_REPLICATE)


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
