"""Reads the faces of the tiles that the survey found."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from companion.rules import TileSet
from companion.vision import layout
from companion.vision.flatten import flat_point
from companion.vision.layout import BLANK_CLASS, LETTERS, NO_TILE_CLASS, Floats, Image
from companion.vision.networks import Network, softmax

_VALUE_FLOOR = 0.12  # old editions print other values, so a digit may support a letter but never veto it
_FREQUENCY_POWER = 0.5  # staged boards do not follow the bag, so its counts are half trusted
_FOREIGN_ACCENT = 0.5  # in a set with no Ç, what looks like one is a C with its value close by
_PERHAPS_TURNED = 0.3  # a tile less likely than this to be upright is also read the way it seems to lie
_TURNED_PRIOR = 0.1  # odds: turned tiles are rarer at a table than in training
_CLOSER_LOOK_BELOW = 0.97
# Shifts in squares, and a zoom: the views that are averaged for a tile that one view leaves in doubt.
_VIEWS = ((0.035, 0.035, 1.0), (-0.035, 0.035, 0.95), (0.035, -0.035, 1.05), (-0.035, -0.035, 1.0))


@dataclass(frozen=True)
class Faces:
    letters: Floats  # for each face, a probability for each of the set's letters, given that it has one
    sorts: Floats  # for each face, the probabilities of no tile, a blank and a letter
    valued: Floats  # for each face, the probability that a value is printed on it


def crop(grey: Image, face: Floats, turn: int = 0, zoom: float = 1.0) -> Image:
    step = zoom * layout.CROP_SQUARES * layout.FLAT_PIXELS / layout.CROP_PIXELS
    cos, sin = ((step, 0.0), (0.0, step), (-step, 0.0), (0.0, -step))[turn]
    (x, y), middle = flat_point(face).tolist(), (layout.CROP_PIXELS - 1) / 2
    pose = np.array([[cos, -sin, x - middle * (cos - sin)], [sin, cos, y - middle * (sin + cos)]])
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (layout.CROP_PIXELS,) * 2
    return cv2.warpAffine(grey, pose, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


@lru_cache(maxsize=16)
def _classes(tile_set: TileSet) -> tuple[Floats, Floats, Floats]:
    """For each letter of a set: the net's classes that may stand for it, its printed value and its prior.

    A letter that the net never learnt, such as É, shares the classes of its base letter, accented or not.
    """
    bases = np.array([unicodedata.normalize("NFD", letter.replace("Ł", "L"))[0] for letter in LETTERS])
    foreign = ~np.isin(LETTERS, tile_set.letters)
    stands_for = np.zeros((len(LETTERS), len(tile_set.letters)), np.float32)
    for index, letter in enumerate(tile_set.letters):
        if letter in LETTERS:
            stands_for[foreign & (bases == letter), index] = _FOREIGN_ACCENT
            stands_for[LETTERS.index(letter), index] = 1
        else:
            kin = bases == unicodedata.normalize("NFD", letter)[0]
            stands_for[:, index] = kin if kin.any() else 0.3
    values = np.array([min(tile_set.points(letter), layout.VALUE_CLASSES - 1) for letter in tile_set.letters])
    counts = np.array([tile_set.count(letter) for letter in tile_set.letters])
    return stands_for, values, np.maximum(counts, 0.3) ** _FREQUENCY_POWER


def read_faces(net: Network, flat: Image, faces: Floats, tile_set: TileSet) -> Faces:
    if not len(faces):
        return Faces(np.zeros((0, len(tile_set.letters))), np.zeros((0, 3)), np.zeros(0))
    grey = cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY)
    classes, values, turns = map(softmax, net(np.stack([crop(grey, face) for face in faces])))
    lettered = classes[:, :BLANK_CLASS].sum(axis=1) > 0.5
    lying = np.where(lettered & (turns[:, 0] < _PERHAPS_TURNED), turns[:, 1:].argmax(axis=1) + 1, 0)
    for index in np.flatnonzero(
        (lying > 0) | (_doubt(_faces(classes, values, tile_set)) > 1 - _CLOSER_LOOK_BELOW)
    ):
        views = [crop(grey, faces[index] + (x, y), lying[index], zoom) for x, y, zoom in _VIEWS]
        class_views, value_views, turn_views = map(softmax, net(np.stack(views)))
        first = 1 / (len(_VIEWS) + 1)
        if lying[index]:
            upright = turn_views[:, 0].mean()
            turned = _TURNED_PRIOR * turns[index, lying[index]] * upright / (1.05 - upright)
            first = turns[index, 0] / (turns[index, 0] + turned)
        classes[index] += (1 - first) * (class_views.mean(axis=0) - classes[index])
        values[index] += (1 - first) * (value_views.mean(axis=0) - values[index])
    return _faces(classes, values, tile_set)


def _doubt(faces: Faces) -> Floats:
    doubt: Floats = faces.sorts[:, 2] * (1 - faces.letters.max(axis=1) * faces.sorts[:, 2])
    return doubt


def _faces(classes: Floats, values: Floats, tile_set: TileSet) -> Faces:
    stands_for, printed, prior = _classes(tile_set)
    shapes = classes[:, :BLANK_CLASS] @ stands_for + 1e-6
    letters = shapes * prior * (values[:, printed] + _VALUE_FLOOR)
    # A logo on a blank often looks most like a letter that this set does not have.
    in_set = classes[:, :BLANK_CLASS] @ stands_for.max(axis=1)
    sorts = np.column_stack([classes[:, NO_TILE_CLASS], classes[:, BLANK_CLASS], in_set])
    sorts /= sorts.sum(axis=1, keepdims=True) + 1e-9
    return Faces(letters / letters.sum(axis=1, keepdims=True), sorts, 1 - values[:, 0])
