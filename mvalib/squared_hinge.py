"""The solver behind `linear_svm`: Newton's method over the samples that violate the margin.

While the set of violators stays the same, the objective is a ridge regression on them alone. Each
step solves that roughly, and then searches exactly along the line to its solution. The method is
Keerthi and DeCoste's finite Newton (2005).
"""

import numpy as np

_GAP = 1e-4
_STEPS = 1000
_STEPS_IN_FLOAT32 = 60


def _conjugate_gradients(A: np.ndarray, target: np.ndarray, steps: int) -> np.ndarray | None:
    """A rough solution of (I + AᵀA) x = target, or None if `steps` do not suffice."""
    x, residual, direction = np.zeros_like(target), target, target
    size = start = residual @ residual
    for _ in range(steps):
        if size <= 0.01 * start:
            return x
        bent = direction + (A @ direction.astype(A.dtype)) @ A
        length = size / (direction @ bent)
        x, residual = x + length * direction, residual - length * bent
        size, previous = residual @ residual, size
        direction = residual + size / previous * direction
    return None


def _solve(A: np.ndarray, target: np.ndarray) -> np.ndarray:
    """x with (I + AᵀA) x ≈ target. Iterates for about as long as a factorisation would take."""
    rough = _conjugate_gradients(A, target, min(A.shape) // 8)
    if rough is not None:
        return rough
    A = A.astype(float, copy=False)
    if len(A) >= A.shape[1]:
        return np.linalg.solve(np.eye(A.shape[1]) + A.T @ A, target)
    return target - np.linalg.solve(np.eye(len(A)) + A @ A.T, A @ target) @ A


def _step_length(
    w: np.ndarray, dw: np.ndarray, slack: np.ndarray, gain: np.ndarray, cost: np.ndarray
) -> float:
    """The t ≥ 0 that minimises ‖w + t dw‖² + Σ cost max(0, slack - t gain)²."""
    from scipy.optimize import brentq

    pull, offset, curvature = cost * gain, w @ dw, dw @ dw

    def slope(t: float) -> float:
        return offset + t * curvature - pull @ np.maximum(slack - t * gain, 0)

    if not slope(0) < 0:
        return 0.0
    far = 2.0
    while slope(far) < 0:
        far *= 4
    return brentq(slope, 0, far, xtol=1e-14, rtol=1e-10, disp=False)


def _lower_bound(A: np.ndarray, y: np.ndarray, root: np.ndarray, slack: np.ndarray) -> float:
    """The dual objective at the weights that these slacks suggest. A is root × centred rows."""
    scaled = root * slack
    positive, negative = (root * scaled)[y > 0].sum(), (root * scaled)[y < 0].sum()
    if not (positive and negative):
        return 0.0
    # The dual needs equal weight on both classes, which also makes it blind to the centring.
    scaled = scaled * min(positive, negative) / np.where(y > 0, positive, negative)
    w = (scaled * y).astype(A.dtype) @ A
    return float(2 * root @ scaled - scaled @ scaled - w @ w)


def _descend(
    X: np.ndarray, y: np.ndarray, cost: np.ndarray, w: np.ndarray, b: float, steps: int
) -> tuple[np.ndarray, float, bool]:
    """Improve (w, b) in the precision of X, and say whether the duality gap has closed."""
    slack = 1 - y * (X @ w.astype(X.dtype) + np.float64(b)) if w.any() else 1 - y * b
    for _ in range(steps):
        active = np.flatnonzero((slack > 0) & (cost > 0))
        dw, db = -w, 0.0
        if len(active):
            A, c, root = X[active], cost[active], np.sqrt(cost[active])
            centre = (c / c.sum()).astype(X.dtype) @ A
            A -= centre
            A *= root.astype(X.dtype)[:, None]
            residual = y[active] * slack[active]
            objective = w @ w + c @ residual**2
            if objective - _lower_bound(A, y[active], root, slack[active]) <= _GAP * objective:
                # Features far from the origin make each score a difference of large numbers.
                blur = np.finfo(X.dtype).eps * (1 + np.abs(centre) @ np.abs(w))
                return w, b, bool(blur * c @ (2 * slack[active] + blur) <= _GAP * objective)
            dw = _solve(A, (root * residual).astype(X.dtype) @ A - w)
            db = c @ residual / c.sum() - centre @ dw
        gain = y * (X @ dw.astype(X.dtype) + np.float64(db))
        t = _step_length(w, dw, slack, gain, cost)
        if not t:
            break
        w, b, slack = w + t * dw, float(b + t * db), slack - t * gain
    return w, b, False


def minimise(X: np.ndarray, y: np.ndarray, cost: np.ndarray) -> tuple[np.ndarray, float]:
    """The w and b that minimise ‖w‖² + Σ cost max(0, 1 - y(Xw + b))², for checked inputs."""
    w, b = np.zeros(X.shape[1]), 0.0
    # Rounding can stall float32 on badly scaled features. Then float64 carries on from there.
    attempts = [(np.float32, _STEPS_IN_FLOAT32)] * (X.dtype == np.float32) + [(float, _STEPS)]
    for dtype, steps in attempts:
        try:
            with np.errstate(over="raise", invalid="raise", divide="raise"):
                w, b, converged = _descend(X.astype(dtype, copy=False), y, cost, w, b, steps)
        except (FloatingPointError, np.linalg.LinAlgError):
            continue
        if converged:
            return w, b
    raise ArithmeticError(
        f"The SVM did not converge: features as large as {np.abs(X).max():.2g} with costs as large "
        f"as {cost.max():.2g} exhaust floating point. Scale the features, or lower C."
    )
