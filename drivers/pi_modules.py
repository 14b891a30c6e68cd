"""Raspberry Pi's camera modules: their lenses, and the sensor modes that see the whole view."""

import math
from dataclasses import dataclass
from typing import Any

Size = tuple[int, int]


@dataclass(frozen=True)
class Module:
    sizes: tuple[Size, ...]
    """Of the modes that do not crop, smallest first."""
    bit_depth: int
    fov_deg: float | None = None
    """Horizontal. None where the model does not say which lens it has."""

    def mode_for(self, least_width: int) -> Size:
        return next((size for size in self.sizes if size[0] >= least_width), self.sizes[-1])

    def fov_deg_at(self, size: Size) -> float | None:
        """A picture of a narrower shape than the sensor's loses its sides."""
        if self.fov_deg is None:
            return None
        share = min(1.0, size[0] / size[1] * self.sizes[-1][1] / self.sizes[-1][0])
        return round(2 * math.degrees(math.atan(share * math.tan(math.radians(self.fov_deg / 2)))), 1)


_MODULE_3 = ((2304, 1296), (4608, 2592))
MODULES = {
    "ov5647": Module(((1296, 972), (2592, 1944)), 10, 53.5),
    "imx219": Module(((1640, 1232), (3280, 2464)), 10, 62.2),
    "imx708": Module(_MODULE_3, 10, 66.0),
    "imx708_wide": Module(_MODULE_3, 10, 102.0),
}


def identify(camera: Any) -> Module:
    """`camera` is a Picamera2 that is not yet configured."""
    if known := MODULES.get(camera.camera_properties["Model"].removesuffix("_noir")):
        return known
    # This allocates buffers for each mode in turn: some 60 MB for the largest of a 12-megapixel sensor.
    modes = camera.sensor_modes

    def view(mode: dict[str, Any]) -> int:
        return int(mode["crop_limits"][2] * mode["crop_limits"][3])

    whole = [mode for mode in modes if view(mode) >= 0.95 * max(map(view, modes))]
    return Module(tuple(sorted({mode["size"] for mode in whole})), max(mode["bit_depth"] for mode in whole))
