"""What the preview shows and says."""

from dataclasses import replace

import cv2
import numpy as np

from companion.tracking import Tracker
from companion.tracking.seeing.looks import Looker
from companion.vision import Reader
from companion.vision.layout import Kind
from tests.tracking.stage import BOARDS, GRID, HUMAN, Stage, picture, reader


def view_of(image):
    tracker = Tracker(reader())
    for step in range(5):
        assert tracker.see_frame(image, step / 5, None) == []
    return tracker.view


def test_a_well_placed_camera_gets_no_advice():
    view = view_of(picture(3))
    assert (view.state, view.advice) == ("clear", ())
    assert np.abs(view.corners - GRID.corners).max() < 6


def test_the_advice_names_what_to_fix():
    assert "light" in " ".join(view_of(picture(3) // 5).advice)


def test_the_preview_is_cropped_to_the_board():
    stage = Stage().wait(1)
    height, width = cv2.imdecode(np.frombuffer(stage.tracker.preview(stage.board()), np.uint8), 1).shape[:2]
    assert width / height < 1.25 < stage.board().shape[1] / stage.board().shape[0]


def test_corners_set_by_hand_stand_in_for_the_finder(monkeypatch):
    monkeypatch.setattr("companion.vision.reader.guess_grids", lambda *_: iter(()))
    stage = Stage(down=HUMAN).wait(3)
    assert (stage.tracker.view.state, stage.pending) == ("no-board", None)
    stage.tracker.set_corners((np.roll(GRID.corners, 1, axis=0) + 5) / stage.board().shape[1::-1])
    assert stage.wait(2).pending == "HUMAN"


def test_corners_set_by_hand_that_stop_fitting_score_nothing():
    stage = Stage()
    stage.tracker.set_corners(GRID.corners / stage.board().shape[1::-1])
    stage.wait(2).shift, stage.down = (140, 60), set(HUMAN)
    assert (stage.wait(12).tracker.view.state, stage.proposals) == ("no-board", [])
    assert "set by hand" in stage.tracker.view.advice[0]


def test_a_camera_that_mirrors_is_read():
    stage = Stage().show(cv2.flip(picture(0), 1), 2).show(cv2.flip(picture(3), 1), 12)
    assert stage.table.game.board.tiles == BOARDS[3]


def test_a_grid_that_fits_much_worse_than_it_did_is_looked_for_afresh(monkeypatch):
    looker = Looker(reader())
    found = looker.survey(picture(1), None, steady=True)
    kinds = found.kinds.copy()
    kinds[2, :] = np.eye(len(Kind))[Kind.PREMIUM]
    monkeypatch.setattr(Reader, "survey", lambda *_, **__: replace(found, kinds=kinds))
    monkeypatch.setattr(Reader, "find", lambda *_, **__: found)
    assert replace(found, kinds=kinds).is_board
    assert looker.survey(picture(1), found.grid, steady=True) is found
