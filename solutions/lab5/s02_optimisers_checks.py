"""Checks of exercises 5.2 to 5.4."""

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case

batches = Exercise("minibatches", "5.2", "minibatches", points=1, barred=["sklearn"])


def is_an_epoch(got: list, expected: list, N: int, size: int, rng: object) -> str | None:
    lengths, wanted = [len(batch) for batch in got], [len(batch) for batch in expected]
    if lengths != wanted:
        return f"your batches have the lengths {lengths}, expected {wanted}"
    if np.concatenate(got).dtype.kind not in "iu":
        return "your indices are not integers"
    if sorted(np.concatenate(got)) != list(range(N)):
        return f"your batches do not hold each index from 0 to {N - 1} exactly once"
    if N >= 60 and size < N and sum(np.ptp(batch) < size for batch in got) > len(got) / 2:
        return "your batches hold neighbouring indices, expected a shuffle of all the samples"
    return None


@batches.cases("minibatches", "batches", Holds(is_an_epoch, any_length=True))
def _(rng: np.random.Generator) -> Cases:
    for when, N, size in (
        ("the last batch is smaller", 60 + rng.integers(2, 9), 10),
        ("the size divides N", 12 * rng.integers(5, 9), 12),
        ("one sample is left over", 15 * rng.integers(4, 7) + 1, 15),
        ("the size exceeds N", rng.integers(20, 30), 32),
    ):
        yield case(when, N=int(N), size=size, rng=np.random.default_rng(rng.integers(2**32)))


