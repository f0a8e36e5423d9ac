"""Resize an image, or cut boxes out of it at one size."""

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_whole
from mvalib.vision.images import as_float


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
    # Only the columns in reach go through the pass over rows.
    first = min(max(int(left) - 1, 0), pixels.shape[1] - 1)
    last = max(int(right) + 2, first + 1)
    rows = _along(pixels[:, first:last], 0, top, bottom, shape[0])
    return _along(rows, 1, left - first, right - first, shape[1])


def _along(pixels: np.ndarray, axis: int, start: float, stop: float, count: int) -> np.ndarray:
    if stop - start > 2 * count:
        return _along(_along(pixels, axis, start, stop, 2 * count), axis, 0, 2 * count, count)
    last = pixels.shape[axis] - 1
    places = (np.arange(count) + 0.5) * ((stop - start) / count) + (start - 0.5)
    places = np.minimum(np.maximum(places, 0), last)
    lower = places.astype(np.intp)
    share = (places - lower).astype(np.float32).reshape(-1, *[1] * (pixels.ndim - axis - 1))
    if axis == 0:
        below, above = pixels[lower], pixels[np.minimum(lower + 1, last)]
    else:
        below, above = pixels.take(lower, 1, mode="clip"), pixels.take(lower + 1, 1, mode="clip")
    # a + t (b - a) is exact where a = b. Rounding noise there would be normalised up to full size.
    above -= below
    above *= share
    above += below
    return above
