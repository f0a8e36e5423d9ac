# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import choice, explore, needs, slider
from mvalib.plots import galleries, images, networks

from .s01_softmax import cross_entropy
from .s03_backpropagation import (
    NETWORK,
    gradient_check,
    he_weights,
    new_linear,
    noise,
    predicted,
    train_layers,
)

# isort: split

# %% [markdown]
# ## 4. Convolution (2½ hours)
#
# A linear layer from a colour image of 224 × 224 pixels to 1,000 units has 150 million weights, and
# what it learns about one place tells it nothing about the next. A **convolutional layer** applies
# one small linear layer to every $k \times k$ patch of the image. Its weights $W$ have the shape
# `(k, k, C, F)`: they are $F$ **filters**, each of which reads all $C$ channels. The output is an
# image again, with $F$ channels, and is called a **feature map**.
#
# Two settings fix where the patches are. The **padding** $p$ adds that many rows and columns of
# zeros on each side of $X$, which gives the larger array $P$. The **stride** $s$ is the step from
# one patch to the next. Then
#
# $$Y[n, i, j, f] = b[f] + \sum_{u, v, c} P[n,\ si + u,\ sj + v,\ c]\ W[u, v, c, f] .$$
#
# The filter is not flipped, so in lab 3's words this is a cross-correlation. Everyone calls it a
# convolution all the same. Only patches that fit entirely inside $P$ count, so an input with $H$
# rows gives an output with $\lfloor (H + 2p - k) / s \rfloor + 1$ rows, and likewise for columns.
#
# **As a matrix product.** Lay out each patch as one row of $k \cdot k \cdot C$ numbers, and reshape
# $W$ to a matrix with $F$ columns. The whole layer is then one product, which is what processors do
# fastest. Gathering the patches is traditionally called **im2col**.
#
# ```
#    image        its 2×2 patches, as rows    filter      output
#   0  1  2           0  1  3  4                1
#   3  4  5     →     1  2  4  5         ×      0     =    4   6
#   6  7  8           3  4  6  7                0         10  12
#                     4  5  7  8                1
# ```
#
# ### Exercise 5.8: convolution, forward
#
# `im2col` does not pad. It returns six axes, so that `patches[n, i, j]` is the patch of shape
# `(k, k, C)` whose top left pixel is `X[n, stride * i, stride * j]`.
#
# The plain way loops over `i` and `j`, and copies that patch from all the images at once. A faster
# way loops over the $k^2$ offsets `u` and `v`: the pixels at one offset in all the patches form a
# slice of `X` that starts at `(u, v)` and has the step `stride`. For `conv_forward`, `np.pad` takes
# one pair (before, after) for each of the four axes.


# %% exercise="conv_forward"
def im2col(X: np.ndarray, k: int, stride: int) -> np.ndarray:
    """The k × k patches of a batch of images.

    X : (N, rows, cols, C).  Returns (N, out_rows, out_cols, k, k, C).

    >>> X = np.arange(9.0).reshape(1, 3, 3, 1)
    >>> im2col(X, 2, 1).reshape(4, 4)
    array([[0., 1., 3., 4.],
           [1., 2., 4., 5.],
           [3., 4., 6., 7.],
           [4., 5., 7., 8.]])
    """
    ### BEGIN SOLUTION
    N, rows, cols, C = X.shape
    down, across = (rows - k) // stride + 1, (cols - k) // stride + 1
    patches = np.zeros((N, down, across, k, k, C), X.dtype)
    for u in range(k):
        for v in range(k):
            patches[:, :, :, u, v] = X[:, u::stride, v::stride][:, :down, :across]
    return patches
    ### END SOLUTION


