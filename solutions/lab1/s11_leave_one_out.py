# %% tags=["source-only"]
import numpy as np

from mvalib import compare, needs
from mvalib.plots import curves

from .s01_least_squares import polynomial_features
from .s05_ridge import degrees_of_freedom, ridge
from .s06_cross_validation import cross_validate, x_40, y_40

# %% [markdown]
# ## 11. Leave-one-out for the price of one fit (25 minutes)
#
# With $k = N$, each fold is one sample. No shuffle is needed, and each model learns from nearly all
# the data, but it seems to take $N$ fits. For ridge it takes one.
#
# The fitted values of ridge are linear in the targets: $\hat y = \bar y + X_c w = H y$, where
#
# $$H = \frac1N \mathbf{1}\mathbf{1}^\top + X_c (X_c^\top X_c + \lambda I)^{-1} X_c^\top .$$
#
# This $H$ is not the Hessian. It is called the **hat matrix**, because it turns $y$ into $\hat y$.
# With $\mathbf{1}$ a vector of $N$ ones, its first term takes the mean of the targets, and comes
# from the intercept. The diagonal entry $h_i = H_{ii}$ is the **leverage** of sample $i$: how much
# its own target moves its own prediction. With the SVD of section 5,
#
# $$h_i = \frac1N + \sum_j U_{ij}^2\, \frac{d_j^2}{d_j^2 + \lambda} .$$
#
# Now let $\tilde y_i$ be the prediction for sample $i$ of the model fitted without it. Put the
# sample back, with $\tilde y_i$ as its target. The model fitted without the sample predicts this
# new target exactly, and it already minimises the rest of the objective. So fitting to all $N$
# samples, with this one target changed, gives that same model. But changing one target from $y_i$
# to $\tilde y_i$ changes the prediction there by $h_i (\tilde y_i - y_i)$. So
# $\tilde y_i = \hat y_i + h_i (\tilde y_i - y_i)$, which rearranges to
#
# $$y_i - \tilde y_i = \frac{y_i - \hat y_i}{1 - h_i} .$$
#
# **By hand.** For $x = (0, 1, 2)$, $y = (1, 2, 6)$ and $\lambda = 3$, ridge predicted $(2, 3, 4)$.
# The leverages are $1/3 + x_c^2 / 5 = (8, 5, 8)/15$. The middle residual, $-1$, becomes $-1.5$.
# And indeed, a line fitted to the two outer points predicts their mean, 3.5, halfway between them.
#
# ### Exercise 1.15: leave-one-out
#
# Fit once, with no loop over the samples.


# %% exercise="leave_one_out"
def leverages(X: np.ndarray, lam: float) -> np.ndarray:
    """The diagonal of H, the matrix that takes the targets to the fitted values of ridge.

    X : (N, K), not yet centred.  lam > 0.  Returns (N,).

    >>> 15 * leverages(np.array([[0.0], [1.0], [2.0]]), 3.0)
    array([8., 5., 8.])
    """
    ### BEGIN SOLUTION
    U, d, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return 1 / len(X) + U**2 @ (d**2 / (d**2 + lam))
    ### END SOLUTION


def leave_one_out(X: np.ndarray, y: np.ndarray, lam: float) -> float:
    """The mean squared error of ridge, with each sample predicted from all the others.

    X : (N, K), N >= 2.  y : (N,).  lam > 0.  Returns a number.

    >>> X, y = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0])
    >>> print(round(leave_one_out(X, y, 3.0), 2))
    8.4
    """
    ### BEGIN SOLUTION
    w, b = ridge(X, y, lam)
    return np.mean(((y - X @ w - b) / (1 - leverages(X, lam))) ** 2)
    ### END SOLUTION


# %% [markdown]
# The line is your formula, and the rings are your `cross_validate` with 40 folds of one sample.
# This is an identity and no approximation, so they should coincide.

# %%
loo_lams = np.logspace(-4, 1, 16)


def both_ways() -> tuple[np.ndarray, np.ndarray]:
    X, singles = polynomial_features(x_40, 15), list(np.arange(40)[:, None])
    by_formula = np.array([leave_one_out(X, y_40, lam) for lam in loo_lams])
    return by_formula, cross_validate(X, y_40, loo_lams, singles)


compare(
    "leave_one_out",
    both_ways,
    lambda ax, found: curves.formula_and_refits(ax, loo_lams, *found),
    needs=["polynomial_features", "cross_validation", "leave_one_out"],
)

# %%
with needs("polynomial_features", "ridge_path", "leave_one_out"):
    X_40 = polynomial_features(x_40, 15)
    h = leverages(X_40, 0.01)
    print(f"leverage of the first, a middle and the last sample: {h[[0, 20, -1]].round(2)}")
    print(f"sum: {h.sum():.3f}; df: {degrees_of_freedom(X_40, np.array([0.01]))[0]:.3f}")

# %% [markdown]
# **Why do the samples at the ends have the most leverage? And why do the leverages add up to
# $\mathrm{df} + 1$?**
