import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import rules
from companion.rules import TILE_SETS, Board, Game, errors, place_word, score_play
from tests.rules import naive

ENGLISH = TILE_SETS["en"]
NEW = Game.new(["Ann", "Bo"])
HUMAN = NEW.play("8D", "HUMAN")


def play_on(down, at, word):
    board = Board(down)
    return score_play(board, place_word(board, at, word, ENGLISH), ENGLISH)


@pytest.mark.parametrize(
    ("at", "word", "score"), [("8D", "ZEBRA", 52), ("8F", "ZEBRA", 32), ("8D", "HUMAN", 28)]
)
def test_openings(at, word, score):
    assert NEW.play(at, word).totals == (score, 0)


def test_quiz_from_4a():
    assert play_on({(3, 1): "U"}, "4A", "QUIZ").score == 64


def test_every_word_of_a_play_is_scored():
    play = HUMAN.play("9F", "AXE").last_play
    assert [(word.text, word.score) for word in play.words] == [("AXE", 18), ("MA", 4), ("AX", 17), ("NE", 2)]
    assert play.score == 41


def test_axe_one_square_earlier_forms_non_words_and_comes_off_whole():
    game = HUMAN.play("9E", "AXE")
    assert [word.text for word in game.last_play.words] == ["AXE", "UA", "MX", "AE"]
    assert game.challenge(acceptable=False).board == HUMAN.board


@pytest.mark.parametrize(("word", "score"), [("MUZJIKS", 79), ("JUKEBOX", 77), ("RETAINS", 57)])
def test_seven_tiles_on_plain_squares(word, score, monkeypatch):
    # No seven squares in a line are all plain on the real board.
    monkeypatch.setattr("companion.rules.plays.premium_at", lambda square: None)
    assert NEW.play("8H", word).totals == (score, 0)


def test_two_triple_words_make_nine_times_the_letters_and_the_bonus_comes_after():
    play = play_on({(0, 3): "A"}, "1A", "ENTAILER")
    assert (play.words[0].multiplier, play.words[0].score, play.score) == (9, 72, 122)


def test_a_premium_counts_only_on_the_turn_it_is_covered():
    assert HUMAN.play("8D", "HUMANS").last_play.score == 11


def test_a_blank_scores_nothing_but_doubles_the_word_and_keeps_its_letter():
    game = NEW.play("8D", "HUMAn")
    assert game.totals == (26, 0)
    assert game.play("H8", "NO").last_play.word == "nO"


def test_a_single_tile_is_named_after_its_longer_word():
    play = HUMAN.play("9F", "AXE").place({(8, 4): "T"}).last_play
    assert (play.at, [word.text for word in play.words]) == ("9E", ["TAXE", "UT"])


def test_a_play_explains_itself_tile_by_tile():
    assert HUMAN.last_play.explain() == ["HUMAN: (H 4×2 + U 1 + M 3 + A 1 + N 1) × 2 = 28"]
    assert NEW.play("8H", "RETAINs").last_play.explain() == [
        "RETAINs: (R 1 + E 1 + T 1 + A 1 + I 1×2 + N 1 + blank S 0) × 2 = 14",
        "All seven tiles: 50",
    ]


def test_a_two_letter_tile_takes_one_square():
    game = Game.new(["Ana", "Bo"], TILE_SETS["es"]).play("8G", "CHURRO")
    assert (game.board.rows()[7], game.totals) == ("......[CH]U[RR]O.....", (30, 0))


@pytest.mark.parametrize("word", ["HUMANS", "humans", ".....S", "(HUMAN)S", " HUMANS "])
def test_ways_to_type_the_same_play(word):
    assert HUMAN.play("8d", word).last_play.tiles == {(7, 8): "S"}


def test_in_a_record_lower_case_is_always_a_blank():
    assert place_word(HUMAN.board, "8D", ".....s", ENGLISH) == {(7, 8): "s"}


@pytest.mark.parametrize(
    ("game", "at", "word", "error", "says"),
    [
        (NEW, "1A", "CAT", errors.MissesStar, "star"),
        (NEW, "8H", "A", errors.OpeningTooShort, "two tiles"),
        (NEW, "8H", "ELEPHANT", errors.TooManyTiles, "8 new tiles"),
        (NEW, "8M", "HUMAN", errors.OffBoard, "edge"),
        (NEW, "8G", "CAFÉ", rules.UnknownTile, "É"),
        (NEW, "8D", "Human", errors.TooManyBlanks, "capitals"),
        (NEW, "8G", "C.T", errors.HasGap, "H8 is empty"),
        (NEW, "8G", "", errors.NoTiles, "no new tile"),
        (HUMAN, "1A", "CAT", errors.NotConnected, "touch"),
        (HUMAN, "D7", "CAT", errors.SquareTaken, "D8 already holds H"),
        (HUMAN, "8D", "HUMAN", errors.NoTiles, "no new tile"),
    ],
)
def test_each_illegal_word_has_its_own_error(game, at, word, error, says):
    with pytest.raises(error, match=says):
        game.play(at, word)


@pytest.mark.parametrize(
    ("squares", "error", "says"),
    [
        ([(8, 3), (9, 4)], errors.NotInLine, "one row"),
        ([(8, 3), (8, 5)], errors.HasGap, "gap at E9"),
        ([(7, 3)], errors.SquareTaken, "D8"),
        ([(7, 15)], errors.OffBoard, "edge"),
        ([(8, 8)], errors.NotConnected, "touch"),
    ],
)
def test_each_illegal_placement_has_its_own_error(squares, error, says):
    with pytest.raises(error, match=says):
        HUMAN.place(dict.fromkeys(squares, "A"))


@settings(max_examples=40)
@given(st.sampled_from(sorted(TILE_SETS)), st.integers())
def test_whole_games_agree_with_the_naive_scorer(code, seed):
    tile_set, chance, down = TILE_SETS[code], random.Random(seed), {}
    letters = [*tile_set.letters, "?", tile_set.letters[0].lower()]
    for _ in range(40):
        if new := naive.legal_tiles(down, chance, letters):
            assert score_play(Board(down), new, tile_set).score == naive.score(
                down, new, naive.points_of(tile_set)
            )
            down |= new


NEAR_THE_MIDDLE = st.tuples(st.integers(5, 9), st.integers(5, 10))


@settings(max_examples=300)
@given(st.sampled_from([NEW.board, HUMAN.board]), st.dictionaries(NEAR_THE_MIDDLE, st.just("E"), max_size=3))
def test_legality_agrees_with_the_naive_check(board, new):
    try:
        legal = bool(score_play(board, new, ENGLISH))
    except rules.IllegalPlay:
        legal = False
    assert legal == naive.is_legal(board.tiles, new)
