"""Checks of exercises 3.1 and 3.2."""

from typing import TYPE_CHECKING

import numpy as np

from autograder.authoring import Cases, Exercise, case

if TYPE_CHECKING:
    from .s01_patches import normalise_patches

normalise = Exercise(
    "normalise_patches",
    "3.1",
    "patch normalisation",
    points=1,
    barred=["scipy.stats", "sklearn"],
)
normalise.hints(
    "Each row is a patch of its own, with its own mean and its own standard deviation. Nothing is "
    "shared between the rows.",
    "Take the mean and the standard deviation along each row, and keep them as columns, so that "
    "they line up with the rows when you subtract and divide.",
    "Subtract each row's mean. Find the rows whose standard deviation is below the limit, and make "
    "them zeros without dividing by it. Divide each of the other rows by its standard deviation. "
    "Return a new array, and leave the input as it was.",
)


@normalise.cases("normalise_patches", returns="result")
def _(rng: np.random.Generator) -> Cases:
    def patches(n: int, k: int) -> np.ndarray:
        return rng.uniform(0.2, 0.5, (n, 1)) * rng.random((n, k)) + rng.uniform(0, 0.5, (n, 1))

    yield case("each patch has its own light", X=patches(4, 9))
    yield case("there are more patches than pixels in each", X=patches(7, 4))
    yield case("there is one patch", X=patches(1, 6))
    yield case("one patch is black", X=patches(3, 8) * [[1], [0], [1]])
    # The mean of these greys is not exact, which leaves s near 1e-17 and not at 0.
    greys = np.array([[0.1], [0.7], [0.3], [0.9]]) * np.ones(15)
    yield case("some patches are a flat grey", X=np.vstack([patches(2, 15), greys]))
    yield case("the patches are faint, with s near 1e-6", X=0.5 + 1e-5 * patches(3, 10))
    X = patches(2, 7)
    X *= np.array([[0.7e-8], [1.4e-8]]) / X.std(axis=1, keepdims=True)
    yield case("one s is just below 1e-8, and another just above", X=X)


normalise.mistake(
    "You divide by the variance. The gain a multiplies that by a², so it does not cancel.",
    {"np.inf, s)": "np.inf, s**2)"},
)
normalise.mistake(
    "Your variance divides by K - 1. In this course it divides by the number of pixels, K.",
    {"X.std(axis=1,": "X.std(axis=1, ddof=1,"},
)
normalise.mistake(
    "You use one mean and one deviation for the whole batch. Each patch has its own light.",
    {"X.mean(axis=1,": "X.mean(", "X.std(axis=1,": "X.std("},
)
normalise.mistake(
    "You normalise each column, a pixel across all the patches. A patch is a row.",
    {"X.mean(axis=1,": "X.mean(axis=0,", "X.std(axis=1,": "X.std(axis=0,"},
)
normalise.mistake(
    "A flat patch has s = 0, and you divide by it. What should such a patch become?",
    {"np.where(s < 1e-8, np.inf, s)": "s"},
)
normalise.mistake(
    "You call a patch flat only when s is exactly 0. Rounding can leave a flat patch a tiny s, "
    "and dividing by that blows the rounding up. Use the threshold in the docstring.",
    {"np.where(s < 1e-8,": "np.where(s == 0,"},
)
normalise.mistake(
    "You add a small number to s. That shrinks faint patches, so the gain no longer cancels. "
    "Treat the flat patches apart, and divide the others by s itself.",
    {"np.where(s < 1e-8, np.inf, s)": "(s + 1e-8)"},
)
normalise.mistake(
    "Your patches have length 1, not variance 1. How does s differ from the norm of I - μ?",
    {"X.std(axis=1,": "np.linalg.norm(centred, axis=1,"},
)
normalise.mistake(
    "The mean is still in your patches, so the offset b does not cancel.",
    {"X - X.mean(axis=1, keepdims=True)": "X"},
)
normalise.mistake(
    "Your means or deviations do not line up with the rows of X. One number for each row needs "
    "the shape (N, 1), not (N,): see `keepdims`.",
    {"X.mean(axis=1, keepdims=True)": "X.mean(axis=1)"},
)
normalise.mistake(
    "Only the mean is divided by s. Division comes before subtraction, so use brackets.",
    {"return centred /": "return X - (X - centred) /"},
)
normalise.mistake(
    "One flat patch turns all the others into zeros too. Decide for each row whether it is flat.",
    {"np.where(s < 1e-8,": "np.where((s < 1e-8).any(),"},
)
normalise.mistake(
    "You hand a flat patch back as it came, with its grey level. It should become zeros.",
    {"centred / np.where(s < 1e-8, np.inf, s)": "np.where(s < 1e-8, X, centred / s)"},
)
normalise.mistake(
    "You divide a flat patch by 1e-8, which blows up what little it holds. It should become zeros.",
    {"np.where(s < 1e-8, np.inf, s)": "np.maximum(s, 1e-8)"},
)


