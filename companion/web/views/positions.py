"""A game's replay: the board at the start, and after each line of the score sheet."""

from companion.messages import Message
from companion.records.notation import typed_rack
from companion.rules import Game, Square, TurnKind
from companion.study.review import TURNS_WITH_RACKS, rack_at
from companion.table import sentences
from companion.web.views import View
from companion.web.views.parts import BoardTile, board_tiles


class PositionView(View):
    tiles: list[BoardTile]
    totals: list[int]
    last: list[Square]
    text: Message
    event: int
    rack: str | None = None  # before a play, a pass or an exchange; empty if nobody has said
    note: str = ""  # a record's comment on it


def positions_view(game: Game) -> list[PositionView]:
    stages, totals = game.stages(), [0] * len(game.players)
    found = [PositionView([], list(totals), [], Message("turn.start"), 0)]
    for turn in game.turns:
        placed = turn.play.tiles if turn.play and turn.kind is TurnKind.PLAY else {}
        tiles = board_tiles(stages[turn.event + 1].board.tiles, game.tile_set, placed)
        totals[turn.player] = turn.total
        view = PositionView(tiles, list(totals), list(placed), sentences.describe(game, turn), turn.event + 1)
        if turn.kind in TURNS_WITH_RACKS:
            view.rack = typed_rack(rack_at(game, turn), game.tile_set)
            view.note = getattr(game.events[turn.event], "note", "")
        found.append(view)
    return found
