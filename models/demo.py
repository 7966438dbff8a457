"""Renders the demo's game into sample_images/demo: `python -m models.demo`."""

import json
from dataclasses import replace

import cv2
import numpy as np

from companion.assets import DEMO_PICTURES
from companion.rules import TILE_SETS, Game, face
from companion.vision.flatten import Grid
from companion.vision.layout import square_centres
from models.render.board import draw_board
from models.render.camera import Camera
from models.render.tiles import TileStyle, draw_tiles, place_tiles

_PLAYS = [
    ("8D", "HUMAN"),
    ("9F", "AXE"),
    ("D4", "TORCH"),
    ("4A", "QUIT"),
    ("H8", "NEtWORKS"),
    ("12H", "OLIVE"),
    ("L6", "PRAIRIES"),
    ("6J", "ZIPPY"),
    ("15E", "JOBS"),
]
_SEED = 25
_FRAME = (1024, 768)


def main() -> None:
    rng = np.random.default_rng(_SEED)
    camera = Camera.aimed(tilt=22, bearing=0, roll=3, distance=34, square_pixels=42)
    centring = np.eye(3)
    centring[:2, 2] = (np.array(_FRAME) - camera.size) / 2
    camera = replace(camera, to_photo=centring @ camera.to_photo, size=_FRAME)
    leans = camera.lean(square_centres(), height=0.2)
    board = draw_board(rng, leans[7, 7])
    style = replace(TileStyle.random(rng, board), blank_mark="none")
    style.typefaces = style.typefaces[:1]
    games = [Game.new(["A", "B"])]
    for at, word in _PLAYS:
        games.append(games[-1].play(at, word))
    faces = {at: face(tile) for at, tile in games[-1].board.tiles.items()}
    tiles = place_tiles(rng, faces, leans, tidy=True, tile_set=TILE_SETS["en"])
    frames = []
    for number, game in enumerate(games):
        # The same seed each time keeps the table and the earlier tiles from changing between pictures.
        canvas = draw_tiles(
            np.random.default_rng(_SEED), board, style, [tiles[at] for at in tiles if at in game.board.tiles]
        )
        photo = camera.shoot(np.random.default_rng(_SEED), canvas, board.outline)
        cv2.imwrite(str(DEMO_PICTURES / f"{number:02}.jpg"), photo, [cv2.IMWRITE_JPEG_QUALITY, 80])
        frames.append({"image": f"{number:02}.jpg", "rows": game.board.rows(), "totals": game.totals})
    corners = Grid(camera.to_photo).corners.astype(float).round(1).tolist()
    truth = {"tiles": "en", "corners": corners, "frames": frames}
    (DEMO_PICTURES / "truth.json").write_text(json.dumps(truth, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
