# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, slider

from .s01_least_squares import least_squares

# %% [markdown]
# ## 3. Classifying by regression (30 minutes)
#
# Most questions in vision have a class for an answer: is this a face or not? Give the two classes
# the **labels** $y = +1$ and $y = -1$, and you can fit them by least squares like any other target.
# The **score** $f = x^\top w + b$ is a real number, so predict the label that it is nearer to:
#
# $$\hat y = \begin{cases} +1 & \text{if } f \ge 0, \\ -1 & \text{if } f < 0. \end{cases}$$
#
# The **decision boundary** $f = 0$ is a line, or a hyperplane, at a right angle to $w$. The
# **error rate** is the share of the samples with $\hat y \ne y$.
#
# **By hand.** With $w = 2$ and $b = -2$, the points $x = (0, 1, 3)$ score $(-2, 0, 4)$ and get the
# labels $(-1, +1, +1)$. If the true labels are $(-1, -1, +1)$, the error rate is $1/3$.
#
# ### Exercise 1.4: labels and error rate
#
# Throughout the course, a score of exactly 0 gives the label $+1$.


# %% exercise="classify"
def predict_labels(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """The label of each sample: +1 where its score is 0 or more, and -1 elsewhere.

    X : (N, K).  w : (K,).  b : a number.  Returns (N,).

    >>> predict_labels(np.array([[0.0], [1.0], [3.0]]), np.array([2.0]), -2.0)
    array([-1,  1,  1])
    """
    ### BEGIN SOLUTION
    return np.where(X @ w + b >= 0, 1, -1)
    ### END SOLUTION


def error_rate(y: np.ndarray, predicted: np.ndarray) -> float:
    """The share of the samples whose predicted label is not the true one.

    y, predicted : (N,) labels, of any number of classes.  Returns a number from 0 to 1.

    >>> print(error_rate(np.array([-1, -1, 1, 1]), np.array([-1, 1, 1, 1])))
    0.25
    """
    ### BEGIN SOLUTION
    return np.mean(y != predicted)
    ### END SOLUTION


# %% [markdown]
# On two tidy clouds, this works.

# %%
from mvalib.plots import classifiers
from mvalib.synthetic import points

X_tidy, y_tidy = points.separable(60, np.random.default_rng(0))


def classify_tidy() -> tuple[np.ndarray, float]:
    w, b = least_squares(X_tidy, y_tidy)
    error = error_rate(y_tidy, predict_labels(X_tidy, w, b))
    return predict_labels(classifiers.GRID, w, b), error


def show_regions(ax: plt.Axes, found: tuple[np.ndarray, float]) -> None:
    classifiers.regions(ax, found[0])
    classifiers.scatter(ax, X_tidy, y_tidy, legend=True)
    ax.set_title(f"error rate {found[1]:.0%}")


compare(
    "regression_as_classifier", classify_tidy, show_regions, needs=["least_squares", "classify"]
)

# %% [markdown]
# Now add eight more points of class $+1$, and slide them away from the boundary, deep into their
# own side. They are the easiest points of all, and the old boundary gets every one of them right.
# **What do they do to it? At what distance do the first errors appear?**

# %%
WIDE = classifiers.Window(left=-4, right=13, bottom=-4, top=5)


def with_easy_points(distance: float) -> tuple[np.ndarray, np.ndarray]:
    easy = distance * np.array([1.0, 0.15]) + np.random.default_rng(1).normal(0, 0.3, (8, 2))
    return np.vstack([X_tidy, easy]), np.append(y_tidy, np.ones(8, int))


def show_classifier(ax: plt.Axes, X: np.ndarray, y: np.ndarray, found: tuple) -> None:
    w, b, predicted = found
    classifiers.boundary(ax, WIDE.grid @ w + b, window=WIDE)
    classifiers.scatter(ax, X, y, window=WIDE)
    classifiers.circle(ax, X[predicted != y])
    ax.set_title(f"errors (ringed): {len(y[predicted != y])}")


def show_too_right(ax: plt.Axes, distance: int) -> None:
    X, y = with_easy_points(distance)
    w, b = least_squares(X, y)
    show_classifier(ax, X, y, (w, b, predict_labels(X, w, b)))


explore(show_too_right, distance=slider("distance", 2, 12, 12), needs=["least_squares", "classify"])

# %% [markdown]
# Since $y^2 = 1$, the squared loss of one sample can be written $(y - f)^2 = (1 - yf)^2$. Use this
# to explain why points that are classified correctly move the boundary. What should a loss for
# classification do as $yf$ grows?

# %% [markdown] question="why_too_right" points=2
# ### BEGIN SOLUTION
# The loss is zero only at yf = 1, and grows on both sides of it. A far point on the correct side
# has yf well above 1: at yf = 5 it costs 16, as much as a bad error at yf = -3. To lower those
# scores, least squares flattens and turns the function, and gives up points near the boundary. A
# loss for classification should never rise with yf: it should fall toward zero, so that points
# which are safely right no longer affect the fit.
#
# **Rubric**
#
# - (1) Explains that scores beyond yf = 1 are penalised, so the fit moves to lower them.
# - (1) Says that a loss for classification should not rise with yf, or should vanish for large yf.
# ### END SOLUTION
