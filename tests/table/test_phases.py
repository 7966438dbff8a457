"""An action in the wrong phase, or from a stale page, is refused or put in its right place."""

import pytest

from companion.rules import GameOver
from companion.rules.errors import BadCorrection
from companion.table import Table, commands
from companion.table.errors import ChallengeOpen, Conflict, Stale
from companion.tracking.proposals import Lifted, Pending, Played
from companion.web.paths import COMMANDS
from tests.rules.games import tiny_set
from tests.table.scenes import page, propose, seen, sheet, started, turn_id, type_plays


def challenged(*plays, **settings):
    table = type_plays(started(**settings), *plays)
    table.run(commands.Challenge())
    return table


def test_every_command_has_a_route():
    kinds = {kind for kind in vars(commands).values() if hasattr(kind, "apply")}
    assert kinds - set(COMMANDS.values()) == {commands.Command, commands.SetWordList, commands.RuleOnWord}


@pytest.mark.parametrize(
    "command",
    [
        commands.Pass(),
        commands.Exchange(),
        commands.Play(at="D8", word="HAT"),
        commands.End(racks=["", ""]),
        commands.Withdraw(),
        commands.Challenge(),
        commands.SetTotals(totals=[1, 2]),
        commands.RemoveTurn(turn=2),
    ],
    ids=lambda command: type(command).__name__,
)
def test_a_turn_never_drops_an_open_challenge(command):
    table = challenged("8D HUMAN", "9E AXE")
    with pytest.raises(ChallengeOpen):
        table.run(command)
    table.run(commands.GiveVerdict(acceptable=False))
    assert table.game.totals == (28, 0)


def test_a_misread_tile_can_be_corrected_under_challenge_and_the_verdict_follows():
    table = challenged("8D HUMAM")
    assert not page(table)["challenge"]["verdict"]["acceptable"]
    table.run(commands.SetSquare(row=7, col=7, tile="N"))
    challenge = page(table)["challenge"]
    assert (challenge["words"], challenge["verdict"]["acceptable"]) == (["HUMAN"], True)


def test_a_finished_game_takes_no_turn_and_no_verdict():
    table = started()
    table.run(commands.End(racks=["", ""]))
    with pytest.raises(GameOver):
        table.run(commands.Pass())
    with pytest.raises(Conflict, match="No challenge"):
        table.run(commands.GiveVerdict(acceptable=True))


class TestTheCameraSeesTheNextPlayDuringAChallenge:
    def test_it_keeps_both_and_asks_even_after_a_restart(self, tmp_path):
        with challenged("8D HUMAN", table=Table.open(tmp_path), challenge="five") as table:
            propose(table, Played(seen(table, "9F AXE")))
        with Table.open(tmp_path) as table:
            assert (table.game.totals, page(table)["challenge"]["overtaken"]) == ((28, 41), True)
            assert "Did the challenged play stand?" in table.summary()["questions"][0]["text"]
            table.run(commands.GiveVerdict(acceptable=True))
            assert sheet(table) == [("Ann", "HUMAN", 28), ("Ann", "Challenge", 5), ("Bo", "AXE", 41)]

    @pytest.mark.parametrize("laid_by", [None, 0])
    def test_a_lost_turn_makes_it_the_first_players_again(self, laid_by):
        table = challenged("8D HUMAN")
        propose(table, Played(seen(table, "9F AXE", player=laid_by)))
        table.run(commands.GiveVerdict(acceptable=True))
        assert (table.game.totals, [line[1] for line in sheet(table)]) == (
            (69, 0),
            ["HUMAN", "Challenge", "Lost turn", "AXE"],
        )

    def test_it_outlives_a_bad_play_that_it_does_not_need(self):
        table = challenged("8D HUMAN", "9E AXE")
        propose(table, Played(seen(table, "H6 TE")))
        table.run(commands.GiveVerdict(acceptable=False))
        assert (table.game.totals, table.game.last_play.word) == ((31, 0), "TEN")

    def test_it_comes_off_with_a_bad_play_that_it_needs(self):
        table = challenged("8D HUMAN", "9E AXE")
        propose(table, Played(seen(table, "F10 ES")))
        assert "comes off too" in str(table.run(commands.GiveVerdict(acceptable=False)).message)
        assert (table.game.totals, len(table.position().removed)) == ((28, 0), 5)

    @pytest.mark.parametrize(
        "take_back", [lambda table: table.run(commands.Undo()), lambda table: propose(table, Lifted())]
    )
    def test_taking_it_back_leaves_the_challenge_open(self, take_back):
        table = challenged("8D HUMAN")
        propose(table, Played(seen(table, "9F AXE")))
        take_back(table)
        assert (table.game.totals, page(table)["challenge"]["words"]) == ((28, 0), ["HUMAN"])


@pytest.mark.parametrize("command", [commands.Pass(player=1), commands.Exchange(player=1)])
def test_bo_passes_while_anns_play_is_pending_under_his_name(command):
    table = type_plays(started(), "8D HUMAN")
    propose(table, Pending(seen(table, "9F AXE")))
    table.run(command)
    table.run(commands.Confirm())
    assert table.game.totals == (69, 0)


def test_a_pass_for_a_player_who_is_not_on_turn_is_refused():
    with pytest.raises(Stale):
        started().run(commands.Pass(player=1))


@pytest.mark.parametrize(("typed", "totals"), [([30, 0], (30, 41)), ([28, 45], (28, 45))])
def test_typed_totals_cancel_no_pending_play_that_they_leave_alone(typed, totals):
    table = type_plays(started(), "8D HUMAN")
    propose(table, Pending(seen(table, "9F AXE")))
    table.run(commands.SetTotals(totals=typed))
    assert table.game.totals == totals


def test_a_correction_may_not_leave_the_wrong_player_as_gone_out():
    table = type_plays(started(players=("Ann", "Bo", "Cy", "Di")), "8D HUMAN", "9F AXE")
    table.run(commands.End(racks=["Q", "", "V", "Z"], went_out=1))
    for command in (
        commands.InsertPass(turn=2),
        commands.Reassign(turn=2, player=3),
        commands.RemoveTurn(turn=2),
    ):
        with pytest.raises(BadCorrection, match="who went out"):
            table.run(command)
    table.run(commands.AgreeScore(turn=turn_id(table, "AXE"), score=40))
    assert table.game.totals == (18, 64, -4, -10)


@pytest.mark.parametrize(
    ("ending", "went_out", "warned"),
    [
        (commands.End(racks=["", "QVE"]), True, []),
        (commands.End(racks=["", "QVE"], nobody_out=True), False, []),
        (commands.End(racks=["", "Q"]), True, ["V and E are on neither the board nor a rack"]),
        (commands.End(racks=["", "QQVE"]), True, ["The racks hold Q"]),
    ],
)
def test_an_ending_warns_of_tiles_that_do_not_add_up_and_nobody_means_nobody(ending, went_out, warned):
    table = Table.in_memory()
    table.new_game(["Ann", "Bo"], tiny_set())
    type_plays(table, "8E AAAA", "H8 AAAAA", "E8 AAAA").run(ending)
    assert ("Went out" in [line[1] for line in sheet(table)]) == went_out
    assert [warning.partition(",")[0] for warning in page(table)["result"]["warnings"]] == warned
