# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np
from sklearn.svm import SVC

from mvalib import choice, compare, explore, log_slider, needs
from mvalib.plots import machines

from .s02_margins import X_mixed, X_stray, y_mixed, y_stray

# %% [markdown]
# ## 3. The soft margin (70 minutes)
#
# Let a sample break the rule, at a price. Give it a **slack** $\xi_i \ge 0$, ask only for
# $y_i f(x_i) \ge 1 - \xi_i$, and charge $C$ for each unit of slack:
#
# $$\min_{w, b, \xi}\ \lVert w \rVert^2 + C \sum_i \xi_i \quad \text{subject to} \quad
# \xi_i \ge 1 - y_i f(x_i), \quad \xi_i \ge 0 .$$
#
# For a given line, the cheapest slack is the larger of its two lower bounds. Put that in, and the
# constraints are gone. With the functional margins $m_i = y_i (w^\top x_i + b)$, what is left is
# the **SVM objective**
#
# $$J(w, b) = \lVert w \rVert^2 + C \sum_{i=1}^N \ell(m_i), \qquad \ell(m) = \max(0,\ 1 - m).$$
#
# The function $\ell$ is the **hinge loss**. It is 0 for a sample outside the band on its own side,
# between 0 and 1 inside the band, and above 1 on the wrong side of the line. So this is lab 1's
# recipe again, a penalty plus a loss, with $C$ in the role of $1 / \lambda$.
#
# Many books, and scikit-learn, write $\frac12 \lVert w \rVert^2$. **This course has no ½**, so
# scikit-learn's `C` is half of ours.
#
# **By hand.** Take $x = (2, 0.75, 1)$ on a line, $y = (+1, +1, -1)$, $w = 2$, $b = -1$ and $C = 3$.
# The scores are $(3, 0.5, 1)$, so $m = (3, 0.5, -1)$ and the losses are $(0, 0.5, 2)$. Then
# $J = 4 + 3 \cdot 2.5 = 11.5$.
#
# ### Exercise 2.5: the hinge objective
#
# Mind the difference between `np.max`, which reduces an array to one number, and `np.maximum`,
# which compares entry by entry.


# %% exercise="svm_objective"
def hinge_loss(m: np.ndarray) -> np.ndarray:
    """The hinge loss of each m = y f(x).

    m : (N,).  Returns (N,).

    >>> hinge_loss(np.array([3.0, 0.5, -1.0]))
    array([0. , 0.5, 2. ])
    """
    ### BEGIN SOLUTION
    return np.maximum(0, 1 - m)
    ### END SOLUTION


