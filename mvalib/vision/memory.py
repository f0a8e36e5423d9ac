"""Lay out the engines' working arrays so that they are quick to get and to pass over."""

import ctypes
import math
from collections.abc import Callable, Iterable, Iterator
from contextvars import copy_context
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np
from numpy.typing import DTypeLike

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")

CACHE_LINE = 64
# A strip of this many pixels stays in the processor's last cache, yet each step on it is long
# enough for threads to gain.
STRIP = 300_000

# glibc hands freed memory back to the system, and then each call of an engine pays a page fault for
# every 4 kB again. It keeps up to twice the largest block, below 32 MB, that it has seen freed
# (M_MMAP_THRESHOLD in `man mallopt`). So show it one, which is never touched and costs nothing.
np.empty(31 << 20, np.uint8)


def aligned(shape: tuple[int, ...], dtype: DTypeLike = np.float32) -> np.ndarray:
    """Like `np.empty`, but the array starts on a cache line.

    numpy's own arrays seldom do. Each of its widest vector stores then straddles two lines, and
    simple arithmetic takes up to twice as long.
    """
    size = math.prod(shape)
    memory = np.empty(size + CACHE_LINE, dtype)
    address = ctypes.addressof(ctypes.c_char.from_buffer(memory.data))
    start = -address % CACHE_LINE // memory.itemsize
    return memory[start : start + size].reshape(shape)


def aligned_copy(array: np.ndarray) -> np.ndarray:
    """A float32 copy in C order, which starts on a cache line."""
    copy = aligned(array.shape)
    copy[...] = array
    return copy


def aligned_rows(count: int, size: int, dtype: DTypeLike = np.float32) -> np.ndarray:
    """A (count, size) array, each of whose rows starts on a cache line."""
    return aligned((count, whole_lines(size)), dtype)[:, :size]


def whole_lines(size: int) -> int:
    """The size, rounded up so that this many items of any type fill whole cache lines."""
    return size + -size % CACHE_LINE


def short_buffers(function: Callable[Arguments, Item]) -> Callable[Arguments, Item]:
    """A decorator under which numpy broadcasts along rows where they lie.

    numpy copies rows that are shorter than its buffer to join them, which pays only if they are
    tiny. The size is set in a copy of the context, so not even an interrupt can leave it changed.
    """

    def inside(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Item:
        np.setbufsize(64)
        return function(*args, **kwargs)

    @wraps(function)
    def outside(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Item:
        return copy_context().run(inside, *args, **kwargs)

    return outside


def batches(items: Iterable[Item], size: Callable[[Item], int], most: int) -> Iterator[list[Item]]:
    """The items in order, in lists whose sizes add up to at most `most`, or that hold one item."""
    batch: list[Item] = []
    room = most
    for item in items:
        if batch and size(item) > room:
            yield batch
            batch, room = [], most
        batch.append(item)
        room -= size(item)
        if room <= 0:  # without waiting for the next item, which may be slow to make
            yield batch
            batch, room = [], most
    if batch:
        yield batch
