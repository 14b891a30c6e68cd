"""Turns an exported network back into one that can be trained further."""

from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from vision.training.fitting import COURSES

# About the length that training leaves a filter with. The optimiser's steps are sized for it.
_FILTER_NORM = 2.0


def _part_again(bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor], scale: Tensor) -> None:
    """Gives the batch norm the scale and shift that export folded into the convolution before it."""
    mean, variance = inputs[0].mean((0, 2, 3)), inputs[0].var((0, 2, 3))
    norm.running_mean, norm.running_var = mean, variance
    norm.weight.data, norm.bias.data = scale * (variance + norm.eps).sqrt(), scale * mean + bias


def unfold(name: str, exported: Path, data: object, result: Path) -> None:
    course, graph = COURSES[name], onnx.load(exported).graph
    stored = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    network = course.build().eval()
    for key, fresh in network.state_dict().items():
        # Classes that were added since the export start as the mean of the others, which is unlikely.
        if key in stored and fresh.shape != stored[key].shape:
            stored[key] = torch.cat([stored[key], stored[key].mean(0).expand_as(fresh[len(stored[key]) :])])
    network.load_state_dict(stored, strict=False)
    # Export keeps the layers' order, and renames only those that it changed.
    folded = [node for node in graph.node if node.op_type in ("Conv", "MatMul") and "::" in node.input[1]]
    layers = list(network.modules())
    hidden = [i for i, m in enumerate(layers) if isinstance(m, nn.Conv2d | nn.Linear) and m.bias is None]
    for index, node in zip(hidden, folded, strict=True):
        weight = stored[node.input[1]]
        if node.op_type == "MatMul":
            layers[index].weight.data = weight.T.contiguous()
            continue
        scale = weight.flatten(1).norm(dim=1) / _FILTER_NORM + 1e-12
        layers[index].weight.data = weight / scale[:, None, None, None]
        layers[index + 1].register_forward_pre_hook(partial(_part_again, stored[node.input[2]], scale=scale))
    pictures = next(course.batches(data, 8 * course.batch_size, np.random.default_rng(0)))[0]
    with torch.no_grad():
        network(torch.from_numpy(pictures))
    torch.save(network.state_dict(), result)
