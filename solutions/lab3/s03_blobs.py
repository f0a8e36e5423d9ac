# %% tags=["source-only"]
import numpy as np
from scipy import ndimage

from mvalib import choice, compare, explore, log_slider, needs
from mvalib.plots import images
from mvalib.synthetic import patterns

# isort: split

# %% [markdown]
# ## 3. Blobs and their size (60 minutes)
#
# The template search failed when we zoomed, because a window of fixed size then covers another part
# of the scene. We need the image itself to say how large a window should be. Here are four discs,
# of radius 3, 6, 12 and 18. The aim is a filter that finds each one, and reads off its radius.

# %%
from mvalib.plots import blob_scales

four_discs = np.array([(45, 12, 3), (45, 42, 6), (45, 93, 12), (45, 170, 18)])
disc_image = patterns.discs((91, 220), four_discs)
images.row({"discs of contrast 1": disc_image}, height=1.9)

# %% [markdown]
# ### The Laplacian of a Gaussian
#
# Blurring an image with a Gaussian of width $\sigma$ wipes out what is smaller than $\sigma$. The
# family of all these blurs, $L_\sigma = G_\sigma * I$, is the image's **scale space**.
#
# A blurred bright disc is a hill, and its top curves down in every direction. So the **Laplacian**
# $\nabla^2 L = L_{xx} + L_{yy}$, the sum of the second derivatives in $x$ and in $y$, is
# **negative on a bright blob**, and positive on a dark one. Since derivatives commute with
# convolution, it takes one filter: $\nabla^2 L = (\nabla^2 G_\sigma) * I$. That filter is the
# Laplacian of a Gaussian, or **LoG**.
#
# How strong is the response at the centre of a disc of radius $R$? There, $L$ is the share of the
# Gaussian's weight that falls inside the disc:
#
# $$L = \int_0^R \frac{e^{-r^2/2\sigma^2}}{2\pi\sigma^2}\, 2\pi r \, dr = 1 - e^{-t},
# \qquad t = \frac{R^2}{2\sigma^2} .$$
#
# We know $L$ only at the centre, so we cannot differentiate it in $x$ and $y$. But the Gaussian
# obeys the **heat equation**, $\partial G/\partial\sigma = \sigma \nabla^2 G$: work out either
# side, and you get $(r^2/\sigma^3 - 2/\sigma)\, G$. So $L$ obeys it too, and we can differentiate
# in $\sigma$ instead. With $\partial t/\partial\sigma = -2t/\sigma$,
#
# $$\nabla^2 L = \frac1\sigma \frac{\partial L}{\partial \sigma}
# = -\frac{1}{\sigma^2}\, 2t\, e^{-t} .$$
#
# Here is the trouble. Magnify the image twice, and double $\sigma$ to match: $t$ is the same, but
# the response is a quarter of what it was. Large blobs would always lose to small ones. The remedy
# is to multiply by $\sigma^2$, which gives the **scale-normalised LoG**:
#
# $$\sigma^2 \nabla^2 L = -2t\, e^{-t} .$$
#
# It depends on $R/\sigma$ alone. The derivative of $t e^{-t}$ is $(1 - t) e^{-t}$, so the response
# is strongest at $t = 1$. That is at $\sigma = R/\sqrt2$, with the value $-2/e = -0.736$ for
# **every** $R$. Some texts negate the filter, so that bright blobs are peaks; we do not.
#
# **By hand.** For $R = 4$, the scales $\sigma = 2$, $2.83$ and $4$ give $t = 2$, $1$ and $0.5$, and
# the responses $-0.54$, $-0.74$ and $-0.61$.
#
# ### Exercise 3.5: the scale-normalised LoG
#
# `ndimage.gaussian_filter` blurs, and its option `order` says how many times to differentiate along
# each axis. With `order=(0, 1)`, one call goes from the image to $L_x$, blur included. Use it for
# the derivatives, and keep its other defaults (a mirrored border, and a kernel cut at $4\sigma$).
#
# One trap: its output has the type of its input, so on a `uint8` photograph a negative derivative
# wraps round. Convert the image to floats first, and do not rescale it.


