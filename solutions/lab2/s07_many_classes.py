# %% tags=["source-only"]
import numpy as np

from mvalib import compare, needs
from mvalib.plots import machines
from mvalib.plots.classifiers import GRID
from mvalib.svm import solve_dual
from mvalib.synthetic import points

from .s04_kernels import linear_kernel
from .s05_dual import dual_bias, dual_scores, gaussian

# isort: split

# %% [markdown]
# ## 7. Many classes (40 minutes)
#
# An SVM answers yes or no, and there are ten digits. Two ways of combining such machines are
# common.
#
# **One against the rest.** For each of the $L$ classes, train a machine on all the samples, with
# that class as $+1$ and all the others as $-1$. Their signs are not enough: at some points two
# machines say yes, and at others none does. So predict the class whose machine gives the **highest
# score**, even if that score is negative.
#
# **One against one.** For each of the $L(L-1)/2$ pairs of classes, train a machine **on the samples
# of those two classes only**. Each machine votes for one of its two classes, and the class with the
# **most votes** wins. As in kNN, a tie goes to the smallest label.
#
# **By hand.** The classes are 2, 5 and 9. Against the rest, the scores $(-0.7, -0.2, -1.3)$ give 5.
# In pairs, if 5 beats 2, 9 beats 5 and 9 beats 2, the votes are $(0, 1, 2)$ and 9 wins. If instead
# 2 beats 9, each has one vote, and the answer is 2.
#
# The cell below wraps up your two-class machine. It takes kernel matrices, so that what you write
# next works with any kernel.

# %%
from itertools import combinations


def binary_scores(G: np.ndarray, y: np.ndarray, G_new: np.ndarray, C: float) -> np.ndarray:
    """Train on G : (N, N) and y : (N,) of -1 and +1. Returns the (M,) scores for G_new : (M, N)."""
    alpha = solve_dual(G, y, C)
    return dual_scores(G_new, y, alpha, dual_bias(G, y, alpha, C))


# %% [markdown]
# ### Exercise 2.12: one against the rest, and one against one
#
# Labels are any integers. `combinations(range(L), 2)` runs through the pairs. For a pair, cut the
# kernel matrices as you did for a fold: think about which of their axes stand for training samples.


# %% exercise="many_classes"
def one_vs_rest(G: np.ndarray, y: np.ndarray, G_new: np.ndarray, C: float) -> np.ndarray:
    """For each new point, the class whose machine gives it the highest score.

    G : (N, N) Gram matrix.  y : (N,) any integers, of two classes or more.
    G_new : (M, N) kernel between the new points and the training samples.  Returns (M,) labels.

    >>> x, z = np.array([-4.0, 0.0, 4.0]), np.array([-3.0, 1.0, 5.0])
    >>> G, G_new = np.exp(-((x[:, None] - x) ** 2) / 8), np.exp(-((z[:, None] - x) ** 2) / 8)
    >>> one_vs_rest(G, np.array([9, 2, 5]), G_new, 10.0)  # here, the label of the nearest sample
    array([9, 2, 5])
    """
    ### BEGIN SOLUTION
    classes = np.unique(y)
    scores = [binary_scores(G, np.where(y == label, 1, -1), G_new, C) for label in classes]
    return classes[np.argmax(scores, axis=0)]
    ### END SOLUTION


def one_vs_one(G: np.ndarray, y: np.ndarray, G_new: np.ndarray, C: float) -> np.ndarray:
    """For each new point, the class that gets the most votes. A tie goes to the smallest label.

    The arguments and the result are those of one_vs_rest.

    >>> x, z = np.array([-4.0, 0.0, 4.0]), np.array([-3.0, 1.0, 5.0])  # a pair is split halfway
    >>> one_vs_one(np.outer(x, x), np.array([9, 2, 5]), np.outer(z, x), 10.0)
    array([9, 2, 5])
    """
    ### BEGIN SOLUTION
    classes = np.unique(y)
    votes = np.zeros((len(classes), len(G_new)))
    for i, j in combinations(range(len(classes)), 2):
        pair = (y == classes[i]) | (y == classes[j])
        signs = np.where(y[pair] == classes[i], 1, -1)
        duel = binary_scores(G[np.ix_(pair, pair)], signs, G_new[:, pair], C)
        votes[i] += duel >= 0
        votes[j] += duel < 0
    return classes[votes.argmax(axis=0)]
    ### END SOLUTION


# %% [markdown]
# Here are four classes, with the linear kernel. No line separates the middle class from all the
# rest, so its machine's score is negative everywhere, and it wins only where the other scores are
# lower still. In pairs, each problem is easy.


# %%
X_four, y_four = points.several_classes(120, np.random.default_rng(0))
X_four_fresh, y_four_fresh = points.several_classes(2000, np.random.default_rng(100))


def both_schemes() -> dict[str, np.ndarray]:
    problem = (linear_kernel(X_four, X_four), y_four, linear_kernel(GRID, X_four), 1.0)
    return {"one against the rest": one_vs_rest(*problem), "one against one": one_vs_one(*problem)}


compare(
    "two_schemes",
    both_schemes,
    lambda axes, found: machines.side_by_side(axes, X_four, y_four, found),
    needs=["four_kernels", "dual_svm", "many_classes"],
    panels=2,
    size=(7.5, 7.2),
)


# %%
with needs("pairwise_distances", "four_kernels", "dual_svm", "many_classes"):
    for name, kernel in {"linear": linear_kernel, "Gaussian": gaussian(1.0)}.items():
        problem = (kernel(X_four, X_four), y_four, kernel(X_four_fresh, X_four), 1.0)
        rest, pairs = (np.mean(f(*problem) != y_four_fresh) for f in (one_vs_rest, one_vs_one))
        print(f"{name:8} kernel: {rest:.1%} errors against the rest, {pairs:.1%} in pairs")

# %% [markdown]
# With a kernel that can enclose a class, the difference all but disappears. **Which scheme is
# quicker to train on ten classes of equal size, if one machine takes a time proportional to the
# square of its number of samples?** Count before you guess: one has 10 machines, the other 45.
#
# ### What to remember
#
# - kNN needs no training, but keeps all the data and depends on the units of the features.
# - Of all separating lines, the SVM takes the one with the widest band. The hinge loss lets samples
#   into that band at the price $C$.
# - Only the support vectors matter, and only through inner products. So a kernel can stand in for a
#   lift that is too large to write down.
# - A large $C$ and a small $\sigma$ overfit. Choose them together, by cross-validation, and test on
#   samples that had no part in the choice.
#
# In lab 3 and the project, `mvalib.svm.linear_svm` trains on thousands of features. It squares each
# hinge loss, which rounds off the corner, so that Newton's method can replace your small steps.
#
# This is the end of the core. If you stop here, run the last cell of the notebook.
