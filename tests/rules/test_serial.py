import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules import Adjust, BadData, Game, Place, RulesError, SetBoard
from companion.rules.schema import game_from_data, game_to_data
from tests.rules.games import human_axe

PLAYED = human_axe("wespa", hints=True)
LACKING_Q = Game.from_events(replace(PLAYED.setup, missing=("Q",)), PLAYED.events)
GAME = LACKING_Q.challenge(True, 0, 2).exchange(3).pass_turn()
GAME = GAME.push(Place({(7, 8): "s"}, 9)).withdraw().push(SetBoard(GAME.board, 0)).push(Adjust(1, -4))
GAME = GAME.end(["", "V?"], 0, [12.5, 1600])

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


def test_every_kind_of_event_survives_json():
    again = game_from_data(json.loads(json.dumps(game_to_data(GAME))))
    assert (again, again.turns) == (GAME, GAME.turns)
    assert len({type(event) for event in GAME.events}) == 8


def test_an_error_names_its_event():
    data = game_to_data(GAME)
    data["events"][1]["tiles"] = [[0, 0, "A"]]
    with pytest.raises(BadData, match="Event 2: A play must touch"):
        game_from_data(data)


def places(value):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in list(children)[:12]:
        yield value, key
        yield from places(child)


@settings(max_examples=300)
@given(st.data(), JSON)
def test_any_value_anywhere_gives_a_game_that_can_be_stored_or_a_clean_error(data, junk):
    document = game_to_data(GAME)
    spots = list(places(document))
    parent, key = spots[data.draw(st.integers(0, len(spots) - 1))]
    parent[key] = junk
    game = None
    with suppress(RulesError):
        game = game_from_data(document)
    assert game is None or game_from_data(json.loads(json.dumps(game_to_data(game)))) == game


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"players": "Ann"}, '"players" must be a list.'),
        ({"players": ["Ann", 2]}, 'Each item of "players" must be text.'),
        (
            {"players": ["Ann", "\ud800"]},
            'Each item of "players" holds half of a character; send it as UTF-8.',
        ),
        ({"events": [{"type": "pass", "rack": ["A\n#player3"]}]}, "has no tile"),
        ({"events": [{"type": "rack", "player": 0, "tiles": ["A"] * 8}]}, "at most 7 tiles"),
        ({"rules": {}}, '"name" is missing.'),
        ({"rules": []}, '"rules" must be an object.'),
        ({"events": [7]}, "Event 1: The JSON must be an object."),
        ({"events": [{"type": "exchange", "count": "2"}]}, 'Event 1: "count" must be a whole number.'),
        ({"events": [{"type": "exchange", "count": True}]}, 'Event 1: "count" must be a whole number.'),
        ({"events": [{"type": "exchange", "count": 10**10}]}, "too large; the most is 1,000,000,000."),
        ({"events": [{"type": "play", "tiles": [[7, 7]]}]}, "must be a list of [row, column, tile]"),
        ({"events": [{"type": "end", "seconds_used": [float("nan")]}]}, 'Each item of "seconds_used"'),
    ],
)
def test_a_fault_names_its_field(change, fault):
    with pytest.raises(BadData) as refusal:
        game_from_data(game_to_data(GAME) | change)
    assert fault in str(refusal.value)


def test_the_rules_and_the_records_import_without_pydantic():
    code = "import sys, companion.rules, companion.records.files; sys.exit('pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
