"""Games and tile sets as files: GCG, CGP, CSV, our own JSON, and TOML."""

from companion.records.cgp import write_cgp
from companion.records.files import export_game, import_game
from companion.records.tile_files import load_tile_set

__all__ = ["export_game", "import_game", "load_tile_set", "write_cgp"]
