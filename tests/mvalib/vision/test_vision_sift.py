import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import maximum_filter, minimum_filter
from scipy.spatial import KDTree
from skimage import data, feature
from skimage.transform import matrix_transform
from threadpoolctl import threadpool_limits

from autograder.authoring import reference
from mvalib.errors import UserError
from mvalib.synthetic.scenes import similarity, warped
from mvalib.vision import separable, sift_extrema
from mvalib.vision.images import as_grey
from mvalib.vision.resampling import resize
from mvalib.vision.scale_space import blur, gaussian
from mvalib.vision.sift import sift
from mvalib.vision.sift_patches import describe, patch_descriptors
from mvalib.vision.sift_pyramid import Pyramid, level_sigma

PHOTO = data.camera()[60:220, 150:330] / 255
seeds = st.integers(0, 2**32 - 1)


def corner_error(photograph, seed, **settings):
    """How far the recovered homography puts the worst corner from its true place, in pixels."""
    rng, image = np.random.default_rng(seed), as_grey(photograph)
    slant = np.array([[1, 0, 0], [0, 1, 0], [1e-4, -1e-4, 1]])
    H = similarity(image.shape, np.radians(40), 0.6) @ slant
    view = np.nan_to_num(warped(blur(image, 0.67), H), nan=0.5).clip(0, 1)
    view = 0.15 + 0.7 * view**0.8 + rng.normal(0, 0.005, view.shape)
    (P, A), (Q, B), lab = sift(image, **settings), sift(view, **settings), reference("lab3")
    i, j = lab.ratio_test_matches(A, B, 0.8).T
    found = lab.ransac_homography(P[i, :2], Q[j, :2], 2.0, 500, rng)[0]
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]) * np.subtract(image.shape, 1)
    misses = matrix_transform(corners, found) - matrix_transform(corners, H)
    return np.linalg.norm(misses, axis=1).max()


@pytest.mark.parametrize("name", ["astronaut", "camera", "coffee", "coins"])
def test_a_turned_shrunk_and_relit_photograph_is_registered_within_a_pixel(name):
    assert corner_error(getattr(data, name)(), 0) < 1


@given(
    st.floats(30, 34), st.floats(38, 42), st.floats(2.6, 7), st.sampled_from([-1, 1]), st.booleans()
)
def test_a_spot_is_located_between_pixels_and_scales(row, col, sigma, sign, upsample):
    rows, cols = np.indices((64, 80))
    image = 0.5 + 0.4 * sign * np.exp(-((rows - row) ** 2 + (cols - col) ** 2) / (2 * sigma**2))
    best = sift(image, upsample=upsample)[0][0]
    assert np.hypot(best[0] - row, best[1] - col) < 0.06 * sigma
    # A keypoint is named after the lower of the two blurs, a third of an octave apart.
    assert best[2] == pytest.approx(sigma / 2 ** (1 / 6), rel=0.05)


def test_most_keypoints_are_scikit_images():
    peer = feature.SIFT()
    peer.detect(PHOTO)
    # The peer takes the doubled image's first pixel to be at 0, and not at -0.25.
    theirs = np.column_stack([peer.positions - 0.25, peer.sigmas])
    ours = sift(PHOTO)[0][:, :3]
    assert (KDTree(ours).query(theirs)[0] < 0.1).mean() > 0.9
    assert (KDTree(theirs).query(ours)[0] < 0.1).mean() > 0.9


def test_a_quarter_turn_turns_the_keypoints_and_keeps_the_descriptors():
    # With sides of 2ⁿk + 1 pixels, each octave keeps the same samples after the turn.
    image = PHOTO[:129, :161]
    (P, A), (Q, B) = sift(image, upsample=False), sift(np.rot90(image), upsample=False)
    gaps, j = KDTree(B).query(A)
    assert len(P) == len(Q) > 30 and gaps.max() < 0.01
    expected = np.column_stack([160 - P[:, 1], P[:, 0], P[:, 2]])
    np.testing.assert_allclose(Q[j, :3], expected, atol=0.01)
    np.testing.assert_allclose(np.exp(1j * (P[:, 3] - Q[j, 3])), 1j, atol=0.01)


@pytest.mark.parametrize(("gain", "offset"), [(0.3, 0.5), (255, 0), (1, -0.5)])
def test_light_changes_only_the_contrast_threshold(gain, offset):
    (P, A), (Q, B) = sift(PHOTO, 0.02), sift(gain * PHOTO + offset, gain * 0.02)
    gaps, j = KDTree(B).query(A)
    assert len(P) == len(Q) > 50 and gaps.max() < 0.01
    np.testing.assert_allclose(Q[j], P, atol=0.02)
    np.testing.assert_allclose(np.linalg.norm(A, axis=1), 1, atol=1e-5)


@given(seeds, st.integers(1, 50), st.integers(1, 50), st.floats(0.3, 9))
def test_a_doubling_kernel_blurs_the_doubled_image(seed, height, width, sigma):
    image = np.random.default_rng(seed).random((height, width), np.float32)
    expected = blur(resize(image, (2 * height, 2 * width)), sigma)
    found = gaussian(sigma, doubling=True).convolve(image, np.empty_like(expected))
    np.testing.assert_allclose(found, expected, atol=2e-6)


