# %% tags=["source-only"]
# The part's first cell imports all that its later sections and its test cells use.
# ruff: noqa: F401

# %% [markdown]
# # The challenge
#
# ## Find the trees (6 hours or more)
#
# No more recipes. You write **one function** that learns from annotated images and returns scored
# boxes for new ones, by any method of the course. It is graded by its average precision on images
# that you do not get.
#
# The data is two aerial photographs of Yellowstone, at 10 cm a pixel, from the National Ecological
# Observatory Network. Weinstein and colleagues drew a box around each tree crown. The photographs
# are cut into tiles, and each tile belongs to one part: **training**, **validation** or **test**.
# Neighbouring windows share most of their pixels, so a split by window would put nearly the same
# sample on both sides. Your instructor may have put other objects in place of the trees: the next
# cell says what you have, and all that follows works the same.

# %%
import functools

import matplotlib.pyplot as plt
import numpy as np

from mvalib import check, compare, explore, failed_case, hint, needs, slider
from mvalib.datasets.challenge import load_challenge
from mvalib.datasets.photographs import read_photograph
from mvalib.mylabs import (
    average_precision,
    box_iou,
    mark_hits,
    non_max_suppression,
    precision_recall,
    ridge,
)
from mvalib.plots import detections, mining
from mvalib.plots.style import use_style

use_style()
challenge_data = functools.cache(load_challenge)

