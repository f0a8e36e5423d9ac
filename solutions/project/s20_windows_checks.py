"""Checks of exercises D.1 and D.2."""

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case

labelling = Exercise("label_windows", "D.1", "label the windows", points=2)
labelling.hints(
    "There are two rules, which read the table in different directions. Along its row, a window is "
    "judged by its best overlap with any object. Down its column, an object picks its own best "
    "window.",
    "Apply the rule for windows first, with both thresholds. If there are no objects, every "
    "window's best overlap counts as zero. Apply the rule for objects last, so that it can "
    "overrule the first.",
    "Start with integer zeros. Set -1 where the best overlap is below the low threshold, and +1 "
    "where it is at least the high one. Then, for each object that some window overlaps at all, "
    "set +1 for the window that overlaps it most.",
)


@labelling.cases("label_windows", returns="labels")
def _(rng: np.random.Generator) -> Cases:
    def problem(*rows: list[float]) -> np.ndarray:
        """These windows, shuffled among some that barely touch the first object."""
        background = np.zeros((rng.integers(4, 9), len(rows[0])))
        background[:, 0] = rng.uniform(0, 0.1, len(background))
        return rng.permutation(np.vstack([rows, background]))

    good, fair = rng.uniform(0.75, 0.85), rng.uniform(0.4, 0.6)
    usual = {"low": 0.3, "high": 0.7}
    overlaps = problem([0.9, 0], [good, 0.1], [fair, 0], [0.05, 0.95], [0, good], [0.1, fair])
    yield case("each object has good windows", overlaps=overlaps, **usual)
    overlaps = problem([0.9, 0], [0, 0.9], [0.2, 0.25], [fair, 0.35], [0.45, 0.45])
    yield case("a window overlaps two objects", overlaps=overlaps, **usual)
    overlaps = problem([0.9], [0.5], [0.25], [0.4], [0.6])
    yield case("an IoU equals a threshold", overlaps=overlaps, low=0.25, high=0.5)
    overlaps = problem([good, 0, 0], [0, fair, 0], [0, 0.35, 0.1], [0, 0, 0.2])
    yield case("an object has no window above high", overlaps=overlaps, **usual)
    overlaps = problem([good, 0], [0, fair], [0, fair], [0, 0.35])
    yield case("two windows are equally best for an object", overlaps=overlaps, **usual)
    overlaps = np.vstack([[0.1, 0], problem([good, 0], [fair, 0])])
    yield case("no window touches one of the objects", overlaps=overlaps, **usual)
    yield case("there is no object", overlaps=np.zeros((rng.integers(3, 9), 0)), **usual)


RESCUE = "labels[overlaps.argmax(axis=0)[touched]] = 1"
labelling.mistake(
    "An object with no window above `high` is lost. Its best window is positive all the same.",
    {RESCUE: "pass"},
)
labelling.mistake(
    "Windows between the two thresholds come out negative. They hold much of an object: leave "
    "them out.",
    {"nearest < low": "nearest < high"},
)
labelling.mistake(
    "An object that no window touches makes window 0 positive: `argmax` of all zeros is 0.",
    {"[touched]]": "]"},
)
labelling.mistake(
    "You add up a window's IoUs with all the objects. Only the largest counts.",
    {"overlaps.max(axis=1, initial=0)": "overlaps.sum(axis=1)"},
)
labelling.mistake(
    "A window comes out negative if it is far from some object. It must be far from all of them.",
    {"nearest < low": "(overlaps < low).any(axis=1)"},
)
labelling.mistake(
    "An IoU equal to `high` is positive: compare with the formula.", {">= high": "> high"}
)
labelling.mistake(
    "An IoU equal to `low` is left out, not negative: compare with the formula.",
    {"nearest < low": "nearest <= low"},
)
labelling.mistake(
    "With no object, each row is empty and has no maximum. Treat that case too.",
    {", initial=0": ""},
)
labelling.mistake(
    "All the windows that tie for an object's best become positive. Only the first should.",
    {RESCUE: "labels[((overlaps == overlaps.max(axis=0)) & touched).any(axis=1)] = 1"},
)
labelling.mistake(
    "An object's best window stays negative if its IoU is below `low`. That rule overrides both "
    "thresholds.",
    {"overlaps.max(axis=0) > 0": "overlaps.max(axis=0) >= low"},
)


