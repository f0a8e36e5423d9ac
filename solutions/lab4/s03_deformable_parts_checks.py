"""Checks of exercises 4.6 and 4.7."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case

envelope = Exercise("lower_envelope", "4.6", "the lower envelope, in linear time", points=4)
STIFFNESS = 0.375


@envelope.cases("parabola_crossing", returns="crossing")
def _(rng: np.random.Generator) -> Cases:
    for when, p, q, k in (("k is 1", 1, 4, 1.0), ("k is small", 3, 5, 0.2), ("p is 0", 0, 1, 3.0)):
        yield case(when, f=rng.normal(0, 3, 6), p=p, q=q, k=k)


def counted_crossing(f: Any, p: Any, q: Any) -> Any:
    # Each call of an answer gets its own copy of f, so a new f starts a new count.
    count = vars(counted_crossing)
    if count.get("f") is not f:
        count.update(f=f, crossings=0)
    count["crossings"] += np.broadcast(p, q).size
    if count["crossings"] > 10 * len(f):
        raise RuntimeError(f"more than {10 * len(f)} crossings for {len(f)} parabolas")
    return (p + q) / 2 + (f[q] - f[p]) / (q - p) / (2 * STIFFNESS)


def is_lowest(got: Any, expected: Any, f: Any, crossing: Any) -> str | None:
    x = np.arange(len(f))
    if got.dtype.kind not in "iu" or not np.isin(got, x).all():
        return f"your result must hold integers from 0 to {len(f) - 1}, with an integer dtype"
    for at in x[got != expected]:
        mine, best = got[at], expected[at]
        if abs(crossing(f.copy(), min(mine, best), max(mine, best)) - at) > 1e-9:
            return f"at x = {at} you choose parabola {mine}, but parabola {best} is lower"
    return None


@envelope.cases("lowest_parabolas", returns="lowest", rule=Holds(is_lowest))
def _(rng: np.random.Generator) -> Cases:
    for when, f in (
        ("the costs are alike", rng.normal(0, 0.5, 12)),
        ("one parabola hides several before it", np.append(rng.normal(size=7), -40)),
        ("the first parabola hides all others", np.append(-40, rng.normal(size=7))),
        ("the second parabola hides all others", np.append([0, -40], rng.normal(size=5))),
        ("there is one parabola", rng.normal(size=1)),
        ("parabolas tie", STIFFNESS * rng.integers(0, 5, 20)),
        ("there are 300 parabolas", rng.normal(0, 5, 300)),
        ("there are 300 parabolas", rng.normal(0, 0.1, 300)),
    ):
        yield case(when, f=f, crossing=counted_crossing)


envelope.hints(
    "Keep two lists of equal length: the parabolas on the envelope so far, and the x at which "
    "each starts to be the lowest. A new parabola can only hide parabolas at the end of those "
    "lists.",
    "One new parabola may hide several, so the popping is a while loop, which computes a new "
    "crossing each time. The first start is minus infinity, so the stack never becomes empty.",
    "For each q from 1, pop both lists while the crossing with the top is at or before the top's "
    "start, and then push q with the last crossing. Afterwards keep a position in the stack. For "
    "each x, advance it while the next start is at or before x, and record the parabola at that "
    "position.",
)
envelope.mistake(
    "Your crossing divides by 2(q - p). The stiffness belongs in the denominator too.",
    {"2 * k * (q - p)": "2 * (q - p)"},
)
envelope.mistake(
    "Your crossing leaves the stiffness out of the numerator. It multiplies both squares.",
    {"k * q**2": "q**2", "k * p**2": "p**2"},
)
envelope.mistake(
    "You pop at most one parabola for each new one. A low parabola can hide several.",
    {"while (s :=": "if (s :=", "starts.append(s)": "starts.append(crossing(f, stack[-2], q))"},
)
envelope.mistake(
    "When you read the envelope, you advance by at most one parabola for each x. Several may "
    "start before the same x.",
    {"while at + 1": "if at + 1"},
)
envelope.mistake(
    "You return positions in the stack. Return the parabolas that are stored at those positions.",
    {"lowest.append(stack[at])": "lowest.append(at)"},
)


@envelope.mistake(
    "Your work grows faster than n. Do you compare a parabola with all the others? Compare each "
    "new one only with the top of the stack."
)
def _() -> None:
    def lowest_parabolas(f: Any, crossing: Any) -> Any:
        lowest = np.zeros(len(f), int)
        for x in range(len(f)):
            for q in range(1, len(f)):
                if crossing(f, lowest[x], q) <= x:
                    lowest[x] = q
        return lowest


@envelope.mistake(
    "You search the parabolas yourself, with k = 1. This function is not told k, so everything "
    "must come from calls of `crossing`."
)
def _() -> None:
    def lowest_parabolas(f: Any, crossing: Any) -> Any:
        x = np.arange(len(f))
        return np.argmin(f + (x[:, None] - x) ** 2, axis=1)


@envelope.also_correct
def _() -> None:
    def parabola_crossing(f: Any, p: int, q: int, k: float) -> float:
        return (p + q) / 2 + (f[q] - f[p]) / (2 * k * (q - p))

    def lowest_parabolas(f: Any, crossing: Any) -> Any:
        kept: list[int] = []
        for q in range(len(f)):
            while len(kept) > 1 and crossing(f, kept[-1], q) < crossing(f, kept[-2], kept[-1]):
                del kept[-1]
            kept.append(q)
        lowest = [0] * len(f)
        for x in range(len(f) - 1, -1, -1):
            while len(kept) > 1 and crossing(f, kept[-2], kept[-1]) >= x:
                del kept[-1]
            lowest[x] = kept[-1]
        return lowest


tree = Exercise("tree_of_parts", "4.7", "the best placement of a tree of parts", points=3)


def is_best_placement(
    got: Any, expected: Any, U: Any, parents: Any, anchors: Any, k: float
) -> str | None:
    places, score = got
    if not np.isclose(score, expected[1]):
        return f"your score is {score:.6g}, expected {expected[1]:.6g}"
    if places.dtype.kind not in "iu" or places.min() < 0 or (places >= U.shape[1:]).any():
        return "your places must be pixels of the map, as (row, col), with an integer dtype"
    stretch = (places - places[parents] - anchors)[1:]
    reached = U[np.arange(len(U)), *places.T].sum() - k * np.sum(stretch**2)
    if not np.isclose(reached, score):
        return f"your score is right, but your places {places.tolist()} score {reached:.6g}"
    return None


@tree.cases("place_tree", returns=("places", "score"), rule=Holds(is_best_placement))
def _(rng: np.random.Generator) -> Cases:
    for when, parents, shape in (
        ("every part hangs on the root", [-1, 0, 0, 0], (5, 7)),
        ("the parts form a chain", [-1, 0, 1, 2], (6, 6)),
        ("the tree branches", [-1, 0, 0, 1, 1, 2], (7, 5)),
        ("the tree branches", [-1, 0, 1, 0, 3, 1], (6, 8)),
        ("there is only the root", [-1], (3, 4)),
    ):
        U, anchors = rng.normal(size=(len(parents), *shape)), rng.integers(-2, 3, (len(parents), 2))
        yield case(when, U=U, parents=parents, anchors=anchors, k=rng.uniform(0.3, 0.6))
    flat, anchors = np.full((3, 3, 4), rng.uniform(1, 2)), np.array([[0, 0], [0, 1], [1, 0]])
    yield case("placements tie", U=flat, parents=[-1, 0, 1], anchors=anchors, k=1.0)


tree.hints(
    "This is Viterbi with pixels for states. Messages go from the leaves to the root, and then "
    "places are read off from the root to the leaves.",
    "Keep a copy of the scores, and add each part's message to its parent's map in that copy. "
    "Going from the last part to part 1 makes sure that a part's map is complete before it sends.",
    "In the first loop, compute the message of each part's total, add it to the parent's total, "
    "and keep the back pointers. Put the root at the maximum of its total. In the second loop, "
    "from part 1 upward, look up each part's back pointers at its parent's row and column.",
)
tree.mistake(
    "Your parts send the message of their own scores alone. A part must first add what its "
    "children sent, so go from the last part to the first, and send the total.",
    {"spring_message(S[p]": "spring_message(U[p]"},
)
tree.mistake(
    "Every message goes to the root. It should go to the part's parent.",
    {"S[parents[p]] +=": "S[0] +="},
)
tree.mistake(
    "You read every back pointer at the root's place. Read it at the place of the part's parent.",
    {"places[parents[p]]": "places[0]"},
)
tree.mistake(
    "You read each back pointer at the place of the previous part. In a tree, that is not always "
    "the parent.",
    {"places[parents[p]]": "places[p - 1]"},
)
tree.mistake(
    "A message replaces the parent's map. It should be added to it.",
    {"S[parents[p]] +=": "S[parents[p]] ="},
)


@tree.also_correct
def _() -> None:
    def place_tree(U: Any, parents: Any, anchors: Any, k: float) -> Any:
        pixels = list(np.ndindex(U.shape[1:]))

        def subtree(p: int) -> Any:
            best = {x: (U[p][x], [(p, x)]) for x in pixels}
            for child in (c for c in range(1, len(U)) if parents[c] == p):
                below, (a, b) = subtree(child), anchors[child].tolist()
                for r, c in pixels:
                    score, placed = max(
                        (s - k * ((i - r - a) ** 2 + (j - c - b) ** 2), chosen)
                        for (i, j), (s, chosen) in below.items()
                    )
                    best[r, c] = best[r, c][0] + score, best[r, c][1] + placed
            return best

        score, placed = max(subtree(0).values())
        return [x for _, x in sorted(placed)], score
