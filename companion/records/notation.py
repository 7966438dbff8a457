"""How GCG and CGP write tiles and name a language."""

import re
from collections.abc import Iterable, Sequence

from companion.messages import Message
from companion.records.errors import RecordError
from companion.rules import TILE_SETS, TileSet
from companion.rules.tile_sets import language_of
from companion.rules.tiles import set_title
from companion.textfiles import printable

# Macondo and Woogles go by the lexicon. These are the ones that they offer, by language.
LEXICONS = {"ca": "DISC2", "de": "RD29", "es": "FILE2017", "fr": "FRA24", "no": "NSF25", "pl": "OSPS52"}
_LEXICON_FAMILIES = {
    **{"disc": "catalan", "dsw": "dutch", "fra": "french", "nsf": "norwegian", "osps": "polish"},
    **{"rd": "german", "deutsch": "german", "cgl": "german", "file": "spanish", "fise": "spanish"},
}
_LONGEST_NAME = 60  # characters


def bracketed(written: str) -> str:
    """In a record only brackets make a tile of two letters: RR is two tiles, so it becomes [R][R]."""
    return re.sub(r"(\[[^\[\]]+\])|[^.\[\]]", lambda tile: tile[1] or f"[{tile[0]}]", written)


def tiles_in(written: str, tile_set: TileSet) -> tuple[str, ...]:
    return tile_set.split(bracketed(written))


def typed_rack(tiles: Sequence[str], tile_set: TileSet) -> str:
    """As a person would type it. To them RR is one tile, so two Rs need a space between them."""
    together = "".join(tiles)
    return together if tile_set.split(together) == tuple(tiles) else " ".join(tiles)


def language_name(tile_set: TileSet) -> str:
    """As `#tile-distribution` and `ld` write it."""
    return _key(tile_set.name) or "unnamed"


def lexicon_name(tile_set: TileSet) -> str | None:
    """As `#lexicon` and `lex` write it. With none, those programs take the words to be English."""
    return LEXICONS.get(language_of(tile_set) or "")


def declared_language(distribution: str, lexicon: str) -> str:
    """Empty where the record does not say."""
    family = re.match("[a-z]*", lexicon.lower())
    return _key(distribution) or _LEXICON_FAMILIES.get(family[0] if family else "", "")


def language_title(language: str) -> Message:
    return set_title(language.replace("_", " ").title())


def tile_sets_called(language: str, own_sets: Iterable[TileSet] = ()) -> list[TileSet]:
    """The built-in one first. A person's own set may have the same name."""
    built_in = [TILE_SETS[language]] if language in TILE_SETS else []
    if found := built_in + [
        each for each in (*TILE_SETS.values(), *own_sets) if language == language_name(each)
    ]:
        return found
    raise RecordError(Message("records.needs_tiles", {"language": language_title(language)}))


def _key(name: str) -> str:
    return "_".join(re.findall(r"\w+", printable(name[:_LONGEST_NAME]).lower()))
