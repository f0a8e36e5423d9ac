"""Checks of exercise 1.15."""

import numpy as np

from autograder.authoring import Cases, Exercise, case
from mvalib.synthetic.linear import linear_problem

shortcut = Exercise(
    "leave_one_out", "1.15", "leave-one-out", points=2, further=True, barred=["sklearn"]
)
shortcut.hints(
    "A sample's residual is too small when the model was fitted to that sample. Its leverage says "
    "by how much, so one fit is enough to find every held-out residual.",
    "The leverages do not depend on the targets. Get them from the SVD of the centred features: "
    "each row of the left singular vectors belongs to one sample.",
    "Square the entries of the left singular vectors, weigh each column by its shrinkage factor, "
    "sum along each row, and add the intercept's share. Then fit ridge once, divide each residual "
    "by one minus its leverage, and return the mean of the squares.",
)

PROBLEMS = (
    ("there are more samples than features", 11, 3, 2.5),
    ("there are more features than samples", 5, 8, 0.4),
    ("there is one feature", 6, 1, 6.0),
)


@shortcut.cases("leverages", returns="h")
def _(rng: np.random.Generator) -> Cases:
    for when, n, k, lam in PROBLEMS:
        yield case(when, X=linear_problem(n, k, rng)[0], lam=lam)


@shortcut.cases("leave_one_out", returns="error")
def _(rng: np.random.Generator) -> Cases:
    for when, n, k, lam in PROBLEMS:
        X, y = linear_problem(n, k, rng)
        yield case(when, X=X, y=y, lam=lam)


shortcut.mistake(
    "Your leverages lack the intercept's part: each target also moves the mean.",
    {"1 / len(X) + ": ""},
)
shortcut.mistake(
    "Your leverages come from X as it is. The formula holds for the centred X.",
    {"X - X.mean(axis=0)": "X"},
)
shortcut.mistake(
    "This is the training error. Each residual is too small, as its sample helped to make the fit.",
    {" / (1 - leverages(X, lam))": ""},
)
shortcut.mistake(
    "You divide the squared residual by 1 - h. Divide the residual first, and then square.",
    {"b) / (1 - leverages(X, lam))) ** 2": "b) ** 2 / (1 - leverages(X, lam)))"},
)
shortcut.mistake(
    "You give every sample the mean leverage. That is an approximation; each has its own.",
    {"1 - leverages(X, lam)": "1 - leverages(X, lam).mean()"},
)
shortcut.mistake(
    "Your residuals add b. The prediction is Xw + b, and all of it is taken from y.",
    {"X @ w - b": "X @ w + b"},
)


@shortcut.also_correct
def _() -> None:
    def hat_matrix(X: np.ndarray, lam: float) -> np.ndarray:
        A = np.column_stack([np.ones(len(X)), X])
        return A @ np.linalg.inv(A.T @ A + np.diag([0] + [lam] * X.shape[1])) @ A.T

    def leverages(X: np.ndarray, lam: float) -> np.ndarray:
        return np.diag(hat_matrix(X, lam))

    def leave_one_out(X: np.ndarray, y: np.ndarray, lam: float) -> float:
        rest = np.eye(len(y)) - hat_matrix(X, lam)
        return np.sum((rest @ y / np.diag(rest)) ** 2) / len(y)


@shortcut.also_correct
def _() -> None:
    def leverages(X: np.ndarray, lam: float) -> np.ndarray:
        Xc = X - X.mean(axis=0)
        inverse = np.linalg.inv(Xc.T @ Xc + lam * np.eye(X.shape[1]))
        return np.array([1 / len(X) + x @ inverse @ x for x in Xc])
