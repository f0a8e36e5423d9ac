"""The convolution engine against the plain sum, by each of its three methods."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view

from mvalib.vision import convolution
from mvalib.vision.convolution import Convolution

sides = st.integers(5, 19)


def plain(X, W, b, stride, pad):
    padded = np.pad(X, [(0, 0), (pad, pad), (pad, pad), (0, 0)])
    patches = sliding_window_view(padded, W.shape[:2], (1, 2))[:, ::stride, ::stride]
    return np.tensordot(patches, W, ([4, 5, 3], [0, 1, 2])) + b


def assert_is_the_plain_sum(shape, k, filters, stride, pad):
    rng = np.random.default_rng(shape)
    X, b = rng.normal(size=shape), rng.normal(size=filters)
    W = rng.normal(size=(k, k, shape[3], filters)) / (k * shape[3] ** 0.5)
    layer, expected = Convolution(W, b, stride, pad), plain(X, W, b, stride, pad)
    np.testing.assert_allclose(layer(X), expected, atol=2e-4)
    plus = rng.normal(size=expected.shape).astype(np.float32)
    np.testing.assert_allclose(layer(X, plus, relu=True), np.maximum(expected + plus, 0), atol=2e-4)


@given(
    st.tuples(st.integers(1, 3), sides, sides, st.sampled_from([1, 3, 8, 32])),
    st.integers(1, 5),
    st.sampled_from([1, 5, 64]),
    st.integers(1, 3),
    st.integers(0, 6),
)
def test_any_layer_is_the_plain_sum(shape, k, filters, stride, pad):
    assert_is_the_plain_sum(shape, k, filters, stride, pad)


@given(st.integers(4, 7), sides, sides, st.sampled_from([3, 128]), st.integers(0, 2))
def test_tiles_that_overhang_the_image_are_the_plain_sum(count, rows, cols, filters, pad):
    assert_is_the_plain_sum((count, rows, cols, 32), 3, filters, 1, pad)


@pytest.mark.parametrize("channels", [3, 8, 32])
@pytest.mark.parametrize("pad", [1, 9])
def test_strips_that_lie_wholly_in_the_padding_are_right_too(channels, pad, monkeypatch):
    for name in ("_STRIP", "_LEAST_PATCHES", "TILES_AT_ONCE"):
        monkeypatch.setattr(convolution, name, 1)
    assert_is_the_plain_sum((2, 13, 10, channels), 3, 4, 1, pad)
