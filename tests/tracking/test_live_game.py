"""The table as it is, from pixels to the score sheet."""

import cv2
import numpy as np
import pytest

from companion.table import commands
from companion.tracking.proposals import Misread, Revised, Trouble
from tests.table.scenes import do, type_plays
from tests.tracking.stage import AXE, FAR, GRID, HUMAN, NEAR, NETWORKS, OLIVE, QUIT, TORCH, Stage


@pytest.fixture
def stage():
    return Stage().wait(1)


@pytest.fixture
def opened(stage):
    return stage.lay(HUMAN, then=11)


def test_a_play_is_pending_at_once_and_final_after_ten_quiet_seconds(stage):
    stage.lay(HUMAN, then=1)
    assert (stage.pending, stage.words) == ("HUMAN", [])
    assert stage.time - stage.table.summary()["pending"]["shown_at"] < 1
    stage.wait(8)
    assert stage.words == []
    stage.wait(2)
    assert (stage.pending, stage.words, stage.flags) == (None, ["HUMAN"], [False])


def test_a_hand_at_rest_holds_up_only_a_play_beside_it(stage):
    stage.down |= set(HUMAN)
    assert stage.rest_hand((8, 7), 1, seconds=8).pending is None
    assert stage.rest_hand((10, 11), 1, seconds=9).words == ["HUMAN"]
    assert (12, 11) in stage.tracker.view.unseen
    assert "cannot see" in stage.tracker.view.advice[0]


def test_a_hand_over_old_tiles_lifts_nothing(opened):
    opened.rest_hand((6, 5), 1, seconds=20).wait(2)
    assert (opened.words, opened.questions) == (["HUMAN"], {})


def test_a_word_tried_and_taken_back_leaves_no_trace(opened):
    assert opened.lay(AXE, FAR, then=3).pending == "AXE"
    opened.lift(AXE, FAR, then=12)
    assert (opened.pending, opened.words) == (None, ["HUMAN"])


def test_tiles_laid_in_any_order_with_pauses_make_one_play(opened):
    for square in (TORCH[0], TORCH[3], TORCH[1], TORCH[2]):
        opened.lay([square], FAR)
    assert (opened.wait(10).words, opened.flags) == (["HUMAN", "TORCH"], [False, False])


def test_a_long_think_in_mid_word_amends_the_play(opened):
    assert opened.lay(AXE[:2], FAR, then=20).words == ["HUMAN", "AX"]
    assert opened.lay(AXE[2:], FAR).words == ["HUMAN", "AXE"]
    assert opened.table.game.totals == (28, 41)


def test_the_other_players_arm_makes_a_new_play_in_the_same_line(opened):
    opened.lay(AXE[:2], FAR, then=20).lay(AXE[2:], then=11)
    assert (opened.words, opened.flags) == (["HUMAN", "AX", "AXE"], [False] * 3)


def test_more_tiles_with_no_arm_seen_are_a_close_call(opened):
    opened.lay(AXE[:2], FAR, then=20).down.add(AXE[2])
    assert opened.wait(12).flags[-1]


def test_a_tap_ends_the_turn(opened):
    do(opened.lay(AXE[:2], FAR).table, commands.Confirm)
    assert opened.lay(AXE[2:], FAR, then=11).words == ["HUMAN", "AX", "AXE"]


def test_a_quick_reply_makes_the_pending_play_final(stage):
    stage.lay(HUMAN, then=1).lay(AXE, FAR, then=1)
    assert (stage.words, stage.pending) == (["HUMAN"], "AXE")


def test_two_plays_with_a_hand_always_in_view_keep_their_order(opened):
    opened.lay(AXE[:2], FAR).down.add(AXE[2])
    opened.rest_hand((6, 11), FAR, seconds=2).lay(TORCH, then=11)
    assert (opened.words, opened.flags) == (["HUMAN", "AXE", "TORCH"], [False] * 3)


@pytest.mark.parametrize(("rules", "to_move"), [("box", 1), ("naspa", 0)])
def test_a_final_play_that_is_lifted_is_withdrawn(rules, to_move):
    stage = Stage(rules).wait(1).lay(HUMAN).lay(AXE, FAR, then=11).lift(AXE, FAR)
    assert stage.words == ["HUMAN", "AXE(lifted)"]
    assert (stage.table.game.totals, stage.table.game.to_move) == ((28, 0), to_move)


