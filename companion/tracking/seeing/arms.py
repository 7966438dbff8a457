"""Finds arms with a small net, which compares a thumbnail of each frame with one of the table at rest."""

import math
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from companion.assets import WEIGHTS
from companion.tracking.observation import Arm, Colour
from companion.vision.flatten import Grid, halved
from companion.vision.layout import SIZE, Floats, Image, Mask, project, square_centres
from companion.vision.networks import Network

PIXELS = 3  # a square, in a thumbnail
STRIDE = 2  # pixels a cell of the net's answer

_ARM, _FINGERTIP, _CHANGE, _WAY = 0, 1, 2, slice(3, 5)  # the net's answers for each cell
_COARSEST = 8  # the net's largest step, which must divide each side
_LOG = np.log(np.arange(256, dtype=np.float32) + 12)
_KERNEL = np.ones((3, 3), np.uint8)
_MOVED = 9  # grey levels; a thumbnail that differs less from the last is not worth the net's time
_STIRRED = 27  # more than noise and a change of exposure
_ANOTHER_SCENE = 0.4  # the share by which a thumbnail differs when the lens is covered or a lamp switched
_A_FINGERTIP = -1.2  # log odds
_LEAST_CELLS, _WHOLE_FOREARM = 3, 60
_AT_REST = 2.5  # seconds, after which an arm that stays put is part of the table
# In squares.
_AROUND = 9  # of table in a thumbnail, so that sleeves show
_BESIDE = 1.5  # a fingertip further from the board is at its rack
_TO_THE_SHOULDER = 25.0  # from the star
_BANDS = (1, 5, 9, 13, 17)  # from the fingertip: the hand, the wrist, and two lengths of sleeve


@dataclass(frozen=True)
class Motion:
    moving: bool = False  # anything in the thumbnail, since the last frame
    stirred: bool = False  # anything on the board, and plainly
    changed: bool = False  # something on the board other than light and people
    arms: tuple[Arm, ...] = ()  # over the board


