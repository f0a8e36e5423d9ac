"""Check of exercise B.2."""

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case

gist = Exercise("gist", "B.2", "Gist", points=3)
gist.hints(
    "Gist says how strong each kind of stripe is in each region of the image. For one image and "
    "one kernel, that is the envelope of the response, averaged within each cell of the grid.",
    "Convolve so that the response has the size of the image, with the border that the exercise "
    "states. Take the modulus before you average, or the waves will cancel. The grid gives the "
    "number of cells along a side, and not their size.",
    "For each kernel, compute the envelope of every image. Cut its rows and its columns into equal "
    "bands, and take the mean of each cell. Arrange the means by image, then kernel, then cell "
    "row, then cell column, and flatten all but the first of those axes.",
)


def _bank(sizes: list[int], rng: np.random.Generator) -> list[np.ndarray]:
    """Kernels with an even real part and an odd imaginary one, as a Gabor kernel has."""
    drawn = (rng.normal(size=(size, size, 2)) @ [1, 1j] for size in sizes)
    return [(kernel + kernel[::-1, ::-1].conj()) / 4 for kernel in drawn]


@gist.cases("gist", returns="features", rule=Close(rtol=1e-4, atol=1e-6))
def _(rng: np.random.Generator) -> Cases:
    images, bank = rng.random((3, 6, 8)), _bank([3, 3], rng)
    yield case("the images are not square", images=images, bank=bank, grid=2)
    images, bank = rng.random((2, 9, 6)), _bank([5, 3], rng)
    yield case("the kernels differ in size", images=images, bank=bank, grid=3)
    images, bank = rng.random((1, 5, 7)), _bank([3, 5, 3], rng)
    yield case("there is one image and one cell", images=images, bank=bank, grid=1)


gist.mistake(
    "You average the complex response, and take the modulus afterwards. Its phase turns, so it "
    "cancels. Which comes first?",
    {
        "np.abs(response)": "response",
        "np.stack(pooled, axis=1)": "np.abs(np.stack(pooled, axis=1))",
    },
)
gist.mistake(
    "You use only the even, real part of the response. The envelope needs the odd part too.",
    {"np.abs(response)": "np.abs(response.real)"},
)
gist.mistake(
    "You pool the squared envelope. Pool the envelope itself.",
    {"np.abs(response)": "np.abs(response**2)"},
)
gist.mistake(
    "You add up each cell. Take its mean, so that the size of the cell does not matter.",
    {".mean(axis=(2, 4))": ".sum(axis=(2, 4))"},
)
gist.mistake(
    "Your cells are combs of every grid-th pixel, and not blocks. In a reshape, the last axis "
    "moves fastest: which of `grid` and the cell's size goes first?",
    {
        "grid, rows // grid, grid, cols // grid": "rows // grid, grid, cols // grid, grid",
        "axis=(2, 4)": "axis=(1, 3)",
    },
)
gist.mistake(
    "Your values are right, but ordered by cell first. All the cells of kernel 0 come first.",
    {"pooled, axis=1": "pooled, axis=-1"},
)
gist.mistake(
    "Each row mixes several images. Before the last reshape, the image must be the first axis.",
    {"pooled, axis=1": "pooled, axis=0"},
)
gist.mistake(
    "You mirror the image at its border, as `scipy.ndimage` does by default. Here it is 0 outside.",
    {
        'fftconvolve(images, kernel[None], mode="same"': (
            'fftconvolve(np.pad(images, [(0, 0)] + [(len(kernel) // 2,) * 2] * 2, "symmetric"), '
            'kernel[None], mode="valid"'
        )
    },
)
gist.mistake(
    "Your cells are runs of the flattened image, and not blocks. Cut the rows and the columns "
    "each on their own.",
    {"grid, rows // grid, grid, cols // grid": "grid, 1, grid, -1"},
)


@gist.mistake("Your cells are as wide as they are high. The images need not be square.")
def _() -> None:
    from scipy.signal import fftconvolve

    def gist(images: np.ndarray, bank: list[np.ndarray], grid: int) -> np.ndarray:
        side, features = images.shape[1] // grid, []
        for kernel in bank:
            envelope = np.abs(fftconvolve(images, kernel[None], mode="same", axes=(1, 2)))
            for top, left in side * np.array(list(np.ndindex(grid, grid))):
                features.append(envelope[:, top : top + side, left : left + side].mean(axis=(1, 2)))
        return np.transpose(features)


@gist.also_correct
def _() -> None:
    from scipy.signal import convolve2d
    from skimage.measure import block_reduce

    def gist(images: np.ndarray, bank: list[np.ndarray], grid: int) -> np.ndarray:
        envelopes = np.abs([[convolve2d(image, g, mode="same") for g in bank] for image in images])
        cell = (1, 1, images.shape[1] // grid, images.shape[2] // grid)
        return block_reduce(envelopes, cell, np.mean).reshape(len(images), -1)


@gist.also_correct
def _() -> None:
    from scipy import ndimage

    def gist(images: np.ndarray, bank: list[np.ndarray], grid: int) -> np.ndarray:
        features = []
        for image in images:
            for kernel in bank:
                even = ndimage.correlate(image, kernel.real, mode="constant")
                odd = ndimage.correlate(image, kernel.imag, mode="constant")
                for band in np.split(np.hypot(even, odd), grid):
                    features += [cell.mean() for cell in np.split(band, grid, axis=1)]
        return np.reshape(features, (len(images), -1))
