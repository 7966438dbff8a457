"""What is made of doubtful squares and letters."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules import TILE_SETS, Board, IllegalPlay, score_play
from companion.tracking.deciding.decide import decide
from companion.tracking.deciding.lines import bits_of, legal_plays
from companion.tracking.observation import Observation
from companion.tracking.proposals import Misread, Played
from tests.tracking.script import AXE, HUMAN, NORTH, SOD, SOUTH, TORCH, Script, look, word


def only_play(tiles):
    return Script().photo(tiles).last(Played).play


def test_deciding_changes_nothing_that_it_is_given():
    script = Script().wait(1).lay(HUMAN)
    observation, position = Observation(99, look(HUMAN | AXE), ends_turn=True), script.table.position()
    (_, first), (_, again) = (decide(script.memory, observation, position) for _ in range(2))
    assert first == again and first[0].play.tiles == AXE


def test_a_blank_that_looks_bare_is_found_because_a_play_has_no_gaps():
    play = only_play(HUMAN | {(7, 5): {".": 0.7, "?": 0.3}})
    assert (play.tiles[7, 5], play.needs_review) == ("?", False)


def test_a_gap_is_filled_with_a_guess_only_once_the_turn_is_over():
    script = Script().wait(1).lay(HUMAN | {(7, 5): {".": 0.98, "?": 0.02}}, then=30)
    assert (script.pending, script.words) == (None, [])
    assert (script.wait(30).words, script.flags) == (["HU?AN"], [False])


def test_a_doubtful_square_that_fits_no_play_is_left_out():
    play = only_play(HUMAN | {(2, 2): {".": 0.1, "?": 0.9}})
    assert (play.tiles, play.needs_review) == (HUMAN, False)


def test_a_doubtful_square_at_the_end_of_a_word_flags_the_play():
    assert only_play(HUMAN | {(7, 8): {".": 0.45, "?": 0.55}}).needs_review


def test_a_square_that_always_looked_like_a_tile_is_discounted():
    script = Script(down={(7, 8): {".": 0.45, "?": 0.55}}).photo().photo().photo().photo(HUMAN)
    assert (script.words, script.flags) == (["HUMAN"], [False])


def test_the_word_list_breaks_a_near_tie_but_never_overrules_a_clear_reading():
    tie = only_play(HUMAN | {(7, 4): {"O": 0.55, "U": 0.45}})
    assert (tie.tiles[7, 4], tie.needs_review, tie.likeliest[7, 4][:2]) == ("U", False, ("O", "U"))
    assert only_play(HUMAN | {(7, 4): {"O": 0.99, "U": 0.01}}).tiles[7, 4] == "O"


@pytest.mark.parametrize(("seen", "tile"), [({"Q": 0.6, "V": 0.4}, "V"), ("Q", "Q")])
def test_a_used_up_letter_is_unlikely_but_not_impossible(seen, tile):
    script = Script().photo(HUMAN | {(7, 3): "Q"}).photo({(8, 5): seen})
    assert script.last(Played).play.tiles == {(8, 5): tile}


def test_one_poor_look_does_not_outweigh_good_ones():
    script = Script().wait(1).lay(HUMAN, then=2)
    script.board[7, 4] = {"O": 0.6, "U": 0.01, "C": 0.39}
    assert (script.wait(11).words, script.flags) == (["HUMAN"], [False])


def test_a_tile_that_nobody_touched_survives_one_look_without_it():
    script = Script().wait(1).lay(HUMAN).lay(AXE, NORTH)
    script.board = dict(HUMAN)
    script.observe(3, looks=True).observe(3).board.update(AXE)
    assert (script.wait(12).table.game.totals, len(script.table.game.turns)) == ((28, 41), 2)


def test_a_better_photo_revises_a_flagged_letter():
    script = Script().photo(word("8H", ".AT") | {(7, 7): {"C": 0.6, "B": 0.4}})
    assert (script.words, script.flags) == (["CAT"], [True])
    assert (script.photo({(7, 7): "B", (7, 10): "S"}).words, script.flags) == (["BAT", "BATS"], [False] * 2)


def test_a_better_look_clears_a_flag():
    script = Script().wait(1).lay(word("8H", ".AT") | {(7, 7): {"C": 0.5, "B": 0.5}})
    assert script.flags == [True]
    script.board[7, 7] = "C"
    assert (script.wait(2).words, script.flags) == (["CAT"], [False])


@pytest.mark.parametrize(("rival", "flags"), [("B", [True, False]), ("H", [True, True])])
def test_a_play_through_a_doubtful_tile_is_flagged_if_that_changes_its_score(rival, flags):
    assert (
        Script().photo(word("8H", ".AT") | {(7, 7): {"C": 0.5, rival: 0.5}}).photo({(7, 10): "S"}).flags
        == flags
    )


def test_a_blank_too_many_is_flagged():
    script = Script().photo(HUMAN | {(7, 3): "?", (7, 4): "?"}).photo(AXE | {(8, 7): "?"})
    assert script.flags == [False, True]


def test_an_old_square_is_disputed_once_after_two_turns_disagree():
    script, counts = Script().photo(HUMAN).photo(AXE), []
    for tiles in ({(7, 4): "O"}, TORCH, {}, SOD):
        counts.append(script.photo(tiles).proposals.count(Misread((7, 4), "O")))
    assert counts == [0, 0, 1, 1]


def test_a_blank_missed_in_one_photo_does_not_lift_its_play():
    script = Script().photo(HUMAN | {(7, 5): "?"}).photo({(7, 5): {".": 0.99, "?": 0.01}, (7, 8): "S"})
    assert script.words == ["HU?AN", "HU?ANS"]


def test_a_tile_nudged_to_the_next_square_is_no_play():
    script = Script().photo(HUMAN).photo({(8, 7): "O"})
    assert script.photo({(7, 3): {".": 0.99999}, (8, 4): "H"}).words == ["HUMAN", "NO"]


@settings(max_examples=300)
@given(
    st.sampled_from([{}, HUMAN]),
    st.frozensets(st.tuples(st.integers(6, 8), st.integers(5, 9)), min_size=1, max_size=4),
)
def test_the_tracker_and_the_rules_agree_on_what_is_legal(down, squares):
    if bits_of(squares) in legal_plays(bits_of(down), bits_of(squares - down.keys())):
        assert score_play(Board(down), dict.fromkeys(squares, "A"), TILE_SETS["en"]).score > 0
    else:
        with pytest.raises(IllegalPlay):
            score_play(Board(down), dict.fromkeys(squares, "A"), TILE_SETS["en"])


def test_a_letter_that_shows_where_glare_once_passed_for_a_blank_is_new():
    script = Script().wait(1)
    script.board[8, 6] = {".": 0.002, "?": 1}
    script.reach([(8, 6)], NORTH).observe(looks=True).hidden.add((8, 6))
    script.lay(HUMAN).lay(TORCH, NORTH).reach(AXE, SOUTH).hidden.clear()
    script.board.update(AXE)
    assert (script.wait(12).words, any(script.flags)) == (["HUMAN", "TORCH", "AXE"], False)


def test_a_play_may_have_the_letter_of_an_old_tile_that_went_missing_far_away():
    script = Script().photo(HUMAN).photo({(8, 7): "O"})
    assert script.photo({(7, 3): {".": 0.99999}, (9, 7): "H"}).words == ["HUMAN", "NO", "NOH"]
