"""The settings a table plays by, and the presets that bundle them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from types import MappingProxyType
from typing import Any

from companion.messages import Message, verbatim
from companion.rules.errors import BadSetup
from companion.rules.plays import BINGO_BONUS


class ChallengeMode(StrEnum):
    """What happens when a challenged play turns out to be good."""

    DOUBLE = "double"
    FIVE_PER_WORD = "five-per-word"
    FIVE = "five"
    TEN = "ten"
    MINUS_TEN = "minus-ten"
    FREE = "free"
    VOID = "void"


class GoingOut(StrEnum):
    TRANSFER = "transfer"  # the others lose their racks, and the finisher gains the sum
    DOUBLE = "double"  # the finisher gains twice the rack; for two players only


class Stalemate(StrEnum):
    TWO_PASSES = "two-passes"
    SIX_SCORELESS = "six-scoreless"


class Ties(StrEnum):
    BEFORE_ADJUSTMENT = "before-adjustment"
    DRAW = "draw"


# The largest value of each number, all far past what a table would choose.
NUMBER_LIMITS = MappingProxyType(
    {
        "exchange_floor": 100,
        "clock_minutes": 600,
        "overtime_penalty": 100,
        "bingo_bonus": 500,
        "target_score": 9999,
        "turn_seconds": 3600,
    }
)
HOUSE_SETTINGS = ("blank_swap", "bingo_bonus", "target_score", "turn_seconds")


@dataclass(frozen=True)
class Rules:
    name: str = "box"  # the preset that these settings started from
    challenge: ChallengeMode = ChallengeMode.DOUBLE
    challenger_picks_words: bool = False
    lifting_loses_turn: bool = False
    exchange_floor: int = 0  # tiles that the bag must hold
    going_out: GoingOut = GoingOut.TRANSFER
    stalemate: Stalemate = Stalemate.TWO_PASSES
    ties: Ties = Ties.BEFORE_ADJUSTMENT
    clock_minutes: int = 0  # for each player; 0 is no clock
    overtime_penalty: int = 10  # points for each started minute
    free_lookup: bool = False
    hints: bool = False
    blank_swap: bool = False
    bingo_bonus: int = BINGO_BONUS
    target_score: int = 0  # the ending is offered once a total reaches it; 0 is no target
    turn_seconds: int = 0  # a timer for each turn, which costs no points; 0 is no timer

    def settings(self) -> dict[str, Any]:
        """Every setting but the name, as plain JSON values."""
        values = {key: str(value) if isinstance(value, str) else value for key, value in asdict(self).items()}
        del values["name"]
        return values

    def with_settings(self, /, **changes: object) -> "Rules":
        """These rules with some settings changed. Values are checked, so they may come from a form."""
        return replace(self, **{key: self._checked(key, value) for key, value in changes.items()})

    def _checked(self, key: str, value: object) -> Any:
        if key not in self.settings():
            raise BadSetup(
                Message(
                    "rules.no_such_setting", {"setting": key[:40], "settings": ", ".join(self.settings())}
                )
            )
        kind = type(getattr(Rules(), key))
        if issubclass(kind, StrEnum):
            if value not in list(kind):
                raise BadSetup(Message("rules.setting_choice", {"setting": key, "choices": ", ".join(kind)}))
            return kind(str(value))
        if kind is bool and not isinstance(value, bool):
            raise BadSetup(Message("rules.setting_flag", {"setting": key}))
        if kind is int and not (type(value) is int and 0 <= value <= NUMBER_LIMITS[key]):
            raise BadSetup(Message("rules.setting_number", {"setting": key, "most": NUMBER_LIMITS[key]}))
        return value


_NASPA = Rules(
    name="naspa",
    challenger_picks_words=True,
    lifting_loses_turn=True,
    exchange_floor=7,
    going_out=GoingOut.DOUBLE,
    stalemate=Stalemate.SIX_SCORELESS,
    ties=Ties.DRAW,
    clock_minutes=25,
)
RULE_PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "box": Rules(),
        "naspa": _NASPA,
        "wespa": replace(_NASPA, name="wespa", challenge=ChallengeMode.FIVE_PER_WORD),
    }
)


def rule_preset(name: str) -> Rules:
    try:
        return RULE_PRESETS[name.strip().lower()]
    except KeyError:
        raise BadSetup(
            Message("rules.no_such_preset", {"name": name[:40], "presets": ", ".join(RULE_PRESETS)})
        ) from None


def preset_label(name: str) -> Message:
    """Rules that a table named keep that name."""
    return Message(f"settings.preset_{name}") if name in RULE_PRESETS else verbatim(name)


def setting_label(key: str) -> Message:
    return Message(f"settings.label_{key}")


def choice_labels(key: str) -> dict[str, Message]:
    """By value. Empty for a number or a flag."""
    kind = type(getattr(Rules(), key))
    values = [str(value) for value in kind] if issubclass(kind, StrEnum) else []
    return {value: Message(f"settings.choice_{key}_{value}") for value in values}
