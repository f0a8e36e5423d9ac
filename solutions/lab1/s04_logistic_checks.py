"""Checks of exercises 1.5 and 1.6."""

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case


def two_classes(n: int, k: int, rng: np.random.Generator) -> dict[str, np.ndarray]:
    """Off centre, and with twice as many of class -1."""
    y = rng.permutation(np.where(np.arange(n) % 3, -1, 1))
    return {"X": rng.normal(size=(n, k)) + 0.6 * y[:, None] + rng.uniform(0.5, 1, k), "y": y}


def somewhere(k: int, rng: np.random.Generator) -> dict:
    return {"w": rng.uniform(0.3, 0.8, k) * (-1) ** np.arange(k), "b": rng.uniform(0.5, 1)}


loss = Exercise("logistic_loss", "1.5", "the logistic loss", points=3, barred=["sklearn"])
loss.hints(
    "Each sample enters the loss through one number: its score times its label. Compute that "
    "vector first, and read the three formulas above in terms of it.",
    "Never take the exponential of a large positive number. The paragraph on large scores names a "
    "function that gives one sample's loss safely. The sigmoid is the exponential of a logarithm "
    "that the same function gives.",
    "Write the sigmoid first, and try it on the example. Then sum the samples' losses and add the "
    "penalty. For the derivatives, give each sample a factor: minus its label, times the "
    "probability of its wrong label. The intercept's derivative is the sum of the factors. The "
    "weights' gradient is the sum of the rows, each times its factor, plus the penalty's gradient.",
)


@loss.cases("sigmoid")
def _(rng: np.random.Generator) -> Cases:
    yield case("t is moderate", t=np.append(rng.uniform(-5, 5, 4), 0))
    yield case("t is in the thousands", t=rng.uniform(1000, 3000, 3) * [1, -1, 1])


@loss.cases("logistic_loss", returns=("loss", "grad_w", "grad_b"))
def _(rng: np.random.Generator) -> Cases:
    yield case("there is no penalty", **two_classes(8, 3, rng), **somewhere(3, rng), lam=0.0)
    yield case("there is a penalty", **two_classes(7, 2, rng), **somewhere(2, rng), lam=2.5)
    yield case(
        "there are more features than samples",
        **two_classes(4, 6, rng),
        **somewhere(6, rng),
        lam=0.3,
    )
    X = rng.uniform(4000, 6000, (5, 1)) * [[1], [-1], [1], [-1], [1]]
    y = np.array([1, 1, -1, -1, -1])
    yield case("the scores are in the thousands", X=X, y=y, **somewhere(1, rng), lam=0.0)


def loss_alone_is_lost(got: tuple, expected: tuple, X: np.ndarray, *rest: object) -> bool:
    return np.abs(X).max() > 1000 and not np.isclose(got[0], expected[0])


loss.mistake(
    "Your sigmoid divides infinity by infinity when t is large. Use a form in which that cannot "
    "happen.",
    {"np.exp(-np.logaddexp(0, -t))": "np.exp(t) / (1 + np.exp(t))"},
)
loss.mistake(
    "Your sigmoid falls as t grows. Look at the sign in the exponent.",
    {"logaddexp(0, -t)": "logaddexp(0, t)"},
)
loss.mistake(
    "Only large scores spoil your loss: a power overflows, or a probability rounds to 0, before "
    "the logarithm is taken. Clipping hides that and does not cure it. See 'Large scores' above.",
    {"np.logaddexp(0, -margins)": "np.log(1 + np.exp(-margins))"},
    spot=loss_alone_is_lost,
)
loss.mistake(
    "Your gradient has p - y, which is the formula for the labels 0 and 1. Ours are -1 and +1.",
    {"-y * sigmoid(-margins)": "sigmoid(X @ w + b) - y"},
)
loss.mistake(
    "This is the cross-entropy for the labels 0 and 1, used on -1 and +1. Work with the margins.",
    {
        "np.logaddexp(0, -margins).sum()": "(np.logaddexp(0, X @ w + b) - margins).sum()",
        "-y * sigmoid(-margins)": "sigmoid(X @ w + b) - y",
    },
)
loss.mistake(
    "The samples' part of your gradient has the wrong sign. The loss falls as a margin grows.",
    {"slopes = -y": "slopes = y"},
)
loss.mistake(
    "Each sample pulls with the probability of its own label. It should be that of the other.",
    {"sigmoid(-margins)": "sigmoid(margins)"},
)
loss.mistake("The penalty is in your loss, but not in your gradient.", {" + 2 * lam * w,": ","})
loss.mistake("The penalty's gradient lacks a factor: differentiate λw².", {"2 * lam": "lam"})
loss.mistake(
    "The intercept is outside your margin. The label multiplies the whole score.",
    {"y * (X @ w + b)": "y * (X @ w) + b"},
)
loss.mistake(
    "This is the logarithm of the sigmoid. One step is left.",
    {"np.exp(-np.logaddexp(0, -t))": "-np.logaddexp(0, -t)"},
)
loss.mistake(
    "Your loss has e + exp(-m) inside the logarithm. `np.logaddexp` takes exponents: 1 is e to "
    "which power?",
    {"logaddexp(0, -margins)": "logaddexp(1, -margins)"},
)
loss.mistake(
    "Your loss counts the penalty once for each sample. It belongs outside the sum.",
    {"lam * w @ w": "len(y) * lam * w @ w"},
)


