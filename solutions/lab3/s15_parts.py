# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, log_slider, needs
from mvalib.plots import images

# isort: split

# %% [markdown]
# ## 15. Going further: parts on springs (45 minutes)
#
# One rigid template suits a house. It does not suit a person, whose head and limbs move. The image
# below holds one figure, circled: a body, a head and two legs, each a little off its usual place.
# Around it lie stray copies of the same four shapes. Each shape has a template, and so a map of
# scores $U_p(x)$ as in section 8. No map can find the figure alone: the strays score just as well.

# %%
from mvalib.plots import parts as part_plots
from mvalib.synthetic.figures import ANCHORS, figure_among_parts

figure_image, figure_scores, figure_truth = figure_among_parts(np.random.default_rng(3))

_, axes = plt.subplots(1, 3, figsize=(9.6, 2.8))
part_plots.star(axes[0], figure_image, figure_truth, figure_truth, "the figure")
images.signed(axes[1], figure_scores[0], "score of the body")
images.signed(axes[2], figure_scores[1], "score of the head")
plt.show()

# %% [markdown]
# ### A star of springs
#
# What marks the figure out is the arrangement. Call the body the **root**, at the pixel $x$, where
# it scores $U_0(x)$. Part $p$ is expected at $x + v_p$, where $v_p$ is its **anchor**, and is tied
# there by a spring of stiffness $k$. Putting it at $x'$ earns its score $U_p(x')$, plus the
# spring's term
#
# $$B_p(x, x') = -k\, \lVert x' - x - v_p \rVert^2 .$$
#
# We want the places of the root and of all $P$ parts with the best total. On $n$ pixels there are
# $n^{P+1}$ arrangements, here $10^{15}$. But no spring joins two parts. So once the root is fixed,
# each part can choose for itself, and the maximum moves inside the sum:
#
# $$S(x) = U_0(x) + \sum_{p=1}^P m_p(x), \qquad m_p(x) = \max_{x'}\, [\,U_p(x') + B_p(x, x')\,].$$
#
# This is **dynamic programming**: each part sends the root a **message** $m_p$, "here is the best I
# can do, for each place that you might take". The root goes where $S$ is largest. Then each part
# goes to the $x'$ that gave its maximum for that $x$. The cost is down to $P n^2$.
#
# The same trick works once more. With $x = (r, c)$, $x' = (r', c')$ and $v_p = (a, b)$, the spring
# is a term for the rows plus a term for the columns, so
#
# $$m_p(r, c) = \max_{r'} \Big[ -k (r' - r - a)^2
# + \max_{c'} \big[ U_p(r', c') - k (c' - c - b)^2 \big] \Big].$$
#
# The inner maximum does not depend on $r$. Compute it once for every $(r', c)$, and then take the
# outer one: $n \cdot (\text{rows} + \text{cols})$ steps in place of $n^2$.
#
# **By hand.** Take one row, $U = (0, 0, 5, 0)$, with $k = 1$ and the anchor one column to the
# right. From $c = 0, 1, 2, 3$ the part is expected at columns 1, 2, 3, 4. Reaching the 5 costs
# 1, 0, 1, 4, and is worth it each time: $m = (4, 5, 4, 1)$.
#
# ### Exercise 3.20: a star-shaped part model
#
# $x'$ runs over the pixels of the map, although $x + v_p$ may lie outside it. You need not worry
# about ties. The direct $n^2$ way passes the check, but makes the pictures below very slow.


# %% exercise="star_model"
def part_message(U: np.ndarray, anchor: np.ndarray, stiffness: float) -> np.ndarray:
    """For each place of the root, the best that this part can add to the score.

    U : (rows, cols) scores of the part.  anchor : (2,) integers, (row, col).  Returns (rows, cols).

    >>> part_message(np.array([[0.0, 0.0, 9.0, 0.0]]), np.array([0, 1]), 2.0)
    array([[7., 9., 7., 1.]])
    """
    ### BEGIN SOLUTION
    for offset in anchor[::-1]:  # along the columns, then, transposed, along the rows
        at = np.arange(U.shape[1])
        spring = stiffness * (at - at[:, None] - offset) ** 2
        U = (U[:, None, :] - spring).max(axis=2).T
    return U
    ### END SOLUTION


def best_arrangement(
    root: np.ndarray, parts: np.ndarray, anchors: np.ndarray, stiffness: float
) -> tuple[float, np.ndarray]:
    """The best total score, and the places that reach it.

    root : (rows, cols) scores U₀.  parts : (P, rows, cols) scores.  anchors : (P, 2) integers.
    Returns score : a number, and places : (P + 1, 2) integers, (row, col), with the root first.

    >>> root, parts = np.array([[3.0, 0.0, 1.0, 0.0]]), np.array([[[0.0, 0.0, 9.0, 0.0]]])
    >>> print(*best_arrangement(root, parts, np.array([[0, 1]]), 2.0))  # S is (10, 9, 8, 1)
    10.0 [[0 0]
     [0 2]]
    """
    ### BEGIN SOLUTION
    springs = list(zip(parts, anchors, strict=True))
    S = root + sum(part_message(U, anchor, stiffness) for U, anchor in springs)
    pixels = np.indices(S.shape).reshape(2, -1).T
    x = pixels[S.argmax()]
    places = [x]
    for U, anchor in springs:
        stretch = ((pixels - x - anchor) ** 2).sum(axis=1)
        places.append(pixels[np.argmax(U.ravel() - stiffness * stretch)])
    return S.max(), np.array(places)
    ### END SOLUTION


# %% [markdown]
# The head's message is its map of scores, moved down to where a body would be, and with each peak
# widened into a parabola: the head may be a little off, at a price.


# %%
def find_figure(scores: np.ndarray, stiffness: float) -> tuple[float, np.ndarray]:
    return best_arrangement(scores[0], scores[1:], ANCHORS, stiffness)


def draw_message(axes: np.ndarray, found: tuple[np.ndarray, np.ndarray]) -> None:
    images.signed(axes[0], found[0], "the head's message", limit=1)
    part_plots.star(axes[1], figure_image, found[1], figure_truth, "the best arrangement")


compare(
    "star_message",
    lambda: (part_message(figure_scores[1], ANCHORS[0], 0.01), find_figure(figure_scores, 0.01)[1]),
    draw_message,
    needs=["star_model"],
    panels=2,
    size=(7.5, 6.2),
)

# %% [markdown]
# **Over what range of stiffness is the figure found? What goes wrong at each end?**


# %%
def show_springs(ax: plt.Axes, stiffness: float) -> None:
    score, places = find_figure(figure_scores, stiffness)
    part_plots.star(ax, figure_image, places, figure_truth, f"score {score:.2f}")


explore(show_springs, stiffness=log_slider("stiffness", 1e-6, 10, 1e-5), needs=["star_model"])

# %% [markdown]
# One image proves little, so here are 20. A very stiff spring is a rigid template, and a very slack
# one lets each part go where it likes. The model in between beats both.

# %%
with needs("star_model"):
    figures = [figure_among_parts(np.random.default_rng(seed)) for seed in range(20)]
    for name, stiffness in (("slack", 1e-6), ("springs", 0.01), ("rigid", 10)):
        errors = [
            np.abs(find_figure(U, stiffness)[1][0] - truth[0]).max() for _, U, truth in figures
        ]
        print(f"{name:8} k = {stiffness:<6g} body found in {np.sum(np.array(errors) <= 3)} of 20")
