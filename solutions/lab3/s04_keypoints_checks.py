"""Checks of exercise 3.7."""

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case

keypoints = Exercise(
    "dog_keypoints",
    "3.7",
    "DoG, and the contrast and curvature tests",
    points=3,
    barred=["skimage.filters.difference_of_gaussians", "mvalib.vision"],
)
keypoints.hints(
    "The two functions are independent. The first subtracts each blur of the image from the next. "
    "The second applies two inequalities from the text to every point.",
    "The simplest way to the differences is to blur the original image once for each scale. For "
    "the tests, compute the trace and the determinant of each small matrix from its four entries.",
    "Stack the blurs, and subtract each from the more blurred one after it, which leaves one layer "
    "fewer. A point is stable if its absolute value is above the threshold, its determinant is "
    "positive, and its squared trace over its determinant is below the limit. Multiply that last "
    "inequality out, so that you never divide by zero.",
)


# Kernels are cut at 4σ, so blurring step by step and blurring afresh differ by about 1e-5.
@keypoints.cases("difference_of_gaussians", returns="D", rule=Close(rtol=1e-3, atol=1e-4))
def _(rng: np.random.Generator) -> Cases:
    def image(rows: int, cols: int) -> np.ndarray:
        return np.kron(rng.random((rows, cols)), np.ones((3, 3)))

    sigmas = rng.uniform(1.1, 1.3) * 1.5 ** np.arange(4)
    yield case("there are four scales", image=image(3, 4), sigmas=sigmas)
    yield case("the scales are uneven", image=image(4, 2), sigmas=np.array([1.0, 2.2, 2.6]))
    yield case("there are two scales", image=image(2, 3), sigmas=sigmas[:2])


def _hessians(rng: np.random.Generator, ratios: np.ndarray, angles: np.ndarray) -> np.ndarray:
    """Symmetric matrices of either sign, with these ratios of eigenvalues and these main axes."""
    along = np.column_stack([np.cos(angles), np.sin(angles)])
    across = along[:, ::-1] * [-1, 1]
    H = ratios[:, None, None] * along[:, :, None] * along[:, None]
    H += across[:, :, None] * across[:, None]
    return H * (rng.uniform(0.002, 0.02, len(H)) * np.resize([1, 1, -1], len(H)))[:, None, None]


@keypoints.cases("stable_points", returns="keep")
def _(rng: np.random.Generator) -> Cases:
    def strong(n: int) -> np.ndarray:
        return rng.uniform(0.05, 0.3, n) * np.resize([1, -1], n)

    def shaped(*ratios: float, angle: float = 0) -> np.ndarray:
        return _hessians(rng, rng.permutation(ratios), np.full(len(ratios), angle))

    values = rng.permutation([0.2, -0.2, 0.01, -0.01, 0.125, -0.125, 0.13, -0.13])
    H = shaped(*rng.uniform(1, 3, 8))
    yield case(
        "the points are round, and some are faint", values=values, H=H, threshold=0.125, r=10
    )
    for when, H, r in [
        ("some points lie in upright valleys", shaped(1, 2, 6, 15, 40, 200), 10),
        ("some points lie in diagonal valleys", shaped(1, 2, 6, 15, 40, 200, angle=0.8), 10),
        ("the ratios are close to r", shaped(3.2, 3.7, 3.95, 4.05, 4.3, 5.5, angle=0.4), 4),
        ("some points are saddles", shaped(-1.5, -3, -30, 1.5, 2, 5, angle=1.1), 10),
        ("one ratio equals r", np.array([np.diag([4.0, 1]), np.diag([3.0, 1])]), 4),
        ("a determinant is zero", np.array([np.diag([1.0, 0]), np.eye(2), np.zeros((2, 2))]), 10),
    ]:
        yield case(when, values=strong(len(H)), H=H, threshold=0.03, r=r)


