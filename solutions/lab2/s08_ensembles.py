# %% tags=["source-only"]
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider
from mvalib.plots.classifiers import GRID

from .s01_neighbours import X_fresh, X_moons, y_fresh, y_moons

# isort: split

# %% [markdown]
# ## 8. Going further: many weak classifiers (95 minutes)
#
# A kernel fixes its features in advance. The methods of this section and the next choose their
# features by looking at the data.
#
# ### Boosting
#
# A **stump** asks one question: is feature $k$ above the threshold $\theta$? It predicts
# $h(x) = s$ if so and $-s$ if not, where the sign $s$ is $+1$ or $-1$. One stump is a poor
# classifier. **AdaBoost** adds up many, $F(x) = \sum_t a_t h_t(x)$, and chooses each to repair the
# errors of those before it. It was the heart of the first real-time face detector.
#
# It descends the exponential loss $\sum_i e^{-y_i F(x_i)}$ of section 3, one term at a time. Let
# the **weights** $u_i$ of the samples be the current terms of that sum, scaled to add up to 1.
# Adding $a h$ to $F$ multiplies the loss by
#
# $$\sum_i u_i\, e^{-a y_i h(x_i)} = (1 - \epsilon)\, e^{-a} + \epsilon\, e^{a},$$
#
# where $\epsilon$ is the total weight of the samples that $h$ gets wrong. Setting the derivative in
# $a$ to zero gives $e^{2a} = (1 - \epsilon)/\epsilon$, and the factor is then
# $2\sqrt{\epsilon(1 - \epsilon)}$: below 1 for any stump that beats chance, and best for the
# smallest $\epsilon$. So start from $u_i = 1/N$, and in each round:
#
# 1. Find the stump with the smallest weighted error $\epsilon$.
# 2. Give it the **coefficient**, its weight in the sum $F$:
#    $a = \frac12 \ln\big((1 - \epsilon)/\epsilon\big)$.
# 3. Multiply each $u_i$ by $e^{-a y_i h(x_i)}$, and scale the weights to add up to 1 again.
#
# **By hand.** Take $x = (1, 2, 3, 4, 5)$ and $y = (-1, -1, +1, +1, -1)$. The best stump has
# $\theta = 2.5$ and $s = +1$, and only the last sample is wrong. So $\epsilon = 1/5$ and
# $a = \ln 2$. That sample's weight doubles and the others halve, which after scaling gives
# $(\frac18, \frac18, \frac18, \frac18, \frac12)$. The next stump cannot ignore it.
#
# We store a stump as the three numbers $(k, \theta, s)$. These helpers apply one, and list the
# thresholds worth trying.

# %%
from functools import cache, partial

from mvalib.plots import ensembles


def stump_predict(X: np.ndarray, stump: tuple | np.ndarray) -> np.ndarray:
    """The (N,) predictions of the stump (feature, threshold, sign)."""
    feature, threshold, sign = stump
    return np.where(X[:, int(feature)] > threshold, sign, -sign)


def midpoints(values: np.ndarray) -> np.ndarray:
    """The numbers halfway between neighbouring distinct values, in ascending order."""
    distinct = np.unique(values)
    return (distinct[:-1] + distinct[1:]) / 2


# %% [markdown]
# ### Exercise 2.13: AdaBoost
#
# Try every feature, each of its `midpoints`, and both signs. If several stumps are equally good,
# take any. You may assume that some feature varies, and that no stump is perfect.