def svm_objective(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """J(w, b): the squared norm of w, plus C times the sum of the hinge losses.

    X : (N, K).  y : (N,) of -1 and +1.  w : (K,).  Returns a number.

    >>> X, y = np.array([[2.0], [0.75], [1.0]]), np.array([1, 1, -1])
    >>> print(svm_objective(X, y, np.array([2.0]), -1.0, 3.0))
    11.5
    """
    ### BEGIN SOLUTION
    return w @ w + C * np.sum(hinge_loss(y * (X @ w + b)))
    ### END SOLUTION


# %% [markdown]
# What we really care about is the **0-1 loss**, which counts errors. But its slope is zero
# everywhere except at its jump, so it gives a solver nothing to follow. Each of the others is a
# **surrogate loss**: a convex function that lies above it. (The logistic loss is drawn in bits, so
# that it too passes through 1 at $m = 0$.)

# %%
compare("five_losses", lambda: hinge_loss(machines.MARGINS), machines.losses, size=(9.6, 4.2))

# %% [markdown]
# On the right, the squared loss climbs again: it punishes samples for being too right, as you saw
# in lab 1. On the left, the exponential loss explodes, so one wrong label can outweigh all the
# rest; the hinge and the logistic loss grow only linearly. And of the four surrogates, only the
# hinge is **exactly zero** over a whole range. A sample there has no effect on the solution.
#
# ### Descending a function with a corner
#
# $J$ is convex, so any local minimum is the global one. But the hinge has a corner at $m = 1$,
# where it has no derivative. A **subgradient** is the slope of any line that touches the graph at
# the point and never rises above it. For the hinge that is $-1$ where $m < 1$, and 0 where $m > 1$.
# At the corner anything between will do, and we take 0.
#
# Now use the chain rule. The derivative of $m_i$ is $y_i x_i$ in $w$, and $y_i$ in $b$. Only the
# **violators** $V = \{i : m_i < 1\}$ contribute:
#
# $$g_w = 2w - C \sum_{i \in V} y_i x_i, \qquad g_b = -C \sum_{i \in V} y_i .$$
#
# A step against $g$ is the perceptron's update with two changes: samples that are right but inside
# the band also push, and $w$ shrinks all the while.
#
# **By hand.** In the example above the last two samples are violators. So
# $g_w = 4 - 3\,(0.75 - 1) = 4.75$ and $g_b = -3\,(1 - 1) = 0$.
#
# **The size of the steps.** Near the minimum of a smooth function, the gradient fades and the steps
# shorten by themselves. At a corner they do not. Here is descent on $\lvert u \rvert$, whose slope
# is always $\pm 1$:

# %%
step_rules = {
    "0.6: never settles": np.full(40, 0.6),
    "0.6 / t²: stops short": 0.6 / np.arange(1, 41) ** 2,
    "0.6 / t: arrives": 0.6 / np.arange(1, 41),
}
machines.descents_on_a_corner(plt.gca(), step_rules, start=1.5)
plt.show()

# %% [markdown]
# The steps must shrink to zero, and yet their sum must grow without limit, so that they can reach a
# minimum however far away it is. Both $1/t$ and $1/\sqrt{t}$ do. Two more things help on $J$:
#
# - The size of $g$ grows with $C$ and $N$. Divide it by its length, taken over $g_w$ and $g_b$
#   together, and one rule serves for all problems. (If that length is 0, you are at the minimum.)
# - A subgradient step can go uphill. Return the best point that you have seen, not the last.
#
# ### Exercise 2.6: a linear SVM by subgradient descent
#
# Write the subgradient, just as in the formula, and then the solver. Start from zero. The step rule
# is yours to choose: the check asks only that your $J$ be **within 2% of the minimum**, on features
# of size about 1 and with $C \le 2$. A choice that also copes with the harder problems further down
# is 500 steps, of which step $t = 1, 2, \dots$ moves $(w, b)$ by the distance $5/t$, against $g$.
# Stay under about 5,000 steps, or the slider below will lag.


# %% exercise="train_svm"
def svm_subgradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float
) -> tuple[np.ndarray, float]:
    """A subgradient of svm_objective at (w, b).

    X : (N, K).  y : (N,) of -1 and +1.  w : (K,).  Returns g_w : (K,), and g_b : a number.

    >>> X, y = np.array([[2.0], [0.75], [1.0], [0.5]]), np.array([1, 1, -1, 1])
    >>> print(*svm_subgradient(X, y, np.array([2.0]), -1.0, 3.0))
    [3.25] -3.0
    """
    ### BEGIN SOLUTION
    pushes = y * (y * (X @ w + b) < 1)
    return 2 * w - C * (pushes @ X), -C * pushes.sum()
    ### END SOLUTION


