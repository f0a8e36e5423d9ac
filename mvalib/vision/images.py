"""Bring any ordinary image, from an array or a file, into the one form that the engines use."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageOps, UnidentifiedImageError

from mvalib.errors import UserError

LUMA = np.array([0.2125, 0.7154, 0.0721], np.float32)
# The engines square and sum intensities in float32, which ends near 3e38.
LARGEST_VALUE = 1e12
_PIXELS_AT_ONCE = 1 << 20
STRIP = 1 << 15


def as_float(image: ArrayLike | Image.Image) -> np.ndarray:
    """The image as float32, (H, W) if grey and (H, W, 3) if colour. It may share its memory.

    image : (H, W), or (H, W, C) with C = 1 grey, 2 grey and alpha, 3 RGB or 4 RGBA.

    uint8 is divided by 255, uint16 by 65535, and bool becomes 0 or 1. Floats keep their values;
    the engines' default thresholds suppose that 0 is black and 1 is white. Transparent pixels are
    laid over white.
    """
    return _floats(_checked(image))


def as_grey(image: ArrayLike) -> np.ndarray:
    """The image as (H, W) float32. Colour becomes 0.2125 R + 0.7154 G + 0.0721 B."""
    pixels = _checked(image)
    if pixels.ndim == 2 or pixels.shape[-1] < 3:
        return _floats(pixels)
    grey = np.empty(pixels.shape[:2], np.float32)
    strip = max(1, STRIP // len(grey[0]))
    for top in range(0, len(grey), strip):
        red, green, blue = _floats(pixels[top : top + strip]).transpose(2, 0, 1).copy()
        # Written as differences, so that equal channels give back exactly their own value.
        grey[top : top + strip] = green + LUMA[0] * (red - green) + LUMA[2] * (blue - green)
    return grey


def read_image(path: str | PathLike[str]) -> np.ndarray:
    """The picture in a file, upright, as `as_float` gives it.

    EXIF rotation, palettes, transparency and CMYK are resolved. Grey files keep all of their 16
    bits; of 16-bit colour, Pillow reads the upper 8.
    """
    with open_image(path) as picture:
        return as_float(picture)


@contextmanager
def open_image(path: str | PathLike[str]) -> Iterator[Image.Image]:
    """The picture in a file, of which only the header is read yet. A bad file raises UserError."""
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            # Given a name, Pillow maps an uncompressed TIFF, and scrambles it if it is turned.
            open(path, "rb") as file,
            Image.open(file) as picture,
        ):
            yield picture
    except FileNotFoundError:
        raise UserError(f"There is no file {path}.") from None
    except UnidentifiedImageError:
        raise UserError(
            f"Cannot read {path} as an image: it is damaged, or in a format such as an iPhone's "
            "HEIC. Export it as JPEG or PNG."
        ) from None
    except Image.DecompressionBombError:
        most = 2 * (Image.MAX_IMAGE_PIXELS or 0)
        raise UserError(f"{path} has more than {most:,} pixels: export a smaller copy.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise UserError(f"Cannot read {path} as an image ({error}): export it again.") from None


def float_strips(picture: Image.Image, path: str | PathLike[str]) -> Iterator[np.ndarray]:
    """The picture opened from `path`, in strips from the top, as floats between 0 and 1.

    A large picture would take gigabytes as floats. `picture` itself is turned upright.
    """
    ImageOps.exif_transpose(picture, in_place=True)
    rows = max(1, _PIXELS_AT_ONCE // picture.width)
    for top in range(0, picture.height, rows):
        strip = as_float(picture.crop((0, top, picture.width, min(top + rows, picture.height))))
        if picture.mode == "F" and not -0.5 < strip.min() <= strip.max() < 1.5:
            least, most = picture.getextrema()
            raise UserError(
                f"{path} holds floats from {least:g} to "
                f"{most:g}: scale them to between 0 and 1, or save it with 8 bits."
            )
        yield strip.clip(0, 1, out=strip)


def _checked(image: ArrayLike | Image.Image) -> np.ndarray:
    if isinstance(image, str | PathLike):
        raise UserError(f"Expected an image, not a file name: use read_image({str(image)!r}).")
    pixels = _from_pillow(image) if isinstance(image, Image.Image) else _as_array(image)
    if not (pixels.ndim == 2 or (pixels.ndim == 3 and 1 <= pixels.shape[2] <= 4)):
        raise UserError(
            f"An image has shape (H, W), or (H, W, C) with 1 to 4 channels, not {pixels.shape}."
        )
    if pixels.size == 0:
        raise UserError(f"The image has no pixels: its shape is {pixels.shape}.")
    return pixels


def _floats(pixels: np.ndarray) -> np.ndarray:
    pixels = _scaled(pixels)
    if pixels.ndim == 2:
        return pixels
    if pixels.shape[2] in (2, 4):
        alpha = pixels[..., -1:]
        if alpha.min() < 0 or alpha.max() > 1:
            raise UserError("The alpha channel of a float image must lie between 0 and 1.")
        pixels = pixels[..., :-1] * alpha + (1 - alpha)
    return np.ascontiguousarray(pixels[..., 0]) if pixels.shape[2] == 1 else pixels


def _as_array(image: ArrayLike) -> np.ndarray:
    try:
        return np.asarray(image)
    except ValueError:
        raise UserError("The rows of an image must all have the same length.") from None


def _from_pillow(picture: Image.Image) -> np.ndarray:
    picture = ImageOps.exif_transpose(picture)
    if picture.mode == "F" or picture.mode.startswith("I"):
        pixels = np.array(picture)
        # Pillow opens some 16-bit formats, such as PGM, as 32-bit integers.
        if picture.mode == "I" and pixels.min() >= 0 and pixels.max() <= 65535:
            return pixels.astype(np.uint16)
        return pixels
    mode = "L" if picture.mode in ("1", "L", "LA") else "RGB"
    return np.asarray(picture.convert(mode + "A" if picture.has_transparency_data else mode))


def _scaled(pixels: np.ndarray) -> np.ndarray:
    kind = pixels.dtype.kind
    if kind == "u" and pixels.itemsize <= 2:
        return np.divide(pixels, np.iinfo(pixels.dtype).max, dtype=np.float32, order="C")
    if kind not in "fb":
        raise UserError(
            f"An image of type {pixels.dtype} has no agreed value for white: convert it to uint8,"
            " to uint16, or to floats between 0 and 1."
        )
    if not (float(pixels.min()) >= -LARGEST_VALUE and float(pixels.max()) <= LARGEST_VALUE):
        raise UserError(f"The image holds NaN, infinity or values beyond ±{LARGEST_VALUE:g}.")
    return np.ascontiguousarray(pixels, np.float32)
