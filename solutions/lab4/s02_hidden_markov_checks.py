"""Checks of exercises 4.3 to 4.5."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case, reference

ENGINES = ["mvalib.structured"]


def distributions(rng: np.random.Generator, *shape: int) -> np.ndarray:
    table = rng.uniform(0.2, 1, shape) ** 2
    return table / table.sum(axis=-1, keepdims=True)


def chain(rng: np.random.Generator, steps: int, states: int, level: float = 0) -> dict[str, Any]:
    return {
        "log_start": np.log(distributions(rng, states)),
        "log_A": np.log(distributions(rng, states, states)),
        "log_e": level - rng.uniform(0, 3, (steps, states)),
    }


def one_way(rng: np.random.Generator) -> dict[str, Any]:
    """A chain that may not move to the state just below its own."""
    found = chain(rng, 6, 3)
    found["log_A"][[1, 2, 0], [0, 1, 2]] = -np.inf
    found["log_A"] -= np.logaddexp.reduce(found["log_A"], axis=1, keepdims=True)
    return found


messages = Exercise("forward_backward", "4.3", "forward-backward, in logarithms", points=3)


@messages.cases("forward_backward", returns=("log_alpha", "log_beta"))
def _(rng: np.random.Generator) -> Cases:
    yield case("the chain is short", **chain(rng, 4, 3))
    yield case("there are as many steps as states", **chain(rng, 2, 2))
    yield case("there is one step", **chain(rng, 1, 3))
    yield case("some transitions are impossible", **one_way(rng))
    yield case("the probabilities are too small for a float", **chain(rng, 30, 2, level=-40))


@messages.cases("state_posteriors", returns=("gamma", "log_likelihood"))
def _(rng: np.random.Generator) -> Cases:
    for when, inputs in (
        ("the chain is short", chain(rng, 4, 3)),
        ("there is one step", chain(rng, 1, 2)),
        ("the probabilities are too small for a float", chain(rng, 30, 2, level=-40)),
    ):
        log_alpha, log_beta = reference("lab4").forward_backward(**inputs)
        yield case(when, log_alpha=log_alpha, log_beta=log_beta)


messages.hints(
    "Write the two recursions with every product turned into a sum, and every sum into a "
    "log-sum-exp. The logarithm of the last backward message is 0.",
    "For one forward step, make an S by S table whose entry (i, j) is the previous message at i "
    "plus the transition from i to j. Reduce it over i. The backward step reduces over j, and "
    "uses the emission of the next step.",
    "Fill row 0 of the forward table, and loop upward. Leave the last row of the backward table "
    "at 0, and loop downward. The log-likelihood is the log-sum-exp of the last forward row. "
    "Subtract it from the sum of the two tables before you take the exponential.",
)
messages.mistake(
    "Your forward pass uses the transitions backwards. Entry (i, j) is the move from i to j, and "
    "the sum is over i.",
    {"[:, None] + log_A, axis=0": "[:, None] + log_A.T, axis=0"},
)
messages.mistake(
    "Your backward pass uses the transitions backwards. Entry (i, j) is the move from i to j, and "
    "the sum is over j.",
    {"reduce(log_A + log_e": "reduce(log_A.T + log_e"},
)
messages.mistake(
    "Your backward message at step t uses the emission of step t. It covers only the symbols "
    "after t.",
    {"log_e[t + 1]": "log_e[t]"},
)
messages.mistake(
    "Your first forward message leaves out the first emission.",
    {"log_start + log_e[0]": "log_start"},
)
messages.mistake(
    "Your last backward message has the logarithm 1. The message itself is 1, so what is its "
    "logarithm?",
    {"np.zeros(log_e.shape)\n": "np.ones(log_e.shape)\n"},
)
messages.mistake(
    "You take the exponential of a whole message, which underflows to 0 on a long chain. Use "
    "log-sum-exp.",
    {"logaddexp.reduce(log_alpha[t": "log(np.exp(log_alpha[t", ", axis=0)": ").sum(axis=0))"},
)
messages.mistake(
    "Your gamma is still a logarithm. Return plain probabilities.",
    {"np.exp(log_alpha + log_beta - log_likelihood)": "log_alpha + log_beta - log_likelihood"},
)
messages.mistake(
    "Your likelihood adds the logarithms of the last forward message, which multiplies its "
    "entries. They should be added: use log-sum-exp.",
    {"np.logaddexp.reduce(log_alpha[-1])": "np.sum(log_alpha[-1])"},
)


@messages.also_correct
def _() -> None:
    import math

    def log_sum(terms: Any) -> float:
        top = max(terms)
        return top + math.log(sum(math.exp(term - top) for term in terms))

    def forward_backward(log_start: Any, log_A: Any, log_e: Any) -> Any:
        T, S = log_e.shape
        a, b = np.zeros((T, S)), np.zeros((T, S))
        a[0] = log_start + log_e[0]
        for t in range(1, T):
            for j in range(S):
                a[t, j] = log_e[t, j] + log_sum([a[t - 1, i] + log_A[i, j] for i in range(S)])
                terms = [log_A[j, k] + log_e[T - t, k] + b[T - t, k] for k in range(S)]
                b[T - t - 1, j] = log_sum(terms)
        return a, b

    def state_posteriors(log_alpha: Any, log_beta: Any) -> Any:
        both = log_alpha + log_beta
        return np.array([np.exp(row - log_sum(row)) for row in both]), log_sum(both[0])


best_path = Exercise("viterbi_path", "4.4", "Viterbi", points=3, barred=ENGINES)


def path_score(path: Any, log_start: Any, log_A: Any, log_e: Any) -> float:
    moves = sum(log_A[i, j] for i, j in zip(path, path[1:], strict=False))
    return log_start[path[0]] + moves + sum(log_e[t, j] for t, j in enumerate(path))


def is_best_path(got: Any, expected: Any, log_start: Any, log_A: Any, log_e: Any) -> str | None:
    path, score = got
    if not np.isclose(score, expected[1]):
        return f"your score is {score:.6g}, expected {expected[1]:.6g}"
    if path.dtype.kind not in "iu" or not np.isin(path, range(len(log_A))).all():
        return f"your path must hold integers from 0 to {len(log_A) - 1}, with an integer dtype"
    if not np.isclose(reached := path_score(path, log_start, log_A, log_e), score):
        return f"your score is right, but your path {path.tolist()} scores {reached:.6g}"
    return None


@best_path.cases("viterbi_path", returns=("path", "score"), rule=Holds(is_best_path))
def _(rng: np.random.Generator) -> Cases:
    for steps, states in ((5, 3), (12, 4), (40, 5)):
        yield case("the scores are log-probabilities", **chain(rng, steps, states))
    yield case("there is one step", **chain(rng, 1, 4))
    yield case("some transitions are impossible", **one_way(rng))
    log_A, log_e = rng.normal(0, 2, (4, 4)), rng.normal(size=(25, 4))
    yield case("the scores have both signs", log_start=rng.normal(size=4), log_A=log_A, log_e=log_e)
    flat = np.full((6, 2), rng.integers(1, 9), float)
    yield case("two paths tie", log_start=np.zeros(2), log_A=1 - np.eye(2), log_e=flat)


best_path.hints(
    "This is the forward pass with a maximum in place of log-sum-exp. You also have to remember "
    "where each maximum came from.",
    "At each step, make the S by S table of the previous score at i plus the transition from i to "
    "j. The maximum over i gives the new scores, and the position of that maximum gives the back "
    "pointers.",
    "Go forward, and store one row of pointers for each step after the first. Take the best last "
    "state. Then, from the last row of pointers to the first, look up the predecessor of the "
    "state that you hold. That lists the path from its end, so reverse it.",
)
best_path.mistake(
    "You use the transitions backwards. Entry (i, j) is the move from i to j.",
    {"delta[:, None] + log_A": "delta[:, None] + log_A.T"},
)
best_path.mistake(
    "Your path is in reverse order. Backtracking finds the last state first.",
    {"path[::-1]": "path"},
)
best_path.mistake("You leave out the start scores.", {"log_start + log_e[0]": "log_e[0]"})
best_path.mistake(
    "You read the rows of pointers from first to last. Backtracking starts with the last row.",
    {"reversed(pointers)": "pointers"},
)
best_path.mistake(
    "You take the best state of each step's own scores δ. That state need not lie on the best "
    "path: follow the back pointers from the end.",
    {"candidates.argmax(axis=0)": "np.full(len(delta), delta.argmax())"},
)


@best_path.also_correct
def _() -> None:
    def viterbi_path(log_start: Any, log_A: Any, log_e: Any) -> Any:
        T, S = log_e.shape
        delta, back = np.zeros((T, S)), np.zeros((T, S), int)
        delta[0] = log_start + log_e[0]
        for t in range(1, T):
            for j in range(S):
                top, back[t, j] = max((delta[t - 1, i] + log_A[i, j], i) for i in range(S))
                delta[t, j] = top + log_e[t, j]
        score, last = max((delta[-1, j], j) for j in range(S))
        path = [last]
        for t in range(T - 1, 0, -1):
            path.insert(0, back[t, path[0]])
        return path, score


welch = Exercise("baum_welch_step", "4.5", "one step of Baum-Welch", points=3)


@welch.cases("baum_welch_step", returns=("start", "A", "B"))
def _(rng: np.random.Generator) -> Cases:
    for when, states, kinds, symbols in (
        ("there are more symbols than states", 2, 3, rng.permutation(np.arange(8) % 3)),
        ("there are as many symbols as states", 3, 3, rng.permutation(np.arange(7) % 3)),
        ("the last symbol never occurs", 3, 4, rng.permutation(np.arange(6) % 3)),
        ("there are two steps", 2, 2, rng.permutation(2)),
        ("the likelihood is too small for a float", 2, 40, rng.integers(0, 40, 260)),
    ):
        start, A, B = (distributions(rng, *s) for s in ([states], [states] * 2, [states, kinds]))
        yield case(when, start=start, A=A, B=B, symbols=symbols)


welch.hints(
    "Exercise 4.3 gives you the messages, the posteriors and the likelihood. What remains is to "
    "add up expected counts and to normalise each row.",
    "Row t of the emission table is the logarithm of the column of B for the symbol at step t. "
    "For each pair of consecutive steps, the S by S table ξ takes the forward message along its "
    "rows, and the next emission and next backward message along its columns.",
    "Start two tables of zeros, shaped like A and B. For each step but the last, add ξ to the "
    "first. For each step, add the posterior to the column of the second that belongs to that "
    "step's symbol. Divide each row by its sum. The new start is the posterior at step 0.",
)
welch.mistake(
    "Your ξ leaves out the emission at step t + 1.", {"(log_e + log_beta)[1:": "log_beta[1:"}
)
welch.mistake(
    "Your ξ leaves out the transition probability itself.", {" + np.log(A) + future": " + future"}
)
welch.mistake(
    "The columns of your A sum to 1. It is each row that is a distribution.",
    {"moved.sum(axis=1,": "moved.sum(axis=0,"},
)
welch.mistake(
    "Your start is the mean posterior over all steps. It should be the posterior at step 0.",
    {"return gamma[0]": "return gamma.mean(axis=0)"},
)
welch.mistake(
    "You count transitions as if consecutive states were independent. The product of two "
    "posteriors is not ξ.",
    {"xi.sum(axis=0)": "gamma[:-1].T @ gamma[1:]"},
)
welch.mistake(
    "Your ξ underflows to 0 on a long chain. Subtract the log-likelihood before you take the "
    "exponential.",
    {"future - log_likelihood)": "future)"},
)


@welch.also_correct
def _() -> None:
    def baum_welch_step(start: Any, A: Any, B: Any, symbols: Any) -> Any:
        T, S = len(symbols), len(A)
        a, b = np.zeros((T, S)), np.ones((T, S))
        for t in range(T):
            a[t] = (a[t - 1] @ A if t else start) * B[:, symbols[t]]
            a[t] /= a[t].sum()
        moved, emitted = np.zeros(A.shape), np.zeros(B.shape)
        for t in range(T - 2, -1, -1):
            xi = np.zeros((S, S))
            for i, j in np.ndindex(S, S):
                xi[i, j] = A[i, j] * B[j, symbols[t + 1]] * b[t + 1, j]
            b[t] = xi.sum(axis=1) / xi.sum()
            xi *= a[t][:, None]
            moved += xi / xi.sum()
        for t in range(T):
            emitted[:, symbols[t]] += a[t] * b[t] / (a[t] @ b[t])
        new_A, new_B = (np.array([row / sum(row) for row in m]) for m in (moved, emitted))
        return a[0] * b[0] / (a[0] @ b[0]), new_A, new_B