@loss.also_correct
def _() -> None:
    def sigmoid(t: np.ndarray) -> np.ndarray:
        return (1 + np.tanh(t / 2)) / 2

    def logistic_loss(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float) -> tuple:
        f, is_positive = X @ w + b, (y + 1) / 2
        each = np.maximum(f, 0) - is_positive * f + np.log1p(np.exp(-np.abs(f)))
        excess = sigmoid(f) - is_positive
        return sum(each) + lam * sum(w**2), excess @ X + 2 * lam * w, sum(excess)


@loss.also_correct
def _() -> None:
    def sigmoid(t: np.ndarray) -> np.ndarray:
        return 1 / (1 + np.exp(-t))  # an overflow gives 1 / inf, which is the right 0

    def logistic_loss(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float) -> tuple:
        total, grad_w, grad_b = lam * np.sum(w**2), 2 * lam * w, 0.0
        for x, label in zip(X, y, strict=True):
            m = label * (x @ w + b)
            total += max(0, -m) + np.log1p(np.exp(-abs(m)))
            grad_w, grad_b = grad_w - label * sigmoid(-m) * x, grad_b - label * sigmoid(-m)
        return total, grad_w, grad_b


newton = Exercise(
    "logistic_newton", "1.6", "Newton's method", points=4, barred=["sklearn", "scipy.optimize"]
)
newton.hints(
    "Newton's method treats the weights and the intercept as one vector, with the intercept last. "
    "The intercept is then the weight of an extra feature that is always 1.",
    "For the Hessian, append that column of ones. Scale each row of this matrix by its sample's "
    "probability times one minus that probability, and multiply by the transpose of the unscaled "
    "matrix. The penalty adds to the diagonal, except in the intercept's place.",
    "Start from zeros. In each round, get the loss and the two pieces of the gradient, join the "
    "pieces, and solve for the step. Stop if the test of step 2 says so. Otherwise halve the step "
    "for as long as taking it would raise the loss, and then take it. Split the vector into "
    "weights and intercept whenever you call your other functions.",
)


@newton.cases("logistic_hessian", returns="H")
def _(rng: np.random.Generator) -> Cases:
    for when, n, k, lam in (
        ("there is no penalty", 7, 2, 0.0),
        ("there is a penalty", 8, 3, 2.5),
        ("there is one feature", 5, 1, 0.4),
        ("there are more features than samples", 3, 4, 0.3),
    ):
        yield case(when, X=two_classes(n, k, rng)["X"], **somewhere(k, rng), lam=lam)


@newton.cases("logistic_newton", returns=("w", "b"), rule=Close(rtol=1e-3, atol=1e-3))
def _(rng: np.random.Generator) -> Cases:
    yield case("the classes overlap", **two_classes(30, 2, rng), lam=2.5)
    yield case("there are more features than samples", **two_classes(6, 9, rng), lam=0.3)
    # Undamped steps settle on the near points, and then throw a far one onto the wrong side.
    # Halving such a step once is not enough.
    X = rng.uniform(-0.1, 0.1, (5, 2)) + [[-1, 6], [65, 2], [-23, -23], [-13, -63], [62, -2]]
    y = np.array([1, 1, -1, -1, -1])
    yield case("a full step would overshoot", X=X, y=y, lam=rng.uniform(0.09, 0.11))


