"""Picture files."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.errors import VisionError
from vision.readings import Picture

MOST_MEGAPIXELS = 64


def load_picture(path: Path) -> Picture:
    """Turned as its EXIF tag asks. The size is checked from the header, before any pixel is decoded."""
    too_large = VisionError(f"{path} has more than {MOST_MEGAPIXELS} megapixels. Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):
                # Pillow would clip 16-bit grey to white.
                upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
            return np.array(np.asarray(upright.convert("RGB"))[:, :, ::-1], order="C")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise VisionError(f"{path} is not a picture. Use JPEG or PNG.") from error
    except (OSError, SyntaxError, ValueError) as error:
        if reason := getattr(error, "strerror", None):
            raise VisionError(f"Cannot read {path}: {reason}. Give the path of a picture file.") from error
        raise VisionError(f"{path} is damaged or cut short. Copy or take the picture again.") from error
