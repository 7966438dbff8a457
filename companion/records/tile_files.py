"""A user's own tile set, from a TOML file."""

import re
import tomllib
from pathlib import Path, PureWindowsPath

from companion.records.errors import RecordError, at_line
from companion.rules import BLANK, TILE_SETS, BadSetup, TileSet
from companion.textfiles import check_size, decode_text, printable, quoted, read_bytes

MAX_TILE_SET_BYTES = 64 << 10  # a set of 40 letters takes 2 kB
_LONGEST_NAME = 60  # characters
_LONGEST_TILE = 3  # letters, as in Hungarian DZS
_LARGEST_NUMBER = 100  # for a count or a tile's points; real sets stop at 24 and 15
_LONGEST_LINE = 4096  # characters; the TOML parser slows badly on endless dotted keys
_EXAMPLE = '"A" = { count = 9, points = 1 }'
_FROM_WORD_PROCESSORS = str.maketrans("“”\xa0", '"" ')
# TOML wants quotes round ?, Ä and the like, and people leave them out.
_BARE_KEY = re.compile(r"^([ \t]*)(\?|[^\W\d_]+)(?=[ \t]*=)", re.MULTILINE)


def load_tile_set(code_or_path: str) -> TileSet:
    """A built-in set by its language code or name, or else the TOML file at this path."""
    for code, tile_set in TILE_SETS.items():
        if code_or_path.strip().casefold() in (code, tile_set.name.casefold()):
            return tile_set
    path = Path(code_or_path)
    if len(path.parts) <= 1 and not path.suffix and not path.is_file():
        raise RecordError(
            f"There is no tile set {quoted(code_or_path)}; use one of {', '.join(TILE_SETS)}, or a TOML file."
        )
    return parse_tile_set(read_bytes(path, f"the tile set {path}", MAX_TILE_SET_BYTES), path.name)


def parse_tile_set(data: bytes, filename: str) -> TileSet:
    """A set with no `name` is called after its file. Letters keep the file's order."""
    what = f"the tile set {filename}"
    check_size(data, what, MAX_TILE_SET_BYTES)
    text = decode_text(data, what)
    document = _parse_toml(text, what)
    name, table = document.get("name", PureWindowsPath(filename).stem), document.get("tiles")
    if not (isinstance(name, str) and 0 < len(name.strip()) <= _LONGEST_NAME):
        raise RecordError(f"The name in {what} must be text in quotes, of 1 to {_LONGEST_NAME} characters.")
    if not isinstance(table, dict) or not table:
        raise RecordError(f"There are no tiles in {what}; add a line [tiles], then lines like {_EXAMPLE}.")
    tiles: dict[str, tuple[int, int]] = {}
    for key, entry in table.items():
        try:
            _add_tile(tiles, key, entry)
        except BadSetup as error:
            raise at_line(_line_of(key, text), what, error) from None
    try:
        return TileSet.of(printable(name).strip(), tiles)
    except BadSetup as error:
        raise RecordError(f"Cannot use {what}: {error}") from None


def _parse_toml(text: str, what: str) -> dict[str, object]:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LONGEST_LINE:
            raise at_line(number, what, "It is too long; give each tile a line of its own.")
    plain = text.translate(_FROM_WORD_PROCESSORS)
    for attempt in (text, _BARE_KEY.sub(r'\1"\2"', plain)):
        try:
            return _lower_keys(tomllib.loads(attempt))
        except ValueError as error:
            fault = str(error)
        except RecursionError:
            fault = "nested too deeply"
    raise RecordError(f"Cannot read {what} as TOML: {fault}; write each tile like {_EXAMPLE}.")


def _add_tile(tiles: dict[str, tuple[int, int]], key: str, entry: object) -> None:
    tile = BLANK if key.lower() == "blank" else key.strip().upper()
    if tile != BLANK and not (tile.isalpha() and len(tile) <= _LONGEST_TILE):
        raise BadSetup(f'{quoted(key)} is not a tile; write a letter, or "?" for the blank.')
    if tile in tiles:
        raise BadSetup(f"The tile {tile} is listed twice; list it once.")
    fields = _lower_keys(entry) if isinstance(entry, dict) else {}
    count, points = fields.get("count"), fields.get("points")
    if not (type(count) is int and type(points) is int):
        raise BadSetup(f"The tile {tile} needs two whole numbers, as in {_EXAMPLE}.")
    if not (0 <= count <= _LARGEST_NUMBER and 0 <= points <= _LARGEST_NUMBER):
        raise BadSetup(f"The count and points of {tile} must be from 0 to {_LARGEST_NUMBER}.")
    if tile == BLANK and points:
        raise BadSetup("A blank scores nothing; give it points = 0.")
    tiles[tile] = count, points


def _lower_keys(table: dict[str, object]) -> dict[str, object]:
    return {key.lower(): value for key, value in table.items()}


def _line_of(key: str, text: str) -> int:
    """The TOML parser keeps no positions, so the key is looked up again."""
    match = re.search(rf"""(?:^|[\s.{{,])["'“]?({re.escape(key)})["'”]?[ \t]*[=\].]""", text)
    return text.count("\n", 0, match.start(1)) + 1 if match else 1
