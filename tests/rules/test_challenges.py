import pytest

from companion.rules import Game, IllegalAction, TurnKind
from tests.rules.games import ann_goes_out, gains, human_axe

MODES = ["double", "five-per-word", "five", "ten", "minus-ten", "free"]


@pytest.mark.parametrize(
    ("mode", "change", "to_move"),
    [
        ("double", (0, 0), 1),
        ("five-per-word", (0, 20), 0),
        ("five", (0, 5), 0),
        ("ten", (0, 10), 0),
        ("minus-ten", (-10, 0), 0),
        ("free", (0, 0), 0),
    ],
)
def test_when_the_play_was_good(mode, change, to_move):
    game = human_axe(challenge=mode)
    judged = game.challenge(acceptable=True)
    assert (gains(game, judged), judged.to_move, judged.board) == (change, to_move, game.board)


@pytest.mark.parametrize("mode", MODES)
def test_a_play_that_fails_comes_off_and_its_turn_is_lost(mode):
    judged = human_axe(challenge=mode).challenge(acceptable=False)
    assert (judged.totals, judged.to_move, judged.bag_size) == ((28, 0), 0, 81)
    assert judged.board == judged.before(1).board


def test_void_has_no_challenges():
    game = human_axe(challenge="void")
    assert not game.can_challenge
    with pytest.raises(IllegalAction, match="without challenges"):
        game.challenge(acceptable=True)


def test_five_a_word_counts_only_the_words_picked():
    assert human_axe("wespa").challenge(True, word_count=2).totals == (28, 51)


def test_a_later_challenger_loses_their_own_next_turn():
    game = human_axe(players=3).challenge(True, challenger=0)
    assert game.to_move == 2
    game = game.play("8D", "HUMANS")
    assert (game.turns[-1].kind, game.turns[-1].player, game.to_move) == (TurnKind.LOST_TURN, 0, 1)
    assert game.can_challenge
    assert game.pass_turn().pass_turn().to_move == 0


def test_a_lost_turn_waits_while_the_player_before_goes_again():
    game = human_axe(players=3).challenge(True, challenger=0).play("8D", "HUMANS").withdraw()
    assert game.to_move == 2
    game = game.pass_turn()
    assert ([turn.kind for turn in game.turns].count(TurnKind.LOST_TURN), game.to_move) == (1, 1)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_play_that_goes_out_can_be_challenged(players):
    game = ann_goes_out(players=players)
    assert game.challenge(acceptable=True).end_offer.went_out == 0
    failed = game.challenge(acceptable=False)
    assert (failed.end_offer, failed.rack_sizes[0]) == (None, 3)


@pytest.mark.parametrize(
    "game",
    [Game.new(["A", "B"]), human_axe().pass_turn(), human_axe().challenge(True), human_axe().withdraw()],
)
def test_only_the_play_just_made_can_be_challenged_and_only_once(game):
    with pytest.raises(IllegalAction, match="no play to challenge"):
        game.challenge(acceptable=False)


def test_nobody_challenges_their_own_play():
    with pytest.raises(IllegalAction, match="own play"):
        human_axe().challenge(True, challenger=1)
