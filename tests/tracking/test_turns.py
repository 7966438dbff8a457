"""Where one play ends and the next begins, and what holds a play up."""

from dataclasses import replace

import pytest

from companion.rules import RULE_PRESETS
from companion.tracking.deciding.decide import decide
from companion.tracking.observation import Observation
from companion.tracking.proposals import Doubt, Misread, Pending, Played, Puzzled, Trouble
from tests.table.scenes import type_plays
from tests.tracking.script import AXE, HUMAN, NORTH, OATS, SOD, SOUTH, TORCH, Script, look, word

AX, E = word("9F", "AX"), word("9H", "E")


@pytest.fixture
def opened():
    return Script().wait(1).lay(HUMAN)


def test_a_play_is_pending_as_the_arm_leaves_and_final_ten_seconds_later():
    script = Script().wait(1).lay(HUMAN, then=0)
    assert (script.pending, script.last(Pending).play.shown_at) == ("HUMAN", script.time)
    assert script.wait(8).words == []
    assert (script.wait(2).words, script.flags, script.pending) == (["HUMAN"], [False], None)


def test_a_word_laid_a_tile_at_a_time_is_one_play(opened):
    for square in sorted(TORCH, reverse=True):
        opened.lay({square: TORCH[square]}, NORTH)
    assert (opened.words, opened.flags) == (["HUMAN", "TORCH"], [False, False])


def test_a_word_with_a_gap_waits_for_the_rest(opened):
    assert opened.lay(word("D4", "T..C"), NORTH, then=15).pending is None
    assert (opened.lay(word("D5", "OR"), NORTH).words, opened.flags) == (["HUMAN", "TORCH"], [False] * 2)


def test_the_other_arm_makes_a_new_play_in_the_same_line(opened):
    opened.lay(AX, NORTH, then=20).lay(E, SOUTH)
    assert (opened.words, opened.flags) == (["HUMAN", "AX", "AXE"], [False] * 3)


@pytest.mark.parametrize("pause", [0, 2])
@pytest.mark.parametrize(("next_up", "words"), [(NORTH, ["AX", "AXE"]), (SOUTH, ["AXE"])])
def test_the_next_turn_tells_a_quick_reply_from_a_helping_hand(opened, pause, next_up, words):
    assert opened.lay(AX, NORTH, then=pause).lay(E, SOUTH).flags[-1]
    assert opened.lay(TORCH, next_up).words == ["HUMAN", *words, "TORCH"]


def test_the_same_arm_goes_on_with_its_word(opened):
    assert (opened.lay(AX, NORTH, then=20).lay(E, NORTH).words, opened.flags) == (
        ["HUMAN", "AXE"],
        [False] * 2,
    )


def test_a_word_that_grows_after_a_pause_is_a_close_call_where_arms_say_nothing(opened):
    assert opened.lay(TORCH).lay(AX, then=20).lay(E).flags[2:] in ([True], [True, True])


def test_a_word_with_other_words_inside_it_is_one_sure_play():
    script = Script().photo(word("8E", "PLANETS"))
    assert (script.words, script.flags) == (["PLANETS"], [False])


def test_a_slow_word_is_not_doubted_for_beginning_with_another(opened):
    opened.lay(AXE, NORTH).lay(word("D9", "ARM")).lay(word("D12", "ONY"))
    assert (opened.words, opened.flags) == (["HUMAN", "AXE", "HARMONY"], [False] * 3)


def test_a_word_is_not_cut_where_a_refused_photo_showed_part_of_it():
    script = Script().photo(HUMAN)
    script.board.update(word("D9", "ARM"))
    assert script.refused_photo().photo(word("D12", "ONY")).words[1] == "HARMONY"


def test_the_shorter_play_comes_first_if_its_arm_did(opened):
    opened.lay(AX, NORTH, then=None).lay(TORCH, SOUTH)
    assert (opened.words, opened.flags) == (["HUMAN", "AX", "TORCH"], [False] * 3)


def test_a_tile_that_has_lain_loose_since_before_the_last_play_is_not_taken_in(opened):
    opened.lay({(2, 3): "S"}).lay(AXE, NORTH).lay(TORCH)
    assert opened.words[2] == "TORCH"


def test_a_play_that_comes_off_in_two_trips_is_lifted_whole(opened):
    opened.lay(AXE, NORTH).lift(E, NORTH, then=2).lift(AX, NORTH, then=0)
    assert opened.words == ["HUMAN", "AXE"]
    assert opened.wait(2).table.summary()["plays"][1].items() >= {"word": "AXE", "withdrawn": True}.items()


