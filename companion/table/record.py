"""A game as the table knows it: its events, and where each came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from companion.rules import Event, Game, SetBoard, Setup, Square, Turn
from companion.table.errors import Conflict


class Source(StrEnum):
    TYPED = "typed"
    CAMERA = "camera"
    ASSUMED = "assumed"  # a pass put in to hand a play to the right player


@dataclass(frozen=True)
class Entry:
    id: int  # stays the same while corrections move the entry
    event: Event
    source: Source = Source.TYPED
    needs_review: bool = False
    shown_at: float | None = None
    likeliest: Mapping[Square, tuple[str, ...]] = field(default_factory=dict)
    photo: str | None = None  # the key of a stored photo
    corrections: tuple[str, ...] = ()


@dataclass(frozen=True)
class Record:
    """What undo and redo move between."""

    setup: Setup
    word_list: str | None = None
    entries: tuple[Entry, ...] = ()

    @cached_property
    def game(self) -> Game:
        return Game.from_events(self.setup, (entry.event for entry in self.entries))

    def splice(self, start: int, stop: int, *entries: Entry) -> "Record":
        return replace(self, entries=(*self.entries[:start], *entries, *self.entries[stop:]))

    def appended(self, *entries: Entry) -> "Record":
        return replace(self, entries=(*self.entries, *entries))

    def replaced(self, index: int, entry: Entry) -> "Record":
        return self.splice(index, index + 1, entry)

    def index_of(self, entry_id: int) -> int:
        for index, entry in enumerate(self.entries):
            if entry.id == entry_id:
                return index
        raise Conflict("That turn is no longer in the game; look at the score sheet and try again.")

    def line_of(self, index: int) -> Turn | None:
        """The first line of the score sheet that an entry wrote."""
        return next((turn for turn in self.game.turns if turn.event == index), None)

    @cached_property
    def owners(self) -> dict[Square, int]:
        """For each tile on the board, the index of the entry that put it there."""
        taken = [index for index, entry in enumerate(self.entries) if isinstance(entry.event, SetBoard)]
        owners = dict.fromkeys(self.game.board.tiles, taken[-1]) if taken else {}
        for turn in self.game.standing:
            assert turn.play
            owners.update(dict.fromkeys(turn.play.tiles, turn.event))
        return owners
