# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider
from mvalib.plots import detections
from mvalib.synthetic.houses import cluttered_scene

from .s08_scan import scan_image, street, street_truth

# %% [markdown]
# ## 9. From windows to a detector (105 minutes)
#
# A window that is one cell off still holds most of the object, and still scores well. So each
# object has a swarm of boxes, where we want one. And to say whether a detector is any good, we need
# a rule for when a box is right. Both call for a measure of how alike two boxes are.
#
# ### Intersection over union
#
# $$\mathrm{IoU}(A, B) = \frac{\text{area}(A \cap B)}{\text{area}(A \cup B)}
# = \frac{I}{\text{area}(A) + \text{area}(B) - I}, \qquad I = \text{area}(A \cap B).$$
#
# It is 1 for equal boxes and 0 for boxes that do not overlap, whatever their size. The
# intersection is itself a box. It starts at the larger of the two tops and ends at the smaller of
# the two bottoms, and likewise from left to right. If it would end before it starts, it is empty.
# Boxes are half open, like slices: the height is bottom minus top, with no extra pixel.
#
# **By hand.** $(0, 0, 2, 4)$ and $(1, 2, 3, 6)$ have area 8 each, and meet in $(1, 2, 2, 4)$, of
# area 2. Their IoU is $2 / (8 + 8 - 2) = 1/7$.
#
# ### Non-maximum suppression
#
# Go through the boxes from the highest score down. Keep a box unless its IoU with a box **that was
# kept** is above a threshold. A box that was removed cannot remove another: in a row of three,
# where only neighbours overlap and the first scores best, the second goes and the third stays.
#
# ### Exercise 3.13: IoU and non-maximum suppression
#
# - A box of zero area has an IoU of 0 with every box, itself included. So a loop that counts on
#   each kept box to suppress itself will never end.
# - An IoU exactly equal to the threshold does not suppress.
# - Of equal scores, the one with the lower index comes first. `np.argsort(..., kind="stable")`
#   leaves equal values in their order; reversing its result would swap them.
# - Indices are integers even when there are none, but `np.array([])` holds floats.
#
# Loops pass the check. But the project calls these functions on thousands of boxes, so try to
# write `box_iou` by broadcasting, and to loop only over the boxes that you keep.


