import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from skimage import data, feature, morphology

from mvalib.errors import UserError
from mvalib.vision.blobs import blob_boxes, dog_blobs, log_blobs
from mvalib.vision.peaks import peaks
from mvalib.vision.scale_space import blur, dog_stack, log_stack

SIGMAS = 1.5 * 1.15 ** np.arange(16)
seeds, sides = st.integers(0, 2**32 - 1), st.integers(1, 70)
both_detectors = pytest.mark.parametrize("detect", [log_blobs, dog_blobs])


def disc(row, col, radius):
    rows, cols = np.indices((70, 90))
    return np.clip(radius + 0.5 - np.hypot(rows - row, cols - col), 0, 1)


@given(seeds, sides, sides, st.floats(0.3, 25))
def test_the_filters_equal_scipy_even_when_wider_than_the_image(seed, height, width, sigma):
    image = np.random.default_rng(seed).random((height, width))
    blurred, more = (ndimage.gaussian_filter(image, s) for s in (sigma, 2 * sigma))
    laplacian = sigma**2 * ndimage.gaussian_laplace(image, sigma)
    np.testing.assert_allclose(blur(image, sigma), blurred, atol=2e-6)
    np.testing.assert_allclose(dog_stack(image, [sigma, 2 * sigma]), [more - blurred], atol=2e-6)
    np.testing.assert_allclose(log_stack(image, [sigma]), [laplacian], atol=2e-6)


@pytest.mark.parametrize("width", [128, 131])
def test_blur_is_right_across_strips(width, monkeypatch):
    monkeypatch.setattr("mvalib.vision.separable.STRIP", 1)
    image = np.random.default_rng(0).random((151, width))
    np.testing.assert_allclose(blur(image, 1.5), ndimage.gaussian_filter(image, 1.5), atol=2e-6)


@given(seeds, st.tuples(*[st.integers(3, 9)] * 3), st.sampled_from([3, 20, 999]), st.booleans())
def test_peaks_are_one_point_of_each_regional_maximum(seed, shape, levels, interior):
    stack = np.random.default_rng(seed).integers(0, levels, shape).astype(np.float32)
    regions, count = ndimage.label(morphology.local_maxima(stack) & (stack > 1), np.ones((3, 3, 3)))
    expected = np.array([np.argwhere(regions == k + 1)[0] for k in range(count)]).reshape(-1, 3)
    if interior:
        ends = np.concatenate([regions[0], regions[-1]])
        expected = expected[~np.isin(np.arange(count) + 1, ends)]
        expected = expected[((expected > 0) & (expected < np.subtract(shape, 1))).all(axis=1)]
    np.testing.assert_array_equal(peaks(stack, 1, 1, interior), expected)
    np.testing.assert_array_equal(peaks(-stack, 1, -1, interior), expected)


def test_peaks_are_right_across_strips():
    stack = np.random.default_rng(0).random((2, 150, 1000))
    expected = np.argwhere((stack == ndimage.maximum_filter(stack, 3)) & (stack > 0.99))
    np.testing.assert_array_equal(peaks(stack, 0.99, 1, False), expected)


def test_log_blobs_equal_scikit_images():
    image = data.coins()[:150, :200] / 255
    ours = log_blobs(image, np.linspace(2, 12, 6), 0.08)
    peer = feature.blob_log(image, 2, 12, 6, 0.08, overlap=1)
    assert len(peer) > 20
    np.testing.assert_allclose(ours[:, :3], peer)


@both_detectors
@given(st.floats(3, 12), st.integers(30, 40), st.integers(30, 60), st.floats(0.7, 1))
def test_a_disc_is_found_at_its_centre_radius_and_contrast(detect, radius, row, col, contrast):
    [blob] = detect(contrast * disc(row, col, radius), SIGMAS, 0.4)
    assert blob[:2].tolist() == [row, col]
    assert blob[2] == pytest.approx(radius / 2**0.5, rel=0.09)
    assert blob[3] == pytest.approx(-2 * contrast / np.e, rel=0.06)


