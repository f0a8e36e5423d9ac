"""Checks of exercises 3.5 and 3.6."""

from typing import TYPE_CHECKING

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case
from mvalib.synthetic.patterns import discs

if TYPE_CHECKING:
    from .s03_blobs import normalised_log

log = Exercise(
    "normalised_log",
    "3.5",
    "scale-normalised LoG",
    points=2,
    barred=["scipy.ndimage.gaussian_laplace", "mvalib.vision"],
)
log.hints(
    "The Laplacian is the sum of two second derivatives, one down the rows and one along the "
    "columns. The Gaussian filter can blur and differentiate in the same call.",
    "You need two calls, each on the original image. One differentiates twice along the first axis "
    "and not at all along the second, and the other does the opposite. Differentiating along both "
    "axes in one call gives something else.",
    "Convert the image to floats. Compute the two second derivatives at the given width, add them, "
    "and multiply the sum by the square of the width. Do not change the sign.",
)


# The tolerance admits single precision, and a kernel sampled from the LoG's formula.
@log.cases("normalised_log", returns="response", rule=Close(rtol=1e-3, atol=1e-4))
def _(rng: np.random.Generator) -> Cases:
    yield case("the image is wide", image=rng.random((9, 14)), sigma=rng.uniform(1.4, 1.6))
    yield case("the image is tall", image=rng.random((15, 11)), sigma=rng.uniform(2.2, 2.35))
    image = (rng.random((8, 9)) < 0.3).astype(np.uint8) * np.uint8(3)
    yield case("the image holds integers", image=image, sigma=rng.uniform(1.15, 1.3))


log.mistake(
    "This is the plain Laplacian, which fades as σ grows. Which factor makes up for that?",
    {"sigma**2 * ": ""},
)
log.mistake(
    "You multiply by σ, which makes up for one derivative. The Laplacian takes two.",
    {"sigma**2 * ": "sigma * "},
)
log.mistake(
    "Your response is positive on a bright blob. Here it keeps the Laplacian's own sign.",
    {"return sigma": "return -sigma"},
)
log.mistake(
    "You use the second derivative along x alone. The Laplacian adds the one along y.",
    {"(L_xx + L_yy)": "L_xx"},
)
log.mistake(
    "You use the second derivative along y alone. The Laplacian adds the one along x.",
    {"(L_xx + L_yy)": "L_yy"},
)
log.mistake(
    "An order of 2 on both axes at once gives a fourth derivative, L_xxyy. Take the two second "
    "derivatives one at a time.",
    {"(L_xx + L_yy)": "ndimage.gaussian_filter(image, sigma, order=2)"},
)
log.mistake(
    "On integers the filter returns integers, so derivatives are cut off or wrap round. Convert "
    "the image before you filter it.",
    {"    image = image.astype(float)\n": ""},
)
log.mistake(
    "You blur, and then take differences between pixels. That is close, but too weak at small σ. "
    "Let the Gaussian filter take the derivatives.",
    {"(L_xx + L_yy)": "ndimage.laplace(ndimage.gaussian_filter(image, sigma))"},
)
for _unbracketed in ("L_xx + L_yy", "L_yy + L_xx"):
    log.mistake(
        "Only one of your two derivatives is multiplied by σ². Put their sum in brackets.",
        {"(L_xx + L_yy)": _unbracketed},
    )
log.mistake(
    "You blur twice. With `order`, the filter blurs and differentiates in one go, so give it the "
    "image itself.",
    {"image.astype(float)": "ndimage.gaussian_filter(image.astype(float), sigma)"},
)
log.mistake(
    "You take a first derivative twice, and each call blurs again. One call can take a second "
    "derivative.",
    {
        f"image, sigma, order={twice}": (
            f"ndimage.gaussian_filter(image, sigma, order={once}), sigma, order={once}"
        )
        for twice, once in [((2, 0), (1, 0)), ((0, 2), (0, 1))]
    },
)


@log.also_correct
def _() -> None:
    def normalised_log(image: np.ndarray, sigma: float) -> np.ndarray:
        from scipy.ndimage import gaussian_filter1d as along

        single = image.astype(np.float32)
        L_yy, L_xx = (along(along(single, sigma, 1 - k), sigma, k, order=2) for k in (0, 1))
        return sigma**2 * (L_xx + L_yy)


@log.also_correct
def _() -> None:
    def normalised_log(image: np.ndarray, sigma: float) -> np.ndarray:
        from scipy.signal import convolve2d

        h = round(4 * sigma)
        y, x = np.mgrid[-h : h + 1, -h : h + 1]
        t = (x**2 + y**2) / (2 * sigma**2)
        kernel = (t - 1) * np.exp(-t) / (np.pi * sigma**2)
        return convolve2d(np.pad(image, h, "symmetric"), kernel, "valid")


