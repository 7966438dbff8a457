import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.rules import TILE_SETS
from companion.words import MAX_LIST_BYTES, MAX_WORDS, WordLibrary, WordListError
from tests.damage import damaged, fuzzing
from tests.words.graphs import ENDS_WORD, LAST_SIBLING, kwg, pack

ENGLISH = TILE_SETS["en"]
WORDS = ["AX", "CAT", "CATS", "DOG", "DOGS"]


def read(data, filename="list.txt", language="en"):
    library = WordLibrary()
    data = data.encode() if isinstance(data, str) else data
    return library.open(library.add(filename, data, TILE_SETS[language]).name)


@pytest.mark.parametrize(
    "text",
    [
        "AX\nCAT\nCATS\nDOG\nDOGS",
        "dogs\r\ndog\r\n\r\n  cats \r\ncat\r\nax\r\ncat\r\n",
        '"ax"\n"cat"\n"cats"\n"dog"\n"dogs"\n',
        '[\n  "ax",\n  "cat",\n  "cats",\n  "dog",\n  "dogs"\n]\n',
        "# our list\nAX# new\nCAT+\nCATS # plural\nDOG\nDOGS\n",
        "Club words (2024), with 5 entries.\n\nAX\nCAT\nCATS\nDOG\nDOGS\n",
        "word;definition\nAX;\nCAT;a pet\n;\nCATS;\nDOG;\nDOGS;\n",
        "a\nax\ncat\ncat's\ncats\ndog\ndog-eared\ndogs\n-ing\netc.\n" + "z" * 30,
    ],
)
def test_lists_as_people_have_them(text):
    assert list(read(text)) == WORDS


@pytest.mark.parametrize(
    "line", ["cat a small pet, furry", "CAT\ta small pet, furry", '"cat","a small pet, furry"']
)
def test_the_rest_of_a_line_is_the_definition(line):
    words = read(f"{line}\nDOG\n")
    assert (words.definition("Cat"), words.definition("DOG")) == ("a small pet, furry", None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_encodings(encoding):
    assert list(read("käse\nöl\nstraße\n".encode(encoding), language="de")) == ["KÄSE", "STRASSE", "ÖL"]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [("fr", "été\nete\ncœur", ["COEUR", "ETE"]), ("es", "niño\ncanción", ["CANCION", "NIÑO"])],
)
def test_only_accents_that_have_tiles_are_kept(language, text, expected):
    assert list(read(unicodedata.normalize("NFD", text), language=language)) == expected


def test_a_malformed_entry_is_named_by_its_line():
    with pytest.raises(WordListError, match=r'Line 3 of the word list list.txt starts with "D0G"'):
        read("CAT\n\nD0G\n")


@pytest.mark.parametrize("text", ["", "# nothing\n\n"])
def test_a_list_needs_a_word(text):
    with pytest.raises(WordListError, match="no words"):
        read(text)


def test_limits():
    with pytest.raises(CompanionError, match="limit of 64 MB"):
        read(bytes(MAX_LIST_BYTES + 1))
    with pytest.raises(WordListError, match="limit of 4,000,000 lines"):
        read(b"AX\n" * (MAX_WORDS + 1))


def test_a_kwg_laid_out_by_hand():
    a, b, t = (number << 24 for number in (1, 2, 20))
    nodes = [
        LAST_SIBLING | 2,
        LAST_SIBLING,
        a | LAST_SIBLING | 3,
        b | ENDS_WORD,
        t | ENDS_WORD | LAST_SIBLING,
    ]
    assert list(read(pack(nodes), "TINY.KWG")) == ["AB", "AT"]


@pytest.mark.parametrize(("language", "words"), [("en", WORDS), ("es", ["CHURRO", "LLAMA", "NIÑO"])])
def test_a_kwg_is_read_in_the_tile_sets_alphabet(language, words):
    assert list(read(kwg(words, TILE_SETS[language]), "list.kwg", language)) == words


def billions_of_words():
    """Each of 14 levels has all 26 letters, and each letter leads to the next level."""
    nodes = [LAST_SIBLING | 1]
    for level in range(14):
        child = len(nodes) + 26 if level < 13 else 0
        nodes += [tile << 24 | ENDS_WORD | LAST_SIBLING * (tile == 26) | child for tile in range(1, 27)]
    return pack(nodes)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (kwg(WORDS, ENGLISH)[:-1], "whole number of nodes"),
        (kwg(WORDS, ENGLISH)[:-4], "cut short"),
        (pack([1, 1 << 24 | ENDS_WORD | LAST_SIBLING | 1]), "loop"),
        (kwg(["ŻUK"], TILE_SETS["pl"]), "the list's own language"),
        (billions_of_words(), "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_kwg_says_why(data, cause):
    with pytest.raises(WordListError, match=cause):
        read(data, "list.kwg")


def assert_words_or_clean_error(data, filename):
    try:
        words = read(data, filename)
    except CompanionError as error:
        assert "\n" not in str(error)
    else:
        assert len(words) > 0
        assert all(word in words for word in words if word.isascii())


@fuzzing
@given(damaged(kwg(WORDS, ENGLISH)) | st.binary(max_size=64))
def test_fuzz_kwg(data):
    assert_words_or_clean_error(data, "list.kwg")


@fuzzing
@given(
    damaged('"ax",tool\nCAT a pet # note\nkäse\n'.encode(), [b"\n", b'"', b"#", b"\xff\xfe"]) | st.binary()
)
def test_fuzz_text(data):
    assert_words_or_clean_error(data, "list.txt")
