"""A user's own tile set, from a TOML file."""

import re
import tomllib
import unicodedata
from pathlib import Path, PureWindowsPath

from companion.messages import Message
from companion.records.errors import RecordError
from companion.rules import BLANK, TILE_SETS, BadSetup, TileSet
from companion.rules.tiles import is_letter
from companion.textfiles import check_size, decode_text, printable, quoted, read_bytes

MAX_TILE_SET_BYTES = 64 << 10  # a set of 40 letters takes 2 kB
_LONGEST_NAME = 60  # characters
_MOST_LETTERS = 3  # on a tile, which may also bear a mark, as in Gwich'in TTH'
_LARGEST_NUMBER = 100  # for a count or a tile's points; real sets stop at 24 and 15
_LONGEST_LINE = 4096  # characters; the TOML parser slows badly on endless dotted keys
_EXAMPLE = '"A" = { count = 9, points = 1 }'
# TOML wants straight quotes round Ä and ?, which people leave off, and word processors curl.
_LOOSE_KEY = re.compile(r"""(?m)^([ \t]*(?:\[tiles\.)?)[“‘]?([^\s"'“‘=#.\[\]]+?)[”’]?(?=[ \t]*[=\].])""")
_CURLED_TEXT = re.compile(r'(?m)= *“([^"\n]*)” *$')


def load_tile_set(code_or_path: str) -> TileSet:
    """A built-in set by its language code or name, or else the TOML file at this path."""
    for code, tile_set in TILE_SETS.items():
        if code_or_path.strip().casefold() in (code, tile_set.name.casefold()):
            return tile_set
    path = Path(code_or_path)
    if len(path.parts) <= 1 and not path.suffix and not path.is_file():
        codes = ", ".join(TILE_SETS)
        raise RecordError(Message("tile_files.unknown", {"name": quoted(code_or_path), "codes": codes}))
    what = Message("tile_files.file", {"name": printable(str(path))})
    return parse_tile_set(read_bytes(path, what, MAX_TILE_SET_BYTES), path.name)


def parse_tile_set(data: bytes, filename: str) -> TileSet:
    """A set with no `name` is called after its file. Letters keep the file's order."""
    what = Message("tile_files.file", {"name": printable(filename)})
    check_size(data, what, MAX_TILE_SET_BYTES)
    text = decode_text(data, what, exact=r"\s*[^\s#]")
    document = _parse_toml(text, what)
    name, table = document.get("name", PureWindowsPath(filename).stem), document.get("tiles")
    if not (isinstance(name, str) and 0 < len(name.strip()) <= _LONGEST_NAME):
        raise RecordError(Message("tile_files.bad_name", {"what": what, "longest": _LONGEST_NAME}))
    if not isinstance(table, dict) or not table:
        raise RecordError(Message("tile_files.no_tiles", {"what": what, "example": _EXAMPLE}))
    tiles: dict[str, tuple[int, int]] = {}
    for key, entry in table.items():
        try:
            _add_tile(tiles, key, entry)
        except BadSetup as error:
            raise _at_line(_line_of(key, text), what, error.message) from None
    try:
        return TileSet.of(printable(name).strip(), tiles)
    except BadSetup as error:
        raise RecordError(Message("tile_files.unusable", {"what": what, "fault": error.message})) from None


def _parse_toml(text: str, what: Message) -> dict[str, object]:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LONGEST_LINE:
            raise _at_line(number, what, Message("tile_files.long_line"))
    straight = _CURLED_TEXT.sub(r'= "\1"', _LOOSE_KEY.sub(r'\1"\2"', text.replace("\xa0", " ")))
    try:
        return _lower_keys(tomllib.loads(straight))
    except RecursionError:
        raise RecordError(Message("tile_files.too_deep", {"what": what, "example": _EXAMPLE})) from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else text.rstrip().count("\n") + 1
        raise RecordError(
            Message("tile_files.not_toml", {"what": what, "line": number, "example": _EXAMPLE})
        ) from None


def _add_tile(tiles: dict[str, tuple[int, int]], key: str, entry: object) -> None:
    tile = BLANK if key.lower() == "blank" else unicodedata.normalize("NFC", key.strip().upper())
    fits = sum(map(str.isupper, tile)) <= _MOST_LETTERS and len(tile) <= _MOST_LETTERS + 1
    if tile != BLANK and not (is_letter(tile) and fits):
        raise BadSetup(Message("tile_files.not_a_tile", {"key": quoted(key)}))
    if tile in tiles:
        raise BadSetup(Message("tile_files.repeated", {"tile": tile}))
    fields = _lower_keys(entry) if isinstance(entry, dict) else {}
    count, points = fields.get("count"), fields.get("points")
    if not (type(count) is int and type(points) is int):
        raise BadSetup(Message("tile_files.needs_numbers", {"tile": tile, "example": _EXAMPLE}))
    if not (0 <= count <= _LARGEST_NUMBER and 0 <= points <= _LARGEST_NUMBER):
        raise BadSetup(Message("tile_files.out_of_range", {"tile": tile, "largest": _LARGEST_NUMBER}))
    if tile == BLANK and points:
        raise BadSetup(Message("tile_files.blank_points"))
    tiles[tile] = count, points


def _lower_keys(table: dict[str, object]) -> dict[str, object]:
    return {key.lower(): value for key, value in table.items()}


def _at_line(number: int, what: Message, fault: Message) -> RecordError:
    return RecordError(Message("tile_files.at_line", {"line": number, "what": what, "fault": fault}))


def _line_of(key: str, text: str) -> int:
    """The TOML parser keeps no positions, so the key is looked up again."""
    match = re.search(rf"""(?:^|[\s.{{,])["'“]?({re.escape(key)})["'”]?[ \t]*[=\].]""", text)
    return text.count("\n", 0, match.start(1)) + 1 if match else 1
