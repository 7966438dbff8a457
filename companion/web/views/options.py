"""What the start screen offers."""

from collections.abc import Sequence
from typing import Literal

from companion.messages import Message
from companion.rules import RULE_PRESETS, Rules, TileSet
from companion.rules.board import PREMIUM_ROWS
from companion.rules.referee import MAX_STARTING_SCORE
from companion.rules.settings import NUMBER_LIMITS, choice_labels, preset_label, setting_label
from companion.rules.setup import MAX_NAME_LENGTH, MAX_PLAYERS, MIN_PLAYERS
from companion.table.choices import MAX_RULES_NAME_LENGTH, Choices, LastChoices
from companion.vision.alphabet import unreadable_notice
from companion.web.views import View
from companion.web.views.game import TileSetView
from companion.web.views.parts import Settings, tile_counts
from companion.words import builtin_word_list
from companion.words.shelf import ListInfo


class TileSetOption(TileSetView):
    code: str
    size: int
    unreadable: Message | None
    word_lists: list[str]
    default_word_list: str | None


def _tile_set(
    code: str, tile_set: TileSet, lists: Sequence[ListInfo], preferred: str | None
) -> TileSetOption:
    builtin = builtin_word_list(tile_set)
    default = preferred or (None if builtin is None else builtin.name)
    # A user's own set may be in any language, so every list that was added is offered for it.
    names = [
        info.name
        for info in lists
        if info.name == preferred or info.tiles in (None, tile_set.name) or code.startswith("own-")
    ]
    tiles, unreadable = tile_counts(tile_set), unreadable_notice(tile_set)
    return TileSetOption(
        tile_set.name, tile_set.title, code, tiles, tile_set.size, unreadable, names, default
    )


class Preset(View):
    name: str
    label: Message
    settings: Settings
    saved: bool


class ListView(View):
    name: str
    title: Message
    words: int
    definitions: bool
    tiles: str | None
    letters: Sequence[str]
    skipped: int
    builtin: bool
    official: bool
    notice: Message | None


def list_view(info: ListInfo) -> ListView:
    facts = info.name, info.title, info.words, info.definitions, info.tiles, info.letters, info.skipped
    notice = Message("words.unofficial") if info.builtin else None
    return ListView(*facts, info.builtin, official=info.binding and not info.builtin, notice=notice)


class SettingChoice(View):
    value: str
    label: Message


class Setting(View):
    key: str
    label: Message
    type: Literal["choice", "number", "flag"]
    choices: list[SettingChoice]
    max: int | None


def _setting(key: str) -> Setting:
    choices, most = [SettingChoice(*each) for each in choice_labels(key).items()], NUMBER_LIMITS.get(key)
    return Setting(
        key, setting_label(key), "choice" if choices else "number" if most else "flag", choices, most
    )


class Limits(View):
    name_length: int
    min_players: int
    max_players: int
    head_start: int
    rules_name_length: int


class Options(View):
    tile_sets: list[TileSetOption]
    presets: list[Preset]
    word_lists: list[ListView]
    settings: list[Setting]
    last: LastChoices | None
    limits: Limits
    premiums: Sequence[str]
    names: list[str]  # of earlier players


def options_view(choices: Choices, board: str, names: list[str]) -> Options:
    lists, saved = choices.word_library.every_list(), choices.saved_rules.every()
    return Options(
        tile_sets=[
            _tile_set(*each, lists, choices.preferred_word_list) for each in choices.tile_sets().items()
        ],
        presets=[
            Preset(rules.name, preset_label(rules.name), rules.settings(), rules in saved)
            for rules in (*RULE_PRESETS.values(), *saved)
        ],
        word_lists=[list_view(info) for info in lists],
        settings=[_setting(key) for key in Rules().settings()],
        last=choices.last(board),
        limits=Limits(MAX_NAME_LENGTH, MIN_PLAYERS, MAX_PLAYERS, MAX_STARTING_SCORE, MAX_RULES_NAME_LENGTH),
        premiums=PREMIUM_ROWS,
        names=names,
    )
