# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, log_slider, needs
from mvalib.plots import curves

from .s01_least_squares import polynomial_features, x_train
from .s05_ridge import ridge

# isort: split

# %% [markdown]
# ## 7. Bias and variance (25 minutes)
#
# The error is high at both ends of the $\lambda$ axis, for two different reasons. Synthetic data
# lets us see them, by doing what real life forbids: run the same experiment many times. Here we
# measure the same 16 positions 200 times, with fresh noise, and fit degree 15 each time.
#
# **At which end do the fits disagree with one another? At which end do they agree, and are all
# wrong together?**
# %%
from mvalib.synthetic.curves import NOISE, true_curve

y_repeats = true_curve(x_train) + NOISE * np.random.default_rng(0).normal(size=(200, 16))


def repeated_fits(lam: float) -> np.ndarray:
    """(200, 201): each row is the fit to one repeat of the experiment, on a grid of x."""
    X, X_grid = polynomial_features(x_train, 15), polynomial_features(curves.GRID, 15)
    fits = [ridge(X, y, lam) for y in y_repeats]
    return np.array([X_grid @ w + b for w, b in fits])


def show_repeats(ax: plt.Axes, lam: float) -> None:
    curves.many_fits(ax, repeated_fits(lam))


explore(show_repeats, lam=log_slider("λ", 1e-7, 100, 1e-5), needs=["polynomial_features", "ridge"])

# %% [markdown]
# Fix one $x$. The prediction $\hat y$ there is random, because the training set is: call its mean
# $m$. A new measurement is $y = f + \varepsilon$, where $f$ is the true curve's value, and the
# noise has mean 0 and variance $\sigma^2$. Split the prediction's error into three parts:
#
# $$y - \hat y = \varepsilon + (f - m) + (m - \hat y).$$
#
# Square this and take the expectation. The middle part is a constant. The other two have mean 0,
# and are independent, since the model has never seen the new noise. So every cross term vanishes:
#
# $$\mathbb E\,(y - \hat y)^2 = \underbrace{\sigma^2}_{\text{noise}} +
# \underbrace{(m - f)^2}_{\text{bias}^2} +
# \underbrace{\mathbb E\,(\hat y - m)^2}_{\text{variance}} .$$
#
# The **bias** $m - f$ is how wrong the model is on average. The **variance** is how much it changes
# with the training set. No model escapes the noise.
#
# **By hand.** Where $f = 1$, two repeats predict 2 and 4. Then $m = 3$, the squared bias is 4 and
# the variance is 1. If the new measurements are exactly 1, with no noise, the error is
# $(1 + 9)/2 = 5 = 4 + 1$.
#
# ### Exercise 1.10: bias and variance
#
# Replace each expectation by a mean over the $R$ repeats (divide by $R$, not $R - 1$). That gives
# an error, a squared bias and a variance at each of $M$ points. Average each over the points.
# Measure the error directly, against the noisy targets: we want to test the theorem, not assume it.


# %% exercise="bias_variance"
def bias_variance(
    predictions: np.ndarray, truth: np.ndarray, targets: np.ndarray
) -> tuple[float, float, float]:
    """The mean squared error, the squared bias and the variance, each averaged over M points.

    predictions : (R, M), one row for each repeat.  truth : (M,), the values of f.
    targets : (R, M), new noisy measurements of f.  Returns three numbers.

    >>> predictions, targets = np.array([[2.0, 0], [4, 4]]), np.array([[0.0, 1], [2, 2]])
    >>> print(*bias_variance(predictions, np.array([1.0, 2.0]), targets))
    3.25 2.0 2.5
    """
    ### BEGIN SOLUTION
    error = np.mean((predictions - targets) ** 2)
    bias2 = np.mean((predictions.mean(axis=0) - truth) ** 2)
    return error, bias2, predictions.var(axis=0).mean()
    ### END SOLUTION


# %% [markdown]
# The three parts are stacked, and the dots are the error that you measured on its own. If the
# theorem holds, the dots lie on the top of the stack.

# %%
bias_lams = np.logspace(-6, 0, 19)
f_grid = true_curve(curves.GRID)
y_fresh = f_grid + NOISE * np.random.default_rng(1).normal(size=(200, len(f_grid)))

compare(
    "bias_and_variance",
    lambda: np.array([bias_variance(repeated_fits(lam), f_grid, y_fresh) for lam in bias_lams]),
    lambda ax, parts: curves.decomposition(ax, bias_lams, parts),
    needs=["polynomial_features", "ridge", "bias_variance"],
)

# %%
with needs("polynomial_features", "ridge", "bias_variance"):
    for lam in (1e-6, 0.003, 1):
        error, bias2, variance = bias_variance(repeated_fits(lam), f_grid, y_fresh)
        parts = f"{NOISE**2:.3f} + {bias2:.3f} + {variance:.3f} = {NOISE**2 + bias2 + variance:.3f}"
        print(f"λ = {lam:<7g} noise + bias² + variance = {parts}; measured: {error:.3f}")

# %% [markdown]
# They add up, to within the chance of 200 repeats. Ridge accepts some bias to be rid of much
# variance, and the best $\lambda$ is where a larger one would add more squared bias than it removes
# variance.

# %% [markdown]
# Two models of this curve both have an error of about 0.25 on new samples. Model A has a training
# error of 0.01, and model B of 0.20. Which part of the error dominates in each? For each, which way
# would you move $\lambda$, and would averaging its fits over many training sets help?

# %% [markdown] question="bias_or_variance" points=2
# ### BEGIN SOLUTION
# A fits its samples better than the noise (0.04) allows, and fails on new ones: variance dominates.
# Raise λ. Averaging helps, since it removes variance and leaves the mean fit, which is near the
# truth. B cannot even fit its own samples: bias dominates. Lower λ. Averaging does not help, since
# the mean fit is itself wrong.
#
# **Rubric**
#
# - (1) Says that variance dominates in A, which needs a larger λ, and bias in B, which needs a
#   smaller one.
# - (1) Says that averaging lowers variance and not bias, so it helps only A.
# ### END SOLUTION
