"""Support vector machines, in the course's C: the penalty is ‖w‖², with no ½."""

import warnings

import numpy as np

from mvalib.errors import InvalidArgument
from mvalib.squared_hinge import minimise

_LIBSVM_ITERATIONS = 10_000_000


def _checked(
    X: np.ndarray, y: np.ndarray, C: float, name: str, dtype: type
) -> tuple[np.ndarray, np.ndarray]:
    X, y = np.asarray(X, dtype), np.asarray(y)
    if X.ndim != 2 or not X.size:
        raise InvalidArgument(
            f"{name} must be a matrix with one sample in each row, not {X.shape}."
        )
    if y.shape != (len(X),):
        raise InvalidArgument(f"y has shape {y.shape}, but {name} has {len(X)} rows.")
    if not np.isin(y, (-1, 1)).all():
        raise InvalidArgument(
            f"The labels must be -1 and +1, but y holds {np.unique(y)[:6].tolist()}."
        )
    if (y == y[0]).all():
        raise InvalidArgument(f"An SVM needs both classes, but every label is {int(y[0]):+d}.")
    if not np.isfinite(X).all():
        row = np.isfinite(X).all(axis=1).argmin()
        raise InvalidArgument(f"{name} holds NaN or infinity, first in row {row}.")
    if not 0 < C < np.inf:
        raise InvalidArgument(f"C must be positive and finite, not {C}.")
    return X, y.astype(float)


def linear_svm(
    X: np.ndarray, y: np.ndarray, C: float, sample_weight: np.ndarray | None = None
) -> tuple[np.ndarray, float]:
    """The w and b that minimise ‖w‖² + C Σ sᵢ max(0, 1 - yᵢ(wᵀxᵢ + b))².

    The loss is the **squared** hinge, as in scikit-learn's `LinearSVC`, whose C is half of this
    one. The intercept is not penalised. The solver stops when the duality gap is under 0.01% of
    the objective. If it cannot get there, it raises `ArithmeticError`.

    X : (N, K); float32 is faster, and serves unless its rounding gets in the way.
    y : (N,) of -1 and +1.
    sample_weight : (N,) the sᵢ ≥ 0, by default 1.  Returns w : (K,) float64, and b : a number.
    """
    X, y = _checked(X, y, C, "X", np.float32 if np.asarray(X).dtype == np.float32 else float)
    weights = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight, float)
    if weights.shape != y.shape:
        raise InvalidArgument(f"sample_weight has shape {weights.shape}, expected {y.shape}.")
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise InvalidArgument("sample_weight must be finite and not negative.")
    if not (weights[y > 0].any() and weights[y < 0].any()):
        raise InvalidArgument("An SVM needs both classes, but sample_weight is zero on all of one.")
    return minimise(X, y, C * weights)


def solve_dual(G: np.ndarray, y: np.ndarray, C: float, tol: float = 1e-5) -> np.ndarray:
    """libsvm's dual weights α for ‖w‖² + C Σ max(0, 1 - yᵢ(wᵀφ(xᵢ) + b)), the plain hinge.

    They maximise 2 Σ αᵢ - Σ αᵢ αⱼ yᵢ yⱼ Gᵢⱼ under 0 ≤ αᵢ ≤ C/2 and Σ αᵢ yᵢ = 0, and
    w = Σ αᵢ yᵢ φ(xᵢ). A weight at a bound is exactly 0 or C/2.

    G : (N, N) kernel values between the training samples.  y : (N,) of -1 and +1.
    tol : how far a margin may be from meeting its optimality condition.  Returns (N,).
    """
    return kernel_svm(G, y, C, tol)[0]


def kernel_svm(
    G: np.ndarray, y: np.ndarray, C: float, tol: float = 1e-5
) -> tuple[np.ndarray, float]:
    """The α of `solve_dual`, and libsvm's intercept b."""
    from sklearn import config_context
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import SVC

    G, y = _checked(G, y, C, "G", float)
    if G.shape[0] != G.shape[1]:
        raise InvalidArgument(
            f"G has shape {G.shape}. It must be square: the kernel between the training samples "
            "and themselves."
        )
    if np.abs(G - G.T).max() > 1e-4 * np.abs(G).max():
        raise InvalidArgument("G is not symmetric. Its rows and columns must be the same samples.")
    if not tol > 0:
        raise InvalidArgument(f"tol must be positive, not {tol}.")
    machine = SVC(C=C / 2, kernel="precomputed", tol=tol, max_iter=_LIBSVM_ITERATIONS)
    with (
        config_context(assume_finite=True, skip_parameter_validation=True),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        machine.fit(G, y)
    if machine.fit_status_:
        raise ArithmeticError("libsvm did not converge. Scale the features, or lower C.")
    alpha = np.zeros(len(y))
    alpha[machine.support_] = np.abs(machine.dual_coef_[0])
    # libsvm can leave a weight one rounding error short of its bound.
    dust = 1e-12 * alpha.max()
    alpha[alpha < dust] = 0
    alpha[alpha > C / 2 - dust] = C / 2
    return alpha, float(machine.intercept_[0])
