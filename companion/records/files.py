"""Games to and from the bytes of a file. Only JSON needs pydantic, so its module is imported on demand."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from companion.messages import Message
from companion.records.audit import Audit, Rescored, audit, overruled, rescore
from companion.records.errors import RecordError, cannot_import
from companion.records.gcg_export import write_gcg
from companion.records.gcg_import import game_from_gcg
from companion.records.gcg_lines import parse_gcg
from companion.records.score_csv import is_score_sheet, write_csv
from companion.rules import TILE_SETS, Game, TileSet
from companion.textfiles import check_size, decode_text, printable, quoted

MAX_RECORD_BYTES = 1 << 20  # a heavily annotated game takes 30 kB
_MOST_FOR_A_PLAY = 9999  # points, as for a score agreed at the table
_LONGEST_FILE_STEM = 80  # bytes of UTF-8, in which disks count their limit of 255
_NAMES_AND_TILES = r'(?i)\s*(#player|#rack|[>{"])'  # the lines of GCG and JSON that hold them
_POSITION = re.compile(r"\s*(cgp\s+)?([^\s/#>]+/){14}")


@dataclass(frozen=True)
class Export:
    """A file to hand to the user."""

    data: bytes  # its content
    media_type: str  # for a Content-Type header
    filename: str  # ASCII letters, digits and hyphens, so it is safe in a header and on any disk
    full_filename: str  # the same, with the letters of the players' names as they are
    messages: tuple[Message, ...]  # what the file changes, and what other programs will misread


@dataclass(frozen=True)
class Imported:
    """A whole game, and what to tell the user about its file."""

    game: Game  # with the record's own scores
    messages: tuple[Message, ...]  # what was odd in the file, and what was made of it


def export_game(game: Game, format: str) -> Export:
    """`format` is "gcg", "csv" or "json"."""
    messages: tuple[Message, ...] = ()
    match format:
        case "gcg":
            text, messages = write_gcg(game)
            data, media_type = text.encode(), "text/plain; charset=utf-8"
        case "csv":
            # Without the mark, Excel reads accents in the system's code page.
            data, media_type = write_csv(game).encode("utf-8-sig"), "text/csv; charset=utf-8"
        case "json":
            from companion.records.game_json import write_json

            data, media_type = write_json(game).encode(), "application/json"
        case _:
            raise RecordError(Message("records.no_such_format", {"format": quoted(format)}))
    names = " vs ".join(game.players)
    plain, full = (f"{_file_stem(each)}.{format}" for each in ("".join(map(_in_ascii, names)), names))
    return Export(data, media_type, plain, full, messages)


def import_game(
    data: bytes, filename: str, tile_set: TileSet | None = None, *, own_sets: Iterable[TileSet] = ()
) -> Imported:
    """Reads GCG or our JSON, whichever the content is.

    JSON carries its own tile set. GCG with no `tile_set` gets the built-in one that fits its scores,
    unless it names a built-in one or one of `own_sets`.
    """
    text, what = _text(data, filename, tile_set)
    if _is_json(text):
        from companion.records.game_json import read_json

        game, messages = read_json(text, what)
    else:
        record = rescore(parse_gcg(text, what), tile_set, own_sets)
        game, messages = game_from_gcg(record)
        if note := _note_on_tiles(record, tile_set):
            messages = (note, *messages)
    for turn in game.plays:
        if turn.play and turn.score != turn.play.score and abs(turn.score) > _MOST_FOR_A_PLAY:
            facts = {"score": turn.score, "most": _MOST_FOR_A_PLAY}
            raise cannot_import(what, Message("records.score_too_large", {"word": turn.play.word, **facts}))
    return Imported(game, messages)


def audit_record(data: bytes, filename: str, tile_set: TileSet | None = None) -> Audit:
    """Rescores a GCG record. With no `tile_set`, it gets the one that it names, or that fits its scores."""
    text, what = _text(data, filename, tile_set)
    if _is_json(text):
        raise RecordError(Message("records.audit_json", {"what": what}))
    return audit(rescore(parse_gcg(text, what), tile_set))


def _text(data: bytes, filename: str, tile_set: TileSet | None) -> tuple[str, Message]:
    """The record's text, and what to call it in an error."""
    what = Message("records.record", {"name": printable(filename)})
    check_size(data, what, MAX_RECORD_BYTES)
    text = decode_text(data, what, tile_set.letters if tile_set else (), exact=_NAMES_AND_TILES)
    if is_score_sheet(text):
        raise RecordError(Message("records.is_score_sheet", {"what": what}))
    if not _is_json(text) and _POSITION.match(text):
        raise RecordError(Message("records.is_position", {"what": what}))
    return text, what


def _is_json(text: str) -> bool:
    """Also our JSON with something above it, which is then refused as JSON and not as GCG."""
    if re.search(r"(?im)^[ \t]*(#player[1-9]|>[^\s:]+:)", text):
        return False  # a note may quote anything
    return text.lstrip().startswith(("{", "[")) or '"format": "scrabble-companion-game"' in text


def _note_on_tiles(record: Rescored, chosen: TileSet | None) -> Message | None:
    if chosen:
        return overruled(record.transcript, chosen)
    if record.tile_set == TILE_SETS["en"]:
        return None
    key = "records.tiles_declared" if record.transcript.language else "records.tiles_guessed"
    return Message(key, {"language": record.tile_set.title})


def _file_stem(names: str) -> str:
    """Only letters, with their accents, and digits."""
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in names)
    return "-".join(["scrabble", *kept.split()]).encode()[:_LONGEST_FILE_STEM].decode(errors="ignore")


def _in_ascii(char: str) -> str:
    """Ø and Ł do not decompose, but their names in Unicode hold the plain letter."""
    match = re.match(r"LATIN (CAPITAL|SMALL) (?:\w+ )+?([A-Z]{1,2})(?: WITH |$)", unicodedata.name(char, ""))
    if match:
        return match[2] if match[1] == "CAPITAL" else match[2].lower()
    return unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
