from companion.rules import TILE_SETS, Game
from companion.study import any_play_left, commonest_pairs, triple_word_openings, two_letter_words
from companion.words import WordList

ENGLISH = TILE_SETS["en"]


def openings(game):
    return [(opening.line, opening.squares) for opening in triple_word_openings(game)]


def test_two_letter_words_are_two_tiles():
    words = WordList("Small", ["YA", "CHE", "AH", "CH", "OCA"])
    assert two_letter_words(words, TILE_SETS["es"]) == ["AH", "CHE", "YA"]


def test_pairs_are_counted_once_a_word_in_words_of_three_to_seven():
    words = WordList("Small", ["AN", "BANANA", "BAN", "ANT", "BANDANNA"])
    assert commonest_pairs(words, ENGLISH, 3) == (("AN", 3), ("BA", 2), ("NA", 1))


def test_a_play_opens_the_triple_words_that_it_brings_within_seven_squares():
    game = Game.new(["A", "B"]).play("8H", "AX")
    assert openings(game) == [(0, ((0, 7), (7, 0), (7, 14), (14, 7)))]
    game = game.play("I8", "XI").pass_turn().play("9I", "IMPORTS")
    assert openings(game)[1:] == [(3, ((14, 14),))]
    assert openings(game.challenge(False))[1:] == []


def test_a_play_left_is_judged_by_the_racks_at_the_end():
    game, words = Game.new(["A", "B"]).play("8D", "HUMAN"), WordList("Small", ["HUMANLY"])
    assert any_play_left(game, words)
    assert any_play_left(game.end(["Q", "LY"]), words)
    assert not any_play_left(game.end(["L", "Y"]), words)
