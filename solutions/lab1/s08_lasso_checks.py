"""Checks of exercises 1.11 and 1.12."""

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case

threshold = Exercise("soft_threshold", "1.11", "soft threshold", points=1)
threshold.hints(
    "Draw the function: it is zero between minus the threshold and the threshold, and has slope 1 "
    "on either side, with no jump.",
    "Think of each value as a sign and a size. The sign never flips. The size goes down by the "
    "threshold, but not below zero.",
    "Take the absolute values, subtract the threshold, and replace whatever is negative by zero, "
    "entry by entry. Then give each result the sign of the value that it came from.",
)


@threshold.cases("soft_threshold")
def _(rng: np.random.Generator) -> Cases:
    t = rng.uniform(1.2, 2)
    large, small = t * rng.uniform(1.2, 3, 4), t * rng.uniform(0.1, 0.9, 4)
    signs = np.array([1, -1, -1, 1])
    yield case("the values are beyond the threshold", z=signs * large, t=t)
    yield case("some values are within the threshold", z=np.append(signs * small, large[0]), t=t)
    yield case("values are zero, or on the threshold", z=np.array([t, 0.0, -t]), t=t)
    yield case("the threshold is 0", z=signs * small, t=0.0)
    yield case("z is a single number", z=-large[0], t=t)


ANSWER = "z - np.minimum(np.maximum(z, -t), t)"

threshold.mistake(
    "This is the hard threshold: the values that survive are unchanged. They should shrink too.",
    {ANSWER: "np.where(np.abs(z) > t, z, 0.0)"},
)
threshold.mistake(
    "Every negative value becomes 0. Those below -t should survive, as those above t do.",
    {ANSWER: "np.maximum(z - t, 0)"},
)
threshold.mistake(
    "Small values cross zero and come out on the other side. They should stop at zero.",
    {ANSWER: "z - t * np.sign(z)"},
)
threshold.mistake(
    "The sizes are right, but negative values have lost their sign.",
    {ANSWER: "np.maximum(np.abs(z) - t, 0)"},
)
threshold.mistake(
    "You move by t/2. Here t is the threshold itself; the lasso will pass λ/2 for it.",
    {ANSWER: "z - np.clip(z, -t / 2, t / 2)"},
)
threshold.mistake(
    "Every entry gets the size of the largest. `np.max(a, 0)` is the maximum along axis 0; which "
    "function compares entry by entry?",
    {ANSWER: "np.sign(z) * np.max(np.abs(z) - t, 0)"},
)
threshold.mistake(
    "Arrays work, but a single number has no length and cannot be indexed. `np.where` chooses "
    "between values without doing either.",
    {ANSWER: "np.array([v - np.clip(v, -t, t) for v in z])"},
)
threshold.mistake(
    "Values between t and 2t in size become 0. Do you look for the small ones after shrinking the "
    "large ones? Make every test on the original z.",
    {ANSWER: "np.where(np.abs(z) > 2 * t, z - t * np.sign(z), 0.0)"},
)


@threshold.also_correct
def _() -> None:
    def soft_threshold(z: np.ndarray, t: float) -> np.ndarray:
        return np.where(z > t, z - t, np.where(z < -t, z + t, 0.0))


@threshold.also_correct
def _() -> None:
    def soft_threshold(z: np.ndarray, t: float) -> np.ndarray:
        return (z > t) * (z - t) + (z < -t) * (z + t)


descent = Exercise("lasso", "1.12", "the lasso", points=4, barred=["sklearn", "scipy.optimize"])
descent.hints(
    "With all the other weights frozen, the best value of one weight is a soft threshold, which "
    "you have written. The lasso applies that update to one weight after another until nothing "
    "moves.",
    "Keep the residuals in a vector of their own. They start as the centred targets, because the "
    "weights start at zero. Whenever a weight changes, correct them at once by that change times "
    "the feature's centred column.",
    "Centre the data, and compute each column's squared norm. In a sweep, visit each column whose "
    "norm is not zero: compute its z from the text, threshold it at half the penalty, divide by "
    "the squared norm, and correct the residuals. After the sweep, stop if the largest change was "
    "small enough. Recover the intercept from the means. Leave the advice on speed until this "
    "passes.",
)


