# %% tags=["source-only"]
from collections.abc import Callable

import numpy as np

from mvalib import compare
from mvalib.plots import scoreboards

# isort: split

# %% [markdown]
# ## An honest pipeline (50 minutes)
#
# Here is a recipe for publishing a discovery. Take 60 samples of 3,000 features of pure noise, and
# labels that have nothing to do with them. Keep the 30 features that differ most between the two
# classes. Then, carefully, cross-validate a classifier on those.

# %%
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import NearestCentroid

noise, coin = np.random.default_rng(1).normal(size=(60, 3000)), np.resize([-1, 1], 60)


def most_telling_first(
    X: np.ndarray, y: np.ndarray, X_other: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Sort the columns of both, by how far apart the two classes of X are in each."""
    order = np.argsort(-np.abs(X[y == 1].mean(axis=0) - X[y == -1].mean(axis=0)))
    return X[:, order], X_other[:, order]


sorted_noise, _ = most_telling_first(noise, coin, noise)
print(f"accuracy: {cross_val_score(NearestCentroid(), sorted_noise[:, :30], coin).mean():.0%}")

# %% [markdown]
# Nothing can do better than 50% on new noise. The classifier never saw its held-out fold, but the
# *choice of features* did: of 3,000 columns, it kept those that happen to agree with all 60 labels,
# the held-out ones too. This is a **leak**.
#
# So the thing to cross-validate is the whole pipeline. Whatever is learned from data is part of it:
# a mean, a scale, eigenfaces, a vocabulary. (Steps that use no labels leak far less than this one,
# but the cure is the same.) We write a pipeline as two functions, and neither is ever given the
# labels of the samples that it must judge.
#
# | Call | Does |
# | --- | --- |
# | `F, F_other = featurise(X, y, X_other)` | learns features from `X` and `y`, and describes both |
# | `classify(F, y, F_other, setting)` | trains on `F` and `y`, and returns labels for `F_other` |
#
# A `setting` is anything that `classify` needs to be told: $k$, $C$, even which classifier to be.
# The procedure is:
#
# 1. Hold out each fold in turn. Featurise, learning from the other samples. Then, for each setting,
#    classify the held-out samples, and count the wrong ones.
# 2. A setting's error is its count over all the folds, divided by $N$. Choose the lowest.
# 3. Run both steps once more, learning from **all** of `X`, to predict the new samples.
#
# Why is the lowest error of step 2 not the final result? Each error is the truth plus some luck,
# and by taking the lowest you have selected for luck. Only samples that played no part in the
# choice can measure it. That is what the test set is for, and why this function never sees its
# labels.
#
# **By hand.** The folds have 2 and 4 samples. One setting gets 1 and 0 of them wrong, and another 0
# and 2. The errors are 1/6 and 2/6, so the first wins. Averaging the folds' own rates would have
# made it a tie.
#
# ### Exercise B.6: an honest pipeline
#
# If settings tie, take the first. Featurise once for each fold, not again for each setting: it will
# be the slow step. `X` may have more than two axes, so index only its first.


# %% exercise="select_and_predict"
def select_and_predict(
    featurise: Callable,
    classify: Callable,
    settings: list,
    X: np.ndarray,
    y: np.ndarray,
    folds: list[np.ndarray],
    X_new: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Choose a setting by cross-validating the whole pipeline, then predict X_new with it.

    settings : S of them.  X : (N, ...).  y : (N,) labels.  X_new : (M, ...).
    folds : index arrays that together hold each of 0, ..., N - 1 once, as from k_folds.
    Returns errors : (S,) from 0 to 1, and predicted : (M,) labels.

    >>> def featurise(X, y, X_other):
    ...     return X - X.mean(), X_other - X.mean()
    >>> def classify(F, y, F_other, setting):
    ...     return np.where(F_other > setting, 1, -1)
    >>> X, y = np.array([0.0, 1, 5, 6, 8]), np.array([-1, -1, 1, 1, 1])
    >>> folds, X_new = [np.array([0, 1]), np.array([2, 3, 4])], np.array([3.0, 7.0])
    >>> print(*select_and_predict(featurise, classify, [5, 0, -6], X, y, folds, X_new))
    [0.2 0.  0.2] [-1  1]
    """
    ### BEGIN SOLUTION
    wrong = np.zeros(len(settings))
    for fold in folds:
        rest = np.delete(np.arange(len(y)), fold)
        F, F_held = featurise(X[rest], y[rest], X[fold])
        for s, setting in enumerate(settings):
            guess = classify(F, y[rest], F_held, setting)
            wrong[s] += np.sum(guess != y[fold])
    F, F_new = featurise(X, y, X_new)
    return wrong / len(y), classify(F, y, F_new, settings[np.argmin(wrong)])
    ### END SOLUTION


# %% [markdown]
# Back to the noise. Your function runs twice: with the sorting inside the pipeline, and on columns
# that were sorted beforehand. Honest code cannot repair data that has already leaked.

# %%
KEPT = [1, 3, 10, 20, 30, 50]


def nearest_centre(F: np.ndarray, y: np.ndarray, F_other: np.ndarray, kept: int) -> np.ndarray:
    return NearestCentroid().fit(F[:, :kept], y).predict(F_other[:, :kept])


def noise_errors(featurise: Callable, X: np.ndarray) -> np.ndarray:
    folds = np.split(np.arange(60), 5)
    return select_and_predict(featurise, nearest_centre, KEPT, X, coin, folds, X[:1])[0]


compare(
    "leak_in_noise",
    lambda: {
        "sorted inside each fold": noise_errors(most_telling_first, noise),
        "sorted beforehand": noise_errors(lambda X, y, X_other: (X, X_other), sorted_noise),
    },
    lambda ax, errors: scoreboards.selection_errors(ax, KEPT, errors),
    needs=["select_and_predict"],
)
