# %% tags=["source-only"]
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs
from mvalib.plots import ensembles
from mvalib.plots.classifiers import GRID
from mvalib.synthetic import points

from .s01_neighbours import knn_predict
from .s02_margins import perceptron
from .s03_soft_margin import train_svm
from .s05_dual import gaussian, kernel_machine
from .s08_ensembles import adaboost, forest, running_scores

# %% [markdown]
# ## 9. Going further: learning the lift (30 minutes)
#
# In the XOR pattern, opposite corners share a class. No line can split it. Neither can a sum of
# stumps, which is a function of $x_1$ plus a function of $x_2$. A **two-layer network** is a linear
# classifier on $H$ features that are themselves learnt. Each **hidden unit** is a soft step across
# a line of its own:
#
# $$h_j(x) = \tanh\Big(\sum_k x_k W_{kj} + c_j\Big), \qquad f(x) = \sum_j v_j h_j(x) + b .$$
#
# We train all four of $W$, $c$, $v$ and $b$ on lab 1's logistic loss,
# $L = \sum_i \log(1 + e^{-y_i f(x_i)})$. Its gradient comes from the chain rule, applied from the
# loss back toward the input, which is why it is called **backpropagation**.
#
# 1. The loss depends on the score $f_i$ of sample $i$ through
#    $\delta_i = \partial L / \partial f_i = -y_i / (1 + e^{y_i f_i})$.
# 2. The score is linear in $v$ and $b$. So $\partial L / \partial v_j = \sum_i \delta_i h_{ij}$,
#    and $\partial L / \partial b = \sum_i \delta_i$.
# 3. The input of unit $j$ reaches the score through $\tanh$, whose slope is $1 - \tanh^2$, and then
#    through $v_j$. So the derivative in that input is $e_{ij} = \delta_i\, v_j\, (1 - h_{ij}^2)$.
# 4. That input is linear in $W$ and $c$. So $\partial L / \partial W_{kj} = \sum_i x_{ik} e_{ij}$,
#    and $\partial L / \partial c_j = \sum_i e_{ij}$.
#
# **By hand.** One sample $x = 3$ with $y = +1$, and one unit with $W = c = b = 0$ and $v = 2$. Then
# $h = 0$, $f = 0$, $\delta = -\frac12$ and $e = -1$. The gradients in $W$, $c$, $v$ and $b$ are
# $-3$, $-1$, 0 and $-\frac12$.
#
# ### Exercise 2.15: a two-layer network
#
# Each sum over the samples is a matrix product or a sum along an axis. Each gradient has the shape
# of its parameter, which usually leaves only one way to write the product.


# %% exercise="two_layer_network"
def network_scores(
    X: np.ndarray, W: np.ndarray, c: np.ndarray, v: np.ndarray, b: float
) -> np.ndarray:
    """f(x) for each row.  X : (N, K).  W : (K, H).  c, v : (H,).  Returns (N,).

    >>> X, W = np.array([[1.0], [2.0]]), np.array([[1.0, 2.0]])  # tanh(1) = 0.762, tanh(2) = 0.964
    >>> network_scores(X, W, np.array([-1.0, -2.0]), np.array([2.0, -1.0]), 3.0).round(2)
    array([3.  , 3.56])
    """
    ### BEGIN SOLUTION
    return np.tanh(X @ W + c) @ v + b
    ### END SOLUTION


