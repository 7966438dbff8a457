"""CGP: a position on one line."""

import re
from dataclasses import dataclass

from companion.records.errors import RecordError
from companion.rules import BOARD_SIZE, Board, Game, Square, TileSet, UnknownTile
from companion.textfiles import quoted

_LONGEST = 4096  # characters; a full board with its options takes 400
_EXAMPLE = "15/15/15/15/15/15/15/3HUMAN7/15/15/15/15/15/15/15 / 0/28 0"


@dataclass(frozen=True)
class CgpPosition:
    """The parts of a position that a search needs."""

    board: Board
    rack: str  # of the player to move; empty if the line does not say


def write_cgp(game: Game) -> str:
    """The racks are left empty, since no camera sees them."""
    rows = (re.sub(r"\.+", lambda run: str(len(run[0])), row) for row in game.board.rows())
    scores = game.totals[game.to_move :] + game.totals[: game.to_move]
    racks = "/" * (len(scores) - 1)
    return f"{'/'.join(rows)} {racks} {'/'.join(map(str, scores))} {game.scoreless_turns}"


def read_cgp(text: str, tile_set: TileSet) -> CgpPosition:
    """Only the rows must be there. Scores and options are passed over."""
    fields = text.strip().removeprefix("cgp ").split()
    rows = fields[0].split("/") if fields else []
    if len(text) > _LONGEST or len(rows) != BOARD_SIZE:
        raise RecordError(
            f"A CGP position is one line of {BOARD_SIZE} rows, like {_EXAMPLE}; check the slashes."
        )
    tiles: dict[Square, str] = {}
    for row, written in enumerate(rows):
        tiles |= {(row, col): tile for col, tile in _read_row(row + 1, written, tile_set).items()}
    return CgpPosition(Board(tiles), fields[1].split("/")[0] if len(fields) > 1 else "")


def _read_row(number: int, written: str, tile_set: TileSet) -> dict[int, str]:
    tiles: dict[int, str] = {}
    width = 0
    for gap, letters in re.findall(r"([0-9]+)|([^0-9]+)", written):
        try:
            # Only brackets make a tile of two letters here, so LL is two tiles.
            run = [tile for part in re.findall(r"\[[^\]]+\]|.", letters) for tile in tile_set.split(part)]
        except UnknownTile as error:
            raise RecordError(f"Row {number} of the position: {error}") from None
        tiles |= dict(enumerate(run, width))
        width += int(gap) if gap else len(run)
    if width != BOARD_SIZE:
        raise RecordError(
            f"Row {number} of the position, {quoted(written)}, does not make {BOARD_SIZE} squares; "
            "check its numbers."
        )
    return tiles
