"""What people call the presets, the settings, and the score sheet's lines for house rules."""

from enum import StrEnum

from companion.messages import Message, verbatim
from companion.rules.board import square_name
from companion.rules.game import Game
from companion.rules.settings import RULE_PRESETS, Rules
from companion.rules.sheet import Turn, TurnKind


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


def house_label(kind: TurnKind) -> Message:
    return Message(f"rules.label_{kind}")


def house_line(game: Game, turn: Turn) -> Message:
    """The sentence for a head start, a swapped blank, or a player who joined or left."""
    joined_with = turn.kind is TurnKind.JOINED and turn.score
    return Message(
        "rules.line_joined_with" if joined_with else f"rules.line_{turn.kind}",
        {
            "name": game.players[turn.player],
            "score": turn.score,
            "square": square_name(turn.square) if turn.square else "",
            "letter": "".join(turn.tiles),
        },
    )