def network_gradients(
    X: np.ndarray, y: np.ndarray, W: np.ndarray, c: np.ndarray, v: np.ndarray, b: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """The gradients of the summed logistic loss in W, c, v and b.  y : (N,) of -1 and +1.

    >>> X, y, W = np.array([[3.0]]), np.array([-1]), np.zeros((1, 1))
    >>> c, v = np.arctanh([0.5]), np.array([4.0])  # so h = 0.5 and f = 0
    >>> [g.round(2).item() for g in network_gradients(X, y, W, c, v, -2.0)]
    [4.5, 1.5, 0.25, 0.5]
    """
    ### BEGIN SOLUTION
    hidden = np.tanh(X @ W + c)
    delta = -y / (1 + np.exp(y * (hidden @ v + b)))
    back = np.outer(delta, v) * (1 - hidden**2)
    return X.T @ back, back.sum(axis=0), hidden.T @ delta, delta.sum()
    ### END SOLUTION


# %% [markdown]
# Training is plain gradient descent, from small random weights. The grey lines are where each
# hidden unit crosses zero: the network has found the features that XOR needs. Unlike the SVM's,
# this loss is not convex, and another start gives another result. **What would happen if all the
# weights started at zero?** Look at steps 2 and 3.


# %%
def train_network(X: np.ndarray, y: np.ndarray, units: int = 6, steps: int = 600) -> list:
    rng = np.random.default_rng(0)
    shapes = [(X.shape[1], units), (units,), (units,), ()]
    weights: list = [rng.normal(0, 0.5, shape) for shape in shapes]
    for _ in range(steps):
        slopes: tuple = network_gradients(X, y, *weights)
        weights = [now - 0.5 / len(y) * g for now, g in zip(weights, slopes, strict=True)]
    return weights


X_xor, y_xor = points.xor(120, np.random.default_rng(0))


def network_on_xor() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    weights = train_network(X_xor, y_xor)
    return network_scores(GRID, *weights), weights[0], weights[1]


compare("xor_network", network_on_xor, lambda ax, fit: ensembles.network(ax, X_xor, y_xor, *fit))

# %% [markdown]
# And the gradient check, as always: nudge one weight either way, and compare.

# %%
with needs("two_layer_network"):
    start = train_network(X_xor, y_xor, steps=0)
    nudge = np.zeros_like(start[0])
    nudge[0, 0] = 1e-6
    up, down = (network_scores(X_xor, start[0] + d, *start[1:]) for d in (nudge, -nudge))
    measured = np.sum(np.logaddexp(0, -y_xor * up) - np.logaddexp(0, -y_xor * down)) / 2e-6
    formula = network_gradients(X_xor, y_xor, *start)[0][0, 0]
    print(f"slope in W[0, 0]: measured {measured:.5f}, formula {formula:.5f}")

# %% [markdown]
# ### Every classifier of the course
#
# Ten methods meet four data sets, with 120 training samples each. The number in each panel is the
# error on 2,000 new samples. The first three methods come from scikit-learn. Least squares and
# logistic regression are lab 1's. This naive Bayes differs from exercise 1.13: there the classes
# shared their variances, which made the boundary a line, and here each class has its own, so the
# boundary can curve. The other seven are yours, and one that you have not written yet leaves its
# column empty. No setting has been tuned to the data set.

# %%
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.naive_bayes import GaussianNB


def linear_scores(Z: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    return Z @ w + b


methods: dict[str, Callable] = {
    "least\nsquares": lambda X, y, Z: LinearRegression().fit(X, y).predict(Z),
    "logistic\nregression": lambda X, y, Z: LogisticRegression().fit(X, y).decision_function(Z),
    "naive\nBayes": lambda X, y, Z: GaussianNB().fit(X, y).predict_proba(Z)[:, 1] - 0.5,
    "perceptron": lambda X, y, Z: linear_scores(Z, *perceptron(X, y, 1200)),
    "linear\nSVM": lambda X, y, Z: linear_scores(Z, *train_svm(X, y, 1.0)),
    "Gaussian\nSVM": lambda X, y, Z: kernel_machine(gaussian(1.0), X, y, Z, 2.0)[0],
    "7 nearest\nneighbours": lambda X, y, Z: knn_predict(X, y, Z, 7),
    "boosted\nstumps": lambda X, y, Z: running_scores(Z, *adaboost(X, y, 50))[-1],
    "random\nforest": lambda X, y, Z: forest(X, y, Z, 25),
    "two-layer\nnetwork": lambda X, y, Z: network_scores(Z, *train_network(X, y)),
}
kinds: list[Callable] = [points.overlapping, points.moons, points.rings, points.xor]
data_sets = {kind.__name__: kind(2120, np.random.default_rng(5)) for kind in kinds}

panels = {}
for name, classify in methods.items():
    with needs():
        for kind, (X_all, y_all) in data_sets.items():
            scores = classify(X_all[:120], y_all[:120], np.vstack([GRID, X_all[120:]]))
            on_grid, on_new = np.split(np.asarray(scores), [len(GRID)])
            error = np.mean((on_new >= 0) != (y_all[120:] > 0))
            panels[kind, name] = (X_all[:120], y_all[:120], on_grid, error)

ensembles.gallery(list(data_sets), list(methods), panels)
plt.show()

# %% [markdown]
# No column wins every row. Where the best boundary is a line, the methods that can draw nothing
# else are hard to beat, and more freedom gains nothing. Where it is not, they are lost. **Why does
# a variance for each class let naive Bayes solve the rings, where lab 1's version would do no
# better than chance? Why does it not help on XOR? Why does the forest solve XOR, when boosting,
# which asks the same kind of question, does not?**
