"""A lamp or a window, mirrored in the board."""

import cv2
import numpy as np

from companion.vision.layout import SIZE, Floats, Image
from models.render import paint
from models.render.camera import Camera
from models.render.paint import BORDER, CANVAS, UNIT, Rng, chance, pick

_STEP = 4  # canvas pixels for each of a map's
_STEPS = np.arange(_STEP / 2, CANVAS, _STEP, dtype=np.float32) / UNIT - BORDER
_POINTS = np.stack(np.meshgrid(_STEPS, _STEPS), axis=-1)


def random_glare(rng: Rng, camera: Camera) -> Floats:
    """A small map of the canvas: how far each place is washed out, from 0 to 1."""
    middle = rng.uniform(1, SIZE - 1, 2)
    shape = _window(rng, middle, camera) if chance(rng, 0.7) else _lamp(rng, middle)
    return np.asarray(np.minimum(shape * rng.uniform(0.45, 1.3), 1), np.float32)


def _lamp(rng: Rng, middle: Floats) -> Floats:
    stretch = rng.normal(0, 0.12, (2, 2)) + np.diag(rng.uniform(0.2, 0.7, 2))
    return np.asarray(1.2 * np.exp(-((((_POINTS - middle) @ stretch) ** 2).sum(-1) ** rng.uniform(0.7, 2))))


def _window(rng: Rng, middle: Floats, camera: Camera) -> Floats:
    """Panes with bars between them, drawn out towards the camera. Their edges can be as sharp as a tile's."""
    away = middle - camera.position[:2] + rng.normal(0, 1, 2)
    away /= np.linalg.norm(away)
    along, across = np.moveaxis((_POINTS - middle) @ np.array([away, [-away[1], away[0]]]).T, -1, 0)
    panes = np.ones(along.shape, np.float32)
    for offset, half in ((along, rng.uniform(0.8, 6)), (across, rng.uniform(0.6, 4))):
        pane = 2 * half / pick(rng, [1, 1, 2, 3])
        panes *= (np.abs(offset) < half) & ((offset + half) % pane > rng.uniform(0.1, 0.5))
    panes *= 1 + rng.uniform(0, 0.15) * paint.smooth_field(rng, (12, 12), panes.shape)
    return cv2.GaussianBlur(panes, (0, 0), np.exp(rng.uniform(-0.5, 2.3)))


def washed(image: Image, glare: Floats, daylight: Floats) -> Image:
    """`daylight` is the glare's strength in blue, green and red."""
    return 255 - paint.shade(255 - image, (1 - glare[..., None] * daylight).astype(np.float32))


def on_squares(glare: Floats) -> Floats:
    edge = BORDER * UNIT // _STEP
    return cv2.resize(glare[edge:-edge, edge:-edge], (SIZE, SIZE), interpolation=cv2.INTER_AREA)
