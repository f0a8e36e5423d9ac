# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs
from mvalib.plots import machines
from mvalib.plots.classifiers import GRID
from mvalib.svm import solve_dual

from .s01_neighbours import X_fresh, X_moons, y_fresh, y_moons
from .s04_kernels import rbf_kernel
from .s05_dual import dual_bias, dual_scores, gaussian, kernel_machine

# %% [markdown]
# ## 6. Choosing $C$ and $\sigma$ (40 minutes)
#
# The same machine can underfit or overfit, depending on $C$ and $\sigma$. If you went by the
# training error, you would choose the one on the right.


# %%
def show_setting(ax: plt.Axes, C: float, sigma: float) -> None:
    def scores(Z: np.ndarray) -> np.ndarray:
        return kernel_machine(gaussian(sigma), X_moons, y_moons, Z, C)[0]

    machines.scored(ax, X_moons, y_moons, scores(GRID))
    on_training = np.mean((scores(X_moons) >= 0) != (y_moons > 0))
    on_new = np.mean((scores(X_fresh) >= 0) != (y_fresh > 0))
    ax.set_title(f"C = {C:g}, σ = {sigma:g}\nerrors: {on_training:.1%} training, {on_new:.1%} new")


with needs("pairwise_distances", "four_kernels", "dual_svm"):
    axes = plt.subplots(1, 3, figsize=(10.5, 3.9))[1]
    for ax, setting in zip(axes, [(1, 10), (10, 1), (1000, 0.1)], strict=True):
        show_setting(ax, *setting)
    plt.show()

# %% [markdown]
# In practice there are no 2,000 new samples to consult, and if there are, they must be saved for
# the final test. So cross-validate, as in lab 1. Split the samples into **folds**. Hold out each
# fold in turn, train on the others, and count the errors on the one held out. Each sample is then
# predicted once, by a machine that has not seen it:
#
# $$E(C, \sigma) = \frac1N \sum_{\text{folds}} \text{(number of errors on that fold)} .$$
#
# The two settings interact: a wider kernel is smoother, and needs a larger $C$ to bend as much. So
# try every pair on a **grid**, spaced by factors since we do not even know the order of magnitude.
#
# The Gram matrix depends only on $\sigma$. Compute it once for all the samples, and cut out the two
# blocks that each fold needs:
#
# | To | Rows | Columns |
# | --- | --- | --- |
# | train | training samples | training samples |
# | predict | held-out samples | training samples |
#
# **By hand.** With 5 samples and the folds $\{0, 3\}$ and $\{1, 2, 4\}$, holding out the first
# trains on a $3 \times 3$ block and predicts from a $2 \times 3$ block. If the folds have 1 and 0
# errors, $E = 1/5$. The mean of the folds' own rates, $1/4$, would give the small fold too much
# weight.
#
# The docstring's example has these folds, with $x = (0, 1, 5, 6, 7)$ and
# $y = (-1, -1, +1, +1, +1)$. Without the first fold, two of the three training samples are
# positive. At $C = 0.01$ the machine then predicts $+1$ everywhere, and gets $x = 0$ wrong. Without
# the second fold, it trains on $x = 0$ and $x = 6$, puts the boundary at 3, and makes no error. So
# $E = 1/5$. At $C = 10$ both machines separate the classes, and $E = 0$.
#
# ### Exercise 2.11: grid search
#
# Use `rbf_kernel`, `solve_dual`, `dual_bias` and `dual_scores`. With two arrays of indices,
# `G[rows, cols]` picks single entries; the block is `G[np.ix_(rows, cols)]`. `np.setdiff1d` finds
# the indices that are not in a fold, and `np.unravel_index` turns the result of `argmin` into a row
# and a column. If several pairs share the lowest error, any of them passes.


