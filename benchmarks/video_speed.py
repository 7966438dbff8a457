"""The CPU time of replaying a video, on one thread, against that of decoding it; and a long game's memory."""

import argparse
import resource
import tempfile
import time
from pathlib import Path

import cv2

from companion.afterwards.replay import replay_video
from companion.capture import VideoFile
from companion.records import load_tile_set
from companion.rules import TileSet
from companion.table import Table
from companion.tracking import Tracker

_LONG_GAME = 2 * 3600  # seconds


def _decoding_seconds(path: Path) -> float:
    started = time.process_time()
    video = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    while video.read()[0]:
        pass
    return time.process_time() - started


def _replay_seconds(path: Path, tile_set: TileSet) -> float:
    with Table.in_memory() as table:
        table.new_game(["A", "B"], tile_set)
        started = time.process_time()
        replay_video(path, table, lambda _: None)
        return time.process_time() - started


def _watch_for_two_hours(path: Path, tile_set: TileSet) -> None:
    """One tracker and one table see the video again and again, as a new game each time."""
    tracker, elapsed = Tracker(), 0.0
    with tempfile.TemporaryDirectory() as folder, Table.open(Path(folder)) as table:
        while elapsed < _LONG_GAME:
            table.new_game(["A", "B"], tile_set)
            start, position = elapsed, table.position()
            with VideoFile(path) as video:
                for frame in video.frames(lambda _: True):
                    elapsed = start + frame.time
                    if position and (proposals := tracker.see_frame(frame.image, elapsed, position)):
                        table.apply(proposals, position)
                        position = table.position()
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts it in kilobytes
            print(f"after {elapsed / 60:3.0f} minutes: at most {peak:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("--tiles", default="en")
    parser.add_argument("--memory", action="store_true", help="also watch for two hours of video time")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tile_set = load_tile_set(options.tiles)
    decoding, replaying = _decoding_seconds(options.video), _replay_seconds(options.video, tile_set)
    print(
        f"decoding {decoding:.1f} s, replaying {replaying:.1f} s: {replaying / decoding:.2f} times",
        flush=True,
    )
    if options.memory:
        _watch_for_two_hours(options.video, tile_set)


if __name__ == "__main__":
    main()
