# %% tags=["source-only"]
import itertools

import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider
from mvalib.plots import graphical_models, images
from mvalib.structured import viterbi

from .s01_networks import milliseconds

# isort: split

# %% [markdown]
# ## 7. Markov random fields (2 hours 45 minutes)
#
# We want to cut a shape out of a noisy image, by giving each pixel $i$ a label $y_i$: 1 for the
# shape, and 0 for the ground. The **unary cost** $U_i(y_i)$ is minus the log-likelihood of the
# pixel's value under that label. Taking the cheaper label at each pixel gives speckle.

# %%
from mvalib.synthetic.evidence import noisy_shape

key_image, key_mask = noisy_shape(np.random.default_rng(0))
key_U = (key_image[:, :, None] - np.array([0, 1])) ** 2  # the noise is Gaussian
key_alone = key_U.argmin(axis=2)
images.row(
    {
        "the truth": key_mask,
        "the image": (key_image + 1) / 3,
        f"each pixel alone: {np.mean(key_alone != key_mask):.0%} wrong": key_alone,
    }
)

# %% [markdown]
# Neighbouring pixels usually share a label. A **Markov random field** (MRF) says so with
# $p(y) \propto e^{-E(y)}$, where the **energy** is
#
# $$E(y) = \sum_i U_i(y_i) + w \sum_{(i, j)} [\, y_i \ne y_j \,].$$
#
# The second sum is over the **edges** of the grid: each pair of pixels that are side by side or one
# above the other, counted once. The bracket is 1 if the labels differ, and 0 if not. This is the
# **Potts model**, and $w \ge 0$ is the price of one unit of boundary. The most probable labelling
# has the lowest energy. A grid has cycles, so max-sum does not apply. We will try four other
# methods.
#
# ### Iterated conditional modes
#
# The simplest is **iterated conditional modes** (ICM). Visit the pixels in turn, and give each the
# label that is cheapest while all the others stay as they are. That label minimises $U_i(l)$ plus
# $w$ times the number of neighbours whose label is not $l$. The energy can never rise.
#
# **By hand.** Take one row of three pixels with the costs $(0, 2)$, $(1, 0)$ and $(0, 2)$, and
# $w = 1$. The labels $(0, 1, 0)$ pay no unary cost and have two boundaries, so $E = 2$. In a sweep,
# the first pixel compares $0 + 1$ with $2 + 0$, and stays. The second compares $1 + 0$ with
# $0 + 2$, and turns to 0. The third stays, and now $E = 1$.
#
# ### Exercise 4.14: the energy, and a sweep of ICM
#
# Both functions must work for any number of labels. Sweep row by row, from left to right, and let
# each pixel see the changes made before it. A pixel on the border has fewer than four neighbours.
# You need not worry about ties.


# %% exercise="potts_icm"
def potts_energy(U: np.ndarray, labels: np.ndarray, w: float) -> float:
    """The energy of a labelling.

    U : (rows, cols, L) costs.  labels : (rows, cols) integers below L.

    >>> potts_energy(np.array([[[0.0, 2], [1, 0], [0, 2]]]), np.array([[0, 1, 0]]), 1.0)
    2.0
    """
    ### BEGIN SOLUTION
    rows, cols = np.indices(labels.shape)
    boundary = np.sum(labels[1:] != labels[:-1]) + np.sum(labels[:, 1:] != labels[:, :-1])
    return float(U[rows, cols, labels].sum() + w * boundary)
    ### END SOLUTION


def icm_sweep(U: np.ndarray, labels: np.ndarray, w: float) -> np.ndarray:
    """New (rows, cols) labels, after one visit to each pixel.

    >>> icm_sweep(np.array([[[0.0, 2], [1, 0], [0, 2]]]), np.array([[0, 1, 0]]), 1.0)
    array([[0, 0, 0]])
    """
    ### BEGIN SOLUTION
    rows, cols, L = U.shape
    labels = labels.copy()
    for r, c in np.ndindex(rows, cols):
        cost = U[r, c].copy()
        for i, j in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= i < rows and 0 <= j < cols:
                cost += w * (np.arange(L) != labels[i, j])
        labels[r, c] = cost.argmin()
    return labels
    ### END SOLUTION


# %%
KEY_W = 0.8


def icm_run() -> np.ndarray:
    labels = key_alone
    for _ in range(6):
        labels = np.asarray(icm_sweep(key_U, labels, KEY_W))
    return labels


