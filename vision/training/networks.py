"""The three networks. `vision.dice.layout` says what their outputs mean."""

import torch
from torch import Tensor, nn

from vision.dice import layout


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, dilation: int = 1) -> nn.Sequential:
    padding = dilation * (kernel - 1) // 2
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _dense(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    hidden_layer = nn.Linear(inputs, hidden, bias=False)
    return nn.Sequential(
        nn.Flatten(), hidden_layer, nn.BatchNorm1d(hidden), nn.ReLU(), nn.Linear(hidden, outputs)
    )


class Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.layer = layer(width, width, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        summed: Tensor = features + self.layer(features)
        return summed


def finder() -> nn.Module:
    head = nn.Conv2d(48, 4, 1)
    head.bias = nn.Parameter(torch.tensor([-4.0, 0, 0, 0]))
    return nn.Sequential(
        layer(3, 16, 2, 4),
        layer(16, 24, 2),
        Residual(24),
        layer(24, 48, 2),
        Residual(48),
        Residual(48, dilation=2),
        layer(48, 48, kernel=1),
        head,
    )


class Pose(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            layer(3, 16, 2, 4), layer(16, 32, 2), Residual(32), layer(32, 64, 2), Residual(64)
        )
        self.coarse = nn.Sequential(layer(64, 96, 2), Residual(96), Residual(96))
        self.whole = nn.Sequential(
            layer(96, 128, kernel=1), nn.AvgPool2d(4), _dense(128, 128, layout.DIE_PLACE.stop)
        )
        self.widen = nn.Sequential(layer(96, 64, kernel=1), nn.Upsample(scale_factor=2))
        self.cells = nn.Sequential(
            Residual(64), layer(64, 96, kernel=1), nn.Conv2d(96, layout.CELL_TURNS.stop, 1)
        )

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(crops)
        coarse = self.coarse(fine)
        return self.whole(coarse), self.cells(fine + self.widen(coarse))


def face() -> nn.Module:
    return nn.Sequential(
        layer(3, 24, 2, 4),
        Residual(24),
        layer(24, 56, 2),
        Residual(56),
        layer(56, 96, 2),
        Residual(96),
        layer(96, 48, kernel=1),
        _dense(48 * 25, 160, layout.FACE_CLASSES),
    )