@labelling.also_correct
def _() -> None:
    def label_windows(overlaps: np.ndarray, low: float, high: float) -> list[int]:
        labels = []
        for row in overlaps:
            labels.append(1 if any(row >= high) else -1 if all(row < low) else 0)
        for column in overlaps.T.tolist():
            if max(column) > 0:
                labels[column.index(max(column))] = 1
        return labels


@labelling.also_correct
def _() -> None:
    def label_windows(overlaps: np.ndarray, low: float, high: float) -> np.ndarray:
        y = np.zeros(len(overlaps))
        y[(overlaps < low).all(axis=1)] = -1
        y[(overlaps >= high).any(axis=1)] = 1
        y[overlaps.argmax(axis=0)[overlaps.any(axis=0)]] = 1
        return y


sampling = Exercise("sample_negatives", "D.2", "sample the negatives", points=2)
sampling.hints(
    "Draw within each group separately, so that a group with many windows cannot crowd out the "
    "others. Only the windows whose label is -1 may be drawn.",
    "For one group, find the positions, in the whole array, of the windows that are both in the "
    "group and negative. Those positions are what you return.",
    "For each distinct group, shuffle those positions with the generator that you are given, and "
    "take as many from the front as are asked for. That draws none twice, and takes them all if "
    "there are too few. Join the groups' draws into one integer array.",
)


def is_a_fair_sample(
    got: np.ndarray,
    expected: np.ndarray,
    labels: np.ndarray,
    groups: np.ndarray,
    per_group: int,
    rng: np.random.Generator,
) -> str | None:
    if len(got) and got.dtype.kind not in "iu":
        return f"your indices are of type {got.dtype}, expected integers"
    got = got.astype(int)
    if np.any((got < 0) | (got >= len(labels))):
        return f"you return an index outside 0 to {len(labels) - 1}"
    if np.any(wrong := labels[got] != -1):
        return f"you draw window {got[wrong][0]}, whose label is {labels[got[wrong][0]]}"
    if len(set(got.tolist())) < len(got):
        return "you draw a window twice"
    for group in np.unique(groups):
        have, want = (np.sum(groups[drawn] == group) for drawn in (got, expected))
        if have != want:
            return f"you draw {have} from group {group}, expected {want}"
        members = np.flatnonzero((groups == group) & (labels == -1))
        if len(members) >= 4 * per_group >= 120:  # enough that chance cannot look like a pattern
            places = np.flatnonzero(np.isin(members, got))
            if np.ptp(places) < len(members) / 3 or np.ptp(np.diff(places)) <= 1:
                return f"your windows of group {group} are in a row or evenly spaced, not random"
    return None


@sampling.cases("sample_negatives", "indices", Holds(is_a_fair_sample, any_length=True))
def _(rng: np.random.Generator) -> Cases:
    def problem(counts: dict[int, tuple[int, int, int]], per_group: int) -> dict[str, object]:
        """`counts` has, for each group, how many windows have the labels -1, 0 and +1."""
        labels = np.concatenate([np.repeat([-1, 0, 1], each) for each in counts.values()])
        groups = np.repeat(list(counts), [sum(each) for each in counts.values()])
        order = rng.permutation(len(labels))
        mixed = {"labels": labels[order], "groups": groups[order]}
        return mixed | {"per_group": per_group, "rng": np.random.default_rng(rng.integers(2**32))}

    yield case("every window is negative", **problem({0: (200, 0, 0), 1: (130, 0, 0)}, 30))
    yield case("some windows are not negative", **problem({0: (20, 25, 9), 1: (16, 30, 7)}, 12))
    yield case("a group has too few negatives", **problem({0: (14, 0, 0), 1: (3, 0, 0)}, 5))
    yield case("a group has no negative", **problem({0: (9, 0, 0), 1: (0, 2, 3)}, 1))
    odd_groups = {7: (9, 0, 0), -2: (6, 0, 0), 3: (11, 0, 0)}
    yield case("the groups are not 0, 1, 2", **problem(odd_groups, 4))


