import pytest

from companion.records import import_game
from companion.rules import TILE_SETS, Game, square_name
from companion.study.aids import commonest_pairs, two_letter_words
from companion.study.review import any_play_left, triple_word_openings
from companion.words import WordList, builtin_word_list

ENGLISH = TILE_SETS["en"]


def openings(game, words=None):
    return [(opening.line, opening.squares) for opening in triple_word_openings(game, words)]


def test_two_letter_words_are_two_tiles():
    words = WordList("Small", ["YA", "CHE", "AH", "CH", "OCA"])
    assert two_letter_words(words, TILE_SETS["es"]) == ["AH", "CHE", "YA"]


def test_pairs_are_counted_once_a_word_in_words_of_three_to_seven():
    words = WordList("Small", ["AN", "BANANA", "BAN", "ANT", "BANDANNA"])
    assert commonest_pairs(words, ENGLISH, 3) == (("AN", 3), ("BA", 2), ("NA", 1))


@pytest.mark.parametrize(("at", "word"), [("8H", "AX"), ("8D", "HUMAN"), ("H4", "HUMAN"), ("8B", "RETAINS")])
def test_an_ordinary_first_play_opens_nothing(at, word):
    assert openings(Game.new(["A", "B"]).play(at, word)) == []


def test_a_play_opens_the_triple_words_that_a_short_word_through_or_beside_it_would_reach():
    game = Game.new(["A", "B"]).play("8H", "AX").play("I8", "XI").pass_turn().play("9I", "IMPORTS")
    assert openings(game) == [(3, ((7, 14),))]
    assert openings(game.challenge(False)) == []


def test_the_list_says_whether_a_word_takes_a_hook():
    game = Game.new(["A", "B"]).play("8H", "PAINTER")
    assert openings(game, WordList("Small", ["PAINTERS"])) == [(0, ((7, 14),))]
    assert openings(game, WordList("Small", ["PAINTER"])) == []


@pytest.mark.parametrize("listed", [True, False])
def test_the_openings_of_a_real_game(corpus, listed):
    game = import_game((corpus / "records" / "liwords-20.gcg").read_bytes(), "game.gcg").game
    found = triple_word_openings(game, builtin_word_list(ENGLISH) if listed else None)
    opened = {each.turn.play.word: [*map(square_name, each.squares)] for each in found}
    assert (opened["PEATMAN"], opened["SLIOTAR"], "YID" in opened) == (["A8"], ["H15", "O15"], False)


def test_a_play_left_is_judged_by_the_racks_at_the_end():
    game, words = Game.new(["A", "B"]).play("8D", "HUMAN"), WordList("Small", ["HUMANLY"])
    assert any_play_left(game, words)
    assert any_play_left(game.end(["Q", "LY"]), words)
    assert not any_play_left(game.end(["L", "Y"]), words)