# %% exercise="normalised_log"
def normalised_log(image: np.ndarray, sigma: float) -> np.ndarray:
    """σ² times the Laplacian of the image blurred at σ. It is negative on a bright blob.

    image : (H, W) floats or integers.  Returns (H, W) floats.

    >>> dot = np.pad(np.array([[100]], dtype=np.uint8), 8)  # on it, the response is -100/(πσ²)
    >>> print(normalised_log(dot, 2.0)[8, 8].round(1))
    -8.0
    """
    ### BEGIN SOLUTION
    image = image.astype(float)
    L_yy = ndimage.gaussian_filter(image, sigma, order=(2, 0))
    L_xx = ndimage.gaussian_filter(image, sigma, order=(0, 2))
    return sigma**2 * (L_xx + L_yy)
    ### END SOLUTION


# %% [markdown]
# Each curve is the response at the centre of one disc. The crosses mark what the theory predicts:
# a trough at $\sigma = R/\sqrt2$, of depth $2/e$. On this logarithmic axis the four curves are one
# curve, shifted. The smallest disc departs a little from it: it is only a few pixels wide, and at
# large $\sigma$ the filter also sees its neighbours.

# %%
disc_sigmas = np.geomspace(1, 18, 30)


def centre_responses() -> np.ndarray:
    """The response at the centre of each of the four discs: one row for each σ."""
    return np.array([normalised_log(disc_image, s)[45, four_discs[:, 1]] for s in disc_sigmas])


compare(
    "log_signatures",
    centre_responses,
    lambda ax, centres: blob_scales.against_theory(ax, disc_sigmas, centres, four_discs[:, 2]),
)

# %% [markdown]
# Move $\sigma$, and watch each disc turn from a ring into a spot, and fade. Then switch the factor
# $\sigma^2$ off. **Is there still one threshold that would pick out all four discs?**

# %%
with needs("normalised_log"):
    disc_signatures = centre_responses()


def show_scale(axes: np.ndarray, sigma: float, response: str) -> None:
    power = 0 if response == "σ² ∇²L" else 2
    at_sigma = normalised_log(disc_image, sigma) / sigma**power
    centres = disc_signatures / disc_sigmas[:, None] ** power
    blob_scales.at_one_scale(axes, at_sigma, sigma, disc_sigmas, centres, four_discs[:, 2])


explore(
    show_scale,
    sigma=log_slider("σ", 1, 16, 4),
    response=choice("response", ["σ² ∇²L", "∇²L alone"]),
    needs=["normalised_log"],
    panels=2,
    size=(9.6, 3.0),
)

# %% [markdown]
# ### Extrema over space and scale
#
# Stack the responses for a list of scales into one array `stack[layer, row, col]`. A blob is a
# point that stands out in all three directions at once: in space, which gives its centre, and in
# scale, which gives its radius $R = \sqrt2\,\sigma$. A point has **26 neighbours**: 8 in its own
# layer, and 9 in each of the layers above and below. It is an **extremum** if it is
#
# - greater than the threshold $\tau$ and **strictly** greater than all 26 (a dark blob), or
# - less than $-\tau$ and **strictly** less than all 26 (a bright blob).
#
# Points on the outer faces of the stack lack some neighbours, and are never extrema. In the first
# layer, for example, the response might be stronger still at a smaller scale that we did not
# compute.
#
# **By hand**, in one dimension. In $(9, 1, 5, 2, 4, 4, 0, -3, 1)$ with $\tau = 2$, the extrema are
# the 5 and the $-3$. The 9 is on the border, and the two 4s tie. The 1 and the 2 beside the 5 are
# minima, but are not below $-\tau$.
#
# ### Exercise 3.6: extrema over space and scale
#
# Write `scale_space_extrema`, and then `find_blobs`, which puts the pieces together. Both may list
# their results in any order, and give an empty array if there are none. Loops are fine if you test
# the threshold first. Without loops, `ndimage.maximum_filter` gives each point the largest value
# among its neighbours, and its `footprint`, a 3 × 3 × 3 array of booleans, says which ones count.
# `np.argwhere` lists the places where an array is true.


