"""One game at the table, at one moment.

A state is immutable, and a command makes the next one from it. The table keeps the new state only once
its changes are on disk, so a command that fails half way changes nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Literal

from companion.messages import Message
from companion.rules import BLANK, Clock, Event, Game, Place, Square, TurnKind, is_blank
from companion.rules.sheet import GIVING_UP
from companion.storage.checksums import photo_key
from companion.table.record import Entry, Record, Source
from companion.tracking.proposals import Puzzled, SeenPlay, Tiles, Trouble
from companion.words import Verdict, WordList

Op = Literal["do", "undo", "redo", "note"]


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

    op: Op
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
class SettledChallenge:
    """It is shown until the next announcement, and is not stored."""

    announcement: str  # the id of its own
    verdict: Verdict
    effect: Message
    stands: bool


@dataclass(frozen=True)
class History:
    """The record, and the ways back and forward from it."""

    record: Record
    next_id: int
    done: tuple[Change, ...] = ()  # what undo would take back, latest last
    undone: tuple[Change, ...] = ()
    revision: int = 0  # how many times the record has changed

    def take(self, change: Change) -> "History":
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


@dataclass(frozen=True)
class Clocks:
    game: Clock
    turn: Clock = field(default=Clock(()))  # with a side for each turn so far; a restart resets it
    paused: bool = False
    now: float = 0.0
    held: int | None = None  # stopped while the score sheet has this many lines: for an ending, or a restart

    @property
    def waiting(self) -> bool:
        return self.paused or self.held is not None

    def seconds_used(self) -> tuple[float, ...]:
        return tuple(round(seconds, 2) for seconds in self.game.used_at(self.now))

    def running(self, game: Game, stopped: bool) -> "Clocks":
        """With the clock and the timer of whoever is on turn running, unless something has stopped play."""
        if self.held is not None and (self.held != len(game.turns) or game.is_over):
            return replace(self, held=None).running(game, stopped)
        stopped |= self.waiting or any(not game.rack_sizes[player] for player in game.playing)
        clock = replace(self.game, used=(*self.game.used, *[0.0] * (len(game.players) - len(self.game.used))))
        side = game.to_move if game.rules.clock_minutes and not stopped else None
        turn = self._timer(game, stopped) if game.rules.turn_seconds else self.turn
        return replace(self, game=clock if side == clock.running else clock.switch(side, self.now), turn=turn)

    def _timer(self, game: Game, stopped: bool) -> Clock:
        """A turn that is taken up again, as after an undo, has only the time that it had left."""
        turn = sum(line.ends_turn or line.kind in (TurnKind.LEFT, *GIVING_UP) for line in game.turns)
        side = None if stopped else turn
        if (len(self.turn.used), self.turn.running) == (turn + 1, side):
            return self.turn
        return Clock((*self.turn.used_at(self.now), *[0.0] * (turn + 1))[: turn + 1], side, self.now)


@dataclass(frozen=True)
class FromCamera:
    """It is not stored: the camera sees it again after a restart."""

    pending: PendingPlay | None = None
    puzzle: Puzzled | None = None
    misreads: Mapping[Square, str] = field(default_factory=dict)

    @property
    def is_underway(self) -> bool:
        return self.puzzle is not None and self.puzzle.is_underway

    @property
    def sees_the_end(self) -> bool:
        return self.puzzle is not None and self.puzzle.trouble in (Trouble.PACKING_UP, Trouble.NEXT_GAME)


@dataclass(frozen=True)
class Unsaved:
    """What one command has made, until the table has stored it and answered."""

    reply: Message | None = None
    changes: tuple[Change, ...] = ()
    photos: tuple[bytes, ...] = ()


@dataclass(frozen=True)
class GameState:
    id: str
    started: float  # Unix time
    history: History
    clocks: Clocks
    scene: Scene = field(default_factory=Scene)
    camera: FromCamera = field(default_factory=FromCamera)
    word_list: WordList | None = None
    announcement: Announcement | None = None
    settled: SettledChallenge | None = None
    imported: bool = False  # `started` is then when it came in, and not when it was played
    unsaved: Unsaved = field(default_factory=Unsaved)

    @property
    def record(self) -> Record:
        return self.history.record

    @property
    def revision(self) -> int:
        return self.history.revision

    @property
    def next_id(self) -> int:
        return self.history.next_id

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def phase(self) -> Phase:
        if self.game.is_over:
            return Phase.OVER
        if self.scene.challenge:
            return Phase.CHALLENGE
        if self.camera.pending:
            return Phase.PENDING
        return Phase.ENDING if self._ending_waits else Phase.PLAYING

    @property
    def ending_id(self) -> str:
        """A declined ending is offered again after the next turn."""
        return f"ending-{len(self.shown_game.turns)}"

    @property
    def _ending_waits(self) -> bool:
        seems_over = self.shown_game.end_offer is not None or self.camera.sees_the_end
        return seems_over and self.ending_id not in self.scene.dismissed

    @cached_property
    def with_pending(self) -> Record:
        """The record once the pending play is final, even a refused one. That play's id is `next_id`."""
        if self.camera.pending is None:
            return self.record
        return self.record.with_play(self.seen_entry(self.camera.pending.seen), self.next_id + 1)

    @property
    def shown_record(self) -> Record:
        """As the players see it, with the pending play made."""
        return self.record if self.camera.pending and self.camera.pending.refused else self.with_pending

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
            rivals=seen.rivals,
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

    def commit(self, text: Message, record: Record, by_camera: bool = False, op: Op = "do") -> "GameState":
        """Moves to a new record, and notes which squares a person has set or cleared."""
        before, after = self.game.board.tiles, record.game.board.tiles
        kept = {square for square, tile in after.items() if before.get(square) == tile}
        pinned, removed, challenge = self.scene.pinned, dict(self.scene.removed), self.scene.challenge
        if not by_camera:
            pinned |= after.keys() - kept
            removed |= before
        if challenge and all(entry.id != challenge.after for entry in record.entries):
            challenge = None
        removed = {square: tile for square, tile in removed.items() if square not in after}
        moved = self._logged(op, text, record).with_camera(
            misreads={square: tile for square, tile in self.camera.misreads.items() if square in kept},
            puzzle=self.camera.puzzle if before == after else None,
        )
        scene = Scene(pinned.intersection(after), removed, self.scene.dismissed, challenge)
        return replace(moved, scene=scene, announcement=Announcement(str(moved.revision), text))

    def note(self, text: Message) -> "GameState":
        return self._logged("note", text, self.record)

    def _logged(self, op: Op, text: Message, after: Record) -> "GameState":
        change = Change(op, text, self.record, after, self.clocks.game.used_at(self.clocks.now))
        unsaved = Unsaved(text, (*self.unsaved.changes, change), self.unsaved.photos)
        return replace(self, history=self.history.take(change), unsaved=unsaved)

    def replying(self, text: Message) -> "GameState":
        return replace(self, unsaved=replace(self.unsaved, reply=text))

    def keeping(self, photo: bytes | None) -> "GameState":
        return (
            replace(self, unsaved=replace(self.unsaved, photos=(*self.unsaved.photos, photo)))
            if photo
            else self
        )

    def with_scene(self, **changes: Any) -> "GameState":
        return replace(self, scene=replace(self.scene, **changes))

    def with_camera(self, **changes: Any) -> "GameState":
        return replace(self, camera=replace(self.camera, **changes))

    def with_clocks(self, **changes: Any) -> "GameState":
        return replace(self, clocks=replace(self.clocks, **changes))

    def pinning(self, *squares: Square) -> "GameState":
        misreads = {square: tile for square, tile in self.camera.misreads.items() if square not in squares}
        return self.with_camera(misreads=misreads).with_scene(pinned=self.scene.pinned.union(squares))

    def dismissing(self, *question_ids: str) -> "GameState":
        return self.with_scene(dismissed=self.scene.dismissed.union(question_ids))

    def with_clock_set(self) -> "GameState":
        stopped = self.phase in (Phase.CHALLENGE, Phase.OVER) or self._ending_waits
        return replace(self, clocks=self.clocks.running(self.shown_game, stopped))
