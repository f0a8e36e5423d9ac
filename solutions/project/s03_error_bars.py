# %% tags=["source-only"]
# The part's first cell imports all that its later sections and its test cells use.
# ruff: noqa: F401

# %% [markdown]
# # Part B: features times kernels
#
# A recognition system makes two choices: how to describe an image, and how to classify the
# description. You will build two new descriptions, cross them and two old ones with the classifiers
# of lab 2, and find out which choice matters more. There are two tasks: 5,000 handwritten digits
# from MNIST (LeCun, Cortes and Burges), and tiles of three photographed textures.
#
# Your `pairwise_distances` will meet thousands of rows here. If it loops over them, or builds an
# `(N, M, K)` array of differences, a stand-in will take over. The expansion of lab 2 keeps up.
#
# ## How sure is an accuracy? (40 minutes)
#
# Before anything else, 1,000 digits are put away as the **test** set, until the last section. The
# other 4,000 are for **training**. To keep the experiments quick, methods are compared on a
# **study** set of 1,000 of those, and only the winner is trained on them all.

# %%
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from mvalib import check, choice, compare, explore, failed_case, hint, needs, with_stand_in
from mvalib.datasets.digits import load_digits
from mvalib.mylabs import (
    gabor_kernel,
    k_folds,
    knn_predict,
    linear_kernel,
    normalise_patches,
    one_vs_one,
    rbf_kernel,
)
from mvalib.plots import galleries, scoreboards
from mvalib.plots.style import use_style
from mvalib.stand_ins import stratified_split as library_split

use_style()
# Your stratified_split of part A, or a stand-in if you have not solved it or run its cell.
split_by_class = with_stand_in("stratified_split", library_split)

with needs():
    galleries.sheet(plt.figure(figsize=(9.6, 2.4)).gca(), load_digits()[0][::50], 20)
    plt.show()


def digit_set(part: str) -> tuple[np.ndarray, np.ndarray]:
    """The images and labels of "training" (4,000), of "study" (1,000 of those), or of "test"."""
    pictures, labels = load_digits()
    rng = np.random.default_rng(0)
    training, test = split_by_class(labels, 0.8, rng)
    study = training[split_by_class(labels[training], 0.25, rng)[0]]
    chosen = np.sort({"training": training, "study": study, "test": test}[part])
    return pictures[chosen], labels[chosen]


# %% [markdown]
# ### What is confused with what
#
# "90% right" does not say which digits go wrong, or how. The **confusion matrix** does: $M_{ij}$
# counts the samples of true class $i$ that were predicted as $j$. Its diagonal holds the right
# answers, and row $i$ adds up to the number of samples of class $i$. For the labels $(0, 0, 1, 2)$
# and the predictions $(0, 1, 1, 1)$, its rows are $(1, 1, 0)$, $(0, 1, 0)$ and $(0, 1, 0)$.
#
# ### Error bars
#
# A classifier is right on a new sample with some probability $p$. On $n$ independent samples it is
# right $r$ times, and $\hat p = r/n$ has mean $p$ and variance $p(1 - p)/n$. So in about 95% of
# tests,
#
# $$\lvert \hat p - p \rvert \le z \sqrt{p(1 - p)/n}, \qquad z = 1.96 .$$
#
# The usual shortcut puts $\hat p$ under the root. It fails just where good classifiers live: after
# 10 right out of 10, it says that $p$ is 1, give or take nothing. Wilson (1927) kept $p$ there, and
# asked which values of $p$ satisfy the inequality. Square it and multiply by $n$, to get a
# quadratic,
#
# $$(n + z^2)\, p^2 - (2r + z^2)\, p + r^2/n \le 0 ,$$
#
# which holds between its two roots:
#
# $$p = \frac{r + z^2/2 \;\pm\; z \sqrt{r(n - r)/n + z^2/4}}{n + z^2} .$$
#
# **By hand.** For $r = n = 10$ the roots are $10/13.84 = 0.72$ and 1. A classifier that is wrong
# one time in four could well have passed that test.
#
# ### Exercise B.1: a confusion matrix with error bars
#
# Use $z = 1.96$. A loop over the samples is fine for the matrix.


# %% exercise="confusion_matrix"
def confusion_matrix(y: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """M[i, j] counts the samples of true class i that were predicted as j.

    y, predicted : (N,) integers from 0 to n_classes - 1.  Returns (n_classes, n_classes).

    >>> confusion_matrix(np.array([0, 0, 1, 2]), np.array([0, 1, 1, 1]), 3)
    array([[1, 1, 0],
           [0, 1, 0],
           [0, 1, 0]])
    """
    ### BEGIN SOLUTION
    M = np.zeros((n_classes, n_classes), dtype=int)
    np.add.at(M, (y, predicted), 1)
    return M
    ### END SOLUTION


def wilson_interval(right: np.ndarray, n: np.ndarray | int) -> tuple[np.ndarray, np.ndarray]:
    """The 95% interval for an accuracy, after `right` successes in n > 0 trials.

    right, n : numbers, or arrays of one shape.  Returns low and high, each of that shape.

    >>> print(np.round(wilson_interval(10, 10), 2))
    [0.72 1.  ]
    """
    ### BEGIN SOLUTION
    z = 1.96
    centre = (right + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(right * (n - right) / n + z**2 / 4) / (n + z**2)
    return centre - half, centre + half
    ### END SOLUTION


# %% [markdown]
# First a simulated classifier, which is right on exactly 90% of every class in the long run. The
# classes have 10, 30, 100 and 1,000 samples. Without the bars, you would rank them. In the matrix,
# only the errors are coloured.


# %%
def class_report(y: np.ndarray, predicted: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The confusion matrix, and the interval of each class's accuracy."""
    M = confusion_matrix(y, predicted, y.max() + 1)
    return M, *wilson_interval(np.diag(M), M.sum(axis=1))


simulated = np.repeat(range(4), [10, 30, 100, 1000])
slips = np.random.default_rng(3).choice(4, len(simulated), p=[0.9, 0.06, 0.03, 0.01])
compare(
    "simulated_confusion",
    lambda: class_report(simulated, (simulated + slips) % 4),
    lambda axes, found: scoreboards.class_accuracies(axes, *found),
    needs=["confusion_matrix"],
    panels=2,
    size=(8.0, 5.4),
)

# %% [markdown]
# Now the simplest real method: your nearest neighbour on raw pixels, trained on half of the study
# set and scored on the other half. **Which pairs of digits does it confuse? Is the matrix
# symmetric?**

# %%
with needs("confusion_matrix"):
    study, study_labels = digit_set("study")
    known, new = split_by_class(study_labels, 0.5, np.random.default_rng(0))
    flat = study.reshape(1000, 784)
    guessed = knn_predict(flat[known], study_labels[known], flat[new], 1)
    print(f"accuracy: {np.mean(guessed == study_labels[new]):.1%}")
    _, axes = plt.subplots(1, 2, figsize=(9.0, 3.7))
    scoreboards.class_accuracies(axes, *class_report(study_labels[new], guessed))
    plt.show()
