"""The table's side of following a game, with the tracker's proposals written out."""

import pytest

from companion.messages import verbatim
from companion.rules.errors import NotAWord
from companion.table import Table, commands
from companion.table.errors import Conflict
from companion.tracking.proposals import Doubt, Lifted, Misread, Pending, Played, Puzzled, Revised
from tests.rules.games import tiny_set
from tests.table.scenes import asked, do, logged, page, propose, seen, sheet, started, turn_id, type_plays


@pytest.fixture
def table():
    with started() as table:
        yield table


def play(table, *plays):
    propose(table, *(Played(seen(table, each)) for each in plays))


def test_a_pending_play_shows_its_score_and_name_and_follows_the_tiles(table):
    propose(table, Pending(seen(table, "8F MAN")), Pending(seen(table, "8D HUMAN", shown_at=4.2)))
    summary = table.summary()
    assert (summary["plays"], summary["players"][0]["score"]) == ([], 0)
    assert (summary["pending"]["score"], summary["pending"]["shown_at"]) == (28, 4.2)
    assert (page(table)["announcement"]["text"], page(table)["to_move"]) == ("Ann played HUMAN for 28.", 1)


def test_a_pending_play_taken_back_leaves_no_trace(table):
    log = logged(table)
    propose(table, Pending(seen(table, "8D HUMAN", photo=b"jpeg")))
    propose(table, Pending(None))
    assert (page(table)["pending"], page(table)["turns"], page(table)["to_move"]) == (None, [], 0)
    assert logged(table) == log


@pytest.mark.parametrize(
    "finish", [lambda table: do(table, commands.Confirm), lambda table: play(table, "8D HUMAN")]
)
def test_a_tap_or_the_camera_makes_it_final_and_it_is_announced_once(table, finish):
    propose(table, Pending(seen(table, "8D HUMAN")))
    announced = page(table)["announcement"]
    finish(table)
    assert (table.game.totals, page(table)["pending"], page(table)["announcement"]) == (
        (28, 0),
        None,
        announced,
    )


def test_a_pass_tapped_over_a_pending_play_is_the_next_players(table):
    propose(table, Pending(seen(table, "8D HUMAN")))
    do(table, commands.Pass)
    assert sheet(table) == [("Ann", "HUMAN", 28), ("Bo", "Pass", 0)]


def test_a_final_play_that_grows_is_amended_and_keeps_its_blanks_letter(table):
    play(table, "8G C?T")
    do(table, commands.SetSquare, 7, 7, "a")
    propose(table, Revised(0, (seen(table, "8G C?TS", needs_review=True, shown_at=20.0),)))
    (amended,) = table.summary()["plays"]
    assert (amended["word"], amended["score"], amended["needs_review"], amended["shown_at"]) == (
        "CaTS",
        10,
        True,
        20,
    )
    assert page(table)["turns"][0]["corrections"][-1] == "The camera first saw CAT for 8."


@pytest.mark.parametrize(("preset", "next_player", "kinds"), [("box", 1, ["lifted"]), ("naspa", 0, [])])
def test_a_lifted_play_stays_in_the_list_as_withdrawn(preset, next_player, kinds):
    table = started(preset)
    play(table, "8D HUMAN", "9F AXE")
    propose(table, Lifted())
    assert (table.game.totals, asked(table), table.position().removed) == ((28, 0), kinds, {})
    play(table, "8I S")
    plays = [(each["player"], each["score"], each["withdrawn"]) for each in table.summary()["plays"]]
    assert (plays, asked(table)) == ([(0, 28, False), (1, 41, True), (next_player, 11, False)], [])


def test_that_was_anns_inserts_the_pass_and_moves_later_plays_too(table):
    play(table, "8D HUMAN", "9F AXE", "8I S")
    do(table, commands.Reassign, turn_id(table, "AXE"), 0)
    assert sheet(table) == [("Ann", "HUMAN", 28), ("Bo", "Pass", 0), ("Ann", "AXE", 41), ("Bo", "HUMANS", 11)]
    do(table, commands.Reassign, turn_id(table, "AXE"), 1)
    assert sheet(table) == [("Ann", "HUMAN", 28), ("Bo", "AXE", 41), ("Ann", "HUMANS", 11)]


def test_that_was_cys_inserts_two_passes():
    table = started(players=("Ann", "Bo", "Cy"))
    play(table, "8D HUMAN")
    do(table, commands.Reassign, turn_id(table, "HUMAN"), 2)
    assert sheet(table) == [("Ann", "Pass", 0), ("Bo", "Pass", 0), ("Cy", "HUMAN", 28)]