def draws_left_out(got: np.ndarray, expected: np.ndarray, labels: np.ndarray, *_: object) -> bool:
    return bool(np.any(labels[got] == 0) and not np.any(labels[got] == 1))


def repeats(
    got: np.ndarray, expected: np.ndarray, labels: np.ndarray, groups: np.ndarray, *_: object
) -> bool:
    same_counts = sorted(groups[got]) == sorted(groups[expected])
    return bool(same_counts and np.all(labels[got] == -1) and len(set(got.tolist())) < len(got))


def counts_within_group(
    got: np.ndarray, expected: np.ndarray, labels: np.ndarray, groups: np.ndarray, *_: object
) -> bool:
    largest = np.unique(groups[labels == -1], return_counts=True)[1].max()
    return bool(len(got) == len(expected) and got.max() < largest)


def ignores_groups(
    got: np.ndarray,
    expected: np.ndarray,
    labels: np.ndarray,
    groups: np.ndarray,
    per_group: int,
    *_: object,
) -> bool:
    mixed = per_group < 30 or np.ptp(groups[got]) > 0  # few may share a group by chance
    return bool(mixed and len(got) == per_group < len(expected) and np.all(labels[got] == -1))


def skips_groups(
    got: np.ndarray, expected: np.ndarray, labels: np.ndarray, groups: np.ndarray, *_: object
) -> bool:
    drawn, wanted = groups[got.astype(int)], groups[expected]
    return len(got) < len(expected) and sorted(drawn) == sorted(wanted[np.isin(wanted, drawn)])


DRAW = "rng.permutation(members)[:per_group]"
sampling.mistake(
    "You draw windows of label 0 too. Those hold part of an object, and are not negatives.",
    {"labels == -1": "labels != 1"},
    spot=draws_left_out,
)
sampling.mistake(
    "You draw with replacement, which is what `rng.choice` does unless told otherwise.",
    {DRAW: "rng.choice(members, min(per_group, len(members)))"},
    spot=repeats,
)
sampling.mistake(
    "Your numbers are positions among a group's negatives. Return indices into `labels`.",
    {"permutation(members)": "permutation(len(members))"},
    spot=counts_within_group,
)
sampling.mistake(
    "You draw `per_group` windows in all. Each group should give that many.",
    {"np.unique(groups)": "[0]", "(groups == group) & ": ""},
    spot=ignores_groups,
)
sampling.mistake(
    "Some groups give nothing. Visit each value that occurs in `groups`: they may be any integers.",
    {"np.unique(groups)": "range(groups.max())"},
    spot=skips_groups,
)
sampling.mistake(
    "You take the first negatives of each group. In a scan, those are the top rows of the image.",
    {"rng.permutation(members)": "members"},
)
sampling.mistake(
    "You ask a small group for more negatives than it has. It should give all of them.",
    {DRAW: "rng.choice(members, per_group, replace=False)"},
)


@sampling.also_correct
def _() -> None:
    def sample_negatives(
        labels: np.ndarray, groups: np.ndarray, per_group: int, rng: np.random.Generator
    ) -> list[int]:
        taken: dict[int, list[int]] = {group: [] for group in groups}
        for i in np.argsort(rng.random(len(labels))):
            if labels[i] < 0 and len(taken[groups[i]]) < per_group:
                taken[groups[i]].append(i)
        return sorted(i for indices in taken.values() for i in indices)


@sampling.also_correct
def _() -> None:
    def sample_negatives(
        labels: np.ndarray, groups: np.ndarray, per_group: int, rng: np.random.Generator
    ) -> np.ndarray:
        drawn: list[int] = []
        for group in set(groups):
            (members,) = np.where((groups == group) & (labels == -1))
            drawn.extend(rng.choice(members, min(per_group, len(members)), replace=False))
        return np.array(drawn)
