"""Checks of exercises 3.8 and 3.9."""

import numpy as np

from solutions.authoring import Cases, Exercise, case

BARRED = ["skimage.feature.hog", "mvalib.vision"]

histograms = Exercise(
    "orientation_histograms", "3.8", "orientation histograms", points=3, barred=BARRED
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
    "Each bin holds one pixel's vote. `+=` with an array of indices adds only once at each.",
    {"np.add.at(h, (i, j, k), np.hypot(gy, gx))": "h[i, j, k] += np.hypot(gy, gx)"},
)
histograms.mistake(
    "You drop the left-over pixels too early. The last cells need them for their gradient.",
    {"in image_gradients(image)": "in image_gradients(image[: rows * cell, : cols * cell])"},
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


blocks = Exercise("hog_blocks", "3.9", "HOG blocks", points=2, barred=BARRED)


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