def test_flagged_plays_are_asked_about_until_checked_or_the_totals_are_typed(table):
    propose(table, *(Played(seen(table, each, needs_review=True)) for each in ("8D HUMAN", "9F AXE", "8I S")))
    do(table, commands.Accept, turn_id(table, "HUMAN"))
    assert [each["needs_review"] for each in table.summary()["plays"]] == [False, True, True]
    assert asked(table) == ["review", "review"]
    do(table, commands.SetTotals, [50, 41], 0)
    assert (table.game.totals, table.game.to_move, asked(table)) == ((50, 41), 0, [])


def test_a_blank_is_neither_a_question_nor_a_flag(table):
    play(table, "8D HUMA?", "9F AXE")
    assert (asked(table), table.summary()["plays"][0]["needs_review"]) == ([], False)
    assert do(table, commands.SetSquare, 7, 7, "n") == "The blank on H8 is N."
    assert (asked(table), table.game.last_play.words[-1].text) == ([], "nE")


def test_a_misread_is_asked_about_and_a_square_that_a_person_set_is_never_disputed(table):
    play(table, "8D HUMAN")
    propose(table, Misread((7, 3), "B"), Misread((7, 4), "O"))
    assert (asked(table), table.game.totals) == (["misread", "misread"], (28, 0))
    do(table, commands.Dismiss, "misread-D8")
    do(table, commands.SetSquare, 7, 4, "O")
    propose(table, Misread((7, 3), "B"), Misread((7, 4), "U"), Revised(0, (seen(table, "8D BUMAN"),)))
    assert (asked(table), table.position().pinned, table.game.last_play.word) == (
        [],
        {(7, 3), (7, 4)},
        "HOMAN",
    )


def test_a_typed_play_absorbs_the_pending_one_and_keeps_its_photo(table):
    propose(table, Pending(seen(table, "8D HUMAM", photo=b"jpeg", needs_review=True)))
    type_plays(table, "8D HUMAN")
    (turn,) = page(table)["turns"]
    assert (turn["label"], turn["needs_review"], page(table)["pending"]) == ("HUMAN", False, None)
    assert table.photo(table.current().id, turn["photo"].split("/")[-1].removesuffix(".jpg")) == b"jpeg"


def test_a_typed_reply_through_the_pending_play_follows_it(table):
    propose(table, Pending(seen(table, "8D HUMAN")))
    type_plays(table, "H8 NOT")
    assert sheet(table) == [("Ann", "HUMAN", 28), ("Bo", "NOT", 3)]


def test_a_typed_play_and_the_same_tiles_from_the_camera_are_one_play_in_either_order(table):
    type_plays(table, "8D HUMAN")
    propose(table, Pending(seen(table, "8D HUMAN")), Played(seen(table, "8D HUMAN")))
    play(table, "9F AXF")
    type_plays(table, "9F AXE")
    assert sheet(table) == [("Ann", "HUMAN", 28), ("Bo", "AXE", 41)]
    assert table.position().pinned == table.game.board.tiles.keys()


@pytest.mark.parametrize("kind", [Pending, Played])
def test_undone_tiles_are_set_aside_for_the_camera_until_redone(table, kind):
    human = seen(table, "8D HUMAN")
    propose(table, kind(human))
    do(table, commands.Undo)
    assert (table.position().tiles, table.position().removed, page(table)["pending"]) == (
        {},
        human.tiles,
        None,
    )
    do(table, commands.Redo)
    assert (table.position().tiles, table.position().removed) == (human.tiles, {})


def test_proposals_for_an_old_position_are_dropped(table):
    stale = table.position()
    type_plays(table, "8D HUMAN")
    table.apply([Played(seen(table, "9F AXE"))], stale)
    assert table.game.totals == (28, 0)


def test_the_ending_is_offered_never_applied_and_then_tracking_stops():
    table = Table.in_memory()
    table.new_game(["Ann", "Bo"], tiny_set())
    play(table, "8E AAAA", "H9 AAAA")
    propose(table, Pending(seen(table, "E9 AAA")))
    ending = page(table)["ending"]
    assert ending["text"] == "Ann seems to be out. Bo should be left with Q, V and E. End the game?"
    assert ([line["score"] for line in ending["preview"]["adjustments"]], table.game.is_over) == (
        [15, -15],
        False,
    )
    do(table, commands.Dismiss, ending["id"])
    assert page(table)["ending"]["dismissed"]
    do(table, commands.End)
    propose(table, Lifted())
    assert (table.position().over, list(table.game.totals)) == (True, ending["preview"]["totals"])


