"""Checks of exercise 3.21."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

boundaries = Exercise(
    "boundary_detector", "3.21", "a learned boundary detector", points=3, further=True
)
boundaries.hints(
    "The difference between the means of two half discs is a linear filter, so four small kernels "
    "give the contrast everywhere. The second function is independent of the first, and rests on "
    "distances to the nearest marked or true pixel.",
    "Build arrays of offsets, and from them a mask of the disc. For each cut, make a mask of each "
    "half, divide each mask by its number of pixels, and subtract one from the other. Filter with "
    "the four kernels, and keep the largest absolute response.",
    "For the curve, find once which pixels are within the tolerance of the truth. The distance "
    "transform measures to zeros, so give it the negated mask. For each threshold, make the marks, "
    "and deal first with there being none. Precision is the share of the marks that are near the "
    "truth. Recall is the share of the true pixels that are near a mark, which takes another "
    "distance transform.",
)


@boundaries.cases("half_disc_contrast", returns="contrast")
def _(rng: np.random.Generator) -> Cases:
    yield case("the radius is 1", channel=rng.random((4, 6)), radius=1)
    yield case("the radius is 2", channel=rng.random((7, 5)), radius=2)
    yield case("the radius is 3", channel=rng.random((6, 8)), radius=3)


@boundaries.cases("boundary_curve", returns=("precision", "recall"))
def _(rng: np.random.Generator) -> Cases:
    truth = np.zeros((9, 12), dtype=bool)
    truth[:, 1] = truth[rng.integers(3, 6), 1:] = True
    corner = np.zeros((9, 12))
    corner[2, 3], corner[7, 2], corner[8, 11], corner[0, 9] = 0.75, 0.5, 0.5, 0.25
    for when, strength, thresholds, tolerance in [
        ("the strengths are noise", rng.random((9, 12)), [0.5, 0.8, 0.9], 1.2),
        ("the tolerance reaches a diagonal neighbour", rng.random((9, 12)), [0.9, 0.7], 1.5),
        ("some distances equal the tolerance", rng.random((9, 12)), [0.6, 0.85], 2.0),
        ("some strengths equal the threshold", corner, [0.25, 0.5, 0.75], 2.5),
        ("a threshold leaves no marks", rng.random((9, 12)), [0.8, 2.0], 2.5),
    ]:
        levels = np.array(thresholds)
        yield case(when, strength=strength, truth=truth, thresholds=levels, tolerance=tolerance)
    # To a level or upright line, every usual distance is the same. Lone pixels tell them apart.
    truth, strength = np.zeros((9, 12), dtype=bool), np.zeros((9, 12))
    truth[1, 1] = truth[6, 2] = truth[2, 8] = truth[8, 11] = True
    strength[2, 3], strength[8, 4], strength[3, 9] = rng.uniform(0.6, 0.9, 3)
    yield case(
        "the marks lie aslant from lone true pixels",
        strength=strength,
        truth=truth,
        thresholds=np.array([0.5]),
        tolerance=2.5,
    )


boundaries.mistake(
    "You compare the sums over the two halves. Compare their means.",
    {"P / P.sum() - M / M.sum()": "1.0 * P - M"},
)
boundaries.mistake(
    "Your contrast depends on which half is the brighter. Take its size before the maximum.",
    {"np.abs(contrasts)": "np.array(contrasts)"},
)
boundaries.mistake(
    "You compare halves of a square. The corners lie outside the disc.",
    {"x**2 + y**2 <= radius**2": "np.ones(x.shape, dtype=bool)"},
)
boundaries.mistake(
    "You try the upright and level cuts only. There are two diagonal ones too.",
    {", x + y, x - y)": ")"},
)
boundaries.mistake(
    "You put the pixels on the cut into one of the halves. They belong to neither.",
    {"side > 0": "side >= 0"},
)
boundaries.mistake(
    "Your recall counts the marks that are near the truth, so a thick line can take it above 1. "
    "It should count true pixels.",
    {"near_marks[truth].mean()": "near_truth[marks].sum() / truth.sum()"},
)
boundaries.mistake(
    "You count only the marks that are exactly on the truth. Use the tolerance.",
    {"near_truth[marks].mean(), near_marks[truth]": "truth[marks].mean(), marks[truth]"},
)
boundaries.mistake(
    "You measure distances to the background. The transform finds the nearest zero of its input.",
    {"(~truth)": "(truth)", "(~marks)": "(marks)"},
)
boundaries.mistake(
    "A threshold that leaves no marks needs its own rule: precision 1, and recall 0.",
    {"if marks.any():": "if True:"},
)
boundaries.mistake(
    "You take the size of the largest difference, so a large negative one is lost. Take the sizes "
    "first, and then their maximum.",
    {"np.abs(contrasts).max(axis=0)": "np.abs(np.max(contrasts, axis=0))"},
)
boundaries.mistake(
    "Your disc is too small. You compare a squared distance with the radius itself.",
    {"<= radius**2": "<= radius"},
)
boundaries.mistake(
    "Your second half is all the rest of the disc, with the pixels on the cut. They belong to "
    "neither half.",
    {"side < 0": "side <= 0"},
)
boundaries.mistake(
    "Your mirror does not repeat the last pixel. The rule here is `reflect` to ndimage, but "
    "`symmetric` to np.pad.",
    {"M / M.sum())": "M / M.sum(), mode='mirror')"},
)
boundaries.mistake(
    "You pad the channel with zeros, which draws a false boundary around it. Mirror it.",
    {"M / M.sum())": "M / M.sum(), mode='constant')"},
)
boundaries.mistake(
    "With no marks, your recall is not 0. The distance transform then has no zero to measure to, "
    "so treat that threshold apart.",
    {
        "if marks.any():": "if True:",
        "near_truth[marks].mean()": "near_truth[marks].mean() if marks.any() else 1",
    },
)
boundaries.mistake(
    "You leave out the pixels whose strength equals the threshold. They are marks too.",
    {"strength >= threshold\n": "strength > threshold\n"},
)
boundaries.mistake(
    "You leave out the pixels whose distance equals the tolerance. They are within it.",
    {"truth) <= tolerance": "truth) < tolerance", "marks) <= tolerance": "marks) < tolerance"},
)
for _metric, _region in [("taxicab", "a diamond"), ("chessboard", "a square")]:
    boundaries.mistake(
        f"The pixels within your tolerance form {_region}, as repeated dilation gives. With the "
        "Euclidean distance they form a disc.",
        {f"edt(~{pixels})": f"cdt(~{pixels}, {_metric!r})" for pixels in ("truth", "marks")},
    )


@boundaries.also_correct
def _() -> None:
    def half_disc_contrast(channel: np.ndarray, radius: int) -> np.ndarray:
        padded, side = np.pad(channel, radius, "symmetric"), 2 * radius + 1
        y, x = np.indices((side, side)) - radius
        best = np.zeros(channel.shape)
        for r, c in np.ndindex(channel.shape):
            window = padded[r : r + side, c : c + side]
            for nx, ny in [(1, 0), (0, 1), (1, 1), (1, -1)]:
                half = (np.hypot(x, y) <= radius) & (nx * x + ny * y > 0)
                gap = window[half].mean() - window[half[::-1, ::-1]].mean()
                best[r, c] = max(best[r, c], abs(gap))
        return best

    def boundary_curve(
        strength: np.ndarray, truth: np.ndarray, thresholds: np.ndarray, tolerance: float
    ) -> np.ndarray:
        from scipy.ndimage import binary_dilation

        reach = int(tolerance)
        disc = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1]) <= tolerance

        def share(these: np.ndarray, near: np.ndarray) -> float:
            return binary_dilation(near, disc)[these].mean() if these.any() else 1.0

        all_marks = [strength >= threshold for threshold in thresholds]
        return np.transpose([(share(marks, truth), share(truth, marks)) for marks in all_marks])


@boundaries.also_correct
def _() -> None:
    def half_disc_contrast(channel: np.ndarray, radius: int) -> np.ndarray:
        padded, (H, W) = np.pad(channel, radius, "symmetric"), channel.shape
        span = range(-radius, radius + 1)
        best = np.zeros((H, W))
        for nx, ny in [(1, 0), (0, 1), (1, 1), (1, -1)]:
            halves: dict[int, list[np.ndarray]] = {-1: [], 0: [], 1: []}
            for x, y in [(x, y) for x in span for y in span if np.hypot(x, y) <= radius]:
                halves[np.sign(nx * x + ny * y)].append(padded[radius + y :, radius + x :][:H, :W])
            best = np.maximum(best, abs(np.mean(halves[1], axis=0) - np.mean(halves[-1], axis=0)))
        return best

    def boundary_curve(
        strength: np.ndarray, truth: np.ndarray, thresholds: np.ndarray, tolerance: float
    ) -> tuple[list[float], list[float]]:
        precision, recall = [], []
        for threshold in thresholds:
            offsets = np.argwhere(strength >= threshold)[:, None] - np.argwhere(truth)
            near = np.linalg.norm(offsets, axis=2) <= tolerance
            precision.append(near.any(axis=1).mean() if len(near) else 1.0)
            recall.append(near.any(axis=0).mean())
        return precision, recall
