"""Checks of exercises D.3 and D.4."""

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case

alarms = Exercise("false_alarms_at_recall", "D.3", "false alarms at a given recall", points=2)
alarms.hints(
    "Imagine lowering the threshold from the highest score. Hits and false alarms can only grow, "
    "so the best threshold is the first at which enough objects have been found.",
    "Order the detections by falling score, and keep a running count of the hits. The recall "
    "divides that count by the number of objects. A threshold cannot separate equal scores, so it "
    "lets all of them in together.",
    "Find the first detection at which the recall is at least the one asked for. If there is none, "
    "return infinity. Otherwise take its score as the threshold, and count all the detections that "
    "are not hits and score at least that much.",
)


@alarms.cases("false_alarms_at_recall", returns="count")
def _(rng: np.random.Generator) -> Cases:
    def ranking(marks: str, steps: list[int] | None = None) -> dict[str, np.ndarray]:
        """Hits (h) and false alarms (f) from the best down, after a few more false alarms."""
        extra = rng.integers(1, 6)
        hits = np.array([mark == "h" for mark in "f" * extra + marks])
        falls = np.r_[np.ones(extra), steps or np.ones(len(marks))]
        scores = 2 - np.cumsum(falls * rng.uniform(0.2, 0.6, len(hits)))
        order = rng.permutation(len(hits))
        return {"hits": hits[order], "scores": scores[order]}

    yield case("every object is found", **ranking("hfhffhfhfffffff"), objects=4, recall=0.6)
    yield case("some objects are never found", **ranking("hfhfhffhfh"), objects=9, recall=0.4)
    yield case("the recall is met exactly", **ranking("hhfhffhf"), objects=4, recall=0.75)
    yield case("one hit is enough", **ranking("hffhf"), objects=2, recall=0.3)
    tied = ranking("hfffhffhf", [1, 1, 1, 0, 0, 0, 1, 1, 1])
    for order in (slice(None), slice(None, None, -1)):
        both_ways = {name: values[order] for name, values in tied.items()}
        yield case("scores tie at the threshold", **both_ways, objects=3, recall=0.6)
    yield case("the recall is out of reach", **ranking("hfhf"), objects=5, recall=0.7)
    nothing = {"hits": np.zeros(0, bool), "scores": np.zeros(0)}
    yield case("there is no detection", **nothing, objects=3, recall=0.5)
    yield case("the lowest score is a hit that is needed", **ranking("hffh"), objects=2, recall=1.0)


alarms.mistake(
    "Your recall is a share of the hits. It is a share of all the objects, found or not.",
    {"/ objects": "/ max(hits.sum(), 1)"},
)
alarms.mistake(
    "A recall that is met exactly is reached. You go on to the next hit.",
    {">= recall": "> recall"},
)
alarms.mistake(
    "You count all the accepted detections. Only those that are not hits are false alarms.",
    {"~hits & (scores >= threshold)": "scores >= threshold"},
)
alarms.mistake(
    "False alarms that tie with the last hit are not counted. A threshold accepts all of a tie.",
    {"scores >= threshold": "scores > threshold"},
)
alarms.mistake(
    "You stop in the middle of equal scores. A threshold accepts all of them, or none.",
    {
        "np.argsort(-scores)": 'np.argsort(-scores, kind="stable")',
        "~hits & (scores >= threshold)": "~hits[order][: reached.argmax()]",
    },
)
alarms.mistake(
    "You walk up from the lowest score. A threshold accepts the highest scores first.",
    {"argsort(-scores)": "argsort(scores)", "scores >= threshold": "scores <= threshold"},
)
alarms.mistake(
    "You take the lowest threshold that reaches the recall. The highest has fewer false alarms.",
    {"[reached][0]": "[reached][-1]"},
)
alarms.mistake(
    "You round the number of hits needed down, and so stop short of the recall.",
    {"/ objects >= recall": ">= max(int(recall * objects), 1)"},
)
alarms.mistake(
    "A recall that cannot be reached gets a finite count, so a blind detector would look good.",
    {"return np.inf": "return float(np.sum(~hits))"},
)
alarms.mistake(
    "The detection with the lowest score is never accepted. Does a threshold accept a score that "
    "equals it, and do you try every threshold?",
    {"not reached.any()": "not reached[:-1].any()"},
)


@alarms.also_correct
def _() -> None:
    def false_alarms_at_recall(
        hits: np.ndarray, scores: np.ndarray, objects: int, recall: float
    ) -> float:
        fewest = float("inf")
        for t in scores:
            accepted = [hit for hit, score in zip(hits, scores, strict=True) if score >= t]
            if sum(accepted) / objects >= recall:
                fewest = min(fewest, len(accepted) - sum(accepted))
        return fewest


