"""One game at the table, at one moment.

A state is immutable, and a command makes the next one from it. The table keeps the new state only once
its changes are on disk, so a command that fails half way changes nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal

from companion.messages import Message, verbatim
from companion.rules import BLANK, Clock, Event, Game, Place, Square, TurnKind, is_blank
from companion.storage.checksums import photo_key
from companion.table.errors import TableError
from companion.table.record import Entry, Record, Source
from companion.tracking.proposals import Puzzled, SeenPlay, Tiles
from companion.words import WordList


class Phase(StrEnum):
    PLAYING = "playing"
    PENDING = "pending"  # the camera shows a play that may still change
    CHALLENGE = "challenge"  # one is open, whatever the camera has seen since
    ENDING = "ending"  # the game seems over, and nobody has said yes or no
    OVER = "over"


@dataclass(frozen=True)
class OpenChallenge:
    """A challenge that waits for the table's word."""

    challenger: int
    after: int  # the id of the entry that its verdict will follow
    picked: tuple[int, ...] = ()  # which of the play's words; none means all


@dataclass(frozen=True)
class Scene:
    """What is stored with a game but is not undone with it."""

    pinned: frozenset[Square] = frozenset()  # set by a person
    removed: Mapping[Square, str] = field(default_factory=dict)  # off the record, perhaps still lying there
    dismissed: frozenset[str] = frozenset()  # ids of questions
    challenge: OpenChallenge | None = None


@dataclass(frozen=True)
class Change:
    """One row of the log. A note changes the scene or the clock, and not the record."""

    op: Literal["do", "undo", "redo", "note"]
    message: Message
    before: Record
    after: Record
    seconds_used: tuple[float, ...] = field(default=(), compare=False)  # on the clocks at the time


@dataclass(frozen=True)
class PendingPlay:
    seen: SeenPlay
    refused: bool = False  # under `void`, it has a word that is not in the list


@dataclass(frozen=True)
class Announcement:
    id: str  # a page speaks each id once
    text: Message


