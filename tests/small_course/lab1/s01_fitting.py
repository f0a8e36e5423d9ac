# %% tags=["source-only"]
import numpy as np

from mvalib import compare

from .s00_start import x_train

# isort: split

# %% [markdown]
# ## 1. Fitting
#
# Raise each sample to the powers from 1 to the degree.


# %% exercise="polynomial_features"
def polynomial_features(x, degree):
    """The powers 1 to `degree` of x, as columns."""
    ### BEGIN SOLUTION
    powers = np.arange(1, degree + 1)
    return x[:, None].astype(float) ** powers[None, :]
    ### END SOLUTION


# %%
compare(
    "powers",
    lambda: polynomial_features(x_train, 2),
    lambda ax, P: ax.plot(P),
    needs=["polynomial_features"],
)

# %% [markdown]
# Now fit the weights, with a penalty on their squares.


# %% exercise="ridge"
def ridge(X, y, lam):
    """The w and b that minimise the squared error plus lam times the squared norm of w."""
    ### BEGIN SOLUTION
    centred = X - X.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred + lam * np.eye(X.shape[1]), centred.T @ y)
    return w, y.mean() - X.mean(axis=0) @ w
    ### END SOLUTION


# %% [markdown]
# What becomes of the weights as the penalty grows?

# %% [markdown] question="large_penalty" points=2
# ### BEGIN SOLUTION
# They all tend to zero, and the prediction tends to the mean of the targets.
#
# **Rubric**
#
# - (1) Says what becomes of the weights.
# - (1) Says what becomes of the prediction.
# ### END SOLUTION

# %% [markdown]
# The sign of a score gives a label. This exercise asks for two functions.


# %% exercise="classify"
def predict_labels(X, w, b):
    """1 where the score is positive, and -1 elsewhere."""
    ### BEGIN SOLUTION
    return np.where(X @ w + b > 0, 1, -1)
    ### END SOLUTION


def error_rate(predicted, y):
    """The share of the labels that are wrong."""
    ### BEGIN SOLUTION
    return np.count_nonzero(predicted != y) / len(y)
    ### END SOLUTION
