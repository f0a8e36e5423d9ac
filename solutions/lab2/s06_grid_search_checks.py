"""Checks of exercise 2.11."""

from typing import Any

import numpy as np

from autograder.authoring import Case, Cases, Exercise, Holds, case, reference

from .close_calls import scores_and_doubt

Found = tuple[np.ndarray, float, float]

search = Exercise(
    "grid_search", "2.11", "grid search", points=3, barred=["sklearn.model_selection"]
)
search.hints(
    "Start with one C, one width and one fold: train on the other samples, and count the errors on "
    "the fold. The rest of the exercise is three loops around that.",
    "Training needs the block of the Gram matrix between the training samples and themselves, for "
    "the dual weights and for the intercept. Predicting needs the block whose rows are held out "
    "and whose columns are the training samples.",
    "Make a table of zeros with a row for each C and a column for each width. For each width, "
    "compute the Gram matrix. For each fold, cut its two blocks. For each C, train, score, and add "
    "the number of wrong signs to the table. Divide by the number of samples, find the lowest "
    "entry, and return the table with that entry's C and width.",
)


def finds_a_best_pair(
    got: Found, expected: Found, X: Any, y: Any, Cs: np.ndarray, sigmas: np.ndarray, folds: Any
) -> str | None:
    (errors, C, sigma), wanted = got, expected[0]
    for i, j in np.argwhere(~np.isclose(errors, wanted)):
        return (
            f"for C = {Cs[i]:g} and σ = {sigmas[j]:g} your error is {errors[i, j]:.4g}, "
            f"expected {wanted[i, j]:.4g}"
        )
    chosen = wanted[np.isclose(Cs, C)][:, np.isclose(sigmas, sigma)]
    if not chosen.size:
        return f"your errors are right, but C = {C:g} and σ = {sigma:g} is not a pair of the grid"
    if chosen.item() > wanted.min():
        return f"your pair has the error {chosen.item():.4g}, but the lowest is {wanted.min():.4g}"
    return None


def held_out_scores(
    X: np.ndarray, y: np.ndarray, C: float, sigma: float, folds: list
) -> np.ndarray:
    """Each sample's score when it is held out, or 0 where another solver might flip its sign."""
    G, scores = reference("lab2").rbf_kernel(X, X, sigma), np.empty(len(y))
    for held in folds:
        rest = np.delete(np.arange(len(y)), held)
        found, doubt = scores_and_doubt(G[np.ix_(rest, rest)], y[rest], G[np.ix_(held, rest)], C)
        scores[held] = found * (np.abs(found) > doubt + 0.003)
    return scores


@search.cases("grid_search", returns=("errors", "C", "sigma"), rule=Holds(finds_a_best_pair))
def _(rng: np.random.Generator) -> Cases:
    def problem(when: str, sizes: list[int], Cs: list[float], sigmas: list[float]) -> Case:
        while True:
            X = rng.normal(size=(sum(sizes), 2))
            radii = np.linalg.norm(X, axis=1) + rng.normal(0, 0.25, len(X))
            y = np.where(radii < np.quantile(radii, 0.45), 1, -1)
            folds = np.split(rng.permutation(len(y)), np.cumsum(sizes)[:-1])
            if any(len(set(np.delete(y, held))) < 2 for held in folds):
                continue
            scores = np.array([[held_out_scores(X, y, C, s, folds) for s in sigmas] for C in Cs])
            errors = np.mean(scores * y < 0, axis=2)
            if scores.all() and errors[0, 0] > errors.min() > 0:
                return case(when, X=X, y=y, Cs=np.array(Cs), sigmas=np.array(sigmas), folds=folds)

    yield problem("there are more values of σ than of C", [12, 12, 12], [0.7, 20], [4, 0.6, 1.5])
    yield problem("the grid is square", [16, 16], [0.5, 6], [2.5, 0.8])
    yield problem("the folds have different sizes", [5, 17, 9], [0.3, 1.5, 40], [1.2])


def only_the_pair_is_wrong(got: Found, expected: Found, *inputs: Any) -> bool:
    return bool(np.allclose(got[0], expected[0]))


def picks_the_worst(got: Found, expected: Found, *inputs: Any) -> bool:
    chosen = got[0][inputs[2] == got[1]][:, inputs[3] == got[2]]
    return only_the_pair_is_wrong(got, expected) and chosen.item() == got[0].max()


def gives_indices(got: Found, expected: Found, *inputs: Any) -> bool:
    whole = got[1] % 1 == 0 and got[2] % 1 == 0
    return only_the_pair_is_wrong(got, expected) and whole and got[1] not in inputs[2]


