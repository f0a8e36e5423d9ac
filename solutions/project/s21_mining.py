# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs
from mvalib.mylabs import mark_hits
from mvalib.plots import mining
from mvalib.synthetic.composites import Composites

from .s20_windows import (
    FACE_C,
    detect_faces,
    fit_windows,
    show_detections,
    test_composites,
    train_composites,
    training_windows,
)

# %% [markdown]
# ## Hard negatives (60 minutes)
#
# ### Comparing fairly
#
# We are about to add negatives. That lowers $b$, so fewer windows score above 0, and there will be
# fewer false alarms *whether or not the detector is better*. Subtracting 100 from $b$ would remove
# them all. A fair comparison gives each detector its own threshold, such that both find the same
# share of the faces, and only then counts false alarms.
#
# A threshold $t$ accepts every detection whose score is at least $t$. Lowering it can only add hits
# and false alarms. So the fewest false alarms come with the highest $t$ that reaches the recall.
#
# **By hand.** There are 4 faces. The scores are $9, 7, 5, 5, 2$, and the detections are a hit, a
# false alarm, a hit, a false alarm and a hit. A recall of 0.25 needs $t = 9$: no false alarm. A
# recall of 0.5 needs $t = 5$, which accepts both fives: 2 false alarms. No $t$ reaches 1.
#
# ### Exercise D.3: false alarms at a given recall
#
# The recall is reached when hits / `objects` ≥ `recall`. If no threshold reaches it, return
# `np.inf`. The detections come in no particular order, and there may be none.


# %% exercise="false_alarms_at_recall"
def false_alarms_at_recall(
    hits: np.ndarray, scores: np.ndarray, objects: int, recall: float
) -> float:
    """The fewest false alarms of any threshold that finds at least this share of the objects.

    hits : (D,) booleans.  scores : (D,).  objects : at least 1.  recall : above 0, at most 1.

    >>> hits, scores = np.array([True, False, True, False, True]), np.array([9.0, 7, 5, 5, 2])
    >>> print(false_alarms_at_recall(hits, scores, 4, 0.5))
    2.0
    """
    ### BEGIN SOLUTION
    order = np.argsort(-scores)
    reached = np.cumsum(hits[order]) / objects >= recall
    if not reached.any():
        return np.inf
    threshold = scores[order][reached][0]
    return float(np.sum(~hits & (scores >= threshold)))
    ### END SOLUTION


# %%
RECALLS = np.arange(1, 61) / 60


def detect_on(composites: Composites, W: np.ndarray, b: np.ndarray | float) -> list[list]:
    """Three lists, with an array for each composite: boxes, scores and hits."""
    found = []
    for image, truth in zip(composites.images, composites.boxes, strict=True):
        boxes, scores = detect_faces(image, W, b)
        found.append((boxes, scores, np.asarray(mark_hits(boxes, scores, truth, 0.5), bool)))
    return [list(column) for column in zip(*found, strict=True)]


def false_alarm_curve(w: np.ndarray, b: float) -> np.ndarray:
    _, scores, hits = map(np.concatenate, detect_on(test_composites, w, b))
    return np.array([false_alarms_at_recall(hits, scores, 60, recall) for recall in RECALLS])


def curves_without_mining() -> dict[str, np.ndarray]:
    positives, pool, first = training_windows(train_composites)
    return {
        f"{len(sample)} negatives": false_alarm_curve(*fit_windows(positives, sample, FACE_C))
        for sample in (pool[first[::7]], pool[first])
    }


compare(
    "false_alarm_curves",
    curves_without_mining,
    lambda ax, curves: mining.false_alarm_curves(ax, RECALLS, curves),
    needs=["label_windows", "sample_negatives", "false_alarms_at_recall"],
)

# %% [markdown]
# Your random sample is not the target's, so from here on expect like shapes and not equal numbers.
# The axis is logarithmic: the last few faces cost more false alarms than all the others together.
#
# ### Which negatives matter
#
# More negatives help, but we cannot hold them all. We do not have to. A negative $x$ adds
# $C \max(0, 1 + w^\top x + b)^2$ to the objective, and that is exactly zero if its score is at most
# $-1$. Call it **easy** then, and **hard** if it scores above $-1$. A hard negative need not be
# misclassified: it is enough that it lies inside the margin.
#
# Keep a small set of negatives, the **cache**. Write $F_\text{cache}$ for the objective with the
# positives and the cache, and $F_\text{pool}$ for the one with the positives and the whole pool.
# Let $\theta^* = (w, b)$ minimise $F_\text{cache}$, and suppose that no negative outside the cache
# is hard for $\theta^*$. Then for any $\theta$,
#
# $$F_\text{pool}(\theta) \;\ge\; F_\text{cache}(\theta) \;\ge\; F_\text{cache}(\theta^*)
# \;=\; F_\text{pool}(\theta^*).$$
#
# The first step holds because the pool only adds terms, none of them negative. The second is the
# choice of $\theta^*$. The third holds because the added terms are all zero at $\theta^*$. So
# **$\theta^*$ is the SVM of the whole pool**, although it was trained on the cache alone.
#
# **Hard-negative mining** gets there by repeating a round:
#
# 1. Score the pool with the current SVM.
# 2. Of the hard negatives that are not in the cache yet, add the `limit` hardest. If there is none,
#    stop.
# 3. Train again, on the positives and the whole cache.
#
# The cache grows in each round and the pool is finite, so this ends. The old negatives stay: an SVM
# that forgot them would be free to make its old mistakes again.
#
# **By hand.** The pool scores $(0.4, -1.3, -0.2, 0.9, -0.7)$, and the cache holds window 3. Windows
# 0, 2 and 4 are hard and new. With a limit of 2, we add 0 and 2.
#
# ### Exercise D.4: hard-negative mining
#
# Train with `fit_windows(positives, negatives, C)`, from above. Train once before the first round,
# so that `rounds=0` gives the SVM of the first cache. The $w$ and $b$ that you return are those of
# the cache that you return. A score of exactly $-1$ is easy. Of equal scores, the lower index is
# the harder: mind that `np.argsort` keeps ties in order only if you ask for a stable sort.


