# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, log_slider, needs
from mvalib.plots import curves

from .s01_least_squares import (
    least_squares,
    polynomial_features,
    x_test,
    x_train,
    y_test,
    y_train,
)

# %% [markdown]
# ## 5. Ridge regression (75 minutes)
#
# Back to the curve, and to the wild fit of degree 15. Look at its weights.

# %%
with needs("polynomial_features", "least_squares"):
    w_wild, _ = least_squares(polynomial_features(x_train, 15), y_train)
    print("weights of x⁷ to x¹²:", "  ".join(f"{weight:+.0f}" for weight in w_wild[6:12]))

# %% [markdown]
# The targets are about 1, and the weights are enormous. Features that are nearly equal get huge
# weights of opposite signs, which cancel at the samples and nowhere else. The cure is the one that
# you gave logistic regression: make large weights cost something. **Ridge regression** minimises
#
# $$\lVert y - Xw - b \rVert^2 + \lambda \lVert w \rVert^2, \qquad \lambda \ge 0 .$$
#
# The intercept is not penalised: adding 100 to every target should add 100 to every prediction,
# free of charge. So $b = \bar y - \bar x^\top w$ as before, and we can centre. The gradient in $w$
# is $-2X_c^\top(y_c - X_c w) + 2\lambda w$, which vanishes when
#
# $$(X_c^\top X_c + \lambda I)\, w = X_c^\top y_c .$$
#
# The eigenvalues of $X_c^\top X_c$ are at least 0, so those of this matrix are at least $\lambda$.
# For $\lambda > 0$ there is always exactly one solution, however many features there are.
#
# **By hand.** With $x = (0, 1, 2)$, $y = (1, 2, 6)$ and $\lambda = 3$, the equation $2w = 5$
# becomes $(2 + 3)\,w = 5$. The slope falls from 2.5 to 1, and $b = 3 - 1 = 2$.
#
# **When $K \gg N$.** That system is $K \times K$, and an image can have a million pixels. But
# rearrange it as $w = X_c^\top (y_c - X_c w) / \lambda$: the solution is a combination of the $N$
# samples, $w = X_c^\top a$ with $\lambda a = y_c - X_c w$. Substitute $X_c^\top a$ for $w$ in that
# last equation:
#
# $$(X_c X_c^\top + \lambda I)\, a = y_c, \qquad w = X_c^\top a .$$
#
# This gives the same $w$ from an $N \times N$ system. It needs only inner products between samples,
# an idea that lab 2 will turn into kernels.
#
# ### Exercise 1.7: ridge
#
# Use `np.linalg.solve`. Either system passes the check; taking the smaller one will save you time
# in the project. At $\lambda = 0$ both can be singular, so call your `least_squares` in that case.