def conv_forward(X: np.ndarray, W: np.ndarray, b: np.ndarray, stride: int, pad: int) -> np.ndarray:
    """The output of a convolutional layer.

    X : (N, rows, cols, C).  W : (k, k, C, F).  b : (F,).  Returns (N, out_rows, out_cols, F).

    >>> X, W = np.arange(9.0).reshape(1, 3, 3, 1), np.eye(2).reshape(2, 2, 1, 1)
    >>> conv_forward(X, W, np.zeros(1), 1, 0).reshape(2, 2)
    array([[ 4.,  6.],
           [10., 12.]])
    """
    ### BEGIN SOLUTION
    P = np.pad(X, [(0, 0), (pad, pad), (pad, pad), (0, 0)])
    patches = im2col(P, len(W), stride)
    matrix = W.reshape(-1, len(b))
    Y = patches.reshape(-1, len(matrix)) @ matrix + b
    return Y.reshape(*patches.shape[:3], len(b))
    ### END SOLUTION


# %% [markdown]
# Here your layer applies two filters that take differences: one from left to right, and one from
# top to bottom. **Predict the size of the output for a stride of 3 and a padding of 1. Why does the
# padding draw a line along the border?**

# %%
from mvalib.datasets.photographs import load_photograph

small_camera = load_photograph("camera").reshape(64, 8, 64, 8).mean(axis=(1, 3))


def show_convolution(axes: np.ndarray, stride: int, pad: int) -> None:
    across = np.outer([1.0, 2.0, 1.0], [-1.0, 0.0, 1.0])
    W = np.stack([across, across.T], axis=-1)[:, :, None]
    Y = conv_forward(small_camera[None, :, :, None], W, np.zeros(2), stride, pad)[0]
    images.show(axes[0], small_camera, "input, 64 × 64")
    for f in (0, 1):
        images.signed(axes[f + 1], Y[:, :, f], f"channel {f}, {len(Y)} × {len(Y[0])}", limit=3)


explore(
    show_convolution,
    stride=slider("stride", 1, 4, 1),
    pad=choice("padding", [0, 1, 2, 3], 1),
    needs=["conv_forward"],
    panels=3,
)

# %% [markdown]
# ### The backward pass
#
# The forward pass had three steps: pad, gather the patches, and apply a linear layer. Take the
# gradient back through them in the opposite order.
#
# 1. **The linear layer.** Reshape `dY` to one row for each patch. Your `linear_backward` then gives
#    `dW`, `db`, and the gradient of each patch.
# 2. **The gathering.** A pixel was copied into several patches, so its gradient is the **sum** of
#    what comes back from all its copies. This step is called **col2im**. A pixel that lay in no
#    patch gets 0.
# 3. **The padding.** Cut the border off again.
#
# **By hand.** In the picture above, give every entry of every patch the gradient 1. The centre
# pixel lies in four patches and gets 4, the middle of each side gets 2, and each corner gets 1.
#
# ### Exercise 5.9: convolution, backward
#
# `col2im` has the loops of `im2col`, with the copying turned round. When you cut off the padding,
# beware that the slice `pad:-pad` is empty if `pad` is 0.

# %% tags=["source-only"]
from .s03_backpropagation import linear_backward


# %% exercise="conv_backward"
def col2im(dpatches: np.ndarray, shape: tuple[int, ...], stride: int) -> np.ndarray:
    """The gradient with respect to the input of `im2col`, given that with respect to its output.

    dpatches : (N, out_rows, out_cols, k, k, C).  shape : (N, rows, cols, C), that of the result.

    >>> col2im(np.ones((1, 2, 2, 2, 2, 1)), (1, 3, 3, 1), 1).reshape(3, 3)
    array([[1., 2., 1.],
           [2., 4., 2.],
           [1., 2., 1.]])
    """
    ### BEGIN SOLUTION
    _, down, across, k, _, _ = dpatches.shape
    dX = np.zeros(shape, dpatches.dtype)
    for u in range(k):
        for v in range(k):
            dX[:, u::stride, v::stride][:, :down, :across] += dpatches[:, :, :, u, v]
    return dX
    ### END SOLUTION


