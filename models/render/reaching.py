"""Pairs of thumbnails for the arm net: a table a moment ago, and the same table with people over it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.tracking.seeing.arms import PIXELS, STRIDE
from companion.vision.flatten import box
from companion.vision.layout import PREMIUM, SIZE, Floats, Image, project
from models.render import paint
from models.render.paint import Rng, chance, near, pick

SIDE = 72  # pixels
_FINE = 2  # everything is drawn this much larger, and shrunk
_DRAWN = SIDE * _FINE
_SKINS = ["e8b898", "d8a080", "c08868", "a87050", "704830", "f0c8b0", "482c20", "e0a090", "583828"]
_WOODS = ["a07040", "684028", "d8c8a8", "b89060", "e0c090", "402818", "e8e8e0", "f0e8c8"]


@dataclass
class Pair:
    before: Image
    now: Image
    # For each cell of the net's answer: arm, fingertip, change, and the way to the shoulder (x, y).
    truth: Floats


@dataclass
class _Arm:
    tip: Floats
    way: Floats
    limbs: list[tuple[Floats, float, Floats]]  # a path, a width and a colour
    sleeve: tuple[Floats, float]


def _colour(rng: Rng) -> Floats:
    return near(rng, pick(rng, _WOODS), 14) if chance(rng, 0.55) else paint.any_colour(rng)


def _view(rng: Rng) -> Floats:
    """From board coordinates to the drawing."""
    squash = pick(rng, [1, rng.uniform(0.8, 1), rng.uniform(0.42, 0.8)])
    turn = pick(rng, [rng.normal(0, 0.07), rng.uniform(0, 7)])
    spin = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    corners = box(-1, -1, 1, 1) @ spin * SIZE / 2
    corners = corners * [1, squash] / (1 - corners[:, 1:] * (1 - squash + 0.1) / 22)
    corners *= 4 * SIZE / cv2.arcLength(corners.astype(np.float32), True) * PIXELS * _FINE
    corners = corners * rng.uniform(0.85, 1.15) + _DRAWN / 2 + rng.uniform(-40, 40, 2)
    return cv2.getPerspectiveTransform(box(0, 0, SIZE, SIZE), corners.astype(np.float32))


def _table(rng: Rng) -> Image:
    table = np.full((_DRAWN, _DRAWN, 3), _colour(rng), np.uint8)
    for _ in range(pick(rng, [0, 0, 2, 8])):
        shape = paint.star(pick(rng, [2, 9]), rng.uniform(4, 25), 1) @ rng.normal(0, 0.8, (2, 2))
        paint.fill(table, rng.uniform(0, _DRAWN, 2) + shape, _colour(rng))
    bumps = pick(rng, [(3, 40), (40, 3), (30, 30)])
    return paint.shade(table, 1 + rng.uniform(0, 0.12) * paint.smooth_field(rng, bumps, (_DRAWN, _DRAWN)))


def _words(rng: Rng, count: int, most: int = 8) -> Image:
    laid = np.zeros((SIZE, SIZE), bool)
    for _ in range(count):
        row, col = rng.integers(0, SIZE, 2)
        (laid if chance(rng, 0.5) else laid.T)[row, col : col + rng.integers(1, most)] = True
    return laid


def _boards(rng: Rng) -> tuple[Image, Image, Image]:
    """At five pixels a square: before, after, and the squares that differ."""
    bare = np.full((SIZE, SIZE, 3), _colour(rng), np.float32)
    inks = np.array([paint.any_colour(rng) for _ in range(4)])
    bare[PREMIUM] = inks[rng.integers(4, size=PREMIUM.sum())]
    tiles = _colour(rng) * rng.normal(1, 0.04, (SIZE, SIZE, 1))
    old, differ = _words(rng, int(rng.integers(26))), _words(rng, pick(rng, [0, 0, 1]), pick(rng, [2, 8]))
    lines, letters = np.ones((5, 5)), np.ones((5 * SIZE, 5 * SIZE))
    lines[0] = lines[:, 0] = rng.uniform(0.6, 1.25)
    marks = np.kron(np.ones((SIZE, SIZE)), np.pad(np.ones((3, 3)), 1)) * (rng.random(letters.shape) < 0.5)
    letters -= marks * rng.uniform(0.3, 0.8) * (1 if tiles.mean() > 90 else -2)

    def drawn(laid: Image) -> Image:
        big = np.where(laid[..., None], tiles, bare).repeat(5, 0).repeat(5, 1)
        shading = np.where(laid.repeat(5, 0).repeat(5, 1), letters, 1) * np.tile(lines, (SIZE, SIZE))
        return np.asarray(np.clip(big * shading[..., None], 0, 255).astype(np.uint8))

    return drawn(old), drawn(old ^ differ), differ.astype(np.uint8).repeat(5, 0).repeat(5, 1) * 255


def _laid_on(table: Image, board: Image, view: Floats) -> Image:
    to_drawing = view @ np.diag([0.2, 0.2, 1])
    return cv2.warpPerspective(
        board, to_drawing, (_DRAWN,) * 2, table.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )


def _arm(rng: Rng) -> _Arm:
    bearing, unit = rng.uniform(0, 2 * np.pi), PIXELS * _FINE * np.exp(rng.uniform(-0.3, 0.75))
    way = np.array([np.cos(bearing), np.sin(bearing)])
    tip = rng.uniform(2, _DRAWN - 2, 2)
    axes = np.array([way, pick(rng, [1, -1]) * way[::-1] * [-1, 1]]) * unit
    skin = near(rng, pick(rng, _SKINS), 6) * rng.uniform(0.8, 1.1)
    aside, palm = rng.uniform(-0.3, 1.4), rng.uniform(2.6, 4.6)
    wrist, elbow = (palm + 2, aside + rng.normal(0, 0.2)), np.array([24, rng.normal(0, 1.5)])
    limbs = [
        ([wrist, elbow], rng.uniform(2, 2.9), skin),
        ([(palm, aside), wrist], rng.uniform(2.8, 3.6), skin),
    ]
    limbs.append(([(0.3, 0), (palm / 2, rng.normal(0, 0.3)), (palm, aside / 3)], 0.8, skin))
    for side in (-1, 0.7, 1.3, 2.1):  # the other fingers may be curled out of sight
        if chance(rng, 0.65):
            end = (rng.uniform(0.4, palm), (side + aside / 2) * rng.uniform(0.7, 1.5))
            limbs.append(([end, (palm + 0.5, aside + side * 0.6)], rng.uniform(0.7, 1), skin))
    start, width = pick(rng, [30, *rng.uniform(palm + 4, 14, 4)]), rng.uniform(2.6, 4.6)
    for _ in range(pick(rng, [1, 1, 2, 3])):  # a watch or a cuff, then the sleeve
        cloth = rng.uniform(10, 230, 3) * pick(rng, [1, 1, 0.25]) if chance(rng, 0.8) else _colour(rng)
        limbs.append(([(start, aside), elbow * 2], width, cloth))
        sleeve, start, width = (start, width), start + rng.uniform(1, 3.5), width * rng.uniform(1, 1.15)
    placed = [(tip + np.array(path) @ axes, wide * unit, colour) for path, wide, colour in limbs]
    return _Arm(tip, way, placed, (tip + np.array([(sleeve[0] - 2, aside), elbow * 2]) @ axes, width * unit))


def _outline(arm: _Arm) -> Image:
    mask = np.zeros((_DRAWN, _DRAWN), np.uint8)
    for path, width, _ in arm.limbs:
        paint.stroke(mask, path, 255, width)
    return mask


def _with_arm(rng: Rng, image: Image, arm: _Arm, mask: Image) -> Image:
    layer, edge = image.copy(), rng.uniform(0.55, 1)
    for path, width, colour in arm.limbs:
        paint.stroke(layer, path, colour * edge, width + 1)
        paint.stroke(layer, path, colour, width * 0.65)
    knit = np.zeros_like(mask)
    paint.stroke(knit, arm.sleeve[0], 1, arm.sleeve[1])
    folds = paint.smooth_field(rng, pick(rng, [(12, 12), (50, 50), (4, 40), (40, 4)]), mask.shape)
    layer = paint.shade(layer, 1 + folds * (0.04 + knit * np.float32(rng.uniform(0, 0.25))))
    smear = (1 + rng.integers(0, pick(rng, [1, 2, 7]), 2)).tolist()
    alpha = cv2.blur(mask, smear).astype(np.float32) / 255
    return cv2.blendLinear(cv2.blur(layer, smear), image, alpha, 1 - alpha)


def _head(rng: Rng, over: _Arm | None = None) -> Image:
    """Somebody who leans in hides their own arm, up to the wrist or the knuckles."""
    mask, bearing = np.zeros((_DRAWN, _DRAWN), np.uint8), rng.uniform(0, 7)
    axes = rng.uniform(20, 42) * rng.uniform(0.85, 1.15, 2)
    middle = _DRAWN / 2 + rng.uniform(45, 95) * np.array([np.cos(bearing), np.sin(bearing)])
    if over:
        middle = over.tip + over.way * (axes.mean() + rng.uniform(6, 65)) + rng.normal(0, 8, 2)
    return cv2.ellipse(mask, (middle.tolist(), (2 * axes).tolist(), 0), 255, -1)


def _with_people(rng: Rng, image: Image, arms: list[_Arm], heads: list[Image]) -> tuple[Image, list[Image]]:
    masks = [_outline(arm) for arm in arms]
    shade: Image = np.zeros((_DRAWN, _DRAWN), np.uint8)
    casters = [*masks, *(_outline(_arm(rng)) for _ in range(chance(rng, 0.25)))]
    for mask in [*casters, *heads, *(_head(rng) for _ in range(chance(rng, 0.25)))]:
        cast = np.column_stack([np.eye(2), rng.normal(0, pick(rng, [3, 14]), 2)])
        shade = cv2.max(shade, cv2.warpAffine(mask, cast, shade.shape, borderMode=cv2.BORDER_REPLICATE))
    shade = cv2.blur(shade, (int(rng.integers(1, 9)),) * 2)
    depth = rng.uniform(0.1, 0.75) * rng.normal(1, 0.04, 3) / 255
    image = paint.shade(image, 1 - shade[..., None] * depth.astype(np.float32))
    for arm, mask in zip(arms, masks, strict=True):
        image = _with_arm(rng, image, arm, mask)
    return image, masks


def _with_heads(rng: Rng, before: Image, now: Image, heads: list[Image]) -> tuple[Image, Image]:
    for head in heads:
        hair = np.full_like(now, near(rng, pick(rng, ["302018", "101010", "604020", "c0a060", "a0a0a0"])))
        hair = paint.shade(hair, 1 + 0.2 * paint.smooth_field(rng, pick(rng, [(60, 8), (8, 60)]), head.shape))
        sway = np.column_stack([np.eye(2), rng.normal(0, pick(rng, [1, 3, 8, 60]), 2)])
        earlier = cv2.warpAffine(head, sway, head.shape, borderMode=cv2.BORDER_REPLICATE)
        before, now = cv2.copyTo(hair, earlier, before), cv2.copyTo(hair, head, now)
    return before, now


def _developed(rng: Rng, image: Image, light: Floats, noise: float) -> Image:
    small = cv2.resize(image, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    if chance(rng, 0.25):
        small = cv2.GaussianBlur(small, (3, 3), rng.uniform(0.3, 0.8))
    exposure = np.exp(rng.normal(0, pick(rng, [0.01, 0.15])) + rng.normal(0, pick(rng, [0.005, 0.04]), 3))
    if chance(rng, 0.08):  # a flickering lamp's bands
        exposure = (
            exposure
            * (1 + 0.15 * np.sin(np.arange(SIDE) / rng.uniform(1, 4) + rng.uniform(0, 7)))[:, None, None]
        )
    grain = rng.standard_normal(small.shape, np.float32) * noise
    return np.asarray(np.clip(small * light * exposure + grain, 0, 255).astype(np.uint8))


def _cells(mask: Image) -> Floats:
    return cv2.resize(mask, (SIDE // STRIDE,) * 2, interpolation=cv2.INTER_AREA) / np.float32(255)


def random_pair(rng: Rng) -> Pair:
    table, view, (old, new, differ) = _table(rng), _view(rng), _boards(rng)
    before, nothing = _laid_on(table, old, view), np.zeros((_DRAWN, _DRAWN), np.uint8)
    if chance(rng, 0.12):  # the board is turned or knocked
        pose = cv2.getRotationMatrix2D((SIZE / 2, SIZE / 2), rng.normal(0, pick(rng, [2, 60])), 1)
        pose[:, 2] = pose[:, 2] + pick(rng, [1, -1]) * rng.uniform(0.3, 1.2, 2)
        view, differ = view @ np.vstack([pose, [0, 0, 1]]), np.full_like(differ, 255)
    now, changed = _laid_on(table, new, view), _laid_on(nothing, differ, view)
    if chance(rng, 0.08):  # a thing is put down or taken away
        thing = project(view, rng.uniform(0, SIZE, 2) + paint.star(pick(rng, [2, 9]), rng.uniform(1, 3), 1))
        paint.fill(pick(rng, [before, now]), thing, _colour(rng))
        paint.fill(changed, thing, 255)
    if chance(rng, 0.15):  # a hand at rest counts as part of the table
        resting, seed = [_arm(rng)], int(rng.integers(2**31))
        before, now = (
            _with_people(np.random.default_rng(seed), each, resting, [])[0] for each in (before, now)
        )
        changed = cv2.subtract(changed, _outline(resting[0]))
    arms = [_arm(rng) for _ in range(pick(rng, [0, 0, 1, 1, 1, 1, 1, 2]))]
    heads = [_head(rng, pick(rng, [None, *arms, *arms, *arms])) for _ in range(chance(rng, 0.45))]
    earlier = [_arm(rng) for _ in range(chance(rng, 0.12))]
    if arms and chance(rng, 0.12):  # the same arm, on its way in
        back = arms[0].way * rng.uniform(15, 70)
        limbs = [(path + back, width, colour) for path, width, colour in arms[0].limbs]
        earlier = [replace(arms[0], limbs=limbs)]
    before, gone = _with_people(rng, before, earlier, heads)
    now, masks = _with_people(rng, now, arms, heads)
    before, now = _with_heads(rng, before, now, heads)
    for head in heads:
        masks, changed = [cv2.subtract(mask, head) for mask in masks], cv2.subtract(changed, head)
    shake = np.column_stack([np.eye(2), rng.normal(0, pick(rng, [0.05, 0.3, 0.8]), 2)])
    before = cv2.warpAffine(before, shake, nothing.shape, borderMode=cv2.BORDER_REPLICATE)

    truth = np.zeros((SIDE // STRIDE, SIDE // STRIDE, 5), np.float32)
    centres = (np.stack(np.meshgrid(*[np.arange(SIDE // STRIDE)] * 2), axis=-1) + 0.5) * STRIDE * _FINE
    truth[..., 2] = np.max([_cells(mask) for mask in (changed, *gone)], axis=0)
    for arm, cover in zip(arms, map(_cells, masks), strict=True):
        heat = np.exp(-((centres - arm.tip) ** 2).sum(axis=-1) / 60)
        truth[..., 0] = np.maximum(truth[..., 0], cover)
        truth[..., 1] = np.maximum(truth[..., 1], heat * ((heat * cover).max() > 0.1))
        truth[..., 2] *= 1 - cover
        truth[(cover > 0.3) | (heat > 0.3), 3:] = arm.way
    light = np.exp(paint.smooth_field(rng, (3, 3), (SIDE, SIDE)) * rng.uniform(0, 0.4))[..., None]
    light = light * pick(rng, [1, 1, rng.uniform(0.25, 1)]) * np.exp(rng.normal(0, 0.08, 3))
    noise = pick(rng, [0.4, 1, 2.5])
    return Pair(_developed(rng, before, light, noise), _developed(rng, now, light, noise), truth)
