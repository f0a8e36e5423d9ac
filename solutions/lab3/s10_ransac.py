# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs
from mvalib.plots import matches as match_plots

from .s07_matching import MATCHER, left_view, matched_points, right_view, true_warp

# %% [markdown]
# ## 10. Going further: homographies and RANSAC (60 minutes)
#
# Two photographs of a flat scene, or of any scene from one spot, are related by a **homography**:
# a $3 \times 3$ matrix $H$ that sends the point $(r, c)$ of the first to $(r', c')$ of the second:
#
# $$\begin{pmatrix} u \\ v \\ w \end{pmatrix} = H \begin{pmatrix} r \\ c \\ 1 \end{pmatrix},
# \qquad (r', c') = \left(\frac uw, \frac vw\right).$$
#
# It covers shifts, rotations and zooms, and the division adds perspective. Every multiple of $H$
# is the same map, so we fix its last entry at 1, which leaves 8 unknowns.
#
# **By hand.** With the rows $(2, 0, 1)$, $(0, 2, 0)$ and $(0, 1, 1)$, the point $(3, 1)$ gives
# $(u, v, w) = (7, 2, 2)$, and so goes to $(3.5, 1)$.
#
# ### Fitting it is least squares
#
# Call the entries $h_1, \dots, h_8, 1$, row by row. Multiply $r' = u / w$ and $c' = v / w$ by
# $w = h_7 r + h_8 c + 1$, and each match gives two equations that are linear in them:
#
# $$h_1 r + h_2 c + h_3 - h_7\, r r' - h_8\, c r' = r',$$
#
# $$h_4 r + h_5 c + h_6 - h_7\, r c' - h_8\, c c' = c'.$$
#
# Four matches give 8 equations, and determine $H$ if no three of them lie on a line. With more,
# stack the $2N$ equations as $A h = b$ and solve by least squares, as in lab 1.
#
# ### One bad match is enough
#
# Least squares trusts every equation, and a match that is 200 pixels off weighs as much as 40,000
# that are off by one. **RANSAC** (random sample consensus; Fischler and Bolles, 1981) fits to as
# few matches as it can, in the hope that they are all good:
#
# 1. Draw 4 matches at random, and fit $H$ to them.
# 2. Find its **inliers**: the matches that $H$ sends to less than `threshold` pixels from their
#    partner in the second image.
# 3. Repeat, and keep the largest set of inliers. Wrong matches are each wrong in their own way, so
#    only the right $H$ can gather many.
# 4. Fit $H$ again to all of that set, so that their noise averages out.
#
# If a share $q$ of the matches is good, a sample is all good with probability $q^4$, and $T$
# samples all fail with probability $(1 - q^4)^T$. To bring that under 1 in 1,000 takes
# $T \ge \ln 0.001 / \ln(1 - q^4)$: 108 trials for $q = 0.5$, and 850 for $q = 0.3$.
#
# Step 1's draw is written for you. It drops two kinds of sample that are not worth a fit. Three
# points on a line, or a point drawn twice, do not determine $H$. And a photograph never mirrors a
# triangle, so a sample in which one is mirrored holds a wrong match.


# %%
def draw_samples(P: np.ndarray, Q: np.ndarray, trials: int, rng: np.random.Generator) -> np.ndarray:
    """Draw `trials` samples of 4 matches. Returns the indices of the usable ones, (usable, 4)."""
    samples = rng.integers(len(P), size=(trials, 4))
    areas = []
    for points in (P, Q):
        z = points @ [1, 1j]
        a, b, c = z[samples.T][[[0, 0, 0, 1], [1, 1, 2, 2], [2, 3, 3, 3]]]  # all four triangles
        area = ((b - a).conj() * (c - a)).imag  # its sign says which way round the corners go
        areas.append(np.sign(area) * (np.abs(area) > 0.02 * z.var()))
    return samples[(areas[0] * areas[1] > 0).all(axis=0)]


# %% [markdown]
# ### Exercise 3.15: homography and RANSAC
#
# Write the three functions. In `ransac_homography`, take the samples from one call of
# `draw_samples`. Return the $H$ fitted to the set of inliers that won, and that set.
#
# Any 4 matches agree with their own fit, and a few more may by luck. So if the largest set has
# fewer than 8, there is **no consensus**: return `None` in place of $H$, and $N$ times `False`.
# That includes having no usable sample, or fewer than 8 matches. Count the matches before you call
# `draw_samples`, which cannot draw from none.
#
# A loop over the samples passes. For speed, fit and score many samples in one call: `@` and
# `np.linalg.solve` work on stacks of matrices.


# %% exercise="ransac_homography"
def apply_homography(H: np.ndarray, P: np.ndarray) -> np.ndarray:
    """Where H sends each point.

    H : (3, 3).  P : (N, 2) points (row, col).  Returns (N, 2).

    >>> apply_homography(np.array([[2.0, 0, 1], [0, 2, 0], [0, 1, 1]]), np.array([[3.0, 1.0]]))
    array([[3.5, 1. ]])
    """
    ### BEGIN SOLUTION
    uvw = np.column_stack([P, np.ones(len(P))]) @ H.T
    return uvw[:, :2] / uvw[:, 2:]
    ### END SOLUTION


