"""Loads an exported network back into PyTorch, so that training can go on from it."""

from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from models.lessons import Lesson

_BATCHES = 8  # over which each layer's outputs are measured
_USUAL_WEIGHT = 0.1  # about the size that training leaves a weight, which the learning rate is chosen for


def restore(lesson: Lesson, path: Path) -> None:
    """The export folded each batch norm into its convolution. Here the two are parted again."""
    net, graph = lesson.net.eval(), onnx.load(path).graph
    stored = {item.name: torch.tensor(onnx.numpy_helper.to_array(item)) for item in graph.initializer}
    net.load_state_dict(stored, strict=False)
    norms = []
    for node in graph.node:
        if node.op_type in ("Conv", "QLinearConv", "MatMul"):
            name = _layer_name(node.name)
            layer, (weight, bias) = net.get_submodule(name), _parameters(node, stored)
            layer.get_parameter("weight").data.copy_(weight)
            if layer.bias is None and bias is not None:
                norm = net.get_submodule(name.removesuffix("0") + "1")
                assert isinstance(norm, nn.BatchNorm2d)
                size = weight.flatten(1).square().mean(dim=1).sqrt().clamp(min=1e-6) / _USUAL_WEIGHT
                layer.get_parameter("weight").data /= size[:, None, None, None]
                norm.weight.data, norm.bias.data = size, bias
                norms.append(norm)
    with torch.no_grad():
        _measure_norms(lesson, norms)
    net.train()


def _layer_name(node_name: str) -> str:
    """From "/body/body.0/body.0.0/Conv" to "body.0.0"."""
    return node_name.split("/")[-2]


def _parameters(node: onnx.NodeProto, stored: dict[str, Tensor]) -> tuple[Tensor, Tensor | None]:
    inputs = [stored.get(name, torch.empty(0)) for name in node.input]
    if node.op_type == "MatMul":
        return inputs[1].T, None
    if node.op_type == "Conv":
        return inputs[1], inputs[2]
    _, input_scale, _, weight, weight_scale, _, _, _, bias = inputs
    return weight * weight_scale[:, None, None, None], bias * input_scale * weight_scale


def _measure_norms(lesson: Lesson, norms: list[nn.BatchNorm2d]) -> None:
    """Gives each norm the mean and variance of its inputs, and leaves what it computes as it is."""
    seen: dict[nn.Module, list[Tensor]] = {norm: [] for norm in norms}
    hooks = [norm.register_forward_pre_hook(lambda at, inputs: seen[at].append(inputs[0])) for norm in norms]
    rng = np.random.default_rng(0)
    for _ in range(_BATCHES):
        lesson.net(lesson.batch(rng)[0])
    for norm, hook in zip(norms, hooks, strict=True):
        hook.remove()
        norm.running_var, norm.running_mean = torch.var_mean(torch.cat(seen[norm]), dim=(0, 2, 3))
        norm.bias += norm.weight * norm.running_mean
        norm.weight *= (norm.running_var + norm.eps).sqrt()
