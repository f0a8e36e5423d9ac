# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np
from sklearn.svm import SVC

from mvalib import choice, compare, explore, log_slider, needs
from mvalib.plots import machines
from mvalib.plots.classifiers import GRID

from .s01_neighbours import X_fresh, X_moons, y_fresh, y_moons
from .s02_margins import X_mixed, y_mixed
from .s03_soft_margin import svm_objective, train_svm
from .s04_kernels import (
    X_rings,
    linear_kernel,
    polynomial_kernel,
    quadratic_lift,
    rbf_kernel,
    sigmoid_kernel,
    y_rings,
)

# %% [markdown]
# ## 5. The dual (55 minutes)
#
# Your solver stores $w$, which for the Gaussian kernel has infinitely many entries. We need the
# same problem in terms of the Gram matrix alone. Write $\phi_i$ for $\phi(x_i)$.
#
# **Step 1: the hinge is a maximum.** A linear function on an interval is largest at one end, so
#
# $$C \max(0,\ 1 - m_i) = \max_{0 \le \alpha_i \le C/2}\ 2\alpha_i (1 - m_i).$$
#
# The 2 is there to keep later formulas clean. So $J(w, b)$ is the maximum over $\alpha$ of
#
# $$L(w, b, \alpha) = \lVert w \rVert^2 + 2 \sum_i \alpha_i \big(1 - y_i (w^\top \phi_i + b)\big).$$
#
# This $L$ is the **Lagrangian**, and the $\alpha_i$ are the **Lagrange multipliers** of the
# constraints $m_i \ge 1 - \xi_i$ of section 3, up to that factor 2. We also call them the dual
# weights. Minimising $J$, which is the **primal** problem, means finding
# $\min_{w, b} \max_\alpha L$.
#
# **Step 2: minimise first.** $L$ is convex in $(w, b)$ and linear in $\alpha$, and each $\alpha_i$
# lies in a closed interval. For such a function, the **minimax theorem** says that the minimum and
# the maximum may be taken in either order. For a fixed $\alpha$, the gradient in $w$ is
# $2w - 2\sum_i \alpha_i y_i \phi_i$. And $L$ is linear in $b$, so it falls without end unless its
# slope in $b$ is zero. Hence
#
# $$w = \sum_i \alpha_i y_i \phi_i, \qquad \sum_i \alpha_i y_i = 0 .$$
#
# **Step 3: substitute.** The term in $b$ vanishes, and $2 \sum_i \alpha_i y_i w^\top \phi_i$ is
# $2 \lVert w \rVert^2$. What is left is $2\sum_i \alpha_i - \lVert w \rVert^2$. This is the
# **dual**:
#
# $$\max_\alpha\ D(\alpha) = 2 \sum_i \alpha_i - \sum_{i,j} \alpha_i \alpha_j y_i y_j G_{ij}
# \quad \text{subject to} \quad 0 \le \alpha_i \le \frac{C}{2}, \quad \sum_i \alpha_i y_i = 0 .$$
#
# The lift has gone. Any allowed $\alpha$ has $D(\alpha) \le J(w, b)$ for every line (**weak
# duality**), and at the optimum the two are equal (**strong duality**). Mercer's condition is what
# makes $D$ concave. Books that start from $\frac12 \lVert w \rVert^2$ get half of this $D$, and the
# bound $C$ where we have $C/2$.
#
# The dual is a quadratic programme, and libsvm is built for it: `solve_dual(G, y, C)` hands it your
# Gram matrix and returns $\alpha$. The rest is yours. The score of a new point is
#
# $$f(z) = \sum_i \alpha_i y_i\, k(z, x_i) + b .$$
#
# ### What the weights say, and where $b$ is
#
# Go back to step 1, and ask which $\alpha_i$ attains the maximum. If $m_i > 1$, the factor
# $1 - m_i$ is negative, so $\alpha_i$ must be 0. If $m_i < 1$, it must be $C/2$. Only at $m_i = 1$
# can it lie in between. These rules are called **complementary slackness**. With the two equations
# of step 2, they make up the **Karush-Kuhn-Tucker (KKT) conditions**, which hold exactly at the
# optimum.
#
# | Weight | The sample | Its name |
# | --- | --- | --- |
# | $\alpha_i = 0$ | $m_i \ge 1$: clear of the band | not a support vector |
# | $0 < \alpha_i < C/2$ | $m_i = 1$: exactly on the edge | **free** support vector |
# | $\alpha_i = C/2$ | $m_i \le 1$: in the band, or wrong | **bounded** support vector |
#
# Let $r_i = y_i - \sum_j \alpha_j y_j G_{ij}$. This is the intercept that would put sample $i$
# exactly on its edge, where $f(x_i) = y_i$. A free support vector is there, so it gives $b = r_i$.
# The solver is not exact, so take the **mean of $r_i$ over the free support vectors**.
#
# With a small $C$, it can happen that **no support vector is free**: every $\alpha_i$ is 0 or
# $C/2$. No sample then gives $b$ exactly, but each sets a limit on it.
#
# Take a sample with $y_i = +1$ and $\alpha_i = 0$. It must have $m_i \ge 1$. Since
# $m_i - 1 = y_i (b - r_i)$, that means $b \ge r_i$. Changing the label reverses the inequality, and
# so does changing the weight to $C/2$:
#
# | Label | $\alpha_i = 0$ | $\alpha_i = C/2$ |
# | --- | --- | --- |
# | $y_i = +1$ | lower limit: $b \ge r_i$ | upper limit: $b \le r_i$ |
# | $y_i = -1$ | upper limit: $b \le r_i$ | lower limit: $b \ge r_i$ |
#
# Every $b$ that respects all the limits is optimal. Take the **midpoint** of the largest lower
# limit and the smallest upper limit.
#
# **By hand.** Take $x = (1, 3)$, $y = (-1, +1)$ and the linear kernel. The constraint makes both
# weights equal, so $D = 4\alpha - 4\alpha^2$, which peaks at $\alpha = \frac12$ with $D = 1$. For
# $C = 10$ both are free: $w = 1$, $r = (-2, -2)$, $b = -2$, and $J = 1$ as promised. For $C = 0.5$
# both stop at the bound $\frac14$. Then $w = \frac12$ and $r = (-1.5, -0.5)$. The first sample
# gives the lower limit $-1.5$, and the second the upper limit $-0.5$, so $b = -1$.
#
# ### Exercise 2.10: from dual weights to a classifier
#
# `solve_dual` puts a weight that is at a bound exactly on it, so you may compare with 0 and `C / 2`
# directly. All three formulas contain the products $\alpha_i y_i$.


