"""Checks of exercises 4.10 and 4.11."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case

from .s02_hidden_markov_checks import path_score

augmented = Exercise("loss_augmented", "4.10", "loss-augmented inference", points=2)


def is_worst_rival(got: Any, expected: Any, X: Any, y: Any, W: Any, A: Any) -> str | None:
    rival, hinge = got
    if rival.dtype.kind not in "iu" or not np.isin(rival, range(len(W))).all():
        return f"your rival must hold integers from 0 to {len(W) - 1}, with an integer dtype"
    mine, best = (
        path_score(path, np.zeros(len(W)), A, X @ W.T) + np.sum(path != y)
        for path in (rival, expected[0])
    )
    if not np.isclose(mine, best):
        return f"the score plus the loss of your rival is {mine:.6g}, and the highest is {best:.6g}"
    if not np.isclose(hinge, expected[1]):
        return f"your rival is right, but your H is {hinge:.6g}, expected {expected[1]:.6g}"
    return None


@augmented.cases("loss_augmented_path", returns=("rival", "H"), rule=Holds(is_worst_rival))
def _(rng: np.random.Generator) -> Cases:
    for when, steps, scale in (
        ("the weights are small", 9, 0.2),
        ("the weights are large", 14, 1.0),
        ("there is one position", 1, 0.5),
        ("all the weights are zero", 4, 0.0),
    ):
        X, y = rng.normal(size=(steps, 4)), rng.integers(0, 3, steps)
        yield case(when, X=X, y=y, W=rng.normal(0, scale, (3, 4)), A=rng.normal(0, scale, (3, 3)))
    y = rng.permutation(3)
    yield case(
        "the truth wins by a wide margin",
        X=np.eye(3)[y],
        y=y,
        W=20 * np.eye(3),
        A=rng.normal(size=(3, 3)),
    )


augmented.hints(
    "You need no new search. Change the table of scores, and give it to your Viterbi.",
    "The T by S table of scores has, at position t and letter s, the product of the features at t "
    "with row s of W. The loss adds 1 to every entry but the true letter's.",
    "Build the table, and add the loss to a copy. Run Viterbi on the copy with start scores of "
    "zero. From the score that it returns, subtract the score of the truth, which is its T "
    "entries of the table plus its T - 1 transitions.",
)
augmented.mistake(
    "You find the best-scoring labelling. The Hamming loss must be added before the search.",
    {"scores + wrong": "scores"},
)
augmented.mistake(
    "You add 1 to the true letters. The loss counts the wrong ones.",
    {"!= y[:, None]": "== y[:, None]"},
)
augmented.mistake(
    "You subtract the loss. The rival must be both high-scoring and wrong, so add it.",
    {"scores + wrong": "scores - wrong"},
)
augmented.mistake(
    "Your score of the truth leaves out its transitions.", {" + A[y[:-1], y[1:]].sum()": ""}
)
augmented.mistake(
    "Your H is the maximum itself. Subtract the score of the truth.", {"best - true_score": "best"}
)


@augmented.also_correct
def _() -> None:
    def loss_augmented_path(X: Any, y: Any, W: Any, A: Any) -> Any:
        S = len(W)
        best, truth = [(W[s] @ X[0] + (s != y[0]), [s]) for s in range(S)], W[y[0]] @ X[0]
        for t in range(1, len(X)):
            truth += W[y[t]] @ X[t] + A[y[t - 1], y[t]]
            best = [
                max(
                    (F + A[path[-1], s] + W[s] @ X[t] + (s != y[t]), [*path, s]) for F, path in best
                )
                for s in range(S)
            ]
        return max(best)[1], max(best)[0] - truth


step = Exercise("structured_step", "4.11", "one step of training", points=2)


@step.cases("structured_step", returns=("W", "A"))
def _(rng: np.random.Generator) -> Cases:
    for when, y, rival, lam in (
        ("no letter is repeated", [0, 2, 1], [1, 0, 3], 0.3),
        ("letters and pairs are repeated", [1, 2, 1, 2, 1, 0], [3, 3, 3, 2, 0, 1], 0.1),
        ("the rival is the truth", [2, 0, 1], [2, 0, 1], 0.5),
        ("λ is 0", [0, 1], [2, 1], 0.0),
        ("there is one position", [3], [1], 0.2),
    ):
        X, W, A = (rng.normal(size=shape) for shape in ((len(y), 3), (4, 3), (4, 4)))
        yield case(
            when,
            X=X,
            y=np.array(y),
            rival=np.array(rival),
            W=W,
            A=A,
            lam=lam,
            eta=rng.uniform(0.1, 0.4),
        )


step.hints(
    "Shrink both arrays first, which also makes the copies that you need. Then move toward the "
    "truth and away from the rival.",
    "Each position touches two rows of W: that of its true letter, and that of the rival's. Each "
    "pair of neighbouring positions touches two entries of A.",
    "For each position, add η times its features to the true letter's row, and subtract the same "
    "from the rival's row. For each position after the first, add η to the entry of the true pair "
    "of letters, and subtract η from that of the rival's pair.",
)
step.mistake(
    "Your weights shrink half as much as they should. The derivative of λθ² is 2λθ.",
    {"1 - 2 * eta": "1 - eta"},
)
step.mistake("You shrink W but not A. Both are in the penalty.", {"shrink * A": "A.copy()"})
step.mistake(
    "Your templates move toward the rival and away from the truth. A step goes against the "
    "subgradient.",
    {"W[y[t]] +=": "W[y[t]] -=", "W[rival[t]] -=": "W[rival[t]] +="},
)
step.mistake(
    "A letter that occurs twice is counted once. Indexing with an array and += adds only once to "
    "a repeated row.",
    {"t in range(len(X))": "t in [np.arange(len(X))]"},
)
step.mistake(
    "You count a transition from the last letter to the first. At t = 0, the index t - 1 wraps "
    "around.",
    {"range(1, len(X))": "range(len(X))"},
)
step.mistake(
    "You shrink after the step, which also shrinks the step. Shrink the old weights only.",
    {
        "shrink * W, shrink * A": "W.copy(), A.copy()",
        "return W, A": "return shrink * W, shrink * A",
    },
)


@step.also_correct
def _() -> None:
    def structured_step(X: Any, y: Any, rival: Any, W: Any, A: Any, lam: float, eta: float) -> Any:
        grad_W, grad_A = 2 * lam * W, 2 * lam * A
        for sign, labels in ((-1, y), (1, rival)):
            for x, s in zip(X, labels, strict=True):
                grad_W[s] += sign * x
            for i, j in zip(labels, labels[1:], strict=False):
                grad_A[i, j] += sign
        return W - eta * grad_W, A - eta * grad_A
