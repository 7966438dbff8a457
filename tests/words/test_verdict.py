import pytest

from companion.rules import TILE_SETS
from companion.words import CannotJudge, WordList, builtin_word_list, judge
from companion.words.build_english import MISSING_WORDS, english_words
from companion.words.builtin import ENGLISH_FOLDER

CLUB = WordList("Club", ["CAT", "CHURRO"], {"CAT": "a pet"})


def test_one_verdict_that_does_not_give_the_bad_word_away():
    verdict = judge(["CAT", "CTA"], CLUB)
    assert verdict.sentence == "The play (CAT, CTA) is not acceptable in Club."
    assert (verdict.acceptable, verdict.definitions) == (False, {})


def test_blanks_and_two_letter_tiles_are_judged_as_their_letters():
    verdict = judge(["CaT", "[CH]U[rr]O"], CLUB)
    assert (verdict.acceptable, verdict.official, verdict.definitions) == (True, True, {"CAT": "a pet"})


@pytest.mark.parametrize("words", [[], [" "], ["C?T"]])
def test_nothing_to_judge(words):
    with pytest.raises(CannotJudge):
        judge(words, CLUB)


@pytest.mark.parametrize("word", ["QI", "QIX"])
def test_every_verdict_from_the_built_in_list_says_it_is_not_official(word):
    verdict = judge([word], builtin_word_list(TILE_SETS["en"]))
    assert "not an official word list" in verdict.sentence
    assert not verdict.official


def test_only_english_has_a_built_in_list():
    assert [code for code, tile_set in TILE_SETS.items() if builtin_word_list(tile_set)] == ["en"]


def test_the_built_in_list_ships_with_its_notice():
    assert "Kevin Atkinson" in (ENGLISH_FOLDER / "NOTICE").read_text(encoding="utf-8")


def test_the_build_keeps_lower_case_words_up_to_size_80_and_corrects_the_short_ones(tmp_path):
    (tmp_path / "english-words.10").write_text("cat\ncat's\nLondon\na\nkb\nqs\nqi\ncafé\n", encoding="utf-8")
    (tmp_path / "british-words.80").write_text("colour\n")
    (tmp_path / "english-words.95").write_text("obscure\n")
    (tmp_path / "english-abbreviations.10").write_text("etc\n")
    assert english_words(tmp_path) == sorted(["CAT", "COLOUR", "QI", *map(str.upper, MISSING_WORDS)])
