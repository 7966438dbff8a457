from collections import Counter

import pytest

from companion.rules import TILE_SETS
from companion.study.drill import Drill
from companion.study.finder import StudyError
from companion.words import WordList, builtin_word_list
from companion.words.builtin import familiar_words
from tests.study.brute_force import best_drill_score

ENGLISH = TILE_SETS["en"]
SMALL = Drill("SRATEBZ", ENGLISH, WordList("Small", ["ZEBRA", "BRAZEST", "BAT"]))


def across(word, row, col):
    return {(row, col + index): letter for index, letter in enumerate(word)}


@pytest.mark.parametrize("seed", range(4))
def test_a_dealt_rack_is_rich_and_its_best_score_is_right(seed):
    words = builtin_word_list(ENGLISH)
    drill = Drill.generate(ENGLISH, words, seed)
    lengths = Counter(map(len, drill.words))
    assert familiar_words("en") & {"".join(word) for word in drill.words if len(word) == 7}
    assert lengths[4] + lengths[5] + lengths[6] >= 25
    assert "".join(drill.rack) not in words
    assert Counter(drill.rack) <= ENGLISH.bag()
    assert drill.rack == Drill.generate(ENGLISH, words, seed).rack
    assert drill.best_plays[0].score == best_drill_score(drill.rack, ENGLISH, words)


def test_a_word_may_go_anywhere_and_is_told_its_best_squares():
    play = SMALL.score(across("ZEBRA", 4, 0))
    assert play.explain() == ["ZEBRA: (Z 10 + E 1 + B 3 + R 1 + A 1) × 2 = 32"]
    assert SMALL.best_place("ZEBRA").score == (10 * 2 + 6) * 3


def test_all_seven_tiles_add_fifty():
    assert SMALL.score(across("BRAZEST", 7, 0)).score == (18 + 10) * 3 + 50


@pytest.mark.parametrize(
    ("tiles", "cause"),
    [
        (across("BAT", 7, 0), "4 letters or more"),
        (across("ZEBRAS", 7, 0), "ZEBRAS is not in Small"),
        (across("ZEBRAZ", 7, 0), "not all on your rack"),
        (across("ZEBRA", 7, 5), "this part of the board"),
        (across("ZEB", 7, 0) | across("RA", 7, 4), "unbroken line"),
    ],
)
def test_a_bad_attempt_says_why(tiles, cause):
    with pytest.raises(StudyError, match=cause):
        SMALL.score(tiles)


def test_a_rack_counts_tiles_and_not_characters():
    drill = Drill.generate(TILE_SETS["es"], WordList("Small", ["CHARROS", "CHARRITOS"]), 0)
    assert sorted(drill.rack) == ["A", "CH", "I", "O", "RR", "S", "T"]


def test_a_list_with_no_seven_letter_word_that_the_set_can_spell():
    with pytest.raises(StudyError, match="no seven-letter word"):
        Drill.generate(ENGLISH, WordList("Small", ["ZEBRA", "PIZZAZZ"]), 0)
