"""Several tables over one archive."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.club.club import Club
from companion.table import Table, commands
from companion.table.errors import Conflict
from companion.table.origin import Origin
from tests.table.scenes import sent, started, type_plays


def beside(table, board):
    return Club(table).table(board)


def test_each_board_resumes_its_own_game_and_all_share_the_past_games(tmp_path):
    with Table.open(tmp_path) as first:
        type_plays(started(table=first), "8D HUMAN")
        type_plays(started(table=beside(first, "2")), "8D ZEBRA")
    with Table.open(tmp_path) as first:
        assert (first.game.totals, beside(first, "2").game.totals) == ((28, 0), (52, 0))
        assert [game["current"] for game in first.past_games()] == [False, True]


def test_a_board_that_is_busy_delays_no_other_and_none_of_its_own_readers():
    inside, release = threading.Event(), threading.Event()

    class Stall(commands.Command):
        def apply(self, state):
            inside.set()
            assert release.wait(60)
            return state

    with started() as first, ThreadPoolExecutor(1) as thread:
        second = started(table=beside(first, "2"))
        stalled = thread.submit(first.run, Stall())
        assert inside.wait(60)
        assert str(second.run(commands.Play(at="8D", word="HUMAN")).message) == "Ann played HUMAN for 28."
        assert (len(second.past_games()), sent(first)["game"]["revision"]) == (2, 0)
        release.set()
        stalled.result()


def test_a_game_is_on_one_board_at_most_and_deleting_it_clears_that_board():
    with started() as first:
        club = Club(first)
        second = started(table=club.table("2"))
        with pytest.raises(Conflict, match="another board"):
            club.reopen(second.current().id, first, Origin())
        club.delete(second.current().id)
        assert (first.game is not None, second.game) == (True, None)


def test_a_passing_board_leaves_a_stored_game_while_the_live_one_goes_on():
    with type_plays(started(), "8D HUMAN") as live:
        with beside(live, "upload") as passing:
            made = type_plays(started(table=passing), "8D ZEBRA").current().id
            passing.put_aside()
        assert type_plays(live, "9F AXE").game.totals == (28, 41)
        live.resume(made, Origin())
        assert live.game.totals == (52, 0)
