# %% tags=["source-only"]
import itertools
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, log_slider, needs

from .s01_networks import milliseconds

# isort: split

# %% [markdown]
# ## 3. Deformable parts (2 hours)
#
# A person is a tree of parts: the hands hang on the elbows, and the elbows and the head on the
# torso. Each part $p$ has a weak detector, whose score at the pixel $x$ is $U_p(x)$. Taking the
# best pixel of each map scatters the parts over the image.

# %%
from mvalib.plots import deformable, images
from mvalib.synthetic.jointed import OFFSETS, PARENTS, tree_scores

body_scores, body_truth = tree_scores(np.random.default_rng(0))
each_alone = np.array([np.unravel_index(U.argmax(), U.shape) for U in body_scores])

_, axes = plt.subplots(1, 3, figsize=(9.6, 2.7))
images.show(axes[0], body_scores[1], "the score of the head")
deformable.skeleton(axes[1], body_scores, body_truth, body_truth, "all six scores, and the truth")
deformable.skeleton(axes[2], body_scores, each_alone, body_truth, "each part at its best pixel")
plt.show()

# %% [markdown]
# A **deformable part model**, or pictorial structure, ties each part to its parent $\text{pa}(p)$
# by a spring of stiffness $k$. The spring is at rest when the part lies at the offset $v_p$, its
# **anchor**, from its parent. Part 0 is the **root**, and has no parent. A placement of all parts
# scores
#
# $$\sum_p U_p(x_p) - k \sum_{p \ge 1} \lVert x_p - x_{\text{pa}(p)} - v_p \rVert^2 .$$
#
# Max-sum solves this as it solved the chain. But a state is now a pixel, and one Viterbi step among
# $n$ states costs $n^2$. Exercise 3.20 of lab 3 searched in that way along each row and column. We
# can do better, because the springs are quadratic.
#
# ### The generalised distance transform
#
# Take one row of $n$ pixels, and costs $f = -U$. The step that we need is
#
# $$D(x) = \min_q\, [\, f(q) + k (x - q)^2 \,], \qquad x = 0, \dots, n - 1.$$
#
# Each $q$ contributes a parabola with its lowest point at $(q, f(q))$, and $D$ is their **lower
# envelope**.

# %%
deformable.envelope(np.array([3.0, 1.0, 4.5, 5.0, 2.5, 0.5, 4.0]), 0.6)

# %% [markdown]
# Set the parabolas of $p < q$ equal. The terms in $x^2$ cancel, so they cross exactly once, at
#
# $$s(p, q) = \frac{(f(q) + k q^2) - (f(p) + k p^2)}{2k\,(q - p)} .$$
#
# To the left of $s$ the parabola of $p$ is lower, and to the right that of $q$. So the parabolas
# appear on the envelope in the order of their indices. The algorithm of Felzenszwalb and
# Huttenlocher adds them from left to right. It keeps a stack of those on the envelope so far, each
# with the **start** of the stretch on which it is lowest.
#
# 1. Push parabola 0, with the start $-\infty$.
# 2. For each $q = 1, \dots, n - 1$, compute its crossing $s$ with the parabola on top of the stack.
#    If $s$ is at or before that parabola's start, then $q$ is lower on its whole stretch: pop it,
#    and try again with the new top. Otherwise push $q$, with the start $s$.
# 3. Walk along $x = 0, \dots, n - 1$ and along the stack together. The lowest parabola at $x$ is
#    the last one whose start is at or before $x$.
#
# Each parabola is pushed once and popped at most once. So there are fewer than $2n$ crossings to
# compute, although one loop is inside another.
#
# **By hand.** Take $f = (0, 5, 1)$ and $k = 1$. Parabola 1 crosses parabola 0 at $(6 - 0)/2 = 3$,
# and is pushed with the start 3. Parabola 2 crosses parabola 1 at $(5 - 6)/2 = -0.5$, which is
# before 3, so parabola 1 is popped. Parabola 2 crosses parabola 0 at $5/4$, and is pushed. The
# lowest parabolas at $x = 0, 1, 2$ are therefore $0, 0, 2$, and $D = (0, 1, 1)$.
#
# ### Exercise 4.6: the lower envelope, in linear time
#
# `lowest_parabolas` is not told $k$. It learns about the parabolas only by calling
# `crossing(f, p, q)`, the function that it is given, which returns $s(p, q)$. That lets the same
# code serve springs with an anchor below. It also lets the check count your calls: it allows $10n$,
# where comparing every pair takes $n^2/2$.


