"""What the start screen offers."""

from collections.abc import Sequence

from companion.rules import RULE_PRESETS, ChallengeMode, GoingOut, Rules, Stalemate, Ties, TileSet
from companion.rules.board import PREMIUM_ROWS
from companion.rules.serial import Json
from companion.rules.settings import NUMBER_LIMITS
from companion.rules.setup import MAX_NAME_LENGTH, MAX_PLAYERS, MIN_PLAYERS
from companion.table.choices import Choices
from companion.table.views.parts import tiles_view
from companion.words import ListInfo, builtin_word_list

PRESET_LABELS = {
    "box": "From the box",
    "naspa": "North American tournament",
    "wespa": "International tournament",
}
_SETTING_LABELS = {
    "challenge": "When a challenged play is good",
    "challenger_picks_words": "The challenger picks which words to challenge",
    "lifting_loses_turn": "Lifting a finished play loses the turn",
    "exchange_floor": "Tiles the bag must hold for an exchange",
    "going_out": "When someone goes out",
    "stalemate": "When nobody goes out, the game ends",
    "ties": "Level scores",
    "clock_minutes": "Minutes on each clock (0 for no clock)",
    "overtime_penalty": "Points lost for each minute of overtime",
    "free_lookup": "Words may be looked up at any time",
    "hints": "The best plays may be shown during the game",
}
_CHOICE_LABELS: dict[str, dict[str, str]] = {
    "challenge": {
        ChallengeMode.DOUBLE: "Challenger loses a turn",
        ChallengeMode.FIVE_PER_WORD: "Player gains 5 a word",
        ChallengeMode.FIVE: "Player gains 5",
        ChallengeMode.TEN: "Player gains 10",
        ChallengeMode.MINUS_TEN: "Challenger loses 10",
        ChallengeMode.FREE: "No penalty",
        ChallengeMode.VOID: "No challenges: check every play",
    },
    "going_out": {
        GoingOut.TRANSFER: "Racks go to the finisher",
        GoingOut.DOUBLE: "Finisher gains twice the rack",
    },
    "stalemate": {
        Stalemate.TWO_PASSES: "After two passes each",
        Stalemate.SIX_SCORELESS: "After six scoreless turns",
    },
    "ties": {Ties.BEFORE_ADJUSTMENT: "Leader before the racks wins", Ties.DRAW: "A draw"},
}


def options_view(choices: Choices, lists: Sequence[ListInfo]) -> Json:
    return {
        "tile_sets": [
            _tile_set(code, tile_set, lists, choices.preferred_word_list)
            for code, tile_set in choices.tile_sets().items()
        ],
        "presets": [
            {"name": name, "label": PRESET_LABELS[name], "settings": rules.settings()}
            for name, rules in RULE_PRESETS.items()
        ],
        "word_lists": [info.to_json() for info in lists],
        "settings": [_setting(key) for key in Rules().settings()],
        "last": choices.last(),
        "limits": {"name_length": MAX_NAME_LENGTH, "min_players": MIN_PLAYERS, "max_players": MAX_PLAYERS},
        "premiums": list(PREMIUM_ROWS),
    }


def _tile_set(code: str, tile_set: TileSet, lists: Sequence[ListInfo], preferred: str | None) -> Json:
    builtin = builtin_word_list(tile_set)
    # A user's own set may be in any language, so every list that was added is offered for it.
    names = [
        info.name
        for info in lists
        if info.name == preferred or info.tiles in (None, tile_set.name) or code.startswith("own-")
    ]
    return {
        "code": code,
        "name": tile_set.name,
        "size": tile_set.size,
        "tiles": tiles_view(tile_set),
        "word_lists": names,
        "default_word_list": preferred or (None if builtin is None else builtin.name),
    }


def _setting(key: str) -> Json:
    choices = [{"value": str(value), "label": label} for value, label in _CHOICE_LABELS.get(key, {}).items()]
    kind = "choice" if choices else "number" if key in NUMBER_LIMITS else "flag"
    return {
        "key": key,
        "label": _SETTING_LABELS[key],
        "type": kind,
        "choices": choices,
        "max": NUMBER_LIMITS.get(key),
    }