def drops_the_rest(got: list, expected: list, N: int, size: int, rng: object) -> bool:
    return [len(batch) for batch in got] == [size] * (N // size)


def has_an_empty_batch(got: list, *_: object) -> bool:
    return len(got[-1]) == 0


def is_split_evenly(got: list, expected: list, N: int, size: int, rng: object) -> bool:
    lengths = [len(batch) for batch in got]
    return sum(lengths) == N and np.ptp(lengths) <= 1 and lengths != list(map(len, expected))


def repeats_samples(got: list, *_: object) -> bool:
    return len(np.unique(np.concatenate(got))) < len(np.concatenate(got))


def is_not_mixed(got: list, expected: list, N: int, size: int, rng: object) -> bool:
    return sum(map(len, got)) == N and all(np.ptp(batch) == len(batch) - 1 for batch in got)


batches.hints(
    "Shuffle once, and then cut. That way no sample can be drawn twice or left out.",
    "The generator has a method that returns the numbers below N in a random order.",
    "Walk through the shuffled indices in steps of the batch size, and take one slice at each "
    "step. A slice that runs past the end simply comes out shorter.",
)
batches.mistake(
    "You drop the samples that are left over. They make a last, smaller batch.",
    {"range(0, N, size)": "range(0, N - size + 1, size)"},
    spot=drops_the_rest,
)
batches.mistake(
    "Your last batch is empty when the size divides N. The mean loss of no samples is NaN.",
    {"range(0, N, size)": "range(0, N + 1, size)"},
    spot=has_an_empty_batch,
)
batches.mistake(
    "You share the samples out evenly, as np.array_split does. Every batch but the last must have "
    "exactly `size` of them.",
    {"order[start : start + size]": "np.array_split(order, -(-N // size))[start // size]"},
    spot=is_split_evenly,
)
batches.mistake(
    "You draw some samples twice, and miss others. Shuffle all the indices once, and then cut.",
    {"rng.permutation(N)": "rng.integers(N, size=N)"},
    spot=repeats_samples,
)
batches.mistake(
    "Each of your batches is a run of consecutive samples. Shuffle the indices before you cut.",
    {"rng.permutation(N)": "np.arange(N)"},
    spot=is_not_mixed,
)


@batches.also_correct
def _() -> None:
    def minibatches(N: int, size: int, rng: np.random.Generator) -> list:
        waiting, found = list(range(N)), [[]]  # type: list, list
        rng.shuffle(waiting)
        while waiting:
            if len(found[-1]) == size:
                found.append([])
            found[-1].append(waiting.pop())
        return found


momentum = Exercise("momentum", "5.3", "a step with momentum", points=1)


@momentum.cases("momentum_step", returns=("w", "v"))
def _(rng: np.random.Generator) -> Cases:
    w, g, v = rng.normal(size=(3, 4))
    yield case("the velocity is not zero", w=w, g=g, v=v, rate=0.1, beta=0.9)
    yield case("this is the first step", w=w, g=g, v=np.zeros(4), rate=0.3, beta=0.8)
    w, g, v = rng.normal(size=(3, 2, 3))
    yield case("the parameters are a matrix", w=w, g=g, v=v, rate=0.05, beta=0.6)


momentum.hints(
    "There are two updates, and their order matters: first the velocity, then the parameters.",
    "The new velocity is the old one, shrunk by β, plus the whole gradient. The rate has no part "
    "in it.",
    "Compute the new velocity as a new array. Subtract the rate times that new velocity from the "
    "parameters, again into a new array. Return the parameters first.",
)
momentum.mistake(
    "You move w with the old velocity. Update the velocity first, and step with the new one.",
    {"v = beta * v + g": "old, v = v, beta * v + g", "w - rate * v": "w - rate * old"},
)
momentum.mistake(
    "You multiply the gradient by 1 - β, as Adam does. Here the velocity gains the whole gradient.",
    {"v + g": "v + (1 - beta) * g"},
)
momentum.mistake(
    "Your velocity includes the rate, as in some books. Here the rate enters only the step of w.",
    {"v + g": "v - rate * g", "w - rate * v": "w + v"},
)
momentum.mistake(
    "You step along the gradient. Step along the velocity, or the momentum has no effect.",
    {"w - rate * v": "w - rate * g"},
)


@momentum.also_correct
def _() -> None:
    def momentum_step(
        w: np.ndarray, g: np.ndarray, v: np.ndarray, rate: float, beta: float
    ) -> tuple:
        w, v = w.copy(), v.copy()
        for at in np.ndindex(w.shape):
            v[at] = g[at] + beta * v[at]
            w[at] -= rate * v[at]
        return w, v


adam = Exercise("adam", "5.4", "a step of Adam", points=2)


@adam.cases("adam_step", returns=("w", "m", "v"))
def _(rng: np.random.Generator) -> Cases:
    w, g, m = rng.normal(size=(3, 2, 3))
    v, zero = rng.uniform(0.01, 0.1, (2, 3)), np.zeros((2, 3))
    yield case("this is a later step", w=w, g=g, m=m, v=v, t=int(rng.integers(3, 9)), rate=0.1)
    yield case("this is the first step", w=w, g=g, m=zero, v=zero, t=1, rate=0.3)
    yield case("the gradient is tiny", w=w, g=1e-8 * g, m=zero, v=zero, t=1, rate=0.5)
    yield case("the gradient is zero", w=w[0], g=zero[0], m=zero[0], v=zero[0], t=2, rate=0.1)


adam.hints(
    "Follow the formulas in the order of the lesson. Every operation is entry by entry.",
    "Give the corrected means names of their own. They serve only for this step of w, and the "
    "uncorrected ones are what you return.",
    "Update m with the gradient and v with its square. Divide each by one minus its decay to the "
    "power t. Add the tiny constant after you take the square root.",
)
adam.mistake(
    "You leave out the bias correction, so the early steps have the wrong length.",
    {"m / (1 - 0.9**t), v / (1 - 0.999**t)": "m, v"},
)
adam.mistake(
    "Your w is right, but you return the corrected means. The next step needs the plain ones.",
    {"1e-8), m, v": "1e-8), m_hat, v_hat"},
)
adam.mistake(
    "Your 10⁻⁸ is under the square root, where it counts as 10⁻⁴. Add it after the root.",
    {"np.sqrt(v_hat) + 1e-8": "np.sqrt(v_hat + 1e-8)"},
)
adam.mistake(
    "You divide by the mean square itself. Divide by its root, which has the gradient's unit.",
    {"np.sqrt(v_hat)": "v_hat"},
)
adam.mistake(
    "You add 1 to t. It already counts from 1.",
    {"0.9**t": "0.9 ** (t + 1)", "0.999**t": "0.999 ** (t + 1)"},
)
adam.mistake(
    "Your correction is the same at every step. The decays are raised to the power t.",
    {"0.9**t": "0.9", "0.999**t": "0.999"},
)


@adam.also_correct
def _() -> None:
    def adam_step(
        w: np.ndarray, g: np.ndarray, m: np.ndarray, v: np.ndarray, t: int, rate: float
    ) -> tuple:
        w, m, v = w.copy(), m.copy(), v.copy()
        for at in np.ndindex(w.shape):
            m[at] += (1 - 0.9) * (g[at] - m[at])
            v[at] += (1 - 0.999) * (g[at] * g[at] - v[at])
            size = (v[at] / (1 - 0.999**t)) ** 0.5
            w[at] -= rate / (1 - 0.9**t) * m[at] / (size + 1e-8)
        return w, m, v
