# %% tags=["source-only"]
import numpy as np

from mvalib import compare

from .s02_gabor import bank_envelopes

# isort: split

# %% [markdown]
# ## 16. Going further: learning where the boundaries are (50 minutes)
#
# An edge is a change of grey level. A **boundary** is where one thing ends and another begins, and
# the two are not the same. A striped shirt is full of edges that are not boundaries, and its
# outline against a grey wall may have almost no contrast. In this patchwork, the gradient
# answers to every stripe, and the boundaries are lost among them.

# %%
from scipy import ndimage

from mvalib.plots import contours, images
from mvalib.synthetic import patterns

quilt, seams = patterns.patchwork((72, 108), np.random.default_rng(0))
quilt_gradient = ndimage.gaussian_gradient_magnitude(quilt, 1.0)
images.row({"patchwork": quilt, "true boundaries": seams, "gradient": 6 * quilt_gradient})

# %% [markdown]
# ### Compare two half discs
#
# Martin, Fowlkes and Malik (2004) asked a better question at each pixel. Draw a disc around it, and
# cut the disc in two: **do the halves look different?** "Look" can mean any **channel**: the grey
# level, or a Gabor envelope. Within a striped region, both halves have the same mean grey level and
# the same mean envelope, so the stripes themselves give no contrast.
#
# The disc is the offsets $(x, y)$ with $x^2 + y^2 \le R^2$. A cut with normal $(n_x, n_y)$ splits
# it into the half $P$ where $n_x x + n_y y > 0$ and the half $M$ where that is negative. Pixels on
# the cut belong to neither. We do not know which way a boundary runs, so we try the four normals
# $(1, 0)$, $(0, 1)$, $(1, 1)$ and $(1, -1)$, and keep the largest contrast:
#
# $$\text{contrast} = \max_{n} \big\lvert \text{mean over } P - \text{mean over } M \big\rvert .$$
#
# Each difference of means is a linear filter, with the weight $1/|P|$ on $P$ and $-1/|M|$ on $M$.
#
# **By hand.** For $R = 1$, the disc is a pixel and its four neighbours. Say left, right, up and
# down hold 1, 7, 2 and 4. The vertical cut gives $7 - 1 = 6$, the horizontal one $4 - 2 = 2$, and
# the diagonals $5.5 - 1.5 = 4$ and $4.5 - 2.5 = 2$. The contrast is 6.
#
# ### Score a boundary map
#
# A detector gives each pixel a strength, and **marks** those at or above a threshold. A mark
# one pixel off is not really wrong, so we allow a tolerance, in Euclidean distance:
#
# - **precision** is the share of the marks that lie within the tolerance of a true pixel;
# - **recall** is the share of the true pixels that lie within the tolerance of a mark.
#
# The two count different pixels, so they have different numerators. "Within" includes the tolerance
# itself. With no marks at all, precision is 1 and recall is 0. The **F-measure**, $2pr/(p + r)$ for
# precision $p$ and recall $r$, is high only when both are. (The Berkeley benchmark is stricter: it
# pairs marks with true pixels one to one, so thick lines lose.)
#
# **By hand.** In one row, the truth is at columns 2 and 9, the marks at 2, 3 and 6, and the
# tolerance is 1. Two marks of three are near the truth, and one true pixel of two is near a mark.
# So the precision is 2/3, and the recall 1/2.
#
# ### Exercise 3.21: a boundary cue, and its precision-recall curve
#
# Write the two functions. Mirror the channel beyond its border, as `ndimage.correlate` does by
# default. A loop over the pixels passes the check, but makes the cells below very slow, so use
# a filter. For distances, `ndimage.distance_transform_edt(a)` gives each pixel's distance to the
# nearest **zero** of `a`. It returns nonsense if `a` has no zero.


# %% exercise="boundary_detector"
def half_disc_contrast(channel: np.ndarray, radius: int) -> np.ndarray:
    """At each pixel, the largest difference between the means of two half discs, over four cuts.

    channel : (H, W) floats.  radius : at least 1.  Returns (H, W).

    >>> print(half_disc_contrast(np.array([[0.0, 2, 0], [1, 0, 7], [0, 4, 0]]), 1)[1, 1])
    6.0
    """
    ### BEGIN SOLUTION
    y, x = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    disc = x**2 + y**2 <= radius**2
    contrasts = []
    for side in (x, y, x + y, x - y):
        P, M = disc & (side > 0), disc & (side < 0)
        contrasts.append(ndimage.correlate(channel, P / P.sum() - M / M.sum()))
    return np.abs(contrasts).max(axis=0)
    ### END SOLUTION


