"""The ways out of the camera's guesses: other splits and orders, plays that leave, and boards in play."""

import pytest

from companion.messages import verbatim
from companion.rules import IllegalPlay
from companion.rules.errors import BadCorrection
from companion.table import Table, commands
from companion.tracking.proposals import Doubt, Lifted, Played, Puzzled, Revised, Trouble
from tests.table.scenes import answers, asked, page, propose, seen, sheet, started, tap, turn_id, type_plays
from tests.tracking.script import AXE, HUMAN, NORTH, OATS, SOD, SOUTH, TORCH, Script, word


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
    assert table.position().open_plays == 0
    propose(table, Revised(1, (seen(table, "D4 TORC"),)))
    assert sheet(table)[1:] == [("Bo", "TORCH", 20)]
    propose(table, Lifted())
    assert table.game.totals == (28, 0)


def test_taking_the_board_keeps_a_square_that_a_person_set(table):
    propose(table, Puzzled(verbatim("Odd."), {**seen(table, "8D HUMA").tiles, (0, 0): "Z"}))
    table.run(commands.TakeBoard())
    assert (table.game.board.tiles[7, 7], table.game.board.tiles[0, 0], table.game.totals) == (
        "N",
        "Z",
        (28, 0),
    )


def test_a_play_that_left_loses_its_points_though_another_leans_on_it(table):
    type_plays(table, "D4 TORCH", "4B OATS")
    propose(table, Puzzled(verbatim("Gone."), seen(table, "8D HUMAN").tiles | seen(table, "4B OA.S").tiles))
    assert answers(table) == ["Take the board as it is now"]
    table.run(commands.TakeBoard(totals=[50, 20]))
    assert (table.game.totals, len(table.game.board.tiles)) == ((50, 0), 8)


def test_a_head_start_is_not_the_totals_so_far():
    table = Table.in_memory()
    table.new_game(["Ann", "Bo"], head_starts=[0, 50], word_list="none")
    propose(table, Puzzled(verbatim("In play."), HUMAN, Trouble.UNDERWAY))
    assert (asked(table), table.game.board.tiles) == (["puzzled"], {})


def test_a_word_undone_lifted_and_laid_again_is_scored_after_a_restart(tmp_path):
    game = Script()
    game.table = started(table=Table.open(tmp_path))
    game.restart().wait(2).lay(HUMAN).lay(AXE).table.run(commands.Undo())
    assert game.wait(2).lift(AXE).lay(AXE, then=2).pending == "AXE"
    game.table.close()
    with Table.open(tmp_path) as game.table:
        assert game.restart().wait(15).words == ["HUMAN", "AXE"]


@pytest.fixture
def outage(tmp_path):
    """Two plays were made while the camera could not see."""
    game = Script()
    game.table = started(table=Table.open(tmp_path))
    game.restart().wait(1).lay(HUMAN).outage(30).board.update(AXE | TORCH)
    yield game.wait(0)
    game.table.close()


def test_guesses_are_one_question_at_once_and_its_first_answer_settles_them_all(outage):
    table = outage.table
    assert (asked(table), page(table)["questions"][0]["text"]) == (["review"], "Which of these happened?")
    totals = table.game.totals
    tap(table, answers(table)[0])
    assert (table.game.totals, asked(table), outage.wait(12).flags) == (totals, [], [False] * 3)


def test_a_rival_outlasts_a_restart_and_is_undone_in_one_step(outage, tmp_path):
    ways = {"Bo: TORCH 20, then Ann: AXE 41": (69, 20), "Bo: AXE 41, then Ann: TORCH 20": (48, 41)}
    outage.table.close()
    with Table.open(tmp_path) as table:
        guessed, rival = answers(table)[:2]
        tap(table, rival)
        assert (table.game.totals, table.game.to_move, asked(table)) == (ways[rival], 1, [])
        table.run(commands.Undo())
        assert (table.game.totals, asked(table)) == (ways[guessed], ["review"])


def test_a_dismissed_run_does_not_hide_the_next_guess(outage):
    outage.table.run(commands.Dismiss(question=page(outage.table)["questions"][0]["id"]))
    assert asked(outage.table) == []
    outage.outage(30).board.update(OATS | SOD)
    assert asked(outage.wait(0).table) == ["review"]


def test_a_word_lengthened_by_its_own_arm_a_round_later_asks_one_play_or_two():
    game = Script().wait(1).lay(HUMAN).lay(AXE, NORTH).lay(word("D9", "ARM"), then=35).lay(word("D12", "ONY"))
    table = game.table
    assert page(table)["questions"][0]["text"] == "Was that one play, or two?"
    assert set(answers(table)[:2]) == {"A: HARMONY 30", "A: HARM 9, then A: HARMONY 30"}
    tap(table, "A: HARM 9, then A: HARMONY 30")
    assert (game.wait(12).words[2:], game.players[2:], asked(table)) == (["HARM", "HARMONY"], [0, 0], [])


def test_a_doubtful_player_asks_whose_and_later_evidence_takes_the_question_away():
    game = Script().wait(1).lay(HUMAN).lay(AXE, NORTH).lay(TORCH, SOUTH, then=20).lay(OATS, SOUTH)
    table = game.table
    assert page(table)["questions"][0]["text"] == "Whose play was OATS?"
    assert set(answers(table)) == {"That was A's", "That was B's"}
    assert (game.lay(SOD, NORTH).players, asked(table)) == ([0, 1, 0, 0, 1], [])
