"""Reads the real photos after making them worse, one way at a time and then three ways at once."""

from collections.abc import Callable

import cv2
import numpy as np

from benchmarks.photos import Tally, labelled_photos
from companion.vision import Reader
from companion.vision.flatten import Grid, box, translation
from companion.vision.layout import Floats, Image, project

Shot = tuple[Image, Floats]  # a picture, and the board's corners in it
Degradation = Callable[[np.random.Generator, Shot], Shot]

_SMALL_SQUARE = 24  # pixels
_WARM_LAMP = np.array([0.55, 0.8, 1.0]) * 0.45  # gains for blue, green and red
_DAYLIGHT = np.array([255, 250, 242], np.float32)
_NOISE = 5  # grey levels
_BLUR = 0.04  # of a square
_EXTRA_TILT = np.radians(20)


def _warped(shot: Shot, homography: Floats) -> Shot:
    image, corners = shot
    height, width = image.shape[:2]
    outline = project(homography, box(0, 0, width, height))
    left, top = outline.min(axis=0)
    homography = translation(-left, -top) @ homography
    size = np.ptp(outline, axis=0).astype(int).tolist()
    return cv2.warpPerspective(image, homography, size), project(homography, corners)


def rotated(rng: np.random.Generator, shot: Shot) -> Shot:
    return _warped(shot, np.vstack([cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1), [0, 0, 1]]))


def small(_: np.random.Generator, shot: Shot) -> Shot:
    factor = _SMALL_SQUARE / Grid.from_corners(shot[1]).square_pixels
    return cv2.resize(shot[0], None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA), shot[1] * factor


def dim(rng: np.random.Generator, shot: Shot) -> Shot:
    noise = rng.standard_normal(shot[0].shape, np.float32) * _NOISE
    return np.clip(shot[0] * _WARM_LAMP.astype(np.float32) + noise, 0, 255).astype(np.uint8), shot[1]


def blurred(_: np.random.Generator, shot: Shot) -> Shot:
    return cv2.GaussianBlur(shot[0], (0, 0), _BLUR * Grid.from_corners(shot[1]).square_pixels), shot[1]


def tilted(rng: np.random.Generator, shot: Shot) -> Shot:
    bearing, distance = rng.uniform(0, 2 * np.pi), 1.5 * max(shot[0].shape)
    rotation = cv2.Rodrigues(np.array([np.cos(bearing), np.sin(bearing), 0]) * _EXTRA_TILT)[0]
    view = np.diag([distance, distance, 1]) @ np.column_stack([rotation[:, :2], [0, 0, distance]])
    x, y = shot[1].mean(axis=0)
    return _warped(shot, view @ translation(-x, -y))


def glared(rng: np.random.Generator, shot: Shot) -> Shot:
    """Four panes, each about two squares by three, that wash out from half to all of what is under them."""
    grid, panes = Grid.from_corners(shot[1]), np.zeros(shot[0].shape[:2], np.float32)
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 180), rng.uniform(0.6, 1.2))[:, :2]
    middle, strength = rng.uniform(3, 12, 2), rng.uniform(0.5, 1)
    for quarter in box(-1, -1, 1, 1):
        pane = project(grid.homography, middle + box(0.12, 0.12, 2, 3) * quarter @ turn)
        cv2.fillConvexPoly(panes, pane.astype(np.int32), strength)
    veil = cv2.blur(panes, (1 + round(rng.uniform(0.05, 0.6) * grid.square_pixels),) * 2)[..., None]
    return (shot[0] + veil * (_DAYLIGHT - shot[0])).astype(np.uint8), shot[1]


TRIALS: dict[str, tuple[Degradation, ...]] = {
    "as taken": (),
    "any rotation": (rotated,),
    "24 pixels a square": (small,),
    "dim warm light with noise": (dim,),
    "blur": (blurred,),
    "20° more tilt": (tilted,),
    "a window's glare": (glared,),
    "rotation, 24 pixels and dim": (rotated, small, dim),
}


def main() -> None:
    photos, reader = labelled_photos(__doc__), Reader()
    for name, steps in TRIALS.items():
        tally, rng = Tally(), np.random.default_rng(1)
        for photo in photos:
            shot: Shot = (np.asarray(cv2.imread(str(photo.path))), photo.corners)
            for step in steps:
                shot = step(rng, shot)
            tally.add(reader, shot[0], photo.tile_set, photo.tiles)
        print(f"{name:28} {tally}", flush=True)


if __name__ == "__main__":
    main()
