# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np
from scipy import ndimage

from mvalib import compare, needs
from mvalib.plots import blob_scales
from mvalib.synthetic import patterns

from .s03_blobs import normalised_log, scale_space_extrema

# %% [markdown]
# ## 4. Keypoints worth keeping (40 minutes)
#
# To match two photographs we need **keypoints**: places that a detector finds again in both. Here
# are eight dots and two wires, with some sensor noise, and every extremum of their normalised LoG.
# Most are of no use. This section follows David Lowe's SIFT detector (2004), which finds the
# extrema more cheaply, and then discards the unreliable ones.

# %%
wired, _ = patterns.dots_and_wires(np.random.default_rng(0))
key_sigmas = 1.2 * 2 ** (np.arange(9) / 3)

with needs("normalised_log", "scale_space_extrema"):
    wired_stack = np.array([normalised_log(wired, sigma) for sigma in key_sigmas])
    blob_scales.sieve(plt.gca(), wired, {"extrema": scale_space_extrema(wired_stack, 0)})
    plt.show()

# %% [markdown]
# ### A difference of Gaussians
#
# The heat equation, $\partial L/\partial\sigma = \sigma \nabla^2 L$, can be written
#
# $$\frac{\partial L}{\partial \ln\sigma} = \sigma^2 \nabla^2 L .$$
#
# So the normalised LoG is the rate at which the image changes as we blur it, and a difference can
# stand in for that derivative. From $\sigma$ to $k\sigma$, $\ln\sigma$ grows by $\ln k$, and the
# midpoint is at $s = \sigma\sqrt k$. The **difference of Gaussians**, or DoG, is
#
# $$D = L_{k\sigma} - L_\sigma \approx \ln k \cdot s^2 \nabla^2 L_s .$$
#
# So the DoG is already scale-normalised: you need not multiply it by $s^2$. The usual formula,
# $(k - 1)\,\sigma^2 \nabla^2 L_\sigma$, is a rougher form of this one: you will measure both.
#
# The blurs are cheap too, since each can start from the one before, with a smaller kernel. A blur
# moves each bit of light by a random step, and the **variances** of independent steps add. So
# blurring by $a$ and then by $b$ is one blur by $\sqrt{a^2 + b^2}$. To go from $\sigma = 3$ to
# $\sigma = 5$, blur by 4, not by 2.
#
# ### Two tests
#
# **Contrast.** Noise, and the faint halo that the filter draws around each shape, make many
# extrema, but weak ones. Keep a point only if $|D| > \tau$.
#
# **Curvature.** Along a wire, $D$ is a long valley. It is deep, but noise decides where its lowest
# point lies. The **Hessian** of $D$, its second derivatives in space, tells a valley from a pit:
#
# $$H = \begin{pmatrix} D_{yy} & D_{xy} \\ D_{xy} & D_{xx} \end{pmatrix}.$$
#
# Its eigenvalues $\alpha$ and $\beta$ are the curvatures along its two principal directions. In a
# pit they are alike, and in a valley one is near zero. Say $|\alpha| \ge |\beta|$, and let
# $q = \alpha/\beta$. We want $1 \le q < r$, for some limit $r$. The trace of $H$ is
# $\alpha + \beta$ and its determinant is $\alpha\beta$, so we need not find the eigenvalues:
#
# $$\frac{(\operatorname{tr} H)^2}{\det H} = \frac{(\alpha + \beta)^2}{\alpha\beta}
# = \frac{(q + 1)^2}{q},$$
#
# which grows with $q$ from $q = 1$ on. If $\det H \le 0$, the surface is a saddle, or is flat in
# one direction. So keep a point only if
#
# $$\det H > 0 \quad\text{and}\quad \frac{(\operatorname{tr} H)^2}{\det H} < \frac{(r + 1)^2}{r} .$$
#
# **By hand.** Lowe takes $r = 10$, so the limit is 12.1. With $D_{yy} = D_{xx} = 5$ and
# $D_{xy} = 3$, the ratio is $100/16 = 6.25$: keep. With $D_{xy} = 4.5$ it is $100/4.75 = 21$, a
# diagonal valley: reject. With $D_{xy} = 6$ it is $-9.1$, which is below the limit, but this is a
# saddle: reject.
#
# ### Exercise 3.7: DoG, and the contrast and curvature tests
#
# Write the two functions. Blur with `ndimage.gaussian_filter` and its defaults, and take the image
# itself to be unblurred. Blurring step by step and blurring the image afresh both pass.


# %% exercise="dog_keypoints"
def difference_of_gaussians(image: np.ndarray, sigmas: np.ndarray) -> np.ndarray:
    """Layer i is the image blurred at sigmas[i + 1], minus the image blurred at sigmas[i].

    image : (H, W) floats.  sigmas : (S,), increasing.  Returns (S - 1, H, W).

    >>> dot = np.pad([[100.0]], 8)  # blurred at σ, its centre is 100/(2πσ²): 15.9, 4.0 and 1.8
    >>> difference_of_gaussians(dot, np.array([1.0, 2.0, 3.0]))[:, 8, 8].round(1)
    array([-11.9,  -2.2])
    """
    ### BEGIN SOLUTION
    blurs = [ndimage.gaussian_filter(image, sigmas[0])]
    for before, after in zip(sigmas[:-1], sigmas[1:], strict=True):
        blurs.append(ndimage.gaussian_filter(blurs[-1], np.sqrt(after**2 - before**2)))
    return np.diff(blurs, axis=0)
    ### END SOLUTION


