"""Even filters as products of cosine transforms, whose cost does not grow with the kernel.

The transform takes the image to be mirrored as d c b a | a b c d, so this is the same convolution
as in `separable`, but for rounding.
"""

from collections.abc import Sequence

import numpy as np
from scipy import fft

from mvalib.vision.threads import LEAST_PIXELS, map_in_threads

# The kernel outer(down, across), of two sequences of odd length that read the same backwards.
Term = tuple[np.ndarray, np.ndarray]


def filtered_stack(pixels: np.ndarray, kernels: Sequence[Sequence[Term]]) -> np.ndarray:
    """(kernels, H, W): float32 pixels convolved with each kernel, which is a sum of terms."""
    radius = max(len(taps) // 2 for terms in kernels for term in terms for taps in term)
    margins = [(0, _quick_length(side, radius) - side) for side in pixels.shape]
    spectrum = fft.dctn(np.pad(pixels, margins, "symmetric"), overwrite_x=True)
    stack = np.empty((len(kernels), *pixels.shape), np.float32)

    def fill(k: int) -> None:
        down, across = map(_gains, zip(*kernels[k], strict=True), spectrum.shape)
        product = down.T @ across
        product *= spectrum
        stack[k] = fft.idctn(product, overwrite_x=True)[: len(pixels), : pixels.shape[1]]

    map_in_threads(fill, range(len(kernels)), pixels.size >= LEAST_PIXELS)
    return stack


def _quick_length(side: int, radius: int) -> int:
    """The side, or a length that is quicker to transform and whose end the kernel cannot reach."""
    if fft.next_fast_len(side, real=True) == side or radius > side:
        return side
    return fft.next_fast_len(side + radius, real=True)


def _gains(sequences: Sequence[np.ndarray], length: int) -> np.ndarray:
    """(sequences, length): the factor by which each multiplies each cosine of the transform."""
    period = 2 * length
    wrapped = [
        np.bincount((np.arange(len(taps)) - len(taps) // 2) % period, taps, period)
        for taps in sequences
    ]
    return fft.rfft(wrapped)[:, :length].real.astype(np.float32)
