"""Scores a recording as fast as it can be read, with nobody there to answer a question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from companion.capture import BadPicture, VideoFile
from companion.capture.frames import Photo
from companion.capture.video import clock_time
from companion.live.footage_file import Footage
from companion.live.reader import BoardReader
from companion.messages import Message
from companion.table import Table
from companion.table.commands import TakeBoard
from companion.table.origin import Origin
from companion.tracking.proposals import Played, Proposal, Puzzled, Trouble
from companion.tracking.tracker import BoardCovered
from companion.vision import NoBoard

Progress = Callable[[float], None]  # is told the share that is done, and may raise to stop the work


@dataclass
class ReplayOutcome:
    saw_board: bool = False
    unreadable: bool = False  # some file was no picture
    board_alone: bool = False  # it showed tiles and no play, so it gives no scores
    problems: list[Message] = field(default_factory=list)
    games: list[tuple[str, float]] = field(default_factory=list)  # each one's id, and its time in a video


def replay_photos(photos: Sequence[Photo], table: Table, progress: Progress) -> ReplayOutcome:
    """Each photo ends a turn. One that cannot be used is skipped, and the next one catches up."""
    run, covered = _Run(table), None
    for number, photo in enumerate(photos, 1):
        try:
            run.note(run.reader.see(photo), photo.name)
            run.take_old_tiles()
            run.outcome.saw_board, covered = True, None
        except (BadPicture, NoBoard) as error:
            run.outcome.unreadable |= isinstance(error, BadPicture)
            skipped = Message("live.skipped", {"name": photo.name, "reason": error.message})
            run.outcome.problems.append(skipped)
            if isinstance(error, BoardCovered):
                covered = skipped
        progress(number / len(photos))
    if any(isinstance(each, Played | Puzzled) for each in run.finish(photos[-1].name)) and covered:
        run.outcome.saw_board = True
        run.outcome.problems.remove(covered)
        run.outcome.problems.append(Message("live.last_photo_covered", {"name": covered.params["name"]}))
    return run.outcome


def replay_video(path: Path, table: Table, progress: Progress, name: str | None = None) -> ReplayOutcome:
    """Each later game in it is a rematch, and the table ends on the first. Messages call the file `name`."""
    with VideoFile(path, name) as video:
        run, time = _Run(table), 0.0
        tracker = run.reader.tracker
        for frame in video.frames(tracker.wants_frame):
            time = frame.time
            run.note(run.reader.see(frame), time)
            run.outcome.saw_board |= tracker.view.corners is not None
            progress(min(1, time / video.duration) if video.duration else 0)
    run.finish(time)
    if not run.outcome.saw_board:
        run.outcome.problems += tracker.view.messages
    if video.cut_short:
        run.outcome.problems.append(video.cut_short)
    return run.outcome


def replay_footage(footage: Footage, table: Table, progress: Progress) -> ReplayOutcome:
    run, time = _Run(table), 0.0
    for number, (observation, photo, hands) in enumerate(footage, 1):
        time = observation.time
        run.note(run.reader.see_saved(observation, photo, hands), time)
        run.outcome.saw_board |= photo is not None
        progress(number / len(footage))
    run.finish(time)
    return run.outcome


class _Run:
    def __init__(self, table: Table) -> None:
        self.reader = BoardReader(table)
        self.outcome = ReplayOutcome()
        self._table = table
        self._old_tiles: Puzzled | None = None
        self._unsolved: list[Message] = []  # in a video, a puzzle that clears up by itself was no problem
        self.outcome.games.append((table.current().id, 0))

    def note(self, proposals: Sequence[Proposal], where: str | float) -> None:
        """`where` is a photo's name, or a time in a video."""
        for each in proposals:
            if not isinstance(each, Puzzled):
                continue
            # What the players do answers the question: they may be clearing the last game away.
            self._old_tiles = each if each.is_underway else None
            self._unsolved = self._unsolved[:1] if each.message else []
            if each.trouble is Trouble.GOING_ON:
                self.take_old_tiles()
            elif each.trouble is Trouble.NEXT_GAME and not isinstance(where, str):
                self.outcome.games.append((self._table.rematch().game_id, where))
            elif each.message and not each.is_underway and each.trouble is not Trouble.PACKING_UP:
                self._note_problem(each.message, where)

    def take_old_tiles(self) -> None:
        """Takes the board as it lay at the start, with no points, if it held tiles."""
        old, self._old_tiles = self._old_tiles, None
        if old:
            self.reader.follow(lambda position: [old])
            self._table.run(TakeBoard())
            self.outcome.problems.append(Message("live.began_underway", {"count": len(old.tiles)}))

    def finish(self, where: str | float) -> list[Proposal]:
        proposals = self.reader.finish()
        self.note(proposals, where)
        self.take_old_tiles()
        self.outcome.problems += self._unsolved
        self._table.resume(self.outcome.games[0][0], Origin())
        game = self._table.current().game
        self.outcome.board_alone = bool(game.board.tiles) and not game.plays
        if self.outcome.board_alone:  # its own answer says this better
            self.outcome.problems = [
                each for each in self.outcome.problems if each.key != "live.began_underway"
            ]
        return proposals

    def _note_problem(self, reason: Message, where: str | float) -> None:
        if isinstance(where, str):
            self.outcome.problems.append(Message("live.in_photo", {"name": where, "reason": reason}))
        elif not self._unsolved:
            self._unsolved = [Message("live.at_time", {"time": clock_time(where), "reason": reason})]
