# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, log_slider
from mvalib.plots import networks

# isort: split

# %% [markdown]
# ## 1. A loss for many classes (35 minutes)
#
# A network for $K$ classes ends in $K$ scores $s_0, \dots, s_{K-1}$, which are also called
# **logits**. The **softmax** turns them into probabilities, which are positive and add up to 1:
#
# $$p_k = \frac{e^{s_k}}{\sum_j e^{s_j}} .$$
#
# As in logistic regression, a sample of class $y$ costs $-\log p_y$. This is the **cross-entropy**
# loss. For a batch, the scores of sample $i$ are row $i$ of a matrix $S$, and we take the mean:
#
# $$L = \frac1N \sum_i \Bigl( \log \sum_j e^{S_{ij}} - S_{i y_i} \Bigr) .$$
#
# **The gradient.** The derivative of $\log \sum_j e^{s_j}$ with respect to $s_k$ is $p_k$. The
# second term gives $-1$ for the true class, and 0 for the others. So
#
# $$\frac{\partial L}{\partial S_{ik}} = \frac{P_{ik} - [k = y_i]}{N},$$
#
# where $[k = y_i]$ is 1 if $k$ is the class of sample $i$, and 0 otherwise. A step against this
# gradient raises the score of the true class and lowers all the others.
#
# **Large scores.** The number $e^{1000}$ is too large for a float. But subtracting one number from
# all the scores of a sample changes neither $p$ nor the loss. So subtract from each row its own
# maximum: then no power exceeds 1, and their sum is at least 1. A probability can still round to 0,
# whose logarithm is $-\infty$. So compute the loss by the formula for $L$, and not as $-\log p_y$.
#
# **By hand.** The scores $(0, \log 3)$ have the powers $(1, 3)$, so $p = (0.25, 0.75)$. If the
# class is 0, the loss is $\log 4 = 1.386$, and the gradient is $(0.25 - 1,\ 0.75)$.
#
# ### Exercise 5.1: softmax and cross-entropy
#
# Both functions must be right for scores in the thousands. Two tools of numpy help. With
# `keepdims=True`, a sum or a maximum along the rows has the shape `(N, 1)`, which broadcasts
# against `(N, K)`. And `S[np.arange(N), y]` picks one entry from each row.


# %% exercise="cross_entropy"
def softmax(S: np.ndarray) -> np.ndarray:
    """The probabilities for each row of scores.

    S : (N, K) floats, of any size.  Returns (N, K), with rows that add up to 1.

    >>> softmax(np.array([[0.0, np.log(3)], [1000.0, 1000.0]]))
    array([[0.25, 0.75],
           [0.5 , 0.5 ]])
    """
    ### BEGIN SOLUTION
    powers = np.exp(S - S.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)
    ### END SOLUTION


def cross_entropy(S: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """The mean cross-entropy loss, and its gradient with respect to the scores.

    S : (N, K) floats, of any size.  y : (N,) integers from 0 to K - 1.
    Returns a number, and dS : (N, K).

    >>> cross_entropy(np.array([[0.0, np.log(3)]]), np.array([0]))  # doctest: +ELLIPSIS
    (1.386..., array([[-0.75,  0.75]]))
    """
    ### BEGIN SOLUTION
    samples = np.arange(len(S))
    shifted = S - np.max(S, axis=1, keepdims=True)
    losses = np.log(np.exp(shifted).sum(axis=1)) - shifted[samples, y]
    dS = softmax(S)
    dS[samples, y] -= 1
    return float(losses.mean()), dS / len(S)
    ### END SOLUTION


# %% [markdown]
# With two classes, only the difference $m$ between the true score and the other one matters, and
# the loss is $\log(1 + e^{-m})$. That is the logistic loss of lab 1, so your dots should lie on its
# curve.


# %%
def two_class_losses() -> np.ndarray:
    rows = [np.array([[7.0, 7.0 + m]]) for m in networks.DIFFERENCES]
    return np.array([cross_entropy(row, np.array([1]))[0] for row in rows])


compare("two_class_losses", two_class_losses, networks.on_logistic_loss, needs=["cross_entropy"])

# %% [markdown]
# The slider multiplies the five scores $(1, 2, -1, 1.5, 0)$ by one factor. The true class is 3,
# whose score comes second. **What does the loss tend to as the factor goes to 0? And as it grows?**
# Remember the first answer: an untrained network should start near that loss.


# %%
def show_softmax(ax: plt.Axes, factor: float) -> None:
    S = factor * np.array([[1.0, 2.0, -1.0, 1.5, 0.0]])
    networks.class_probabilities(ax, np.asarray(softmax(S))[0], true_class=3)
    ax.set_title(f"loss = {cross_entropy(S, np.array([3]))[0]:.2f}")


explore(show_softmax, factor=log_slider("factor", 0.01, 100, 1), needs=["cross_entropy"])
