# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs, with_stand_in
from mvalib.plots import galleries, networks
from mvalib.vision import layers as engine

from .s01_softmax import cross_entropy
from .s03_backpropagation import (
    NETWORK,
    X_spiral,
    backward_pass,
    forward_pass,
    gradient_check,
    new_linear,
    noise,
    predicted,
    relu_backward,
    relu_forward,
    train_layers,
    y_spiral,
)
from .s04_convolution import new_conv

# isort: split

# %% [markdown]
# ## 5. Going deep (2 hours)
#
# He initialisation gives the activations the right size at the first step only. **Batch
# normalisation** (Ioffe and Szegedy, 2015) sets their size at every step. It treats each channel on
# its own. Let $x_1, \dots, x_M$ be all the values of one channel in the batch, from every sample
# and every pixel. With their mean $\mu$ and their variance $\sigma^2$, which divides by $M$,
#
# $$\hat x_i = \frac{x_i - \mu}{s}, \qquad s = \sqrt{\sigma^2 + 10^{-5}}, \qquad
# y_i = \gamma\, \hat x_i + \beta .$$
#
# The channel's scale $\gamma$ and shift $\beta$ are learned. They start at 1 and 0.
#
# **The backward pass.** The last formula is a linear layer with one weight, so
# $d\gamma = \sum_i dy_i\, \hat x_i$ and $d\beta = \sum_i dy_i$. The input is harder, because $x_j$
# reaches every output of its channel through $\mu$ and $s$. From $\partial \mu / \partial x_j =
# 1/M$ and $\partial s / \partial x_j = \hat x_j / M$, the quotient rule gives
#
# $$\frac{\partial \hat x_i}{\partial x_j} =
# \frac1s \Bigl( [i = j] - \frac1M - \frac{\hat x_i \hat x_j}{M} \Bigr) .$$
#
# Multiply by $\gamma\, dy_i$ and add over $i$. Two of the three sums are ones that you already
# have:
#
# $$dx_j = \frac{\gamma}{s} \Bigl( dy_j - \frac{d\beta}{M} - \hat x_j\, \frac{d\gamma}{M} \Bigr) .$$
#
# **By hand.** The values $(0, 0, 2, 2)$ have $\mu = 1$ and $s \approx 1$, so
# $\hat x = (-1, -1, 1, 1)$. With $\gamma = 1$ and $dy = (4, 0, 0, 0)$ we get $d\beta = 4$,
# $d\gamma = -4$ and $dx = dy - 1 + \hat x = (2, -2, 0, 0)$. These add up to 0, as they must: adding
# one number to all the inputs changes no output.
#
# ### Exercise 5.11: batch normalisation
#
# `X` may be a matrix `(N, C)` or a batch of images `(N, rows, cols, C)`. Reshaping it to `(M, C)`
# lets one piece of code serve both.


# %% exercise="batch_normalisation"
def batch_norm_forward(X: np.ndarray, gamma: np.ndarray, beta: np.ndarray) -> np.ndarray:
    """Standardise each channel over the batch, then scale and shift it.

    X : (N, C) or (N, rows, cols, C).  gamma, beta : (C,).  Returns the shape of X.

    >>> X = np.array([[0.0], [0.0], [2.0], [2.0]])
    >>> batch_norm_forward(X, np.array([3.0]), np.array([10.0])).round(3).ravel()
    array([ 7.,  7., 13., 13.])
    """
    ### BEGIN SOLUTION
    values = X.reshape(-1, len(gamma))
    X_hat = (X - values.mean(axis=0)) / np.sqrt(values.var(axis=0) + 1e-5)
    return gamma * X_hat + beta
    ### END SOLUTION


