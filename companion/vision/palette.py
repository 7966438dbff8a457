"""Lets the board speak: is a square the colour of this board's tiles, or of its bare squares of that kind?"""

import cv2
import numpy as np

from companion.rules import Premium, premium_at
from companion.vision.flatten import flat_point
from companion.vision.layout import SIZE, Floats, Image, Mask, square_centres

_FEWEST = 2  # examples of each side; fewer give no opinion
_NEARBY = 2.2  # squares: lamp light changes little over this distance
_LEAST_SPREAD = np.array([0.025, 0.006, 0.008]) ** 2  # in log lightness and the two log colour ratios
_FEW = 8  # with fewer examples than this, their scatter understates the spread
_OUTLIERS = 0.08  # the share of examples that are left out of the spread
_TAILS = 4  # degrees of freedom: shadows and odd tiles make outliers common
_STRONGEST = -5.0, 9.0  # log odds: a tile often has an odd colour, and a bare square hardly ever a tile's
_TO_LIGHT_AND_HUE = np.array([[1 / 3, 0, -1], [1 / 3, -1, 0.5], [1 / 3, 1, 0.5]], np.float32)

# Where a square is sampled: the x and y, in squares, of 64 places in its middle or round its rim.
MIDDLE = np.reshape(np.meshgrid(*[np.linspace(-0.28, 0.28, 8)] * 2), (2, -1))
_CIRCLE = np.array([wave(np.arange(64) * np.pi / 32) for wave in (np.cos, np.sin)])
RIM = 0.37 * _CIRCLE / np.abs(_CIRCLE).max(axis=0)
PRINTS = np.array(
    [[[None, *Premium].index(premium_at((row, col))) for col in range(SIZE)] for row in range(SIZE)]
)


def tile_colour_odds(
    flat: Image, faces: Floats, lettered: Mask, bare: Mask, doubtful: Mask, part: Floats = MIDDLE
) -> Floats:
    """For each doubtful square, the log odds from its colour alone of a tile over a bare square."""
    odds = np.zeros((SIZE, SIZE))
    if lettered.sum() < _FEWEST or not doubtful.any():
        return odds
    centres = square_centres()
    tiles = _samples(flat, faces[lettered], part)
    # A tile's own colour is on the side of its middle tone that is away from the ink.
    dark_ink = tiles[..., 0].mean() < tiles[:, 31:33, 0].mean()
    ranks = slice(20, 44) if part is RIM else slice(32, 56) if dark_ink else slice(8, 32)
    as_tile = np.zeros((SIZE, SIZE))
    as_tile[doubtful] = _likelihood(
        _samples(flat, faces[doubtful], part)[:, ranks].mean(axis=1),
        centres[doubtful],
        tiles[:, ranks].mean(axis=1),
        centres[lettered],
    )
    for kind in set(PRINTS[doubtful]):
        asked, examples = doubtful & (kind == PRINTS), bare & (kind == PRINTS)
        if examples.sum() < _FEWEST:
            continue
        as_bare = _likelihood(
            _samples(flat, centres[asked], part)[:, 20:44].mean(axis=1),
            centres[asked],
            _samples(flat, centres[examples], part)[:, 20:44].mean(axis=1),
            centres[examples],
        )
        odds[asked] = as_tile[asked] - as_bare
    return np.clip(odds, *_STRONGEST)


def _samples(flat: Image, points: Floats, part: Floats) -> Floats:
    """64 colours round each point, darkest first."""
    x, y = (flat_point(points[:, [axis]] + part[axis]) for axis in (0, 1))
    colours = cv2.remap(flat, x, y, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    tones = np.log(colours + np.float32(16)) @ _TO_LIGHT_AND_HUE
    order = np.argsort(tones[..., 0], axis=1) + np.arange(0, x.size, x.shape[1])[:, None]
    return np.asarray(tones.reshape(-1, 3).take(order, axis=0))


def _expected(at: Floats, examples: Floats, places: Floats) -> Floats:
    """The colour of the examples near each point, leaving out any that is the point itself."""
    gaps = (at[:, :1] - places[:, 0]) ** 2 + (at[:, 1:] - places[:, 1]) ** 2
    nearness = (gaps > 0) / (1 + gaps / _NEARBY**2)
    weights = nearness * nearness * nearness
    colours: Floats = weights @ examples / weights.sum(axis=1, keepdims=True)
    return colours


def _likelihood(colours: Floats, at: Floats, examples: Floats, places: Floats) -> Floats:
    scatter = examples - _expected(places, examples, places)
    size = np.linalg.norm(scatter / np.sqrt(_LEAST_SPREAD), axis=1)
    scatter = scatter[np.argsort(size)[: round(len(size) * (1 - _OUTLIERS))]]
    spread = scatter.T @ scatter / len(scatter) + np.diag(_LEAST_SPREAD) * (1 + _FEW / len(scatter))
    miss = colours - _expected(at, examples, places)
    distance = (miss @ np.linalg.inv(spread) * miss).sum(axis=1)
    logs: Floats = -np.log(np.linalg.det(spread)) / 2 - (_TAILS + 3) / 2 * np.log1p(distance / _TAILS)
    return logs
