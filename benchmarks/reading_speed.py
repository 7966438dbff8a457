"""The CPU time of reading a photo, on one thread, against that of `cv2.imread`; and each stage's share."""

import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import cv2

from benchmarks.photos import labelled_photos
from companion.vision import Reader

_ROUNDS = 3
_STAGES = {
    "find": "find the grid and survey the squares",
    "way_evidence": "turn it upright",
    "read_survey": "read the letters",
}


def main() -> None:
    photos, reader = labelled_photos(__doc__), Reader()
    cv2.setNumThreads(1)
    reader.read(photos[0].path, photos[0].tile_set)
    seconds: dict[str, float] = defaultdict(float)

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            started = time.thread_time()
            result = function(*arguments)
            seconds[stage] += time.thread_time() - started
            return result

        return call

    for method, stage in _STAGES.items():
        setattr(reader, method, timed(stage, getattr(reader, method)))
    for photo in photos * _ROUNDS:
        timed("imread", cv2.imread)(str(photo.path))
        timed("all", reader.read)(photo.path, photo.tile_set)
    baseline, total, count = seconds.pop("imread"), seconds.pop("all"), len(photos) * _ROUNDS
    for stage, spent in {"load the file": total - sum(seconds.values()), **seconds}.items():
        print(f"{stage:38} {1000 * spent / count:5.1f} ms  {spent / total:4.0%}")
    print(f"{1000 * total / count:.1f} ms a photo: {total / baseline:.2f} times cv2.imread")


if __name__ == "__main__":
    main()
