"""Checks of exercises 2.16 and 2.17."""

from typing import Any

import numpy as np

from autograder.authoring import Cases, Exercise, case, reference

means = Exercise(
    "k_means", "2.16", "k-means", points=2, further=True, barred=["sklearn", "scipy.cluster"]
)
means.hints(
    "Two operations alternate: give each sample the number of its nearest centre, and then move "
    "each centre to the mean of the samples that have its number.",
    "Your pairwise distances between the samples and the centres make a table, and a sample's "
    "label is the position of the smallest entry in its row. A centre that no sample chose has no "
    "mean, so leave it alone.",
    "Copy the centres. In each step, assign all the samples, and then move each centre that has "
    "any. After the last step, assign once more without moving anything. Return the centres and "
    "those last labels.",
)


@means.cases("k_means", returns=("centres", "labels"))
def _(rng: np.random.Generator) -> Cases:
    def unsettled(n: int, features: int, count: int, steps: int) -> dict[str, Any]:
        """A run whose labels still change in its last step, so that each step shows."""
        while True:
            X = rng.normal(size=(n, features))
            centres = X[:count] + rng.normal(0, 0.1, (count, features))
            before, after = (
                reference("lab2").k_means(X, centres, s)[1] for s in (steps - 1, steps)
            )
            if (before != after).any():
                return {"X": X, "centres": centres, "steps": steps}

    yield case("there is one step", **unsettled(14, 2, 3, 1))
    yield case("there are three steps", **unsettled(30, 3, 4, 3))
    yield case("there are no steps", **unsettled(9, 3, 2, 1) | {"steps": 0})
    lonely = unsettled(16, 2, 2, 2)
    lonely["centres"] = np.insert(lonely["centres"], 1, rng.uniform(20, 30, 2), axis=0)
    yield case("one centre is far from every sample", **lonely)
    # Whole numbers make the tie exact, however the distances are computed.
    twin = rng.integers(-9, 10, 2).astype(float)
    twins, X = twin + [[0, 0], [20, 0], [0, 0]], twin + [[0, 1], [21, 0], [-2, 3], [0, 0]]
    yield case("two centres are equally near", X=X, centres=twins, steps=0)


MEAN = "X[labels == label].mean(axis=0)"
EVERY_CENTRE = {"np.unique(labels)": "range(len(centres))"}
means.mistake(
    "A centre with no samples becomes the mean of nothing. It should stay where it is.",
    EVERY_CENTRE,
)
means.mistake(
    "A centre with no samples jumps to the origin. It should stay where it is.",
    EVERY_CENTRE | {MEAN: f"np.nan_to_num({MEAN})"},
)
means.mistake(
    "Each centre gets one number for all its features. Which axis do you average over?",
    {"mean(axis=0)": "mean()"},
)
means.mistake(
    "Of two centres that are equally near, you take the last. The rule here is the first.",
    {
        "return centres, labels": "D = pairwise_distances(X, centres)\n"
        "    return centres, len(centres) - 1 - D[:, ::-1].argmin(axis=1)"
    },
)
means.mistake(
    "You move the caller's centres. Work on a copy.", {"centres = centres.copy()": "pass"}
)
means.mistake(
    "You assign only once, so nothing moves after the first step.",
    {
        "        labels = pairwise_distances(X, centres).argmin(axis=1)\n": "",
        "return centres, labels": "return centres, pairwise_distances(X, centres).argmin(axis=1)",
    },
)
means.mistake(
    "Your labels belong to the centres before their last move. Assign once more at the end.",
    {
        "        labels = pairwise_distances(X, centres).argmin(axis=1)\n": "",
        "(steps):\n": "(steps):\n        labels = pairwise_distances(X, centres).argmin(axis=1)\n",
    },
)


@means.also_correct
def _() -> None:
    from scipy.spatial.distance import cdist

    def k_means(X: Any, centres: Any, steps: int) -> tuple:
        for _ in range(steps):
            labels = cdist(X, centres).argmin(axis=1)
            centres = [X[labels == k].mean(0) if k in labels else c for k, c in enumerate(centres)]
        return centres, cdist(X, centres).argmin(axis=1)


@means.also_correct
def _() -> None:
    def k_means(X: np.ndarray, centres: np.ndarray, steps: int) -> tuple:
        labels = [min(range(len(centres)), key=lambda k: sum((x - centres[k]) ** 2)) for x in X]
        if steps == 0:
            return centres, labels
        members = np.eye(len(centres))[labels]
        sizes = members.sum(axis=0)[:, None]
        moved = np.where(sizes > 0, members.T @ X / np.maximum(sizes, 1), centres)
        return k_means(X, moved, steps - 1)


mixture = Exercise(
    "gaussian_mixture",
    "2.17",
    "EM for a Gaussian mixture",
    points=3,
    further=True,
    barred=["sklearn"],
)
mixture.hints(
    "The E step shares each sample among the components, in proportion to how well each explains "
    "it. The M step fits each component to all the samples, weighted by those shares.",
    "In the E step, build a table of logarithms with a row for each sample and a column for each "
    "component: the log density plus the log prior. Dividing a row by its sum then becomes "
    "subtracting the logarithm of that sum.",
    "Get each row's log sum with the function that the text names. Subtract it and take "
    "exponentials for the responsibilities, and add up the log sums for the likelihood. In the M "
    "step, sum each column of responsibilities. Then, for each component, compute the weighted "
    "mean, centre the samples on that new mean, and take the weighted mean of their outer "
    "products.",
)


