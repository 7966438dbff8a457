"""Small pictures from icon fonts, which stand in for makers' logos."""

from functools import cache

import cv2
import numpy as np
import PIL.Image
import PIL.ImageDraw
import PIL.ImageFont

from companion.vision.layout import Floats, Image
from models.render.lettering import font_files
from models.render.paint import Rng, pick

_MASTER = 64  # pixels
# A font's package, and the code points at which it has pictures and not letters.
_FOR_TRAINING = (
    ("fonts-symbola", (*range(0x2600, 0x2768), *range(0x1F300, 0x1F650), *range(0x1F680, 0x1F6C6))),
    ("fonts-font-awesome", tuple(range(0xF000, 0xF2E0))),
)
_HELD_OUT = (("fonts-material-design-icons-iconfont", tuple(range(0xE000, 0xEB50))),)


def pictogram(rng: Rng, side: int, held_out: bool = False) -> Floats:
    """An alpha whose longer side has that many pixels."""
    master = pick(rng, _masters(*pick(rng, _HELD_OUT if held_out else _FOR_TRAINING)))
    height, width = (max(1, round(length * side / max(master.shape))) for length in master.shape)
    return cv2.resize(master, (width, height), interpolation=cv2.INTER_AREA) / np.float32(255)


@cache
def _masters(package: str, code_points: tuple[int, ...]) -> list[Image]:
    font = PIL.ImageFont.truetype(font_files(package)[0], _MASTER)

    def drawn(code_point: int) -> Image:
        sheet = PIL.Image.new("L", (2 * _MASTER, 2 * _MASTER))
        PIL.ImageDraw.Draw(sheet).text((_MASTER, _MASTER), chr(code_point), 255, font, anchor="mm")
        return np.asarray(sheet.crop(sheet.getbbox()))

    missing = drawn(0xFFFF)
    return [
        master for master in map(drawn, code_points) if master.any() and not np.array_equal(master, missing)
    ]
