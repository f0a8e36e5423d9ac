"""Checks of exercises 3.8 and 3.9."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case

BARRED = ["skimage.feature.hog", "mvalib.vision"]

histograms = Exercise(
    "orientation_histograms", "3.8", "orientation histograms", points=3, barred=BARRED
)
histograms.hints(
    "Each pixel casts one vote. Its position chooses the cell, the angle of its gradient chooses "
    "the bin, and the magnitude of its gradient is the size of the vote.",
    "Start both gradients as zeros, and fill only the inner rows of one and the inner columns of "
    "the other. To find a bin, divide the angle by the width of a bin and round down. Taking that "
    "whole number modulo the number of bins makes the angle unsigned.",
    "Compute the gradients, magnitudes and bins on the whole image. Make an array of zeros with "
    "axes for the cell's row, the cell's column and the bin. For each pixel that lies in a whole "
    "cell, divide its row and its column by the cell size, rounding down, and add its magnitude to "
    "that cell's bin.",
)


@histograms.cases("image_gradients", returns=("gy", "gx"))
def _(rng: np.random.Generator) -> Cases:
    yield case("the image is wider than high", image=rng.random((4, 6)))
    yield case("the image is higher than wide", image=rng.random((5, 3)))


# The numbers of bins are odd: along the border angles are exactly 90°, which must not be an edge.
@histograms.cases("orientation_histograms", returns="h")
def _(rng: np.random.Generator) -> Cases:
    yield case("the cells fill the image", image=rng.random((8, 12)), cell=4, bins=9)
    yield case("rows and columns are left over", image=rng.random((11, 7)), cell=3, bins=5)
    falling = np.tile(np.sort(rng.random(8))[::-1], (4, 1))
    yield case("every gradient is at exactly 180°", image=falling, cell=4, bins=7)
    yield case("the image is flat", image=np.full((5, 6), rng.random()), cell=5, bins=3)


def in_an_end_bin(got: np.ndarray, expected: np.ndarray, *inputs: Any) -> str | None:
    ends, total = got[0, 0, 0] + got[0, 0, -1], expected.sum()
    if np.allclose([ends, abs(got).sum()], total):
        return None
    return f"your first and last bins hold {ends:.4g}, expected all the votes, {total:.4g}"


@histograms.cases("orientation_histograms", returns="h", rule=Holds(in_an_end_bin))
def _(rng: np.random.Generator) -> Cases:
    image = np.zeros((3, 3))
    image[0, 1], image[:, 2] = 1e-20, rng.uniform(0.5, 1)
    yield case("an angle is a hair below 0", image=image, cell=3, bins=9)


histograms.mistake(
    "Your differences are halved, as `np.gradient`'s are. Here they are not.",
    {"return gy, gx": "return gy / 2, gx / 2"},
)
histograms.mistake(
    "Your gradients are those of `np.gradient`, which halves, and does not leave 0 at the border.",
    {"return gy, gx": "return tuple(np.gradient(image))"},
)
histograms.mistake(
    "Each pixel votes 1, so a faint ripple counts as much as an outline. What should a vote weigh?",
    {"np.hypot(gy, gx)": "1"},
)
histograms.mistake(
    "Your votes are squared magnitudes.",
    {"np.hypot(gy, gx)": "gy**2 + gx**2"},
)
histograms.mistake(
    "Your bins cover the full circle. Opposite gradients should share a bin.",
    {"/ np.pi * bins": "/ (2 * np.pi) * bins"},
)
histograms.mistake(
    "An angle of exactly 180° lands in your last bin. It is the same edge as 0°.",
    {"% bins\n": "% bins\n    k[(gy == 0) & (gx < 0)] = bins - 1\n"},
)
histograms.mistake(
    "Your angles are measured from the row axis. Which component does `np.arctan2` take first?",
    {"np.arctan2(gy, gx)": "np.arctan2(gx, gy)"},
)
histograms.mistake(
    "You take the absolute value of the angle, which mirrors it: −30° is the same edge as 150°.",
    {"np.arctan2(gy, gx)": "abs(np.arctan2(gy, gx))"},
)
histograms.mistake(
    "Each bin holds one pixel's vote. Do you assign where you should add? With an array of "
    "indices, even `+=` adds only once at each.",
    {"np.add.at(h, (i, j, k), np.hypot(gy, gx))": "h[i, j, k] += np.hypot(gy, gx)"},
)
histograms.mistake(
    "You drop the left-over pixels too early. The last cells need them for their gradient.",
    {"in image_gradients(image)": "in image_gradients(image[: rows * cell, : cols * cell])"},
)
histograms.mistake(
    "An angle just below 0 comes out of the modulo as exactly π, and its bin does not exist. Wrap"
    " the number of the bin too.",
    {
        "np.arctan2(gy, gx) / np.pi * bins).astype(int) % bins": (
            "np.arctan2(gy, gx) % np.pi / np.pi * bins).astype(int)"
        ),
    },
)
histograms.mistake(
    "Your gy and gx are one array under two names, so the second overwrites the first.",
    {"gy, gx = np.zeros(image.shape), np.zeros(image.shape)": "gy = gx = np.zeros(image.shape)"},
)
histograms.mistake(
    "You zero both components all round the border. In the first column only gx lacks a "
    "neighbour, and in the first row only gy.",
    {"    return gy, gx": "    gy[:, [0, -1]] = gx[[0, -1]] = 0\n    return gy, gx"},
)
histograms.mistake(
    "Your bins run from the smallest to the largest angle of each cell, as `np.histogram`'s do by"
    " default. They should always cover 0 to π.",
    {
        "    return h": (
            "    for at in np.ndindex(rows, cols):\n"
            "        y, x = (g[(i == at[0]) & (j == at[1])] for g in (gy, gx))\n"
            "        h[at] = np.histogram(np.arctan2(y, x) % np.pi, bins, weights=np.hypot(y,"
            " x))[0]\n"
            "    return h"
        ),
    },
)


@histograms.also_correct
def _() -> None:
    def image_gradients(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        gy, gx = np.gradient(2 * image)
        gy[[0, -1]] = gx[:, [0, -1]] = 0
        return gy, gx

    def orientation_histograms(image: np.ndarray, cell: int, bins: int) -> np.ndarray:
        gy, gx = image_gradients(image)
        h = np.zeros((len(image) // cell, len(image.T) // cell, bins))
        for r in range(h.shape[0] * cell):
            for c in range(h.shape[1] * cell):
                degrees = np.degrees(np.arctan2(gy[r, c], gx[r, c])) % 180
                k = int(degrees // (180 / bins)) % bins
                h[r // cell, c // cell, k] += np.sqrt(gy[r, c] ** 2 + gx[r, c] ** 2)
        return h


@histograms.also_correct
def _() -> None:
    from scipy import ndimage

    def image_gradients(image: Any) -> Any:
        gy = ndimage.correlate1d(image, [-1, 0, 1], axis=0)
        gx = ndimage.correlate1d(image, [-1, 0, 1], axis=1)
        gy[[0, -1]] = 0
        gx[:, [0, -1]] = 0
        return gy, gx

    def orientation_histograms(image: Any, cell: Any, bins: Any) -> Any:
        gy, gx = image_gradients(image)
        m = np.hypot(gy, gx)
        theta = np.degrees(np.arctan2(gy, gx)) % 180
        theta[theta >= 180] = 0
        R, C = image.shape[0] // cell, image.shape[1] // cell
        h = np.zeros((R, C, bins))
        for i in range(R):
            for j in range(C):
                s = np.s_[i * cell : (i + 1) * cell, j * cell : (j + 1) * cell]
                h[i, j] = np.histogram(theta[s], bins, (0, 180), weights=m[s])[0]
        return h


blocks = Exercise("hog_blocks", "3.9", "HOG blocks", points=2, barred=BARRED)
blocks.hints(
    "A block is a small square of neighbouring cells, whose histograms are joined into one vector. "
    "Each block is normalised on its own.",
    "Write a small function that divides a vector by its norm, with the epsilon of the text inside "
    "the square root. You will call it twice for each block.",
    "Go through every position where a block fits, moving by one cell at a time. Cut out its cells "
    "and flatten them, which gives the order that the exercise asks for. Normalise, lower every "
    "entry above 0.2 to 0.2, and normalise again. Store the vector at the block's position, and "
    "leave the histograms unchanged.",
)


@blocks.cases("hog_blocks", returns="features")
def _(rng: np.random.Generator) -> Cases:
    yield case("there are several blocks", h=5 * rng.random((4, 5, 9)) ** 4, block=2)
    yield case("a block is 3 × 3 cells", h=5 * rng.random((5, 3, 4)) ** 4, block=3)
    h = rng.random((2, 4, 5))
    h[:, :2] = 0
    yield case("a block is flat", h=h, block=2)
    yield case("the votes are about as small as ε", h=1e-5 * rng.random((3, 2, 6)) ** 2, block=2)


blocks.mistake(
    "Your blocks do not overlap. A block starts at every cell where it fits.",
    {"(shifted, axis=2)": "(shifted, axis=2)[::block, ::block]"},
)
blocks.mistake(
    "You normalise each cell alone. One norm serves all the cells of a block.",
    {
        "(shifted, axis=2)": "([unit(np.minimum(unit(x), 0.2)) for x in shifted], axis=2)",
        "return unit(np.minimum(unit(v), 0.2))": "return v",
    },
)
blocks.mistake(
    "After the clip your blocks are shorter than 1. One step is missing.",
    {"unit(np.minimum(unit(v), 0.2))": "np.minimum(unit(v), 0.2)"},
)
blocks.mistake(
    "Your blocks are normalised but never clipped.",
    {"unit(np.minimum(unit(v), 0.2))": "unit(unit(v))"},
)
blocks.mistake(
    "You clip the raw votes. The limit of 0.2 is meant for a vector of length 1.",
    {"np.minimum(unit(v), 0.2)": "np.minimum(v, 0.2)"},
)
blocks.mistake(
    "A flat block gives 0/0, and a nearly flat one is blown up. Where is ε?",
    {" + 1e-5**2": ""},
)
blocks.mistake(
    "Under the root you add ε. It should be ε².",
    {"1e-5**2": "1e-5"},
)
blocks.mistake(
    "You add ε to the norm. The formula adds ε² to its square, under the root.",
    {" + 1e-5**2)": ")", "v / np.sqrt(": "v / np.add(1e-5, np.sqrt(", "=True))": "=True)))"},
)
blocks.mistake(
    "The cells of a block come column by column. They should come row by row.",
    {"for i in range(block) for j in range(block)": "for j in range(block) for i in range(block)"},
)
blocks.mistake(
    "Your vector has bin 0 of every cell, then bin 1, and so on. Keep each cell's bins together.",
    {"np.concatenate(shifted, axis=2)": "np.stack(shifted, axis=3).reshape(rows, cols, -1)"},
)
blocks.mistake(
    "Your clip raises the small entries to 0.2. It should lower the large ones.",
    {"np.minimum(": "np.maximum("},
)
blocks.mistake(
    "One norm serves your whole image. Each block has its own: along which axis do you sum?",
    {"sum(axis=2, keepdims=True)": "sum()"},
)
blocks.mistake(
    "Your ε is ten times too large. In Python, 10⁻⁵ is `1e-5`, and `10e-5` is 10⁻⁴.",
    {"1e-5": "10e-5"},
)


@blocks.also_correct
def _() -> None:
    def hog_blocks(h: np.ndarray, block: int = 2) -> np.ndarray:
        R, C, B = h.shape
        out = np.empty((R - block + 1, C - block + 1, block * block * B))
        for i, j in np.ndindex(out.shape[:2]):
            v = h[i : i + block, j : j + block].flatten()
            v = np.clip(v / np.hypot(np.linalg.norm(v), 1e-5), 0, 0.2)
            out[i, j] = v / np.hypot(np.linalg.norm(v), 1e-5)
        return out


@blocks.also_correct
def _() -> None:
    from numpy.lib.stride_tricks import sliding_window_view

    def hog_blocks(h: Any, block: Any = 2) -> Any:
        v = sliding_window_view(h, (block, block), axis=(0, 1)).transpose(0, 1, 3, 4, 2)
        v = v.reshape(*v.shape[:2], -1)

        def n(v: Any) -> Any:
            return v / np.hypot(np.linalg.norm(v, axis=2, keepdims=True), 1e-5)

        return n(n(v).clip(0, 0.2))