def with_energy(labels: np.ndarray) -> tuple[np.ndarray, float]:
    return labels, potts_energy(key_U, labels, KEY_W)


def draw_key(ax: plt.Axes, found: tuple[np.ndarray, float]) -> None:
    images.show(ax, found[0], f"energy {found[1]:.1f}, {np.mean(found[0] != key_mask):.1%} wrong")


compare("icm_key", lambda: with_energy(icm_run()), draw_key, needs=["potts_icm"], size=(8, 3.3))

# %% [markdown]
# ICM stops at a **local minimum**. A clump of wrong pixels survives, because no single pixel gains
# by leaving it.
#
# ### The graph cut
#
# With two labels, the global minimum can be found exactly. Make a directed graph with a node for
# each pixel, and two more nodes, the **source** $s$ and the **sink** $t$. A **cut** divides the
# nodes into a side with $s$ and a side with $t$. Its cost is the total **capacity** of the arcs
# that lead from the source's side to the sink's. Let the source's side mean label 0.
#
# | Arc | Capacity | It is cut when |
# | --- | --- | --- |
# | $s \to i$ | $U_i(1)$ | $i$ is on the sink's side, so $y_i = 1$ |
# | $i \to t$ | $U_i(0)$ | $i$ is on the source's side, so $y_i = 0$ |
# | $i \to j$, for each edge in both directions | $w$ | $y_i = 0$ and $y_j = 1$ |

# %%
graphical_models.cut_of_three_pixels()

# %% [markdown]
# So the cost of a cut is the energy of its labelling. The **max-flow min-cut theorem** says that
# the cheapest cut costs as much as the largest flow that the arcs can carry from $s$ to $t$, and
# scipy computes that flow. To get the cut from it, look at the **residual** capacity of each arc,
# which is its capacity minus its flow. The nodes that $s$ can still reach, along arcs of positive
# residual capacity, are the source's side.
#
# **By hand.** The diagram is the earlier example. One unit flows from $s$ through pixel 0 and pixel
# 1 to $t$, which fills the only arc into $t$. The source still reaches all three pixels, so the
# labels are $(0, 0, 0)$, and the energy equals the flow, 1.
#
# ### Exercise 4.15: a binary graph cut
#
# Number the pixels row by row from 0 to $n - 1$, and let $s = n$ and $t = n + 1$. Section 9 has
# 15,000 pixels, so never make a dense matrix of all pairs. Make three lists, with an entry for
# each arc: the node that it leaves (its tail), the node that it enters (its head), and its
# capacity. scipy takes only whole capacities. These are the tools:
#
# | Call | Gives |
# | --- | --- |
# | `grid_edges(rows, cols)`, below | An `(E, 2)` array, with the two pixels of each edge once |
# | `csr_array((capacities, (tails, heads)), shape=(n + 2, n + 2), dtype=np.int32)` | The graph |
# | `maximum_flow(graph, s, t).flow` | The flow on each arc, as a sparse matrix like the graph |
# | `breadth_first_order(residual > 0, s)[0]` | The nodes that `s` reaches, including `s` itself |

# %%
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, maximum_flow


def grid_edges(rows: int, cols: int) -> np.ndarray:
    """The (E, 2) pairs of neighbouring pixels. The pixel (r, c) has the number r * cols + c."""
    number = np.arange(rows * cols).reshape(rows, cols)
    pairs = (number[:, :-1], number[:, 1:]), (number[:-1], number[1:])
    return np.vstack([np.column_stack([i.ravel(), j.ravel()]) for i, j in pairs])


# %% exercise="graph_cut"
def graph_cut(U: np.ndarray, w: int) -> np.ndarray:
    """A labelling of the lowest energy.

    U : (rows, cols, 2) integers >= 0.  w : an integer >= 0.  Returns (rows, cols) of 0 and 1.

    >>> graph_cut(np.array([[[0, 2], [1, 0], [0, 2]]]), 1)
    array([[0, 0, 0]])
    """
    ### BEGIN SOLUTION
    rows, cols, _ = U.shape
    n = rows * cols
    s, t = n, n + 1
    arcs = []
    for i, (cost_of_0, cost_of_1) in enumerate(U.reshape(n, 2)):
        arcs += [(s, i, cost_of_1), (i, t, cost_of_0)]
    for i, j in grid_edges(rows, cols):
        arcs += [(i, j, w), (j, i, w)]
    tails, heads, capacities = np.transpose(arcs)
    graph = csr_array((capacities, (tails, heads)), shape=(n + 2, n + 2), dtype=np.int32)
    residual = graph - maximum_flow(graph, s, t).flow
    labels = np.ones(n + 2, int)
    labels[breadth_first_order(residual > 0, s)[0]] = 0
    return labels[:n].reshape(rows, cols)
    ### END SOLUTION


