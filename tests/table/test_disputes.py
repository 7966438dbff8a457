"""Challenges, look-ups, hints and the clock, as the table runs them."""

import json

import pytest

from companion.rules import TILE_SETS, BadSetup
from companion.table import Table, challenges, commands
from companion.table.errors import Conflict, TableError
from companion.tracking.proposals import Lifted, Pending, Played
from tests.table.scenes import (
    FakeTime,
    asked,
    do,
    notices,
    page,
    propose,
    seen,
    sent,
    started,
    turn_id,
    type_plays,
)


def with_club_list(preset="box", **settings):
    table = Table.in_memory()
    table.word_library.add("Club.txt", b"HUMAN\nAXE a tool\nMA\nAX\nNE\nAE\n", TILE_SETS["en"])
    return type_plays(started(preset, table=table, word_list="Club", **settings), "8D HUMAN")


def test_the_players_own_list_settles_a_challenge_at_once_and_names_the_rule():
    table = type_plays(with_club_list(), "9F AXE")
    assert do(table, commands.Challenge) == (
        "The play (AXE, MA, AX, NE) is acceptable in Club. "
        "The play stands, and Ann loses their next turn under the double challenge rule."
    )
    assert table.game.to_move == 1


def test_a_failed_play_comes_off_and_the_bad_word_is_not_named():
    table = type_plays(with_club_list(), "9E AXE")
    assert do(table, commands.Challenge).startswith(
        "The play (AXE, UA, MX, AE) is not acceptable in Club. Bo's play comes off"
    )
    assert (table.game.totals, table.game.to_move, len(table.position().removed)) == ((28, 0), 0, 3)


@pytest.mark.parametrize(("preset", "totals"), [("wespa", (28, 27 + 10)), ("box", (28, 0))])
def test_only_in_tournaments_does_the_challenger_pick_the_words(preset, totals):
    table = type_plays(with_club_list(preset), "9E AXE")
    do(table, commands.Challenge, None, [0, 3])
    assert table.game.totals == totals


def test_a_penalty_from_the_unofficial_list_waits_for_the_table_which_may_overrule_it():
    table = type_plays(started(challenge="five"), "8D HUMAN", "9E AXE")
    totals = table.game.totals
    message = do(table, commands.Challenge)
    assert "not acceptable" in message and "not an official" in message
    assert (table.game.totals, page(table)["challenge"]["answers"][0]["body"]) == (
        totals,
        {"acceptable": False},
    )
    assert do(table, commands.GiveVerdict, True).startswith("The table finds the play acceptable.")
    assert (table.game.totals[1], page(table)["challenge"]) == (totals[1] + 5, None)
    with pytest.raises(Conflict):
        do(table, commands.GiveVerdict, True)


def test_with_no_list_the_game_scores_and_the_players_judge():
    table = Table.in_memory()
    table.new_game(["Ann", "Bo"], TILE_SETS["de"], word_list="none")
    type_plays(table, "8G BÄR")
    assert "the table decides" in do(table, commands.Challenge)
    assert table.game.totals == (20, 0)
    do(table, commands.GiveVerdict, False)
    assert table.game.totals == (0, 0)


def test_void_needs_a_list():
    with pytest.raises(BadSetup, match="needs a word list"):
        started(challenge="void", word_list="none")


def test_a_challenge_asks_for_the_blank_that_it_needs_and_is_then_judged():
    table = with_club_list(challenge="five")
    propose(table, Pending(seen(table, "9F AX?")))
    assert asked(table) == []
    assert "name it" in str(table.run(commands.Challenge()).message)
    assert (asked(table), page(table)["challenge"]["verdict"]) == (["blank"], None)
    table.run(commands.SetSquare(row=8, col=7, tile="e"))
    assert (asked(table), page(table)["challenge"], table.game.totals) == ([], None, (28, 39 + 5))


def test_a_play_lifted_during_a_challenge_loses_the_turn():
    table = type_plays(started(), "8D HUMAN", "9E AXE")
    do(table, commands.Challenge)
    propose(table, Lifted())
    assert (table.game.totals, table.game.to_move, page(table)["challenge"]) == ((28, 0), 0, None)


def test_a_reply_laid_during_a_challenge_is_kept_when_the_play_stands():
    table = type_plays(started(challenge="five"), "8D HUMAN")
    do(table, commands.Challenge)
    propose(table, Pending(seen(table, "9F AXE")))
    do(table, commands.GiveVerdict, True)
    do(table, commands.Confirm)
    assert table.game.totals == (33, 41)


def test_a_play_lifted_first_can_be_put_down_to_a_challenge():
    table = type_plays(started(), "8D HUMAN", "9E AXE")
    propose(table, Lifted())
    assert table.game.to_move == 1
    do(table, commands.CountAsChallenged, turn_id(table, "Taken off"))
    assert table.game.to_move == 0


