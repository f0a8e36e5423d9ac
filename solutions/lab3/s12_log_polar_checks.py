"""Checks of exercise 3.17."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

polar = Exercise(
    "log_polar",
    "3.17",
    "log-polar Fourier descriptor",
    points=3,
    further=True,
    barred=["skimage.transform.warp_polar"],
)
polar.hints(
    "The first function reads the image along circles: each row of the result is one radius, and "
    "each column one angle. The second removes what a shift of that table would change.",
    "Radii that grow by equal factors are evenly spaced in their logarithm. The angles divide a "
    "full turn evenly, and stop short of its end. A column of radii and a row of angles combine "
    "into tables of image rows and image columns.",
    "Add the radius times the sine to the centre's row, and the radius times the cosine to its "
    "column, and interpolate the image there. For the descriptor, subtract each row's own mean, "
    "take the two-dimensional Fourier transform, and keep its moduli. Return zeros if their norm "
    "is below the limit, and otherwise divide by it.",
)


@polar.cases("log_polar", returns="samples")
def _(rng: np.random.Generator) -> Cases:
    for when, centre, r_min, r_max, shape in [
        ("the centre is a pixel", (6, 9), 1, 4, (3, 8)),
        ("the centre lies between pixels", (8.4, 5.7), 0.7, 4.6, (5, 7)),
        ("there are more rings than angles", (7.5, 6.2), 1.3, 5.0, (6, 3)),
    ]:
        image = rng.random((15, 16))
        yield case(when, image=image, centre=centre, r_min=r_min, r_max=r_max, shape=shape)


@polar.cases("fourier_descriptor", returns="descriptor")
def _(rng: np.random.Generator) -> Cases:
    yield case("each ring has its own mean", samples=rng.random((4, 6)) + rng.random((4, 1)))
    yield case("both sides are odd", samples=rng.random((5, 3)))
    yield case("the pattern is faint", samples=0.5 + 1e-6 * rng.random((3, 4)))
    yield case("every ring is plain", samples=rng.integers(1, 8, (3, 1)) * np.ones(4) / 8)
    ring = np.array([[1.0, -1, 0, 0]])  # its Fourier moduli have norm √8
    yield case("the norm is just below 1e-8", samples=2.5e-9 * ring)
    yield case("the norm is just above 1e-8", samples=5e-9 * ring)


polar.mistake(
    "Your radii grow by equal steps. A zoom is a shift only if they grow by equal factors.",
    {"np.geomspace": "np.linspace"},
)
polar.mistake(
    "Your last angle is 2π, which is the first one again. Stop one step short of it.",
    {"2 * np.pi * np.arange(shape[1]) / shape[1]": "np.linspace(0, 2 * np.pi, shape[1])"},
)
polar.mistake(
    "Sine and cosine are swapped. The angle 0 points to the right, within one row.",
    {"[0] + r * np.sin": "[0] + r * np.cos", "[1] + r * np.cos": "[1] + r * np.sin"},
)
polar.mistake(
    "Your angles turn the wrong way. In this lab the angle π/2 points down, to higher rows.",
    {"centre[0] + r": "centre[0] - r"},
)
polar.mistake(
    "You read the centre as (x, y). It is (row, col).",
    {"    r = np": "    centre = centre[::-1]\n    r = np"},
)
polar.mistake(
    "Your samples are interpolated by cubic splines, which is scipy's default. Ask for bilinear.",
    {", order=1": ""},
)
polar.mistake(
    "You transform each ring alone, which takes care of turns only. A zoom shifts the other axis.",
    {"np.fft.fft2": "np.fft.fft"},
)
polar.mistake(
    "You keep the real part of the transform, which a shift changes. What does it leave alone?",
    {"np.abs(np.fft.fft2(centred))": "np.fft.fft2(centred).real"},
)
polar.mistake(
    "You subtract one mean from all the samples. Each ring, which is a row, loses its own.",
    {"samples.mean(axis=1, keepdims=True)": "samples.mean()"},
)
polar.mistake(
    "Your moduli are not scaled to norm 1, so the gain of the light is still in them.",
    {"moduli / norm": "moduli"},
)
polar.mistake(
    "When every ring is plain the norm is 0, or rounding noise, and you divide by it.",
    {"np.zeros(samples.shape) if norm < 1e-8 else ": ""},
)
polar.mistake(
    "Your radii overshoot r_max. `np.logspace` takes powers of 10, and `np.log` is to the base e.",
    {"np.geomspace(r_min, r_max,": "np.logspace(np.log(r_min), np.log(r_max),"},
)
polar.mistake(
    "You use log r as the radius. The grid is regular in log r, but a sample lies at distance r.",
    {"np.geomspace(r_min, r_max,": "np.linspace(np.log(r_min), np.log(r_max),"},
)
polar.mistake(
    "Your last ring falls short of r_max. How many steps lie between the first ring and the last?",
    {"r_max, shape[0])": "r_max, shape[0], endpoint=False)"},
)
polar.mistake(
    "You divide by the largest singular value, which is what `norm(F, 2)` means for a matrix. "
    "Take the root of the sum of all the squares.",
    {"np.linalg.norm(moduli)": "np.linalg.norm(moduli, 2)"},
)
polar.mistake(
    "You move the zero frequency to the middle. Keep the order that `np.fft.fft2` gives.",
    {"np.fft.fft2(centred)": "np.fft.fftshift(np.fft.fft2(centred))"},
)


@polar.also_correct
def _() -> None:
    def log_polar(
        image: np.ndarray, centre: tuple, r_min: float, r_max: float, shape: tuple
    ) -> np.ndarray:
        from scipy.interpolate import RegularGridInterpolator

        log_r = np.linspace(np.log(r_min), np.log(r_max), shape[0])
        z = np.exp(log_r[:, None] + 2j * np.pi * np.arange(shape[1]) / shape[1])
        read = RegularGridInterpolator([np.arange(n) for n in image.shape], image)
        return read((centre[0] + z.imag, centre[1] + z.real))

    def fourier_descriptor(samples: np.ndarray) -> np.ndarray:
        moduli = abs(np.fft.fft2([ring - np.mean(ring) for ring in samples]))
        norm = np.sqrt(np.sum(moduli**2))
        return moduli / norm if norm >= 1e-8 else np.zeros_like(moduli)


@polar.also_correct
def _() -> None:
    def log_polar(
        image: np.ndarray, centre: tuple, r_min: float, r_max: float, shape: tuple
    ) -> np.ndarray:
        samples = np.zeros(shape)
        for i, k in np.ndindex(*shape):
            step = r_min * (r_max / r_min) ** (i / (shape[0] - 1)) * 1j ** (4 * k / shape[1])
            (y, dy), (x, dx) = divmod(centre[0] + step.imag, 1), divmod(centre[1] + step.real, 1)
            square = image[int(y) : int(y) + 2, int(x) : int(x) + 2]
            samples[i, k] = np.array([1 - dy, dy]) @ square @ np.array([1 - dx, dx])
        return samples

    def fourier_descriptor(samples: np.ndarray) -> np.ndarray:
        spectrum = np.fft.fft(np.fft.fft(samples, axis=1), axis=0)
        spectrum[:, 0] = 0
        power = spectrum.real**2 + spectrum.imag**2
        return np.sqrt(power / power.sum()) if power.sum() >= 1e-16 else 0 * power
