"""Check of exercise A.1."""

import numpy as np

from autograder.authoring import Cases, Exercise, Holds, case

Split = tuple[np.ndarray, np.ndarray]

split = Exercise("stratified_split", "A.1", "a stratified split", points=2, barred=["sklearn"])
split.hints(
    "Split each class on its own, and then put the pieces together. That is what gives every class "
    "the same share in training.",
    "Work with row numbers, and not with labels. For one class, find the positions where its label "
    "occurs, and shuffle them with the generator that you are given.",
    "For each distinct label, shuffle its positions, and round the share times their number to get "
    "the place of the cut. Those before the cut go to training, and the others to the test. Join "
    "the training pieces into one integer array, and the test pieces into another.",
)


def is_partition(got: Split, y: np.ndarray) -> bool:
    return np.array_equal(np.sort(np.concatenate(got)), np.arange(len(y)))


def miscounted_class(got: Split, y: np.ndarray, share: float) -> str | None:
    for label, size in zip(*np.unique(y, return_counts=True), strict=True):
        count = np.sum(y[got[0].astype(int)] == label)
        if abs(count - share * size) > 0.5:
            return (
                f"your train has {count} of the {size} samples of class {label}, "
                f"expected {share * size:.0f}"
            )
    return None


def follows_the_order(got: Split, y: np.ndarray) -> bool:
    """Whether a large class is cut into a few runs, which a shuffle does not do by chance."""
    in_train = np.isin(np.arange(len(y)), got[0])
    members = (in_train[y == label] for label in np.unique(y))
    return any(len(m) >= 60 and np.sum(m[1:] != m[:-1]) <= 2 for m in members)


def is_stratified(
    got: Split, expected: Split, y: np.ndarray, share: float, rng: np.random.Generator
) -> str | None:
    if any(part.size and part.dtype.kind not in "iu" for part in got):
        return "your train and test must hold indices, as integers"
    if not is_partition(got, y):
        return f"your train and test together should hold each of 0 to {len(y) - 1} once"
    if follows_the_order(got, y):
        return "your train takes one unbroken run of a class, and not a random choice"
    return miscounted_class(got, y, share)


@split.cases("stratified_split", returns=("train", "test"), rule=Holds(is_stratified, True))
def _(rng: np.random.Generator) -> Cases:
    def drawn(labels: list[int], sizes: list[int], share: float, mixed: bool) -> dict[str, object]:
        y = np.repeat(labels, np.array(sizes) + 10 * rng.integers(0, 3, len(sizes)))
        generator = np.random.default_rng(rng.integers(2**32))
        return {"y": rng.permutation(y) if mixed else y, "share": share, "rng": generator}

    yield case("the samples are sorted by class", **drawn([1, -1], [100, 70], 0.3, False))
    yield case("one class is rare", **drawn([0, 1, 2], [90, 10, 40], 0.8, True))
    yield case("the labels are not 0, 1, 2, ...", **drawn([7, 2, 9, 4], [20] * 4, 0.6, True))
    yield case("share × n is not whole", **drawn([0, 1, 2], [14, 19, 26], 0.2, True))


def has_floats(
    got: Split, expected: Split, y: np.ndarray, share: float, rng: np.random.Generator
) -> bool:
    return any(part.size and part.dtype.kind == "f" for part in got)


def right_only_in_total(
    got: Split, expected: Split, y: np.ndarray, share: float, rng: np.random.Generator
) -> bool:
    in_total = is_partition(got, y) and abs(len(got[0]) - share * len(y)) < 1
    return in_total and bool(miscounted_class(got, y, share))


def is_in_order(
    got: Split, expected: Split, y: np.ndarray, share: float, rng: np.random.Generator
) -> bool:
    return follows_the_order(got, y) and not miscounted_class(got, y, share)


def is_swapped(
    got: Split, expected: Split, y: np.ndarray, share: float, rng: np.random.Generator
) -> bool:
    return is_partition(got, y) and not miscounted_class((got[1], got[0]), y, share)


def is_rounded_down(
    got: Split, expected: Split, y: np.ndarray, share: float, rng: np.random.Generator
) -> bool:
    counts = ((np.sum(y[got[0]] == label), share * np.sum(y == label)) for label in np.unique(y))
    return is_partition(got, y) and all(0 <= wanted - count < 1 for count, wanted in counts)


def counts_within_the_class(
    got: Split, expected: Split, y: np.ndarray, share: float, rng: np.random.Generator
) -> bool:
    return np.concatenate(got).max() == np.unique(y, return_counts=True)[1].max() - 1


def repeats_in_train(
    got: Split, expected: Split, y: np.ndarray, share: float, rng: np.random.Generator
) -> bool:
    return len(np.unique(got[0])) < len(got[0]) and not miscounted_class(got, y, share)


split.mistake(
    "You take each class in the order in which it is stored. Shuffle its members with rng first.",
    {"rng.permutation(np.flatnonzero(y == label))": "np.flatnonzero(y == label)"},
    spot=is_in_order,
)
split.mistake(
    "Your two parts are swapped: `share` is the part that goes to training, which comes first.",
    {"round(share *": "round((1 - share) *"},
    spot=is_swapped,
)
split.mistake(
    "You round share × n down, as `int` does. Take the nearest whole number.",
    {"round(share": "int(share"},
    spot=is_rounded_down,
)
split.mistake(
    "Your indices count within each class. They must be positions in y.",
    {"np.flatnonzero(y == label)": "np.sum(y == label)"},
    spot=counts_within_the_class,
)
split.mistake(
    "Some samples are drawn twice. `rng.choice` draws with replacement unless it is told not to.",
    {"permutation(": "choice(", "label))": "label), np.sum(y == label))"},
    spot=repeats_in_train,
)
split.mistake(
    "Your indices are floats, which cannot index an array. `np.array([])` and `np.zeros` hold "
    "floats, and so does whatever is joined to them.",
    {"train, test = [], []": "train, test = [np.array([])], [np.array([])]"},
    spot=has_floats,
)


@split.mistake(
    "The total is right, but the classes get their share only by luck. Split each on its own.",
    spot=right_only_in_total,
)
def _() -> None:
    def stratified_split(
        y: np.ndarray, share: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        order, cut = rng.permutation(len(y)), round(share * len(y))
        return order[:cut], order[cut:]


@split.also_correct
def _() -> None:
    def stratified_split(
        y: np.ndarray, share: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        train, test = [], []
        for label in set(y):
            members = [i for i in range(len(y)) if y[i] == label]
            rng.shuffle(members)
            train += members[: round(share * len(members))]
            test += members[round(share * len(members)) :]
        return np.array(train), np.array(test)


@split.also_correct
def _() -> None:
    def stratified_split(
        y: np.ndarray, share: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        chosen = np.zeros(len(y), bool)
        for label in set(y.tolist()):
            members = [i for i in range(len(y)) if y[i] == label]
            chosen[rng.choice(members, int(share * len(members) + 0.5), replace=False)] = True
        return np.where(chosen)[0], np.where(~chosen)[0]
