"""While a camera hunts for focus, the nets take letters for blanks, and are sure of it."""

from dataclasses import replace

import cv2

from companion.tracking.observation import Look
from companion.vision.flatten import Grid
from companion.vision.layout import SIZE, Image

_PIXELS, _MARGIN = 20, -3  # a square, and squares round the board: its middle is enough
_SHARP = 0.85  # of the usual sharpness
_STEADY = 0.96  # of the sharpness at the last look; a blur that does not clear becomes the usual one


class Focus:
    def __init__(self) -> None:
        self._usual = self._last = 0.0

    def is_soft(self, image: Image, grid: Grid) -> bool:
        return _sharpness(image, grid) < _SHARP * self._usual

    def allowed_for(self, look: Look, image: Image, grid: Grid, *, settled: bool) -> Look:
        """A soft look still shows where tiles are, but settles no letter. `settled`: no arm of late."""
        now = _sharpness(image, grid)
        lasts = settled and _STEADY * now < self._last
        sharper = (
            now / self._usual if _SHARP * now > self._usual > 0 else 1
        )  # and outweighs the earlier looks
        self._usual, self._last = now if lasts else max(now, _STEADY * self._usual), now
        trust = min(1, now / (_SHARP * self._usual + 1e-9))
        faces = look.faces ** max(trust, 1 / 2)
        faces[..., 0] *= trust**4
        return replace(look, faces=faces / faces.sum(axis=-1, keepdims=True), trust=(trust * sharper) ** 4)


def _sharpness(image: Image, grid: Grid) -> float:
    side, flags = (SIZE + 2 * _MARGIN) * _PIXELS, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    grey = cv2.extractChannel(
        cv2.warpPerspective(image, grid.from_flat(_PIXELS, _MARGIN), (side, side), flags=flags), 1
    )
    return cv2.norm(cv2.Laplacian(grey, cv2.CV_16S), cv2.NORM_L1) / (cv2.norm(grey, cv2.NORM_L1) + 1)
