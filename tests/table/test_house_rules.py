"""House rules at the table: swapped blanks, players who come and go, a target and a turn timer."""

import pytest

from companion.rules import IllegalAction
from companion.rules.errors import BadCorrection
from companion.table import Table, commands
from companion.table.errors import Conflict
from companion.tracking.proposals import Lifted, Misread, Pending, Played, Revised
from tests.table.scenes import (
    FakeTime,
    answers,
    asked,
    page,
    propose,
    seen,
    sheet,
    started,
    tap,
    turn_id,
    type_plays,
)
from tests.tracking.script import NORTH, Script, word

D8 = (7, 3)
SWAP = commands.SwapBlank(row=7, col=3)


@pytest.fixture
def table():
    with started(blank_swap=True) as table:
        yield table


class TestASwappedBlank:
    def test_earlier_scores_stand_and_later_words_count_the_real_tile(self, tmp_path):
        with type_plays(started(table=Table.open(tmp_path), blank_swap=True), "8D hUMAN") as table:
            assert str(table.run(SWAP).message) == "The blank on D8 was swapped for a real H."
        with type_plays(Table.open(tmp_path), "D4 TORCH") as table:
            assert (table.game.totals, table.game.unseen.count("?")) == ((12, 20), 2)

    def test_it_needs_the_house_rule_and_waits_for_a_challenge(self, table):
        with pytest.raises(IllegalAction, match="does not swap"):
            type_plays(started(), "8D hUMAN").run(SWAP)
        type_plays(table, "8D hUMAN").run(commands.Challenge())
        with pytest.raises(Conflict):
            table.run(SWAP)

    def test_the_camera_notices_and_says_so(self):
        game = Script()
        game.table = started(blank_swap=True)
        game.restart().wait(2).lay(word("8D", "?UMAN")).lay(word("9F", "AXE"), NORTH).lay({D8: "H"})
        assert page(game.table)["announcement"]["text"] == "The blank on D8 was swapped for a real H."
        assert (game.lay(word("D4", "TORC")).words, game.table.game.totals) == (
            ["hUMAN", "AXE", "TORCH"],
            (32, 41),
        )

    def test_a_pending_play_counts_the_real_tile(self, table):
        propose(type_plays(table, "8D hUMAN"), Pending(seen(table, "D4 TORC")), Misread(D8, "H"))
        assert (table.summary()["pending"]["score"], asked(table)) == (20, [])

    def test_the_camera_asks_about_another_letter_or_a_swap_that_was_undone(self, table):
        propose(type_plays(table, "8D hUMAN"), Misread(D8, "N"))
        assert answers(table) == ["It was swapped for a real H", "It is N", "It is a blank H"]
        tap(table, "It was swapped for a real H")
        table.run(commands.Undo())
        propose(table, Misread(D8, "H"))
        assert (table.game.board.tiles[D8], asked(table)) == ("h", ["misread"])

    def test_the_camera_asks_if_the_set_has_no_such_tile_left(self, table):
        propose(table, Played(seen(table, "8D ?AZED")), Misread(D8, "Z"))
        assert (table.game.board.tiles[D8], asked(table)) == ("?", ["misread"])

    def test_its_square_can_be_corrected(self, table):
        type_plays(table, "8D hUMAN").run(SWAP)
        type_plays(table, "D4 TORCH").run(commands.SetSquare(row=7, col=3, tile="S"))
        assert [line[1:] for line in sheet(table)] == [("sUMAN", 12), ("Blank swapped", 0), ("TORCS", 14)]
        with pytest.raises(BadCorrection, match="remove that swap"):
            table.run(commands.SetSquare(row=7, col=3, tile=None))
        table.run(commands.SetSquare(row=7, col=3, tile="h"))
        assert [line[1:] for line in sheet(table)] == [("hUMAN", 12), ("TORCh", 12)]

    def test_its_play_can_still_grow_be_lifted_and_be_removed(self, table):
        grown = Revised(0, (seen(table, "8D HUMANS"),))
        propose(table, Played(seen(table, "8D ?UMAN")), Misread(D8, "H"), grown)
        assert (table.game.totals, table.game.board.tiles[D8], asked(table)) == ((14, 0), "H", [])
        propose(table, Lifted())
        table.run(commands.RemoveTurn(turn=turn_id(table, "hUMANS")))
        assert sheet(table) == []


def test_a_late_joiner_is_seated_last_with_a_clock_and_a_leaver_is_skipped(tmp_path):
    time = FakeTime()
    with started(table=Table.open(tmp_path, time), clock_minutes=10) as table:
        propose(table, Pending(seen(table, "8D HUMAN")))
        joined = table.run(commands.Join(name="Cy", score=15))
        assert str(joined.message) == "Cy joined the game with a score of 15. It is Bo's turn."
        table.run(commands.Leave(player=1))
        time.seconds += 30
    with Table.open(tmp_path, time) as table:
        players = [(each["score"], each["left"], each["on_turn"]) for each in page(table)["players"]]
        assert players == [(28, False, False), (0, True, False), (15, False, True)]
        assert page(table)["clock"]["left"] == [600, 600, 570]
        propose(table, Played(seen(table, "9F AXE", player=0)))
        assert sheet(table)[-2:] == [("Cy", "Pass", 0), ("Ann", "AXE", 41)]
        for _ in range(3):
            table.run(commands.Undo())
        assert (table.game.players, page(table)["clock"]["left"]) == (("Ann", "Bo"), [600, 600])


def test_the_ending_is_offered_at_the_target_and_counts_no_rack():
    table = type_plays(started(players=("Ann", "Bo", "Cy"), target_score=40), "8D HUMAN")
    assert page(table)["ending"] is None
    assert "target of 40" in page(type_plays(table, "9F AXE"))["ending"]["text"]
    assert str(table.run(commands.End()).message) == "Bo wins, 41 to 28."


@pytest.mark.parametrize("players", [("Ann",), ("Ann", "Bo")])
def test_the_turn_timer_starts_afresh_each_turn_and_stops_with_play(players):
    time = FakeTime()
    table = started(players=players, table=Table.in_memory(time), turn_seconds=60)

    def left_after(seconds):
        time.seconds += seconds
        return page(table)["turn_timer"]["left"]

    assert left_after(20) == 40
    propose(table, Pending(seen(table, "8D HUMAN")))
    assert left_after(5) == 55
    propose(table, Pending(None))
    assert left_after(0) == 40
    type_plays(table, "8D HUMAN").run(commands.SetClock(running=False))
    assert left_after(100) == 60
    table.run(commands.SetClock(running=True))
    if len(players) > 1:
        table.run(commands.Challenge())
        assert left_after(100) == 60
        table.run(commands.CancelChallenge())
    assert (left_after(70), table.game.totals[0], page(started())["turn_timer"]) == (-10, 28, None)
