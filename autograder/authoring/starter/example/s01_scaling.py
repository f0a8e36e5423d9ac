# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs, progress

# isort: split

# %% [markdown]
# ## 1. Standardise each feature
#
# The rows of $X$ are examples, and its columns are features. To standardise a column, subtract its
# mean and divide by its standard deviation. It then has mean 0 and standard deviation 1.


# %% exercise="standardise"
def standardise(X: np.ndarray) -> np.ndarray:
    """Give each column mean 0 and standard deviation 1.

    X : (N, D) examples, with no constant column.  Returns (N, D).

    >>> standardise(np.array([[1.0, 100.0], [3.0, 500.0]]))
    array([[-1., -1.],
           [ 1.,  1.]])
    """
    ### BEGIN SOLUTION
    return (X - X.mean(axis=0)) / X.std(axis=0)
    ### END SOLUTION


# %% [markdown]
# Here are 60 animals, with their height in centimetres and their mass in tonnes. Once they are
# standardised, the cloud is centred on zero, and as wide as it is tall.

# %%
rng = np.random.default_rng(0)
animals = rng.normal([150, 0.5], [20, 0.1], size=(60, 2))


def draw_animals(ax: plt.Axes, points: np.ndarray) -> None:
    ax.scatter(points[:, 0], points[:, 1])
    ax.set(xlabel="height, standardised", ylabel="mass, standardised", aspect="equal")


compare("standardised_animals", lambda: standardise(animals), draw_animals, needs=["standardise"])

# %% [markdown]
# ## 2. Find the most similar example
#
# Standardise $X$ with your function. Then find the row that is closest to row $i$, in Euclidean
# distance. Row $i$ itself does not count.


# %% exercise="most_similar"
def most_similar(X: np.ndarray, i: int) -> int:
    """The index of the other row that is closest to row i, once X is standardised.

    X : (N, D) examples.  i : an index.  Returns an index.

    >>> most_similar(np.array([[0.0], [10.0], [1.0]]), 0)
    2
    """
    ### BEGIN SOLUTION
    Z = standardise(X)
    distances = np.linalg.norm(Z - Z[i], axis=1)
    distances[i] = np.inf
    return int(np.argmin(distances))
    ### END SOLUTION


# %%
with needs("standardise", "most_similar"):
    unscaled = 1 + np.argmin(np.linalg.norm(animals[1:] - animals[0], axis=1))
    print("Animal 0:                ", animals[0].round(2))
    print("Closest, as measured:    ", animals[unscaled].round(2))
    print("Closest, on one scale:   ", animals[most_similar(animals, 0)].round(2))

# %% [markdown]
# Without standardising, which feature decides who is closest, and why?

# %% [markdown] question="why_scale" points=2
# ### BEGIN SOLUTION
# The height decides. Its differences are tens of centimetres, and those of the mass are tenths of
# a tonne, so the mass adds almost nothing to the distance.
#
# **Rubric**
#
# - (1) Says that the height decides the distance.
# - (1) Explains it by the size of its differences, which its unit sets.
# ### END SOLUTION

# %%
progress("example")
