"""Games and tile sets as files: GCG, CGP, CSV, our own JSON, and TOML."""

from companion.records.cgp import write_cgp
from companion.records.files import MAX_RECORD_BYTES, export_game, import_game
from companion.records.tile_files import MAX_TILE_SET_BYTES, load_tile_set, parse_tile_set

__all__ = [
    "MAX_RECORD_BYTES",
    "MAX_TILE_SET_BYTES",
    "export_game",
    "import_game",
    "load_tile_set",
    "parse_tile_set",
    "write_cgp",
]
