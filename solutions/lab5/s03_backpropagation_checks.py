"""Checks of exercises 5.5 to 5.7."""

from typing import TYPE_CHECKING

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case, reference

if TYPE_CHECKING:
    from .s03_backpropagation import layer_backward, layer_forward

dense = Exercise("linear_and_relu", "5.5", "linear and ReLU layers", points=3)
SIZES = (
    ("all the sizes are equal", 3, 3, 3),
    ("all the sizes differ", 5, 3, 2),
    ("there is one sample", 1, 4, 3),
)


@dense.cases("linear_forward", returns="Y")
def _(rng: np.random.Generator) -> Cases:
    for when, N, K, F in SIZES:
        yield case(when, X=rng.normal(size=(N, K)), W=rng.normal(size=(K, F)), b=rng.normal(size=F))


@dense.cases("linear_backward", returns=("dX", "dW", "db"))
def _(rng: np.random.Generator) -> Cases:
    for when, N, K, F in SIZES:
        X, W, dY = (rng.normal(size=shape) for shape in ((N, K), (K, F), (N, F)))
        yield case(when, X=X, W=W, dY=dY)


@dense.cases("relu_forward", returns="Y")
def _(rng: np.random.Generator) -> Cases:
    yield case("X is a matrix", X=rng.normal(size=(6, 5)))
    yield case("X is a batch of images", X=rng.normal(size=(2, 3, 4, 2)))


@dense.cases("relu_backward", returns="dX")
def _(rng: np.random.Generator) -> Cases:
    X, dY = rng.normal(size=(2, 6, 5))
    yield case("X is a matrix", X=X, dY=dY)
    yield case("some inputs are exactly 0", X=X * (np.arange(5) % 2), dY=dY)
    X, dY = rng.normal(size=(2, 2, 3, 4, 2))
    yield case("X is a batch of images", X=X, dY=dY)


dense.hints(
    "A gradient has the shape of the array that it belongs to. Write down the shapes of X, W and "
    "dY, and of the three results.",
    "The sum for dX runs over the outputs, so it multiplies dY by the transpose of W. The sum for "
    "dW runs over the samples, so X is the one to transpose. For db, add up the rows of dY.",
    "The ReLU's backward pass keeps dY wherever the input X was above zero, and is zero elsewhere. "
    "Whether dY itself is positive does not matter.",
)
dense.mistake(
    "dX is wrong by a transpose: its sum runs over the outputs f, which are the columns of W.",
    {"dY @ W.T": "dY @ W"},
)
dense.mistake(
    "dW is transposed. Like W, it has a row for each input and a column for each output.",
    {"X.T @ dY": "dY.T @ X"},
)
dense.mistake(
    "dW and db are N times too small. Add over the samples: dY already holds the loss's 1/N.",
    {"X.T @ dY, dY.sum": "X.T @ dY / len(X), dY.mean"},
)
dense.mistake(
    "db is a mean over the samples. Each sample uses the same bias, so their gradients add up.",
    {"dY.sum": "dY.mean"},
)
dense.mistake(
    "db is summed along the wrong axis. It has one entry for each output, so add over the samples.",
    {"axis=0": "axis=1"},
)
dense.mistake(
    "The ReLU's dX looks at the sign of dY. It is the sign of the input X that opens the gate.",
    {"(X > 0)": "(dY > 0)"},
)
dense.mistake(
    "The ReLU's dX is only its slope. By the chain rule, the slope multiplies dY.",
    {"dY * (X > 0)": "1.0 * (X > 0)"},
)
dense.mistake(
    "The ReLU's dX lets dY through where X is exactly 0. We take the slope there to be 0.",
    {"X > 0": "X >= 0"},
)


