import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import data, feature

from mvalib.errors import UserError
from mvalib.vision.hog import cell_histograms, hog, hog_picture, normalised_blocks

seeds = st.integers(0, 2**32 - 1)


def ramp(degrees):
    rows, cols = np.indices((24, 24))
    return rows * np.sin(np.radians(degrees)).round(9) + cols * np.cos(np.radians(degrees)).round(9)


def middle_cell(image, **settings):
    return cell_histograms(image, **settings)[1, 1] / (2 * 64)


@given(seeds, st.integers(2, 9), st.integers(1, 12), st.integers(1, 3), st.integers(0, 20))
def test_hard_bins_equal_scikit_image_at_any_size(seed, cell, bins, block, extra):
    image = np.random.default_rng(seed).random((cell * block + extra, cell * block + 11))
    peer = feature.hog(image, bins, (cell, cell), (block, block), feature_vector=False)
    np.testing.assert_allclose(
        hog(image, cell, bins, block), peer.reshape(*peer.shape[:2], -1), atol=1e-5
    )


def test_a_photograph_of_many_strips_equals_scikit_image(monkeypatch):
    monkeypatch.setattr("mvalib.vision.votes.STRIP", 10_000)
    image = data.camera()[:301, 200:360] / 255
    peer = feature.hog(36 * image, 9, (6, 6), (2, 2))
    np.testing.assert_allclose(hog(image, 6).ravel(), peer, atol=1e-5)


@given(seeds, st.integers(2, 12))
def test_interpolated_votes_follow_a_triangle_around_each_centre(seed, bins):
    image = np.random.default_rng(seed).random((13, 18))
    gy, gx = np.zeros((2, 13, 18))
    gy[1:-1], gx[:, 1:-1] = image[2:] - image[:-2], image[:, 2:] - image[:, :-2]
    away = (np.arctan2(gy, gx)[..., None] * bins / np.pi - 0.5 - np.arange(bins)) % bins
    votes = np.hypot(gy, gx)[..., None] * np.maximum(0, 1 - np.minimum(away, bins - away))
    expected = votes[:12, :16].reshape(3, 4, 4, 4, bins).sum(axis=(1, 3))
    np.testing.assert_allclose(cell_histograms(image, 4, bins, True), expected, atol=2e-5)


@pytest.mark.parametrize("degrees", [0, 180])
def test_a_gradient_at_180_degrees_is_one_at_0(degrees):
    assert middle_cell(ramp(degrees)).tolist() == [1] + [0] * 8
    shared = middle_cell(ramp(degrees), interpolate=True)
    np.testing.assert_allclose(shared, [0.5] + [0] * 7 + [0.5], atol=1e-5)


def test_negative_zero_does_not_move_a_vote():
    image = -ramp(0)
    image[::4, 0] = 0.0
    np.testing.assert_array_equal(cell_histograms(image, 4), cell_histograms(ramp(0), 4))


@pytest.mark.parametrize("k", range(8))
def test_a_gradient_on_the_edge_of_a_bin_goes_to_the_upper_bin(k):
    image = ramp(45 * k) * (2**0.5 if k % 2 else 1)
    assert np.flatnonzero(middle_cell(image.round(), bins=4)).tolist() == [k % 4]


@pytest.mark.parametrize("interpolate", [False, True])
def test_a_flat_image_gives_zeros(interpolate):
    features = hog(np.full((20, 30), 0.7), interpolate=interpolate)
    assert features.shape == (1, 2, 36) and not features.any()


@given(seeds, st.floats(0.1, 10), st.floats(-1, 1), st.sampled_from([-1, 1]))
def test_light_and_its_reversal_change_nothing(seed, gain, offset, sign):
    image = np.random.default_rng(seed).random((24, 33))
    relit = hog(sign * gain * image + offset, interpolate=True)
    np.testing.assert_allclose(relit, hog(image, interpolate=True), atol=1e-4)


@given(seeds)
def test_a_quarter_turn_shifts_the_bins_by_half(seed):
    image = np.random.default_rng(seed).random((16, 24))
    expected = np.roll(np.rot90(cell_histograms(image, 8, 6, True)), 3, axis=2)
    np.testing.assert_allclose(cell_histograms(np.rot90(image), 8, 6, True), expected, atol=1e-4)


@given(seeds, st.integers(1, 3), st.sampled_from([1e-9, 1e-5, 1, 1e12]))
def test_blocks_are_l2_hys_at_any_contrast(seed, block, contrast):
    cells = contrast * np.random.default_rng(seed).random((4, 5, 3)) ** 4
    v = cells[1 : 1 + block, 2 : 2 + block].ravel()
    v = np.minimum(v / np.sqrt(v @ v + 1e-10), 0.2)
    expected = v / np.sqrt(v @ v + 1e-10)
    np.testing.assert_allclose(normalised_blocks(cells, block)[1, 2], expected, atol=1e-6)


@given(seeds, st.integers(1, 4), st.integers(1, 4), st.integers(1, 12), st.booleans())
def test_every_vote_counts_once_in_the_thinnest_image(seed, height, width, bins, interpolate):
    image = np.random.default_rng(seed).choice([-1e12, -0.0, 0, 1e-44, 1], (height, width))
    gy, gx = np.zeros((2, height, width))
    gy[1:-1], gx[:, 1:-1] = image[2:] - image[:-2], image[:, 2:] - image[:, :-2]
    votes = cell_histograms(image, 1, bins, interpolate)
    assert votes.min() >= 0
    np.testing.assert_allclose(votes.sum(axis=2), np.hypot(gy, gx), rtol=1e-5, atol=1e-20)


def test_many_bins_do_not_overflow():
    assert np.flatnonzero(middle_cell(ramp(170.2), bins=360)).tolist() == [340]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"cell": 32}, "smaller than one block of 64×64"),
        ({"block": 6}, "smaller than one block of 48×48"),
        ({"cell": 0}, "cell"),
        ({"cell": (8, 8)}, "cell"),
        ({"bins": 2.5}, "bins"),
        ({"bins": 10**7}, "at most 3600"),
        ({"block": -1}, "block"),
    ],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(UserError, match=cause):
        hog(np.zeros((40, 40)), **settings)


@pytest.mark.parametrize("describe", [hog, cell_histograms])
def test_the_picture_draws_strokes_along_the_edges(describe):
    picture = hog_picture(describe(ramp(50)), size=15)
    assert picture.shape == (45, 45) and picture.max() == 1
    assert picture[22 + 3, 22 - 4] > 0.5 and picture[22 + 4, 22 + 3] == 0


def test_the_picture_leaves_out_negative_weights_and_refuses_other_shapes():
    assert not hog_picture(-np.ones((2, 3, 36))).any()
    for shape in ((72,), (2, 3, 35), (0, 3, 36)):
        with pytest.raises(UserError, match="shape"):
            hog_picture(np.ones(shape))
