# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs
from mvalib.mylabs import knn_predict, linear_kernel, normalise_patches, one_vs_one, rbf_kernel
from mvalib.plots import galleries, scoreboards
from mvalib.plots import words as word_plots

from .s03_error_bars import split_by_class
from .s04_gist import gist, gist_bank
from .s05_words import bag_of_words, dense_patches, vocabulary_of

# isort: split

# %% [markdown]
# ## Textures, and a kernel for histograms (45 minutes)
#
# The second task is to tell brick, grass and gravel apart, from tiles of 28×28 pixels. They are cut
# from three public-domain photographs (CC0Textures, and linolafett on DeviantArt). Each tile is
# normalised, so that the exposure of its photograph is no clue. The lower half of each
# photograph is put away as the test set.

# %%
from mvalib.datasets.textures import TEXTURES, load_textures


def texture_set(part: str, step: int = 28) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The normalised tiles, labels and corners of one band of rows of the photographs."""
    band = {"training": (0, 252), "test": (252, 512), "top strip": (0, 40)}[part]
    tiles, labels, corners = load_textures(28, step, *band)
    return normalise_patches(tiles.reshape(-1, 784)).reshape(tiles.shape), labels, corners


with needs():
    tiles, tile_labels, _ = texture_set("training")
    _, axes = plt.subplots(1, 3, figsize=(9.6, 2.0))
    for label, name in enumerate(TEXTURES):
        galleries.sheet(axes[label], 0.5 + 0.2 * tiles[tile_labels == label][::9], 6, name)
    plt.show()

# %% [markdown]
# ### Why halves, and not a random split?
#
# It is tempting to get more samples by cutting a tile every few pixels, and to split them at
# random. But then most test tiles share most of their pixels with a training tile. Here is the same
# nearest-neighbour classifier on the same overlapping tiles, from the top 40 rows of the
# photographs, split in two ways.

# %%
with needs("gist"):
    tiles, tile_labels, corners = texture_set("top strip", step=4)
    described = gist(tiles, gist_bank(), 2)
    for name, (known, new) in {
        "at random": split_by_class(tile_labels, 0.5, np.random.default_rng(0)),
        "left against right": (corners[:, 1] + 28 <= 256, corners[:, 1] >= 256),
    }.items():
        guessed = knn_predict(described[known], tile_labels[known], described[new], 1)
        print(f"{name:>18}: {np.mean(guessed != tile_labels[new]):.1%} errors")

# %% [markdown]
# The first figure is flattered by near copies. The same trap waits in the frames of one video and
# in the scans of one patient: **split by source, not by sample.** Even our halves come from the
# same three photographs, so they say nothing of another wall or another lawn.
#
# ### Comparing histograms
#
# The Gaussian kernel treats all bins alike. But a word that goes from 50 votes to 55 has hardly
# changed, while one that goes from 0 to 5 is news. A count varies from sample to sample, with a
# variance about equal to its mean. So the difference $h_k - z_k$ between two images of the *same*
# texture has a variance proportional to $h_k + z_k$. Dividing each squared difference by that puts
# all the bins on one footing:
#
# $$\chi^2(h, z) = \sum_k \frac{(h_k - z_k)^2}{h_k + z_k},
# \qquad K(h, z) = e^{-\gamma\, \chi^2(h, z)} .$$
#
# This $K$ satisfies Mercer's condition, so an SVM can use it. The sum is called "chi squared": the
# 2 is part of its name. Some books put a ½ before it; we do not.
#
# **By hand.** For $h = (\tfrac12, \tfrac12, 0)$ and $z = (1, 0, 0)$, the bins give
# $\tfrac{1/4}{3/2} + \tfrac{1/4}{1/2} + 0 = \tfrac23$. With $\gamma = 3$, $K = e^{-2} = 0.135$.
#
# ### Exercise B.5: a kernel for histograms
#
# A bin that is empty in both histograms adds 0. No matrix product computes this sum. Loop over the
# rows of `H`, or over the bins, and vectorise the rest.


# %% exercise="chi_squared_kernel"
def chi_squared_kernel(H: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """exp(-gamma χ²) between each row of H and each row of Z.

    H : (N, K) and Z : (M, K), with no negative entry.  gamma > 0.  Returns (N, M).

    >>> chi_squared_kernel(np.array([[0.5, 0.5, 0.0]]), np.array([[1.0, 0.0, 0.0]]), 3.0).round(3)
    array([[0.135]])
    """
    ### BEGIN SOLUTION
    chi2 = np.empty((len(H), len(Z)))
    for i, h in enumerate(H):
        total = h + Z
        chi2[i] = np.sum((h - Z) ** 2 / np.where(total > 0, total, 1), axis=1)
    return np.exp(-gamma * chi2)
    ### END SOLUTION


# %% [markdown]
# Between histograms of two bins, the Gaussian kernel would be a band of even width. This one
# narrows at the ends, where a bin is nearly empty and a small change counts for more.

# %%
two_bins = np.column_stack([word_plots.SHARES, 1 - word_plots.SHARES])
compare(
    "two_bin_kernel",
    lambda: chi_squared_kernel(two_bins, two_bins, 10.0),
    word_plots.two_bin_kernel,
)

# %% [markdown]
# Does it pay? Here are three kernels on the same bags of words, over 12 splits of the training
# tiles, each with its own vocabulary. Both widths follow one rule of thumb: the exponent is $-1$
# for an average pair of training tiles. Expect little: $\chi^2$ gains about a point on the Gaussian
# kernel here, and not in every split. The splits share most of their tiles, so their results are
# not independent, and the wins cannot be tested as if they were throws of a coin. **Is the gain
# large beside the spread between the splits? What new data would you need to be sure of it?**


# %%
def chi_squared_svm(H: np.ndarray, y: np.ndarray, H_new: np.ndarray, C: float) -> np.ndarray:
    G = chi_squared_kernel(H, H, 1.0)
    gamma = -1 / np.log(G).mean()
    return one_vs_one(G**gamma, y, chi_squared_kernel(H_new, H, gamma), C)


def three_kernels(patches: np.ndarray, y: np.ndarray, seed: int) -> dict[str, float]:
    """The error of each kernel, on one split of these tiles."""
    known, new = split_by_class(y, 0.5, np.random.default_rng(seed))
    H = bag_of_words(patches, vocabulary_of(patches[known], seed=seed), 1)
    F = H / np.sqrt(H[known].var(axis=0).sum())  # now an average squared distance is 2
    guesses = {"χ²": chi_squared_svm(H[known], y[known], H[new], 20.0)}
    for name, G in (
        ("Gaussian", rbf_kernel(F, F[known], 1.0)),
        ("linear", linear_kernel(F, F[known])),
    ):
        guesses[name] = one_vs_one(G[known], y[known], G[new], 20.0)
    return {name: np.mean(guessed != y[new]) for name, guessed in guesses.items()}


with needs("learn_vocabulary", "bag_of_words", "chi_squared_kernel"):
    tiles, tile_labels, _ = texture_set("training")
    tile_patches = dense_patches(tiles)
    trials = [three_kernels(tile_patches, tile_labels, seed) for seed in range(12)]
    rows = {
        name: {"error in %": scoreboards.spread([t[name] for t in trials])} for name in trials[0]
    }
    for name in ("Gaussian", "linear"):
        rows[name]["χ² is better in"] = f"{sum(t['χ²'] < t[name] for t in trials)} of 12"
    scoreboards.table("Bags of 100 words: mean ± standard deviation over 12 splits", rows)
