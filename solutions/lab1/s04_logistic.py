# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, log_slider, needs
from mvalib.plots import classifiers, descent

from .s02_gradients import numerical_gradient
from .s03_classifying import (
    X_tidy,
    predict_labels,
    show_classifier,
    with_easy_points,
    y_tidy,
)

# %% [markdown]
# ## 4. Logistic regression (70 minutes)
#
# To find a better loss, ask for a probability. The **sigmoid** $\sigma(t) = 1 / (1 + e^{-t})$ turns
# any score into a number between 0 and 1, so take $P(y = +1 \mid x) = \sigma(f)$, with
# $f = x^\top w + b$ as before. Since $1 - \sigma(t) = \sigma(-t)$, one formula serves both labels:
#
# $$P(y \mid x) = \sigma(m), \qquad m = y f .$$
#
# The product $m$ is the sample's **functional margin**. It is positive when the sample is on its
# own side. (It is not a distance. Lab 2 divides it by $\lVert w \rVert$ to get one, the geometric
# margin.) Choose the $w$ and $b$ under which the observed labels are most probable, that is,
# minimise $-\sum_i \log \sigma(m_i)$. We also charge $\lambda \ge 0$ for large weights, for a
# reason that you will see shortly:
#
# $$L(w, b) = \sum_{i=1}^N \log\bigl(1 + e^{-m_i}\bigr) + \lambda \lVert w \rVert^2 .$$
#
# **The gradient.** The derivative of $\log(1 + e^{-m})$ is $-e^{-m} / (1 + e^{-m}) = -\sigma(-m)$,
# and that of $m_i$ in $w$ is $y_i x_i$. So
#
# $$\nabla_w L = -\sum_i y_i\, \sigma(-m_i)\, x_i + 2 \lambda w, \qquad
# \frac{\partial L}{\partial b} = -\sum_i y_i\, \sigma(-m_i) .$$
#
# Each sample pulls with the strength $\sigma(-m_i)$, the probability given to the *wrong* label. A
# point that is safely right hardly pulls at all.
#
# **By hand.** At $w = 0$ and $b = 0$, every $m_i$ is 0 and every $\sigma$ is $1/2$. For
# $x = (0, 1, 3)$ and $y = (-1, -1, +1)$, that makes $L = 3 \log 2 = 2.08$,
# $\nabla_w L = -\tfrac12 (0 - 1 + 3) = -1$ and $\partial L / \partial b = \tfrac12$.
#
# **Large scores.** At $m = -1000$ the loss is 1000 to many digits, but $e^{1000}$ is too large for
# a float, and the formula as written gives infinity. `np.logaddexp(s, t)` computes
# $\log(e^s + e^t)$ without forming either power. It also gives you a safe sigmoid, since
# $\log \sigma(t) = -\log(e^0 + e^{-t})$.
#
# ### Exercise 1.5: the logistic loss
#
# Both functions must be right for scores in the thousands, of either sign.


# %% exercise="logistic_loss"
def sigmoid(t: np.ndarray) -> np.ndarray:
    """1 / (1 + exp(-t)), entry by entry.

    t : (N,) floats, of any size.  Returns (N,).

    >>> sigmoid(np.array([-1000.0, 0.0, np.log(3), 1000.0]))
    array([0.  , 0.5 , 0.75, 1.  ])
    """
    ### BEGIN SOLUTION
    return np.exp(-np.logaddexp(0, -t))
    ### END SOLUTION


def logistic_loss(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float
) -> tuple[float, np.ndarray, float]:
    """The penalised logistic loss L, its gradient in w, and its derivative in b.

    X : (N, K).  y : (N,) labels, -1 or +1.  w : (K,).  b : a number.  lam >= 0.
    Returns a number, (K,), and a number.

    >>> X, y = np.array([[1.0], [2.0]]), np.array([1, -1])  # y f will be 0 and -2, and σ(2) = 0.88
    >>> np.hstack(logistic_loss(X, y, np.array([2.0]), -2.0, 3.0)).round(2)
    array([14.82, 13.26,  0.38])
    """
    ### BEGIN SOLUTION
    margins = y * (X @ w + b)
    loss = np.logaddexp(0, -margins).sum() + lam * w @ w
    slopes = -y * sigmoid(-margins)
    return loss, X.T @ slopes + 2 * lam * w, slopes.sum()
    ### END SOLUTION


