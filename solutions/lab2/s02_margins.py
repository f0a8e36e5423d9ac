# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider
from mvalib.plots import machines
from mvalib.synthetic import points

# %% [markdown]
# ## 2. Some line, and the best line (45 minutes)
#
# kNN does not summarise its data. It keeps every sample, and visits them all for each prediction. A
# detector that tests 100,000 windows in each image cannot afford that. A **linear classifier**
# keeps $K + 1$ numbers, and its score costs one inner product:
#
# $$f(x) = w^\top x + b .$$
#
# The boundary $f(x) = 0$ is a line (a hyperplane, for $K > 2$), and $w$ is perpendicular to it. A
# sample is on its own side exactly when $y_i f(x_i) > 0$.
#
# ### The perceptron
#
# Start from $w = 0$ and $b = 0$, and look at one sample at a time. If $y_i f(x_i) > 0$, do nothing.
# Otherwise, **which includes a score of exactly zero**, move toward the right answer:
#
# $$w \leftarrow w + y_i x_i, \qquad b \leftarrow b + y_i .$$
#
# This helps, because it raises that sample's $y_i f(x_i)$ by $\lVert x_i \rVert^2 + 1$. It may
# spoil other samples, so we go round and round.
#
# **By hand.** Take $x_0 = (2, 1)$ with $y_0 = +1$, and $x_1 = (1, 3)$ with $y_1 = -1$.
#
# | Step | Sample | $y f(x)$ | then $w$ | and $b$ |
# | --- | --- | --- | --- | --- |
# | 0 | $x_0$ | 0 | $(2, 1)$ | 1 |
# | 1 | $x_1$ | $-6$ | $(1, -2)$ | 0 |
# | 2 | $x_0$ | 0 | $(3, -1)$ | 1 |
# | 3 | $x_1$ | $-1$ | $(2, -4)$ | 0 |
#
# **Why it stops.** Append a 1 to each $x_i$ and $b$ to $w$. Suppose that $\lVert x_i \rVert \le R$,
# and that some unit vector $u$ has $y_i u^\top x_i \ge \gamma > 0$ for all $i$. Each update adds at
# least $\gamma$ to $u^\top w$. It adds $2 y_i w^\top x_i + \lVert x_i \rVert^2 \le R^2$ to
# $\lVert w \rVert^2$. After $n$ updates, $n\gamma \le u^\top w \le \lVert w \rVert \le \sqrt{n} R$.
# So there are at most $(R/\gamma)^2$ updates: the wider the gap between the classes, the fewer.
#
# ### Exercise 2.3: the perceptron
#
# A step is one look at one sample, whether or not it leads to an update. Take the samples in their
# order, and start again at the first after the last. Stop after `steps` steps.


# %% exercise="perceptron"
def perceptron(X: np.ndarray, y: np.ndarray, steps: int) -> tuple[np.ndarray, float]:
    """The perceptron's w and b after `steps` steps from zero. Step t looks at sample t mod N.

    X : (N, K) floats.  y : (N,) of -1 and +1.  steps : 0 or more.  Returns w : (K,), and b.

    >>> print(*perceptron(np.array([[2.0, 1.0], [1.0, 3.0]]), np.array([1, -1]), 3))
    [ 3. -1.] 1.0
    """
    ### BEGIN SOLUTION
    w, b = np.zeros(X.shape[1]), 0.0
    for t in range(steps):
        i = t % len(X)
        if y[i] * (X[i] @ w + b) <= 0:
            w, b = w + y[i] * X[i], b + y[i]
    return w, b
    ### END SOLUTION


# %% [markdown]
# Here it runs on the same 40 samples in eight different orders. Every line is perfect on the
# training set, and they disagree. Some pass so close to a sample that a little noise would push it
# across.

# %%
X_apart, y_apart = points.separable(40, np.random.default_rng(4))
X_mixed, y_mixed = points.overlapping(60, np.random.default_rng(2))


def perceptron_lines() -> list[tuple[np.ndarray, float]]:
    orders = [np.random.default_rng(seed).permutation(40) for seed in range(8)]
    return [perceptron(X_apart[order], y_apart[order], 1000) for order in orders]


compare(
    "many_lines", perceptron_lines, lambda ax, lines: machines.lines(ax, X_apart, y_apart, lines)
)

# %% [markdown]
# Watch it learn. The ring marks the sample that comes next. **After how many steps does the line on
# the left stop moving? Does the one on the right ever stop?**


# %%
def show_perceptron(axes: np.ndarray, steps: int) -> None:
    for ax, X, y in zip(axes, (X_apart, X_mixed), (y_apart, y_mixed), strict=True):
        w, b = perceptron(X, y, steps)
        machines.linear(ax, X, y, w, b, ringed=[steps % len(X)], margins=False)
        ax.set_title(f"{np.sum(y * (X @ w + b) <= 0)} of {len(X)} samples would cause an update")


explore(show_perceptron, steps=slider("steps", 1, 200, 1), panels=2, needs=["perceptron"])