# %% exercise="non_max_suppression"
def box_iou(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """The intersection over union of each box of A with each box of B.

    A : (N, 4), B : (M, 4), each row (top, left, bottom, right). N or M may be 0. Returns (N, M).

    >>> box_iou(np.array([[0, 0, 2, 4]]), np.array([[1, 2, 3, 6], [5, 5, 6, 6]])).round(3)
    array([[0.143, 0.   ]])
    """
    ### BEGIN SOLUTION
    a, b = A.T[:, :, None], B.T[:, None, :]
    height = np.minimum(a[2], b[2]) - np.maximum(a[0], b[0])
    width = np.minimum(a[3], b[3]) - np.maximum(a[1], b[1])
    overlap = np.maximum(height, 0) * np.maximum(width, 0)
    area_a, area_b = ((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b))
    union = area_a + area_b - overlap
    return overlap / np.where(union > 0, union, 1)
    ### END SOLUTION


def non_max_suppression(boxes: np.ndarray, scores: np.ndarray, threshold: float) -> np.ndarray:
    """The indices of the boxes to keep, from the highest score down.

    boxes : (N, 4), and N may be 0.  scores : (N,).  Returns (number kept,) integers.

    >>> row = np.array([[0, 4, 4, 8], [0, 2, 4, 6], [0, 0, 4, 4]])
    >>> non_max_suppression(row, np.array([0.7, 0.8, 0.9]), 0.3)
    array([2, 0])
    """
    ### BEGIN SOLUTION
    waiting = np.argsort(-scores, kind="stable")
    kept = []
    while len(waiting):
        best, rest = waiting[0], waiting[1:]
        kept.append(best)
        waiting = rest[box_iou(boxes[[best]], boxes[rest])[0] <= threshold]
    return np.array(kept, dtype=int)
    ### END SOLUTION


# %% [markdown]
# That completes your detector: gradients, cells, blocks, a scan, a threshold and suppression.
# Each house now has one box. A scrap of clutter has one too, with a lower score.


# %%
DETECTOR = ["orientation_histograms", "hog_blocks", "sliding_window", "non_max_suppression"]


def select(
    boxes: np.ndarray, scores: np.ndarray, least: float = -1.0, overlap: float = 0.3
) -> tuple[np.ndarray, np.ndarray]:
    """The windows that score above `least` and survive suppression, and their scores."""
    boxes, scores = boxes[scores > least], scores[scores > least]
    kept = np.array(non_max_suppression(boxes, scores, overlap), dtype=int)
    return boxes[kept], scores[kept]


compare(
    "suppressed",
    lambda: select(*scan_image(street), least=0),
    lambda ax, found: detections.boxes_on_image(ax, street, found[0], found[1], street_truth),
    needs=DETECTOR,
)

# %% [markdown]
# ### Precision, recall and average precision
#
# Accuracy is useless here. Nearly every window is background, so a detector that never fires is
# right about more than 99% of them. We judge the boxes that it does return, in three steps.
#
# **1. Mark each detection, within its own image.** Go from the highest score down. A detection is
# compared only with the true box with which its IoU is largest. It is a **hit** if that IoU is at
# least the threshold, usually 0.5, and no earlier hit has taken that true box. Otherwise it is a
# **false alarm**, even if another true box nearby is free. So a second box on an object is an
# error.
#
# **2. Rank the detections of all the images together,** by score. If the best $k$ hold $h_k$ hits,
# and the images hold $T$ true boxes in all, then
#
# $$\text{precision } p_k = \frac{h_k}{k}, \qquad \text{recall } r_k = \frac{h_k}{T}.$$
#
# Precision is the share of what you report that is right. Recall is the share of what is there that
# you report. Each $k$ stands for one threshold on the score, and together they trace a curve.
#
# **3. Take the area under the curve.** Nobody would stop at $k$ if going on gave more recall and
# also more precision. So first replace each $p_k$ by the best precision from there on:
#
# $$\mathrm{AP} = \sum_k (r_k - r_{k-1}) \max_{j \ge k} p_j, \qquad r_0 = 0 .$$
#
# This is the **average precision**, as the PASCAL VOC challenge defined it from 2010 on.
#
# **By hand.** There are 4 objects, and the ranking is hit, false alarm, hit, hit. The precisions
# are $1, \frac12, \frac23, \frac34$ and the recalls $\frac14, \frac14, \frac24, \frac34$. The best
# precisions from each rank on are $1, \frac34, \frac34, \frac34$. Recall rises by $\frac14$ at each
# hit, so $\mathrm{AP} = \frac14 (1 + \frac34 + \frac34) = 0.625$. The missed object adds nothing.
#
# ### Exercise 3.14: average precision
#
# One function for each step; `np.cumsum` helps with the second. Equal scores stay in the order in
# which they are given: by image, then by index. If a detection overlaps two true boxes equally, it
# is compared with the first. An image may have no detections, or no true boxes. If $T = 0$, take
# every recall as 0. With no hit at all, AP is 0.


# %% exercise="average_precision"
def mark_hits(
    boxes: np.ndarray, scores: np.ndarray, truth: np.ndarray, threshold: float = 0.5
) -> np.ndarray:
    """Which detections of one image are hits, in the order in which they are given.

    boxes : (N, 4).  scores : (N,).  truth : (M, 4) true boxes.  Returns (N,) booleans.

    >>> boxes = np.array([[0, 0, 1, 4], [0, 0, 1, 5], [0, 1, 1, 5]])
    >>> mark_hits(boxes, np.array([0.2, 0.9, 0.5]), np.array([[0, 0, 1, 4], [0, 1, 1, 6]]))
    array([False,  True,  True])
    """
    ### BEGIN SOLUTION
    hits = np.zeros(len(boxes), dtype=bool)
    if len(truth) == 0:
        return hits
    iou = box_iou(boxes, truth)
    nearest, close = iou.argmax(axis=1), iou.max(axis=1) >= threshold
    taken = set()
    for i in np.argsort(-scores, kind="stable"):
        if close[i] and nearest[i] not in taken:
            hits[i] = True
            taken.add(nearest[i])
    return hits
    ### END SOLUTION


def precision_recall(
    boxes: list[np.ndarray],
    scores: list[np.ndarray],
    truths: list[np.ndarray],
    threshold: float = 0.5,
) -> tuple[np.ndarray, np.ndarray]:
    """The precision and the recall of the best 1, 2, ..., D detections of all the images.

    Each list has one array for each image, as `mark_hits` takes them. There is at least one image.
    Returns precision : (D,), and recall : (D,), where D counts all the detections.

    >>> a, b, c = [0, 0, 1, 1], [2, 2, 3, 3], [4, 4, 5, 5]
    >>> boxes, truths = [np.array([a, b]), np.array([b])], [np.array([a]), np.array([a, b, c])]
    >>> np.round(precision_recall(boxes, [np.array([1.0, 3.0]), np.array([2.0])], truths), 2)
    array([[0.  , 0.5 , 0.67],
           [0.  , 0.25, 0.5 ]])
    """
    ### BEGIN SOLUTION
    images = zip(boxes, scores, truths, strict=True)
    hits = np.concatenate([mark_hits(*image, threshold) for image in images])
    ranking = np.argsort(-np.concatenate(scores), kind="stable")
    found = np.cumsum(hits[ranking])
    objects = sum(len(truth) for truth in truths)
    return found / np.arange(1, len(found) + 1), found / max(objects, 1)
    ### END SOLUTION


def average_precision(
    boxes: list[np.ndarray],
    scores: list[np.ndarray],
    truths: list[np.ndarray],
    threshold: float = 0.5,
) -> float:
    """The average precision, from 0 to 1. The arguments are those of `precision_recall`.

    >>> truth = np.array([[0, 0, 1, 1], [2, 2, 3, 3], [4, 4, 5, 5], [6, 6, 7, 7]])
    >>> print(average_precision([truth[[0, 0, 1, 2]]], [np.array([4.0, 3, 2, 1])], [truth]))
    0.625
    """
    ### BEGIN SOLUTION
    precision, recall = precision_recall(boxes, scores, truths, threshold)
    best_from_here = np.maximum.accumulate(precision[::-1])[::-1]
    return float(np.diff(recall, prepend=0) @ best_from_here)
    ### END SOLUTION


# %% [markdown]
# ### Your detector, measured
#
# Here are 12 new scenes with 36 houses, none of them seen in training. Each curve takes one piece
# out of the detector, to show what that piece is worth.

# %%
scenes = [cluttered_scene(np.random.default_rng(seed)) for seed in range(100, 112)]
scene_images, scene_truths = [image for image, _ in scenes], [truth for _, truth in scenes]

with needs("orientation_histograms", "hog_blocks", "sliding_window"):
    scene_scans = [scan_image(image) for image in scene_images]


def on_first_level(boxes: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    small = boxes[:, 2] - boxes[:, 0] < 37
    return boxes[small], scores[small]


def detector_curves() -> dict[str, tuple[np.ndarray, np.ndarray]]:
    variants = {
        "whole detector": [select(*scan) for scan in scene_scans],
        "upright only": [select(*scan_image(image, slice(1, 2))) for image in scene_images],
        "no pyramid": [select(*on_first_level(*scan)) for scan in scene_scans],
        "no suppression": [(b[s > -1], s[s > -1]) for b, s in scene_scans],
    }
    curves = {}
    for name, found in variants.items():
        results = [boxes for boxes, _ in found], [scores for _, scores in found], scene_truths
        curves[f"{name}: AP {average_precision(*results):.2f}"] = precision_recall(*results)
    return curves


compare(
    "detector_curves",
    detector_curves,
    detections.precision_recall_curves,
    needs=[*DETECTOR, "average_precision"],
    size=(10, 4.2),
)

# %% [markdown]
# One template misses the tilted houses, and one level the large ones, so those curves fall early.
# Without suppression every house is found, but precision is poor from the start.
#
# A detector in use needs its two thresholds set. The title counts over all 12 scenes. **How high
# must the score threshold be for no false alarm, and what recall is left? What happens to AP as
# the NMS threshold nears 1?** Look through the scenes too: what fools the detector?


# %%
def show_detector(ax: plt.Axes, scene: int, least: float, overlap: float) -> None:
    boxes, scores = zip(*[select(*scan, least, overlap) for scan in scene_scans], strict=True)
    marks = map(mark_hits, boxes, scores, scene_truths)
    hits = [np.array(one, dtype=bool) for one in marks]
    shown = scene_images[scene], boxes[scene], scores[scene], scene_truths[scene], hits[scene]
    detections.boxes_on_image(ax, *shown)
    right = np.concatenate(hits)
    AP = average_precision(list(boxes), list(scores), scene_truths)
    ax.set_title(f"Houses: {right.sum()} of 36.  False alarms: {np.sum(~right)}.  AP: {AP:.2f}")


explore(
    show_detector,
    scene=slider("scene", 0, 11, 0),
    least=slider("score threshold", -0.6, 1.0, -0.3, step=0.05),
    overlap=slider("NMS threshold", 0.0, 1.0, 0.3, step=0.05),
    needs=[*DETECTOR, "average_precision"],
    size=(6.4, 5.1),
)

# %% [markdown]
# Without suppression the detector finds at least as many houses, so why is its AP lower? A
# colleague concludes that the NMS threshold should be 0, and also raises the score threshold "to
# remove false alarms and so improve AP". What do you tell them about each?

# %% [markdown] question="why_suppress" points=2
# ### BEGIN SOLUTION
# Each house can be hit once. Its other boxes are false alarms with high scores, which rank above
# the hits on harder houses and pull the precision down. A threshold of 0 does little harm here,
# where houses never overlap. But it removes any box that touches a better one, so of two objects
# that overlap, as in a crowd, one is always lost. Raising the score threshold cannot raise AP: it
# cuts off the end of the ranking, which leaves the earlier points of the curve as they are and can
# only lose recall. It picks a point on the curve, and does not improve the curve.
#
# **Rubric**
#
# - (1) Explains that duplicates are false alarms with high scores, and that an NMS threshold of 0
#   loses objects that overlap.
# - (1) Explains that a score threshold only cuts the curve short, so AP stays the same or falls.
# ### END SOLUTION
