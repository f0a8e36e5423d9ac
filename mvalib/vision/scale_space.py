"""Gaussian scale space, and the two blob filters that are built on it.

Every stack is (scales, H, W) float32 at the image's full size. Kernels are scipy's: sampled, cut at
4σ, with the border mirrored (`mode="reflect"`).
"""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import as_numbers, require_above
from mvalib.vision.cosine_filters import filtered_stack
from mvalib.vision.images import as_grey
from mvalib.vision.memory import aligned
from mvalib.vision.separable import Kernel, gaussian_taps


def blur(image: ArrayLike, sigma: float) -> np.ndarray:
    """The grey image blurred by a Gaussian: `scipy.ndimage.gaussian_filter(image, sigma)`."""
    require_above(0, sigma=sigma)
    return gaussian_stack(image, [sigma])[0]


def gaussian_stack(image: ArrayLike, sigmas: ArrayLike) -> np.ndarray:
    """L(σ) = blur(image, σ), for each σ."""
    grey, scales = as_grey(image), as_numbers(sigmas, "sigmas", above=0)
    stack = aligned((len(scales), *grey.shape))
    for layer, sigma in zip(stack, scales, strict=True):
        smooth(grey, sigma, layer)
    return stack


def log_stack(image: ArrayLike, sigmas: ArrayLike) -> np.ndarray:
    """σ² ∇²L(σ), for each σ: `σ**2 * scipy.ndimage.gaussian_laplace(image, σ)`.

    It is negative on a bright blob. At the centre of a disc of radius R and contrast c it peaks at
    σ = R / √2, with size 2c / e. As in scipy, the cut kernel lets through up to 0.3% of the local
    brightness for σ ≥ 1, and much more below σ = 0.7.
    """
    grey, scales = as_grey(image), as_numbers(sigmas, "sigmas", above=0)
    kernels = []
    for sigma in scales:
        offsets, bell = _bell(sigma)
        curved = ((offsets / sigma) ** 2 - 1) * bell
        kernels.append([(curved, bell), (bell, curved)])
    return filtered_stack(grey, kernels)


def dog_stack(image: ArrayLike, sigmas: ArrayLike) -> np.ndarray:
    """L(σ[i + 1]) - L(σ[i]): one layer fewer than sigmas, with the sign of `log_stack`."""
    bells = [_bell(sigma)[1] for sigma in as_rising(sigmas, least=2)]
    return filtered_stack(as_grey(image), [[(b, b), (-a, a)] for a, b in pairwise(bells)])


def as_rising(sigmas: ArrayLike, least: int) -> np.ndarray:
    """The scales as an array, if there are at least so many and they increase."""
    scales = as_numbers(sigmas, "sigmas", above=0)
    if len(scales) < least or (np.diff(scales) <= 0).any():
        raise UserError(f"sigmas must be {least} or more increasing scales, not {scales.tolist()}.")
    return scales


def smooth(pixels: np.ndarray, sigma: float, out: np.ndarray | None = None) -> np.ndarray:
    """`blur` of a float32 array with no check of the arguments. `out` must not overlap it."""
    return gaussian(sigma).convolve(pixels, aligned(pixels.shape) if out is None else out)


@lru_cache(maxsize=32)
def gaussian(sigma: float, doubling: bool = False) -> Kernel:
    """The kernel of `blur`."""
    bell = _bell(sigma)[1]
    return Kernel(bell, bell, doubling)


def _bell(sigma: float) -> tuple[np.ndarray, np.ndarray]:
    offsets, bell = gaussian_taps(sigma, int(4 * sigma + 0.5))
    return offsets, bell / bell.sum()
