# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, log_slider
from mvalib.plots import networks

# isort: split

# %% [markdown]
# ## 2. Minibatches, momentum and Adam (55 minutes)
#
# A network has too many parameters for Newton's method, and its training set is too large to read
# before every step. **Stochastic gradient descent** estimates the gradient from a **minibatch** of
# a few dozen samples, and takes a step at once. The estimate is noisy, but it is right on average.
#
# One pass through the training set is an **epoch**. Shuffle the samples anew for each epoch. Data
# is often stored class by class, and a batch of zeros alone teaches the network to answer "zero".
#
# ### Exercise 5.2: minibatches
#
# Shuffle the indices $0, \dots, N - 1$ with `rng`, and cut them into batches of `size`. The last
# batch holds what is left, so it may be smaller, but it is never empty. For $N = 5$ and a size of
# 2, one right answer is `[2, 4]`, `[3, 0]`, `[1]`.


# %% exercise="minibatches"
def minibatches(N: int, size: int, rng: np.random.Generator) -> list[np.ndarray]:
    """The batches of one epoch: a list of arrays of indices, in which each index appears once.

    N >= 1 : the number of samples.  size >= 1 : the length of every batch, except perhaps the last.

    >>> [len(batch) for batch in minibatches(5, 2, np.random.default_rng(0))]
    [2, 2, 1]
    """
    ### BEGIN SOLUTION
    order = rng.permutation(N)
    return [order[start : start + size] for start in range(0, N, size)]
    ### END SOLUTION


# %% [markdown]
# ### Momentum
#
# Lab 1 showed gradient descent in a narrow valley. The steep walls limit the **learning rate**
# $\eta$, and so progress along the floor is slow. **Momentum** keeps a velocity $v$, which starts
# at 0 and adds up the past gradients $g$, with older ones counting for less:
#
# $$v \leftarrow \beta v + g, \qquad w \leftarrow w - \eta\, v .$$
#
# The second formula uses the new $v$. Across the valley the gradients change sign, and cancel.
# Along it they agree, and $v$ grows to $g / (1 - \beta)$, which is $10 g$ for $\beta = 0.9$.
#
# ### Exercise 5.3: a step with momentum
#
# Return new arrays. Writing `w -= ...` would change the caller's array.


# %% exercise="momentum"
def momentum_step(
    w: np.ndarray, g: np.ndarray, v: np.ndarray, rate: float, beta: float
) -> tuple[np.ndarray, np.ndarray]:
    """The parameters and the velocity after one step.

    w, g, v : the parameters, their gradient and the velocity, all of one shape.  Returns (w, v).

    >>> momentum_step(np.array([5.0]), np.array([1.0]), np.array([2.0]), 0.25, 0.5)
    (array([4.5]), array([2.]))
    """
    ### BEGIN SOLUTION
    v = beta * v + g
    return w - rate * v, v
    ### END SOLUTION


# %% [markdown]
# ### Adam
#
# The gradients of different layers can differ a thousandfold, and then no single rate suits them
# all. **Adam** (Kingma and Ba, 2015) divides each parameter's step by the usual size of its
# gradient. Entry by entry, it keeps a running mean $m$ of the gradient, and a running mean $v$ of
# the gradient's square:
#
# $$m \leftarrow 0.9\, m + 0.1\, g, \qquad v \leftarrow 0.999\, v + 0.001\, g^2 .$$
#
# Both start at 0, so at first they are too small. If $g$ were constant, $m$ would be
# $(1 - 0.9^t)\, g$ after $t$ steps. The **bias correction** divides by that factor:
#
# $$\hat m = \frac{m}{1 - 0.9^t}, \qquad \hat v = \frac{v}{1 - 0.999^t}, \qquad
# w \leftarrow w - \eta\, \frac{\hat m}{\sqrt{\hat v} + 10^{-8}} .$$
#
# **By hand.** At $t = 1$ with $g = 10$, we get $m = 1$ and $v = 0.1$, so $\hat m = 10$ and
# $\hat v = 100$. The first step has the length $\eta$, whatever the size of the gradient.
#
# ### Exercise 5.4: a step of Adam
#
# Return $m$ and $v$ without the correction, since the next step continues from them. Work on whole
# arrays, with no loop over their entries: this function will update every weight at every step.


# %% exercise="adam"
def adam_step(
    w: np.ndarray, g: np.ndarray, m: np.ndarray, v: np.ndarray, t: int, rate: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The parameters and the two running means after step number t.

    w, g, m, v : arrays of one shape.  t : 1 for the first step.  Returns the new (w, m, v).

    >>> adam_step(np.array([5.0]), np.array([10.0]), np.zeros(1), np.zeros(1), 1, 0.5)
    (array([4.5]), array([1.]), array([0.1]))
    """
    ### BEGIN SOLUTION
    m = 0.9 * m + 0.1 * g
    v = 0.999 * v + 0.001 * g**2
    m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
    return w - rate * m_hat / (np.sqrt(v_hat) + 1e-8), m, v
    ### END SOLUTION


# %% [markdown]
# Here the three methods take 60 steps in the valley $L = \tfrac12 (w_1^2 + 50\, w_2^2)$. Plain
# descent is momentum with $\beta = 0$.


# %%
def valley_paths(rate: float) -> dict[str, np.ndarray]:
    curvatures, paths = np.array([1.0, 50.0]), {}
    for name, beta in (("plain", 0.0), ("momentum", 0.8), ("Adam", None)):
        path, m, v = [np.array([-4.0, 1.0])], np.zeros(2), np.zeros(2)
        for t in range(1, 61):
            if beta is None:
                w, m, v = adam_step(path[-1], curvatures * path[-1], m, v, t, rate)
            else:
                w, v = momentum_step(path[-1], curvatures * path[-1], v, rate, beta)
            path.append(np.array(w))
        paths[name] = np.array(path)
    return paths


compare("valley_paths", lambda: valley_paths(0.02), networks.valley, needs=["momentum", "adam"])

# %% [markdown]
# At this rate only momentum arrives. Adam's steps are about $\eta$ long, so it needs a larger rate.
# A plain step multiplies $w_2$ by $1 - 50 \eta$. **Predict the rate at which plain descent
# diverges. Which method survives the largest rate?**


# %%
def show_valley(ax: plt.Axes, rate: float) -> None:
    networks.valley(ax, valley_paths(rate))


explore(show_valley, rate=log_slider("rate η", 0.001, 1, 0.03), needs=["momentum", "adam"])
