"""A game as the table knows it: its events, and where each came from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from companion.messages import Message
from companion.rules import Event, Game, IllegalAction, Pass, Place, SetBoard, Setup, Square, SwapBlank, Turn
from companion.table.errors import Stale
from companion.tracking.proposals import Doubt, Rival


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
    corrections: tuple[Message, ...] = ()
    doubt: Doubt | None = None
    laid_by: int | None = None  # the player whose arm the camera saw
    reassigned: bool = False  # a person said whose it was, which outranks the camera
    rivals: tuple[Rival, ...] = ()  # what else the camera thought likely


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
        raise Stale(Message("table.turn_gone"))

    def line_of(self, index: int) -> Turn | None:
        """The first line of the score sheet that an entry wrote."""
        return next((turn for turn in self.game.turns if turn.event == index), None)

    def assumed_before(self, index: int) -> range:
        """Where the assumed passes just before an entry are."""
        start = index
        while start and self.entries[start - 1].source is Source.ASSUMED:
            start -= 1
        return range(start, index)

    def handed_to(self, player: int, index: int, next_id: int) -> "Record":
        """With just the assumed passes before `index` that put this player on turn there."""
        start = self.assumed_before(index).start
        game = Game.from_events(self.setup, (entry.event for entry in self.entries[:start]))
        game.check_player(player)
        if player not in game.playing:
            raise IllegalAction(Message("rules.has_left", {"name": game.players[player]}))
        passes: list[Entry] = []
        while game.to_move != player:
            game = game.pass_turn()
            passes.append(Entry(next_id + len(passes), Pass(), Source.ASSUMED))
        return self.splice(start, index, *passes)

    def with_play(self, entry: Entry, next_id: int) -> "Record":
        """Appends a play, after a pass for each player who was due before the one who laid it."""
        record, player = self, entry.laid_by
        if player is not None and player != self.game.to_move and player in self.game.playing:
            record = self.handed_to(player, len(self.entries), next_id)
        return record.appended(entry)

    @cached_property
    def owners(self) -> dict[Square, int]:
        """For each tile on the board, the index of the entry that put it there."""
        taken = [index for index, entry in enumerate(self.entries) if isinstance(entry.event, SetBoard)]
        owners = dict.fromkeys(self.game.board.tiles, taken[-1]) if taken else {}
        for turn in self.game.standing:
            assert turn.play
            owners.update(dict.fromkeys(turn.play.tiles, turn.event))
        return owners

    def with_tile(self, square: Square, tile: str) -> "Record":
        """As if this tile had been put down in place of the one that was."""
        index = self.owners[square]
        match event := self.entries[index].event:
            case Place():
                event = replace(event, tiles={**event.tiles, square: tile})
            case SetBoard():
                event = replace(event, board=event.board.with_tiles({square: tile}))
        return self.replaced(index, replace(self.entries[index], event=event))

    def swaps_after(self, index: int) -> dict[Square, int]:
        """For each blank that was swapped after an entry, the index of its swap."""
        later = enumerate(self.entries[index + 1 :], index + 1)
        return {entry.event.square: at for at, entry in later if isinstance(entry.event, SwapBlank)}

    def without(self, indexes: Collection[int]) -> "Record":
        return replace(
            self, entries=tuple(entry for at, entry in enumerate(self.entries) if at not in indexes)
        )

    def squares_of(self, index: int) -> list[Square]:
        return [square for square, owner in self.owners.items() if owner == index]
