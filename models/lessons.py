"""For each network: how a batch is drawn from the shards and varied, and the loss on it."""

from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.vision import layout
from companion.vision.layout import Floats, Image, Kind
from models import dataset, nets
from models.dataset import IGNORED
from models.render.paint import Rng, chance

Losses = dict[str, Tensor]


class Lesson(Protocol):
    net: nn.Module
    example: Tensor  # an input, for the export
    outputs: tuple[str, ...]

    def batch(self, rng: Rng) -> list[Tensor]:
        """The net's input, and then the truths about it."""

    def losses(self, rng: Rng) -> Losses: ...


def _recoloured(rng: Rng, image: Image) -> Floats:
    """Another edition's colours, for the price of a matrix."""
    mix = np.eye(3)[rng.permutation(3)] if chance(rng, 0.2) else np.eye(3)
    saturation = rng.uniform(0.55, 1.3)
    mix = (saturation * mix + (1 - saturation) / 3 + rng.normal(0, 0.03, (3, 3))) * rng.uniform(0.7, 1.1)
    offset = np.full((3, 1), rng.uniform(-12, 15))
    return layout.colour_input(cv2.transform(np.ascontiguousarray(image), np.hstack([mix, offset])))


def _dimmed(rng: Rng, image: Image) -> Image:
    """Now and then, a webcam in a dark room."""
    if not chance(rng, 0.15):
        return image
    noise = rng.standard_normal(image.shape, np.float32) * rng.uniform(1, 4.5)
    return np.asarray((image * np.float32(rng.uniform(0.2, 0.7)) + noise).clip(0, 255), np.uint8)


