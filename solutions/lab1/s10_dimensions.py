# %% tags=["source-only"]
import numpy as np

from mvalib import compare

# %% [markdown]
# ## 10. The curse of dimensionality, and PCA (25 minutes)
#
# Why not predict from the nearest training samples, and do without a model? Because in many
# dimensions nothing is near. A squared distance is a sum of $K$ terms. If they are independent, its
# mean grows like $K$ and its standard deviation only like $\sqrt K$, so all the distances become
# alike. The ratio of the nearest distance to the farthest tends to 1: this is the **curse of
# dimensionality**.
#
# Real data escapes when it varies mostly along a few directions. **Principal component analysis**
# finds them. Along a unit vector $v$, the samples have the variance $\lVert X_c v \rVert^2 / N$.
# With $X_c = U \operatorname{diag}(d)\, V^\top$ from section 5, that is
#
# $$\frac1N \sum_j d_j^2\, (v_j^\top v)^2 ,$$
#
# a weighted mean of the $d_j^2 / N$, whose weights sum to at most 1. It is largest at $v = v_1$,
# the direction with the largest $d_j$. At a right angle to that, the best is $v_2$, and so on. The
# first $m$ of these are the **principal components**, and the $m$ numbers $v_j^\top (x - \bar x)$
# summarise a sample. Ridge shrinks the directions of low variance gradually, while PCA drops them
# entirely.
#
# **By hand.** The points $(0, 0)$, $(1, 1)$ and $(2, 2)$ have $v_1 = \pm(1, 1)/\sqrt2$ and
# $d_1^2 = 4$, so the variance along $v_1$ is $4/3$. Seen from $z = (3, 3)$, the nearest is at
# $\sqrt2$ and the farthest at $3\sqrt2$: the ratio is $1/3$.
#
# ### Exercise 1.14: PCA and the distance ratio
#
# The sign of each component is free. `np.linalg.svd` sorts its values from the largest down, and
# `np.linalg.eigh` from the smallest up.


# %% exercise="pca"
def pca(X: np.ndarray, m: int) -> tuple[np.ndarray, np.ndarray]:
    """The first m principal components, and the variance along each, from the largest down.

    X : (N, K), not yet centred.  1 <= m <= min(N - 1, K).
    Returns components : (m, K), a unit vector in each row, and variances : (m,).

    >>> X = np.array([[0.0, 0.0], [3.0, 4.0], [6.0, 8.0]])
    >>> np.abs(np.append(*pca(X, 1))).round(2)  # the component, of either sign, then its variance
    array([ 0.6 ,  0.8 , 16.67])
    """
    ### BEGIN SOLUTION
    _, d, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return Vt[:m], d[:m] ** 2 / len(X)
    ### END SOLUTION


def distance_ratio(X: np.ndarray, z: np.ndarray) -> float:
    """The Euclidean distance from z to the nearest row of X, over that to the farthest.

    X : (N, K), with some row unlike z.  z : (K,).  Returns a number from 0 to 1.

    >>> print(round(distance_ratio(np.array([[0.0, 0], [1, 1], [2, 2]]), np.array([3.0, 3])), 2))
    0.33
    """
    ### BEGIN SOLUTION
    distances = np.linalg.norm(X - z, axis=1)
    return distances.min() / distances.max()
    ### END SOLUTION


# %% [markdown]
# On the left are the variances of 200 samples with 100 features: three directions hold a signal,
# and the others only noise. On the right is the distance ratio as the number of features grows, for
# pure noise, for such samples, and for their first three components.

# %%
from mvalib.plots import trends
from mvalib.synthetic.many_features import near_a_subspace

feature_counts = [3, 10, 30, 100, 300, 1000]


def spectrum_and_ratios() -> tuple[np.ndarray, dict[str, np.ndarray]]:
    rng = np.random.default_rng(0)

    def ratios(k: int) -> list:
        X = near_a_subspace(200, k, rng)
        versions = rng.normal(size=X.shape), X, X @ pca(X, 3)[0].T
        return [np.mean([distance_ratio(Z[20:], z) for z in Z[:20]]) for Z in versions]

    found = np.array([ratios(k) for k in feature_counts]).T
    names = "pure noise", "signal and noise", "the same, after PCA"
    return pca(near_a_subspace(200, 100, rng), 8)[1], dict(zip(names, found, strict=True))


def show_dimensions(axes: np.ndarray, found: tuple) -> None:
    trends.spectrum(axes[0], found[0])
    labels = {"xlabel": "features", "ylabel": "nearest / farthest", "ylim": (0, 1.3)}
    trends.against_size(axes[1], feature_counts, found[1], **labels)


compare("dimensions", spectrum_and_ratios, show_dimensions, needs=["pca"], panels=2)

# %% [markdown]
# Each useless feature adds only a little noise, but a thousand of them blur who is near to whom.
# PCA brings the neighbours back. Note that it never looks at $y$. **Can you draw two classes in the
# plane that the first component mixes up completely, and the second separates?**
