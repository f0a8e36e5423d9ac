# %% tags=["source-only"]
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, explore, needs, slider, with_stand_in
from mvalib.plots import networks

from .s01_softmax import cross_entropy
from .s02_optimisers import adam_step, minibatches
from .s05_going_deep import residual_backward, residual_forward

# isort: split

# %% [markdown]
# ## 3. Backpropagation (2 hours)
#
# A network is a chain of simple functions, called **layers**. Each has two jobs. In the **forward
# pass** it turns its input `X` into its output `Y`. In the **backward pass** it is given `dY`, the
# gradient of the loss with respect to its output, and returns the gradients with respect to its
# input and its parameters. An entry of `X` affects the loss only through `Y`, so the chain rule
# says
#
# $$dX_a = \sum_b dY_b\, \frac{\partial Y_b}{\partial X_a},$$
#
# where $a$ and $b$ run over the entries of the two arrays. Every gradient in this lab comes from
# this rule: find the outputs in which an entry takes part, and add up what comes back from each.
#
# **The linear layer** computes $Y = XW + b$, that is $Y_{if} = \sum_k X_{ik} W_{kf} + b_f$. The
# entry $X_{ik}$ takes part in all of row $i$, with the factors $W_{kf}$. The weight $W_{kf}$ takes
# part in all of column $f$, with the factors $X_{ik}$. So does $b_f$, with the factor 1. Hence
#
# $$dX_{ik} = \sum_f dY_{if}\, W_{kf}, \qquad dW_{kf} = \sum_i X_{ik}\, dY_{if}, \qquad
# db_f = \sum_i dY_{if} .$$
#
# Nothing is divided by $N$ here, because the loss has already put that factor into `dY`.
#
# **The ReLU**, or rectified linear unit, computes $Y = \max(X, 0)$ entry by entry. Without it, a
# chain of linear layers would be one linear layer. Its slope is 1 where $X > 0$, and there `dY`
# passes unchanged. Elsewhere, including at exactly 0, we take the slope to be 0.
#
# ### Exercise 5.5: linear and ReLU layers
#
# Write the first two sums as matrix products. The shapes tell you where each transpose goes. Use
# no loops here: these four functions will run some 100,000 times in this lab.


