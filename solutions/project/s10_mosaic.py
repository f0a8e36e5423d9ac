# %% tags=["source-only"]
import numpy as np

from mvalib import compare, needs
from mvalib.mylabs import ratio_test_matches
from mvalib.plots import images, scoreboards, stereo
from mvalib.vision.sift import sift

from .s09_stereo import (
    left_view,
    precision_of,
    right_view,
    score_matches,
    stereo_matches,
    true_disparity,
)

# isort: split

# %% [markdown]
# ## A mosaic (65 minutes)
#
# If a camera turns without moving, or the scene is flat, two views are related by a **homography**:
# a 3×3 matrix $H$ that sends $(\text{row}, \text{col}, 1)$ to a multiple of its partner. Four
# matches determine it. Since some matches are wrong, **RANSAC** draws four at random, many times,
# keeps the $H$ that most of the others agree with, and fits again to those **inliers**. Here
# scikit-image does that. (Exercise 3.15 builds it, but you do not need that.)
#
# To have a truth to compare with, the three views below are *simulated*: they are cut from one real
# photograph (by Stefan van der Walt), each with its own slant, exposure and noise. Your matches
# align them, and each is warped into the frame of the middle one, to make a **layer** and a
# **mask** of the pixels that it covers. Then we try the two obvious ways to merge the layers.

# %%
from mvalib.datasets.photographs import load_photograph, read_photograph
from mvalib.synthetic.sweeps import camera_sweep
from mvalib.vision import mosaic


