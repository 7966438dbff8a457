"""What the table tells the tracker (a position), and what the tracker answers (proposals)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from companion.messages import Message
from companion.rules import Square, TileSet

Tiles = Mapping[Square, str]


@dataclass(frozen=True)
class Position:
    """The final plays of one game. A pending play is not part of it."""

    game_id: str
    tile_set: TileSet
    tiles: Tiles = field(default_factory=dict)
    plays: tuple[frozenset[Square], ...] = ()  # the squares of each play still on the board, oldest first
    pinned: frozenset[Square] = frozenset()  # set by a person, so the camera never disputes them
    # Taken off in the record (undone, challenged off) and perhaps still lying on the board.
    # The tracker ignores them until it has seen those squares change.
    removed: Tiles = field(default_factory=dict)
    is_word: Callable[[str], bool] | None = None
    over: bool = False
    turn_order: tuple[int, ...] = ()  # the players who take turns, from the one to move
    played_by: tuple[int, ...] = ()  # the player of each of `plays`
    due: tuple[int, ...] = ()  # who was on turn before each of them, and before any assumed passes
    open_plays: int = 0  # how many of the last plays are the camera's, with no person's word on or after them
    lifting_loses_turn: bool = False
    totals_typed: bool = False  # people gave the totals so far, which cover any tiles that are already down
    blank_swap: bool = False  # the house rule: a blank may be swapped for its real letter

    def without_last(self, *, loses_turn: bool) -> "Position":
        """As it will be once the last play is lifted. `loses_turn`: if the rules say so."""
        order, lifter = self.turn_order, self.played_by[-1]
        turn = order.index(lifter) + (loses_turn and self.lifting_loses_turn) if lifter in order else 0
        return replace(
            self,
            tiles={square: tile for square, tile in self.tiles.items() if square not in self.plays[-1]},
            plays=self.plays[:-1],
            turn_order=order[turn:] + order[:turn],
            played_by=self.played_by[:-1],
            due=self.due[:-1],
            open_plays=max(0, self.open_plays - 1),
        )


class Doubt(StrEnum):
    """Why a play needs review, where it is more than a letter that is hard to read."""

    NOT_SEEN_APART = "not-seen-apart"  # a turn may have been missed, so the split and the order are a guess
    MAY_RUN_ON = "may-run-on"  # it ends at a square that the camera cannot see


@dataclass(frozen=True)
class Rival:
    """Another explanation of some plays, which a person can choose instead."""

    instead_of: tuple[frozenset[Square], ...]  # plays that follow each other on the sheet
    plays: tuple[tuple[Tiles, int], ...]  # each with its player


@dataclass(frozen=True)
class SeenPlay:
    """A legal play as the camera saw it. A blank is "?"."""

    tiles: Tiles
    needs_review: bool = False
    shown_at: float | None = None  # the frame time at which these tiles first showed and stayed
    # For each square, the tiles it could hold, likeliest first.
    likeliest: Mapping[Square, tuple[str, ...]] = field(default_factory=dict)
    # A JPEG of the upright board: exactly the 15×15 squares and half a square of margin all round.
    photo: bytes | None = field(default=None, repr=False)
    # Who laid it. Any players due before them passed or exchanged. None: whoever is on turn.
    player: int | None = None
    doubt: Doubt | None = None
    rivals: tuple[Rival, ...] = ()  # where it needs review, likeliest first


@dataclass(frozen=True)
class Pending:
    """This play is on the board but may still change. None: the pending play was taken back."""

    play: SeenPlay | None


@dataclass(frozen=True)
class Played:
    """A final play. It ends any pending play."""

    play: SeenPlay


@dataclass(frozen=True)
class Revised:
    """After the first `kept` plays on the board, the final ones are really these. It ends a pending play."""

    kept: int
    plays: tuple[SeenPlay, ...]


@dataclass(frozen=True)
class Lifted:
    """The last play on the board was taken off."""


@dataclass(frozen=True)
class Misread:
    """The camera firmly sees another tile on an old square. The table asks before changing it."""

    square: Square
    tile: str


class Trouble(StrEnum):
    """Why the camera has stopped scoring."""

    NO_PLAY = "no-play"  # nothing legal explains the board
    UNDERWAY = "underway"  # the game began on a board that holds tiles already
    GOING_ON = "going-on"  # the same, and people are building on those tiles
    ANOTHER_BOARD = "another-board"  # the tiles are not this game's
    PACKING_UP = "packing-up"
    NEXT_GAME = "next-game"  # the board was cleared, and holds an opening again


@dataclass(frozen=True)
class Puzzled:
    """`tiles` is the board to go on from, if people choose to. No message: the board makes sense again."""

    message: Message | None
    tiles: Tiles = field(default_factory=dict)
    trouble: Trouble = Trouble.NO_PLAY

    @property
    def is_underway(self) -> bool:
        return self.trouble in (Trouble.UNDERWAY, Trouble.GOING_ON)


Proposal = Pending | Played | Revised | Lifted | Misread | Puzzled
