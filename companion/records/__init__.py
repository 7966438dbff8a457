"""Games and tile sets as files: GCG, CGP, CSV, our own JSON, and TOML."""

from companion.records.audit import Audit
from companion.records.cgp import CgpPosition, read_cgp, write_cgp
from companion.records.errors import RecordError
from companion.records.files import MAX_RECORD_BYTES, Export, Imported, audit_record, export_game, import_game
from companion.records.gcg_lines import MAX_EVENTS
from companion.records.tile_files import MAX_TILE_SET_BYTES, load_tile_set, parse_tile_set

__all__ = [
    "MAX_EVENTS",
    "MAX_RECORD_BYTES",
    "MAX_TILE_SET_BYTES",
    "Audit",
    "CgpPosition",
    "Export",
    "Imported",
    "RecordError",
    "audit_record",
    "export_game",
    "import_game",
    "load_tile_set",
    "parse_tile_set",
    "read_cgp",
    "write_cgp",
]