# %% exercise="adaboost"
def best_stump(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> tuple[int, float, int]:
    """The (feature, threshold, sign) whose wrong samples have the smallest total weight.

    X : (N, K).  y : (N,) of -1 and +1.  weights : (N,), positive, adding up to 1.

    >>> X, y = np.arange(1.0, 6)[:, None], np.array([-1, -1, 1, 1, -1])
    >>> print(*best_stump(X, y, np.full(5, 0.2)))
    0 2.5 1
    """
    ### BEGIN SOLUTION
    candidates = []
    for feature, column in enumerate(X.T):
        thresholds = midpoints(column)
        for sign in (1, -1) if len(thresholds) else ():
            errors = (np.where(column > thresholds[:, None], sign, -sign) != y) @ weights
            candidates.append((errors.min(), feature, thresholds[errors.argmin()], sign))
    return min(candidates)[1:]
    ### END SOLUTION


def adaboost(X: np.ndarray, y: np.ndarray, rounds: int) -> tuple[np.ndarray, np.ndarray]:
    """The stump and the coefficient of each round.

    Returns stumps : (rounds, 3), each row a (feature, threshold, sign),
    and coefficients : (rounds,).

    >>> X, y = np.arange(1.0, 7)[:, None], np.array([-1, -1, 1, 1, 1, -1])  # ε is 1/6, then 1/5
    >>> np.column_stack(adaboost(X, y, 2)).round(2)  # each stump, with its coefficient beside it
    array([[ 0.  ,  2.5 ,  1.  ,  0.8 ],
           [ 0.  ,  5.5 , -1.  ,  0.69]])
    """
    ### BEGIN SOLUTION
    weights = np.full(len(y), 1 / len(y))
    stumps, coefficients = [], []
    for _ in range(rounds):
        stump = best_stump(X, y, weights)
        agreement = y * stump_predict(X, stump)
        error = weights[agreement < 0].sum()
        coefficient = np.log((1 - error) / error) / 2
        weights = weights * np.exp(-coefficient * agreement)
        weights /= weights.sum()
        stumps.append(stump)
        coefficients.append(coefficient)
    return np.array(stumps), np.array(coefficients)
    ### END SOLUTION


# %% [markdown]
# A wrong sample has $e^{-y F} \ge 1$, so the training error can never exceed the mean exponential
# loss, and each round shrinks that. The error on new samples has no such guarantee. (If your stumps
# break a tie in another way, your curves will differ a little.)


# %%
def running_scores(Z: np.ndarray, stumps: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    """(rounds, M): row t holds F(z) after t + 1 rounds."""
    terms = [a * stump_predict(Z, stump) for stump, a in zip(stumps, coefficients, strict=True)]
    return np.cumsum(terms, axis=0)


def boosting_curves() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    model = adaboost(X_moons, y_moons, 150)
    m = y_moons * running_scores(X_moons, *model)
    m_new = y_fresh * running_scores(X_fresh, *model)
    return np.mean(m <= 0, axis=1), np.mean(m_new <= 0, axis=1), np.exp(-m).mean(axis=1)


compare("boosting_curves", boosting_curves, lambda ax, curves: ensembles.progress(ax, *curves))

# %% [markdown]
# Here the area of each sample shows its weight for the next round. **Which samples end up with
# nearly all the weight? What does that suggest about boosting on data with wrong labels?**


# %%
@cache
def boosted_moons(booster: Callable, stump_finder: Callable) -> tuple[np.ndarray, np.ndarray]:
    """Trains once, and again only after you have changed one of your two functions."""
    model = booster(X_moons, y_moons, 100)
    return running_scores(GRID, *model), running_scores(X_moons, *model)


def show_boosting(ax: plt.Axes, rounds: int) -> None:
    on_grid, on_samples = (scores[rounds - 1] for scores in boosted_moons(adaboost, best_stump))
    ensembles.weighted(ax, X_moons, y_moons, on_grid, np.exp(-y_moons * on_samples))
    ax.set_title(f"{np.mean(y_moons * on_samples <= 0):.1%} errors in training")


explore(show_boosting, rounds=slider("rounds", 1, 100, 3), needs=["adaboost"])

# %% [markdown]
# ### Trees and forests
#
# A **decision tree** asks a stump's question, and then a different question on each side, and so on
# until each group has one class. A good question leaves groups that are nearly pure. If a share
# $p_c$ of a group has class $c$, two samples drawn from it (with replacement) differ in class with
# the probability $1 - \sum_c p_c^2$. That is its **Gini impurity**. A split into a left group,
# $x_k \le \theta$, and a right group, $x_k > \theta$, is scored by the mean over the samples:
#
# $$I = \frac{N_\text{left}}{N}\, \text{Gini}_\text{left} +
# \frac{N_\text{right}}{N}\, \text{Gini}_\text{right}.$$
#
# **By hand.** On the five samples above, $\theta = 2.5$ leaves a pure left group, and a right group
# with impurity $1 - \frac49 - \frac19 = \frac49$. So $I = \frac35 \cdot \frac49 = \frac4{15}$.
#
# A full tree fits every stray sample, and a small change in the data changes it entirely: low bias,
# high variance. The mean of $T$ predictions, each of variance $v$ and with correlation $\rho$
# between any two, has the variance $\rho v + (1 - \rho) v / T$. So average many trees, and make
# them differ:
#
# - **Bagging** trains each on a **bootstrap sample**: $N$ rows drawn from the $N$, with
#   replacement. A row is missed with probability $(1 - 1/N)^N \approx 1/e$, so each tree sees about
#   63% of them.
# - A **random forest** also lets each split choose from only a few features, drawn at random.
#
# ### Exercise 2.14: a tree's best split, and a forest
#
# For `best_split`, try the `midpoints` of every feature; of equally good splits, take any.
# `bagging` takes the learner as an argument: `learner(X, y, Z)` trains on `(X, y)` and returns the
# scores of `Z`. Draw the row numbers from `rng`, for example with `rng.integers`.


# %% exercise="random_forest"
def best_split(X: np.ndarray, y: np.ndarray) -> tuple[int, float, float]:
    """The feature and the threshold of the split with the lowest impurity I, and that impurity.

    X : (N, K), in which at least one feature varies.  y : (N,) any integers.

    >>> X, y = np.arange(1.0, 6)[:, None], np.array([-1, -1, 1, 1, -1])
    >>> print(np.round(best_split(X, y), 3))
    [0.    2.5   0.267]
    """
    ### BEGIN SOLUTION
    members = 1.0 * (y[:, None] == np.unique(y))
    best = (0, 0.0, np.inf)
    for feature, column in enumerate(X.T):
        thresholds = midpoints(column)
        left = column <= thresholds[:, None]
        impurity = np.zeros(len(thresholds))
        for side in (left, ~left):
            sizes = side.sum(axis=1)
            shares = side @ members / sizes[:, None]
            impurity += sizes / len(y) * (1 - np.sum(shares**2, axis=1))
        if len(thresholds) and impurity.min() < best[2]:
            best = (feature, thresholds[impurity.argmin()], impurity.min())
    return best
    ### END SOLUTION


def bagging(
    learner: Callable,
    X: np.ndarray,
    y: np.ndarray,
    Z: np.ndarray,
    rounds: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The mean of the learner's scores for Z, over `rounds` bootstrap samples of (X, y).

    X : (N, K).  y : (N,).  Z : (M, K).  Returns (M,).

    >>> def learner(X, y, Z):
    ...     return Z[:, 0] * len(X) + np.sum(X[:, 0] - y)  # the sum is 0 if rows keep their labels
    >>> X, y, Z = np.array([[1.0], [2.0], [3.0]]), np.array([1, 2, 3]), np.array([[1.0], [5.0]])
    >>> bagging(learner, X, y, Z, 4, np.random.default_rng(0))
    array([ 3., 15.])
    """
    ### BEGIN SOLUTION
    total = np.zeros(len(Z))
    for _ in range(rounds):
        rows = rng.integers(len(X), size=len(X))
        total += learner(X[rows], y[rows], Z)
    return total / rounds
    ### END SOLUTION


# %% [markdown]
# The tree below is grown with your `best_split`. With only two features, each split is offered one
# of them. One tree cuts the plane into slivers; the mean of 40 is smoother, and pale where they
# disagree. Your draws may differ from the target's, but the picture should be of the same kind.


# %%
def tree(X: np.ndarray, y: np.ndarray, Z: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Grow a tree on (X, y), and return the mean label of the leaf that each row of Z reaches."""
    scores = np.full(len(Z), y.mean())
    varying = np.flatnonzero(np.ptp(X, axis=0))
    if np.ptp(y) and len(varying) and len(Z):
        offered = rng.permutation(varying)[: int(np.sqrt(len(varying)))]
        feature, threshold, _ = best_split(X[:, offered], y)
        here, there = (A[:, offered[int(feature)]] <= threshold for A in (X, Z))
        if here.any() and not here.all():
            scores[there] = tree(X[here], y[here], Z[there], rng)
            scores[~there] = tree(X[~here], y[~here], Z[~there], rng)
    return scores


def forest(X: np.ndarray, y: np.ndarray, Z: np.ndarray, trees: int) -> np.ndarray:
    rng = np.random.default_rng(0)
    return bagging(partial(tree, rng=rng), X, y, Z, trees, rng)


compare(
    "tree_and_forest",
    lambda: {f"forest of {n}": forest(X_moons, y_moons, GRID, n) for n in (1, 40)},
    lambda axes, found: ensembles.forests(axes, X_moons, y_moons, found),
    needs=["random_forest"],
    panels=2,
    size=(7.5, 7.2),
)

# %% [markdown]
# **Does a forest overfit as it grows, as boosting can?** Answer from the formula for the variance,
# and then look.

# %%
with needs("random_forest"):
    for trees in (1, 5, 25, 100):
        wrong = (forest(X_moons, y_moons, X_fresh, trees) >= 0) != (y_fresh > 0)
        print(f"forest of {trees:3}: {wrong.mean():.1%} errors on new samples")
