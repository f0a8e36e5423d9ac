"""Winograd's F(4 × 4, 3 × 3): a 3 × 3 convolution with a quarter of the multiplications.

Tiles of 6 × 6 pixels and the filters are transformed, multiplied place by place, and transformed
back to 4 × 4 outputs (Lavin and Gray, Fast algorithms for convolutional neural networks, 2016).
"""

import numpy as np

from mvalib.vision.memory import aligned, aligned_copy
from mvalib.vision.views import SMALL_PRODUCT, panels, windows

TILE = 4
# So many tiles at once make good use of each filter that is read, and still fit in the cache.
TILES_AT_ONCE = 60


def _values(terms: int) -> np.ndarray:
    """The matrix from a polynomial's coefficients to its values at 0, ±1, ±2 and ∞."""
    return np.vstack([np.vander([0, 1, -1, 2, -2], terms, increasing=True), np.eye(terms)[-1]])


# Toom and Cook's transforms, along one axis.
_OF_TILE, _OF_FILTER, _OF_PRODUCT = map(
    aligned_copy, (np.linalg.inv(_values(6)).T, _values(3), _values(TILE).T)
)


class Winograd:
    """Filters W (3, 3, C, F) and biases b (F,), with the filters transformed."""

    def __init__(self, W: np.ndarray, b: np.ndarray) -> None:
        spectra = (np.kron(_OF_FILTER, _OF_FILTER) @ W.reshape(9, -1)).reshape(36, *W.shape[2:])
        self._width = 64 if TILES_AT_ONCE * W.shape[2] * 64 <= SMALL_PRODUCT else 32
        self._filters, self._b = aligned_copy(panels(spectra, self._width)), b

    def __call__(self, X: np.ndarray, Y: np.ndarray) -> None:
        """Fill Y (N, rows, cols, F), whose sides are whole tiles, from X with 2 more of each."""
        tiles = len(Y), Y.shape[1] // TILE, Y.shape[2] // TILE
        channels, filters = X.shape[3], Y.shape[3]
        # Each transform goes down the rows and then across them, and reads the tiles in place.
        bands = windows(X.reshape(*X.shape[:2], -1), 1, 6, TILE)
        half = np.matmul(_OF_TILE, bands, out=aligned(bands.shape))
        half = windows(half.reshape(*bands.shape[:3], -1, channels), 3, 6, TILE)
        spectra = aligned((6, 6, *tiles, channels))
        np.matmul(_OF_TILE, half, out=_by_tile(spectra))
        spectra = spectra.reshape(36, 1, -1, channels)
        products = aligned((36, spectra.shape[2], filters))
        np.matmul(spectra, self._filters, out=panels(products, self._width))
        products[7] += self._b  # the value at (1, 1) reaches each of the 16 outputs once
        half = aligned((TILE, 6, *tiles, filters))
        np.matmul(_OF_PRODUCT, products.reshape(6, -1), out=half.reshape(TILE, -1))
        np.matmul(_OF_PRODUCT, _by_tile(half), out=Y.reshape(*tiles[:2], TILE, -1, TILE, filters))


def _by_tile(array: np.ndarray) -> np.ndarray:
    """(row, col, image, down, across, channel) in the order that the pixels have in an image."""
    return array.transpose(2, 3, 0, 4, 1, 5)
