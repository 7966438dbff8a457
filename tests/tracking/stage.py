"""A table acted out in pixels from the demo's pictures, watched by the real tracker and a real table."""

import json
from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from companion.assets import DEMO_PICTURES
from companion.rules import TILE_SETS, Board, rule_preset
from companion.table import Table
from companion.tracking import Tracker
from companion.vision import Reader
from companion.vision.flatten import Grid
from companion.vision.layout import project

TRUTH = json.loads((DEMO_PICTURES / "truth.json").read_text(encoding="utf-8"))
GRID = Grid.from_corners(np.array(TRUTH["corners"]))
BOARDS = [Board.from_rows(frame["rows"]).tiles for frame in TRUTH["frames"]]
HUMAN, AXE, TORCH, QUIT, NETWORKS, OLIVE, PRAIRIES, ZIPPY, JOBS = (
    sorted(after.keys() - before.keys()) for before, after in pairwise(BOARDS)
)
NEAR, FAR = 1, -1  # the side of the picture that an arm comes from

reader = cache(Reader)


@cache
def picture(number):
    return cv2.imread(str(DEMO_PICTURES / TRUTH["frames"][number]["image"]))


def with_hand(image, square, side):
    image = image.copy()
    x, y = project(GRID.homography, np.array([square[1] + 0.5, square[0] + 0.5])).astype(int).tolist()
    skin = np.array([120, 155, 205])
    limbs = [
        ((x + 18 * n, y + side * 12 * abs(n)), (x + 24 * n, y + side * 120), 30, skin) for n in range(-2, 2)
    ]
    limbs += [((x, y + side * 140), (x, y + side * 400), 120, skin)]
    limbs += [((x, y + side * 380), (x, y + side * 1000), 150, np.array([110, 60, 50]))]
    for shade, share in ((0.7, 1), (0.85, 0.8), (1, 0.5)):
        for start, end, width, colour in limbs:
            cv2.line(image, start, end, (colour * shade).tolist(), int(width * share), cv2.LINE_AA)
    return image


class Stage:
    def __init__(self, rules="box", down=()):
        self.table = Table.in_memory()
        self.table.new_game(["A", "B"], TILE_SETS["en"], rule_preset(rules))
        self.tracker = Tracker(reader())
        self.down, self.time, self.speed = set(down), 0.0, 1
        self.degrees, self.shift, self.lamp = 0, (0, 0), 1.0
        self.upside_down, self.proposals = (), []

    def board(self):
        image, mask = picture(0).copy(), np.zeros(picture(0).shape[:2], np.uint8)
        for row, col in self.down:
            outline = np.array([[0, -0.1], [1, -0.1], [1, 0.98], [0, 0.98]]) + np.array([col, row])
            cv2.fillPoly(mask, [project(GRID.homography, outline).round().astype(np.int32)], 1)
        image = cv2.copyTo(picture(-1), mask, image)
        for row, col in self.down.intersection(self.upside_down):
            outline = project(
                GRID.homography,
                np.array([[0, -0.06], [1, -0.06], [1, 0.94], [0, 0.94]]) + np.array([col, row]),
            )
            turn = cv2.getPerspectiveTransform(outline, np.roll(outline, 2, axis=0))
            tile = cv2.fillPoly(np.zeros_like(mask), [outline.round().astype(np.int32)], 1)
            image = cv2.copyTo(cv2.warpPerspective(picture(-1), turn, image.shape[1::-1]), tile, image)
        return image

    def shot(self, image):
        pose = cv2.getRotationMatrix2D(GRID.corners.mean(axis=0).tolist(), self.degrees, 1)
        pose[:, 2] += self.shift
        image = cv2.warpAffine(image, pose, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        return cv2.convertScaleAbs(image, alpha=self.lamp)

    def show(self, image, seconds):
        for _ in range(round(seconds * 5)):
            self.time += 0.2 / self.speed
            position = self.table.position()
            self._apply(self.tracker.see_frame(image, self.time, position), position)
        return self

    def wait(self, seconds):
        return self.show(self.shot(self.board()), seconds)

    def rest_hand(self, square, side, seconds):
        square = (14 - square[0], 14 - square[1]) if self.degrees == 180 else square
        return self.show(with_hand(self.shot(self.board()), square, side), seconds)

    def lay(self, squares, side=NEAR, then=2):
        for square in squares:
            self.down.add(square)
            self.rest_hand(square, side, 0.4)
        return self.wait(then)

    def lift(self, squares, side=NEAR, then=3):
        for square in squares:
            self.down.remove(square)
            self.rest_hand(square, side, 0.4)
        return self.wait(then)

    def photograph(self):
        position = self.table.position()
        self._apply(self.tracker.see_photo(self.shot(self.board()), position), position)
        return self

    def _apply(self, proposals, position):
        if proposals:
            self.proposals += proposals
            self.table.apply(proposals, position)

    @property
    def words(self):
        return [play["word"] + "(lifted)" * play["withdrawn"] for play in self.table.summary()["plays"]]

    @property
    def flags(self):
        return [play["needs_review"] for play in self.table.summary()["plays"]]

    @property
    def pending(self):
        pending = self.table.summary()["pending"]
        return pending and pending["word"]

    @property
    def questions(self):
        return {question["kind"]: question["text"] for question in self.table.summary()["questions"]}
