"""Tiles of three photographed textures, from scikit-image."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mvalib.datasets.photographs import load_photograph
from mvalib.errors import UserError

TEXTURES = ("brick", "grass", "gravel")
_SIDE = 512


def load_textures(size: int = 28, step: int = 28) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Square tiles, cut every `step` pixels from one 512×512 photograph of each texture.

    Returns tiles : (N, size, size) in [0, 1], labels : (N,) indices into `TEXTURES`, and
    corners : (N, 2), the (row, col) of each tile's top left pixel in its photograph.
    """
    if not (1 <= size <= _SIDE and step >= 1):
        raise UserError(f"size is {size} and step {step}: use 1 ≤ size ≤ {_SIDE} and step ≥ 1.")
    photographs = np.stack([load_photograph(name) for name in TEXTURES])
    tiles = sliding_window_view(photographs, (size, size), axis=(1, 2))[:, ::step, ::step]
    labels, rows, cols = np.indices(tiles.shape[:3]).reshape(3, -1)
    return np.array(tiles).reshape(-1, size, size), labels, step * np.column_stack([rows, cols])
