# %% tags=["source-only"]
import numpy as np

from mvalib import compare, explore, needs, slider

# isort: split

# %% [markdown]
# ## 2. Texture and Gabor filters (65 minutes)
#
# A template cannot find grass: no two patches of it are the same. Nor will grey levels help. The
# four textures below have the same mean, the same variance and almost the same histogram. What you
# see at a glance is that their stripes differ in **spacing** and in **direction**.

# %%
from scipy import ndimage

from mvalib.plots import filter_banks, images
from mvalib.synthetic import patterns

textures, texture_labels = patterns.texture_mosaic(96, np.random.default_rng(0))
filter_banks.mosaic(textures, texture_labels)

# %% [markdown]
# ### A wave in a window
#
# Stripes are a wave, $\cos(\omega u)$, where $u = x \cos\theta + y \sin\theta$ is the distance
# along the direction $\theta$, which runs **across** the stripes. The frequency $\omega$ is in
# radians per pixel, so the stripes repeat every $2\pi/\omega$ pixels.
#
# The Fourier transform measures how much of each wave the whole image holds, but not where. To ask
# about one place, fade the wave out with a Gaussian window. That is the **Gabor kernel**:
#
# $$g(x, y) = \underbrace{\frac{1}{2\pi\sigma^2} \exp\Big(-\frac{x^2 + y^2}{2\sigma^2}\Big)}_
# {G_\sigma(x, y)} \; \exp\big(j \omega (x \cos\theta + y \sin\theta)\big), \qquad j^2 = -1 .$$
#
# The $j$ multiplies both the $x$ term and the $y$ term. Since $e^{jt} = \cos t + j \sin t$, this is
# two real filters in one. The real part is **even**, and looks like a bar. The imaginary part is
# **odd**, and looks like an edge.
#
# **By hand.** Take $\sigma = 1$, $\omega = \pi/2$, $\theta = 0$. At the centre,
# $g = 1/2\pi = 0.159$. One pixel to the right, the window is $0.159\, e^{-1/2} = 0.097$ and the
# wave is $e^{j\pi/2} = j$, so $g = 0.097j$. One pixel down, the wave is still 1, so $g = 0.097$.
#
# ### Exercise 3.3: the Gabor kernel
#
# Sample $g$ at the whole numbers $x$ and $y$ from $-h$ to $h$, where $h = \lceil 3\sigma \rceil$.
# Remember that $x$ grows with the column and $y$ with the row. Do not rescale the samples
# afterwards. In Python, $j$ is `1j`.


# %% exercise="gabor_kernel"
def gabor_kernel(sigma: float, omega: float, theta: float) -> np.ndarray:
    """The complex Gabor kernel, with g(x, y) in entry [h + y, h + x], where h = ceil(3σ).

    sigma : pixels.  omega : radians per pixel.  theta : radians.  Returns (2h + 1, 2h + 1).

    >>> gabor_kernel(1.0, np.pi / 2, 0.0)[3:5, 3:5].round(3)  # the centre is entry [3, 3] of 7 × 7
    array([[0.159+0.j   , 0.   +0.097j],
           [0.097+0.j   , 0.   +0.059j]])
    """
    ### BEGIN SOLUTION
    h = int(np.ceil(3 * sigma))
    y, x = np.mgrid[-h : h + 1, -h : h + 1]
    window = np.exp(-(x**2 + y**2) / (2 * sigma**2)) / (2 * np.pi * sigma**2)
    return window * np.exp(1j * omega * (x * np.cos(theta) + y * np.sin(theta)))
    ### END SOLUTION


# %% [markdown]
# With $\theta = 30°$ the wave travels to the right and a little downward, so the stripes lean.

# %%
compare(
    "gabor_parts",
    lambda: gabor_kernel(5.0, 0.7, np.radians(30)),
    filter_banks.even_and_odd,
    panels=2,
    size=(5.8, 5.6),
)

