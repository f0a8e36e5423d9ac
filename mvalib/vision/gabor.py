"""A bank of complex Gabor filters. A round Gabor kernel is separable at every angle."""

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import as_numbers, require_whole
from mvalib.vision.images import as_grey
from mvalib.vision.separable import convolve_waves, gaussian_taps
from mvalib.vision.threads import LEAST_PIXELS, map_in_threads

FREQUENCIES = (np.pi / 2, np.pi / 4, np.pi / 8, np.pi / 16)
ANGLES = tuple(k * np.pi / 6 for k in range(6))


def gabor_bank(
    image: ArrayLike,
    frequencies: ArrayLike = FREQUENCIES,
    angles: ArrayLike = ANGLES,
    sigmas: ArrayLike | None = None,
) -> np.ndarray:
    """The grey image convolved with each kernel: (frequencies, angles, H, W) complex64.

    The kernel is exp(-(x² + y²) / 2σ²) exp(jω (x cos θ + y sin θ)) / 2πσ², with x along the columns
    and y down the rows, both from -ceil(3σ) to ceil(3σ). This is convolution, not correlation, with
    the border mirrored (scipy's `mode="reflect"`). `abs` gives the envelope, `np.angle` the phase.
    The kernel's mean is not removed: about exp(-σ²ω² / 2) of the local brightness gets through.

    frequencies : ω in radians per pixel, at most π.  angles : θ, the direction of the wave.
    sigmas : one for all, or one for each frequency. By default π / ω, half a wavelength.
    """
    grey, kernels = as_grey(image), _kernels(frequencies, angles, sigmas)
    bank = np.empty((len(kernels), np.size(angles), *grey.shape), np.complex64)

    def fill(k: int) -> None:
        list(convolve_waves(grey, *kernels[k], bank[k]))

    map_in_threads(fill, range(len(kernels)), grey.size >= LEAST_PIXELS)
    return bank


def gabor_energy(
    image: ArrayLike,
    cell: int = 8,
    frequencies: ArrayLike = FREQUENCIES,
    angles: ArrayLike = ANGLES,
    sigmas: ArrayLike | None = None,
) -> np.ndarray:
    """The mean envelope of `gabor_bank` in each cell: (H // cell, W // cell, frequencies × angles).

    Flattened, this is a Gist descriptor. Only one response is held at a time.
    """
    require_whole(cell=cell)
    grey, kernels = as_grey(image), _kernels(frequencies, angles, sigmas)
    rows, cols = grey.shape[0] // cell, grey.shape[1] // cell
    if not rows or not cols:
        raise UserError(
            f"The image is {grey.shape[0]}×{grey.shape[1]} pixels, smaller than one cell of {cell}."
        )
    energies, reused = [], [np.empty(grey.shape, np.complex64)] * np.size(angles)
    for bell, waves in kernels:
        for response in convolve_waves(grey, bell, waves, reused):
            envelope = abs(response[: rows * cell, : cols * cell])
            energies.append(envelope.reshape(rows, cell, cols, cell).sum(axis=1).sum(axis=2))
    return np.dstack(energies) / np.float32(cell**2)


def _kernels(
    frequencies: ArrayLike, angles: ArrayLike, sigmas: ArrayLike | None
) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each frequency: its 1-D Gaussian, and its waves as (down, across) frequencies."""
    omegas, thetas = as_numbers(frequencies, "frequencies", above=0), as_numbers(angles, "angles")
    if omegas.max() > np.pi:
        raise UserError(f"A frequency is in radians per pixel, at most π, not {omegas.max():g}.")
    widths = np.pi / omegas if sigmas is None else as_numbers(sigmas, "sigmas", above=0)
    if len(widths) not in (1, len(omegas)):
        raise UserError(f"Give one sigma, or one for each of the {len(omegas)} frequencies.")
    kernels = []
    for omega, sigma in zip(*np.broadcast_arrays(omegas, widths), strict=True):
        bell = gaussian_taps(sigma, int(np.ceil(3 * sigma)))[1] / (np.sqrt(2 * np.pi) * sigma)
        kernels.append((bell, omega * np.column_stack([np.sin(thetas), np.cos(thetas)])))
    return kernels
