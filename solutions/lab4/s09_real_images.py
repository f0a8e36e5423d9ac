# %% tags=["source-only"]
import time

import matplotlib.pyplot as plt
import numpy as np

from mvalib import needs
from mvalib.plots import images, labellings

from .s02_hidden_markov import viterbi_path
from .s07_random_fields import cut_of

# isort: split

# %% [markdown]
# ## 9. Real images (30 minutes)
#
# There is nothing more to implement. Your Viterbi and your graph cut now meet photographs.
#
# ### Depth from a stereo pair
#
# Two cameras stand side by side. A point at column $c$ of the left view appears in the same row of
# the right view, at column $c - d$. Its **disparity** $d$ is inversely proportional to its depth.
# This pair is from the Middlebury benchmark, whose authors measured the true disparities. We count
# the pixels that are more than 2 off, among all that were measured.
#
# Each pixel has 64 possible labels. Its unary cost is the **census** cost: compare the pixel with
# the 24 others of its 5×5 window, do the same around its supposed match, and count the comparisons
# that come out differently. It does not depend on the cameras' brightness. But on a plain surface
# many disparities look alike.

# %%
from mvalib.datasets.stereo import load_stereo_pair
from mvalib.structured import census_costs, fill_occlusions, min_marginals

left_view, right_view, true_disparity = load_stereo_pair()
stereo_costs = census_costs(left_view, right_view, 64)  # (rows, cols, 64)

images.row({"the left view": left_view, "the right view": right_view})
labellings.disparities(
    {"pixel by pixel": stereo_costs.argmin(axis=2)}, true_disparity, show_truth=True
)

# %% [markdown]
# Make each row a chain. Keeping the disparity is free, a change of 1 costs 12, which allows slanted
# surfaces, and any larger jump costs 48. Your `viterbi_path` solves as many rows as it can in two
# seconds, from the middle of the image outward. With a loop over every pair of states that is about
# one row, so the picture of your rows is nearly empty. It fills up if each step adds $\delta$ to
# the whole transition matrix at once, and takes the maximum along an axis.
#
# `min_marginals` does all the rows. It runs max-sum in both directions, as forward-backward does,
# and so gives each pixel and disparity the cost of the best path through it. That is called a
# **min-marginal**, and the best path runs through the lowest ones. With only three kinds of
# transition, its steps take $O(S)$ operations in place of $O(S^2)$.

# %%
SMALL, LARGE = 12, 48
jump = np.abs(np.arange(64) - np.arange(64)[:, None])
stereo_moves = -np.select([jump == 0, jump == 1], [0.0, SMALL], LARGE)
row_marginals = min_marginals(stereo_costs, SMALL, LARGE)

with needs("viterbi_path"):
    yours, started = np.full(true_disparity.shape, np.nan), time.perf_counter()
    for row in np.argsort(np.abs(np.arange(500) - 250)):
        yours[row] = viterbi_path(np.zeros(64), stereo_moves, -stereo_costs[row].astype(float))[0]
        if time.perf_counter() - started > 2:
            break
    rows, cols = np.nonzero(np.isfinite(yours))
    on_best = row_marginals[rows, cols, yours[rows, cols].astype(int)] == 0
    print(f"Rows solved: {len(set(rows))}. Their pixels on a best path: {on_best.mean():.0%}.")
    labellings.scan_line(yours, stereo_costs[250].argmin(axis=1), true_disparity[250], 250)

labellings.disparities(
    {"along the rows": row_marginals.argmin(axis=2)}, true_disparity, show_truth=True
)

# %% [markdown]
# The streaks are there because no row knows about the next. So we take the rows' min-marginals as
# unary costs, and solve each column as a chain. Each pixel then hears from the whole image, along a
# tree made of its own column and all the rows. This is a relative of **semi-global matching**.
#
# Many of the remaining errors are **occlusions**: points that the right camera cannot see, which
# have no match at all. To find them, we compute the right view's disparities too. Where the two
# views disagree, `fill_occlusions` copies the disparity of the background beside the pixel.