# %% exercise="grid_search"
def grid_search(
    X: np.ndarray, y: np.ndarray, Cs: np.ndarray, sigmas: np.ndarray, folds: list[np.ndarray]
) -> tuple[np.ndarray, float, float]:
    """Cross-validate an SVM with the Gaussian kernel, for each pair of C and sigma.

    X : (N, K).  y : (N,) of -1 and +1.  Cs : (A,).  sigmas : (B,).
    folds : arrays of indices, which between them hold each sample once.
    Returns errors : (A, B), the share of the N samples that is misclassified when held out,
    and the values C and sigma of a pair with the lowest error.

    >>> X, y = np.array([[0.0], [1], [5], [6], [7]]), np.array([-1, -1, 1, 1, 1])
    >>> folds = [np.array([0, 3]), np.array([1, 2, 4])]
    >>> print(*grid_search(X, y, np.array([0.01, 10.0]), np.array([2.0]), folds))
    [[0.2]
     [0. ]] 10.0 2.0
    """
    ### BEGIN SOLUTION
    errors = np.zeros((len(Cs), len(sigmas)))
    for j, sigma in enumerate(sigmas):
        G = rbf_kernel(X, X, sigma)
        for held in folds:
            train = np.setdiff1d(np.arange(len(y)), held)
            G_train, G_held = G[np.ix_(train, train)], G[np.ix_(held, train)]
            for i, C in enumerate(Cs):
                alpha = solve_dual(G_train, y[train], C)
                b = dual_bias(G_train, y[train], alpha, C)
                scores = dual_scores(G_held, y[train], alpha, b)
                errors[i, j] += np.sum(np.where(scores >= 0, 1, -1) != y[held])
    i, j = np.unravel_index(errors.argmin(), errors.shape)
    return errors / len(y), Cs[i], sigmas[j]
    ### END SOLUTION


# %% [markdown]
# Five folds and 30 pairs make 150 SVMs. The good settings form a valley, which leans toward a
# larger $C$ as $\sigma$ grows. One sample is 0.8% of the data, so differences of a point or two are
# noise.
#
# Some entries are worse than tossing a coin. A machine that has learnt nothing predicts the
# commoner class of its training samples, and that is the rarer class of the fold that was taken
# out.

# %%
Cs = np.array([0.1, 1, 10, 100, 1000])
sigmas = np.array([0.03, 0.1, 0.3, 1, 3, 10])
five_folds = np.array_split(np.random.default_rng(0).permutation(len(y_moons)), 5)

compare(
    "error_grid",
    lambda: grid_search(X_moons, y_moons, Cs, sigmas, five_folds),
    lambda ax, found: machines.error_grid(ax, Cs, sigmas, *found),
    needs=["pairwise_distances", "four_kernels", "dual_svm", "grid_search"],
)

# %% [markdown]
# Last, train on all the samples with the chosen pair, and only now look at the new ones.

# %%
with needs("pairwise_distances", "four_kernels", "dual_svm", "grid_search"):
    cv_errors, best_C, best_sigma = grid_search(X_moons, y_moons, Cs, sigmas, five_folds)
    print(f"lowest cross-validated error: {cv_errors.min():.1%}")
    show_setting(plt.gca(), best_C, best_sigma)
    plt.show()

# %% [markdown]
# The error is high both at the left edge of the grid and in its lower right corner. Say what goes
# wrong in each place, and what the training error would be there. Why should you not publish the
# lowest number in the grid as the error of your classifier?

# %% [markdown] question="why_grid_search" points=2
# ### BEGIN SOLUTION
# At the left, $\sigma$ is far below the spacing of the samples, so $G$ is nearly the identity. Each
# sample is fitted by a bump of its own: the training error is near zero once $C$ is large enough,
# but a new point is near no sample, and gets the sign of $b$. That is overfitting. At the lower
# right the kernel is almost constant and slack is cheap, so the score hardly varies and the
# training error is high too. That is underfitting. The lowest entry is the minimum of 30 noisy
# estimates, and the pair was chosen for it, so on average it is too low. An honest figure needs
# samples that played no part in the choice.
#
# **Rubric**
#
# - (1) Identifies overfitting with a low training error at small σ, and underfitting with a high
#   one at large σ and small C.
# - (1) Explains that choosing the minimum makes it optimistic, so a separate test set is needed.
# ### END SOLUTION
