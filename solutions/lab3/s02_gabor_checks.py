"""Checks of exercises 3.3 and 3.4."""

from typing import TYPE_CHECKING

import numpy as np

from autograder.authoring import Cases, Exercise, case, reference

if TYPE_CHECKING:
    from .s02_gabor import gabor_kernel

_READY_MADE = ["skimage.filters.gabor_kernel", "mvalib.vision"]

kernel = Exercise("gabor_kernel", "3.3", "Gabor kernel", points=2, barred=_READY_MADE)
kernel.hints(
    "The kernel is the product of two arrays of the same shape: a Gaussian window, and a complex "
    "wave. Both are formulas in a pixel's offset from the centre.",
    "Start with two square arrays of offsets, each running from minus the half-width to plus the "
    "half-width inclusive. The one for x changes from column to column, and the one for y from row "
    "to row.",
    "Round three times the width up to a whole number, and build the offsets. Compute the window, "
    "with its constant in front. Compute each pixel's distance along the direction of the wave, "
    "multiply by the frequency and the imaginary unit, and take the exponential. Multiply the two "
    "arrays.",
)


@kernel.cases("gabor_kernel", returns="g")
def _(rng: np.random.Generator) -> Cases:
    for when, sigma, theta in [
        ("the wave is oblique", 2.0, rng.uniform(0.3, 0.6)),
        ("θ is 0", rng.uniform(1.55, 1.65), 0.0),
        ("θ is beyond π/2", rng.uniform(1.2, 1.3), rng.uniform(1.8, 2.2)),
        ("3σ is just above a whole number", rng.uniform(0.7, 0.8), rng.uniform(-1.3, -1)),
    ]:
        yield case(when, sigma=sigma, omega=rng.uniform(1.1, 1.9), theta=theta)


kernel.mistake(
    "Only the x term is multiplied by j. The y term must wave too.",
    {"1j * omega * (x": "omega * (1j * x"},
)
kernel.mistake(
    "Your axes are swapped. x is the column, so it is the second index of the array.",
    {"y, x = np.mgrid": "x, y = np.mgrid"},
)
kernel.mistake(
    "You take ω in cycles per pixel. It is in radians per pixel already, and needs no 2π.",
    {"1j * omega": "2j * np.pi * omega"},
)
kernel.mistake(
    "Your window is 1 at its centre. It should have a total weight of 1: see the factor in front.",
    {" / (2 * np.pi * sigma**2)": ""},
)
kernel.mistake(
    "The factor in front of your window is that of a Gaussian in one dimension. This one has two.",
    {"(2 * np.pi * sigma**2)": "(np.sqrt(2 * np.pi) * sigma)"},
)
kernel.mistake(
    "You rescale the window by its sum. Keep the formula's own factor, which differs a little.",
    {"return window *": "return window / window.sum() *"},
)
kernel.mistake(
    "Your window is too narrow. Compare the denominator of its exponent with the formula.",
    {"/ (2 * sigma**2))": "/ sigma**2)"},
)
kernel.mistake(
    "Your grid stops at h - 1, so the kernel has no centre pixel. It should run from -h to h.",
    {"[-h : h + 1, -h : h + 1]": "[-h:h, -h:h]"},
)
kernel.mistake(
    "Your h is 3σ rounded down. It should be rounded up.",
    {"np.ceil(3 * sigma)": "3 * sigma"},
)
kernel.mistake(
    "Your wave turns the wrong way with θ. In an image, y grows downward, with the row.",
    {"+ y * np.sin": "- y * np.sin"},
)
kernel.mistake(
    "You return the even part alone, and the odd filter is the imaginary part. If you fill an "
    "array, make it with `dtype=complex`: an array of floats drops that part.",
    {"np.exp(1j * omega": "np.cos(omega"},
)
kernel.mistake(
    "Your exponent is multiplied by σ², not divided. Python reads `a / 2 * b` as `(a / 2) * b`.",
    {"/ (2 * sigma**2))": "/ 2 * sigma**2)"},
)
kernel.mistake(
    "The factor in front is multiplied by πσ², not divided. Put its whole denominator in brackets.",
    {"/ (2 * np.pi * sigma**2)": "/ 2 * np.pi * sigma**2"},
)
kernel.mistake(
    "Your last row and column are never filled. `range` stops one short of its end, and x and y "
    "must reach h.",
    {"return window *": "return (x < h) * (y < h) * window *"},
)
kernel.mistake(
    "The centre of your kernel is in entry [0, 0], and negative x and y have wrapped round. The "
    "docstring says which entry g(x, y) goes in.",
    {
        "return window * np.exp(": "return np.fft.ifftshift(window * np.exp(",
        "sin(theta)))": "sin(theta))))",
    },
)
kernel.mistake(
    "You round σ up, and then multiply by 3. It is 3σ that is rounded up.",
    {"np.ceil(3 * sigma)": "3 * np.ceil(sigma)"},
)
kernel.mistake(
    "Your wave has no j, so it grows where it should swing.",
    {"1j * omega": "omega"},
)


@kernel.also_correct
def _() -> None:
    def gabor_kernel(sigma: float, omega: float, theta: float) -> np.ndarray:
        import cmath
        import math

        h = math.ceil(3 * sigma)
        g = np.zeros((2 * h + 1, 2 * h + 1), dtype=complex)
        for y in range(-h, h + 1):
            for x in range(-h, h + 1):
                u = x * math.cos(theta) + y * math.sin(theta)
                g[h + y, h + x] = cmath.exp(1j * omega * u - (x**2 + y**2) / (2 * sigma**2))
        return g / (2 * math.pi * sigma**2)


