import csv
import io
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.rules import TILE_SETS, TileSet
from companion.words import WordLibrary, WordListError
from companion.words.reading import MAX_LIST_BYTES
from companion.words.wordlist import MAX_WORDS
from tests.damage import damaged, fuzzing
from tests.words.graphs import ENDS_WORD, LAST_SIBLING, kwg, pack

ENGLISH = TILE_SETS["en"]
WORDS = ["AX", "CAT", "CATS", "DOG", "DOGS"]


def added(data, filename="list.txt", language="en"):
    return WordLibrary().add(filename, data.encode() if isinstance(data, str) else data, TILE_SETS[language])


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
        "ax\nc.-à-d.\n06\ncat\ncats\ndog\ndogs\n",
        "AX,CAT,CATS\nDOG,DOGS\n",
        "ax cat cats\ndog dogs\n",
        '["ax", "cat", "cats", "dog", "dogs"]',
        "Word\nAX\nCAT\nCATS\nDOG\nDOGS\n",
        "word\nax\ncat\ncats\ndog\ndogs\n",
        "Our club list\nAX\nCAT\nCATS\nDOG\nDOGS\n",
        "CLUB WORDS\nAX\nCAT\nCATS\nDOG\nDOGS\n",
        "Club list;;\n;;\nNo;Word;Score\n1;AX;9\n2;CAT;5\n3;CATS;6\n4;DOG;5\n5;DOGS;6\n".replace(
            "Score", "Meaning"
        ),
        "sep=;\nword;score\nAX;9\nCAT;5\nCATS;6\nDOG;5\nDOGS;6\n",
        "1\tax\n2\tcat\n3\tcats\n4\tdog\n5\tdogs\n",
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


@pytest.mark.parametrize(
    ("text", "definition"),
    [
        ('word,definition\nAA,"rough lava\nfound in Hawaii"\nAB,a muscle\n', "rough lava found in Hawaii"),
        ("definition,word\nlava,AA\nmuscle,AB\n", "lava"),
        ("aa,noun,lava\nab,noun,muscle\n", "noun,lava"),
        ("rough lava,AA\na muscle,AB\n", "rough lava"),
        ("AA lava, the #1 rock\nAB a muscle\n", "lava, the #1 rock"),
        ('AA\t"rough lava\nAB\ta muscle\n', '"rough lava'),
    ],
)
def test_a_definition_is_kept_whole_and_gives_no_words(text, definition):
    words = read(text)
    assert (list(words), words.definition("AA")) == (["AA", "AB"], definition)


def test_what_was_guessed_or_left_out_is_said():
    info = added("Our list\nAX\nD0G\nCAT\nDOG\n")
    assert info.sample == ("AX", "CAT", "DOG")
    assert list(map(str, info.notes)) == [
        "The line above line 2 was taken for a heading.",
        'One entry that tiles cannot spell was left out: "D0G", on line 3.',
    ]


def test_a_spelling_dictionary_loses_its_names_keeps_its_nouns_and_is_advisory():
    words = read("Berlin\nHaus\n" + "laufen\nschön\n" * 500, language="de")
    assert (list(words), words.official) == (["HAUS", "LAUFEN", "SCHÖN"], False)


def test_a_list_full_of_hyphens_is_a_spelling_dictionary_too():
    assert not read("chat\nchien\n" + "c.-à-d.\n" * 100, language="fr").official


def test_a_question_loses_the_accents_that_the_list_lost():
    words = read("été\ncœur\n", language="fr")
    assert all(word in words for word in ("été", "ETE", "Cœur"))
    assert "NIÑO" not in read("nino\n", language="es")


def test_catalan_words_keep_their_middle_dot():
    assert list(read("col·legi\ncaça\ncafè\n", language="ca")) == ["CAFE", "CAÇA", "COL·LEGI"]


@pytest.mark.parametrize(
    "data",
    [
        "PÓŁ\nKOT\n".encode("cp1250"),
        "pół\nkot\n".encode("cp1250"),
        "CAFÉ\nCAT\n".encode("mac-roman"),
        "CAFÉ\nKÄSE\n".encode() + "ÖL\n".encode("latin-1"),
    ],
)
def test_a_wrong_guess_at_the_encoding_is_refused(data):
    with pytest.raises(CompanionError, match=r"[Ll]ine 1 .* save it as UTF-8"):
        read(data)


def test_a_list_cannot_take_the_name_that_means_no_list():
    with pytest.raises(WordListError, match="cannot be called"):
        read("CAT\n", "None.txt")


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
    with pytest.raises(WordListError, match="limit of 5,000,000 lines"):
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


@pytest.mark.parametrize("with_blank_only_letters", [True, False])
def test_a_swedish_kwg_in_either_numbering(with_blank_only_letters):
    swedish, words = TILE_SETS["sv"], ["BÅT", "KATT", "ÖRA"]
    numbered = swedish if with_blank_only_letters else TileSet("27", (*swedish.entries, ("Þ", 0, 0)))
    assert list(read(kwg(words, numbered), "list.kwg", "sv")) == words


def test_a_kwg_of_another_language_is_refused_or_named():
    with pytest.raises(WordListError, match="made for the German set"):
        read(kwg(["KIRCHE", "MILCH", "NICHT", "SCHLAFEN"], TILE_SETS["de"]), "list.kwg")
    info = added(kwg(["CHEVAUX", "MANGEAIS", "OISEAU"], TILE_SETS["fr"]), "list.kwg")
    assert "those of the French list" in str(info.notes[0])


def spellings(language):
    tiles = st.sampled_from([letter for letter in TILE_SETS[language].letters if len(letter) == 1])
    return st.lists(
        st.lists(tiles, min_size=6, max_size=15).map("".join), min_size=1, max_size=20, unique=True
    )


@fuzzing
@given(st.sampled_from(["en", "de", "es", "pl", "no"]), st.data())
def test_any_words_come_back_from_a_kwg(language, data):
    words = data.draw(spellings(language))
    assert list(read(kwg(words, TILE_SETS[language]), "list.kwg", language)) == sorted(words)


@fuzzing
@given(
    st.sampled_from([("de", "cp1252"), ("de", "utf-16"), ("pl", "utf-8"), ("pl", "utf-8-sig")]),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
    st.data(),
)
def test_any_words_and_definitions_come_back_from_a_spreadsheet(saved_as, delimiter, ending, swapped, data):
    (language, encoding), file = saved_as, io.StringIO()
    definition = st.text('ab ,;#"\n', max_size=12).map("a {} z".format)
    entries = {word: data.draw(definition) for word in data.draw(spellings(language))}
    rows = [row[:: -1 if swapped else 1] for row in [("Word", "Definition"), *entries.items()]]
    csv.writer(file, delimiter=delimiter, lineterminator=ending).writerows(rows)
    words = read(file.getvalue().encode(encoding), "list.csv", language)
    assert {word: words.definition(word).split() for word in words} == {
        word: text.split() for word, text in entries.items()
    }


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
