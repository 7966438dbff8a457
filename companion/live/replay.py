"""Runs a recording through the same tracker and table as a live camera, with time taken from the frames."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from companion.capture import BadPicture, VideoFile, load_picture, pictures_in
from companion.table import Table
from companion.tracking import Tracker
from companion.tracking.proposals import Proposal, Puzzled
from companion.vision import NoBoard

Progress = Callable[[float], None]  # is told the share that is done


@dataclass
class ReplayOutcome:
    saw_board: bool = False
    unreadable: bool = False  # some file was no picture
    problems: list[str] = field(default_factory=list)

    def note_puzzles(self, where: str, proposals: list[Proposal]) -> None:
        self.problems += [
            f"{where}: {each.reason}" for each in proposals if isinstance(each, Puzzled) and each.reason
        ]


def replay_folder(folder: Path, table: Table, progress: Progress) -> ReplayOutcome:
    """Each photo ends a turn. One that cannot be used is skipped, and the next one catches up."""
    tracker, outcome, paths = Tracker(), ReplayOutcome(), pictures_in(folder)
    for number, path in enumerate(paths, 1):
        if (position := table.position()) is None:
            break
        try:
            proposals = tracker.see_photo(load_picture(path), position)
        except (BadPicture, NoBoard) as error:
            outcome.unreadable |= isinstance(error, BadPicture)
            outcome.problems.append(f"Skipped {path.name}: {error}")
        else:
            outcome.saw_board = True
            outcome.note_puzzles(path.name, proposals)
            table.apply(proposals, position)
        progress(number / len(paths))
    return outcome


def replay_video(path: Path, table: Table, progress: Progress) -> ReplayOutcome:
    tracker, outcome, position = Tracker(), ReplayOutcome(), table.position()
    with VideoFile(path) as video:
        for frame in video.frames(tracker.wants_frame):
            proposals = tracker.see_frame(frame.image, frame.time, position)
            if proposals and position:
                outcome.note_puzzles(f"At {frame.time:.0f} s", proposals)
                table.apply(proposals, position)
                position = table.position()
            outcome.saw_board |= tracker.view.corners is not None
            if video.duration:
                progress(frame.time / video.duration)
    if position:
        table.apply(tracker.finish(position), position)
    if not outcome.saw_board:
        outcome.problems += tracker.view.advice
    return outcome