# %% exercise="lower_envelope"
def parabola_crossing(f: np.ndarray, p: int, q: int, k: float) -> float:
    """The x at which the parabolas of p and q cross.

    f : (n,) finite costs.  p < q.  k > 0.

    >>> parabola_crossing(np.array([0.0, 5.0, 1.0]), 0, 2, 1.0)
    1.25
    """
    ### BEGIN SOLUTION
    return float((f[q] + k * q**2) - (f[p] + k * p**2)) / (2 * k * (q - p))
    ### END SOLUTION


def lowest_parabolas(
    f: np.ndarray, crossing: Callable[[np.ndarray, int, int], float]
) -> np.ndarray:
    """For each x from 0 to n - 1, the index of a parabola that is lowest there.

    f : (n,).  crossing(f, p, q) : where the parabolas of p < q cross.  Returns (n,) integers.

    >>> def crossing(f, p, q):
    ...     return (f[q] + q**2 - f[p] - p**2) / (2 * (q - p))
    >>> lowest_parabolas(np.array([0.0, 5.0, 1.0]), crossing)
    array([0, 0, 2])
    """
    ### BEGIN SOLUTION
    stack, starts = [0], [-np.inf]
    for q in range(1, len(f)):
        while (s := crossing(f, stack[-1], q)) <= starts[-1]:
            stack.pop()
            starts.pop()
        stack.append(q)
        starts.append(s)
    lowest, at = [], 0
    for x in range(len(f)):
        while at + 1 < len(stack) and starts[at + 1] <= x:
            at += 1
        lowest.append(stack[at])
    return np.array(lowest)
    ### END SOLUTION


# %% [markdown]
# The next cell builds on your two functions. An anchor moves every parabola, and so every crossing,
# by the same amount. In two dimensions the spring is a term for the rows plus a term for the
# columns, so we transform each row, and then each column of the result. That gives the **message**
# from a part to its parent:
#
# $$m(x) = \max_{x'}\, [\, U(x') - k \lVert x' - x - v \rVert^2 \,].$$


# %%
def transform_rows(U: np.ndarray, offset: int, k: float) -> tuple[np.ndarray, np.ndarray]:
    """For each row and each x, the maximum of U[row, q] - k (q - x - offset)², and its q."""

    def crossing(f: np.ndarray, p: int, q: int) -> float:
        return parabola_crossing(f, p, q, k) - offset

    q = np.array([lowest_parabolas(-row, crossing) for row in U])
    return np.take_along_axis(U, q, axis=1) - k * (q - np.arange(U.shape[1]) - offset) ** 2, q


def spring_message(U: np.ndarray, anchor: np.ndarray, k: float) -> tuple[np.ndarray, np.ndarray]:
    """The message m : (rows, cols), and the back pointers where : (rows, cols, 2).

    With the parent at (r, c), the part adds m[r, c] at best, by going to the pixel where[r, c].
    """
    along_rows, best_col = transform_rows(U, int(anchor[1]), k)
    m, best_row = (found.T for found in transform_rows(along_rows.T, int(anchor[0]), k))
    return m, np.stack([best_row, np.take_along_axis(best_col, best_row, axis=0)], axis=2)


def message_by_search(U: np.ndarray, anchor: np.ndarray, k: float) -> np.ndarray:
    """The same message, by trying every pixel of the part for every pixel of the parent."""
    rows, cols = np.indices(U.shape)
    expected = np.argwhere(np.ones(U.shape)) + anchor
    best = [np.max(U - k * ((rows - r) ** 2 + (cols - c) ** 2)) for r, c in expected]
    return np.reshape(best, U.shape)


with needs("lower_envelope"):
    arguments = body_scores[1], OFFSETS[1], 0.02
    gap = np.abs(spring_message(*arguments)[0] - message_by_search(*arguments)).max()
    print(f"largest difference from the search: {gap:.1g}")
    for side in (32, 64, 128):
        arguments = np.random.default_rng(0).normal(size=(side, side)), OFFSETS[1], 0.02
        fast, slow = (milliseconds(way, *arguments) for way in (spring_message, message_by_search))
        print(f"{side}×{side} pixels: envelope {fast:4.0f} ms, search {slow:5.0f} ms")

