"""Checks of exercise D.5."""

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case

exemplar = Exercise("exemplar_svms", "D.5", "exemplar SVMs", points=3)
exemplar.hints(
    "Each exemplar gets an SVM of its own, in which it is the only positive. Such SVMs score on "
    "different scales, so the second function puts them on a common one.",
    "The labels and the samples' costs are the same for every exemplar: one positive with its "
    "cost, followed by all the negatives with theirs. Only the first row of the training matrix "
    "changes.",
    "Train once for each exemplar, and collect the weights and the intercepts. To calibrate, score "
    "the background with every template, intercept included, and take each template's mean and "
    "standard deviation. A calibrated score is the old one minus the mean, over the deviation. "
    "Work out which new weights and which new intercept give exactly that.",
)


# The solver stops within 0.01% of the least objective, which leaves w free by about 1%.
@exemplar.cases("exemplar_svms", ("W", "b"), Close(rtol=2e-2, atol=2e-2))
def _(rng: np.random.Generator) -> Cases:
    def problem(e: int, n: int, k: int) -> dict[str, np.ndarray]:
        return {"exemplars": rng.normal(1, 0.7, (e, k)), "negatives": rng.normal(size=(n, k))}

    yield case("there are several exemplars", **problem(3, 20, 5), C_positive=4.0, C_negative=0.2)
    yield case("there is one exemplar", **problem(1, 12, 3), C_positive=0.5, C_negative=0.05)
    yield case("the two constants are equal", **problem(2, 5, 7), C_positive=0.3, C_negative=0.3)


@exemplar.cases("calibrate_templates", ("W", "b"))
def _(rng: np.random.Generator) -> Cases:
    for when, (e, n, k) in {
        "there are several templates": (3, 9, 5),
        "there is one template": (1, 6, 4),
        "there are as many templates as features": (4, 7, 4),
    }.items():
        W = rng.normal(size=(e, k)) * rng.uniform(1, 4, (e, 1))
        yield case(when, W=W, b=rng.normal(size=e), background=rng.uniform(0, 2, (n, k)))


WEIGHTS = "np.where(y == 1, C_positive, C_negative)"
exemplar.mistake(
    "The exemplar weighs no more than one negative, so it is drowned. It has its own constant.",
    {WEIGHTS: "np.full(len(y), C_negative)"},
)
exemplar.mistake(
    "The two constants are swapped: check that the weights are in the order of the rows.",
    {"C_positive, C_negative)": "C_negative, C_positive)"},
)
exemplar.mistake(
    "C_positive is applied once too often: `linear_svm` multiplies each weight by its C.",
    {"y, 1.0, weights": "y, C_positive, weights"},
)
exemplar.mistake(
    "The exemplar's loss is multiplied by both constants: `linear_svm` multiplies each weight by "
    "its C.",
    {WEIGHTS: "np.where(y == 1, C_positive * C_negative, C_negative)"},
)
exemplar.mistake(
    "The other exemplars are among your negatives. They are faces too: leave them out.",
    {
        "[1, len(negatives)]": "[1, len(exemplars) - 1 + len(negatives)]",
        "[x, negatives]": "[np.roll(exemplars, -i, axis=0), negatives]",
        "for x in exemplars": "for i in range(len(exemplars))",
    },
)
exemplar.mistake(
    "Your W is right, but the bias is not scaled with it. The whole score is divided by σ.",
    {"(b - mean) / deviation": "b - mean"},
)
exemplar.mistake(
    "You divide μ by σ, but not b. The whole score is divided by σ.",
    {"(b - mean) / deviation": "b - mean / deviation"},
)
exemplar.mistake(
    "One mean serves all your templates. Each needs the mean of its own scores.",
    {"scores.mean(axis=0)": "scores.mean()"},
)
exemplar.mistake(
    "You measure the mean score without b, and then keep b. Is the new mean 0?",
    {"background @ W.T + b": "background @ W.T"},
)
exemplar.mistake(
    "You divide by the variance. Which power of it gives the scores a variance of 1?",
    {"scores.std(": "scores.var("},
)
exemplar.mistake(
    "One mean and one deviation serve all your templates, so the loudest stays the loudest. Each "
    "needs its own.",
    {"scores.mean(axis=0), scores.std(axis=0)": "scores.mean(), np.full(len(b), scores.std())"},
)
exemplar.mistake(
    "Your standard deviation divides by N - 1. In this course it divides by N.",
    {"std(axis=0)": "std(axis=0, ddof=1)"},
)


@exemplar.also_correct
def _() -> None:
    from mvalib.svm import linear_svm

    def exemplar_svms(
        exemplars: np.ndarray, negatives: np.ndarray, C_positive: float, C_negative: float
    ) -> tuple[np.ndarray, np.ndarray]:
        W, b = np.zeros(exemplars.shape), np.zeros(len(exemplars))
        y = np.array([-1] * len(negatives) + [1])
        weights = np.array([1] * len(negatives) + [C_positive / C_negative])
        for e in range(len(exemplars)):
            W[e], b[e] = linear_svm(np.r_[negatives, exemplars[[e]]], y, C_negative, weights)
        return W, b

    def calibrate_templates(
        W: np.ndarray, b: np.ndarray, background: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        covariance = np.cov(background.T, bias=True)
        scaled = np.array([w / np.sqrt(w @ covariance @ w) for w in W])
        return scaled, -scaled @ background.mean(axis=0)


@exemplar.also_correct
def _() -> None:
    from mvalib.svm import linear_svm

    def exemplar_svms(
        exemplars: np.ndarray, negatives: np.ndarray, C_positive: float, C_negative: float
    ) -> tuple[tuple, ...]:
        y = np.array([1] + [-1] * len(negatives))
        weights = np.array([C_positive] + [C_negative] * len(negatives))
        fits = [linear_svm(np.vstack([x, negatives]), y, 1.0, weights) for x in exemplars]
        return tuple(zip(*fits, strict=True))

    def calibrate_templates(
        W: np.ndarray, b: np.ndarray, background: np.ndarray
    ) -> tuple[list, list]:
        templates, biases = [], []
        for w, bias in zip(W, b, strict=True):
            scores = background @ w + bias
            templates.append(w / scores.std())
            biases.append((bias - scores.mean()) / scores.std())
        return templates, biases
