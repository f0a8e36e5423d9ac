"""Separable convolution as products with a small banded matrix.

Multiplying by the band's zeros wastes arithmetic, but BLAS is so much faster than a loop over taps
that it wins at every kernel size.
"""

import numpy as np
from numpy.lib.stride_tricks import as_strided

from mvalib.errors import UserError

# Each product yields this many rows, or columns, of the result.
BLOCK = 16
# The two passes take turns on strips of about this many pixels, which stay in the cache.
STRIP = 1 << 18
LARGEST_SIGMA = 1000


def gaussian_taps(sigma: float, radius: int) -> tuple[np.ndarray, np.ndarray]:
    """The offsets -radius..radius, and exp(-x² / 2σ²) at each."""
    if sigma > LARGEST_SIGMA:
        raise UserError(
            f"σ = {sigma:g} pixels is beyond {LARGEST_SIGMA}: shrink the image instead."
        )
    offsets = np.arange(-radius, radius + 1)
    return offsets, np.exp(-0.5 * (offsets / sigma) ** 2)


def convolve(
    pixels: np.ndarray, down: np.ndarray, across: np.ndarray, out: np.ndarray | None = None
) -> np.ndarray:
    """(H, W) float32 convolved with outer(down, across), the border mirrored as d c b a | a b c d.

    The two kernels have the same odd length, and are both real or both complex.
    """
    height, width = pixels.shape
    radius = len(down) // 2
    dtype = np.complex64 if np.iscomplexobj(down) else np.float32
    if out is None:
        out = np.empty((height, width), dtype)
    vertical, horizontal = _band(down, dtype), np.ascontiguousarray(_band(across, dtype).T)
    if dtype is np.complex64:
        # The image is real, so its pass needs only real products: each row of the band becomes two.
        vertical = np.concatenate([vertical.real, vertical.imag])
    wide = -(-width // BLOCK) * BLOCK
    strip = min(max(4, STRIP // (width * BLOCK)), -(-height // BLOCK)) * BLOCK
    middle = np.empty((strip, wide + 2 * radius), dtype)
    spare = np.empty((strip, wide), dtype)
    margins = np.r_[-radius:0, width : wide + radius]
    mirrored = _mirror(margins, width) + radius
    for top in range(0, height, strip):
        count = min(strip, height - top)
        tall = -(-count // BLOCK) * BLOCK
        first, last = top - radius, top + tall + radius
        inside = first >= 0 and last <= height
        source = pixels[first:last] if inside else pixels[_mirror(np.arange(first, last), height)]
        blocks = _blocks(source, 0, BLOCK + 2 * radius)
        target = middle[:tall].reshape(len(blocks), BLOCK, -1)[:, :, radius : radius + width]
        if dtype is np.complex64:
            target.real, target.imag = np.split(vertical @ blocks, 2, axis=1)
        else:
            np.matmul(vertical, blocks, out=target)
        middle[:count, margins + radius] = middle[:count, mirrored]
        result = out[top : top + count] if wide == width else spare[:count]
        blocks = _blocks(middle[:count], 1, BLOCK + 2 * radius)
        np.matmul(blocks, horizontal, out=_blocks(result, 1, BLOCK))
        if wide != width:
            out[top : top + count] = result[:, :width]
    return out


def _band(taps: np.ndarray, dtype: type) -> np.ndarray:
    """(BLOCK, BLOCK + len(taps) - 1): each row is the flipped kernel, one place further right."""
    rows: np.ndarray = np.zeros((BLOCK, BLOCK + len(taps)), dtype)
    rows[:, : len(taps)] = taps[::-1]
    return rows.ravel()[:-BLOCK].reshape(BLOCK, -1)


def _mirror(places: np.ndarray, size: int) -> np.ndarray:
    places = places % (2 * size)
    return np.minimum(places, 2 * size - 1 - places)


def _blocks(array: np.ndarray, axis: int, length: int) -> np.ndarray:
    """A stack of views, each `length` long on the axis and BLOCK further on than the last."""
    shape = list(array.shape)
    count, shape[axis] = (shape[axis] - length) // BLOCK + 1, length
    return as_strided(array, (count, *shape), (BLOCK * array.strides[axis], *array.strides))