def stable_points(values: np.ndarray, H: np.ndarray, threshold: float, r: float) -> np.ndarray:
    """Which points pass both the contrast test and the curvature test. All are strict.

    values : (N,), D at each point.  H : (N, 2, 2), its Hessian there.  Returns (N,) booleans.

    >>> H = np.array([[[5, xy], [xy, 5]] for xy in (3, 4.5, 6, 3)])
    >>> stable_points(np.array([-0.2, -0.2, -0.2, -0.01]), H, 0.03, 10)
    array([ True, False, False, False])
    """
    ### BEGIN SOLUTION
    trace = H[:, 0, 0] + H[:, 1, 1]
    det = H[:, 0, 0] * H[:, 1, 1] - H[:, 0, 1] ** 2
    # Multiplied out, the test divides by nothing, and it fails by itself where det <= 0.
    is_round = r * trace**2 < (r + 1) ** 2 * det
    return (np.abs(values) > threshold) & is_round
    ### END SOLUTION


# %% [markdown]
# First, how good is the approximation? Filtering a single bright pixel shows a filter's own kernel.
# Here $\sigma = 4$ and $k = \sqrt2$.


# %%
def dog_and_log_kernels(sigma: float = 4.0, k: float = 2**0.5) -> dict[str, np.ndarray]:
    pixel = np.pad([[1.0]], 30)
    dog = difference_of_gaussians(pixel, np.array([sigma, k * sigma]))[0]
    kernels = {"DoG": dog[30]}
    for name, log in [
        ("ln k, at σ√k", np.log(k) * normalised_log(pixel, sigma * np.sqrt(k))),
        ("k − 1, at σ", (k - 1) * normalised_log(pixel, sigma)),
    ]:
        kernels[f"{name}:\n{np.linalg.norm(log - dog) / np.linalg.norm(dog):.0%} off"] = log[30]
    return kernels


compare("dog_kernel", dog_and_log_kernels, blob_scales.profiles, needs=["normalised_log"])

# %% [markdown]
# Now the whole detector. The Hessians come from differences between neighbouring pixels. The
# contrast test should remove the weak points, and the curvature test those on the wires.


# %%
def hessians(D: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The (N, 2, 2) Hessians in space of the stack D, at inner points (layer, row, col)."""
    s, y, x = points.T
    yy = D[s, y + 1, x] - 2 * D[s, y, x] + D[s, y - 1, x]
    xx = D[s, y, x + 1] - 2 * D[s, y, x] + D[s, y, x - 1]
    xy = (D[s, y + 1, x + 1] - D[s, y + 1, x - 1] - D[s, y - 1, x + 1] + D[s, y - 1, x - 1]) / 4
    return np.array([[yy, xy], [xy, xx]]).transpose(2, 0, 1)


def sieve_keypoints(image: np.ndarray, threshold: float = 0.04) -> dict[str, np.ndarray]:
    """All the extrema of the DoG, sorted by their fate."""
    D = np.array(difference_of_gaussians(image, key_sigmas))
    points = np.array(scale_space_extrema(D, 0), dtype=int)
    values = D[tuple(points.T)]
    kept = np.array(stable_points(values, hessians(D, points), threshold, 10), dtype=bool)
    faint = np.abs(values) <= threshold
    return {"faint": points[faint], "elongated": points[~faint & ~kept], "kept": points[kept]}


compare(
    "keypoint_sieve",
    lambda: sieve_keypoints(wired),
    lambda ax, groups: blob_scales.sieve(ax, wired, groups),
    needs=["scale_space_extrema", "dog_keypoints"],
)

# %% [markdown]
# Were the right ones kept? Photograph the same scene again, with other noise, and count the points
# of each group that come back within 1.5 pixels.

# %%
with needs("scale_space_extrema", "dog_keypoints"):
    second_shot = sieve_keypoints(patterns.dots_and_wires(np.random.default_rng(1))[0])
    for fate, group in sieve_keypoints(wired).items():
        apart = np.linalg.norm(group[:, None, 1:] - second_shot[fate][:, 1:], axis=2)
        print(f"{fate:9}  {np.any(apart < 1.5, axis=1).sum():3} of {len(group):3} are found again")

# %% [markdown]
# **Something to think about.** Under the light $aI + b$, which of the two tests can change its
# verdict on a point, and which cannot?
#
# For photographs, `log_blobs` and `dog_blobs` in `mvalib.vision.blobs` do the work of these two
# sections quickly. Unlike yours, they keep one of two neighbouring extrema that are equal, and can
# also find extrema on the outer faces of the stack.
#
# You can now say **where** to look, and **how large** a window to take. It remains to describe what
# the window holds. This is a good place for a break.