def mildly_correlated(n: int, k: int, rng: np.random.Generator, shared: float = 0.12) -> np.ndarray:
    """Columns that need several sweeps on every seed, and many on none."""
    noise = rng.normal(size=(n, k))
    orthonormal = np.linalg.qr(noise - noise.mean(axis=0))[0]
    return orthonormal @ (np.eye(k) + shared) * rng.uniform(2, 4, k) + rng.uniform(0.5, 1, k)


@descent.cases("lasso", returns=("w", "b"), rule=Close(rtol=1e-3, atol=1e-3))
def _(rng: np.random.Generator) -> Cases:
    def targets(X: np.ndarray, *w: float) -> np.ndarray:
        return X[:, : len(w)] @ np.array(w) + 10 + 0.1 * rng.normal(size=len(X))

    X = mildly_correlated(15, 4, rng)
    yield case("some weights should be zero", X=X, y=targets(X, 2, 0, -1.5), lam=4.0)
    X = mildly_correlated(12, 3, rng)
    yield case("λ is small", X=X, y=targets(X, 1, -2, 3), lam=0.3)
    y = targets(X, 1, -3)
    largest = 2 * np.abs((y - y.mean()) @ X).max()
    yield case("λ is just below λ_max", X=X, y=y, lam=0.9 * largest)
    yield case("λ is just above λ_max", X=X, y=y, lam=1.1 * largest)
    X = np.insert(mildly_correlated(10, 2, rng), 1, 3.0, axis=1)
    yield case("a feature is constant", X=X, y=targets(X, -2, 0, -1), lam=2.5)
    X = np.column_stack([mildly_correlated(7, 2, rng), 0.2 * rng.normal(size=(7, 8))])
    yield case("there are more features than samples", X=X, y=targets(X, 3, -2), lam=3.0)
    X = mildly_correlated(9, 4, rng, shared=0.35)
    yield case("the features are alike", X=X, y=targets(X, 2, 1.5, 3, 1), lam=1.5)


def blows_up(got: tuple, expected: tuple, X: np.ndarray, y: np.ndarray, lam: float) -> bool:
    if np.count_nonzero(expected[0]) == 1 and not got[0].any():
        return True  # a lone weight that overshoots can be thrown back to zero
    return not np.linalg.norm(got[0]) <= 2 * np.linalg.norm(expected[0])


def falls_short(got: tuple, expected: tuple, X: np.ndarray, y: np.ndarray, lam: float) -> bool:
    """Weights that swing between 0 and their value stop anywhere, but short of it."""
    largest = np.abs(expected[0]).argmax()
    return bool(0 <= got[0][largest] / expected[0][largest] < 0.9)


def blows_up_on_a_constant(
    got: tuple, expected: tuple, X: np.ndarray, y: np.ndarray, lam: float
) -> bool:
    return blows_up(got, expected, X, y, lam) and not np.ptp(X, axis=0).all()


def blows_up_when_alike(
    got: tuple, expected: tuple, X: np.ndarray, y: np.ndarray, lam: float
) -> bool:
    """Updating all the weights at once diverges only if an eigenvalue here is above 2."""
    correlations = np.corrcoef(X[:, np.ptp(X, axis=0) > 0].T)
    return np.linalg.eigvalsh(correlations)[-1] > 2 and blows_up(got, expected, X, y, lam)


UPDATE = "r -= (w[k] - before[k]) * columns[k]"
ACTIVE = "np.flatnonzero((w != 0) | (np.abs(columns @ r) > lam / 2))"
# Some of these never settle, and a hundred sweeps show that as well as ten thousand.
BRIEFLY = {"range(10_000)": "range(100)"}

