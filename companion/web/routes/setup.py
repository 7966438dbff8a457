"""Starting a game: the choices on offer, the draw, users' tile sets, and the rules page."""

import random

from companion.club.standings import known_names
from companion.messages import Message
from companion.records.tile_files import MAX_TILE_SET_BYTES, parse_tile_set
from companion.rules import Game, Rules, draw_for_first
from companion.rules.schema import Json, LooseTiles, Model, Number, Text
from companion.table import Table
from companion.table.origin import Origin
from companion.table.sentences import tile_name
from companion.table.table import Reply
from companion.web.context import current_table, require_own_game, stored_game
from companion.web.routes.game import CommandAnswer, Named, answer
from companion.web.routing import Who, route, uploaded_file
from companion.web.views import View
from companion.web.views.options import Options, options_view
from companion.web.views.parts import Done
from companion.web.views.rules_page import RulesPage, rules_page
from companion.words.builtin import ENGLISH_NAME


class Seating(Model):
    players: list[Text]
    tiles: Text | None = None


class RulesChoice(Model):
    rules: Text | None = None
    settings: Json | None = None

    def chosen(self) -> Rules:
        return (
            current_table()
            .choices.saved_rules.named(self.rules or "box")
            .with_settings(**self.settings or {})
        )


class NewGame(RulesChoice, Seating):
    word_list: Text | None = None
    missing: LooseTiles | None = None
    head_starts: list[Number] | None = None

    def start(self, table: Table, origin: Origin | None = None) -> Reply:
        tiles = table.choices.tile_set(self.tiles or "en")
        return table.new_game(
            self.players,
            tiles,
            self.chosen(),
            word_list=self.word_list,
            missing=tiles.rack(self.missing or ""),
            head_starts=self.head_starts or (),
            origin=origin,
        )


@route("GET /api/options", Who.PLAYERS)
def options() -> Options:
    table = current_table()
    return options_view(table.choices, table.board, known_names(table.past_games()))


@route("POST /api/games", Who.PLAYERS)
def new_game(body: NewGame, origin: Origin) -> CommandAnswer:
    return answer(body.start(current_table(), origin).message)


class Rematch(Model):
    game: Text | None = None  # the one to repeat, where other commands name the one on the table


@route("POST /api/games/rematch", Who.PLAYERS)
def rematch(body: Rematch, origin: Origin) -> CommandAnswer:
    require_own_game(body.game)
    return answer(current_table().rematch(body.game, origin.model_copy(update={"game": None})).message)


class DrawnTile(View):
    player: int
    name: str
    tile: str
    points: int


class Draw(View):
    first: int
    order: list[str]
    rounds: list[list[DrawnTile]]
    message: Message


@route("POST /api/draw", Who.PLAYERS)
def draw(body: Seating) -> Draw:
    tile_set = current_table().choices.tile_set(body.tiles or "en")
    players = Game.new(body.players, tile_set).players
    first, rounds = draw_for_first(players, tile_set, random.SystemRandom())
    drew = Message("table.started", {"players": players, "first": players[0], "count": len(players)})
    if rounds:  # a lone player draws nothing
        drew = Message("web.drew", {"name": players[first], "tile": tile_name(rounds[-1][first])})
    tiles = [
        [DrawnTile(seat, players[seat], tile, tile_set.points(tile)) for seat, tile in drawn.items()]
        for drawn in rounds
    ]
    return Draw(first, [*players[first:], *players[:first]], tiles, drew)


class AddedTileSet(View):
    code: str
    name: str


@route("POST /api/tile-sets", Who.LONE_BOARD, takes="application/octet-stream")
def add_tile_set(*, name: str = "") -> AddedTileSet:
    tile_set = parse_tile_set(uploaded_file(MAX_TILE_SET_BYTES), name or "Our set.toml")
    return AddedTileSet(current_table().choices.add_tile_set(tile_set), tile_set.name)


class NamedRules(RulesChoice):
    name: Text


class RulesSaved(Done):
    name: str


@route("POST /api/saved-rules", Who.LONE_BOARD)
def save_rules(body: NamedRules) -> RulesSaved:
    name = current_table().choices.saved_rules.save(body.name, body.chosen()).name
    return RulesSaved(Message("house.rules_saved", {"name": name}), name)


@route("POST /api/saved-rules/forget", Who.LONE_BOARD)
def forget_rules(body: Named) -> Done:
    current_table().choices.saved_rules.forget(body.name)
    return Done(Message("house.rules_forgotten", {"name": body.name}))


@route("POST /api/rules", Who.PLAYERS)
def chosen_rules(body: NewGame) -> RulesPage:
    """For a game that has yet to start."""
    choices = current_table().choices
    tiles = choices.tile_set(body.tiles or "en")
    game = Game.new(body.players, tiles, body.chosen(), head_starts=body.head_starts or ())
    words = choices.word_list(body.word_list, tiles)
    return rules_page(game, None if words is None else words.name, choices.saved_rules.every())


@route("GET /api/rules", Who.PLAYERS)
def rules(*, game: str | None = None) -> RulesPage:
    state = current_table().snapshot().state if game is None else stored_game(game)
    if state is None:
        return rules_page(Game.new(["A", "B"]), ENGLISH_NAME)
    return rules_page(state.game, state.record.word_list, current_table().choices.saved_rules.every())
