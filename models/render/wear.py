"""What years of play, a sticker or a lamp do to a tile's face."""

import cv2
import numpy as np

from companion.vision.flatten import box
from companion.vision.layout import Floats
from models.render import paint
from models.render.paint import Rng, chance, near, pick


def worn(rng: Rng, ink: Floats) -> Floats:
    """Ink chips out of an engraved stroke and leaves its edges, or is rubbed thin in patches."""
    bumps = int(rng.integers(4, 22))
    patches = (paint.smooth_field(rng, (bumps, bumps), ink.shape) * 2 + rng.uniform(-0.8, 2.5)).clip(0, 1)
    if chance(rng, 0.6):
        core = cv2.erode(ink, np.ones((pick(rng, [2, 3, 3]),) * 2, np.uint8))
        return np.asarray((ink - core * patches * rng.uniform(0.7, 1)) * rng.uniform(0.6, 1), np.float32)
    return np.asarray(ink * (1 - patches * rng.uniform(0.4, 0.85)), np.float32)


def add_sticker(rng: Rng, face: Floats, half: Floats, board_colour: Floats) -> None:
    """A label on a blank, often the very colour of a bare square."""
    shape = pick(rng, [box(-1, -1, 1, 1)] * 3 + [paint.star(12, 1, 1)])
    reach = half * rng.uniform(0.4, 0.8) * rng.uniform(0.88, 1.05, 2)
    colour = pick(rng, [near(rng, "f8f8f8", 3), near(rng, "f8f8f8", 3), board_colour, paint.any_colour(rng)])
    alpha = np.zeros(face.shape[:2], np.uint8)
    middle = np.full(2, (len(face) - 1) / 2)
    skew = rng.normal(0, 0.05)
    paint.fill(alpha, middle + rng.normal(0, 1, 2) + shape * reach @ np.array([[1, skew], [-skew, 1]]), 255)
    paint.stamp(face, alpha / np.float32(255), middle, colour)


def add_sheen(rng: Rng, face: Floats, ink: Floats) -> None:
    """A glossy face mirrors the lamp in part, and its ink may shine more than its ground, or less."""
    sheen = (paint.smooth_field(rng, (3, 3), ink.shape) * 0.22 + rng.uniform(0.1, 0.6)).clip(0, 0.8)
    sheen *= 1 + ink * rng.uniform(-0.3, 0.15)
    paint.stamp(face, sheen, np.full(2, (len(face) - 1) / 2), 255.0)
