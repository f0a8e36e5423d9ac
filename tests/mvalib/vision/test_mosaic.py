import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mvalib.errors import UserError
from mvalib.synthetic.scenes import noisy_matches
from mvalib.vision.mosaic import corners, lay_out, robust_homography


def shift(rows, cols):
    return np.array([[1.0, 0, rows], [0, 1, cols], [0, 0, 1]])


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_the_homography_is_found_among_wrong_matches(seed):
    rng = np.random.default_rng(seed)
    P, Q, good, truth = noisy_matches(rng, 60, 40, 0.2, 200)
    H, inliers = robust_homography(P, Q, rng)
    assert np.array_equal(inliers, good)
    assert np.abs(corners((200, 200), H) - corners((200, 200), truth)).max() < 1


@pytest.mark.parametrize("count", [0, 3, 40])
def test_matches_that_agree_on_nothing_are_refused(count):
    rng = np.random.default_rng(0)
    with pytest.raises(UserError, match="should overlap"):
        robust_homography(*rng.uniform(0, 500, (2, count, 2)), rng)


@pytest.mark.parametrize("noise", [0, 0.3])
def test_matches_along_one_line_are_refused(noise):
    P = np.random.default_rng(0).normal(np.linspace([3, 5], [400, 250], 30), noise)
    with pytest.raises(UserError, match="one line"):
        robust_homography(P, P + [7, 2], np.random.default_rng(0))


def test_matches_to_a_single_point_are_refused():
    rng = np.random.default_rng(0)
    with pytest.raises(UserError, match="should overlap"):
        robust_homography(rng.uniform(0, 500, (20, 2)), np.full((20, 2), 7.0), rng)


@given(st.integers(-6, 6), st.integers(-6, 6), st.sampled_from([(), (3,)]))
def test_a_shifted_view_is_copied_to_its_place(down, across, colour):
    first, second = np.random.default_rng(0).random((2, 7, 9, *colour))
    layers, masks = lay_out([first, second], [np.eye(3), shift(down, across)])
    assert masks.shape == (2, 7 + abs(down), 9 + abs(across))
    assert np.argwhere(masks[1])[0].tolist() == [max(down, 0), max(across, 0)]
    for layer, mask, view in zip(layers, masks, (first, second), strict=True):
        assert np.allclose(layer[mask], view.reshape(63, *colour)) and not layer[~mask].any()


def test_wild_layouts_are_refused():
    view, tilted = np.ones((10, 10)), np.array([[1, 0, 0], [0, 1, 0], [0, -0.2, 1]])
    for views, homographies, message in (
        ([view, view], [np.eye(3), shift(0, 1e6)], "would be"),
        ([view], [tilted], "horizon"),
        ([view, view], [np.eye(3)], "one homography"),
        ([view, np.ones((10, 10, 3))], [np.eye(3)] * 2, "all grey"),
    ):
        with pytest.raises(UserError, match=message):
            lay_out(views, homographies)
