import codecs
import unicodedata

import pytest

from companion.rules import TILE_SETS
from companion.textfiles import UnreadableFile, decode_text, quoted, read_bytes

TEXT = "KÄSE\nété niño\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.encode("latin-1"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.encode() + b"\x1a",
    ],
)
def test_every_usual_form_gives_the_same_text(data):
    assert decode_text(data, "the file") == TEXT


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [("żółć ślązak", "cp1250", "pl"), ("żółć ślązak", "iso8859-2", "pl"), ("Käse öl", "mac-roman", "de")],
)
def test_the_expected_letters_choose_the_code_page(text, encoding, language):
    assert decode_text(text.encode(encoding), "the file", TILE_SETS[language].letters) == text


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("CAFÉ\n", "cp1252", "en"),
        ("ordonné\n", "cp1252", "fr"),
        ("MENÉ\nLUNÉS\nBÂTEZ\nLÉSÉ\n", "utf-8", "fr"),
        ("PÓŁ\nŁZA\n", "cp1250", "pl"),
    ],
)
def test_a_few_words_are_enough(text, encoding, language):
    assert decode_text(text.encode(encoding), "the file", TILE_SETS[language].letters) == text


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04", ("a" + "\u0301\u0316" * 100_000).encode()]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(UnreadableFile, match="not a text file"):
        decode_text(data, "the file")


def test_reading_names_what_is_wrong_with_a_path(tmp_path):
    large = tmp_path / "large"
    large.write_bytes(b"x" * 2049)
    for path, cause in [(tmp_path / "gone", "no file at"), (tmp_path, "a folder"), (large, "limit of 2 kB")]:
        with pytest.raises(UnreadableFile, match=cause):
            read_bytes(path, "the file", 2048)
    assert len(read_bytes(large, "the file", 2049)) == 2049


def test_quoted_text_is_short_and_cannot_drive_a_terminal():
    assert quoted("\x1b[2J" + "x" * 100) == '" [2J' + "x" * 36 + '…"'


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz", "cp1250"), ("Zoé", "mac-roman"), ("Peña", "cp1252"), ("Иван", "cp1251")]
)
def test_a_line_that_must_be_exact_is_never_guessed(name, encoding):
    data = f"a note\nname {name}\n".encode(encoding)
    with pytest.raises(UnreadableFile, match=r"line 2.*UTF-8"):
        decode_text(data, "the file", exact="name")
    assert decode_text(data, "the file", exact="a note").startswith("a note\n")


def test_a_line_that_every_code_page_reads_alike_is_in_no_doubt():
    assert decode_text("José Müller".encode("cp1252"), "the file", exact=".") == "José Müller"


def test_utf_8_is_never_taken_for_a_code_page_that_suits_the_alphabet():
    assert decode_text("João".encode(), "the file", TILE_SETS["pl"].letters) == "João"
