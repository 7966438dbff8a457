"""A game's log: its rows, and a state to rows and back. A stored field may only be added."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, Field, PlainSerializer, PlainValidator, ValidationError

from companion.messages import Message, verbatim
from companion.rules import Clock, Game, RulesError, Square
from companion.rules.schema import EventField, Json, SetupField, Tiles, game_from_data, game_to_data
from companion.storage.archive import Archive
from companion.storage.errors import UnreadableGame
from companion.table.errors import NoSuchGame
from companion.table.record import Entry, Record, Source
from companion.table.state import Change, Clocks, GameState, History, OpenChallenge, Scene
from companion.table.summary import summarise
from companion.tracking.proposals import Doubt, Rival
from companion.words import WordList


def message_to_data(param: Any) -> Any:
    """A message is stored as its key and its facts, so that it can be read in any language."""
    if isinstance(param, Message):
        return {
            "key": param.key,
            "params": {name: message_to_data(each) for name, each in param.params.items()},
        }
    return param if isinstance(param, str | int) else [message_to_data(each) for each in param]


def message_from_data(data: Any) -> Message:
    """Format 1 stored English sentences."""
    message: Message = verbatim(data) if isinstance(data, str) else _param(data)
    return message


def _param(data: Any) -> Any:
    if isinstance(data, dict):
        return Message(data["key"], {name: _param(each) for name, each in data["params"].items()})
    return [_param(each) for each in data] if isinstance(data, list) else data


MessageField = Annotated[Any, PlainValidator(message_from_data), PlainSerializer(message_to_data)]


class RivalData(BaseModel):
    instead_of: list[list[Square]]
    plays: list[tuple[Tiles, int]]


class EntryData(BaseModel):
    id: int
    event: EventField
    source: Source
    needs_review: bool = False
    shown_at: float | None = None
    likeliest: list[tuple[int, int, tuple[str, ...]]] = []
    photo: str | None = None
    corrections: tuple[MessageField, ...] = ()
    doubt: Doubt | None = None
    laid_by: int | None = None
    reassigned: bool = False
    rivals: list[RivalData] = []


class ChallengeData(BaseModel):
    challenger: int
    after: int | None = None  # format 1: the last entry
    picked: tuple[int, ...] = ()
    words: tuple[str, ...] = ()  # format 1, in place of `picked`


class SceneData(BaseModel):
    pinned: list[Square]
    removed: Tiles
    dismissed: list[str]
    challenge: ChallengeData | None


class Row(BaseModel):
    op: Literal["start", "do", "undo", "redo", "note"]
    at: float  # Unix time
    message: MessageField = Field(validation_alias=AliasChoices("message", "text"))
    # A start, or a `do`, which puts `entries` in place of those from `start` up to `stop`.
    start: int = 0
    stop: int = 0
    entries: list[EntryData] = []
    setup: SetupField | None = None
    word_list: str | None = ""  # empty: as it was
    # Only the last row of each command.
    scene: SceneData | None = None
    seconds_used: tuple[float, ...] = ()
    paused: bool = False


def fresh_state(game: Game, word_list: WordList | None) -> GameState:
    """Refuses a game that could not be read back once it was written."""
    game = game_from_data(game_to_data(game))
    entries = tuple(Entry(number, event) for number, event in enumerate(game.events, start=1))
    record = Record(game.setup, None if word_list is None else word_list.name, entries)
    return replace(_opening(secrets.token_hex(6), time.time(), record), word_list=word_list)


def _opening(game_id: str, started: float, record: Record) -> GameState:
    clock = Clock((0.0,) * len(record.setup.players))
    return GameState(game_id, started, History(record, len(record.entries) + 1), Clocks(clock))


def save_new(archive: Archive, state: GameState, message: Message) -> None:
    record, entries = state.record, [_entry_data(entry) for entry in state.record.entries]
    row = Row(op="start", at=state.started, message=message, entries=entries)
    row.setup, row.word_list = record.setup, record.word_list
    archive.append(state.id, [row.model_dump(mode="json", exclude_defaults=True)], summarise(state))


def save(archive: Archive, state: GameState) -> None:
    """Appends its unsaved changes and photos. Call it inside a transaction."""
    rows, scene = [_row(change, time.time()) for change in state.unsaved.changes], state.scene
    rows[-1].seconds_used, rows[-1].paused = state.clocks.seconds_used(), state.clocks.paused
    rows[-1].scene = SceneData(
        pinned=sorted(scene.pinned),
        removed=scene.removed,
        dismissed=sorted(scene.dismissed),
        challenge=ChallengeData(**vars(scene.challenge)) if scene.challenge else None,
    )
    data = [row.model_dump(mode="json", exclude_defaults=True) for row in rows]
    archive.append(state.id, data, summarise(state), state.unsaved.photos)


def _row(change: Change, at: float) -> Row:
    row = Row(op=change.op, at=at, message=change.message)
    if change.op == "do":
        before, after = change.before.entries, change.after.entries
        row.start = _shared_length(before, after)
        tail = _shared_length(before[row.start :][::-1], after[row.start :][::-1])
        row.stop = len(before) - tail
        row.entries = [_entry_data(entry) for entry in after[row.start : len(after) - tail]]
        if change.after.setup != change.before.setup:
            row.setup = change.after.setup
        if change.after.word_list != change.before.word_list:
            row.word_list = change.after.word_list
    return row


def _shared_length(first: Sequence[Entry], second: Sequence[Entry]) -> int:
    """Events are equal whatever their racks and notes, which must be stored too."""
    pairs = zip(first, second, strict=False)
    return sum(
        takewhile(bool, (one == other and vars(one.event) == vars(other.event) for one, other in pairs))
    )


def _entry_data(entry: Entry) -> EntryData:
    likeliest = [(row, col, tiles) for (row, col), tiles in entry.likeliest.items()]
    rivals = [
        RivalData(instead_of=list(map(sorted, each.instead_of)), plays=list(each.plays))
        for each in entry.rivals
    ]
    return EntryData.model_validate({**vars(entry), "likeliest": likeliest, "rivals": rivals})


def _entry(data: EntryData) -> Entry:
    likeliest = {(row, col): tiles for row, col, tiles in data.likeliest}
    rivals = tuple(Rival(tuple(map(frozenset, each.instead_of)), tuple(each.plays)) for each in data.rivals)
    return replace(Entry(**dict(data)), likeliest=likeliest, rivals=rivals)


def _read_rows(data: Sequence[Json]) -> list[Row]:
    try:
        return [Row.model_validate(row) for row in data]
    except (ValidationError, RulesError) as error:
        raise UnreadableGame(Message("storage.unreadable")) from error


def _stored_rows(archive: Archive, game_id: str) -> list[Json]:
    if rows := archive.log(game_id):
        return rows
    raise NoSuchGame(Message("table.no_such_game"))


def actions(archive: Archive, game_id: str) -> list[tuple[float, Message]]:
    """Everything that was ever done in a game, and when, undone actions included."""
    return [(row.at, row.message) for row in _read_rows(_stored_rows(archive, game_id))]


def load(archive: Archive, game_id: str) -> GameState:
    """The clock comes back stopped, until the next turn unless somebody had paused it."""
    return _state_from_rows(game_id, _stored_rows(archive, game_id))


def summarise_rows(game_id: str, rows: Sequence[Json]) -> Json:
    return summarise(_state_from_rows(game_id, rows))


def _state_from_rows(game_id: str, data: Sequence[Json]) -> GameState:
    rows = _read_rows(data)
    if not rows or rows[0].setup is None:
        raise UnreadableGame(Message("storage.unreadable"))
    try:
        opening = _opening(game_id, rows[0].at, _changed(Record(rows[0].setup), rows[0]))
        return _replay(replace(opening, imported=rows[0].message.key == "table.imported"), rows[1:])
    except RulesError as error:
        raise UnreadableGame(Message("storage.unreadable")) from error


def _replay(state: GameState, rows: Sequence[Row]) -> GameState:
    history, scene, seconds = state.history, None, state.clocks.game.used
    for row in rows:
        scene, seconds, record = row.scene or scene, row.seconds_used or seconds, history.record
        match row.op:
            case "do":
                history = history.take(Change("do", row.message, record, _changed(record, row), seconds))
            case "undo":
                history = history.take(Change("undo", row.message, record, history.done[-1].before))
            case "redo":
                history = history.take(Change("redo", row.message, record, history.undone[-1].after))
    clocks = Clocks(
        Clock(seconds), paused=bool(rows) and rows[-1].paused, held=len(history.record.game.turns)
    )
    state = replace(state, history=history, clocks=clocks)
    if scene:
        challenge = _challenge(scene.challenge, state.record) if scene.challenge else None
        kept = Scene(frozenset(scene.pinned), scene.removed, frozenset(scene.dismissed), challenge)
        state = replace(state, scene=kept)
    return state.with_clock_set()


def _changed(record: Record, row: Row) -> Record:
    word_list = record.word_list if row.word_list == "" else row.word_list
    spliced = record.splice(row.start, row.stop, *map(_entry, row.entries))
    return replace(spliced, setup=row.setup or record.setup, word_list=word_list)


def _challenge(data: ChallengeData, record: Record) -> OpenChallenge:
    if data.after is not None:
        return OpenChallenge(data.challenger, data.after, data.picked)
    words = record.game.last_play.words if record.game.last_play else ()
    picked = tuple(index for index, word in enumerate(words) if word.text.upper() in data.words)
    return OpenChallenge(data.challenger, record.entries[-1].id, picked)
