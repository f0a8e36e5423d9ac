"""Checks of exercise 3.16."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case

daisy = Exercise(
    "dense_daisy",
    "3.16",
    "DAISY",
    points=3,
    further=True,
    barred=["skimage.feature.daisy", "mvalib.vision"],
)
daisy.hints(
    "After the blur, a histogram is just the values of all the maps at one pixel. A descriptor is "
    "a list of such histograms, read at fixed offsets from its centre.",
    "One petal has the same offset for every descriptor. So one slice of the blurred maps, shifted "
    "by that offset and taken with the given step, reads that petal for all the descriptors at "
    "once.",
    "Compute the maps from the forward differences. For each ring, find its radius, and blur the "
    "original maps along the two image axes only. In the first ring, read the centre before the "
    "petals. For each petal, round its offset, take the slice, and normalise each histogram in it. "
    "Join all the slices along the last axis.",
)


@daisy.cases("daisy_maps", returns="maps")
def _(rng: np.random.Generator) -> Cases:
    yield case("there are 8 bins", image=rng.random((3, 5)), bins=8)
    yield case("there are 5 bins", image=rng.random((4, 3)), bins=5)


# No petal's offset is near a half, so every way of rounding agrees.
@daisy.cases("dense_daisy", returns="descriptors")
def _(rng: np.random.Generator) -> Cases:
    names = ("image", "step", "radius", "rings", "petals", "bins")
    for when, *inputs in (
        ("there is one ring", rng.random((8, 9)), 1, 3, 1, 4, 4),
        ("there are two rings and the step is 2", rng.random((11, 14)), 2, 4, 2, 8, 3),
        ("the rings lie between pixels", rng.random((11, 12)), 3, 5, 3, 4, 3),
        ("the image is flat", np.full((5, 6), rng.random()), 1, 2, 1, 4, 4),
        ("the contrast is close to ε", 1e-10 * rng.random((5, 6)), 1, 2, 1, 4, 4),
    ):
        yield case(when, **dict(zip(names, inputs, strict=True)))


daisy.mistake(
    "Your first direction is 0. Here θ₀ is −π.",
    {"/ bins - np.pi": "/ bins"},
)
daisy.mistake(
    "Your blur also runs across the bins. Each direction's map is blurred alone.",
    {", axes=(0, 1))": ")"},
)
daisy.mistake(
    "Every ring reads the same blur. σ is half of that ring's own radius.",
    {"maps, rho / 2": "maps, radius / rings / 2"},
)
daisy.mistake(
    "Your petals start below the centre. Petal 0 is to its right: which of sin and cos is the row?",
    {"np.sin(phi), np.cos(phi)": "np.cos(phi), np.sin(phi)"},
)
daisy.mistake(
    "Your offsets are cut toward zero, as `int` does. Round them to the nearest pixel.",
    {"np.rint(": "np.trunc("},
)
daisy.mistake(
    "You normalise the whole descriptor at once. Each histogram has its own norm.",
    {
        "h / np.sqrt((h**2).sum(axis=2, keepdims=True) + 1e-10**2)": "h",
        "return np.concatenate(histograms, axis=2)": (
            "d = np.concatenate(histograms, axis=2)\n"
            "    return d / np.sqrt((d**2).sum(axis=2, keepdims=True) + 1e-20)"
        ),
    },
)
daisy.mistake(
    "Your last direction is π, the same as the first. `np.linspace` includes its end unless told "
    "not to.",
    {"np.arange(bins) / bins": "np.arange(bins) / (bins - 1)"},
)
daisy.mistake(
    "Your last petal lies on the first. `np.linspace` includes its end unless told not to.",
    {"np.arange(petals) / petals": "np.arange(petals) / (petals - 1)"},
)
daisy.mistake(
    "Each ring blurs the blur of the ring before, so the outer ones are blurred too much. Start "
    "from the maps each time.",
    {"blurred = gaussian_filter": "maps = blurred = gaussian_filter"},
)
daisy.mistake(
    "Your centre reads the maps before any blur. It shares the blur of ring 1.",
    {"h = blurred[": "h = (blurred if i or j else maps)["},
)
daisy.mistake(
    "You round the radii of the rings down. Only the petals' offsets are rounded.",
    {"ring / rings": "ring // rings"},
)
daisy.mistake(
    "You stop one row and one column early. Row rows − 1 − radius is described, and a slice "
    "leaves out its end.",
    {
        "image.shape[0] - radius, image.shape[1] - radius": (
            "image.shape[0] - radius - 1, image.shape[1] - radius - 1"
        ),
    },
)
daisy.mistake(
    "Under the root you add ε. It should be ε².",
    {"1e-10**2": "1e-10"},
)


@daisy.also_correct
def _() -> None:
    from scipy import ndimage

    def daisy_maps(image: np.ndarray, bins: int) -> np.ndarray:
        g = np.zeros(image.shape, dtype=complex)
        g[:, :-1] += image[:, 1:] - image[:, :-1]
        g[:-1] += 1j * (image[1:] - image[:-1])
        centres = np.linspace(-np.pi, np.pi, bins, endpoint=False)
        return np.dstack([abs(g) * np.exp(np.cos(np.angle(g) - t) * bins / np.pi) for t in centres])

    def dense_daisy(image: Any, step: int, radius: int, rings: int, petals: int, bins: int) -> Any:
        maps, flower = daisy_maps(image, bins), []
        for r in range(1, rings + 1):
            rho = radius * r / rings
            blurred = ndimage.gaussian_filter(maps, (rho / 2, rho / 2, 0))
            flower += [(blurred, 0, 0)] * (r == 1)
            for phi in np.linspace(0, 2 * np.pi, petals, endpoint=False):
                flower.append((blurred, round(rho * np.sin(phi)), round(rho * np.cos(phi))))

        def describe(i: int, j: int) -> np.ndarray:
            found = [blurred[i + down, j + across] for blurred, down, across in flower]
            return np.concatenate([h / np.sqrt(h @ h + 1e-20) for h in found])

        rows, cols = (range(radius, side - radius, step) for side in image.shape)
        return [[describe(i, j) for j in cols] for i in rows]


@daisy.also_correct
def _() -> None:
    from scipy.ndimage import gaussian_filter

    def daisy_maps(image: Any, bins: Any) -> Any:
        gy = np.diff(image, axis=0, append=image[-1:])[..., None]
        gx = np.diff(image, axis=1, append=image[:, -1:])[..., None]
        return np.hypot(gy, gx) * np.exp(
            np.cos(np.arctan2(gy, gx) - np.linspace(-np.pi, np.pi, bins, endpoint=False))
            * bins
            / np.pi
        )

    def dense_daisy(image: Any, step: Any, radius: Any, rings: Any, petals: Any, bins: Any) -> Any:
        G = daisy_maps(image, bins)
        rhos = np.linspace(0, radius, rings + 1)[1:]
        blurs = [
            np.dstack([gaussian_filter(G[..., k], rho / 2) for k in range(bins)]) for rho in rhos
        ]

        def flower(y: Any, x: Any) -> Any:
            hs = [blurs[0][y, x]]
            for b, rho in zip(blurs, rhos, strict=True):
                for phi in np.linspace(0, 2 * np.pi, petals, endpoint=False):
                    hs.append(b[int(y + rho * np.sin(phi) + 0.5), int(x + rho * np.cos(phi) + 0.5)])
            return np.concatenate([h / np.sqrt(h @ h + 1e-20) for h in hs])

        return np.array(
            [
                [flower(y, x) for x in range(radius, image.shape[1] - radius, step)]
                for y in range(radius, image.shape[0] - radius, step)
            ]
        )
