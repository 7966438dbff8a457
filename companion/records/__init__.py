"""Games and tile sets as files: GCG, CGP, CSV, our own JSON, and TOML."""

from companion.records.errors import RecordError
from companion.records.tile_files import MAX_TILE_SET_BYTES, load_tile_set, parse_tile_set

__all__ = ["MAX_TILE_SET_BYTES", "RecordError", "load_tile_set", "parse_tile_set"]