class GridLesson:
    outputs: tuple[str, ...] = ("centres", "kinds")
    _BATCH = 16

    def __init__(self, data: Path) -> None:
        self.net: nn.Module = nets.GridNet()
        self.example = torch.zeros(1, 64, 64, 3)
        self._images, self._truths = dataset.load(data, "grid_image"), dataset.load(data, "grid_truth")

    def _draw(self, rng: Rng) -> tuple[Floats, Floats, Floats]:
        index, side = rng.integers(len(self._images)), dataset.GRID_PATCH
        image, truth = self._images[index], self._truths[index].copy()
        if chance(rng, 0.5):
            image, truth[:, 0] = cv2.flip(image, 1), side - 1 - truth[:, 0]
        if chance(rng, 0.5):
            image, truth[:, 1] = cv2.flip(image, 0), side - 1 - truth[:, 1]
        if chance(rng, 0.5):
            image, truth[:, :2] = cv2.transpose(image), truth[:, 1::-1].copy()
        truth = truth[
            (np.abs(truth[:, :2] - side / 2) < side / 2 + 3).all(axis=1) & (truth[:, 3] != Kind.HIDDEN)
        ]
        cells = (np.arange(side // layout.HEAT_STRIDE, dtype=np.float32) + 0.5) * layout.HEAT_STRIDE - 0.5
        sigma = np.maximum(0.14 * truth[:, 2:3], 1.4)
        across, down = (np.exp(-np.minimum(((cells - truth[:, [k]]) / sigma) ** 2 / 2, 20)) for k in (0, 1))
        kinds = np.full((side // layout.KIND_STRIDE,) * 2, IGNORED)
        col, row = ((truth[:, :2] + 0.5) // layout.KIND_STRIDE).astype(int).clip(0, len(kinds) - 1).T
        kinds[row, col] = np.minimum(truth[:, 3], Kind.TILE)
        return _recoloured(rng, _dimmed(rng, image)), np.minimum(down.T @ across, 1), kinds

    def batch(self, rng: Rng) -> list[Tensor]:
        return _stacked([self._draw(rng) for _ in range(self._BATCH)])

    def losses(self, rng: Rng) -> Losses:
        images, heat, kinds = self.batch(rng)
        centres, guessed = self.net(images)
        return {
            "centres": 10 * functional.binary_cross_entropy_with_logits(centres, heat),
            "kinds": 0.5 * functional.cross_entropy(guessed, kinds),
        }


class SquareLesson:
    outputs: tuple[str, ...] = ("kinds", "offsets", "first_guess")
    _BATCH = 12
    _WINDOW = 10  # squares; a part of each of many boards teaches more than the whole of a few

    def __init__(self, data: Path) -> None:
        self.net: nn.Module = nets.SquareNet()
        side = layout.SPAN * layout.SQUARE_NET_PIXELS
        self.example = torch.zeros(1, side, side, 3)
        self._boards = [dataset.load(data, f"board_{name}") for name in ("image", "kinds", "offsets")]

    def _draw(self, rng: Rng) -> tuple[Floats, Floats, Floats]:
        index, pixels = rng.integers(len(self._boards[0])), layout.SQUARE_NET_PIXELS
        image, kinds, offsets = (part[index] for part in self._boards)
        top, left = rng.integers(0, layout.SPAN - self._WINDOW + 1, 2)
        window = np.s_[top : top + self._WINDOW, left : left + self._WINDOW]
        kinds, offsets = kinds[window], offsets[window]
        image = image[top * pixels :, left * pixels :][: self._WINDOW * pixels, : self._WINDOW * pixels]
        if chance(rng, 0.5):
            image, kinds, offsets = cv2.flip(image, 1), kinds[:, ::-1], offsets[:, ::-1] * [-1, 1, -1, 1]
        if chance(rng, 0.5):
            image, kinds, offsets = cv2.flip(image, 0), kinds[::-1], offsets[::-1] * [1, -1, 1, -1]
        if chance(rng, 0.5):
            image, kinds, offsets = (
                cv2.transpose(image),
                kinds.swapaxes(0, 1),
                offsets.swapaxes(0, 1)[..., [1, 0, 3, 2]],
            )
        truths = kinds.transpose(2, 0, 1), offsets.transpose(2, 0, 1).astype(np.float32)
        return _recoloured(rng, _dimmed(rng, image)), *truths

    def batch(self, rng: Rng) -> list[Tensor]:
        return _stacked([self._draw(rng) for _ in range(self._BATCH)])

    def losses(self, rng: Rng) -> Losses:
        images, kinds, offsets = self.batch(rng)
        guessed, shifts, first_guess = self.net(images)
        misses = functional.smooth_l1_loss(shifts, offsets.nan_to_num(), reduction="none", beta=0.04)
        on_board = ~kinds[:, Kind.HIDDEN :].any(dim=1, keepdim=True) & ~offsets[:, :1].isnan()
        on_tile = ~kinds[:, [Kind.PLAIN, Kind.PREMIUM, Kind.HIDDEN, Kind.OFF_BOARD]].any(dim=1, keepdim=True)
        return {
            "kinds": _kind_loss(guessed, kinds),
            "first_guess": 0.3 * _kind_loss(first_guess, kinds),
            "centres": (misses[:, :2] * on_board).sum() / (on_board.sum() + 1),
            "faces": (misses[:, 2:] * on_tile).sum() / (on_tile.sum() + 1),
        }


class LetterLesson:
    outputs: tuple[str, ...] = ("letter", "value", "lie")
    _BATCH = 192
    _SHIFT = 0.045  # squares: the spread of the square net's error in a face's centre

    def __init__(self, data: Path) -> None:
        self.net: nn.Module = nets.LetterNet()
        self.example = torch.zeros(2, layout.CROP_PIXELS, layout.CROP_PIXELS)
        self._images, self._truths = dataset.load(data, "letter_image"), dataset.load(data, "letter_truth")

    def _poses(self, rng: Rng, ways: Floats) -> Floats:
        """For each crop, the affine map from its pixels to its patch's."""
        count, step = len(ways), layout.CROP_SQUARES * layout.FLAT_PIXELS / layout.CROP_PIXELS
        angle = np.radians(
            rng.normal(0, 3, count) * np.where(rng.random(count) < 0.08, 3, 1) - 90 * (ways % 4)
        )
        cos, sin = np.cos(angle), np.sin(angle)
        linear = np.stack([cos, -sin, sin, cos], axis=1).reshape(-1, 2, 2)
        linear[ways >= 4] = linear[ways >= 4][..., ::-1]
        linear = linear @ (np.eye(2) + rng.normal(0, 0.03, (count, 2, 2)))
        linear *= step * np.exp(rng.normal(0, 0.05, (count, 1, 1)))
        slip = rng.normal(0, self._SHIFT * layout.FLAT_PIXELS, (count, 2))
        slip[rng.random(count) < 0.15] *= 2
        origin = (dataset.LETTER_PATCH - 1) / 2 + slip - linear.sum(axis=2) * (layout.CROP_PIXELS - 1) / 2
        return np.concatenate([linear, origin[..., None]], axis=2)

    def batch(self, rng: Rng) -> list[Tensor]:
        chosen = rng.integers(len(self._images), size=self._BATCH)
        ways = rng.choice(layout.WAYS, self._BATCH, p=layout.WAY_SHARES)
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (layout.CROP_PIXELS,) * 2
        crops = np.array(
            [
                cv2.warpAffine(self._images[index], pose, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
                for index, pose in zip(chosen, self._poses(rng, ways), strict=True)
            ],
            np.float32,
        )
        dim, negative = crops[: self._BATCH // 8], crops[-self._BATCH // 8 :]
        dim *= rng.uniform(0.3, 0.9, (len(dim), 1, 1))
        dim += rng.standard_normal(dim.shape, np.float32) * rng.uniform(0, 3, (len(dim), 1, 1))
        negative *= -1
        return [torch.from_numpy(part) for part in (crops, ways, *self._truths[chosen].T.copy())]

    def losses(self, rng: Rng) -> Losses:
        crops, ways, letters, values, corners = self.batch(rng)
        letter, value, lie = self.net(crops)
        lettered = (letters != layout.BLANK_CLASS) & (letters != layout.NO_TILE_CLASS)
        askew = lettered & (ways > 0)
        values[(letters == layout.NO_TILE_CLASS) | (ways > 0)] = IGNORED
        letters[askew] = IGNORED
        lies = torch.where(lettered, corners * layout.WAYS + ways, IGNORED)
        # A turned tile is some letter, though not which. Left untaught, it would pass for a blank.
        any_letter = letter[askew].float().log_softmax(dim=1)[:, : layout.BLANK_CLASS].logsumexp(dim=1)
        return {
            "lettered": -any_letter.sum() / self._BATCH,
            "letter": functional.cross_entropy(letter, letters, label_smoothing=0.002),
            "value": 0.25 * functional.cross_entropy(value, values),
            "lie": 0.4 * functional.cross_entropy(lie, lies),
        }


def _kind_loss(logits: Tensor, right: Tensor) -> Tensor:
    """More than one kind may be right."""
    return -logits.float().log_softmax(dim=1).masked_fill(~right, -1e4).logsumexp(dim=1).mean()


def _stacked(examples: list[tuple[Floats, Floats, Floats]]) -> list[Tensor]:
    return [torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True)]
