from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mvalib.vision.memory import aligned, batches


@given(st.lists(st.integers(1, 9), max_size=3), st.sampled_from(["?", "i4", "f4", "c16"]))
def test_an_aligned_array_is_an_ordinary_one_on_a_cache_line(shape, dtype):
    array = aligned(tuple(shape), dtype)
    array[...] = 1
    assert array.ctypes.data % 64 == 0 and array.flags.c_contiguous
    np.testing.assert_array_equal(array, np.ones(shape, dtype), strict=True)


@given(st.lists(st.integers(1, 12)), st.integers(0, 20))
def test_batches_keep_the_order_and_are_as_full_as_the_limit_allows(sizes, most):
    found = list(batches(sizes, int, most))
    assert sum(found, []) == sizes
    assert all(len(batch) == 1 or 0 < sum(batch) <= most for batch in found)
    assert all(sum(a) + b[0] > most for a, b in pairwise(found))
