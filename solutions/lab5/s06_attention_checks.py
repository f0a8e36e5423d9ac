"""Checks of exercises 5.14 and 5.15."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from autograder.authoring import Cases, Exercise, case

if TYPE_CHECKING:
    from .s06_attention import attention


def token_sets(rng: np.random.Generator) -> Iterator[tuple[str, dict[str, np.ndarray]]]:
    for when, M, T, d, F in (
        ("there are as many queries as keys", 4, 4, 3, 2),
        ("all the sizes differ", 2, 5, 4, 3),
        ("there is one query", 1, 3, 2, 4),
    ):
        shapes = {"Q": (M, d), "K": (T, d), "V": (T, F)}
        yield when, {name: rng.normal(size=shape) for name, shape in shapes.items()}


attend = Exercise("attention", "5.14", "scaled dot-product attention", points=2)


@attend.cases("attention", returns=("Y", "A"))
def _(rng: np.random.Generator) -> Cases:
    for when, inputs in token_sets(rng):
        yield case(when, **inputs)
    Q, K = 40 + rng.normal(size=(2, 2)), 40 + 0.02 * rng.normal(size=(3, 2))
    yield case("the matches are in the thousands", Q=Q, K=K, V=rng.normal(size=(3, 2)))


attend.hints(
    "One matrix product holds the dot product of every query with every key: a row for each "
    "query, and a column for each key.",
    "The length of a key is the number of columns of K. Each query's weights must add up to 1, "
    "and your softmax from section 1 already works along rows.",
    "Multiply Q by the transpose of K, and divide by the root of a key's length. Take the softmax "
    "to get the weights, and multiply them by V. Return the outputs first, and then the weights.",
)
attend.mistake("You do not divide the matches by √d.", {" / np.sqrt(K.shape[1])": ""})
attend.mistake("You divide the matches by d. Divide by its root.", {"np.sqrt(K.": "(K."})
attend.mistake(
    "You divide by the root of the number of keys. d is the length of one key.",
    {"K.shape[1]": "len(K)"},
)
attend.mistake(
    "Your softmax runs over the queries. Each query's weights, one row of A, should add up to 1.",
    {"Q @ K.T / np.sqrt(K.shape[1]))": "K @ Q.T / np.sqrt(K.shape[1])).T"},
)


@attend.also_correct
def _() -> None:
    def attention(Q: np.ndarray, K: np.ndarray, V: np.ndarray) -> tuple:
        Y, A = np.zeros((len(Q), V.shape[1])), np.zeros((len(Q), len(K)))
        for i, query in enumerate(Q):
            matches = np.array([np.dot(query, key) / len(key) ** 0.5 for key in K])
            A[i] = np.exp(matches - np.logaddexp.reduce(matches))
            for j, value in enumerate(V):
                Y[i] += A[i, j] * value
        return Y, A


back = Exercise("attention_backward", "5.15", "attention, backward", points=2, further=True)


@back.cases("attention_backward", returns=("dQ", "dK", "dV"))
def _(rng: np.random.Generator) -> Cases:
    for when, inputs in token_sets(rng):
        yield case(when, **inputs, dY=rng.normal(size=(len(inputs["Q"]), inputs["V"].shape[1])))


back.hints(
    "Undo the forward steps from last to first: the product with V, the softmax, the division, "
    "and the product of queries and keys.",
    "The last product is a linear layer with the input A and the weights V, which gives dA and dV. "
    "The lesson's formula turns dA into dS, with one weighted mean for each row.",
    "Divide dS by √d. Each query's gradient is then a weighted sum of the keys, along its row of "
    "that matrix. Each key's gradient is a weighted sum of the queries, along its column.",
)
back.mistake(
    "dV is right, but dQ and dK are √d times too large: the division has a gradient too.",
    {"dS / np.sqrt(K.shape[1])": "dS"},
)
back.mistake(
    "dQ and dK treat the softmax entry by entry, like a sigmoid. Each score changes its whole row.",
    {"(dA - (A * dA).sum(axis=1, keepdims=True))": "(1 - A) * dA"},
)
back.mistake(
    "dQ and dK are wrong because the sum in dS runs down the columns. It runs along each row.",
    {"axis=1": "axis=0"},
)
back.mistake(
    "dK lacks a transpose. A key's matches are a column of S.", {"dproducts.T": "dproducts"}
)
back.mistake("dV lacks a transpose. A value's weights are a column of A.", {"A.T @": "A @"})


@back.also_correct
def _() -> None:
    def attention_backward(Q: np.ndarray, K: np.ndarray, V: np.ndarray, dY: np.ndarray) -> tuple:
        Y, A = attention(Q, K, V)
        dQ, dK, dV = np.zeros(Q.shape), np.zeros(K.shape), np.zeros(V.shape)
        for i, j in np.ndindex(A.shape):
            slope = A[i, j] * np.dot(dY[i], V[j] - Y[i]) / Q.shape[1] ** 0.5
            dQ[i] += slope * K[j]
            dK[j] += slope * Q[i]
            dV[j] += A[i, j] * dY[i]
        return dQ, dK, dV
