"""Checks of exercises 4.8 and 4.9."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case

placements = Exercise("choose_placements", "4.8", "choose the placements", points=2)


def are_best(got: Any, expected: Any, Phi: Any, w: Any) -> str | None:
    for i, p in np.ndindex(got.shape[:2]):
        if not np.isclose(Phi[i, p], got[i, p]).all(axis=1).any():
            return f"your result[{i}, {p}] is none of the rows of Phi[{i}, {p}]"
        mine, best = got[i, p] @ w[p], expected[i, p] @ w[p]
        if not np.isclose(mine, best):
            return f"in image {i}, your part {p} scores {mine:.4g}, and the best {best:.4g}"
    return None


@placements.cases("choose_placements", returns="X", rule=Holds(are_best))
def _(rng: np.random.Generator) -> Cases:
    for when, shape in (
        ("there are several images and parts", (5, 3, 6, 4)),
        ("there is one part", (6, 1, 5, 3)),
        ("all the axes have one length", (3, 3, 3, 3)),
    ):
        yield case(when, Phi=rng.normal(size=shape), w=rng.normal(size=shape[1::2]))
    yield case("placements tie", Phi=rng.normal(size=(2, 2, 3, 2)), w=np.zeros((2, 2)))


placements.hints(
    "Each image and each part makes its own choice among the Z placements, with that part's own "
    "weights.",
    "For one image and one part you have a Z by K table. Its product with the part's weights "
    "gives Z scores.",
    "Loop over the images and the parts. Compute the Z scores, find the position of the largest, "
    "and copy that row of the table into the result.",
)
placements.mistake(
    "You choose the placement of the lowest score. These are scores, so the highest is best.",
    {"argmax": "argmin"},
)
placements.mistake(
    "Where no placement scores above 0, you choose none. Scores can be negative, so the best score "
    "so far must start below all of them.",
    {"Phi[image, part, z]": "(X := Phi[image, part, z]) * ((X * w).sum(2) > 0)[..., None]"},
)
placements.mistake(
    "You take the largest value of each feature separately. All K features must come from one "
    "placement.",
    {"Phi[image, part, z]": "Phi.max(axis=2)"},
)
placements.mistake(
    "All the parts of an image share one placement. Each part chooses its own.",
    {".argmax(axis=2)": ".sum(axis=1).argmax(axis=1)[:, None].repeat(len(w), 1)"},
)
placements.mistake(
    "Every part is scored with the weights of part 0.", {'pk->npz", Phi, w)': 'k->npz", Phi, w[0])'}
)


@placements.also_correct
def _() -> None:
    def choose_placements(Phi: Any, w: Any) -> Any:
        X = np.zeros((len(Phi), *w.shape))
        for i in range(len(Phi)):
            for p in range(len(w)):
                best = -np.inf
                for features in Phi[i, p]:
                    if (score := features @ w[p]) >= best:
                        best, X[i, p] = score, features
        return X


bound = Exercise("latent_bound", "4.9", "the convex upper bound", points=3)


@bound.cases("latent_bound", returns=("value", "grad_w", "grad_b"))
def _(rng: np.random.Generator) -> Cases:
    for when, parts, scale, C in (
        ("every image has some loss", 2, 0.03, 1.0),
        ("some images have no loss", 3, 1.0, 0.3),
        ("there is one part", 1, 1.0, 4.0),
    ):
        w, b = rng.normal(0, scale, (parts, 4)), scale * rng.uniform(-2, -1)
        X_pos, Phi_neg = rng.normal(size=(7, parts, 4)), rng.normal(size=(5, parts, 3, 4))
        X_pos[0], Phi_neg[0] = 9 * w, Phi_neg[0] - 9 * w[:, None]
        yield case(when, w=w, b=b, X_pos=X_pos, Phi_neg=Phi_neg, C=C)


bound.hints(
    "Once the negatives have chosen their placements, this is the objective of an ordinary linear "
    "SVM with a squared hinge.",
    "Use exercise 4.8 on the negatives. Every image then has a P by K table of features and a "
    "label of +1 or -1, and the two groups are treated alike.",
    "Start the value at the sum of the squared weights, and the gradient at twice the weights. "
    "For each image, compute its score and its hinge h, and add its terms to the value and to "
    "both derivatives.",
)
bound.mistake(
    "Your value uses the plain hinge. Here the hinge is squared.", {"C * h @ h": "C * h.sum()"}
)
bound.mistake("Your gradient leaves out the penalty on w.", {"2 * w - 2 * C": "-2 * C"})
bound.mistake(
    "Images that are beyond the margin still add to your loss. The hinge stops at 0.",
    {"np.maximum(0, ": "("},
)
bound.mistake(
    "Your negatives take their worst placement. Like the positives, they take the one of the "
    "highest score.",
    {"(Phi_neg, w)]": "(Phi_neg, -w)]"},
)
bound.mistake("Your scores leave out b.", {"2)) + b))": "2))))"})


@bound.also_correct
def _() -> None:
    def latent_bound(w: Any, b: float, X_pos: Any, Phi_neg: Any, C: float) -> Any:
        value, grad_w, grad_b = np.sum(w * w), 2 * w, 0.0
        negatives = [
            np.array([parts[p][np.argmax(parts[p] @ w[p])] for p in range(len(w))])
            for parts in Phi_neg
        ]
        for y, group in ((1, X_pos), (-1, negatives)):
            for X in group:
                if (h := 1 - y * (b + np.sum(w * X))) > 0:
                    value += C * h * h
                    grad_w -= 2 * C * y * h * X
                    grad_b -= 2 * C * y * h
        return value, grad_w, grad_b
