"""What the study routes share: the rule on hints, and a play as JSON."""

from typing import Any

from werkzeug.exceptions import Forbidden

from companion.rules import Play, TileSet
from companion.study import Move
from companion.web.context import current_table

NO_HINTS = "A game is being played without hints, so this has to wait until it is over."


def require_hints() -> None:
    if not current_table().hints_allowed():
        raise Forbidden(NO_HINTS)


def play_view(play: Play | Move, tile_set: TileSet) -> dict[str, Any]:
    return {
        "at": play.at,
        "word": play.word,
        "score": play.score,
        "tiles": [
            {"row": row, "col": col, "tile": tile, "points": tile_set.points(tile)}
            for (row, col), tile in play.tiles.items()
        ],
    }