@given(seeds, st.integers(3, 20), st.integers(3, 20), st.sampled_from([4, 999]))
def test_the_extrema_of_a_strip_beat_their_26_neighbours(seed, height, width, values):
    levels = np.random.default_rng(seed).integers(values, size=(6, height, width))
    dog = np.diff(levels, axis=0)
    ranked = dog * dog.size - np.arange(dog.size).reshape(dog.shape)  # the earlier wins a tie
    extreme = (ranked == maximum_filter(ranked, 3)) | (ranked == minimum_filter(ranked, 3))
    found = np.transpose(sift_extrema._strip_extrema(levels.astype(np.float32), 1.5))
    np.testing.assert_array_equal(
        found[(found[:, 2] > 0) & (found[:, 2] < width - 1)],
        np.argwhere((extreme & (abs(dog) > 1.5))[1:-1, 1:-1, 1:-1]) + 1,
    )


@given(seeds, st.integers(1, 40), st.integers(1, 40), st.booleans())
def test_any_small_image_gives_keypoints_inside_it(seed, height, width, upsample):
    image = np.random.default_rng(seed).integers(2, size=(height, width)).astype(bool)
    keypoints, descriptors = sift(image, upsample=upsample)
    assert ((keypoints[:, :2] > -0.5) & (keypoints[:, :2] < (height - 0.5, width - 0.5))).all()
    assert (descriptors >= 0).all()
    np.testing.assert_allclose(np.linalg.norm(descriptors, axis=1), 1, atol=1e-5)


def test_threads_change_nothing():
    with threadpool_limits(1):
        expected = np.hstack(sift(PHOTO))
    with threadpool_limits(2):
        np.testing.assert_array_equal(np.hstack(sift(PHOTO)), expected)


def test_the_size_of_the_strips_changes_nothing(monkeypatch):
    expected = np.hstack(sift(PHOTO))
    monkeypatch.setattr(sift_extrema, "STRIP", 1)
    monkeypatch.setattr(separable, "STRIP", 1)
    np.testing.assert_allclose(np.hstack(sift(PHOTO)), expected, atol=1e-5)


@pytest.mark.parametrize(
    "image", [np.full((40, 50), 1e6), np.eye(3), np.tri(1, 60, 30).repeat(50, 0)]
)
def test_no_keypoints_are_empty_arrays_that_can_be_matched(image):
    keypoints, none = sift(image)
    assert keypoints.shape == (0, 4) and none.shape == (0, 128)
    some, match = sift(PHOTO[:60, :60])[1], reference("lab3").ratio_test_matches
    assert match(none, some).shape == match(some, none).shape == match(none, none).shape == (0, 2)


@given(seeds)
def test_the_descriptor_is_the_stated_sum(seed):
    patch = np.random.default_rng(seed).random((18, 18))
    gy, gx = patch[2:, 1:-1] - patch[:-2, 1:-1], patch[1:-1, 2:] - patch[1:-1, :-2]
    t = np.arange(16) - 7.5
    share = np.maximum(0, 1 - abs(t[:, None] - [-6, -2, 2, 6]) / 4) * np.exp(-(t**2) / 128)[:, None]
    away = abs((np.arctan2(gy, gx)[..., None] * 4 / np.pi - np.arange(8) + 4) % 8 - 4)
    votes = np.hypot(gy, gx)[..., None] * np.maximum(0, 1 - away)
    vector = np.einsum("ia,jb,ijk->abk", share, share, votes).ravel()
    vector = np.minimum(vector / np.linalg.norm(vector), 0.2)
    np.testing.assert_allclose(
        patch_descriptors([patch])[0], vector / np.linalg.norm(vector), atol=1e-6
    )


@given(seeds, st.integers(0, 1), st.floats(0.6, 3.4), st.floats(0, 29), st.floats(0, 36))
def test_a_keypoint_is_described_as_lab_3_would(seed, octave, level, row, col):
    pyramid = Pyramid(np.random.default_rng(seed).random((30, 37), np.float32), upsample=True)
    point, (height, width) = np.array([row, col]) * (2 - octave), pyramid.sizes[:, octave]
    _, angles, vectors = describe(pyramid, np.array([octave]), np.c_[[level, *point]])
    lab, blurred = reference("lab3"), pyramid.octaves[octave][round(level), :height, :width]
    patch = lab.turned_patch(blurred.astype(float), point, 0.75 * level_sigma(level), angles[0])
    np.testing.assert_allclose(vectors[0], lab.patch_descriptor(patch), atol=1e-4)


@pytest.mark.parametrize("direction", range(8))
def test_a_ramp_along_a_direction_votes_for_it_alone(direction):
    # Rounding makes the slopes exact, so that one of them is at exactly 180°.
    slope = np.rint([np.sin(direction * np.pi / 4), np.cos(direction * np.pi / 4)])
    cells = patch_descriptors([np.tensordot(slope, np.indices((18, 18)), 1)]).reshape(16, 8)
    assert cells[:, direction].min() > 0.2
    np.testing.assert_allclose(np.delete(cells, direction, axis=1), 0, atol=1e-6)


def test_a_flat_patch_gives_zeros():
    assert not patch_descriptors(np.ones((2, 18, 18))).any()
    assert patch_descriptors(np.ones((0, 18, 18))).shape == (0, 128)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sift(PHOTO, contrast=0), "contrast"),
        (lambda: sift(PHOTO, edge_ratio=1), "edge_ratio"),
        (lambda: patch_descriptors(np.ones((16, 16))), "18, 18"),
    ],
)
def test_bad_settings_are_named(call, cause):
    with pytest.raises(UserError, match=cause):
        call()