# %% [markdown]
# Four times the pixels cost the envelope about four times the time. The search does sixteen times
# the work, and loses although its inner loop is compiled and yours is Python.
#
# ### Max-sum on a tree
#
# Let $S_p(x)$ be the best score of part $p$ and everything that hangs on it, given that $p$ is at
# $x$. Once $p$ is fixed its children do not affect each other, so
#
# $$S_p(x) = U_p(x) + \sum_{\text{children } c \text{ of } p} m_c(x), \qquad m_c = \text{the message
# of } S_c .$$
#
# A part sends the message of its total $S_c$, and so must first hear from all its own children. We
# number the parts so that a parent comes before its children. Then one pass from the last part down
# to part 1 does it. The root goes to the maximum of $S_0$. Backtracking runs the other way: from
# part 1 upward, each part reads its back pointer at its parent's place.
#
# **By hand.** Take one row of three pixels, a chain of three parts, $k = 1$, and anchors of one
# column to the right. Let $U_0 = (1, 0, 0)$, $U_1 = (0, 0, 0)$ and $U_2 = (0, 0, 5)$. Part 2 sends
# $(4, 5, 4)$, which is then $S_1$. Part 1 sends $(5, 4, 3)$, so $S_0 = (6, 4, 3)$. The root goes to
# column 0, part 1 to column 1, and part 2 to column 2.
#
# ### Exercise 4.7: the best placement of a tree of parts
#
# Call `spring_message`, once for each part but the root. `np.unravel_index` turns the result of
# `argmax` into a row and a column.


# %% exercise="tree_of_parts"
def place_tree(
    U: np.ndarray, parents: list[int], anchors: np.ndarray, k: float
) -> tuple[np.ndarray, float]:
    """A placement of the highest score, and that score.

    U : (P, rows, cols).  parents[p] < p is the parent of part p.  anchors : (P, 2) integers.
    The root's parent and anchor are not used.
    Returns places : (P, 2) integers, (row, col), and score : a number.

    >>> U = np.array([[[1.0, 0, 0]], [[0, 0, 0]], [[0, 0, 5]]])
    >>> place_tree(U, [-1, 0, 1], np.array([[0, 0], [0, 1], [0, 1]]), 1.0)
    (array([[0, 0], [0, 1], [0, 2]]), 6.0)
    """
    ### BEGIN SOLUTION
    S, where = U.copy(), {}
    for p in reversed(range(1, len(U))):
        message, where[p] = spring_message(S[p], anchors[p], k)
        S[parents[p]] += message
    places = [np.array(np.unravel_index(S[0].argmax(), S[0].shape))]
    for p in range(1, len(U)):
        row, col = places[parents[p]]
        places.append(where[p][row, col])
    return np.array(places), float(S[0].max())
    ### END SOLUTION


# %% [markdown]
# Three parts on 3×4 pixels have 1,728 placements, which we can list. The six parts of the figure
# have $1728^6$, about $3 \cdot 10^{19}$.

# %%
with needs("lower_envelope", "tree_of_parts"):
    tiny = np.random.default_rng(0).normal(size=(3, 3, 4))
    tiny_anchors = np.array([[0, 0], [1, 0], [0, 1]])
    listed = max(
        tiny[range(3), *x.T].sum() - 0.3 * np.sum((x[1:] - x[:-1] - tiny_anchors[1:]) ** 2)
        for x in np.array(list(itertools.product(np.ndindex(3, 4), repeat=3)))
    )
    print(
        f"max-sum {place_tree(tiny, [-1, 0, 1], tiny_anchors, 0.3)[1]:.9f}, enumeration "
        f"{listed:.9f}"
    )

compare(
    "tree_placement",
    lambda: place_tree(body_scores, PARENTS, OFFSETS, 0.03)[0],
    lambda ax, places: deformable.skeleton(ax, body_scores, places, body_truth, "k = 0.03"),
    needs=["lower_envelope", "tree_of_parts"],
    size=(8, 3.2),
)

# %% [markdown]
# **Over what range of stiffness are all six parts inside their circles? Which end of the slider is
# a rigid template, and which is six separate detectors?**


# %%
def show_tree(ax: plt.Axes, k: float) -> None:
    places, score = place_tree(body_scores, PARENTS, OFFSETS, k)
    deformable.skeleton(ax, body_scores, places, body_truth, f"score {score:.2f}")


explore(
    show_tree,
    k=log_slider("stiffness k", 1e-5, 10, 1e-4),
    needs=["lower_envelope", "tree_of_parts"],
)
