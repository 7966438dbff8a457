"""Pictures for people: a play's photo, the camera's preview, and a reading drawn over its photo."""

import cv2
import numpy as np

from companion.vision.flatten import Grid, box, playing_area, translation
from companion.vision.layout import SIZE, Floats, Image, project
from companion.vision.reading import Reading

_GREEN, _AMBER, _INK, _WHITE = (90, 220, 60), (0, 170, 255), (30, 30, 30), (255, 255, 255)
_PREVIEW_SIDE = 640  # pixels
_OVERLAY_SQUARE = 72  # pixels; smaller photos are enlarged to this, so that the labels can be read
_QUALITY = 82
_RIM = 0.5  # squares shown around the playing area: tall tiles fit, and racks and people do not


def _jpeg(image: Image) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()


def board_photo(flat: Image) -> bytes:
    return _jpeg(playing_area(flat, margin=_RIM))


def _draw_path(image: Image, grid: Grid, path: Floats, colour: tuple[int, int, int], width: int) -> None:
    points = np.round(project(grid.homography, path) * 8).astype(np.int32)
    cv2.polylines(image, [points], True, colour, width, cv2.LINE_AA, 3)


def _draw_grid(image: Image, grid: Grid) -> None:
    for line in range(SIZE + 1):
        path, width = np.array([[line, 0], [line, SIZE]]), 1 + (line % SIZE == 0)
        _draw_path(image, grid, path, _GREEN, width)
        _draw_path(image, grid, path[:, ::-1], _GREEN, width)


def preview(image: Image, grid: Grid | None) -> bytes:
    """The board as the camera sees it, small and with its grid drawn on. All else in the frame is blank."""
    if grid is None:
        return _jpeg(np.full((_PREVIEW_SIDE // 2, _PREVIEW_SIDE, 3), _INK, np.uint8))
    rim = box(-_RIM, -_RIM, SIZE + _RIM, SIZE + _RIM)
    polygon = project(grid.homography, rim)
    left, top = np.clip(polygon.min(axis=0), 0, np.array(image.shape[1::-1]) - 2).astype(int)
    right, bottom = np.maximum(polygon.max(axis=0), (left + 2, top + 2)).astype(int)
    image = image[top:bottom, left:right]
    factor = _PREVIEW_SIDE / max(image.shape[:2])
    grid = Grid(translation(-left, -top) @ grid.homography).scaled(factor)
    size = max(1, round(image.shape[1] * factor)), max(1, round(image.shape[0] * factor))
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA if factor < 0.5 else cv2.INTER_LINEAR)
    inside = np.zeros(small.shape[:2], np.uint8)
    cv2.fillConvexPoly(inside, project(grid.homography, rim).round().astype(np.int32), (1,))
    small[inside == 0] = _INK
    _draw_grid(small, grid)
    return _jpeg(small)


def overlay(image: Image, reading: Reading) -> Image:
    """The photo with the grid, each tile's letter in its corner, and the unsure squares ringed in amber."""
    factor = _OVERLAY_SQUARE / reading.grid.square_pixels
    drawn, grid = cv2.resize(image, None, fx=factor, fy=factor), reading.grid.scaled(factor)
    _draw_grid(drawn, grid)
    for row, col in reading.unsure:
        _draw_path(drawn, grid, box(col, row, col + 1, row + 1), _AMBER, 4)
    for (row, col), tile in reading.tiles.items():
        x, y = project(grid.homography, np.array([col + 0.15, row + 0.15])).round().astype(int).tolist()
        cv2.circle(drawn, (x, y), 12, _INK, cv2.FILLED, cv2.LINE_AA)
        cv2.putText(
            drawn, tile, (x - 6 * len(tile), y + 6), cv2.FONT_HERSHEY_SIMPLEX, 0.6, _WHITE, 2, cv2.LINE_AA
        )
    return drawn
