# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs
from mvalib.plots import classifiers, machines
from mvalib.plots.classifiers import GRID
from mvalib.synthetic import points

from .s01_neighbours import X_moons, pairwise_distances
from .s03_soft_margin import train_svm

# %% [markdown]
# ## 4. Bending the boundary (70 minutes)
#
# No line separates a ring from its centre. But add the feature $x_1^2 + x_2^2$, and the outer ring
# rises above the inner one. A flat cut through the **lifted** points is a circle in the plane. It
# is lab 1's trick again: curved in $x$, linear in the weights.

# %%
X_rings, y_rings = points.rings(100, np.random.default_rng(0))

with needs("svm_objective", "train_svm"):
    best_line = train_svm(X_rings, y_rings, 1.0)
    machines.lifted(plt.subplots(1, 2, figsize=(8, 3.7))[1], X_rings, y_rings, best_line)
    plt.show()

# %% [markdown]
# ### Only inner products matter
#
# Here we could see which feature to add. In general we would add them all: every product of up to
# $p$ coordinates. For an image of 784 pixels and $p = 4$, that lift $\phi(x)$ has 16 billion
# entries.
#
# But look at how $w$ is built. The perceptron and your SVM solver both start from zero, and only
# ever rescale $w$ and add samples to it. So $w = \sum_i a_i \phi(x_i)$ for some $N$ numbers $a_i$,
# and
#
# $$f(z) = w^\top \phi(z) + b = \sum_i a_i\, \phi(x_i)^\top \phi(z) + b .$$
#
# The lift appears only inside inner products. A function $k(x, z) = \phi(x)^\top \phi(z)$ is called
# a **kernel**, and it can be far cheaper than $\phi$. Four are in common use:
#
# | Kernel | $k(x, z)$ | Its lift | At $x = (1, 2)$, $z = (3, 0)$ |
# | --- | --- | --- | --- |
# | linear | $x^\top z$ | $x$ itself | 3 |
# | polynomial | $(1 + x^\top z)^p$ | degrees up to $p$ | 16, for $p = 2$ |
# | RBF | $\exp(-\lVert x - z \rVert^2 / (2\sigma^2))$ | infinite | $1/e$, for $\sigma = 2$ |
# | sigmoid | $\tanh(\beta_0\, x^\top z + \beta_1)$ | see 2.9 | 0, for $\beta = (1, -3)$ |
#
# RBF, for radial basis function, is the **Gaussian** kernel. scikit-learn sets its width by
# `gamma`, which is $1 / (2\sigma^2)$.
#
# ### Exercise 2.7: four kernels
#
# Each function returns the matrix of $k(x_i, z_j)$, for all the rows of `X` and all the rows of
# `Z`. None needs a loop, and you already have the distances.


