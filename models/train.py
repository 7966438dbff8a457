"""Renders the data and trains the networks from a seed: `python -m models.train WORK_FOLDER`."""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from companion.assets import WEIGHTS
from models import dataset
from models.export import export
from models.lessons import GridLesson, Lesson, LetterLesson, SquareLesson
from models.restore import restore

_LESSONS: dict[str, Callable[[Path], Lesson]] = {
    "grid": GridLesson,
    "squares": SquareLesson,
    "letters": LetterLesson,
}
_STEPS = {"grid": 6_000, "squares": 14_000, "letters": 22_000}
_SHARDS = 32
_REPORT_EVERY = 250  # steps; also how often a checkpoint is written
_WARM_UP = 100  # steps


def _as_matrix(weight: Tensor) -> Tensor:
    """A view of the same numbers, with a row for each output."""
    return (weight.permute(0, 2, 3, 1) if weight.ndim == 4 else weight).view(len(weight), -1)


def _hidden_weights(net: nn.Module) -> list[Tensor]:
    """Those of the layers that feed a batch norm, and so have no bias."""
    layers = [layer for layer in net.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
    return [layer.weight for layer in layers if layer.bias is None]


def train(name: str, options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    lesson, steps = _LESSONS[name](options.work), options.steps or _STEPS[name]
    if options.start_from:
        restore(lesson, options.start_from / f"{name}.onnx")
    net = lesson.net.to(memory_format=torch.channels_last)
    hidden = _hidden_weights(net)
    matrices = [_as_matrix(weight.detach()) for weight in hidden]
    others = [weight for weight in net.parameters() if all(weight is not other for other in hidden)]
    # Muon learns as much as AdamW in far fewer steps, but takes only matrices.
    parts = {
        "net": net,
        "muon": torch.optim.Muon(matrices, weight_decay=0.05, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        "adam": torch.optim.AdamW(others, weight_decay=0.01, betas=(0.9, 0.98), fused=True),
    }
    checkpoint, done = options.work / f"{name}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        for key, part in parts.items():
            part.load_state_dict(saved[key])
        done = saved["step"]
    totals: Counter[str] = Counter()
    for step in range(done + 1, steps + 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=not options.float32):
            losses = lesson.losses(np.random.default_rng([options.seed, step]))
        net.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 2.0)
        for matrix, weight in zip(matrices, hidden, strict=True):
            matrix.grad = _as_matrix(weight.grad)
        for optimiser in (parts["muon"], parts["adam"]):
            # Level, then falling to nothing: a run can be made longer from any checkpoint before the fall.
            optimiser.param_groups[0]["lr"] = options.rate * min(
                step / _WARM_UP, 1, (1 - step / steps) / 0.7 + 0.003
            )
            optimiser.step()
        totals.update({part: loss.item() for part, loss in losses.items()})
        if step % _REPORT_EVERY == 0 or step == steps:
            means = "  ".join(f"{part} {total / _REPORT_EVERY:.4f}" for part, total in totals.items())
            print(f"{name} {step}/{steps}  {means}  {time.process_time():.0f} s of CPU", flush=True)
            totals.clear()
            unfinished = checkpoint.with_suffix(".part")
            torch.save({key: part.state_dict() for key, part in parts.items()} | {"step": step}, unfinished)
            unfinished.replace(checkpoint)
    export(lesson, name, options.work, options.out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="holds the renders and checkpoints; a stopped run resumes")
    parser.add_argument("--nets", nargs="*", choices=_LESSONS, default=list(_LESSONS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--shards", type=int, default=_SHARDS, help=f"of {dataset.SCENES_A_SHARD} scenes each"
    )
    parser.add_argument("--steps", type=int, help="instead of each network's usual number")
    parser.add_argument("--start-from", type=Path, help="a folder of ONNX files, instead of random weights")
    parser.add_argument("--rate", type=float, default=0.005, help="the highest learning rate")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--float32", action="store_true", help="for a processor without bfloat16")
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
