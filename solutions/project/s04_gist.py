# %% tags=["source-only"]
import numpy as np

from mvalib import choice, compare, explore
from mvalib.mylabs import gabor_kernel
from mvalib.plots import galleries

from .s03_error_bars import digit_set

# isort: split

# %% [markdown]
# ## Gist (40 minutes)
#
# Pixels are a brittle description. Move a thin stroke sideways by its own width, and it has no ink
# in common with itself. We want numbers that say *what kind* of structure there is, and only
# *roughly where*. The **Gist** of Oliva and Torralba (2001) does that in three steps.
#
# 1. **Filter** the image with each complex Gabor kernel $g_f$ of a bank.
# 2. Take the **envelope** $\lvert g_f * I \rvert$. As you saw in lab 3, the response itself swings
#    between positive and negative across a stroke, so its average would be near zero. The envelope
#    is a smooth bump.
# 3. **Pool**: cut the image into `grid` × `grid` equal cells, and take the mean of each envelope
#    over each cell $c$:
#
# $$\mathrm{gist}_{f, c} = \frac{1}{\lvert c \rvert} \sum_{x \in c} \lvert (g_f * I)(x) \rvert .$$
#
# The grid sets a trade. A fine one keeps the layout, and is upset by a shift. A single cell forgets
# the layout altogether.
#
# **By hand.** With the 1×1 array $(1)$ as the only kernel, the envelope is $\lvert I \rvert$.
# On a 2×2 grid, each cell of a 2×4 image is two pixels:
#
# $$I = \begin{pmatrix} 1 & -3 & 0 & 0 \\ 4 & 4 & 0 & 2 \end{pmatrix}
# \quad\text{gives}\quad (2, 0, 4, 1).$$
#
# ### Exercise B.2: Gist
#
# - The image is **0 outside** its border, like the paper around a digit. (Lab 3 mirrored it.) The
#   response has the size of the image.
# - Flipping a Gabor kernel conjugates it, so convolution and correlation give the same envelope.
#   Use either.
# - The order is: all the cells of kernel 0, row by row, then all those of kernel 1, and so on.
#
# You will run this on thousands of images, so filter the whole stack at once. `fftconvolve` takes
# `mode="same"`, and `axes=(1, 2)` to leave the first axis alone; the kernel then needs a first axis
# of length 1. To pool without a loop, recall that reshaping 12 values to `(3, 4)` puts each run of
# 4 in a row of its own.

# %%
from scipy.signal import fftconvolve


# %% exercise="gist"
def gist(images: np.ndarray, bank: list[np.ndarray], grid: int) -> np.ndarray:
    """The mean envelope of each kernel's response, in each cell of a grid.

    images : (N, rows, cols), where rows and cols are multiples of grid.
    bank : F complex Gabor kernels, each square and of odd size.  Returns (N, F × grid × grid).

    >>> image = np.array([[1.0, -3.0, 0.0, 0.0], [4.0, 4.0, 0.0, 2.0]])
    >>> gist(image[None], [np.ones((1, 1), complex)], 2)
    array([[2., 0., 4., 1.]])
    """
    ### BEGIN SOLUTION
    N, rows, cols = images.shape
    pooled = []
    for kernel in bank:
        response = fftconvolve(images, kernel[None], mode="same", axes=(1, 2))
        cells = np.abs(response).reshape(N, grid, rows // grid, grid, cols // grid)
        pooled.append(cells.mean(axis=(2, 4)))
    return np.stack(pooled, axis=1).reshape(N, -1)
    ### END SOLUTION


# %% [markdown]
# Our bank has two scales, one in each row of the picture, and the four directions 0°, 45°, 90° and
# 135°, one in each column. This is the Gist of a ring on a 7×7 grid. Each kernel answers to the two
# arcs that lie across its direction.

# %%
from mvalib.plots import words as word_plots


def gist_bank() -> list[np.ndarray]:
    scales = [(1.3, 1.6), (2.3, 0.9)]
    return [gabor_kernel(sigma, omega, k * np.pi / 4) for sigma, omega in scales for k in range(4)]


ring = np.exp(-((np.hypot(*(np.indices((28, 28)) - 13.5)) - 8) ** 2))
compare(
    "gist_of_a_ring",
    lambda: gist(ring[None], gist_bank(), 7),
    lambda ax, found: word_plots.pooled(ax, found, 7),
    needs=["gist"],
    size=(9.6, 2.4),
)

# %% [markdown]
# Here is a real 6, the same 6 moved by two pixels, and the same 6 upside down, which is a 9. The
# titles give the distance to the first Gist, as a share of its length. We want the second to be
# near, and the third far. **Which grid is best at ignoring the shift? Why is it useless all the
# same?**


# %%
def show_gist(axes: np.ndarray, grid: int) -> None:
    pictures, labels = digit_set("study")
    six = pictures[labels == 6][0]
    versions = np.array([six, np.roll(six, 2, axis=1), six[::-1, ::-1]])
    features = gist(versions, gist_bank(), grid)
    far = np.linalg.norm(features - features[0], axis=1) / np.linalg.norm(features[0])
    galleries.sheet(axes[0], versions, 3)
    titles = ["the 6", f"moved: {far[1]:.0%} away", f"upside down: {far[2]:.0%} away"]
    for ax, row, title in zip(axes[1:], features, titles, strict=True):
        word_plots.pooled(ax, row, grid, title)


explore(
    show_gist,
    grid=choice("grid", [1, 2, 4, 7, 14, 28], 4),
    needs=["gist"],
    panels=4,
    size=(10.0, 1.8),
)
