"""A position from the command line: a photo, a record, or CGP."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

import click

from companion.rebuilding import unsure_squares
from companion.records import import_game
from companion.records.cgp import read_cgp
from companion.records.errors import RecordError
from companion.records.files import MAX_RECORD_BYTES
from companion.rules import BINGO_BONUS, TILE_SETS, Board, Square, TileSet, square_name
from companion.rules.tiles import spell
from companion.study.review import recorded_rack
from companion.textfiles import decode_text, printable, read_bytes

_TEXT_SUFFIXES = (".gcg", ".json", ".cgp", ".txt")
# A path that is only missing, such as photos/2024/1.jpg, has a dot or few slashes.
_CGP = re.compile(r"\s*(cgp\s+)?[^\s./]*[0-9][^\s./]*(/[^\s./]*){4,}(\s.*)?|([^\s/]*/){14}.*", re.DOTALL)
_SNIFFED_CHARACTERS = 200


@dataclass(frozen=True)
class GivenPosition:
    board: Board
    tile_set: TileSet
    rack: str = ""
    notes: tuple[str, ...] = ()
    recorded_rack: str = ""  # what a record says that the player to move held
    bingo_bonus: int = BINGO_BONUS
    unsure: dict[Square, list[str]] = field(default_factory=dict)  # what else a photo's squares may hold


def load_position(source: str, tile_set: TileSet | None, before_play: int | None) -> GivenPosition:
    """`before_play` counts a record's plays from 1; without it, the position is the last one."""
    path = Path(source)
    if not os.path.exists(source) and _is_cgp(source):  # noqa: PTH110 (Path.exists raises on a long name)
        position = _from_cgp(source, tile_set)
    elif path.suffix.lower() not in _TEXT_SUFFIXES:
        position = _from_photo(path, tile_set or TILE_SETS["en"])
    else:
        what = printable(f"the record {path}")
        data = read_bytes(path, what, MAX_RECORD_BYTES)
        text = decode_text(data, what, tile_set.letters if tile_set else ())
        if path.suffix.lower() != ".cgp" and not _is_cgp(text):
            return _from_record(data, path.name, tile_set, before_play)
        position = _from_cgp(text, tile_set)
    if before_play is not None:
        raise RecordError("Only a record has earlier positions; leave --before out, or give a GCG file.")
    return position


def _is_cgp(text: str) -> bool:
    return bool(_CGP.fullmatch(text[:_SNIFFED_CHARACTERS]))


def _from_cgp(text: str, tile_set: TileSet | None) -> GivenPosition:
    position = read_cgp(text, tile_set)
    return GivenPosition(position.board, position.tile_set, position.rack)


def _from_record(data: bytes, name: str, tile_set: TileSet | None, before_play: int | None) -> GivenPosition:
    game = import_game(data, name, tile_set).game
    rack = recorded_rack(game, len(game.turns))
    if before_play is not None:
        if before_play > len(game.plays):
            raise RecordError(
                f"The record {printable(name)} has {len(game.plays)} plays; give --before a smaller number."
            )
        play = game.plays[before_play - 1]
        game, rack = game.before(play.event), recorded_rack(game, game.turns.index(play))
    return GivenPosition(
        game.board, game.tile_set, recorded_rack=spell(rack), bingo_bonus=game.rules.bingo_bonus
    )


def _from_photo(path: Path, tile_set: TileSet) -> GivenPosition:
    # Imported here, so that a record or CGP does not wait for OpenCV and the models.
    from companion.capture import load_picture
    from companion.vision import NoBoard, Reader

    image = load_picture(path)
    try:
        reading = Reader().read(image, tile_set)
    except NoBoard as error:
        raise click.ClickException(str(error)) from None  # status 1: a plain no, as from `read`
    unsure = ", ".join(map(square_name, sorted(reading.unsure)))
    notes = (f"These squares may be misread: {unsure}.",) if unsure else ()
    return GivenPosition(
        Board.from_rows(reading.rows()), tile_set, notes=notes, unsure=unsure_squares(reading)
    )
