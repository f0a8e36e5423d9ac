"""Checks of exercise 5.17."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

evidence = Exercise("class_activation_map", "5.17", "a class activation map", points=1)


@evidence.cases("class_activation_map", returns="map")
def _(rng: np.random.Generator) -> Cases:
    for when, shape, classes, c in (
        ("there are as many classes as channels", (4, 4, 5), 5, 3),
        ("the map is wider than it is high", (3, 6, 4), 7, 0),
    ):
        W, b = rng.normal(size=(shape[2], classes)), rng.normal(size=classes)
        yield case(when, A=rng.normal(size=shape), W=W, b=b, c=c)


evidence.hints(
    "Treat each place as a sample with C features, and give it the linear layer's score for the "
    "one class c.",
    "The weights of that class are a column of W, with one entry for each channel. Its bias is "
    "one entry of b.",
    "At each place, multiply the features by that column, add up over the channels, and add the "
    "class's bias. A matrix product of A with the column does this sum for all the places at "
    "once.",
)
evidence.mistake(
    "You take a row of W, which belongs to a channel. A class's weights are a column.",
    {"W[:, c]": "W[c]"},
)
evidence.mistake(
    "You leave out the bias, so the mean of your map is not the class's score.", {" + b[c]": ""}
)
evidence.mistake(
    "You average over the channels. A linear layer adds them up.",
    {"A @ W[:, c]": "A @ W[:, c] / len(W)"},
)
evidence.mistake(
    "You clip the negative scores, as Grad-CAM does. Here the evidence against the class stays.",
    {"A @ W[:, c] + b[c]": "np.maximum(A @ W[:, c] + b[c], 0)"},
)


@evidence.also_correct
def _() -> None:
    def class_activation_map(A: np.ndarray, W: np.ndarray, b: np.ndarray, c: int) -> np.ndarray:
        scores = np.full(A.shape[:2], b[c])
        for i, j, k in np.ndindex(A.shape):
            scores[i, j] += A[i, j, k] * W[k, c]
        return scores
