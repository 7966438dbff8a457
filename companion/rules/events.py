"""What can happen in a game.

An event does not say whose turn it was. That follows from the events before it, so inserting a pass
that nobody recorded hands every later play to the right player.

A `rack` is what a record says that the player held, and a `note` is its comment. Neither decides anything.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from companion.rules.board import Board, Square


@dataclass(frozen=True)
class Place:
    """The player on turn puts tiles down."""

    tiles: Mapping[Square, str]
    agreed_score: int | None = None  # counts instead of the computed score
    rack: tuple[str, ...] = field(default=(), compare=False, kw_only=True)
    note: str = field(default="", compare=False, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", MappingProxyType(dict(sorted(self.tiles.items()))))


@dataclass(frozen=True)
class Pass:
    """The player on turn passes."""

    rack: tuple[str, ...] = field(default=(), compare=False, kw_only=True)
    note: str = field(default="", compare=False, kw_only=True)


@dataclass(frozen=True)
class Exchange:
    count: int | None = None  # None: nobody said how many
    rack: tuple[str, ...] = field(default=(), compare=False, kw_only=True)
    returned: tuple[str, ...] = field(default=(), compare=False, kw_only=True)  # to the bag
    note: str = field(default="", compare=False, kw_only=True)


@dataclass(frozen=True)
class Challenge:
    """The play just made was challenged, and this was the verdict."""

    acceptable: bool
    challenger: int | None = None  # None: the next player
    word_count: int | None = None  # None: all the words of the play


@dataclass(frozen=True)
class Withdraw:
    """The last play on the board comes off, with no challenge."""


@dataclass(frozen=True)
class Adjust:
    """Points outside any turn: a total typed in, or a bonus or penalty read from a record."""

    player: int
    points: int
    reason: str = "agreed"  # or "challenge", "time" or "head-start"
    rack: tuple[str, ...] = field(default=(), compare=False, kw_only=True)


@dataclass(frozen=True)
class SetBoard:
    """The board is taken as it lies, legal or not. Nobody scores."""

    board: Board
    to_move: int | None = None  # None: the turn does not change


@dataclass(frozen=True)
class SwapBlank:
    """The real letter replaces a blank on the board, and the blank goes to a rack. It costs no turn."""

    square: Square
    letter: str | None = None  # None: the letter that the blank was given


@dataclass(frozen=True)
class Join:
    """A player draws a rack and is seated last. One who had left goes back to their own seat and total."""

    name: str
    score: int = 0


@dataclass(frozen=True)
class Leave:
    """Leaving, as older stores and records hold it: the total can still win, so their results stand."""

    player: int


@dataclass(frozen=True)
class Concede:
    """A player cannot win, and is skipped. Their tiles go back in the bag, and they keep seat and total.

    One who left may come back. One who resigned or forfeited may not, and ends a game of two.
    """

    player: int
    how: str = "resigned"  # or "forfeited" or "left"


@dataclass(frozen=True)
class ShowRack:
    """What a player holds where an unfinished record stops. It writes no line."""

    player: int
    tiles: tuple[str, ...]


@dataclass(frozen=True)
class End:
    """The game ends, and racks and overtime are settled."""

    racks: tuple[tuple[str, ...], ...] | None = None  # None: worked out from the unseen tiles
    went_out: int | None = None
    seconds_used: tuple[float, ...] = ()  # on each player's clock


Event = (
    Place
    | Pass
    | Exchange
    | Challenge
    | Withdraw
    | Adjust
    | SetBoard
    | SwapBlank
    | Join
    | Leave
    | Concede
    | ShowRack
    | End
)
