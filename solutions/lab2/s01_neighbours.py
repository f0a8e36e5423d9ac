# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider
from mvalib.plots import classifiers, machines
from mvalib.plots.classifiers import GRID
from mvalib.synthetic import points

# %% [markdown]
# ## 1. Nearest neighbours (55 minutes)
#
# Here are 120 labelled points. Think of each as an image, boiled down to two numbers. Which class
# would you give to a new point at $(0, 1.2)$? You probably looked at the points around it. That is
# already an algorithm, and it needs no training.

# %%
X_moons, y_moons = points.moons(120, np.random.default_rng(0), noise=0.45)
X_fresh, y_fresh = points.moons(2000, np.random.default_rng(100), noise=0.45)  # only for testing

classifiers.scatter(plt.gca(), X_moons, y_moons, legend=True)
plt.show()

# %% [markdown]
# ### All the distances at once
#
# We need the distance between each row of `X` and each row of `Z`, as an $N \times M$ matrix:
#
# $$D_{ij} = \lVert x_i - z_j \rVert = \sqrt{\textstyle\sum_k (x_{ik} - z_{jk})^2}.$$
#
# Two loops will do it, slowly. Broadcasting to an `(N, M, K)` array of differences removes the
# loops, but for 5,000 images of 784 pixels against themselves that array takes 157 GB. Expand the
# square instead:
#
# $$\lVert x_i - z_j \rVert^2 = \lVert x_i \rVert^2 + \lVert z_j \rVert^2 - 2\, x_i^\top z_j .$$
#
# The first term depends only on the row and the second only on the column. The third, for all the
# pairs together, is one matrix product, which is what a computer does best.
#
# **By hand.** For $x = (1, 2)$ and $z = (4, 6)$, it gives $5 + 52 - 2 \cdot 16 = 25$, so $D = 5$.
#
# **A trap.** When $x_i = z_j$, the three terms cancel only up to rounding. What is left may be
# $-10^{-15}$, and its square root is NaN. A squared distance below zero should count as zero.
#
# ### Exercise 2.1: pairwise distances
#
# Write it twice: first with two loops, straight from the definition, and then with no loop. A slow
# version that is plainly right is the best test of a fast one. The check sees only values, so
# it would let the `(N, M, K)` array pass, but in the project that array would fill your memory.


