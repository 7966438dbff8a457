"""Films evenings on the stage of `../shared/evenings.py`, made harder, for `grade.py videos`.

    python -m benchmarks.harder_evenings OUT --games 5 --seed 1 [--brown] [--manners] [--speed 10]

It needs the training fonts for --brown.
"""

import argparse
import importlib
import json
import sys
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.rules import TILE_SETS, Square
from companion.vision.layout import SIZE, Image, square_centres
from models.render import paint
from models.render.board import draw_board
from models.render.tiles import TileStyle, draw_tiles, place_tiles

SHARED = Path(__file__).resolve().parents[2] / "shared"
sys.path.append(str(SHARED))
stage: Any = importlib.import_module("evenings")
_DIM = 0.5  # of the light


class BrownKit:
    """Wooden tiles on a brown board, from our own renderer, in fonts that no net was trained on."""

    seed = 0
    can_be_cut = staticmethod(lambda path: True)

    def __init__(self, _: Path) -> None:
        rng, flat = np.random.default_rng(self.seed), np.zeros((SIZE, SIZE, 2))
        while True:
            board = draw_board(rng, flat[0, 0])
            style, (blue, green, red) = TileStyle.random(rng, board, held_out_fonts=True), board.plain
            if style.wooden and blue + 15 < green < red - 15 and paint.brightness(style.colour) > 130:
                break
        faces = ("?", *TILE_SETS["en"].letters)
        self._where = {face: (2 * (n // 7) + 1, 2 * (n % 7) + 1) for n, face in enumerate(faces)}
        laid = {square: face for face, square in self._where.items()}
        tiles = place_tiles(rng, laid, 0 * square_centres(), tidy=True, tile_set=TILE_SETS["en"])
        self.name = "brown"
        self.empty, self._photo = (
            self._on_stage(draw_tiles(rng, board, style, each)) for each in ([], list(tiles.values()))
        )

    @staticmethod
    def _on_stage(canvas: Image) -> Image:
        large = cv2.resize(canvas, None, fx=stage.SQUARE / paint.UNIT, fy=stage.SQUARE / paint.UNIT)
        cut = (len(large) - stage.SIDE) // 2
        return cv2.convertScaleAbs(large[cut : cut + stage.SIDE, cut : cut + stage.SIDE], alpha=_DIM)

    def tile(self, letter: str, _: Square) -> Image:
        return np.asarray(self._photo[stage.patch(*self._where["?" if letter.islower() else letter])])


def _speed_up(video: Path, times: int) -> None:
    """At up to 30 frames a second, as a phone's time-lapse is."""
    step, fast = -(-times * stage.FPS // 30), video.with_suffix(".fast.mp4")
    source, size = cv2.VideoCapture(str(video)), (stage.WIDTH, stage.HEIGHT)
    writer = cv2.VideoWriter(str(fast), cv2.VideoWriter.fourcc(*"mp4v"), times * stage.FPS / step, size)
    while (frame := source.read())[0]:
        writer.write(frame[1])
        for _ in range(step - 1):
            source.grab()
    writer.release()
    fast.replace(video)
    label = json.loads(video.with_suffix(".json").read_text(encoding="utf-8"))
    for play in label["plays"]:
        play["done_at"] /= times
    video.with_suffix(".json").write_text(json.dumps(label), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--brown", action="store_true", help="wooden tiles on a brown board, in dim light")
    parser.add_argument("--manners", action="store_true", help="add those of more_manners.py")
    parser.add_argument("--speed", type=int, default=1, help="make a time-lapse")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    stage.Kit = BrownKit if args.brown else stage.Kit
    if args.manners:
        importlib.import_module("benchmarks.more_manners")
    for seed in range(args.seed, args.seed + args.games):
        BrownKit.seed = seed
        stage.film(SHARED / "corpus", args.out, seed, set())
        if args.speed > 1:
            _speed_up(next(args.out.glob(f"{seed}_*.mp4")), args.speed)


if __name__ == "__main__":
    main()
