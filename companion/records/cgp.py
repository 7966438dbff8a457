"""CGP: a position on one line."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from companion.messages import Message
from companion.records.errors import RecordError
from companion.records.notation import (
    declared_language,
    language_name,
    lexicon_name,
    tile_sets_called,
    tiles_in,
    typed_rack,
)
from companion.rules import BLANK, BOARD_SIZE, TILE_SETS, Board, Game, Square, TileSet, UnknownTile, spell
from companion.textfiles import quoted

_LONGEST = 4096  # characters; a full board with its options takes 400
_EXAMPLE = "15/15/15/15/15/15/15/3HUMAN7/15/15/15/15/15/15/15 / 0/28 0"


@dataclass(frozen=True)
class CgpPosition:
    """The parts of a position that a search needs."""

    board: Board
    rack: str  # of the player to move, as a person would type it; empty if the line does not say
    tile_set: TileSet = field(default=TILE_SETS["en"], compare=False)


def write_cgp(game: Game, rack: Sequence[str] = ()) -> str:
    """`rack` is that of the player to move. The others are left empty, since no camera sees them."""
    rows = (re.sub(r"\.+", lambda run: str(len(run[0])), row) for row in game.board.rows())
    players = sorted(game.playing, key=lambda player: player < game.to_move)
    racks, scores = "/" * (len(players) - 1), "/".join(str(game.totals[player]) for player in players)
    language = "" if game.tile_set == TILE_SETS["en"] else f" ld {language_name(game.tile_set)};"
    if lexicon := lexicon_name(game.tile_set):
        language = f" lex {lexicon};{language}"
    return f"{'/'.join(rows)} {spell(rack)}{racks} {scores} {game.scoreless_turns}{language}"


def cgp_cautions(game: Game) -> list[Message]:
    """Why another program may refuse this game's position."""
    unnamed = [Message("records.cgp_unnamed_blank")] if BLANK in game.board.tiles.values() else []
    return unnamed + ([] if len(game.playing) == 2 else [Message("records.cgp_player_count")])


def read_cgp(text: str, tile_set: TileSet | None = None) -> CgpPosition:
    """Only the rows must be there. With no `tile_set`, it is the one that the line names, or English."""
    if len(text) > _LONGEST:
        raise RecordError(Message("records.cgp_too_long", {"most": _LONGEST}))
    fields = text.strip().removeprefix("cgp ").split()
    rows = fields[0].split("/") if fields else []
    if len(rows) != BOARD_SIZE:
        raise RecordError(Message("records.cgp_rows", {"example": _EXAMPLE}))
    options = dict(re.findall(r"[\s;](ld|lex)\s+([^\s;]+)", text.lower()))
    language = declared_language(options.get("ld", ""), options.get("lex", ""))
    tile_set = tile_set or tile_sets_called(language or "english")[0]
    tiles: dict[Square, str] = {}
    for row, written in enumerate(rows):
        tiles |= {(row, col): tile for col, tile in _read_row(row + 1, written, tile_set).items()}
    racks = fields[1] if len(fields) > 1 and not re.fullmatch("-?[0-9]+|ld|lex", fields[1]) else ""
    rack = racks.split("/")[0]
    with suppress(UnknownTile):  # another rack may be given in its place
        rack = typed_rack(tiles_in(rack.upper(), tile_set), tile_set)
    return CgpPosition(Board(tiles), rack, tile_set)


def _read_row(number: int, written: str, tile_set: TileSet) -> dict[int, str]:
    tiles: dict[int, str] = {}
    width = 0
    for gap, letters in re.findall(r"([0-9]+)|([^0-9]+)", written):
        try:
            run = tiles_in(letters, tile_set)
        except UnknownTile as error:
            raise RecordError(
                Message("records.cgp_in_row", {"row": number, "fault": error.message})
            ) from None
        tiles |= dict(enumerate(run, width))
        width += int(gap) if gap else len(run)
    if width != BOARD_SIZE:
        raise RecordError(Message("records.cgp_row_width", {"row": number, "text": quoted(written)}))
    return tiles
