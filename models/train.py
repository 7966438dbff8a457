"""Renders the data and trains the networks from a seed: `python -m models.train WORK_FOLDER`."""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch

from companion.assets import WEIGHTS
from models import dataset
from models.lessons import GridLesson, Lesson, LetterLesson, SquareLesson

_LESSONS: dict[str, Callable[[Path], Lesson]] = {
    "grid": GridLesson,
    "squares": SquareLesson,
    "letters": LetterLesson,
}
_STEPS = {"grid": 10_000, "squares": 15_000, "letters": 36_000}
_RATES = {"grid": 0.006, "squares": 0.004, "letters": 0.004}  # the highest learning rates
_SHARDS = 53
_REPORT_EVERY = 250  # steps; also how often a checkpoint is written
_WARM_UP = 100  # steps


def _export(lesson: Lesson, name: str, path: Path) -> None:
    free_axes = {"grid": {1: "height", 2: "width"}, "letters": {0: "crops"}}.get(name, {})
    unfinished = path.with_suffix(".part")
    torch.onnx.export(
        lesson.net.eval(),
        (lesson.example,),
        str(unfinished),
        input_names=["image"],
        output_names=list(lesson.outputs),
        dynamic_axes={"image": free_axes},
        opset_version=17,
        dynamo=False,
    )
    unfinished.replace(path)
    lesson.net.train()


def train(name: str, options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    lesson, steps = _LESSONS[name](options.work), options.steps or _STEPS[name]
    net = lesson.net.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.03, betas=(0.9, 0.98), fused=True)
    checkpoint, done = options.work / f"{name}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        net.load_state_dict(saved["net"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
    totals: Counter[str] = Counter()
    for step in range(done + 1, steps + 1):
        # Level, then falling to nothing: a run can be made longer from any checkpoint before the fall.
        optimiser.param_groups[0]["lr"] = _RATES[name] * min(
            step / _WARM_UP, 1, (1 - step / steps) / 0.6 + 0.003
        )
        losses = lesson.losses(np.random.default_rng([options.seed, step]))
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 2.0)
        optimiser.step()
        totals.update({part: loss.item() for part, loss in losses.items()})
        if step % _REPORT_EVERY == 0 or step == steps:
            means = "  ".join(f"{part} {total / _REPORT_EVERY:.4f}" for part, total in totals.items())
            print(f"{name} {step}/{steps}  {means}  {time.process_time():.0f} s of CPU", flush=True)
            totals.clear()
            torch.save(
                {"net": net.state_dict(), "optimiser": optimiser.state_dict(), "step": step}, checkpoint
            )
            _export(lesson, name, options.work / f"{name}.onnx")
    _export(lesson, name, options.out / f"{name}.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="holds the renders and checkpoints; a stopped run resumes")
    parser.add_argument("--nets", nargs="*", choices=_LESSONS, default=list(_LESSONS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--shards", type=int, default=_SHARDS, help=f"of {dataset.SCENES_A_SHARD} scenes each"
    )
    parser.add_argument("--steps", type=int, help="instead of each network's usual number")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    for number in range(options.shards):
        if not dataset.shard_path(options.work, number).exists():
            print(f"rendering shard {number + 1} of {options.shards}", flush=True)
            dataset.write_shard(options.work, options.seed, number)
    for name in options.nets:
        train(name, options)


if __name__ == "__main__":
    main()
