"""Colours, textures and stamping: the small tools that every part of a render uses."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

import cv2
import numpy as np

from companion.vision.layout import FLAT_PIXELS, SIZE, Floats, Image

Rng = np.random.Generator
T = TypeVar("T")

UNIT = FLAT_PIXELS  # canvas pixels a square
BORDER = 2  # squares of canvas round the playing area
CANVAS = (SIZE + 2 * BORDER) * UNIT
_SUBPIXEL_BITS = 4


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def chance(rng: Rng, probability: float) -> bool:
    return bool(rng.random() < probability)


def near(rng: Rng, rgb: str, spread: float = 10) -> Floats:
    """A BGR colour close to a hex one."""
    bgr = np.array(list(bytes.fromhex(rgb))[::-1], np.float32)
    return np.clip(bgr * rng.uniform(0.88, 1.08) + rng.normal(0, spread, 3), 4, 252).astype(np.float32)


def any_colour(rng: Rng) -> Floats:
    colour = rng.uniform(10, 250, 3)
    return np.asarray(colour + (colour.mean() - colour) * rng.uniform(0, 0.7), np.float32)


def brightness(colour: Floats) -> float:
    return float(colour @ np.array([0.114, 0.587, 0.299]))


def to_canvas(points: Floats) -> Floats:
    return (np.asarray(points, np.float32) + BORDER) * UNIT - 0.5


def fill(image: Image, polygon: Floats, colour: Floats | float) -> None:
    """Fills a polygon, or a stack of polygons that do not overlap."""
    points = np.rint(polygon * (1 << _SUBPIXEL_BITS)).astype(np.int32).reshape(-1, *polygon.shape[-2:])
    cv2.fillPoly(image, list(points), np.atleast_1d(colour).tolist(), cv2.LINE_AA, _SUBPIXEL_BITS)


def stroke(image: Image, path: Floats, colour: Floats | float, width: float) -> None:
    points = np.round(np.asarray(path) * (1 << _SUBPIXEL_BITS)).astype(np.int32)
    shade = np.atleast_1d(colour).tolist()
    cv2.polylines(image, [points], False, shade, max(1, round(width)), cv2.LINE_AA, _SUBPIXEL_BITS)


def rounded(half: float, corner: float) -> Floats:
    """A square with rounded corners, about the origin."""
    angles = (np.arange(4)[:, None] + np.linspace(0, 1, 4)) * np.pi / 2
    rim = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return np.asarray(rim * corner + np.sign(rim[:, 1:2]) * (half - corner)).reshape(-1, 2)


def star(points: int, radius: float, waist: float) -> Floats:
    angles = np.arange(2 * points) * np.pi / points
    radii = np.where(np.arange(2 * points) % 2, radius * waist, radius)
    return np.stack([np.sin(angles) * radii, -np.cos(angles) * radii], axis=1)


def stamp(image: Image, alpha: Floats, centre: Sequence[float] | Floats, colour: Floats | float) -> None:
    """Paints a colour, or a picture of alpha's size, through alpha. What overhangs the image is cut."""
    height, width = alpha.shape
    left, top = round(centre[0] - (width - 1) / 2), round(centre[1] - (height - 1) / 2)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + width, image.shape[1]), min(top + height, image.shape[0])
    if x0 >= x1 or y0 >= y1:
        return
    inside = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
    weight = alpha[inside][..., None] if image.ndim == 3 else alpha[inside]
    paint = np.asarray(colour, np.float32)
    under = image[y0:y1, x0:x1]
    under[:] = under + weight * ((paint[inside] if paint.ndim == 3 else paint) - under)


def smooth_field(rng: Rng, cells: tuple[int, int], size: tuple[int, int]) -> Floats:
    """Unit noise with `cells` bumps across and down, at `size` (width, height)."""
    bumps = rng.standard_normal(cells[::-1], np.float32)
    return cv2.resize(bumps, size, interpolation=cv2.INTER_CUBIC)


@cache
def _grain_sheet(number: int) -> Floats:
    rng = np.random.default_rng(number)
    along, across = pick(rng, [(8, 500), (20, 250), (14, 120), (40, 600), (300, 300), (60, 60)])
    sheet = smooth_field(rng, (along, across), (1200, 1200)) + smooth_field(rng, (9, 40), (1200, 1200)) / 2
    slant = cv2.getRotationMatrix2D((600, 600), pick(rng, [0, 0, 90, 90, 20, 45, 120]), 1)
    return cv2.warpAffine(sheet, slant, (1200, 1200), borderMode=cv2.BORDER_REFLECT)


def grain(rng: Rng, height: int, width: int) -> Floats:
    """Wood, cloth or speckle, with a spread of about 1."""
    sheet = _grain_sheet(int(rng.integers(24)))
    if max(height, width) >= len(sheet):
        return cv2.resize(sheet, (width, height))
    top, left = rng.integers(len(sheet) - height), rng.integers(len(sheet) - width)
    return sheet[top : top + height, left : left + width]


def shade(image: Image, gain: Floats) -> Image:
    """Multiplies a colour picture by a map of gains up to 2, which may be smaller than the picture."""
    levels = cv2.convertScaleAbs(np.maximum(gain, 0), alpha=128)
    if levels.shape[:2] != image.shape[:2]:
        levels = cv2.resize(levels, (image.shape[1], image.shape[0]))
    return cv2.multiply(image, cv2.merge([levels] * 3) if levels.ndim == 2 else levels, scale=1 / 128)
