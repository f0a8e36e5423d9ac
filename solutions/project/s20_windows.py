# %% tags=["source-only"]
# The part's first cell imports all that its later sections and its test cells use.
# ruff: noqa: F401

# %% [markdown]
# # Part D: a face detector
#
# ## Windows to learn from (50 minutes)
#
# Part A told faces from non-faces, one of each. A detector meets hundreds of windows of background
# for each face, so an error rate of 1% buries the faces under false alarms. In lab 3 the template
# was trained for you. Here you train it, and the whole difficulty is *which windows to show it*.
#
# We have 100 real faces, but not the photographs that they came from. So we make **composites**:
# the faces of part A, enlarged to between 25 and 46 pixels, and pasted on scikit-image's
# photographs. A detector could cheat by looking for the seam, so each composite also has three
# non-faces, pasted in the same way. Training has 70 faces on 7 backgrounds. The test has the other
# 30, each twice, on 5 **other** backgrounds.

# %%
import matplotlib.pyplot as plt
import numpy as np

from mvalib import check, compare, explore, failed_case, hint, needs, slider
from mvalib.mylabs import (
    box_iou,
    hog_blocks,
    mark_hits,
    non_max_suppression,
    orientation_histograms,
    scan_level,
)
from mvalib.plots import detections, images, mining
from mvalib.plots.style import use_style
from mvalib.synthetic.composites import Composites, face_composites

use_style()

train_composites, test_composites = face_composites(np.random.default_rng(0))

_, axes = plt.subplots(1, 3, figsize=(9.6, 3.5))
for ax, picture, faces in zip(axes, train_composites.images, train_composites.boxes, strict=False):
    images.show(ax, picture, "a training composite")
    detections.outlines(ax, faces, "yellow", dashed=True)
plt.show()

# %% [markdown]
# ### Every window of an image
#
# A window is 24 × 24 pixels of a level, in cells of 4: that is 5 × 5 blocks of 36 numbers, or 900
# features. Five levels cover faces from 24 to 50 pixels. The HOG and the scan are those of
# your lab 3.
#
# We take the training windows from the scan's own grid. If we cut each face out exactly instead,
# the SVM would see only perfectly centred faces, which the scan almost never offers it.

# %%
from numpy.lib.stride_tricks import sliding_window_view

from mvalib.vision.scan import pyramid

FACE_WINDOW, FACE_TEMPLATE = (24, 24), (5, 5, 36)


def face_hog(level: np.ndarray) -> np.ndarray:
    return np.asarray(hog_blocks(np.asarray(orientation_histograms(level, 4, 9)), 2))