# %% [markdown]
# ### Which waves get through
#
# To filter is to **convolve**: $(I * g)(p) = \sum_q I(p - q)\, g(q)$, over the offsets
# $q = (x, y)$. Write the kernel's frequency as a vector, $k_0 = \omega (\cos\theta, \sin\theta)$,
# and feed in a wave $I(p) = e^{j k \cdot p}$ of any frequency $k$:
#
# $$(I * g)(p) = e^{j k \cdot p} \sum_q G_\sigma(q)\, e^{-j (k - k_0) \cdot q}
# \approx e^{j k \cdot p} \exp\Big(-\frac{\sigma^2 \lVert k - k_0 \rVert^2}{2}\Big),$$
#
# because the Fourier transform of a Gaussian of width $\sigma$ is a Gaussian of width $1/\sigma$.
# The wave comes out unchanged but for a **gain**, which is 1 at $k_0$ and falls off around it.
#
# A flat image is the wave $k = 0$, with gain $e^{-\sigma^2\omega^2/2}$. So a share of the mean
# brightness **leaks** into the even response: 61% for $\sigma\omega = 1$, and 1% for
# $\sigma\omega = 3$.
#
# The right panel shows the gain for every $k$. **Which sliders move the bright spot, and which
# changes its size? What does a sharper tuning cost you in the left panel?**


# %%
def show_tuning(axes: np.ndarray, omega: float, degrees: int, sigma: float) -> None:
    filter_banks.tuning(axes, gabor_kernel(sigma, omega, np.radians(degrees)))


explore(
    show_tuning,
    omega=slider("frequency ω", 0.2, 2.5, 1.0, step=0.1),
    degrees=slider("angle θ, in degrees", 0, 180, 30, step=5),
    sigma=slider("window σ", 1.0, 6.0, 3.0, step=0.5),
    panels=2,
    size=(7.6, 3.4),
)

# %% [markdown]
# ### Envelope and phase
#
# Real stripes of amplitude $A$ are the sum of two complex waves:
#
# $$A \cos(k_0 \cdot p + \varphi) = \tfrac{A}{2} e^{j (k_0 \cdot p + \varphi)} +
# \tfrac{A}{2} e^{-j (k_0 \cdot p + \varphi)} .$$
#
# The filter passes the first, and stops the second, which is $2\omega$ away from $k_0$. So its even
# and odd responses, the real and imaginary parts of $I * g$, are
#
# $$G_e = \tfrac{A}{2} \cos(k_0 \cdot p + \varphi), \qquad
# G_o = \tfrac{A}{2} \sin(k_0 \cdot p + \varphi) .$$
#
# Each of them alone swings through zero twice in every stripe, so neither can say "there are
# stripes here". Together they can:
#
# $$\text{envelope} = \sqrt{G_e^2 + G_o^2} = \frac{A}{2}, \qquad
# \text{phase} = \operatorname{atan2}(G_o, G_e) = k_0 \cdot p + \varphi \pmod{2\pi} .$$
#
# The envelope says **how strong** the stripes are, and the phase **where in a stripe** you stand.
# Here $\operatorname{atan2}(G_o, G_e)$ is the angle of the complex number $G_e + jG_o$, between
# $-\pi$ and $\pi$. A plain arctangent of $G_o / G_e$ would not do: it gives a bright stripe and a
# dark one the same phase.
#
# **By hand.** $G_e = -0.03$ and $G_o = 0.04$ give the envelope 0.05, so $A = 0.1$, and the phase
# 2.21. The plain $\arctan(G_o/G_e)$ is $-0.93$: half a stripe away.
#
# ### Exercise 3.4: envelope, phase and a filter bank
#
# In `envelope_and_phase`, convolve the image with the kernel. Beyond its border the image is
# **mirrored**, with the last pixel repeated: `c b a | a b c`. That is the default of
# `ndimage.convolve`, which accepts a complex kernel.
#
# One filter sees one kind of stripe, so `bank_envelopes` applies a whole **bank**. For each
# frequency $\omega$, use the $n$ angles $\theta = 0,\, \pi/n,\, \dots,\, (n - 1)\pi/n$. Half a turn
# is enough, since $\theta$ and $\theta + \pi$ describe the same stripes. Set $\sigma = \pi/\omega$:
# every kernel then holds the same number of stripes, and leaks under 1%.


