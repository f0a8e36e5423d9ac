"""Checks of exercises 2.5 and 2.6."""

from typing import Any

import numpy as np
from scipy.stats import ortho_group

from autograder.authoring import Case, Cases, Exercise, Holds, case, reference
from mvalib.svm import solve_dual

Line = tuple[np.ndarray, float]


def lines_to_score(rng: np.random.Generator) -> Cases:
    """Lines with samples at chosen values of y f(x), none of them near the hinge's corner."""

    def problem(margins: list[float], labels: list[int], features: int) -> dict[str, Any]:
        w, b = rng.uniform(0.5, 1.5, features) * rng.choice([-1, 1], features), rng.uniform(1.2, 2)
        y, X = np.array(labels), rng.normal(size=(len(labels), features))
        scores = y * (margins + rng.uniform(-0.02, 0.02, len(y)))
        X += np.outer(scores - b - X @ w, w / (w @ w))
        return {"X": X, "y": y, "w": w, "b": b, "C": float(rng.uniform(2.2, 4))}

    mixed = problem([2.5, 1.1, 0.9, 0.3, -0.5, -2, 0.6], [1, -1, 1, 1, -1, 1, 1], 3)
    yield case("there are samples of every kind", **mixed)
    yield case("all are right, but some are in the band", **problem([0.2, 0.7, 3], [-1, -1, 1], 2))
    yield case("no sample is in the band", **problem([1.5, 2, 3], [1, -1, 1], 4))
    wrong = problem([-0.4, -1.5, -3, -1], [1, -1, -1, -1], 1)
    yield case("all are wrong, and C is small", **wrong | {"C": float(rng.uniform(0.1, 0.4))})


objective = Exercise("svm_objective", "2.5", "the hinge objective", points=2, barred=["sklearn"])
objective.hints(
    "The hinge loss measures how far a value falls short of 1. A value of 1 or more costs nothing.",
    "The objective applies the hinge to each sample's label times its score, where the score "
    "includes the intercept. The hinge function itself needs to know nothing about samples or "
    "weights.",
    "For the hinge, subtract each value from 1, and replace the negative results by zero. For the "
    "objective, compute the labels times the scores, sum their hinge losses, multiply by C, and "
    "add the squared norm of the weights. The intercept is not penalised.",
)


@objective.cases("hinge_loss", returns="losses")
def _(rng: np.random.Generator) -> Cases:
    yield case("m is on both sides of 0 and of 1", m=np.arange(-2, 4) + rng.uniform(0.1, 0.9, 6))
    yield case("m is exactly 0 or 1", m=np.array([0.0, 1.0]))


objective.cases("svm_objective", returns="J")(lines_to_score)
objective.mistake("You have ½‖w‖², as many books do. This course has no ½.", {"w @ w": "w @ w / 2"})
objective.mistake("You average the losses. In this course they are summed.", {"np.sum": "np.mean"})
objective.mistake(
    "Your C multiplies ‖w‖², as λ did in lab 1. Here it is the price of slack.",
    {"w @ w + C *": "C * w @ w +"},
)
objective.mistake("You penalise b too. Only w sets the band's width.", {"w @ w": "w @ w + b**2"})
objective.mistake("Your penalty is ‖w‖, not its square.", {"w @ w": "np.linalg.norm(w)"})
objective.mistake(
    "The label multiplies only wᵀx. It should multiply the whole score, b included.",
    {"y * (X @ w + b)": "y * (X @ w) + b"},
)
objective.mistake(
    "You take the hinge of the score alone. For class -1, a negative score is good.",
    {"y * (X @ w + b)": "X @ w + b"},
)
objective.mistake(
    "Your loss ends at m = 0, like the perceptron's. A sample inside the band must pay too.",
    {"1 - m)": "-m)"},
)
objective.mistake(
    "Your loss goes negative beyond m = 1, so easy samples pay for the errors of others.",
    {"np.maximum(0, 1 - m)": "1 - m"},
)
objective.mistake(
    "`np.max` reduces all the losses to one number. Each m needs its own comparison with 0.",
    {"np.maximum(0, 1 - m)": "np.max(1 - m, 0)"},
)
objective.mistake(
    "Your penalty has one entry for each feature. ‖w‖² is their sum.", {"w @ w": "w**2"}
)
objective.mistake(
    "You subtract from 1 twice. `hinge_loss` does that itself: give it m.",
    {"hinge_loss(y *": "hinge_loss(1 - y *"},
)


@objective.also_correct
def _() -> None:
    def hinge_loss(m: Any) -> np.ndarray:
        return (1 - m).clip(min=0)

    def svm_objective(X: Any, y: Any, w: Any, b: float, C: float) -> float:
        return sum(w**2) + sum(C * hinge_loss(t * (x @ w + b)) for x, t in zip(X, y, strict=True))


