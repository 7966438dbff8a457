"""What a new game can be started with: tile sets, word lists, saved rules, and the last game's choices."""

import hashlib
import unicodedata
from dataclasses import replace

from typing_extensions import TypedDict

from companion.messages import Message
from companion.rules import RULE_PRESETS, TILE_SETS, BadSetup, Rules, TileSet, rule_preset
from companion.rules.schema import Json, setup_from_data, tile_set_from_data, tile_set_to_data
from companion.storage.archive import FIRST_BOARD, Archive
from companion.words import WordLibrary, WordList

LAST_SETUP = "last-setup"  # a setting for each board: this, then the board's id
NO_WORD_LIST = "none"
MAX_OWN_TILE_SETS = 100
MAX_SAVED_RULES = 50
MAX_RULES_NAME_LENGTH = 40  # characters
_OWN_TILE_SETS = "tile-sets"
_SAVED_RULES = "saved-rules"


class LastChoices(TypedDict):
    players: list[str]
    tiles: str
    rules: str
    settings: dict[str, bool | int | str]
    word_list: str


class Choices:
    """All the boards of one archive share this."""

    def __init__(self, archive: Archive, word_library: WordLibrary) -> None:
        self.archive = archive
        self.word_library = word_library
        self.saved_rules = SavedRules(archive)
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
        with self.archive.transaction():
            own = {**self._own(), code: tile_set_to_data(tile_set)}
            if len(own) > MAX_OWN_TILE_SETS:
                raise BadSetup(Message("table.too_many_tile_sets", {"most": MAX_OWN_TILE_SETS}))
            self.archive.remember(_OWN_TILE_SETS, own)
        return code

    def word_list(self, name: str | None, tile_set: TileSet) -> WordList | None:
        if name == NO_WORD_LIST:
            return None
        return self.word_library.open(name or self.preferred_word_list, tile_set)

    def last(self, board: str = FIRST_BOARD) -> LastChoices | None:
        """The choices of a board's last game, as `POST /api/games` takes them.

        A new board starts with the first one's, but for the players.
        """
        own = self.archive.recall(LAST_SETUP + board)
        data = own or self.archive.recall(LAST_SETUP)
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
        return self.archive.recall(_OWN_TILE_SETS) or {}


class SavedRules:
    """Names are matched in any letter case. A game keeps its own copy, so changing these changes no game."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive

    def every(self) -> list[Rules]:
        stored = self.archive.recall(_SAVED_RULES) or {}
        return [Rules(name).with_settings(**settings) for name, settings in stored.items()]

    def named(self, name: str) -> Rules:
        """Saved rules, or else a preset."""
        return next((rules for rules in self.every() if _same(rules.name, name)), None) or rule_preset(name)

    def save(self, name: str, rules: Rules) -> Rules:
        """In place of any of the same name."""
        name = _tidy(name)
        if not 0 < len(name) <= MAX_RULES_NAME_LENGTH or not name.isprintable():
            raise BadSetup(Message("house.rules_name", {"most": MAX_RULES_NAME_LENGTH}))
        if name.casefold() in RULE_PRESETS:
            raise BadSetup(Message("house.rules_name_taken", {"name": name}))
        saved = replace(rules, name=name)
        with self.archive.transaction():
            others = self._without(name)
            if len(others) >= MAX_SAVED_RULES:
                raise BadSetup(Message("house.too_many_rules", {"most": MAX_SAVED_RULES}))
            self._store([*others, saved])
        return saved

    def forget(self, name: str) -> None:
        with self.archive.transaction():
            others = self._without(name)
            if others == self.every():
                raise BadSetup(Message("house.no_such_rules", {"name": name[:MAX_RULES_NAME_LENGTH]}))
            self._store(others)

    def _without(self, name: str) -> list[Rules]:
        return [rules for rules in self.every() if not _same(rules.name, name)]

    def _store(self, saved: list[Rules]) -> None:
        self.archive.remember(_SAVED_RULES, {rules.name: rules.settings() for rules in saved})


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _same(name: str, typed: str) -> bool:
    return name.casefold() == _tidy(typed).casefold()
