"""The ways out of the camera's guesses: other splits and orders, plays that leave, and boards in play."""

import pytest

from companion.messages import verbatim
from companion.rules import IllegalPlay
from companion.rules.errors import BadCorrection
from companion.table import Table, commands, splitting
from companion.tracking.proposals import Amended, Doubt, Lifted, Pending, Played, Puzzled, Underway
from tests.table.scenes import answers, asked, page, propose, seen, sheet, started, tap, turn_id, type_plays
from tests.tracking.script import AXE, HUMAN, Script


@pytest.fixture
def table():
    with type_plays(started(), "8D HUMAN") as table:
        yield table


def guess(table, *plays, kind=Played):
    propose(
        table, *(kind(seen(table, each, needs_review=True, doubt=Doubt.NOT_SEEN_APART)) for each in plays)
    )


def together(table, first, last, *plays):
    typed = [dict(zip(("at", "word"), play.split(), strict=True)) for play in plays]
    table.run(commands.RetypeTogether(turn=turn_id(table, first), through=turn_id(table, last), plays=typed))


def test_a_run_is_one_question_once_its_last_play_is_final_and_yes_settles_it_all(table):
    guess(table, "9F AXE")
    guess(table, "D4 TORC", kind=Pending)
    assert asked(table) == []
    guess(table, "D4 TORC")
    assert asked(table) == ["review"]
    tap(table, "Yes")
    assert (table.game.totals, asked(table), page(table)["turns"][1]["source"]) == ((48, 41), [], "camera")


def test_another_order_is_stored_and_undone_in_one_step(tmp_path):
    with type_plays(started(table=Table.open(tmp_path)), "8D HUMAN") as table:
        guess(table, "9F AXE", "D4 TORC")
        tap(table, "Bo: TORCH 20, then Ann: AXE 41")
    with Table.open(tmp_path) as table:
        assert (table.game.totals, table.game.to_move, asked(table)) == ((69, 20), 1, [])
        table.run(commands.Undo())
        assert (table.game.totals, asked(table)) == ((48, 41), ["review"])


def test_a_dismissed_run_does_not_hide_the_next_guess(table):
    guess(table, "9F AXE", "D4 TORC")
    table.run(commands.Dismiss(question=page(table)["questions"][0]["id"]))
    assert asked(table) == []
    guess(table, "8I S")
    assert page(table)["questions"][0]["text"].startswith(
        "Bo played HUMANS for 11. The camera may have missed"
    )


def test_only_a_pages_view_searches_for_other_ways_and_only_once(table):
    splitting._ways_to_play.cache_clear()
    guess(table, "9F AXE")
    type_plays(table, "8I S").summary()
    assert splitting._ways_to_play.cache_info().misses == 0
    page(table), page(table)
    assert splitting._ways_to_play.cache_info().misses == 1


def test_a_missed_play_moves_later_ones_but_not_one_whose_arm_was_seen(table):
    guess(table, "D4 TORC.ES")
    propose(table, Played(seen(table, "8I S", player=1)))
    assert [name for name, _, _ in sheet(table)] == ["Ann", "Bo", "Ann", "Bo"]
    together(table, "TORCHES", "TORCHES", "D4 TORCH", "D4 TORCHES")
    assert sheet(table)[1:] == [("Bo", "TORCH", 20), ("Ann", "TORCHES", 12), ("Bo", "HUMANS", 11)]


def test_two_plays_that_lean_on_each_other_are_typed_together(table):
    type_plays(table, "8D HUMANS", "I8 SIT")
    with pytest.raises(BadCorrection, match="strand"):
        table.run(commands.Retype(turn=turn_id(table, "HUMANS"), at="D8", word="HI"))
    with pytest.raises(IllegalPlay):
        together(table, "HUMANS", "SIT", "D8 HI", "1A SIT")
    with pytest.raises(BadCorrection, match="follow one another"):
        together(table, "SIT", "HUMANS", "D8 HI")
    together(table, "HUMANS", "SIT", "D8 HI", "I8 SIT")
    assert sheet(table)[1:] == [("Bo", "HI", 5), ("Ann", "SIT", 15)]


def test_the_camera_sees_typed_tiles_leave_but_does_not_split_a_typed_play(table):
    type_plays(table, "D4 TORCHES")
    propose(table, Amended(seen(table, "D4 TORC")), Played(seen(table, "D9 ES")))
    assert sheet(table)[1:] == [("Bo", "TORCHES", 24)]
    propose(table, Amended(seen(table, "D4 TORC")))
    assert sheet(table)[1:] == [("Bo", "TORCH", 20)]
    propose(table, Lifted())
    assert table.game.totals == (28, 0)


def test_taking_the_board_keeps_a_square_that_a_person_set(table):
    propose(table, Puzzled("Odd.", {**seen(table, "8D HUMA").tiles, (0, 0): "Z"}))
    table.run(commands.TakeBoard())
    assert (table.game.board.tiles[7, 7], table.game.board.tiles[0, 0], table.game.totals) == (
        "N",
        "Z",
        (28, 0),
    )


def test_a_play_that_left_loses_its_points_though_another_leans_on_it(table):
    type_plays(table, "D4 TORCH", "4B OATS")
    propose(table, Puzzled("Gone.", seen(table, "8D HUMAN").tiles | seen(table, "4B OA.S").tiles))
    assert answers(table) == ["Take the board as it is now"]
    table.run(commands.TakeBoard(totals=[50, 20]))
    assert (table.game.totals, len(table.game.board.tiles)) == ((50, 0), 8)


def test_a_head_start_is_not_the_totals_so_far():
    table = Table.in_memory()
    table.new_game(["Ann", "Bo"], head_starts=[0, 50], word_list="none")
    propose(table, Underway.because(verbatim("In play."), HUMAN))
    assert (asked(table), table.game.board.tiles) == (["puzzled"], {})


def test_a_word_undone_lifted_and_laid_again_is_scored_after_a_restart(tmp_path):
    game = Script()
    game.table = started(table=Table.open(tmp_path))
    game.restart().wait(2).lay(HUMAN).lay(AXE).table.run(commands.Undo())
    assert game.wait(2).lift(AXE).lay(AXE, then=2).pending == "AXE"
    game.table.close()
    with Table.open(tmp_path) as game.table:
        assert game.restart().wait(15).words == ["HUMAN", "AXE"]
