# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np
from scipy.ndimage import gaussian_filter

from mvalib import compare, explore, needs, slider

from .s06_sift import patch_descriptor, sift_frame

# isort: split

# %% [markdown]
# ## 7. Matching two photographs (25 minutes)
#
# Here are two views of one wall. The second is turned, closer, at a slant and duller, and only part
# of the first is in it. mvalib finds 200 keypoints in each, as extrema of the DoG of section 4, and
# your SIFT describes them. Then each keypoint on the left takes the nearest descriptor on the
# right. We know the true warp, so we can call a match right if it lands within 3 pixels.

# %%
from scipy.spatial.distance import cdist
from skimage.transform import matrix_transform

from mvalib.plots import matches as match_plots
from mvalib.synthetic.scenes import photograph_pair
from mvalib.vision.sift import sift

left_view, right_view, true_warp = photograph_pair(np.random.default_rng(2))


def describe_keypoints(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places (200, 2) of the strongest keypoints, and their descriptors (200, 128)."""
    keypoints = sift(image)[0][:, :3]
    keypoints = keypoints[np.sort(np.unique(keypoints, axis=0, return_index=True)[1])][:200]
    blurs = 2 ** (np.round(3 * np.log2(keypoints[:, 2])) / 3)  # a few blurs serve them all
    blurred = {blur: gaussian_filter(image, blur) for blur in set(blurs)}
    frames = [sift_frame(blurred[b], k[:2], k[2]) for k, b in zip(keypoints, blurs, strict=True)]
    return keypoints[:, :2], np.array([patch_descriptor(patch) for _, patch in frames])


def is_right(P: np.ndarray, Q: np.ndarray) -> np.ndarray:
    return np.linalg.norm(matrix_transform(P, true_warp) - Q, axis=1) < 3


def draw_matches(ax: plt.Axes, ends: tuple[np.ndarray, np.ndarray]) -> None:
    match_plots.lines(ax, left_view, right_view, *ends, is_right(*ends), most=70)


with needs("orientation_histograms", "sift_descriptor"):
    left_points, left_sift = describe_keypoints(left_view)
    right_points, right_sift = describe_keypoints(right_view)
    sift_distances = cdist(left_sift, right_sift)
    nearest_points = right_points[sift_distances.argmin(axis=1)]
    draw_matches(plt.subplots(figsize=(9, 3.8))[1], (left_points, nearest_points))
    plt.show()

# %% [markdown]
# ### The ratio test
#
# More than half are wrong. Every keypoint has a nearest neighbour, even if its partner is out of
# the picture, or was not detected. A limit on the distance would help with those, but not with the
# row of equal tiles, where a wrong match is as close as the right one.
#
# Lowe's test asks instead whether the nearest neighbour *stands out*. At most one candidate is
# right, so the distance to the second nearest shows how close a wrong candidate can be. With their
# Euclidean distances $d_1 \le d_2$, keep the match only if
#
# $$d_1 < \text{ratio} \cdot d_2 .$$
#
# **By hand.** The candidates are 0, 4 and 10, and the ratio is 0.8. For 9, the distances are 1 and
# 5: a match. For 2.1, they are 1.9 and 2.1, and $1.9 > 1.68$: too close to call.
#
# ### Exercise 3.11: the ratio test
#
# Look in `B` for the neighbours of each row of `A`. Several rows may match the same one. If `B` has
# fewer than two rows, nothing can stand out, and there are no matches. Either set may be empty. You
# wrote pairwise distances in lab 2, so here you may use `cdist`.
#
# With no match, the result still has two columns and holds integers, so that it can serve as
# indices. `np.array([])` does neither.


# %% exercise="ratio_test_matches"
def ratio_test_matches(A: np.ndarray, B: np.ndarray, ratio: float = 0.8) -> np.ndarray:
    """The pairs (i, j) such that B[j] is the nearest to A[i], and clearly so: d₁ < ratio · d₂.

    A : (N, K) and B : (M, K) descriptors, floats.  ratio : at most 1.
    Returns (number of matches, 2) integers, by increasing i.

    >>> A, B = np.array([[9.0], [2.2], [1.0], [0.5]]), np.array([[0.0], [4.0], [10.0]])
    >>> ratio_test_matches(A, B, 0.8)
    array([[0, 2],
           [2, 0],
           [3, 0]])
    """
    ### BEGIN SOLUTION
    if len(B) < 2:
        return np.empty((0, 2), dtype=int)
    squared = (A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T
    two_nearest = np.argpartition(squared, 1, axis=1)[:, :2]
    d1, d2 = np.linalg.norm(A[:, None] - B[two_nearest], axis=2).T
    clear = np.flatnonzero(d1 < ratio * d2)
    return np.column_stack([clear, two_nearest[clear, 0]])
    ### END SOLUTION


# %%
def matched_points(ratio: float) -> tuple[np.ndarray, np.ndarray]:
    pairs = np.array(ratio_test_matches(left_sift, right_sift, ratio), dtype=int)
    i, j = pairs.reshape(-1, 2).T
    return left_points[i], right_points[j]


MATCHER = ["orientation_histograms", "sift_descriptor", "ratio_test_matches"]

compare("ratio_matches", lambda: matched_points(0.8), draw_matches, needs=MATCHER, size=(11, 2.9))

# %% [markdown]
# The histogram shows why it works: wrong matches crowd near a ratio of 1. **Up to which threshold
# is every match right, and how many right ones does that cost? What happens to the tiles?**


# %%
def show_ratio(axes: np.ndarray, ratio: float) -> None:
    draw_matches(axes[0], matched_points(ratio))
    d1, d2 = np.sort(sift_distances, axis=1)[:, :2].T
    match_plots.ratios(axes[1], d1 / d2, is_right(left_points, nearest_points), ratio)


explore(
    show_ratio,
    ratio=slider("ratio", 0.2, 1.0, 0.9, step=0.02),
    needs=MATCHER,
    panels=2,
    size=(11, 2.9),
)
