"""Passes and exchanges, from the arms."""

import pytest

from companion.table import commands
from tests.tracking.script import (
    AXE,
    BLUE,
    EAST,
    HUMAN,
    NORTH,
    OATS,
    RAN,
    RED,
    SOD,
    SOUTH,
    TIE,
    TORCH,
    WEST,
    Script,
)


def played(seats, players=2, script=None):
    script = script or Script(players).wait(1)
    for tiles, seat in zip((HUMAN, AXE, TORCH, OATS, SOD, TIE, RAN), seats, strict=False):
        script.lay(tiles, seat, then=20)
    return script


@pytest.mark.parametrize(
    ("seats", "players"),
    [
        ((SOUTH, NORTH, SOUTH, SOUTH, NORTH), [0, 1, 0, 0, 1]),
        ((SOUTH, WEST, SOUTH, WEST, WEST, SOUTH), [0, 1, 0, 1, 1, 0]),
        ((SOUTH, WEST, NORTH, SOUTH, NORTH, SOUTH), [0, 1, 2, 0, 2, 0]),
        ((SOUTH, WEST, NORTH, EAST, SOUTH, NORTH, EAST), [0, 1, 2, 3, 0, 2, 3]),
    ],
)
def test_a_seat_that_is_skipped_has_passed(seats, players):
    script = played(seats, max(players) + 1)
    assert (script.players, any(script.flags)) == (players, False)


def test_a_pass_in_the_first_round_is_found_when_the_other_seat_plays():
    assert played((SOUTH, SOUTH, NORTH, SOUTH)).players == [0, 0, 1, 0]


@pytest.mark.parametrize("seats", [[SOUTH] * 6, [SOUTH, SOUTH + 0.4, SOUTH, SOUTH, SOUTH + 0.4, SOUTH + 0.4]])
def test_arms_from_one_side_say_nothing(seats):
    script = played(seats)
    assert (script.players, any(script.flags)) == ([0, 1] * 3, False)


def test_one_person_who_lays_for_three_from_a_little_aside_raises_no_pass():
    script = played([(SOUTH + aside, *RED) for aside in (0.4, 0.5, 0, -0.2, -0.1)], players=3)
    assert script.players == [0, 1, 2, 0, 1]


def test_many_glimpses_of_fingertips_do_not_make_a_pass():
    script = played((SOUTH, NORTH, SOUTH)).reach(list(OATS) * 10, SOUTH, weight=0.03)
    script.board.update(OATS)
    assert script.wait(12).players == [0, 1, 0, 1]


def test_seats_are_learnt_afresh_after_an_outage():
    script = played((SOUTH, NORTH, SOUTH)).outage(30).wait(2).lay(OATS, SOUTH).lay(SOD, NORTH)
    assert script.players == [0, 1, 0, 1, 0]


def test_seats_outlast_somebody_standing_in_front_of_the_camera():
    script = played((SOUTH, NORTH, SOUTH)).outage(30).observe(looks=True, same_view=True)
    assert script.wait(20).lay(OATS, SOUTH).lay(SOD, NORTH).players == [0, 1, 0, 0, 1]


def test_a_lifted_play_may_have_cost_its_turn():
    script = played((SOUTH, NORTH)).lift(AXE, NORTH).lay(TORCH, SOUTH)
    assert (script.players, script.flags) == ([0, 0], [False, False])


def test_sleeves_tell_players_apart_who_sit_side_by_side():
    ann, bo = (SOUTH, *RED), (SOUTH + 0.2, *BLUE)
    script = played((ann, bo, ann, ann, bo, ann))
    assert (script.players, any(script.flags)) == ([0, 1, 0, 0, 1, 0], False)


def test_players_who_change_chairs_are_known_by_their_sleeves():
    script = played([(SOUTH, *RED), (NORTH, *BLUE)] * 2 + [(NORTH, *RED), (SOUTH, *BLUE), (NORTH, *RED)])
    assert (script.players, any(script.flags)) == ([0, 1, 0, 1, 0, 1, 0], False)


def test_a_change_of_chairs_is_found_though_the_first_sleeves_after_it_were_hidden():
    before = [(SOUTH, *RED), (NORTH, *BLUE)] * 2
    script = played([*before, (NORTH, *RED[:2]), (SOUTH, *BLUE), (NORTH, *RED)])
    assert script.players == [0, 1, 0, 1, 0, 1, 0]


def test_one_tap_says_who_began_and_the_seats_follow():
    script = played((NORTH, SOUTH))
    script.table.run(commands.Reassign(turn=script.table.current().record.entries[0].id, player=1))
    script.lay(TORCH, NORTH, then=25).lay(OATS, NORTH).lay(SOD, SOUTH)
    assert (script.players, any(script.flags)) == ([1, 0, 1, 1, 0], False)


def test_the_camera_never_revises_a_player_that_a_person_named():
    script = played((SOUTH, NORTH, SOUTH, SOUTH))
    script.table.run(commands.Reassign(player=1 - script.players[-1]))
    named = script.players
    assert script.lay(SOD, NORTH).lay(TIE, SOUTH).players[:4] == named
