# %% tags=["source-only"]
import numpy as np

from mvalib import compare, needs

# isort: split

# %% [markdown]
# ## 1. Bayesian networks (90 minutes)
#
# A patch of an image looks dark. Is the surface painted dark, or does it lie in a shadow? A second
# patch beside it might tell you. Take four variables, each 0 for no and 1 for yes:
#
# | Variable | Meaning |
# | --- | --- |
# | $x_0$ | The surface has dark paint. |
# | $x_1$ | A shadow falls here. |
# | $x_2$ | The patch looks dark. |
# | $x_3$ | The ground beside it looks dark. |
#
# Their **joint distribution** answers every question about them. As a plain table it has $2^n$
# entries for $n$ binary variables, which at $n = 40$ is more than a computer holds. A **Bayesian
# network** stores much less. It draws an arrow to each variable from its direct causes, its
# **parents**, with no cycle among the arrows.

# %%
from mvalib.plots import graphical_models

graphical_models.shadow_network()

# %% [markdown]
# The chain rule of probability says that $p(x) = \prod_i p(x_i \mid x_0, \dots, x_{i-1})$. Number
# the variables so that parents come first. The network's assumption is that, of all the earlier
# variables, only the parents matter:
#
# $$p(x) = \prod_i p(x_i \mid \text{parents of } x_i) = p(x_0)\, p(x_1)\, p(x_2 \mid x_0, x_1)\,
# p(x_3 \mid x_1).$$
#
# Each term is a small table, called a **factor**. We store every factor as an array with $n$ axes,
# one for each variable. Along a variable that the factor does not involve, the axis has length 1.
# So $p(x_3 \mid x_1)$ has the shape `(1, 2, 1, 2)`. With that layout, numpy's broadcasting makes
# `a * b` the product of two factors.
#
# **By hand.** Let $p(x_0) = (0.8, 0.2)$. Let $p(x_1 \mid x_0)$ be $(0.9, 0.1)$ when $x_0 = 0$, and
# $(0.5, 0.5)$ when $x_0 = 1$. Then $p(x_0 = 0, x_1 = 1) = 0.8 \cdot 0.1 = 0.08$, and the whole
# joint table has the rows $(0.72, 0.08)$ and $(0.1, 0.1)$.
#
# ### Exercise 4.1: the joint from its factors
#
# `as_factor` brings a table into the layout. The table's axis `k` belongs to the variable
# `variables[k]`, and those need not be in increasing order. `reshape` alone never reorders axes, so
# you will also need `transpose`.


# %% exercise="joint_table"
def as_factor(table: np.ndarray, variables: list[int], n: int) -> np.ndarray:
    """The table with n axes: axis v is variable v's, and has length 1 if v is not in `variables`.

    table : one axis for each of `variables`, in that order.  Returns an array with n axes.

    >>> as_factor(np.array([[1.0, 2.0], [3.0, 4.0]]), [2, 0], 3)  # the shape is (2, 1, 2)
    array([[[1., 3.]],
    <BLANKLINE>
           [[2., 4.]]])
    """
    ### BEGIN SOLUTION
    absent = [v for v in range(n) if v not in variables]
    return np.expand_dims(table.transpose(np.argsort(variables)), absent)
    ### END SOLUTION


def joint_table(factors: list[np.ndarray]) -> np.ndarray:
    """The product of one or more factors, each of which has n axes. Returns an array with n axes.

    >>> joint_table([np.array([[0.8], [0.2]]), np.array([[0.9, 0.1], [0.5, 0.5]])])
    array([[0.72, 0.08],
           [0.1 , 0.1 ]])
    """
    ### BEGIN SOLUTION
    product = factors[0]
    for factor in factors[1:]:
        product = product * factor
    return product
    ### END SOLUTION


# %% [markdown]
# With the joint table, any **posterior** is found by **enumeration**: keep the entries that agree
# with what you observed, sum over the variables that you do not ask about, and divide by the total.


# %%
def shadow_factors() -> list[np.ndarray]:
    dark = np.array([[0.02, 0.9], [0.9, 0.99]])  # p(x2 = 1 | x0, x1)
    return [
        as_factor(np.array([0.8, 0.2]), [0], 4),
        as_factor(np.array([0.7, 0.3]), [1], 4),
        as_factor(np.stack([1 - dark, dark], axis=2), [0, 1, 2], 4),
        as_factor(np.array([[0.95, 0.05], [0.1, 0.9]]), [1, 3], 4),
    ]


def by_enumeration(factors: list[np.ndarray], query: int, evidence: dict[int, int]) -> np.ndarray:
    joint = joint_table(factors)
    states = np.indices(joint.shape, sparse=True)
    for variable, state in evidence.items():
        joint = joint * (states[variable] == state)
    others = tuple(v for v in range(joint.ndim) if v != query)
    return joint.sum(axis=others) / joint.sum()


OBSERVED: dict[str, dict[int, int]] = {
    "nothing": {},
    "dark ground": {3: 1},
    "dark patch": {2: 1},
    "dark patch, dark ground": {2: 1, 3: 1},
    "dark patch, bright ground": {2: 1, 3: 0},
}

compare(
    "explaining_away",
    lambda: {name: by_enumeration(shadow_factors(), 0, seen)[1] for name, seen in OBSERVED.items()},
    lambda ax, found: graphical_models.probabilities(ax, found, "p(dark paint | observed)"),
    needs=["joint_table"],
    size=(9.6, 2.8),
)

# %% [markdown]
# ### Question: explaining away
#
# Dark ground alone leaves the probability of dark paint at 0.20. Yet once the patch is known to be
# dark, dark ground lowers it from 0.45 to 0.23. Explain both facts from the network.

