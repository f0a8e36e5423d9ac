# %% tags=["source-only"]
import numpy as np

from mvalib import progress

# isort: split

# %%
from mvalib.mylabs import predict_labels, ridge

# %% [markdown]
# Fit your ridge regression, and see what it leaves unexplained.


# %% exercise="residuals"
def residuals(X, y, lam):
    """The targets, less what ridge regression predicts for them."""
    ### BEGIN SOLUTION
    w, b = ridge(X, y, lam)
    return y - (X @ w + b)
    ### END SOLUTION


# %% [markdown]
# Why do the residuals sum to zero?

# %% [markdown] question="zero_sum" points=2
# ### BEGIN SOLUTION
# The intercept bears no penalty, so it takes up whatever mean they would have.
#
# **Rubric.** 2 points for the free intercept.
# ### END SOLUTION

# %% [markdown]
# Label points that you have not seen. An accuracy of 0.7 earns half the points, and 0.9 earns all.


# %% exercise="contest"
def label_unseen(X, y, X_unseen):
    """A label, 1 or -1, for each row of X_unseen."""
    ### BEGIN SOLUTION
    w, b = ridge(X, y, 1.0)
    return np.asarray(predict_labels(X_unseen, w, b))
    ### END SOLUTION


# %%
progress("lab2")
