"""What makers print on blanks. It must be varied, or the nets take any mark that is new to them for an O."""

import cv2
import numpy as np

from companion.vision.flatten import box
from companion.vision.layout import Floats, Image
from models.render import paint
from models.render.lettering import any_font, text_alpha
from models.render.paint import Rng, chance, pick, stamp
from models.render.pictograms import pictogram

MARKS = (
    *["none"] * 14,
    *["pictogram"] * 9,
    *["sticker"] * 4,
    *("dot", "star", "ring", "face", "face", "logo", "logo", "monogram", "doodle", "frame"),
)
_LOGO_LETTERS = "ABCEGILMNOPRSTW"


def draw_mark(rng: Rng, mark: str, side: int) -> Floats:
    """The ink on a blank, in the middle of a square of `side` pixels."""
    ink: Floats = np.zeros((side, side), np.float32)
    middle = np.full(2, (side - 1) / 2)
    if mark in ("none", "sticker"):
        return ink
    radius = rng.uniform(9, 16)
    if mark == "pictogram":
        radius = rng.uniform(7, 19)
        stamp(ink, pictogram(rng, round(2 * radius)), middle + rng.normal(0, 1.2, 2), 1.0)
    elif mark in ("logo", "monogram"):
        _write(rng, ink, middle, scattered=mark == "monogram")
    else:
        ink += _line_art(rng, mark, middle, radius) / np.float32(255)
    if chance(rng, 0.15):  # a badge: the mark is left bare in a patch of ink
        badge = np.zeros(ink.shape, np.uint8)
        label = box(-1, -1, 1, 1) * radius * [1, rng.uniform(0.5, 1)]
        paint.fill(badge, middle + pick(rng, [paint.star(12, radius, 1), label]) * 1.15, 255)
        ink = badge / np.float32(255) * (1 - ink)
    # A blank has no way up, and its mark is often in a paler ink than the letters.
    quarters, strength = pick(rng, [0, 0, 0, 1, 2, 3]), pick(rng, [1, 1, rng.uniform(0.4, 1)])
    return np.rot90(ink, quarters) * np.float32(strength)


def _write(rng: Rng, ink: Floats, middle: Floats, scattered: bool) -> None:
    font, height = any_font(rng), rng.uniform(6, 12)
    if scattered:
        for cell in rng.permutation(9)[: int(rng.integers(3, 8))]:
            spot = middle + (np.array(divmod(cell, 3)) - 1) * height * 1.15
            stamp(ink, text_alpha(font, pick(rng, _LOGO_LETTERS), height, height), spot, 1.0)
        return
    lines = int(rng.integers(1, 4))
    for line in range(lines):
        word = "".join(pick(rng, _LOGO_LETTERS) for _ in range(int(rng.integers(2 + (lines == 1), 7))))
        drop = (line - (lines - 1) / 2) * height * 1.25
        stamp(ink, text_alpha(font, word, height, 34), middle + np.array([0, drop]), 1.0)
    if chance(rng, 0.25):
        ink[:] = cv2.warpAffine(ink, cv2.getRotationMatrix2D(middle.tolist(), 45, 1), ink.shape)


def _line_art(rng: Rng, mark: str, middle: Floats, radius: float) -> Image:
    drawn = np.zeros((2 * middle + 1).astype(int), np.uint8)
    circle = paint.star(12, radius, 1)
    closed = np.vstack([circle, circle[:1]])
    if mark == "dot":
        paint.fill(drawn, middle + pick(rng, [0, 0, 14]) + circle * rng.uniform(0.12, 0.4), 255)
    elif mark == "star":
        paint.fill(drawn, middle + paint.star(pick(rng, [4, 5, 5, 6, 8]), radius, rng.uniform(0.3, 0.6)), 255)
    elif mark == "frame":
        paint.stroke(drawn, middle + box(-1, -1, 1, 1)[[0, 1, 2, 3, 0]] * rng.uniform(14, 19), 255, 1)
    elif mark == "face":
        if chance(rng, 0.7):
            paint.stroke(drawn, middle + closed, 255, rng.uniform(1, 3))
        paint.stroke(drawn, middle + circle[8:17] * 0.6, 255, rng.uniform(1, 3))
        for eye in (3, 21):
            paint.fill(drawn, middle + circle[eye] * 0.5 + circle * 0.11, 255)
    elif mark == "ring":
        paint.stroke(drawn, middle + closed, 255, 1)
        star = paint.star(int(rng.integers(3, 8)), radius * 0.8, rng.uniform(0.3, 0.8))
        paint.fill(drawn, middle + star, 255)
    elif mark == "doodle":
        for _ in range(int(rng.integers(3, 7))):
            curl = circle[: int(rng.integers(5, 24))] * rng.uniform(-0.5, 0.5, 2)
            paint.stroke(drawn, middle + rng.normal(0, radius / 3, 2) + curl, 255, rng.uniform(1, 2))
    return drawn
