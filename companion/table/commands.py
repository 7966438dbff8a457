"""Everything that a person can ask of a game. Each is defined, with its effect, beside its like."""

# ruff: noqa: F401
# mypy: implicit-reexport
from companion.table.agreements import AllowLookups, SetMissing, SetTotals, SetWordList, TakeBoard
from companion.table.challenges import CancelChallenge, Challenge, CountAsChallenged, GiveVerdict, RuleOnWord
from companion.table.corrections import (
    Accept,
    AgreeScore,
    InsertPass,
    Reassign,
    RemoveTurn,
    Retype,
    SetSquare,
)
from companion.table.phases import Command
from companion.table.questions import Dismiss
from companion.table.splitting import RetypeTogether
from companion.table.turns import (
    Confirm,
    End,
    Exchange,
    Join,
    Leave,
    Pass,
    Play,
    Redo,
    Resign,
    SetClock,
    SwapBlank,
    Undo,
    Withdraw,
)
