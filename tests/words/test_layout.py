"""A file with one reading loads whole. A file with two is refused, until a person chooses."""

import pytest

from companion.rules import TILE_SETS
from companion.words.layout import Layout, UnclearList
from companion.words.library import WordLibrary
from companion.words.wordlist import MAX_WORDS, WordListError

WORDS = ["BLEE", "FIM", "QUONK", "ZORP"]


def read(text, language="en", **layout):
    library = WordLibrary()
    return library.open(library.add("list.txt", text.encode(), TILE_SETS[language], Layout(**layout)).name)


def each(pattern, words="zorp blee quonk fim"):
    return "".join(pattern.format(word, n=n) + "\n" for n, word in enumerate(words.split(), 1))


LINES = [
    *(
        "{}",
        "{n}. {}",
        "{n}) {}",
        "({n}) {}",
        "{n} {}",
        "{n}: {}",
        "{n} - {}",
        "{n}.{}",
        "{n}.\t{}",
        "{n},{}",
    ),
    *(
        "- {}",
        "-{}",
        "* {}",
        "• {}",
        "•\t{}",
        "– {}",
        "- [ ] {}",
        "[x] {}",
        "**{}**",
        "{},",
        "{};;",
        ",{}",
        "\t{}",
        "{}\n",
    ),
    *("{} 12", "{} (12)", "{},12", "{}: thing", "{} - thing", "{} = thing", "{} (noun)", "{} a small thing"),
    *("{n}. {} - a thing, small", "{};a thing, small", "{}\ta thing, small; rare", "| {} | a thing |"),
    *('"{}": "a thing",', "{},noun,thing {n}", "{},2026-01-0{n},7"),
]
ABOVE = [
    *("", "Club words\n", "Our club list 2026\n\n", "CLUB WORDS\n=====\n", "Allowed at our table:\n"),
    *("Club list\nUpdated 3 May 2026\n\n", "# a comment\n", "Oddities\n\n", "2026 additions\n"),
]


@pytest.mark.parametrize("line", LINES)
def test_any_way_to_write_a_line_under_any_title(line):
    for above in ABOVE:
        assert list(read(above + each(line))) == WORDS, above


@pytest.mark.parametrize(
    "text",
    [
        *(
            separator.join(["zorp", "blee", "quonk", "fim"])
            for separator in (" ", ",", ", ", ";", "\t", "|", " / ")
        ),
        "Club words\n\nzorp, blee, quonk, fim.\n",
        "zorp, blee, quonk,\nfim\n",
        "zorp, blee, ice cream, quonk, fim\n",
        "1. zorp 2. blee 3. quonk 4. fim",
        "WORD\nZORP\nBLEE\nQUONK\nFIM\n",
        "Zorp\nBlee\nquonk\nFIM\n",
        "Club list 2026,\nPlayer,Word\n" + each("Ann,{}"),
        "Club list,2026\nExported,today\n\nWord,Points\n" + each("{},5"),
        "word,points\n" + each("{},5") + "Total,20\n",
        "word,points\n" + each("{},5") + "total,20\n",
        "word,points\nzorp,5\nblee,5\nSubtotal,10\nword,points\nquonk,5\nfim,5\n,20\n",
        "Played,Worth\n" + each("{},5"),
        "Entry,,Extra\nword,definition,points\n" + each("{},a thing,5"),
        "```csv\n" + each("{},5E+00") + "```\n",
        "Oddity;Story\n" + each("{};heard at the club"),
        "No\tWord\n" + each("{n}.\t{}"),
        "| Word | Meaning |\n|---|---|\n" + each("| {} | thing |"),
        "Word Meaning\n" + each("{} a thing"),
        each("{}") + "Total: 4\n",
        each("{}") + "\nPrinted on 3 May\n",
        "Short ones:\nfim\n\nLonger ones:\nzorp\nblee\nquonk\n",
        "Nouns:\nfim\nzorp\n\nVerbs:\nblee\nquonk\n",
        each("Ann,{}", "ZORP BLEE QUONK FIM"),
        each("{} thing", "ZORP BLEE QUONK FIM"),
    ],
)
def test_a_file_with_one_reading_loads_whole(text):
    assert list(read(text)) == WORDS