def test_when_nothing_fits_the_board_can_be_taken_as_it_is(table):
    type_plays(table, "8D HUMAn")
    with pytest.raises(Conflict, match="no other board"):
        do(table, commands.TakeBoard)
    propose(
        table,
        Puzzled(
            verbatim("These tiles touch nothing."),
            {**seen(table, "8D HUMA?").tiles, **seen(table, "1A CAT").tiles},
        ),
    )
    assert page(table)["questions"][0]["text"] == "These tiles touch nothing."
    do(table, commands.TakeBoard, [26, 18], 0)
    play(table, "1D S")
    assert (table.game.totals, table.game.board.tiles[7, 7], asked(table)) == ((33, 18), "n", [])


def test_a_puzzle_goes_when_the_board_makes_sense_again(table):
    propose(table, Puzzled(verbatim("Odd."), {(0, 0): "A"}), Puzzled(None))
    assert asked(table) == []


def test_a_proposal_that_is_not_legal_changes_no_score(table):
    play(table, "1A CAT")
    assert (table.game.totals, asked(table)) == ((0, 0), ["puzzled"])


def test_more_of_a_tile_than_the_set_has_is_only_a_question(table):
    play(table, "8F JAZZ")
    assert (table.game.totals, asked(table)) == ((58, 0), ["count"])


def test_void_refuses_a_non_word_at_once_and_at_no_cost():
    table = type_plays(started(challenge="void"), "8D HUMAN")
    with pytest.raises(NotAWord, match="not an official"):
        type_plays(table, "9E AXE")
    play(table, "9E AXE")
    assert (table.game.totals, page(table)["to_move"], asked(table)) == ((28, 0), 1, ["refused"])
    play(table, "9F A?E")
    assert (table.game.totals, asked(table)) == ((28, 9), [])
    do(table, commands.SetSquare, 8, 6, "q")
    assert asked(table) == ["refused"]


def test_under_void_the_table_can_let_a_play_stand():
    table = started(challenge="void")
    play(table, "8G XQX")
    do(table, commands.Confirm, True)
    assert table.game.totals == (52, 0)
    assert "refused" not in asked(table)


class TestAPlayLaidFromAnotherSeat:
    def test_it_shows_as_that_players_and_the_pass_goes_in_when_it_is_final(self, table):
        play(table, "8D HUMAN")
        propose(table, Pending(seen(table, "9F AXE", player=0)))
        assert (table.summary()["pending"]["player"], page(table)["pending"]["name"], len(sheet(table))) == (
            0,
            "Ann",
            1,
        )
        assert page(table)["announcement"]["text"] == (
            "Ann played AXE for 41. Bo seems to have passed or exchanged before that."
        )
        propose(table, Played(seen(table, "9F AXE", player=0)))
        assert sheet(table) == [("Ann", "HUMAN", 28), ("Bo", "Pass", 0), ("Ann", "AXE", 41)]
        assert (asked(table), table.summary()["plays"][1]["needs_review"]) == ([], False)
        assert (table.position().played_by, table.position().turn_order) == ((0, 0), (1, 0))

    @pytest.mark.parametrize("kind", [Pending, Played])
    def test_one_tap_reverses_it_and_the_camera_does_not_argue(self, table, kind):
        play(table, "8D HUMAN")
        propose(table, kind(seen(table, "9F AXE", player=0)))
        offer = page(table)["actions"]["reassign"]
        assert (offer["assumed"], offer["players"][0]["label"]) == (True, "That was Bo's")
        do(table, commands.Reassign, None, 1)
        propose(table, Revised(1, (seen(table, "9F AXES", player=0),)))
        assert [line[:2] for line in sheet(table)] == [("Ann", "HUMAN"), ("Bo", "AXES")]

    def test_an_amendment_can_hand_it_over_and_back(self, table):
        play(table, "8D HUMAN", "9F AXE")
        propose(table, Revised(1, (seen(table, "9F AXE", player=0),)))
        assert table.game.totals == (69, 0)
        propose(table, Revised(1, (seen(table, "9F AXE", player=1),)))
        assert sheet(table) == [("Ann", "HUMAN", 28), ("Bo", "AXE", 41)]


def test_the_reason_for_a_doubt_is_stored_and_asked(tmp_path):
    with started(table=Table.open(tmp_path)) as table:
        propose(table, Played(seen(table, "8D HUMAN", needs_review=True, doubt=Doubt.MAY_RUN_ON)))
    with Table.open(tmp_path) as table:
        assert page(table)["turns"][0]["doubt"] == "may-run-on"
        assert "may run on" in page(table)["questions"][0]["text"]


def test_the_position_says_that_totals_were_typed_until_the_next_play(table):
    assert not table.position().totals_typed
    do(table, commands.SetTotals, [44, 26])
    assert table.position().totals_typed
    play(table, "8D HUMAN")
    assert not table.position().totals_typed
