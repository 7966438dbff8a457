"""A made-up set of tiles, laid on a board: shadows first, then the tiles' sides, then their faces."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.rules import TILE_SETS, Square, TileSet
from companion.vision.layout import CORNER_SHARES, VALUE_CLASSES, Corner, Floats, Image
from models.render import paint, wear
from models.render.board import EmptyBoard
from models.render.lettering import Typeface, text_alpha
from models.render.marks import MARKS, draw_mark
from models.render.paint import CANVAS, UNIT, Rng, chance, near, pick, stamp, to_canvas

_SPRITE = UNIT + 16  # pixels: room for a crooked tile
_MIDDLE = (_SPRITE - 1) / 2
_WOODS = ["e0c090", "d8b078", "e8d0a8", "c89860", "e8c0a0", "d0b060", "b06838", "c8b090"]
_PLASTICS = ["f0e8d0", "f0f0e8", "f0e8a8", "e0d8c8", "e8d070"]
_DARKS = ["202024", "203878", "107050", "d84890", "403088", "d84020", "681820", "3878c8", "583820"]
_STAINS = ["803838", "905030", "683820", "a06030", "502818"]
_CORNERS = {Corner.BOTTOM_RIGHT: (1, 1), Corner.TOP_RIGHT: (1, -1), Corner.BOTTOM_LEFT: (-1, 1)}


@dataclass
class Tile:
    letter: str  # "?" for a blank
    value: int  # as printed; 0 for none
    foot: Floats  # (x, y) in squares
    face: Floats  # where the middle of its top appears
    degrees: float


@dataclass
class TileStyle:
    colour: Floats
    ink: Floats
    wooden: bool
    half: Floats  # half the width and height, in pixels
    corner: float
    typefaces: list[Typeface]
    letter_at: Floats  # pixels from the middle
    value_corner: Corner
    value_at: Floats
    value_gap: float | None  # pixels after the letter, in sets that print the value as a subscript
    value_height: float  # 0: no values are printed
    blank_mark: str
    rim: float  # how much darker a face is at its edge
    variation: float  # between tiles, as a share of their colour

    @classmethod
    def random(cls, rng: Rng, board: EmptyBoard, held_out_fonts: bool = False) -> "TileStyle":
        family = pick(rng, ["wood"] * 4 + ["plastic"] * 3 + ["dark"] * 3 + ["like the board"] * 5 + ["any"])
        if family == "like the board" and paint.brightness(board.plain) < 140 and chance(rng, 0.85):
            family = "plastic"
        colour = near(rng, pick(rng, {"wood": _WOODS, "plastic": _PLASTICS}.get(family, _DARKS + _STAINS)), 6)
        if family == "like the board":
            warmth = rng.normal(5, 6) * np.array([-1, -0.2, 0.8])
            colour = np.clip(board.plain * rng.uniform(0.88, 1.12) + warmth + rng.normal(0, 3, 3), 5, 250)
        elif family == "any":
            colour = paint.any_colour(rng)
        if paint.brightness(colour) < (145 if family == "dark" else 115):
            ink = near(rng, pick(rng, ["f8f8f8", "f8f8f8", "e8d080"]), 4)
        else:
            ink = near(rng, pick(rng, ["141414"] * 5 + ["403020", "185030", "202868", "801820"]), 5)
        half = (
            UNIT
            / 2
            * max(board.room, 0.78)
            * min(rng.uniform(0.85, 1.05), 1.01)
            * np.array([pick(rng, [1, 1, rng.uniform(0.88, 1)]), 1])
        )
        cap = half[1] * 2 * rng.triangular(0.35, 0.52, 0.72)
        spare = half[1] - cap / 2
        value_height = rng.uniform(7, 14) * board.room if chance(rng, 0.95) else 0
        value_corner = Corner(rng.choice(len(Corner), p=CORNER_SHARES) if value_height else 0)
        subscript = value_corner == Corner.BOTTOM_RIGHT and chance(rng, 0.5)
        side, end = _CORNERS[value_corner]
        return cls(
            colour=colour,
            ink=ink + (colour - ink) * pick(rng, [0, 0, 0.1, 0.2, 0.35]),
            wooden=family == "wood" or (family != "plastic" and chance(rng, 0.4)),
            half=half,
            corner=rng.uniform(0.5, 7.5),
            typefaces=[Typeface.random(rng, cap, half[0] * 1.5, held_out_fonts) for _ in range(2)],
            letter_at=np.array([rng.uniform(-4.5, 1) * side, rng.uniform(-0.35, 0.1) * spare * end]),
            value_corner=value_corner,
            value_at=np.array([side, end]) * (half - rng.uniform((5, 6), (9, 11)) * board.room),
            value_gap=rng.uniform(0.5, 5) if subscript else None,
            value_height=value_height,
            blank_mark=pick(rng, MARKS),
            rim=pick(rng, [rng.uniform(0, 0.15), rng.uniform(0.05, 0.45)]),
            variation=pick(rng, [0.01, 0.03, 0.06]) if family != "plastic" else 0.01,
        )


def printed_value(rng: Rng, letter: str) -> int:
    """Often a wrong one, so that the net reads the digit and does not guess it from the letter."""
    known = [tiles.points(letter) for tiles in TILE_SETS.values() if letter in tiles.letters]
    return int(rng.integers(1, VALUE_CLASSES)) if not known or chance(rng, 0.4) else pick(rng, known)


def place_tiles(
    rng: Rng, letters: Mapping[Square, str], leans: Floats, tidy: bool, tile_set: TileSet | None
) -> dict[Square, Tile]:
    """`leans` holds, for each row and column, how far a face appears from its foot."""
    slack = rng.uniform(0.005, 0.03) if tidy else rng.uniform(0.015, 0.075)
    drift = np.stack([paint.smooth_field(rng, (5, 5), (15, 15)) for _ in range(2)], axis=-1) * slack
    tiles = {}
    for (row, col), letter in letters.items():
        knock = 2.5 if chance(rng, 0.05) else 1.0
        slip = np.clip(drift[row, col] + rng.normal(0, slack * 0.7 * knock, 2), -0.27, 0.27)
        foot = np.array([col + 0.5, row + 0.5]) + slip
        value = 0 if letter == "?" else tile_set.points(letter) if tile_set else printed_value(rng, letter)
        tiles[row, col] = Tile(letter, value, foot, foot + leans[row, col], rng.normal(0, slack * 60 * knock))
    return tiles


def draw_tiles(rng: Rng, board: EmptyBoard, style: TileStyle, tiles: Sequence[Tile]) -> Image:
    shape, shading = _face_shape(rng, style)
    feet = [_footprint(style, tile) for tile in tiles]
    image = paint.shade(board.image, _shadows(rng, feet))
    # A tile's side is in its own shade, and takes up the colour of the board below it.
    side = (style.colour + (board.plain - style.colour) * rng.uniform(0, 0.6) ** 2) * rng.uniform(0.45, 1.1)
    flank = rng.uniform(0.75, 1.2)
    for tile, foot in zip(tiles, feet, strict=True):
        outline = _swept(foot, tile.face - tile.foot)
        paint.fill(image, outline, side * rng.uniform(0.94, 1.06))
        edge = foot[[0, 7] if tile.face[0] > tile.foot[0] else [3, 4]]
        paint.fill(image, _swept(edge, tile.face - tile.foot), side * flank)
        paint.fill(board.outline, outline, 255)
    grain = pick(rng, [0.008, 0.015, 0.03, 0.06]) if style.wooden else 0.004
    relief = rng.normal(0, 0.7, 2) if chance(rng, 0.3) else None
    glint = _glint(rng, style) if chance(rng, 0.15) else None
    borrowed = rng.uniform(0.7, 1.15) * np.exp(rng.normal(0, 0.1, 3)) if chance(rng, 0.08) else 1
    worn_share, glossy_share = (rng.uniform(0.1, 0.7) * chance(rng, odds) for odds in (0.25, 0.12))
    for tile in tiles:
        tint = style.colour * (1 + style.variation * (rng.normal() + rng.normal(0, 0.25, 3)))
        if style.wooden and chance(rng, 0.02):
            tint = tint * np.array([0.65, 0.75, 0.88])
        if chance(rng, 0.2):
            tint = tint * borrowed  # from another set
        texture = shading * (1 + grain * paint.grain(rng, _SPRITE, _SPRITE))
        face: Floats = (texture[..., None] * tint).astype(np.float32)
        ink = _ink(rng, style, tile)
        if chance(rng, worn_share):
            ink = wear.worn(rng, ink)
        if relief is not None:
            stamp(face, ink * 0.4, _MIDDLE + relief * 1.5, tint * 1.3)
        stamp(face, ink * rng.uniform(0.85, 1), (_MIDDLE, _MIDDLE), style.ink)
        if tile.letter == "?" and style.blank_mark == "sticker":
            wear.add_sticker(rng, face, style.half, board.plain)
        if chance(rng, glossy_share):
            wear.add_sheen(rng, face, ink)
        if glint is not None and chance(rng, 0.6):
            stamp(face, glint * rng.uniform(0.2, 1), (_MIDDLE, _MIDDLE), 255.0)
        centre = to_canvas(tile.face)
        whole = np.floor(centre) + 0.5
        pose: Floats = cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE), tile.degrees, 1)
        pose[:, 2] += centre - whole
        face, alpha = (cv2.warpAffine(layer, pose, (_SPRITE, _SPRITE)) for layer in (face, shape))
        stamp(image, alpha, whole, np.clip(face, 0, 255))
    return image


def _glint(rng: Rng, style: TileStyle) -> Floats:
    """The lamp, caught on one edge of a glossy tile."""
    drawn = np.zeros((_SPRITE, _SPRITE), np.uint8)
    edge = np.array([[rng.uniform(-0.9, 0.5), 0.9], [0.85, 0.9]])[:, :: pick(rng, [1, -1])]
    paint.stroke(drawn, _MIDDLE + edge * style.half * rng.choice([-1, 1], 2), 255, rng.uniform(1, 3))
    return cv2.GaussianBlur(drawn, (0, 0), 0.8) / np.float32(255)


def _footprint(style: TileStyle, tile: Tile) -> Floats:
    cos, sin = np.cos(np.radians(tile.degrees)), np.sin(np.radians(tile.degrees))
    (x, y), cut = style.half - 0.6, style.corner * 0.6
    top = np.array([(-x, cut - y), (cut - x, -y), (x - cut, -y), (x, cut - y)])
    points: Floats = to_canvas(tile.foot) + np.vstack([top, -top]) @ np.array([[cos, -sin], [sin, cos]])
    return points


def _swept(outline: Floats, squares: Floats) -> Floats:
    return cv2.convexHull(np.concatenate([outline, outline + squares * UNIT], dtype=np.float32))[:, 0]


def _shadows(rng: Rng, feet: Sequence[Floats]) -> Floats:
    gain = np.ones((CANVAS // 2, CANVAS // 2), np.float32)
    contact = (np.zeros(2), rng.uniform(0.6, 1.6), pick(rng, [rng.uniform(0, 0.3), rng.uniform(0.1, 0.8)]))
    lamp = (rng.normal(0, pick(rng, [0.04, 0.08, 0.2]), 2), rng.uniform(0.7, 3), 0.7 * rng.random() ** 1.5)
    for throw, softness, depth in (contact, lamp):
        mask = np.zeros(gain.shape, np.uint8)
        for foot in feet:
            paint.fill(mask, _swept(foot, throw) / 2 - 0.25, 255)
        gain *= 1 - np.float32(depth / 255) * cv2.GaussianBlur(mask, (0, 0), softness)
    return gain


def _face_shape(rng: Rng, style: TileStyle) -> tuple[Floats, Floats]:
    """A rounded rectangle's alpha, and the light on its bevel."""
    xy = np.stack(np.meshgrid(*[np.arange(_SPRITE) - _MIDDLE] * 2), axis=-1)
    beyond = np.abs(xy) - (style.half - style.corner)
    depth = style.corner - np.linalg.norm(np.maximum(beyond, 0), axis=-1) - np.minimum(beyond.max(axis=-1), 0)
    bevel = np.clip(1 - depth / rng.uniform(1.2, 4), 0, 1)
    slope_y, slope_x = np.gradient(depth)
    light = rng.normal(0, 0.13, 2)
    shading = 1 + bevel * (slope_x * light[0] + slope_y * light[1] - style.rim * bevel)
    return np.clip(depth + 0.5, 0, 1).astype(np.float32), shading.astype(np.float32)


