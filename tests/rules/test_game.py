import random
from collections import Counter

import pytest

from companion.rules import (
    RULE_PRESETS,
    TILE_SETS,
    Adjust,
    BadSetup,
    Board,
    Game,
    IllegalAction,
    Place,
    SetBoard,
    TileSet,
    draw_for_first,
    rule_preset,
)
from tests.rules.games import NAMES, human_axe


def with_bag(size, preset):
    return Game.new(NAMES[:2], TileSet.of("Plain", {"A": (14 + size, 1)}), RULE_PRESETS[preset])


def test_an_action_leaves_the_old_game_as_it_was():
    game = human_axe()
    game.pass_turn()
    assert (game.totals, game.to_move, len(game.events)) == ((28, 41), 0, 2)
    assert game.before(1).totals == (28, 0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_turns_go_round_and_the_bag_follows_the_plays(players):
    game = human_axe(players=players).pass_turn().exchange(3)
    assert [turn.player for turn in game.turns] == [seat % players for seat in range(4)]
    assert (game.bag_size, game.rack_sizes) == (100 - 7 * players - 8, (7,) * players)
    assert len(game.unseen) == 92 and "X" not in game.unseen


def test_racks_shrink_once_the_bag_runs_out():
    game = with_bag(2, "box").play("8E", "AAAAA")
    assert (game.bag_size, game.rack_sizes) == (0, (4, 7))
    assert (game.withdraw().bag_size, game.withdraw().rack_sizes) == (2, (7, 7))


def test_a_set_that_has_gained_tiles_still_scores():
    assert Game.new(NAMES[:2]).play("8G", "ZZZ").totals == (60, 0)


@pytest.mark.parametrize(
    ("preset", "bag", "most"),
    [
        ("box", 0, 0),
        ("box", 1, 1),
        ("box", 6, 6),
        ("box", 9, 7),
        ("naspa", 6, 0),
        ("naspa", 7, 7),
        ("wespa", 6, 0),
    ],
)
def test_the_exchange_floor(preset, bag, most):
    game = with_bag(bag, preset)
    assert game.max_exchange == most
    with pytest.raises(IllegalAction, match="exchange"):
        game.exchange(most + 1)
    if most:
        assert (game.exchange(most).to_move, game.exchange(most).bag_size) == (1, bag)


def test_missing_tiles_leave_the_bag_and_the_unseen_tiles():
    game = Game.from_events(Game.new(["Ann", "Bo"], missing="Q?").setup, human_axe().events)
    assert (game.bag_size, Counter(game.unseen)["Q"], Counter(game.unseen)["?"]) == (76, 0, 1)
    with pytest.raises(BadSetup, match="has 1 of Q"):
        Game.new(["Ann", "Bo"], missing="QQ")


@pytest.mark.parametrize(("preset", "to_move"), [("box", 1), ("naspa", 0), ("wespa", 0)])
def test_a_lifted_play_costs_the_turn_only_in_tournaments(preset, to_move):
    game = human_axe(preset).withdraw()
    assert (game.totals, game.to_move, game.last_play.word) == ((28, 0), to_move, "HUMAN")
    assert [(turn.score, turn.withdrawn) for turn in game.plays] == [(28, False), (41, True)]


def test_a_play_lifted_after_the_next_turn_is_not_played_again():
    assert human_axe(players=3).pass_turn().withdraw().to_move == 0


def test_an_agreed_score_counts_and_comes_off_with_its_play():
    game = human_axe().push(Place({(7, 8): "S"}, agreed_score=20))
    assert (game.totals, game.last_play.score, game.withdraw().totals) == ((48, 41), 11, (28, 41))


def test_a_board_taken_as_it_lies_scores_nothing_and_play_goes_on():
    game = (
        Game.new(NAMES[:2]).push(SetBoard(Board({(0, 0): "A", (9, 9): "Q"}), to_move=1)).push(Adjust(0, 100))
    )
    assert (game.bag_size, game.last_play) == (84, None)
    assert game.play("10J", "QI").totals == (100, 11)


@pytest.mark.parametrize(
    "players",
    [
        [],
        [*NAMES, "Gus"],
        ["Ann", " "],
        ["Ann", "ANN"],
        ["Ann", "B" * 61],
        ["Ann", "B\0"],
        ["Zoë", "Zoe\u0308"],
    ],
)
def test_players_that_make_no_game(players):
    with pytest.raises(BadSetup):
        Game.new(players)


def test_the_presets_are_the_rows_of_the_table():
    keys = "challenge", "going_out", "stalemate", "ties", "clock_minutes", "exchange_floor"
    assert {name: [rules.settings()[key] for key in keys] for name, rules in RULE_PRESETS.items()} == {
        "box": ["double", "transfer", "two-passes", "before-adjustment", 0, 0],
        "naspa": ["double", "double", "six-scoreless", "draw", 25, 7],
        "wespa": ["five-per-word", "double", "six-scoreless", "draw", 25, 7],
    }


def test_every_setting_can_be_changed():
    wanted = {**RULE_PRESETS["wespa"].settings(), "hints": True, "free_lookup": True, "overtime_penalty": 5}
    wanted |= {"blank_swap": True, "bingo_bonus": 35, "target_score": 200, "turn_seconds": 60}
    assert all(value != RULE_PRESETS["box"].settings()[key] for key, value in wanted.items())
    assert rule_preset("Box").with_settings(**wanted).settings() == wanted


@pytest.mark.parametrize(
    "change",
    [
        {"challenge": "triple"},
        {"challenge": []},
        {"clock_minutes": -1},
        {"clock_minutes": True},
        {"hints": 1},
        {"self": 1},
        {"name": "x"},
    ],
)
def test_a_bad_setting_is_named(change):
    with pytest.raises(BadSetup, match=next(iter(change))):
        RULE_PRESETS["box"].with_settings(**change)


def test_nearest_to_a_starts_a_blank_beats_a_and_ties_draw_again():
    order, most_rounds, blank_beat_a = "?ABCDEFGHIJKLMNOPQRSTUVWXYZ", 0, False
    for seed in range(300):
        first, rounds = draw_for_first(NAMES, TILE_SETS["en"], random.Random(seed))
        still_in = set(range(len(NAMES)))
        for drawn in rounds:
            assert drawn.keys() == still_in
            best = min(drawn.values(), key=order.index)
            still_in = {seat for seat in drawn if drawn[seat] == best}
            blank_beat_a |= {"?", "A"} <= set(drawn.values())
        assert still_in == {first}
        most_rounds = max(most_rounds, len(rounds))
    assert most_rounds > 1 and blank_beat_a