def conv_backward(
    X: np.ndarray, W: np.ndarray, dY: np.ndarray, stride: int, pad: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The gradients of a convolutional layer.

    X : (N, rows, cols, C).  W : (k, k, C, F).  dY : (N, out_rows, out_cols, F).
    Returns dX and dW, with the shapes of X and W, and db : (F,).

    >>> X, W = np.arange(9.0).reshape(1, 3, 3, 1), np.eye(2).reshape(2, 2, 1, 1)
    >>> print(*[d.ravel() for d in conv_backward(X, W, np.ones((1, 2, 2, 1)), 1, 0)])  # dX, dW, db
    [1. 1. 0. 1. 2. 1. 0. 1. 1.] [ 8. 12. 20. 24.] [4.]
    """
    ### BEGIN SOLUTION
    _, rows, cols, _ = X.shape
    k, _, C, F = W.shape
    P = np.pad(X, [(0, 0), (pad, pad), (pad, pad), (0, 0)])
    patches = im2col(P, k, stride)
    dpatches, dW, db = linear_backward(
        patches.reshape(-1, k * k * C), W.reshape(-1, F), dY.reshape(-1, F)
    )
    dP = col2im(dpatches.reshape(patches.shape), P.shape, stride)
    return dP[:, pad : pad + rows, pad : pad + cols], dW.reshape(W.shape), db
    ### END SOLUTION


# %%
with needs("conv_forward", "conv_backward"):
    gradient_check(
        lambda X, W, b: conv_forward(X, W, b, 2, 1),
        lambda X, W, b, dY: conv_backward(X, W, dY, 2, 1),
        X=noise(2, 5, 4, 2),
        W=noise(3, 3, 2, 3),
        b=noise(3),
    )

# %% [markdown]
# ### What filters does a network learn?
#
# Each image below holds faint stripes in one of eight directions, under noise. The network must
# name the direction. It has one convolution, a ReLU, a mean over the image, and a linear layer.
# Nothing tells it what a good filter looks like.

# %%
from mvalib.synthetic.multiclass import stripes


def new_conv(k: int, C: int, F: int, rng: np.random.Generator, stride: int = 1) -> tuple:
    """A convolutional layer, ready to train. With a stride of 1 it keeps the image's size."""
    W = np.asarray(he_weights((k, k, C, F), rng), np.float32)
    return ("conv", W, np.zeros(F, np.float32), stride, k // 2)


with needs(*NETWORK):
    rng = np.random.default_rng(0)
    (X_striped, y_striped), (X_unseen, y_unseen) = stripes(3000, rng), stripes(500, rng)
    stripe_net = [new_conv(7, 1, 8, rng, stride=3), ("relu",), ("mean",), new_linear(8, 8, rng)]
    at_first = stripe_net[0][1].copy()
    train_layers(stripe_net, cross_entropy, X_striped, y_striped, epochs=5, rate=0.05)
    print(f"Right on {np.mean(predicted(stripe_net, X_unseen) == y_unseen):.0%} of new images.")

    _, axes = plt.subplots(4, 1, figsize=(7.0, 5.2))
    galleries.signed_sheet(axes[0], X_striped[:8, :, :, 0], 8, "one image of each class")
    networks.filters(axes[1], at_first, "the filters at first")
    networks.filters(axes[2], stripe_net[0][1], "the filters after training")
    networks.gabor_filters(axes[3])
    plt.show()

# %% [markdown]
# The filters have turned into oriented waves, like the Gabor filters that you designed in lab 3. In
# section 8 you will see that a network trained on a million photographs finds such filters too.
#
# ### Max pooling
#
# **Max pooling** keeps the largest value of each $k \times k$ patch, separately in each channel.
# With a stride of 2 it halves the rows and the columns. It keeps the news that a feature is there,
# and forgets exactly where. It has no parameters. Its padding is $-\infty$, which never wins.
#
# In the backward pass, a small change to an entry that is not the maximum changes nothing. So all
# of a patch's gradient goes to the entry that won. If several tie, it goes to the first of them in
# reading order, which is the one that `argmax` returns. Patches may overlap, and an entry that wins
# in several gets the sum of their gradients.
#
# ### Exercise 5.10: max pooling
#
# Your `im2col` and `col2im` do most of the work. `np.pad` has an argument `constant_values`.


# %% exercise="max_pooling"
def max_pool_forward(X: np.ndarray, k: int, stride: int, pad: int) -> np.ndarray:
    """The maximum of each k × k patch, in each channel.

    X : (N, rows, cols, C) floats.  Returns (N, out_rows, out_cols, C), sized as for a convolution.

    >>> X = np.array([[1.0, 5.0, 2.0, 0.0], [3.0, 4.0, 7.0, 7.0]]).reshape(1, 2, 4, 1)
    >>> max_pool_forward(X, 2, 2, 0).ravel()
    array([5., 7.])
    """
    ### BEGIN SOLUTION
    padded = np.pad(X, [(0, 0), (pad, pad), (pad, pad), (0, 0)], constant_values=-np.inf)
    return im2col(padded, k, stride).max(axis=(3, 4))
    ### END SOLUTION


def max_pool_backward(X: np.ndarray, dY: np.ndarray, k: int, stride: int, pad: int) -> np.ndarray:
    """The gradient dX of max pooling.

    X : (N, rows, cols, C) floats.  dY : (N, out_rows, out_cols, C).  Returns the shape of X.

    >>> X = np.array([[1.0, 5.0, 2.0, 0.0], [3.0, 4.0, 7.0, 7.0]]).reshape(1, 2, 4, 1)
    >>> max_pool_backward(X, np.array([10.0, 20.0]).reshape(1, 1, 2, 1), 2, 2, 0).reshape(2, 4)
    array([[ 0., 10.,  0.,  0.],
           [ 0.,  0., 20.,  0.]])
    """
    ### BEGIN SOLUTION
    _, rows, cols, C = X.shape
    P = np.pad(X, [(0, 0), (pad, pad), (pad, pad), (0, 0)], constant_values=-np.inf)
    patches = im2col(P, k, stride)
    entries = patches.reshape(-1, k * k, C)
    has_won = np.arange(k * k)[:, None] == entries.argmax(axis=1, keepdims=True)
    dpatches = has_won * dY.reshape(-1, 1, C)
    dP = col2im(dpatches.reshape(patches.shape), P.shape, stride)
    return dP[:, pad : pad + rows, pad : pad + cols]
    ### END SOLUTION


# %%
with needs("conv_forward", "conv_backward", "max_pooling"):
    gradient_check(
        lambda X: max_pool_forward(X, 3, 2, 1),
        lambda X, dY: max_pool_backward(X, dY, 3, 2, 1),
        X=noise(2, 5, 4, 2),
    )

# %% [markdown]
# ### Small filters, stacked
#
# The **receptive field** of an output is the part of the input that can affect it. Stack three
# 3 × 3 convolutions with a stride of 1, each from 64 channels to 64 and each followed by a ReLU.
# How large is the receptive field of one output? Compare the number of weights with that of a
# single convolution that has the same field, and give one more advantage of the stack. Finally,
# what does a convolutional layer assume about images that a linear layer does not?

# %% [markdown] question="why_small_filters" points=3
# ### BEGIN SOLUTION
# Each layer adds one pixel on every side, so the field grows from 3 to 5 to 7 × 7. The stack has
# $3 \cdot 9 \cdot 64^2 = 110{,}592$ weights, and one 7 × 7 layer has $49 \cdot 64^2 = 200{,}704$.
# The stack also has ReLUs between its layers, so it is not a linear function of the patch. A
# convolution assumes that useful patterns are local, and that a pattern means the same wherever it
# is. So it shares its weights between places, and a shifted input gives a shifted output.
#
# **Rubric**
#
# - (1) Finds the 7 × 7 field, and 27 weights against 49 for each pair of channels.
# - (1) Says that the ReLUs between the layers make the stack non-linear.
# - (1) Says that the same local pattern is useful at every position, so weights can be shared.
# ### END SOLUTION
