"""Checks of exercises B.3 and B.4."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

vocabulary = Exercise(
    "learn_vocabulary",
    "B.3",
    "a visual vocabulary",
    points=3,
    barred=["sklearn", "scipy.cluster"],
)
vocabulary.hints(
    "This is k-means with directions in place of centres. A patch belongs to the word with which "
    "its inner product is largest, and every word has length 1.",
    "Scale the starting words to length 1 before the first assignment, or a long word will win "
    "patches by its length. One matrix product then compares every patch with every word.",
    "In each round, first find the best word of every patch. Then, for each word, add up its "
    "patches and scale the sum to length 1. If that sum has length zero, leave the word as it was. "
    "Work on a new array, so that the starting words do not change.",
)


def _unit(shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    vectors = rng.normal(size=shape)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _balanced(shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    """Patches of whole numbers, none of them flat, whose entries add up to exactly 0."""
    half = rng.integers(1, 9, shape) * rng.choice([-1.0, 1.0], shape)
    return rng.permuted(np.concatenate([half, -half], axis=-1), axis=-1)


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
    patches = 2 * np.abs(_unit((20, 4), rng))
    start = patches[:3] * [[-1], [1], [1]]
    patches[5:8] = 0
    yield case("a word gets only patches of zeros", patches=patches, start=start, rounds=1)
    patches, start = _balanced((25, 2), rng), _unit((3, 4), rng)
    yield case("each patch has mean 0", patches=patches, start=start, rounds=1)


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
vocabulary.mistake(
    "A word can get patches and still have the sum zero, which gives 0/0. Test the sum, and not "
    "the number of patches.",
    {"length > 0": "np.any(nearest == j)"},
)
vocabulary.mistake(
    "You take a sum for zero when its entries add up to 0, as those of normalised patches always"
    " do. Test its length.",
    {"length > 0": "total.sum() != 0"},
)
vocabulary.mistake(
    "Your sums carry over from one round to the next. Each round starts them from zero.",
    {
        "for _ in range(rounds)": "sums = np.zeros(words.shape)\n    for _ in range(rounds)",
        "total = patches[nearest == j]": "total = sums[j] = sums[j] + patches[nearest == j]",
    },
)
vocabulary.mistake(
    "Each word becomes the last of its patches, and not their sum. `sums[nearest] += patches` "
    "adds once to a row, however often it is listed.",
    {"patches[nearest == j]": "patches[nearest == j][-1:]"},
)


@vocabulary.also_correct
def _() -> None:
    def learn_vocabulary(patches: np.ndarray, start: np.ndarray, rounds: int) -> np.ndarray:
        words = [word / np.linalg.norm(word) for word in start]
        for _ in range(rounds):
            sums = np.zeros(start.shape)
            for patch in patches:
                sums[np.argmax(np.dot(words, patch))] += patch
            for j, total in enumerate(sums):
                words[j] = words[j] if np.allclose(total, 0) else total / np.linalg.norm(total)
        return np.array(words)


@vocabulary.also_correct
def _() -> None:
    from scipy.spatial.distance import cdist

    def learn_vocabulary(patches: np.ndarray, start: np.ndarray, rounds: int) -> np.ndarray:
        words = [word / np.sqrt(word @ word) for word in start]
        for _ in range(rounds):
            owners = cdist(patches, words).argmin(axis=1)
            for j in set(owners):
                centre = patches[owners == j].mean(axis=0)
                if centre.any():
                    words[j] = centre / np.sqrt(centre @ centre)
        return np.array(words)


bag = Exercise("bag_of_words", "B.4", "bags of words", points=3, barred=["sklearn"])
bag.hints(
    "Each patch votes for its best word, in the histogram of the cell where it lies. An image's "
    "descriptor is all its histograms, laid end to end.",
    "A patch that is all zeros does not vote. For any other, the word is the one with the largest "
    "inner product, and the cell comes from dividing its row and its column by the cell's height "
    "and width, rounding down.",
    "Make an array of zeros with axes for the image, the cell's row, the cell's column and the "
    "word. Add 1 for each patch that votes. Flatten each image's counts, and divide them by that "
    "image's total over all the cells. An image with no votes keeps its zeros.",
)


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
    patches, words = _balanced((2, 3, 4, 2), rng), _unit((3, 4), rng)
    yield case("each patch has mean 0", patches=patches, words=words, grid=1)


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
bag.mistake(
    "You take a patch for flat when its entries add up to 0, as those of every normalised patch "
    "do. A flat one is 0 in every entry.",
    {"patches.any(axis=3)": "patches.sum(axis=3)"},
)
bag.mistake(
    "You take a patch for flat when one of its entries is 0. A flat one is 0 in every entry.",
    {"patches.any(": "patches.all("},
)
bag.mistake(
    "A patch votes for you only if its best dot product is positive. Every patch that is not all"
    " zeros votes, however poor its best word.",
    {"patches.any(axis=3)": "(patches @ words.T).max(axis=3) > 0"},
)
bag.mistake(
    "Your cells are combs of every grid-th patch, and not blocks of neighbours.",
    {"row * grid // rows, col * grid // cols": "row % grid, col % grid"},
)


@bag.also_correct
def _() -> None:
    def bag_of_words(patches: np.ndarray, words: np.ndarray, grid: int) -> np.ndarray:
        N, rows, cols, D = patches.shape
        H = np.zeros((N, grid, grid, len(words)))
        for n, i, j in np.ndindex(N, grid, grid):
            high, wide = rows // grid, cols // grid
            cell = patches[n, i * high : (i + 1) * high, j * wide : (j + 1) * wide].reshape(-1, D)
            votes = np.argmax(cell[np.linalg.norm(cell, axis=1) > 0] @ words.T, axis=1)
            H[n, i, j] = np.bincount(votes, minlength=len(words))
        return H.reshape(N, -1) / (H.sum(axis=(1, 2, 3))[:, None] + 1e-12)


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
