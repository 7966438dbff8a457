import pytest

from companion.rules import UnknownTile
from companion.rules.errors import BadCorrection
from companion.table import Table, commands
from companion.table.errors import Conflict, TableError
from tests.rules.games import tiny_set
from tests.table.scenes import do, logged, page, sent, sheet, started, turn_id, type_plays


@pytest.fixture
def table():
    with type_plays(started(), "8D HUMAN", "9F AXE", "8D HUMANS") as table:
        yield table


def test_a_tile_three_turns_back_rescores_everything_after_it_and_says_what_changed(table):
    message = do(table, commands.SetSquare, 7, 5, "N")
    assert sheet(table) == [("Ann", "HUNAN", 24), ("Bo", "AXE", 39), ("Ann", "HUNANS", 9)]
    assert message == "F8 is N, not M. The turn now scores 24, not 28. Totals: Ann 33, Bo 39."
    assert page(table)["turns"][0]["corrections"] == ["F8 is N, not M. The turn now scores 24, not 28."]
    assert logged(table)[-1] == message


def test_a_tile_can_become_a_blank(table):
    do(table, commands.SetSquare, 8, 6, "x")
    assert table.game.totals == (39, 9)


def test_a_missed_tile_joins_the_play_that_it_fits(table):
    do(table, commands.SetSquare, 8, 4, "T")
    assert sheet(table)[1] == ("Bo", "TAXE", 44)
    with pytest.raises(BadCorrection, match="not be part of any play"):
        do(table, commands.SetSquare, 0, 0, "T")


def test_an_agreed_score_holds_until_it_is_dropped(table):
    do(table, commands.AgreeScore, turn_id(table, "AXE"), 40)
    assert (table.game.totals, page(table)["turns"][1]["agreed"]) == ((39, 40), True)
    do(table, commands.AgreeScore, turn_id(table, "AXE"), None)
    assert table.game.totals == (39, 41)


def test_a_missed_pass_can_be_put_in_and_taken_out(table):
    do(table, commands.InsertPass, turn_id(table, "HUMANS"))
    assert table.game.totals == (28, 52)
    do(table, commands.RemoveTurn, turn_id(table, "Pass"))
    assert table.game.totals == (39, 41)


def test_a_play_can_be_typed_again(table):
    do(table, commands.Retype, "D8", "HAT", turn=turn_id(table, "AXE"))
    assert (sheet(table)[1], len(table.position().removed)) == (("Bo", "HAT", 6), 3)


def test_a_removed_play_takes_its_challenge_with_it(table):
    do(table, commands.Challenge)
    do(table, commands.GiveVerdict, False)
    do(table, commands.RemoveTurn, turn_id(table, "HUMANS"))
    assert sheet(table) == [("Ann", "HUMAN", 28), ("Bo", "AXE", 41)]


@pytest.mark.parametrize(
    ("command", "arguments", "error", "says"),
    [
        (commands.RemoveTurn, [1], BadCorrection, "strand Bo's AXE at 9F"),
        (commands.Retype, ["H8", "AT", None, 1], BadCorrection, "strand Bo's AXE"),
        (commands.SetSquare, [7, 5, None], BadCorrection, "gap at F8"),
        (commands.SetSquare, [7, 8, None], BadCorrection, "remove the whole turn"),
        (commands.SetSquare, [7, 5, "Ä"], UnknownTile, "no tile"),
        (commands.SetSquare, [7, 15, "A"], BadCorrection, "off the board"),
        (commands.AgreeScore, [1, -1], BadCorrection, "from 0"),
        (commands.InsertPass, [99], Conflict, "no longer"),
        (commands.SetTotals, [[1]], TableError, "each of the 2"),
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
    do(table, commands.End)
    do(table, commands.SetSquare, 7, 5, "Q")
    assert sheet(table)[-2:] == [("Ann", "Went out", 6), ("Bo", "Tiles left", -6)]


ACTIONS = [
    (commands.Pass,),
    (commands.Exchange, 2),
    (commands.Withdraw,),
    (commands.End, ["Q", "V"]),
    (commands.SetSquare, 7, 5, "N"),
    (commands.AgreeScore, 2, 7),
    (commands.Reassign, 2, 0),
    (commands.RemoveTurn, 3),
    (commands.SetTotals, [1, 2]),
    (commands.SetMissing, ["Q"]),
    (commands.SetWordList, None),
]


@pytest.mark.parametrize("action", ACTIONS, ids=lambda action: action[0].__name__)
def test_undo_and_redo_cover_every_action(table, action):
    def shown():
        return [page(table)[key] for key in ("turns", "players", "rows", "bag", "word_list", "result")]

    before = shown()
    message = do(table, *action)
    after = shown()
    assert after != before
    assert (do(table, commands.Undo), shown()) == (f"Undone: {message}", before)
    assert (do(table, commands.Redo), shown()) == (f"Redone: {message}", after)


def test_a_new_action_ends_what_could_be_redone(table):
    do(table, commands.Undo)
    do(table, commands.Pass)
    with pytest.raises(TableError, match="nothing to redo"):
        do(table, commands.Redo)
