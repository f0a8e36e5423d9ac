"""Tiles of three photographed textures, from scikit-image."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mvalib.datasets.photographs import load_photograph
from mvalib.errors import UserError
from mvalib.vision.arguments import require_whole

TEXTURES = ("brick", "grass", "gravel")
_SIDE = 512


def load_textures(
    size: int = 28, step: int = 28, top: int = 0, bottom: int = _SIDE
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Square tiles, cut every `step` pixels from one 512×512 photograph of each texture.

    Only the rows from `top` up to, but not including, `bottom` are used.
    Returns tiles : (N, size, size) in [0, 1], labels : (N,) indices into `TEXTURES`, and
    corners : (N, 2), the (row, col) of each tile's top left pixel in its photograph.
    """
    require_whole(size=size, step=step)
    if not 0 <= top <= bottom - size <= _SIDE - size:
        raise UserError(
            f"No tile of size {size} fits in rows {top} to {bottom}: the rows are 0 to {_SIDE}."
        )
    bands = np.stack([load_photograph(name)[top:bottom] for name in TEXTURES])
    tiles = sliding_window_view(bands, (size, size), axis=(1, 2))[:, ::step, ::step]
    labels, rows, cols = np.indices(tiles.shape[:3]).reshape(3, -1)
    corners = np.column_stack([top + step * rows, step * cols])
    return tiles.copy().reshape(-1, size, size), labels, corners
