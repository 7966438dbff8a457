"""The rules of the game. Pure: no I/O, no NumPy and no wall clock."""

# The names outside `__all__` are here for our own packages, and may change.
# ruff: noqa: F401
# mypy: implicit-reexport
from importlib import import_module
from typing import TYPE_CHECKING

from companion.rules.board import (
    BOARD_SIZE,
    STAR,
    Board,
    Direction,
    Premium,
    Square,
    coordinate,
    on_board,
    parse_coordinate,
    premium_at,
    square_name,
)
from companion.rules.clock import Clock, overtime_cost
from companion.rules.endings import EndOffer, Outcome, Termination
from companion.rules.errors import (
    BadCoordinate,
    BadCorrection,
    BadData,
    BadSetup,
    GameOver,
    HasGap,
    IllegalAction,
    IllegalPlay,
    MissesStar,
    NotAWord,
    NotConnected,
    NoTiles,
    NotInLine,
    OffBoard,
    OpeningTooShort,
    RulesError,
    SquareTaken,
    TooManyBlanks,
    TooManyTiles,
    UnknownTile,
)
from companion.rules.events import (
    Adjust,
    Challenge,
    End,
    Event,
    Exchange,
    Join,
    Leave,
    Pass,
    Place,
    SetBoard,
    ShowRack,
    SwapBlank,
    Withdraw,
)
from companion.rules.game import Game
from companion.rules.plays import (
    BINGO_BONUS,
    Play,
    ScoredTile,
    Word,
    place_typed_word,
    place_word,
    score_play,
)
from companion.rules.settings import (
    RULE_PRESETS,
    ChallengeMode,
    GoingOut,
    Rules,
    Stalemate,
    Ties,
    rule_preset,
)
from companion.rules.setup import Setup, draw_for_first
from companion.rules.sheet import Turn, TurnKind
from companion.rules.tile_sets import TILE_SETS
from companion.rules.tiles import BLANK, RACK_SIZE, TileSet, face, is_blank, spell

if TYPE_CHECKING:
    from companion.rules.schema import game_from_data, game_to_data
else:

    def __getattr__(name: str) -> object:
        # These two need pydantic, which takes longer to import than a verdict takes to give.
        if name not in ("game_from_data", "game_to_data"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("companion.rules.schema"), name)


__all__ = ["RULE_PRESETS", "TILE_SETS", "Board", "Game", "IllegalPlay", "Pass", "Play", "score_play"]
