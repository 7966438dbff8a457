"""Where the grid lies in a picture, and the picture resampled so that the grid is square."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.layout import FLAT_PIXELS, MARGIN, SIZE, SPAN, Floats, Image, Mask, project


def box(left: float, top: float, right: float, bottom: float) -> Floats:
    """A rectangle's corners, clockwise from the top left."""
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def translation(across: float, down: float) -> Floats:
    return np.array([[1, 0, across], [0, 1, down], [0, 0, 1]], np.float64)


def resizing(across: float, down: float) -> Floats:
    """The homography from a picture's pixels to those of its resized copy. Centres are at whole numbers."""
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


OUTLINE = box(0, 0, SIZE, SIZE)
_QUARTER_TURN = np.array([[0, -1, SIZE], [1, 0, 0], [0, 0, 1]], np.float64)
_LOW = 0.75  # the tangent of a tilt of 37°
_DISTANCES = 14, 100  # squares from the lens to the board's middle
_LARGEST_STEP = 1.7  # source pixels a sample; beyond it, linear sampling skips thin strokes


@dataclass(frozen=True)
class Grid:
    """A homography from board coordinates to the picture's pixels."""

    homography: Floats

    @classmethod
    def from_corners(cls, corners: Floats) -> "Grid":
        return cls(cv2.getPerspectiveTransform(OUTLINE, np.asarray(corners, np.float32)))

    @property
    def corners(self) -> Floats:
        return project(self.homography, OUTLINE)

    @property
    def square_pixels(self) -> float:
        return float(cv2.arcLength(self.corners, closed=True)) / (4 * SIZE)

    @property
    def thinnest_square(self) -> float:
        """In pixels: the depth of the most foreshortened square, which is in a corner."""
        return float(np.linalg.svd(self._steps(box(0.5, 0.5, SIZE - 0.5, SIZE - 0.5)[:, None]))[1].min())

    def _steps(self, at: Floats) -> Floats:
        """In pixels: one square along a row, and one down a column, at a point of the board."""
        half = np.eye(2) / 2
        return np.asarray(project(self.homography, at + half) - project(self.homography, at - half))

    @property
    def slant(self) -> Floats:
        """On the board, the direction away from the camera, times the tangent of the camera's tilt."""
        _, (long_side, short_side), axes = np.linalg.svd(self._steps(np.full(2, SIZE / 2)).T)
        depth = self.homography[2]
        away = np.sign(axes[1] @ depth[:2] * (depth @ [SIZE / 2, SIZE / 2, 1]))
        return np.asarray(away * axes[1] * np.sqrt((long_side / max(short_side, 1e-6)) ** 2 - 1))

    @property
    def is_low(self) -> bool:
        """Whether the camera is low enough for a tile to hide a good part of the square behind it."""
        return bool(np.linalg.norm(self.slant) > _LOW)

    @property
    def lens(self) -> Floats:
        """Where the camera stands, as x, y and height in squares. It needs no focal length."""
        slant, depth = self.slant, self.homography[2]
        cosine = 1 / np.sqrt(1 + slant @ slant)
        # How much further the next row is gives the distance, which hardly shows from straight above.
        recession = np.linalg.norm(depth[:2]) / abs(depth @ [SIZE / 2, SIZE / 2, 1])
        distance = np.clip(np.sqrt(1 - cosine**2) / (recession + 1e-9), *_DISTANCES)
        return np.append(SIZE / 2 - slant * distance * cosine, distance * cosine)

    def raised(self, height: float) -> "Grid":
        """The grid of a plane `height` squares above the board, such as the tiles' tops."""
        return Grid(self.homography @ leaning(self.lens, height))

    def turned(self, quarters: int) -> "Grid":
        """The same grid, with its top left corner moved that many corners clockwise."""
        return Grid(self.homography @ np.linalg.matrix_power(_QUARTER_TURN, quarters % 4))

    @property
    def is_mirrored(self) -> bool:
        """Whether the corners run anticlockwise in the picture."""
        return cv2.contourArea(self.corners, oriented=True) < 0

    def mirrored(self) -> "Grid":
        """The same grid with rows for columns: the top left corner stays, and the handedness changes."""
        return Grid(self.homography[:, [1, 0, 2]])

    def aligned(self, other: "Grid") -> "Grid":
        """The same grid, with the other's handedness and as near as can be to its way up."""
        grid = self if self.is_mirrored == other.is_mirrored else self.mirrored()
        return grid.turned(grid.nearest_turn(other))

    def outside(self, image: Image, points: Floats, slack: float = 0) -> Mask:
        """Which points of the board are more than `slack` squares beyond the picture's edge."""
        pixels, allowance = project(self.homography, points), slack * self.square_pixels
        return np.asarray(
            ((pixels < -allowance) | (pixels > np.add(image.shape[1::-1], allowance))).any(axis=-1)
        )

    def shifted(self, across: float, down: float) -> "Grid":
        return Grid(self.homography @ translation(across, down))

    def scaled(self, factor: float) -> "Grid":
        """The grid in the same picture after resizing it."""
        return Grid(resizing(factor, factor) @ self.homography)

    def from_flat(self, pixels: float, margin: float) -> Floats:
        """The homography to the picture from the pixels of a flattened board."""
        corner = 0.5 / pixels - margin
        to_board = np.array([[1 / pixels, 0, corner], [0, 1 / pixels, corner], [0, 0, 1]])
        return np.asarray(self.homography @ to_board)

    def nearest_turn(self, other: "Grid") -> int:
        """The turn that best brings this grid's corners to the other's."""
        gaps = [np.abs(np.roll(self.corners, -turn, axis=0) - other.corners).sum() for turn in range(4)]
        return int(np.argmin(gaps))


def leaning(lens: Floats, height: float) -> Floats:
    """The homography from a point of the board to where something `height` squares above it appears."""
    x, y, above = lens
    growth = height / (above - height)
    return np.array([[1 + growth, 0, -growth * x], [0, 1 + growth, -growth * y], [0, 0, 1]])


def halved(image: Image) -> Image:
    """Even sides take OpenCV's fast path, which is several times quicker than any other shrinking."""
    height, width = image.shape[0] // 2, image.shape[1] // 2
    return cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


def flatten(image: Image, grid: Grid, pixels: int = FLAT_PIXELS, margin: float = MARGIN) -> Image:
    """The board from straight above, at `pixels` a square, with `margin` squares all round."""
    while grid.square_pixels > _LARGEST_STEP * pixels and min(image.shape[:2]) > 2 * SPAN:
        image, grid = halved(image), grid.scaled(0.5)
    side = round((SIZE + 2 * margin) * pixels)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(
        image, grid.from_flat(pixels, margin), (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


def playing_area(flat: Image, margin: float = 0) -> Image:
    """A flattened board, with its margin cut down to that many squares."""
    cut = round((MARGIN - margin) * FLAT_PIXELS)
    return flat[cut:-cut, cut:-cut]


def flat_point(points: Floats) -> Floats:
    """Board coordinates as pixels of the flattened board."""
    return (np.asarray(points, np.float32) + MARGIN) * FLAT_PIXELS - 0.5
