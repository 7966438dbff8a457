import contextlib
import itertools
import json

import cv2
import numpy as np
import pytest

from companion.capture import load_picture
from companion.rules import TILE_SETS, Board
from companion.tracking import Tracker
from companion.tracking.proposals import Position
from companion.tracking.tracker import BoardCovered
from companion.vision import NoBoard
from tests.tracking.stage import AXE, GRID, HUMAN, TORCH, Stage, reader, with_hand


def test_each_photo_ends_a_turn_and_an_unchanged_one_is_no_pass():
    stage = Stage(down=HUMAN).photograph().photograph()
    stage.down |= set(AXE[:2])
    stage.photograph().down.add(AXE[2])
    assert stage.photograph().words == ["HUMAN", "AX", "AXE"]
    assert [play["player"] for play in stage.table.summary()["plays"]] == [0, 1, 0]


def test_one_photo_may_show_a_play_lifted_and_another_made():
    stage = Stage(down=HUMAN).photograph()
    stage.down |= set(AXE)
    stage.photograph().down = set(HUMAN + TORCH)
    assert stage.photograph().words == ["HUMAN", "AXE(lifted)", "TORCH"]


def test_a_photo_with_a_hand_in_it_is_refused():
    stage = Stage(down=HUMAN)
    with pytest.raises(NoBoard, match="hand"):
        stage.tracker.see_photo(with_hand(stage.board(), (10, 10), 1), stage.table.position())


@pytest.mark.parametrize(("glimpsed", "flags"), [(AXE, [False] * 3), (AXE[:2], [False, True, True])])
def test_a_refused_photo_still_tells_which_play_came_first(glimpsed, flags):
    stage = Stage(down=HUMAN).photograph()
    stage.down |= set(glimpsed)
    with pytest.raises(NoBoard):
        stage.tracker.see_photo(with_hand(stage.board(), (10, 10), 1), stage.table.position())
    stage.down |= set(AXE + TORCH)
    assert (stage.photograph().words, stage.flags) == (["HUMAN", "AXE", "TORCH"], flags)


def test_a_photo_with_no_board_is_refused():
    stage = Stage()
    with pytest.raises(NoBoard, match="No Scrabble board"):
        stage.tracker.see_photo(np.full((480, 640, 3), 128, np.uint8), stage.table.position())


def test_a_lamps_glare_is_no_hand():
    stage = Stage(down=HUMAN)
    x, y = GRID.corners[1].astype(int).tolist()
    shine = cv2.circle(np.zeros_like(stage.board()), (x - 90, y + 50), 80, (255,) * 3, cv2.FILLED)
    glared = cv2.add(stage.board(), cv2.GaussianBlur(shine, (0, 0), 12))
    (proposal,) = stage.tracker.see_photo(glared, stage.table.position())
    assert (sorted(proposal.play.tiles), proposal.play.needs_review) == (HUMAN, False)


def test_the_last_photo_of_a_recording_counts_even_with_a_hand_far_from_its_play():
    stage = Stage(down=HUMAN)
    with pytest.raises(NoBoard):
        stage.tracker.see_photo(with_hand(stage.board(), (10, 10), 1), stage.table.position())
    (proposal,) = stage.tracker.finish(stage.table.position())
    assert sorted(proposal.play.tiles) == HUMAN


@pytest.mark.parametrize("name", [f"{number}.jpg" for number in range(1, 12)])
def test_a_real_hand_gives_no_play_and_the_real_play_after_it_is_scored(corpus, name):
    before = corpus / json.loads((corpus / "hands" / "index.json").read_text(encoding="utf-8"))[name]["after"]
    frames = json.loads((before.parent / "game.json").read_text(encoding="utf-8"))["frames"]
    index = [frame["image"] for frame in frames].index(before.name)
    after = next(frame for frame in frames[index + 1 :] if frame["event"] == "play")
    position = Position("game", TILE_SETS["en"], Board.from_rows(frames[index]["rows"]).tiles)
    tracker, hand, clock = Tracker(reader()), load_picture(corpus / "hands" / name), itertools.count(0, 0.2)

    def plays(image, seconds):
        seen = (tracker.see_frame(image, next(clock), position) for _ in range(5 * seconds))
        return [each.play for each in itertools.chain(*seen) if getattr(each, "play", None)]

    assert plays(load_picture(before), 2) + plays(hand, 28) == []
    with contextlib.suppress(BoardCovered):
        assert not any(hasattr(each, "play") for each in Tracker(reader()).see_photo(hand, position))
    laid = Board.from_rows(after["rows"]).tiles.keys() - position.tiles.keys()
    assert plays(load_picture(before.parent / after["image"]), 3)[-1].tiles.keys() == laid


def test_an_earlier_turns_photo_sent_again_withdraws_nothing():
    stage = Stage(down=HUMAN).photograph()
    stage.down |= set(AXE)
    stage.photograph().down = set(HUMAN)
    with pytest.raises(NoBoard, match="earlier turn"):
        stage.photograph()
    stage.lamp = 0.95  # a new photo of that position is a play taken back
    assert stage.photograph().words == ["HUMAN", "AXE(lifted)"]