# %% [markdown]
# Here is what one sample costs. Unlike the squared loss, the logistic loss never rises on the
# right. Unlike a count of errors, it has a slope to follow. Below it, your gradient is checked.


# %%
def loss_of_one_sample() -> np.ndarray:
    one, label = np.ones((1, 1)), np.ones(1)
    return np.array(
        [logistic_loss(one, label, np.array([m]), 0.0, 0.0)[0] for m in descent.MARGINS]
    )


compare("logistic_loss", loss_of_one_sample, descent.margin_losses)

# %%
with needs("loss_and_gradient", "logistic_loss"):
    w_any = np.array([0.7, -1.2])
    measured = numerical_gradient(
        lambda w: logistic_loss(X_tidy, y_tidy, w, 0.5, 3)[0], w_any, 1e-5
    )
    print("by algebra:    ", logistic_loss(X_tidy, y_tidy, w_any, 0.5, 3)[1])
    print("by differences:", measured)

# %% [markdown]
# ### Newton's method
#
# No formula says where this gradient vanishes. But we can minimise a quadratic, so replace $L$ by
# one. Gather the unknowns in $\theta = (w_1, \dots, w_K, b)$, with $b$ **last**. If $g$ is the
# gradient at $\theta$, and $H$ the **Hessian**, the matrix of second derivatives, then
#
# $$L(\theta - s) \approx L(\theta) - g^\top s + \tfrac12 s^\top H s ,$$
#
# which is smallest when $H s = g$. Move to $\theta - s$, and repeat. Dividing by the curvature
# takes short steps across a valley and long ones along it, with no step size to tune.
#
# **The Hessian.** Let $a_i = (x_i, 1)$, so that $f_i = a_i^\top \theta$, and let
# $p_i = \sigma(f_i)$. Differentiate the gradient again, with $\sigma'(t) = \sigma(t)\sigma(-t)$.
# The label drops out, since $y_i^2 = 1$ and $\sigma'$ is even:
#
# $$H = \sum_i p_i (1 - p_i)\, a_i a_i^\top + 2\lambda \operatorname{diag}(1, \dots, 1, 0) .$$
#
# With the $a_i$ as the rows of a matrix $A$, the sum is $A^\top \operatorname{diag}(p(1-p))\, A$.
# For $\lambda > 0$, $H$ is positive definite: $L$ is convex, and has no local minimum other than
# the global one.
#
# **By hand.** In the example above every $p_i (1 - p_i)$ is $1/4$. With $\lambda = 1$,
#
# $$H = \frac14 \begin{pmatrix} 10 & 4 \\ 4 & 3 \end{pmatrix} +
# \begin{pmatrix} 2 & 0 \\ 0 & 0 \end{pmatrix}, \qquad g = \begin{pmatrix} -1 \\ 0.5 \end{pmatrix},
# \qquad s = \begin{pmatrix} -0.53 \\ 1.37 \end{pmatrix}.$$
#
# One step reaches $w = 0.53$, $b = -1.37$. The minimum is at $w = 0.55$, $b = -1.50$. This close to
# it, each step about doubles the number of correct digits. Far from it, the quadratic can be a poor
# approximation and the step can overshoot, so we never accept one that raises the loss.
#
# ### Exercise 1.6: Newton's method
#
# Start from $\theta = 0$, and repeat at most 100 times:
#
# 1. Solve $Hs = g$ with `np.linalg.solve`.
# 2. If $g^\top s < 10^{-10}$, stop. The quadratic predicts that this step will lower the loss by
#    $\tfrac12 g^\top s$, so there is then almost nothing left to gain.
# 3. While $L(\theta - s) > L(\theta)$, halve $s$ and compute $L(\theta - s)$ again.
# 4. Replace $\theta$ by $\theta - s$.
#
# Your `logistic_loss` gives $L$ as the first of its three results, and $g$ in two pieces, which
# `np.append` joins. (If you compare with scikit-learn, its `C` is $1 / (2\lambda)$.)


