"""The draw for first turn, packing up, and boards that are not this game's."""

import pytest

from companion.table import Table, commands
from companion.tracking.deciding.memory import Memory
from companion.tracking.proposals import Puzzled, Trouble
from tests.table.scenes import asked, page, started, type_plays
from tests.tracking.script import AXE, HUMAN, NORTH, OATS, SOD, SOUTH, TORCH, Script, word

QUIZ = word("H7", "QUIZ")


def game_of_four_plays(last_lies=12):
    return Script().wait(1).lay(HUMAN).lay(AXE, NORTH).lay(TORCH).lay(OATS, NORTH, then=last_lies)


def pack_up(script, first):
    script.lift(first, then=3)
    for row in range(15):
        script.lift({at for at in script.board if at[0] == row}, then=0)
    return script.wait(15)


@pytest.mark.parametrize("second_arm", [NORTH, SOUTH])
@pytest.mark.parametrize("one_by_one", [True, False])
def test_the_draw_for_first_turn_is_no_play(second_arm, one_by_one):
    script = (
        Script()
        .wait(1)
        .lay({(7, 7): "A"}, then=2 if one_by_one else None)
        .lay({(7, 8): "M"}, second_arm, then=20)
    )
    assert second_arm == SOUTH or not one_by_one or (script.words, asked(script.table)) == ([], [])
    script.lift({(7, 7), (7, 8)}).lay(HUMAN, NORTH).lay(AXE)
    assert (len(script.table.game.turns), script.players, script.flags) == (2, [0, 1], [False] * 2)


@pytest.mark.parametrize("last_lies", [1, 12])
@pytest.mark.parametrize("first", [OATS, {(3, 4)}, AXE], ids=["the last play", "its end", "an old play"])
def test_the_last_play_survives_packing_up_which_offers_the_ending_and_warns_of_nothing(last_lies, first):
    script = pack_up(game_of_four_plays(last_lies), first)
    assert (script.words, len(script.table.game.turns)) == (["HUMAN", "AXE", "TORCH", "OATS"], 4)
    assert (asked(script.table), any(script.flags)) == ([], False)
    assert "being put away" in page(script.table)["ending"]["text"]


@pytest.mark.parametrize("last_lies", [1, 12])
def test_the_last_play_survives_being_swept_off_by_an_arm_that_was_not_seen(last_lies):
    script = game_of_four_plays().lay({(7, 8): "S"}, then=last_lies)
    del script.board[7, 8]
    assert pack_up(script.wait(1), AXE).words[-1] == "HUMANS"


def test_a_play_that_was_challenged_off_well_before_packing_up_stays_off():
    script = pack_up(game_of_four_plays().lift(OATS, NORTH, then=20), AXE)
    assert script.words == ["HUMAN", "AXE", "TORCH"]


def test_a_table_that_is_not_packing_up_is_told_that_tiles_are_missing_and_goes_on():
    script = game_of_four_plays().lift(AXE | TORCH)
    script.table.run(commands.Dismiss(question=page(script.table)["ending"]["id"]))
    assert asked(script.table) == ["puzzled"]
    assert (script.lay(AXE | TORCH).lay(SOD).words[-2:], asked(script.table)) == (["OATS", "DO"], [])


def test_quitting_keeps_a_pending_play(tmp_path):
    script = Script()
    script.table = started(table=Table.open(tmp_path))
    assert script.restart().wait(1).lay(HUMAN, then=1).words == []
    script.table.close()
    with Table.open(tmp_path) as table:
        assert table.game.totals == (28, 0)


def test_the_next_game_is_noticed_and_its_first_plays_are_kept_for_it():
    script = pack_up(game_of_four_plays(), AXE).lay(QUIZ, NORTH).lay(word("9I", "CE"))
    assert (len(script.words), script.last(Puzzled).trouble) == (4, Trouble.NEXT_GAME)
    assert "new game" in page(script.table)["ending"]["text"]
    script.table.rematch()
    script.memory = Memory.of_new_game(script.table.position(), script.memory)
    assert (script.wait(1).words, script.flags) == (["QUIZ", "ICE"], [False, False])


@pytest.mark.parametrize("stored", [["8D HUMAN"], ["8D HUMAN", "9F AXE", "D4 TORCH"]])
def test_another_games_board_is_never_scored_into_this_one(stored):
    script = Script(down=word("8C", "PLANETS") | word("I9", "OUND") | word("C9", "IG") | word("12J", "OG"))
    totals = type_plays(script.table, *stored).game.totals
    assert (script.wait(60).table.game.totals, script.pending) == (totals, None)
    assert "not this game's" in script.puzzle


def test_a_play_laid_while_people_type_the_totals_so_far_is_scored():
    script = Script(down=HUMAN | AXE | TORCH | OATS).wait(3).lay(SOD, NORTH)
    script.table.run(commands.TakeBoard(totals=[50, 60], to_move=0))
    assert (script.wait(1).words, script.table.game.totals[1]) == (["DO"], 60)
    assert script.table.game.totals[0] > 50


@pytest.mark.parametrize(
    "heap",
    [
        {(row, col): "?" if col % 3 else "T" for row in (6, 7, 8) for col in range(4, 11)},
        word("8G", "AT") | {(row, col): "E" for row in (2, 4, 11) for col in (2, 4, 9, 12)},
    ],
    ids=["face down", "scattered"],
)
def test_tiles_that_are_tipped_out_to_be_mixed_are_no_plays(heap):
    script = Script().wait(1).lay(heap, then=60)
    assert script.words == []
    assert script.lift(heap).lay(HUMAN).lay(AXE, NORTH).players == [0, 1]