@alarms.also_correct
def _() -> None:
    def false_alarms_at_recall(
        hits: np.ndarray, scores: np.ndarray, objects: int, recall: float
    ) -> float:
        needed = int(np.ceil(recall * objects))
        if needed > hits.sum():
            return np.inf
        return np.sum(scores[~hits] >= np.sort(scores[hits])[-needed])


mining = Exercise("hard_negative_mining", "D.4", "hard-negative mining", points=3)
mining.hints(
    "The first function chooses which negatives to add: those that the current SVM scores above "
    "-1, and that are not in the cache yet. The second repeats the three numbered steps of the "
    "text.",
    "Remove the easy and the cached windows before you apply the limit. Order the rest by falling "
    "score, with a stable sort, and keep track of their positions in the whole pool.",
    "Train on the positives and the cached rows of the pool. In each round, score the whole pool, "
    "and ask for the hardest new negatives. Stop if there are none. Otherwise join them to the "
    "cache, and train again. Return the last weights and intercept, and the cache that they were "
    "trained on.",
)


@mining.cases("hardest_negatives", returns="indices")
def _(rng: np.random.Generator) -> Cases:
    def pool(wrong: int, inside: int, easy: int) -> np.ndarray:
        ranges = ((0.1, 2, wrong), (-0.95, -0.1, inside), (-1.9, -1.05, easy))
        return rng.permutation(np.concatenate([rng.uniform(*each) for each in ranges]))

    scores = pool(9, 3, 6)
    lowest = np.argsort(scores)[:2]
    yield case("more are hard than the limit", scores=scores, cache=lowest, limit=5)
    scores = pool(2, 4, 7)
    lowest = np.argsort(scores)[:2]
    yield case("some are inside the margin", scores=scores, cache=lowest, limit=9)
    scores = pool(8, 2, 4)
    highest = np.argsort(-scores)[[2, 0]]
    yield case("the hardest are in the cache", scores=scores, cache=highest, limit=4)
    yield case("none is hard", scores=pool(0, 0, 6), cache=np.array([1]), limit=3)
    scores = np.r_[-2, rng.permutation([-1, 0.5, 0.5, 0.5, 1.5, -1.5])]
    yield case("scores are equal, or exactly -1", scores=scores, cache=np.array([0]), limit=6)


def with_sorted_cache(result: tuple[np.ndarray, float, np.ndarray]) -> tuple[object, ...]:
    return result[0], result[1], np.sort(result[2])


@mining.cases("train_with_mining", ("w", "b", "cache"), Close(1e-2, 1e-2, with_sorted_cache))
def _(rng: np.random.Generator) -> Cases:
    def problem() -> dict[str, object]:
        """The first cache is far from the positives, so that the first SVM is a poor one."""
        positives = rng.normal(size=(7, 3)) * 0.6 + (4, 2, 2)
        pool = rng.normal(size=(60, 3)) + (1.5, 2, 2)
        cache = np.argsort(pool[:, 0])[:4]
        return {"positives": positives, "pool": pool, "cache": cache, "C": rng.uniform(0.2, 0.5)}

    yield case("there is no round", **problem(), limit=5, rounds=0)
    yield case("there is one round", **problem(), limit=5, rounds=1)
    yield case("each round adds one negative", **problem(), limit=1, rounds=2)
    yield case("the rounds run out", **problem(), limit=2, rounds=3)
    yield case("the hard negatives run out", **problem(), limit=25, rounds=8)
    # Window 2 is easy at first. Adding window 3, alone, turns the boundary towards it.
    pool = np.array([[-9, 5], [-4, 0], [-9, -9], [0, 3]]) + rng.uniform(-0.2, 0.2, (4, 2))
    turning = {"positives": rng.uniform(-0.2, 0.2, (3, 2)), "pool": pool, "cache": np.array([1])}
    yield case("a round makes an easy negative hard", **turning, C=0.5, limit=3, rounds=4)
    first_alone = turning | {"pool": pool[[3, 1, 0]]}
    yield case("only window 0 is hard", **first_alone, C=0.5, limit=1, rounds=1)


def swaps_ties(got: np.ndarray, expected: np.ndarray, scores: np.ndarray, *_: object) -> bool:
    return sorted(got) == sorted(expected) and np.array_equal(scores[got], scores[expected])