def _ink(rng: Rng, style: TileStyle, tile: Tile) -> Floats:
    typeface = pick(rng, style.typefaces)
    if tile.letter == "?":
        ink = draw_mark(rng, style.blank_mark, _SPRITE)
        if style.value_height and chance(rng, 0.05):
            stamp(ink, text_alpha(typeface.font, "0", style.value_height, 13), _MIDDLE + style.value_at, 1.0)
        return ink
    ink = np.zeros((_SPRITE, _SPRITE), np.float32)
    glyph, letter_at = typeface.glyph(rng, tile.letter), style.letter_at + rng.normal(0, 0.5, 2)
    headroom = style.half[1] - 2 + letter_at[1] - len(glyph) / 2 + np.argmax(glyph.max(axis=1) > 0.3)
    letter_at[1] -= min(headroom, 0)  # an accent stays on its tile
    stamp(ink, glyph, _MIDDLE + letter_at, 1.0)
    if style.value_height:
        digits = typeface.digits(tile.value, style.value_height)
        value_at = style.value_at - np.array([2.0 * np.sign(style.value_at[0]) * (tile.value > 9), 0])
        if style.value_gap is not None:
            # Tucked in as far as the letter's foot allows, as under the arm of an F or a Y.
            foot = np.flatnonzero(glyph[len(glyph) * 5 // 8 :].max(axis=0) > 0.3)
            clear = (
                max(foot, default=0)
                - glyph.shape[1] / 2
                + style.value_gap
                + (digits.max(axis=0) > 0.3).sum() / 2
            )
            drop = typeface.cap_height / 2 + style.value_height * rng.uniform(-0.3, 0.3)
            value_at = np.minimum(
                letter_at + np.array([clear + rng.uniform(0, 3), drop]), np.abs(value_at) + 2
            )
        stamp(ink, digits, _MIDDLE + value_at, 1.0)
    else:
        tile.value = 0
    return ink