# %% exercise="linear_and_relu"
def linear_forward(X: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The output of a linear layer.

    X : (N, K).  W : (K, F).  b : (F,).  Returns (N, F).

    >>> linear_forward(np.array([[1.0, 2.0]]), np.array([[3.0], [4.0]]), np.array([5.0]))
    array([[16.]])
    """
    ### BEGIN SOLUTION
    return X @ W + b
    ### END SOLUTION


def linear_backward(
    X: np.ndarray, W: np.ndarray, dY: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The gradients of a linear layer.

    X : (N, K).  W : (K, F).  dY : (N, F).  Returns dX : (N, K), dW : (K, F) and db : (F,).

    >>> linear_backward(np.array([[1.0, 2.0]]), np.array([[3.0], [4.0]]), np.array([[10.0]]))
    (array([[30., 40.]]), array([[10.], [20.]]), array([10.]))
    """
    ### BEGIN SOLUTION
    return dY @ W.T, X.T @ dY, dY.sum(axis=0)
    ### END SOLUTION


def relu_forward(X: np.ndarray) -> np.ndarray:
    """X with its negative entries replaced by 0. X may have any shape.

    >>> relu_forward(np.array([-2.0, 0.0, 3.0]))
    array([0., 0., 3.])
    """
    ### BEGIN SOLUTION
    return np.maximum(X, 0)
    ### END SOLUTION


def relu_backward(X: np.ndarray, dY: np.ndarray) -> np.ndarray:
    """The gradient dX of a ReLU. X, dY and dX have one shape, which may be any.

    >>> relu_backward(np.array([-2.0, 0.0, 3.0]), np.array([5.0, 6.0, -7.0]))
    array([ 0.,  0., -7.])
    """
    ### BEGIN SOLUTION
    return dY * (X > 0)
    ### END SOLUTION


# %% [markdown]
# A wrong gradient raises no error, so check each one against central differences, as in lab 1.
# `gradient_check` invents the loss $L = \sum_b R_b Y_b$ with a random $R$, for which `dY` is $R$.
# It prints one relative error for each input. Under $10^{-6}$ is right, and over $10^{-3}$ is a
# bug.


# %%
def gradient_check(forward: Callable, backward: Callable, **arrays: np.ndarray) -> None:
    """Hold `backward(*arrays, dY)` against central differences of `forward(*arrays)`."""
    R = np.random.default_rng(1).normal(size=np.shape(forward(*arrays.values())))
    gradients = backward(*arrays.values(), R)
    gradients = gradients if len(arrays) > 1 else [gradients]
    for (name, array), gradient in zip(arrays.items(), gradients, strict=True):
        measured = np.zeros(array.shape)
        for at in np.ndindex(array.shape):
            kept = array[at]
            for h in (1e-5, -1e-5):
                array[at] = kept + h
                measured[at] += np.sum(R * forward(*arrays.values())) / (2 * h)
            array[at] = kept
        error = np.abs(gradient - measured).max() / np.abs(measured).max()
        print(f"d{name}: relative error {error:.0e}")


def noise(*shape: int) -> np.ndarray:
    """Gaussian numbers to try a layer on. The same shape always gives the same numbers."""
    return np.random.default_rng(shape).normal(size=shape)


with needs("linear_and_relu"):
    print("The linear layer")
    gradient_check(
        linear_forward,
        lambda X, W, b, dY: linear_backward(X, W, dY),
        X=noise(4, 3),
        W=noise(3, 2),
        b=noise(2),
    )
    print("The ReLU")
    gradient_check(relu_forward, relu_backward, X=noise(4, 3))

# %% [markdown]
# ### A network is a list
#
# We write a layer as a tuple of its kind and its settings, and a network as a list of layers:
# `[("linear", W1, b1), ("relu",), ("linear", W2, b2)]`. The two functions below call your code for
# a layer of any kind. You will write the other kinds in sections 4 and 5.
#
# Those later layers are easy to write correctly but slowly. So each `quick_` function runs your
# code if it passes its check and is fast enough, and otherwise a **stand-in** from mvalib. A line
# under each result tells you whose code made it.

# %%
from mvalib.vision import layers as engine

quick_conv_forward = with_stand_in("conv_forward", engine.conv_forward)
quick_conv_backward = with_stand_in("conv_backward", engine.conv_backward)
quick_max_pool_forward = with_stand_in("max_pool_forward", engine.max_pool_forward)
quick_max_pool_backward = with_stand_in("max_pool_backward", engine.max_pool_backward)
quick_batch_norm_forward = with_stand_in("batch_norm_forward", engine.batch_norm_forward)
quick_batch_norm_backward = with_stand_in("batch_norm_backward", engine.batch_norm_backward)


def layer_forward(layer: tuple, X: np.ndarray) -> np.ndarray:
    """The output of one layer."""
    match layer:
        case ("linear", W, b):
            return linear_forward(X, W, b)
        case ("relu",):
            return relu_forward(X)
        case ("flatten",):  # each image becomes one row
            return X.reshape(len(X), -1)
        case ("mean",):  # each channel is averaged over the image
            return X.mean(axis=(1, 2))
        case ("conv", W, b, stride, pad):
            return quick_conv_forward(X, W, b, stride, pad)
        case ("pool", k, stride, pad):
            return quick_max_pool_forward(X, k, stride, pad)
        case ("norm", gamma, beta):
            return quick_batch_norm_forward(X, gamma, beta)
        case ("residual", branch, shortcut):
            return residual_forward(X, branch, shortcut)
    raise ValueError("This is no layer: the first argument is a tuple such as ('linear', W, b).")


def layer_backward(layer: tuple, X: np.ndarray, dY: np.ndarray) -> tuple[np.ndarray, list]:
    """dX, and the list of the gradients of the layer's parameters. X is the layer's input."""
    match layer:
        case ("linear", W, _):
            dX, *gradients = linear_backward(X, W, dY)
        case ("relu",):
            dX, gradients = relu_backward(X, dY), []
        case ("flatten",):
            dX, gradients = dY.reshape(X.shape), []
        case ("mean",):
            dX, gradients = np.ones_like(X) * dY[:, None, None] / (X.shape[1] * X.shape[2]), []
        case ("conv", W, _, stride, pad):
            dX, *gradients = quick_conv_backward(X, W, dY, stride, pad)
        case ("pool", k, stride, pad):
            dX, gradients = quick_max_pool_backward(X, dY, k, stride, pad), []
        case ("norm", gamma, _):
            dX, *gradients = quick_batch_norm_backward(X, gamma, dY)
        case ("residual", branch, shortcut):
            dX, gradients = residual_backward(X, branch, shortcut, dY)
        case _:
            raise ValueError("This is no layer: the first argument is a tuple such as ('relu',).")
    return dX, gradients


def parameters(layers: list) -> list[np.ndarray]:
    """The arrays of a network, from its first layer to its last."""
    found = []
    for layer in layers:
        if layer[0] == "residual":
            found += parameters(layer[1] + layer[2])
        else:
            found += [part for part in layer if isinstance(part, np.ndarray)]
    return found


# %% [markdown]
# ### The chain
#
# The forward pass runs the layers in order, and keeps every array on the way. These are the
# **activations**: `activations[i]` is the input of `layers[i]`, and the last one is the output.
#
# **Backpropagation** then visits the layers from the last to the first. The `dX` that one layer
# returns is the `dY` of the layer before it, because the input of one is the output of the other.
#
# ```
# activations[0] ── layers[0] ──▶ activations[1] ── layers[1] ──▶ activations[2] ──▶ loss
#       dX       ◀──────────────   dX, then dY   ◀──────────────        dY       ◀──
# ```
#
# This gives all the gradients for the price of about two more forward passes. Central differences
# would take two forward passes for each parameter, and ResNet-18 has 11.7 million of them.
#
# **By hand.** Send $x = 3$ through a linear layer with $w = 2$ and $b = 1$, and then one with
# $w = 5$ and $b = 0$. The activations are 3, 7 and 35. Given $dY = 1$, the second layer finds
# $dW = 7$ and $db = 1$, and hands back 5. The first finds $dW = 3 \cdot 5$, $db = 5$ and $dX = 10$.
#
# ### Exercise 5.6: forward and backward through a network
#
# Call `layer_forward` and `layer_backward`, so that your code serves every kind of layer. Return
# the gradients in one flat list, with those of the **first** layer first. The list of layers may
# be empty, and then the output is the input.


# %% exercise="backpropagation"
def forward_pass(layers: list, X: np.ndarray) -> list[np.ndarray]:
    """The activations: X, and then the output of each layer. There are len(layers) + 1 of them.

    >>> first = ("linear", np.array([[2.0]]), np.array([1.0]))
    >>> second = ("linear", np.array([[5.0]]), np.array([0.0]))
    >>> forward_pass([first, second], np.array([[3.0]]))
    [array([[3.]]), array([[7.]]), array([[35.]])]
    """
    ### BEGIN SOLUTION
    activations = [X]
    for layer in layers:
        activations.append(layer_forward(layer, activations[-1]))
    return activations
    ### END SOLUTION


def backward_pass(layers: list, activations: list, dY: np.ndarray) -> tuple[np.ndarray, list]:
    """The gradients with respect to the network's input and to all its parameters.

    activations : what `forward_pass` returned.  dY : the gradient with respect to the last of them.
    Returns dX, and a list with one gradient for each array of `parameters(layers)`, in that order.

    >>> first = ("linear", np.array([[2.0]]), np.array([1.0]))
    >>> second = ("linear", np.array([[5.0]]), np.array([0.0]))
    >>> activations = [np.array([[3.0]]), np.array([[7.0]]), np.array([[35.0]])]
    >>> backward_pass([first, second], activations, np.array([[1.0]]))
    (array([[10.]]), [array([[15.]]), array([5.]), array([[7.]]), array([1.])])
    """
    ### BEGIN SOLUTION
    gradients: list[np.ndarray] = []
    for i in reversed(range(len(layers))):
        dY, own = layer_backward(layers[i], activations[i], dY)
        gradients = own + gradients
    return dY, gradients
    ### END SOLUTION


# %% [markdown]
# ### Where to start the weights
#
# If all the weights of a layer start equal, its units compute the same thing, get the same gradient
# and stay equal for ever. So the weights start at random, and their size matters.
#
# An output $y = \sum_k x_k w_k$ adds up $n$ terms, and $n$ is called the **fan-in**. If the weights
# are independent, with mean 0 and variance $\sigma^2$, the mean square of $y$ is $n \sigma^2$ times
# that of an input. The ReLU then zeroes half of the values, which halves the mean square. So each
# linear layer with its ReLU multiplies the mean square by $n \sigma^2 / 2$. **He initialisation**
# makes this factor 1, with
#
# $$\sigma = \sqrt{2 / n} .$$
#
# ### Exercise 5.7: He initialisation
#
# Draw Gaussian weights with mean 0 and this standard deviation. The last axis of `shape` counts the
# outputs, and the fan-in is the product of all the others. For a matrix of shape `(50, 40)` it is
# 50, so $\sigma = 0.2$. For the filters `(3, 3, 16, 32)` of the next section it is 144.


# %% exercise="he_initialisation"
def he_weights(shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    """Random weights of this shape, which has two or more axes, drawn with rng.

    >>> print(he_weights((50, 40), np.random.default_rng(0)).std().round(1))
    0.2
    """
    ### BEGIN SOLUTION
    fan_in = np.prod(shape[:-1])
    return np.sqrt(2 / fan_in) * rng.normal(size=shape)
    ### END SOLUTION


# %% [markdown]
# Here is a network of 20 linear layers and ReLUs, with your weights multiplied by a **gain**. The
# picture shows the root mean square of the activations on the way forward, and of their gradients
# on the way back. **Predict the size of the last activations for a gain of 0.5, and for 2.**


# %%
def new_linear(inputs: int, outputs: int, rng: np.random.Generator, gain: float = 1) -> tuple:
    """A linear layer, ready to train. Single precision is enough for that, and is faster."""
    W = gain * np.asarray(he_weights((inputs, outputs), rng), np.float32)
    return ("linear", W, np.zeros(outputs, np.float32))


def show_depth(ax: plt.Axes, gain: float) -> None:
    rng = np.random.default_rng(0)
    pairs = [[new_linear(128, 128, rng, gain), ("relu",)] for _ in range(20)]
    activations = forward_pass(sum(pairs, []), noise(16, 128))
    gradients = [noise(128, 16).T]
    for i in reversed(range(20)):
        gradients.insert(0, backward_pass(pairs[i], activations[2 * i :][:3], gradients[0])[0])
    networks.sizes_by_depth(ax, activations[::2], gradients)


# The exercises that training any network needs.
NETWORK: list[str] = ["cross_entropy", "minibatches", "adam"]
NETWORK += ["linear_and_relu", "backpropagation", "he_initialisation"]
explore(show_depth, gain=slider("gain", 0.3, 2.0, 0.7, 0.05), needs=NETWORK[3:])

# %% [markdown]
# ### Why the first weights matter
#
# A classmate builds this network of 20 layers, each 128 units wide, and draws every weight with a
# standard deviation of 0.0125. The biases are 0. There are 10 classes, and under plain gradient
# descent the loss stays at 2.30. By what factor does each layer change the size of the activations?
# Why is the loss 2.30? Why do the weights hardly move, even those of the last layer?

# %% [markdown] question="why_initialisation" points=3
# ### BEGIN SOLUTION
# He's value is $\sqrt{2/128} = 0.125$, so the gain is 0.1: each layer divides the root mean square
# by 10, and the scores are about $10^{-20}$. All the scores are then practically equal, the softmax
# gives each class 1/10, and the loss is $\log 10 = 2.30$. A weight's gradient is the product of the
# layer's input and the gradient at its output. The first has been shrunk by all the layers before,
# and the second by all the layers after, so the product is about $10^{-19}$ in every layer.
#
# **Rubric**
#
# - (1) Finds that each layer shrinks the activations about tenfold, or their mean square 100-fold.
# - (1) Explains 2.30 as log 10, the loss of equal probabilities when all the scores are near zero.
# - (1) Says that a weight's gradient multiplies the layer's input by the gradient from above, and
#   that at least one of the two has vanished in every layer.
# ### END SOLUTION

# %% [markdown]
# ### Training
#
# You now have every part of the training loop. Read it closely, because it trains every network in
# this lab. The learning rate falls steadily to 0, so that the noise of the minibatches dies away.


# %%
def train_layers(
    layers: list,
    loss_of: Callable,
    X: np.ndarray,
    y: np.ndarray,
    epochs: int,
    rate: float,
    size: int = 50,
    augment: Callable | None = None,
) -> np.ndarray:
    """Change the network's parameters in place, and return the loss at each step."""
    rng, weights, losses = np.random.default_rng(0), parameters(layers), []
    m, v = [np.zeros_like(w) for w in weights], [np.zeros_like(w) for w in weights]
    batches = [batch for _ in range(epochs) for batch in minibatches(len(X), size, rng)]
    for t, batch in enumerate(batches, 1):
        inputs = X[batch] if augment is None else augment(X[batch], rng)
        activations = forward_pass(layers, np.asarray(inputs, np.float32))
        loss, dY = loss_of(activations[-1], y[batch])
        _, gradients = backward_pass(layers, activations, np.asarray(dY, np.float32))
        rate_now = rate * (1 - (t - 1) / len(batches))
        for i, w in enumerate(weights):
            w[...], m[i], v[i] = adam_step(w, gradients[i], m[i], v[i], t, rate_now)
        losses.append(loss)
    return np.array(losses)


def predicted(layers: list, X: np.ndarray) -> np.ndarray:
    """The class with the highest score, for each sample."""
    return np.argmax(forward_pass(layers, np.asarray(X, np.float32))[-1], axis=1)


# %% [markdown]
# No straight lines separate three spirals. Two hidden layers of 32 units do. Your random numbers
# may differ from the target's, and so may the details of your picture.

# %%
from mvalib.synthetic.multiclass import spirals

X_spiral, y_spiral = spirals(300, np.random.default_rng(0))


def learn_spirals() -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    layers = [new_linear(2, 32, rng), ("relu",), new_linear(32, 32, rng), ("relu",)]
    layers += [new_linear(32, 3, rng)]
    losses = train_layers(layers, cross_entropy, X_spiral, y_spiral, epochs=60, rate=0.03)
    return losses, predicted(layers, networks.PLANE)


compare(
    "learned_spirals",
    learn_spirals,
    lambda axes, result: networks.loss_and_regions(axes, result[0], result[1], X_spiral, y_spiral),
    needs=NETWORK,
    panels=2,
)