def batch_norm_backward(
    X: np.ndarray, gamma: np.ndarray, dY: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The gradients of batch normalisation.

    X, dY : (N, C) or (N, rows, cols, C).  Returns dX like X, dgamma : (C,) and dbeta : (C,).

    >>> X, dY = np.array([[0.0], [0.0], [2.0], [2.0]]), np.array([[4.0], [0.0], [0.0], [0.0]])
    >>> print(*[d.round(3).ravel() for d in batch_norm_backward(X, np.array([1.0]), dY)])
    [ 2. -2. -0. -0.] [-4.] [4.]
    """
    ### BEGIN SOLUTION
    x, dy = X.reshape(-1, len(gamma)), dY.reshape(-1, len(gamma))
    s = np.sqrt(x.var(axis=0) + 1e-5)
    x_hat = (x - x.mean(axis=0)) / s
    dgamma, dbeta = (dy * x_hat).sum(axis=0), dy.sum(axis=0)
    dx = gamma / s * (dy - dbeta / len(x) - x_hat * dgamma / len(x))
    return dx.reshape(X.shape), dgamma, dbeta
    ### END SOLUTION


# %%
with needs("batch_normalisation"):
    gradient_check(
        batch_norm_forward,
        lambda X, gamma, beta, dY: batch_norm_backward(X, gamma, dY),
        X=noise(2, 3, 2, 3),
        gamma=noise(3),
        beta=np.ones(3),
    )

# %% [markdown]
# ### Residual blocks
#
# Adding layers should never hurt, since the new ones could copy their input. Yet very deep chains
# train worse than shallow ones. A **residual block** (He, Zhang, Ren and Sun, 2016) makes copying
# the easy thing to do. It adds the output of a few layers, the **branch**, to their input:
#
# ```
#        ┌──── branch ────┐
#   X ───┤                + ──▶ Z ── ReLU ──▶ Y
#        └─── shortcut ───┘
# ```
#
# The **shortcut** is usually an empty list of layers, which returns `X` itself. Where the branch
# changes the shape, the shortcut holds a layer that changes it in the same way.
#
# Going backward, the ReLU turns `dY` into `dZ`. A sum has the slope 1 in each of its terms, so both
# paths receive the whole of `dZ`. And `X` was used twice, so `dX` is the sum of what they return.
# Whatever the branch does to the gradient, an empty shortcut carries it back unchanged.
#
# **By hand.** Let the branch multiply by $w = 2$, and let $x = 3$. Then $z = 6 + 3 = 9$. For
# $dY = 1$, the branch returns 2 and the shortcut returns 1, so $dX = 3$.
#
# ### Exercise 5.12: a residual block
#
# Both paths are networks, so `forward_pass` and `backward_pass` can run them. The backward function
# must first run them forward again, to get their activations.


# %% exercise="residual_block"
def residual_forward(X: np.ndarray, branch: list, shortcut: list) -> np.ndarray:
    """The ReLU of the sum of the outputs of two lists of layers, which both read X.

    >>> double = ("linear", np.array([[2.0]]), np.array([0.0]))
    >>> residual_forward(np.array([[3.0], [-1.0]]), [double], [])
    array([[9.], [0.]])
    """
    ### BEGIN SOLUTION
    return relu_forward(forward_pass(branch, X)[-1] + forward_pass(shortcut, X)[-1])
    ### END SOLUTION


def residual_backward(
    X: np.ndarray, branch: list, shortcut: list, dY: np.ndarray
) -> tuple[np.ndarray, list]:
    """dX, and one flat list of the parameters' gradients: the branch's, then the shortcut's.

    >>> double = ("linear", np.array([[2.0]]), np.array([0.0]))
    >>> residual_backward(np.array([[3.0]]), [double], [], np.array([[1.0]]))
    (array([[3.]]), [array([[3.]]), array([1.])])
    """
    ### BEGIN SOLUTION
    in_branch, in_shortcut = forward_pass(branch, X), forward_pass(shortcut, X)
    dZ = relu_backward(in_branch[-1] + in_shortcut[-1], dY)
    dX_branch, of_branch = backward_pass(branch, in_branch, dZ)
    dX_shortcut, of_shortcut = backward_pass(shortcut, in_shortcut, dZ)
    return dX_branch + dX_shortcut, of_branch + of_shortcut
    ### END SOLUTION


# %% [markdown]
# Now measure what each idea buys. Four networks learn the spirals, with the same 60 steps. Three of
# them have 25 hidden layers. A result depends on the random first weights, so each network is
# trained from five seeds. A dot is one seed, and a bar is a 95% interval for the mean.
# **Rank the four before you run the cell.** The errors are those on the **training** set.


# %%
def new_norm(C: int, gamma: float = 1) -> tuple:
    return ("norm", np.full(C, gamma, np.float32), np.zeros(C, np.float32))


def spiral_error(blocks: int, norm: bool, residual: bool, seed: int) -> float:
    rng = np.random.default_rng(seed)
    layers = [new_linear(2, 24, rng), ("relu",)]
    for _ in range(blocks):
        # A branch that starts with a small γ makes its block start close to a copy.
        branch = [new_linear(24, 24, rng), new_norm(24), ("relu",), new_linear(24, 24, rng)]
        branch += [new_norm(24, 0.1 if residual else 1)]
        branch = [layer for layer in branch if norm or layer[0] != "norm"]
        layers += [("residual", branch, [])] if residual else [*branch, ("relu",)]
    layers += [new_linear(24, 3, rng)]
    train_layers(layers, cross_entropy, X_spiral, y_spiral, epochs=20, rate=0.03, size=100)
    return float(np.mean(predicted(layers, X_spiral) != y_spiral))


with needs(*NETWORK, "residual_block"):
    designs = {
        "3 layers": (1, False, False),
        "25 layers": (12, False, False),
        "25, normalised": (12, True, False),
        "25, normalised, residual": (12, True, True),
    }
    errors = {
        name: [spiral_error(*how, seed) for seed in range(5)] for name, how in designs.items()
    }
    networks.over_seeds(plt.figure(figsize=(7.0, 2.8)).gca(), errors, "training error")
    plt.show()

# %% [markdown]
# ### Augmentation
#
# Those two ideas help a network to fit its training set. **Data augmentation** helps it with new
# images. A shape that is moved by a pixel or two is still the same shape, so each time that an
# image is used, we move it at random. The network then seldom sees the same input twice.
#
# ### Exercise 5.13: shifting images
#
# Move image `n` down by `shifts[n, 0]` pixels and to the right by `shifts[n, 1]`. A negative shift
# moves it up or to the left. What leaves the frame is lost, and zeros come in from the other side.
# One way is to pad all the images, and then cut a window of the old size out of each.


# %% exercise="augmentation"
def shift_images(X: np.ndarray, shifts: np.ndarray) -> np.ndarray:
    """Each image moved by its own (down, right), and filled up with zeros.

    X : (N, rows, cols, C).  shifts : (N, 2) integers, smaller in size than the image.
    Returns a new array with the shape of X.

    >>> X = np.arange(1.0, 7.0).reshape(1, 2, 3, 1)
    >>> shift_images(X, np.array([[1, -1]])).reshape(2, 3)
    array([[0., 0., 0.],
           [2., 3., 0.]])
    """
    ### BEGIN SOLUTION
    _, rows, cols, _ = X.shape
    pad = np.abs(shifts).max()
    P = np.pad(X, [(0, 0), (pad, pad), (pad, pad), (0, 0)])
    moved = np.zeros_like(X)
    for n, (top, left) in enumerate(pad - shifts):
        moved[n] = P[n, top : top + rows, left : left + cols]
    return moved
    ### END SOLUTION


# %%
from mvalib.synthetic.multiclass import glyphs

quick_shift_images = with_stand_in("shift_images", engine.shift_images)


def jitter(X: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Shift each image at random, by up to 2 pixels each way."""
    return quick_shift_images(X, rng.integers(-2, 3, (len(X), 2)))


def shifted_glyphs() -> np.ndarray:
    X = glyphs(4, np.random.default_rng(0))[0][1:]
    return np.concatenate([X, shift_images(X, np.array([[4, 0], [0, 4], [-4, -4]]))])[..., 0]


compare(
    "shifted_glyphs",
    shifted_glyphs,
    lambda ax, tiles: galleries.sheet(ax, tiles, 3, "below: 4 down; 4 right; 4 up and 4 left"),
    needs=["augmentation"],
)

# %% [markdown]
# A small convolutional network now learns to tell rings, crosses, squares and empty images apart,
# from only six images of each. This time the errors are those on 400 **new** images.


# %%
def new_glyph_net(rng: np.random.Generator) -> list:
    # With no padding, the 16 × 16 pixels become 12 × 12, and pooling makes that 6 × 6.
    features = [(*new_conv(5, 1, 8, rng)[:4], 0), ("pool", 2, 2, 0), ("relu",)]
    return [*features, ("flatten",), new_linear(6 * 6 * 8, 4, rng)]


def glyph_error(augmented: bool, seed: int) -> float:
    rng = np.random.default_rng(seed)
    (X, y), (X_new, y_new), layers = glyphs(24, rng), glyphs(400, rng), new_glyph_net(rng)
    train_layers(layers, cross_entropy, X, y, 100, 0.02, augment=jitter if augmented else None)
    return float(np.mean(predicted(layers, X_new) != y_new))


with needs(*NETWORK):
    choices = {"as they are": False, "shifted at random": True}
    errors = {name: [glyph_error(on, seed) for seed in range(5)] for name, on in choices.items()}
    networks.over_seeds(plt.figure(figsize=(7.0, 1.9)).gca(), errors, "error on new images")
    plt.show()

# %% [markdown]
# ### Two kinds of failure
#
# Use the two experiments of this section. Does the plain network of 25 layers fail because it
# overfits? Say how you know, and why the shortcuts help. Would augmentation help that network?
# Finally, name a transformation that would be a bad augmentation for handwritten digits.

# %% [markdown] question="why_residuals" points=3
# ### BEGIN SOLUTION
# No. Its error is high on the training set itself, and higher than that of the shallow network,
# which it could imitate. So the optimisation fails. With shortcuts each block starts close to a
# copy, so the network starts out like a shallow one, and the gradient reaches the early layers
# without passing through every weight matrix. Augmentation narrows the gap between the training
# error and the error on new data. It makes the training set harder, so it cannot help a network
# that does not fit it. A transformation must keep the label: half a turn makes a 6 into a 9.
#
# **Rubric**
#
# - (1) Rules out overfitting, because it is the training error that is high.
# - (1) Says that shortcuts give the signal or the gradient a direct path, or make copying easy.
# - (1) Says that augmentation treats overfitting only, and names one that spoils a digit's label.
# ### END SOLUTION
