"""Checks of exercises 4.18 to 4.20."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case

features = Exercise("depth_features", "4.18", "depth-difference features", points=3)


@features.cases("depth_features", returns="features")
def _(rng: np.random.Generator) -> Cases:
    for when, shape, pixels, reach in (
        ("every probe is inside the image", (11, 13), rng.integers(4, 7, (5, 2)), 6),
        ("probes leave the image", (5, 7), np.argwhere(np.ones((5, 7))), 7),
        ("there is one pixel", (9, 8), np.array([[4, 3]]), 5),
    ):
        depth, offsets = rng.uniform(2, 4, shape), rng.uniform(-reach, reach, (6, 2, 2))
        yield case(when, depth=depth, pixels=pixels, offsets=offsets, far=rng.uniform(8, 12))


features.hints(
    "Each feature reads the depth image twice. Both probes start at the pixel, and both offsets "
    "are divided by that pixel's own depth.",
    "Write a helper that reads one probe: it rounds the row and the column, and returns the far "
    "depth unless both are inside the image. A negative index is outside too.",
    "For each pixel, look up its depth. For each pair of offsets, read the probe at the pixel "
    "plus u over the depth, then the one for v, and store the first minus the second.",
)
features.mistake(
    "Your offsets are not divided by the pixel's depth.", {"offset / own[:, None]": "offset"}
)
features.mistake(
    "You multiply the offsets by the depth. A figure that is farther away is smaller, so divide.",
    {"offset / own": "offset * own"},
)
features.mistake(
    "You cut off the fraction of each probe's position. Round it to the nearest pixel.",
    {"np.rint(pixels + offset / own[:, None])": "(pixels + offset / own[:, None])"},
)
features.mistake(
    "You round by adding a half and cutting off the fraction. That takes -1.2 to 0, so a probe "
    "just above or to the left of the image reads the border. Use a function that rounds.",
    {"np.rint(pixels +": "(0.5 + pixels +"},
)
features.mistake(
    "A probe above or to the left of the image reads the opposite side, since negative indices "
    "wrap around. It should read `far`.",
    {"probes >= 0": "probes >= -np.array(depth.shape)"},
)
features.mistake(
    "A probe outside the image reads the nearest pixel of the border. It should read `far`.",
    {".astype(int)": ".astype(int).clip(0, np.subtract(depth.shape, 1))"},
)


@features.also_correct
def _() -> None:
    def depth_features(depth: Any, pixels: Any, offsets: Any, far: float) -> Any:
        def read(r: float, c: float) -> float:
            r, c = round(r), round(c)
            return depth[r, c] if 0 <= r < depth.shape[0] and 0 <= c < depth.shape[1] else far

        found = np.zeros((len(pixels), len(offsets)))
        for i, (r, c) in enumerate(pixels):
            d = depth[r, c]
            for k, (u, v) in enumerate(offsets):
                found[i, k] = read(r + u[0] / d, c + u[1] / d) - read(r + v[0] / d, c + v[1] / d)
        return found


forest = Exercise("forest_posteriors", "4.19", "the forest's posterior", points=2)


def random_tree(rng: np.random.Generator, splits: int) -> tuple[np.ndarray, ...]:
    nodes = 2 * splits + 1
    left, right = np.full((2, nodes), -1)
    for child in range(1, nodes, 2):
        parent = rng.choice(np.flatnonzero(left[:child] == -1))
        left[parent], right[parent] = child, child + 1
    thresholds = rng.integers(-1, 2, nodes).astype(float)
    return rng.integers(0, 4, nodes), thresholds, left, right, rng.dirichlet(np.ones(3), nodes)


@forest.cases("forest_posteriors", returns="posteriors")
def _(rng: np.random.Generator) -> Cases:
    for when, sizes in (
        ("there is one tree with one question", [1]),
        ("there are several deep trees", [6, 9, 4]),
        ("a tree is a single leaf", [0, 3]),
    ):
        yield case(when, X=rng.normal(0, 2, (12, 4)), trees=[random_tree(rng, n) for n in sizes])
    X = np.repeat([[-1.0], [0.0], [1.0]], 4, axis=1)
    yield case("a feature equals a threshold", X=X, trees=[random_tree(rng, 2)])


forest.hints(
    "Each row of X walks down each tree on its own, from node 0 until it reaches a leaf.",
    "A node is a leaf when its left child is -1. At any other node, the array of features tells "
    "you which column of X to compare with the node's threshold.",
    "Start a table of zeros, with a row for each pixel and a column for each class. For each tree "
    "and each pixel, walk to the leaf and add its row of shares. Divide by the number of trees.",
)
forest.mistake(
    "You add the trees' shares. Take their mean, so that each row sums to 1.",
    {"np.mean(reached": "np.sum(reached"},
)
forest.mistake(
    "A feature that equals the threshold goes right in your tree. It should go left.",
    {"<= threshold": "< threshold"},
)
forest.mistake(
    "Your pixels go left when the feature is above the threshold. Left is for at most the "
    "threshold.",
    {"<= threshold": "> threshold"},
)
forest.mistake(
    "Your pixels stop after one question. Go on until the node is a leaf.",
    {"while left": "if left"},
)
forest.mistake(
    "Each of your trees votes for one class. Average the leaves' whole distributions.",
    {"shares[leaves]": "np.eye(shares.shape[1])[shares[leaves].argmax(axis=1)]"},
)


@forest.also_correct
def _() -> None:
    def forest_posteriors(X: Any, trees: Any) -> Any:
        def walk(x: Any, tree: Any, node: int) -> Any:
            feature, threshold, left, right, shares = tree
            if right[node] < 0:
                return shares[node]
            return walk(x, tree, (right if x[feature[node]] > threshold[node] else left)[node])

        return np.array([sum(walk(x, tree, 0) for tree in trees) / len(trees) for x in X])


shift = Exercise("mean_shift", "4.20", "mean shift", points=2, barred=["sklearn"])


@shift.cases("mean_shift", returns="m")
def _(rng: np.random.Generator) -> Cases:
    for when, dimensions, h, steps in (
        ("there is one step", 2, 1.0, 1),
        ("there are several steps", 2, 0.7, 3),
        ("the points have three coordinates", 3, 1.6, 2),
    ):
        points, start = rng.normal(0, 1.5, (15, dimensions)), rng.normal(size=dimensions)
        yield case(when, points=points, weights=rng.random(15), start=start, h=h, steps=steps)
    pixels = rng.integers(0, 9, (12, 2))
    yield case(
        "the points are whole pixels",
        points=pixels,
        weights=rng.random(12),
        start=pixels[0],
        h=2.5,
        steps=2,
    )


shift.hints(
    "Each step is a weighted mean of all the points. Only the weights change from one step to the "
    "next.",
    "A point's k is its own weight times a Gaussian of its distance from the present m. The "
    "squared distance is summed over the coordinates.",
    "Repeat the given number of times: compute every point's k from the present m, and replace m "
    "by the sum of k times the points, divided by the sum of k. Make a new array of floats for m "
    "each time.",
)
shift.mistake("You leave out the points' own weights.", {"weights * np.exp": "np.exp"})
shift.mistake("Your Gaussian divides by h². It should divide by 2h².", {"(2 * h**2)": "h**2"})
shift.mistake("Your Gaussian divides by 2h. The bandwidth is squared.", {"h**2": "h"})
shift.mistake(
    "Every step measures the distances from the start. Measure them from the present m.",
    {"points - m": "points - start"},
)
shift.mistake(
    "You divide by the sum of the points' own weights. Divide by the sum of the k.",
    {"k.sum()": "weights.sum()"},
)
shift.mistake(
    "Your m is rounded to whole numbers. A copy of an integer start can hold only integers: use "
    "floats.",
    {"k @ points / k.sum()": "(k @ points / k.sum()).astype(start.dtype)"},
)


@shift.also_correct
def _() -> None:
    import math

    def mean_shift(points: Any, weights: Any, start: Any, h: float, steps: int) -> Any:
        for _ in range(steps):
            pulled, total = np.zeros(len(start)), 0.0
            for x, weight in zip(points, weights, strict=True):
                k = weight * math.exp(-0.5 * (math.dist(x, start) / h) ** 2)
                pulled, total = pulled + k * x, total + k
            start = pulled / total
        return start
