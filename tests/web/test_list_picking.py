"""Word lists through the routes that the page uses to add, remove and study them."""

import errno

import pytest

from companion.rules import TILE_SETS, TileSet
from companion.words import shelf
from tests.club.nights import club_night

SHEET = b"Club words\nPlayer;Word;Meaning\nAnn;ZORB;a big ball\nBo;QUAB;a young bird\n"
UNCLEAR = b"ann,cat\nbo,zorb\ncy,axe\n"


def test_a_preview_shows_the_rows_and_how_they_would_be_read_and_stores_nothing(api):
    preview = api.upload("word-lists/preview?name=Club.csv", SHEET)
    assert preview["rows"][2] == [3, ["Ann", "ZORB", "a big ball"]]
    assert preview["reading"] == {"words": 2, "meanings": 3, "first_line": 3, "last_line": 4}
    assert (preview["spreadsheet"], preview["doubt"]) == (True, None)
    assert all(each["builtin"] for each in api.get("options")["word_lists"])


def test_an_unclear_file_is_read_from_the_column_and_lines_that_were_picked(api):
    preview = api.upload("word-lists/preview?name=Club.csv", UNCLEAR)
    assert "which column" in preview["doubt"] and preview["reading"]["words"] is None
    assert api.upload("word-lists?name=Club.csv&column=2", UNCLEAR)["sample"] == ["AXE", "CAT", "ZORB"]
    picked = "word-lists?name=Club.csv&column=all&first_line=2&last_line=2"
    assert api.upload(picked, UNCLEAR)["sample"] == ["BO", "ZORB"]


@pytest.mark.parametrize("query", ["column=0", "column=B", "meanings=-1", "first_line=x", "last_line=1.5"])
def test_a_column_or_line_that_is_none_is_refused(api, query):
    answer = api.client.post(f"/api/word-lists?{query}", data=SHEET)
    assert (answer.status_code, "counted from 1" in answer.json["error"]) == (400, True)


def test_the_games_that_use_a_list_are_counted_before_it_is_removed(api):
    api.upload("word-lists?name=Club.csv", SHEET)
    assert api.get("word-lists/Club/use") == {"games": 0}
    api.start(word_list="Club")
    assert api.get("word-lists/club/use") == {"games": 1}


def test_a_full_disk_is_a_conflict_and_keeps_the_earlier_list(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with club_night(tmp_path) as night:
        night.host.post("/api/word-lists?name=Club.csv", data=SHEET)
        monkeypatch.setattr(shelf, "write_private", full)
        answer = night.host.post("/api/word-lists?name=Club.txt", data=b"AXE\n")
        assert (answer.status_code, "No space left" in answer.json["error"]) == (409, True)
        assert "ZORB" in night.table.word_library.open("Club")


def test_study_offers_an_own_tile_set_after_its_game_and_keeps_it_with_a_list_of_its_language(api):
    entries = {tile: (count, points + (tile == "Q")) for tile, count, points in TILE_SETS["en"].entries}
    code = api.table.choices.add_tile_set(TileSet.of("Old box", entries))
    api.start(tiles=code)
    during = api.get("study")
    assert [title for _, title in during["tile_sets"]].count("Old box") == 1
    assert dict(during["tile_sets"])[during["in_use"]["tiles"]] == "Old box"
    api.start(replace=True)
    fits = {each["name"]: each["fits"] for each in api.get("study")["lists"]}
    assert (fits["Built-in English"], fits["Built-in German"]) == (["en", code], ["de"])
    assert api.post("study/drill", tiles=code, words="Built-in English", seed=1)["rack"]


def test_study_explains_every_english_word_of_two_letters(api):
    short = api.get("study/aids")["two_letter_words"]
    assert len(short) > 100 and all(each["definition"] for each in short)
