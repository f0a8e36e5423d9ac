# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, log_slider, needs
from mvalib.plots import weights

from .s05_ridge import ridge

# isort: split

# %% [markdown]
# ## 8. The lasso (55 minutes)
#
# A new problem: 40 samples of 60 features, of which only 4 have anything to do with the target.
# Which 4? Ridge cannot say. It shrinks every weight and sets none to zero, because the slope of
# $\lambda w^2$ fades as $w$ nears 0: once a weight is small, shrinking it further saves almost no
# penalty.
# %%
from mvalib.synthetic.linear import sparse_problem

X_all, y_all, w_true = sparse_problem(1040, 60, np.random.default_rng(2))
X_few, y_few, X_unseen, y_unseen = X_all[:40], y_all[:40], X_all[40:], y_all[40:]


def show_weights(ax: plt.Axes, w: np.ndarray, b: float) -> None:
    weights.against_truth(ax, w, w_true)
    error = np.mean((X_unseen @ w + b - y_unseen) ** 2)
    ax.set_title(f"{np.count_nonzero(w)} non-zero weights; error on new samples {error:.2f}")


with needs("ridge"):
    show_weights(plt.gca(), *ridge(X_few, y_few, 3.0))
    plt.show()

# %% [markdown]
# The noise has variance 1, so that error is poor. The **lasso** charges for absolute values, whose
# slope stays the same all the way to zero. With $\lVert w \rVert_1 = \sum_k \lvert w_k \rvert$, it
# minimises
#
# $$\lVert y - Xw - b \rVert^2 + \lambda \lVert w \rVert_1 .$$
#
# ### One weight
#
# There is no formula for the minimum, except in one dimension. So start there, and minimise
# $(w - z)^2 + 2t \lvert w \rvert$, where $z$ is the answer without a penalty and $t \ge 0$.
#
# - If the minimum is at some $w > 0$, the derivative $2(w - z) + 2t$ is zero there: $w = z - t$.
#   That is positive only if $z > t$.
# - If it is at some $w < 0$, then in the same way $w = z + t$, which needs $z < -t$.
# - Otherwise $\lvert z \rvert \le t$, and only the corner is left: $w = 0$, exactly.
#
# This is the **soft threshold** $S(z, t)$. With $t = 1$, it sends $3$ to $2$, $0.5$ to $0$, and
# $-2$ to $-1$.
#
# ### Exercise 1.11: soft threshold
#
# It must work on a whole array, where `if z > t` does not, and on a single number.


# %% exercise="soft_threshold"
def soft_threshold(z: np.ndarray, t: float) -> np.ndarray:
    """Move each entry of z toward zero by t, and stop at zero.

    z : (K,) values, or a single number.  t : threshold, t >= 0.  Returns the shape of z.

    >>> soft_threshold(np.array([3.0, 0.5, -2.0]), 1.0)
    array([ 2.,  0., -1.])
    """
    ### BEGIN SOLUTION
    return z - np.minimum(np.maximum(z, -t), t)
    ### END SOLUTION


# %% [markdown]
# Ridge, on the same problem in one dimension, multiplies by a factor. The lasso subtracts a
# constant, so small weights vanish and large ones keep most of their size.

# %%
z_grid = np.linspace(-3, 3, 61)
compare(
    "soft_threshold",
    lambda: {"ridge, λ = 2": z_grid / 3, "lasso, λ = 2": soft_threshold(z_grid, 1.0)},
    lambda ax, rules: weights.shrinkers(ax, z_grid, rules),
)

# %% [markdown]
# ### Many weights, one at a time
#
# Centre the data, which removes $b$ as always. **Coordinate descent** freezes all the weights but
# $w_k$, and gives that one its best value. Let $c_k$ be column $k$ of $X_c$, and $r = y_c - X_c w$
# the current residuals. Without feature $k$ they would be $r + c_k w_k$, so the new value $v$
# should minimise
#
# $$\lVert r + c_k w_k - c_k v \rVert^2 + \lambda \lvert v \rvert
# = \lVert c_k \rVert^2 v^2 - 2 z_k v + \lambda \lvert v \rvert + \text{constant},
# \qquad z_k = c_k^\top r + \lVert c_k \rVert^2 w_k .$$
#
# The same three cases as above give
#
# $$w_k \leftarrow \frac{S(z_k,\ \lambda/2)}{\lVert c_k \rVert^2} .$$
#
# A **sweep** does this for each $k$ in turn. No update can raise the objective, and the sweeps
# converge to the minimum. (That holds because the objective is convex, and the part of it that has
# no derivative is a sum of terms in one weight each.)
#
# The formula also says when a weight at zero stays there: when
# $\lvert c_k^\top r \rvert \le \lambda/2$. At $w = 0$ the residuals are $y_c$, so *all* the weights
# are zero from $\lambda_{\max} = 2 \max_k \lvert c_k^\top y_c \rvert$ on.
#
# **By hand.** For $x = (0, 1, 2)$ and $y = (1, 2, 6)$, $z = 5$ and $\lVert c \rVert^2 = 2$. With
# $\lambda = 2$, $w = (5 - 1)/2 = 2$ and $b = 1$. From $\lambda = 10$ on, $w = 0$.
#
# ### Exercise 1.12: the lasso
#
# Start from $w = 0$. Sweep until no weight has moved by more than $10^{-6}$ in a whole sweep, or
# 10,000 sweeps are done. Each update must see the residuals left by the one before: when you add
# $\delta$ to $w_k$, subtract $\delta\, c_k$ from $r$. A constant feature has $c_k = 0$, and keeps
# the weight 0.
#
# Once that passes, you can make it faster for the project. At the start of a sweep, compute
# $c_k^\top r$ for all $k$ in one matrix product. In that sweep, skip each $k$ that has $w_k = 0$
# and $\lvert c_k^\top r \rvert \le \lambda/2$. For each $k$ that you do update, compute
# $c_k^\top r$ again, because $r$ changes with every update. (If you compare with scikit-learn, its
# `alpha` is $\lambda / (2N)$.)


