"""An empty board of a made-up edition, seen from straight above."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.rules import premium_at
from companion.vision.flatten import box
from companion.vision.layout import SIZE, Floats, Image, square_centres
from models.render import paint
from models.render.lettering import any_font, text_alpha
from models.render.paint import BORDER, CANVAS, UNIT, Rng, chance, fill, near, pick, stamp, to_canvas

_PLAINS = [
    *["d8c8a8", "c8a880", "e0d4b8", "b8b098", "d8b8a0", "a88860", "e8d0a0", "b0b090", "987048"],
    *["f0ece0", "e8e8e8", "c0c8c8", "f0e898", "286830", "10a058", "187878", "689878", "104830"],
    *["203058", "282828", "682028"],
]
# Double letter, triple letter, double word, triple word.
_PREMIUMS = [
    ("a8d0e8", "3080c8", "f0a8b0", "e03830"),
    ("a8d0e8", "3080c8", "f0a8b0", "e03830"),
    ("c8d8f0", "284898", "e8b8d0", "902030"),
    ("c0d0f0", "4890e0", "f8c020", "d82818"),
    ("4088c0", "2040a0", "e05860", "c01830"),
    ("8898b8", "90b040", "e06048", "e89030"),
    ("b8c8c0", "70a8b8", "d8b0a0", "c86850"),
]
_TIMBERS = ["584028", "785838", "403020", "a87848", "c8a070", "e0c090", "884828"]
_INLAYS = ["e8c070", "e0c8a0", "c89050", "a04828", "302018", "f0e0c0"]
_WORDINGS = [
    ("DOUBLE", "TRIPLE", "LETTER", "WORD", "SCORE"),
    ("DOUBLE", "TRIPLE", "LETTER", "WORD", "SCORE"),
    ("DOUBLE", "TRIPLE", "LETTER", "WORD", ""),
    ("DOPPELTER", "DREIFACHER", "BUCHSTABEN", "WORT", "WERT"),
    ("COMPTE", "TRIPLE", "LETTRE", "MOT", "DOUBLE"),
    ("PODWÓJNA", "POTRÓJNA", "LITEROWA", "SŁOWNA", "PREMIA"),
    ("2x", "3x", "LETTER", "WOORD", "WAARDE"),
    ("DOBLE", "TRIPLE", "LETRA", "PALABRA", ""),
    ("Dublu", "Triplu", "Litera", "Cuvant", "Valoare"),
]
_INITIALS = [
    ("2", "3") * 2,
    ("x2", "x3") * 2,
    ("L", "L", "W", "W"),
    ("DL", "TL", "DW", "TW"),
    ("2L", "3L", "2W", "3W"),
    ("LD", "LT", "MD", "MT"),
    ("2×", "3×") * 2,
]
# One square of each premium, in the order of the colours above.
_SAMPLES = [premium_at(square) for square in ((0, 3), (1, 5), (1, 1), (0, 0))]


@dataclass
class EmptyBoard:
    image: Image
    outline: Image  # where the canvas is board, and not table
    plain: Floats
    raised: bool
    room: float  # the share of a square's width that a tile may fill


def draw_board(rng: Rng, lean: Floats) -> EmptyBoard:
    """`lean` is how far, in squares, the top of a tile appears from its foot."""
    plain = paint.any_colour(rng) if chance(rng, 0.08) else near(rng, pick(rng, _PLAINS), 7)
    pocketed = chance(rng, 0.16)
    handmade = chance(rng, 0.6 if pocketed else 0.04)
    if handmade:
        plain = near(rng, pick(rng, _TIMBERS), 5)
    frame = pick(rng, [plain, plain, near(rng, "c02828"), near(rng, "e8e8e0"), paint.any_colour(rng)])
    image = np.empty((CANVAS, CANVAS, 3), np.uint8)
    fill(image, box(-2, -2, CANVAS + 2, CANVAS + 2), frame)
    rim = rng.uniform(0, 0.5)
    fill(image, to_canvas(box(-rim, -rim, SIZE + rim, SIZE + rim)), plain)
    _decorate_frame(rng, image, frame)
    raised = chance(rng, 0.35)
    if chance(rng, 0.1):
        _draw_artwork(rng, image, plain)
    _draw_squares(rng, image, plain, handmade)
    room = rng.uniform(0.7, 0.94) if pocketed else 1.0
    if pocketed:
        image = _with_pockets(rng, image, plain, room, lean)
    else:
        _draw_lines(rng, image, plain, raised, lean)
    if chance(rng, 0.15):
        _scuff(rng, image, plain)
    if chance(rng, 0.2):
        image = np.ascontiguousarray(np.rot90(image, int(rng.integers(1, 4))))
    roughness = rng.uniform(0.03, 0.14) if handmade else pick(rng, [0.005, 0.01, 0.02, 0.045])
    texture = roughness * paint.grain(rng, CANVAS, CANVAS)
    image = paint.shade(image, 1 + texture)
    outline = np.zeros((CANVAS, CANVAS), np.uint8)
    left, top, right, bottom = np.minimum(rng.uniform(0.1, 1.3) * rng.uniform(0.6, 2.2, 4), BORDER - 0.1)
    fill(outline, to_canvas(box(-left, -top, SIZE + right, SIZE + bottom)), 255)
    return EmptyBoard(image, outline, plain, raised or pocketed, room)


def _ink_on(rng: Rng, ground: Floats) -> Floats:
    light = paint.brightness(ground) < 70 or (paint.brightness(ground) < 150 and chance(rng, 0.25))
    ink = near(rng, "f0f0e8" if light else "201c20")
    fading = pick(rng, [0, rng.uniform(0, 0.45)])
    return np.asarray(ink + (ground - ink) * fading)


def _decorate_frame(rng: Rng, image: Image, frame: Floats) -> None:
    """Titles, coordinates and rows of printed tiles: all that could pass for one more row of squares."""
    font, ink = any_font(rng), _ink_on(rng, frame)
    for _ in range(4):
        style, depth = pick(rng, ["none", "title", "labels", "tiles", "small"]), rng.uniform(0.35, 1.1)
        strip = np.ascontiguousarray(image[: BORDER * UNIT])
        start, pitch = rng.uniform(0, 6), rng.uniform(0.8, 1.3)
        if style == "labels":
            for col in range(SIZE):
                label = text_alpha(font, str(col + 1), 12, 30)
                stamp(strip, label, to_canvas(np.array([col + 0.5, -0.3])), ink)
        elif style == "small":
            for step in range(3):
                line = text_alpha(font, "A 9  B 2  C 2  D 4  E 12  F 2  G 3", 9, 300)
                stamp(strip, line, to_canvas(np.array([start + 4, -depth - step * 0.3])), ink)
        elif style != "none":
            for step in range(8):
                centre = to_canvas(np.array([start + step * pitch, -depth - 0.2]))
                if style == "tiles":
                    fill(strip, centre + box(-21, -21, 21, 21), near(rng, "e8e0d0", 2))
                letter = text_alpha(font, pick(rng, "ABCELRS"), 26, 40)
                stamp(strip, letter, centre, ink if style == "title" else 30.0)
        image[: BORDER * UNIT] = strip
        image[:] = cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE)


def _draw_artwork(rng: Rng, image: Image, plain: Floats) -> None:
    """A themed edition's picture, or a travel edition's peg holes, under the plain squares."""
    if chance(rng, 0.3):
        hole, shade = paint.star(8, rng.uniform(2, 6), 1), plain * rng.uniform(0.3, 0.8)
        for centre in to_canvas(square_centres().reshape(-1, 2)):
            fill(image, centre + hole, shade)
        return
    for _ in range(int(rng.integers(2, 14))):
        shape = paint.star(int(rng.integers(2, 12)), rng.uniform(1, 4), rng.uniform(0.5, 1))
        outline = np.clip(rng.uniform(0, SIZE, 2) + shape @ rng.normal(0, 0.8, (2, 2)), 0, SIZE)
        fill(image, to_canvas(outline), plain + (paint.any_colour(rng) - plain) * rng.uniform(0.05, 0.3))


def _premium_prints(rng: Rng, handmade: bool) -> list[Floats]:
    font, wording, initials = any_font(rng), pick(rng, _WORDINGS), pick(rng, _INITIALS)
    style = pick(rng, ["words"] * 7 + ["initials", "initials", "both", "none", "none", "shape"])
    style = "none" if handmade and chance(rng, 0.6) else style
    height, width = rng.uniform(5.5, 9), rng.uniform(32, 44)
    gap, large = height * rng.uniform(1.3, 1.65), rng.uniform(13, 25)
    slant = cv2.getRotationMatrix2D((UNIT / 2, UNIT / 2), 45 if chance(rng, 0.05) else 0, 1)
    prints = []
    for kind in range(4):
        alpha, middle = np.zeros((UNIT, UNIT), np.float32), (UNIT - 1) / 2
        if style == "words":
            lines = [line for line in (wording[kind % 2], wording[2 + kind // 2], wording[4]) if line]
            for number, line in enumerate(lines):
                y = middle + (number - (len(lines) - 1) / 2) * gap
                stamp(alpha, text_alpha(font, line, height, width), (middle, y), 1.0)
        elif style == "initials":
            stamp(alpha, text_alpha(font, initials[kind], large, width), (middle, middle), 1.0)
        elif style == "both":
            stamp(alpha, text_alpha(font, f"{2 + kind % 2}x", large * 0.8, width), (middle, middle - 7), 1.0)
            stamp(alpha, text_alpha(font, wording[2 + kind // 2], height, width), (middle, middle + 12), 1.0)
        elif style == "shape":
            fill(alpha, middle + paint.star(2 + kind, large * 0.7, 0.6), 1.0)
        prints.append(cv2.warpAffine(alpha, slant, (UNIT, UNIT)))
    return prints


def _draw_squares(rng: Rng, image: Image, plain: Floats, handmade: bool) -> None:
    colours = [near(rng, rgb) for rgb in pick(rng, _PREMIUMS)]
    if chance(rng, 0.15):
        colours = [paint.any_colour(rng) for _ in colours]
    if handmade and chance(rng, 0.75):
        unlike = [rgb for rgb in _INLAYS if abs(paint.brightness(near(rng, rgb, 0) - plain)) > 35]
        woods = [near(rng, pick(rng, unlike), 5) for _ in colours]
        colours = pick(rng, [woods, woods[:1] * 4])
    fading = pick(rng, [0, 0, 0, 0.2, 0.45])
    colours = [colour + (plain - colour) * fading for colour in colours]
    inks, prints = [_ink_on(rng, colour) for colour in colours], _premium_prints(rng, handmade)
    teeth, tooth = pick(rng, ["none", "points", "points", "studs", "diamond"]), rng.uniform(4, 8)
    mottle, bevel = pick(rng, [0, 0, 0.01, 0.035]), pick(rng, [0, 0, 0, 0.12, 0.25])
    if handmade:
        teeth, mottle = "none", rng.uniform(0.01, 0.08)
    cell = box(-0.5, -0.5, 0.5, 0.5) * UNIT
    squares = [(row, col) for row in range(SIZE) for col in range(SIZE)]
    for row, col in sorted(squares, key=lambda square: premium_at(square) is not None):
        centre, premium = to_canvas(np.array([col + 0.5, row + 0.5])), premium_at((row, col))
        kind = None if premium is None else _SAMPLES.index(premium)
        colour = (plain if kind is None else colours[kind]) * (1 + mottle * rng.normal())
        if kind is not None or mottle:
            fill(image, centre + cell, colour)
        if bevel:
            paint.stroke(image, centre + cell[[3, 0, 1]] * 0.84, colour * (1 + bevel), 1)
            paint.stroke(image, centre + cell[[1, 2, 3]] * 0.84, colour * (1 - bevel), 1)
        if kind is None:
            continue
        _draw_teeth(image, centre, colour, teeth, 2 + kind % 2, tooth)
        if (row, col) == (7, 7) and chance(rng, 0.4 if handmade else 0.9):
            shape = paint.star(pick(rng, [5, 5, 5, 4, 8]), rng.uniform(13, 23), rng.uniform(0.35, 0.6))
            fill(image, centre + shape, inks[kind])
            if chance(rng, 0.2):
                fill(image, centre + shape * rng.uniform(0.4, 0.8), colour)
        else:
            stamp(image, prints[kind], centre, inks[kind])


def _draw_teeth(image: Image, centre: Floats, colour: Floats, style: str, count: int, length: float) -> None:
    edge = UNIT / 2
    if style == "diamond":
        fill(image, centre + paint.star(2, edge + length * 1.6, 1), colour)
    elif style != "none":
        tip = 0.3 if style == "points" else 2.2
        tooth = np.array([(-3, edge), (-tip, edge + length), (tip, edge + length), (3, edge)])
        row = tooth + (np.arange(count) - (count - 1) / 2)[:, None, None] * np.array([9, 0])
        fill(image, centre + np.concatenate([row, -row, row[..., ::-1], -row[..., ::-1]]), colour)


def _with_pockets(rng: Rng, image: Image, plain: Floats, room: float, lean: Floats) -> Image:
    """Each square is a hollow, milled or moulded, whose walls shade it; on a screen, a rounded patch."""
    cell = np.zeros((UNIT, UNIT), np.uint8)
    fill(cell, (UNIT - 1) / 2 + paint.rounded(room * UNIT / 2, rng.uniform(1, 9)), 255)
    hollow = cell / np.float32(255)
    gain = np.full((UNIT, UNIT), pick(rng, [1, rng.uniform(0.7, 1.15)]), np.float32)
    if chance(rng, 0.8):
        wall = -np.clip(lean * rng.uniform(0.2, 0.7), -0.22, 0.22) * UNIT
        for throw, tone in ((wall, rng.uniform(0.3, 1.3)), (rng.normal(0, 4, 2), rng.uniform(0.25, 0.9))):
            lit = cv2.warpAffine(hollow, np.column_stack([np.eye(2), throw]), (UNIT, UNIT))
            gain *= tone + (1 - tone) * cv2.GaussianBlur(lit, (0, 0), rng.uniform(0.5, 2.5))
    area = np.s_[BORDER * UNIT : -BORDER * UNIT, BORDER * UNIT : -BORDER * UNIT]
    floors = paint.shade(image[area], np.tile(gain, (SIZE, SIZE)))
    web = np.empty_like(floors)
    colour = pick(
        rng, [plain, plain, plain * rng.uniform(0.6, 1.3), near(rng, "f0f0f0"), near(rng, "282828")]
    )
    fill(web, box(-2, -2, CANVAS, CANVAS), colour)
    alpha = np.tile(hollow, (SIZE, SIZE))
    image[area] = cv2.blendLinear(floors, web, alpha, 1 - alpha)
    return image


def _scuff(rng: Rng, image: Image, plain: Floats) -> None:
    """Scratches, crumbs and stray pen marks."""
    for _ in range(int(rng.integers(3, 40))):
        path = rng.uniform(0, SIZE, 2) + rng.normal(0, pick(rng, [0.03, 0.1, 0.3]), (3, 2)).cumsum(axis=0)
        paint.stroke(image, to_canvas(path), plain + rng.normal(20, 50), pick(rng, [1, 1, 2]))


def _draw_lines(rng: Rng, image: Image, plain: Floats, raised: bool, lean: Floats) -> None:
    colour = pick(
        rng,
        [
            near(rng, "f0f0e8", 4),
            near(rng, "f0f0e8", 4),
            plain + rng.uniform(12, 50),
            plain * 0.25,
            plain * 0.7,
            plain + 28,
        ],
    )
    colour = paint.any_colour(rng) if chance(rng, 0.08) else colour
    half = rng.uniform(0.012, 0.065) if paint.brightness(colour) > 90 else rng.uniform(0.006, 0.04)
    layers = [(np.zeros(2), half, colour)]
    if raised:
        top = np.clip(lean * rng.uniform(0.1, 0.4), -0.1, 0.1)
        layers = [
            (rng.normal(0, 0.03, 2), half + 0.012, plain * rng.uniform(0.4, 0.85)),
            (top / 2, half, colour * 0.8),
            (top, half, colour),
            (top + rng.normal(0, 0.015, 2), 0.003, colour + rng.uniform(0, 70)),
        ]
    for shift, width, shade in layers:
        for line in range(SIZE + 1):
            bar = box(line - width, -width, line + width, SIZE + width)
            fill(image, to_canvas(bar + shift), shade)
            fill(image, to_canvas(bar[:, ::-1] + shift), shade)
    if chance(rng, 0.15):  # studs that hold the tiles, or squares with rounded corners
        stud = paint.star(4, rng.uniform(3, 11), rng.uniform(0.4, 1))
        for crossing in to_canvas(np.array(list(np.ndindex(SIZE + 1, SIZE + 1)))):
            fill(image, crossing + stud, colour)
    for flip in (1, -1):
        if chance(rng, 0.3):
            at = pick(rng, [7.5, 7.5, 7, 8]) + rng.normal(0, 0.1)
            for offset in rng.normal(0, 0.05, int(rng.integers(1, 4))):
                fold = np.array([(at + offset, -BORDER), (at + offset, SIZE + BORDER)])[:, ::flip]
                paint.stroke(image, to_canvas(fold), plain * rng.uniform(0.3, 1.5), rng.uniform(1, 2.2))
