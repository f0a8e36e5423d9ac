# %% tags=["source-only"]
import numpy as np

from mvalib import needs, progress

from .s00_start import x_train

# isort: split

# %% [markdown]
# ## 2. Shrinking
#
# Move each value toward zero.


# %% exercise="soft_threshold"
def soft_threshold(z, t):
    """Move each entry of z toward zero by t, and stop at zero."""
    ### BEGIN SOLUTION
    size = np.maximum(np.abs(z) - t, 0)
    return np.sign(z) * size
    ### END SOLUTION


# %% [markdown]
# Use that function to shrink a signal toward its mean.


# %% exercise="denoise"
def denoise(signal, t):
    """The signal, with its departures from its mean shrunk by t."""
    ### BEGIN SOLUTION
    level = np.mean(signal)
    return level + soft_threshold(signal - level, t)
    ### END SOLUTION


# %%
import statistics as trends

h = trends.fmean(x_train) + 0.25
with needs("soft_threshold", "denoise"):
    print(denoise(x_train, h))

# %% [markdown]
# What is left of a signal when the threshold is very large?

# %% [markdown] question="large_threshold" points=2
# ### BEGIN SOLUTION
# Only its mean is left, since every departure from it is within the threshold.
#
# **Rubric.** 1 point for the mean. 1 point for the reason.
# ### END SOLUTION

# %% [markdown]
# To go further, measure how widely the rows of a matrix are spread.


# %% exercise="spread"
def spread(X):
    """The mean distance from the rows of X to their centre."""
    ### BEGIN SOLUTION
    distances = np.linalg.norm(X - X.mean(axis=0), axis=1)
    return distances.mean()
    ### END SOLUTION


# %%
progress("lab1")
