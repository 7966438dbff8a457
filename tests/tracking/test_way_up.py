"""Which way up an opening lies, when some looks at it mislead."""

import numpy as np

from companion.rules import TILE_SETS
from companion.tracking.proposals import Position
from companion.tracking.seeing.way_up import WayUp
from companion.vision import Reader
from tests.tracking.script import HUMAN
from tests.tracking.stage import GRID, picture, reader

START = Position("one", TILE_SETS["en"])


def misled(monkeypatch, way_up, board, way, lead, known):
    """One look whose letters say `way`."""
    with monkeypatch.context() as patch:
        patch.setattr(Reader, "way_evidence", lambda *_: lead * (np.eye(8)[way] - 1))
        return way_up.righted(board, START, known, unmoved=True)


def is_upright(board):
    return np.abs(board.grid.corners - GRID.corners).max() < 8


def upright(number):
    board = reader().find(picture(number))
    return board.righted(int(reader().way_evidence(board).argmax()))


def test_a_weak_look_does_not_turn_an_opening_that_a_clear_one_righted(monkeypatch):
    way_up = WayUp(reader())
    board = misled(monkeypatch, way_up, upright(1), 0, 20, {})
    assert is_upright(misled(monkeypatch, way_up, board, 2, 5, HUMAN))
    assert not is_upright(misled(monkeypatch, way_up, board, 2, 30, HUMAN))


def test_a_heap_that_looked_mirrored_does_not_mirror_the_game(monkeypatch):
    way_up = WayUp(reader())
    assert misled(monkeypatch, way_up, upright(3), 4, 20, {}).grid.is_mirrored
    assert is_upright(misled(monkeypatch, way_up, upright(1), 0, 20, {}))
