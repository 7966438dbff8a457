"""What a new game can be started with: tile sets, word lists, and what was chosen last time."""

import hashlib

from typing_extensions import TypedDict

from companion.messages import Message
from companion.rules import RULE_PRESETS, TILE_SETS, BadSetup, TileSet
from companion.rules.schema import Json, setup_from_data, tile_set_from_data, tile_set_to_data
from companion.storage.archive import FIRST_BOARD, Archive
from companion.words import WordLibrary, WordList

LAST_SETUP = "last-setup"  # a setting for each board: this, then the board's id
NO_WORD_LIST = "none"
MAX_OWN_TILE_SETS = 100
_OWN_TILE_SETS = "tile-sets"


class LastChoices(TypedDict):
    players: list[str]
    tiles: str
    rules: str
    settings: dict[str, bool | int | str]
    word_list: str


class Choices:
    def __init__(self, archive: Archive, word_library: WordLibrary) -> None:
        self._archive = archive
        self._word_library = word_library
        self.preferred_word_list: str | None = None

    def tile_sets(self) -> dict[str, TileSet]:
        """By code: the built-in sets, then the users' own."""
        return {**TILE_SETS, **{code: tile_set_from_data(data) for code, data in self._own().items()}}

    def tile_set(self, code: str) -> TileSet:
        known = self.tile_sets()
        try:
            return known[code.strip().lower()]
        except KeyError:
            raise BadSetup(
                Message("table.no_tile_set", {"code": code[:40], "codes": ", ".join(known)})
            ) from None

    def add_tile_set(self, tile_set: TileSet) -> str:
        """Keeps a user's set in place of any of the same name, and returns its code."""
        code = f"own-{hashlib.sha256(tile_set.name.casefold().encode()).hexdigest()[:8]}"
        with self._archive.transaction():
            own = {**self._own(), code: tile_set_to_data(tile_set)}
            if len(own) > MAX_OWN_TILE_SETS:
                raise BadSetup(Message("table.too_many_tile_sets", {"most": MAX_OWN_TILE_SETS}))
            self._archive.remember(_OWN_TILE_SETS, own)
        return code

    def word_list(self, name: str | None, tile_set: TileSet) -> WordList | None:
        if name == NO_WORD_LIST:
            return None
        return self._word_library.open(name or self.preferred_word_list, tile_set)

    def last(self, board: str = FIRST_BOARD) -> LastChoices | None:
        """The choices of a board's last game, as `POST /api/games` takes them.

        A new board starts with the first one's, but for the players.
        """
        own = self._archive.recall(LAST_SETUP + board)
        data = own or self._archive.recall(LAST_SETUP)
        if data is None:
            return None
        setup = setup_from_data(data)
        return {
            "players": list(setup.players) if own else [],
            "tiles": next(
                (code for code, known in self.tile_sets().items() if known == setup.tile_set), "en"
            ),
            "rules": setup.rules.name if setup.rules.name in RULE_PRESETS else "box",
            "settings": setup.rules.settings(),
            "word_list": self.preferred_word_list or data["word_list"] or NO_WORD_LIST,
        }

    def _own(self) -> dict[str, Json]:
        return self._archive.recall(_OWN_TILE_SETS) or {}
