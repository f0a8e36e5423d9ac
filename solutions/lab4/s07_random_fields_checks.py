"""Checks of exercises 4.14 to 4.17."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case, reference

icm = Exercise("potts_icm", "4.14", "the energy, and a sweep of ICM", points=3)


def fields(rng: np.random.Generator) -> Cases:
    for when, shape in (
        ("there are two labels", (7, 9, 2)),
        ("there are four labels", (9, 8, 4)),
        ("there is one row", (1, 20, 3)),
        ("there is one column", (20, 1, 3)),
    ):
        labels = rng.integers(0, shape[2], shape[:2])
        yield case(when, U=rng.uniform(0, 2, shape), labels=labels, w=rng.uniform(0.5, 0.8))


icm.cases("potts_energy", returns="energy")(fields)
icm.cases("icm_sweep", returns="labels")(fields)

icm.hints(
    "For the energy, compare each pixel only with the one to its right and the one below it, so "
    "that each edge counts once. For ICM, a pixel looks at all four neighbours.",
    "In the sweep, work on a copy of the labels, and read the neighbours from that same copy. An "
    "index of -1 does not fail in Python, so test the borders yourself.",
    "For each pixel in reading order, start from a copy of its L unary costs. For each neighbour "
    "inside the image, add w to every label that differs from that neighbour's. Store the "
    "cheapest label before you go on.",
)
icm.mistake(
    "You count each edge twice, once from each of its pixels.", {"w * boundary": "2 * w * boundary"}
)
icm.mistake(
    "You count only the edges between pixels that are side by side.",
    {"np.sum(labels[1:] != labels[:-1]) + ": ""},
)
icm.mistake(
    "You charge by the size of the difference between labels. In the Potts model any difference "
    "costs the same.",
    {
        "labels[1:] != labels[:-1]": "abs(np.diff(labels, axis=0))",
        "labels[:, 1:] != labels[:, :-1]": "abs(np.diff(labels))",
    },
)
icm.mistake(
    "Your pixels see the old labels of their neighbours. Each must see the changes made earlier "
    "in the sweep.",
    {"labels = labels.copy()": "old, labels = labels, labels.copy()", "labels[i, j]": "old[i, j]"},
)
icm.mistake(
    "Your first row and column have neighbours on the far side of the image. An index of -1 wraps "
    "around.",
    {"0 <= i < rows and 0 <= j < cols": "i < rows and j < cols"},
)
icm.mistake(
    "Your sweep charges for agreeing with a neighbour. It is a different label that costs w.",
    {"np.arange(L) !=": "np.arange(L) =="},
)


@icm.also_correct
def _() -> None:
    def potts_energy(U: Any, labels: Any, w: float) -> float:
        total = 0.0
        for r, c in np.ndindex(labels.shape):
            total += U[r, c, labels[r, c]]
            if r and labels[r, c] != labels[r - 1, c]:
                total += w
            if c and labels[r, c] != labels[r, c - 1]:
                total += w
        return total

    def icm_sweep(U: Any, labels: Any, w: float) -> Any:
        y = np.pad(labels, 1, constant_values=-1)
        for r, c in np.ndindex(labels.shape):
            around = [y[r, c + 1], y[r + 2, c + 1], y[r + 1, c], y[r + 1, c + 2]]
            y[r + 1, c + 1] = np.argmin(
                [U[r, c, k] - w * around.count(k) for k in range(U.shape[2])]
            )
        return y[1:-1, 1:-1]


cut = Exercise("graph_cut", "4.15", "a binary graph cut", points=4)


def has_least_energy(got: Any, expected: Any, U: Any, w: int) -> str | None:
    if not np.isin(got, (0, 1)).all():
        return "your labels must be 0 or 1"
    mine, least = (
        np.where(y, U[..., 1], U[..., 0]).sum()
        + w * sum(np.count_nonzero(np.diff(y, axis=k)) for k in (0, 1))
        for y in (got, expected)
    )
    return (
        f"your labels have the energy {mine}, and the lowest is {least}" if mine > least else None
    )


@cut.cases("graph_cut", returns="labels", rule=Holds(has_least_energy))
def _(rng: np.random.Generator) -> Cases:
    for when, shape, w in (
        ("w is 0", (3, 4), 0),
        ("there is one row", (1, 30), 20),
        ("the image is wide", (9, 14), 12),
        ("the image is tall", (13, 8), 18),
    ):
        yield case(when, U=rng.integers(0, 100, (*shape, 2)), w=w)
    yield case("the costs are small, and labellings tie", U=rng.integers(0, 4, (10, 10, 2)), w=1)
    U = rng.integers(1, 9, (3, 4, 1)) + np.array([0, 1])
    yield case("one label is cheaper by 1 everywhere", U=U, w=2)
    yield case("one label is cheaper by 1 everywhere", U=U[..., ::-1].copy(), w=2)


cut.hints(
    "There are three stages: list the arcs of the table, let scipy find the flow, and see which "
    "pixels the source still reaches.",
    "Each pixel has two arcs, and each edge of the grid has two. The arc from the source carries "
    "the cost of label 1, because it is cut when the pixel takes label 1.",
    "Fill three lists with the tail, the head and the capacity of every arc, and build the sparse "
    "graph. Subtract the flow from it. Start with label 1 at all n + 2 nodes, and set those that "
    "the search reaches to 0. Drop the last two nodes, and reshape.",
)
cut.mistake(
    "Your labels are the opposite of the best ones. The arc from the source carries the cost of "
    "label 1, and the source's side has label 0.",
    {
        "return labels[:n]": "return 1 - labels[:n]",
    },
)
cut.mistake(
    "Each edge of your grid has an arc in one direction only, so half of the boundaries are free. "
    "Add both.",
    {"(i, j, w), (j, i, w)": "(i, j, w)"},
)
cut.mistake(
    "You search the graph of capacities, where the source reaches nearly everything. Search the "
    "residual graph.",
    {"residual > 0": "graph > 0"},
)
cut.mistake(
    "Your boundaries cost twice what they should. Each of the two arcs of an edge is listed once, "
    "with the capacity w.",
    {"(i, j, w), (j, i, w)": "(i, j, 2 * w), (j, i, 2 * w)"},
)


@cut.also_correct
def _() -> None:
    from scipy.sparse import dok_array
    from scipy.sparse.csgraph import maximum_flow

    def graph_cut(U: Any, w: int) -> Any:
        rows, cols = U.shape[:2]
        n = rows * cols
        capacity = dok_array((n + 2, n + 2), dtype=np.int32)
        for r, c in np.ndindex(rows, cols):
            i = r * cols + c
            capacity[n, i], capacity[i, n + 1] = U[r, c]  # the source's side is label 1
            for j in [i - 1] * (c > 0) + [i - cols] * (r > 0):
                capacity[i, j] = capacity[j, i] = w
        graph = capacity.tocsr()
        open_to = ((graph - maximum_flow(graph, n, n + 1).flow) > 0).tolil().rows
        reached, todo = np.zeros(n + 2, bool), [n]
        while todo:
            if not reached[i := todo.pop()]:
                reached[i] = True
                todo += open_to[i]
        return reached[:n].reshape(rows, cols)


dual = Exercise("dual_decomposition", "4.16", "a step of dual decomposition", points=3)


@dual.cases("decomposition_step", returns=("dual", "labels", "lam"))
def _(rng: np.random.Generator) -> Cases:
    for when, shape, spread in (
        ("the multipliers are zero", (5, 5, 2), 0.0),
        ("the image is square", (5, 5, 3), 0.3),
        ("the image is not square", (4, 6, 3), 0.3),
    ):
        U, lam = rng.uniform(0, 3, shape), rng.normal(0, spread, shape)
        yield case(when, U=U, lam=lam, w=rng.uniform(0.3, 0.6), eta=rng.uniform(0.1, 0.4))


dual.hints(
    "Solve two problems with solve_rows, one for the rows and one for the columns. The dual is "
    "the sum of their energies.",
    "The rows get half the unary costs plus the multipliers, and the columns get half minus the "
    "multipliers. The columns' labels come back with the shape (cols, rows).",
    "After both solves, copy the multipliers. At each pixel, add η at the label that the rows "
    "chose, and subtract η at the label that the columns chose.",
)
dual.mistake(
    "Both copies pay the whole unary cost, so it counts twice and the dual is no lower bound. "
    "Each pays half.",
    {"U / 2 + lam": "U + lam", "U / 2 - lam": "U - lam"},
)
dual.mistake(
    "Both copies add the multipliers. They must cancel, so the columns subtract them.",
    {"U / 2 - lam": "U / 2 + lam"},
)
dual.mistake(
    "Your step lowers the dual. We maximise it, so the label that the rows chose gets dearer.",
    {"lam + eta": "lam - eta"},
)
dual.mistake(
    "The columns' labels are still transposed when you update the multipliers.",
    {"by_cols.T": "by_cols"},
)
dual.mistake(
    "You solve the rows twice. For the columns, swap the first two axes.",
    {".swapaxes(0, 1)": "", "by_cols.T": "by_cols"},
)


@dual.also_correct
def _() -> None:
    def best_chain(costs: Any, w: float) -> Any:
        best = [(cost, [k]) for k, cost in enumerate(costs[0])]
        for row in costs[1:]:
            best = [
                min((E + cost + w * (y[-1] != k), [*y, k]) for E, y in best)
                for k, cost in enumerate(row)
            ]
        return min(best)

    def decomposition_step(U: Any, lam: Any, w: float, eta: float) -> Any:
        rows = [best_chain(0.5 * U[r] + lam[r], w) for r in range(U.shape[0])]
        cols = [best_chain(0.5 * U[:, c] - lam[:, c], w) for c in range(U.shape[1])]
        new = lam.copy()
        for r, c in np.ndindex(U.shape[:2]):
            new[r, c, rows[r][1][c]] += eta
            new[r, c, cols[c][1][r]] -= eta
        return sum(E for E, _ in rows + cols), np.array([y for _, y in rows]), new


admm = Exercise("admm_step", "4.17", "a step of ADMM", points=3)


@admm.cases("admm_step", returns=("x", "u"))
def _(rng: np.random.Generator) -> Cases:
    for when, shape, spread, pull, w, rho in (
        ("the multipliers are zero", (2, 3), 0.0, 0.2, 0.1, 1.0),
        ("ρ is not 1", (3, 4), 0.2, 0.4, 0.3, 2.5),
        ("the copies of each edge meet", (1, 5), 0.1, 0.1, 3.0, 0.7),
        ("the costs push pixels beyond 0 and 1", (4, 4), 0.2, 6.0, 0.2, 0.8),
    ):
        edges, n = reference("lab4").grid_edges(*shape), shape[0] * shape[1]
        u, c = (
            rng.normal(0, spread, edges.shape),
            pull * rng.uniform(0.5, 1, n) * (-1) ** np.arange(n),
        )
        yield case(when, x=rng.random(n), u=u, c=c, edges=edges, w=w, rho=rho)


admm.hints(
    "Follow the three numbered steps in order. The copies z are an E by 2 array, like u, and are "
    "needed only inside this function.",
    "Step 2 needs two numbers for each pixel: the sum of z + u over its copies, and how many "
    "copies it has. Pixels on the border have fewer.",
    "Loop over the edges: compute a, b and m, store the two copies, and add each copy plus its "
    "multiplier to its pixel's sum. Compute and clip the new x. Then add to each multiplier its "
    "copy minus the new value of its pixel.",
)
admm.mistake(
    "You update the multipliers with the old x. Use the x of step 2.",
    {"    x = np.clip(": "    old, x = x, np.clip(", "z - x[edges]": "z - old[edges]"},
)
admm.mistake(
    "Your x leaves the range from 0 to 1. Clip it.", {"copies, 0, 1)": "copies, -np.inf, np.inf)"}
)
admm.mistake(
    "You divide by 4 at every pixel. Divide by the number of edges that the pixel is in.",
    {"/ copies": "/ 4"},
)
admm.mistake(
    "Your copies move by up to w. The limit is w divided by ρ.", {"-w / rho, w / rho": "-w, w"}
)
admm.mistake(
    "Your copies move past each other. They meet after half of their difference each.",
    {"(a - b) / 2": "a - b"},
)
admm.mistake(
    "Your step 2 sums the copies alone. Each copy comes with its multiplier.",
    {"(z + u).ravel()": "z.ravel()"},
)


@admm.also_correct
def _() -> None:
    def admm_step(x: Any, u: Any, c: Any, edges: Any, w: float, rho: float) -> Any:
        shifted, total, copies = np.zeros(u.shape), -c / rho, np.zeros(len(x))
        for e, (i, j) in enumerate(edges):
            a, b = x[i] - u[e, 0], x[j] - u[e, 1]
            m = max(-w / rho, min(w / rho, (a - b) / 2))
            for k, pixel, z in ((0, i, a - m), (1, j, b + m)):
                shifted[e, k] = z + u[e, k]
                total[pixel] += shifted[e, k]
                copies[pixel] += 1
        new = np.array([min(1.0, max(0.0, value)) for value in total / copies])
        return new, shifted - new[edges]
