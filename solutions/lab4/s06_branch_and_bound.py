# %% tags=["source-only"]
import itertools
import time
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs

# isort: split

# %% [markdown]
# ## 6. Branch and bound (90 minutes)
#
# With a linear classifier on a bag of visual words, each pixel casts a vote for or against the
# object, and a box scores the sum of the votes inside it. We want the best box, of any size and
# shape. A sliding window of one size misses it unless that size happens to fit. Trying all boxes is
# hopeless: a 480×640 image has 24 billion.

# %%
import heapq

from mvalib.plots import box_search
from mvalib.synthetic.evidence import box_votes

votes, true_box = box_votes((36, 48), np.random.default_rng(2))
windows = np.lib.stride_tricks.sliding_window_view(votes, (10, 10)).sum(axis=(2, 3))
corner = np.argwhere(windows == windows.max())[0]

_, axes = plt.subplots(1, 2, figsize=(8, 3))
box_search.found(axes[0], votes, np.append(corner, corner + 10), true_box, "the best 10×10 window")
box_search.box_set(axes[1])
plt.show()

# %% [markdown]
# ### A bound for a whole set of boxes
#
# A box is `(top, left, bottom, right)`, and covers `votes[top:bottom, left:right]`. If
# `bottom <= top` or `right <= left`, it is empty and scores 0. We describe a **set of boxes** by
# two arrays, `low` and `high`. It holds every box whose four coordinates lie between them, both
# ends included.
#
# Every box of the set lies inside the **largest** one, which takes its top and left from `low`, and
# its bottom and right from `high`. Every box contains the **smallest** one, which does the
# opposite, and may be empty. So no box can collect more positive votes than the largest, and none
# can avoid the negative votes of the smallest:
#
# $$\text{score of any box in the set} \le (\text{positive votes in the largest}) + (\text{negative
# votes in the smallest}).$$
#
# This **upper bound** is exact when the set holds one box. It is also cheap. The **integral image**
# of a map has, at `[r, c]`, the sum of `map[:r, :c]`. The sum over a box that is not empty is then
# four entries of it:
#
# $$I[\text{bottom}, \text{right}] - I[\text{top}, \text{right}] - I[\text{bottom}, \text{left}] +
# I[\text{top}, \text{left}].$$


# %%
def vote_tables(votes: np.ndarray) -> np.ndarray:
    """The integral images of the positive and of the negative votes: (2, rows + 1, cols + 1)."""
    both = np.array([np.maximum(votes, 0), np.minimum(votes, 0)])
    return np.pad(both.cumsum(axis=1).cumsum(axis=2), ((0, 0), (1, 0), (1, 0)))


# %% [markdown]
# **By hand.** Take one row of votes, $(2, -1, 3)$. Let the left edge be 0 or 1, and the right edge
# 2 or 3. The largest box covers all three votes, and its positive ones add up to 5. The smallest
# covers only the $-1$. The bound is 4.
#
# ### Exercise 4.12: the bound


# %% exercise="box_set_bound"
def box_set_bound(tables: np.ndarray, low: np.ndarray, high: np.ndarray) -> float:
    """An upper bound on the score of every box between `low` and `high`.

    tables : (2, rows + 1, cols + 1), from `vote_tables`. The entries of tables[1] are <= 0.
    low, high : (4,) integers, (top, left, bottom, right).

    >>> tables = np.array([[[0.0, 0, 0, 0], [0, 2, 2, 5]], [[0, 0, 0, 0], [0, 0, -1, -1]]])
    >>> box_set_bound(tables, np.array([0, 0, 1, 2]), np.array([0, 1, 1, 3]))
    4.0
    """

    ### BEGIN SOLUTION
    def total(table: np.ndarray, top: int, left: int, bottom: int, right: int) -> float:
        if bottom <= top or right <= left:
            return 0.0
        return table[bottom, right] - table[top, right] - table[bottom, left] + table[top, left]

    gain = total(tables[0], low[0], low[1], high[2], high[3])
    loss = total(tables[1], high[0], high[1], low[2], low[3])
    return float(gain + loss)
    ### END SOLUTION