# %% exercise="logistic_newton"
def logistic_hessian(X: np.ndarray, w: np.ndarray, b: float, lam: float) -> np.ndarray:
    """The second derivatives of the penalised logistic loss, with b in the last row and column.

    X : (N, K).  w : (K,).  b : a number.  lam >= 0.  Returns (K + 1, K + 1).

    >>> X = np.array([[1.0], [2.0]])  # the scores will be 0 and 2, so p(1 - p) is 0.25 and 0.105
    >>> logistic_hessian(X, np.array([2.0]), -2.0, 3.0).round(2)
    array([[6.67, 0.46],
           [0.46, 0.35]])
    """
    ### BEGIN SOLUTION
    A = np.column_stack([X, np.ones(len(X))])
    p = sigmoid(X @ w + b)
    return (A.T * (p * (1 - p))) @ A + np.diag([2 * lam] * len(w) + [0])
    ### END SOLUTION


def logistic_newton(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
    """The w and b that minimise the penalised logistic loss.

    X : (N, K).  y : (N,) labels, with both -1 and +1.  lam > 0.  Returns w : (K,), b : a number.

    >>> X, y = np.array([[0.0], [1.0], [3.0]]), np.array([-1, -1, 1])
    >>> np.append(*logistic_newton(X, y, 1.0)).round(2)  # w, then b
    array([ 0.55, -1.5 ])
    """
    ### BEGIN SOLUTION
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(100):
        loss, grad_w, grad_b = logistic_loss(X, y, w, b, lam)
        g = np.append(grad_w, grad_b)
        s = np.linalg.solve(logistic_hessian(X, w, b, lam), g)
        if g @ s < 1e-10:
            break
        while logistic_loss(X, y, w - s[:-1], b - s[-1], lam)[0] > loss:
            s /= 2
        w, b = w - s[:-1], b - s[-1]
    return w, b
    ### END SOLUTION


# %% [markdown]
# Back to the points that broke least squares. This time the easy ones hardly affect the boundary.

# %%
X_far, y_far = with_easy_points(12)


def classify_far() -> tuple:
    w, b = logistic_newton(X_far, y_far, 0.1)
    return w, b, predict_labels(X_far, w, b)


compare(
    "logistic_boundary",
    classify_far,
    lambda ax, found: show_classifier(ax, X_far, y_far, found),
    needs=["classify", "logistic_loss", "logistic_newton"],
    size=(9.6, 3.1),
)

# %% [markdown]
# Why the penalty? When a line separates the classes, doubling $w$ and $b$ keeps that line and
# doubles every $m_i$, which lowers the loss. Without a penalty there is no minimum: the weights
# grow for ever. The dashed lines mark the probabilities 0.1 and 0.9. **What happens to them, and to
# $\lVert w \rVert$, as $\lambda$ falls? Do 60 points justify such confidence?**


# %%
def show_confidence(ax: plt.Axes, lam: float) -> None:
    w, b = logistic_newton(X_tidy, y_tidy, lam)
    classifiers.boundary(ax, (classifiers.GRID @ w + b) / np.log(0.9 / 0.1), margins=True)
    classifiers.scatter(ax, X_tidy, y_tidy)
    ax.set_title(f"‖w‖ = {np.linalg.norm(w):.1f}")


explore(show_confidence, lam=log_slider("λ", 1e-6, 100, 1), needs=["logistic_newton"])
