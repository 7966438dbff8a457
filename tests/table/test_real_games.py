"""Real tournament records, as a check on the counts of bag and racks that no rack is ever seen for."""

import json

import pytest

from companion.records import import_game
from companion.rules import TILE_SETS, End
from companion.table import Table
from companion.web.views.game import game_view
from companion.web.views.positions import positions_view


@pytest.fixture(scope="module")
def games(corpus):
    index = json.loads((corpus / "records" / "index.json").read_text(encoding="utf-8"))
    return {
        name: import_game((corpus / "records" / name).read_bytes(), name, TILE_SETS[tiles]).game
        for name, tiles in index.items()
    }


def test_the_ending_is_offered_just_when_a_player_went_out_and_with_the_recorded_rack(games):
    checked = 0
    for name, game in games.items():
        for index, event in enumerate(game.events):
            if isinstance(event, End) and event.went_out is not None:
                offer = game.before(index).end_offer
                assert offer, name
                assert (offer.went_out, list(map(sorted, offer.racks))) == (
                    event.went_out,
                    list(map(sorted, event.racks)),
                ), name
                assert game.before(game.standing[-1].event).end_offer is None, name
                checked += 1
    assert checked > 50


def test_every_record_can_be_stored_shown_and_replayed(games):
    with Table.in_memory() as table:
        for name, game in games.items():
            stored = table.stored_game(table.import_game(game).game_id)
            assert stored.game.turns == game.turns, name
            last = positions_view(stored.game)[-1]
            assert last.totals == list(game.totals), name
            assert len(last.tiles) == len(game_view(stored, current=False).board), name
