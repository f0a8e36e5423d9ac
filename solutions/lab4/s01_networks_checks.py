"""Checks of exercises 4.1 and 4.2."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case


def network(rng: np.random.Generator, states: list[int], parents: list[list[int]]) -> list:
    factors = []
    for v, own in enumerate(parents):
        table = rng.uniform(0.1, 1, [k if u in (v, *own) else 1 for u, k in enumerate(states)])
        factors.append(table**2 / (table**2).sum(axis=v, keepdims=True))
    return factors


joint = Exercise("joint_table", "4.1", "the joint from its factors", points=2)


@joint.cases("as_factor", returns="factor")
def _(rng: np.random.Generator) -> Cases:
    for when, shape, variables, n in (
        ("the variables are in increasing order", (2, 3), [0, 2], 4),
        ("there is one variable", (3,), [1], 3),
        ("two variables are in decreasing order", (3, 3), [2, 1], 3),
        ("three variables are out of order", (2, 2, 2), [3, 0, 1], 4),
        ("the variables differ in their numbers of states", (2, 3, 4), [1, 2, 0], 3),
    ):
        yield case(when, table=rng.random(shape), variables=variables, n=n)


@joint.cases("joint_table", returns="joint")
def _(rng: np.random.Generator) -> Cases:
    yield case("the factors have one shape", factors=list(rng.random((3, 2, 2))))
    yield case("there is one factor", factors=[rng.random((2, 1, 3))])
    yield case("a variable has two parents", factors=network(rng, [2, 3, 2], [[], [], [0, 1]]))


joint.hints(
    "The factor holds the same numbers as the table. Only the order of the axes changes, and axes "
    "of length 1 are added.",
    "First reorder the table's axes so that their variables increase. The permutation that sorts "
    "the list of variables is the one that you need.",
    "Transpose by that permutation. Build a shape of n ones, write each variable's number of "
    "states at its position, and reshape. For the joint, start from the first factor and multiply "
    "by each of the others, making a new array each time.",
)
joint.mistake(
    "Your axes stay in the table's order. Reshaping does not move an axis: transpose first, so "
    "that the variables increase.",
    {"transpose(np.argsort(variables))": "reshape(np.take(table.shape, np.argsort(variables)))"},
)
joint.mistake(
    "You permute the axes the opposite way. Entry k of the argument of transpose names the old "
    "axis that becomes axis k.",
    {"np.argsort(variables)": "np.argsort(np.argsort(variables))"},
)
joint.mistake(
    "You add the factors. The joint is their product.", {"product * factor": "product + factor"}
)
joint.mistake(
    "You multiply in place. That writes into the first factor, and cannot grow it to the joint's "
    "shape. Make a new array for each product.",
    {"product = product * factor": "product *= factor"},
)
joint.mistake("Your product takes the first factor twice.", {"factors[1:]": "factors"})


@joint.also_correct
def _() -> None:
    def as_factor(table: Any, variables: Any, n: int) -> Any:
        factor = np.zeros(
            [table.shape[variables.index(v)] if v in variables else 1 for v in range(n)]
        )
        for index in np.ndindex(table.shape):
            where = [0] * n
            for v, state in zip(variables, index, strict=True):
                where[v] = state
            factor[tuple(where)] = table[index]
        return factor

    def joint_table(factors: Any) -> Any:
        product = np.ones(np.max([f.shape for f in factors], axis=0))
        for index in np.ndindex(product.shape):
            for f in factors:
                product[index] *= f[tuple(i % k for i, k in zip(index, f.shape, strict=True))]
        return product


elimination = Exercise("variable_elimination", "4.2", "a posterior by elimination", points=3)
STATES, PARENTS = [2, 3, 2, 4, 3], [[], [], [0, 1], [1], [2, 3]]


@elimination.cases("eliminate_variable", returns="factors")
def _(rng: np.random.Generator) -> Cases:
    yield case("every factor involves v", factors=network(rng, [3, 2], [[], [0]]), v=0)
    for when, v in (("two factors involve v", 0), ("three factors involve v", 1)):
        yield case(when, factors=network(rng, STATES, PARENTS), v=v)
    yield case("one factor involves v", factors=[rng.random((2, 3)), rng.random((2, 1))], v=1)


@elimination.cases("posterior_by_elimination", returns="posterior")
def _(rng: np.random.Generator) -> Cases:
    for when, query, evidence in (
        ("nothing is observed", 4, {}),
        ("an effect of the query is observed", 0, {2: 1}),
        ("a cause of the query is observed", 3, {1: 0}),
        ("two variables are observed", 1, {4: 2, 0: 1}),
    ):
        yield case(when, factors=network(rng, STATES, PARENTS), query=query, evidence=evidence)
    yield case("there is one variable", factors=network(rng, [3], [[]]), query=0, evidence={})


elimination.hints(
    "Split the factors into those that involve v and those that do not. Only the first group is "
    "multiplied and summed.",
    "Your joint_table multiplies any list of factors. When you sum, keep the summed axis with "
    "length 1. An observation is one more factor, which your as_factor can lay out from a vector "
    "of zeros with a single 1.",
    "Copy the list, and append a factor for each observation. For each variable but the query, "
    "replace the list by the result of eliminating it. Multiply what is left, flatten it, and "
    "divide by its sum.",
)
elimination.mistake(
    "You multiply all the factors, which builds the whole joint table. Those that do not involve "
    "v must stay as they are.",
    {"others + [joint_table(involved)": "[joint_table(factors)"},
)
elimination.mistake(
    "Your new factor has lost axis v, so the later axes no longer match their variables. Keep it, "
    "with length 1.",
    {", keepdims=True": ""},
)
elimination.mistake(
    "You sum each factor over v and then multiply. The sum of a product is not the product of the "
    "sums.",
    {"(involved).sum(axis=v, keepdims=True)": "([f.sum(v, keepdims=True) for f in involved])"},
)
elimination.mistake(
    "Your result is the joint probability of the query and the evidence. A posterior sums to 1.",
    {"unnormalised / unnormalised.sum()": "unnormalised"},
)
elimination.mistake(
    "Your result ignores the evidence. Do the factors for the observations reach the list that "
    "you eliminate from?",
    {"np.eye(states)[state]": "np.ones(states)"},
)


@elimination.also_correct
def _() -> None:
    def eliminate_variable(factors: Any, v: int) -> Any:
        kept, product = [], np.ones([1] * factors[0].ndim)
        for factor in factors:
            if factor.shape[v] == 1:
                kept.append(factor)
            else:
                product = product * factor
        return [*kept, sum(product.take([state], axis=v) for state in range(product.shape[v]))]

    def posterior_by_elimination(factors: Any, query: int, evidence: Any) -> Any:
        for v in reversed(range(factors[0].ndim)):
            if v in evidence:
                factors = [f.take([evidence[v]], axis=v) if f.shape[v] > 1 else f for f in factors]
            elif v != query:
                factors = eliminate_variable(factors, v)
        product = np.ones(1)
        for factor in factors:
            product = product * factor.ravel()
        return list(product / sum(product))
