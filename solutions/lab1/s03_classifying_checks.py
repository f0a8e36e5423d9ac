"""Checks of exercise 1.4."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

classify = Exercise("classify", "1.4", "labels and error rate", points=1, barred=["sklearn"])
classify.hints(
    "A sample's score is a real number, and its label says only on which side of zero that number "
    "lies. The error rate is the share of the places where two lists of labels disagree.",
    "One matrix product, plus the intercept, gives all the scores. The sign function of numpy is "
    "not quite what you need, because it gives 0 for a score of 0.",
    "Compute the scores, and choose +1 wherever the score is at least zero and -1 elsewhere. For "
    "the error rate, compare the two arrays entry by entry, count where they differ, and divide by "
    "their length.",
)


@classify.cases("predict_labels", returns="labels")
def _(rng: np.random.Generator) -> Cases:
    def with_scores(scores: np.ndarray, b: float) -> dict:
        """Whole numbers and eighths, so that every order of summing gives the scores exactly."""
        X, w = rng.integers(-4, 5, (len(scores), 3)).astype(float), np.array([2.0, -3.0, 1.0])
        X[:, -1] += rng.permutation(scores) - X @ w - b
        return {"X": X, "w": w, "b": b}

    yield case("the scores are large", **with_scores(np.r_[-6:-1, 2:8], b=3.0))
    yield case("the scores are small", **with_scores(np.r_[-4:0, 1:6] / 8, b=-1.5))
    yield case("a score is exactly 0", **with_scores(np.array([0, 0, 2, -1, -3]), b=2.0))


@classify.cases("error_rate", returns="error rate")
def _(rng: np.random.Generator) -> Cases:
    y = rng.permutation(np.repeat([-1, 1], [rng.integers(3, 7), rng.integers(11, 20)]))
    predicted = y.copy()
    predicted[[y.argmin(), *np.flatnonzero(y > 0)[:3]]] *= -1
    yield case("the classes have unequal sizes", y=y, predicted=predicted)
    yield case("every prediction is right", y=y, predicted=y.copy())
    y = rng.integers(0, 5, rng.integers(7, 15))
    yield case("there are five classes", y=y, predicted=np.append(np.abs(y[:3] - 1), y[3:]))


classify.mistake(
    "You cut at 0.5, which lies between the labels 0 and 1. Ours are -1 and +1.",
    {">= 0,": ">= 0.5,"},
)
classify.mistake(
    "A score of 0 gets the label 0, as from `np.sign`. That is no class: it should get +1.",
    {"np.where(X @ w + b >= 0, 1, -1)": "np.sign(X @ w + b)"},
)
classify.mistake("A score of exactly 0 gets -1. In this course it gets +1.", {">= 0,": "> 0,"})
classify.mistake(
    "Your labels are 0 and 1, or False and True. They should be -1 and +1.", {"1, -1)": "1, 0)"}
)
classify.mistake("Your scores leave out the intercept.", {"X @ w + b": "X @ w"})
classify.mistake("This is the accuracy: the share that is right.", {"y != pre": "y == pre"})
classify.mistake("You count the errors. A rate is a share of the samples.", {"np.mean": "np.sum"})
classify.mistake(
    "You measure how far apart the labels are. Each wrong label counts once, whatever its value.",
    {"y != predicted": "np.abs(y - predicted)"},
)
classify.mistake(
    "Half the gap between two labels counts the errors only when the labels are -1 and +1. Ask "
    "whether they differ.",
    {"y != predicted": "np.abs(y - predicted) / 2"},
)


@classify.also_correct
def _() -> None:
    def predict_labels(X: np.ndarray, w: np.ndarray, b: float) -> list[float]:
        return [-1.0 if sum(row * w) < -b else 1.0 for row in X]

    def error_rate(y: np.ndarray, predicted: np.ndarray) -> float:
        return 1 - np.count_nonzero(y == predicted) / len(y)


@classify.also_correct
def _() -> None:
    def predict_labels(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
        labels = np.sign(X.dot(w) + b)
        labels[labels == 0] = 1
        return labels
