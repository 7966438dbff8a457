import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules import TILE_SETS, Board, Game, UnknownTile, place_word, score_play
from companion.study import find_plays
from companion.study.finder import StudyError, has_legal_play, parse_rack
from companion.study.review import name_blanks
from companion.words import WordList, builtin_word_list
from tests.study.brute_force import every_play

ENGLISH, SPANISH = TILE_SETS["en"], TILE_SETS["es"]
HUMAN = Game.new(["A", "B"]).play("8D", "HUMAN").board
SMALL_LISTS = {
    "en": ("AAEESTTX??", "AA AT AX EX TA ATE TAT TAX SEA SEAT TAXES ESTATES"),
    "es": (("A", "A", "C", "H", "CH", "O", "O", "RR", "?"), "AH OH ACHO OCA CHA HOCHA ARRO CHARRO"),
}


@st.composite
def positions(draw):
    """Tiles strewn round any one square, so that edges, corners and non-words all come up."""
    code = draw(st.sampled_from(["en", "en", "es"]))
    pool, words = SMALL_LISTS[code]
    row, col = draw(st.integers(0, 10)), draw(st.integers(0, 10))
    squares = st.tuples(st.integers(row, row + 4), st.integers(col, col + 4))
    tiles = draw(st.dictionaries(squares, st.sampled_from([*pool, "a"]), max_size=8))
    rack = draw(st.permutations(pool))[: 7 - draw(st.integers(0, 6))]
    return Board(tiles), rack, TILE_SETS[code], set(words.split())


def assert_agrees_with_brute_force(board, rack, tile_set, words):
    word_list = WordList("Small", words)
    moves = find_plays(board, " ".join(rack), tile_set, word_list)
    expected = every_play(board, rack, tile_set, words)
    assert {frozenset(move.tiles.items()): move.score for move in moves} == expected
    assert [move.score for move in moves] == sorted(expected.values(), reverse=True)
    assert has_legal_play(board, rack, tile_set, word_list) == bool(expected)


@settings(max_examples=40)
@given(positions())
def test_agrees_with_brute_force(position):
    assert_agrees_with_brute_force(*position)


def test_agrees_with_brute_force_on_bingos_over_two_triples():
    board = Board({(0, 3): "a", (1, 6): "X", (14, 14): "S"})
    assert_agrees_with_brute_force(board, "ESTTE??", ENGLISH, {"ESTATES", "TESTATES", "ETATESTS", "TX", "EX"})


def test_zebra():
    best = find_plays(Board(), "ABERZ", ENGLISH, builtin_word_list(ENGLISH))[0]
    assert (best.at, best.word, best.score) == ("8D", "ZEBRA", 52)


def test_a_moves_notation_gives_its_tiles_and_score():
    game = Game.new(["A", "B"]).play("8D", "HUMaN")
    for move in find_plays(game.board, "AEXS?", ENGLISH, builtin_word_list(ENGLISH))[::40]:
        assert place_word(game.board, move.at, move.word, ENGLISH) == move.tiles
        assert score_play(game.board, move.tiles, ENGLISH).score == move.score


def test_any_play_from_a_whole_bag_uses_at_most_seven_tiles():
    bag = list(ENGLISH.bag().elements())
    assert has_legal_play(HUMAN, bag, ENGLISH, WordList("Small", ["HUMANITARIAN"]))
    assert not has_legal_play(HUMAN, bag, ENGLISH, WordList("Small", ["HUMANITARIANS"]))


def test_a_blank_is_named_only_when_one_letter_fits():
    words = WordList("Small", ["HUMAN", "AX", "OX"])
    board, notes = name_blanks(HUMAN.with_tiles({(7, 4): "?", (0, 0): "?", (0, 1): "X"}), ENGLISH, words)
    assert (board.tiles[7, 4], board.tiles[0, 0]) == ("u", "?")
    assert list(map(str, notes)) == [
        "The blank on E8 must be U.",
        "The blank on A1 has no letter (it could be A, O), so plays that use it are left out.",
    ]


def test_racks_as_people_type_them():
    assert parse_rack(" a,e i_*", ENGLISH) == ("A", "E", "I", "?", "?")
    assert parse_rack("cha c h", SPANISH) == ("CH", "A", "C", "H")


@pytest.mark.parametrize(
    ("rack", "cause"),
    [("", "not 0"), ("ABCDEFGH", "not 8"), ("AB3", "no tile '3'"), ("???", "3 blanks"), ("ZZ", "2 of Z")],
)
def test_a_bad_rack(rack, cause):
    with pytest.raises(StudyError, match=cause):
        parse_rack(rack, ENGLISH)


def test_a_board_from_another_language():
    with pytest.raises(UnknownTile):
        find_plays(Board({(7, 7): "Ñ"}), "A", ENGLISH, WordList("Small", ["AA"]))
