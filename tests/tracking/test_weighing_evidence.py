"""The tracker's choices, given readings that are written out."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules import TILE_SETS, Board, Game, IllegalPlay, score_play
from companion.tracking.explain import is_one_play
from companion.tracking.follower import Follower
from companion.tracking.proposals import Amended, Misread, Played, Position
from companion.tracking.step import Look
from companion.tracking.turns import TurnSense
from companion.vision import Reading
from companion.vision.flatten import Grid

ENGLISH = TILE_SETS["en"]
CLASSES = (".", "?", *ENGLISH.letters)
HUMAN = dict(Game.new(["A", "B"]).play("8D", "HUMAN").board.tiles)
START = Position("game", ENGLISH, is_word={"HUMAN", "HUMANS"}.__contains__)
OPENED = replace(START, tiles=HUMAN, plays=(frozenset(HUMAN),))


def look(tiles):
    """A square holds a tile, or a probability for each of several."""
    odds = np.full((15, 15, len(CLASSES)), 1e-7)
    for square in np.ndindex(15, 15):
        seen = tiles.get(square, ".")
        for tile, chance in ({seen: 1} if isinstance(seen, str) else seen).items():
            odds[square][CLASSES.index(tile)] = chance
    return Look(
        Reading(Grid(np.eye(3)), CLASSES, odds, np.zeros((15, 15)), np.zeros((816, 816, 3), np.uint8))
    )


def only_play(tiles, position=START, follower=None):
    (proposal,) = (follower or Follower("game")).follow(look(tiles), position)
    assert isinstance(proposal, Played)
    return proposal.play


def test_a_blank_that_looks_bare_is_found_because_a_play_has_no_gaps():
    play = only_play(HUMAN | {(7, 5): {".": 0.7, "?": 0.3}})
    assert (play.tiles[7, 5], play.needs_review) == ("?", False)


def test_a_doubtful_square_that_fits_no_play_is_left_out():
    assert only_play(HUMAN | {(2, 2): {".": 0.3, "?": 0.7}}).tiles == HUMAN


def test_a_doubtful_square_at_the_end_of_a_word_flags_the_play():
    assert only_play(HUMAN | {(7, 8): {".": 0.45, "?": 0.55}}).needs_review


def test_a_square_that_always_looked_like_a_tile_is_discounted():
    follower, smudge = Follower("game"), {(7, 8): {".": 0.45, "?": 0.55}}
    for _ in range(3):
        assert follower.follow(look(smudge), START) == []
    play = only_play(HUMAN | smudge, follower=follower)
    assert (play.tiles, play.needs_review) == (HUMAN, False)


def test_the_word_list_breaks_a_near_tie_but_never_overrules_a_clear_reading():
    near_tie = only_play(HUMAN | {(7, 4): {"O": 0.55, "U": 0.45}})
    assert (near_tie.tiles[7, 4], near_tie.needs_review, near_tie.likeliest[7, 4][:2]) == (
        "U",
        True,
        ("O", "U"),
    )
    assert only_play(HUMAN | {(7, 4): {"O": 0.97, "U": 0.03}}).tiles[7, 4] == "O"


def test_a_used_up_letter_is_unlikely_but_not_impossible():
    position = replace(OPENED, tiles=HUMAN | {(7, 3): "Q"}, is_word=None)
    assert only_play(position.tiles | {(8, 5): {"Q": 0.6, "O": 0.4}}, position).tiles == {(8, 5): "O"}
    assert only_play(position.tiles | {(8, 5): "Q"}, position).tiles == {(8, 5): "Q"}


def test_an_old_square_is_disputed_once_after_two_turns_disagree():
    follower, seen = Follower("game"), HUMAN | {(7, 4): "O"}
    raised = []
    for extra in ({}, {}, {(8, 5): "A"}, {(8, 5): "A", (9, 5): "T"}):
        proposals = follower.follow(look(seen | extra), replace(OPENED, tiles=HUMAN | extra))
        raised.append(proposals)
    assert raised == [[], [], [Misread((7, 4), "O")], []]


def test_a_loose_tile_flags_one_play_and_not_every_later_one():
    follower, loose = Follower("game"), {(0, 0): "Z"}
    assert follower.follow(look(HUMAN | loose), START)[0].play.needs_review
    assert not follower.follow(look(HUMAN | loose | {(7, 8): "S"}), OPENED)[0].play.needs_review


def test_a_blank_missed_in_one_photo_does_not_lift_its_play():
    follower, with_blank = Follower("game"), HUMAN | {(7, 5): "?"}
    only_play(with_blank, follower=follower)
    later = with_blank | {(7, 5): {".": 0.99, "?": 0.01}, (7, 8): "S"}
    assert only_play(later, replace(OPENED, tiles=with_blank), follower).tiles == {(7, 8): "S"}


def test_a_better_photo_amends_a_flagged_letter():
    follower = Follower("game")
    first = only_play(HUMAN | {(7, 4): {"O": 0.9, "U": 0.1}}, follower=follower)
    amended, played = follower.follow(look(HUMAN | {(7, 8): "S"}), replace(OPENED, tiles=first.tiles))
    assert (type(amended), amended.play.tiles, played.play.tiles) == (Amended, HUMAN, {(7, 8): "S"})


def test_a_tile_nudged_to_the_next_square_is_not_a_silent_play():
    follower, down = Follower("game"), HUMAN | {(8, 7): "O"}
    position = replace(OPENED, tiles=down, plays=(frozenset(HUMAN), frozenset({(8, 7)})))
    follower.follow(look(down), position)
    assert only_play(down | {(7, 3): ".", (6, 4): "H"}, position, follower).needs_review


def test_a_hand_that_hid_the_pending_play_does_not_put_the_reply_first():
    follower, first, reply = Follower("game"), {(8, 7): "O"}, {(6, 3): "O", (5, 3): "O"}
    follower.follow(replace(look(HUMAN | first), time=1, quiet=1), OPENED)
    follower.glimpse(replace(look(HUMAN | reply), time=3, quiet=1), OPENED)
    played, pending = follower.follow(replace(look(HUMAN | first | reply), time=5, quiet=1), OPENED)
    assert (type(played), played.play.tiles, pending.play.tiles) == (Played, first, reply)


def test_an_arm_says_little_where_the_players_sit_side_by_side():
    sense = TurnSense()
    assert sense.call(same_arm=True, was_word=True, final=True).same_play
    for _ in range(3):
        sense.note_turn((0, 1), (0, 1))
    assert sense.call(same_arm=True, was_word=True, final=True).close


@settings(max_examples=300)
@given(
    st.sampled_from([{}, HUMAN]),
    st.frozensets(st.tuples(st.integers(6, 8), st.integers(5, 9)), min_size=1, max_size=4),
)
def test_the_tracker_and_the_rules_agree_on_what_is_legal(down, squares):
    if is_one_play(down.keys(), squares):
        assert score_play(Board(down), dict.fromkeys(squares, "A"), ENGLISH).score > 0
    else:
        with pytest.raises(IllegalPlay):
            score_play(Board(down), dict.fromkeys(squares, "A"), ENGLISH)


def test_catching_up_does_not_learn_that_the_later_plays_squares_are_bare():
    follower = Follower("game")
    follower.glimpse(look(HUMAN), START)
    axe = {(8, 5): "A", (8, 6): "X", (8, 7): {".": 0.03, "E": 0.97}}
    first, second = (proposal.play for proposal in follower.follow(look(HUMAN | axe), START))
    assert (first.tiles, second.tiles.keys()) == (HUMAN, axe.keys())
    position = replace(OPENED, tiles=HUMAN | {(8, 5): "A", (8, 6): "X"})
    faint = {(8, 7): {".": 0.02, "E": 0.98}}
    assert not only_play(position.tiles | faint, position, follower).needs_review