@pytest.mark.parametrize(("language", "heading"), [("de", "WORT"), ("fr", "MOT"), ("pl", "SŁOWO")])
def test_a_heading_in_capitals_is_no_word(language, heading):
    assert list(read(f"{heading}\nZORP\nBLEE\n", language)) == ["BLEE", "ZORP"]


@pytest.mark.parametrize(
    "text",
    ["sum,5\ntotal,5\n", "cat,5\ntotal,5\ndog,5\n", "cat\nword\ntotal\n", "total,a sum\nword,a unit\n"],
)
def test_a_word_that_could_head_or_end_a_table_is_kept_among_the_entries(text):
    assert len(read(text)) == text.count("\n")


def test_meanings_under_any_heading_are_kept():
    for heading in ("Erklärung", "Was es ist"):
        words = read(f"Wort;{heading}\nhaus;Gebäude zum Wohnen\nwald;viele Bäume\n", "de")
        assert (list(words), words.definition("WALD")) == (["HAUS", "WALD"], "viele Bäume")


@pytest.mark.parametrize(
    ("text", "cause", "layout", "words"),
    [
        ("ab muscle\nox steer\n", "Line 1 .* one word and its meaning", {"words": 1}, "AB OX"),
        ("CAT DOG\nANT BEE\n", "Line 1 .* several words", {"words": "all"}, "ANT BEE CAT DOG"),
        ("fim\nzorp blee\nvex wug jax\n", "Line 2 .* several", {"words": "all"}, "BLEE FIM JAX VEX WUG ZORP"),
        ("ox\nab\nti\nqi\ncat dog\n", "Line 5 .* several", {"words": "all"}, "AB CAT DOG OX QI TI"),
        ("cat,chat\ndog,chien\n", "Line 1 .* which column", {"words": 2}, "CHAT CHIEN"),
        ("Ann,cat\nBob,dog\n", "which column", {"words": 2}, "CAT DOG"),
        ("ACT,CAT\nDGO,DOG\n", "which column", {"words": 2}, "CAT DOG"),
        ("cat,5,dog,5\nbee,5,ant,3\n", "which column", {"words": "all"}, "ANT BEE CAT DOG"),
        ("Word,Word\ncat,dog\n", "which column", {"words": "all"}, "CAT DOG"),
        ("zorp,none\ncat,5\n", "heading or an entry", {"words": 1, "first_line": 1}, "CAT ZORP"),
        ("Pets\ndog\ncat\n", "Line 1 .* heading or an entry", {"first_line": 2}, "CAT DOG"),
        ("WORD\nWORDS\nWORDY\n", "heading or an entry", {"first_line": 1}, "WORD WORDS WORDY"),
        ("TERM\nZORP\nBLEE\n", "heading or an entry", {"first_line": 1}, "BLEE TERM ZORP"),
        ("zorp,15\ncat,5\ntotal,5\n", "Line 3 .* total or an entry", {"last_line": 3}, "CAT TOTAL ZORP"),
    ],
)
def test_a_file_with_two_readings_is_refused_until_a_person_chooses(text, cause, layout, words):
    with pytest.raises(UnclearList, match=cause):
        read(text)
    assert list(read(text, **layout)) == words.split()


def test_a_preview_shows_the_columns_and_the_doubt():
    shown = WordLibrary().preview("a.csv", b"Ann,cat,a pet\n\nBob,dog,a friend\n")
    assert shown.rows == [(1, ["Ann", "cat", "a pet"]), (3, ["Bob", "dog", "a friend"])]
    assert (shown.columns, shown.spreadsheet) == (3, True)
    assert "which column" in str(shown.doubt)
    assert read("Ann,cat,a pet\nBob,dog,a friend\n", words=2, meanings=3).definition("DOG") == "a friend"


def test_the_limit_counts_words_and_not_only_lines():
    with pytest.raises(WordListError, match="limit of 5,000,000 words"):
        read("AX " * (MAX_WORDS + 1))


@pytest.mark.parametrize(
    ("text", "words"),
    [("CAT\nDOG\nPage 1\nBEE\nANT\nPage 2\n", "ANT BEE CAT DOG"), ("cat 5\npage 7\ndog\n", "CAT DOG PAGE")],
)
def test_a_pages_number_is_no_word(text, words):
    assert list(read(text)) == words.split()
