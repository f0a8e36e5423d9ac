"""Checks of exercise 3.20."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case

star = Exercise("star_model", "3.20", "a star-shaped part model", points=3, further=True)
star.hints(
    "Fix the root at one pixel. A part then tries every pixel of its map, earns the score there, "
    "and pays for its distance from where it was expected. The message is the best such total, for "
    "each place of the root.",
    "Write the direct version first, and try it on the example. To make it fast, solve the problem "
    "within each row, using only the anchor's column offset. Then solve it within each column of "
    "that result, using the row offset.",
    "For the arrangement, add all the messages to the root's scores, and put the root where that "
    "sum is largest. A message does not say where its part went. So, for each part, compute its "
    "scores minus the spring's cost for this one root, and take the best pixel. Return the largest "
    "sum, and the places with the root first.",
)


@star.cases("part_message", returns="m")
def _(rng: np.random.Generator) -> Cases:
    for when, shape, anchor, stiffness in (
        ("the anchor is zero", (4, 6), (0, 0), 0.3),
        ("the anchor is off both axes", (7, 5), (2, -1), 0.4),
        ("the map is square", (5, 5), (-1, 3), 0.1),
        ("the anchor reaches beyond the map", (3, 4), (-4, 1), 2.0),
        ("the stiffness is zero", (3, 5), (1, 2), 0.0),
    ):
        yield case(when, U=rng.normal(0, 2, shape), anchor=np.array(anchor), stiffness=stiffness)


@star.cases("best_arrangement", returns=("score", "places"))
def _(rng: np.random.Generator) -> Cases:
    for when, shape, anchors, stiffness in (
        ("there are three parts", (6, 8), [[-2, 0], [1, -2], [2, 3]], 0.3),
        ("there is one part", (7, 4), [[2, -1]], 0.15),
        ("the springs are stiff", (5, 6), [[1, 2], [-1, 0]], 3.0),
    ):
        root, *parts = rng.normal(0, 2, (len(anchors) + 1, *shape))
        yield case(
            when, root=root, parts=np.array(parts), anchors=np.array(anchors), stiffness=stiffness
        )
    # Each part has a second peak, at a squared distance of 5. Only one is worth the stretch.
    root, peaks, stiffness = rng.uniform(0, 0.1, (5, 7)), np.full((2, 5, 7), -20.0), 0.5
    root[2, 3] += 30
    peaks[:, 1, 4] = 0
    peaks[:, 3, 5] = 5 * stiffness * np.array([0.85, 1.15])
    anchors = np.array([[-1, 1], [-1, 1]])
    yield case(
        "a part has two places to choose from",
        root=root,
        parts=peaks,
        anchors=anchors,
        stiffness=stiffness,
    )


star.mistake(
    "Your anchor points from the part to the root. The part is expected at x + v.",
    {"- offset)": "+ offset)"},
)
star.mistake(
    "The anchor's two entries are swapped. It is (row, col).",
    {"anchor[::-1]": "anchor"},
)
star.mistake(
    "Your spring rewards stretching. It should lower the score.",
    {"U[:, None, :] - spring": "U[:, None, :] + spring"},
)
star.mistake(
    "Your spring's cost grows with the distance along each axis. It should grow with its square.",
    {"(at - at[:, None] - offset) ** 2": "abs(at - at[:, None] - offset)"},
)
star.mistake(
    "Your total leaves out the root's own score, U₀.",
    {"S = root + sum": "S = sum"},
)
star.mistake(
    "The score is right, but each part goes to its own best pixel, as if it had no spring.",
    {"U.ravel() - stiffness * stretch": "U"},
)
star.mistake(
    "The score is right, but you leave each part at its anchor. Which x' gave its maximum?",
    {"pixels[np.argmax(U.ravel() - stiffness * stretch)]": "x + anchor"},
)
star.mistake(
    "Your outer maximum runs over U. It should run over the result of the inner one.",
    {"    for offset in anchor[::-1]:": "    U = U.T\n    for offset in anchor[:1]:"},
)
star.mistake(
    "Your spring's cost grows with the distance. It should grow with its square.",
    {
        "    for offset in": (
            "    x = np.argwhere(np.ones(U.shape))\n"
            "    far = np.linalg.norm(x - x[:, None] - anchor, axis=2)\n"
            "    return (U.ravel() - stiffness * far).max(axis=1).reshape(U.shape)\n"
            "    for offset in"
        ),
    },
)
star.mistake(
    "The score is right, but you put each part at the peak of its message. A message is a map "
    "over the root's places. Which x' gave its value at the root that you chose?",
    {"U.ravel() - stiffness * stretch": "part_message(U, anchor, stiffness)"},
)
star.mistake(
    "The score is right, but when you place the parts, their springs pull toward the root itself."
    " Where is the anchor?",
    {"pixels - x - anchor": "pixels - x"},
)
star.mistake(
    "The score is right, but when you place the parts, only the rows' term is a cost. Does the "
    "stiffness multiply the whole squared distance?",
    {"** 2).sum(axis=1)": "** 2) @ [1, -1 / stiffness]"},
)


@star.also_correct
def _() -> None:
    def best_from(U: np.ndarray, r: int, c: int, anchor: np.ndarray, k: float) -> Any:
        return max(
            (U[i, j] - k * ((i - r - anchor[0]) ** 2 + (j - c - anchor[1]) ** 2), (i, j))
            for i, j in np.ndindex(U.shape)
        )

    def part_message(U: np.ndarray, anchor: np.ndarray, stiffness: float) -> np.ndarray:
        best = [best_from(U, r, c, anchor, stiffness)[0] for r, c in np.ndindex(U.shape)]
        return np.reshape(best, U.shape)

    def best_arrangement(root: Any, parts: Any, anchors: Any, stiffness: float) -> Any:
        total = root.copy()
        for p in range(len(parts)):
            total += part_message(parts[p], anchors[p], stiffness)
        r, c = divmod(int(total.argmax()), total.shape[1])
        chosen = [best_from(parts[p], r, c, anchors[p], stiffness)[1] for p in range(len(parts))]
        return total[r, c], [(r, c), *chosen]


@star.also_correct
def _() -> None:
    from scipy.spatial.distance import cdist

    def part_message(U: Any, anchor: Any, stiffness: Any) -> Any:
        X = np.array(list(np.ndindex(U.shape)))
        return (U.ravel() - stiffness * cdist(X + anchor, X, "sqeuclidean")).max(1).reshape(U.shape)

    def best_arrangement(root: Any, parts: Any, anchors: Any, stiffness: Any) -> Any:
        X = np.array(list(np.ndindex(root.shape)))
        S = (
            root + sum(part_message(U, a, stiffness) for U, a in zip(parts, anchors, strict=True))
        ).ravel()
        x = X[S.argmax()]
        return float(S.max()), np.array(
            [x]
            + [
                X[np.argmax(U.ravel() - stiffness * ((X - x - a) ** 2).sum(1))]
                for U, a in zip(parts, anchors, strict=True)
            ]
        )
