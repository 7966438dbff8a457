"""Cheap thumbnails that say whether anything moved, and from which side an arm reached in."""

import cv2
import numpy as np

from companion.tracking.turns import Direction
from companion.vision.flatten import Grid, halved
from companion.vision.layout import SIZE, Floats, Image, Mask, project

_RIM = 3  # squares round the board, in which an arm shows before its hand does
_CELLS = 2  # a square, each the mean of 16 samples, which drowns a webcam's noise
_SIDE = (SIZE + 2 * _RIM) * _CELLS
_ON_BOARD = np.s_[_RIM * _CELLS - 1 : 1 - _RIM * _CELLS, _RIM * _CELLS - 1 : 1 - _RIM * _CELLS]
_CHANGE = 0.16  # in the log of a colour channel, after allowing for the lamp
_ARM_CHANGE = 0.25
_OVER_NOISE = 5  # times the median change, so that a grainy webcam is not always moving
_SURE_CHANGE = 0.4  # no noise reaches this
_LOG = np.log(np.arange(256, dtype=np.float32) + 24)
# The outermost squares count too, since a sleeve may be the colour of the table.
_EDGE = np.pad(np.zeros(((SIZE - 1) * _CELLS,) * 2, bool), _RIM * _CELLS + 1, constant_values=True)
_CELL_CENTRES = (np.stack(np.meshgrid(np.arange(_SIDE), np.arange(_SIDE)), axis=-1) + 0.5) / _CELLS - _RIM


def thumbnail(image: Image, grid: Grid | None) -> Floats:
    """The board and its surroundings, or the whole frame while there is no grid."""
    samples = 4 * _SIDE
    if grid is None:
        return cv2.LUT(halved(halved(cv2.resize(image, (samples, samples)))), _LOG)
    to_frame = grid.from_flat(4 * _CELLS, _RIM)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    sampled = cv2.warpPerspective(
        image, to_frame, (samples, samples), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return cv2.LUT(halved(halved(sampled)), _LOG)


def _changed(before: Floats, after: Floats, threshold: float) -> Mask:
    difference = after - before
    lamp = np.sort(difference[_ON_BOARD][::3, ::3].reshape(-1, 3), axis=0)
    blue, green, red = cv2.split(np.abs(difference - lamp[len(lamp) // 2]))
    change = np.maximum(np.maximum(blue, green), red)
    noise = np.sort(change[_ON_BOARD][::3, ::3], axis=None)[len(lamp) // 2]
    changed: Mask = change > max(threshold, min(_OVER_NOISE * noise, _SURE_CHANGE))
    return changed


def differs(before: Floats, after: Floats) -> bool:
    return bool(_changed(before, after, _CHANGE)[_ON_BOARD].any())


class ArmWatch:
    """Averages, over one spell of movement, the way from the covered squares to where the arm leaves."""

    def __init__(self) -> None:
        self._sum = np.zeros(2)
        self._settled = False

    def see(self, undisturbed: Floats | None, now: Floats, grid: Grid) -> None:
        if self._settled:
            self._sum, self._settled = np.zeros(2), False
        if undisturbed is None:
            return
        covered = cv2.erode(
            _changed(undisturbed, now, _ARM_CHANGE).astype(np.uint8), np.ones((2, 2), np.uint8)
        )
        count, parts, stats, _ = cv2.connectedComponentsWithStats(covered)
        if count < 2 or covered[_ON_BOARD].mean() > 0.45:  # the whole board moved
            return
        arm = parts == 1 + np.argmax(stats[1:, cv2.CC_STAT_AREA])
        if not (arm & _EDGE).any() or not arm[_ON_BOARD].any():
            return
        ends = [
            _CELL_CENTRES[_ON_BOARD][arm[_ON_BOARD]].mean(axis=0),
            _CELL_CENTRES[arm & _EDGE].mean(axis=0),
        ]
        hand, shoulder = project(grid.homography, np.array(ends))
        self._sum += (shoulder - hand) / max(float(np.linalg.norm(shoulder - hand)), 1)

    def settle(self) -> Direction | None:
        """Call it when the board is still again: the next movement is then another arm's."""
        self._settled, length = True, float(np.linalg.norm(self._sum))
        return (float(self._sum[0]) / length, float(self._sum[1]) / length) if length > 0.9 else None
