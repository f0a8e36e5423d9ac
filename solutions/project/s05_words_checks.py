"""Checks of exercises B.3 and B.4."""

import numpy as np

from solutions.authoring import Cases, Exercise, case

vocabulary = Exercise(
    "learn_vocabulary",
    "B.3",
    "a visual vocabulary",
    points=3,
    barred=["sklearn", "scipy.cluster"],
)


def _unit(shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    vectors = rng.normal(size=shape)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


@vocabulary.cases("learn_vocabulary", returns="words")
def _(rng: np.random.Generator) -> Cases:
    patches, start = 2 * _unit((80, 4), rng), _unit((5, 4), rng)
    yield case("there is one round", patches=patches, start=start, rounds=1)
    patches, start = 2 * _unit((150, 4), rng), _unit((6, 4), rng)
    yield case("there are several rounds", patches=patches, start=start, rounds=3)
    patches, start = 2 * _unit((60, 4), rng), _unit((3, 4), rng) * [[0.3], [1], [4]]
    yield case("the first words differ in length", patches=patches, start=start, rounds=1)
    patches = 2 * np.abs(_unit((30, 4), rng))
    start = patches[:3] * [[1], [-1], [1]]
    yield case("a word gets no patch", patches=patches, start=start, rounds=2)
    patches, start = 0.001 * _unit((20, 4), rng), _unit((2, 4), rng)
    yield case("the patches are faint", patches=patches, start=start, rounds=1)
    patches = np.array([[3.0, 3.0, 1.0], [1.0, 0.0, 4.0], [0.0, 2.0, 1.0]]) * rng.integers(
        1, 9, (3, 1)
    )
    yield case("two words tie", patches=patches, start=np.eye(3), rounds=1)


vocabulary.mistake(
    "Each patch goes to the word that it is least like. A dot product is a similarity.",
    {"argmax": "argmin"},
)
vocabulary.mistake(
    "Your words are the means of their patches. Scale each back to length 1.",
    {"total / length": "total / np.sum(nearest == j)"},
)
vocabulary.mistake(
    "You use the first words as they come. A long one wins patches by its length alone: scale "
    "them before the first round.",
    {"start / np.linalg.norm(start, axis=1, keepdims=True)": "start.copy()"},
)
vocabulary.mistake(
    "A word that gets no patch becomes 0/0. It should stay as it was.",
    {"length > 0": "True"},
)
vocabulary.mistake(
    "A word that gets no patch becomes zeros. It should stay as it was.",
    {"length > 0": "True", "total / length": "total / max(length, 1e-12)"},
)
vocabulary.mistake(
    "Your words stop changing after the first round. Assign the patches again, to the new words.",
    {"range(rounds)": "range(1)"},
)
vocabulary.mistake(
    "Where words tie, you give the patch to the last. Give it to the first.",
    {"np.argmax(patches @ words.T": "len(words) - 1 - np.argmax(patches @ words[::-1].T"},
)
vocabulary.mistake(
    "You take the absolute value of the dot product. A pattern and its negative are two words.",
    {"argmax(patches @ words.T": "argmax(np.abs(patches @ words.T)"},
)


@vocabulary.also_correct
def _() -> None:
    from scipy.spatial.distance import cdist

    def learn_vocabulary(patches: np.ndarray, start: np.ndarray, rounds: int) -> np.ndarray:
        words = [word / np.sqrt(word @ word) for word in start]
        for _ in range(rounds):
            owners = cdist(patches, words).argmin(axis=1)
            for j in set(owners):
                centre = patches[owners == j].mean(axis=0)
                words[j] = centre / np.sqrt(centre @ centre)
        return np.array(words)


bag = Exercise("bag_of_words", "B.4", "bags of words", points=3, barred=["sklearn"])


@bag.cases("bag_of_words", returns="H")
def _(rng: np.random.Generator) -> Cases:
    patches, words = rng.normal(size=(3, 4, 5, 6)), _unit((7, 6), rng)
    yield case("there is one cell", patches=patches, words=words, grid=1)
    patches, words = rng.normal(size=(2, 4, 6, 5)), _unit((3, 5), rng)
    yield case("the grid is 2×2", patches=patches, words=words, grid=2)
    patches, words = np.abs(rng.normal(size=(1, 9, 3, 4))), np.abs(_unit((5, 4), rng))
    words[-1] *= -1
    yield case("the last word never occurs", patches=patches, words=words, grid=3)
    patches, words = rng.normal(size=(3, 6, 4, 5)), _unit((4, 5), rng)
    patches[0, :2], patches[2, 1:, 3], patches[1, :, :, 0] = 0, 0, 0
    yield case("some patches are flat", patches=patches, words=words, grid=2)
    patches, words = rng.normal(size=(2, 2, 3, 4)), _unit((5, 4), rng)
    patches[0], patches[1, 0], patches[1, 1, 1:] = 0, 0, 0
    yield case("an image is flat all over", patches=patches, words=words, grid=1)
    patches = rng.integers(1, 4, (2, 3, 4, 3)).astype(float)
    patches[:, 0, 0] = [2, 2, 1]
    yield case("two words tie", patches=patches, words=np.eye(3), grid=1)


bag.mistake(
    "Each patch votes for the word that it is least like. A dot product is a similarity.",
    {"argmax": "argmin"},
)
bag.mistake(
    "You return counts. Divide by the number of votes in the image.",
    {"H / np.maximum(H.sum(axis=1, keepdims=True), 1)": "H"},
)
bag.mistake(
    "Flat patches vote for word 0, since all their dot products tie. They should not vote.",
    {"patches.any(axis=3)": "np.ones(patches.shape[:3])"},
)
bag.mistake(
    "You divide by the number of patches. Flat ones do not vote: divide by the number of votes.",
    {"np.maximum(H.sum(axis=1, keepdims=True), 1)": "(rows * cols)"},
)
bag.mistake(
    "An image with no votes gives 0/0. Its row should be zeros.",
    {"np.maximum(H.sum(axis=1, keepdims=True), 1)": "H.sum(axis=1, keepdims=True)"},
)
bag.mistake(
    "Each of your cells adds up to 1. Divide once, so that the image's whole row adds up to 1.",
    {
        "H = counts.reshape(N, -1)": (
            "return (counts / np.maximum(counts.sum(axis=3, keepdims=True), 1)).reshape(N, -1)"
        )
    },
)
bag.mistake(
    "Your values are right, but ordered by word first. All the words of cell 0 come first.",
    {"counts.reshape": "np.moveaxis(counts, 3, 1).reshape"},
)
bag.mistake(
    "Your cells run down the columns. They should run along the rows, as text does.",
    {"counts.reshape": "counts.swapaxes(1, 2).reshape"},
)
bag.mistake(
    "No count gets past 1. `counts[places] += 1` adds once to a place, however often it occurs.",
    {"np.add.at(counts, place, 1)": "counts[place] += 1"},
)


@bag.also_correct
def _() -> None:
    def bag_of_words(patches: np.ndarray, words: np.ndarray, grid: int) -> np.ndarray:
        H = []
        for image in patches:
            counts = []
            for band in np.split(image, grid):
                for cell in np.split(band, grid, axis=1):
                    flat = cell.reshape(-1, words.shape[1])
                    votes = [int(np.argmax(words @ p)) for p in flat if np.linalg.norm(p) > 1e-9]
                    counts += [votes.count(j) for j in range(len(words))]
            H.append(np.array(counts) / (sum(counts) or 1))
        return np.array(H)