@kernel.also_correct
def _() -> None:
    def gabor_kernel(sigma: float, omega: float, theta: float) -> np.ndarray:
        t = np.arange(np.floor(-3 * sigma), np.ceil(3 * sigma) + 1)
        bell = np.exp(-0.5 * (t / sigma) ** 2) / (sigma * np.sqrt(2 * np.pi))
        down, across = (omega * part * t for part in (np.sin(theta), np.cos(theta)))
        return np.outer(*(bell * (np.cos(a) + 1j * np.sin(a)) for a in (down, across)))


envelope = Exercise(
    "gabor_envelope",
    "3.4",
    "envelope, phase and a filter bank",
    points=3,
    barred=["skimage.filters.gabor", "mvalib.vision"],
)
envelope.hints(
    "Convolving with a complex kernel gives a complex number at each pixel. The envelope is that "
    "number's modulus, and the phase is its angle.",
    "One convolution is enough: its real part is the even response, and its imaginary part the odd "
    "one. The arctangent with two arguments takes the odd response first.",
    "For the bank, prepare an array with axes for the frequency, the angle, the row and the "
    "column. For each frequency and each angle, work out the width from the frequency, build the "
    "kernel, and store the envelope alone. The angles divide half a turn evenly, and stop short of "
    "its end.",
)


@envelope.cases("envelope_and_phase", returns=("envelope", "phase"))
def _(rng: np.random.Generator) -> Cases:
    for when, shape, theta in [
        ("the image is wide", (8, 11), rng.uniform(0.3, 0.6)),
        ("the image is tall", (10, 7), rng.uniform(1.9, 2.3)),
    ]:
        g = reference("lab3").gabor_kernel(rng.uniform(0.85, 0.95), rng.uniform(2.2, 2.6), theta)
        yield case(when, image=rng.random(shape), kernel=g)


@envelope.cases("bank_envelopes", returns="envelopes")
def _(rng: np.random.Generator) -> Cases:
    omegas = [rng.uniform(2.45, 2.6), rng.uniform(2.8, 3.0)]
    yield case("there are 2 frequencies and 3 angles", image=rng.random((6, 7)), omegas=omegas, n=3)
    omegas = [rng.uniform(2.0, 2.2)]
    yield case("there is 1 frequency and 2 angles", image=rng.random((7, 6)), omegas=omegas, n=2)


envelope.mistake(
    "Your envelope is the energy, even² + odd². It should be in the units of the image.",
    {"np.sqrt(even**2 + odd**2)": "even**2 + odd**2"},
)
envelope.mistake(
    "Your envelope uses the even response alone, so it drops to zero twice in every stripe.",
    {"even**2 + odd**2": "even**2"},
)
envelope.mistake(
    "You square the odd response twice. One of the two should be the even one.",
    {"even**2 + odd**2": "odd**2 + odd**2"},
)
envelope.mistake(
    "Your phase stays between -π/2 and π/2. The ratio odd/even has lost the two signs.",
    {"np.arctan2(odd, even)": "np.arctan(odd / even)"},
)
envelope.mistake(
    "The arguments of atan2 are swapped. The sine-like response comes first.",
    {"arctan2(odd, even)": "arctan2(even, odd)"},
)
envelope.mistake(
    "Your phase has the wrong sign: you correlate. A convolution flips the kernel, which negates "
    "its odd part.",
    {"convolve(image, kernel)": "convolve(image, kernel[::-1, ::-1])"},
)
envelope.mistake(
    "You pad the image with zeros, which draws a false edge around it. Mirror it.",
    {"convolve(image, kernel)": "convolve(image, kernel, mode='constant')"},
)
envelope.mistake(
    "Your mirror does not repeat the last pixel. The rule here is `reflect` to ndimage, but "
    "`symmetric` to np.pad.",
    {"convolve(image, kernel)": "convolve(image, kernel, mode='mirror')"},
)
envelope.mistake(
    "Your angles cover a whole turn. θ and θ + π give the same envelope, so half a turn is enough.",
    {"k * np.pi / n": "2 * k * np.pi / n"},
)
envelope.mistake(
    "Your last angle is π, which repeats the angle 0. Stop one step short of it.",
    {"k * np.pi / n": "k * np.pi / (n - 1)"},
)
envelope.mistake(
    "Your bank hands σ and ω to `gabor_kernel` in the wrong order. Look at its `def` line.",
    {"(np.pi / omega, omega,": "(omega, np.pi / omega,"},
)
envelope.mistake(
    "Your bank holds the phases. The envelope is the first of the two results.",
    {"kernel)[0]": "kernel)[1]"},
)


@envelope.also_correct
def _() -> None:
    # ndimage.correlate conjugates a complex kernel, and for a Gabor kernel that is the flip.
    def envelope_and_phase(image: np.ndarray, kernel: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        from scipy import ndimage

        response = ndimage.correlate(image, kernel)
        return np.hypot(response.real, response.imag), np.angle(response)

    def bank_envelopes(image: np.ndarray, omegas: list[float], n: int) -> np.ndarray:
        bank = [gabor_kernel(np.pi / w, w, k * np.pi / n) for w in omegas for k in range(n)]
        return np.reshape([envelope_and_phase(image, g)[0] for g in bank], (-1, n, *image.shape))


@envelope.also_correct
def _() -> None:
    def envelope_and_phase(image: np.ndarray, kernel: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        from scipy.signal import fftconvolve

        response = fftconvolve(np.pad(image, len(kernel) // 2, "symmetric"), kernel, "valid")
        return np.abs(response), np.angle(response)

    def bank_envelopes(image: np.ndarray, omegas: list[float], n: int) -> list:
        angles = np.linspace(0, np.pi, n, endpoint=False)
        bank = [[gabor_kernel(np.pi / w, w, angle) for angle in angles] for w in omegas]
        return [[envelope_and_phase(image, g)[0] for g in row] for row in bank]
