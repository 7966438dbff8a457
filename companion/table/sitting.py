"""One game at the table, at one moment.

A sitting is immutable, and a command is a function from one sitting to the next. The table keeps the
new sitting only once its steps are on disk, so a command that fails half way changes nothing.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from companion.rules import Clock, Event, Game, Square
from companion.table.errors import TableError
from companion.table.record import Entry, Record, Source
from companion.tracking.proposals import Puzzled, SeenPlay
from companion.words import WordList


@dataclass(frozen=True)
class OpenChallenge:
    """A challenge that waits for the table's word."""

    challenger: int
    words: tuple[str, ...]


@dataclass(frozen=True)
class Scene:
    """What is stored with a game but is not undone with it."""

    pinned: frozenset[Square] = frozenset()
    removed: Mapping[Square, str] = field(default_factory=dict)
    dismissed: frozenset[str] = frozenset()  # ids of questions
    challenge: OpenChallenge | None = None


@dataclass(frozen=True)
class Step:
    """One row of the log. A note changes the scene or the clock, and not the record."""

    op: Literal["do", "undo", "redo", "note"]
    text: str
    before: Record
    after: Record


@dataclass(frozen=True)
class PendingPlay:
    seen: SeenPlay
    refused: bool = False  # under `void`, it has a word that is not in the list


@dataclass(frozen=True)
class Sitting:
    id: str
    started: float  # Unix time
    record: Record
    clock: Clock
    scene: Scene = field(default_factory=Scene)
    done: tuple[Step, ...] = ()  # what undo would take back, latest last
    undone: tuple[Step, ...] = ()
    revision: int = 0  # how many steps have changed the record
    next_id: int = 1
    paused: bool = False
    # The rest is not stored: the camera sees it again after a restart.
    pending: PendingPlay | None = None
    puzzle: Puzzled | None = None
    misreads: Mapping[Square, str] = field(default_factory=dict)
    announcement: tuple[str, str] | None = None  # id, text
    word_list: WordList | None = None
    word_list_problem: str | None = None
    # These last for one command.
    now: float = 0.0
    message: str = ""
    unsaved: tuple[Step, ...] = ()
    unsaved_photos: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def game(self) -> Game:
        return self.record.game

    @cached_property
    def shown_game(self) -> Game:
        """The game as the players see it, with the pending play made."""
        if self.pending and not self.pending.refused:
            return self.game.place(self.pending.seen.tiles)
        return self.game

    def entry(self, event: Event, source: Source = Source.TYPED) -> Entry:
        return Entry(self.next_id, event, source)

    def commit(self, text: str, record: Record, by_camera: bool = False) -> "Sitting":
        return self.take(Step("do", text, self.record, record))._follow(self, by_camera)

    def undo(self) -> "Sitting":
        if not self.done:
            raise TableError("There is nothing to undo.")
        last = self.done[-1]
        return self.take(Step("undo", f"Undone: {last.text}", self.record, last.before))._follow(self)

    def redo(self) -> "Sitting":
        if not self.undone:
            raise TableError("There is nothing to redo.")
        last = self.undone[-1]
        return self.take(Step("redo", f"Redone: {last.text}", self.record, last.after))._follow(self)

    def note(self, text: str) -> "Sitting":
        return self.take(Step("note", text, self.record, self.record))

    def take(self, step: Step) -> "Sitting":
        """Moves by one step. It scores nothing, so a stored log loads quickly."""
        moved = replace(self, message=step.text, unsaved=(*self.unsaved, step))
        if step.op == "note":
            return moved
        if step.op == "do":
            moved = replace(moved, done=(*self.done, step), undone=())
        elif step.op == "undo":
            moved = replace(moved, done=self.done[:-1], undone=(*self.undone, self.done[-1]))
        else:
            moved = replace(moved, done=(*self.done, self.undone[-1]), undone=self.undone[:-1])
        next_id = max([self.next_id, *(entry.id + 1 for entry in step.after.entries)])
        return replace(moved, record=step.after, revision=self.revision + 1, next_id=next_id)

    def _follow(self, earlier: "Sitting", by_camera: bool = False) -> "Sitting":
        """Scores the new record, and notes which squares a person has set or cleared."""
        before, after = earlier.game.board.tiles, self.game.board.tiles
        pinned, removed = self.scene.pinned, dict(self.scene.removed)
        if not by_camera:
            pinned |= {square for square, tile in after.items() if before.get(square) != tile}
            removed |= before
        scene = replace(
            self.scene,
            pinned=pinned.intersection(after),
            removed={square: tile for square, tile in removed.items() if square not in after},
            challenge=None,
        )
        misreads = {
            square: tile
            for square, tile in self.misreads.items()
            if square in after and after[square] == before.get(square)
        }
        moved = replace(self, scene=scene, misreads=misreads, announcement=(str(self.revision), self.message))
        return moved if before == after else replace(moved, puzzle=None)

    def pinning(self, *squares: Square) -> "Sitting":
        misreads = {square: tile for square, tile in self.misreads.items() if square not in squares}
        return replace(
            self, misreads=misreads, scene=replace(self.scene, pinned=self.scene.pinned.union(squares))
        )

    def dismissing(self, *question_ids: str) -> "Sitting":
        return replace(self, scene=replace(self.scene, dismissed=self.scene.dismissed.union(question_ids)))

    def keeping(self, photo: bytes | None) -> "Sitting":
        if photo is None:
            return self
        return replace(self, unsaved_photos={**self.unsaved_photos, photo_key(photo): photo})

    def with_clock_set(self) -> "Sitting":
        """Runs the clock of whoever is on turn, unless something has stopped play."""
        game = self.shown_game
        stopped = self.paused or self.scene.challenge or game.is_over or 0 in game.rack_sizes
        side = game.to_move if game.rules.clock_minutes and not stopped else None
        return self if side == self.clock.running else replace(self, clock=self.clock.switch(side, self.now))


def photo_key(photo: bytes) -> str:
    return hashlib.sha256(photo).hexdigest()[:24]
