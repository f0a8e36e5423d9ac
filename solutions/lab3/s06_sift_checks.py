"""Checks of exercise 3.10."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case, reference

sift = Exercise(
    "sift_descriptor",
    "3.10",
    "SIFT's orientation and descriptor",
    points=4,
    barred=["skimage.feature.SIFT", "mvalib.vision"],
)
sift.hints(
    "Take the four functions one at a time, each with its example and its panel of the diagram. "
    "The first only reads the image at turned positions. The second turns gradients into votes, "
    "and the last two are weighted sums of those votes.",
    "For the patch, build the two arrays of coordinates u and v, and apply the formula for the row "
    "and the column. For the votes, measure each gradient's angle in bins, find its distance to "
    "every bin's centre the short way round, and give each bin the magnitude times one minus that "
    "distance, or nothing if that is negative.",
    "For the orientation, weigh the 36-bin votes by the narrow Gaussian, sum over the samples, and "
    "convert the fullest bin to radians. For the descriptor, go through the 16 cells row by row. "
    "Weigh the 8-bin votes by the wide Gaussian and by the cell's two triangular shares, and sum "
    "over the samples. Join the sums. Unless they are all zero, normalise, clip and normalise "
    "again.",
)


def noise(rng: np.random.Generator, *shape: int) -> np.ndarray:
    return rng.random(shape).round(2)


def wavy(rng: np.random.Generator) -> np.ndarray:
    """A patch with a strong slope, so that the clip matters, and ripples in all directions."""
    v, u = np.indices((18, 18))
    angle = rng.uniform(0, 2 * np.pi)
    return 0.1 * (u * np.cos(angle) + v * np.sin(angle)) + 0.4 * rng.random((18, 18))


def decided_by_the_width(rng: np.random.Generator, other: float) -> np.ndarray:
    """A patch of noise with a clear fullest bin, which a Gaussian of the other width would miss."""
    squared = ((np.indices((16, 16)) - 7.5) ** 2).sum(axis=0)
    while True:
        patch = noise(rng, 18, 18)
        votes = reference("lab3").direction_votes(patch, 36)
        right, wrong = (np.tensordot(np.exp(-squared / (2 * s**2)), votes) for s in (2.5, other))
        second, first = np.sort(right)[-2:]
        if right.argmax() != wrong.argmax() and first > 1.001 * second:
            return patch


FLAT = np.full((18, 18), 0.5)


@sift.cases("turned_patch", returns="patch")
def _(rng: np.random.Generator) -> Cases:
    image = noise(rng, 21, 24)
    for when, point, spacing, angle in (
        ("the patch is upright", np.array([9.5, 11.5]), 1.0, 0.0),
        ("the patch is turned", rng.uniform(9, 12, 2), 0.7, rng.uniform(0.3, 1.2)),
        ("the patch crosses the border", rng.uniform(1, 4, 2), 1.5, rng.uniform(3.4, 4.4)),
    ):
        yield case(when, image=image, point=point, spacing=spacing, angle=angle)


@sift.cases("direction_votes", returns="votes")
def _(rng: np.random.Generator) -> Cases:
    yield case("gradients point in every direction", patch=noise(rng, 18, 18), bins=8)
    falling = np.tile(np.sort(rng.random(18))[::-1], (18, 1))
    yield case("every gradient is at exactly 180°", patch=falling, bins=5)


@sift.cases("dominant_orientation", returns="angle")
def _(rng: np.random.Generator) -> Cases:
    v, u = np.indices((18, 18)) - 8.5
    for degrees in 10 * rng.integers([1, 19], [17, 35]) + [2, -2]:
        slope = u * np.cos(np.radians(degrees)) + v * np.sin(np.radians(degrees))
        yield case("the patch is a plain slope", patch=slope / 30 + 0.5)
    for other in (2.25, 2.8, np.inf):
        yield case("the patch is textured", patch=decided_by_the_width(rng, other))
    yield case("the patch is flat", patch=FLAT)


@sift.cases("patch_descriptor", returns="descriptor")
def _(rng: np.random.Generator) -> Cases:
    yield case("the patch is textured", patch=wavy(rng))
    yield case("the patch is faint", patch=0.01 * wavy(rng))
    yield case("the patch is flat", patch=FLAT)


sift.mistake(
    "Your grid turns the wrong way. At 90°, going right in the patch goes down in the image.",
    {"    rows = point[0]": "    angle = -angle\n    rows = point[0]"},
)
sift.mistake(
    "Your patch is transposed. Of u and v, which one counts the rows?",
    {"v, u = spacing": "u, v = spacing"},
)
sift.mistake(
    "Your grid is half a sample off. The centre of 18 samples lies between two of them.",
    {"- 8.5": "- 9"},
)
sift.mistake(
    "Your angles are unsigned, as in HOG. SIFT's bins cover the whole circle.",
    {"* bins / (2 * np.pi)": "* bins / np.pi"},
)
sift.mistake(
    "An angle just below 2π gives nothing to bin 0, its neighbour. Go the short way round.",
    {
        "(np.arctan2(gy, gx) * bins / (2 * np.pi) - np.arange(bins)) % bins": (
            "np.arctan2(gy, gx) * bins / (2 * np.pi) % bins - np.arange(bins)"
        ),
        "np.minimum(away, bins - away)": "abs(away)",
    },
)
sift.mistake(
    "Negative angles lose their votes. `np.arctan2` runs from −π to π, and your bins from 0 to 2π.",
    {
        " - np.arange(bins)) % bins": " - np.arange(bins))",
        "np.minimum(away, bins - away)": "abs(away)",
    },
)
sift.mistake(
    "Your orientation is the number of the bin. Return its angle, in radians.",
    {" * 2 * np.pi / 36": ""},
)
sift.mistake(
    "Your orientation is half a bin too large. Here bin k is centred on kΔ.",
    {"histogram.argmax() *": "(histogram.argmax() + 0.5) *"},
)
sift.mistake(
    "In your orientation, the rim of the patch counts as much as its centre. Weigh the votes.",
    {"tensordot(weight,": "tensordot(weight**0,"},
)
sift.mistake(
    "Your descriptor's votes have no Gaussian weight.",
    {"share * np.exp(-(t**2) / (2 * 8**2))": "share"},
)
sift.mistake(
    "Each vote goes to one cell alone. Neighbouring cells should share it.",
    {"np.maximum(0, 1 - abs(t - np.array([[-6], [-2], [2], [6]])) / 4)": "np.eye(4).repeat(4, 1)"},
)
sift.mistake(
    "Your cells come column by column. The order is (cell row, cell column, bin).",
    {"->abk": "->bak"},
)
sift.mistake(
    "Your descriptor is not normalised, so it changes with the contrast.",
    {"if not d.any():": "if True:"},
)
sift.mistake(
    "After the clip your descriptor is shorter than 1. One step is missing.",
    {"return d / np.linalg.norm(d)": "return d"},
)
sift.mistake(
    "A flat patch has a descriptor of length 0, and you divide by it.",
    {"if not d.any():": "if False:"},
)
sift.mistake(
    "Some votes are too large. With a negative θ, |θ − kΔ| can exceed 2π, and the other way round"
    " is then negative. Reduce the difference modulo 2π first.",
    {
        "(np.arctan2(gy, gx) * bins / (2 * np.pi) - np.arange(bins)) % bins": (
            "abs(np.arctan2(gy, gx) * bins / (2 * np.pi) - np.arange(bins))"
        ),
    },
)
sift.mistake(
    "You measure the difference of angles only one way round the circle. A gap of 350° is also "
    "one of 10°.",
    {
        "(np.arctan2(gy, gx) * bins / (2 * np.pi) - np.arange(bins)) % bins": (
            "abs(np.arctan2(gy, gx) * bins / (2 * np.pi) - np.arange(bins)) % bins"
        ),
        "np.minimum(away, bins - away)": "away",
    },
)
sift.mistake(
    "Python reads `d % 2 * np.pi` as `(d % 2) * np.pi`. The 2π needs brackets.",
    {
        "(np.arctan2(gy, gx) * bins / (2 * np.pi) - np.arange(bins)) % bins": (
            "abs(np.arctan2(gy, gx) * bins / (2 * np.pi) - np.arange(bins)) * 2 * np.pi / "
            "bins % 2 * bins / 2"
        ),
    },
)
sift.mistake(
    "Your votes for negative angles are wrong. `int` cuts toward zero, so below 0 it finds the "
    "bin above the angle, not the one below.",
    {
        "    return np.hypot(gy, gx) *": (
            "    rest, k = np.modf(np.arctan2(gy, gx) * bins / (2 * np.pi))\n"
            "    ahead = (np.arange(bins) - k) % bins\n"
            "    return np.hypot(gy, gx) * ((ahead == 0) * (1 - rest) + (ahead == 1) * rest)\n"
            "    return np.hypot(gy, gx) *"
        ),
    },
)
sift.mistake(
    "You cut off the outer ring before you take the differences, which need it. Cut it off the "
    "gradients.",
    {
        "g[1:-1, 1:-1, None] for g in image_gradients(patch)": (
            "g[..., None] for g in image_gradients(patch[1:-1, 1:-1])"
        ),
    },
)
sift.mistake(
    "Your weights are off centre. The 16 inner samples run from −7.5 to 7.5.",
    {"(16, 16)) - 7.5": "(16, 16)) - 8.5", "arange(16) - 7.5": "arange(16) - 8.5"},
)
sift.mistake(
    "Your weights are off centre. The middle of 16 samples lies between two of them.",
    {"(16, 16)) - 7.5": "(16, 16)) - 8", "arange(16) - 7.5": "arange(16) - 8"},
)
sift.mistake(
    "Your Gaussian is far too narrow. Python reads `x / 2 * s**2` as `(x / 2) * s**2`.",
    {"/ (2 * 2.5**2)": "/ 2 * 2.5**2", "/ (2 * 8**2)": "/ 2 * 8**2"},
)


@sift.also_correct
def _() -> None:
    from scipy import ndimage

    def turned_patch(image: np.ndarray, point: np.ndarray, spacing: float, angle: float) -> Any:
        M = spacing * np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        start = point - M @ [8.5, 8.5]
        return ndimage.affine_transform(image, M, start, (18, 18), order=1, mode="nearest")

    def direction_votes(patch: np.ndarray, bins: int) -> np.ndarray:
        votes = np.zeros((16, 16, bins))
        for i, j in np.ndindex(16, 16):
            g = complex(
                patch[i + 1, j + 2] - patch[i + 1, j], patch[i + 2, j + 1] - patch[i, j + 1]
            )
            k, rest = divmod(np.angle(g) / (2 * np.pi / bins), 1)
            votes[i, j, int(k) % bins] += abs(g) * (1 - rest)
            votes[i, j, int(k + 1) % bins] += abs(g) * rest
        return votes

    def weighted(patch: np.ndarray, bins: int, s: float) -> np.ndarray:
        bell = np.exp(-0.5 * (np.linspace(-7.5, 7.5, 16) / s) ** 2)
        return direction_votes(patch, bins) * np.outer(bell, bell)[:, :, None]

    def dominant_orientation(patch: np.ndarray) -> float:
        return np.radians(10 * np.argmax(weighted(patch, 36, 2.5).sum(axis=(0, 1))))

    def patch_descriptor(patch: np.ndarray) -> np.ndarray:
        votes, cells = weighted(patch, 8, 8), []
        v, u = np.mgrid[-7.5:8, -7.5:8]
        for v0 in range(-6, 7, 4):
            for u0 in range(-6, 7, 4):
                tent = np.clip(1 - abs(v - v0) / 4, 0, 1) * np.clip(1 - abs(u - u0) / 4, 0, 1)
                cells.append((votes * tent[:, :, None]).sum(axis=(0, 1)))
        d = np.concatenate(cells)
        d = np.clip(d / (np.linalg.norm(d) + 1e-12), 0, 0.2)
        return d / (np.linalg.norm(d) + 1e-12)


@sift.also_correct
def _() -> None:
    from scipy.ndimage import map_coordinates

    image_gradients: Any

    def turned_patch(image: Any, point: Any, spacing: Any, angle: Any) -> Any:
        t = np.arange(18) - 8.5
        z = point[1] + 1j * point[0] + spacing * np.exp(1j * angle) * (t + 1j * t[:, None])
        return map_coordinates(image, [z.imag, z.real], order=1, mode="nearest")

    def direction_votes(patch: Any, bins: Any) -> Any:
        gy, gx = image_gradients(patch)  # noqa: F821
        out = np.zeros((16, 16, bins))
        for i in range(16):
            for j in range(16):
                y, x = gy[i + 1, j + 1], gx[i + 1, j + 1]
                t = np.arctan2(y, x) % (2 * np.pi) / (2 * np.pi / bins)
                k = int(t)
                out[i, j, k % bins] += np.hypot(y, x) * (1 - (t - k))
                out[i, j, (k + 1) % bins] += np.hypot(y, x) * (t - k)
        return out

    def dominant_orientation(patch: Any) -> Any:
        g = np.exp(-((np.arange(16) - 7.5) ** 2) / 12.5)
        h = np.einsum("i,j,ijk->k", g, g, direction_votes(patch, 36))
        return float(np.radians(10 * h.argmax()))

    def patch_descriptor(patch: Any) -> Any:
        t = np.arange(16) - 7.5
        W = np.array([np.interp(t, [c - 4, c, c + 4], [0, 1, 0]) for c in (-6, -2, 2, 6)]) * np.exp(
            -(t**2) / 128
        )
        d = np.einsum("ai,bj,ijk->abk", W, W, direction_votes(patch, 8)).ravel()
        if np.allclose(d, 0):
            return np.zeros(128)
        d /= np.linalg.norm(d)
        d[d > 0.2] = 0.2
        return d / np.linalg.norm(d)
