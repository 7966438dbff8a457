"""A pinhole camera over the table, and what lamps, lenses and JPEG do to its picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.flatten import Grid, box, leaning, resizing, translation
from companion.vision.layout import SIZE, Floats, Image, project
from models.render import paint
from models.render.clutter import draw_table
from models.render.paint import BORDER, UNIT, Rng, chance, pick

_PROPPED_SHARE = 0.55


@dataclass
class Camera:
    to_photo: Floats  # a homography from board coordinates
    size: tuple[int, int]
    position: Floats  # (x, y, height) in squares
    square_pixels: float

    @classmethod
    def aimed(
        cls, tilt: float, bearing: float, roll: float, distance: float, square_pixels: float
    ) -> "Camera":
        """Angles are in degrees, and the distance to the board's middle is in squares."""
        axis = np.array([np.cos(np.radians(bearing)), np.sin(np.radians(bearing)), 0])
        rotation = cv2.Rodrigues(np.array([0, 0, np.radians(roll - bearing)]))[0]
        rotation = rotation @ cv2.Rodrigues(-axis * np.radians(tilt))[0]
        middle = np.array([SIZE / 2, SIZE / 2, 0])
        shift = np.array([0, 0, distance]) - rotation @ middle
        focal = square_pixels * distance
        to_photo = np.diag([focal, focal, 1]) @ np.column_stack([rotation[:, 0], rotation[:, 1], shift])
        outline = project(to_photo, box(-1.6, -1.6, SIZE + 1.6, SIZE + 1.6))
        left, top = outline.min(axis=0)
        width, height = np.ptp(outline, axis=0)
        to_photo = translation(-left, -top) @ to_photo
        return cls(to_photo, (int(width), int(height)), -rotation.T @ shift * [1, 1, -1], square_pixels)

    @classmethod
    def random(cls, rng: Rng) -> "Camera":
        if chance(rng, _PROPPED_SHARE):  # a phone against a mug, or a laptop's lid
            bearing = pick(rng, [rng.uniform(0, 360), 90 * rng.integers(4) + rng.normal(0, 8)])
            tilt = rng.triangular(46, 65, 71)
            return cls.aimed(tilt, bearing, rng.normal(0, 4), rng.uniform(21, 32), rng.uniform(32, 62))
        tilt = pick(rng, [rng.uniform(0, 20), rng.uniform(10, 45), rng.uniform(35, 58)])
        bearing = pick(rng, [rng.normal(0, 8), rng.normal(0, 8), rng.uniform(0, 360)])
        roll = pick(rng, [rng.normal(0, 6), rng.normal(0, 6), rng.uniform(0, 360)])
        return cls.aimed(
            tilt, bearing, roll, rng.uniform(19, 50), np.exp(rng.uniform(np.log(20), np.log(64)))
        )

    def lean(self, points: Floats, height: float) -> Floats:
        """How far from each point of the board something `height` squares above it appears."""
        return np.asarray(project(leaning(self.position, height), points) - points)

    @property
    def thinness(self) -> float:
        """The cosine of the tilt: a square's depth in the picture, over its width."""
        return float(self.position[2] / np.linalg.norm(self.position - (SIZE / 2, SIZE / 2, 0)))

    def shoot(self, rng: Rng, canvas: Image, outline: Image) -> Image:
        to_photo = Grid(self.to_photo).from_flat(UNIT, BORDER)
        if self.square_pixels < 0.8 * UNIT:
            canvas = cv2.GaussianBlur(canvas, (5, 5), 0.36 * UNIT / self.square_pixels)
        photo = draw_table(rng, *self.size)
        solid = cv2.warpPerspective(outline, to_photo, self.size, flags=cv2.INTER_NEAREST)
        fine = 2 if self.thinness < 0.6 else 1  # rows drawn for each of the photo's, lest thin strokes alias
        taller = resizing(1, fine) @ to_photo
        board = cv2.warpPerspective(canvas, taller, (self.size[0], fine * self.size[1]))
        return cv2.copyTo(cv2.resize(board, self.size), solid, photo)


def light(rng: Rng, photo: Image) -> Image:
    small = (photo.shape[1] // 6, photo.shape[0] // 6)
    gain = np.exp(paint.smooth_field(rng, (3, 3), small) * rng.uniform(0.02, 0.22))
    tint = np.exp(rng.normal(0, 0.04, 3) + rng.normal(0.04, 0.12) * np.array([-1.3, 0, 0.7]))
    gains = gain[..., None] * tint
    for _ in range(pick(rng, [0, 0, 1, 1, 2])):
        shadow = np.zeros(small[::-1], np.uint8)
        paint.fill(
            shadow, cv2.convexHull(rng.uniform(-0.3, 1.3, (4, 2)).astype(np.float32))[:, 0] * small, 255
        )
        depth = rng.uniform(0.1, 0.6) * np.exp(rng.normal(0, 0.08, 3))
        gains *= 1 - cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.5, 7))[..., None] * depth / 255
    exposure = pick(rng, [rng.uniform(0.75, 1.2), rng.uniform(0.75, 1.1), rng.uniform(0.42, 0.9)])
    photo = paint.shade(photo, (gains * exposure).astype(np.float32))
    if chance(rng, 0.3):
        x, y = np.meshgrid(np.linspace(0, 1, small[0]), np.linspace(0, 1, small[1]))
        (at_x, at_y), (wide, tall) = rng.uniform(0.1, 0.9, 2), rng.uniform(0.04, 0.25, 2)
        glare = np.exp(-((((x - at_x) / wide) ** 2 + ((y - at_y) / tall) ** 2) ** rng.uniform(1, 2)))
        glare *= rng.uniform(0.2, 0.8) * (1 + rng.uniform(0, 0.2) * paint.smooth_field(rng, (40, 40), small))
        photo = 255 - paint.shade(255 - photo, (1 - np.minimum(glare, 0.85)).astype(np.float32))
    levels = np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.35)
    haze = pick(rng, [0, 0, rng.uniform(0, 0.2)])
    return cv2.LUT(photo, (255 * (haze + (1 - haze) * levels)).astype(np.uint8))


def develop(rng: Rng, photo: Image, square_pixels: float) -> Image:
    blur = square_pixels * pick(rng, [0, 0.008, 0.015, rng.uniform(0.015, 0.035), rng.uniform(0.01, 0.05)])
    if chance(rng, 0.1):
        streak = np.zeros((9, 9), np.uint8)
        reach = rng.normal(0, square_pixels * 0.035, 2).clip(-4, 4)
        paint.stroke(streak, 4 + np.array([-reach, reach]), 255, 1)
        photo = cv2.filter2D(photo, -1, streak / streak.sum())
    elif blur > 0.3:
        photo = cv2.GaussianBlur(photo, (0, 0), blur)
    noise: Image = np.frombuffer(rng.bytes(photo.size), np.uint8).reshape(photo.shape)
    if chance(rng, 0.5):
        noise = cv2.blur(noise, (2, 2))
    strength = pick(rng, [0.005, 0.02, 0.04, rng.uniform(0.04, 0.16)])
    photo = cv2.addWeighted(photo, 1, noise, strength, -128 * strength)
    if chance(rng, 0.35):
        amount = rng.uniform(0.3, 1.3)
        photo = cv2.addWeighted(
            photo, 1 + amount, cv2.GaussianBlur(photo, (0, 0), rng.uniform(1, 2)), -amount, 0
        )
    _, jpeg = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 96))])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