def net_input(before: Image, now: Image) -> Floats:
    """Log colours and their change, each about its middle, which takes out the lamp and the exposure."""
    colours = cv2.LUT(now, _LOG)
    both = np.concatenate([colours, colours - cv2.LUT(before, _LOG)], axis=-1)
    spots = np.sort(both[2::6, 2::6].reshape(-1, 6), axis=0)
    return np.asarray(both - spots[len(spots) // 2])


@cache
def _net() -> Network:
    return Network(WEIGHTS / "arms.onnx")


class _Window:
    """The part of the picture that thumbnails show. It stays put while the board is turned or nudged."""

    def __init__(self, shape: tuple[int, ...], grid: Grid | None) -> None:
        frame = np.array(shape[1::-1])
        self.square = grid.square_pixels if grid else float(frame.min()) / (SIZE + 2)
        self.middle = grid.corners.mean(axis=0) if grid else frame / 2
        reach = (SIZE / 2 + _AROUND) * self.square
        self._low = np.clip(self.middle - reach, 0, frame - 1).astype(int)
        self._high = np.clip(self.middle + reach, self._low + 1, frame).astype(int)
        steps = np.maximum(1, np.round((self._high - self._low) / self.square * PIXELS / _COARSEST))
        self._size = steps.astype(int) * _COARSEST
        cells = np.stack(np.meshgrid(*map(np.arange, self._size // STRIDE)), axis=-1) + 0.5
        self.centres = self._low + cells * STRIDE * (self._high - self._low) / self._size

    def suits(self, grid: Grid) -> bool:
        near = np.abs(grid.corners.mean(axis=0) - self.middle).max() < 2 * self.square
        return bool(near and abs(math.log(grid.square_pixels / self.square)) < 0.15)

    def thumbnail(self, image: Image) -> Image:
        (left, top), (right, bottom) = self._low, self._high
        return halved(cv2.resize(image[top:bottom, left:right], (2 * self._size).tolist()))


class ArmWatch:
    def __init__(self, image: Image) -> None:
        self._window = _Window(image.shape, None)
        self._grid: Grid | None = None
        self._table = self._last = self._window.thumbnail(image)
        self._on_board = np.ones(self._window.centres.shape[:2], bool)
        self._covers = np.zeros_like(self._on_board)
        self._bare: Image | None = None  # the table before an arm came to rest on it
        self._arms: tuple[Arm, ...] = ()
        self._rested: tuple[float, tuple[Arm, ...]] = 0.0, ()  # since when the arms have been about there

    def follow(self, image: Image, grid: Grid) -> None:
        """The nets have just found the board there."""
        if not self._window.suits(grid):
            self._window, self._arms, self._bare = _Window(image.shape, grid), (), None
            self._table = self._last = self._window.thumbnail(image)
            self._covers = np.zeros(self._window.centres.shape[:2], bool)
        self._grid = grid
        places = project(np.linalg.inv(grid.homography), self._window.centres)
        self._on_board = np.abs(places - SIZE / 2).max(axis=-1) < SIZE / 2

    def under_arms(self, grid: Grid) -> Mask:
        """For each square."""
        centres = self._window.centres
        cells = (project(grid.homography, square_centres()) - centres[0, 0]) / (centres[1, 1] - centres[0, 0])
        cols, rows = np.clip(cells.round().astype(int), 0, np.array(self._covers.shape[::-1]) - 1).T
        return np.asarray(self._covers[rows, cols].T)

    def see(self, image: Image, time: float) -> Motion:
        now = self._window.thumbnail(image)
        moving, stirred, changed = cv2.norm(now, self._last, cv2.NORM_INF) > _MOVED, False, False
        if moving:
            gaps = halved(cv2.absdiff(now, self._last))
            stirred = cv2.norm(gaps, cv2.NORM_INF, self._on_board.view(np.uint8)) > _STIRRED
            if self._bare is not None and _differs(now, self._bare) < _differs(now, self._table):
                self._table, self._bare = self._bare, None
            cells = _net()(net_input(self._table, now)[None])[0][0]
            self._last, self._covers = now, cells[..., _ARM] > 0
            self._arms = self._arms_in(cells, now) if self._covers.any() else ()
            changed = (
                bool((cells[..., _CHANGE][self._on_board] > 0).any())
                or _differs(now, self._table) > _ANOTHER_SCENE
            )
        if not self._arms or not _stayed(self._arms, self._rested[1]):
            self._rested = time, self._arms
        elif time > self._rested[0] + _AT_REST:
            self._bare = self._table if self._bare is None else self._bare
            self._arms, self._table, self._covers = (), now, np.zeros_like(self._covers)
        if moving and not self._arms:
            clear = (
                cv2.dilate(self._covers.astype(np.uint8), _KERNEL).repeat(STRIDE, 0).repeat(STRIDE, 1) == 0
            )
            self._table = cv2.copyTo(now, clear.astype(np.uint8), self._table.copy())
        return Motion(moving, stirred, changed, tuple(replace(arm, time=time) for arm in self._arms))

    def _arms_in(self, cells: Floats, now: Image) -> tuple[Arm, ...]:
        if self._grid is None:
            return ()
        count, patches = cv2.connectedComponents(cv2.dilate(self._covers.astype(np.uint8), _KERNEL))
        logs = self._against_the_table(now, patches == 0)
        arms = []
        for number in range(1, count):
            left = patches == number
            while (left & self._covers).sum() >= _LEAST_CELLS:
                heat = np.where(left, cells[..., _FINGERTIP], -np.inf)
                peak = np.unravel_index(heat.argmax(), heat.shape)
                whole = left.sum() == (patches == number).sum()
                if heat[peak] < _A_FINGERTIP and not (whole and left.sum() > _WHOLE_FOREARM):
                    break
                # Two arms that meet point different ways.
                own = (
                    left & (cells[..., _WAY] @ cells[peak][_WAY] >= 0) if heat[peak] > _A_FINGERTIP else left
                )
                left = left & ~own
                if (own & self._covers).sum() >= _LEAST_CELLS:
                    arms += self._arm(self._grid, own, cells, logs, pointing=bool(heat[peak] > _A_FINGERTIP))
        return tuple(arms)

    def _against_the_table(self, now: Image, bare: Mask) -> Floats:
        """Each cell's log colour, less the table's as it is exposed now, so that no sleeve changes."""
        logs, table = cv2.LUT(halved(now), _LOG), cv2.LUT(halved(self._table), _LOG)
        gains = np.sort((logs - table)[bare][::5], axis=0)
        # Shadows only darken, so the upper gains are the camera's own.
        exposure = gains[2 * len(gains) // 3] if len(gains) else 0
        return np.asarray(logs - (np.array(cv2.mean(table)[:3], np.float32) + exposure))

    def _arm(self, grid: Grid, own: Mask, cells: Floats, logs: Floats, *, pointing: bool) -> list[Arm]:
        window, solid = self._window, own & self._covers
        way = cells[solid][:, _WAY].mean(axis=0)
        sureness = float(np.hypot(*way))
        way, points = way / (sureness + 1e-6), window.centres[solid]
        if pointing:
            heat = np.exp(3 * (cells[own][:, _FINGERTIP] - cells[own][:, _FINGERTIP].max()))
            tip = heat @ window.centres[own] / heat.sum()
        else:
            tip = points[(points @ way).argmin()]
        col, row = (project(np.linalg.inv(grid.homography), tip) - 0.5).tolist()
        if (
            max(abs(row - SIZE // 2), abs(col - SIZE // 2)) > SIZE / 2 + _BESIDE
            and not (solid & self._on_board).any()
        ):
            return []
        # Shoulders stay put while arms swing, so the bearing is that of a point far up the arm.
        start = (tip - window.middle) / window.square
        along = float(start @ way)
        x, y = start + way * (math.sqrt(max(0, along**2 + _TO_THE_SHOULDER**2 - start @ start)) - along)
        inner = cells[solid][:, _ARM] > 2
        bands = np.searchsorted(_BANDS, (points - tip) @ way / window.square)
        colours: list[Colour] = []
        for band in range(1, len(_BANDS)):
            if len(seen := logs[solid][inner & (bands == band)]) < 2 * _LEAST_CELLS:
                break
            colours.append(tuple(seen.mean(axis=0).tolist()))
        weight = min(1, len(points) / _WHOLE_FOREARM) * min(1, sureness) ** 2
        return [Arm(0, math.atan2(y, x), weight, (row, col), tuple(colours))]


def _differs(now: Image, before: Image) -> float:
    return cv2.norm(now, before, cv2.NORM_L1 | cv2.NORM_RELATIVE)


def _stayed(arms: tuple[Arm, ...], before: tuple[Arm, ...]) -> bool:
    return all(any(math.dist(arm.fingertip, old.fingertip) < 1 for old in before) for arm in arms)
