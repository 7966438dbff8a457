import pytest

from companion.rules import TILE_SETS
from companion.words import WordList, builtin_word_list, judge
from companion.words.verdict import CannotJudge

CLUB = WordList("Club", ["CAT", "CHURRO"], {"CAT": "a pet"})


def test_one_verdict_that_does_not_give_the_bad_word_away():
    verdict = judge(["CAT", "CTA"], CLUB)
    assert str(verdict.message) == "The play (CAT, CTA) is not acceptable in Club."
    assert (verdict.acceptable, verdict.definitions) == (False, {})


def test_blanks_and_two_letter_tiles_are_judged_as_their_letters():
    verdict = judge(["CaT", "[CH]U[rr]O"], CLUB)
    assert (verdict.acceptable, verdict.official, verdict.definitions) == (True, True, {"CAT": "a pet"})


@pytest.mark.parametrize("words", [[], [" "], ["C?T"]])
def test_nothing_to_judge(words):
    with pytest.raises(CannotJudge):
        judge(words, CLUB)


@pytest.mark.parametrize(
    ("code", "words", "finding", "headline"),
    [
        ("en", "QI", "word", "It's a word"),
        ("en", "QIX", "not_in_list", "Not in our list"),
        ("en", "QI QIX", "not_in_list", "At least one is not in our list"),
        ("en", "QO", "not_a_word", "Not a word"),
        ("sv", "XO", "not_in_list", "Not in our list"),
    ],
)
def test_a_built_in_list_says_how_sure_a_refusal_is(code, words, finding, headline):
    verdict = judge(words.split(), builtin_word_list(TILE_SETS[code]))
    assert (verdict.finding, str(verdict.headline), verdict.official) == (finding, headline, False)
    assert ("may still be a word" in str(verdict.message)) == (finding == "not_in_list")


def test_a_binding_lists_refusal_is_sure():
    assert judge(["CTA"], CLUB).finding == "not_a_word"