@objective.also_correct
def _() -> None:
    def hinge_loss(m: np.ndarray) -> np.ndarray:
        return np.where(m < 1, 1 - m, 0.0)

    def svm_objective(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
        total = float(np.linalg.norm(w)) ** 2
        for x, label in zip(X, y, strict=True):
            total += C * max(0, 1 - label * (np.dot(w, x) + b))
        return total


solver = Exercise(
    "train_svm",
    "2.6",
    "a linear SVM by subgradient descent",
    points=4,
    barred=["sklearn", "scipy.optimize", "mvalib.svm"],
    seconds=30,  # Thousands of steps, each with loops over the samples, are a fair answer.
)
solver.hints(
    "Only the violators, whose label times score is below 1, add to the subgradient. Get that "
    "function right on the example first, since no solver can work with a wrong one.",
    "The solver is one loop that moves the weights and the intercept against the subgradient. To "
    "move by a chosen distance, divide both parts of the subgradient by their joint length, and "
    "multiply both by that distance.",
    "Start from zeros, and count the steps from 1. At each step, compute the objective, and "
    "remember a copy of the point if it is the lowest so far. Then compute the subgradient, stop "
    "if its length is zero, and otherwise move against it by the distance that the exercise "
    "suggests. Return the point that you remembered.",
)
solver.cases("svm_subgradient", returns=("g_w", "g_b"))(lines_to_score)


def excess(line: Line, X: np.ndarray, y: np.ndarray, C: float, optimum: dict[str, Any]) -> float:
    """The duality gap between a line and the optimal multipliers, as a share of the minimum."""
    shortfall = 1 - y * np.polyval([1, line[1]], X @ line[0])
    slackness = C / 2 * np.abs(shortfall) + (C / 2 - 2 * optimum["alpha"]) * shortfall
    return float(np.sum((line[0] - optimum["w"]) ** 2) + slackness.sum()) / optimum["value"]


def near_the_minimum(
    got: Line, expected: Line, X: np.ndarray, y: np.ndarray, C: float, **optima: Any
) -> str | None:
    above, lowest = excess(got, X, y, C, optima["true"]), optima["true"]["value"]
    if above <= 0.02:
        return None
    return f"your J is {lowest * (1 + above):.4g}, {above:.1%} above the minimum of {lowest:.4g}"


def optimum(X: np.ndarray, y: np.ndarray, C: float) -> dict[str, Any]:
    alpha = solve_dual(X @ X.T, y, C)
    w = (alpha * y) @ X
    return {"alpha": alpha, "w": w, "value": float(2 * alpha.sum() - w @ w)}


@solver.cases("train_svm", returns=("w", "b"), rule=Holds(near_the_minimum))
def _(rng: np.random.Generator) -> Cases:
    def problem(
        when: str, shape: int, sizes: tuple[int, int], K: int, apart: float, shift: float, C: float
    ) -> Case:
        # How near a step rule gets depends on where each sample lies. So the cloud is fixed by
        # `shape`, and `rng` only turns, mirrors and shuffles it, which descent does not notice:
        # a rule that passes the public check passes the hidden one.
        fixed = np.random.default_rng(shape)
        y = fixed.permutation(np.repeat([-1, 1], sizes))
        noise = fixed.normal(size=(len(y), K))
        for label in (-1, 1):
            noise[y == label] -= noise[y == label].mean(axis=0)
        noise = np.linalg.qr(noise)[0] * np.sqrt(len(y))
        direction = fixed.normal(size=K)
        X = 0.6 * noise + np.outer(apart * y + shift, direction / np.linalg.norm(direction))
        order = rng.permutation(len(y))
        X, y = X[order] @ ortho_group.rvs(K, random_state=rng), y[order] * rng.choice([-1, 1])
        optima = {"true": optimum(X, y, C), "halved": optimum(X, y, 2 * C)}
        return case(when, X=X, y=y, C=C).knowing(**optima)

    yield problem("the classes overlap", 11, (11, 18), 3, 0.5, 0.0, 2.0)
    yield problem("the boundary is away from the origin", 46, (15, 9), 2, 0.7, 0.6, 0.8)
    yield problem("C is small, and one class is larger", 12, (9, 18), 4, 0.7, -1.1, 0.12)
    # Here g_b is exactly 0 at the start. Elsewhere, a step that divides by it still goes downhill.
    yield problem("the classes are equally large", 0, (12, 12), 3, 0.6, 0.3, 0.25)


# Of the diagnoses that explain equally many failures, the first is given. So the solver's own come
# first: a wrong subgradient outranks them exactly when the cases of svm_subgradient fail too.
def solves_with_a_half(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    X, y, C = inputs
    return excess(got, X, y, 2 * C, optima["halved"]) < 0.003


def has_no_intercept(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    return got[1] == 0 and bool(got[0].any())


def does_not_descend(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    return bool(got[0] @ optima["true"]["w"] <= 0)


def stops_short(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    return bool(np.linalg.norm(got[0]) < 0.5 * np.linalg.norm(optima["true"]["w"]))


def stuck_on_equal_classes(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    stuck = not got[0].any() or not np.isfinite(got[1])
    return bool(optima) and inputs[1].sum() == 0 and stuck


def misses(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    return True


LAST = {"return best": "return w, b"}
RATE = "5 / t / (np.sqrt(g_w @ g_w + g_b**2) + 1e-12)"
solver.mistake(
    "Your solver breaks down when g_b is exactly 0, as it is at the start if the classes are "
    "equally large. Do you divide by g_b, or stop when it is 0? The step in b is a multiple of it.",
    {"rate * g_b": "rate / g_b"},
    spot=stuck_on_equal_classes,
)
solver.mistake(
    "Your solver finds the minimum of ½‖w‖² + C Σ hinge. Does it step along your svm_subgradient, "
    "with the same C?",
    {"g_b = svm_subgradient(X, y, w, b, C)": "g_b = svm_subgradient(X, y, w, b, 2 * C)"} | LAST,
    spot=solves_with_a_half,
)
solver.mistake(
    "Your b is still 0 at the end. It must take its steps along with w.",
    {"b - rate * g_b": "b"},
    spot=has_no_intercept,
)
solver.mistake(
    "Your solver makes no progress from w = 0, or goes the wrong way. Do you step against the "
    "subgradient, does t start at 1, and are the steps small enough not to blow up?",
    {"w - rate * g_w, b - rate * g_b": "w + rate * g_w, b + rate * g_b"},
    spot=does_not_descend,
)
solver.mistake(
    "Your w points the right way, but is less than half as long as it should be. Are the steps too "
    "few or too small, or do they shrink so fast that their sum cannot cover the distance?",
    {"5 / t /": "0.1 / t**2 /"},
    spot=stops_short,
)
solver.mistake(
    "The point that you return is not the minimum. Print J along the way. If it gets lower than "
    "at that point, return the best one. If it jumps about, the steps must shrink. If it creeps "
    "down, the steps are too few or too short, or they shrink faster than 1/t.",
    {RATE: "0.3"} | LAST,
    spot=misses,
)
solver.mistake(
    "Your solver divides by zero. If the step's length is divided by t, count t from 1.",
    {"range(1, 501)": "range(500)"},
)


# A wrong subgradient is recognised by its own values, so the step rule makes no difference. These
# are also asked about the solver's failures, which come with `optima`, and accept them all.
def same(got: Line, g_w: np.ndarray, g_b: float) -> bool:
    return bool(np.allclose(np.append(*got), np.append(g_w, g_b), atol=1e-6))


def penalty_halved(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    return bool(optima) or same(got, expected[0] - inputs[2], expected[1])


def penalty_missing(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    return bool(optima) or same(got, expected[0] - 2 * inputs[2], expected[1])


def loss_reversed(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    return bool(optima) or same(got, 4 * inputs[2] - expected[0], -expected[1])


def loss_averaged(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    if optima:
        return True
    n, w = len(inputs[0]), inputs[2]
    return same(got, 2 * w + (expected[0] - 2 * w) / n, expected[1] / n)


def price_missing(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    if optima:
        return True
    w, C = inputs[2], inputs[4]
    return same(got, 2 * w + (expected[0] - 2 * w) / C, expected[1] / C)


def band_ignored(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    if optima:
        return True
    X, y, w, b, C = inputs
    left_out = C * y * (np.abs(X @ w + b - y / 2) < 0.5)
    return same(got, expected[0] + left_out @ X, expected[1] + left_out.sum())


def has_unit_length(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    length = float(np.linalg.norm(np.append(*expected)))
    return bool(optima) or same(got, expected[0] / length, expected[1] / length)


def only_weights_wrong(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    return bool(optima) or same(got, got[0], expected[1])


def only_intercept_wrong(got: Line, expected: Line, *inputs: Any, **optima: Any) -> bool:
    return bool(optima) or same(got, expected[0], got[1])


solver.mistake(
    "Your g_w has w where the derivative of ‖w‖² belongs. This objective has no ½.",
    {"return 2 * w": "return w"} | LAST,
    spot=penalty_halved,
)
solver.mistake(
    "Your g_w has nothing from ‖w‖², so nothing widens the band.",
    {"return 2 * w": "return 0 * w"},
    spot=penalty_missing,
)
solver.mistake(
    "The violators' terms have the wrong sign. Raising y f(x) lowers the loss.",
    {"pushes = y *": "pushes = -y *"},
    spot=loss_reversed,
)
solver.mistake(
    "You divide the violators' terms by N. The objective sums its losses.",
    {"< 1)": "< 1) / len(y)"},
    spot=loss_averaged,
)
solver.mistake(
    "C is missing from your subgradient. It multiplies every loss, and so every slope.",
    {"< 1)": "< 1) / C"},
    spot=price_missing,
)
solver.mistake(
    "Only the misclassified samples count in your subgradient. Where does the hinge turn flat?",
    {"< 1)": "<= 0)"},
    spot=band_ignored,
)
solver.mistake(
    "Your g_w is right, but g_b is not. It has the same violators, the same sign and the same C, "
    "and nothing from the penalty.",
    {"-C * pushes.sum()": "2 * b - C * pushes.sum()"},
    spot=only_intercept_wrong,
)
solver.mistake(
    "Your subgradient has the right direction, but length 1. Return it as it is: dividing by its "
    "length belongs in train_svm.",
    {
        "return 2 * w": "g = np.append(2 * w",
        "pushes.sum()": "pushes.sum())\n    g /= np.linalg.norm(g)\n    return g[:-1], g[-1]",
    },
    spot=has_unit_length,
)
solver.mistake(
    "Your g_b is right, so you have the right violators, but g_w is not. The penalty counts once, "
    "and each violator adds a whole vector: sum over the samples only, not over the features.",
    {"(pushes @ X)": "np.sum(pushes @ X)"},
    spot=only_weights_wrong,
)
solver.mistake(
    "Your subgradient is not the slope of J, and no solver can make up for that. Try the "
    "example by hand: which samples are violators (m has both the label and b in it), and what "
    "does each of them add?",
    {"y * (y * (X @ w + b) < 1)": "y"},
    spot=misses,
)


@solver.also_correct
def _() -> None:
    def svm_subgradient(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> tuple:
        g_w, g_b = 2 * w, 0.0
        for x, label in zip(X, y, strict=True):
            if label * (x @ w + b) <= 1:
                g_w, g_b = g_w - C * label * x, g_b - C * label
        return g_w, g_b


# The solvers below stand in for cells, which find svm_subgradient in the notebook.
def svm_subgradient(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> Line:
    return reference("lab2").svm_subgradient(X, y, w, b, C)


@solver.also_correct
def _() -> None:
    def train_svm(X: np.ndarray, y: np.ndarray, C: float) -> tuple:
        """Steps of 1/(2t), as for any function with this curvature, and the last point."""
        w, b = np.zeros(X.shape[1]), 0.0
        for t in range(1, 1501):
            g_w, g_b = svm_subgradient(X, y, w, b, C)
            w, b = w - g_w / (2 * t), b - g_b / (2 * t)
        return w, b


@solver.also_correct
def _() -> None:
    def train_svm(X: np.ndarray, y: np.ndarray, C: float) -> tuple:
        """Steps of 0.1/√t, and the mean of the later points."""
        path = [np.zeros(X.shape[1] + 1)]
        for t in range(1, 1001):
            g = np.append(*svm_subgradient(X, y, path[-1][:-1], path[-1][-1], C))
            path.append(path[-1] - 0.1 / np.sqrt(t) * g)
        mean = np.mean(path[500:], axis=0)
        return mean[:-1], mean[-1]


@solver.also_correct
def _() -> None:
    def train_svm(X: np.ndarray, y: np.ndarray, C: float) -> tuple:
        """AdaGrad."""
        point, squares = np.zeros(X.shape[1] + 1), np.full(X.shape[1] + 1, 1e-12)
        for _ in range(800):
            g = np.append(*svm_subgradient(X, y, point[:-1], point[-1], C))
            squares += g**2
            point -= 0.3 * g / np.sqrt(squares)
        return point[:-1], point[-1]


@solver.also_correct
def _() -> None:
    def train_svm(X: np.ndarray, y: np.ndarray, C: float) -> tuple:
        """Rates that fall geometrically."""
        w, b = np.zeros(X.shape[1]), 0.0
        for rate in np.geomspace(0.1, 1e-4, 500):
            g_w, g_b = svm_subgradient(X, y, w, b, C)
            w, b = w - rate * g_w, b - rate * g_b
        return w, b


@solver.also_correct
def _() -> None:
    def train_svm(X: np.ndarray, y: np.ndarray, C: float) -> tuple:
        """Steps of length 5/√t, and the last point."""
        point = np.zeros(X.shape[1] + 1)
        for t in range(1, 501):
            g = np.append(*svm_subgradient(X, y, point[:-1], point[-1], C))
            point -= 5 / np.sqrt(t) * g / np.linalg.norm(g)
        return point[:-1], point[-1]
