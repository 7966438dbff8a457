"""Trains the arm net on made-up thumbnails: `python -m models.arms WORK_FOLDER`."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.assets import WEIGHTS
from companion.tracking.seeing.arms import net_input
from companion.vision.layout import Floats, Image
from models.render.paint import Rng
from models.render.reaching import SIDE, random_pair

_PAIRS, _STEPS, _BATCH, _RATE = 20_000, 9_000, 32, 6e-3


def _conv(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    padding = (dilation * (kernel - 1) + 1 - stride) // 2
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class ArmNet(nn.Module):
    """For each cell: the log odds of an arm, a fingertip and a change, and the way to the shoulder."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = _conv(6, 16, 4, 2)
        self.middle = nn.Sequential(_conv(16, 32, 2, 2), _conv(32, 32))
        self.coarse = nn.Sequential(
            _conv(32, 32, 2, 2), _conv(32, 32), _conv(32, 32, dilation=2), _conv(32, 32)
        )
        self.up = _conv(32, 16)
        self.head = nn.Sequential(_conv(16, 16), nn.Conv2d(16, 5, 1))

    def forward(self, image: Tensor) -> Tensor:
        fine = self.fine(image.permute(0, 3, 1, 2))
        middle = self.middle(fine)
        middle = self.up(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        return self.head(fine + functional.interpolate(middle, scale_factor=2)).permute(0, 2, 3, 1)


def _batch(rng: Rng, pictures: Image, truths: Floats) -> tuple[Tensor, Tensor]:
    chosen = rng.integers(len(pictures), size=_BATCH)
    images, truth = (
        np.stack([net_input(*pair) for pair in pictures[chosen]]),
        truths[chosen].astype(np.float32),
    )
    if rng.random() < 0.5:
        images, truth = images.swapaxes(1, 2), truth.swapaxes(1, 2)[..., [0, 1, 2, 4, 3]]
    for axis, way in ((1, 4), (2, 3)):
        if rng.random() < 0.5:
            images, truth = np.flip(images, axis), np.flip(truth, axis)
            truth[..., way] *= -1
    return torch.from_numpy(images.copy()), torch.from_numpy(truth.copy())


def _losses(answer: Tensor, truth: Tensor) -> Tensor:
    entropy = functional.binary_cross_entropy_with_logits(answer[..., :3], truth[..., :3], reduction="none")
    on_arm = truth[..., 3:].square().sum(-1, keepdim=True)
    way = (
        functional.smooth_l1_loss(answer[..., 3:], truth[..., 3:], reduction="none", beta=0.2) * on_arm
    ).mean()
    return torch.stack([*(entropy.mean((0, 1, 2)) * torch.tensor([1.0, 12.0, 1.5])), 1.5 * way])


def _rendered(rng: Rng, store: Path) -> tuple[Image, Floats]:
    if not store.exists():
        pairs = [random_pair(rng) for _ in range(_PAIRS)]
        truths = np.array([pair.truth for pair in pairs], np.float16)
        np.savez(store, pictures=[(pair.before, pair.now) for pair in pairs], truths=truths)
    with np.load(store) as stored:
        return stored["pictures"], stored["truths"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="keeps the renders and the checkpoint")
    work = parser.parse_args().work
    work.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    pictures, truths = _rendered(np.random.default_rng(0), work / "pairs.npz")
    net = ArmNet().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), _RATE, weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=_STEPS, pct_start=0.1)
    parts, checkpoint = (net, optimiser, schedule), work / "arms.pt"
    for part, state in zip(parts, torch.load(checkpoint) if checkpoint.exists() else (), strict=False):
        part.load_state_dict(state)
    for step in range(schedule.last_epoch, _STEPS):
        images, truth = _batch(np.random.default_rng([1, step]), pictures, truths)
        with torch.autocast("cpu", torch.bfloat16):
            answer = net.train()(images)
        losses = _losses(answer.float(), truth)
        optimiser.zero_grad()
        losses.sum().backward()
        optimiser.step()
        schedule.step()
        if step % 500 == 499:
            print(step + 1, losses.detach().numpy().round(3), flush=True)
            torch.save([part.state_dict() for part in parts], checkpoint)
            _export(net)


def _export(net: ArmNet) -> None:
    torch.onnx.export(
        net.eval(),
        (torch.zeros(1, SIDE, SIDE, 6),),
        str(WEIGHTS / "arms.onnx"),
        input_names=["image"],
        output_names=["cells"],
        dynamic_axes={"image": {1: "height", 2: "width"}},
        opset_version=17,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