@normalise.also_correct
def _() -> None:
    def normalise_patches(X: np.ndarray) -> np.ndarray:
        mu, s = X.mean(axis=1), X.std(axis=1)
        return np.where(s < 1e-8, 0, (X.T - mu) / s).T


@normalise.also_correct
def _() -> None:
    def normalise_patches(X: np.ndarray) -> np.ndarray:
        out = np.zeros(X.shape)
        for i, patch in enumerate(X):
            mu = sum(patch) / len(patch)
            s = (sum((value - mu) ** 2 for value in patch) / len(patch)) ** 0.5
            if s >= 1e-8:
                out[i] = (patch - mu) / s
        return out


correlate = Exercise(
    "cross_correlation",
    "3.2",
    "normalised cross-correlation",
    points=3,
    barred=["skimage.feature.match_template"],
)
correlate.hints(
    "One entry of the map compares one window with the template: normalise both, multiply them "
    "pixel by pixel, and take the mean.",
    "Flatten the template into a matrix of one row, and normalise it once. If all the windows are "
    "flattened into the rows of another matrix, one more call normalises them all.",
    "Take the inner product of each normalised window with the normalised template, and divide by "
    "the number of pixels in the template. Fold the results back into the grid of window "
    "positions. To find the patch, locate the largest entry, which is a top left corner, and add "
    "half the template's height and width, rounded down.",
)


@correlate.cases("ncc_map", returns="rho")
def _(rng: np.random.Generator) -> Cases:
    image = rng.random((7, 10)) * np.linspace(0.2, 1, 10)
    yield case("the light varies across the image", image=image, template=rng.random((3, 5)))
    yield case("the template's sides are even", image=image.T.copy(), template=rng.random((4, 2)))
    yield case("only one window fits", image=rng.random((3, 4)), template=rng.random((3, 4)))
    image = rng.random((6, 9))
    image[:4, :5] = 0.5
    yield case("part of the image is flat", image=image, template=rng.random((2, 3)))
    yield case("the template is flat", image=rng.random((4, 6)), template=np.full((2, 3), 0.5))


@correlate.cases("find_patch", returns=("row", "col"))
def _(rng: np.random.Generator) -> Cases:
    def hidden(shape: tuple[int, int], h: int, w: int, top: int, left: int) -> list[np.ndarray]:
        image, template = rng.random(shape), rng.random((h, w))
        image[top : top + h, left : left + w] = 0.2 * template + 0.05
        return [image, template]

    image, template = hidden((9, 14), 3, 7, *rng.integers((1, 4), (4, 7)))
    yield case("the patch is in shadow", image=image, template=template)
    image, template = hidden((13, 8), 7, 3, 6, 5)
    yield case("the patch is in the bottom right corner", image=image, template=template)
    image, template = hidden((8, 13), 5, 5, *rng.integers((0, 6), (4, 9)))
    image += rng.normal(0, 0.003, image.shape)
    image[:5, :5] = 1 - template
    yield case("the image also holds the patch's negative", image=image, template=template)