# %% exercise="scale_space_extrema"
def scale_space_extrema(stack: np.ndarray, threshold: float) -> np.ndarray:
    """The inner points that are strict maxima above `threshold`, or strict minima below minus it.

    stack : (S, H, W).  threshold : at least 0.  Returns (N, 3) integers: (layer, row, col).

    >>> stack = np.zeros((3, 3, 7))
    >>> stack[1, 1] = [0.9, 0, -0.5, 0.05, 0, 0.4, 0.4]
    >>> scale_space_extrema(stack, 0.1)
    array([[1, 1, 2]])
    """
    ### BEGIN SOLUTION
    neighbours = np.ones((3, 3, 3), dtype=bool)
    neighbours[1, 1, 1] = False
    maxima = (stack > ndimage.maximum_filter(stack, footprint=neighbours)) & (stack > threshold)
    minima = (stack < ndimage.minimum_filter(stack, footprint=neighbours)) & (stack < -threshold)
    return np.argwhere((maxima | minima)[1:-1, 1:-1, 1:-1]) + 1
    ### END SOLUTION


def find_blobs(image: np.ndarray, sigmas: np.ndarray, threshold: float) -> np.ndarray:
    """The extrema of the normalised LoG over these scales, as discs.

    image : (H, W).  sigmas : (S,), increasing.  Returns (N, 3) floats: (row, col, radius).

    >>> disc = 1.0 * (np.hypot(*np.ogrid[-8:9, -10:9]) < 3)  # of radius 3, around (8, 10)
    >>> find_blobs(disc, np.array([1.0, 2.0, 4.0]), 0.4).round(2)
    array([[ 8.  , 10.  ,  2.83]])
    """
    ### BEGIN SOLUTION
    stack = np.array([normalised_log(image, sigma) for sigma in sigmas])
    layers, rows, cols = scale_space_extrema(stack, threshold).T
    return np.column_stack([rows, cols, np.sqrt(2) * sigmas[layers]])
    ### END SOLUTION


# %% [markdown]
# These polka dots have known radii. Neighbouring scales differ by a factor $2^{1/6}$, or 12%, so
# rounding to the nearest of them can put a radius out by 6%. Close neighbours add a little more.

# %%
dotted, true_dots = patterns.polka_dots(
    (110, 160), np.linspace(3.5, 13, 13), np.random.default_rng(1)
)
dot_sigmas = 1.6 * 2 ** (np.arange(19) / 6)

compare(
    "polka_dots",
    lambda: find_blobs(dotted, dot_sigmas, 0.2),
    lambda axes, blobs: blob_scales.found(axes, dotted, blobs, true_dots),
    needs=["normalised_log"],
    panels=2,
    size=(8.0, 6.0),
)

# %% [markdown]
# A window whose side is a fixed multiple of that radius covers the same part of the scene at any
# zoom. That is how SIFT will choose its windows.

# %% [markdown]
# You photograph the dots again from half the distance, so that each is twice as wide. What happens
# to the $\sigma$ at which a dot is found, and to the strength of its response? What would happen to
# that strength without the factor $\sigma^2$, and why does it matter to a detector?

# %% [markdown] question="why_sigma_squared" points=2
# ### BEGIN SOLUTION
# The normalised response depends only on $R/\sigma$, so the dot is found at twice the $\sigma$,
# with the same strength: $2/e$ times its contrast. Without $\sigma^2$, each of the two derivatives
# loses a factor 2 when the image is magnified, so the strength falls to a quarter. It would then
# measure size as much as contrast. A threshold that keeps large dots would let in fine noise, and
# the same dot could pass in one photograph and fail in the other.
#
# **Rubric**
#
# - (1) Says that σ doubles, and that the normalised strength stays the same.
# - (1) Says that without the factor the strength falls to a quarter, so no one threshold serves all
#   sizes.
# ### END SOLUTION
