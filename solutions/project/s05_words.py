# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs
from mvalib.mylabs import normalise_patches
from mvalib.plots import galleries
from mvalib.plots import words as word_plots

from .s03_error_bars import digit_set

# isort: split

# %% [markdown]
# ## Visual words (65 minutes)
#
# Somebody designed the Gabor kernels. A **bag of words** learns its patterns from the data. Cut the
# images into small patches, find a **vocabulary** of $k$ typical ones, and describe an image by how
# often each of these words occurs in it, as a search engine describes a text.
#
# ### Learning the vocabulary
#
# The patches $p_i$ are normalised, so the dot product with a word $v_j$ of length 1 measures their
# likeness: it is the normalised correlation of lab 3, up to a constant. We want every patch to have
# a word that is like it:
#
# $$\text{maximise} \quad \sum_i \max_j\; p_i^\top v_j
# \qquad \text{subject to} \quad \lVert v_j \rVert = 1 .$$
#
# That is hard, but each half of it is easy, so we take turns. One **round** is:
#
# 1. **Assign.** With the words fixed, give each patch to the word with the largest $p_i^\top v_j$.
# 2. **Update.** With that fixed, word $j$ earns $s_j^\top v_j$, where $s_j$ is the sum of its
#    patches. By Cauchy-Schwarz, the best unit vector is $v_j = s_j / \lVert s_j \rVert$.
#
# Neither step can lower the objective, so it settles, at a local maximum that depends on the start.
# This is $k$-means for directions, or *spherical* $k$-means.
#
# **By hand.** Take the patches $(5, 0)$, $(4, 3)$ and $(0, 5)$, and the words $(1, 0)$ and
# $(0, 1)$. The first two patches go to word 0, and add up to $(9, 3)$, so it becomes
# $(0.95, 0.32)$. Word 1 stays. The objective rises from 14 to 14.5.
#
# ### Exercise B.3: a visual vocabulary
#
# Scale the words of `start` to length 1, and then do exactly `rounds` rounds. A tie goes to the
# first word. A word whose sum $s_j$ is zero, as when it gets no patch, stays as it was.


# %% exercise="learn_vocabulary"
def learn_vocabulary(patches: np.ndarray, start: np.ndarray, rounds: int) -> np.ndarray:
    """The words after some rounds of assigning the patches and updating the words.

    patches : (N, D).  start : (k, D) first words, of any length but 0.  rounds : at least 1.
    Returns (k, D), with rows of length 1, in the order of `start`.

    >>> learn_vocabulary(np.array([[5.0, 0.0], [4.0, 3.0], [0.0, 5.0]]), np.eye(2), 1).round(2)
    array([[0.95, 0.32],
           [0.  , 1.  ]])
    """
    ### BEGIN SOLUTION
    words = start / np.linalg.norm(start, axis=1, keepdims=True)
    for _ in range(rounds):
        nearest = np.argmax(patches @ words.T, axis=1)
        for j in range(len(words)):
            total = patches[nearest == j].sum(axis=0)
            length = np.linalg.norm(total)
            if length > 0:
                words[j] = total / length
    return words
    ### END SOLUTION


# %% [markdown]
# With only two values in a patch, it can all be drawn. The three words start on the same side, and
# each finds one cluster. Below are 100 real words, of 6×6 pixels, learned from the digits: edges
# and strokes in every direction, which nobody designed. Many are a mere speck in a corner, since
# normalising makes the faintest trace of ink as loud as a stroke.

# %%
toy_angles = np.random.default_rng(0).normal([0.4, 2.2, 4.4], 0.25, (50, 3)).ravel()
toy_patches = np.column_stack([np.cos(toy_angles), np.sin(toy_angles)])
toy_start = np.array([[0.8, -0.6], [0.8, 0.6], [0.6, 0.8]])
compare(
    "words_on_a_circle",
    lambda: learn_vocabulary(toy_patches, toy_start, 10),
    lambda ax, found: word_plots.on_circle(ax, toy_patches, toy_start, found),
)


