import pytest

from companion.rules import TILE_SETS, Board, TileSet
from companion.study import find_plays
from companion.words import WordLibrary, WordListError, judge
from companion.words.builtin import ENGLISH_NAME

ENGLISH = TILE_SETS["en"]


def rule(library, word, accepted, for_good=False):
    library.decided.rule(word, accepted, library.open(None), "g1", for_good)


def test_a_ruling_holds_for_its_game_or_for_good_and_only_in_its_language(tmp_path):
    rule(WordLibrary(tmp_path), "zzap", True)
    rule(WordLibrary(tmp_path), "QI", False, for_good=True)
    library = WordLibrary(tmp_path)
    this, other = (library.open(None, ENGLISH, game) for game in ("g1", "g2"))
    assert [word in words for words in (this, other) for word in ("ZZAP", "QI")] == [
        True,
        False,
        False,
        False,
    ]
    assert "QI" in library.open(None, TILE_SETS["de"])
    assert len(this) == len(other) + 1 == sum(1 for _ in this)
    rule(library, "qi", None, for_good=True)
    assert "QI" in library.open(None)


def test_a_verdict_says_that_the_table_ruled_and_does_not_name_the_banned_word():
    library = WordLibrary()
    rule(library, "ZZAP", True)
    rule(library, "QI", False)
    words = library.open(None, ENGLISH, "g1")
    allowed, mixed, banned = (judge(asked, words) for asked in (["ZZAP"], ["ZZAP", "AX"], ["AX", "QI"]))
    assert str(allowed.message) == "ZZAP is acceptable: the table agreed to allow it."
    assert "That counts ZZAP, which the table agreed to allow." in str(mixed.message)
    assert str(banned.message) == "The play (AX, QI) is not acceptable: the table agreed to ban a word in it."
    assert (allowed.official, mixed.official, banned.official) == (True, False, True)


def test_the_finder_follows_the_rulings():
    library = WordLibrary()
    rule(library, "QIQ", True)
    rule(library, "IQ", True)
    rule(library, "QI", False)
    assert {move.word for move in find_plays(Board(), "QI", ENGLISH, library.open(None, ENGLISH, "g1"))} == {
        "IQ"
    }


@pytest.mark.parametrize("word", ["", "A", "C?T", "two words", "<b>", "A" * 19, "\ud800x"])
def test_only_a_word_can_be_ruled_on(word):
    with pytest.raises(WordListError, match="one word of 2 to 15 letters"):
        rule(WordLibrary(), word, True)


def test_the_family_filter_hides_words_from_study_and_not_from_the_judge(tmp_path):
    library = WordLibrary(tmp_path)
    words = library.open(None)
    assert "SHITS" in library.for_study(words)
    with library.decided.changing() as decisions:
        decisions.family_filter = True
    found = {
        move.word for move in find_plays(Board(), "SHITS", ENGLISH, WordLibrary(tmp_path).for_study(words))
    }
    assert {"HITS", "THIS"} <= found
    assert not {"SHIT", "SHITS"} & found
    assert "SHITS" in library.open(None)


def test_an_added_list_is_binding_until_the_table_says_otherwise(tmp_path):
    library = WordLibrary(tmp_path)
    library.add("club.txt", b"CAT\n")
    assert library.open("club").official
    library.set_binding("Club", False)
    library.add("club.txt", b"DOG\n")
    later = WordLibrary(tmp_path)
    assert str(judge(["CAT"], later.open("club")).message).endswith("so the table has the last word.")
    assert [info.to_json()["official"] for info in later.lists()] == [False, False]
    for name in (ENGLISH_NAME, "missing"):
        with pytest.raises(WordListError):
            library.set_binding(name, True)


@pytest.mark.parametrize("content", ["{", "[]", '{"format": 1, "for_good": {"en": ["QI"]}}', '{"format": 2}'])
def test_decisions_that_cannot_be_read_are_left_untouched(tmp_path, content):
    path = tmp_path / "word-lists" / "decisions.json"
    path.parent.mkdir()
    path.write_text(content)
    with pytest.raises(WordListError, match=r"decisions\.json"):
        rule(WordLibrary(tmp_path), "QI", False)
    assert path.read_text() == content


def test_rulings_for_good_hold_on_an_own_set_with_the_languages_letters(tmp_path):
    own = TileSet("Old box", tuple((letter, count, 2 * points) for letter, count, points in ENGLISH.entries))
    library = WordLibrary(tmp_path)
    library.add("club.txt", b"THOUGHT\nWHICH\n")
    with library.decided.changing() as decisions:
        decisions.for_good["other"] = {"OLD": True}  # where the second release put them
    rule(library, "ZZAP", True, for_good=True)
    library.decided.rule("WUG", True, library.open("club", own), "g2", for_good=True)
    assert {"OLD", "WUG", "ZZAP"} < set(library.open("club", own))
    assert "WUG" in library.open(None)


def test_the_family_filter_covers_meanings():
    library = WordLibrary()
    asked = ["SHIT", "TRULL", "CAT"]
    assert list(judge(asked, library.open(None)).definitions) == asked
    with library.decided.changing() as decisions:
        decisions.family_filter = True
    verdict = judge(asked, library.open(None))
    assert (verdict.acceptable, list(verdict.definitions), verdict.links) == (True, ["CAT"], {})
