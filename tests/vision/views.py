"""The demo's last position, seen from wherever a test stands its camera."""

import cv2
import numpy as np

from companion.rules import face
from companion.vision.flatten import Grid, box, flatten
from companion.vision.layout import FLAT_PIXELS, MARGIN, project
from models.render.camera import Camera
from tests.tracking.stage import BOARDS, GRID, picture

FULL = {square: face(tile) for square, tile in BOARDS[-1].items()}


def seen_from(tilt, bearing=0, *, tile_height=0.2, square_pixels=56):
    """The picture and its grid. The tiles are stacked up in slices, with their faces on the last."""
    camera = Camera.aimed(tilt, bearing, roll=0, distance=23, square_pixels=square_pixels)
    grid, faces = Grid(camera.to_photo), flatten(picture(-1), GRID.raised(0.2))
    tiles = np.zeros(faces.shape[:2], np.uint8)
    for row, col in FULL:
        corners = (box(col + 0.04, row + 0.04, col + 0.96, row + 0.96) + MARGIN) * FLAT_PIXELS
        cv2.fillConvexPoly(tiles, corners.astype(np.int32), 1)

    def at(height, flat):
        pose = grid.scaled(2).raised(height).from_flat(FLAT_PIXELS, MARGIN)
        return cv2.warpPerspective(flat, pose, np.multiply(camera.size, 2).tolist())

    image = at(0, flatten(picture(0), GRID))
    sides = np.full_like(image, 0.7 * np.median(faces[tiles > 0], axis=0))
    for height in np.linspace(0, tile_height, 6):
        cv2.copyTo(sides, at(height, tiles), image)
    cv2.copyTo(at(tile_height, faces), at(tile_height, tiles), image)
    return cv2.resize(image, camera.size, interpolation=cv2.INTER_AREA), grid


def with_panes(image, grid, strength):
    """A window of six panes, each about the size of a tile, mirrored in the bare top right corner."""
    panes = np.zeros(image.shape[:2], np.float32)
    for row, col in np.ndindex(2, 3):
        pane = box(0, 0, 1.1, 1.1) + np.array([9 + 1.3 * col, 1 + 1.3 * row])
        cv2.fillConvexPoly(panes, project(grid.homography, pane).astype(np.int32), strength)
    return (image + cv2.blur(panes, (5, 5))[..., None] * (255 - image)).astype(np.uint8)
