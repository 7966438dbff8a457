"""Our own record: everything that the rules know about a game, as versioned JSON."""

import json
import re
from itertools import islice
from typing import Literal

from companion.messages import Message
from companion.records.errors import RecordError, at_line, cannot_import
from companion.records.gcg_lines import MAX_EVENTS
from companion.rules import BadData, Game, RulesError
from companion.rules.schema import Model, event_from_data, game_to_data, setup_from_data, validated

FORMAT = "scrabble-companion-game"
FORMAT_VERSION = 1


class _Header(Model):
    format: Literal["scrabble-companion-game"]


class _Version(Model):
    version: int


class _History(Model):
    events: list[object]
    totals: object = None


def write_json(game: Game) -> str:
    """One event a line. The totals are for readers of the file; an import works them out again."""
    data = {"format": FORMAT, "version": FORMAT_VERSION, "totals": game.totals, **game_to_data(game)}
    events = ",\n".join(f"    {_compact(event)}" for event in data.pop("events"))
    fields = "".join(f"  {_compact(key)}: {_compact(value)},\n" for key, value in data.items())
    return f'{{\n{fields}  "events": [\n{events}\n  ]\n}}\n'


def read_json(text: str, what: Message) -> tuple[Game, tuple[Message, ...]]:
    """The game, and a sentence if the file's totals are not what its events add up to."""
    data = _parse(text, what)
    try:
        if validated(_Version, data).version > FORMAT_VERSION:
            raise RecordError(Message("records.newer", {"what": what}))
        game, history = Game.from_events(setup_from_data(data), ()), validated(_History, data)
    except RulesError as error:
        raise cannot_import(what, error.message) from None
    if len(history.events) > MAX_EVENTS:
        raise cannot_import(what, Message("records.too_many_events", {"most": str(MAX_EVENTS)}))
    for index, event in enumerate(history.events):
        try:
            game = game.push(event_from_data(event))
        except RulesError as error:
            place = {"line": _line_of_event(text, index), "event": index + 1}
            raise RecordError(
                Message("records.at_event", {**place, "what": what, "fault": error.message})
            ) from None
    return game, () if history.totals in (None, list(game.totals)) else (Message("records.totals_differ"),)


def _parse(text: str, what: Message) -> object:
    try:
        data = json.loads(text)
        validated(_Header, data)
    except json.JSONDecodeError as error:
        raise at_line(error.lineno, what, Message("records.bad_json", {"cause": error.msg})) from None
    except (BadData, ValueError, RecursionError):  # another shape, an endless number, or endless nesting
        raise RecordError(Message("records.not_ours", {"what": what})) from None
    return data


def _line_of_event(text: str, index: int) -> int:
    """The JSON parser keeps no positions, so the events are counted again in the text."""
    start = max(0, text.find('"events"'))
    match = next(islice(re.compile(r"\{").finditer(text, start), index, None), None)
    return text.count("\n", 0, match.start() if match else start) + 1


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
