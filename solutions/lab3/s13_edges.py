# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider

from .s03_blobs import normalised_log

# isort: split

# %% [markdown]
# ## 13. Going further: edges as zero-crossings (30 minutes)
#
# The extrema of the LoG are blobs. Marr and Hildreth (1980) noticed that its **zeros** are edges.
# Here is a noisy image of three shapes, the last of them faint. The simplest edge detector marks
# the pixels where the gradient is large. It draws thick bands, and a threshold that is low enough
# for the faint disc lets the noise in.

# %%
from scipy import ndimage

from mvalib.plots import contours
from mvalib.synthetic import patterns

clean_shapes, to_outline = patterns.outlines()
noisy_shapes = clean_shapes + np.random.default_rng(0).normal(0, 0.08, clean_shapes.shape)
steepness = ndimage.gaussian_gradient_magnitude(noisy_shapes, 1.0)

contours.overlays(
    plt.subplots(1, 2, figsize=(9.6, 2.5))[1],
    noisy_shapes,
    {f"gradient above {level}": steepness > level for level in (0.1, 0.04)},
)
plt.show()

# %% [markdown]
# ### Where the slope is steepest
#
# Take an upright step of contrast $c$ at $x = 0$. Its derivative is a spike, so once it is blurred
# its derivative is a Gaussian, $L_x = c\, e^{-x^2/2\sigma^2} / (\sigma\sqrt{2\pi})$: that is the
# thick band. The edge is the one place where this slope peaks, so where the **second** derivative
# changes sign. Nothing varies along $y$, so the normalised LoG is
#
# $$\sigma^2 \nabla^2 L = \sigma^2 L_{xx} = -\frac{c x}{\sigma\sqrt{2\pi}} e^{-x^2/2\sigma^2} .$$
#
# It is positive on the dark side, negative on the bright side, and crosses zero exactly at the
# edge. The Laplacian has no preferred direction, so the same holds for a straight edge at any
# angle.

# %%
with needs("normalised_log"):
    contours.response(noisy_shapes, normalised_log(noisy_shapes, 2.0), row=32)

# %% [markdown]
# Noise crosses zero too, all over the flat regions, but gently. At a true edge the formula crosses
# with a slope of size $c / (\sigma\sqrt{2\pi})$, which is $0.2c$ for $\sigma = 2$. So we keep the
# crossings that are steep.
#
# ### Exercise 3.18: zero-crossings
#
# The response is almost never exactly zero on a pixel: it crosses **between** two. Look at every
# pair of pixels that are side by side, or one above the other. The pair is a crossing if
#
# - one value is negative and the other is not (as always, 0 counts as positive), and
# - the two differ by strictly more than the threshold.
#
# Mark the one pixel of the pair that is **nearer to zero**. If they tie, mark the left or upper
# one. A pixel is in up to four pairs, and one mark is enough. The image does not wrap round.
#
# **By hand.** In the row $(5, 1, -4, -0.2, 0.1)$ with threshold 1, the pair $(1, -4)$ crosses, and
# the 1 is marked. The pair $(-0.2, 0.1)$ changes sign too gently.


# %% exercise="zero_crossings"
def zero_crossings(response: np.ndarray, threshold: float) -> np.ndarray:
    """Mark the pixel nearer to zero in each steep change of sign, along the rows or the columns.

    response : (H, W).  threshold : at least 0.  Returns (H, W) booleans.

    >>> zero_crossings(np.array([[5, 1, -4, -0.5, 0.5], [-2, 1, 0, -0.5, -3]]), 1.0)
    array([[False,  True, False, False,  True],
           [ True,  True,  True, False, False]])
    """
    ### BEGIN SOLUTION
    edges = np.zeros(response.shape, dtype=bool)
    # A transpose is a view, so the second pass marks the same array.
    for values, marks in [(response, edges), (response.T, edges.T)]:
        a, b = values[:, :-1], values[:, 1:]
        crossing = ((a < 0) != (b < 0)) & (np.abs(a - b) > threshold)
        first = np.abs(a) <= np.abs(b)
        marks[:, :-1] |= crossing & first
        marks[:, 1:] |= crossing & ~first
    return edges
    ### END SOLUTION


# %% [markdown]
# With no threshold, the crossings are thin curves that close on themselves or leave the image,
# since they are the borders of the regions where the response is negative. With a threshold, most
# of the noise goes, and so do pieces of the faint disc.

# %%
compare(
    "zero_crossings",
    lambda: {
        f"threshold {level}": zero_crossings(normalised_log(noisy_shapes, 2.0), level)
        for level in (0, 0.03)
    },
    lambda axes, masks: contours.overlays(axes, noisy_shapes, masks),
    needs=["normalised_log"],
    panels=2,
    size=(9.0, 5.2),
)

# %% [markdown]
# ### Beside Canny
#
# Canny's detector (1986) differs in two ways. It looks for the peak of the slope along the
# gradient's direction only, whereas the Laplacian adds the second derivative along the edge, which
# brings noise and no signal. And it has two thresholds: a weak piece of edge is kept if it is
# joined to a strong one, which is called **hysteresis**.
#
# Each title counts the marks that lie on a true outline (within 1.5 pixels), and the strays.
# **With the faint disc closed, how few strays can you get, and how many has Canny? What does a
# large $\sigma$ do to the corners of the square?** The threshold slider acts on your detector only.

# %%
from skimage.feature import canny


def show_edges(axes: np.ndarray, sigma: float, threshold: float) -> None:
    detectors = {
        "zero-crossings": zero_crossings(normalised_log(noisy_shapes, sigma), threshold),
        "Canny": canny(noisy_shapes, sigma, 0.3 / sigma, 0.6 / sigma, mode="reflect"),
    }
    for ax, (name, edges) in zip(axes, detectors.items(), strict=True):
        near = to_outline[np.asarray(edges, dtype=bool)] <= 1.5
        title = f"{name}: {near.sum()} on an outline, {(~near).sum()} strays"
        contours.overlay(ax, noisy_shapes, edges, title)


explore(
    show_edges,
    sigma=slider("σ", 1.0, 6.0, 2.0, step=0.5),
    threshold=slider("threshold", 0.0, 0.1, 0.03, step=0.01),
    needs=["normalised_log", "zero_crossings"],
    panels=2,
    size=(9.6, 2.7),
)
