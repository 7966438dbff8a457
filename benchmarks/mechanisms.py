"""Switches off each of the reader's mechanisms in turn. One that changes nothing has not earned its place.

The photos are read as taken, and made worse in two ways, since most mechanisms only matter near the limit.
No real photo is steep enough for tall tiles to lean over the next square, so renders stand in for those.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from unittest.mock import patch

import cv2
import numpy as np

from benchmarks.degraded_photos import Shot, blurred, dim, rotated, small, tilted
from benchmarks.photos import Photo, Tally, labelled_photos
from companion.rules import TILE_SETS, Square, TileSet
from companion.vision import Reader
from companion.vision.layout import SIZE, Image
from models.render.camera import Camera
from models.render.scene import random_scene

Case = tuple[Image, TileSet, Mapping[Square, str]]

_RENDERS = 20
_TRIALS = ((), (rotated, small, dim), (tilted, blurred))


def _without(name: str, stand_in: object) -> AbstractContextManager[object]:
    return patch(f"companion.vision.{name}", stand_in)


SWITCHES: dict[str, Callable[[], AbstractContextManager[object]]] = {
    "nothing": nullcontext,
    "other sizes of the picture": partial(_without, "finder._SIZES", ((360, 1),)),
    "a low grid's fit to the print": partial(_without, "finder.fit_print", lambda *_: None),
    "a second look at a weak grid": partial(_without, "finder._from_above", lambda _, __, guess: guess),
    "the look along the tiles' tops": partial(_without, "reader.on_tiles_plane", lambda _, __, board: board),
    "fitting the tiles' own height": partial(_without, "parallax._MOST_LOOKS", 1),
    "more views of a doubtful letter": partial(_without, "letters._VIEWS", ((0, 0, 1),)),
    "sharper letters": partial(_without, "letters._SHARPNESS", 1),
    "printed values": partial(_without, "letters._VALUE_FLOOR", 1e3),
    "the letter net's second opinion": partial(_without, "weighing._SECOND_OPINION_FLOOR", 1e3),
    "colours": partial(_without, "weighing.tile_colour_odds", lambda *_, **__: np.zeros((SIZE, SIZE))),
    "a sticker's rim": partial(_without, "weighing._STICKERED", -np.inf),
    "a print with no value is a mark": partial(_without, "weighing._mark_odds", lambda *_: 1),
    "the wrong print is seldom bare": partial(_without, "weighing._WRONG_PRINT", 1),
    "the number of blanks": partial(_without, "weighing._ONE_BLANK_TOO_MANY", 1),
}


def _photos(photos: list[Photo]) -> Iterator[Case]:
    rng = np.random.default_rng(1)
    for photo in photos:
        for steps in _TRIALS:
            shot: Shot = (np.asarray(cv2.imread(str(photo.path))), photo.corners)
            for step in steps:
                shot = step(rng, shot)
            yield shot[0], photo.tile_set, photo.tiles


def _steep_renders() -> Iterator[Case]:
    rng = np.random.default_rng(1)
    for _ in range(_RENDERS):
        camera = Camera.aimed(rng.uniform(46, 68), rng.uniform(0, 360), 0, distance=23, square_pixels=55)
        with patch.object(Camera, "random", return_value=camera):
            scene = random_scene(rng, exam=TILE_SETS["en"])
        yield scene.photo, TILE_SETS["en"], {square: tile.letter for square, tile in scene.tiles.items()}


def main() -> None:
    reader = Reader()
    for title, cases in (("photos", _photos(labelled_photos(__doc__))), ("steep renders", _steep_renders())):
        tallies = {name: Tally() for name in SWITCHES}
        for case in cases:
            for name, switch in SWITCHES.items():
                with switch():
                    tallies[name].add(reader, *case)
        print(f"{title + ', without':34} wrong silent flagged")
        for name, tally in tallies.items():
            print(f"  {name:32} {tally.wrong:5} {tally.silent:6} {tally.flagged:7}", flush=True)


if __name__ == "__main__":
    main()