extrema = Exercise(
    "scale_space_extrema",
    "3.6",
    "extrema over space and scale",
    points=3,
    barred=["skimage", "mvalib.vision"],
)
extrema.hints(
    "Picture a cube of 27 values around a point of the stack. The point is an extremum if it is "
    "beyond the threshold, and strictly beyond the other 26 in the same direction.",
    "Visit only the points that have a whole cube, so leave out the first and last layer, row and "
    "column. Take care that a point is not compared with itself, and that a tie does not count.",
    "Collect the layer, row and column of each inner point that passes as a maximum or as a "
    "minimum, in an integer array with three columns. To find blobs, stack the normalised LoG at "
    "every scale, and get its extrema. Keep each one's row and column, look up the scale of its "
    "layer, and convert that scale to a radius.",
)


def in_order(points: np.ndarray) -> np.ndarray:
    return points[np.lexsort(points.T[::-1])]


@extrema.cases("scale_space_extrema", returns="points", rule=Close(after=in_order))
def _(rng: np.random.Generator) -> Cases:
    def quiet() -> np.ndarray:
        return rng.uniform(-0.1, 0.1, (5, 7, 9))

    stack = quiet()
    stack[1, 1, rng.integers(1, 4)], stack[3, 5, 7], stack[2, 2, 6] = 0.8, -0.7, 0.6
    yield case("there are two maxima and a minimum", stack=stack, threshold=0.3)
    stack = quiet()
    stack[1, 2, 2], stack[2, 2, 2], stack[3, 4, 6], stack[2, 4, 6] = 0.6, 0.9, -0.8, -0.5
    yield case("a peak in its layer is beaten in the next", stack=stack, threshold=0.3)
    stack = quiet()
    stack[1, 2, 2], stack[2, 3, 1], stack[3, 4, 6], stack[2, 3, 7] = 0.6, 0.9, -0.8, -0.5
    yield case("a point is beaten only by a diagonal neighbour", stack=stack, threshold=0.3)
    stack = quiet()
    stack[2, 2, 2:4], stack[1:3, 5, 6], stack[3, 4, 1] = 0.7, -0.7, 0.5
    yield case("two neighbours tie", stack=stack, threshold=0.3)
    stack = quiet()
    stack[0, 3, 3], stack[4, 2, 6], stack[2, 0, 2], stack[2, 6, 4] = 0.9, -0.9, 0.8, -0.8
    stack[2, 3, 0], stack[1, 4, 8], stack[2, 3, 5] = -0.7, 0.7, 0.5
    yield case("the strongest points lie on the outer faces", stack=stack, threshold=0.3)
    stack = quiet()
    stack[1, 1, 1], stack[3, 5, 2], stack[1, 4, 6], stack[3, 1, 6] = 0.5, -0.5, 0.25, -0.75
    yield case("some extrema only equal the threshold, or fall short", stack=stack, threshold=0.5)
    stack = quiet()
    stack[2, 3, 4:6] = 0.9, -0.6
    yield case("a maximum lies beside a minimum", stack=stack, threshold=0.3)
    stack = quiet() + np.where(np.arange(9) < 5, 0.8, -0.8)
    stack[2, 3, 2], stack[2, 3, 7] = 0.5, -0.5
    yield case("a minimum is positive, and a maximum negative", stack=stack, threshold=0.3)
    yield case("the stack is noise", stack=rng.normal(size=(5, 8, 10)), threshold=1.0)
    yield case("nothing passes the threshold", stack=quiet(), threshold=0.3)


@extrema.cases("find_blobs", returns="blobs", rule=Close(after=in_order))
def _(rng: np.random.Generator) -> Cases:
    sigmas = rng.uniform(1.05, 1.15) * 1.4 ** np.arange(5)
    where = np.array([(6, 7, 1.41 * sigmas[1]), (rng.integers(9, 12), 21, 1.41 * sigmas[3])])
    image = 0.5 + discs((20, 31), where, np.array([0.45, -0.45]))
    yield case("there is a bright disc and a dark one", image=image, sigmas=sigmas, threshold=0.2)
    image = 0.5 + discs((13, 15), where[:1], 0.125)
    yield case("the only disc is too faint", image=image, sigmas=sigmas[:3], threshold=0.2)


