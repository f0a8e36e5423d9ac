"""Separable convolution as products with a small banded matrix.

Multiplying by the band's zeros wastes arithmetic, but BLAS is so much faster than a loop over taps
that it wins at every kernel size.
"""

from collections.abc import Iterable, Iterator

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

    The two kernels are real, and have the same odd length.
    """
    (height, width), radius = pixels.shape, len(down) // 2
    if out is None:
        out = np.empty((height, width), np.float32)
    vertical, horizontal = _band(down), _band(across).T.copy()
    wide, strip = _whole_blocks(width), _strip(height, width)
    middle = np.empty((strip, wide + 2 * radius), np.float32)
    spare = np.empty((strip, wide), np.float32)
    margins = np.r_[-radius:0, width : wide + radius]
    mirrored = _mirror(margins, width) + radius
    for top in range(0, height, strip):
        count = min(strip, height - top)
        tall = _whole_blocks(count)
        first, last = top - radius, top + tall + radius
        inside = first >= 0 and last <= height
        source = pixels[first:last] if inside else pixels[_mirror(np.arange(first, last), height)]
        _down(source, vertical, middle[:tall, radius : radius + width])
        middle[:count, margins + radius] = middle[:count, mirrored]
        result = out[top : top + count] if wide == width else spare[:count]
        _across(middle[:count], horizontal, result)
        if wide != width:
            out[top : top + count] = result[:, :width]
    return out


def convolve_waves(
    pixels: np.ndarray, bell: np.ndarray, waves: np.ndarray, outs: Iterable[np.ndarray]
) -> Iterator[np.ndarray]:
    """As `convolve`, with the kernel bell(y) bell(x) exp(j (u y + v x)), for each wave (u, v).

    Fills each complex64 array of `outs` in turn, and yields it.
    """
    (height, width), radius = pixels.shape, len(bell) // 2
    tall, wide, strip = _whole_blocks(height), _whole_blocks(width), _strip(height, 2 * width)
    padded = np.pad(pixels, ((0, 0), (radius, radius + wide - width)), mode="symmetric")
    middle = np.empty((tall + 2 * radius, wide), np.complex64)
    spare = np.empty((strip, wide), np.complex64)
    margins = np.r_[-radius:0, height : tall + radius]
    vertical, offsets = _band(bell), np.arange(-radius, radius + 1)
    for (u, v), out in zip(waves, outs, strict=True):
        # Seen as floats, a complex band gives a real image's real and imaginary parts in one go.
        horizontal = _band(bell * np.exp(1j * v * offsets)).T.copy().view(np.float32)
        for top in range(0, height, strip):
            rows = padded[top : top + strip]
            _across(rows, horizontal, middle[radius + top :][: len(rows)].view(np.float32))
        middle[margins + radius] = middle[_mirror(margins, height) + radius]
        # Down the rows, the wave is taken out, the real bell applied, and the wave put back.
        wave = np.exp(1j * u * np.arange(-radius, tall + radius)).astype(np.complex64)[:, None]
        _scale_rows(middle, wave.conj(), middle)
        for top in range(0, height, strip):
            rows = middle[top : top + strip + 2 * radius]
            _down(rows.view(np.float32), vertical, spare[: len(rows) - 2 * radius].view(np.float32))
            part = out[top : top + strip]
            _scale_rows(spare[: len(part), :width], wave[radius + top :][: len(part)], part)
        yield out


def _scale_rows(rows: np.ndarray, factors: np.ndarray, out: np.ndarray) -> None:
    # With a buffer longer than a row, numpy copies the rows to join them, at twice the cost.
    # Leaving errstate restores the buffer's size.
    with np.errstate():
        np.setbufsize(256)
        np.multiply(rows, factors, out=out)


def _whole_blocks(size: int) -> int:
    return -(-size // BLOCK) * BLOCK


def _strip(height: int, width: int) -> int:
    return _whole_blocks(min(height, max(4 * BLOCK, STRIP // width)))


def _band(taps: np.ndarray) -> np.ndarray:
    """(BLOCK, BLOCK + len(taps) - 1): each row is the flipped kernel, one place further right."""
    dtype = np.complex64 if np.iscomplexobj(taps) else np.float32
    rows: np.ndarray = np.zeros((BLOCK, BLOCK + len(taps)), dtype)
    rows[:, : len(taps)] = taps[::-1]
    return rows.ravel()[:-BLOCK].reshape(BLOCK, -1)


def _mirror(places: np.ndarray, size: int) -> np.ndarray:
    places = places % (2 * size)
    return np.minimum(places, 2 * size - 1 - places)


def _down(source: np.ndarray, band: np.ndarray, out: np.ndarray) -> None:
    np.matmul(band, _blocks(source, 0, band.shape[1], BLOCK), out=_blocks(out, 0, BLOCK, BLOCK))


def _across(source: np.ndarray, band: np.ndarray, out: np.ndarray) -> None:
    taken, made = band.shape
    np.matmul(_blocks(source, 1, taken, BLOCK), band, out=_blocks(out, 1, made, made))


def _blocks(array: np.ndarray, axis: int, length: int, step: int) -> np.ndarray:
    """A stack of views, each `length` long on the axis and `step` further on than the last."""
    shape = list(array.shape)
    count, shape[axis] = (shape[axis] - length) // step + 1, length
    return as_strided(array, (count, *shape), (step * array.strides[axis], *array.strides))
