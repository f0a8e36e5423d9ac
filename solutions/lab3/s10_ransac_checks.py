"""Checks of exercise 3.15."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Close, Exercise, Holds, case
from mvalib.synthetic.scenes import noisy_matches, random_homography

ransac = Exercise(
    "ransac_homography",
    "3.15",
    "homography and RANSAC",
    points=3,
    further=True,
    barred=["skimage", "sklearn"],
)
ransac.hints(
    "Write the functions in order, since RANSAC is only a loop around the first two. To apply a "
    "homography, append a 1 to each point, multiply by the matrix, and divide by the third "
    "coordinate.",
    "To fit one, let each match add two rows of eight coefficients to a matrix, and two numbers to "
    "a right-hand side. Read them off the two equations in the text. Solve by least squares with "
    "no centring, append the final 1, and fold the nine numbers into three rows.",
    "In RANSAC, give up at once if there are fewer than 8 matches. Otherwise draw the samples. For "
    "each, fit its four matches, apply the result to all the points, and mark those that land "
    "closer than the threshold to their partners. Remember the largest such set. If it has fewer "
    "than 8 members, give up; otherwise fit again to all of them.",
)


@ransac.cases("apply_homography", returns="points")
def _(rng: np.random.Generator) -> Cases:
    H = random_homography(rng, 100)
    yield case("H has perspective", H=H, P=rng.uniform(0, 100, (5, 2)))
    yield case("there is one point, of integers", H=H, P=rng.integers(0, 100, (1, 2)))
    yield case("H is multiplied by a constant", H=-3 * H, P=rng.uniform(0, 100, (3, 2)))


@ransac.cases("fit_homography", returns="H", rule=Close(rtol=1e-4, atol=1e-6))
def _(rng: np.random.Generator) -> Cases:
    from skimage.transform import matrix_transform

    P = np.array([[0, 0], [0, 80], [80, 80], [80, 0]]) + rng.uniform(0, 20, (4, 2))
    yield case("there are 4 matches", P=P, Q=matrix_transform(P, random_homography(rng, 100)))
    P, Q, _, _ = noisy_matches(rng, 9, 0, noise=0, size=100)
    yield case("there are many exact matches", P=P, Q=Q)


def sent(H: np.ndarray, P: np.ndarray) -> np.ndarray:
    from skimage.transform import matrix_transform

    return matrix_transform(P, H)


def excess(H: np.ndarray, best: np.ndarray, P: np.ndarray, Q: np.ndarray) -> float:
    """The root mean square error of H on these matches, over that of `best`."""
    return float(np.linalg.norm(sent(H, P) - Q) / np.linalg.norm(sent(best, P) - Q))


def fits_as_well(got: np.ndarray, expected: np.ndarray, P: np.ndarray, Q: np.ndarray) -> str | None:
    times = excess(got, expected, P, Q)
    return None if times < 1.05 else f"your H misses by {times:.3g} times the least-squares error"


@ransac.cases("fit_homography", returns="H", rule=Holds(fits_as_well))
def _(rng: np.random.Generator) -> Cases:
    P, Q, _, _ = noisy_matches(rng, 30, 0, noise=0.3, size=100)
    yield case("the matches are noisy", P=P, Q=Q)


def finds_the_consensus(
    got: Any, expected: Any, P: np.ndarray, Q: np.ndarray, *settings: Any, good: np.ndarray
) -> str | None:
    H, inliers = got
    wrong, missed = np.sum((inliers != 0) & ~good), np.sum((inliers == 0) & good)
    if wrong:
        return f"{wrong} of your inliers are wrong matches"
    if missed:
        return f"{missed} of the {good.sum()} good matches are not among your inliers"
    return fits_as_well(H, expected[0], P[good], Q[good])


def trial(
    when: str,
    P: np.ndarray,
    Q: np.ndarray,
    threshold: float,
    trials: int,
    seed: np.random.Generator,
) -> Any:
    return case(when, P=P, Q=Q, threshold=threshold, trials=trials, rng=seed.spawn(1)[0])


@ransac.cases("ransac_homography", returns=("H", "inliers"), rule=Holds(finds_the_consensus))
def _(rng: np.random.Generator) -> Cases:
    P, Q, good, _ = noisy_matches(rng, 20, 20, noise=0.03, size=600)
    yield trial("half of the matches are wrong", P, Q, 2.0, 700, rng).knowing(good=good)
    P, Q, good, _ = noisy_matches(rng, 8, 0, noise=0.01, size=300)
    yield trial("there are just 8 matches", P, Q, 2.0, 100, rng).knowing(good=good)
    # The wrong matches sit in the middle, where no H can reach them without losing good ones.
    ring = 250 * np.exp(2j * np.pi * (np.arange(16) + rng.random()) / 16)
    P = 300 + np.vstack([np.c_[ring.real, ring.imag], rng.uniform(-60, 60, (8, 2))])
    off = [[0, 0]] * 16 + [[6, 0], [0, 6], [-6, 0], [0, -6], [32, 0], [0, 32], [-32, 0], [0, -32]]
    Q = sent(random_homography(rng, 600), P) + off
    yield trial("the threshold is 10", P, Q, 10.0, 200, rng).knowing(good=np.arange(24) < 20)


def no_consensus(got: Any, expected: Any, *inputs: Any) -> str | None:
    return "your inliers should all be False" if np.any(got[1]) else None


@ransac.cases("ransac_homography", returns=("H", "inliers"), rule=Holds(no_consensus))
def _(rng: np.random.Generator) -> Cases:
    P, Q, good, H = noisy_matches(rng, 7, 4, noise=0.01, size=600)
    yield trial("only 7 matches agree", P, Q, 0.2, 100, rng)
    yield trial("there are too few matches", P[:3], Q[:3], 2.0, 20, rng)
    yield trial("there are too few matches", P[:0], Q[:0], 2.0, 20, rng)
    line = rng.uniform(0, 100, (12, 1)) * [1, 2] + [30, 10]
    yield trial("all the points lie on a line", line, sent(H, line), 2.0, 20, rng)


# Nearly any slip in the first two functions leaves RANSAC with no consensus, which would pass for
# a sign of whichever slip is listed. So these mistakes are known by their own function alone:
# `wrong` switches them on, and RANSAC calls with it off.
def slip_in(function: str, diagnosis: str, before: str, line: str) -> None:
    switch = {
        "apply": {
            "(H: np.ndarray, P: np.ndarray)": "(H, P, wrong=True)",
            "(H, P) - Q": "(H, P, 0) - Q",
        },
        "fit": {
            "(P: np.ndarray, Q: np.ndarray)": "(P, Q, wrong=True)",
            "Q[sample])": "Q[sample], 0)",
            "Q[best])": "Q[best], 0)",
        },
    }
    ransac.mistake(diagnosis, switch[function] | {before: f"if wrong: {line}\n    {before}"})


slip_in(
    "apply",
    "You return (u, v). What is the third coordinate, w, for?",
    "return uvw",
    "uvw[:, 2] = 1",
)
slip_in(
    "apply",
    "You apply the transpose of H. The formula takes a point as a column, and P holds rows.",
    "uvw = np.column_stack",
    "H = H.T",
)
slip_in(
    "fit",
    "Your H sends Q to P. It should send the first argument to the second.",
    "A = []",
    "P, Q = Q, P",
)
slip_in(
    "fit",
    "The terms in h₇ and h₈ have the wrong sign. They change sides when you multiply by w.",
    "h = np.linalg",
    "A = np.array(A) * np.repeat([1, -1], [6, 2])",
)
slip_in(
    "fit",
    "Your A and b list the equations in different orders: one match by match, and the other "
    "with all the r′ before all the c′.",
    "h = np.linalg",
    "b = Q.T.ravel()",
)
ransac.mistake(
    "With no consensus you return None alone. Return a pair, as always: None, and the inliers.",
    {"return None, best": "return None", "return None, np.zeros_like(best)": "return None"},
)
ransac.mistake(
    "With no consensus your inliers are an empty array. They are still one boolean for each match.",
    {"return None, best": "return None, []", "None, np.zeros_like(best)": "None, []"},
)
ransac.mistake(
    "`draw_samples` cannot draw from no matches. Deal with too few of them before you draw.",
    {"len(P) < 8": "False"},
)
ransac.mistake(
    "You fit H to points on a line, which do not determine it. `draw_samples` drops such samples.",
    {"    if best.sum() < 8:": "    best |= len(samples) == 0\n    if best.sum() < 8:"},
)


def right_inliers_poor_fit(got: Any, expected: Any, *inputs: Any, good: Any = None) -> bool:
    return good is not None and np.array_equal(got[1], good)


def misses_the_loose_matches(got: Any, expected: Any, *inputs: Any, good: Any = None) -> bool:
    return good is not None and inputs[2] == 10 and 12 <= got[1].sum() < good.sum()


ransac.mistake(
    "You leave out matches that are 6 pixels off. Do you hold a squared distance against the "
    "threshold, or ignore the threshold that you are given?",
    {"axis=1) < threshold": "axis=1) ** 2 < threshold"},
    spot=misses_the_loose_matches,
)


ransac.mistake(
    "Your inliers are right, but H is not the best fit to them. Is it still that of 4 matches?",
    {"fit_homography(P[best], Q[best])": "fit_homography(P[best][:4], Q[best][:4])"},
    spot=right_inliers_poor_fit,
)
ransac.mistake(
    "With no consensus your inliers are an empty array. They are still one boolean for each match.",
    {"None, np.zeros_like(best)": "None, []"},
)
ransac.mistake(
    "You still return the best set when it is too small. With no consensus, no match is an inlier.",
    {"None, np.zeros_like(best)": "None, best"},
)


@ransac.also_correct
def _() -> None:
    draw_samples: Any

    def apply_homography(H: np.ndarray, P: np.ndarray) -> np.ndarray:
        uvw = np.c_[P, np.ones(len(P))] @ H.T
        return uvw[:, :2] / uvw[:, 2:]

    def fit_homography(P: np.ndarray, Q: np.ndarray) -> np.ndarray:
        rows = []
        for (r, c), (R, C) in zip(P, Q, strict=True):
            rows += [[r, c, 1, 0, 0, 0, -r * R, -c * R], [0, 0, 0, r, c, 1, -r * C, -c * C]]
        return np.append(np.linalg.pinv(rows) @ Q.ravel(), 1).reshape(3, 3)

    def ransac_homography(P: Any, Q: Any, threshold: float, trials: int, rng: Any) -> Any:
        winner = nobody = np.zeros(len(P), dtype=bool)
        for sample in draw_samples(P, Q, trials, rng) if len(P) else []:  # noqa: F821
            H = fit_homography(P[sample], Q[sample])
            agree = np.linalg.norm(apply_homography(H, P) - Q, axis=1) < threshold
            if agree.sum() >= max(winner.sum(), 8):
                winner = agree
        return (fit_homography(P[winner], Q[winner]), winner) if winner.any() else (None, nobody)


@ransac.also_correct
def _() -> None:
    draw_samples: Any

    def apply_homography(H: Any, P: Any) -> Any:
        u, v, w = H @ np.vstack([P.T, np.ones(len(P))])
        return np.stack([u / w, v / w], 1)

    def fit_homography(P: Any, Q: Any) -> Any:
        X = np.c_[P, np.ones(len(P))]
        A = np.block([[X, 0 * X, -P * Q[:, :1]], [0 * X, X, -P * Q[:, 1:]]])
        return np.r_[np.linalg.inv(A.T @ A) @ A.T @ Q.T.ravel(), 1].reshape(3, 3)

    def ransac_homography(P: Any, Q: Any, threshold: Any, trials: Any, rng: Any) -> Any:
        samples = draw_samples(P, Q, trials, rng) if len(P) >= 8 else []  # noqa: F821
        sets = [
            ((apply_homography(fit_homography(P[s], Q[s]), P) - Q) ** 2).sum(1) < threshold**2
            for s in samples
        ]
        none = np.full(len(P), False)
        best = max(sets, key=np.sum, default=none)
        return (fit_homography(P[best], Q[best]), best) if best.sum() >= 8 else (None, none)


@ransac.also_correct
def _() -> None:
    draw_samples: Any

    def apply_homography(H: np.ndarray, P: np.ndarray) -> np.ndarray:
        # Here and below, `...` lets the same code take a whole stack of homographies.
        uvw = H @ np.vstack([P.T, np.ones(len(P))])
        return (uvw[..., :2, :] / uvw[..., 2:, :]).mT

    def fit_homography(P: np.ndarray, Q: np.ndarray) -> np.ndarray:
        one = np.ones_like(P[..., :1])
        p = np.concatenate([P, one], axis=-1)
        for_rows = np.concatenate([p, 0 * p, -P * Q[..., :1], Q[..., :1]], axis=-1)
        for_cols = np.concatenate([0 * p, p, -P * Q[..., 1:], Q[..., 1:]], axis=-1)
        equations = np.concatenate([for_rows, for_cols], axis=-2)
        A, b = equations[..., :8], equations[..., 8:]
        h = np.linalg.lstsq(A, b)[0] if A.ndim == 2 else np.linalg.solve(A, b)
        return np.concatenate([h, one[..., :1, :]], axis=-2).reshape(*P.shape[:-2], 3, 3)

    def ransac_homography(P: Any, Q: Any, threshold: float, trials: int, rng: Any) -> Any:
        """Fits and scores the samples in stacks, as the lesson suggests for speed."""
        best = np.zeros(len(P), dtype=bool)
        if len(P) < 8:
            return None, best
        samples = draw_samples(P, Q, trials, rng)  # noqa: F821
        candidates = fit_homography(P[samples], Q[samples])
        for start in range(0, len(candidates), 16):  # few enough at a time to stay in the cache
            sent = apply_homography(candidates[start : start + 16], P)
            inliers = (sent[..., 0] - Q[:, 0]) ** 2 + (sent[..., 1] - Q[:, 1]) ** 2 < threshold**2
            best = max(best, *inliers, key=np.count_nonzero)
        if best.sum() < 8:
            return None, np.zeros_like(best)
        return fit_homography(P[best], Q[best]), best
