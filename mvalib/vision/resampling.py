"""Resize an image, or cut boxes out of it at one size."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_whole
from mvalib.vision.images import as_float

STRIP = 1 << 15
MOST_PIXELS = 200_000_000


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
    patches = np.empty((len(corners), *size, *pixels.shape[2:]), np.float32)
    for patch, box in zip(patches, corners + np.hstack([-spare, spare]), strict=True):
        patch[:] = resample(pixels, tuple(box), size)
    return patches


def as_size(size: tuple[int, int], name: str) -> tuple[int, int]:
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
    above, below, down = _neighbours(top, bottom, height, pixels.shape[0])
    before, after, across = _neighbours(left, right, width, pixels.shape[1])
    reach = pixels[:, before[0] : after[-1] + 1]
    before, after = before - before[0], after - before[0]
    if pixels.ndim == 3:
        # Channels are treated as further columns, which keeps the inner loops long.
        before, after = ((3 * side[:, None] + np.arange(3)).ravel() for side in (before, after))
        across = across.repeat(3)
    result = np.empty((height, len(across)), np.float32)
    strip = max(1, STRIP // len(across))
    for start in range(0, height, strip):
        part = slice(start, start + strip)
        rows = reach[below[part]].reshape(len(down[part]), -1)
        _blend(reach[above[part]].reshape(rows.shape), rows, down[part, None])
        # The indices are all in range: "wrap" is merely the fastest mode.
        rows.take(after, 1, result[part], "wrap")
        _blend(rows.take(before, 1, mode="wrap"), result[part], across)
    return result.reshape(*shape, *pixels.shape[2:])


@lru_cache(maxsize=128)
def _neighbours(start: float, stop: float, count: int, size: int) -> tuple[np.ndarray, ...]:
    """For each new pixel along an axis: the old pixels on either side, and the second's share."""
    places = (np.arange(count) + 0.5) * ((stop - start) / count) + (start - 0.5)
    places = np.minimum(np.maximum(places, 0), size - 1)
    lower = places.astype(np.intp)
    return lower, np.minimum(lower + 1, size - 1), (places - lower).astype(np.float32)


def _blend(a: np.ndarray, b: np.ndarray, share: np.ndarray) -> None:
    """b becomes a + share (b - a). That is exact where a = b: HOG would magnify any noise there."""
    b -= a
    b *= share
    b += a
