"""Resize an image, or cut boxes out of it at one size."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_whole
from mvalib.vision.images import as_float
from mvalib.vision.memory import STRIP, aligned, aligned_rows, short_buffers

# In one resampled image, and in all the crops of one call.
MOST_PIXELS, MOST_CROPPED = 200_000_000, 2_000_000_000
# From this height on, it pays to look for a quicker way across the columns.
MANY_ROWS = 64


def resize(image: ArrayLike, shape: tuple[int, int]) -> np.ndarray:
    """The image resampled to (height, width), edge to edge. A flat region stays exactly flat.

    Bilinear. To shrink by more than 2, the image is first halved as often as needed, so that fine
    detail is averaged and does not alias.
    """
    pixels = as_float(image)
    return resample(pixels, (0, 0, *pixels.shape[:2]), as_size(shape, "shape"))


def crops(
    image: ArrayLike, boxes: ArrayLike, shape: tuple[int, int], margin: int = 0
) -> np.ndarray:
    """Each box resized to `shape`, with `margin` more pixels of its surroundings on every side.

    boxes : (N, 4) of (top, left, bottom, right). Past the image's border its edge pixels repeat.
    Returns (N, height + 2 margin, width + 2 margin), with a last axis of 3 for colour.
    """
    require_whole(0, margin=margin)
    pixels, corners, (height, width) = as_float(image), as_boxes(boxes), as_size(shape, "shape")
    spare = (corners[:, 2:] - corners[:, :2]) * margin / (height, width)
    size = (height + 2 * margin, width + 2 * margin)
    if len(corners) * math.prod(size) > MOST_CROPPED:
        raise UserError(
            f"{len(corners)} crops of {size[0]}×{size[1]} pixels are too many at once:"
            " check the shape, or cut them in batches."
        )
    patches = np.empty((len(corners), *size, *pixels.shape[2:]), np.float32)
    for patch, box in zip(patches, corners + np.hstack([-spare, spare]), strict=True):
        patch[:] = resample(pixels, tuple(box), size)
    return patches


def as_size(size: tuple[int, int], name: str) -> tuple[int, int]:
    """A checked (height, width). `name` is the argument's, for the message."""
    if np.shape(size) != (2,):
        raise UserError(f"{name} must be (height, width) in pixels, not {size!r}.")
    require_whole(**{f"The height in {name}": size[0], f"The width in {name}": size[1]})
    return int(size[0]), int(size[1])


def as_boxes(boxes: ArrayLike) -> np.ndarray:
    """(N, 4) float64, each box finite and of some area."""
    corners = np.asarray(boxes, float)
    if corners.size == 0:
        return np.empty((0, 4))
    if corners.ndim != 2 or corners.shape[1] != 4:
        raise UserError(f"Boxes have shape (N, 4): top, left, bottom, right; not {corners.shape}.")
    sound = np.isfinite(corners).all(axis=1) & (corners[:, 2:] > corners[:, :2]).all(axis=1)
    if not sound.all():
        bad = int(np.argmin(sound))
        raise UserError(
            f"Box {bad}, {corners[bad].tolist()}, has no area or is not finite:"
            " it needs top < bottom and left < right."
        )
    return corners


@short_buffers
def resample(pixels: np.ndarray, box: tuple[float, ...], shape: tuple[int, int]) -> np.ndarray:
    """One box of a float32 image at the given shape, with no check of the arguments."""
    top, left, bottom, right = box
    height, width = shape
    if height * width > MOST_PIXELS:
        raise UserError(
            f"Resampling would need {height}×{width} pixels: check the size or the box."
        )
    tall, wide = bottom - top > 2 * height, right - left > 2 * width
    if tall or wide:
        larger = resample(
            pixels, box, (2 * height if tall else height, 2 * width if wide else width)
        )
        return resample(larger, (0, 0, *larger.shape[:2]), shape)
    rows, above, below, down = _neighbours(top, bottom, height, len(pixels), 1)
    # Channels are treated as further columns, which keeps the inner loops long.
    channels = pixels[0, 0].size
    columns = left, right, width, pixels.shape[1], channels
    cols, before, after, across = _neighbours(*columns)
    reach = np.ascontiguousarray(pixels[rows, cols]).reshape(rows.stop - rows.start, -1)
    result, span = aligned((height, len(across))), reach.shape[1]
    strip = math.ceil(height / math.ceil(result.size / STRIP))
    memory = aligned_rows(2, strip * max(span, len(across)))
    by_column = _shares_by_column(*columns) if height >= MANY_ROWS else None
    for start in range(0, height, strip):
        part = slice(start, start + strip)
        out = result[part]
        a, b = memory[:, : len(out) * span].reshape(2, -1, span)
        # The indices are all in range: "wrap" is merely the fastest mode.
        reach.take(above[part], 0, a, "wrap")
        reach.take(below[part], 0, b, "wrap")
        b -= a
        _blend(a, b, down[part, None])
        if by_column is None:
            b.take(after, 1, out, "wrap")
            a = b.take(before, 1, memory[0, : out.size].reshape(out.shape), "wrap")
            out -= a
            _blend(a, out, across)
        else:
            # Picking columns is the slowest step, so blend each with the next and pick once.
            np.subtract(b.ravel()[channels:], b.ravel()[:-channels], a.ravel()[:-channels])
            _blend(b, a, by_column)
            a.take(before, 1, out, "wrap")
    return result.reshape(*shape, *pixels.shape[2:])


@lru_cache(maxsize=128)
def _neighbours(
    start: float, stop: float, count: int, size: int, channels: int
) -> tuple[slice, np.ndarray, np.ndarray, np.ndarray]:
    """Where the new pixels along one axis come from.

    Returns the slice of old pixels that is needed; the places in it just before and just after each
    new pixel; and the share of the one after.
    """
    places = (np.arange(count) + 0.5) * ((stop - start) / count) + (start - 0.5)
    places = np.minimum(np.maximum(places, 0), size - 1)
    lower = places.astype(np.intp)
    upper, share = np.minimum(lower + 1, size - 1), (places - lower).astype(np.float32)
    needed = slice(int(lower[0]), int(upper[-1]) + 1)
    before, after = lower - needed.start, upper - needed.start
    if channels > 1:
        before, after = (
            np.add.outer(channels * side, range(channels)).ravel() for side in (before, after)
        )
        share = share.repeat(channels)
    return needed, before, after, share


@lru_cache(maxsize=64)
def _shares_by_column(*columns: Any) -> np.ndarray | None:
    """Each new pixel's share, at the old pixel before it. None if such a pixel serves twice."""
    _, before, after, share = _neighbours(*columns)
    if (before[1:] <= before[:-1]).any():
        return None
    shares = np.zeros(after[-1] + 1, np.float32)
    shares[before] = share
    return shares


def _blend(a: np.ndarray, rise: np.ndarray, share: np.ndarray) -> None:
    """Turn the rise b - a into a + share (b - a).

    Unlike a weighted mean, that is exact where a = b. HOG would magnify any noise there.
    """
    rise *= share
    rise += a