@both_detectors
@pytest.mark.parametrize("grey", [0, 0.2])
@pytest.mark.parametrize("shape", [(200, 230), (97, 64)])
def test_rounding_does_not_break_up_the_plateau_along_a_bar(detect, grey, shape):
    image = np.full(shape, float(grey))
    image[:, 30:37] = 0.9
    assert detect(image, [2, 3, 4, 6])[:, :2].tolist() == [[0, 33]]
    assert detect(image.T, [2, 3, 4, 6])[:, :2].tolist() == [[33, 0]]
    image[:12] = image[-12:] = grey  # now its ends stand out, and the plateau leads up to them
    assert len(detect(image, [2, 3, 4, 6])) == len(detect(image.T, [2, 3, 4, 6])) == 2


def test_a_dome_with_steps_as_small_as_the_noise_is_one_peak():
    rows, cols = np.indices((41, 41)) - 20
    dome = (1 - 1e-4 * (rows**2 + cols**2)).astype(np.float32)[None]
    for noise in (0, 2e-4, 5e-4, 1e-3, 2e-3):
        assert len(peaks(dome, 0, 1, False, noise)) == 1


@both_detectors
def test_a_disc_between_four_pixels_is_one_blob(detect):
    [blob] = detect(disc(34.5, 44.5, 6), SIGMAS, 0.4)
    assert abs(blob[:2] - [34.5, 44.5]).max() == 0.5


@both_detectors
@pytest.mark.parametrize(
    ("row", "col", "sigmas"),
    [(0, 40, SIGMAS), (69, 89, SIGMAS), (30, 40, SIGMAS[8:]), (30, 40, SIGMAS[:8])],
)
def test_a_blob_at_the_border_or_at_an_end_scale_is_found_unless_interior(detect, row, col, sigmas):
    image = disc(row, col, 6)
    assert detect(image, sigmas, 0.5)[:, :2].tolist() == [[row, col]]
    assert detect(image, sigmas, 0.5, interior=True).shape == (0, 4)


@both_detectors
def test_polarity_chooses_the_sign_and_the_strongest_comes_first(detect):
    image = 0.5 + 0.4 * disc(30, 20, 5) - 0.5 * disc(40, 65, 7)
    found = {p: detect(image, SIGMAS, 0.2, p)[:, :2].tolist() for p in ("bright", "dark", "both")}
    assert found == {"bright": [[30, 20]], "dark": [[40, 65]], "both": [[40, 65], [30, 20]]}


@both_detectors
def test_the_edge_test_drops_a_ridge_and_keeps_a_disc(detect):
    rows, cols = np.indices((70, 90))
    image = disc(50, 45, 5) + np.exp(-(((rows - 15) / 3) ** 2) - ((cols - 45) / 30) ** 2)
    assert len(detect(image, SIGMAS, 0.25)) == 2
    assert detect(image, SIGMAS, 0.25, edge_ratio=10)[:, :2].tolist() == [[50, 45]]


@both_detectors
@pytest.mark.parametrize("grey", [0.0, 0.6, 255.0])
def test_a_flat_image_has_no_blobs(detect, grey):
    blobs = detect(np.full((30, 40), grey), SIGMAS, 1e-9, "both")
    assert blobs.shape == blob_boxes(blobs).shape == (0, 4)


def test_a_blobs_box_is_the_square_around_its_disc():
    np.testing.assert_allclose(blob_boxes([[10, 20, 2.5 / 2**0.5, -1]]), [[8, 18, 13, 23]])


@both_detectors
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"sigmas": []}, "sigmas"),
        ({"sigmas": [0, 1]}, "above 0"),
        ({"sigmas": [2, 1]}, "increasing"),
        ({"sigmas": [1, 1e7]}, "shrink the image"),
        ({"threshold": -1}, "threshold"),
        ({"polarity": "light"}, "polarity"),
        ({"edge_ratio": 0.5}, "edge_ratio"),
    ],
)
def test_bad_settings_are_named(detect, settings, cause):
    with pytest.raises(UserError, match=cause):
        detect(np.eye(9), **{"sigmas": [1, 2]} | settings)