@dataclass(frozen=True)
class GameState:
    id: str
    started: float  # Unix time
    record: Record
    clock: Clock
    scene: Scene = field(default_factory=Scene)
    done: tuple[Change, ...] = ()  # what undo would take back, latest last
    undone: tuple[Change, ...] = ()
    revision: int = 0  # how many times the record has changed
    next_id: int = 1
    paused: bool = False
    # The rest is not stored: the camera sees it again after a restart.
    pending: PendingPlay | None = None
    puzzle: Puzzled | None = None
    misreads: Mapping[Square, str] = field(default_factory=dict)
    announcement: Announcement | None = None
    turn_timer: Clock = field(default=Clock(()))  # with a side for each turn so far; a restart resets it
    word_list: WordList | None = None
    word_list_problem: Message | None = None
    # These last for one command.
    now: float = 0.0
    reply: Message | None = None
    unsaved: tuple[Change, ...] = ()
    unsaved_photos: tuple[bytes, ...] = ()

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def phase(self) -> Phase:
        if self.game.is_over:
            return Phase.OVER
        if self.scene.challenge:
            return Phase.CHALLENGE
        if self.pending:
            return Phase.PENDING
        return Phase.ENDING if self._ending_waits else Phase.PLAYING

    @property
    def ending_id(self) -> str:
        """A declined ending is offered again after the next turn."""
        return f"ending-{len(self.shown_game.turns)}"

    @property
    def _ending_waits(self) -> bool:
        return self.shown_game.end_offer is not None and self.ending_id not in self.scene.dismissed

    @cached_property
    def with_pending(self) -> Record:
        """The record once the pending play is final, even a refused one. That play's id is `next_id`."""
        if self.pending is None:
            return self.record
        return self.record.with_play(self.seen_entry(self.pending.seen), self.next_id + 1)

    @property
    def shown_record(self) -> Record:
        """As the players see it, with the pending play made."""
        return self.record if self.pending and self.pending.refused else self.with_pending

    @property
    def shown_game(self) -> Game:
        return self.shown_record.game

    def entry(self, event: Event, source: Source = Source.TYPED) -> Entry:
        return Entry(self.next_id, event, source)

    def seen_entry(self, seen: SeenPlay) -> Entry:
        return replace(
            self.entry(Place(seen.tiles), Source.CAMERA),
            needs_review=seen.needs_review,
            shown_at=seen.shown_at,
            likeliest=seen.likeliest,
            photo=photo_key(seen.photo) if seen.photo else None,
            doubt=seen.doubt,
            laid_by=seen.player,
        )

    def as_people_know(self, seen: Tiles) -> dict[Square, str]:
        """The tiles that the camera sees, with pinned squares and the letters of blanks as they were set."""
        down = self.game.board.tiles
        return {
            square: down[square]
            if square in self.scene.pinned or (tile == BLANK and is_blank(down.get(square, "")))
            else tile
            for square, tile in seen.items()
        }

    def commit(self, text: Message | str, record: Record, by_camera: bool = False) -> "GameState":
        return self._change("do", text, record)._follow(self, by_camera)

    def undo(self) -> "GameState":
        if not self.done:
            raise TableError(Message("table.nothing_to_undo"))
        last = self.done[-1]
        return self._change("undo", Message("table.undone", {"action": last.message}), last.before)._follow(
            self
        )

    def redo(self) -> "GameState":
        if not self.undone:
            raise TableError(Message("table.nothing_to_redo"))
        last = self.undone[-1]
        return self._change("redo", Message("table.redone", {"action": last.message}), last.after)._follow(
            self
        )

    def note(self, text: Message | str) -> "GameState":
        return self._change("note", text, self.record)

    def _change(
        self, op: Literal["do", "undo", "redo", "note"], text: Message | str, after: Record
    ) -> "GameState":
        message = text if isinstance(text, Message) else verbatim(text)
        change = Change(op, message, self.record, after, self.clock.used_at(self.now))
        return replace(self.take(change), reply=message, unsaved=(*self.unsaved, change))

    def take(self, change: Change) -> "GameState":
        """Moves by one row of the log. It scores nothing, so a stored log loads quickly."""
        match change.op:
            case "note":
                return self
            case "do":
                moved = replace(self, done=(*self.done, change), undone=())
            case "undo":
                moved = replace(self, done=self.done[:-1], undone=(*self.undone, self.done[-1]))
            case "redo":
                moved = replace(self, done=(*self.done, self.undone[-1]), undone=self.undone[:-1])
        next_id = max([self.next_id, *(entry.id + 1 for entry in change.after.entries)])
        return replace(moved, record=change.after, revision=self.revision + 1, next_id=next_id)

    def _follow(self, earlier: "GameState", by_camera: bool = False) -> "GameState":
        """Scores the new record, and notes which squares a person has set or cleared."""
        before, after = earlier.game.board.tiles, self.game.board.tiles
        pinned, removed, challenge = self.scene.pinned, dict(self.scene.removed), self.scene.challenge
        if not by_camera:
            pinned |= {square for square, tile in after.items() if before.get(square) != tile}
            removed |= before
        if challenge and all(entry.id != challenge.after for entry in self.record.entries):
            challenge = None
        followed = self.with_scene(
            pinned=pinned.intersection(after),
            removed={square: tile for square, tile in removed.items() if square not in after},
            challenge=challenge,
        )
        misreads = {
            square: tile
            for square, tile in self.misreads.items()
            if square in after and after[square] == before.get(square)
        }
        return replace(
            followed,
            misreads=misreads,
            announcement=Announcement(str(self.revision), self.unsaved[-1].message),
            puzzle=self.puzzle if before == after else None,
        )

    def with_scene(self, **changes: object) -> "GameState":
        return replace(self, scene=replace(self.scene, **changes))  # type: ignore[arg-type]

    def pinning(self, *squares: Square) -> "GameState":
        misreads = {square: tile for square, tile in self.misreads.items() if square not in squares}
        return replace(self, misreads=misreads).with_scene(pinned=self.scene.pinned.union(squares))

    def dismissing(self, *question_ids: str) -> "GameState":
        return self.with_scene(dismissed=self.scene.dismissed.union(question_ids))

    def keeping(self, photo: bytes | None) -> "GameState":
        return replace(self, unsaved_photos=(*self.unsaved_photos, photo)) if photo else self

    def with_clock_set(self) -> "GameState":
        """Runs the clock and the timer of whoever is on turn, unless something has stopped play."""
        game, clock = self.shown_game, self.clock
        is_out = any(not game.rack_sizes[player] for player in game.playing)
        stopped = self.paused or self.phase in (Phase.CHALLENGE, Phase.OVER) or self._ending_waits or is_out
        side = game.to_move if game.rules.clock_minutes and not stopped else None
        if len(clock.used) < len(game.players):
            clock = replace(clock, used=(*clock.used, *[0.0] * (len(game.players) - len(clock.used))))
        if side != clock.running:
            clock = clock.switch(side, self.now)
        timer = self._timer_of_this_turn(stopped) if game.rules.turn_seconds else self.turn_timer
        unchanged = (clock, timer) == (self.clock, self.turn_timer)
        return self if unchanged else replace(self, clock=clock, turn_timer=timer)

    def _timer_of_this_turn(self, stopped: bool) -> Clock:
        """A turn that is taken up again, as after an undo, has only the time that it had left."""
        turn = sum(line.ends_turn or line.kind is TurnKind.LEFT for line in self.shown_game.turns)
        timer, side = self.turn_timer, None if stopped else turn
        if (len(timer.used), timer.running) == (turn + 1, side):
            return timer
        return Clock((*timer.used_at(self.now), *[0.0] * (turn + 1))[: turn + 1], side, self.now)
