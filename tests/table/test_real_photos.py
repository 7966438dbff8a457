"""Skipped photos, outages and boards in play, from real photos through the real tracker."""

import pytest

from companion.capture import load_picture
from companion.rules import TILE_SETS
from companion.table import Table, commands
from companion.tracking import Tracker
from tests.table.scenes import answers, asked, page, tap
from tests.tracking.stage import reader

BEEN_FIRST = "Bo: BEEN 6, then Ann: WORD 22"


class Photographed:
    def __init__(self, corpus, name):
        self.folder = corpus / "games" / name
        self.table, self.tracker, self.time = Table.in_memory(), Tracker(reader()), 0.0
        self.table.new_game(["Ann", "Bo"], TILE_SETS["en" if name == "ido-melon" else "de"])

    def photos(self, *numbers):
        for number in numbers:
            position = self.table.position()
            self.table.apply(self.tracker.see_photo(self._picture(number), position), position)
        return self.table

    def film(self, number, seconds=15):
        image = self._picture(number)
        for _ in range(seconds * 5):
            self.time, position = self.time + 0.2, self.table.position()
            self.table.apply(self.tracker.see_frame(image, self.time, position), position)
        return self.table

    def _picture(self, number):
        return load_picture(self.folder / f"{number}.jpg")

    @property
    def plays(self):
        return [(turn.player, turn.play.word, turn.score) for turn in self.table.game.standing]


def test_a_skipped_photo_is_one_question_and_the_other_split_is_one_tap(corpus):
    game = Photographed(corpus, "scrabscrap-01")
    table = game.photos(1, 2, 3, 5)
    ways = ["Bo: KÖDER 38, then Ann: WANK 34", "Bo: KÖDERN 40, then Ann: WANK 18"]
    assert (asked(table), sorted(answers(table)[:2])) == (["review"], ways)
    tap(table, ways[0])
    game.photos(6)
    assert (game.plays[3:], asked(table)) == ([(1, "KÖDER", 38), (0, "WANK", 34), (1, "GUMMIS", 12)], [])


def test_the_other_order_is_one_tap_and_leaves_the_right_player_on_turn(corpus):
    table = Photographed(corpus, "scrabscrap-01").photos(1, 2, 3, 4, 6)
    assert page(table)["actions"]["reassign"] is None
    tap(table, "Ann: WANK 34, then Bo: GUMMIS 12")
    assert (table.game.totals, table.game.to_move, asked(table)) == ((77, 70), 0, [])


def test_one_word_after_an_outage_may_be_two_plays(corpus):
    game = Photographed(corpus, "scrabscrap-12")
    game.photos(1, 2, 3, 4)
    game.film(4, seconds=3)
    game.time += 60
    as_it_is, *rivals = answers(game.film(6))
    assert as_it_is == "Bo: HÜTET 37"
    tap(game.table, next(each for each in rivals if ", then " in each))
    assert ([player for player, _, _ in game.plays[3:]], asked(game.film(6))) == ([1, 0], [])


def test_totals_typed_first_cover_the_tiles_already_down(corpus):
    game = Photographed(corpus, "ido-melon")
    game.table.run(commands.SetTotals(totals=[44, 26]))
    table = game.photos(11)
    assert (table.game.totals, len(table.game.board.tiles), asked(table)) == ((44, 26), 17, [])


def test_a_board_in_play_is_one_question_that_typed_totals_answer(corpus):
    game = Photographed(corpus, "scrabscrap-01")
    table = game.photos(18)
    assert ([each["underway"] for each in page(table)["questions"]], table.game.totals) == ([True], (0, 0))
    table.run(commands.SetTotals(totals=[200, 180], to_move=1))
    assert (table.game.totals, len(table.game.board.tiles), asked(table)) == ((200, 180), 58, [])
    game.photos(19)
    assert [player for player, _, _ in game.plays] == [1]


@pytest.mark.parametrize("again", [Table.rematch, lambda table: table.new_game(["Cy", "Di"])])
def test_another_game_on_the_old_tiles_scores_nothing(corpus, again):
    game = Photographed(corpus, "ido-melon")
    again(game.photos(3, 6))
    table = game.photos(6)
    assert (table.game.totals, asked(table)) == ((0, 0), ["puzzled"])
    table.run(commands.TakeBoard())
    assert (table.game.totals, len(table.game.board.tiles)) == ((0, 0), 8)


@pytest.mark.parametrize(
    ("order", "answer", "totals"),
    [
        (BEEN_FIRST, "Remove the turn of BEEN: later plays move up", (20, 13)),
        (BEEN_FIRST, "Bo loses BEEN and that turn", (33, 0)),
        (BEEN_FIRST, "Take the board as it is now", (33, 0)),
        ("Bo: WORD 13, then Ann: BEEN 11", "Ann goes again", (20, 13)),
    ],
)
def test_a_confirmed_play_that_leaves_the_board_loses_its_points(corpus, order, answer, totals):
    game = Photographed(corpus, "ido-melon")
    game.film(3)
    tap(game.film(7), order)
    tap(game.film(6), answer)
    table = game.film(6, seconds=5)
    assert (table.game.totals, len(table.game.board.tiles), asked(table)) == (totals, 8, [])


def test_the_same_photo_after_an_undo_scores_again(corpus):
    game = Photographed(corpus, "ido-melon")
    game.photos(3, 6).run(commands.Undo())
    game.photos(6, 7)
    assert game.plays == [(0, "MELON", 20), (1, "WORD", 13), (0, "BEEN", 11)]


def test_a_live_rematch_waits_for_the_board_to_be_cleared_and_then_scores(corpus):
    game = Photographed(corpus, "ido-melon")
    game.film(3)
    game.film(6).rematch()
    table = game.film(6)
    assert (table.game.totals, asked(table)) == ((0, 0), ["puzzled"])
    assert asked(game.film(1, seconds=30)) == []  # no arm cleared it, so it takes a second look
    game.film(3)
    assert game.plays == [(0, "MELON", 20)]
