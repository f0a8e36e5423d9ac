"""Dense DAISY descriptors (Tola, Lepetit and Fua, 2010), with scikit-image's conventions."""

import numpy as np
from numpy.typing import ArrayLike

from mvalib.errors import UserError
from mvalib.vision.arguments import require_whole
from mvalib.vision.images import as_grey
from mvalib.vision.memory import aligned
from mvalib.vision.scale_space import smooth
from mvalib.vision.threads import LEAST_PIXELS, map_in_threads

EPSILON = 1e-10
# With more, exp(κ) could overflow float32 when it is squared.
MOST_BINS = 32
MOST_PETALS = 1000


def daisy(
    image: ArrayLike,
    step: int = 4,
    radius: int = 15,
    rings: int = 3,
    petals: int = 8,
    bins: int = 8,
) -> np.ndarray:
    """A descriptor every `step` pixels: (rows, cols, (1 + rings × petals) × bins).

    Entry [i, j] describes the pixel (radius + i step, radius + j step), for all such pixels that
    are at least `radius` from every border.

    Maps: gy[i, j] = I[i+1, j] - I[i, j] and gx[i, j] = I[i, j+1] - I[i, j], 0 in the last row and
    column respectively. With their magnitude m and angle θ, map k is m exp(κ cos(θ - θₖ)), where
    θₖ = 2πk / bins - π and κ = bins / π.

    Histograms: ring r = 1..rings has radius ρ = radius × r / rings, and reads the maps blurred by
    σ = ρ / 2. Its petal p is at the offset round(ρ sin φ), round(ρ cos φ), where φ = 2πp / petals.
    The centre comes first, with the blur of ring 1; then ring by ring, petal by petal. Each
    histogram h is divided by sqrt(‖h‖² + ε²) with ε = 1e-10, so a flat region gives zeros.

    Away from flat regions this is scikit-image's `daisy(..., normalization="daisy")`.
    """
    require_whole(step=step, radius=radius, rings=rings, petals=petals, bins=bins)
    if bins > MOST_BINS:
        raise UserError(f"bins must be at most {MOST_BINS}, not {bins}.")
    if rings * petals > MOST_PETALS:
        raise UserError(f"rings × petals must be at most {MOST_PETALS}, not {rings} × {petals}.")
    grey = as_grey(image)
    height, width = grey.shape[0] - 2 * radius, grey.shape[1] - 2 * radius
    if min(height, width) < 1:
        raise UserError(
            f"The image is {grey.shape[0]}×{grey.shape[1]} pixels, smaller than one descriptor of"
            f" {2 * radius + 1}×{2 * radius + 1}: use a larger image or a smaller radius."
        )
    shape = -(-height // step), -(-width // step)
    planes = np.empty((1 + rings * petals, bins, *shape), np.float32)
    turns = 2 * np.pi * np.arange(petals) / petals
    unit, magnitude = _gradient(grey)

    def fill(k: int) -> None:
        layer = _orientation_map(unit, magnitude, 2 * np.pi * k / bins - np.pi, bins)
        samples, blurred = iter(planes[:, k]), aligned(grey.shape)
        for ring in range(1, rings + 1):
            reach = radius * ring / rings
            smooth(layer, reach / 2, blurred)
            offsets = np.rint(reach * np.column_stack([np.sin(turns), np.cos(turns)])).astype(int)
            for top, left in radius + (np.vstack([(0, 0), offsets]) if ring == 1 else offsets):
                next(samples)[:] = blurred[top : top + height : step, left : left + width : step]

    map_in_threads(fill, range(bins), grey.size >= LEAST_PIXELS)
    for histograms in planes:
        histograms /= np.sqrt(np.einsum("kij,kij->ij", histograms, histograms) + EPSILON**2)
    return np.moveaxis(planes.reshape(-1, *shape), 0, 2)


def _gradient(grey: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The gradient's direction, as (2, H, W) unit vectors, and its magnitude."""
    gradient = np.zeros((2, *grey.shape), np.float32)
    np.subtract(grey[1:], grey[:-1], out=gradient[0, :-1])
    np.subtract(grey[:, 1:], grey[:, :-1], out=gradient[1, :, :-1])
    magnitude = np.einsum("kij,kij->ij", gradient, gradient)
    np.sqrt(magnitude, out=magnitude)
    gradient /= np.maximum(magnitude, np.float32(1e-18))
    return gradient, magnitude


def _orientation_map(
    unit: np.ndarray, magnitude: np.ndarray, angle: float, bins: int
) -> np.ndarray:
    # cos(θ - θₖ) is the dot product of two unit vectors, so θ itself is never computed.
    direction = bins / np.pi * np.array([np.sin(angle), np.cos(angle)])
    layer = (direction.astype(np.float32) @ unit.reshape(2, -1)).reshape(magnitude.shape)
    np.exp(layer, out=layer)
    layer *= magnitude
    return layer