@dense.also_correct
def _() -> None:
    def linear_forward(X: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
        Y = np.zeros((len(X), len(b)))
        for i, f in np.ndindex(Y.shape):
            Y[i, f] = b[f] + np.dot(X[i], W[:, f])
        return Y

    def linear_backward(X: np.ndarray, W: np.ndarray, dY: np.ndarray) -> tuple:
        dX, dW, db = np.zeros(X.shape), np.zeros(W.shape), np.zeros(W.shape[1])
        for i, f in np.ndindex(dY.shape):
            dX[i] += dY[i, f] * W[:, f]
            dW[:, f] += dY[i, f] * X[i]
            db[f] += dY[i, f]
        return dX, dW, db

    def relu_forward(X: np.ndarray) -> np.ndarray:
        return np.reshape([max(x, 0.0) for x in X.flat], X.shape)

    def relu_backward(X: np.ndarray, dY: np.ndarray) -> np.ndarray:
        dX = np.zeros(X.shape)
        for at in np.ndindex(X.shape):
            if X[at] > 0:
                dX[at] = dY[at]
        return dX


chain = Exercise("backpropagation", "5.6", "forward and backward through a network", points=3)


def linear(rng: np.random.Generator, inputs: int, outputs: int) -> tuple:
    # Positive biases keep the ReLUs from closing all at once, which would hide every mistake.
    return ("linear", rng.normal(size=(inputs, outputs)), rng.uniform(0.5, 1.5, outputs))


def chains(rng: np.random.Generator) -> dict[str, list]:
    return {
        "all the layers are 3 wide": [linear(rng, 3, 3), ("relu",), linear(rng, 3, 3)],
        "the widths differ": [linear(rng, 3, 5), ("relu",), linear(rng, 5, 2), ("relu",)],
        "two linear layers follow each other": [linear(rng, 3, 3), linear(rng, 3, 3)],
        "there is one layer": [linear(rng, 3, 2)],
        "there is no layer": [],
    }


@chain.cases("forward_pass", returns="activations")
def _(rng: np.random.Generator) -> Cases:
    for when, layers in chains(rng).items():
        yield case(when, layers=layers, X=rng.normal(size=(4, 3)))


@chain.cases("backward_pass", returns=("dX", "gradients"))
def _(rng: np.random.Generator) -> Cases:
    for when, layers in chains(rng).items():
        activations = reference("lab5").forward_pass(layers, rng.normal(size=(4, 3)))
        dY = rng.normal(size=activations[-1].shape)
        yield case(when, layers=layers, activations=activations, dY=dY)


chain.hints(
    "Each pass is one loop. Going forward, a layer reads the newest activation. Going backward, it "
    "reads the newest gradient, together with the input that it had on the way forward.",
    "Layer number i has activation number i as its input. Its backward step returns the gradient "
    "to hand to the layer before it, and a list of its own gradients, which is empty for a ReLU.",
    "Count i down from the last layer to 0. Replace the running gradient by the one that the layer "
    "returns, and put the layer's own list in front of those that you have collected.",
)
chain.mistake(
    "Your activations leave out the input. The first layer needs it for its backward pass.",
    {"return activations": "return activations[1:]"},
)
chain.mistake(
    "Every layer gets the network's input. Each should get the output of the layer before it.",
    {"activations[-1]": "X"},
)
chain.mistake(
    "Your gradients are right, but the last layer's come first. Put each layer's list in front.",
    {"own + gradients": "gradients + own"},
)
chain.mistake(
    "You reverse the whole list of gradients, which also puts each db before its dW.",
    {"own + gradients": "own[::-1] + gradients"},
)
chain.mistake(
    "You give each layer its output. Its backward pass needs its input, one activation earlier.",
    {"activations[i]": "activations[i + 1]"},
)
chain.mistake(
    "Every layer gets the same dY. The dX of one layer is the dY of the layer before it.",
    {"dY, own =": "dX, own =", "return dY,": "return dX if layers else dY,"},
)
chain.mistake(
    "You return a list for each layer. Join them into one flat list of arrays.",
    {"own + gradients": "[own] + gradients"},
)


@chain.also_correct
def _() -> None:
    def forward_pass(layers: list, X: np.ndarray) -> list:
        return [X, *forward_pass(layers[1:], layer_forward(layers[0], X))] if layers else [X]

    def backward_pass(layers: list, activations: list, dY: np.ndarray) -> tuple:
        found = []
        for layer, X in zip(layers[::-1], activations[-2::-1], strict=True):
            dY, own = layer_backward(layer, X, dY)
            for gradient in reversed(own):
                found.append(gradient)
        return dY, found[::-1]


he = Exercise("he_initialisation", "5.7", "He initialisation", points=1)


def has_deviation(got: np.ndarray, deviation: float) -> bool:
    """Whether the weights' deviation is this one, to within the noise of two samples."""
    return abs(got.std() / deviation - 1) < 0.17


def is_like(got: np.ndarray, expected: np.ndarray, *inputs: object) -> str | None:
    # Two samples are compared, since the formula would give the answer away. With 1,800 weights
    # or more, each limit is about six standard errors away.
    if abs(got.std() / expected.std() - 1) > 0.14:
        return f"your standard deviation is {got.std():.3g}, expected about {expected.std():.2g}"
    if abs(got.mean()) > 0.14 * got.std():
        return f"your weights have the mean {got.mean():.2g}, expected about 0"
    if len(np.unique(got)) < got.size / 2:
        return "many of your weights are equal, expected a new draw for each"
    if not 2.3 < np.mean(got**4) / got.var() ** 2 < 4.2:
        return "your weights have the right variance, but they are not Gaussian"
    return None


@he.cases("he_weights", "W", Holds(is_like))
def _(rng: np.random.Generator) -> Cases:
    for when, shape in (
        ("there are more outputs than inputs", (int(rng.integers(18, 21)), 100)),
        ("there are more inputs than outputs", (int(rng.integers(180, 200)), 10)),
        ("the weights are filters", (3, 3, int(rng.integers(17, 20)), 12)),
    ):
        yield case(when, shape=shape, rng=np.random.default_rng(rng.integers(2**32)))


def is_squared(got: np.ndarray, expected: np.ndarray, *inputs: object) -> bool:
    return has_deviation(got, expected.var())


def lacks_the_two(got: np.ndarray, expected: np.ndarray, *inputs: object) -> bool:
    return has_deviation(got, 0.707 * expected.std())


def counts_outputs(got: np.ndarray, expected: np.ndarray, *inputs: object) -> bool:
    return has_deviation(got, expected.std() * got.size**0.5 / got.shape[-1])


def counts_one_axis(got: np.ndarray, expected: np.ndarray, *inputs: object) -> bool:
    return got.ndim == 4 and any(has_deviation(got, (2 / n) ** 0.5) for n in got.shape[1:3])


he.hints(
    "First find the fan-in: how many weights take part in one output?",
    "The fan-in is the product of all the entries of the shape except the last. Two over the "
    "fan-in is the variance, and σ is its square root.",
    "Compute the fan-in, and σ from it. Draw standard Gaussian numbers of the whole shape from "
    "the generator that you are given, and multiply them by σ.",
)
he.mistake(
    "Your standard deviation is what the variance should be. Take its square root.",
    {"np.sqrt(2 / fan_in)": "2 / fan_in"},
    spot=is_squared,
)
he.mistake(
    "Your variance is half of He's. It needs a factor of 2, to make up for what the ReLU removes.",
    {"2 / fan_in": "1 / fan_in"},
    spot=lacks_the_two,
)
he.mistake(
    "You count the outputs. The fan-in is the number of inputs of one output.",
    {"np.prod(shape[:-1])": "shape[-1]"},
    spot=counts_outputs,
)
he.mistake(
    "Your fan-in is one axis of the shape. For filters it is the product of all but the last.",
    {"np.prod(shape[:-1])": "shape[0]"},
    spot=counts_one_axis,
)


@he.also_correct
def _() -> None:
    def he_weights(shape: tuple, rng: np.random.Generator) -> np.ndarray:
        W = np.zeros(shape[::-1])
        for unit in range(len(W)):
            W[unit] = rng.normal(0, (2 / W[unit].size) ** 0.5, W[unit].shape)
        return W.T
