import pytest

from companion.rules import BadCorrection, UnknownTile
from companion.table import Conflict, Table, TableError, agreements, challenges, corrections, turns
from tests.rules.games import tiny_set
from tests.table.scenes import do, logged, page, sent, sheet, started, turn_id, type_plays


@pytest.fixture
def table():
    with type_plays(started(), "8D HUMAN", "9F AXE", "8D HUMANS") as table:
        yield table


def test_a_tile_three_turns_back_rescores_everything_after_it_and_says_what_changed(table):
    message = do(table, corrections.set_square, (7, 5), "N")
    assert sheet(table) == [("Ann", "HUNAN", 24), ("Bo", "AXE", 39), ("Ann", "HUNANS", 9)]
    assert message == "F8 is N, not M. The turn now scores 24, not 28. Totals: Ann 33, Bo 39."
    assert page(table)["turns"][0]["corrections"] == ["F8 is N, not M. The turn now scores 24, not 28."]
    assert logged(table)[-1] == message


def test_a_tile_can_become_a_blank(table):
    do(table, corrections.set_square, (8, 6), "x")
    assert table.game.totals == (39, 9)


def test_a_missed_tile_joins_the_play_that_it_fits(table):
    do(table, corrections.set_square, (8, 4), "T")
    assert sheet(table)[1] == ("Bo", "TAXE", 44)
    with pytest.raises(BadCorrection, match="not be part of any play"):
        do(table, corrections.set_square, (0, 0), "T")


def test_an_agreed_score_holds_until_it_is_dropped(table):
    do(table, corrections.agree_score, turn_id(table, "AXE"), 40)
    assert (table.game.totals, page(table)["turns"][1]["agreed"]) == ((39, 40), True)
    do(table, corrections.agree_score, turn_id(table, "AXE"), None)
    assert table.game.totals == (39, 41)


def test_a_missed_pass_can_be_put_in_and_taken_out(table):
    do(table, corrections.insert_pass, turn_id(table, "HUMANS"))
    assert table.game.totals == (28, 52)
    do(table, corrections.remove, turn_id(table, "Pass"))
    assert table.game.totals == (39, 41)


def test_a_play_can_be_typed_again(table):
    do(table, corrections.replace_play, turn_id(table, "AXE"), turns.TypedPlay("D8", "HAT").on)
    assert (sheet(table)[1], len(table.position().removed)) == (("Bo", "HAT", 6), 3)


def test_a_removed_play_takes_its_challenge_with_it(table):
    do(table, challenges.challenge)
    do(table, challenges.give_verdict, False)
    do(table, corrections.remove, turn_id(table, "HUMANS"))
    assert sheet(table) == [("Ann", "HUMAN", 28), ("Bo", "AXE", 41)]


@pytest.mark.parametrize(
    ("command", "arguments", "error", "says"),
    [
        (corrections.remove, [1], BadCorrection, "strand Bo's AXE at 9F"),
        (corrections.replace_play, [1, turns.TypedPlay("H8", "AT").on], BadCorrection, "strand Bo's AXE"),
        (corrections.set_square, [(7, 5), None], BadCorrection, "gap at F8"),
        (corrections.set_square, [(7, 8), None], BadCorrection, "remove the whole turn"),
        (corrections.set_square, [(7, 5), "Ä"], UnknownTile, "no tile"),
        (corrections.set_square, [(7, 15), "A"], BadCorrection, "off the board"),
        (corrections.agree_score, [1, -1], BadCorrection, "from 0"),
        (corrections.insert_pass, [99], Conflict, "no longer"),
        (agreements.set_totals, [[1]], TableError, "each of the 2"),
    ],
)
def test_a_correction_that_cannot_be_is_refused_with_the_reason(table, command, arguments, error, says):
    before = sent(table)
    with pytest.raises(error, match=says):
        do(table, command, *arguments)
    assert sent(table) == before


def test_a_correction_after_the_end_also_changes_the_last_rack():
    table = Table.in_memory()
    table.new_game(["Ann", "Bo"], tiny_set())
    type_plays(table, "8E AAAA", "H8 AAAAA", "E8 AAAA")
    do(table, turns.end)
    do(table, corrections.set_square, (7, 5), "Q")
    assert sheet(table)[-2:] == [("Ann", "Went out", 6), ("Bo", "Tiles left", -6)]


ACTIONS = [
    (turns.pass_turn,),
    (turns.exchange, 2),
    (turns.withdraw,),
    (turns.end, ["Q", "V"]),
    (corrections.set_square, (7, 5), "N"),
    (corrections.agree_score, 2, 7),
    (corrections.reassign, 2, 0),
    (corrections.remove, 3),
    (agreements.set_totals, [1, 2]),
    (agreements.set_missing, ["Q"]),
    (agreements.set_word_list, None),
]


@pytest.mark.parametrize("action", ACTIONS, ids=lambda action: action[0].__name__)
def test_undo_and_redo_cover_every_action(table, action):
    def shown():
        return [page(table)[key] for key in ("turns", "players", "rows", "bag", "word_list", "result")]

    before = shown()
    message = do(table, *action)
    after = shown()
    assert after != before
    assert (do(table, turns.undo), shown()) == (f"Undone: {message}", before)
    assert (do(table, turns.redo), shown()) == (f"Redone: {message}", after)


def test_a_new_action_ends_what_could_be_redone(table):
    do(table, turns.undo)
    do(table, turns.pass_turn)
    with pytest.raises(TableError, match="nothing to redo"):
        do(table, turns.redo)