# %% exercise="four_kernels"
def linear_kernel(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """xᵀz for each pair of rows.  X : (N, K).  Z : (M, K).  Returns (N, M), as do all four.

    >>> linear_kernel(np.array([[1.0, 2.0]]), np.array([[3.0, 0.0], [1.0, 2.0]]))
    array([[3., 5.]])
    """
    ### BEGIN SOLUTION
    return X @ Z.T
    ### END SOLUTION


def polynomial_kernel(X: np.ndarray, Z: np.ndarray, degree: int) -> np.ndarray:
    """(1 + xᵀz) to the power `degree`.

    >>> polynomial_kernel(np.array([[1.0, 2.0]]), np.array([[3.0, 0.0], [1.0, 2.0]]), 3)
    array([[ 64., 216.]])
    """
    ### BEGIN SOLUTION
    return (1 + linear_kernel(X, Z)) ** degree
    ### END SOLUTION


def rbf_kernel(X: np.ndarray, Z: np.ndarray, sigma: float) -> np.ndarray:
    """The Gaussian kernel of width sigma. It is 1 where x = z.

    >>> rbf_kernel(np.array([[1.0, 2.0]]), np.array([[4.0, 6.0], [1.0, 2.0]]), 5.0).round(3)
    array([[0.607, 1.   ]])
    """
    ### BEGIN SOLUTION
    return np.exp(-(pairwise_distances(X, Z) ** 2) / (2 * sigma**2))
    ### END SOLUTION


def sigmoid_kernel(X: np.ndarray, Z: np.ndarray, beta0: float, beta1: float) -> np.ndarray:
    """tanh(β₀ xᵀz + β₁).

    >>> X, Z = np.array([[1.0, 2.0]]), np.array([[3.0, 0.0], [1.0, 2.0]])
    >>> sigmoid_kernel(X, Z, 0.5, -1.5).round(3)  # tanh(0) and tanh(1)
    array([[0.   , 0.762]])
    """
    ### BEGIN SOLUTION
    return np.tanh(beta0 * linear_kernel(X, Z) + beta1)
    ### END SOLUTION


# %% [markdown]
# Fix one sample, at the cross, and colour the plane by its kernel value with each point. A score is
# a weighted sum of such pictures, one for each sample. **With which kernel does a sample affect the
# score only in its own neighbourhood? Why can no sum of linear ones bend?**

# %%
cross = np.array([[1.0, 0.5]])
coarse = classifiers.Window(steps=40).grid

compare(
    "kernel_shapes",
    lambda: {
        "linear": linear_kernel(coarse, cross),
        "polynomial, p = 2": polynomial_kernel(coarse, cross, 2),
        "Gaussian, σ = 0.8": rbf_kernel(coarse, cross, 0.8),
        "sigmoid, β = (1, -1)": sigmoid_kernel(coarse, cross, 1.0, -1.0),
    },
    lambda axes, kernels: machines.similarities(axes, kernels, cross),
    needs=["pairwise_distances", "four_kernels"],
    panels=4,
    size=(11, 5.2),
)

# %% [markdown]
# ### The lift behind a kernel
#
# Is $(1 + x^\top z)^2$ really an inner product? With one feature,
#
# $$(1 + xz)^2 = 1 + 2xz + x^2 z^2 = (1,\ \sqrt2\, x,\ x^2) \cdot (1,\ \sqrt2\, z,\ z^2).$$
#
# Each term splits into a part in $x$ times the same part in $z$, and each part takes the square
# root of the term's coefficient. For $x = 2$ and $z = 3$, both sides are $1 + 12 + 36 = 49$. With
# $K$ features,
#
# $$\Big(1 + \sum_k x_k z_k\Big)^2 = 1 + 2 \sum_k x_k z_k + \sum_k x_k^2 z_k^2 +
# 2 \sum_{k < l} (x_k x_l)(z_k z_l).$$
#
# ### Exercise 2.8: an explicit lift
#
# Read $\phi$ off that expansion. It has one column for each term: the constant, $K$ linear terms,
# $K$ squares, and one product for each pair $k < l$ (so not for $k = l$, and not again for $l, k$).
# That makes $D = (K + 1)(K + 2)/2$ columns. Any order of them passes, since an inner product does
# not depend on it.


# %% exercise="quadratic_lift"
def quadratic_lift(X: np.ndarray) -> np.ndarray:
    """Features whose inner products are the polynomial kernel of degree 2.

    X : (N, K), for any K.  Returns (N, D), with D = (K + 1)(K + 2)/2.

    >>> np.sort(quadratic_lift(np.array([[2.0, 3.0]]))).round(2)  # 1, 2√2, 4, 3√2, 6√2 and 9
    array([[1.  , 2.83, 4.  , 4.24, 8.49, 9.  ]])
    """
    ### BEGIN SOLUTION
    first, second = np.triu_indices(X.shape[1], 1)
    products = X[:, first] * X[:, second]
    return np.column_stack([np.ones(len(X)), np.sqrt(2) * X, X**2, np.sqrt(2) * products])
    ### END SOLUTION


# %% [markdown]
# Your linear solver, unchanged, now draws a closed curve. In the six lifted dimensions, the
# boundary and the edges of the band are still flat.


# %%
def lifted_scores() -> np.ndarray:
    w, b = train_svm(quadratic_lift(X_rings), y_rings, 1.0)
    return quadratic_lift(GRID) @ w + b


compare(
    "lifted_rings",
    lifted_scores,
    lambda ax, scores: machines.scored(ax, X_rings, y_rings, scores, margins=True),
    needs=["svm_objective", "train_svm", "quadratic_lift"],
)

# %% [markdown]
# The Gaussian kernel has a lift too. With one feature and $\sigma = 1$, it is
# $e^{-x^2/2}\, e^{-z^2/2}\, e^{xz}$, and the series $e^{xz} = \sum_n x^n z^n / n!$ splits term by
# term as above. So $\phi_n(x) = e^{-x^2/2} x^n / \sqrt{n!}$, for $n = 0, 1, 2, \dots$ You could
# never store that vector, yet you can compute its inner products exactly.
#
# ### Which similarities are kernels?
#
# You may want a similarity of your own, between histograms or shapes. Does it have a lift? Take any
# samples, and form their **Gram matrix** $G_{ij} = k(x_i, x_j)$. If a lift exists, $G$ is
# symmetric, and for every vector $a$,
#
# $$a^\top G a = \sum_{i,j} a_i a_j\, \phi(x_i)^\top \phi(x_j) =
# \Big\lVert \sum_i a_i \phi(x_i) \Big\rVert^2 \ge 0 .$$
#
# For a unit eigenvector $a$, the left side is its eigenvalue, so none can be negative. The converse
# holds too: if $G = U \Lambda U^\top$ with $\Lambda \ge 0$, the rows of $U \Lambda^{1/2}$ are a
# lift of the samples. This is **Mercer's condition**: $k$ is a kernel exactly when all its Gram
# matrices are symmetric and have no negative eigenvalue. One matrix that fails shows that $k$ is
# not a kernel. Matrices that pass do not prove that it is one, since other samples might fail.
#
# **By hand.** $\begin{pmatrix} 1 & 2 \\ 2 & 1 \end{pmatrix}$ has only positive entries, but its
# eigenvalues are 3 and $-1$. It would put its two samples at a squared distance of
# $1 + 1 - 2 \cdot 2 = -2$. With $-1$ in place of the 2s, the eigenvalues are 0 and 2, and it
# passes.
#
# ### Exercise 2.9: Mercer's test
#
# Rounding turns an eigenvalue of 0 into a tiny number of either sign, in proportion to the entries.
# So allow an error of $\varepsilon = 10^{-9} \max_{ij} \lvert G_{ij} \rvert$, in both tests: $G$
# passes if no $\lvert G_{ij} - G_{ji} \rvert$ is above $\varepsilon$, and no eigenvalue is below
# $-\varepsilon$.
#
# `np.linalg.eigvalsh` gives the eigenvalues of a symmetric matrix. It reads only one triangle, and
# will not notice if the other differs. Give it $(G + G^\top)/2$, which has the same $a^\top G a$.


# %% exercise="mercer_test"
def mercer_test(G: np.ndarray) -> tuple[bool, float]:
    """Whether G can be a Gram matrix, and the lowest eigenvalue of (G + Gᵀ)/2.

    G : (N, N), not always symmetric.  Returns valid : a boolean, and lowest : a number.

    >>> print(*mercer_test(np.array([[1.0, 2.0], [2.0, 1.0]])))
    False -1.0
    >>> print(*mercer_test(np.array([[3.0, 2.0], [0.0, 3.0]])))  # made symmetric, it has 2 and 4
    False 2.0
    """
    ### BEGIN SOLUTION
    allowed = 1e-9 * np.abs(G).max()
    lowest = np.linalg.eigvalsh((G + G.T) / 2).min()
    symmetric = np.abs(G - G.T).max() <= allowed
    return bool(symmetric and lowest >= -allowed), lowest
    ### END SOLUTION


# %% [markdown]
# Here is the test on 30 of the moons' samples. The sigmoid "kernel" fails: it is in every textbook,
# but it is no inner product. So does the natural idea of calling two points similar when they are
# less than 2 apart. **Why is the lowest eigenvalue of the linear and the polynomial kernel zero, up
# to rounding?** Think of the rank of $G$, with 30 samples and a lift of 2 or 6 columns.


# %%
def mercer_trials(X: np.ndarray) -> dict[str, tuple[bool, float]]:
    return {
        "linear": mercer_test(linear_kernel(X, X)),
        "polynomial": mercer_test(polynomial_kernel(X, X, 2)),
        "Gaussian": mercer_test(rbf_kernel(X, X, 0.3)),
        "sigmoid": mercer_test(sigmoid_kernel(X, X, 1.0, 1.0)),
        "within 2": mercer_test(1.0 * (pairwise_distances(X, X) < 2)),
    }


compare(
    "mercer_verdicts",
    lambda: mercer_trials(X_moons[:30]),
    machines.mercer_verdicts,
    needs=["pairwise_distances", "four_kernels", "mercer_test"],
    size=(9.6, 3),
)