def boundary_curve(
    strength: np.ndarray, truth: np.ndarray, thresholds: np.ndarray, tolerance: float
) -> tuple[np.ndarray, np.ndarray]:
    """The precision and the recall of the marks `strength >= t`, for each t of `thresholds`.

    strength : (H, W).  truth : (H, W) booleans, not all False.  Returns two (T,) arrays.

    >>> strength, truth = np.zeros((1, 10)), np.zeros((1, 10), dtype=bool)
    >>> strength[0, [2, 3, 6]], truth[0, [2, 9]] = 0.8, True
    >>> print(*np.round(boundary_curve(strength, truth, np.array([0.5, 0.9]), 1.0), 2))
    [0.67 1.  ] [0.5 0. ]
    """
    ### BEGIN SOLUTION
    near_truth = ndimage.distance_transform_edt(~truth) <= tolerance
    precision, recall = np.ones(len(thresholds)), np.zeros(len(thresholds))
    for i, threshold in enumerate(thresholds):
        marks = strength >= threshold
        if marks.any():
            near_marks = ndimage.distance_transform_edt(~marks) <= tolerance
            precision[i], recall[i] = near_truth[marks].mean(), near_marks[truth].mean()
    return precision, recall
    ### END SOLUTION


# %% [markdown]
# Here are two cues: the contrast of the grey level, and the summed contrasts of four Gabor
# envelopes. Each is blind to some of the boundaries.


# %%
def boundary_cues(image: np.ndarray) -> dict[str, np.ndarray]:
    envelopes = np.array(bank_envelopes(image, [1.3], 4))[0]
    return {
        "brightness": half_disc_contrast(image, 6),
        "texture": np.sum([half_disc_contrast(envelope, 6) for envelope in envelopes], axis=0),
    }


compare(
    "boundary_cues",
    lambda: boundary_cues(quilt),
    lambda axes, cues: images.panels(axes, cues, limits=None),
    needs=["gabor_kernel", "gabor_envelope"],
    panels=2,
    size=(7.0, 5.6),
)

# %% [markdown]
# ### Let the data weigh the cues
#
# How much texture contrast is worth how much brightness contrast? Do not guess. Each pixel is a
# sample, its cues are its features, and its label says whether it is on a boundary. That is lab 1's
# logistic regression, here from scikit-learn. We train on four other patchworks, and test on the
# one above.

# %%
from sklearn.linear_model import LogisticRegression


def boundary_strengths() -> dict[str, np.ndarray]:
    """The gradient, the two cues and the learned probability, on the test patchwork."""

    def features(image: np.ndarray) -> np.ndarray:
        return np.column_stack([cue.ravel() for cue in boundary_cues(image).values()])

    training = [patterns.patchwork((72, 108), np.random.default_rng(k)) for k in range(1, 5)]
    X = np.vstack([features(image) for image, _ in training])
    y = np.concatenate([truth.ravel() for _, truth in training])
    learned = LogisticRegression(C=1e4).fit(X, y).predict_proba(features(quilt))[:, 1]
    return {"gradient": quilt_gradient, **boundary_cues(quilt), "learned": learned.reshape(72, 108)}


def boundary_curves() -> dict[str, tuple[np.ndarray, np.ndarray]]:
    shares = np.geomspace(0.002, 0.9, 30)  # of the pixels that are marked
    return {
        name: boundary_curve(strength, seams, np.quantile(strength, 1 - shares), 2.0)
        for name, strength in boundary_strengths().items()
    }


compare(
    "boundary_curves",
    boundary_curves,
    contours.curves,
    needs=["gabor_kernel", "gabor_envelope", "boundary_detector"],
    size=(9.6, 4.4),
)

# %% [markdown]
# The gradient is of little use. Each cue alone is precise up to some recall, and then runs out of
# boundaries that it can see. Two weights and an intercept, learned from examples, beat both here
# by a few points. This is the pattern of the whole course: features that carry what we know about
# images, and a simple model that learns the rest.
#
# **Something to think about.** Only about 4% of the pixels are on a boundary. What error rate does
# a detector get that marks nothing, and why do we draw this curve instead?
