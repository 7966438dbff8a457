"""The parts of a game as JSON. The store and the JSON record rest on this shape, so it may only grow."""

# mypy: implicit-reexport
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator, TypeAdapter, WithJsonSchema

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


class _Turn(Model):
    rack: _Rack = Field([], validate_default=True)


class _Play(_Turn):
    tiles: Tiles
    agreed_score: Number | None = None


class _Exchange(_Turn):
    count: Number | None = None
    returned: _Rack = Field([], validate_default=True)


class _Challenge(Model):
    acceptable: bool
    challenger: Number | None = None
    word_count: Number | None = None


class _Adjust(_Turn):
    player: Number
    points: Number
    reason: Text


class _Board(Model):
    board: Annotated[Tiles, AfterValidator(Board)] = Field(alias="tiles")
    to_move: Number | None = None


class _SwapBlank(Model):
    square: Annotated[tuple[Number, Number], Field(strict=False)]
    letter: Text | None = None


class _Join(Model):
    name: Text
    score: Number = 0


class _Leave(Model):
    player: Number


class _ShowRack(Model):
    player: Number
    tiles: _Rack


class _End(Model):
    racks: Annotated[list[_Rack], AfterValidator(tuple)] | None = None
    went_out: Number | None = None
    seconds_used: Annotated[
        list[Annotated[float, Field(ge=0, le=MAX_NUMBER)]] | None,
        AfterValidator(lambda given: tuple(given or ())),
    ] = Field(None, validate_default=True)


class _Typed(Model):
    type: Text


# Each model has the fields of its event.
_EVENTS: dict[str, tuple[type[Event], type[Model]]] = {
    "play": (events.Place, _Play),
    "pass": (events.Pass, _Turn),
    "exchange": (events.Exchange, _Exchange),
    "challenge": (events.Challenge, _Challenge),
    "withdraw": (events.Withdraw, Model),
    "adjust": (events.Adjust, _Adjust),
    "board": (events.SetBoard, _Board),
    "swap-blank": (events.SwapBlank, _SwapBlank),
    "join": (events.Join, _Join),
    "leave": (events.Leave, _Leave),
    "rack": (events.ShowRack, _ShowRack),
    "end": (events.End, _End),
}
_TYPE_NAMES = {kind: name for name, (kind, _) in _EVENTS.items()}


def event_to_data(event: Event) -> Json:
    fields = {"tiles" if name == "board" else name: value for name, value in vars(event).items()}
    unsaid = [name for name in ("rack", "returned") if not fields.get(name)]
    given = {
        name: _plain(value) for name, value in fields.items() if value is not None and name not in unsaid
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
    kind, model = _EVENTS[name]
    return kind(**dict(validated(model, data)))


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
