# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare
from mvalib.plots import descriptors

from .s05_hog import hog_features

# isort: split

# %% [markdown]
# ## 8. Scanning with a template (40 minutes)
#
# Matching finds the same object again. **Detection** finds any member of a class: here houses,
# bright or dark, near or far, tilted by up to 40°, and partly hidden. No two are alike, so we learn
# what they share.

# %%
from mvalib.plots import detections
from mvalib.synthetic.houses import cluttered_scene

street, street_truth = cluttered_scene(np.random.default_rng(4))

detections.boxes_on_image(plt.gca(), street, np.empty((0, 4)), truth=street_truth)
plt.show()

# %% [markdown]
# ### A classifier is a template
#
# Take windows of 36 × 36 pixels, 60 around a house and 1,200 of clutter. With cells of 6 pixels,
# the HOG of a window is 5 × 5 blocks of 36 numbers. Train a linear SVM on those 900 features, as in
# lab 2. It has one weight for each feature, so $w$ can be folded back to 5 × 5 × 36 and drawn: it
# is a **template** of the edges that raise a window's score. HOG does not survive a turn, so we
# train three templates, for tilts around −27°, 0° and 27°. This cell uses mvalib's own HOG, which
# gives the same numbers as yours.

# %%
from mvalib.svm import linear_svm
from mvalib.synthetic.houses import training_windows
from mvalib.vision.scan import pyramid

CELL, WINDOW, TILTS = 6, (36, 36), (-27, 0, 27)


def train_templates() -> tuple[np.ndarray, np.ndarray]:
    templates, biases = [], []
    for degrees in TILTS:
        X, y = training_windows(np.random.default_rng(8), degrees, WINDOW, CELL)
        w, b = linear_svm(X.reshape(len(X), -1), y, C=0.3)
        templates.append(w.reshape(X.shape[1:]))
        biases.append(b)
    return np.array(templates), np.array(biases)


house_templates, house_biases = train_templates()

_, axes = plt.subplots(1, 3, figsize=(7.5, 2.8))
for ax, template, degrees in zip(axes, house_templates, TILTS, strict=True):
    descriptors.glyphs(ax, template, f"positive weights, {degrees}°")
plt.show()

# %% [markdown]
# ### Every position, orientation and scale
#
# **Position.** We could cut out every window and compute its HOG. But neighbouring windows share
# most of their blocks. So compute the blocks $h$ of the whole image once. The score of the window
# whose first block is at $x$ is then the **part score**
#
# $$s[x] = \sum_y \langle h[x + y],\, w[y] \rangle,$$
#
# where $x$ and $y$ are, for once, both (row, col) pairs. The sum runs over the template's 5 × 5
# positions, and the inner product over the 36 numbers of a block, which we call **channels**.
# This is the correlation of section 1, with a vector at each place. The template is not flipped.
#
# **Orientation.** Score with each template $w_t$, add its bias $b_t$, and keep the best:
# $\max_t\, (s_t[x] + b_t)$.
#
# **Scale.** The template has one size, so we shrink the image instead, again and again by a factor
# of 1.2. That stack of **levels** is a **pyramid**. A large house fits the window on a small level.
# The window at block $(i, j)$ starts at pixel $(i, j) \cdot \text{cell}$ *of its level*, so all
# four sides of its box must be scaled back to the pixels of the image.
#
# **By hand.** With one row and one channel, $h = (1, 2, 0, 3)$ and $w = (2, -1)$ give
# $s = (0, 4, -3)$. And with cells of 6 and a window of 36, block $(1, 2)$ is the box
# $(6, 12, 42, 48)$ of its level. If the image is twice as large, that is $(12, 24, 84, 96)$.
#
# For a whole level, take $h = (1, 2, 0)$ and two templates: $(2, -1)$ with the bias 0.5, and
# $(0, 1)$ with the bias $-1$. They score $(0.5, 4.5)$ and $(1, -1)$, so the best scores are
# $(1, 4.5)$. With cells of 6 and a window of 12 × 18, the two boxes are $(0, 0, 12, 18)$ and
# $(0, 6, 12, 24)$ in the level. If the image is 2 times as high and 3 times as wide, they become
# $(0, 0, 24, 54)$ and $(0, 18, 24, 72)$.
#
# ### Exercise 3.12: the sliding window
#
# Score only the positions where the template fits whole. A loop over the template's 25 positions is
# far quicker than one over the image's, but both pass.


