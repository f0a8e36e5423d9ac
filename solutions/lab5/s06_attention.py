# %% tags=["source-only"]
import numpy as np

from mvalib import explore, log_slider, needs, slider
from mvalib.plots import networks

from .s01_softmax import softmax
from .s03_backpropagation import gradient_check, noise
from .s04_convolution import small_camera

# isort: split

# %% [markdown]
# ## 6. Attention (40 minutes, and 30 more to go further)
#
# A convolution mixes each place with its neighbours, by weights that are the same for every image.
# **Attention** (Vaswani and colleagues, 2017) mixes each place with all the others, by weights that
# depend on what is there. A vision transformer cuts the image into patches, and describes each by a
# vector, called a **token**. Three linear layers turn each token into
#
# - a **query**, which says what this patch looks for;
# - a **key**, which says what it can be found by;
# - a **value**, which is what it hands over to those that find it.
#
# Put these in the rows of $Q$, $K$ and $V$. The dot product of query $i$ and key $j$ says how well
# they match. A softmax along each row turns the matches into weights, and output $i$ is the
# weighted mean of the values:
#
# $$S = \frac{Q K^\top}{\sqrt d}, \qquad A = \operatorname{softmax}(S), \qquad Y = A V .$$
#
# Here $d$ is the length of a key. A sum of $d$ random products grows like $\sqrt d$. Without the
# division, long keys would put all the weight on one token, where the softmax has almost no slope.
#
# **By hand.** With $d = 1$, the query $1$ and the keys $(0, \log 3)$ give the weights
# $(0.25, 0.75)$. For the values $(4, 8)$ the output is $1 + 6 = 7$.
#
# ### Exercise 5.14: scaled dot-product attention


# %% exercise="attention"
def attention(Q: np.ndarray, K: np.ndarray, V: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The outputs, and the weights that made them.

    Q : (M, d) queries.  K : (T, d) keys.  V : (T, F) values.  Returns Y : (M, F) and A : (M, T).

    >>> attention(np.array([[1.0]]), np.array([[0.0], [np.log(3)]]), np.array([[4.0], [8.0]]))
    (array([[7.]]), array([[0.25, 0.75]]))
    """
    ### BEGIN SOLUTION
    A = softmax(Q @ K.T / np.sqrt(K.shape[1]))
    return A @ V, A
    ### END SOLUTION


# %% [markdown]
# Below, the photograph is cut into 64 patches of 8 × 8 pixels. Nothing is trained: a patch's
# pixels, less the photograph's mean, serve as its query, its key and its value. **Move the query
# from the coat to the sky. Does the distance between two patches matter? What does a large scale
# do to the weights?**

# %%
tokens = (small_camera - small_camera.mean()).reshape(8, 8, 8, 8).swapaxes(1, 2).reshape(64, 64)


def show_attention(axes: np.ndarray, patch: int, scale: float) -> None:
    _, A = attention(scale * tokens, tokens, tokens)
    networks.attention_weights(axes, small_camera, patch, np.reshape(A[patch], (8, 8)))


explore(
    show_attention,
    patch=slider("query patch", 0, 63, 33),
    scale=log_slider("scale of the queries", 0.1, 100, 3),
    needs=["cross_entropy", "attention"],
    panels=2,
    size=(7.5, 3.6),
)

# %% [markdown]
# Distance plays no part, because attention does not know where a token came from. If you shuffle
# the patches, you get the same outputs in the shuffled order, and their mean does not change at
# all. A classifier on that mean could not tell a photograph from its jigsaw pieces. So a
# transformer adds to each token a vector that stands for its place: a **positional embedding**.

# %%
with needs("cross_entropy", "attention"):
    shuffled = tokens[np.random.default_rng(0).permutation(64)]
    for name, places in (("without positions", 0), ("with positions", noise(64, 64))):
        before, after = (attention(T, T, T)[0] for T in (tokens + places, shuffled + places))
        change = np.abs(np.mean(before, axis=0) - np.mean(after, axis=0)).max()
        print(f"Shuffling changes the mean output by {change:.0e} {name}.")

# %% [markdown]
# ### Exercise 5.15: attention, backward
#
# This time, derive most of it yourself. The products $Y = AV$ and $QK^\top$ go backward as a linear
# layer does. The new step is the softmax. Within one row,
# $\partial A_j / \partial S_k = A_j\, ([j = k] - A_k)$, so the chain rule gives
#
# $$dS_{ik} = A_{ik} \Bigl( dA_{ik} - \sum_j A_{ij}\, dA_{ij} \Bigr) .$$
#
# **By hand.** In the example above, $dY = 1$ gives $dA = (4, 8)$, whose weighted mean is 7. So
# $dS = (0.25 \cdot (4 - 7),\ 0.75 \cdot (8 - 7)) = (-0.75, 0.75)$.


# %% exercise="attention_backward"
def attention_backward(
    Q: np.ndarray, K: np.ndarray, V: np.ndarray, dY: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The gradients of attention, for a loss that depends on Y alone.

    Q : (M, d).  K : (T, d).  V : (T, F).  dY : (M, F).  Returns dQ, dK and dV, like Q, K and V.

    >>> Q, K, V = np.array([[1.0]]), np.array([[0.0], [np.log(3)]]), np.array([[4.0], [8.0]])
    >>> print(*[d.round(3).ravel() for d in attention_backward(Q, K, V, np.array([[1.0]]))])
    [0.824] [-0.75  0.75] [0.25 0.75]
    """
    ### BEGIN SOLUTION
    _, A = attention(Q, K, V)
    dA = dY @ V.T
    dS = A * (dA - (A * dA).sum(axis=1, keepdims=True))
    dproducts = dS / np.sqrt(K.shape[1])
    return dproducts @ K, dproducts.T @ Q, A.T @ dY
    ### END SOLUTION


# %%
with needs("cross_entropy", "attention", "attention_backward"):
    gradient_check(
        lambda Q, K, V: attention(Q, K, V)[0],
        attention_backward,
        Q=noise(2, 3),
        K=noise(4, 3),
        V=noise(4, 2),
    )
