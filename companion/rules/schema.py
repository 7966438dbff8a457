"""The parts of a game as JSON. The store and the JSON record rest on this shape, so it may only grow."""

# mypy: implicit-reexport
from collections.abc import Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    TypeAdapter,
    WithJsonSchema,
    create_model,
)

from companion.messages import Message
from companion.rules import events
from companion.rules.board import Board, Square
from companion.rules.checking import MAX_NUMBER, Model, Number, Text, validated
from companion.rules.errors import BadData, RulesError
from companion.rules.events import Event
from companion.rules.game import Game
from companion.rules.settings import Rules
from companion.rules.setup import Setup
from companion.rules.tiles import TileSet

Json = dict[str, Any]
_PLACED = WithJsonSchema(TypeAdapter(list[tuple[int, int, str]]).json_schema())  # row, column, tile
PlacedTiles = Annotated[list[list[int | str]], _PLACED]
T = TypeVar("T")


def _rows(kind: type[T], data: object, fault: Message) -> T:
    """For a list of short lists, where the whole shape says more than the one item that is wrong."""
    try:
        return validated(kind, data)
    except BadData:
        raise BadData(fault) from None


def tiles_to_data(tiles: Mapping[Square, str]) -> list[list[int | str]]:
    return [[row, col, tile] for (row, col), tile in sorted(tiles.items())]


def tiles_from_data(data: object) -> dict[Square, str]:
    if isinstance(data, Mapping) and all(isinstance(square, tuple) for square in data):
        return dict(data)
    rows = _rows(list[tuple[Number, Number, Text]], data, Message("data.placed_tiles"))
    tiles = {(row, col): tile for row, col, tile in rows}
    if len(tiles) < len(rows):
        raise BadData(Message("data.square_twice"))
    return tiles


Tiles = Annotated[
    Mapping[Square, str], PlainValidator(tiles_from_data), PlainSerializer(tiles_to_data), _PLACED
]
LooseTiles = Text | list[Text]  # "QVE", or ["Q", "V", "E"]
_Rack = Annotated[list[Text], AfterValidator(tuple)]
_Seconds = list[Annotated[float, Field(ge=0, le=MAX_NUMBER)]]

# How JSON is checked for each type of field that an event has.
_CHECKED: dict[object, object] = {
    bool: bool,
    int: Number,
    int | None: Number | None,
    str: Text,
    str | None: Text | None,
    Square: Annotated[tuple[Number, Number], Field(strict=False)],
    Mapping[Square, str]: Tiles,
    Board: Annotated[Tiles, AfterValidator(Board), Field(alias="tiles")],
    tuple[str, ...]: _Rack,
    tuple[tuple[str, ...], ...] | None: Annotated[list[_Rack], AfterValidator(tuple)] | None,
    tuple[float, ...]: Annotated[_Seconds | None, AfterValidator(lambda given: tuple(given or ()))],
}
_EVENTS: dict[str, type[Event]] = {
    "play": events.Place,
    "pass": events.Pass,
    "exchange": events.Exchange,
    "challenge": events.Challenge,
    "withdraw": events.Withdraw,
    "adjust": events.Adjust,
    "board": events.SetBoard,
    "swap-blank": events.SwapBlank,
    "join": events.Join,
    "leave": events.Leave,
    "concede": events.Concede,
    "rack": events.ShowRack,
    "end": events.End,
}
_TYPE_NAMES = {kind: name for name, kind in _EVENTS.items()}


class _Typed(Model):
    type: Text


@cache
def _model(name: str) -> type[Model]:
    checked: dict[str, Any] = {
        each.name: (_CHECKED[each.type], ... if each.default is MISSING else each.default)
        for each in fields(_EVENTS[name])
    }
    return create_model(name, __base__=Model, **checked)


def event_to_data(event: Event) -> Json:
    given = {
        "tiles" if name == "board" else name: _plain(value)
        for name, value in vars(event).items()
        if value is not None and (value or name not in ("rack", "returned", "note"))
    }
    return {"type": _TYPE_NAMES[type(event)], **given}


def _plain(value: object) -> object:
    match value:
        case Board(tiles) | (Mapping() as tiles):
            return tiles_to_data(tiles)
        case tuple() | list():
            return [_plain(item) for item in value]
    return value


def event_from_data(data: object) -> Event:
    name = validated(_Typed, data).type
    if name not in _EVENTS:
        raise BadData(Message("data.unknown_event", {"type": name[:20]}))
    return _EVENTS[name](**dict(validated(_model(name), data)))


class _TileSet(Model):
    name: Text
    tiles: object


def tile_set_to_data(tile_set: TileSet) -> Json:
    return {"name": tile_set.name, "tiles": [list(entry) for entry in tile_set.entries]}


def tile_set_from_data(data: object) -> TileSet:
    given = validated(_TileSet, data)
    entries = _rows(list[tuple[Text, Number, Number]], given.tiles, Message("data.set_entries"))
    return TileSet(given.name, tuple(entries))


class _Rules(Model, extra="allow"):
    name: Text


class _Setup(Model):
    players: list[Text]
    tile_set: Json
    rules: _Rules
    missing: list[Text] = Field([])


def setup_to_data(setup: Setup) -> Json:
    return {
        "players": list(setup.players),
        "tile_set": tile_set_to_data(setup.tile_set),
        "rules": {"name": setup.rules.name, **setup.rules.settings()},
        "missing": list(setup.missing),
    }


def setup_from_data(data: object) -> Setup:
    given = validated(_Setup, data)
    rules = Rules(given.rules.name).with_settings(**given.rules.model_extra or {})
    return Setup(tuple(given.players), tile_set_from_data(given.tile_set), rules, tuple(given.missing))


# Fields for other models. Each takes the object itself or its JSON, and is dumped as its JSON.
EventField = Annotated[
    Event,
    PlainValidator(lambda given: given if isinstance(given, Event) else event_from_data(given)),
    PlainSerializer(event_to_data),
]
TileSetField = Annotated[
    TileSet,
    PlainValidator(lambda given: given if isinstance(given, TileSet) else tile_set_from_data(given)),
    PlainSerializer(tile_set_to_data),
]
SetupField = Annotated[
    Setup,
    PlainValidator(lambda given: given if isinstance(given, Setup) else setup_from_data(given)),
    PlainSerializer(setup_to_data),
]


class _History(Model):
    events: list[object]


def game_to_data(game: Game) -> Json:
    return {**setup_to_data(game.setup), "events": [event_to_data(event) for event in game.events]}


def game_from_data(data: Mapping[str, Any]) -> Game:
    """Checks and rescores a game. An error names the event that caused it."""
    game = Game.from_events(setup_from_data(dict(data)), ())
    for number, event in enumerate(validated(_History, dict(data)).events, start=1):
        try:
            game = game.push(event_from_data(event))
        except RulesError as error:
            raise BadData(Message("data.in_event", {"number": number, "fault": error.message})) from error
    return game
