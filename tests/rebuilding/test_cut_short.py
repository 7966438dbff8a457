"""A search that could not try every order gives slips only if the sheet is sure to have some."""

import pytest

from companion.rebuilding import RebuildError, game
from companion.rebuilding.search import Beam
from tests.rebuilding.played import played, plays, rebuilt, sheet, slips


def misadded(count):
    columns = sheet(played()[0])
    for line in range(count):
        columns[line][3 + line] += 2
    return columns


@pytest.fixture
def narrow(monkeypatch):
    """Only the pass that allows no slip is wide enough."""
    monkeypatch.setattr(game, "_GLANCE", Beam(5, 12))
    monkeypatch.setattr(game, "_WIDER", ((Beam(2000, 20, slips=0), 60), (Beam(5, 17), 60)))


@pytest.mark.usefixtures("narrow")
@pytest.mark.parametrize("count", [1, 2])
def test_slips_stand_with_a_note_once_no_order_without_one_is_left(count):
    result = rebuilt(played()[0].board, misadded(count))
    assert plays(result.game) == plays(played()[0])
    assert [slip[:2] for slip in slips(result)] == [(0, 3), (1, 4)][:count]
    assert [note.key for note in result.notes][-1] == "rebuild.not_exhausted"


def test_one_slip_is_refused_while_an_order_without_one_may_be_left(monkeypatch):
    monkeypatch.setattr(game, "_GLANCE", Beam(5, 12))
    monkeypatch.setattr(game, "_WIDER", ())
    with pytest.raises(RebuildError, match=r"too many orders.* explains 6 of .* Ann's turn 4"):
        rebuilt(played()[0].board, misadded(1))
