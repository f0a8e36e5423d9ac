# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider
from mvalib.synthetic import points

from .s01_neighbours import pairwise_distances

# %% [markdown]
# ## 10. Going further: no labels at all (60 minutes)
#
# Images are cheap and labels are not. Without labels we can still look for groups. In the project,
# groups of image patches become the "visual words" that describe a texture.
#
# ### k-means
#
# Summarise the data by $L$ centres $\mu_l$, and give each sample the label $c_i$ of one of them.
# (The method's $k$ is our $L$.) The **distortion** is what the summary loses:
#
# $$Q = \sum_i \lVert x_i - \mu_{c_i} \rVert^2 .$$
#
# Minimising over both at once is hard, but each is easy given the other. One step does both in
# turn:
#
# 1. **Assign.** With the centres fixed, each term is smallest for the nearest centre.
# 2. **Move.** With the labels fixed, the gradient in $\mu_l$ is $-2\sum_{c_i = l} (x_i - \mu_l)$.
#    It is zero at the mean of that centre's samples. A centre with no samples stays where it is.
#
# Neither can raise $Q$, and there are finitely many labellings, so $Q$ stops falling in the end.
#
# **By hand.** Take $x = (0, 2, 3, 10)$ and the centres $(0, 3)$. The labels are $(0, 1, 1, 1)$, so
# the centres move to $(0, 5)$. Now 2 is nearer to the first centre: the labels are $(0, 0, 1, 1)$.
#
# ### Exercise 2.16: k-means
#
# Make exactly `steps` steps. Then assign once more, so that the labels belong to the centres that
# you return. If two centres are equally near, take the first. Do not change the caller's `centres`.


