"""The photographs that come with scikit-image, and your own."""

from pathlib import Path

import numpy as np
from PIL import ImageOps
from skimage import color, data, util

from mvalib.errors import UserError
from mvalib.vision.arguments import require_whole
from mvalib.vision.images import float_strips, open_image
from mvalib.vision.resampling import resize

# Other functions of `skimage.data` download their image. These work offline.
PHOTOGRAPHS = (
    "astronaut",
    "brick",
    "camera",
    "cat",
    "clock",
    "coffee",
    "coins",
    "grass",
    "gravel",
    "hubble_deep_field",
    "immunohistochemistry",
    "moon",
    "page",
    "rocket",
    "text",
)


def _as_floats(pixels: np.ndarray, colour: bool) -> np.ndarray:
    image = util.img_as_float64(pixels)
    if colour:
        return image if image.ndim == 3 else color.gray2rgb(image)
    return image if image.ndim == 2 else color.rgb2gray(image).clip(0, 1)


def load_photograph(name: str, colour: bool = False) -> np.ndarray:
    """One of `PHOTOGRAPHS`, in [0, 1]: (rows, cols), or (rows, cols, 3) in colour."""
    if name not in PHOTOGRAPHS:
        raise UserError(
            f"There is no photograph {name!r}: choose from {', '.join(PHOTOGRAPHS)}, "
            "or open a file with read_photograph."
        )
    return _as_floats(getattr(data, name)(), colour)


def read_photograph(path: str | Path, longest: int = 800, colour: bool = False) -> np.ndarray:
    """An image file, upright, and shrunk so that no side exceeds `longest` pixels.

    Returns floats in [0, 1]: (rows, cols), or (rows, cols, 3) in colour.
    """
    require_whole(longest=longest)
    with open_image(Path(path).expanduser()) as picture:
        scale = min(1, longest / max(picture.size))
        size = [max(1, round(scale * side)) for side in picture.size]
        # A JPEG can be decoded at down to an eighth of its size, in a fraction of the memory.
        picture.draft(None, (2 * size[0], 2 * size[1]))
        ImageOps.exif_transpose(picture, in_place=True)
        rows, cols = sorted(size, reverse=picture.height > picture.width)
        strips = float_strips(picture, path)
        image = np.concatenate([resize(strip, (len(strip), cols)) for strip in strips])
    return _as_floats(resize(image, (rows, cols)).clip(0, 1), colour)
