import unicodedata

import pytest
from hypothesis import given

from companion.errors import CompanionError
from companion.records import load_tile_set
from companion.records.tile_files import MAX_TILE_SET_BYTES, parse_tile_set
from companion.rules import TILE_SETS, TileSet
from tests.damage import damaged, fuzzing

TOML = """name = "Our old set"
[tiles]
"A" = { count = 9, points = 1 }
"Ä" = { count = 1, points = 6 }
"CH" = { count = 1, points = 5 }
"?" = { count = 2, points = 0 }
"""
TILES = {"A": (9, 1), "Ä": (1, 6), "CH": (1, 5), "?": (2, 0)}


@pytest.mark.parametrize(
    "data",
    [
        TOML.encode(),
        TOML.replace("\n", "\r\n").encode("utf-8-sig"),
        TOML.encode("utf-16"),
        TOML.encode("latin-1"),
        unicodedata.normalize("NFD", TOML).encode(),
        TOML.lower().replace("our", "Our").encode(),
        TOML.replace('"Ä"', "Ä").replace('"?"', "?").encode(),
        TOML.replace('"A"', "“A”").replace(" =", "\xa0=").encode(),
        TOML.replace('"Ä"', r'"\u00c4"').encode(),
        TOML.replace("[tiles]", 'bought = [1988, "Köln"]\n[tiles]').encode(),
        TOML.replace("points = 1 }", 'points = 1, note = "worn, two = lost" }').encode(),
        TOML.replace("points = 1 }", "points = 1 }  # worn, {mostly}").encode(),
    ],
)
def test_sets_as_people_save_them(data):
    assert parse_tile_set(data, "old.toml") == TileSet.of("Our old set", TILES)


def test_a_name_keeps_its_curly_quotes():
    assert parse_tile_set(TOML.replace("old", "“old”").encode(), "a.toml").name == "Our “old” set"


@pytest.mark.parametrize("tile", ["L·L", "C'H", "İ", "DŽ", "GĦ", "DZS", "Ẹ", "TTH’", "ʻ"])
def test_the_tiles_of_every_latin_alphabet_load(tile):
    tile_set = parse_tile_set(TOML.replace("CH", tile).encode(), "old.toml")
    assert (tile_set.split(f"A{tile}A"), tile_set.points(tile)) == (("A", tile, "A"), 5)


def test_a_code_a_name_or_a_path(tmp_path):
    path = tmp_path / "größe 2.toml"
    path.write_text(TOML.split("\n", 1)[1], encoding="utf-8")
    assert load_tile_set(str(path)) == TileSet.of("größe 2", TILES)
    assert load_tile_set("DE") is load_tile_set("german") is TILE_SETS["de"]
    with pytest.raises(CompanionError, match="use one of en, de"):
        load_tile_set("xx")
    with pytest.raises(CompanionError, match="no file at"):
        load_tile_set("gone.toml")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("points = 6", 'points = "6"', "Line 4 .* two whole numbers"),
        ("count = 9", "count = -9", "Line 3 .* from 0 to 100"),
        ('"CH"', '"7"', "Line 5 .* not a tile"),
        ('"CH"', '"SCHT"', "Line 5 .* not a tile"),
        ('"CH"', '"a"', "Line 5 .* listed twice"),
        ("points = 0", "points = 2", "Line 6 .* blank scores nothing"),
        ("points = 6 }", "points = 6", "line 4"),
        ("[tiles]", "[letters]", "no tiles"),
        ('"Our old set"', "7", "name"),
        ('"Our old set"', "[" * 2000, "nested too deeply"),
        ("name", "a." * 20_000 + "a", "Line 1 .* too long"),
        ("name", "#" * MAX_TILE_SET_BYTES, "limit of 64 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_set_says_where(old, new, cause):
    with pytest.raises(CompanionError, match=cause):
        parse_tile_set(TOML.replace(old, new).encode(), "old.toml")


@fuzzing
@given(damaged(TOML.encode(), [b"[", b"{", b'"', b"\n", b"=", b"1e9", b"true", "ß".encode()]))
def test_fuzz(data):
    try:
        tile_set = parse_tile_set(data, "old.toml")
    except CompanionError as error:
        assert "old.toml" in str(error)
    else:
        assert all(tile_set.points(letter) >= 0 for letter in tile_set.letters)