# %% [markdown]
# Real costs are multiplied by 10,000 and rounded. On a patch of 3×4 pixels we can try all 4,096
# labellings.


# %%
def cut_of(U: np.ndarray, w: float) -> np.ndarray:
    return np.asarray(graph_cut(np.rint(10_000 * U).astype(int), round(10_000 * w)), int)


with needs("potts_icm", "graph_cut"):
    patch = key_U[11:14, 26:30]
    every = (np.reshape(y, (3, 4)) for y in itertools.product((0, 1), repeat=12))
    print(f"enumeration {min(potts_energy(patch, y, 0.3) for y in every):.4f}")
    print(f"graph cut   {potts_energy(patch, cut_of(patch, 0.3), 0.3):.4f}")
    print(
        f"the whole image, with 2^1280 labellings, takes {milliseconds(cut_of, key_U, KEY_W):.0f} "
        "ms"
    )

compare(
    "cut_key",
    lambda: with_energy(cut_of(key_U, KEY_W)),
    draw_key,
    needs=["potts_icm", "graph_cut"],
    size=(8, 3.3),
)

# %% [markdown]
# The cut is exact, so whatever is still wrong is the fault of the energy. **Which $w$ gives the
# fewest wrong pixels? Which parts of the key vanish first as $w$ grows, and why those?**


# %%
def show_cut(ax: plt.Axes, w: float) -> None:
    labels = cut_of(key_U, w)
    images.show(ax, labels, f"{np.mean(labels != key_mask):.1%} wrong")


explore(show_cut, w=slider("w", 0.0, 3.0, 0.2, 0.1), needs=["graph_cut"])

# %% [markdown]
# ### Dual decomposition
#
# With three or more labels, minimising the Potts energy is NP-hard. The next two methods carry over
# to that case, and they also say how far from the optimum they may be. We keep two labels, so that
# the cut can judge them.
#
# A grid is a set of rows plus a set of columns, and chains are easy. Make two copies of the labels.
# The copy $y^R$ pays for the horizontal edges, the copy $y^C$ for the vertical ones, and each pays
# half of the unary costs. If the copies had to agree, this would be our problem. Drop that
# constraint, and put a price on disagreeing instead, with **Lagrange multipliers** $\lambda_i(l)$:
#
# $$g(\lambda) = \min_{y^R} \Big[ \sum_i \big(\tfrac12 U_i + \lambda_i\big)(y^R_i) +
# \text{horizontal edges} \Big] + \min_{y^C} \Big[ \sum_i \big(\tfrac12 U_i -
# \lambda_i\big)(y^C_i) + \text{vertical edges} \Big].$$
#
# Put the best labelling into both brackets. The $\lambda$ cancel, and the sum is the optimal
# energy. Each minimum can only be lower, so for every $\lambda$ and every labelling $y$,
#
# $$g(\lambda) \le \min E \le E(y).$$
#
# $g$ is called the **dual**, and $E(y)$ the **primal**. We raise the dual by a subgradient step. At
# each pixel, $\lambda_i(y^R_i)$ gains $\eta$ and $\lambda_i(y^C_i)$ loses $\eta$. Where the copies
# agree, nothing changes. Where they differ, each finds its own label dearer next time.
#
# If the dual ever meets the primal, that labelling is proved to be the best. With two labels the
# highest dual does equal $\min E$. With more labels it can lie strictly below, and the difference
# is called the **duality gap**.
#
# **By hand.** Take the three pixels again, with $\lambda = 0$. The halved costs are $(0, 1)$,
# $(0.5, 0)$ and $(0, 1)$. The row chooses $(0, 0, 0)$, at the cost 0.5. Each column is a single
# pixel, and they choose $(0, 1, 0)$, at the cost 0. So $g = 0.5$, below the optimum of 1. With
# $\eta = 0.25$, the middle pixel's $\lambda$ becomes $(0.25, -0.25)$.
#
# ### Exercise 4.16: a step of dual decomposition
#
# `solve_rows` is Viterbi on every row at once, with costs in place of scores. To solve the columns,
# swap the first two axes of the costs, and transpose the labels that come back.