def gives_accuracy(got: Found, expected: Found, *inputs: Any) -> bool:
    return bool(np.allclose(got[0], 1 - expected[0]))


def gives_counts(got: Found, expected: Found, *inputs: Any) -> bool:
    return bool(np.allclose(got[0], len(inputs[1]) * expected[0]))


COUNT = "np.sum(np.where(scores >= 0, 1, -1) != y[held])"
search.mistake(
    "The held-out samples are among those that you train on, so these are training errors.",
    {"np.setdiff1d(np.arange(len(y)), held)": "np.arange(len(y))"},
)
search.mistake(
    "You train on one fold and test on the others. It should be the other way round.",
    {"held)\n": "held)\n            train, held = held, train\n"},
)
search.mistake(
    "Your table is transposed. It has one row for each C, and one column for each σ.",
    {"errors / len(y),": "errors.T / len(y),"},
)
search.mistake(
    "A block of the kernel matrix has the wrong shape. Cut the columns as well as the rows: in "
    "both blocks they are the training samples.",
    {"G[np.ix_(train, train)]": "G[train]"},
)
search.mistake(
    "Only the last fold counts in your errors. Add up over the folds.", {"j] +=": "j] ="}
)
search.mistake(
    "You average the folds' error rates. With unequal folds, count the errors and divide by N "
    "once.",
    {COUNT: f"{COUNT} / len(held) / len(folds) * len(y)"},
)
search.mistake(
    "You halve C before `solve_dual`. It takes the course's C, and does the halving itself.",
    {"enumerate(Cs)": "enumerate(Cs / 2)"},
)
search.mistake(
    "You compare the scores themselves with the labels, so everything is an error. Take signs.",
    {"np.where(scores >= 0, 1, -1)": "scores"},
)
search.mistake(
    "Your table holds the share that is right. It should hold the share that is wrong.",
    {"!= y[held]": "== y[held]"},
    spot=gives_accuracy,
)
search.mistake(
    "Your table holds numbers of errors. It should hold their share of the N samples.",
    {"errors / len(y),": "errors,"},
    spot=gives_counts,
)
search.mistake(
    "Your table is right, but you choose the pair with the highest error.",
    {"errors.argmin()": "errors.argmax()"},
    spot=picks_the_worst,
)
search.mistake(
    "You return the best pair's row and column. Return the values of C and σ that they stand for.",
    {"Cs[i], sigmas[j]": "i, j"},
    spot=gives_indices,
)
search.mistake(
    "You halve C for `solve_dual`, but not for `dual_bias`. Both take the course's C as it is.",
    {"y[train], C)": "y[train], C / 2)"},
)
search.mistake(
    "You compare True and False with the labels, so class -1 is never right. Predict -1 or +1.",
    {"np.where(scores >= 0, 1, -1)": "(scores >= 0)"},
)


@search.also_correct
def _() -> None:
    from mvalib.svm import kernel_svm

    def grid_search(X: Any, y: Any, Cs: Any, sigmas: Any, folds: Any) -> tuple:
        def error(C: float, sigma: float) -> float:
            G, predicted = np.exp(-(((X[:, None] - X) / sigma) ** 2).sum(2) / 2), 0.0 * y
            for held in folds:
                rest = ~np.isin(np.arange(len(y)), held)
                alpha, b = kernel_svm(G[rest][:, rest], y[rest], C)
                predicted[held] = np.sign(G[held][:, rest] @ (alpha * y[rest]) + b)
            return 1 - np.mean(predicted == y)

        errors = np.array([[error(C, sigma) for sigma in sigmas] for C in Cs])
        i, j = np.argwhere(errors == errors.min())[-1]
        return errors, Cs[i], sigmas[j]


@search.also_correct
def _() -> None:
    def grid_search(X: Any, y: Any, Cs: Any, sigmas: Any, folds: Any) -> tuple:
        from sklearn.svm import SVC

        table = {}
        for C in Cs:
            for sigma in sigmas:
                predicted = np.zeros(len(y))
                for k, held in enumerate(folds):
                    rest = np.concatenate(folds[:k] + folds[k + 1 :])
                    machine = SVC(C=C / 2, gamma=0.5 / sigma**2, tol=1e-4).fit(X[rest], y[rest])
                    predicted[held] = machine.predict(X[held])
                table[C, sigma] = np.mean(predicted != y)
        best = min(reversed(table), key=lambda pair: table[pair])
        return np.reshape(list(table.values()), (len(Cs), -1)), *best
