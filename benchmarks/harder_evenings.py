"""Films evenings on the stage of `../shared/evenings.py`, made harder, for `grade.py videos`.

    python -m benchmarks.harder_evenings OUT --games 5 --seed 1 [--brown] [--manners] [--speed 10]

It needs the training fonts for --brown.
"""

# The stage is outside the project, so the checker cannot see its classes.
# mypy: disable-error-code="misc, untyped-decorator"

import argparse
import importlib
import json
import sys
from collections.abc import Iterator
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
Frames = Iterator[Image]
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


def _add_manners() -> None:
    @stage.custom("before", 0.4, 0.15)
    def long_think(table: Any, move: Any) -> Frames:
        """Half of the word lies there for a while."""
        yield from table.place(dict(list(move.tiles.items())[: len(move.tiles) // 2]))
        yield from table.withdraw()
        yield from table.wait(table.rng.uniform(8, 25))

    @stage.custom("before", 0.3, 0.2)
    def workbench(table: Any, move: Any) -> Frames:
        """The word is spelled on a bare part first."""
        bench = dict(zip(table.bare_run(len(move.tiles)), move.tiles.values(), strict=False))
        for tiles in (bench, dict.fromkeys(bench)):
            yield from table.place(tiles)
            yield from table.withdraw()
            yield from table.wait(table.rng.uniform(1, 12))

    @stage.custom("before", 0.3, 0.15)
    def wrong_order(table: Any, move: Any) -> Frames:
        """The letters go down backwards, and are put right."""
        yield from table.place(dict(zip(move.tiles, reversed(move.tiles.values()), strict=True)))
        yield from table.withdraw()
        yield from table.wait(table.rng.uniform(2, 14))

    @stage.custom("before", 0.3, 0.2)
    def advice(table: Any, move: Any) -> Frames:
        """The opponent points at the squares."""
        for square in move.tiles:
            yield from table.reach(table.point(*square), table.opponent)
        yield from table.withdraw()

    @stage.custom("after", 0.3, 0.15)
    def relaid(table: Any, move: Any) -> Frames:
        """The opponent picks up the last tile, to see the square under it, and puts it back."""
        square, tile = list(move.tiles.items())[-1]
        for each in (None, tile):
            yield from table.place({square: each}, table.opponent)
            yield from table.withdraw()
            yield from table.wait(table.rng.uniform(1, 5))

    @stage.custom("after", 0.3, 0.1)
    def lamp_and_knock(table: Any, _: Any) -> Frames:
        """Somebody switches a lamp, and knocks the board on the way."""
        tint = np.diag(table.rng.uniform(0.55, 1) * table.rng.uniform(0.85, 1.1, 3))
        table.in_camera = [lambda image: cv2.transform(image, tint)]
        table.angle, table.still = table.angle + table.rng.uniform(-6, 6), None
        yield from table.wait(3)

    @stage.custom("after", 0.3, 0.08)
    def changing_places(table: Any, _: Any) -> Frames:
        """Two players swap chairs."""
        for one, other in zip(table.hands[0], table.hands[1], strict=True):
            one.bearing, other.bearing = other.bearing, one.bearing
        table.bearings[:2] = table.bearings[1::-1].copy()
        yield from table.wait(10)

    @stage.custom("before", 0.3, 0.08)
    def begun_by_a_neighbour(table: Any, move: Any) -> Frames:
        """Somebody who sits nearer lays the first tile."""
        yield from table.place(dict(list(move.tiles.items())[: len(move.tiles) > 2]), table.opponent)
        yield from table.withdraw()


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
    parser.add_argument("--manners", action="store_true", help="eight more manners")
    parser.add_argument("--speed", type=int, default=1, help="make a time-lapse")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    stage.Kit = BrownKit if args.brown else stage.Kit
    if args.manners:
        _add_manners()
    for seed in range(args.seed, args.seed + args.games):
        BrownKit.seed = seed
        stage.film(SHARED / "corpus", args.out, seed, set())
        if args.speed > 1:
            _speed_up(next(args.out.glob(f"{seed}_*.mp4")), args.speed)


if __name__ == "__main__":
    main()