def align(views: list[np.ndarray]) -> list[np.ndarray]:
    """The homography from each view to the middle one. Each view must overlap the next."""
    found = [sift(view) for view in views]
    to_first, rng = [np.eye(3)], np.random.default_rng(0)
    for (P, A), (Q, B) in zip(found[1:], found[:-1], strict=True):
        i, j = np.array(ratio_test_matches(A, B, 0.8), int).reshape(-1, 2).T
        to_first.append(to_first[-1] @ mosaic.robust_homography(P[i, :2], Q[j, :2], rng)[0])
    return [np.linalg.solve(to_first[len(views) // 2], H) for H in to_first]


sweep, _ = camera_sweep(load_photograph("cat"), np.random.default_rng(0))
images.row(dict(zip(["first view", "second", "third"], sweep, strict=True)), height=2.4)

with needs():
    layers, masks = mosaic.lay_out(sweep, align(sweep))
    pasted = np.take_along_axis(layers, masks.argmax(axis=0)[None], axis=0)[0]
    averaged = layers.sum(axis=0) / masks.sum(axis=0).clip(1)
    images.row({"one on top of another": pasted, "averaged": averaged})

# %% [markdown]
# The geometry is right, and the seams are plain to see. Averaging only halves each step, and makes
# twice as many. The trouble is that a view's weight drops to nothing all at once, at its edge.
#
# ### Feathering
#
# So let it fade. Give each view, at each pixel, a weight $w_v$ equal to the distance from there to
# the nearest pixel that the view does not cover, and take the weighted mean:
#
# $$M(x) = \frac{\sum_v w_v(x)\, L_v(x)}{\sum_v w_v(x)} .$$
#
# Where one view is alone, its weight cancels and it is unchanged. Across an overlap of width $n$,
# one weight falls as the other rises, and a step in exposure is spread over $n$ pixels.
#
# **By hand.** Take one row, far from the top and the bottom. A view of brightness 0.2 covers
# columns 0 to 4, and one of 0.6 covers columns 2 to 6.
#
# | column | 0 | 1 | 2 | 3 | 4 | 5 | 6 |
# | --- | --- | --- | --- | --- | --- | --- | --- |
# | $w_1$ | 1 | 2 | 3 | 2 | 1 | 0 | 0 |
# | $w_2$ | 0 | 0 | 1 | 2 | 3 | 2 | 1 |
# | $M$ | 0.2 | 0.2 | 0.3 | 0.4 | 0.5 | 0.6 | 0.6 |
#
# ### Exercise C.2: blending a mosaic
#
# `distance_transform_edt(a)` gives the Euclidean distance from each entry of `a` to the nearest
# zero in `a`. Mind the border: what lies **beyond the canvas is not covered** either, which is why
# $w_1$ is 1 in column 0. A pixel that no view covers is 0 in the mosaic.

# %%
from scipy.ndimage import distance_transform_edt


# %% exercise="blend_mosaic"
def feather_weights(mask: np.ndarray) -> np.ndarray:
    """The distance, in pixels, to the nearest pixel that is outside the mask or beyond the canvas.

    mask : (rows, cols) booleans.  Returns (rows, cols), which is 0 outside the mask.

    >>> feather_weights(np.tile(np.arange(7) <= 4, (9, 1)))[4]
    array([1., 2., 3., 2., 1., 0., 0.])
    """
    ### BEGIN SOLUTION
    return distance_transform_edt(np.pad(mask, 1))[1:-1, 1:-1]
    ### END SOLUTION


def blend_mosaic(layers: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """The mean of the layers under their feather weights, and 0 where there is none.

    layers : (V, rows, cols) floats.  masks : (V, rows, cols) booleans.  Returns (rows, cols).

    >>> masks = np.tile([[np.arange(7) <= 4], [np.arange(7) >= 2]], (1, 9, 1))
    >>> blend_mosaic(masks * [[[0.2]], [[0.6]]], masks)[4]
    array([0.2, 0.2, 0.3, 0.4, 0.5, 0.6, 0.6])
    """
    ### BEGIN SOLUTION
    weights = np.array([feather_weights(mask) for mask in masks])
    total = weights.sum(axis=0)
    return np.sum(weights * layers, axis=0) / np.where(total > 0, total, 1)
    ### END SOLUTION


# %% [markdown]
# Two blank views, one dark and one light, hide nothing. The step is gone along the middle, and some
# of it stays near the top and the bottom, where both weights are small. After them comes the sweep,
# through the whole stitcher: SIFT, your ratio test, RANSAC, warping, and your blend.

# %%
blank_masks = np.zeros((2, 50, 90), bool)
blank_masks[0, :44, :60] = blank_masks[1, 6:, 30:] = True
compare(
    "feathered_blanks",
    lambda: {
        "weights of the first view, over 22": feather_weights(blank_masks[0]) / 22,
        "mosaic": blend_mosaic(blank_masks * [[[0.35]], [[0.85]]], blank_masks),
    },
    images.panels,
    panels=2,
    size=(7.2, 4.8),
)


# %%
def stitch(views: list[np.ndarray]) -> np.ndarray:
    """One mosaic from overlapping views, in order. They may be grey or in colour."""
    layers, masks = mosaic.lay_out(views, align(views))
    if layers.ndim == 3:
        return blend_mosaic(layers, masks)
    return np.dstack([blend_mosaic(layers[..., k], masks) for k in range(3)]).clip(0, 1)


with needs("blend_mosaic"):
    images.row({"feathered": stitch(sweep)}, height=3.6)

# %% [markdown]
# The stereo pair is two real photographs, and it breaks the assumption: the camera *moved*, and the
# scene is not flat. The stitcher does not complain. **Which parts of its result are sharp, and
# which are doubled? Look back at the disparity map.**

# %%
with needs("blend_mosaic"):
    images.row({"the stereo pair, stitched": stitch([left_view, right_view])}, height=4.6)

# %% [markdown]
# ### Your own photographs
#
# Stand still, and take two to four photographs as you turn, each overlapping the next by a third or
# more. Keep the whole sweep under about 100°, since a flat canvas cannot hold a wide one. Put the
# files beside this notebook, and list them in order. This is not graded.

# %%
my_photographs: list[str] = []  # such as ["left.jpg", "middle.jpg", "right.jpg"]

with needs("blend_mosaic"):
    if my_photographs:
        own_views = [read_photograph(path, longest=800, colour=True) for path in my_photographs]
        images.row({"my mosaic": stitch(own_views)}, height=6.0)

# %% [markdown]
# ## Results of part C (35 minutes)
#
# The first table scores ways to filter the matches of the stereo pair. Beside the ratio test,
# there is what we know of the cameras: a match must stay on its row. And there is what the stitcher
# assumes: that it agrees with one homography. The last column forgives misses of up to 8 pixels. To
# read the gallery: by the disparity map, a right match moves 0 rows, and between -7 and -60
# columns. The second table shows how far the stitcher puts the corners of the outer views from
# their true places, on four simulated sweeps. A homography is fitted only where two views overlap,
# so its error grows toward the far corners.

# %%
with needs("score_matches"):
    P, Q = stereo_matches(0.8)
    same_row = np.abs(P[:, 0] - Q[:, 0]) <= 1
    _, one_plane = mosaic.robust_homography(P, Q, np.random.default_rng(0))
    filters = {f"ratio {ratio}": stereo_matches(ratio) for ratio in (1.0, 0.9, 0.8, 0.6, 0.4)}
    filters["ratio 0.8, same row"] = P[same_row], Q[same_row]
    filters["ratio 0.8, one homography"] = P[one_plane], Q[one_plane]
    rows = {}
    for name, kept in filters.items():
        strict, lenient = (score_matches(*kept, true_disparity, pixels) for pixels in (2.0, 8.0))
        counts = {"right": 1, "wrong": -1, "unknown": 0}
        rows[name] = {key: f"{np.equal(strict, value).sum()}" for key, value in counts.items()}
        rows[name]["precision"] = f"{precision_of(strict):.1%}"
        rows[name]["within 8 pixels"] = f"{precision_of(lenient):.1%}"
    scoreboards.table("Matches of the stereo pair, at a tolerance of 2 pixels", rows)

    wrong = np.flatnonzero(np.equal(score_matches(P, Q, true_disparity, 2.0), -1))
    wrong = np.random.default_rng(0).permutation(wrong)
    moves = [f"{row:+z.0f}, {col:+z.0f}" for row, col in (Q - P)[wrong]]
    stereo.close_ups(left_view, right_view, P[wrong], Q[wrong], moves)

# %%
with needs():
    rows = {}
    for seed in range(4):
        views, truths = camera_sweep(load_photograph("cat"), np.random.default_rng(seed))
        off = [
            np.linalg.norm(
                mosaic.corners(view.shape, H) - mosaic.corners(view.shape, truth), axis=1
            )
            for view, H, truth in zip(views, align(views), truths, strict=True)
        ]
        rows[f"sweep {seed}"] = {
            "first view": f"{off[0].max():.2f}",
            "third": f"{off[2].max():.2f}",
        }
    scoreboards.table("The error of the worst corner, in pixels", rows)

# %% [markdown]
# ### Your analysis of part C
#
# Write about 200 words, from your own tables and pictures.
#
# 1. Which ratio would you use ahead of RANSAC, and which if every match had to be trusted as it is?
#    You have one stereo pair: how far does your choice carry?
# 2. Sort the wrong matches of the gallery into kinds. Which kind can neither a stricter ratio nor
#    the same-row test remove, and why?
# 3. The homography filter throws away many right matches. Why, and what has that to do with the
#    doubled parts of the stitched pair?
# 4. What does feathering repair, and what can it not? How should one take photographs for a mosaic?

# %% [markdown] question="analysis_matching" points=4
# ### BEGIN SOLUTION
# From a ratio of 1 to 0.8, nine tenths of the wrong matches go and only an eighth of the right
# ones: the precision rises from 45% to 87%. That suits RANSAC, which wants many inliers and bears
# some outliers. If each match must be trusted, 0.6 or less gives about 95%, at the cost of a
# further sixth of the right ones or more. This is one scene, with the same light and nearly the
# same viewpoint in both images, so it is an easy case, and a ratio chosen on it should be checked
# on another pair.
#
# Some wrong matches join two different places that look alike, and move by hundreds of pixels. The
# row test removes most of those. Others join the same structure, but miss by a few pixels: the
# keypoint is poorly located, or lies on a depth edge, where the patch follows one surface and the
# disparity was read on the other. Their descriptors are distinctive and their row is right, so
# neither test removes them. Much of what is left at a strict ratio is right within 8 pixels.
#
# A homography fits one plane. RANSAC takes the one with the most matches, roughly the side of the
# motorcycle, and drops more than half of the right matches, which lie at other depths. Those are
# the parts that come out doubled: the bench, the shelves and the wall.
#
# Feathering spreads a step in exposure over the overlap. It does not make the exposures equal, and
# it turns misalignment into ghosts. So turn the camera about its own centre, or shoot a distant or
# flat scene, with a fixed exposure and a wide overlap.
#
# **Rubric**
#
# - (0.5) Chooses the ratios by the trade between precision and the number of matches, in figures.
# - (0.5) Says that one stereo pair is too little to settle the ratio for other scenes.
# - (0.5) Tells matches of look-alikes apart from near misses or those on depth edges.
# - (0.5) Explains why near misses survive both a stricter ratio and the same-row test.
# - (0.5) Explains that a homography fits one plane, so right matches at other depths are lost.
# - (0.5) Ties the doubled parts of the stitched pair to those other depths.
# - (0.5) Says that feathering hides a step in exposure, and cannot repair parallax.
# - (0.5) Gives practical advice on taking the photographs that follows from this.
# ### END SOLUTION
