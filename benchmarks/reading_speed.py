"""The CPU time of reading a photo, on one thread, against that of `cv2.imread`; and each stage's share."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import cv2

from benchmarks.photos import labelled_photos
from companion.capture import load_picture
from companion.vision import Reader

_ROUNDS = 3


def main() -> None:
    photos, reader = labelled_photos(__doc__), Reader()
    cv2.setNumThreads(1)
    reader.read(load_picture(photos[0].path))
    seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def timed(stage: str) -> Iterator[None]:
        started = time.thread_time()
        yield
        seconds[stage] += time.thread_time() - started

    for photo in photos * _ROUNDS:
        with timed("imread"):
            cv2.imread(str(photo.path))
        with timed("load the file"):
            image = load_picture(photo.path)
        with timed("find the grid and survey the squares"):
            board = reader.find(image)
        with timed("turn it upright"):
            board = board.turned(reader.upright_turn(board))
        with timed("read the letters"):
            reader.read_survey(board, photo.tile_set).rows()
    baseline, count = seconds.pop("imread"), len(photos) * _ROUNDS
    total = sum(seconds.values())
    for stage, spent in seconds.items():
        print(f"{stage:38} {1000 * spent / count:5.1f} ms  {spent / total:4.0%}")
    print(f"{1000 * total / count:.1f} ms a photo: {total / baseline:.2f} times cv2.imread")


if __name__ == "__main__":
    main()