# %% [markdown]
# ### Best-first search
#
# **Branch and bound** keeps a priority queue of sets, which between them hold every box. For boxes
# it is known as efficient subwindow search.
#
# 1. Start with one set: `low` is `(0, 0, 0, 0)`, and `high` is `(rows, cols, rows, cols)`.
# 2. Take out the set with the highest bound. If it holds a single box, stop and return that box.
# 3. Otherwise **branch**. Find the coordinate with the widest range, and let
#    `middle = (low + high) // 2` for it. One half runs from `low` to `middle`, and the other from
#    `middle + 1` to `high`. Put both in the queue with their bounds, and go to step 2.
#
# The box that comes out is the best. Its bound is its score, and that is at least the bound of
# every set still in the queue, which is at least the score of every box in them. Most sets are
# never opened.
#
# **By hand.** For the votes $(2, -1, 3)$, the first set has the bound 5. As the ranges narrow, the
# sets that hold both the 2 and the 3 are forced to hold the $-1$, and their bound falls to 4. A set
# without the 2 has a bound of at most 3, so it is never taken out. The search ends on the whole
# row, with the score 4.
#
# ### Exercise 4.13: the search
#
# `heapq.heappush(queue, item)` and `heapq.heappop(queue)` keep a list as a queue that gives the
# **smallest** item first. An item can be a tuple that starts with its priority. When two priorities
# are equal, Python compares the next entries, which fails for arrays, so store `low` and `high` as
# lists or tuples. Call the `bound` that you are given, with arrays, lists or tuples. The check
# counts those calls, and allows 3,000 of them on a map that has 28,560 boxes. The search must know
# the boxes only through `bound`: in one case, it rules some of them out with a bound of $-\infty$.


# %% exercise="best_first_box"
def best_first_box(tables: np.ndarray, bound: Callable[..., float]) -> tuple[np.ndarray, float]:
    """A box of the highest score, and that score. At least one vote is positive.

    tables : (2, rows + 1, cols + 1).  bound(tables, low, high) : as in exercise 4.12.
    Returns box : (4,) integers, (top, left, bottom, right), and score : a number.

    >>> tables = np.array([[[0.0, 0, 0, 0], [0, 2, 2, 5]], [[0, 0, 0, 0], [0, 0, -1, -1]]])
    >>> def bound(tables, low, high):  # slow, but it needs no other exercise
    ...     gains, losses = np.diff(np.diff(tables, axis=1), axis=2)
    ...     largest = gains[low[0] : high[2], low[1] : high[3]]
    ...     return float(largest.sum() + losses[high[0] : low[2], high[1] : low[3]].sum())
    >>> best_first_box(tables, bound)
    (array([0, 0, 1, 3]), 4.0)
    """
    ### BEGIN SOLUTION
    rows, cols = tables.shape[1] - 1, tables.shape[2] - 1
    low, high = [0, 0, 0, 0], [rows, cols, rows, cols]
    queue: list[tuple[float, list[int], list[int]]] = []
    while low != high:
        widest = np.argmax(np.subtract(high, low))
        middle = (low[widest] + high[widest]) // 2
        first_high, second_low = high.copy(), low.copy()
        first_high[widest], second_low[widest] = middle, middle + 1
        for half in ((low, first_high), (second_low, high)):
            heapq.heappush(queue, (-bound(tables, *half), *half))
        priority, low, high = heapq.heappop(queue)
    return np.array(low), -priority
    ### END SOLUTION


# %%
compare(
    "best_box",
    lambda: best_first_box(vote_tables(votes), box_set_bound),
    lambda ax, best: box_search.found(ax, votes, best[0], true_box, f"score {best[1]:.1f}"),
    needs=["box_set_bound", "best_first_box"],
    size=(8, 3.2),
)

# %% [markdown]
# Now hold it against exhaustive search, and count the bounds that it computes. The last line has no
# object: its votes are pure noise, with a mean of 0. **Why does that make the search so much
# longer?**


# %%
def best_of_all_boxes(votes: np.ndarray) -> float:
    table = vote_tables(votes).sum(axis=0)
    bands = (
        table[bottom] - table[top] for top, bottom in itertools.combinations(range(len(table)), 2)
    )
    return max(np.triu(band - band[:, None]).max() for band in bands)


def report_search(name: str, votes: np.ndarray) -> None:
    calls = itertools.count()

    def counted(*arguments: np.ndarray) -> float:
        next(calls)
        return box_set_bound(*arguments)

    started = time.perf_counter()
    _, score = best_first_box(vote_tables(votes), counted)
    between = time.perf_counter()
    exhaustive = best_of_all_boxes(votes)
    boxes = np.prod([n * (n + 1) // 2 for n in votes.shape])
    print(f"{name}, {votes.shape[0]}×{votes.shape[1]} pixels")
    print(f"  yours      {score:8.2f} from {next(calls):11,} bounds in {between - started:.2f} s")
    print(
        f"  exhaustive {exhaustive:8.2f} from {boxes:11,} boxes  in "
        f"{time.perf_counter() - between:.2f} s"
    )


with needs("box_set_bound", "best_first_box"):
    report_search("an object", votes)
    report_search("an object", box_votes((120, 160), np.random.default_rng(0))[0])
    report_search("no object", np.random.default_rng(0).normal(size=(24, 32)))