def fails_only_far_out(got: tuple, expected: tuple, X: np.ndarray, *rest: object) -> bool:
    return np.abs(X).max() > 30


def never_descends(got: tuple, expected: tuple, *inputs: object) -> bool:
    return not got[0] @ expected[0] > 1e-6


PENALTY = "np.diag([2 * lam] * len(w) + [0])"

newton.mistake(
    "Your Hessian weights each sample by p. What is the derivative of the sigmoid?",
    {"(p * (1 - p))": "p"},
)
newton.mistake("The penalty is missing from your Hessian.", {f" + {PENALTY}": ""})
newton.mistake(
    "Your Hessian penalises the intercept too. Its last diagonal entry gets nothing from λ.",
    {"+ [0])": "+ [2 * lam])"},
)
newton.mistake(
    "The penalty in your Hessian lacks a factor: differentiate λw² twice.", {"[2 * lam]": "[lam]"}
)
newton.mistake(
    "You return after one step. That minimises the quadratic likeness, not yet the loss.",
    {"range(100)": "range(1)"},
)
for edits in ({"s /= 2": "break"}, {"while logistic_loss": "if logistic_loss"}):
    newton.mistake(
        "This case needs a dozen steps, some of them shortened. Do you halve a step again and "
        "again, for as long as it raises the loss, and go on until the stopping rule holds? If "
        "so, suspect your Hessian.",
        edits,
        spot=fails_only_far_out,
    )
newton.mistake(
    "Your weights never move toward the minimum. With Hs = g, s points uphill: do you add it?",
    {
        "w - s[:-1], b - s[-1], lam": "w + s[:-1], b + s[-1], lam",
        "w, b = w - s[:-1], b - s[-1]": "w, b = w + s[:-1], b + s[-1]",
        "range(100)": "range(2)",
    },
    spot=never_descends,
)
newton.mistake(
    "The probabilities in your Hessian come from scores without the intercept.",
    {"sigmoid(X @ w + b)": "sigmoid(X @ w)"},
)
ONES_FIRST = {"[X, np.ones(len(X))]": "[np.ones(len(X)), X]"}
for edits in (ONES_FIRST, ONES_FIRST | {"[2 * lam] * len(w) + [0]": "[0] + [2 * lam] * len(w)"}):
    newton.mistake(
        "Your column of ones comes first. Here b is the last unknown, in H as in the gradient.",
        edits,
    )


@newton.also_correct
def _() -> None:
    def logistic_hessian(X: np.ndarray, w: np.ndarray, b: float, lam: float) -> np.ndarray:
        H = 2 * lam * np.eye(len(w) + 1)
        H[-1, -1] = 0
        for x in X:
            a = np.append(x, 1)
            H += np.outer(a, a) / (2 * np.cosh((x @ w + b) / 2)) ** 2
        return H

    def logistic_newton(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
        A = np.column_stack([X, np.ones(len(X))]) * y[:, None]
        penalty = np.append(np.full(X.shape[1], lam), 0)
        theta = np.zeros(len(penalty))
        for _ in range(25):
            g = 2 * penalty * theta - A.T @ (1 / (1 + np.exp(A @ theta)))
            s = np.linalg.inv(logistic_hessian(X, theta[:-1], theta[-1], lam)) @ g
            tries = theta - np.outer(0.7 ** np.arange(20), s)
            theta = tries[np.argmin(np.logaddexp(0, -tries @ A.T).sum(1) + tries**2 @ penalty)]
        return theta[:-1], theta[-1]


@newton.also_correct
def _() -> None:
    def logistic_newton(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
        def loss_at(theta: np.ndarray) -> float:
            scores = X @ theta[:-1] + theta[-1]
            return np.logaddexp(0, -y * scores).sum() + lam * np.sum(theta[:-1] ** 2)

        A, theta = np.c_[X, np.ones(len(X))], np.zeros(X.shape[1] + 1)
        curvature = 2 * lam * np.diag([1] * X.shape[1] + [0])
        for _ in range(100):
            p = 1 / (1 + np.exp(-A @ theta))
            g = A.T @ (p - (y > 0)) + curvature @ theta
            s = np.linalg.inv(A.T @ np.diag(p * (1 - p)) @ A + curvature) @ g
            if g @ s < 1e-10:
                break
            while loss_at(theta - s) > loss_at(theta):
                s /= 2
            theta -= s
        return theta[:-1], theta[-1]
