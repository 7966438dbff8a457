"""Whether what hides part of the board is a hand, for which a play must wait."""

import cv2
import numpy as np

from companion.tracking.explain import could_become_one_play
from companion.tracking.proposals import Position
from companion.vision import NoBoard, Reading
from companion.vision.layout import Mask

_HAND_SQUARES = 3  # a smaller patch is glare or an odd tile, unless it is a fingertip at the board's edge


class BoardCovered(NoBoard):
    def __init__(self) -> None:
        super().__init__("A hand or an object covers part of the board; take the photo again without it.")


def covered_squares(reading: Reading) -> Mask:
    count, patches = cv2.connectedComponents(reading.covered.astype(np.uint8))
    matters = np.bincount(patches.ravel(), minlength=count) >= _HAND_SQUARES
    matters[np.concatenate([patches[[0, -1]].ravel(), patches[:, [0, -1]].ravel()])] = True
    matters[0] = False
    covered: Mask = matters[patches.astype(int)]
    return covered


def has_not_moved(before: Mask, now: Mask) -> bool:
    return bool((now & ~_grown(before)).sum() < _HAND_SQUARES)


def must_wait(reading: Reading, position: Position, *, lasting: bool) -> bool:
    """A `lasting` cover is a thing and not a hand. It holds up only a play beside it, and only one."""
    covered = covered_squares(reading)
    if covered.sum() >= _HAND_SQUARES and not lasting:
        return True
    new, near = frozenset(reading.tiles.keys() - position.tiles.keys()), _grown(covered)
    return any(near[square] for square in new) and (not lasting or could_become_one_play(new))


def _grown(mask: Mask) -> Mask:
    return cv2.dilate(mask.astype(np.uint8), np.ones((3, 3), np.uint8)).astype(bool)
