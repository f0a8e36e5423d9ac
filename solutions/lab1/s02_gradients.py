# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider

from .s01_least_squares import polynomial_features, x_train, y_train

# isort: split

# %% [markdown]
# ## 2. Walking downhill (25 minutes)
#
# Least squares has a formula for its minimum. Most losses do not, and we find theirs by following
# the gradient. A wrong gradient raises no error: it just leads somewhere else. The way to catch one
# is to check it numerically. Practise that here, where you know the answer.
#
# Write $r = y - Xw - b$ for the **residuals**, so that the loss is $L = \sum_i r_i^2$. Since
# $\partial r_i / \partial w_k = -X_{ik}$ and $\partial r_i / \partial b = -1$, the chain rule gives
# $\partial L / \partial w_k = -2 \sum_i X_{ik} r_i$, that is
#
# $$\nabla_w L = -2 X^\top r, \qquad \frac{\partial L}{\partial b} = -2 \sum_i r_i .$$
#
# **By hand.** For $x = (0, 1, 2)$ and $y = (1, 2, 6)$, at $w = 3$ and $b = -2$, the residuals are
# $(3, 1, 2)$. So $L = 14$, $\nabla_w L = -10$ and $\partial L / \partial b = -12$. Both are
# negative: the line is too low, and should rise.
#
# **Checking a gradient.** Nudge one coordinate by $h$ and watch the function. With $e_k$ the
# $k$-th unit vector, Taylor's formula says
# $f(w \pm h e_k) = f(w) \pm h\, \partial_k f + \tfrac12 h^2 \partial_k^2 f + O(h^3)$. Subtract one
# from the other, and the even terms cancel:
#
# $$\partial_k f(w) = \frac{f(w + h e_k) - f(w - h e_k)}{2h} + O(h^2).$$
#
# This **central difference** takes two evaluations for each coordinate: that is too slow for
# training. But it uses only values of the function, so it is an independent test of a gradient that
# you derived.
#
# ### Exercise 1.3: loss and gradient
#
# Write both functions. Nudge a copy of `w`, never `w` itself: with floats, adding $h$ and taking it
# off again does not always bring you back. And `v = w` makes no copy; `v = w.copy()` does.
# %%
from collections.abc import Callable


# %% exercise="loss_and_gradient"
def squared_loss(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float
) -> tuple[float, np.ndarray, float]:
    """The loss ‖y - Xw - b‖², its gradient in w, and its derivative in b.

    X : (N, K).  y : (N,).  w : (K,).  b : a number.  Returns a number, (K,), and a number.

    >>> X, y = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0])
    >>> print(*squared_loss(X, y, np.array([3.0]), -2.0))
    14.0 [-10.] -12.0
    """
    ### BEGIN SOLUTION
    r = y - X @ w - b
    return r @ r, -2 * X.T @ r, -2 * r.sum()
    ### END SOLUTION


def numerical_gradient(f: Callable[[np.ndarray], float], w: np.ndarray, h: float) -> np.ndarray:
    """The gradient of f at w, by central differences with the step h.

    f : takes a (K,) array, returns a number.  w : (K,) floats.  h > 0.  Returns (K,).

    >>> numerical_gradient(lambda v: v[0] ** 2 * v[1], np.array([3.0, 2.0]), 0.25)
    array([12.,  9.])
    """
    ### BEGIN SOLUTION
    return np.array([(f(w + e) - f(w - e)) / (2 * h) for e in h * np.eye(len(w))])
    ### END SOLUTION


# %% [markdown]
# Now hold one against the other, at a random point. They should agree to many digits.

# %%
with needs("polynomial_features", "loss_and_gradient"):
    X_cubic, w_any = polynomial_features(x_train, 3), np.random.default_rng(0).normal(size=3)
    measured = numerical_gradient(lambda w: squared_loss(X_cubic, y_train, w, 0.5)[0], w_any, 1e-5)
    print("by algebra:    ", squared_loss(X_cubic, y_train, w_any, 0.5)[1])
    print("by differences:", measured)

# %% [markdown]
# **Gradient descent** repeats $w \leftarrow w - \eta\, \nabla_w L$, and the same for $b$, with a
# small step size $\eta$. Here it fits a straight line to the 16 samples. Each step leaves at a
# right angle to the contour line of the loss.


# %%
def descend(eta: float) -> np.ndarray:
    """The (w, b) that 25 steps of gradient descent visit."""
    visited = [(-1.0, -0.5)]
    for _ in range(25):
        w, b = visited[-1]
        _, grad_w, grad_b = squared_loss(x_train[:, None], y_train, np.array([w]), b)
        visited.append((w - eta * grad_w[0], b - eta * grad_b))
    return np.array(visited)


# %%
from mvalib.plots import descent

compare(
    "descent_path",
    lambda: descend(0.01),
    lambda ax, visited: descent.on_contours(ax, x_train, y_train, visited),
    needs=["loss_and_gradient"],
)

# %% [markdown]
# Along $b$ the loss is a parabola with second derivative $2N$, so each step multiplies the distance
# to its bottom by $1 - 2N\eta$. **Predict, for $N = 16$, the $\eta$ at which the path starts to
# zigzag, and the one at which it flies off.** Then try.


# %%
def show_descent(ax: plt.Axes, thousandths: int) -> None:
    descent.on_contours(ax, x_train, y_train, descend(thousandths / 1000))
    ax.set_title(f"η = {thousandths / 1000}")


explore(show_descent, thousandths=slider("1000 η", 1, 70, 20), needs=["loss_and_gradient"])

# %% [markdown]
# The steepest direction limits the step, and the flattest one sets how many steps you need. When
# features are as alike as $x^2$ and $x^4$, the valley is long and narrow, and descent crawls. In
# section 4, Newton's method will give each direction its own step size.
