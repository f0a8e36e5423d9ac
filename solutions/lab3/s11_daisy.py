# %% tags=["source-only"]
import numpy as np
from scipy.ndimage import gaussian_filter

from mvalib import compare, needs
from mvalib.plots import descriptors
from mvalib.synthetic.scenes import View

from .s05_hog import measure_changes, other_views, plain_view
from .s06_sift import sift_descriptors

# %% [markdown]
# ## 11. Going further: DAISY, a descriptor at every pixel (45 minutes)
#
# Stereo needs a match for every pixel, not for a few keypoints. SIFT at every pixel would be
# wasteful: two neighbours add up nearly the same votes, each from scratch. **DAISY** (Tola, Lepetit
# and Fua, 2010) notices that a weighted sum of votes around a pixel, for all pixels at once, is a
# *blur*. So it blurs first, and a descriptor is then only a matter of looking values up.
#
# **1. One map of votes for each direction.** Take forward differences,
# $g_y[i, j] = I[i+1, j] - I[i, j]$ and $g_x[i, j] = I[i, j+1] - I[i, j]$, which are 0 in the last
# row and the last column respectively. With their magnitude $m$ and signed angle $\theta$, map $k$
# of $B$ is
#
# $$G_k = m \, e^{\kappa \cos(\theta - \theta_k)}, \qquad \theta_k = \frac{2\pi k}{B} - \pi, \qquad
# \kappa = \frac B\pi .$$
#
# This is a smooth way to share a vote among the bins, the one that scikit-image uses.
#
# **2. Blur them, once for each ring.** The descriptor reads the maps at a centre and at points on
# rings around it, which look like a flower and its petals. Ring $r = 1, \dots, R$ has the radius
# $\rho = \text{radius} \cdot r / R$, and reads the maps blurred by $\sigma = \rho / 2$. A small
# turn moves the outer petals furthest, so they get the widest blur.
#
# **3. Look up.** Petal $p = 0, \dots, P - 1$ of a ring lies at the offset
# $(\rho \sin\varphi, \rho \cos\varphi)$ in (row, col), with $\varphi = 2\pi p / P$, rounded to the
# nearest pixel. The $B$ blurred values there are its histogram. The centre has one too, with the
# blur of ring 1. Divide each histogram $h$ by its own $\sqrt{\lVert h \rVert^2 + \varepsilon^2}$,
# with $\varepsilon = 10^{-10}$, and lay them end to end: the centre, then ring by ring, petal by
# petal.
#
# **By hand.** With radius 6, 2 rings and 4 petals, ring 1 has $\sigma = 1.5$ and the offsets
# $(0, 3), (3, 0), (0, -3), (-3, 0)$. Ring 2 has $\sigma = 3$ and offsets twice as long. With 8 bins
# the descriptor has $(1 + 2 \cdot 4) \cdot 8 = 72$ numbers.
#
# ### Exercise 3.16: DAISY
#
# Describe the pixels $(\text{radius} + i \cdot \text{step},\ \text{radius} + j \cdot \text{step})$
# whose whole flower lies in the image: the last row that can be described is rows − 1 − radius.
# Blur with `gaussian_filter` and its default border, and take care not to blur one map into the
# next. Loop over rings and petals, and let a slice do all the pixels. Beware that a slice that ends
# at `-0` is empty.


# %% exercise="dense_daisy"
def daisy_maps(image: np.ndarray, bins: int) -> np.ndarray:
    """The votes of each pixel for each direction, before any blur.

    image : (rows, cols) floats.  Returns (rows, cols, bins).

    >>> daisy_maps(np.array([[0.0, 1.0]]), 4)[0, 0].round(2)
    array([0.28, 1.  , 3.57, 1.  ])
    """
    ### BEGIN SOLUTION
    gy = np.diff(image, axis=0, append=image[-1:])[:, :, None]
    gx = np.diff(image, axis=1, append=image[:, -1:])[:, :, None]
    directions = 2 * np.pi * np.arange(bins) / bins - np.pi
    return np.hypot(gy, gx) * np.exp(bins / np.pi * np.cos(np.arctan2(gy, gx) - directions))
    ### END SOLUTION


def dense_daisy(
    image: np.ndarray, step: int, radius: int, rings: int, petals: int, bins: int
) -> np.ndarray:
    """A descriptor every `step` pixels.

    image : (rows, cols) floats, with room for at least one flower.
    Returns (described rows, described columns, (1 + rings * petals) * bins).

    >>> ramp = np.indices((3, 4))[1] * 1.0  # gradients point right, so each histogram is the same
    >>> dense_daisy(ramp, 1, 1, 1, 2, 2).round(2)  # (exp(-κ), exp(κ)) at length 1, for κ = 2/π
    array([[[0.27, 0.96, 0.27, 0.96, 0.27, 0.96],
            [0.27, 0.96, 0.27, 0.96, 0.27, 0.96]]])
    """
    ### BEGIN SOLUTION
    maps, histograms = daisy_maps(image, bins), []
    bottom, right = image.shape[0] - radius, image.shape[1] - radius
    phi = 2 * np.pi * np.arange(petals) / petals
    for ring in range(1, rings + 1):
        rho = radius * ring / rings
        blurred = gaussian_filter(maps, rho / 2, axes=(0, 1))
        offsets = np.rint(rho * np.c_[np.sin(phi), np.cos(phi)]).astype(int).tolist()
        for i, j in [(0, 0), *offsets] if ring == 1 else offsets:
            h = blurred[radius + i : bottom + i : step, radius + j : right + j : step]
            histograms.append(h / np.sqrt((h**2).sum(axis=2, keepdims=True) + 1e-10**2))
    return np.concatenate(histograms, axis=2)
    ### END SOLUTION


# %% [markdown]
# Take the flower at one point of the collage, and hold it against every flower of the view with
# shadows. The map of distances is darkest at the right place, which is circled. The paler bands
# run along the edges of the shadows.


# %%
def flowers(image: np.ndarray) -> np.ndarray:
    """Entry [i, j] describes the pixel (16 + 2i, 16 + 2j)."""
    return dense_daisy(image, step=2, radius=16, rings=2, petals=8, bins=8)


def daisy_distances() -> np.ndarray:
    query = flowers(plain_view.image)[33, 38]
    return np.linalg.norm(flowers(other_views["shadows"].image) - query, axis=2)


compare(
    "daisy_distances",
    daisy_distances,
    lambda axes, found: descriptors.daisy_search(axes, plain_view.image, (82, 92), found),
    panels=2,
    size=(6.4, 6.4),
)

# %% [markdown]
# On the test bench, DAISY behaves like SIFT in a fixed frame: a gain does nothing, a shift does
# little, and a turn defeats it. That suits two cameras side by side. What it gains is speed:
# compare the times for one descriptor.

# %%
import time


def daisy_descriptors(view: View) -> np.ndarray:
    i, j = np.rint((view.points - 16) / 2).astype(int).T
    return flowers(view.image)[i, j]


with needs("dense_daisy", "orientation_histograms", "sift_descriptor"):
    descriptors.changes({"DAISY": measure_changes(daisy_descriptors)})
    for name, describe in (
        ("SIFT", lambda: sift_descriptors(plain_view, False, False)),
        ("DAISY", lambda: flowers(plain_view.image)),
    ):
        started = time.perf_counter()
        count = describe()[..., 0].size
        each = (time.perf_counter() - started) / count
        print(f"{name:5} {count:5} descriptors, {1e6 * each:4.0f} µs each")
