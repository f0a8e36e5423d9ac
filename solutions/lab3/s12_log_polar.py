# %% tags=["source-only"]
import numpy as np

from mvalib import compare, needs

from .s01_patches import normalise_patches

# isort: split

# %% [markdown]
# ## 12. Going further: invariance without choosing a scale (35 minutes)
#
# SIFT estimates a scale and an angle, and then undoes them. That works at blobs, but most pixels
# have no clear scale, and a wrong estimate spoils the descriptor. There is another way: find a
# quantity that does not depend on scale or angle in the first place.
#
# Here is a badge, and the same badge turned by 100°, magnified 1.5 times and relit. Their
# normalised cross-correlation does not recognise it.

# %%
from scipy import ndimage

from mvalib.plots import images
from mvalib.plots.log_polar import samples_and_spectra
from mvalib.synthetic import patterns

badges = [patterns.badge(101, np.random.default_rng(seed)) for seed in range(30)]
changed_badge = 0.7 * patterns.view(badges[0], (50, 50), 101, np.radians(100), 1.5) + 0.25
images.row({"original": badges[0], "changed": changed_badge}, height=2.6)

with needs("normalise_patches"):
    both = normalise_patches(np.array([badges[0].ravel(), changed_badge.ravel()]))
    print(f"ρ = {np.mean(both[0] * both[1]):.2f}")

# %% [markdown]
# ### Turning and zooming become shifts
#
# Describe a pixel by its distance $r$ from a centre $(y_0, x_0)$ and its angle $\theta$:
#
# $$y = y_0 + r \sin\theta, \qquad x = x_0 + r \cos\theta .$$
#
# Turning the image by $\alpha$ adds $\alpha$ to $\theta$. Magnifying it by $z$ multiplies $r$ by
# $z$, which adds $\log z$ to $\log r$. So on a grid that is regular in $(\log r, \theta)$, both
# changes only **shift** the array of samples.
#
# ### A shift changes only the Fourier phase
#
# The discrete Fourier transform of $n$ samples is $F_k = \sum_m f_m e^{-2\pi j k m/n}$, where
# $j^2 = -1$. Shift the samples round by $d$ places, $g_m = f_{m-d}$, and substitute $m' = m - d$:
#
# $$G_k = \sum_{m'} f_{m'}\, e^{-2\pi j k (m' + d)/n} = e^{-2\pi j k d/n} F_k .$$
#
# The factor has modulus 1, so $|G_k| = |F_k|$. The same holds along each axis of an array.
#
# **By hand.** $(1, -1, 0, 0)$ has the transform $(0,\, 1 + j,\, 2,\, 1 - j)$. Its shift
# $(0, 1, -1, 0)$ has $(0,\, 1 - j,\, -2,\, 1 + j)$. Both have the moduli
# $(0, \sqrt2, 2, \sqrt2)$.
#
# There is a catch. The angle really does wrap round, but $\log r$ does not: a zoom pushes rings out
# at one end, and brings new ones in at the other. That does no harm if those rings hold zeros. So
# we subtract from each ring its own mean, which makes a plain ring zero and also removes the offset
# $b$ of the light. Dividing by the norm at the end removes the gain $a$.
#
# ### Exercise 3.17: the log-polar Fourier descriptor
#
# In `log_polar`, row $i$ is the ring of radius $r_i$. The radii go from `r_min` to `r_max`, both
# included, **by equal factors**. Column $k$ is the angle $\theta_k = 2\pi k / n$, for $n$ angles.
# The samples fall between pixels, and all lie inside the image. Interpolate them bilinearly, as
# `ndimage.map_coordinates(image, [rows, cols], order=1)` does.
#
# In `fourier_descriptor`, subtract each ring's mean, take the moduli of `np.fft.fft2`, in the order
# that it gives them, and divide by their Euclidean norm, the root of the sum of all their squares.
# If that norm is below $10^{-8}$, return zeros.


# %% exercise="log_polar"
def log_polar(
    image: np.ndarray, centre: tuple[float, float], r_min: float, r_max: float, shape: tuple
) -> np.ndarray:
    """Sample the image on rings around `centre`, which is (row, col).

    image : (H, W).  shape : (number of rings, number of angles).  Returns an array of that shape.

    >>> rows = np.indices((11, 11))[0] * 1.0  # each pixel holds its own row
    >>> log_polar(rows, (5, 5), 1, 4, (3, 4)).round(6)
    array([[5., 6., 5., 4.],
           [5., 7., 5., 3.],
           [5., 9., 5., 1.]])
    """
    ### BEGIN SOLUTION
    r = np.geomspace(r_min, r_max, shape[0])[:, None]
    theta = 2 * np.pi * np.arange(shape[1]) / shape[1]
    where = [centre[0] + r * np.sin(theta), centre[1] + r * np.cos(theta)]
    return ndimage.map_coordinates(image, where, order=1)
    ### END SOLUTION


def fourier_descriptor(samples: np.ndarray) -> np.ndarray:
    """The Fourier moduli of the samples, each ring less its mean, scaled to norm 1 (or zeros).

    samples : (rings, angles).  Returns an array of the same shape.

    >>> fourier_descriptor(np.array([[4.0, 2, 3, 3]])).round(3)
    array([[0.   , 0.5  , 0.707, 0.5  ]])
    """
    ### BEGIN SOLUTION
    centred = samples - samples.mean(axis=1, keepdims=True)
    moduli = np.abs(np.fft.fft2(centred))
    norm = np.linalg.norm(moduli)
    return np.zeros(samples.shape) if norm < 1e-8 else moduli / norm
    ### END SOLUTION


# %% [markdown]
# The samples of the changed badge are those of the original, moved right by the turn and down by
# the zoom. The descriptors, of which the picture shows the low frequencies, look the same.


# %%
def describe_badge(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    samples = log_polar(image, (50, 50), 1.5, 49, (40, 48))
    return samples, fourier_descriptor(samples)


compare(
    "log_polar_spectra",
    lambda: [describe_badge(badges[0]), describe_badge(changed_badge)],
    samples_and_spectra,
    panels=4,
    size=(9.6, 5.4),
)

# %% [markdown]
# Now measure it. Each of 30 badges is changed, and then matched to the original whose descriptor is
# nearest. Descriptors have norm 1 and no negative entry, so they are at most $\sqrt2$ apart.

# %%
with needs("log_polar"):
    known = np.array([describe_badge(badge)[1] for badge in badges])
    for change, centre, degrees, zoom in [
        ("turned 100°", (50, 50), 100, 1.0),
        ("turned 100°, zoomed 0.6", (50, 50), 100, 0.6),
        ("turned 100°, zoomed 1.5", (50, 50), 100, 1.5),
        ("turned 100°, zoomed 4", (50, 50), 100, 4.0),
        ("moved by 5 pixels", (53, 54), 0, 1.0),
    ]:
        views = [patterns.view(badge, centre, 101, np.radians(degrees), zoom) for badge in badges]
        seen = np.array([describe_badge(0.7 * view + 0.25)[1] for view in views])
        gaps = np.linalg.norm(seen[:, None] - known, axis=(2, 3))
        right = np.sum(gaps.argmin(axis=1) == np.arange(30))
        print(f"{change:24} distance to the original {gaps.diagonal().mean():.3f}, {right} of 30")

# %% [markdown]
# The invariance is almost exact until the zoom pushes spots past the outer ring. But the descriptor
# is not invariant to a shift of the image: it needs the right centre. **What else did we throw
# away?** Think of two different badges whose samples differ only in their Fourier phases.