# %% exercise="pairwise_distances"
def distances_by_loop(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """The Euclidean distance from each row of X to each row of Z, one pair at a time.

    X : (N, K) floats.  Z : (M, K) floats.  Returns (N, M).

    >>> distances_by_loop(np.array([[1.0, 2.0]]), np.array([[4.0, 6.0], [1.0, 2.0]]))
    array([[5., 0.]])
    """
    ### BEGIN SOLUTION
    D = np.zeros((len(X), len(Z)))
    for i, x in enumerate(X):
        for j, z in enumerate(Z):
            D[i, j] = np.sqrt(np.sum((x - z) ** 2))
    return D
    ### END SOLUTION


def pairwise_distances(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """The same (N, M) distances, with no loop, and never NaN.

    >>> pairwise_distances(np.array([[1.0, 2.0]]), np.array([[4.0, 6.0], [1.0, 2.0]]))
    array([[5., 0.]])
    """
    ### BEGIN SOLUTION
    squared = np.sum(X**2, axis=1)[:, None] + np.sum(Z**2, axis=1) - 2 * X @ Z.T
    return np.sqrt(np.maximum(squared, 0))
    ### END SOLUTION


# %% [markdown]
# These are the distances between the training points, sorted by class and then from left to right.
# The two blocks on the diagonal are darker: points of one class tend to be near each other. Every
# method in this lab relies on that.

# %%
X_sorted = X_moons[np.lexsort((X_moons[:, 0], y_moons))][::2]
compare("distance_matrix", lambda: pairwise_distances(X_sorted, X_sorted), machines.distances)

# %% [markdown]
# Now time both. If the second is not at least ten times faster, look for a loop in it: the sliders
# below, and the project, will call it on thousands of points.

# %%
from timeit import repeat

with needs("pairwise_distances"):
    cloud = np.random.default_rng(0).normal(size=(200, 100))
    slow = min(repeat(lambda: distances_by_loop(cloud, cloud), number=1, repeat=1))
    fast = min(repeat(lambda: pairwise_distances(cloud, cloud), number=1, repeat=3))
    print(f"loops: {1e3 * slow:.0f} ms, no loop: {1e3 * fast:.2f} ms, ratio {slow / fast:.0f}")

# %% [markdown]
# ### The vote
#
# The single nearest sample may be a stray. So **$k$ nearest neighbours** (kNN) finds the $k$
# training samples nearest to $z$, and predicts the label that is most common among them. The share
# of a class in that vote estimates its probability near $z$. A larger $k$ makes the estimate less
# noisy, and less local: variance against bias, as in lab 1.
#
# **By hand.** Samples at $0, 1, 3, 7$ on a line have the labels $5, 2, 2, 5$. Seen from $z = 0.2$
# they are already in order of distance. For $k = 1$ the answer is 5, and for $k = 3$ it is 2. For
# $k = 2$ the vote is tied. Our rule, throughout the lab: **a tie goes to the smallest label**, so
# 2.
#
# ### Exercise 2.2: k nearest neighbours
#
# Labels are any integers, such as $-1$ and $+1$, or 2, 5 and 9. `np.argsort` gives the indices that
# would sort an array, and `np.unique` gives the distinct labels in ascending order. Of several
# equal maxima, `np.argmax` returns the first. Between samples at equal distances, choose as you
# like.


# %% exercise="knn_predict"
def knn_predict(X: np.ndarray, y: np.ndarray, Z: np.ndarray, k: int) -> np.ndarray:
    """For each row of Z, the most common label among its k nearest rows of X.

    X : (N, K).  y : (N,) any integers.  Z : (M, K).  k : from 1 to N.
    Returns (M,) labels. A tied vote goes to the smallest label.

    >>> X, y = np.array([[0.0], [1.0], [3.0], [7.0], [8.0]]), np.array([5, 2, 2, 5, 5])
    >>> knn_predict(X, y, np.array([[0.2], [9.0], [2.5]]), 2)
    array([2, 5, 2])
    """
    ### BEGIN SOLUTION
    nearest = np.argsort(pairwise_distances(Z, X), axis=1)[:, :k]
    classes = np.unique(y)
    votes = np.sum(y[nearest][:, :, None] == classes, axis=1)
    return classes[np.argmax(votes, axis=1)]
    ### END SOLUTION


# %% [markdown]
# `GRID` holds 4,096 points that cover the picture. Classifying them all shows the **decision
# regions**. With $k = 1$, every sample has a region of its own label around it, even an outlier.

# %%
compare(
    "one_neighbour",
    lambda: knn_predict(X_moons, y_moons, GRID, 1),
    lambda ax, labels: machines.labelled(ax, X_moons, y_moons, labels),
    needs=["pairwise_distances", "knn_predict"],
)

# %% [markdown]
# **At which $k$ do the small patches vanish? Which $k$ is best on new samples, and what has the
# boundary turned into by $k = 91$?**


# %%
def show_neighbours(ax: plt.Axes, k: int) -> None:
    machines.labelled(ax, X_moons, y_moons, knn_predict(X_moons, y_moons, GRID, k))
    on_training = np.mean(knn_predict(X_moons, y_moons, X_moons, k) != y_moons)
    on_new = np.mean(knn_predict(X_moons, y_moons, X_fresh, k) != y_fresh)
    ax.set_title(f"errors: {on_training:.1%} in training, {on_new:.1%} on new samples")


explore(show_neighbours, k=slider("k", 1, 119, 3, step=2), needs=["knn_predict"])

# %% [markdown]
# kNN trusts the distance completely. Here the same points have $x_1$ measured in other units, so
# that its numbers are 100 times larger. No information is lost.

# %%
with needs("pairwise_distances", "knn_predict"):
    for units in ([1, 1], [100, 1]):
        predicted = knn_predict(X_moons * units, y_moons, X_fresh * units, 9)
        print(f"features times {units}: {np.mean(predicted != y_fresh):.1%} errors on new samples")

# %% [markdown]
# Why does the change of units hurt, and what would you do about it on real features? And why does
# the training error of $k = 1$ tell you nothing about the data?

# %% [markdown] question="why_neighbours" points=2
# ### BEGIN SOLUTION
# Differences in $x_1$ now weigh 10,000 times more in the squared distance, so the neighbours are
# chosen by $x_1$ alone and $x_2$ is in effect thrown away. Standardise each feature with the mean
# and standard deviation of the training set, or otherwise put the features on comparable scales.
# With $k = 1$ each training sample is its own nearest neighbour, at distance 0, so the training
# error is 0 for any labels at all, even random ones.
#
# **Rubric**
#
# - (1) Explains that the large feature dominates the distance, and proposes to rescale the
#   features.
# - (1) Explains that each sample is its own nearest neighbour, so the training error is zero
#   whatever the labels.
# ### END SOLUTION