# %% exercise="dual_svm"
def dual_objective(G: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> float:
    """D(α).  G : (N, N) Gram matrix.  y : (N,) of -1 and +1.  alpha : (N,).  Returns a number.

    >>> G, y = np.array([[1.0, 3.0], [3.0, 9.0]]), np.array([-1, 1])
    >>> print(dual_objective(G, y, np.array([0.25, 0.25])))
    0.75
    """
    ### BEGIN SOLUTION
    signed = alpha * y
    return 2 * alpha.sum() - signed @ G @ signed
    ### END SOLUTION


def dual_bias(G: np.ndarray, y: np.ndarray, alpha: np.ndarray, C: float) -> float:
    """The intercept b that goes with the optimal weights alpha, also if no support vector is free.

    >>> G, y = np.array([[1.0, 3.0], [3.0, 9.0]]), np.array([-1, 1])
    >>> print(dual_bias(G, y, np.array([0.25, 0.25]), 0.5))
    -1.0
    """
    ### BEGIN SOLUTION
    r = y - G @ (alpha * y)
    free = (alpha > 0) & (alpha < C / 2)
    if free.any():
        return r[free].mean()
    lower = (y > 0) == (alpha == 0)
    return (r[lower].max() + r[~lower].min()) / 2
    ### END SOLUTION


def dual_scores(G_new: np.ndarray, y: np.ndarray, alpha: np.ndarray, b: float) -> np.ndarray:
    """The score f(z) of each of M new points.

    G_new : (M, N), the kernel between the new points (rows) and the training samples (columns).
    y, alpha : (N,).  Returns (M,) scores, not their signs.

    >>> G_new = np.array([[0.0, 0.0], [2.0, 6.0], [4.0, 12.0]])  # z = 0, 2, 4 against x = 1, 3
    >>> dual_scores(G_new, np.array([-1, 1]), np.array([0.25, 0.25]), -1.0)
    array([-1.,  0.,  1.])
    """
    ### BEGIN SOLUTION
    return G_new @ (alpha * y) + b
    ### END SOLUTION


# %% [markdown]
# Here is your kernel SVM on the moons, with the Gaussian kernel. Only the ringed samples have
# $\alpha_i > 0$. It is a cousin of kNN, a vote among nearby samples, but it has learnt which
# samples to keep and how much each one counts.

# %%
from collections.abc import Callable

from mvalib.svm import solve_dual


def kernel_machine(
    kernel: Callable, X: np.ndarray, y: np.ndarray, Z: np.ndarray, C: float
) -> tuple[np.ndarray, np.ndarray]:
    """Train on (X, y). Returns the scores of Z, and which samples are support vectors."""
    G = kernel(X, X)
    alpha = solve_dual(G, y, C)
    b, kept = dual_bias(G, y, alpha, C), alpha > 0
    return dual_scores(kernel(Z, X[kept]), y[kept], alpha[kept], b), kept


def gaussian(sigma: float) -> Callable:
    return lambda A, B: rbf_kernel(A, B, sigma)


compare(
    "gaussian_moons",
    lambda: kernel_machine(gaussian(1.0), X_moons, y_moons, GRID, 10.0),
    lambda ax, fit: machines.scored(ax, X_moons, y_moons, fit[0], ringed=fit[1], margins=True),
    needs=["pairwise_distances", "four_kernels", "dual_svm"],
)

# %% [markdown]
# ### Three roads to one number
#
# Now test the theory. Your subgradient solver works on explicit features and knows nothing of
# $\alpha$. The dual sees only the Gram matrix. And scikit-learn's `SVC`, given the features and
# half of our $C$, returns its own line. All three should reach the same value, although your
# solver's will be slightly higher, since it stops near the minimum.


# %%
def three_roads(name: str, features: np.ndarray, G: np.ndarray, y: np.ndarray, C: float) -> None:
    primal = svm_objective(features, y, *train_svm(features, y, C), C)
    dual = dual_objective(G, y, solve_dual(G, y, C))
    machine = SVC(kernel="linear", C=C / 2, tol=1e-6).fit(features, y)
    libsvm = svm_objective(features, y, machine.coef_[0], machine.intercept_[0], C)
    print(f"{name:20} C = {C:<4} your J: {primal:8.4f}   D: {dual:8.4f}   SVC's J: {libsvm:8.4f}")


with needs("svm_objective", "train_svm", "four_kernels", "quadratic_lift", "dual_svm"):
    for C in (0.1, 1, 10):
        three_roads("overlapping, linear", X_mixed, linear_kernel(X_mixed, X_mixed), y_mixed, C)
    G_rings = polynomial_kernel(X_rings, X_rings, 2)
    three_roads("rings, lifted", quadratic_lift(X_rings), G_rings, y_rings, 0.1)

# %% [markdown]
# In the last line, the primal solvers used six lifted features for each sample. The dual reached
# the same value from the kernel alone.
#
# Now try the kernels. The width $\sigma$ matters only to the Gaussian. **At which $\sigma$ does the
# boundary break into islands, and how many samples are support vectors then? What does a very large
# $\sigma$ resemble? Can the polynomial of degree 2 follow the moons?**


# %%
def show_kernel(ax: plt.Axes, kernel: str, sigma: float, C: float) -> None:
    kernels = {
        "Gaussian": gaussian(sigma),
        "linear": linear_kernel,
        "polynomial, p = 2": lambda A, B: polynomial_kernel(A, B, 2),
        "polynomial, p = 3": lambda A, B: polynomial_kernel(A, B, 3),
        "sigmoid": lambda A, B: sigmoid_kernel(A, B, 0.5, -1.0),
    }
    scores, kept = kernel_machine(kernels[kernel], X_moons, y_moons, np.vstack([GRID, X_fresh]), C)
    machines.scored(ax, X_moons, y_moons, scores[: len(GRID)], kept, margins=True)
    errors = np.mean((scores[len(GRID) :] >= 0) != (y_fresh > 0))
    ax.set_title(f"{kept.sum()} support vectors, {errors:.1%} errors on new samples")


explore(
    show_kernel,
    kernel=choice(
        "kernel", ["Gaussian", "linear", "polynomial, p = 2", "polynomial, p = 3", "sigmoid"]
    ),
    sigma=log_slider("σ", 0.05, 20, 0.4),
    C=log_slider("C", 0.1, 100, 10),
    needs=["pairwise_distances", "four_kernels", "dual_svm"],
)

# %% [markdown]
# One more experiment: throw away every sample that is not a support vector, and train again.

# %%
with needs("pairwise_distances", "four_kernels", "dual_svm"):
    before, kept = kernel_machine(gaussian(1.0), X_moons, y_moons, GRID, 10.0)
    after, _ = kernel_machine(gaussian(1.0), X_moons[kept], y_moons[kept], GRID, 10.0)
    print(f"kept {kept.sum()} of {len(kept)} samples")
    print(f"largest change of a score: {np.abs(after - before).max():.4f}")

# %% [markdown]
# Why does nothing change, and why would logistic regression not behave so? Leave-one-out
# cross-validation trains $N$ times, each time without one sample, and tests on that sample. Deduce
# an upper limit on its error rate for this SVM, without running it.

# %% [markdown] question="why_support_vectors" points=2
# ### BEGIN SOLUTION
# The other samples have $\alpha_i = 0$: they lie where the hinge is flat, so they add nothing to
# $w$ or to the subgradient, and the optimality conditions still hold without them. The logistic
# loss is never flat, so every sample pulls on its solution a little. If the sample left out is not
# a support vector, the classifier stays the same, and it has $m_i \ge 1$, so it is classified
# correctly. Only support vectors can be errors, so the leave-one-out error rate is at most their
# number divided by $N$: here 30/120, or 25%.
#
# **Rubric**
#
# - (1) Explains that samples beyond the band have zero weight or zero loss, which never happens
#   with the logistic loss.
# - (1) Gives the limit as the number of support vectors over N, because any other sample is still
#   classified correctly when left out.
# ### END SOLUTION