with needs():
    contest = challenge_data()
    print(f"Find each {contest.name}. A hit needs an IoU of at least {contest.iou}.")
    print(f"Training: {contest.training}. Validation: {contest.validation}.")
    if contest.steps:
        print("In your course, the points rise at an AP of", *contest.steps)
    corners = np.concatenate(contest.training.boxes)
    heights = np.percentile(corners[:, 2] - corners[:, 0], [5, 50, 95])
    print("Heights in pixels, at the 5th, 50th and 95th percentile:", *heights.round().astype(int))

    _, axes = plt.subplots(1, 2, figsize=(9.6, 4.2))
    for ax, i in zip(axes, (len(contest.training.images) // 2, -1), strict=True):
        detections.boxes_on_image(ax, contest.training.images[i], np.empty((0, 4)))
        detections.outlines(ax, contest.training.boxes[i], "yellow")
    plt.show()

# %% [markdown]
# ### The rules
#
# 1. **Two trials.** `check("challenge")` tries your function on a few small synthetic images, with
#    green crowns 32 to 40 pixels wide. It only asks for the right format, and that half of these
#    obvious objects are among your best boxes, within 30 seconds. Its tick earns no points: it only
#    admits your function to the contest.
# 2. **The contest.** The grader calls your function once. It trains on the training and validation
#    parts together, and is tested on the test part. All the images are flipped in the same way, and
#    the test images are shuffled and cropped, by the course's secret. So learn everything from the
#    arguments, even the side on which shadows fall. Remembered boxes or weights will not fit.
# 3. **Limits.** The call has **90 seconds** on one core, and 4 GB. It has no network and no files:
#    only its arguments, `mvalib`, the installed libraries, and what it uses of your notebook. An
#    error, or running out of time, earns nothing. Aim for 30 seconds on the validation run below,
#    since the contest has more images, and the grader's machine may be slower than yours.
# 4. **The score** is the AP of lab 3, at the IoU printed above. The best 1,000 boxes of each image
#    count. Return fewer than 100,000 in all.
#
# | AP at least | 0.35 | 0.40 | 0.45 | 0.50 | 0.54 | 0.58 |
# | --- | --- | --- | --- | --- | --- | --- |
# | Points | 3 | 5 | 7 | 9 | 11 | 12 |
#
# These are the steps for the trees. For other objects, the cell above prints your course's.
#
# ### The baseline
#
# This is about the least that can be called a detector. It describes a window by the mean colours
# of 6 × 6 cells, tells objects from random windows with a linear SVM, and scans at a single size.
# It shows the plumbing. On the trees, the points start where you clearly beat it.
#
# A `Scanner` says which windows to visit: here 12 × 12 pixels of a level, in cells of 2, described
# by `cell_colours`, for boxes from `smallest` to `largest` pixels high. `crop_features` describes
# any boxes in that way, and `scan` scores every window with a linear template. `Scanner?` has more.

# %%
from mvalib.svm import linear_svm
from mvalib.vision.resampling import resize
from mvalib.vision.scan import Scanner, crop_features, scan


def one_size_detector(
    train_images: list[np.ndarray], train_boxes: list[np.ndarray], test_images: list[np.ndarray]
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    def cell_colours(level: np.ndarray) -> np.ndarray:
        rows, cols = level.shape[0] // 2, level.shape[1] // 2
        return resize(level[: 2 * rows, : 2 * cols], (rows, cols))

    every = np.concatenate(train_boxes)
    side = np.median(every[:, 2:] - every[:, :2])
    scanner = Scanner((12, 12), 2, cell_colours, smallest=side, largest=side)
    rng, objects, others = np.random.default_rng(0), [], []
    for image, truth in zip(train_images, train_boxes, strict=True):
        starts = rng.random((1 + 2000 // len(train_images), 2)) * (np.array(image.shape[:2]) - side)
        objects.append(crop_features(image, scanner, truth))
        others.append(crop_features(image, scanner, np.hstack([starts, starts + side])))
    X = np.concatenate(objects + others)
    y = np.where(np.arange(len(X)) < len(every), 1, -1)
    w, b = linear_svm(X.reshape(len(X), -1), y, 1.0)

    all_boxes, all_scores = [], []
    for image in test_images:
        boxes, scores = scan(image, scanner, w, b)
        best = np.argsort(-scores)[:1000]
        kept = best[np.asarray(non_max_suppression(boxes[best], scores[best], 0.2), int)]
        all_boxes.append(boxes[kept])
        all_scores.append(scores[kept])
    return all_boxes, all_scores


# %% [markdown]
# ### Exercise E.1: the challenge
#
# Change one thing at a time, and run `validate`, below, on each version: you need its log for your
# analysis. Look at the errors before you choose what to try next.
#
# **Where to start.** Tuning the baseline gains little, and letting it scan more sizes can even
# lower its AP: small windows are many, and each is a chance of a false alarm. So first rebuild it
# in the way of part D. List the box and the features of every window at several sizes, as
# `all_windows` does, and label them by IoU. Then you can give a window any feature, and use any
# classifier. The AP may drop at that step, and rise as you work through these questions:
#
# - **Features.** What tells a crown from grass of the same green? HOG discards colour and contrast
#   on purpose. Is that what you want here? How much of the surroundings should a window see?
# - **Sizes.** The objects vary in size, but not every size is equally likely. Does your classifier
#   know how large its window is? Can a linear one, given the size as one number, favour the middle?
# - **Windows.** Part D's labels, samples and mining all apply. Are the labels complete enough for
#   mining to help?
# - **Classifier.** Is the boundary linear? Kernels, forests, boosting and small networks are all
#   allowed, and so is scikit-learn.
# - **Boxes.** A box that is nearly right costs a miss *and* a false alarm. Can regression mend it?
#
# Put your helper functions and imports in this cell or above it. You may call your lab functions,
# and those of part D once their cells have run. Seed whatever is random, so that the grader gets
# what you got. Unlike elsewhere, the images are `uint8`, to save memory: convert before you
# subtract.


# %% exercise="challenge"
def find_objects(
    train_images: list[np.ndarray], train_boxes: list[np.ndarray], test_images: list[np.ndarray]
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Learn from the training images, and find the same kind of object in the test images.

    train_images, test_images : lists of (rows, cols, 3) uint8 images, RGB, of different sizes.
    train_boxes : for each training image, (N, 4) boxes (top, left, bottom, right). N may be 0.
    Returns two lists, with one array for each test image: boxes (M, 4) in the image's own pixels,
    and scores (M,), higher for surer. M may be 0. Scores are compared across images.
    """
    ### BEGIN SOLUTION
    from sklearn.ensemble import HistGradientBoostingRegressor

    # Each size is a (height, width) of the usual shape. They are half an octave apart.
    every = np.concatenate(train_boxes)
    sides = every[:, 2:] - every[:, :2]
    smallest, typical, largest = np.percentile(sides.mean(axis=1), [3, 50, 99])
    scales = np.geomspace(smallest, largest, int(2 * np.log2(largest / smallest)) + 2)
    sizes = np.outer(scales, np.median(sides / sides.mean(axis=1, keepdims=True), axis=0))
    shrink = max(1, int(typical / 32))

    # Boosted trees predict how well a window fits, and ridge how far each side should move.
    X, fit, moves = sampled_examples(train_images, train_boxes, sizes, shrink)
    trees = HistGradientBoostingRegressor(
        max_iter=min(120, 8 + len(every) // 3),
        max_features=0.2,
        max_bins=32,
        min_samples_leaf=min(40, 1 + len(every) // 2),
        early_stopping=False,
        random_state=0,
    ).fit(X, np.clip((fit - 0.2) / 0.5, 0, 1))
    near = X[fit > 0.35].astype(float)
    spread = near.std(axis=0) + 1e-6
    W, b = zip(*(ridge(near / spread, move, 1000.0) for move in moves[fit > 0.35].T), strict=True)

    all_boxes, all_scores = [], []
    for image in test_images:
        found = []
        for size, windows, boxes in channel_windows(image, sizes, shrink):
            X = window_rows(windows, size)
            scores = trees.predict(X)
            likely = scores > 0.15
            moved = boxes[likely] + np.tile(size, 2) * (X[likely] / spread @ np.transpose(W) + b)
            found.append((moved, scores[likely]))
        boxes, scores = voted(*map(np.concatenate, zip(*found, strict=True)))
        all_boxes.append(boxes)
        all_scores.append(scores)
    return all_boxes, all_scores


def channel_windows(image: np.ndarray, sizes: np.ndarray, shrink: int) -> list[tuple]:
    """For each size: that size, its windows (rows, cols, 5, 8, 8), and their boxes (rows·cols, 4).

    A window is 8 × 8 cells: 4 × 4 for the object and the rest for its surroundings. A cell holds
    the means of brightness, two colour differences, and fine and coarse texture.
    """
    from numpy.lib.stride_tricks import sliding_window_view
    from PIL import Image
    from scipy.ndimage import gaussian_filter

    red, green, blue = np.asarray(Image.fromarray(image).reduce(shrink), "f").transpose(2, 0, 1)
    grey = (red + green + blue) / 3
    coarse = abs(gaussian_filter(grey, 1) - gaussian_filter(grey, 3))
    channels = (grey, red - green, (red + green) / 2 - blue, np.hypot(*np.gradient(grey)), coarse)
    levels, bilinear = [], Image.Resampling.BILINEAR
    for size in sizes:
        rows, cols = np.maximum(4, np.rint(4 * np.divide(image.shape[:2], size))).astype(int)
        shrunk = (Image.fromarray(c).resize((cols, rows), bilinear) for c in channels)
        cells = np.dstack([np.asarray(picture) for picture in shrunk])
        padded = np.pad(cells, [(3, 3), (3, 3), (0, 0)], mode="edge")
        windows = sliding_window_view(padded, (8, 8), axis=(0, 1))
        corners = np.indices(windows.shape[:2]).reshape(2, -1).T - 1  # they overhang by one cell
        cell = np.divide(image.shape[:2], (rows, cols))
        boxes = np.hstack([corners * cell, (corners + 4) * cell])
        levels.append((size, windows, boxes.clip(0, image.shape[:2] * 2)))
    return levels


def window_rows(windows: np.ndarray, size: np.ndarray) -> np.ndarray:
    """One row for each window. Its size is a feature: a twig, enlarged, looks like a tree."""
    flat = windows.reshape(-1, 5 * 8 * 8)
    return np.hstack([flat, np.full((len(flat), 1), np.log(size[0]), np.float32)])


def sampled_examples(
    pictures: list[np.ndarray], truths: list[np.ndarray], sizes: np.ndarray, shrink: int
) -> tuple[np.ndarray, ...]:
    """Features, IoU with the nearest object, and the way to that object, of a sample of windows.

    It has every window that fits an object well, some that fit less well, and about 30,000 others.
    """
    rng, per_level, examples = np.random.default_rng(0), 30_000 / len(pictures) / len(sizes), []
    for image, truth in zip(pictures, truths, strict=True):
        truth = truth if len(truth) else np.zeros((1, 4))  # an empty box overlaps nothing
        for size, windows, boxes in channel_windows(image, sizes, shrink):
            overlaps = box_iou(boxes, truth)
            fit = overlaps.max(axis=1)
            chance = per_level / len(boxes) + np.clip((fit - 0.2) / 0.3, 0, 1) ** 2
            taken = rng.random(len(boxes)) < chance
            X = window_rows(windows[taken.reshape(windows.shape[:2])], size)
            moves = (truth[overlaps[taken].argmax(axis=1)] - boxes[taken]) / np.tile(size, 2)
            examples.append((X, fit[taken], moves))
    return tuple(map(np.concatenate, zip(*examples, strict=True)))


def voted(boxes: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Suppress the overlaps, and move each box that stays to the mean of those like it."""
    best = np.argsort(-scores)[:4000]
    boxes, scores = boxes[best], scores[best]
    kept = non_max_suppression(boxes, scores, 0.2)
    votes = (box_iou(boxes[kept], boxes) > 0.5) * scores**2
    votes[np.arange(len(kept)), kept] = scores[kept] ** 2
    return votes @ boxes / votes.sum(axis=1, keepdims=True), scores[kept]
    ### END SOLUTION


# %% [markdown]
# First the easy case, like that of the check: here are your five best boxes. They need not match
# the target's.

# %%
from mvalib.synthetic.orchards import orchards

toy_images, toy_boxes = orchards([4, 3, 4, 3, 5], np.random.default_rng(0))


def best_on_orchard() -> np.ndarray:
    boxes, scores = find_objects(toy_images[:4], toy_boxes[:4], toy_images[4:])
    return np.reshape(boxes[0], (-1, 4))[np.argsort(scores[0])[::-1][:5]]


compare(
    "orchard",
    best_on_orchard,
    lambda ax, boxes: detections.boxes_on_image(ax, toy_images[4], boxes, truth=toy_boxes[4]),
    needs=["challenge"],
)

# %% [markdown]
# ### Validation
#
# `validate` trains on the training part and scores on the validation part, as the grader will on
# the test part. Call it on each version that you try, with a name that says what changed:
# `validate("with HOG", find_objects)`. It prints the AP, and the points that this AP would earn in
# the contest. The log is saved in `challenge-attempts.json`, beside this notebook, so it outlasts a
# restart. `attempts.show()` prints it.
#
# The range beside each AP holds 90% of the values that you get by drawing the validation images
# again, with replacement. It shows how much the AP depends on which images you happen to have.
# Each choice that you make by this number also fits it a little, so the best of 50 attempts will
# probably score lower in the contest.

# %%
from mvalib.attempts import Attempts

attempts = Attempts(challenge_data, box_iou, precision_recall, average_precision)
validate = attempts.validate

if not attempts.all():
    validate("baseline", one_size_detector)

# %%
with needs("challenge", seconds=200):
    validate("yours", find_objects)
    attempts.show()

# %% [markdown]
# ### The errors
#
# These pictures show the last attempt that gave a result: run them again after each one. **Go
# through the images: are the false alarms on background, on parts of an object, on several at once,
# or on objects that have no box?**


# %%
def show_validation(ax: plt.Axes, image: int, shown: int) -> None:
    data, (name, (boxes, scores)) = challenge_data(), attempts.last()
    i = image % len(boxes)
    truth, best = data.validation.boxes[i], np.argsort(-scores[i])[:shown]
    hits = mark_hits(boxes[i][best], scores[i][best], truth, data.iou)
    detections.boxes_on_image(ax, data.validation.images[i], boxes[i][best], truth=truth, hits=hits)
    ax.set_title(f"{name}: finds {np.sum(hits)} of {len(truth)} in image {i}", parse_math=False)


last_image = 3
with needs():
    last_image = len(challenge_data().validation.images) - 1

explore(
    show_validation,
    image=slider("image", 0, last_image, 2),
    shown=slider("best boxes shown", 1, 150, 55),
    size=(6.6, 5.8),
)

# %%
with needs():
    contest, (name, found) = challenge_data(), attempts.last()
    print(f"The errors of {name}:")
    part = contest.validation
    mining.detection_errors(part.images, part.boxes, *found, contest.iou, mark_hits, box_iou)

# %% [markdown]
# ### On your own photographs
#
# Put the path of an image in `MY_AERIAL_VIEW`. The objects in it should be about as large, in
# pixels, as those of the training images: change `longest` until they are.
#
# To teach your function something else, draw boxes on a few dozen photographs with any tool that
# saves Pascal VOC files. With `from mvalib.datasets import voc` and `from pathlib import Path`,
# `mine = voc.read(list(voc.pairs(Path("my_folder")).values()), "cat")` then gives you `mine.images`
# and `mine.boxes` to train on.

# %%
MY_AERIAL_VIEW = ""  # such as "park.jpg", in the folder of this notebook

if MY_AERIAL_VIEW:
    with needs("challenge"):
        own = (255 * read_photograph(MY_AERIAL_VIEW, longest=1000, colour=True)).astype(np.uint8)
        known = challenge_data().training
        (own_boxes,), (own_scores,) = find_objects(known.images, known.boxes, [own])
        surest = np.reshape(own_boxes, (-1, 4))[np.argsort(own_scores)[::-1][:50]]
        detections.boxes_on_image(plt.subplots(figsize=(8, 7))[1], own, surest)
        plt.show()

# %% [markdown]
# ### Your analysis of the challenge
#
# Write about 300 words. A detector with a low AP can still earn every point here.
#
# 1. Describe your method, so that a classmate could write it again.
# 2. Give the validation AP of at least three versions that each differ in one thing. Include one
#    idea that did not help. Which differences are large enough to believe?
# 3. Sort your errors into kinds, from the pictures. Which are the fault of the labels?
# 4. What AP do you expect in the contest, and why might it differ from your validation AP?

# %% [markdown] question="analysis_challenge" points=4
# ### BEGIN SOLUTION
# Any method can earn these points. The reference describes a window by 8 × 8 cell means of colour
# and texture, half of its width being surroundings, and by its size. Boosted trees predict its IoU
# with the nearest object, ridge regression corrects its sides, and overlapping boxes vote. On the
# trees its validation AP is about 0.7, against 0.28 for the baseline. With four validation images
# the range is about ±0.08, so gains of 0.02 prove little. Its confident false alarms are mostly
# trees: framed with an IoU just under the threshold, merged with a neighbour, or left with no box.
# It misses saplings, dead trees and trees in shadow. The contest has more training data, which
# helps, but other tiles, and none of the luck that choosing by validation has gathered.
#
# **Rubric**
#
# - (0.5) States the features and the training windows, as the code has them.
# - (0.5) States the classifier and what is done to its boxes, as the code has them.
# - (0.5) Gives the validation AP of at least three versions, one of which did not help.
# - (0.5) Weighs the differences in AP against their noise.
# - (0.5) Names at least two kinds of error seen in the pictures.
# - (0.5) Tells the faults of the labels apart from those of the detector.
# - (0.5) Gives an estimate of the contest's AP, with a range.
# - (0.5) Names the optimism of repeated selection, or the small number of images, as a reason.
# ### END SOLUTION
