"""Our own record: everything that the rules know about a game, as versioned JSON."""

import json
import re
from itertools import islice

from companion.records.errors import RecordError, at_line
from companion.records.gcg_lines import MAX_EVENTS
from companion.rules import Game, RulesError, game_to_data
from companion.rules.serial import checked, event_from_data, required, setup_from_data

FORMAT = "scrabble-companion-game"
FORMAT_VERSION = 1


def write_json(game: Game) -> str:
    """One event a line. The totals are for readers of the file; an import works them out again."""
    data = {"format": FORMAT, "version": FORMAT_VERSION, "totals": game.totals, **game_to_data(game)}
    events = ",\n".join(f"    {_compact(event)}" for event in data.pop("events"))
    fields = "".join(f"  {_compact(key)}: {_compact(value)},\n" for key, value in data.items())
    return f'{{\n{fields}  "events": [\n{events}\n  ]\n}}\n'


def read_json(text: str, what: str) -> tuple[Game, tuple[str, ...]]:
    """The game, and a sentence if the file's totals are not what its events add up to."""
    data = _parse(text, what)
    try:
        game = Game.from_events(setup_from_data(data), ())
        events = required(data, "events", list)
    except RulesError as error:
        raise RecordError(f"Cannot import {what}: {error}") from None
    if len(events) > MAX_EVENTS:
        raise RecordError(f"Cannot import {what}: it has over {MAX_EVENTS} events; keep one game in a file.")
    for index, event in enumerate(events):
        try:
            game = game.push(event_from_data(checked(event, dict, "An event")))
        except RulesError as error:
            raise at_line(_line_of_event(text, index), f"{what} (event {index + 1})", error) from None
    if data.get("totals", list(game.totals)) == list(game.totals):
        return game, ()
    return game, ("The file's totals are not what its events add up to, so they were worked out again.",)


def _parse(text: str, what: str) -> dict[str, object]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise at_line(error.lineno, what, f"That is not valid JSON ({error.msg}); export it again.") from None
    except (ValueError, RecursionError):  # an endless number, or endless nesting
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT or type(data.get("version")) is not int:
        raise RecordError(f"Cannot import {what}: it is not a game exported by Scrabble Companion.")
    if data["version"] > FORMAT_VERSION:
        raise RecordError(f"Cannot import {what}: it is from a newer version; update Scrabble Companion.")
    return data


def _line_of_event(text: str, index: int) -> int:
    """The JSON parser keeps no positions, so the events are counted again in the text."""
    start = max(0, text.find('"events"'))
    match = next(islice(re.compile(r"\{").finditer(text, start), index, None), None)
    return text.count("\n", 0, match.start() if match else start) + 1


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