# %% exercise="k_means"
def k_means(X: np.ndarray, centres: np.ndarray, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """The centres after `steps` steps, and the index of the nearest of them for each sample.

    X : (N, K).  centres : (L, K) floats, the start.  steps : 0 or more.
    Returns centres : (L, K), and labels : (N,).

    >>> X = np.array([[0.0, 1.0], [2.0, 1.0], [3.0, 1.0], [10.0, 1.0]])
    >>> print(*k_means(X, np.array([[0.0, 0.0], [3.0, 0.0], [50.0, 0.0]]), 1))
    [[ 0.  1.]
     [ 5.  1.]
     [50.  0.]] [0 0 1 1]
    """
    ### BEGIN SOLUTION
    centres = centres.copy()
    labels = pairwise_distances(X, centres).argmin(axis=1)
    for _ in range(steps):
        for label in np.unique(labels):
            centres[label] = X[labels == label].mean(axis=0)
        labels = pairwise_distances(X, centres).argmin(axis=1)
    return centres, labels
    ### END SOLUTION


# %% [markdown]
# The crosses are the centres, and the lines their paths from six samples drawn at random.

# %%
from mvalib.plots import clusters

X_groups = points.several_classes(240, np.random.default_rng(1), classes=6, spread=0.3)[0]


def k_means_run(X: np.ndarray, count: int, seed: int, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """The centres at each step, as (steps + 1, count, K), and the last labels."""
    run = [k_means(X, np.random.default_rng(seed).permutation(X)[:count], 0)]
    for _ in range(steps):
        run.append(k_means(X, np.asarray(run[-1][0]), 1))
    return np.array([centres for centres, _ in run]), np.asarray(run[-1][1])


compare(
    "k_means_paths",
    lambda: k_means_run(X_groups, 6, 1, 10),
    lambda ax, run: clusters.paths(ax, X_groups, *run),
    needs=["pairwise_distances", "k_means"],
)

# %% [markdown]
# Where it stops depends on where it starts. **Find a start from which it never finds the six
# groups. Could you tell that it had failed without seeing the picture?**


# %%
def show_k_means(ax: plt.Axes, start: int, steps: int) -> None:
    clusters.paths(ax, X_groups, *k_means_run(X_groups, 6, start, steps))


explore(
    show_k_means,
    start=slider("start", 0, 20, 3),
    steps=slider("steps", 0, 15, 1),
    needs=["pairwise_distances", "k_means"],
)

# %% [markdown]
# ### A mixture of Gaussians
#
# k-means knows only the distance to a centre, so it takes every group to be round and equally wide.
# The groups below are not, and even from a good start it cuts across them.

# %%
X_streaks = points.streaks(300, np.random.default_rng(0))[0]
three_starts = np.array([[-1.0, 1.5], [0.5, -0.5], [1.5, -2.0]])

with needs("pairwise_distances", "k_means"):
    centres, labels = k_means(X_streaks, three_starts, 20)
    clusters.paths(plt.gca(), X_streaks, np.array([three_starts, centres]), np.asarray(labels))
    plt.show()

# %% [markdown]
# Give each group a shape. Suppose that a sample picks component $l$ with the probability $\pi_l$,
# and is then drawn from a Gaussian with mean $\mu_l$ and covariance $\Sigma_l$. The
# **log-likelihood** is
#
# $$\mathcal{L} = \sum_i \log \sum_l p_{il}, \qquad
# p_{il} = \pi_l\, \mathcal{N}(x_i;\ \mu_l, \Sigma_l).$$
#
# The sum inside the logarithm blocks a direct solution. But for any shares $r_{il} \ge 0$ with
# $\sum_l r_{il} = 1$, the concavity of the logarithm gives a lower bound:
#
# $$\mathcal{L} = \sum_i \log \sum_l r_{il} \frac{p_{il}}{r_{il}} \ \ge\
# \sum_i \sum_l r_{il} \log \frac{p_{il}}{r_{il}} .$$
#
# **Expectation-maximisation** (EM) raises this bound in $r$ and in the parameters by turns.
#
# **E step.** The bound equals $\mathcal{L}$ when $p_{il} / r_{il}$ is the same for all $l$. So the
# **responsibilities** are $r_{il} = p_{il} / \sum_{l'} p_{il'}$: a soft version of "assign".
#
# **M step.** With $r$ fixed, the bound is a sum of weighted Gaussian log-likelihoods, one for each
# component. Each is largest at its weighted mean and covariance. With $N_l = \sum_i r_{il}$,
#
# $$\pi_l = \frac{N_l}{N}, \qquad \mu_l = \frac1{N_l} \sum_i r_{il}\, x_i, \qquad
# \Sigma_l = \frac1{N_l} \sum_i r_{il}\, (x_i - \mu_l)(x_i - \mu_l)^\top .$$
#
# The bound starts equal to $\mathcal{L}$ and then rises, so $\mathcal{L}$ can never fall.
#
# **By hand.** If a sample has $p = (0.03, 0.01)$, then $r = (0.75, 0.25)$, and it adds $\log 0.04$
# to $\mathcal{L}$. If $x = (0, 4)$ have the responsibilities $(0.75, 0.25)$ for some component,
# then $N_l = 1$, $\pi_l = 0.5$, $\mu_l = 1$ and $\Sigma_l = 0.75 \cdot 1 + 0.25 \cdot 9 = 3$.
#
# **A trap.** Far from every component, all the $p_{il}$ round to zero, and $r$ becomes 0/0. So stay
# with logarithms, which the helper below provides. `np.logaddexp.reduce(a, axis=...)` computes
# $\log \sum e^{a}$ without forming $e^a$.


# %%
def log_gaussian(X: np.ndarray, mean: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """log 𝒩(x; mean, covariance) for each row of X : (N, K). Returns (N,)."""
    squared = np.sum((X - mean) * np.linalg.solve(covariance, (X - mean).T).T, axis=1)
    return -(squared + np.linalg.slogdet(2 * np.pi * covariance)[1]) / 2


# %% [markdown]
# ### Exercise 2.17: EM for a Gaussian mixture
#
# A loop over the components is fine. You may assume that each has some responsibility.


# %% exercise="gaussian_mixture"
def e_step(
    X: np.ndarray, priors: np.ndarray, means: np.ndarray, covariances: np.ndarray
) -> tuple[np.ndarray, float]:
    """The responsibilities R : (N, L), and the log-likelihood of all the samples.

    X : (N, K).  priors : (L,), the π.  means : (L, K).  covariances : (L, K, K).

    >>> X, means = np.array([[1.0], [0.0]]), np.array([[0.0], [2.0]])  # 1 is halfway between them
    >>> np.append(*e_step(X, np.array([0.75, 0.25]), means, np.ones((2, 1, 1)))).round(2)
    array([ 0.75,  0.25,  0.96,  0.04, -2.58])
    """
    ### BEGIN SOLUTION
    densities = [log_gaussian(X, means[k], covariances[k]) for k in range(len(priors))]
    log_p = np.column_stack(densities) + np.log(priors)
    log_total = np.logaddexp.reduce(log_p, axis=1)
    return np.exp(log_p - log_total[:, None]), log_total.sum()
    ### END SOLUTION


def m_step(X: np.ndarray, R: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The priors (L,), means (L, K) and covariances (L, K, K) for the responsibilities R : (N, L).

    >>> X, R = np.array([[0.0], [3.0]]), np.array([[0.8, 0.2], [0.4, 0.6]])
    >>> print(*(part.ravel().round(2) for part in m_step(X, R)))
    [0.6 0.4] [1.   2.25] [2.   1.69]
    """
    ### BEGIN SOLUTION
    counts = R.sum(axis=0)
    means = R.T @ X / counts[:, None]
    covariances = []
    for k, mean in enumerate(means):
        centred = X - mean
        covariances.append((R[:, k] * centred.T) @ centred / counts[k])
    return counts / len(X), means, np.array(covariances)
    ### END SOLUTION


# %% [markdown]
# From the same three starting points, EM finds the streaks. Each ellipse lies two standard
# deviations from its mean, and each sample's colour mixes those of the components by its
# responsibilities. The log-likelihood never falls.


# %%
def em_run(steps: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[float]]:
    mixture = (np.full(3, 1 / 3), three_starts, np.array([np.eye(2)] * 3))
    R, likelihood = e_step(X_streaks, *mixture)
    history = [likelihood]
    for _ in range(steps):
        mixture = m_step(X_streaks, R)
        R, likelihood = e_step(X_streaks, *mixture)
        history.append(likelihood)
    return R, mixture[1], mixture[2], history


compare(
    "mixture_fit",
    lambda: em_run(30),
    lambda axes, run: clusters.mixture_and_history(axes, X_streaks, *run),
    panels=2,
    size=(8.5, 7),
)

# %% [markdown]
# **Which samples stay undecided the longest? And what would happen to $\mathcal{L}$ if one
# component shrank onto a single sample?** (That is why libraries add a small constant to each
# variance.)


# %%
def show_em(ax: plt.Axes, steps: int) -> None:
    R, means, covariances, history = em_run(steps)
    clusters.mixture(ax, X_streaks, R, means, covariances)
    ax.set_title(f"log-likelihood {history[-1]:.1f}")


explore(show_em, steps=slider("steps", 0, 30, 2), needs=["gaussian_mixture"])
