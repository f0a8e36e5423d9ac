# %% tags=["source-only"]
import numpy as np

from mvalib import compare, explore, needs, slider

# isort: split

# %% [markdown]
# ## 1. Finding the same patch (50 minutes)
#
# Here are two photographs of one collage. The second was taken under another light: its left side
# is in shadow, and its right side in glare. We cut a **template** $f$ out of the first. Where is it
# in the second?
#
# The obvious plan is to slide $f$ over the image, and keep the window $I$ with the smallest sum of
# squared differences, $\lVert I - f \rVert^2$. Or keep the one with the largest **correlation**
# $\langle I, f \rangle$, the sum of the products of their pixels. Both plans fail.

# %%
from mvalib.plots import template_search
from mvalib.synthetic import patterns

first_photo = patterns.collage((72, 108), 160, 13, np.random.default_rng(4))
second_photo = patterns.half_in_shadow(first_photo, np.random.default_rng(0))
cut_out = first_photo[45:60, 11:30]  # 15 × 19 pixels, centred on (52, 20)

template_search.naive_searches(first_photo, second_photo, cut_out, centre=(52, 20))

# %% [markdown]
# ### What light does to a patch
#
# Correlation goes for the brightest place, whatever is there. The squared difference goes for a
# place that is as bright as the template. Both measure the light more than the pattern.
#
# Over a small patch, a change of light is close to $I \mapsto aI + b$, with a gain $a > 0$ and an
# offset $b$. Write the patch as a vector of $K$ pixels, with mean and standard deviation
#
# $$\mu = \frac1K \sum_k I_k, \qquad s = \sqrt{\frac1K \sum_k (I_k - \mu)^2} .$$
#
# The change of light turns $\mu$ into $a\mu + b$, and $s$ into $as$. So the **normalised patch**
# $\hat I = (I - \mu)/s$ turns into
#
# $$\frac{(aI + b) - (a\mu + b)}{as} = \frac{I - \mu}{s} = \hat I .$$
#
# It does not change: it is **invariant**. Subtracting removed $b$, and dividing removed $a$.
#
# **By hand.** The patch $(0.1, 0.1, 0.5, 0.5)$ has $\mu = 0.3$ and $s = 0.2$, so
# $\hat I = (-1, -1, 1, 1)$. With $a = 0.5$ and $b = 0.6$ it becomes $(0.65, 0.65, 0.85, 0.85)$,
# with $\mu = 0.75$ and $s = 0.1$, and $\hat I$ is the same.
#
# ### Exercise 3.1: patch normalisation
#
# Normalise each row of a matrix of flattened patches by its own $\mu$ and $s$. The options `axis`
# and `keepdims` of numpy's reductions will spare you a loop.
#
# A flat patch has no pattern, and $s = 0$: return zeros for it. Rounding may leave it with
# $s = 10^{-17}$, so call a patch **flat when $s < 10^{-8}$**. Divide every other patch by exactly
# $s$, with nothing added to it.


# %% exercise="normalise_patches"
def normalise_patches(X: np.ndarray) -> np.ndarray:
    """Give each patch mean 0 and variance 1. A flat patch (s < 1e-8) becomes zeros.

    X : (N, K) floats, one flattened patch in each row.  Returns (N, K).

    >>> normalise_patches(np.array([[0.1, 0.1, 0.5, 0.5], [0.5, 0.5, 0.5, 0.5]]))
    array([[-1., -1.,  1.,  1.],
           [ 0.,  0.,  0.,  0.]])
    """
    ### BEGIN SOLUTION
    centred = X - X.mean(axis=1, keepdims=True)
    s = X.std(axis=1, keepdims=True)
    return centred / np.where(s < 1e-8, np.inf, s)
    ### END SOLUTION


# %% [markdown]
# The top row below is the template under four lights, and then a bare wall with a trace of sensor
# noise. The first four come out identical. The fifth shows the price: normalisation cannot tell a
# faint pattern from faint noise, and raises both to full contrast.

# %%
bare_wall = np.random.default_rng(0).normal(0.6, 0.002, cut_out.shape)
lights = [(1, 0), (0.3, 0), (0.3, 0.7), (1.2, -0.1)]
five_patches = np.array([*(a * cut_out + b for a, b in lights), bare_wall])

compare(
    "normalised_patches",
    lambda: normalise_patches(five_patches.reshape(5, -1)).reshape(five_patches.shape),
    lambda ax, normalised: template_search.before_and_after(ax, five_patches, normalised),
    size=(9.6, 2.2),
)

# %% [markdown]
# A real sensor also clips: it records nothing below 0 or above 1. Each title below gives the root
# mean square difference from the original. **Find two ways to move $a$ and $b$ so that the
# normalised patch does change.** Which assumption of the derivation does each one break?


# %%
def show_relit(axes: np.ndarray, a: float, b: float) -> None:
    pair = np.array([cut_out, np.clip(a * cut_out + b, 0, 1)])
    template_search.relit(axes, pair, normalise_patches(pair.reshape(2, -1)).reshape(pair.shape))


