# %% tags=["source-only"]
# The part's first cell imports all that its later sections and its test cells use.
# ruff: noqa: F401

# %% [markdown]
# # Part C: matching
#
# ## How many matches are right? (50 minutes)
#
# A picture of lines between two images always looks convincing. To *count* the right ones, you need
# a scene whose geometry somebody has measured. This is one, from the Middlebury 2014 benchmark
# (Scharstein, Hirschmüller, Kitajima, Krathwohl, Nešić, Wang and Westling).
#
# Two cameras of focal length $f$ look the same way, the second a distance $B$ to the right of the
# first. A point at depth $Z$, and $X$ to the side, falls on column $fX/Z$ of the left image and on
# column $f(X - B)/Z$ of the right one, give or take a constant. Its row is the same in both. So it
# moves to the **left**, by the **disparity** $d = fB/Z$ plus a constant: near things move most.
#
# $$(\text{row}, \text{col}) \text{ on the left} \quad\longleftrightarrow\quad
# \big(\text{row},\; \text{col} - d[\text{row}, \text{col}]\big) \text{ on the right.}$$

# %%
import matplotlib.pyplot as plt
import numpy as np

from mvalib import check, compare, explore, failed_case, hint, needs, slider
from mvalib.datasets.stereo import load_stereo_pair
from mvalib.mylabs import ratio_test_matches
from mvalib.plots import images, scoreboards, stereo
from mvalib.plots.style import use_style
from mvalib.vision.sift import sift

use_style()

left_view, right_view, true_disparity = load_stereo_pair()
stereo.pair(left_view, right_view, true_disparity)

left_keypoints, left_descriptors = sift(left_view)
right_keypoints, right_descriptors = sift(right_view)
print(
    f"SIFT finds {len(left_keypoints)} keypoints on the left, {len(right_keypoints)} on the right."
)

# %% [markdown]
# A match from $P$ on the left to $Q$ on the right is **right** if $Q$ lies within a tolerance of
# where the disparity sends $P$, and **wrong** if it does not. But 7% of the map, in white, could
# not be measured. A match there is **unknown**. To count it as wrong would blame the matcher for
# the holes in the ground truth.
#
# **By hand.** $P = (1.2, 6.7)$ is nearest to the pixel $(1, 7)$. If $d[1, 7] = 4$, its partner
# should be at $(1.2, 2.7)$. The match $Q = (1.8, 3.5)$ misses that by $\sqrt{0.6^2 + 0.8^2} = 1$
# pixel, so it is right at a tolerance of 2, and wrong at 0.5.
#
# ### Exercise C.1: matches against measured disparity
#
# Read the disparity at the pixel nearest to $P$. Do not interpolate: between a near surface and a
# far one, that would invent a depth that neither has. Round $P$ for this look-up only. The miss is
# a Euclidean distance, and one equal to the tolerance is right.


# %% exercise="score_matches"
def score_matches(
    P: np.ndarray, Q: np.ndarray, disparity: np.ndarray, tolerance: float
) -> np.ndarray:
    """+1 for each right match, -1 for each wrong one, and 0 where the disparity is NaN.

    P, Q : (N, 2) floats, (row, col) in the left and the right view. N may be 0.
    disparity : (rows, cols), of the left view, in which all of P lies.  Returns (N,).

    >>> P, Q = np.array([[1.2, 6.7]]), np.array([[1.8, 3.5]])
    >>> score_matches(P, Q, np.full((3, 9), 4.0), 2.0)
    array([1])
    """
    ### BEGIN SOLUTION
    row, col = np.rint(P).astype(int).T
    d = disparity[row, col]
    miss = np.hypot(Q[:, 0] - P[:, 0], Q[:, 1] - (P[:, 1] - d))
    return np.where(np.isnan(d), 0, np.where(miss <= tolerance, 1, -1))
    ### END SOLUTION


# %% [markdown]
# First a toy: a near square, of disparity 12, before a wall of disparity 4, with a strip that was
# not measured. The matcher is lazy, and moves every point 4 pixels to the left.

# %%
toy_disparity = np.pad(np.full((20, 20), 12.0), [(10, 10), (25, 15)], constant_values=4.0)
toy_disparity[10:30, 17:25] = np.nan
toy_points = np.random.default_rng(0).uniform([1, 5], [38, 58], (200, 2))
compare(
    "lazy_matcher",
    lambda: score_matches(toy_points, toy_points - [0, 4], toy_disparity, 2.0),
    lambda ax, found: stereo.verdicts(
        ax, np.nan_to_num(toy_disparity / 40 + 0.7), toy_points, found
    ),
)

# %% [markdown]
# Now your ratio test, on the real descriptors, with a tolerance of 2 pixels. To stay quick, the
# slider matches every second keypoint of the left view. At a ratio of 1 the test keeps every
# nearest neighbour. The **precision** is the share of right matches among those that can be judged.
# **Going down from 1 to 0.8, what share of the wrong matches do you lose, and what share of the
# right ones? Where do the wrong ones that survive 0.6 lie?**


# %%
def stereo_matches(ratio: float, every: int = 1) -> tuple[np.ndarray, np.ndarray]:
    pairs = ratio_test_matches(left_descriptors[::every], right_descriptors, ratio)
    i, j = np.array(pairs, int).reshape(-1, 2).T
    return left_keypoints[::every][i, :2], right_keypoints[j, :2]


def precision_of(verdicts: np.ndarray) -> float:
    return np.equal(verdicts, 1).sum() / (np.count_nonzero(verdicts) or 1)


def show_verdicts(ax: plt.Axes, ratio: float) -> None:
    P, Q = stereo_matches(ratio, every=2)
    verdicts = score_matches(P, Q, true_disparity, 2.0)
    stereo.verdicts(ax, left_view, P, verdicts)
    ax.set_title(f"precision {precision_of(verdicts):.1%}")


explore(
    show_verdicts,
    ratio=slider("ratio", 0.3, 1.0, 0.8, 0.05),
    needs=["score_matches"],
    size=(6.4, 4.8),
)
