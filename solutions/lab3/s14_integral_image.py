# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs

# isort: split

# %% [markdown]
# ## 14. Going further: any box in four look-ups (35 minutes)
#
# Viola and Jones's face detector of 2001 ran at 15 frames a second on a 700 MHz processor. Its
# features are the crudest of filters: the sum of the pixels in one box, minus the sum in the box
# next to it. These **Haar features** see that the eyes are darker than the cheeks, say.
#
# Adding up a box of $h \times w$ pixels takes $hw$ additions, and a scan needs millions of boxes of
# all sizes. But overlapping boxes repeat almost all of each other's work. So do that work once.
#
# ### The integral image
#
# In one dimension, let $S[k]$ be the sum of the first $k$ values, with $S[0] = 0$. Then the slice
# `a:b` sums to $S[b] - S[a]$, however long it is. In two, let $S[r, c]$ be the sum of all the
# pixels **strictly above** row $r$ and **strictly left** of column $c$:
#
# $$S[r, c] = \sum_{y < r} \sum_{x < c} I[y, x] .$$
#
# This **integral image** has one more row and column than $I$, and its first row and column are
# zero. Take the box with top $y_0$, left $x_0$, bottom $y_1$ and right $x_1$. $S[y_1, x_1]$ holds
# the box and everything above it or to its left. Take away the part above, $S[y_0, x_1]$, and the
# part to the left, $S[y_1, x_0]$. The corner that is both above and to the left has now gone twice,
# so put it back once:
#
# $$\text{sum} = S[y_1, x_1] - S[y_0, x_1] - S[y_1, x_0] + S[y_0, x_0] .$$
#
# **By hand.**
#
# $$I = \begin{pmatrix} 1 & 2 & 3 \\ 4 & 5 & 6 \end{pmatrix}, \qquad
# S = \begin{pmatrix} 0 & 0 & 0 & 0 \\ 0 & 1 & 3 & 6 \\ 0 & 5 & 12 & 21 \end{pmatrix}.$$
#
# The box $(1, 1, 2, 3)$ holds the pixels 5 and 6, and $21 - 6 - 5 + 1 = 11$. Its left half minus
# its right half is $5 - 6 = -1$.
#
# ### Exercise 3.19: integral image and Haar features
#
# Write the three functions. `np.cumsum` makes running sums along one axis. Boxes are half open, as
# everywhere in this lab, and lie inside the image. Indexing with two integer arrays, as in
# `S[rows, cols]`, reads one entry for each box without a loop.


# %% exercise="integral_image"
def integral_image(image: np.ndarray) -> np.ndarray:
    """The table S in which S[r, c] is the sum of the pixels above row r and left of column c.

    image : (H, W) floats.  Returns (H + 1, W + 1).

    >>> integral_image(np.array([[1.0, 2, 3], [4, 5, 6]]))
    array([[ 0.,  0.,  0.,  0.],
           [ 0.,  1.,  3.,  6.],
           [ 0.,  5., 12., 21.]])
    """
    ### BEGIN SOLUTION
    return np.pad(image.cumsum(axis=0).cumsum(axis=1), (1, 0))
    ### END SOLUTION


def box_sums(S: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The sum of the pixels in each box, from the integral image S. An empty box sums to 0.

    boxes : (N, 4) integers, each row (top, left, bottom, right).  Returns (N,).

    >>> S = np.array([[0.0, 0, 0, 0], [0, 1, 3, 6], [0, 5, 12, 21]])
    >>> box_sums(S, np.array([[1, 1, 2, 3]]))
    array([11.])
    """
    ### BEGIN SOLUTION
    top, left, bottom, right = boxes.T
    return S[bottom, right] - S[top, right] - S[bottom, left] + S[top, left]
    ### END SOLUTION


def haar_features(S: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The sum of the left half of each box minus the sum of its right half.

    boxes : (N, 4) integers, each box of even width.  Returns (N,).

    >>> S = np.array([[0.0, 0, 0, 0], [0, 1, 3, 6], [0, 5, 12, 21]])
    >>> haar_features(S, np.array([[1, 1, 2, 3], [0, 0, 2, 2]]))
    array([-1., -2.])
    """
    ### BEGIN SOLUTION
    left_half, right_half = boxes.copy(), boxes.copy()
    left_half[:, 3] = right_half[:, 1] = (boxes[:, 1] + boxes[:, 3]) // 2
    return box_sums(S, left_half) - box_sums(S, right_half)
    ### END SOLUTION


# %% [markdown]
# The table itself looks like nothing, yet the whole image is in it. Slide a box of 8 × 8 pixels
# over a collage. Its sums are a blur, and its Haar feature answers to upright edges: it acts like
# an odd Gabor filter whose weights are only $+1$ and $-1$.

# %%
from mvalib.plots import box_features
from mvalib.synthetic import patterns

small_collage = patterns.collage((56, 72), 30, 18, np.random.default_rng(2))
sliding_boxes = np.array([(r, c, r + 8, c + 8) for r in range(49) for c in range(65)])


def box_maps(image: np.ndarray) -> tuple[np.ndarray, ...]:
    S = integral_image(image)
    return S, *(np.reshape(read(S, sliding_boxes), (49, 65)) for read in (box_sums, haar_features))


compare("box_maps", lambda: box_maps(small_collage), box_features.maps, panels=3, size=(9.0, 5.4))

# %% [markdown]
# Now time it. Adding pixels costs more and more as the box grows. With the table, the size of the
# box makes no difference.

# %%
from timeit import repeat


def seconds_per_box(image: np.ndarray, side: int) -> tuple[float, float]:
    """The time to sum a box by adding its pixels, and from a ready table."""
    corners = np.random.default_rng(0).integers(0, len(image) - side, (200, 2))
    boxes, S = np.hstack([corners, corners + side]), integral_image(image)
    ways = (lambda: [image[t:b, le:r].sum() for t, le, b, r in boxes], lambda: box_sums(S, boxes))
    direct, by_table = (min(repeat(way, number=1, repeat=3)) / len(boxes) for way in ways)
    return direct, by_table


with needs("integral_image"):
    box_sides = [8, 32, 128, 400]
    large_image = np.random.default_rng(0).random((512, 512))
    box_times = [seconds_per_box(large_image, side) for side in box_sides]
    box_features.costs(plt.gca(), box_sides, *zip(*box_times, strict=True))
    plt.show()

# %% [markdown]
# A window of 24 × 24 pixels holds 43,200 boxes of even width, so it has far more Haar features than
# pixels. Each alone is a weak classifier. Viola and Jones let AdaBoost (exercise 2.13) choose a few
# thousand of several kinds, and ordered them so that most windows are rejected after the first few.
#
# **Something to think about.** A Haar feature ignores the offset $b$ of the light, but not the gain
# $a$. To divide that out you need each window's standard deviation. Which second integral image
# gives it to you in four more look-ups?
