"""Checks of exercise 3.18."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

crossings = Exercise("zero_crossings", "3.18", "edges as zero-crossings", points=2, further=True)
crossings.hints(
    "Think about pairs of neighbouring pixels, and not about single pixels. Each pair either is a "
    "crossing or is not, and a crossing marks exactly one of its two pixels.",
    "Handle the pairs that are side by side first. The array without its last column holds their "
    "left members, and the array without its first column holds their right members.",
    "Start with no marks. Find the pairs in which exactly one value is negative and the difference "
    "is above the threshold. Mark the left member where its absolute value is no larger than the "
    "right one's, and the right member otherwise. Do the same for the pairs that are one above the "
    "other, and never erase a mark.",
)


@crossings.cases("zero_crossings", returns="edges")
def _(rng: np.random.Generator) -> Cases:
    step = np.array([3, 2, 0.5, -2, -3, -0.6, 1.5]) * rng.uniform(0.9, 1.1, (4, 7))
    yield case("the edges are upright", response=step, threshold=1.0)
    yield case("the edges are level", response=step.T[::-1].copy(), threshold=1.0)
    yield case("the response is noise", response=rng.normal(size=(6, 9)), threshold=1.5)
    yield case("the threshold is 0", response=0.01 * rng.normal(size=(5, 4)), threshold=0.0)
    slope = np.array([[2, 1, 0.1, -0.1, -1, -2]]) * rng.uniform(0.9, 1.1, (2, 6))
    yield case("the sign changes gently", response=slope, threshold=0.5)
    zeros = np.array([[2.0, 0, -2, -3, 0, 2, 0, 3]])
    yield case("the response is exactly 0 in places", response=zeros, threshold=1.0)
    ties = np.array([[2.0, -2, -5], [-2, -5, -5], [-5, -5, -5], [-5, -5, 5]])
    yield case("both pixels of a pair are equally near zero", response=ties, threshold=1.0)
    level = np.array([[0.25, -0.75, -2, 0.5]])
    yield case("a difference equals the threshold", response=level, threshold=1.0)


crossings.mistake(
    "You compare pixels side by side only, so level edges are missed. Compare up and down too.",
    {", (response.T, edges.T)]": "]"},
)
crossings.mistake(
    "You compare pixels up and down only, so upright edges are missed. Compare side by side too.",
    {"(response, edges), ": ""},
)
crossings.mistake(
    "You mark both pixels of each pair, so your edges are two pixels thick.",
    {"crossing & first": "crossing", "crossing & ~first": "crossing"},
)
crossings.mistake(
    "You always mark the first pixel of a pair, which shifts the edges up and to the left. Which "
    "of the two is nearer to the crossing?",
    {"np.abs(a) <= np.abs(b)": "np.ones(a.shape, dtype=bool)"},
)
crossings.mistake(
    "You test for a negative product, which misses a crossing that passes through exactly 0.",
    {"((a < 0) != (b < 0))": "(a * b < 0)"},
)
crossings.mistake(
    "You treat 0 as a third sign, so touching it from above is a crossing. 0 counts as positive.",
    {"((a < 0) != (b < 0))": "(np.sign(a) != np.sign(b))"},
)
crossings.mistake(
    "You keep only the crossings that go down. The size of the difference is what counts.",
    {"np.abs(a - b)": "a - b"},
)
crossings.mistake(
    "You never use the threshold, so the gentle crossings of noise stay in.",
    {" & (np.abs(a - b) > threshold)": ""},
)
crossings.mistake(
    "You skip the pairs within the last row and within the last column. A pixel of the last row "
    "has none below it, but it still has one to its right.",
    {"        first = ": "        crossing[-1] = False\n        first = "},
)
crossings.mistake(
    "You always mark the negative pixel of a pair. Nearer to zero means smaller in size.",
    {"np.abs(a) <= np.abs(b)": "a <= b"},
)
crossings.mistake(
    "On a tie you mark the right or lower pixel. Mark the left or upper one.",
    {"np.abs(a) <= np.abs(b)": "np.abs(a) < np.abs(b)"},
)
crossings.mistake(
    "You keep a pair whose difference only equals the threshold. It must be strictly more.",
    {"> threshold": ">= threshold"},
)
_RUBBED_OUT = (
    "A later pair rubs out the mark of an earlier one. A pixel is in up to four pairs, and stays "
    "marked if any of them marks it."
)
crossings.mistake(_RUBBED_OUT, {":-1] |=": ":-1] =", "1:] |=": "1:] ="})


@crossings.mistake(_RUBBED_OUT)
def _() -> None:
    def zero_crossings(response: np.ndarray, threshold: float) -> np.ndarray:
        edges = np.zeros(response.shape, dtype=bool)
        for r, c in np.ndindex(response.shape):
            for other in [(r, c + 1), (r + 1, c)]:
                if other[0] < response.shape[0] and other[1] < response.shape[1]:
                    a, b = response[r, c], response[other]
                    if (a < 0) != (b < 0) and abs(a - b) > threshold:
                        edges[r, c], edges[other] = abs(a) <= abs(b), abs(a) > abs(b)
        return edges


@crossings.also_correct
def _() -> None:
    def zero_crossings(response: np.ndarray, threshold: float) -> np.ndarray:
        def side_by_side(values: np.ndarray) -> np.ndarray:
            marks = np.zeros(values.shape, dtype=bool)
            r, c = np.nonzero(np.diff(values < 0) & (np.abs(np.diff(values)) > threshold))
            marks[r, c + (np.abs(values[r, c + 1]) < np.abs(values[r, c]))] = True
            return marks

        return side_by_side(response) | side_by_side(response.T).T


@crossings.also_correct
def _() -> None:
    def zero_crossings(response: np.ndarray, threshold: float) -> np.ndarray:
        edges = np.zeros(response.shape, dtype=bool)
        for r, c in np.ndindex(response.shape):
            for other in [(r, c + 1), (r + 1, c)]:
                if other[0] < response.shape[0] and other[1] < response.shape[1]:
                    low, high = sorted([response[r, c], response[other]])
                    if low < 0 <= high and high - low > threshold:
                        edges[min((r, c), other, key=lambda at: abs(response[at]))] = True
        return edges
