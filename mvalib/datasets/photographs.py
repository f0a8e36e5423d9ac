"""The photographs that come with scikit-image, and your own."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from skimage import color, data, util

from mvalib.errors import UserError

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
    if longest < 1:
        raise UserError(f"longest is {longest}: give a number of pixels, such as 800.")
    try:
        with Image.open(Path(path).expanduser()) as file:
            picture = ImageOps.exif_transpose(file)  # phones store a rotation beside the pixels
            if picture.mode.startswith("I;16"):  # `convert` would clip these at 255
                picture = Image.fromarray(util.img_as_ubyte(np.asarray(picture, np.uint16)))
            picture = picture.convert("RGB")
    except FileNotFoundError:
        raise UserError(f"There is no file {path}: paths start from {Path.cwd()}.") from None
    except (OSError, Image.DecompressionBombError):
        raise UserError(f"{path} cannot be read as an image: export it as JPEG or PNG.") from None
    picture.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    return _as_floats(np.asarray(picture), colour)
