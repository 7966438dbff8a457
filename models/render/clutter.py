"""What is not the game: the table, things on it, and hands and objects over the board."""

import cv2
import numpy as np

from companion.vision.flatten import box
from companion.vision.layout import SIZE, Image
from models.render import paint
from models.render.lettering import any_font, text_alpha
from models.render.paint import CANVAS, UNIT, Rng, chance, near, pick, to_canvas

_SKINS = ["e8b898", "d8a080", "c08868", "a87050", "704830", "f0c8b0", "482c20"]
_TABLES = ["a07040", "684028", "d8c8a8", "787878", "303030", "e8e8e0", "b89060"]


def draw_table(rng: Rng, width: int, height: int) -> Image:
    small = (width // 2 + 1, height // 2 + 1)
    table = np.empty((small[1], small[0], 3), np.uint8)
    colour = paint.any_colour(rng) if chance(rng, 0.3) else near(rng, pick(rng, _TABLES))
    paint.fill(table, box(-2, -2, width, height), colour)
    if chance(rng, 0.2):  # planks, a checked cloth or a tiled floor
        pitch, ink, pen = rng.uniform(10, 90), paint.any_colour(rng), rng.uniform(1, 5)
        for at in np.arange(0, max(small), pitch):
            line = np.array([(at, 0), (at, max(small))])
            paint.stroke(table, line, ink, pen)
            paint.stroke(table, line[:, ::-1], ink, pen if pitch < 60 else 1)
    for _ in range(int(rng.integers(9))):
        centre, reach = rng.uniform(0, small), rng.uniform(8, 90)
        shape = paint.star(pick(rng, [2, 2, 12]), reach, 1) @ rng.normal(0, 0.8, (2, 2))
        paint.fill(table, centre + shape, paint.any_colour(rng))
        if chance(rng, 0.4):
            font, cap = any_font(rng), rng.uniform(4, 12)
            for line_number in range(int(rng.integers(1, 6))):
                words = text_alpha(font, "12 QUIZ 64 TOTAL 128", cap, reach * 1.5)
                paint.stamp(table, words, centre + np.array([0, line_number * cap * 1.8]), 30.0)
    table = paint.shade(table, 1 + rng.uniform(0.01, 0.14) * paint.grain(rng, small[1], small[0]))
    return cv2.resize(table, (width, height))


def cover(rng: Rng, image: Image) -> tuple[Image, Image]:
    """Puts a hand or an object over the canvas. Returns the picture, and the mask of what is hidden."""
    layer, mask = image.copy(), np.zeros((CANVAS, CANVAS), np.uint8)
    for _ in range(pick(rng, [1, 1, 2])):
        pick(rng, [_draw_hand] * 6 + [_draw_object] * 3 + [_draw_pencil] * 2)(rng, layer, mask)
    folds = paint.smooth_field(rng, (30, 30), (CANVAS, CANVAS)) * rng.uniform(0.02, 0.14)
    layer = paint.shade(layer, 1 + folds + rng.uniform(0, 0.09) * paint.grain(rng, CANVAS, CANVAS))
    small = cv2.resize(mask, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
    shadow = cv2.GaussianBlur(np.roll(small, rng.integers(-9, 10, 2), (0, 1)), (0, 0), rng.uniform(0.7, 4))
    image = paint.shade(image, 1 - shadow * np.float32(rng.uniform(0.1, 0.7) / 255))
    alpha = cv2.blur(mask, (int(rng.integers(1, 10)),) * 2).astype(np.float32) / 255
    return cv2.blendLinear(layer, image, alpha, 1 - alpha), mask


def _draw_hand(rng: Rng, layer: Image, mask: Image) -> None:
    tip, bearing = rng.uniform(0, SIZE, 2), rng.uniform(0, 2 * np.pi)
    axes = np.array([[np.cos(bearing), np.sin(bearing)], [-np.sin(bearing), np.cos(bearing)]])
    axes *= (scale := rng.uniform(0.8, 1.4))
    skin = near(rng, pick(rng, _SKINS), 5)
    sleeve = paint.any_colour(rng) * pick(rng, [1, 1, 0.3])
    limbs = [([(5, 0), (12, rng.normal())], 2.5, skin), ([(3.6, 0), (4.8, 0)], 3.3, skin)]
    for side in (-1.2, -0.4, 0.4, 1.2, 2.0):
        reach = rng.uniform(-0.3, 2.4)
        knuckle = ((reach + 3.4) / 2, side * rng.uniform(0.9, 1.4))
        limbs.append(([(reach, side * rng.uniform(0.4, 1.6)), knuckle, (3.8, side * 0.9)], 0.78, skin))
    limbs.append(([(rng.uniform(7.5, 12), 0), (26, rng.normal(0, 3))], rng.uniform(3, 4.6), sleeve))
    edge = rng.uniform(0.5, 0.95)
    for path, width, colour in limbs:
        points = to_canvas(tip + np.array(path) @ axes)
        paint.stroke(mask, points, 255, width * scale * UNIT)
        for step in np.linspace(0, 1, 4):
            tone = colour * (edge + (1 - edge) * step)
            paint.stroke(layer, points, tone, width * scale * UNIT * (1 - 0.55 * step))


def _draw_pencil(rng: Rng, layer: Image, mask: Image) -> None:
    """A pencil, a pen or a cable: often narrower than a square."""
    start, bearing = (
        rng.uniform(0, SIZE, 2),
        pick(rng, [rng.uniform(0, 4), rng.integers(4) + rng.normal(0, 0.05)]),
    )
    along = np.array([np.cos(bearing * np.pi / 2), np.sin(bearing * np.pi / 2)]) * rng.uniform(4, 10)
    width, colour = rng.uniform(0.25, 0.65) * UNIT, pick(rng, [near(rng, "e8b820"), paint.any_colour(rng)])
    path = to_canvas(np.array([start, start + along]))
    paint.stroke(mask, path, 255, width)
    paint.stroke(layer, path, colour * rng.uniform(0.6, 1), width + 4)
    paint.stroke(layer, path, colour, width / 2)
    paint.stroke(layer, to_canvas(np.array([start, start + along / 12])), paint.any_colour(rng), width)


def _draw_object(rng: Rng, layer: Image, mask: Image) -> None:
    """A score sheet, a bag, a mug, a phone or a pen."""
    centre, angle = to_canvas(rng.uniform(0, SIZE, 2)), rng.uniform(0, np.pi)
    size = pick(rng, [rng.uniform(1.2, 4, 2), rng.uniform(1.2, 4, 2), np.array([4, 0.35])]) * UNIT
    shape = pick(rng, [box(-1, -1, 1, 1), paint.star(14, 1, 1), paint.star(7, 1, 0.85)]) * size
    outline = centre + shape @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    paint.fill(mask, outline, 255)
    paint.fill(
        layer, outline, pick(rng, [near(rng, "f0f0f0", 3), near(rng, "202020"), paint.any_colour(rng)])
    )
    if chance(rng, 0.3):  # a mug's drink, or a phone's screen
        paint.fill(layer, centre + (outline - centre) * rng.uniform(0.7, 0.9), paint.any_colour(rng) * 0.5)
    if chance(rng, 0.5):
        font, cap, ink = any_font(rng), rng.uniform(8, 30), paint.any_colour(rng) * 0.6
        for line in range(-3, 4):
            words = text_alpha(font, pick(rng, ["SCORE 24 61 88", "TOTAL", "A 12 B 40"]), cap, size[0] * 1.6)
            paint.stamp(layer, words, centre + np.array([0, line * cap * 2]), ink)