# %% exercise="lasso"
def lasso(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
    """The w and b that minimise ‖y - Xw - b‖² + lam ‖w‖₁, by coordinate descent.

    X : (N, K); a column may be constant.  y : (N,).  lam > 0.  Returns w : (K,), and b : a number.

    >>> X = np.array([[0.0, 0, 7], [1, 3, 7], [2, 0, 7]])  # the centred columns are orthogonal
    >>> np.append(*lasso(X, np.array([1.0, 2.0, 6.0]), 2.0)).round(2)  # w, then b
    array([ 2.  , -0.33,  0.  ,  1.33])
    """
    ### BEGIN SOLUTION
    x_mean, y_mean = X.mean(axis=0), y.mean()
    columns = (X - x_mean).T.copy()  # so that each column is contiguous in memory
    norms = np.sum(columns**2, axis=1)
    w, r = np.zeros(len(columns)), y - y_mean
    for _ in range(10_000):
        before = w.copy()
        for k in np.flatnonzero((w != 0) | (np.abs(columns @ r) > lam / 2)):
            z = columns[k] @ r + norms[k] * w[k]
            w[k] = soft_threshold(z, lam / 2) / norms[k]
            r -= (w[k] - before[k]) * columns[k]
        if np.abs(w - before).max() <= 1e-6:
            break
    return w, y_mean - x_mean @ w
    ### END SOLUTION


# %% [markdown]
# Here is the lasso's path beside ridge's, on the 40 samples. The four features that matter are in
# colour, and the other 56 in grey. From right to left, ridge lets all of them in together. The
# lasso lets them in one by one, and those that matter come first. (Pass the check before you
# run this: a lasso that never settles would do 10,000 sweeps for each of 25 penalties.)

# %%
sparse_lams = np.geomspace(2, 500, 25)


def both_paths() -> list[np.ndarray]:
    return [np.array([fit(X_few, y_few, lam)[0] for lam in sparse_lams]) for fit in (ridge, lasso)]


def show_paths(axes: np.ndarray, paths: list[np.ndarray]) -> None:
    for ax, W, title in zip(axes, paths, ("ridge", "lasso"), strict=True):
        weights.path(ax, sparse_lams, W, w_true)
        ax.set(title=title, ylim=(-2.3, 3.3))


compare("two_paths", both_paths, show_paths, needs=["ridge", "lasso"], panels=2)

# %% [markdown]
# Now walk along the lasso's path. **Find a $\lambda$ that keeps exactly the four true features.
# Is it also the best one for prediction? Do the last weights vanish where the theory says?**

# %%
print(f"λ_max = {2 * np.abs(X_few.T @ (y_few - y_few.mean())).max():.0f}")
explore(
    lambda ax, lam: show_weights(ax, *lasso(X_few, y_few, lam)),
    lam=log_slider("λ", 2, 500, 5),
    needs=["lasso"],
)

# %% [markdown]
# Suppose that two features are exact copies, and that the fit needs their weights to sum to 2.
# Compare what $(2, 0)$ and $(1, 1)$ cost under each penalty. What does each method do with such a
# pair? Neighbouring pixels are nearly copies: if the lasso gives a pixel the weight 0, may you
# conclude that it says nothing about the target?

# %% [markdown] question="lasso_and_copies" points=2
# ### BEGIN SOLUTION
# Under ridge they cost 4λ and 2λ, so ridge shares the weight equally. Under the lasso both cost 2λ,
# as does every split between them. The solution is not unique, and coordinate descent gives the
# weight to whichever copy it meets first. With near copies, the noise decides. So no: a weight of 0
# says only that the pixel adds too little to those already chosen. Its neighbour may be standing in
# for it, and another training set might choose the other way.
#
# **Rubric**
#
# - (1) Says that ridge prefers the equal split, and that both splits cost the lasso the same.
# - (1) Explains that a zero weight does not make a pixel irrelevant, since a correlated one can
#   take its place.
# ### END SOLUTION