extrema.mistake(
    "You compare a point with its own layer only, so one blob is found at many scales. It has 26 "
    "neighbours, not 8.",
    {"    neighbours[1, 1, 1]": "    neighbours[0] = neighbours[2] = neighbours[1, 1, 1]"},
)
extrema.mistake(
    "You leave out diagonal neighbours. All of the 3×3×3 cube around a point counts.",
    {"np.ones((3, 3, 3), dtype=bool)": "ndimage.generate_binary_structure(3, 1)"},
)
extrema.mistake(
    "Each point of a tie is reported. An extremum must beat its neighbours strictly: being equal "
    "to the cube's maximum is not enough.",
    {"stack > ndimage": "stack >= ndimage", "stack < ndimage": "stack <= ndimage"},
)
extrema.mistake(
    "You find only the maxima, which are the dark blobs. Bright blobs are minima.",
    {"(maxima | minima)": "maxima"},
)
extrema.mistake(
    "You find only the minima, which are the bright blobs. Dark blobs are maxima.",
    {"(maxima | minima)": "minima"},
)
extrema.mistake(
    "Your minima only have to be below the threshold, so faint ones pass. Mind its sign.",
    {"stack < -threshold": "stack < threshold"},
)
extrema.mistake(
    "You look for maxima of the absolute value. A minimum beside a stronger maximum is then lost: "
    "treat the two signs apart.",
    {"    neighbours = ": "    stack = np.abs(stack)\n    neighbours = "},
)
extrema.mistake(
    "You report points on the outer faces of the stack. They lack neighbours, and never count.",
    {
        "maximum_filter(stack,": "maximum_filter(stack, mode='constant',",
        "minimum_filter(stack,": "minimum_filter(stack, mode='constant',",
        "[1:-1, 1:-1, 1:-1]) + 1": ")",
    },
)
extrema.mistake(
    "All your indices are 1 too small. They count from the inner block, not from the whole stack.",
    {"]) + 1": "])"},
)
extrema.mistake(
    "You give σ as the radius. At which σ does a disc of radius R answer most strongly?",
    {"np.sqrt(2) * ": ""},
)
extrema.mistake(
    "You divide σ by √2. It is σ that equals R/√2, so the radius is the larger of the two.",
    {"np.sqrt(2) * sigmas[layers]": "sigmas[layers] / np.sqrt(2)"},
)
extrema.mistake(
    "Your blobs are (x, y, radius). Points are (row, col) in this lab.",
    {"[rows, cols,": "[cols, rows,"},
)
extrema.mistake(
    "You find nothing at all. Is the point itself among the neighbours that it must beat? It "
    "cannot be strictly greater than itself.",
    {"    neighbours[1, 1, 1] = False\n": ""},
)
extrema.mistake(
    "Your cube is 2×2×2: the next layer, row and column are not in it. A slice leaves its end out.",
    {"[1, 1, 1] = False": "[1, 1, 1] = neighbours[2] = neighbours[:, 2] = neighbours[..., 2] = 0"},
)
for _faces in ({}, {"[1:-1, 1:-1, 1:-1]) + 1": ")"}):
    extrema.mistake(
        "Your minima only have to be below their largest neighbour. They must be below all 26.",
        {"minimum_filter": "maximum_filter", **_faces},
    )
extrema.mistake(
    "You keep a point that only equals the threshold. It must be strictly beyond it.",
    {"stack > threshold": "stack >= threshold", "stack < -threshold": "stack <= -threshold"},
)
extrema.mistake(
    "You make the radius from the number of the layer. Which σ does that layer stand for?",
    {"sigmas[layers]": "layers"},
)


@extrema.also_correct
def _() -> None:
    def scale_space_extrema(stack: np.ndarray, threshold: float) -> np.ndarray:
        cubes = np.lib.stride_tricks.sliding_window_view(stack, (3, 3, 3))
        inner = stack[1:-1, 1:-1, 1:-1]
        votes = np.sign(inner[..., None, None, None] - cubes).sum(axis=(3, 4, 5))
        return np.argwhere((votes * np.sign(inner) == 26) & (np.abs(inner) > threshold)) + 1

    def find_blobs(image: np.ndarray, sigmas: np.ndarray, threshold: float) -> np.ndarray:
        stack = np.stack([normalised_log(image, sigma) for sigma in sigmas])
        points = np.array(scale_space_extrema(stack, threshold))
        return np.c_[points[:, 1:], np.sqrt(2) * sigmas[points[:, 0]]]


@extrema.also_correct
def _() -> None:
    def scale_space_extrema(stack: np.ndarray, threshold: float) -> list[tuple]:
        found: list[tuple] = []
        for sign in (-1, 1):
            for s, r, c in np.ndindex(*(n - 2 for n in stack.shape)):
                cube = sign * stack[s : s + 3, r : r + 3, c : c + 3]
                if cube[1, 1, 1] > threshold and np.sum(cube >= cube[1, 1, 1]) == 1:
                    found.append((s + 1, r + 1, c + 1))
        return found

    def find_blobs(image: np.ndarray, sigmas: np.ndarray, threshold: float) -> np.ndarray:
        stack = np.stack([normalised_log(image, sigma) for sigma in sigmas])
        points = scale_space_extrema(stack, threshold)
        return np.array([(r, c, sigmas[s] * 2**0.5) for s, r, c in points])
