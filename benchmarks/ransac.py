"""The stacked answer to exercise 3.15, from its checks, beside scikit-image's RANSAC.

Both are asked for the same confidence of drawing one clean sample, so neither draws more than it
needs. Each timing covers several problems, since the luck of the draw moves the peer's early stop.
Ours drops mirrored samples before it fits, and fits and scores the others in stacks. The lesson's
reference answer is a plain loop, written to be read, and is not what is timed here.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np
from skimage.measure import ransac
from skimage.transform import ProjectiveTransform, matrix_transform

from autograder.authoring.assignment import load
from autograder.model.source import read_source
from benchmarks.timing import Row, side_by_side
from mvalib.synthetic.scenes import noisy_matches

CONFIDENCE, THRESHOLD, NOISE, SIZE, PROBLEMS = 0.999, 3.0, 0.5, 512, 5
CORNERS = SIZE * np.array([[0, 0], [0, 1], [1, 0], [1, 1]])

Problem = tuple[np.ndarray, ...]


@cache
def _stacked_answer() -> Callable[..., tuple[np.ndarray, np.ndarray]]:
    exercises = load(read_source().assignment("lab3")).exercises
    exercise = next(found for found in exercises if found.key == "ransac_homography")
    (answer,) = (source for source in exercise.check.alternatives if "in stacks" in source)
    return exercise.namespace(answer)["ransac_homography"]


def _ours(problems: list[Problem], trials: int) -> list[np.ndarray]:
    find, rng = _stacked_answer(), np.random.default_rng(0)
    return [find(P, Q, THRESHOLD, trials, rng)[0] for P, Q, *_ in problems]


def _peer(problems: list[Problem], trials: int) -> list[np.ndarray]:
    find = partial(
        ransac, max_trials=trials, stop_probability=CONFIDENCE, rng=np.random.default_rng(0)
    )
    return [find((P, Q), ProjectiveTransform, 4, THRESHOLD)[0].params for P, Q, *_ in problems]


def _corner_error(found: list[np.ndarray], problems: list[Problem]) -> float:
    misses = [
        matrix_transform(CORNERS, H) - matrix_transform(CORNERS, truth)
        for H, (*_, truth) in zip(found, problems, strict=True)
    ]
    return float(np.linalg.norm(misses, axis=-1).mean())


def rows() -> Iterator[Row]:
    for matches, share in ((500, 0.4), (2000, 0.3)):
        rng, good = np.random.default_rng(matches), round(share * matches)
        problems: list[Problem] = [
            noisy_matches(rng, good, matches - good, NOISE, SIZE) for _ in range(PROBLEMS)
        ]
        trials = math.ceil(math.log(1 - CONFIDENCE) / math.log(1 - share**4))
        ours, peer = partial(_ours, problems, trials), partial(_peer, problems, trials)
        mine, theirs = _corner_error(ours(), problems), _corner_error(peer(), problems)
        note = f"scikit-image, {trials} trials; corners off by {mine:.2f} px, peer {theirs:.2f}"
        if mine > theirs + 0.1:
            raise AssertionError(f"The homographies are not of equal quality: {note}.")
        size = f"{PROBLEMS} × {matches} matches, {share:.0%} good"
        yield side_by_side("ransac", size, ours, peer, note)


ROWS = {"ransac": rows}