REFIT = "new])\n        w, b = fit_windows(positives, pool[cache], C)"
mining.mistake(
    "You take only the negatives that score above 0. Those inside the margin have a loss too.",
    {"scores > -1": "scores > 0"},
)
mining.mistake("A score of exactly -1 has no loss, so it is easy.", {"> -1": ">= -1"})
mining.mistake(
    "You return negatives that are in the cache already. They would be counted twice.",
    {"np.setdiff1d(np.flatnonzero(scores > -1), cache)": "np.flatnonzero(scores > -1)"},
)
mining.mistake(
    "You take the lowest scores first. The hardest negative is the one most like a positive.",
    {"argsort(-scores[new]": "argsort(scores[new]"},
)
mining.mistake(
    "Your numbers are positions among the hard negatives. Return indices into the pool.",
    {'new[np.argsort(-scores[new], kind="stable")]': 'np.argsort(-scores[new], kind="stable")'},
)
mining.mistake(
    "You fill the limit with easy negatives. They teach nothing, and mining would never stop.",
    {"np.flatnonzero(scores > -1)": "np.arange(len(scores))"},
)
mining.mistake(
    "Each round replaces the cache, so the SVM forgets the old negatives. Keep them.",
    {"np.concatenate([cache, new])": "new"},
)
mining.mistake(
    "You stop at a round that finds fewer than `limit`. Add those, and go on until none is found.",
    {"len(new) == 0": "len(new) < limit"},
)
mining.mistake(
    "You stop after a round that adds fewer than `limit`. The new SVM may find other negatives "
    "hard: go on until none is found.",
    {REFIT: f"{REFIT}\n        if len(new) < limit:\n            break"},
)
mining.mistake(
    "Of equal scores, the lower index comes first. A reversed sort, or one that is not stable, "
    "loses that order.",
    {'argsort(-scores[new], kind="stable")': 'argsort(scores[new], kind="stable")[::-1]'},
    spot=swaps_ties,
)
mining.mistake(
    "You stop when the only new negative is window 0. `any` asks whether some index is not zero, "
    "not whether there is one.",
    {"len(new) == 0": "not new.any()"},
)
mining.mistake("You score the pool without the intercept b.", {"pool @ w + b": "pool @ w"})
mining.mistake(
    "Your w and b are one round behind your cache. Train again after the last negatives are added.",
    {
        REFIT: "new])",
        "        new = hardest": (
            "        w, b = fit_windows(positives, pool[cache], C)\n        new = hardest"
        ),
    },
)


@mining.also_correct
def _() -> None:
    from mvalib.svm import linear_svm

    def hardest_negatives(scores: np.ndarray, cache: np.ndarray, limit: int) -> list[int]:
        hard = [i for i, score in enumerate(scores) if score > -1 and i not in cache]
        return sorted(hard, key=lambda i: -scores[i])[:limit]

    def train_with_mining(
        positives: np.ndarray,
        pool: np.ndarray,
        cache: np.ndarray,
        C: float,
        limit: int,
        rounds: int,
    ) -> tuple[np.ndarray, float, np.ndarray]:
        y = np.r_[-np.ones(len(cache)), np.ones(len(positives))]
        w, b = linear_svm(np.r_[pool[np.sort(cache)], positives], y, C)
        new = hardest_negatives(np.array([x @ w + b for x in pool]), cache, limit)
        if rounds and new:
            return train_with_mining(positives, pool, np.union1d(cache, new), C, limit, rounds - 1)
        return w, b, cache


@mining.also_correct
def _() -> None:
    from mvalib.svm import linear_svm

    def fit_windows(P: np.ndarray, N: np.ndarray, C: float) -> tuple[np.ndarray, float]:
        return linear_svm(np.r_[P, N], np.repeat([1, -1], [len(P), len(N)]), C)

    def hardest_negatives(scores: np.ndarray, cache: np.ndarray, limit: int) -> np.ndarray:
        outside = scores.copy()
        outside[cache] = -np.inf
        order = np.argsort(-outside, kind="stable")[:limit]
        return order[outside[order] > -1]

    def train_with_mining(
        positives: np.ndarray,
        pool: np.ndarray,
        cache: np.ndarray,
        C: float,
        limit: int,
        rounds: int,
    ) -> tuple[np.ndarray, float, np.ndarray]:
        w, b = fit_windows(positives, pool[cache], C)
        for _ in range(rounds):
            cache = np.union1d(cache, hardest_negatives(pool @ w + b, cache, limit))
            w, b = fit_windows(positives, pool[cache], C)
        return w, b, cache