def test_a_play_challenged_off_is_not_scored_again_while_it_lies_there(opened):
    do(opened.lay(AXE, FAR, then=11).table, commands.Challenge)
    do(opened.table, commands.GiveVerdict, False)
    assert (opened.wait(12).words, opened.pending) == (["HUMAN", "AXE(lifted)"], None)
    assert opened.lift(AXE, FAR).lay(TORCH).pending == "TORCH"


@pytest.mark.parametrize(
    "upset",
    [{"shift": (14, -9), "degrees": 2}, {"shift": (45, 0)}, {"degrees": 90}, {"degrees": 180}, {"lamp": 0.5}],
    ids=str,
)
def test_a_bump_a_turn_or_a_lamp_changes_nothing(opened, upset):
    vars(opened).update(upset)
    assert (opened.wait(3).words, opened.pending, opened.questions) == (["HUMAN"], None, {})
    opened.down |= set(AXE)
    assert (opened.wait(12).words, opened.flags) == (["HUMAN", "AXE"], [False, False])


def test_tiles_may_face_the_other_player(opened):
    opened.upside_down = AXE + TORCH
    opened.lay(AXE, FAR, then=11).lay(TORCH, then=11)
    assert (opened.words, opened.table.summary()["plays"][1]["at"]) == (["HUMAN", "AXE", "TORCH"], "9F")


def test_play_goes_on_with_a_row_out_of_the_picture(opened):
    opened.shift = (
        0,
        len(opened.board()) - GRID.corners[:, 1].min(where=GRID.corners[:, 1] > 400, initial=1e4) + 35,
    )
    assert (opened.wait(8).lay(AXE, FAR, then=11).words, opened.flags) == (["HUMAN", "AXE"], [False, False])
    assert (14, 7) in opened.tracker.view.unseen


def test_seats_stay_put_when_the_board_is_turned(opened):
    opened.lay(AXE, FAR, then=11).lay(TORCH, then=11).degrees = 180
    opened.wait(3).lay(QUIT, then=11)
    assert [play["player"] for play in opened.table.summary()["plays"]] == [0, 1, 0, 0]


def test_a_swaying_shadow_is_no_arm_and_delays_nothing(stage):
    arms = []
    stage.tracker.on_seen = lambda seen, position: arms.extend(seen.observation.arms)
    for step in range(30):
        stage.down = set(HUMAN if step > 20 else ())
        shade = np.ones(stage.board().shape, np.float32)
        cv2.circle(shade, (300 + 12 * step, 700), 330, (0.6,) * 3, cv2.FILLED)
        stage.show((stage.board() * cv2.blur(shade, (31, 31))).astype(np.uint8), 0.2)
    assert (stage.pending, arms) == ("HUMAN", [])


def test_plays_made_while_the_camera_was_covered_are_split_and_flagged(opened):
    opened.show(np.full_like(opened.board(), 8), seconds=5).down.update(AXE, TORCH)
    assert opened.tracker.view.state != "clear"
    opened.wait(12)
    assert (sorted(opened.words), opened.flags) == (["AXE", "HUMAN", "TORCH"], [False, True, True])


def test_the_camera_may_start_on_an_opening_the_wrong_way_up():
    stage = Stage(down=HUMAN)
    stage.degrees = 180
    assert (stage.wait(11).words, stage.flags) == (["HUMAN"], [False])
    assert stage.table.summary()["plays"][0]["at"] == "8D"


def test_a_game_that_starts_on_a_board_in_play_asks_once():
    stage = Stage(down=HUMAN + AXE + TORCH + QUIT + NETWORKS + OLIVE).wait(12)
    (proposal,) = stage.proposals
    assert (proposal.trouble, proposal.tiles.keys()) == (Trouble.UNDERWAY, stage.down)
    stage.down = set()
    assert stage.wait(3).questions == {}


def test_a_new_game_does_not_score_the_last_games_tiles(opened):
    opened.table.new_game(["C", "D"])
    assert (opened.wait(12).words, opened.proposals[-1].trouble) == ([], Trouble.UNDERWAY)