explore(
    show_relit,
    a=slider("gain a", -1.0, 3.0, 0.4, step=0.1),
    b=slider("offset b", -1.0, 1.0, 0.5, step=0.05),
    panels=3,
    size=(9.0, 2.8),
)

# %% [markdown]
# ### Normalised cross-correlation
#
# The two plans that failed are related. Expand the square:
#
# $$\lVert I - f \rVert^2 = \lVert I \rVert^2 + \lVert f \rVert^2 - 2 \langle I, f \rangle .$$
#
# If $\lVert I \rVert^2$ were a constant, the two plans would choose the same window. But on raw
# pixels it changes from window to window. After normalisation it really is constant:
# $\lVert \hat I \rVert^2 = K$, and the same for $\hat f$. So
#
# $$\lVert \hat I - \hat f \rVert^2 = 2K (1 - \rho), \qquad
# \rho = \frac1K \langle \hat I, \hat f \rangle ,$$
#
# and the nearest window is the one with the largest $\rho$, the **normalised cross-correlation**.
# It is the cosine of the angle between $\hat I$ and $\hat f$: 1 for the same pattern under any
# light, $-1$ for its negative, and near 0 for an unrelated one.
#
# **By hand.** Slide $f = (0, 1, 2)$ along the row $(5, 7, 9, 7, 5)$. The window $(5, 7, 9)$ is
# $2f + 5$, so $\rho = 1$. The window $(7, 9, 7)$ has equal ends, while $\hat f$ has opposite ends
# and 0 in the middle, so $\rho = 0$. The window $(9, 7, 5)$ is $9 - 2f$, so $\rho = -1$.
#
# ### Exercise 3.2: find the same patch
#
# Write `ncc_map`, which gives $\rho$ for each window that lies **wholly inside** the image. Entry
# `[r, c]` is for the window whose **top left** pixel is `(r, c)`. The template is not flipped.
# Where the window or the template is flat, $\rho = 0$, as your `normalise_patches` implies.
#
# `normalise_patches` takes a matrix, so a single patch goes in as one row, of shape `(1, K)`. Two
# loops over the windows pass the check, but make the last cell of this section slow. Faster is
# `sliding_window_view(image, (h, w))`, whose entry `[r, c]` is that window: reshape it to one
# window in each row, and you can normalise them all at once.
#
# Then write `find_patch`, which gives the **centre** pixel of the best window. You may assume that
# there is no tie. `np.unravel_index` turns the result of `argmax` into a row and a column.

# %%
from numpy.lib.stride_tricks import sliding_window_view


# %% exercise="cross_correlation"
def ncc_map(image: np.ndarray, template: np.ndarray) -> np.ndarray:
    """The normalised cross-correlation of the template with each window inside the image.

    image : (H, W).  template : (h, w), no larger.  Returns (H - h + 1, W - w + 1).

    >>> ncc_map(np.array([[5.0, 7, 9, 7, 5]]), np.array([[0.0, 1, 2]])).round(6) + 0
    array([[ 1.,  0., -1.]])
    """
    ### BEGIN SOLUTION
    windows = sliding_window_view(image, template.shape)
    I_hat = normalise_patches(windows.reshape(-1, template.size))
    f_hat = normalise_patches(template.reshape(1, -1))[0]
    return (I_hat @ f_hat / template.size).reshape(windows.shape[:2])
    ### END SOLUTION


def find_patch(image: np.ndarray, template: np.ndarray) -> tuple[int, int]:
    """The (row, col) of the centre of the window with the largest ρ.

    image : (H, W).  template : (h, w), with h and w odd.

    >>> print(*find_patch(np.array([[5.0, 7, 9, 7, 5]]), np.array([[0.0, 1, 2]])))
    0 1
    """
    ### BEGIN SOLUTION
    rho = ncc_map(image, template)
    top, left = np.unravel_index(rho.argmax(), rho.shape)
    h, w = template.shape
    return int(top + h // 2), int(left + w // 2)
    ### END SOLUTION


# %% [markdown]
# The highest peak of $\rho$ is now at the true place, $(52, 20)$, deep in the shadow.

# %%
compare(
    "patch_found",
    lambda: (ncc_map(second_photo, cut_out), find_patch(second_photo, cut_out)),
    lambda axes, found: template_search.search(axes, second_photo, cut_out.shape, *found),
    panels=2,
    size=(7.5, 5.8),
)

# %% [markdown]
# One success could be luck. So cut out 12 templates, and search for each of them. Then turn the
# camera, or zoom in, before cutting them out. **Which changes does $\rho$ survive?** The rest of
# this lab is about the others.

# %%
with needs("normalise_patches", "cross_correlation"):
    for degrees, zoom in [(0, 1.0), (10, 1.0), (40, 1.0), (0, 1.6)]:
        hits = 0
        for centre in [(r, c) for r in (18, 36, 54) for c in (18, 42, 66, 90)]:
            view = patterns.view(first_photo, centre, 15, np.radians(degrees), zoom)
            hits += int(np.hypot(*np.subtract(find_patch(second_photo, view), centre)) <= 2)
        print(f"relit, turned {degrees:2}°, zoomed {zoom}: {hits:2} of 12 found within 2 pixels")