keypoints.mistake(
    "Your subtraction is reversed. Each layer is the wider blur minus the narrower one.",
    {"return np.diff": "return -np.diff"},
)
keypoints.mistake(
    "You blur each time by the difference of the two σ. It is the variances that add.",
    {"np.sqrt(after**2 - before**2)": "after - before"},
)
keypoints.mistake(
    "You blur an image that is already blurred by the whole of the next σ, so the blurs pile up.",
    {"np.sqrt(after**2 - before**2)": "after"},
)
keypoints.mistake(
    "You blur by the difference of the variances. `gaussian_filter` takes a standard deviation.",
    {"np.sqrt(after**2 - before**2)": "after**2 - before**2"},
)
keypoints.mistake(
    "Your curvature test is reversed: you keep the valleys. A round point has the smallest ratio.",
    {"r * trace**2 < (r + 1) ** 2 * det": "(det > 0) & (r * trace**2 > (r + 1) ** 2 * det)"},
)
keypoints.mistake(
    "You keep saddles. A negative determinant makes the ratio negative, and so below any limit.",
    {"r * trace**2 < (r + 1) ** 2 * det": "trace**2 / det < (r + 1) ** 2 / r"},
)
keypoints.mistake(
    "You compare tr²/det with r itself. r limits the ratio of the curvatures: what is tr²/det "
    "when that ratio is r?",
    {"r * trace**2 < (r + 1) ** 2 * det": "trace**2 < r * det"},
)
keypoints.mistake(
    "Your determinant leaves out the mixed derivative, so a diagonal valley looks round.",
    {" - H[:, 0, 1] ** 2": ""},
)
keypoints.mistake(
    "You drop every point where D is negative, which is every bright blob. Contrast is a size.",
    {"np.abs(values)": "values"},
)
keypoints.mistake(
    "You subtract neighbouring columns, not neighbouring blurs. Which axis does `np.diff` take "
    "by default?",
    {"blurs, axis=0": "blurs"},
)
keypoints.mistake(
    "Your first layer starts from the image itself. The first blur is at sigmas[0].",
    {"[ndimage.gaussian_filter(image, sigmas[0])]": "[image]"},
)
keypoints.mistake(
    "Every step starts again from the first blur. Carry the latest blur on to the next step.",
    {"blurs[-1]": "blurs[0]", "np.diff(blurs, axis=0)": "np.array(blurs[1:]) - blurs[0]"},
)
keypoints.mistake(
    "Your trace is not squared, so the test depends on the contrast, and not on the shape alone.",
    {"r * trace**2 < (r + 1) ** 2 * det": "(det > 0) & (r * trace < (r + 1) ** 2 * det)"},
)
keypoints.mistake(
    "You need one trace for each point. `np.trace` sums over the first two axes unless it is told "
    "otherwise, and the first axis of H counts the points.",
    {"H[:, 0, 0] + H[:, 1, 1]": "np.trace(H)"},
)
keypoints.mistake(
    "You keep a point whose contrast only equals the threshold. It must be strictly above it.",
    {"> threshold": ">= threshold"},
)


@keypoints.also_correct
def _() -> None:
    def difference_of_gaussians(image: np.ndarray, sigmas: np.ndarray) -> np.ndarray:
        from scipy.ndimage import gaussian_filter

        steps = np.sqrt(np.diff(sigmas**2, prepend=0))
        L, layers = gaussian_filter(image, steps[0]), []
        for step in steps[1:]:
            layers.append(gaussian_filter(L, step) - L)
            L = L + layers[-1]
        return np.stack(layers)

    def stable_points(values: np.ndarray, H: np.ndarray, threshold: float, r: float) -> np.ndarray:
        trace, det = np.trace(H, axis1=1, axis2=2), np.linalg.det(H)
        return (np.abs(values) > threshold) & (det > 0) & (trace**2 / det < (r + 1) ** 2 / r)


@keypoints.also_correct
def _() -> None:
    def difference_of_gaussians(image: np.ndarray, sigmas: np.ndarray) -> list[np.ndarray]:
        from scipy.ndimage import gaussian_filter

        L = [gaussian_filter(image, sigma) for sigma in sigmas]
        return [L[i + 1] - L[i] for i in range(len(L) - 1)]

    def stable_points(values: np.ndarray, H: np.ndarray, threshold: float, r: float) -> list[bool]:
        keep = []
        for value, hessian in zip(values, H, strict=True):
            small, large = sorted(np.linalg.eigvalsh(hessian), key=abs)
            keep.append(abs(value) > threshold and small * large > 0 and large / small < r)
        return keep