def test_a_typed_play_waits_for_its_tiles_and_absorbs_them(stage):
    type_plays(stage.table, "8D HUMAN")
    assert stage.wait(12).lay(HUMAN, then=12).words == ["HUMAN"]


def test_undone_tiles_are_ignored_until_they_change(opened):
    do(opened.lay(AXE, FAR, then=11).table, commands.Undo)
    assert (opened.wait(25).words, opened.pending) == (["HUMAN"], None)
    assert opened.tracker.view.advice[0].startswith(
        "The camera is ignoring the undone tiles on F9, G9 and H9"
    )
    assert opened.lift(AXE, FAR).lay(AXE, FAR).pending == "AXE"


def test_a_square_that_a_person_set_is_never_disputed(opened):
    do(opened.table, commands.SetSquare, 7, 4, "O")
    opened.lay(AXE, FAR, then=11).lay(TORCH, then=11)
    assert opened.words[0] == "HOMAN"
    assert not any(isinstance(proposal, Misread) for proposal in opened.proposals)


def test_tiles_that_make_no_play_are_described_and_not_scored(opened):
    opened.lay(OLIVE, FAR, then=12)
    assert opened.words == ["HUMAN"]
    assert "must touch a tile" in opened.questions["puzzled"]
    assert opened.lift(OLIVE, FAR).questions == {}


def test_tracking_pauses_while_the_board_is_cleared(opened):
    opened.lay(AXE, FAR, then=11).lift(HUMAN + AXE, then=12)
    assert opened.words == ["HUMAN", "AXE"]
    assert "left the board" in opened.questions["puzzled"]


def test_tracking_stops_when_the_game_is_over(opened):
    do(opened.table, commands.End, [[], []], None)
    assert (opened.lay(AXE, FAR, then=12).words, opened.pending) == (["HUMAN"], None)


def test_a_grainy_webcam_in_a_dim_room_is_not_taken_for_movement(stage):
    rng, stage.lamp, stage.down = np.random.default_rng(0), 0.5, set(HUMAN)
    frames = [(stage.shot(stage.board()) + rng.normal(0, 7, (768, 1024, 3))).clip(0, 255) for _ in range(5)]
    for frame in frames * 2:
        stage.show(frame.astype(np.uint8), 0.2)
    assert stage.pending == "HUMAN"


def test_a_camera_that_never_stops_shaking_still_scores(stage):
    stage.down |= set(HUMAN)
    for step in range(110):
        stage.shift = (5 * (step % 2), 3 * (step % 3))
        stage.wait(0.2)
    assert (stage.words, stage.flags) == (["HUMAN"], [False])


def test_a_still_board_is_not_read_again(opened, monkeypatch):
    monkeypatch.setattr("companion.vision.networks.Network.__call__", lambda *_: pytest.fail("a model ran"))
    assert opened.wait(5).tracker.view.state == "clear"


def test_the_fingertip_is_not_placed_short_of_the_square_that_it_touches(opened):
    arms = []
    opened.tracker.on_seen = lambda seen, _: arms.extend(seen.observation.arms)
    opened.rest_hand((4, 9), NEAR, 0.6)
    assert arms[-1].fingertip == pytest.approx((3.6, 9), abs=0.5)


def test_a_camera_that_hunts_for_focus_changes_no_letter(opened):
    opened.lay(AXE, FAR, then=0)
    opened.show(cv2.GaussianBlur(opened.shot(opened.board()), (0, 0), 5), 5).wait(12)
    assert (opened.words, opened.flags) == (["HUMAN", "AXE"], [False, False])
    assert not any(isinstance(each, Revised) for each in opened.proposals)


@pytest.mark.parametrize("speed", [5, 30])
def test_a_time_lapse_gives_each_play_to_its_player(speed):
    stage = Stage()
    stage.speed = speed
    for tiles, side in ((HUMAN, NEAR), (AXE, FAR), (TORCH, NEAR), (QUIT, NEAR), (NETWORKS, FAR)):
        stage.wait(14).lay(tiles, side)
    assert [play["player"] for play in stage.wait(30).table.summary()["plays"]] == [0, 1, 0, 0, 1]
    assert not any(stage.flags)