def all_windows(image: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The box (N, 4), the level (N,) and the features (N, 900) of every window."""
    boxes, levels, features = [], [], []
    for k, level in enumerate(pyramid(image, 1.2, FACE_WINDOW)[:5]):
        h, scale = face_hog(level).astype(np.float32), np.divide(image.shape, level.shape)
        blank = np.zeros((1, *FACE_TEMPLATE))  # only the boxes of this scan are wanted
        boxes.append(scan_level(h, blank, np.zeros(1), 4, FACE_WINDOW, scale)[0])
        levels.append(np.full(len(boxes[-1]), k))
        features.append(sliding_window_view(h, FACE_TEMPLATE).reshape(-1, 900))
    return np.concatenate(boxes), np.concatenate(levels), np.concatenate(features)


def first_windows() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The boxes and levels of the first composite's windows, and their IoU with its faces."""
    boxes, levels, _ = all_windows(train_composites.images[0])
    return boxes, levels, np.asarray(box_iou(boxes, train_composites.boxes[0]))


with needs():
    nearest_face = first_windows()[2].max(axis=1)
    print(f"The first composite has 10 faces and {len(nearest_face)} windows. By their best IoU:")
    for least, below in ((0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01)):
        count = np.sum((least <= nearest_face) & (nearest_face < below))
        print(f"  {least:.1f} to {below:.1f}: {count:5}")

# %% [markdown]
# ### Positive, negative, or neither
#
# The windows do not come in two kinds: they shade from background into face. The obvious rule calls
# a window positive if its IoU is at least 0.5, as the scoring does. **Set the slider there: would
# you call these faces, all framed alike? From what threshold on does some face have no window?**


# %%
def show_positives(ax: plt.Axes, high: float) -> None:
    boxes, _, overlaps = first_windows()
    best = overlaps.max(axis=1)
    mining.loosest(ax, train_composites.images[0], boxes[best >= high], best[best >= high])
    ax.set_xlabel(f"faces with no positive window: {np.sum(overlaps.max(axis=0) < high)} of 10")


explore(show_positives, high=slider("least IoU", 0.3, 0.95, 0.5, step=0.05), size=(6.4, 2.7))

# %% [markdown]
# One template cannot have the eyes in all those places at once. And with a single threshold, two
# windows that are one cell apart get opposite labels, so the SVM spends its weights on telling them
# apart. We use **two** thresholds, and leave out what lies between. With $o_{ij}$ the IoU of window
# $i$ and object $j$,
#
# $$y_i = \begin{cases} +1 & \text{if } \max_j o_{ij} \ge \text{high}, \\
# -1 & \text{if } \max_j o_{ij} < \text{low}, \\ 0 & \text{otherwise: not used.} \end{cases}$$
#
# An object that falls between the points of the grid may have no window above `high`, and objects
# are too precious to lose. So one more rule overrides these: **the best window of each object is
# positive**, however low its IoU, unless that is 0.
#
# **By hand.** Take low = 0.3 and high = 0.7, and four windows with the IoUs $(0.8, 0)$,
# $(0.5, 0.1)$, $(0, 0.4)$ and $(0.2, 0.1)$. The thresholds give $+1, 0, 0, -1$. The best window of
# the second object is the third, so the labels are $+1, 0, +1, -1$.
#
# ### Exercise D.1: label the windows
#
# If several windows are equally best for an object, the first is its best. In an image with no
# object, every window is negative.


# %% exercise="label_windows"
def label_windows(overlaps: np.ndarray, low: float, high: float) -> np.ndarray:
    """+1 for a positive window, -1 for a negative one, and 0 for one that is left out.

    overlaps : (N, M) the IoU of each window with each object. N ≥ 1, and M may be 0.
    0 < low ≤ high.  Returns (N,) integers.

    >>> label_windows(np.array([[0.8, 0], [0.5, 0.1], [0, 0.4], [0.2, 0.1]]), 0.3, 0.7)
    array([ 1,  0,  1, -1])
    """
    ### BEGIN SOLUTION
    nearest = overlaps.max(axis=1, initial=0)
    labels = np.zeros(len(overlaps), dtype=int)
    labels[nearest < low] = -1
    labels[nearest >= high] = 1
    touched = overlaps.max(axis=0) > 0
    labels[overlaps.argmax(axis=0)[touched]] = 1
    return labels
    ### END SOLUTION


# %%
def labels_near_faces() -> tuple[np.ndarray, np.ndarray]:
    boxes, _, overlaps = first_windows()
    near = overlaps.max(axis=1) > 0.2
    return boxes[near], np.asarray(label_windows(overlaps, 0.3, 0.7))[near]


compare(
    "window_labels",
    labels_near_faces,
    lambda axes, result: mining.labelled(axes, train_composites.images[0], *result),
    panels=2,
    size=(6, 6.8),
)

# %% [markdown]
# ### Sampling the negatives
#
# Seven small composites already have some 39,000 negative windows. One photograph from a phone has
# two million, and a real training set has more than any memory holds. So we start from a sample.
#
# A uniform sample is lopsided. Each level has $1.2^2 = 1.44$ times fewer pixels than the one
# before, so most of it comes from the finest levels, and a large photograph would crowd out the
# small ones in the same way. We sort the windows into **groups**, here one for each level of each
# image, and draw the same number from each.
#
# **By hand.** The labels are $(-1, -1, -1, 0, -1, +1)$ and the groups $(7, 7, 7, 2, 2, 2)$. Two
# from each group means two of the windows 0, 1 and 2, and window 4, the only negative of its group.
#
# ### Exercise D.2: sample the negatives
#
# Draw with `rng`, without replacement, so that each negative of a group has the same chance. A
# group with too few negatives gives all that it has. The indices may come in any order.


# %% exercise="sample_negatives"
def sample_negatives(
    labels: np.ndarray, groups: np.ndarray, per_group: int, rng: np.random.Generator
) -> np.ndarray:
    """The indices of `per_group` random windows of label -1 from each group.

    labels : (N,) of -1, 0 and +1.  groups : (N,) any integers.  Returns (number drawn,) integers.

    >>> labels, groups = np.array([-1, -1, -1, 0, -1, 1]), np.array([7, 7, 7, 2, 2, 2])
    >>> np.sort(groups[sample_negatives(labels, groups, 2, np.random.default_rng(0))])
    array([2, 7, 7])
    """
    ### BEGIN SOLUTION
    drawn = []
    for group in np.unique(groups):
        members = np.flatnonzero((groups == group) & (labels == -1))
        drawn.append(rng.permutation(members)[:per_group])
    return np.concatenate(drawn)
    ### END SOLUTION


# %%
def negatives_by_level() -> dict[str, np.ndarray]:
    _, levels, overlaps = first_windows()
    labels, rng = np.asarray(label_windows(overlaps, 0.3, 0.7)), np.random.default_rng(0)
    return {
        "all in one group": np.bincount(levels[sample_negatives(labels, 0 * levels, 300, rng)]),
        "a group for each level": np.bincount(levels[sample_negatives(labels, levels, 60, rng)]),
    }


compare("negative_levels", negatives_by_level, mining.level_counts)

# %% [markdown]
# Your grey bars may differ a little from the target's: they depend on how you use `rng`.
#
# ### A first detector
#
# Label the windows of all seven composites. The negatives form the **pool**. Train a linear SVM on
# the positives and on 10 negatives from each of the 35 groups, scan, and suppress the overlaps.
# `mvalib.svm.linear_svm` minimises lab 2's objective with the hinge squared, which is quicker:
#
# $$F(w, b) = \lVert w \rVert^2 + C \sum_i \max\big(0,\, 1 - y_i (w^\top x_i + b)\big)^2 .$$
#
# $C$ and the two thresholds were chosen on composites of other seeds, and stay fixed from here
# on. Those hold the same 100 faces, so the figures of this part lean a little to the hopeful side.

# %%
from mvalib.svm import linear_svm

FACE_C = 0.03


def training_windows(composites: Composites) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The features of the positives, those of the pool, and the pool's first sample, as indices."""
    positives, pool, groups = [], [], []
    for i, (image, truth) in enumerate(zip(composites.images, composites.boxes, strict=True)):
        boxes, levels, X = all_windows(image)
        labels = np.asarray(label_windows(np.asarray(box_iou(boxes, truth)), 0.3, 0.7))
        positives.append(X[labels == 1])
        pool.append(X[labels == -1])
        groups.append(5 * i + levels[labels == -1])
    group = np.concatenate(groups)
    first = sample_negatives(np.full(len(group), -1), group, 10, np.random.default_rng(0))
    return np.concatenate(positives), np.concatenate(pool), np.asarray(first, int)


def fit_windows(positives: np.ndarray, negatives: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """The w and b of the SVM that separates the rows of `positives` from those of `negatives`."""
    y = np.repeat([1, -1], [len(positives), len(negatives)])
    return linear_svm(np.vstack([positives, negatives]), y, C)


def detect_faces(
    image: np.ndarray, W: np.ndarray, b: np.ndarray | float, levels: int | None = 5
) -> tuple[np.ndarray, np.ndarray]:
    """Boxes and scores, best first, for one template or for the best of several."""
    templates, found = np.reshape(W, (-1, *FACE_TEMPLATE)), []
    for level in pyramid(image, 1.2, FACE_WINDOW)[:levels]:
        scale = np.divide(image.shape, level.shape)
        found.append(scan_level(face_hog(level), templates, np.ravel(b), 4, FACE_WINDOW, scale))
    boxes, scores = map(np.concatenate, zip(*found, strict=True))
    best = np.argsort(-scores)[:600]
    kept = best[np.asarray(non_max_suppression(boxes[best], scores[best], 0.3), int)]
    return boxes[kept], scores[kept]


def show_detections(axes: np.ndarray, w: np.ndarray, b: float) -> None:
    """What scores above 0 on the first test composites."""
    for ax, image, truth in zip(axes, test_composites.images, test_composites.boxes, strict=False):
        boxes, scores = detect_faces(image, w, b)
        hits = np.asarray(mark_hits(boxes, scores, truth, 0.5), bool)[scores > 0]
        detections.boxes_on_image(ax, image, boxes[scores > 0], truth=truth, hits=hits)
        ax.set_title(f"test composite: {hits.sum()} of 12, {np.sum(~hits)} false")


with needs("label_windows", "sample_negatives"):
    positives, pool, first = training_windows(train_composites)
    w, b = fit_windows(positives, pool[first], FACE_C)
    print(f"{len(positives)} positives. Negatives on the wrong side of the SVM:")
    print(f"  {np.sum(pool[first] @ w + b > 0)} of the {len(first)} in the sample")
    print(f"  {np.sum(pool @ w.astype(np.float32) + b > 0)} of the {len(pool)} in the pool")
    show_detections(plt.subplots(1, 3, figsize=(9.6, 3.8))[1], w, b)
    plt.show()
    del pool  # 140 MB

# %% [markdown]
# The SVM is right about nearly all of its sample, and about most of the pool. As a classifier it
# is good. As a detector it cries wolf in every image.
