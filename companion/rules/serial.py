"""Games as plain JSON values. The store and the JSON export both rest on this shape, so it may only grow."""

from collections.abc import Mapping
from typing import Any, TypeVar, assert_never

from companion.rules.board import Board, Square
from companion.rules.errors import RulesError
from companion.rules.events import Adjust, Challenge, End, Event, Exchange, Pass, Place, SetBoard, Withdraw
from companion.rules.game import Game
from companion.rules.settings import Rules
from companion.rules.setup import Setup
from companion.rules.tiles import TileSet

Json = dict[str, Any]
T = TypeVar("T")

MAX_NUMBER = 10**9  # far above any score or count of seconds, and exact in every JSON reader
_KIND_NAMES = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}


class BadData(RulesError):
    """JSON that does not have the expected shape."""


def checked(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise BadData(f"{what} must be {_KIND_NAMES[kind]}.")
    if isinstance(value, int) and abs(value) > MAX_NUMBER:
        raise BadData(f"{what} is too large; keep it under {MAX_NUMBER:,}.")
    if isinstance(value, str) and any("\ud800" <= character <= "\udfff" for character in value):
        raise BadData(f"{what} holds half of a character; send it as UTF-8.")
    return value


def required(data: Mapping[str, Any], key: str, kind: type[T]) -> T:
    return checked(data.get(key), kind, f'"{key}"')


def optional(data: Mapping[str, Any], key: str, kind: type[T]) -> T | None:
    return None if data.get(key) is None else required(data, key, kind)


def list_of(values: object, kind: type[T], what: str) -> tuple[T, ...]:
    return tuple(checked(value, kind, f"Each item of {what}") for value in checked(values, list, what))


def tiles_to_data(tiles: Mapping[Square, str]) -> list[list[int | str]]:
    return [[row, col, tile] for (row, col), tile in sorted(tiles.items())]


def tiles_from_data(data: object) -> dict[Square, str]:
    tiles = {}
    for item in list_of(data, list, '"tiles"'):
        if len(item) != 3:
            raise BadData('Each item of "tiles" must be [row, column, tile].')
        square = checked(item[0], int, "A row"), checked(item[1], int, "A column")
        if square in tiles:
            raise BadData('"tiles" has two tiles on one square; list each square once.')
        tiles[square] = checked(item[2], str, "A tile")
    return tiles


def event_to_data(event: Event) -> Json:
    data: Json
    match event:
        case Place(tiles, agreed_score):
            data = {"type": "play", "tiles": tiles_to_data(tiles), "agreed_score": agreed_score}
        case Pass():
            data = {"type": "pass"}
        case Exchange(count):
            data = {"type": "exchange", "count": count}
        case Challenge(acceptable, challenger, word_count):
            data = {
                "type": "challenge",
                "acceptable": acceptable,
                "challenger": challenger,
                "word_count": word_count,
            }
        case Withdraw():
            data = {"type": "withdraw"}
        case Adjust(player, points, reason):
            data = {"type": "adjust", "player": player, "points": points, "reason": reason}
        case SetBoard(board, to_move):
            data = {"type": "board", "tiles": tiles_to_data(board.tiles), "to_move": to_move}
        case End(racks, went_out, seconds_used):
            listed = None if racks is None else [list(rack) for rack in racks]
            data = {"type": "end", "racks": listed, "went_out": went_out, "seconds_used": list(seconds_used)}
        case _:
            assert_never(event)
    return {key: value for key, value in data.items() if value is not None}


def event_from_data(data: Mapping[str, Any]) -> Event:
    match required(data, "type", str):
        case "play":
            return Place(tiles_from_data(data.get("tiles")), optional(data, "agreed_score", int))
        case "pass":
            return Pass()
        case "exchange":
            return Exchange(optional(data, "count", int))
        case "challenge":
            return Challenge(
                required(data, "acceptable", bool),
                optional(data, "challenger", int),
                optional(data, "word_count", int),
            )
        case "withdraw":
            return Withdraw()
        case "adjust":
            return Adjust(
                required(data, "player", int), required(data, "points", int), required(data, "reason", str)
            )
        case "board":
            return SetBoard(Board(tiles_from_data(data.get("tiles"))), optional(data, "to_move", int))
        case "end":
            racks = optional(data, "racks", list)
            held = None if racks is None else tuple(list_of(rack, str, "a rack") for rack in racks)
            seconds = tuple(map(_seconds, optional(data, "seconds_used", list) or ()))
            return End(held, optional(data, "went_out", int), seconds)
        case unknown:
            raise BadData(f"There is no event of type {unknown[:20]!r}; a newer release may be needed.")


def _seconds(value: object) -> float:
    if not isinstance(value, int | float) or not 0 <= value <= MAX_NUMBER:
        raise BadData('Each item of "seconds_used" must be a number of seconds.')
    return value


def tile_set_to_data(tile_set: TileSet) -> Json:
    return {"name": tile_set.name, "tiles": [list(entry) for entry in tile_set.entries]}


def tile_set_from_data(data: Mapping[str, Any]) -> TileSet:
    entries = list_of(data.get("tiles"), list, "the tile set")
    if any(len(entry) != 3 for entry in entries):
        raise BadData("Each item of the tile set must be [tile, count, points].")
    tiles = tuple(
        (
            checked(tile, str, "A tile"),
            checked(count, int, "A count"),
            checked(points, int, "A tile's points"),
        )
        for tile, count, points in entries
    )
    return TileSet(required(data, "name", str), tiles)


def setup_to_data(setup: Setup) -> Json:
    return {
        "players": list(setup.players),
        "tile_set": tile_set_to_data(setup.tile_set),
        "rules": {"name": setup.rules.name, **setup.rules.settings()},
        "missing": list(setup.missing),
    }


def setup_from_data(data: Mapping[str, Any]) -> Setup:
    rules = required(data, "rules", dict)
    settings = {key: value for key, value in rules.items() if key != "name"}
    return Setup(
        list_of(data.get("players"), str, '"players"'),
        tile_set_from_data(required(data, "tile_set", dict)),
        Rules(required(rules, "name", str)).with_settings(**settings),
        list_of(data.get("missing", []), str, '"missing"'),
    )


def game_to_data(game: Game) -> Json:
    return {**setup_to_data(game.setup), "events": [event_to_data(event) for event in game.events]}


def game_from_data(data: Mapping[str, Any]) -> Game:
    """Checks and rescores a game. An error names the event that caused it."""
    game = Game.from_events(setup_from_data(data), ())
    for number, event in enumerate(list_of(data.get("events"), dict, '"events"'), start=1):
        try:
            game = game.push(event_from_data(event))
        except RulesError as error:
            raise BadData(f"Event {number}: {error}") from error
    return game