@pytest.mark.parametrize("command", [commands.CancelChallenge(), commands.Undo()])
def test_an_open_challenge_can_be_called_off(command):
    table = type_plays(started(), "8D HUMAN")
    do(table, commands.Challenge)
    table.run(command)
    assert (page(table)["challenge"], table.game.totals, len(table.game.turns)) == (None, (28, 0), 1)


def test_validity_is_never_shown_unasked():
    table = started()
    propose(table, Played(seen(table, "8G BVD")))
    assert "acceptable" not in json.dumps(sent(table))
    assert (table.game.totals, page(table)["questions"]) == ((18, 0), [])


def test_a_free_look_up_changes_nothing_and_needs_the_tables_leave():
    table = with_club_list(free_lookup=True)
    before = sent(table)
    assert challenges.look_up(table.current(), ["axe"]).definitions == {"AXE": "a tool"}
    assert not challenges.look_up(table.current(), ["MX"]).acceptable
    assert sent(table) == before
    with pytest.raises(TableError, match="does not allow"):
        challenges.look_up(with_club_list().current(), ["AXE"])


def test_hints_need_to_be_on_from_the_start_or_the_game_to_be_over():
    table = started()
    assert (page(table)["actions"]["hints"], page(started(hints=True))["actions"]["hints"]) == (False, True)
    do(table, commands.End, ["", ""])
    assert page(table)["actions"]["hints"]


def test_a_game_keeps_a_removed_list_and_the_players_judge_if_even_that_is_lost():
    table = with_club_list()
    table.word_library.remove("Club")
    table.reload_word_list()
    assert (notices(table), "AXE" in table.current().word_list) == ([], True)
    table.word_library.forget_game(table.current().id)
    table.reload_word_list()
    assert "players judge" in notices(table)[0]
    assert "the table decides" in do(table, commands.Challenge)


class TestClock:
    @pytest.fixture(autouse=True)
    def start(self):
        self.time = FakeTime()
        self.table = started("naspa", table=Table.in_memory(self.time))

    def after(self, seconds):
        self.time.seconds += seconds
        clock = page(self.table)["clock"]
        return clock["running"], [1500 - left for left in clock["left"]]

    def test_it_changes_sides_when_a_play_shows_and_on_a_pass(self):
        assert self.after(30) == (0, [30, 0])
        propose(self.table, Pending(seen(self.table, "8D HUMAN")))
        assert self.after(10) == (1, [30, 10])
        propose(self.table, Played(seen(self.table, "8D HUMAN")))
        assert self.after(5) == (1, [30, 15])
        do(self.table, commands.Pass)
        assert self.after(1) == (0, [31, 15])

    def test_it_goes_back_when_the_play_is_taken_back(self):
        self.after(30)
        propose(self.table, Pending(seen(self.table, "8D HUMAN")))
        self.after(4)
        propose(self.table, Pending(None))
        assert self.after(1) == (0, [35, 0])

    def test_a_challenge_or_a_pause_stops_it(self):
        type_plays(self.table, "8D HUMAN")
        do(self.table, commands.Challenge)
        assert self.after(60) == (None, [0, 0])
        do(self.table, commands.GiveVerdict, False)
        assert self.after(7) == (1, [0, 7])
        do(self.table, commands.SetClock, False)
        assert self.after(60) == (None, [0, 7])

    def test_overtime_is_charged_at_the_end(self):
        self.after(1561)
        assert do(self.table, commands.End, ["", ""]) == "Ann loses 20 for overtime. Bo wins, 0 to -20."
        assert self.after(100) == (None, [1561, 0])

    def test_it_stops_when_the_passes_run_out_and_runs_again_if_the_game_goes_on(self):
        for _ in range(6):
            self.table.run(commands.Pass())
        assert self.after(2000) == (None, [0, 0])
        self.table.run(commands.Dismiss(question=page(self.table)["ending"]["id"]))
        assert self.after(5) == (0, [5, 0])
        self.table.run(commands.Pass())
        self.after(2000)
        self.table.run(commands.End(racks=["", ""]))
        assert self.table.game.totals == (0, 0)

    @pytest.mark.parametrize("mistake", [commands.Pass(), commands.Exchange(count=2)])
    def test_undoing_a_mistaken_pass_gives_the_time_since_back_and_redo_hands_it_over(self, mistake):
        self.after(30)
        self.table.run(mistake)
        self.after(20)
        self.table.run(commands.Undo())
        assert self.after(1) == (0, [51, 0])
        self.table.run(commands.Redo())
        assert self.after(1) == (1, [30, 22])

    def test_undoing_a_play_to_type_it_again_moves_no_time(self):
        self.after(30)
        type_plays(self.table, "8D HUMAN")
        self.after(20)
        self.table.run(commands.Undo())
        assert self.after(0) == (0, [30, 20])
