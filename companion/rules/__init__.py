"""The rules of the game. Pure: no I/O, no NumPy and no wall clock."""

# The names outside `__all__` are here for our own packages, and may change.
# ruff: noqa: F401
# mypy: implicit-reexport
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
    BadData,
    BadSetup,
    GameOver,
    IllegalAction,
    IllegalPlay,
    RulesError,
    UnknownTile,
)
from companion.rules.events import (
    Adjust,
    Challenge,
    Concede,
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

__all__ = ["RULE_PRESETS", "TILE_SETS", "Board", "Game", "IllegalPlay", "Pass", "Play", "score_play"]
