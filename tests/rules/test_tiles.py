import json

import pytest

from companion.rules import TILE_SETS, BadSetup, TileSet, UnknownTile, spell

ENGLISH, SPANISH = TILE_SETS["en"], TILE_SETS["es"]


def test_the_english_set():
    tiles = list(ENGLISH.bag().elements())
    assert (len(tiles), ENGLISH.value(tiles)) == (100, 187)
    assert sum(ENGLISH.points(tile) == 1 for tile in tiles) == 68
    assert sum(tile in "AEIOU" for tile in tiles) == 42


def test_the_ten_sets_have_the_usual_sizes():
    assert len(TILE_SETS) == 10
    assert {tile_set.size for tile_set in TILE_SETS.values()} == {100, 102, 120}
    assert TILE_SETS["pt"].count("?") == 3


def test_the_sets_match_the_published_table(corpus):
    published = json.loads((corpus.parent / "tile-sets.json").read_text(encoding="utf-8"))
    assert {code: tile_set.entries for code, tile_set in TILE_SETS.items()} == {
        code: tuple((tile, *numbers) for tile, numbers in tiles.items()) for code, tiles in published.items()
    }


def test_a_named_blank_is_a_blank():
    assert (ENGLISH.points("q"), ENGLISH.count("q")) == (0, 2)


def test_two_letter_tiles():
    assert SPANISH.split("CHURRO") == ("CH", "U", "RR", "O")
    assert SPANISH.split("chE[C]H") == ("ch", "E", "C", "H")
    assert SPANISH.split(spell(("LL", "A", "rr"))) == ("LL", "A", "rr")
    assert SPANISH.rack("ch, c h") == ("CH", "C", "H")


def test_a_decomposed_accent_is_one_tile():
    assert TILE_SETS["de"].split("BA\u0308R") == ("B", "Ä", "R")


def test_a_letter_that_the_set_lacks():
    with pytest.raises(UnknownTile, match="Spanish set has no tile 'K'"):
        SPANISH.split("KILO")


@pytest.mark.parametrize(
    "tiles", [{"a": (1, 1)}, {"1": (1, 1)}, {"A": (-1, 1)}, {"?": (2, 0)}, {"A": (10**9, 1)}, {"": (1, 1)}]
)
def test_sets_that_cannot_be_played(tiles):
    with pytest.raises(BadSetup):
        TileSet.of("Odd", tiles)