def test_a_hand_that_was_resting_there_before_holds_nothing_up(opened):
    opened.hands = {(9, 6), (10, 6), (11, 6)}
    assert opened.wait(5).lay(AXE, NORTH, then=0).pending == "AXE"


def test_a_moment_without_the_board_casts_no_doubt_on_a_play_that_an_arm_laid(opened):
    assert opened.lay(AXE, NORTH, then=None).outage(3).wait(12).flags == [False, False]


def test_plays_with_no_look_between_them_are_ordered_by_their_arms(opened):
    opened.lay(AXE, NORTH, then=None).lay(TORCH, SOUTH)
    assert (opened.words, opened.flags) == (["HUMAN", "AXE", "TORCH"], [False] * 3)


def test_a_word_spelled_on_a_bare_part_first_is_scored_once(opened):
    opened.lay(word("13B", "AXE"), NORTH, then=15).lift(word("13B", "AXE"), NORTH).lay(AXE, NORTH)
    assert (opened.words, opened.flags, opened.puzzle) == (["HUMAN", "AXE"], [False, False], "")


def test_a_final_play_that_loses_a_tile_to_its_own_player_is_amended(opened):
    opened.lay(AXE, NORTH).lift(E, NORTH, then=12)
    assert (opened.words, opened.flags) == (["HUMAN", "AX"], [False, False])


def test_play_goes_on_at_full_speed_away_from_a_thing_on_the_board(opened):
    opened.hidden = set(word("2J", "PENCIL"))
    assert opened.wait(3).lay(AXE, NORTH, then=0).pending == "AXE"
    assert opened.wait(11).flags == [False, False]


def test_a_play_that_may_run_under_a_thing_is_flagged_and_mended_when_it_goes(opened):
    opened.hidden = {(8, 7), (8, 8)}
    opened.wait(3).lay(AXE, NORTH)
    assert (opened.words[1], opened.last(Played).play.doubt) == ("AX", Doubt.MAY_RUN_ON)
    opened.hidden = set()
    assert (opened.wait(2).words, opened.flags) == (["HUMAN", "AXE"], [False, False])


def test_a_hand_that_stays_on_its_word_holds_it_up(opened):
    opened.lay(AXE, NORTH, then=None).hands = {(8, 7), (8, 8), (8, 9)}
    assert (opened.wait(30).pending, opened.words) == (None, ["HUMAN"])
    opened.hands = set()
    assert opened.wait(0).pending == "AXE"


def test_plays_made_in_an_outage_are_guesses(opened):
    opened.outage(30).board.update(AXE | TORCH)
    assert (sorted(opened.wait(12).words), opened.flags) == (["AXE", "HUMAN", "TORCH"], [False, True, True])


def test_after_a_restart_the_rest_of_a_word_is_still_its_players(opened):
    opened.lay(word("D5", "ORC"), NORTH).restart().wait(2).lay(word("D4", "T"), NORTH)
    assert (opened.words, opened.players) == (["HUMAN", "TORCH"], [0, 1])


def test_what_was_dropped_for_a_stale_position_is_proposed_again_at_once(opened):
    position = opened.table.position()
    memory, _ = decide(opened.memory, Observation(50, look(HUMAN | AXE)), position)
    assert decide(memory, Observation(50.2), position)[1] == []
    (again,) = decide(memory, Observation(50.2), replace(position, pinned=frozenset(HUMAN)))[1]
    assert again.play.tiles == AXE


def test_a_board_in_play_raises_one_question_until_it_is_cleared():
    script = Script(down=HUMAN | AXE | TORCH | OATS).wait(30)
    assert (script.words, script.pending, len(script.proposals)) == ([], None, 1)
    assert script.last(Puzzled).tiles == script.board
    assert script.lift(AXE | TORCH | OATS).pending is None
    assert (script.lift(HUMAN).puzzle, script.lay(HUMAN).words) == ("", ["HUMAN"])


def test_typed_totals_cover_even_an_opening():
    script = Script()
    position = replace(script.table.position(), totals_typed=True)
    (proposal,) = decide(script.memory, Observation(1, look(HUMAN)), position)[1]
    assert (proposal.trouble, proposal.tiles) == (Trouble.UNDERWAY, HUMAN)