# %% exercise="hard_negative_mining"
def hardest_negatives(scores: np.ndarray, cache: np.ndarray, limit: int) -> np.ndarray:
    """The indices of at most `limit` hard negatives that are not in the cache, hardest first.

    scores : (N,) of the pool.  cache : indices into the pool.  Returns integers, possibly none.

    >>> hardest_negatives(np.array([0.4, -1.3, -0.2, 0.9, -0.7]), np.array([3]), 2)
    array([0, 2])
    """
    ### BEGIN SOLUTION
    new = np.setdiff1d(np.flatnonzero(scores > -1), cache)
    return new[np.argsort(-scores[new], kind="stable")][:limit]
    ### END SOLUTION


def train_with_mining(
    positives: np.ndarray, pool: np.ndarray, cache: np.ndarray, C: float, limit: int, rounds: int
) -> tuple[np.ndarray, float, np.ndarray]:
    """An SVM after at most `rounds` rounds of mining, each of which adds at most `limit` negatives.

    positives : (P, K).  pool : (N, K) negatives.  cache : the indices in the pool to start from.
    Returns w : (K,), b : a number, and cache : the indices at the end, in any order.

    >>> positives, pool = np.array([[1.0]]), np.array([[-3.0], [-1.0], [-5.0], [-2.0]])
    >>> np.sort(train_with_mining(positives, pool, np.array([0]), 10.0, 1, 5)[2])  # -1 is hardest
    array([0, 1])
    """
    ### BEGIN SOLUTION
    w, b = fit_windows(positives, pool[cache], C)
    for _ in range(rounds):
        new = hardest_negatives(pool @ w + b, cache, limit)
        if len(new) == 0:
            break
        cache = np.concatenate([cache, new])
        w, b = fit_windows(positives, pool[cache], C)
    return w, b, cache
    ### END SOLUTION


# %% [markdown]
# The proof, as an experiment. The best value of $F_\text{pool}$ lies between the two curves at each
# round. So when they meet, we have found it.


# %%
def mining_history() -> np.ndarray:
    positives, pool, cached = training_windows(train_composites)
    history = []
    for rounds in (0, 1, 1, 1, 1, 1, 1):
        w, b, cached = train_with_mining(positives, pool, cached, FACE_C, 500, rounds)
        w, cached = np.asarray(w), np.asarray(cached, int)
        shared = w @ w + FACE_C * np.sum(np.maximum(0, 1 - positives @ w - b) ** 2)
        losses = FACE_C * np.maximum(0, 1 + pool @ w.astype(np.float32) + b) ** 2
        history.append((shared + losses[cached].sum(), shared + losses.sum()))
    return np.array(history)


compare(
    "mining_objectives",
    mining_history,
    mining.objectives,
    needs=["label_windows", "sample_negatives", "hard_negative_mining"],
)

# %% [markdown]
# This pool is small enough to train on all of it, once, and compare. Below are also the same three
# test composites as before, and the template.

# %%
from mvalib.plots import descriptors

with needs("label_windows", "sample_negatives", "hard_negative_mining"):
    positives, pool, first = training_windows(train_composites)
    w, b, cached = train_with_mining(positives, pool, first, FACE_C, 500, 10)
    w, w_all = np.asarray(w), fit_windows(positives, pool, FACE_C)[0]
    difference = np.linalg.norm(w - w_all) / np.linalg.norm(w_all)
    print(f"The cache holds {len(cached)} negatives, {len(cached) / len(pool):.0%} of the pool.")
    print(f"Its w differs from that of the whole pool by {difference:.2%}.")
    del pool

    show_detections(plt.subplots(1, 3, figsize=(9.6, 3.8))[1], w, b)
    plt.show()
    _, axes = plt.subplots(1, 2, figsize=(5.6, 3))
    descriptors.glyphs(axes[0], w.reshape(5, 5, 36), "edges that speak for a face")
    descriptors.glyphs(axes[1], -w.reshape(5, 5, 36), "edges that speak against")
    plt.show()

# %% [markdown]
# The two $w$ differ only because the solver stops just short of the minimum. Nearly all the false
# alarms are gone, and so are a good many faces: the threshold of 0 is now a cautious one. That is
# why the table at the end of this part compares at equal recall.
#
# Look at the template, too. Its strongest edges run around the rim. Some of that is the outline of
# a head, but a straight top and bottom are the seam of our pasting. A classifier learns whatever
# separates its training data, and three decoys in each image were not enough to stop it.
#
# **To think about.** Suppose that an annotator had overlooked one face. Its windows are then in the
# pool. What is the chance that a random sample holds one of them? And the mined cache?