descent.mistake(
    "You threshold at λ. The squared loss has no ½, so its derivative has a 2: where does that go?",
    {"soft_threshold(z, lam / 2)": "soft_threshold(z, lam)"},
)
descent.mistake(
    "You divide by ‖c‖² before the threshold, so the threshold is ‖c‖² times too large.",
    {"soft_threshold(z, lam / 2) / norms[k]": "soft_threshold(z / norms[k], lam / 2)"},
)
descent.mistake(
    "The residuals are stale: they stay those of w = 0, so each feature is fitted as if it were "
    "alone. Bring them up to date after each weight.",
    {UPDATE: "pass", " + norms[k] * w[k]": ""},
)
descent.mistake(
    "Your weights fall well short, even for a small λ. That happens when z lacks the feature's own "
    "term, so that each sweep undoes the last. Which residuals should feature k be fitted to?",
    {" + norms[k] * w[k]": "", ACTIVE: "np.flatnonzero(norms)"} | BRIEFLY,
    spot=falls_short,
)
descent.mistake(
    "Your threshold is N times too large, as if the loss were a mean. Here it is a sum.",
    {"soft_threshold(z, lam / 2)": "soft_threshold(z, len(y) * lam / 2)"},
)
descent.mistake(
    "A weight that should only just leave zero stays there. If you skip weights, do you test them "
    "against the same threshold as the update uses?",
    {"> lam / 2": "> lam"},
)
descent.mistake(
    "X is not centred in your sweeps. Centring both X and y is what removes b.",
    {"(X - x_mean).T": "X.T"},
)
descent.mistake(
    "You stop after one sweep. Each weight was set before the later ones moved, so sweep again. "
    "If you compare w with its old value, is that a copy?",
    {"range(10_000)": "range(1)", ACTIVE: "np.flatnonzero(norms)"},
)
descent.mistake(
    "Your w is right, but b is the intercept for the centred X. Undo the centring, as in 1.2.",
    {"y_mean - x_mean @ w": "y_mean"},
)
descent.mistake(
    "Only the constant feature fails. Once centred it is all zeros, and you divide by its norm.",
    {ACTIVE: "range(len(w))"} | BRIEFLY,
    spot=blows_up_on_a_constant,
)
descent.mistake(
    "Your weights swing ever wider, but only when features are alike. That happens when a whole "
    "sweep uses the products cᵀr from its start. Each update needs the latest residuals.",
    {
        "before = w.copy()": "before, products = w.copy(), columns @ r",
        "columns[k] @ r": "products[k]",
    }
    | BRIEFLY,
    spot=blows_up_when_alike,
)
descent.mistake(
    "Your weights are far too large. Do you divide by the squared norm of the column? Do the "
    "residuals lose δ times the column, with δ taken before the old weight is overwritten?",
    {"np.sum(columns**2, axis=1)": "np.ones(len(columns))"} | BRIEFLY,
    spot=blows_up,
)
descent.mistake(
    "You stop while weights are still falling. A move counts by its size, whatever its sign.",
    {"np.abs(w - before)": "(w - before)", ACTIVE: "np.flatnonzero(norms)"},
)
descent.mistake(
    "You skip weights that are not zero, so one that has grown too large can never shrink. Only a "
    "weight at zero may be skipped.",
    {"(w != 0) | ": ""},
)


@descent.also_correct
def _() -> None:
    def lasso(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
        Xc, w = X - X.mean(axis=0), np.zeros(X.shape[1])
        moved = np.inf
        while moved > 1e-6:
            moved = 0.0
            for k, c in enumerate(Xc.T):
                if c.any():
                    z = c @ (y - y.mean() - Xc @ w + c * w[k])
                    new = np.sign(z) * max(abs(z) - lam / 2, 0) / (c @ c)
                    moved, w[k] = max(moved, abs(new - w[k])), new
        return w, np.mean(y - X @ w)


@descent.also_correct
def _() -> None:
    def lasso(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
        Xc, w = X - X.mean(axis=0), np.zeros(X.shape[1])
        gram, products = Xc.T @ Xc, Xc.T @ (y - y.mean())
        for _ in range(10_000):
            before = w.copy()
            for k in np.where(X.std(axis=0) > 0)[0]:
                w[k] = 0
                z = products[k] - gram[k] @ w
                w[k] = (z - np.clip(z, -lam / 2, lam / 2)) / gram[k, k]
            if np.allclose(w, before, rtol=0, atol=1e-6):
                break
        return w, np.mean(y - X @ w)
