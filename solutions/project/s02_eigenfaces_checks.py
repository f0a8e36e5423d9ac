"""Checks of exercises A.2 and A.3."""

import numpy as np

from autograder.authoring import Cases, Close, Exercise, case

basis = Exercise(
    "eigenfaces",
    "A.2",
    "eigenfaces",
    points=2,
    barred=["sklearn", "numpy.linalg.svd", "scipy.linalg.svd"],
)
basis.hints(
    "Eigenfaces are the principal components of the faces. There are far fewer faces than pixels, "
    "so it is cheaper to work with the table of inner products between the centred faces.",
    "An eigenvector of that small table has one entry for each face. Use its entries as the "
    "coefficients of a combination of the centred faces, and you have a direction among the "
    "pixels.",
    "Compute the mean face and subtract it. Find the eigenvectors of the table of inner products, "
    "and take the k with the largest eigenvalues, the largest first. Mind that numpy returns them "
    "as columns, from the smallest up. Turn each into a combination of the centred faces, scale it "
    "to length 1, and return the mean with these rows.",
)


def largest_entry_positive(answer: tuple[np.ndarray, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    mean, E = answer
    peaks = E[np.arange(len(E)), np.abs(E).argmax(axis=1)]
    return mean, E * np.where(peaks < 0, -1, 1)[:, None]


def _faces(n: int, pixels: int, rng: np.random.Generator) -> np.ndarray:
    """Off-centre rows whose variances along their principal directions are well apart."""
    rank = min(n - 1, pixels)
    mixing = rng.normal(size=(n, rank))
    left = np.linalg.qr(mixing - mixing.mean(axis=0))[0]
    right = np.linalg.qr(rng.normal(size=(pixels, rank)))[0]
    return left * 3 * 0.7 ** np.arange(rank) @ right.T + rng.uniform(0.3, 0.9, pixels)


@basis.cases(
    "eigenfaces", returns=("mean", "E"), rule=Close(atol=1e-6, after=largest_entry_positive)
)
def _(rng: np.random.Generator) -> Cases:
    yield case("there are more pixels than faces", X=_faces(7, 20, rng), k=3)
    yield case("k is 1", X=_faces(5, 12, rng), k=1)
    yield case("k is N - 1", X=_faces(5, 9, rng), k=4)
    yield case("there are more faces than pixels", X=_faces(11, 6, rng), k=2)


def is_off_the_axes(
    got: tuple[np.ndarray, np.ndarray], expected: object, X: np.ndarray, k: int
) -> bool:
    """Whether the mean and the lengths are right, but the covariance turns some row of E."""
    mean, E = got
    mapped = E @ np.cov(X, rowvar=False)
    kept = np.allclose(mapped, np.sum(mapped * E, axis=1, keepdims=True) * E, atol=1e-6)
    return np.allclose(mean, X.mean(axis=0)) and np.allclose(np.sum(E**2, axis=1), 1) and not kept


basis.mistake(
    "Your directions are those of X, not of the centred X: the first is nearly the mean face.",
    {"centred = X - mean": "centred = X"},
)
basis.mistake(
    "You have the directions of least variance. In which order does `eigh` give its eigenvalues?",
    {"U[:, ::-1][:, :k]": "U[:, :k]"},
)
basis.mistake(
    "You have the right k eigenfaces, but the weakest comes first. Put the strongest first.",
    {"U[:, ::-1][:, :k]": "U[:, -k:]"},
)
basis.mistake(
    "Your eigenfaces point the right way, but their length is not 1. Xᵀu is as long as √μ.",
    {"E / np.linalg.norm(E, axis=1, keepdims=True)": "E"},
)
basis.mistake(
    "You scale each pixel across the eigenfaces. It is each eigenface, a row, that has length 1.",
    {"axis=1, keepdims": "axis=0, keepdims"},
)
basis.mistake(
    "You subtract each image's own brightness. Subtract the mean face, pixel by pixel.",
    {"centred = X - mean": "centred = X - X.mean(axis=1, keepdims=True)"},
)
basis.mistake(
    "You divide all of E by one length. Each row needs its own: `norm` takes an axis.",
    {"norm(E, axis=1, keepdims=True)": "norm(E)"},
)
basis.mistake(
    "Your rows have length 1, but are not eigenvectors. `eigh` puts each u in a column: do you "
    "reverse or pick the rows of its result?",
    {"U[:, ::-1][:, :k]": "U[::-1][:k].T"},
    spot=is_off_the_axes,
)


@basis.also_correct
def _() -> None:
    from scipy.linalg import eigh

    def eigenfaces(X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        centred = X - X.mean(axis=0)
        mu, U = eigh(centred @ centred.T, subset_by_index=[len(X) - k, len(X) - 1])
        return X.mean(axis=0), np.flipud((U / np.sqrt(mu)).T @ centred)


@basis.also_correct
def _() -> None:
    def eigenfaces(X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        variances, vectors = np.linalg.eigh(np.cov(X, rowvar=False))
        return X.sum(axis=0) / len(X), np.array(
            [-vectors[:, j] for j in np.argsort(-variances)[:k]]
        )


distance = Exercise(
    "face_space_distance", "A.3", "distance from face space", points=2, barred=["sklearn"]
)
distance.hints(
    "The face space passes through the mean face, and not through the origin. The nearest point in "
    "it keeps the part of an image that lies along the eigenfaces, and drops the rest.",
    "The eigenfaces are orthonormal, so an image's coordinate along one of them is just its inner "
    "product with it, once the mean face has been subtracted.",
    "Subtract the mean, and compute each image's coordinates. Combine the eigenfaces with those "
    "coordinates, and add the mean back. For the distance, subtract the reconstruction from the "
    "image, and take the Euclidean norm of each row.",
)


def _space(n: int, k: int, pixels: int, rng: np.random.Generator) -> dict[str, np.ndarray]:
    E = np.linalg.qr(rng.normal(size=(pixels, k)))[0].T
    return {"X": rng.uniform(0, 2, (n, pixels)), "mean": rng.uniform(0.3, 0.9, pixels), "E": E}


@distance.cases("reconstruct_faces", returns="reconstructions")
def _(rng: np.random.Generator) -> Cases:
    yield case("the mean face is not zero", **_space(5, 3, 8, rng))
    yield case("there is one image and one eigenface", **_space(1, 1, 6, rng))


@distance.cases("face_space_distance", returns="distances", rule=Close(atol=1e-6))
def _(rng: np.random.Generator) -> Cases:
    yield case("the images lie off the face space", **_space(4, 2, 9, rng))
    yield case("there is one image and one eigenface", **_space(1, 1, 6, rng))
    inside = _space(12, 3, 7, rng)
    inside["X"][1:] = inside["mean"] + rng.normal(size=(11, 3)) @ inside["E"]
    yield case("some images lie in the face space", **inside)


distance.mistake(
    "You project x itself. The face space passes through the mean face: project x - mean.",
    {"(X - mean) @ E.T": "X @ E.T"},
)
distance.mistake(
    "Your reconstructions lack the mean face. You took it away to project: put it back.",
    {"mean + coordinates": "coordinates"},
)
distance.mistake(
    "You project onto a space through the origin. The face space passes through the mean face.",
    {"(X - mean) @ E.T": "X @ E.T", "mean + coordinates": "coordinates"},
)
distance.mistake(
    "Your distances are squared.",
    {"mean, E), axis=1)": "mean, E), axis=1) ** 2"},
)
distance.mistake(
    "You measure from the reconstruction to the mean, within the face space. Measure from the "
    "image to its reconstruction.",
    {"norm(X - reconstruct": "norm(mean - reconstruct"},
)
distance.mistake(
    "You have one distance for each pixel. There should be one for each image: check the axis.",
    {"axis=1": "axis=0"},
)
distance.mistake(
    "You have one distance for all the images together. Without an axis, `norm` and `sum` take "
    "in the whole array.",
    {", axis=1": ""},
)


@distance.also_correct
def _() -> None:
    def reconstruct_faces(X: np.ndarray, mean: np.ndarray, E: np.ndarray) -> np.ndarray:
        return mean + np.linalg.lstsq(E.T, (X - mean).T, rcond=None)[0].T @ E

    def face_space_distance(X: np.ndarray, mean: np.ndarray, E: np.ndarray) -> np.ndarray:
        return np.array([np.sqrt(r @ r) for r in X - reconstruct_faces(X, mean, E)])


@distance.also_correct
def _() -> None:
    def reconstruct_faces(X: np.ndarray, mean: np.ndarray, E: np.ndarray) -> np.ndarray:
        return np.array([mean + sum(np.dot(x - mean, e) * e for e in E) for x in X])

    def face_space_distance(X: np.ndarray, mean: np.ndarray, E: np.ndarray) -> np.ndarray:
        squared = ((X - mean) ** 2).sum(axis=1) - (((X - mean) @ E.T) ** 2).sum(axis=1)
        return np.sqrt(np.maximum(squared, 0))
