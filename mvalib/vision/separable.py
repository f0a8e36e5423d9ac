"""Separable convolution as products with a small banded matrix.

Multiplying by the band's zeros wastes arithmetic, but BLAS is so much faster than a loop over taps
that it wins at every kernel size.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from mvalib.errors import UserError
from mvalib.vision.memory import aligned, aligned_copy, short_buffers
from mvalib.vision.views import panels, windows

# A product across yields this many columns of a strip, and a product down this many rows.
BLOCK, ROWS = 16, 8
# The two passes take turns on strips of about this many pixels. Lower strips would make many
# short products, and threads would queue for the lock that OpenBLAS takes in each.
STRIP = 1 << 19
LARGEST_SIGMA = 1000


def gaussian_taps(sigma: float, radius: int) -> tuple[np.ndarray, np.ndarray]:
    """The offsets -radius..radius, and exp(-x² / 2σ²) at each."""
    if sigma > LARGEST_SIGMA:
        raise UserError(
            f"σ = {sigma:g} pixels is beyond {LARGEST_SIGMA}: shrink the image instead."
        )
    offsets = np.arange(-radius, radius + 1)
    return offsets, np.exp(-0.5 * (offsets / sigma) ** 2)


class Kernel:
    """The kernel outer(down, across), of two real sequences with the same odd length.

    doubling : first double the image's size, as `resampling.resize` would. The doubled image is
        never formed, since the bands can interpolate and convolve at once.
    """

    def __init__(self, down: np.ndarray, across: np.ndarray, doubling: bool = False) -> None:
        self._zoom = 2 if doubling else 1
        self._vertical = aligned_copy(_band(down, ROWS, doubling))
        self._horizontal = aligned_copy(_band(across, BLOCK, doubling).T)
        self._radius = (len(self._horizontal) - BLOCK // self._zoom) // 2

    def convolve(self, pixels: np.ndarray, out: np.ndarray) -> np.ndarray:
        """Fill `out` from (H, W) float32 pixels, their border mirrored as d c b a | a b c d.

        `out` must not overlap them. It may run on into the mirror image below and on the right,
        and is filled quickest if it is aligned and its sides are whole blocks.
        """
        (height, width), radius, zoom = pixels.shape, self._radius, self._zoom
        wide = whole_blocks(out.shape[1])
        strip = _strip(len(out), wide // zoom)
        left = whole_blocks(radius)
        middle = aligned((strip, left + whole_blocks(wide // zoom + radius)))
        margins = np.concatenate([np.arange(-radius, 0), np.arange(width, wide // zoom + radius)])
        mirrored = _mirror(margins, width)
        for top in range(0, len(out), strip):
            part = out[top : top + strip]
            tall = whole_blocks(len(part))
            first, last = top // zoom - radius, (top + tall) // zoom + radius
            inside = first >= 0 and last <= height
            rows = pixels[first:last] if inside else pixels[_mirror(np.arange(first, last), height)]
            _down(rows, self._vertical, middle[:tall, left : left + width], ROWS // zoom)
            middle[:tall, left + margins] = middle[:tall, left + mirrored]
            result = part if part.shape == (tall, wide) else aligned((tall, wide))
            _across(middle[:tall, left - radius :], self._horizontal, result, BLOCK // zoom)
            if result is not part:
                part[:] = result[: len(part), : part.shape[1]]
        return out


def convolve_waves(
    pixels: np.ndarray, bell: np.ndarray, waves: np.ndarray, outs: Iterable[np.ndarray]
) -> Iterator[np.ndarray]:
    """As `Kernel.convolve`, with bell(y) bell(x) exp(j (u y + v x)), for each wave (u, v).

    Fills each complex64 array of `outs` in turn, and yields it.
    """
    (height, width), radius = pixels.shape, len(bell) // 2
    tall, wide, strip = whole_blocks(height), whole_blocks(width), _strip(height, width)
    padded = np.pad(pixels, ((0, tall - height), (radius, radius + wide - width)), "symmetric")
    middle = aligned((tall + 2 * radius, wide), np.complex64)
    spare = aligned((strip, wide), np.complex64)
    margins = np.r_[-radius:0, height : tall + radius]
    vertical, offsets = aligned_copy(_band(bell, ROWS)), np.arange(-radius, radius + 1)
    for (u, v), out in zip(waves, outs, strict=True):
        # Seen as floats, a complex band gives a real image's real and imaginary parts in one go.
        band = _band(bell * np.exp(1j * v * offsets), BLOCK).T.copy().view(float)
        _across(padded, aligned_copy(band), middle[radius:][:tall].view(np.float32), BLOCK)
        middle[margins + radius] = middle[_mirror(margins, height) + radius]
        # Down the rows, the wave is taken out, the real bell applied, and the wave put back.
        wave = np.exp(1j * u * np.arange(-radius, tall + radius)).astype(np.complex64)[:, None]
        _scale_rows(middle, wave.conj(), middle)
        for top in range(0, height, strip):
            blurred = spare[: tall - top].view(np.float32)
            _down(middle[top:].view(np.float32), vertical, blurred, ROWS)
            part = out[top : top + strip]
            _scale_rows(spare[: len(part), :width], wave[radius + top :][: len(part)], part)
        yield out


@short_buffers
def _scale_rows(rows: np.ndarray, factors: np.ndarray, out: np.ndarray) -> None:
    np.multiply(rows, factors, out=out)


def whole_blocks(size: int) -> int:
    """The least multiple of `BLOCK` that holds this many pixels."""
    return -(-size // BLOCK) * BLOCK


def _strip(height: int, width: int) -> int:
    # BLAS takes rows in groups whose size divides 48, and may round a part of a group differently.
    return min(whole_blocks(height), 48 * (STRIP // (48 * width) + 1))


def _band(taps: np.ndarray, count: int, doubling: bool = False) -> np.ndarray:
    """The matrix that makes `count` results from the pixels under them and a margin on each side.

    Each row is the flipped kernel, one place further right.
    """
    if doubling:
        # To double is to put zeros between the pixels and convolve with a tent.
        band = _band(np.convolve(taps, [0.25, 0.75, 0.75, 0.25]), count)
        return band[:, len(taps) // 2 % 2 :: 2]
    rows = np.zeros((count, count + len(taps)), taps.dtype)
    rows[:, : len(taps)] = taps[::-1]
    return rows.ravel()[:-count].reshape(count, -1)


def _mirror(places: np.ndarray, size: int) -> np.ndarray:
    places = places % (2 * size)
    return np.minimum(places, 2 * size - 1 - places)


def _down(source: np.ndarray, band: np.ndarray, out: np.ndarray, step: int) -> None:
    """Each `ROWS` rows of `out` from the rows of `source` that start `step` further down."""
    blocks = out.reshape(-1, ROWS, out.shape[1])
    np.matmul(band, windows(source, 0, band.shape[1], step)[: len(blocks)], out=blocks)


def _across(source: np.ndarray, band: np.ndarray, out: np.ndarray, step: int) -> None:
    """Each block of `out` from the columns of `source` that start `step` further right."""
    blocks = panels(out, band.shape[1])
    np.matmul(windows(source, 1, len(band), step).swapaxes(0, 1)[: len(blocks)], band, out=blocks)