def train_svm(X: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """A w and b whose svm_objective is within 2% of the minimum.

    X : (N, K).  y : (N,) of -1 and +1.  Returns w : (K,), and b : a number.

    >>> X, y = np.array([[-1.0], [3.0]]), np.array([-1, 1])  # the widest band runs from -1 to 3
    >>> np.append(*train_svm(X, y, 1.0)).round(1)  # w, then b; yours need only be close
    array([ 0.5, -0.5])
    """
    ### BEGIN SOLUTION
    w, b = np.zeros(X.shape[1]), 0.0
    best, lowest = (w, b), np.inf
    for t in range(1, 501):
        if (value := svm_objective(X, y, w, b, C)) < lowest:
            best, lowest = (w, b), value
        g_w, g_b = svm_subgradient(X, y, w, b, C)
        rate = 5 / t / (np.sqrt(g_w @ g_w + g_b**2) + 1e-12)
        w, b = w - rate * g_w, b - rate * g_b
    return best
    ### END SOLUTION


# %% [markdown]
# These classes overlap, so the perceptron never settled on them and no hard margin exists. The
# dashed lines are $f = \pm 1$. The ringed samples, on the band's edges or past them, are the
# support vectors. Your $J$ may differ a little from the target's.


# %%
def fitted_line(X: np.ndarray, y: np.ndarray, C: float) -> tuple:
    w, b = train_svm(X, y, C)
    return w, b, svm_objective(X, y, w, b, C)


compare(
    "soft_margin",
    lambda: fitted_line(X_mixed, y_mixed, 1.0),
    lambda ax, fit: machines.soft_margin(ax, X_mixed, y_mixed, *fit),
    needs=["svm_objective", "train_svm"],
)

# %% [markdown]
# Never trust a gradient that you have not checked. Away from the corners, it must match the slope
# that you measure by moving each unknown a little either way.

# %%
with needs("svm_objective", "train_svm"):
    at = np.array([0.7, -0.2, 0.4])  # w₁, w₂ and b
    nudged = [at + sign * nudge for nudge in 1e-6 * np.eye(3) for sign in (1, -1)]
    J = np.array([svm_objective(X_mixed, y_mixed, p[:2], p[2], 3.0) for p in nudged])
    print("measured:", ((J[::2] - J[1::2]) / 2e-6).round(4))
    print("formula: ", np.append(*svm_subgradient(X_mixed, y_mixed, at[:2], at[2], 3.0)).round(4))

# %% [markdown]
# Back to the stray sample that ruined the hard margin. **From which $C$ on does the line give in to
# it? What happens to the width of the band, and to the number of support vectors, as $C$ falls?**
#
# A large $C$ is hard on a solver, since the minimum is far from zero and $g$ is huge. So the
# caption compares your $J$ with libsvm's. If it is more than a few percent above, your solver has
# not reached the minimum, and the line that you see is not the SVM's: try the step rule suggested
# in the exercise.


# %%
def show_price(ax: plt.Axes, C: float, data: str) -> None:
    X, y = (X_stray, y_stray) if data == "one stray" else (X_mixed, y_mixed)
    w, b, J = fitted_line(X, y, C)
    machines.soft_margin(ax, X, y, w, b, J)
    exact = SVC(kernel="linear", C=C / 2, tol=1e-6).fit(X, y)
    lowest = svm_objective(X, y, exact.coef_[0], exact.intercept_[0], C)
    ax.set_xlabel(f"your J is {max(J / lowest - 1, 0):.1%} above the minimum")


explore(
    show_price,
    C=log_slider("C", 0.02, 50, 1),
    data=choice("data", ["one stray", "overlapping"]),
    needs=["svm_objective", "train_svm"],
)

# %% [markdown]
# With the stray sample, $C = 50$ makes no training error and $C = 1$ makes one. Which would you
# use on new samples, and why? Explain from the two terms of $J$ why a smaller $C$ widens the band.

# %% [markdown] question="why_soft_margin" points=2
# ### BEGIN SOLUTION
# $C = 1$. The large $C$ turns the line and narrows the band for the sake of one sample that is not
# typical of its class, so the boundary runs close to many typical samples, and new ones will fall
# across it. With $C = 1$ the stray pays its slack and the line follows the bulk of the data.
# A smaller $C$ makes slack cheap compared with $\lVert w \rVert^2$, so the minimum moves to a
# shorter $w$ and accepts more violators. The width of the band is $2 / \lVert w \rVert$, so it
# grows.
#
# **Rubric**
#
# - (1) Chooses the moderate C, because the large one fits a single outlier at the cost of new
#   samples.
# - (1) Explains that cheaper slack lets ‖w‖ shrink, and that the band's width is 2/‖w‖.
# ### END SOLUTION
