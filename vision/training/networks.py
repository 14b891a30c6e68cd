"""The three networks. `vision.dice.layout` says what their outputs mean."""

import torch
from torch import Tensor, nn

from vision.dice import layout


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, dilation: int = 1) -> nn.Sequential:
    padding = dilation * (kernel - 1) // 2
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _dense(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    hidden_layer = nn.Linear(inputs, hidden, bias=False)
    return nn.Sequential(
        nn.Flatten(), hidden_layer, nn.BatchNorm1d(hidden), nn.ReLU(), nn.Linear(hidden, outputs)
    )


class _Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.layer = _layer(width, width, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        summed: Tensor = features + self.layer(features)
        return summed


def finder() -> nn.Module:
    head = nn.Conv2d(48, 4, 1)
    head.bias = nn.Parameter(torch.tensor([-4.0, 0, 0, 0]))
    return nn.Sequential(
        _layer(3, 16, 2, 4),
        _layer(16, 24, 2),
        _Residual(24),
        _layer(24, 48, 2),
        _Residual(48),
        _Residual(48, dilation=2),
        _layer(48, 48, kernel=1),
        head,
    )


class Pose(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _layer(3, 16, 2, 4), _layer(16, 32, 2), _Residual(32), _layer(32, 64, 2), _Residual(64)
        )
        self.coarse = nn.Sequential(_layer(64, 96, 2), _Residual(96), _Residual(96))
        self.whole = nn.Sequential(
            _layer(96, 128, kernel=1), nn.AvgPool2d(4), _dense(128, 128, layout.DIE_PLACE.stop)
        )
        self.widen = nn.Sequential(_layer(96, 64, kernel=1), nn.Upsample(scale_factor=2))
        self.cells = nn.Sequential(
            _Residual(64), _layer(64, 96, kernel=1), nn.Conv2d(96, layout.CELL_TURNS.stop, 1)
        )

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(crops)
        coarse = self.coarse(fine)
        return self.whole(coarse), self.cells(fine + self.widen(coarse))


def face() -> nn.Module:
    return nn.Sequential(
        _layer(3, 24, 2, 4),
        _Residual(24),
        _layer(24, 56, 2),
        _Residual(56),
        _layer(56, 96, 2),
        _Residual(96),
        _layer(96, 48, kernel=1),
        _dense(48 * 25, 160, layout.FACE_CLASSES),
    )
