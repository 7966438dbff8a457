"""Reads rendered boards of every tile set, lettered in font families that training never drew.

Renders say nothing about real tables. This only shows that every letter is learnt, and not just its fonts.
"""

import numpy as np

from benchmarks.photos import Tally
from companion.rules import TILE_SETS
from companion.vision import Reader
from models.render.scene import random_scene

_BOARDS = 30  # for each tile set


def main() -> None:
    reader = Reader()
    for code, tile_set in TILE_SETS.items():
        tally, rng = Tally(), np.random.default_rng(list(code.encode()))
        for _ in range(_BOARDS):
            scene = random_scene(rng, exam=tile_set)
            tally.add(reader, scene.photo, tile_set, {at: tile.letter for at, tile in scene.tiles.items()})
        print(f"{code}  {tally}", flush=True)


if __name__ == "__main__":
    main()
