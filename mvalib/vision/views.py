"""Views that lay an array out as a stack of small matrices, for one call of `np.matmul`.

BLAS multiplies small matrices where they lie, but first copies large ones into a layout of its own.
"""

import numpy as np
from numpy.lib.stride_tricks import as_strided

# The most multiplications in a product that OpenBLAS takes as small.
SMALL_PRODUCT = 1_000_000


def windows(array: np.ndarray, axis: int, length: int, step: int) -> np.ndarray:
    """A view in which the axis has become two: the windows, `step` apart, and the place in each."""
    shape, strides = list(array.shape), list(array.strides)
    shape[axis : axis + 1] = (shape[axis] - length) // step + 1, length
    strides.insert(axis, step * strides[axis])
    return as_strided(array, shape, strides)


def panels(matrices: np.ndarray, width: int) -> np.ndarray:
    """(..., rows, cols) as (..., cols / width, rows, width), or as one panel if that is uneven."""
    *others, cols = matrices.shape
    return matrices.reshape(*others, -1, cols if cols % width else width).swapaxes(-2, -3)
