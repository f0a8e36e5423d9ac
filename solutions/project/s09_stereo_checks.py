"""Check of exercise C.1."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

scoring = Exercise("score_matches", "C.1", "matches against measured disparity", points=3)
scoring.hints(
    "The disparity says where a point of the left view really is in the right view: on the same "
    "row, and further left by the disparity. A match is right if it lands close enough to that "
    "place.",
    "To read the disparity, round the left point to the nearest pixel and make its coordinates "
    "integers. To predict the true place, go back to the point as it was given, without rounding.",
    "Read each match's disparity, and subtract it from the left point's column. Measure the "
    "Euclidean distance from that place to the right point, over both rows and columns. Give +1 "
    "where it is at most the tolerance and -1 elsewhere, and then 0 wherever the disparity is not "
    "a number.",
)


def _matches(
    misses: list[tuple[float, float]], rng: np.random.Generator, jitter: float = 0
) -> dict[str, np.ndarray]:
    """Matches that are off by `misses`, on a map where neighbours differ by 4 pixels or more.

    One more match moves to the right, so that a wrong sign differs from finding nothing right.
    """
    disparity = 6.0 + 5 * rng.permutation(9 * 14).reshape(9, 14) + rng.random((9, 14))
    pixels = np.column_stack(np.divmod(rng.permutation(8 * 13)[: len(misses) + 1], 13)) + 1
    P = pixels + jitter * rng.uniform(0.5, 1, pixels.shape) * rng.choice([-1, -1, 1], pixels.shape)
    d = disparity[tuple(pixels.T)]
    off = rng.permutation(np.array(misses, float)) * rng.choice([-1, 1], (len(misses), 2))
    Q = P + np.vstack([off, [0, 2 * d[-1]]])
    Q[:, 1] -= d
    return {"P": P, "Q": Q, "disparity": disparity}


@scoring.cases("score_matches", returns="verdicts")
def _(rng: np.random.Generator) -> Cases:
    near = [(0.0, 0.0), (0.3, 0.6), (0.0, 1.7), (1.0, 1.2), (0.2, 0.0)]
    far = [(0.0, 2.4), (0.0, 9.0), (0.5, 3.0)]
    yield case("the matches miss along the row", **_matches(near + far, rng), tolerance=2.0)
    off = [(2.5, 0.0), (6.0, 0.4), (1.6, 1.6)]
    yield case("some matches are on the wrong row", **_matches(near + off, rng), tolerance=2.0)
    between = _matches(2 * near + far, rng, jitter=0.45)
    yield case("the points lie between pixels", **between, tolerance=2.7)
    between = _matches(4 * [(0.0, 0.1), (0.1, 0.0)] + [(0.0, 0.3)], rng, jitter=0.45)
    yield case("the tolerance is a fraction of a pixel", **between, tolerance=0.15)
    holed = _matches(near + far + off, rng)
    holed["disparity"][tuple(holed["P"][::3].astype(int).T)] = np.nan
    yield case("the disparity is not measured everywhere", **holed, tolerance=0.5)
    P = rng.integers(8, 12, (3, 2)).astype(float)
    Q = P - [[0, 7], [2, 5], [0, 8]]
    flat = np.full((12, 13), 5.0)
    yield case("a miss equals the tolerance", P=P, Q=Q, disparity=flat, tolerance=2.0)
    empty = np.empty((0, 2))
    yield case("there are no matches", P=empty, Q=empty, disparity=rng.random((3, 4)), tolerance=1)


scoring.mistake(
    "You add the disparity to the column. Seen from the right, a point moves to the left.",
    {"P[:, 1] - d": "P[:, 1] + d"},
)
scoring.mistake(
    "You compare only the columns. A match on the wrong row is wrong too.",
    {"Q[:, 0] - P[:, 0]": "0"},
)
scoring.mistake(
    "You count a point with no measured disparity as wrong, since any comparison with NaN is "
    "false. Nobody knows whether it is: it gets 0.",
    {"np.isnan(d)": "False"},
)
scoring.mistake(
    "You cut the fractions off the coordinates, as `astype(int)` does. Take the nearest pixel.",
    {"np.rint(P)": "P"},
)
scoring.mistake(
    "You hold the squared distance against the tolerance, which is a distance.",
    {"miss <= tolerance": "miss**2 <= tolerance"},
)
scoring.mistake(
    "You test the row and the column apart, which accepts a square. Use the Euclidean distance.",
    {"np.hypot(": "(lambda a, b: np.maximum(abs(a), abs(b)))("},
)
scoring.mistake(
    "A miss that equals the tolerance is wrong for you. It should count as right.",
    {"miss <= tolerance": "miss < tolerance"},
)
scoring.mistake(
    "Wrong matches get 0 from you, which means unknown. They get -1.",
    {"1, -1)": "1, 0)"},
)
scoring.mistake(
    "No match is right for you, not even an exact one. Print your misses: is there one for each "
    "match, and does the disparity move the column alone?",
    {"Q[:, 0] - P[:, 0]": "Q[:, 0] - P[:, 0] + d"},
)
scoring.mistake(
    "You measure the miss from the rounded P. Round it only to look up the disparity.",
    {"Q[:, 0] - P[:, 0]": "Q[:, 0] - row", "P[:, 1] - d": "col - d"},
)


@scoring.also_correct
def _() -> None:
    from scipy.ndimage import map_coordinates

    def score_matches(
        P: np.ndarray, Q: np.ndarray, disparity: np.ndarray, tolerance: float
    ) -> np.ndarray:
        d = map_coordinates(disparity, P.T, order=0, mode="nearest")
        squared = np.sum((Q - P + np.outer(d, [0, 1])) ** 2, axis=1)
        return 1.0 * (squared <= tolerance**2) - (squared > tolerance**2)


@scoring.also_correct
def _() -> None:
    def score_matches(
        P: np.ndarray, Q: np.ndarray, disparity: np.ndarray, tolerance: float
    ) -> list[int]:
        verdicts = []
        for (row, col), found in zip(P, Q, strict=True):
            d = disparity[int(row + 0.5), int(col + 0.5)]
            distance = np.linalg.norm(found - [row, col - d])
            verdicts.append(int(distance <= tolerance) - int(distance > tolerance))
        return verdicts
