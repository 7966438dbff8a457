"""Changes to any stored game, where it lies, and to a player's name in all of them."""

from companion.afterwards import players
from companion.messages import Message
from companion.rules.schema import Model, Text
from companion.study.racks import SetRacks
from companion.table import commands
from companion.table.origin import Origin
from companion.web.context import site, stored_game
from companion.web.paths import COMMANDS
from companion.web.routing import ROUTES, Route, Who, route
from companion.web.views import parts

_ANYWHERE = ("turns/<int:turn>/", "square", "totals", "end", "resign", "undo", "redo")
_CHANGES = {path: kind for path, kind in COMMANDS.items() if path.startswith(_ANYWHERE)} | {"racks": SetRacks}


def amend(game_id: str, body: commands.Command, origin: Origin) -> parts.Done:
    return parts.Done(site().club.run(game_id, body, origin.model_copy(update={"game": game_id})))


ROUTES.extend(
    Route("POST", f"/api/games/<game_id>/{path}", Who.PLAYERS, amend, kind) for path, kind in _CHANGES.items()
)


@route("POST /api/games/<game_id>/end-preview", Who.PLAYERS)
def stored_end_preview(game_id: str, body: commands.End) -> parts.Result:
    return parts.result_view(body.carry_out(stored_game(game_id)).game)


class NewName(Model):
    old: Text
    new: Text


class Renamed(parts.Done):
    name: str


@route("POST /api/player/rename", Who.LONE_BOARD)
def rename_player(body: NewName) -> Renamed:
    name = players.rename(site().club, body.old, body.new)
    return Renamed(Message("afterwards.renamed", {"old": body.old, "new": name}), name)