# %% exercise="ridge"
def ridge(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
    """The w and b that minimise ‖y - Xw - b‖² + lam ‖w‖². For lam = 0, as in least_squares.

    X : (N, K), of any rank.  y : (N,).  lam >= 0.  Returns w : (K,), and b : a number.

    >>> X, y = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0])
    >>> np.append(*ridge(X, y, 3.0)).round(2)  # w, then b
    array([1., 2.])
    """
    ### BEGIN SOLUTION
    if lam == 0:
        return least_squares(X, y)
    N, K = X.shape
    x_mean, y_mean = X.mean(axis=0), y.mean()
    Xc, yc = X - x_mean, y - y_mean
    if K <= N:
        w = np.linalg.solve(Xc.T @ Xc + lam * np.eye(K), Xc.T @ yc)
    else:
        w = Xc.T @ np.linalg.solve(Xc @ Xc.T + lam * np.eye(N), yc)
    return w, y_mean - x_mean @ w
    ### END SOLUTION


# %% [markdown]
# The same 16 samples and the same degree 15, with three penalties:


# %%
def fit_ridge(lam: float, at: np.ndarray) -> np.ndarray:
    """Fit degree 15 to the 16 samples by ridge, and return its values at the points `at`."""
    w, b = ridge(polynomial_features(x_train, 15), y_train, lam)
    return polynomial_features(at, 15) @ w + b


compare(
    "three_penalties",
    lambda: {f"λ = {lam:g}": fit_ridge(lam, curves.GRID) for lam in (1e-8, 0.01, 10)},
    lambda ax, fits: curves.samples(ax, x_train, y_train, fits),
    needs=["polynomial_features", "ridge"],
)

# %% [markdown]
# **Which $\lambda$ does best on new samples? What does the fit tend to as $\lambda$ grows, and why
# is that not zero?**


# %%
def show_ridge(ax: plt.Axes, lam: float) -> None:
    curves.samples(ax, x_train, y_train, {"ridge, degree 15": fit_ridge(lam, curves.GRID)})
    on_training = np.mean((fit_ridge(lam, x_train) - y_train) ** 2)
    on_test = np.mean((fit_ridge(lam, x_test) - y_test) ** 2)
    ax.set_title(f"mean squared error: {on_training:.3f} in training, {on_test:.3g} on new samples")


explore(show_ridge, lam=log_slider("λ", 1e-9, 1e3, 1e-5), needs=["polynomial_features", "ridge"])

# %% [markdown]
# ### What ridge shrinks
#
# How can so small a $\lambda$ do so much? Write the **singular value decomposition** (SVD)
# $X_c = U \operatorname{diag}(d)\, V^\top$, with the **singular values**
# $d_1 \ge d_2 \ge \dots \ge 0$. The columns $v_j$ of $V$ are orthonormal directions in feature
# space, and $d_j^2 / N$ is the variance of the samples along $v_j$. The columns $u_j$ of $U$ are
# orthonormal too, so $X_c v_j = d_j u_j$ and $X_c^\top X_c\, v_j = d_j^2 v_j$. Multiply the ridge
# equation by $v_j^\top$, and you get a separate equation for each direction,
# $(d_j^2 + \lambda)\, v_j^\top w = d_j\, u_j^\top y_c$. Hence
#
# $$w = \sum_j v_j\, \frac{d_j}{d_j^2 + \lambda}\, u_j^\top y_c, \qquad
# X_c w = \sum_j u_j\, \frac{d_j^2}{d_j^2 + \lambda}\, u_j^\top y_c .$$
#
# Least squares, at $\lambda = 0$, divides by $d_j$: where the samples hardly vary, it multiplies
# the noise by a huge number. Ridge shrinks each part of the fit by $d_j^2 / (d_j^2 + \lambda)$. It
# keeps the directions with $d_j^2 \gg \lambda$ and drops those with $d_j^2 \ll \lambda$. Adding up
# the factors counts the directions still in use, the **effective degrees of freedom**:
#
# $$\mathrm{df}(\lambda) = \sum_j \frac{d_j^2}{d_j^2 + \lambda} .$$
#
# **By hand.** Take two equal features, each $x_c = (-1, 0, 1)$. The samples vary along
# $v_1 = (1, 1)/\sqrt2$, with $d_1^2 = 4$, and not at all along $v_2 = (1, -1)/\sqrt2$. For
# $\lambda = 1$ the factors are $4/5$ and 0, so $\mathrm{df} = 0.8$, and ridge gives both features
# the same weight.
#
# ### Exercise 1.8: the ridge path
#
# The decomposition does not depend on $\lambda$. Compute it **once**, and each further $\lambda$
# is almost free. `np.linalg.svd(Xc, full_matrices=False)` returns $U$, $d$ and $V^\top$, whose
# *rows* are the $v_j$. The intercept does not count in $\mathrm{df}$.
#
# If you like speed: `np.linalg.eigh` gives the $d_j^2$ with the $v_j$ from $X_c^\top X_c$, or with
# the $u_j$ from $X_c X_c^\top$, as the *columns* of its second result. Either is enough, since
# $d_j\, u_j^\top y_c = v_j^\top X_c^\top y_c$ and $d_j v_j = X_c^\top u_j$. On the smaller matrix
# this is quicker than the SVD, and as accurate as `solve` was.


# %% exercise="ridge_path"
def ridge_path(X: np.ndarray, y: np.ndarray, lams: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ridge solution for each penalty, from one decomposition.

    X : (N, K).  y : (N,).  lams : (L,), all > 0, in any order.
    Returns W : (L, K), with the weights for lams[l] in row l, and b : (L,).

    >>> X, y = np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), np.array([1.0, 2.0, 6.0])
    >>> np.column_stack(ridge_path(X, y, np.array([6.0, 1.0]))).round(2)  # W, with b beside it
    array([[0.5, 0.5, 2. ],
           [1. , 1. , 1. ]])
    """
    ### BEGIN SOLUTION
    x_mean, y_mean = X.mean(axis=0), y.mean()
    Xc, yc = X - x_mean, y - y_mean
    if X.shape[1] <= len(X):
        d2, V = np.linalg.eigh(Xc.T @ Xc)
        W = (yc @ Xc @ V / np.add.outer(lams, d2)) @ V.T
    else:
        d2, U = np.linalg.eigh(Xc @ Xc.T)
        W = (yc @ U / np.add.outer(lams, d2)) @ U.T @ Xc
    return W, y_mean - W @ x_mean
    ### END SOLUTION


def degrees_of_freedom(X: np.ndarray, lams: np.ndarray) -> np.ndarray:
    """The effective degrees of freedom of ridge, for each penalty.

    X : (N, K), not yet centred.  lams : (L,), all > 0.  Returns (L,).

    >>> degrees_of_freedom(np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), np.array([1.0, 6.0]))
    array([0.8, 0.4])
    """
    ### BEGIN SOLUTION
    d = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
    return np.sum(d**2 / np.add.outer(lams, d**2), axis=1)
    ### END SOLUTION


# %% [markdown]
# Read the picture from right to left. As $\lambda$ falls, one direction after another comes into
# use, and the 15 weights fan out. Near $\lambda = 0.01$, where the fit was good, only about 6 of
# the 15 degrees of freedom are in use: $\lambda$ controls the model's flexibility as the degree
# did, but continuously.

# %%
from mvalib.plots import weights

path_lams = np.logspace(-4, 2, 61)


def path_of_degree_15() -> tuple[np.ndarray, np.ndarray]:
    X = polynomial_features(x_train, 15)
    return ridge_path(X, y_train, path_lams)[0], degrees_of_freedom(X, path_lams)


compare(
    "ridge_path",
    path_of_degree_15,
    lambda axes, found: weights.path_and_freedom(axes, path_lams, *found),
    needs=["polynomial_features", "ridge_path"],
    panels=2,
)

# %% [markdown]
# One feature of a data set is a length in metres. You convert it to millimetres, and fit again.
# What happens to the predictions of least squares, and to those of ridge with the same $\lambda$?
# What should you therefore do before using ridge on features with different units?

# %% [markdown] question="ridge_and_units" points=2
# ### BEGIN SOLUTION
# Least squares divides that weight by 1,000 and predicts exactly as before (if its solution is
# unique). For ridge, the same effect on the predictions now takes a weight 1,000 times smaller,
# which costs a million times less penalty. That feature is hardly shrunk any more, so the
# predictions change. Ridge depends on the units: bring the features to a common scale first, say
# by dividing each by its standard deviation on the training samples.
#
# **Rubric**
#
# - (1) Says that least squares predicts as before, while ridge penalises that feature less.
# - (1) Proposes to standardise the features, or to bring them to a common scale.
# ### END SOLUTION
