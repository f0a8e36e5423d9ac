"""Check of exercise B.1."""

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case

confusion = Exercise(
    "confusion_matrix",
    "B.1",
    "a confusion matrix with error bars",
    points=3,
    barred=["sklearn", "scipy.stats.binomtest"],
)
confusion.hints(
    "The matrix is a tally: each sample adds 1 to the entry whose row is its true class and whose "
    "column is its predicted class. The interval is a separate function, which follows the formula "
    "in the text.",
    "Take the matrix's size from the number of classes that you are given, since some class may "
    "not occur. If you index with whole arrays, a pair that repeats is counted only once, so a "
    "plain loop is the safer start.",
    "Make a square of integer zeros, and go through the samples to fill it. For the interval, "
    "compute its centre and its half-width separately, with operations that also work on arrays. "
    "Return the centre minus the half-width, and then the centre plus it.",
)


@confusion.cases("confusion_matrix", returns="M")
def _(rng: np.random.Generator) -> Cases:
    y = rng.integers(0, 4, 60)
    predicted = np.where(rng.random(60) < 0.5, y, (y + 1) % 4)
    yield case("the errors go one way", y=y, predicted=predicted, n_classes=4)
    y, predicted = rng.choice([0, 2, 3], (2, 25))
    yield case("some classes never occur", y=y, predicted=predicted, n_classes=6)
    y = rng.integers(0, 3, 1)
    yield case("there is one sample", y=y, predicted=(y + 1) % 3, n_classes=3)


@confusion.cases("wilson_interval", returns=("low", "high"), rule=Close(atol=2e-5))
def _(rng: np.random.Generator) -> Cases:
    n = rng.integers(10, 60, 4)
    yield case("there are few trials", right=rng.integers(1, n - 1), n=n)
    n = rng.integers(5, 30, 3)
    yield case("every trial is right, or none", right=n * [1, 0, 1], n=n)
    yield case("the inputs are plain numbers", right=int(rng.integers(930, 990)), n=1000)


confusion.mistake(
    "Your rows are the predictions. A row is a true class, and a column a predicted one.",
    {"(y, predicted), 1": "(predicted, y), 1"},
)
confusion.mistake(
    "No entry gets past 1. `M[rows, cols] += 1` adds once to a place, however often it is listed.",
    {"np.add.at(M, (y, predicted), 1)": "M[y, predicted] += 1"},
)
confusion.mistake(
    "You take the size of M from the labels that occur. A class may be absent: use n_classes.",
    {"zeros((n_classes, n_classes)": "zeros((max(y.max(), predicted.max()) + 1,) * 2"},
)
confusion.mistake(
    "This is p̂ ± z√(p̂(1 - p̂)/n), which has no width at p̂ = 1. Solve the quadratic in p.",
    {"(right + z**2 / 2) / (n + z**2)": "right / n", " + z**2 / 4) / (n + z**2)": ") / n"},
)
confusion.mistake(
    "Your interval has the right width, but it is centred on p̂. Its centre lies nearer to ½.",
    {"(right + z**2 / 2) / (n + z**2)": "right / n"},
)
confusion.mistake(
    "Your interval is for z = 1, which covers 68%. For 95%, z is 1.96.",
    {"z = 1.96": "z = 1.0"},
)
confusion.mistake(
    "The term z²/4 is missing under your square root.",
    {" + z**2 / 4": ""},
)
confusion.mistake(
    "You divide by n, and then add z². The whole of n + z² is the denominator: it needs brackets.",
    {"2) / (n + z**2)": "2) / n + z**2", "4) / (n + z**2)": "4) / n"},
)
confusion.mistake(
    "You put the share p̂ where the formula has r. That is the number of successes, `right` itself.",
    {"z = 1.96": "z, right = 1.96, right / n"},
)
confusion.mistake(
    "Your interval works for plain numbers, but not for arrays. `math.sqrt` and `float` take one"
    " number; numpy's functions take either.",
    {"np.sqrt(": "np.sqrt(float(", "z**2 / 4)": "z**2 / 4))"},
)


@confusion.also_correct
def _() -> None:
    def confusion_matrix(y: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
        return np.histogram2d(y, predicted, bins=np.arange(n_classes + 1))[0]

    def wilson_interval(right: np.ndarray, n: np.ndarray) -> np.ndarray:
        a, b, c = n + 1.96**2, -(2 * right + 1.96**2), right**2 / n
        return np.array([(-b + sign * np.sqrt(b * b - 4 * a * c)) / (2 * a) for sign in (-1, 1)])


@confusion.also_correct
def _() -> None:
    def confusion_matrix(y: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
        return np.eye(n_classes)[y].T @ np.eye(n_classes)[predicted]

    def wilson_interval(right: np.ndarray, n: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        p, t = right / n, 1.959964**2 / n
        a, b, c = 1 + t, -2 * p - t, p * p
        root = np.sqrt(b * b - 4 * a * c)
        return (-b - root) / (2 * a), (-b + root) / (2 * a)
