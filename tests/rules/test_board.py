from collections import Counter

import pytest

from companion.rules import Board, Direction, Premium, coordinate, parse_coordinate, premium_at, square_name
from companion.rules.errors import BadCoordinate, OffBoard

SQUARES = [(row, col) for row in range(15) for col in range(15)]


def test_premium_counts():
    assert Counter(filter(None, map(premium_at, SQUARES))) == {
        Premium.TRIPLE_WORD: 8,
        Premium.DOUBLE_WORD: 17,
        Premium.TRIPLE_LETTER: 12,
        Premium.DOUBLE_LETTER: 24,
    }


def test_the_board_is_the_same_mirrored_or_transposed():
    for row, col in SQUARES:
        assert premium_at((row, col)) == premium_at((14 - row, col)) == premium_at((col, row))


def test_the_star_doubles_the_word():
    assert (square_name((7, 7)), premium_at((7, 7))) == ("H8", Premium.DOUBLE_WORD)


def test_the_row_comes_first_for_across_and_the_column_for_down():
    assert parse_coordinate("8D") == ((7, 3), Direction.ACROSS)
    assert parse_coordinate(" d8 ") == ((7, 3), Direction.DOWN)
    for square in SQUARES:
        for direction in Direction:
            assert parse_coordinate(coordinate(square, direction)) == (square, direction)


@pytest.mark.parametrize("text", ["", "8", "D", "16A", "0A", "P8", "8D8", "٨D"])
def test_text_that_names_no_square(text):
    with pytest.raises(BadCoordinate, match="8D for across"):
        parse_coordinate(text)


def test_rows_keep_blanks_and_two_letter_tiles():
    board = Board({(7, 6): "CH", (7, 7): "e", (7, 8): "?", (7, 9): "ll"})
    assert board.rows()[7] == "......[CH]e?[ll]....."
    assert Board.from_rows(board.rows()) == board


@pytest.mark.parametrize("rows", [["." * 15] * 14, ["." * 16] * 15])
def test_rows_of_the_wrong_size(rows):
    with pytest.raises(OffBoard, match="15 rows of 15"):
        Board.from_rows(rows)


def test_a_board_does_not_change_with_the_dict_it_came_from():
    tiles = {(7, 7): "A"}
    board = Board(tiles)
    tiles[7, 8] = "B"
    assert board.with_tiles({(0, 0): "C"}) != board
    assert {board} == {Board({(7, 7): "A"})}
