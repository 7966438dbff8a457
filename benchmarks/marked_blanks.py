"""Reads the real photos after printing icons on their plain blanks, from a font that training never drew.

The corpus has few blanks with a maker's logo. The marks are drawn, so this only stands in for more of them.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from benchmarks.photos import Photo, labelled_photos
from companion.rules import BLANK, Square
from companion.vision import Reader
from companion.vision.flatten import flat_point
from companion.vision.layout import Floats, Image
from companion.vision.survey import Survey
from models.render.pictograms import pictogram

_ROUNDS = 8  # for each photo
_ICON_PIXELS = 48
_ICON_SQUARES = (0.35, 0.7)
_PLAIN = 9  # grey levels of spread on a blank's face, above which it has a mark already


def _face(board: Survey, square: Square) -> Image:
    grey = cv2.cvtColor(board.flat, cv2.COLOR_BGR2GRAY)
    return cv2.getRectSubPix(grey, (20, 20), flat_point(board.faces[square]).tolist())


def _printed_on(rng: np.random.Generator, image: Image, board: Survey, square: Square) -> Image:
    icon, step = pictogram(rng, _ICON_PIXELS, held_out=True), rng.uniform(*_ICON_SQUARES) / _ICON_PIXELS
    left, top = board.faces[square] - step * np.array(icon.shape[::-1]) / 2
    pose = board.grid.homography @ np.array([[step, 0, left], [0, step, top], [0, 0, 1]])
    soft = cv2.GaussianBlur(icon, (0, 0), 1.2, borderType=cv2.BORDER_CONSTANT)
    alpha: Floats = 0.85 * cv2.warpPerspective(soft, pose, image.shape[1::-1])
    ink = np.full_like(image, 25 if _face(board, square).mean() > 110 else 235)
    return cv2.blendLinear(ink, image, alpha, 1 - alpha)


def marked(reader: Reader, photos: Sequence[Photo]) -> Iterator[tuple[Photo, Image, list[Square]]]:
    rng = np.random.default_rng(1)
    for photo in photos:
        taken = np.asarray(cv2.imread(str(photo.path)))
        board = reader.find(taken)
        board = board.turned(reader.upright_turn(board))
        plain = [at for at, tile in photo.tiles.items() if tile == BLANK and _face(board, at).std() < _PLAIN]
        for _ in range(_ROUNDS * bool(plain)):
            image = taken
            for square in plain:
                image = _printed_on(rng, image, board, square)
            yield photo, image, plain


def main() -> None:
    reader = Reader()
    blanks = right = flagged = silent = 0
    for photo, image, squares in marked(reader, labelled_photos(__doc__)):
        reading = reader.read(image, photo.tile_set)
        for square in squares:
            is_right, is_flagged = reading.tiles.get(square) == BLANK, square in reading.unsure
            blanks, right, flagged = blanks + 1, right + is_right, flagged + is_flagged
            silent += not is_right and not is_flagged
    print(f"{blanks} blanks  right {right / blanks:.1%}  flagged {flagged / blanks:.1%}  silent {silent}")


if __name__ == "__main__":
    main()