# %% [markdown]
# ### The margin
#
# To choose among the lines, ask how much room each leaves. Write a point as its projection onto the
# line plus a step along the unit normal, $x = x_\perp + d\, w / \lVert w \rVert$. Since
# $f(x_\perp) = 0$, its score is $f(x) = d \lVert w \rVert$. Multiply by the label, and you have a
# **signed distance**, which is positive on the sample's own side and negative on the wrong one:
#
# $$d_i = \frac{y_i (w^\top x_i + b)}{\lVert w \rVert}, \qquad \gamma = \min_i d_i .$$
#
# The numerator is lab 1's functional margin, $m_i$, which grows with the scale of $w$ and $b$. The
# distance $d_i$ does not, and is called the **geometric margin**. The smallest of these distances,
# $\gamma$, is the **margin** of the line, and in this lab the word alone always means $\gamma$. If
# it is positive, an empty band of width $2\gamma$ runs along the line, and any sample can move by
# less than $\gamma$ without changing sides. The samples that touch the band are the ones that limit
# its width.
#
# **By hand.** With $w = (3, 4)$ and $b = -5$, $\lVert w \rVert = 5$. The sample $(3, 4)$ of class
# $+1$ has score 20, so $d = 4$. The sample $(0, 0)$ of class $-1$ has score $-5$, so $d = 1$. The
# margin is 1. Doubling $w$ and $b$ doubles the scores, and changes neither the line nor $\gamma$.
#
# ### Exercise 2.4: margin and support vectors
#
# Return $\gamma$, and which samples touch the band. Computed distances are never exactly equal, so
# a sample counts if $d_i \le \gamma + \text{tol}$.


# %% exercise="margin_and_support"
def margin_and_support(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, tol: float
) -> tuple[float, np.ndarray]:
    """The smallest signed distance to the line, and the samples that are within tol of it.

    X : (N, K).  y : (N,) of -1 and +1.  w : (K,), not zero.  tol : a distance, above 0.
    Returns the margin, negative if a sample is on the wrong side, and support : (N,) booleans.

    >>> X, y = np.array([[3.0, 4.0], [0.0, 0.0]]), np.array([1, -1])
    >>> print(*margin_and_support(X, y, np.array([3.0, 4.0]), -5.0, 0.001))
    1.0 [False  True]
    """
    ### BEGIN SOLUTION
    distances = y * (X @ w + b) / np.linalg.norm(w)
    margin = distances.min()
    return margin, distances <= margin + tol
    ### END SOLUTION


# %% [markdown]
# Find the widest band yourself. **How large can you make the margin, and how many samples touch
# the band when you are there?** (The cell after this one has the answer.)


# %%
def show_band(ax: plt.Axes, angle: int, offset: float) -> None:
    w = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    band = margin_and_support(X_apart, y_apart, w, -offset, 0.02)
    machines.band(ax, X_apart, y_apart, w, -offset, *band)


explore(
    show_band,
    angle=slider("direction of w, degrees", 0, 90, 25),
    offset=slider("distance from the origin", -0.5, 1.2, 0.2, step=0.01),
    needs=["margin_and_support"],
)

# %% [markdown]
# ### The widest band
#
# The scale of $(w, b)$ is free, so fix it: let the nearest samples have $y_i f(x_i) = 1$. Then
# $\gamma = 1 / \lVert w \rVert$, the band has width $2 / \lVert w \rVert$, and the widest band has
# the shortest $w$:
#
# $$\min_{w, b}\ \lVert w \rVert^2 \quad \text{subject to} \quad y_i (w^\top x_i + b) \ge 1
# \text{ for all } i .$$
#
# This is the **hard-margin support vector machine**. It has one solution, whatever the order of the
# samples, and those that touch its band are its **support vectors**. For now we borrow a solver,
# libsvm, through scikit-learn. On the right, one stray sample has been added.

# %%
from sklearn.svm import SVC

X_stray, y_stray = np.vstack([X_apart, [-1.25, 1.65]]), np.append(y_apart, 1)


def widest_band(X: np.ndarray, y: np.ndarray) -> tuple:
    machine = SVC(kernel="linear", C=1e6, tol=1e-6).fit(X, y)  # so large a C allows no violation
    w, b = machine.coef_[0], machine.intercept_[0]
    return X, y, w, b, *margin_and_support(X, y, w, b, 0.001)


compare(
    "widest_bands",
    lambda: [widest_band(X_apart, y_apart), widest_band(X_stray, y_stray)],
    machines.bands,
    panels=2,
    size=(7.5, 7.2),
)

# %% [markdown]
# How do the perceptron's lines measure up?

# %%
with needs("perceptron", "margin_and_support"):
    found = [margin_and_support(X_apart, y_apart, *line, 0.001)[0] for line in perceptron_lines()]
    print("margins of the eight perceptrons:", np.sort(found).round(2))

# %% [markdown]
# None reaches the SVM's. But the hard margin has a weakness of its own: it must obey every sample.
# One stray was enough to turn the line and squeeze the band, and if the classes overlap there is no
# solution at all.