@mixture.cases("e_step", returns=("R", "log-likelihood"))
def _(rng: np.random.Generator) -> Cases:
    def problem(n: int, features: int, count: int) -> dict[str, np.ndarray]:
        roots = rng.normal(0, 0.6, (count, features, features))
        return {
            "X": rng.normal(size=(n, features)),
            "priors": rng.dirichlet(np.full(count, 3)),
            "means": rng.normal(size=(count, features)),
            "covariances": roots @ roots.transpose(0, 2, 1) + 0.4 * np.eye(features),
        }

    yield case("there are three components", **problem(7, 2, 3))
    yield case("there are more features than components", **problem(5, 4, 2))
    far = problem(4, 2, 3)
    far["X"][0] += 150
    yield case("one sample is far from every component", **far)


@mixture.cases("m_step", returns=("priors", "means", "covariances"))
def _(rng: np.random.Generator) -> Cases:
    R = rng.dirichlet([1, 2, 3], 9)
    yield case("the responsibilities are soft", X=rng.normal(2, 1, (9, 2)), R=R)
    yield case("there is one feature", X=rng.normal(2, 1, (9, 1)), R=R)
    R = np.eye(2)[rng.permutation([0, 0, 0, 1, 1, 1, 1, 1])]
    yield case("each responsibility is 0 or 1", X=rng.normal(-1, 2, (8, 3)), R=R)


def underflows(got: tuple, expected: tuple, *inputs: np.ndarray) -> bool:
    return bool(expected[1] < -700 and not np.isfinite(np.append(*got)).all())


mixture.mistake(
    "The priors are missing from your E step. A rare component should claim fewer samples.",
    {" + np.log(priors)": ""},
)
mixture.mistake(
    "You add the priors to the log-densities. A product turns into a sum of logarithms.",
    {"np.log(priors)": "priors"},
)
mixture.mistake(
    "Your responsibilities add up to 1 over the samples. Each sample's should, over the "
    "components.",
    {"log_total[:, None]": "np.logaddexp.reduce(log_p, axis=0)"},
)
mixture.mistake(
    "For a far sample, every density rounds to 0. Subtract the logarithms before you exponentiate.",
    {"np.logaddexp.reduce(log_p, axis=1)": "np.log(np.exp(log_p).sum(axis=1))"},
    spot=underflows,
)
mixture.mistake(
    "Your log-likelihood is the mean over the samples. It should be their sum.",
    {"log_total.sum()": "log_total.mean()"},
)
mixture.mistake(
    "You divide the covariances by N. Each component has its own count.",
    {"/ counts[k]": "/ len(X)"},
)
mixture.mistake(
    "Your covariances are taken about the origin. Subtract each component's new mean first.",
    {"X - mean\n": "X\n"},
)
mixture.mistake(
    "The responsibilities enter your covariances squared. Weigh only one of the two factors.",
    {"(R[:, k] * centred.T)": "(R[:, k] ** 2 * centred.T)"},
)
mixture.mistake(
    "Your priors are counts. They are probabilities, and add up to 1.",
    {"counts / len(X),": "counts,"},
)
mixture.mistake(
    "You multiply the log-densities by the priors. The logarithm of a product is a sum of "
    "logarithms.",
    {"+ np.log(priors)": "* priors"},
)
mixture.mistake(
    "You return the logarithms of the responsibilities. One step is left.",
    {"np.exp(log_p - log_total[:, None])": "log_p - log_total[:, None]"},
)
mixture.mistake(
    "Your covariances are a little too large. `np.cov` corrects for bias unless told not to; the "
    "M step divides by the plain count.",
    {"/ counts[k]": "/ (counts[k] - R[:, k] @ R[:, k] / counts[k])"},
)


@mixture.also_correct
def _() -> None:
    from scipy.special import logsumexp, softmax
    from scipy.stats import multivariate_normal

    def e_step(X: Any, priors: Any, means: Any, covariances: Any) -> tuple:
        parts = zip(priors, means, covariances, strict=True)
        logs = [np.log(p) + multivariate_normal(mean, S).logpdf(X) for p, mean, S in parts]
        return softmax(logs, axis=0).T, logsumexp(logs, axis=0).sum()


@mixture.also_correct
def _() -> None:
    def e_step(X: Any, priors: Any, means: Any, covariances: Any) -> tuple:
        R, likelihood = [], 0.0
        for x in X:
            logs = np.log(priors) - np.log(np.linalg.det(2 * np.pi * covariances)) / 2
            logs -= np.einsum("li,lij,lj->l", x - means, np.linalg.inv(covariances), x - means) / 2
            scaled = np.exp(logs - logs.max())
            R.append(scaled / scaled.sum())
            likelihood += logs.max() + np.log(scaled.sum())
        return R, likelihood

    def m_step(X: np.ndarray, R: np.ndarray) -> tuple:
        centres = [np.average(X, axis=0, weights=r) for r in R.T]
        spreads = [np.atleast_2d(np.cov(X.T, aweights=r, bias=True)) for r in R.T]
        return R.mean(axis=0), centres, spreads