# %% exercise="gabor_envelope"
def envelope_and_phase(image: np.ndarray, kernel: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The envelope and the phase of the image convolved with a Gabor kernel, borders mirrored.

    image : (H, W) floats.  Returns envelope : (H, W), and phase : (H, W), between -π and π.

    >>> image, kernel = np.array([[3.0, 4.0, 3.0]]), np.array([[1j, -1, 0]])
    >>> np.vstack(envelope_and_phase(image, kernel)).round(2)  # of -3 + 4j, -4 + 3j and -3 + 3j
    array([[5.  , 5.  , 4.24],
           [2.21, 2.5 , 2.36]])
    """
    ### BEGIN SOLUTION
    response = ndimage.convolve(image, kernel)
    even, odd = response.real, response.imag
    return np.sqrt(even**2 + odd**2), np.arctan2(odd, even)
    ### END SOLUTION


def bank_envelopes(image: np.ndarray, omegas: list[float], n: int) -> np.ndarray:
    """Entry [i, k] is the envelope for ω = omegas[i], θ = kπ/n and σ = π/ω.

    image : (H, W) floats.  Returns (len(omegas), n, H, W).

    >>> stripes = np.tile([1.0, 1.0, -1.0, -1.0], (4, 4))  # upright, with ω = π/2 and A = √2
    >>> bank_envelopes(stripes, [np.pi / 2], 2)[:, :, 2, 8].round(1)  # A/2 at θ = 0, and 0 at π/2
    array([[0.7, 0. ]])
    """
    ### BEGIN SOLUTION
    envelopes = np.empty((len(omegas), n, *image.shape))
    for i, omega in enumerate(omegas):
        for k in range(n):
            kernel = gabor_kernel(np.pi / omega, omega, k * np.pi / n)
            envelopes[i, k] = envelope_and_phase(image, kernel)[0]
    return envelopes
    ### END SOLUTION


# %% [markdown]
# These stripes have an amplitude $A$ that varies from place to place, and that we know. The even
# response swings, while the envelope follows $A/2$. It falls a little short at the peaks, since the
# window averages $A$ over a few pixels.

# %%
fading, true_amplitude = patterns.fading_stripes((48, 96), omega=1.0)
images.row({"stripes of varying amplitude": fading}, height=1.8)

compare(
    "envelope_and_phase",
    lambda: envelope_and_phase(fading, gabor_kernel(np.pi, 1.0, 0.0)),
    lambda axes, found: filter_banks.demodulated(axes, found[0], found[1], true_amplitude),
    panels=3,
    size=(9.6, 5.2),
)

# %% [markdown]
# Back to the four textures, with a bank of 2 frequencies and 4 angles. Each lights up one filter.

# %%
compare(
    "texture_bank",
    lambda: np.array(bank_envelopes(textures, [0.7, 1.4], 4))[:, :, ::2, ::2],
    lambda ax, envelopes: filter_banks.bank(ax, envelopes, [0.7, 1.4]),
    size=(9.6, 2.8),
)

# %% [markdown]
# So each pixel now has 8 features, and we are back in lab 2. Average each feature over a small
# neighbourhood, take the mean of each texture as its prototype, and give each pixel of a **new**
# mosaic the label of the nearest prototype. Guessing would get 25% right.


# %%
def label_textures(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Label the pixels of `test` by the nearest prototype. Both are (features, H, W)."""
    train, test = (ndimage.gaussian_filter(maps, 3, axes=(1, 2)) for maps in (train, test))
    prototypes = np.array([train[:, texture_labels == k].mean(axis=1) for k in range(4)])
    return np.linalg.norm(test - prototypes[:, :, None, None], axis=1).argmin(axis=0)


with needs("gabor_kernel", "gabor_envelope"):
    new_textures, _ = patterns.texture_mosaic(96, np.random.default_rng(1))
    banks = [np.concatenate(bank_envelopes(x, [0.7, 1.4], 4)) for x in (textures, new_textures)]
    by_grey = label_textures(textures[None], new_textures[None])
    filter_banks.segmentations(
        texture_labels, {"grey level": by_grey, "envelopes": label_textures(*banks)}
    )

# %% [markdown]
# Average the envelopes over a coarse grid of cells instead, and you have **Gist**, a descriptor of
# a whole scene. For photographs, `mvalib.vision.gabor` applies large banks quickly.

# %% [markdown]
# A colleague saves time by keeping only the even response $G_e$ of each filter, and averages that
# over the neighbourhood. Why will their labels be poor? Another keeps the envelope, but makes every
# $\sigma$ four times larger. What do they gain, and where will their labels go wrong?

# %% [markdown] question="why_envelope" points=2
# ### BEGIN SOLUTION
# On stripes, the even response is $(A/2)\cos(\text{phase})$: it depends on where in a stripe the
# pixel lies, and averages to about zero over a neighbourhood, whatever $A$ is. The envelope removes
# the phase before the averaging. A larger $\sigma$ narrows the pass band, whose width is
# $1/\sigma$, so closer frequencies and angles can be told apart. But each response then mixes a
# region four times wider, so the labels go wrong near the boundaries between textures, and small
# regions are lost.
#
# **Rubric**
#
# - (1) Explains that the even response oscillates with the phase, so its average is near zero.
# - (1) Says that a larger σ sharpens the tuning in frequency, and blurs the boundaries between
#   textures.
# ### END SOLUTION