def test_a_typed_play_is_missed_when_it_leaves_the_board():
    script = Script().wait(1)
    type_plays(script.table, "8D HUMAN", "9F AXE")
    assert script.wait(12).words == ["HUMAN", "AXE"]
    assert script.lay(HUMAN).lay(AXE).lift(AXE).words == ["HUMAN"]


def test_a_blank_that_a_hand_swaps_is_reported_at_once_under_that_house_rule():
    script = Script(rules=RULE_PRESETS["box"].with_settings(blank_swap=True)).wait(1)
    script.lay(HUMAN | {(7, 5): "?"}).lay({(7, 5): "M"}, NORTH, then=0)
    assert script.proposals[-1] == Misread((7, 5), "M")


def test_an_earlier_play_that_leaves_the_board_stops_the_scoring(opened):
    opened.lay(AXE, NORTH).lay(TORCH).lift(AXE)
    assert "3 tiles of earlier plays have left" in opened.puzzle
    assert opened.lay(AXE).lay(SOD, NORTH).words == ["HUMAN", "AXE", "TORCH", "DO"]


def test_a_smudge_at_the_end_of_a_word_does_not_take_a_tile_from_the_reply(opened):
    opened.lay(word("D9", "ARM") | {(11, 3): {".": 0.55, "?": 0.45}}, NORTH).lay(word("D12", "ONY"), SOUTH)
    assert opened.lay(TORCH, NORTH).words[1:3] == ["HARM", "HARMONY"]


def test_a_reply_keeps_its_arm_though_the_first_hand_had_lingered_there(opened):
    opened.reach(list(SOD) * 2, NORTH).lay(AXE, NORTH, then=None).lay(SOD, SOUTH).lay(TORCH, NORTH)
    assert (opened.words, opened.players) == (["HUMAN", "AXE", "DO", "TORCH"], [0, 1, 0, 1])
    assert not opened.flags[-1]


def test_a_glimpse_of_fingers_at_the_far_edge_is_in_doubt_until_the_next_turn(opened):
    opened.lay(word("D9", "ARM"), NORTH).reach([(13, 3)], SOUTH, weight=0.02).board.update(word("D12", "ONY"))
    assert opened.wait(12).flags[-1]
    assert opened.lay(TORCH, NORTH).words[1:3] == ["HARM", "HARMONY"]


def test_a_tile_that_an_arm_uncovers_at_the_edge_is_not_the_other_players_fingers(opened):
    opened.lay(word("D9", "ARVEST"), NORTH, then=20).reach([(14, 3)], NORTH)
    opened.reach([(14, 3)] * 2, SOUTH, weight=0.01).board.update(word("D15", "S"))
    assert opened.wait(12).words == ["HUMAN", "HARVESTS"]


def test_a_blank_that_was_a_fingertip_becomes_its_letter(opened):
    opened.lay(AX | {(8, 7): "?"}, NORTH).board.update(AXE)
    assert opened.wait(3).words == ["HUMAN", "AXE"]


def test_an_old_tile_misread_under_a_hand_does_not_upset_the_order(opened):
    opened.lay(AX, NORTH, then=2).reach([(7, 6)], NORTH).board[7, 6] = "R"
    opened.observe(looks=True).reach([(7, 6)], NORTH).board[7, 6] = "A"
    opened.wait(2).lay(TORCH, SOUTH)
    assert (opened.words, opened.flags) == (["HUMAN", "AX", "TORCH"], [False] * 3)


def test_a_letter_that_nobody_touched_does_not_turn_blank_at_one_look(opened):
    opened.lay(AXE, NORTH, then=2).board[8, 7] = "?"
    assert opened.observe(looks=True).pending == "AXE"


def test_spare_tiles_one_square_from_a_word_are_not_joined_to_it_by_a_blank(opened):
    spare = word("6G", "RET")
    opened.lay(spare, NORTH).lay(AXE, NORTH).lift(spare, NORTH).lay(TORCH)
    assert (opened.words, opened.flags, opened.puzzle) == (["HUMAN", "AXE", "TORCH"], [False] * 3, "")


def test_a_guess_whose_tiles_leave_again_is_dropped_though_a_play_has_followed(opened):
    opened.outage(30).board.update(AXE | SOD)
    opened.wait(12).lay(TORCH, NORTH).lift(AXE | SOD)
    assert (opened.words, opened.puzzle) == (["HUMAN", "TORCH"], "")
