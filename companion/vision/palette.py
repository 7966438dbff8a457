"""Lets the board speak: is a square the colour of this board's tiles, or of its bare squares of that kind?"""

import numpy as np

from companion.rules import Premium, premium_at
from companion.vision.flatten import flat_point
from companion.vision.layout import FLAT_PIXELS, SIZE, Floats, Image, Mask, square_centres

_FEWEST = 2  # examples of each side; fewer give no opinion
_NEARBY = 2.2  # squares: lamp light changes little over this distance
_LEAST_SPREAD = np.array([0.025, 0.006, 0.008]) ** 2  # in log lightness and the two log colour ratios
_FEW = 8  # with fewer examples than this, their scatter understates the spread
_OUTLIERS = 0.08  # the share of examples that are left out of the spread
_TAILS = 4  # degrees of freedom: shadows and odd tiles make outliers common
_STRONGEST = 5.0  # log odds
_TO_LIGHT_AND_HUE = np.array([[1 / 3, 0, -1], [1 / 3, -1, 0.5], [1 / 3, 1, 0.5]], np.float32)

_STEPS = np.linspace(-0.28, 0.28, 8, dtype=np.float32) * FLAT_PIXELS
_PATCH = np.stack(np.meshgrid(_STEPS, _STEPS), axis=-1).reshape(-1, 2)
_PRINTS = np.array(
    [[[None, *Premium].index(premium_at((row, col))) for col in range(SIZE)] for row in range(SIZE)]
)


def tile_colour_odds(flat: Image, faces: Floats, lettered: Mask, bare: Mask, doubtful: Mask) -> Floats:
    """For each doubtful square, the log odds from its colour alone of a tile over a bare square."""
    odds = np.zeros((SIZE, SIZE))
    if lettered.sum() < _FEWEST or not doubtful.any():
        return odds
    centres = square_centres()
    tiles = _samples(flat, faces[lettered])
    # A tile's own colour is on the side of its middle tone that is away from the ink.
    dark_ink = tiles[..., 0].mean() < np.median(tiles[..., 0], axis=1).mean()
    ranks = slice(32, 56) if dark_ink else slice(8, 32)
    as_tile = np.zeros((SIZE, SIZE))
    as_tile[doubtful] = _likelihood(
        _samples(flat, faces[doubtful])[:, ranks].mean(axis=1),
        centres[doubtful],
        tiles[:, ranks].mean(axis=1),
        centres[lettered],
    )
    for kind in set(_PRINTS[doubtful]):
        asked, examples = doubtful & (kind == _PRINTS), bare & (kind == _PRINTS)
        if examples.sum() < _FEWEST:
            continue
        as_bare = _likelihood(
            _samples(flat, centres[asked])[:, 20:44].mean(axis=1),
            centres[asked],
            _samples(flat, centres[examples])[:, 20:44].mean(axis=1),
            centres[examples],
        )
        odds[asked] = as_tile[asked] - as_bare
    return np.clip(odds, -_STRONGEST, _STRONGEST)


def _samples(flat: Image, points: Floats) -> Floats:
    """64 colours round each point, darkest first."""
    x, y = np.round(flat_point(points)[:, None] + _PATCH).astype(int).clip(0, len(flat) - 1).T
    colours = flat.reshape(-1, 3).take((y * len(flat) + x).T, axis=0)
    tones = np.log(colours + np.float32(16)) @ _TO_LIGHT_AND_HUE
    return np.asarray(tones[np.arange(len(tones))[:, None], np.argsort(tones[..., 0], axis=1)])


def _expected(at: Floats, examples: Floats, places: Floats) -> Floats:
    """The colour of the examples near each point, leaving out any that is the point itself."""
    gaps = ((at[:, None] - places) ** 2).sum(axis=-1)
    weights = (gaps > 0) / (1 + gaps / _NEARBY**2) ** 3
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