correlate.mistake(
    "Your template is flipped, as in a convolution. Matching lays it on the window as it is.",
    {"template.reshape(1, -1)": "template[::-1, ::-1].reshape(1, -1)"},
)
correlate.mistake(
    "Only your template is normalised, so windows of high contrast win. Normalise each window too.",
    {"normalise_patches(windows.reshape(-1, template.size))": "windows.reshape(-1, template.size)"},
)
correlate.mistake(
    "Only your windows are normalised. For ρ to reach 1, the template must be normalised too.",
    {"normalise_patches(template.reshape(1, -1))[0]": "template.ravel()"},
)
correlate.mistake(
    "You normalise the image once, as a whole. The light varies across it, so each window needs "
    "its own mean and deviation.",
    {
        "normalise_patches(windows.reshape(-1, template.size))": (
            "(windows.reshape(-1, template.size) - image.mean()) / image.std()"
        )
    },
)
correlate.mistake(
    "Your ρ reaches K, the number of pixels in the template. It should lie between -1 and 1.",
    {"f_hat / template.size": "f_hat"},
)
correlate.mistake(
    "Your map lacks its last row and column. How many positions has a window of h rows in H rows?",
    {"(image, template.shape)": "(image, template.shape)[:-1, :-1]"},
)
correlate.mistake(
    "You return the top left corner of the best window. `find_patch` should give its centre.",
    {"int(top + h // 2), int(left + w // 2)": "int(top), int(left)"},
)
correlate.mistake(
    "You go from corner to centre with height and width swapped. A shape is (rows, cols).",
    {"h, w = template.shape": "w, h = template.shape"},
)
correlate.mistake(
    "You pick the smallest ρ. It is a likeness, not a distance.",
    {"rho.argmax()": "rho.argmin()"},
)
correlate.mistake(
    "You pick the largest |ρ|. A ρ near -1 is the pattern's negative, which is not a match.",
    {"rho.argmax()": "np.abs(rho).argmax()"},
)
correlate.mistake(
    "You never fill the last row and column of your map. The last window starts at row H - h, "
    "and `range` stops one short of its end.",
    {"return (I_hat": "return np.pad((I_hat", "shape[:2])": "shape[:2])[:-1, :-1], (0, 1))"},
)
correlate.mistake(
    "Each row of a window is normalised on its own. `normalise_patches` takes each row of its "
    "input for a patch, so flatten a window, or the template, into one row first.",
    {
        "windows.reshape(-1, template.size))": (
            "windows.reshape(-1, template.shape[1])).reshape(-1, template.size)"
        ),
        "(template.reshape(1, -1))[0]": "(template).ravel()",
    },
)
correlate.mistake(
    "Your ρ is 0 everywhere. If you call `normalise_patches` on one patch, give it the shape "
    "(1, K). Otherwise it takes each pixel for a patch, and a flat one.",
    {"template.reshape(1, -1))[0]": "template.reshape(-1, 1))[:, 0]"},
)
correlate.mistake(
    "You divide by the template's number of rows. K is its number of pixels.",
    {"f_hat / template.size": "f_hat / len(template)"},
)
correlate.mistake(
    "You turn the result of `argmax` into a row and a column with the image's shape. It counts "
    "the entries of the map of ρ, which is smaller.",
    {"rho.argmax(), rho.shape": "rho.argmax(), image.shape"},
)
correlate.mistake(
    "Your centre lies between pixels. In a window of 3 rows that starts at row 0, it is row 1.",
    {"int(top + h // 2), int(left + w // 2)": "top + h / 2, left + w / 2"},
)


@correlate.also_correct
def _() -> None:
    def ncc_map(image: np.ndarray, template: np.ndarray) -> np.ndarray:
        from scipy.signal import correlate2d

        f_hat = normalise_patches(template.reshape(1, -1)).reshape(template.shape)
        s = np.lib.stride_tricks.sliding_window_view(image, template.shape).std(axis=(2, 3))
        products = correlate2d(image, f_hat, mode="valid") / f_hat.size
        return np.divide(products, s, out=np.zeros_like(s), where=s >= 1e-8)

    def find_patch(image: np.ndarray, template: np.ndarray) -> tuple[float, float]:
        rho, (h, w) = ncc_map(image, template), template.shape
        top, left = divmod(int(rho.argmax()), rho.shape[1])
        return top + (h - 1) / 2, left + (w - 1) / 2


@correlate.also_correct
def _() -> None:
    def ncc_map(image: np.ndarray, template: np.ndarray) -> np.ndarray:
        h, w = template.shape
        rho = np.zeros((image.shape[0] - h + 1, image.shape[1] - w + 1))
        for r, c in np.ndindex(rho.shape):
            window = image[r : r + h, c : c + w]
            if min(window.std(), template.std()) >= 1e-8:
                rho[r, c] = np.corrcoef(window.ravel(), template.ravel())[0, 1]
        return rho

    def find_patch(image: np.ndarray, template: np.ndarray) -> np.ndarray:
        rho = ncc_map(image, template)
        return np.argwhere(rho == rho.max())[0] + (np.array(template.shape) - 1) // 2
