import cv2
import numpy as np

from companion.rules import TILE_SETS, TileSet
from companion.vision.alphabet import unreadable_letters, unreadable_notice
from companion.vision.flatten import flat_point
from tests.tracking.stage import BOARDS, picture, reader

ENGLISH = TILE_SETS["en"].entries
WITH_CARON = TileSet("with Ř", (*ENGLISH, ("Ř", 2, 1)))
RS = sorted(square for square, tile in BOARDS[-1].items() if tile == "R")


def test_the_letters_that_were_never_learnt_are_named():
    nordic = TileSet("Nordic", (*ENGLISH, ("Å", 2, 4), ("Æ", 1, 6), ("Ø", 2, 5), ("Þ", 0, 0)))
    assert unreadable_letters(nordic) == ("Æ", "Ø")
    assert "letters Æ and Ø" in str(unreadable_notice(nordic))
    assert unreadable_notice(TILE_SETS["pl"]) is None


def test_once_one_such_tile_is_named_its_twins_are_known():
    board = reader().find(picture(-1))
    named, twin, *plain = RS
    for square in (named, twin):
        x, y = np.round(flat_point(board.faces[square])).astype(int).tolist()
        ink = np.argwhere(board.flat[y - 16 : y, x - 14 : x + 8].max(axis=-1) < 110)
        top, left = (ink.min(axis=0) + np.array([y - 16, x - 14])).tolist()
        cv2.line(board.flat, (left + 5, top - 4), (left + 11, top - 6), (30, 30, 30), 2, cv2.LINE_AA)
    assert {twin, *plain} <= set(reader().read_survey(board, WITH_CARON).unsure)
    reading = reader().read_survey(board, WITH_CARON, {named: "Ř", plain[0]: "R"})
    assert [reading.tiles[square] for square in RS] == ["Ř", "Ř", *"R" * len(plain)]
    assert not reading.unsure
