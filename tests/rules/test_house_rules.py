import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules import (
    RULE_PRESETS,
    BadSetup,
    Board,
    Game,
    IllegalAction,
    Pass,
    RulesError,
    SetBoard,
    Termination,
    TurnKind,
)
from companion.rules.schema import game_from_data, game_to_data
from companion.table.sentences import describe, label
from tests.damage import fuzzing
from tests.rules.games import HOUSE_ACTIONS, NAMES, gains, human_axe, tiny_set


def new(players=2, preset="box", **settings):
    return Game.new(NAMES[:players], rules=RULE_PRESETS[preset].with_settings(**settings))


def test_a_swapped_blank_keeps_earlier_scores_and_counts_as_the_real_tile_from_then_on():
    before = new(blank_swap=True).play("8D", "hUMAN")
    game = before.swap_blank((7, 3))
    assert (game.totals, game.to_move, game.bag_size) == ((12, 0), 1, before.bag_size)
    assert (game.unseen.count("?"), game.unseen.count("H")) == (2, 1)
    assert game.play("8D", "HUMANS").totals == (12, 11)
    assert before.play("8D", "HUMANS").totals == (12, 7)
    assert game.play("D8", "Hat").unseen.count("?") == 0


def test_a_play_challenged_off_takes_the_swapped_tile_with_it():
    game = new(blank_swap=True).play("8D", "hUMAN").swap_blank((7, 3)).challenge(False)
    assert (game.board, game.totals, len(game.unseen)) == (Board(), (0, 0), 100)


def test_an_unnamed_blank_takes_the_letter_that_replaces_it():
    game = new(blank_swap=True).place({(7, 7): "A", (7, 8): "?"})
    assert game.swap_blank((7, 8), "x").board.tiles[7, 8] == "X"
    with pytest.raises(IllegalAction, match="no letter yet"):
        game.swap_blank((7, 8))


@pytest.mark.parametrize(
    ("allowed", "swap", "cause"),
    [
        (False, [(7, 3)], "does not swap"),
        (True, [(7, 4)], "no blank on E8"),
        (True, [(0, 0)], "no blank on A1"),
        (True, [(0, 15)], "off the board"),
        (True, [(7, 3), "Z"], "stands for H"),
        (True, [(7, 3), "Ä"], "no tile"),
    ],
)
def test_a_swap_is_refused_with_its_cause(allowed, swap, cause):
    with pytest.raises(RulesError, match=cause):
        new(blank_swap=allowed).play("8D", "hUMAN").swap_blank(*swap)


def test_a_late_player_is_seated_last_and_draws_a_rack():
    game = new().play("8D", "HUMAN").join(" Cy ", 20)
    assert (game.players, game.totals, game.to_move) == (("Ann", "Bo", "Cy"), (28, 0, 20), 1)
    assert (game.rack_sizes, game.bag_size) == ((7, 7, 7), 74)
    assert game.pass_turn().play("9F", "AXE").totals == (28, 0, 61)
    assert game.challenge(True, challenger=2).pass_turn().to_move == 0
    assert game.end(["A", "E", "Q"]).totals == (27, -1, 10)


@pytest.mark.parametrize(
    ("game", "name", "score", "cause"),
    [
        (new(), "bo", 0, "same name"),
        (new(), " ", 0, "no name"),
        (new(), "Cy", -1, "from 0 to"),
        (new(6), "Gus", 0, "1 to 6 players"),
        (Game.new(NAMES[:2], tiny_set()), "Cy", 0, "bag is empty"),
    ],
    ids=range(5),
)
def test_joining_is_refused_with_its_cause(game, name, score, cause):
    with pytest.raises(RulesError, match=cause):
        game.join(name, score)


def test_a_player_who_left_keeps_their_total_is_skipped_and_may_come_back():
    game = human_axe(players=3).pass_turn().pass_turn().leave(1)
    assert (game.players, game.playing, game.totals) == (("Ann", "Bo", "Cy"), (0, 2), (28, 41, 0))
    assert (game.to_move, game.pass_turn().pass_turn().to_move) == (2, 2)
    assert (game.rack_sizes, game.bag_size) == ((7, 0, 7), 78)
    back = game.join("bo")
    assert (back.players, back.playing, back.totals) == (game.players, (0, 1, 2), game.totals)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda game: game.leave(2), "Cy has left"),
        (lambda game: game.leave(3), "no player 3"),
        (lambda game: game.challenge(True, challenger=2), "Cy has left"),
        (lambda game: game.end(["A", "A", "A"]), "Cy has left"),
        (lambda game: game.leave(0).leave(1), "only player left"),
        (lambda game: game.leave(0).challenge(True), "their own play"),
    ],
)
def test_a_player_who_left_takes_no_part(action, cause):
    with pytest.raises(RulesError, match=cause):
        action(human_axe(players=3).leave(2))