# %%
def dense_patches(pictures: np.ndarray) -> np.ndarray:
    """The normalised 6×6 patch at every second pixel: (N, 28, 28) gives (N, 12, 12, 36)."""
    windows = np.lib.stride_tricks.sliding_window_view(pictures, (6, 6), axis=(1, 2))[:, ::2, ::2]
    return normalise_patches(windows.reshape(-1, 36)).reshape(*windows.shape[:3], 36)


def vocabulary_of(patches: np.ndarray, k: int = 100, seed: int = 0) -> np.ndarray:
    """k words, from at most 6,000 of these patches, started from k different ones."""
    rng, pool = np.random.default_rng(seed), patches.reshape(-1, 36)
    sample = pool[rng.permutation(np.flatnonzero(pool.any(axis=1)))[:6000]]
    different = np.unique(sample[: 10 * k].round(6), axis=0)
    return learn_vocabulary(sample, rng.permutation(different)[:k], 10)


with needs("learn_vocabulary"):
    digit_words = vocabulary_of(dense_patches(digit_set("study")[0]))
    galleries.signed_sheet(plt.figure(figsize=(9.6, 2.5)).gca(), digit_words, 20)
    plt.show()

# %% [markdown]
# ### Counting the words
#
# Each patch of an image now votes for the word that it is most like, and the histogram of the votes
# is the image's description. It says what is there, and nothing of where. To put some layout back,
# count apart in each cell of a grid, as Gist does, and join the histograms (Lazebnik, Schmid and
# Ponce, 2006).
#
# **By hand.** With the words $(1, 0)$ and $(0, 1)$ and a single cell, the patches $(5, 0)$,
# $(4, 3)$, $(0, 5)$ and $(0, 0)$ vote for word 0, word 0, word 1 and nothing. The histogram is
# $(2/3, 1/3)$.
#
# ### Exercise B.4: bags of words
#
# - A patch votes for the word with the largest dot product, the first in a tie.
# - A flat patch has been normalised to **all zeros**. It is like no word, and does not vote.
# - The order is: all the words of the top left cell, then those of the next cell along the row, and
#   so on.
# - Divide by the number of votes in the whole image, so that its row adds up to 1. If there are no
#   votes, the row is zeros.
#
# A loop over the images and cells, with `np.bincount(..., minlength=...)` inside, is quick enough.
# A loop over every patch will keep you waiting in the last section.


# %% exercise="bag_of_words"
def bag_of_words(patches: np.ndarray, words: np.ndarray, grid: int) -> np.ndarray:
    """For each image, the share of its votes that goes to each word in each cell of a grid.

    patches : (N, rows, cols, D), the patch at each place; rows and cols are multiples of grid.
    words : (k, D), of length 1.  Returns (N, grid × grid × k).

    >>> patches = np.array([[[[5.0, 0.0], [4.0, 3.0]], [[0.0, 5.0], [0.0, 0.0]]]])
    >>> bag_of_words(patches, np.eye(2), 1).round(2)
    array([[0.67, 0.33]])
    """
    ### BEGIN SOLUTION
    N, rows, cols, _ = patches.shape
    image, row, col = np.nonzero(patches.any(axis=3))
    word = np.argmax(patches[image, row, col] @ words.T, axis=1)
    counts = np.zeros((N, grid, grid, len(words)))
    place = (image, row * grid // rows, col * grid // cols, word)
    np.add.at(counts, place, 1)
    H = counts.reshape(N, -1)
    return H / np.maximum(H.sum(axis=1, keepdims=True), 1)
    ### END SOLUTION


# %% [markdown]
# Here is a bright rectangle, off centre, under a 2×2 grid and a vocabulary of four edges. Its
# patches are simply the gradient at each pixel, which is zero wherever the image is flat. Read each
# bar off the picture.

# %%
square = np.pad(np.ones((14, 12)), [(3, 11), (9, 7)])
square_gradients = np.moveaxis(np.gradient(square), 0, 2)
edge_words = {"top": [1, 0], "bottom": [-1, 0], "left": [0, 1], "right": [0, -1]}
compare(
    "bag_of_edges",
    lambda: bag_of_words(square_gradients[None], np.array([*edge_words.values()]), 2),
    lambda axes, H: word_plots.cell_histograms(axes, square, H, [f"{e} edge" for e in edge_words]),
    needs=["bag_of_words"],
    panels=2,
    size=(8.4, 5.0),
)
