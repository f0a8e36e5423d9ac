"""Checks of exercise 3.12."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case

sliding = Exercise(
    "sliding_window",
    "3.12",
    "the sliding window",
    points=3,
    barred=["scipy.signal", "scipy.ndimage", "mvalib.vision"],
)
sliding.hints(
    "The score at one position is a single number: lay the template on the features there, "
    "multiply entry by entry, and add everything up, over the channels too.",
    "To scan a level, make one map of scores for each template, add that template's bias, and keep "
    "the largest value at each position. What remains is to turn each position into a box.",
    "Go through the positions row by row. A position times the cell size is the box's top left "
    "corner in the level, and adding the window's height and width gives the opposite corner. Then "
    "multiply the top and the bottom by the first scale, and the left and the right by the second. "
    "Return the boxes and the scores in the same order.",
)


@sliding.cases("part_scores", returns="s")
def _(rng: np.random.Generator) -> Cases:
    for when, h, w in (
        ("there are several channels", (6, 8, 4), (2, 3, 4)),
        ("there is one channel", (7, 5, 1), (3, 2, 1)),
        ("the template fills the features", (3, 4, 5), (3, 4, 5)),
    ):
        yield case(when, h=rng.random(h), w=rng.normal(size=w))


@sliding.cases("scan_level", returns=("boxes", "scores"))
def _(rng: np.random.Generator) -> Cases:
    for when, count, cell, scale in (
        ("the level is the image itself", 1, 8, np.ones(2)),
        ("the level is smaller than the image", 1, 6, rng.uniform([1.4, 1.5], [1.45, 1.55])),
        ("there are three templates", 3, 4, rng.uniform(2, 2.1, 2)),
    ):
        yield case(
            when,
            h=rng.normal(size=(4, 7, 3)),
            templates=rng.normal(size=(count, 2, 3, 3)),
            biases=rng.normal(size=count),
            cell=cell,
            window=(3 * cell, 4 * cell),
            scale=scale,
        )


sliding.mistake(
    "Your template is flipped, as in a convolution. The score is a correlation.",
    {"@ w[i, j]": "@ w[-1 - i, -1 - j]"},
)
sliding.mistake(
    "Your last row and column of positions are missing. How often does r fit along R?",
    {"w.shape[0] + 1": "w.shape[0]", "w.shape[1] + 1": "w.shape[1]"},
)
sliding.mistake(
    "You keep one score for each channel. The inner product sums over the channels too.",
    {"np.zeros((rows, cols))": "np.zeros((rows, cols, h.shape[2]))", "@ w[i, j]": "* w[i, j]"},
)
sliding.mistake(
    "Your boxes are in pixels of the level. Bring them back to the image.",
    {"corners * scale, (corners + window) * scale": "corners, corners + window"},
)
sliding.mistake(
    "Your boxes start at the right place, but are all as small as the window. A window on a "
    "shrunken level covers more of the image.",
    {"(corners + window) * scale": "corners * scale + window"},
)
sliding.mistake(
    "Your boxes shrink with the level. `scale` is the image's size over the level's.",
    {"corners * scale, (corners + window) * scale": "corners / scale, (corners + window) / scale"},
)
sliding.mistake(
    "Your boxes move by one pixel for each position. How many pixels is one step of the features?",
    {"cell * np.indices": "np.indices"},
)
sliding.mistake(
    "Your scores leave out the biases. Each template has its own, added before the maximum.",
    {"part_scores(h, w) + b": "part_scores(h, w)"},
)
sliding.mistake(
    "You add up the templates' scores. An object has one orientation: keep the best.",
    {"np.max(each": "np.sum(each"},
)
sliding.mistake(
    "Your boxes come column by column, and should come row by row. Mind the order in which "
    "`np.meshgrid` takes its axes.",
    {"np.indices(best.shape).reshape(2, -1).T": "np.indices(best.shape).T.reshape(-1, 2)"},
)
sliding.mistake(
    "Your left and bottom sides have each other's scale. A box is (top, left, bottom, right): a "
    "row, a column, a row, a column.",
    {
        "[corners * scale, (corners + window) * scale]": (
            "[corners * scale[0], (corners + window) * scale[1]]"
        ),
    },
)
sliding.mistake(
    "Your boxes take their size from the template. Its blocks overlap and cover more cells than "
    "that: use `window`.",
    {"corners + window": "corners + cell * np.array(templates.shape[1:3])"},
)
sliding.mistake(
    "Your scores are never below 0. Does your running maximum start from zeros?",
    {"best.ravel()": "best.ravel().clip(0)"},
)


@sliding.also_correct
def _() -> None:
    def part_scores(h: np.ndarray, w: np.ndarray) -> np.ndarray:
        windows = np.lib.stride_tricks.sliding_window_view(h, w.shape)[:, :, 0]
        return np.tensordot(windows, w, 3)

    def scan_level(h: Any, templates: Any, biases: Any, cell: int, window: Any, scale: Any) -> Any:
        maps, boxes, scores = [part_scores(h, w) for w in templates], [], []
        for i, j in np.ndindex(maps[0].shape):
            top, left = i * cell * scale[0], j * cell * scale[1]
            boxes.append([top, left, top + window[0] * scale[0], left + window[1] * scale[1]])
            scores.append(max(s[i, j] + biases[t] for t, s in enumerate(maps)))
        return boxes, scores


@sliding.also_correct
def _() -> None:
    from numpy.lib.stride_tricks import sliding_window_view

    def part_scores(h: Any, w: Any) -> Any:
        return np.einsum("ijdyx,yxd->ij", sliding_window_view(h, w.shape[:2], (0, 1)), w)

    def scan_level(h: Any, templates: Any, biases: Any, cell: Any, window: Any, scale: Any) -> Any:
        S = np.stack([part_scores(h, w) for w in templates], -1) + biases
        i, j = np.meshgrid(np.arange(S.shape[0]), np.arange(S.shape[1]), indexing="ij")
        tl = np.c_[i.ravel(), j.ravel()] * cell
        return np.hstack([tl, tl + window]) * np.tile(scale, 2), S.max(-1).ravel()