# %%
def solve_rows(costs: np.ndarray, w: float) -> tuple[np.ndarray, float]:
    """For (rows, cols, L) costs and horizontal edges only: the best labels, and their energy."""
    labels, scores = viterbi(-costs, -w * (1 - np.eye(costs.shape[2])))
    return labels, -float(scores.sum())


# %% exercise="dual_decomposition"
def decomposition_step(
    U: np.ndarray, lam: np.ndarray, w: float, eta: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The dual g at `lam`, the labels that the rows choose there, and the next multipliers.

    U, lam : (rows, cols, L).  Returns a number, (rows, cols) integers, and (rows, cols, L).

    >>> U = np.array([[[0.0, 2], [1, 0], [0, 2]]])
    >>> decomposition_step(U, np.zeros((1, 3, 2)), 1.0, 0.25)
    (0.5, array([[0, 0, 0]]), array([[[ 0.  ,  0.  ], [ 0.25, -0.25], [ 0.  ,  0.  ]]]))
    """
    ### BEGIN SOLUTION
    by_rows, row_energy = solve_rows(U / 2 + lam, w)
    by_cols, col_energy = solve_rows((U / 2 - lam).swapaxes(0, 1), w)
    one_hot = np.eye(U.shape[2])
    return row_energy + col_energy, by_rows, lam + eta * (one_hot[by_rows] - one_hot[by_cols.T])
    ### END SOLUTION


# %%
def decomposition_run() -> tuple[np.ndarray, float]:
    lam, history = np.zeros(key_U.shape), []
    for step in range(40):
        dual, labels, lam = decomposition_step(key_U, lam, KEY_W, 0.5 / (1 + step / 4))
        history.append((dual, potts_energy(key_U, labels, KEY_W)))
    return np.array(history), with_energy(cut_of(key_U, KEY_W))[1]


compare(
    "dual_and_primal",
    decomposition_run,
    lambda ax, found: graphical_models.bounds(ax, *found),
    needs=["potts_icm", "graph_cut", "dual_decomposition"],
)

# %% [markdown]
# ### ADMM
#
# Subgradient steps need a schedule for $\eta$, and the labels jump about. The **alternating
# direction method of multipliers** (ADMM) adds a quadratic penalty on disagreement, which pulls the
# copies together smoothly with a fixed step.
#
# First **relax** each label to a number $x_i$ between 0 and 1. With $c_i = U_i(1) - U_i(0)$, the
# energy is a constant plus
#
# $$\sum_i c_i x_i + w \sum_{(i, j)} \lvert x_i - x_j \rvert .$$
#
# That is convex, and for two labels, thresholding its minimiser at one half gives a best labelling.
# Now decompose it into single edges. Each edge keeps its own copies $z$ of its two pixels, and a
# scaled multiplier $u$ for each copy. Each copy of pixel $i$ adds the penalty
# $\frac{\rho}{2} (z - x_i + u)^2$. One step of ADMM minimises over the copies, then over the
# pixels, and then updates the multipliers.
#
# 1. **Edges.** Without the term $w \lvert z_0 - z_1 \rvert$, an edge's two copies would sit at
#    $a = x_i - u_0$ and $b = x_j - u_1$. That term moves each toward the other by $w / \rho$, or
#    until they meet. So with $m = (a - b)/2$ clipped to $[-w/\rho,\ w/\rho]$, the copies are
#    $z_0 = a - m$ and $z_1 = b + m$.
# 2. **Pixels.** Setting the derivative in $x_i$ to zero gives
#    $x_i = \big(\sum (z + u) - c_i / \rho\big) / d_i$, where the sum is over the $d_i$ copies of
#    pixel $i$. Clip that to $[0, 1]$.
# 3. **Multipliers.** Each $u$ gains $z - x_i$, with the new $x_i$.
#
# **By hand.** Take one edge, with $x = (1, 0)$, $u = (0, 0)$, $c = (-1, 0.125)$, $w = 0.25$ and
# $\rho = 1$. Then $m = 0.5$ is clipped to 0.25, so $z = (0.75, 0.25)$. The pixels get
# $(1.75, 0.125)$, which is clipped to $(1, 0.125)$. So $u = (-0.25, 0.125)$.
#
# ### Exercise 4.17: a step of ADMM
#
# `x[edges]` has the shape of `u`. To add up the copies of each pixel, use a loop or `np.bincount`
# with weights.


# %% exercise="admm_step"
def admm_step(
    x: np.ndarray, u: np.ndarray, c: np.ndarray, edges: np.ndarray, w: float, rho: float
) -> tuple[np.ndarray, np.ndarray]:
    """The new x : (n,) and u : (E, 2), after one step of ADMM.

    c : (n,).  edges : (E, 2) integers, and every pixel is in some edge.
    u[e, k] belongs to edge e's copy of the pixel edges[e, k].

    >>> x, c = np.array([1.0, 0.0]), np.array([-1.0, 0.125])
    >>> admm_step(x, np.zeros((1, 2)), c, np.array([[0, 1]]), 0.25, 1.0)
    (array([1.   , 0.125]), array([[-0.25 ,  0.125]]))
    """
    ### BEGIN SOLUTION
    a, b = (x[edges] - u).T
    m = np.clip((a - b) / 2, -w / rho, w / rho)
    z = np.column_stack([a - m, b + m])
    total, copies = np.bincount(edges.ravel(), (z + u).ravel()), np.bincount(edges.ravel())
    x = np.clip((total - c / rho) / copies, 0, 1)
    return x, u + z - x[edges]
    ### END SOLUTION


# %% [markdown]
# ADMM's multipliers give a lower bound too. For any number $f$ between $-w$ and $w$, we have
# $w \lvert x_i - x_j \rvert \ge f\, (x_i - x_j)$. With that in place of each edge's term, every
# pixel can be minimised alone. We take $f$ from $\rho u$.


# %%
def admm_run() -> tuple[np.ndarray, float, np.ndarray]:
    c, edges, rho = (key_U[:, :, 1] - key_U[:, :, 0]).ravel(), grid_edges(*key_mask.shape), 1.0
    x, u, history = np.full(len(c), 0.5), np.zeros(edges.shape), []
    for _ in range(40):
        x, u = admm_step(x, u, c, edges, KEY_W, rho)
        f = np.clip(rho * (u[:, 1] - u[:, 0]) / 2, -KEY_W, KEY_W)
        slopes = c + np.bincount(edges.ravel(), np.outer(f, [1, -1]).ravel())
        dual = key_U[:, :, 0].sum() + np.minimum(slopes, 0).sum()
        history.append((dual, with_energy((x > 0.5).astype(int).reshape(key_mask.shape))[1]))
    return np.array(history), with_energy(cut_of(key_U, KEY_W))[1], x.reshape(key_mask.shape)


def draw_admm(axes: np.ndarray, found: tuple[np.ndarray, float, np.ndarray]) -> None:
    graphical_models.bounds(axes[0], found[0], found[1])
    images.show(axes[1], found[2], "the relaxed labels x")


compare(
    "admm_key",
    admm_run,
    draw_admm,
    needs=["potts_icm", "graph_cut", "admm_step"],
    panels=2,
    size=(8.6, 6.4),
)

# %% [markdown]
# ### Question: what the dual proves
#
# On a problem with ten labels, dual decomposition reaches $g = 980$, and the best labelling that it
# has seen has $E = 1000$. ICM finds another, with $E = 995$. What do you know about the optimal
# energy, and about ICM's labelling? If more steps never close the gap, does that prove that a
# better labelling exists?

# %% [markdown] question="what_the_dual_proves" points=2
# ### BEGIN SOLUTION
# The dual is a lower bound and any labelling gives an upper bound, so the optimum lies between 980
# and 995. ICM's labelling is therefore at most 15 above the optimum, which ICM alone could never
# have told us. A gap that stays does not prove that a better labelling exists. With more than two
# labels the relaxation need not be tight: even the highest value of the dual may lie below the
# optimum, so 995 may already be optimal. Only a gap of zero is conclusive.
#
# **Rubric**
#
# - (1) Places the optimum between 980 and 995, so that ICM's labelling is within 15 of it.
# - (1) Says that a remaining gap proves no such thing, because the best dual value can lie below
#   the optimum.
# ### END SOLUTION
