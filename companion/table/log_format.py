"""A sitting as rows of the log, and back. Every later release must read what this writes."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import replace

from companion.rules import Clock, Game, RulesError, game_from_data, game_to_data
from companion.rules.serial import (
    Json,
    event_from_data,
    event_to_data,
    setup_from_data,
    setup_to_data,
    tiles_from_data,
    tiles_to_data,
)
from companion.table.record import Entry, Record, Source
from companion.table.sitting import OpenChallenge, Scene, Sitting, Step
from companion.words import WordList


def fresh_sitting(game: Game, word_list: WordList | None) -> Sitting:
    """Refuses a game that could not be read back once it was written."""
    game = game_from_data(game_to_data(game))
    entries = tuple(Entry(number, event) for number, event in enumerate(game.events, start=1))
    record = Record(game.setup, None if word_list is None else word_list.name, entries)
    return replace(_opening(secrets.token_hex(6), time.time(), record), word_list=word_list)


def _opening(game_id: str, started: float, record: Record) -> Sitting:
    clock = Clock((0.0,) * len(record.setup.players))
    return Sitting(game_id, started, record, clock, next_id=len(record.entries) + 1)


def opening_row(sitting: Sitting, text: str) -> Json:
    record = sitting.record
    return {
        "op": "start",
        "at": sitting.started,
        "text": text,
        "setup": setup_to_data(record.setup),
        "word_list": record.word_list,
        "entries": [_entry_to_data(entry) for entry in record.entries],
    }


def step_rows(sitting: Sitting, at: float) -> list[Json]:
    """The unsaved steps. The last one also carries the scene and the clock."""
    rows = [{"op": step.op, "at": at, "text": step.text, **_change(step)} for step in sitting.unsaved]
    rows[-1]["scene"] = _scene_to_data(sitting.scene)
    rows[-1]["seconds_used"] = [round(seconds, 2) for seconds in sitting.clock.used_at(sitting.now)]
    return rows


def sitting_from_rows(game_id: str, rows: Sequence[Json]) -> Sitting:
    """Raises ValueError if the rows make no game. The clock comes back stopped."""
    try:
        return _replay(game_id, rows)
    except (LookupError, TypeError, RulesError) as error:
        raise ValueError(f"unreadable log: {error}") from error


def _replay(game_id: str, rows: Sequence[Json]) -> Sitting:
    opening = rows[0]
    setup = setup_from_data(opening["setup"])
    record = Record(setup, opening["word_list"], tuple(map(_entry_from_data, opening["entries"])))
    sitting = replace(_opening(game_id, opening["at"], record), paused=True)
    for row in rows[1:]:
        sitting = sitting.take(Step(row["op"], row["text"], sitting.record, _record_after(sitting, row)))
        if "scene" in row:
            sitting = replace(
                sitting, scene=_scene_from_data(row["scene"]), clock=Clock(tuple(row["seconds_used"]))
            )
    return replace(sitting.with_clock_set(), unsaved=(), message="")


def _change(step: Step) -> Json:
    """What a step did to the record: at most one run of entries is replaced by another."""
    if step.op != "do":
        return {}
    before, after = step.before.entries, step.after.entries
    start = _shared_length(before, after)
    tail = _shared_length(before[start:][::-1], after[start:][::-1])
    entries = [_entry_to_data(entry) for entry in after[start : len(after) - tail]]
    change: Json = {"start": start, "stop": len(before) - tail, "entries": entries}
    if step.after.setup != step.before.setup:
        change["setup"] = setup_to_data(step.after.setup)
    if step.after.word_list != step.before.word_list:
        change["word_list"] = step.after.word_list
    return change


def _shared_length(first: Sequence[Entry], second: Sequence[Entry]) -> int:
    differing = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differing, min(len(first), len(second)))


def _record_after(sitting: Sitting, row: Json) -> Record:
    match row["op"]:
        case "do":
            record = sitting.record.splice(row["start"], row["stop"], *map(_entry_from_data, row["entries"]))
            setup = setup_from_data(row["setup"]) if "setup" in row else record.setup
            return replace(record, setup=setup, word_list=row.get("word_list", record.word_list))
        case "undo":
            return sitting.done[-1].before
        case "redo":
            return sitting.undone[-1].after
        case "note":
            return sitting.record
        case unknown:
            raise KeyError(unknown)


def _entry_to_data(entry: Entry) -> Json:
    details = {
        "needs_review": entry.needs_review,
        "likeliest": [[row, col, list(tiles)] for (row, col), tiles in entry.likeliest.items()],
        "photo": entry.photo,
        "corrections": list(entry.corrections),
    }
    return {
        "id": entry.id,
        "event": event_to_data(entry.event),
        "source": entry.source.value,
        **({} if entry.shown_at is None else {"shown_at": entry.shown_at}),
        **{key: value for key, value in details.items() if value},
    }


def _entry_from_data(data: Json) -> Entry:
    return Entry(
        data["id"],
        event_from_data(data["event"]),
        Source(data["source"]),
        data.get("needs_review", False),
        data.get("shown_at"),
        {(row, col): tuple(tiles) for row, col, tiles in data.get("likeliest", ())},
        data.get("photo"),
        tuple(data.get("corrections", ())),
    )


def _scene_to_data(scene: Scene) -> Json:
    challenge = scene.challenge and {"challenger": scene.challenge.challenger, "words": scene.challenge.words}
    return {
        "pinned": sorted(scene.pinned),
        "removed": tiles_to_data(scene.removed),
        "dismissed": sorted(scene.dismissed),
        "challenge": challenge,
    }


def _scene_from_data(data: Json) -> Scene:
    challenge = data["challenge"]
    return Scene(
        frozenset((row, col) for row, col in data["pinned"]),
        tiles_from_data(data["removed"]),
        frozenset(data["dismissed"]),
        challenge and OpenChallenge(challenge["challenger"], tuple(challenge["words"])),
    )