# %%
def down_columns(marginals: np.ndarray) -> np.ndarray:
    return min_marginals(marginals.swapaxes(0, 1), SMALL, LARGE).argmin(axis=2).T


from_left = down_columns(row_marginals)
mirrored = census_costs(right_view[:, ::-1], left_view[:, ::-1], 64)  # a mirror swaps the views
from_right = down_columns(min_marginals(mirrored, SMALL, LARGE))[:, ::-1]
labellings.disparities(
    {"rows, then columns": from_left, "occlusions filled": fill_occlusions(from_left, from_right)},
    true_disparity,
)

# %% [markdown]
# We chose the two penalties by trying a few on this same pair, so expect somewhat worse figures on
# another.

# %% [markdown]
# ### Question: exact, and still wrong
#
# Viterbi finds the exact optimum of each row, and yet about one pixel in nine is wrong. Name two
# different shortcomings of that model which the pictures reveal. For each, say what it looks like
# and what reduces it.

# %% [markdown] question="why_stereo_errs" points=2
# ### BEGIN SOLUTION
# Exact inference only finds the best answer under the model. First, the model has no vertical
# edges, so neighbouring rows make different mistakes, which show as horizontal streaks. Passing
# messages along the columns too, or solving the MRF of the whole grid, reduces them. Second, it
# assumes that every pixel has a match. Points along the left border, and just to the left of near
# objects, are hidden from the right camera, so their costs mean nothing. Comparing the two views'
# disparities finds them, and they can be filled from the background.
#
# **Rubric**
#
# - (1) Ties the horizontal streaks to the independence of the rows, and proposes vertical edges or
#   chains.
# - (1) Names a second shortcoming with its remedy, such as occluded pixels that have no match,
#   found by comparing the two views.
# ### END SOLUTION

# %% [markdown]
# ### Cutting an object out of a photograph
#
# A user marks a few boxes on the object and a few on the background. We fit a mixture of Gaussians
# to the colours in each group, and a pixel's unary cost is minus the log-likelihood of its colour.
# Your graph cut does the rest. This is the first step of the method known as GrabCut. **Move the
# boxes, and change `photo_w`. Which mistakes can a larger $w$ mend, and which need another box?**
# To try a picture of your own, import `read_photograph` beside `load_photograph`, and call
# `read_photograph(path, 150, colour=True)`. Then put the boxes where its object and background are.

# %%
from sklearn.mixture import GaussianMixture

from mvalib.datasets.photographs import load_photograph

photograph = load_photograph("coffee", colour=True)[::4, ::4]
photo_w = 8
marks = {  # (top, left, bottom, right), in a picture of 100 rows and 150 columns
    "background": [(2, 2, 50, 16), (2, 16, 14, 38), (88, 2, 98, 30), (2, 118, 98, 148)],
    "object": [(8, 52, 50, 92), (44, 26, 72, 44), (70, 50, 90, 100), (30, 100, 60, 112)],
}


def colour_costs(boxes: list[tuple[int, int, int, int]]) -> np.ndarray:
    marked = np.vstack([photograph[t:b, le:r].reshape(-1, 3) for t, le, b, r in boxes])
    mixture = GaussianMixture(5, reg_covar=2e-4, random_state=0).fit(marked)
    return -mixture.score_samples(photograph.reshape(-1, 3)).reshape(photograph.shape[:2])


photo_U = np.stack([colour_costs(marks["background"]), colour_costs(marks["object"])], axis=2)
photo_U = np.minimum(photo_U - photo_U.min(axis=2, keepdims=True), 10)  # no capacity is negative

with needs("graph_cut"):
    _, axes = plt.subplots(1, 3, figsize=(9.6, 2.5))
    labellings.marked(axes[0], photograph, marks)
    labellings.cut_out(axes[1], photograph, photo_U.argmin(axis=2), "each pixel alone")
    labellings.cut_out(
        axes[2], photograph, cut_of(photo_U, photo_w), f"your graph cut, w = {photo_w}"
    )
    plt.show()