def fit_homography(P: np.ndarray, Q: np.ndarray) -> np.ndarray:
    """The homography that sends the points P to the points Q, by least squares.

    P, Q : (N, 2), with N at least 4.  Returns H : (3, 3), with H[2, 2] = 1.

    >>> P = np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]])
    >>> Q = np.array([[1.0, 0], [3, 0], [0.5, 1], [1.5, 1]])  # where the H of the text sends them
    >>> fit_homography(P, Q).round(6) + 0
    array([[2., 0., 1.],
           [0., 2., 0.],
           [0., 1., 1.]])
    """
    ### BEGIN SOLUTION
    A = []
    for (r, c), (r_to, c_to) in zip(P, Q, strict=True):
        A.append([r, c, 1, 0, 0, 0, -r * r_to, -c * r_to])
        A.append([0, 0, 0, r, c, 1, -r * c_to, -c * c_to])
    b = Q.ravel()  # r' and then c' of each match, in the order of the rows of A
    h = np.linalg.lstsq(np.array(A), b)[0]
    return np.append(h, 1).reshape(3, 3)
    ### END SOLUTION


def ransac_homography(
    P: np.ndarray, Q: np.ndarray, threshold: float, trials: int, rng: np.random.Generator
) -> tuple[np.ndarray | None, np.ndarray]:
    """The homography from P to Q that most matches agree on.

    P, Q : (N, 2), where P[i] was matched to Q[i], and N may be 0.  threshold : in pixels.
    Returns H : (3, 3), or None if there is no consensus, and inliers : (N,) booleans.

    >>> P = np.array([(r, c) for r in (0.0, 10.0, 20.0) for c in (0.0, 10.0, 20.0)])
    >>> Q = P + [5.0, 2.0]
    >>> Q[4] = [90.0, 90.0]  # the one wrong match
    >>> ransac_homography(P, Q, 1.0, 200, np.random.default_rng(0))[1]
    array([ True,  True,  True,  True, False,  True,  True,  True,  True])
    """
    ### BEGIN SOLUTION
    best = np.zeros(len(P), dtype=bool)
    if len(P) < 8:
        return None, best
    samples = draw_samples(P, Q, trials, rng)
    for sample in samples:
        H = fit_homography(P[sample], Q[sample])
        inliers = np.linalg.norm(apply_homography(H, P) - Q, axis=1) < threshold
        if inliers.sum() > best.sum():
            best = inliers
    if best.sum() < 8:
        return None, np.zeros_like(best)
    return fit_homography(P[best], Q[best]), best
    ### END SOLUTION


# %% [markdown]
# Now stitch the two views of section 7, from the matches that pass a lax ratio of 0.9. Each mosaic
# averages the first view with the second, pulled back through $H$. The error is the largest
# distance from the true warp, first where the views overlap and then over all of the first view.
# Far from any match, $H$ has to extrapolate, and does less well.


# %%
def stitch_errors(H: np.ndarray) -> tuple[float, float]:
    grid = 5.0 * np.argwhere(np.ones_like(left_view[::5, ::5]))
    truth = apply_homography(true_warp, grid)
    shared = ((truth >= 0) & (truth < right_view.shape)).all(axis=1)
    misses = np.linalg.norm(apply_homography(H, grid) - truth, axis=1)
    return misses[shared].max(), misses.max()


def two_stitches() -> dict[str, np.ndarray]:
    P, Q = matched_points(0.9)
    plain = fit_homography(P, Q)
    robust, inliers = ransac_homography(P, Q, 2.0, 500, np.random.default_rng(0))
    if robust is None:
        raise ValueError("RANSAC found no consensus")
    fits = {f"least squares on all {len(P)}": plain, f"RANSAC, {inliers.sum()} inliers": robust}
    errors = "\nerror {:.1f} pixels in the overlap, {:.1f} in all"
    return {name + errors.format(*stitch_errors(H)): H for name, H in fits.items()}


def draw_stitches(axes: list[plt.Axes], stitches: dict[str, np.ndarray]) -> None:
    for ax, (title, H) in zip(axes, stitches.items(), strict=True):
        match_plots.mosaic(ax, left_view, right_view, H, title)


compare(
    "stitches",
    two_stitches,
    draw_stitches,
    needs=[*MATCHER, "ransac_homography"],
    panels=2,
    size=(9, 7.4),
)

# %% [markdown]
# The formula for $T$ is a claim that we can test. Here half of 200 matches are wrong, and each
# number of trials gets 100 runs. A run succeeds if its inliers hold most of the good matches. The
# formula is too hopeful: an all-good sample can still be dropped because three of its points are
# nearly on a line, or give a poor $H$ because of the noise. So draw two or three times what it
# asks.

# %%
from mvalib.synthetic.scenes import noisy_matches

with needs("ransac_homography"):
    P, Q, good, _ = noisy_matches(np.random.default_rng(0), 100, 100, noise=0.3, size=300)
    for trials in (10, 30, 108, 300):
        runs = [ransac_homography(P, Q, 2.0, trials, np.random.default_rng(k)) for k in range(100)]
        found = np.mean([inliers[good].mean() > 0.5 for _, inliers in runs])
        print(f"{trials:3} trials: {found:4.0%} succeed; formula {1 - (1 - 0.5**4) ** trials:6.1%}")