def test_the_last_two_players_end_as_two_do():
    game = Game.new(NAMES[:3], tiny_set(3), RULE_PRESETS["naspa"]).play("8E", "AAAA").leave(2)
    game = game.play("H8", "AAAAA").play("E8", "AAAA")
    assert (game.rack_sizes, game.bag_size, game.end_offer) == ((3, 7, 0), 0, None)
    out = game.play("12H", "AAAAA").play("11B", "AAAA")
    assert out.end_offer.racks == ((), ("Q", "V", "E"), ())
    assert gains(out, out.end()) == (30, 0, 0)


def test_the_passes_of_a_player_who_left_do_not_end_the_game():
    game = new(3).pass_turn().pass_turn().pass_turn().pass_turn().leave(2)
    assert game.end_offer is None
    assert game.pass_turn().end_offer.termination is Termination.STALEMATE


def test_a_board_taken_as_it_lay_deals_nothing_to_one_who_left():
    assert new(3).leave(1).push(SetBoard(Board())).rack_sizes == (7, 0, 7)


def test_one_player_plays_alone_to_the_end():
    game = Game.new(["Ann"], tiny_set(1)).play("8E", "AAAA")
    assert (game.to_move, game.can_challenge) == (0, False)
    outcome = game.play("H8", "AQVE").end().outcome
    assert (outcome.termination, outcome.winners, outcome.is_draw) == (Termination.WENT_OUT, (0,), False)


def test_a_head_start():
    game = Game.new(NAMES[:2], head_starts=[0, 50])
    assert (game.totals, game.to_move, game.scoreless_turns) == ((0, 50), 0, 0)
    for points in ([50], [0, -1]):
        with pytest.raises(BadSetup):
            Game.new(NAMES[:2], head_starts=points)


@pytest.mark.parametrize("bonus", [0, 35])
def test_the_size_of_the_bonus(bonus):
    game = new(bingo_bonus=bonus).play("8B", "RETAINS")
    assert (game.totals[0], game.last_play.bonus, game.last_play.is_bingo) == (16 + bonus, bonus, True)
    assert game.last_play.explain()[1:] == [f"All seven tiles: {bonus}"][:bonus]
    assert game.score(game.last_play.tiles, Board()) == game.last_play


def test_reaching_the_target_offers_an_ending_that_counts_no_racks():
    game = new(target_score=41).play("8D", "HUMAN")
    assert game.end_offer is None
    game = game.play("9F", "AXE")
    assert game.challenge(False).end_offer is None
    for ended in (game.end(), game.end(game.end_offer.racks)):
        assert (ended.totals, ended.outcome.termination) == ((28, 41), Termination.TARGET)


def test_a_correction_replays_through_the_house_events():
    game = new(blank_swap=True).play("8D", "hUMAN").join("Cy").swap_blank((7, 3)).play("8D", "HUMANS")
    assert game.totals == (12, 11, 0)
    assert Game.from_events(game.setup, [Pass(), *game.events]).totals == (11, 12, 0)


def test_each_new_line_has_its_sentence():
    game = Game.new(NAMES[:2], rules=new(blank_swap=True).rules, head_starts=[5, 0]).play("8H", "Ax")
    game = game.swap_blank((7, 8)).join("Cy").join("Di", 9).leave(0)
    lines = [turn for turn in game.turns if turn.kind is not TurnKind.PLAY]
    assert [(str(label(turn)), str(describe(game, turn))) for turn in lines] == [
        ("Head start", "Ann has a head start of 5."),
        ("Blank swapped", "The blank on I8 was swapped for a real X."),
        ("Joined", "Cy joined the game."),
        ("Joined", "Di joined the game with a score of 9."),
        ("Left", "Ann left the game."),
    ]


def test_only_house_rules_in_use_are_written_so_the_first_release_opens_other_games():
    assert game_from_data(game_to_data(new(turn_seconds=90))).rules.turn_seconds == 90


@fuzzing
@given(st.integers(1, 6), st.lists(st.sampled_from(HOUSE_ACTIONS), max_size=25))
def test_no_tile_is_lost_and_every_game_survives_json(players, actions):
    game = new(players, blank_swap=True)
    for action in actions:
        with suppress(RulesError):
            game = action(game)
    assert game.bag_size + sum(game.rack_sizes) == len(game.unseen) == 100 - len(game.board.tiles)
    assert game.to_move in game.playing
    assert game_from_data(json.loads(json.dumps(game_to_data(game)))).turns == game.turns
