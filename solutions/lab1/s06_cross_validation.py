# %% tags=["source-only"]
import numpy as np

from mvalib import compare, needs
from mvalib.plots import curves
from mvalib.synthetic.curves import noisy_curve

from .s01_least_squares import polynomial_features, x_test, y_test
from .s05_ridge import ridge, ridge_path

# %% [markdown]
# ## 6. Choosing λ by cross-validation (45 minutes)
#
# You chose $\lambda$ by looking at 1,000 new samples. In real life there are none to spare, and the
# training error is no guide: it always prefers $\lambda = 0$. You could set some samples aside,
# but a few give a noisy verdict, and many leave little to learn from.
#
# **$k$-fold cross-validation** uses every sample both for fitting and for testing. Split the
# samples into $k$ **folds**. For each fold, fit on all the *other* folds, and predict this one.
# Each sample is then predicted exactly once, by a model that has never seen it:
#
# $$\mathrm{CV}(\lambda) = \frac1N \sum_{i=1}^N
# \bigl(y_i - \hat y_\lambda^{\,\text{without the fold of } i}(x_i)\bigr)^2 .$$
#
# Choose the $\lambda$ with the lowest error, and fit once more with it, on all the samples. Two
# things go wrong in practice:
#
# - **Order.** Our $x$ are sorted, as real data often is, by class or by date. A fold of consecutive
#   samples is a whole stretch of the curve, so you would measure how well the model guesses
#   where it has no data, which is a harder task than ours. So shuffle.
# - **Leaks.** Whatever is learnt from data, even a mean to centre by or a scale to divide by, must
#   be learnt without the held-out fold. `ridge_path` centres what it is given, so give it only the
#   training rows.
#
# **By hand.** Take $y = (1, 2, 6)$, the folds $\{0, 2\}$ and $\{1\}$, and so large a $\lambda$ that
# the model predicts its training mean. Samples 0 and 2 are predicted as 2, and sample 1 as 3.5. So
# $\mathrm{CV} = (1 + 16 + 2.25)/3 = 6.42$. The mean of the two folds' own means would be 5.38:
# with unequal folds, that is another number.
#
# ### Exercise 1.9: cross-validation
#
# Write three short functions. Shuffle with the generator `rng` that you are given, not with
# `np.random`, so that the same seed gives the same folds. `rng.permutation`, `np.array_split` and
# `np.delete` will help; without an `axis`, the last one flattens a matrix. One call of your
# `ridge_path` for each fold serves every $\lambda$.


# %% exercise="cross_validation"
def k_folds(n: int, k: int, rng: np.random.Generator) -> list[np.ndarray]:
    """Deal the indices 0, ..., n - 1 at random into k folds, whose sizes differ by at most 1.

    2 <= k <= n.  Returns a list of k integer arrays. Each index is in exactly one of them.

    >>> sorted(len(fold) for fold in k_folds(7, 3, np.random.default_rng(0)))
    [2, 2, 3]
    """
    ### BEGIN SOLUTION
    return np.array_split(rng.permutation(n), k)
    ### END SOLUTION


def cross_validate(
    X: np.ndarray, y: np.ndarray, lams: np.ndarray, folds: list[np.ndarray]
) -> np.ndarray:
    """For each penalty, the squared held-out error of ridge, averaged over all N samples.

    X : (N, K).  y : (N,).  lams : (L,), all > 0.  folds : as from k_folds.  Returns (L,).

    >>> X, y = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0])
    >>> cross_validate(X, y, np.array([1e9]), [np.array([0, 2]), np.array([1])]).round(2)
    array([6.42])
    """
    ### BEGIN SOLUTION
    total = np.zeros(len(lams))
    for fold in folds:
        X_rest, y_rest = np.delete(X, fold, axis=0), np.delete(y, fold)
        W, b = ridge_path(X_rest, y_rest, lams)
        total += np.sum((X[fold] @ W.T + b - y[fold, None]) ** 2, axis=0)
    return total / len(y)
    ### END SOLUTION


def best_lambda(lams: np.ndarray, errors: np.ndarray) -> float:
    """The penalty with the lowest error. If several tie, the largest: it is the simplest model.

    lams : (L,), in any order.  errors : (L,).  Returns a number.

    >>> print(best_lambda(np.array([0.1, 1.0, 0.01, 10.0]), np.array([0.3, 0.3, 0.3, 0.8])))
    1.0
    """
    ### BEGIN SOLUTION
    return lams[errors == errors.min()].max()
    ### END SOLUTION


# %% [markdown]
# Here are 40 samples of the curve, in 5 folds, fitted with degree 15. The green curve is computed
# from those 40 alone. The orange one uses the 1,000 new samples that you would not have. The dots
# mark the minima. Any shuffle is right, so your green curve may differ from the target's.

# %%
x_40, y_40 = noisy_curve(40, np.random.default_rng(4))
cv_lams = np.logspace(-9, 2, 45)


def estimated_and_true_errors(folds: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    X, X_new = polynomial_features(x_40, 15), polynomial_features(x_test, 15)
    fits = [ridge(X, y_40, lam) for lam in cv_lams]
    on_test = np.array([np.mean((X_new @ w + b - y_test) ** 2) for w, b in fits])
    return cross_validate(X, y_40, cv_lams, folds), on_test


compare(
    "validation_curve",
    lambda: estimated_and_true_errors(k_folds(40, 5, np.random.default_rng(0))),
    lambda ax, found: curves.validation(ax, cv_lams, *found),
    needs=["polynomial_features", "ridge", "cross_validation"],
)

# %% [markdown]
# The estimate need not be accurate. It only has to be lowest near the best $\lambda$, and a wide
# range of $\lambda$ is almost as good as the best. **How much does the choice depend on the
# shuffle, and does that matter? How good is the estimated error with no shuffle?**

# %%
with needs("polynomial_features", "ridge", "cross_validation"):
    splits = {f"shuffle {seed}": k_folds(40, 5, np.random.default_rng(seed)) for seed in range(4)}
    splits["no shuffle"] = list(np.arange(40).reshape(5, 8))
    for name, folds in splits.items():
        estimate, on_test = estimated_and_true_errors(folds)
        chosen = best_lambda(cv_lams, estimate)
        print(
            f"{name:>10}: λ = {chosen:<8.2g} estimated error {estimate.min():.3f},",
            f"on new samples {np.interp(chosen, cv_lams, on_test):.3f}",
        )
    print(f"The best λ of all would give {on_test.min():.3f}.")

# %% [markdown]
# A paper tries 500 settings of its method, and reports the lowest of the 500 cross-validation
# errors as the error to expect on new data. No model was ever scored on a sample that it was fitted
# to. Why is the figure still too optimistic, on average? What should the authors have done?

# %% [markdown] question="why_a_test_set" points=2
# ### BEGIN SOLUTION
# Each cross-validation error is the true error plus a chance part that depends on these samples
# and these folds. The minimum of 500 favours a setting whose chance part is negative, and that luck
# does not repeat. Choosing is a kind of fitting, and all the samples took part in it. The authors
# should have kept a test set out of the whole search and used it once, at the end, or put the
# search inside an outer cross-validation.
#
# **Rubric**
#
# - (1) Explains that the lowest of many noisy estimates is biased low, since the held-out samples
#   made the choice.
# - (1) Proposes an untouched test set, or nested cross-validation.
# ### END SOLUTION
