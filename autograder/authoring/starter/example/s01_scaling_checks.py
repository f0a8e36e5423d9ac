"""The checks of section 1: cases to try, known mistakes, and other correct answers."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

scaling = Exercise("standardise", "X.1", "standardise", points=2, barred=["sklearn"])

# Students get these one at a time from hint("standardise"). They hold words, and no code.
scaling.hints(
    "Each column is treated alone: it has its own mean and its own standard deviation.",
    "A mean taken down the rows gives one number for each column. So does a standard deviation.",
    "Subtract the columns' means from every row, then divide by their standard deviations.",
)


# The public check draws these cases from a fixed seed, and the hidden one from the course's secret.
@scaling.cases("standardise", returns="Z")
def _(rng: np.random.Generator) -> Cases:
    yield case("there is one feature", X=rng.normal(5, 2, size=(4, 1)))
    yield case("the features have different scales", X=rng.normal([9, 0, -4], [50, 1, 3], (8, 3)))
    yield case("X is square", X=rng.normal(size=(3, 3)))


# A mistake is a set of edits to the reference answer. Students get its output, and not its code.
scaling.mistake(
    "You divide by the variance. Which of the two has the same unit as the feature?",
    {"X.std(axis=0)": "X.var(axis=0)"},
)
scaling.mistake(
    "You subtract one mean for the whole of X. Each column needs its own.",
    {"X.mean(axis=0)": "X.mean()"},
)
scaling.mistake(
    "Your standard deviation divides by N - 1. Here it divides by N, as in the docstring.",
    {"X.std(axis=0)": "X.std(axis=0, ddof=1)"},
)


@scaling.also_correct
def _() -> None:
    def standardise(X: np.ndarray) -> np.ndarray:
        columns = [(column - np.mean(column)) / np.std(column) for column in X.T]
        return np.column_stack(columns)


nearest = Exercise("most_similar", "X.2", "most_similar", points=3)
nearest.hints(
    "Distances mean something only once all the features are on one scale.",
    "One subtraction gives the difference between row i and every row. Row i is at distance 0.",
    "Standardise, take the length of each row's difference, rule row i out, and find the least.",
)


@nearest.cases("most_similar", returns="index")
def _(rng: np.random.Generator) -> Cases:
    for _ in range(3):
        X = rng.normal(size=(30, 3)) * [1000, 1, 1]
        yield case("one feature has a large unit", X=X, i=int(rng.integers(30)))
        yield case("the features are alike", X=rng.normal(size=(12, 2)), i=int(rng.integers(12)))


nearest.mistake(
    "You measure the distances on X as it is. Standardise it first.",
    {"Z = standardise(X)": "Z = X"},
)
nearest.mistake(
    "You return i: every row is closest to itself. Rule that row out.",
    {"distances[i] = np.inf": "pass"},
)
nearest.mistake(
    "You return the row that is furthest away.",
    {"distances[i] = np.inf": "pass", "np.argmin": "np.argmax"},
)
