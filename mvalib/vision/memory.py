"""Working arrays that are quick to get and quick to write to."""

import ctypes
import math

import numpy as np
from numpy.typing import DTypeLike

CACHE_LINE = 64

# glibc hands freed memory back to the system, and then each call of an engine pays a page fault for
# every 4 kB again. It keeps up to twice the largest block, below 32 MB, that it has seen freed
# (M_MMAP_THRESHOLD in `man mallopt`). So show it one, which is never touched and costs nothing.
np.empty(31 << 20, np.uint8)


def aligned(shape: tuple[int, ...], dtype: DTypeLike = np.float32) -> np.ndarray:
    """Like `np.empty`, but the array starts on a cache line.

    numpy's own arrays seldom do. Each of its widest vector stores then straddles two lines, and
    simple arithmetic takes up to twice as long.
    """
    memory = np.empty(math.prod(shape) * np.dtype(dtype).itemsize + CACHE_LINE, np.uint8)
    address = ctypes.addressof(ctypes.c_char.from_buffer(memory.data))
    return np.ndarray(shape, dtype, memory, -address % CACHE_LINE)


def aligned_copy(array: np.ndarray) -> np.ndarray:
    """A float32 copy in C order, which starts on a cache line."""
    copy = aligned(array.shape)
    copy[...] = array
    return copy