# %% [markdown] question="why_explaining_away" points=2
# ### BEGIN SOLUTION
# The paint and the shadow have no common cause, so they are independent as long as their common
# effect, the patch, is not observed. The ground tells us only about the shadow, and so nothing
# about the paint. Once the patch is seen to be dark, at least one of the two causes is very likely
# present, which makes them dependent. Dark ground makes the shadow likely, the shadow accounts for
# the dark patch, and the paint falls back toward its prior.
#
# **Rubric**
#
# - (1) Says that paint and shadow are independent while the patch is unobserved, so the ground
#   alone says nothing about the paint.
# - (1) Says that observing their common effect makes them dependent: evidence for the shadow
#   accounts for the dark patch.
# ### END SOLUTION

# %% [markdown]
# ### Variable elimination
#
# Enumeration builds the very table that the network was meant to avoid. The remedy is the
# distributive law, $ab + ac = a(b + c)$: a factor that does not involve $x_v$ can move outside the
# sum over $x_v$. For example,
#
# $$\sum_{x_0} p(x_0)\, p(x_1)\, p(x_2 \mid x_0, x_1)\, p(x_3 \mid x_1) = p(x_1)\, p(x_3 \mid x_1)
# \underbrace{\sum_{x_0} p(x_0)\, p(x_2 \mid x_0, x_1)}_{\text{a new factor of } x_1, x_2}.$$
#
# So to **eliminate** $x_v$, multiply only the factors that involve it, sum that product over $x_v$,
# and put the result in their place. To find the posterior of one variable, the **query**:
#
# 1. For each observed variable, add a factor that is 1 at the observed state and 0 at the others.
# 2. Eliminate every variable but the query, the observed ones too. Any order gives the same result.
#    Use increasing order.
# 3. Multiply the factors that remain, and divide by the sum.
#
# **By hand.** In the example of two variables, eliminating $x_0$ leaves
# $(0.72 + 0.1,\ 0.08 + 0.1) = (0.82, 0.18)$. If instead we observe $x_1 = 1$ and ask about $x_0$,
# eliminating $x_1$ leaves the factor $(0.1, 0.5)$. Times $(0.8, 0.2)$ that is $(0.08, 0.1)$, so the
# posterior is $(4/9, 5/9)$.
#
# ### Exercise 4.2: a posterior by elimination
#
# Every variable has at least two states, so a factor involves $x_v$ exactly when its axis `v` is
# longer than 1. A variable's number of states is the greatest length of that axis among the
# factors. Do not change the list that you are given.


# %% exercise="variable_elimination"
def eliminate_variable(factors: list[np.ndarray], v: int) -> list[np.ndarray]:
    """The factors that do not involve variable v, in their order, and then one new factor.

    The new factor still has n axes, and its axis v has length 1. Some factor involves v.

    >>> eliminate_variable([np.array([[0.8], [0.2]]), np.array([[0.9, 0.1], [0.5, 0.5]])], 0)
    [array([[0.82, 0.18]])]
    """
    ### BEGIN SOLUTION
    involved = [factor for factor in factors if factor.shape[v] > 1]
    others = [factor for factor in factors if factor.shape[v] == 1]
    return others + [joint_table(involved).sum(axis=v, keepdims=True)]
    ### END SOLUTION


def posterior_by_elimination(
    factors: list[np.ndarray], query: int, evidence: dict[int, int]
) -> np.ndarray:
    """The distribution of the variable `query`, given the evidence {variable: observed state}.

    Returns (states of the query,), which sums to 1.

    >>> factors = [np.array([[0.8], [0.2]]), np.array([[0.9, 0.1], [0.5, 0.5]])]
    >>> posterior_by_elimination(factors, 0, {1: 1})
    array([0.44444444, 0.55555556])
    """
    ### BEGIN SOLUTION
    n = factors[0].ndim
    for v, state in evidence.items():
        states = max(factor.shape[v] for factor in factors)
        factors = factors + [as_factor(np.eye(states)[state], [v], n)]
    for v in range(n):
        if v != query:
            factors = eliminate_variable(factors, v)
    unnormalised = joint_table(factors).ravel()
    return unnormalised / unnormalised.sum()
    ### END SOLUTION


# %% [markdown]
# The two methods must agree. Then we time them on a chain $x_0 \to x_1 \to \dots$, in which we
# observe the last variable and ask about the first.

# %%
import time
from collections.abc import Callable


def milliseconds(function: Callable, *arguments: object) -> float:
    """How long one call takes."""
    started = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - started)


def chain_factors(n: int) -> list[np.ndarray]:
    copy = np.array([[0.95, 0.05], [0.05, 0.95]])
    links = [as_factor(copy, [v - 1, v], n) for v in range(1, n)]
    return [as_factor(np.array([0.5, 0.5]), [0], n), *links]


with needs("joint_table", "variable_elimination"):
    for method in (by_enumeration, posterior_by_elimination):
        print(f"{method.__name__:25}", method(shadow_factors(), 0, {2: 1, 3: 1}))
    for n in (10, 13, 16, 19, 22):
        slow = milliseconds(by_enumeration, chain_factors(n), 0, {n - 1: 1})
        fast = milliseconds(posterior_by_elimination, chain_factors(n), 0, {n - 1: 1})
        print(
            f"{n} variables, {2**n:9,} entries: enumeration {slow:.1f} ms, elimination {fast:.1f} "
            "ms"
        )
        if slow > 100:
            break

# %% [markdown]
# Each further variable doubles the table of enumeration, and adds one small step to elimination.
# The cost of elimination is set by the largest factor that it makes. On a chain or a tree, taken
# from the leaves inward, that factor stays small. On a grid of pixels it spans at least a whole
# side of the grid, in any order. Sections 2 to 5 live on chains and trees, and section 7 faces the
# grid.
