"""Checks of exercises 4.12 and 4.13."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case, reference

bound = Exercise("box_set_bound", "4.12", "the bound", points=2)


@bound.cases("box_set_bound", returns="bound")
def _(rng: np.random.Generator) -> Cases:
    for when, low, high in (
        ("the set holds one box", (1, 2, 6, 8), (1, 2, 6, 8)),
        ("every edge has a range", (1, 2, 6, 8), (3, 4, 8, 11)),
        ("the smallest box has no rows", (0, 1, 2, 8), (6, 3, 7, 10)),
        ("the smallest box has no columns", (1, 0, 7, 3), (2, 8, 8, 9)),
        ("the smallest box has neither rows nor columns", (0, 0, 0, 0), (8, 11, 8, 11)),
        ("every box of the set is empty", (6, 8, 0, 1), (7, 9, 2, 3)),
    ):
        tables = reference("lab4").vote_tables(rng.normal(size=(8, 11)))
        yield case(when, tables=tables, low=np.array(low), high=np.array(high))


bound.hints(
    "You need two sums over boxes: one in the table of positive votes, and one in the table of "
    "negative votes.",
    "The largest box has the lowest top and left, and the highest bottom and right. The smallest "
    "has the highest top and left, and the lowest bottom and right. Either may be empty.",
    "Write a helper that takes a table and four edges. It returns 0 for an empty box, and the "
    "four-corner formula otherwise. Call it for each of the two boxes, and add the results.",
)
bound.mistake(
    "You apply the four-corner formula to an empty box, where it does not give 0. Test for an "
    "empty box first.",
    {"bottom <= top or right <= left": "False"},
)
bound.mistake(
    "You call a box empty only if it lacks both rows and columns. Either is enough.",
    {"top or right": "top and right"},
)
bound.mistake(
    "You subtract the sum of the negative votes. It is already negative, so add it.",
    {"gain + loss": "gain - loss"},
)
bound.mistake(
    "You count the negative votes of the largest box. A box of the set can avoid those, so this "
    "is no upper bound.",
    {"high[0], high[1], low[2], low[3]": "low[0], low[1], high[2], high[3]"},
)
bound.mistake(
    "You take `high` for the largest box and `low` for the smallest. A box grows when its top and "
    "left get lower.",
    {"low[0], low[1], high[2], high[3]": "*high", "high[0], high[1], low[2], low[3]": "*low"},
)


@bound.also_correct
def _() -> None:
    def box_set_bound(tables: Any, low: Any, high: Any) -> float:
        total = 0.0
        for table, first, last in ((tables[0], low, high), (tables[1], high, low)):
            for r in range(first[0], last[2]):
                if first[1] < last[3]:
                    row = table[r + 1] - table[r]
                    total += row[last[3]] - row[first[1]]
        return total


search = Exercise("best_first_box", "4.13", "the search", points=4)
MOST_BOUNDS = 3000


def counted_bound(tables: Any, low: Any, high: Any) -> float:
    # Each call of an answer gets its own copy of the tables, so new tables start a new count.
    count = vars(counted_bound)
    if count.get("tables") is not tables:
        count.update(tables=tables, bounds=0, votes=np.diff(np.diff(tables, axis=1), axis=2))
    count["bounds"] += 1
    if count["bounds"] > MOST_BOUNDS:
        raise RuntimeError(f"more than {MOST_BOUNDS} bounds, where a few hundred are enough")
    if (
        high[0] >= tables.shape[1]
        or high[2] >= tables.shape[1]
        or max(high[1], high[3]) >= tables.shape[2]
    ):
        raise IndexError(f"high is {np.asarray(high).tolist()}, which is outside the tables")
    gains, losses = count["votes"]
    return float(
        gains[low[0] : high[2], low[1] : high[3]].sum()
        + losses[high[0] : low[2], high[1] : low[3]].sum()
    )


def right_half_bound(tables: Any, low: Any, high: Any) -> float:
    """Rules out the boxes that reach into the left half, which the tables alone do not show."""
    found = counted_bound(tables, low, high)
    return found if high[1] >= tables.shape[2] // 2 else -np.inf


def is_best_box(got: Any, expected: Any, tables: Any, bound: Any) -> str | None:
    box, score = got
    if not np.isclose(score, expected[1]):
        return f"your score is {score:.6g}, expected {expected[1]:.6g}"
    if box.dtype.kind not in "iu" or box.min() < 0:
        return "your box must be four coordinates from 0 up, with an integer dtype"
    if not np.isclose(reached := bound(tables.copy(), box, box), score):
        return f"your score is right, but your box {box.tolist()} scores {reached:.6g}"
    return None


@search.cases("best_first_box", returns=("box", "score"), rule=Holds(is_best_box))
def _(rng: np.random.Generator) -> Cases:
    tables_of = reference("lab4").vote_tables
    for when, shape, inside in (
        ("the best box is in the middle", (5, 7), np.s_[1:4, 2:5]),
        ("the best box is the whole map", (4, 3), np.s_[:, :]),
        ("the best box is the first pixel", (3, 4), np.s_[:1, :1]),
        ("the best box is the last pixel", (4, 5), np.s_[3:, 4:]),
        ("the map has 28,560 boxes", (16, 20), np.s_[5:13, 3:12]),
    ):
        votes = -rng.uniform(0.5, 1.5, shape)
        votes[inside] *= -1
        yield case(when, tables=tables_of(votes), bound=counted_bound)
    for _ in range(3):
        votes = rng.normal(-0.2, 1, (4, 5))
        votes[1, 2] = 1
        yield case("the votes are mixed", tables=tables_of(votes), bound=counted_bound)
    votes = rng.integers(1, 99) * np.array([[1.0, -3, 1], [0, -3, 0]])
    yield case("boxes tie", tables=tables_of(votes), bound=counted_bound)
    votes = -rng.uniform(0.5, 1.5, (3, 7))
    votes[1, [0, 1, 5]] = rng.uniform([3, 3, 1], [4, 4, 2])
    yield case("the bound rules out the left half", tables=tables_of(votes), bound=right_half_bound)


search.hints(
    "The queue holds sets of boxes. You always open the most promising one, and you are done when "
    "that one is a single box.",
    "The heap gives its smallest item first, so use minus the bound as the priority. The two "
    "halves of a set must not overlap, and each needs its own copy of the list that changes.",
    "Push the set of all boxes. In a loop, pop a set, and return it if its low equals its high. "
    "Otherwise find the coordinate with the widest range, make one half whose high is the middle "
    "and one whose low is the middle plus 1, and push both.",
)
search.mistake(
    "Your score has the wrong sign. The queue holds minus the bound.",
    {"np.array(low), -priority": "np.array(low), priority"},
)
search.mistake(
    "You open the set with the lowest bound first. A heap gives its smallest item, so store minus "
    "the bound.",
    {"(-bound(": "(bound(", "np.array(low), -priority": "np.array(low), priority"},
)
search.mistake(
    "Your boxes never reach the last row or column. Bottom and right run up to rows and cols, "
    "both included.",
    {"[rows, cols, rows, cols]": "[rows - 1, cols - 1, rows - 1, cols - 1]"},
)
search.mistake(
    "Your first set reaches beyond the map. The tables have one more row and column than the "
    "votes.",
    {"tables.shape[1] - 1, tables.shape[2] - 1": "tables.shape[1:]"},
)
search.mistake(
    "You keep only the better half of each set. A high bound is no promise, so the other half "
    "must stay in the queue.",
    {"heapq.heappop(queue)": "heapq.heappop(queue)\n        queue.clear()"},
)
search.mistake(
    "Your search does not narrow down. Do your two halves share the middle? Then a range of two "
    "values never gets smaller.",
    {"middle, middle + 1": "middle, middle"},
)


@search.mistake(
    "You find the best box of the tables, and not the best that `bound` allows. Judge every set "
    "of boxes by calling the `bound` that you are given."
)
def _() -> None:
    def best_first_box(tables: Any, bound: Any) -> Any:
        sums = tables.sum(axis=0)
        bands = sums[None] - sums[:, None]
        scores = bands[:, :, None, :] - bands[:, :, :, None]
        top, bottom, left, right = np.indices(scores.shape)
        scores[(bottom <= top) | (right <= left)] = 0
        top, bottom, left, right = np.unravel_index(scores.argmax(), scores.shape)
        return np.array([top, left, bottom, right]), scores.max()


@search.also_correct
def _() -> None:
    def best_first_box(tables: Any, bound: Any) -> Any:
        low, high = np.zeros(4, int), np.array(tables.shape[1:] * 2) - 1
        sets = [(bound(tables, low, high), low, high)]
        while True:
            sets.sort(key=lambda found: found[0])
            score, low, high = sets.pop()
            if (low == high).all():
                return tuple(low), score
            k = max(range(4), key=lambda k: (high[k] - low[k], k))
            middle = (low[k] + high[k] + 1) // 2
            for first, last in ((low[k], middle - 1), (middle, high[k])):
                a, b = low.copy(), high.copy()
                a[k], b[k] = first, last
                sets.append((bound(tables, a, b), a, b))