# %% exercise="sliding_window"
def part_scores(h: np.ndarray, w: np.ndarray) -> np.ndarray:
    """The score of the template w at each position of the features h.

    h : (R, C, D).  w : (r, c, D), with r ≤ R and c ≤ C.  Returns (R - r + 1, C - c + 1).

    >>> part_scores(np.array([[[1.0], [2.0], [0.0], [3.0]]]), np.array([[[2.0], [-1.0]]]))
    array([[ 0.,  4., -3.]])
    """
    ### BEGIN SOLUTION
    rows, cols = h.shape[0] - w.shape[0] + 1, h.shape[1] - w.shape[1] + 1
    s = np.zeros((rows, cols))
    for i, j in np.ndindex(w.shape[:2]):
        s += h[i : i + rows, j : j + cols] @ w[i, j]
    return s
    ### END SOLUTION


def scan_level(
    h: np.ndarray,
    templates: np.ndarray,
    biases: np.ndarray,
    cell: int,
    window: tuple[int, int],
    scale: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The box and the score of every window of one level, row by row.

    h : (R, C, D) features of the level.  templates : (T, r, c, D).  biases : (T,).
    window : (height, width) in pixels of the level.
    scale : (2,) the image's height over the level's, and its width over the level's.
    Returns boxes : (N, 4) in pixels of the image, not rounded, and scores : (N,), the best of T.

    >>> h, b = np.array([[[1.0], [2.0], [0.0]]]), np.array([0.5, -1.0])
    >>> w = np.array([[[[2.0], [-1.0]]], [[[0.0], [1.0]]]])  # s + b is (0.5, 4.5), and (1, -1)
    >>> np.column_stack(scan_level(h, w, b, 6, (12, 18), np.array([2.0, 3.0])))  # box, then score
    array([[ 0. ,  0. , 24. , 54. ,  1. ],
           [ 0. , 18. , 24. , 72. ,  4.5]])
    """
    ### BEGIN SOLUTION
    each = [part_scores(h, w) + b for w, b in zip(templates, biases, strict=True)]
    best = np.max(each, axis=0)
    corners = cell * np.indices(best.shape).reshape(2, -1).T
    return np.hstack([corners * scale, (corners + window) * scale]), best.ravel()
    ### END SOLUTION


# %% [markdown]
# Here is the best of the three scores on four levels of the pyramid. Orange is above 0, where the
# SVM says "house". Each house lights up on the levels where it is about as large as the window.


# %%
def level_scores(level: np.ndarray) -> np.ndarray:
    h = hog_features(level, CELL)
    scores = scan_level(h, house_templates, house_biases, CELL, WINDOW, np.ones(2))[1]
    return np.reshape(scores, (len(h) - 4, -1))


compare(
    "level_scores",
    lambda: [level_scores(level) for level in pyramid(street, 1.2, WINDOW)[:4]],
    lambda axes, maps: detections.score_maps(axes, maps, WINDOW[0], 1.2),
    needs=["orientation_histograms", "hog_blocks", "sliding_window"],
    panels=4,
    size=(9.6, 4.2),
)

# %% [markdown]
# Now all the levels together, with every window that scores above 0.


# %%
def scan_image(image: np.ndarray, which: slice = slice(None)) -> tuple[np.ndarray, np.ndarray]:
    """The boxes and scores of all the windows on all the levels, with these of the templates."""
    found = []
    for level in pyramid(image, 1.2, WINDOW):
        h, scale = hog_features(level, CELL), np.divide(image.shape, level.shape)
        found.append(
            scan_level(h, house_templates[which], house_biases[which], CELL, WINDOW, scale)
        )
    boxes, scores = zip(*found, strict=True)
    return np.concatenate(boxes), np.concatenate(scores)


def promising_windows(image: np.ndarray) -> np.ndarray:
    boxes, scores = scan_image(image)
    return boxes[scores > 0]


compare(
    "raw_windows",
    lambda: promising_windows(street),
    lambda ax, boxes: detections.boxes_on_image(ax, street, boxes, truth=street_truth),
    needs=["orientation_histograms", "hog_blocks", "sliding_window"],
)
