"""Check of exercise B.5."""

import numpy as np

from autograder.authoring import Cases, Exercise, case

kernel = Exercise(
    "chi_squared_kernel", "B.5", "a kernel for histograms", points=2, barred=["sklearn"]
)
kernel.hints(
    "Start with one pair of histograms. Each bin adds its squared difference, divided by the sum "
    "of the two values, so a difference counts for more in a bin that is nearly empty.",
    "A bin that is empty in both histograms adds nothing. Its numerator is already zero, so you "
    "can put any other number in place of its zero denominator.",
    "Loop over the rows of the first set, and compare each with all the rows of the second at "
    "once. Sum the terms over the bins, which fills one row of a table of distances. At the end, "
    "multiply the table by minus gamma and take the exponential.",
)


@kernel.cases("chi_squared_kernel", returns="G")
def _(rng: np.random.Generator) -> Cases:
    H, Z = rng.dirichlet(np.ones(6), 4), rng.dirichlet(np.ones(6), 3)
    yield case("H and Z differ in length", H=H, Z=Z, gamma=rng.uniform(1.5, 3))
    H, Z = rng.dirichlet(np.ones(5), 3), rng.dirichlet(np.ones(5), 3)
    yield case("H and Z are equally long", H=H, Z=Z, gamma=rng.uniform(0.3, 0.7))
    H, Z = np.zeros((2, 7)), np.zeros((3, 7))
    H[:, :4], Z[:, 2:5] = rng.dirichlet(np.ones(4), 2), rng.dirichlet(np.ones(3), 3)
    yield case("some bins are empty in both", H=H, Z=Z, gamma=rng.uniform(1.5, 3))


kernel.mistake(
    "A bin that is empty in both histograms gives 0/0. It should add nothing.",
    {"np.where(total > 0, total, 1)": "total"},
)
kernel.mistake(
    "Your χ² has a factor ½, as in some books. Ours has none.",
    {"-gamma *": "-gamma / 2 *"},
)
kernel.mistake(
    "You divide by γ. It multiplies χ².",
    {"-gamma * chi2": "-chi2 / gamma"},
)
kernel.mistake(
    "Your values are above 1. A larger distance must give a smaller similarity: check the sign.",
    {"-gamma *": "gamma *"},
)
kernel.mistake(
    "You do not divide each bin by h + z, so this is the Gaussian kernel again.",
    {" / np.where(total > 0, total, 1)": ""},
)
kernel.mistake(
    "You add up all the bins and then divide. Each bin is divided by its own h + z.",
    {"np.where(total > 0, total, 1)": "total.sum(axis=1, keepdims=True)"},
)
kernel.mistake(
    "The difference in your numerator is not squared.",
    {"(h - Z) ** 2": "np.abs(h - Z)"},
)
kernel.mistake(
    "You skip a bin that is empty in either histogram. Only one that is empty in both adds 0.",
    {"total > 0, total, 1": "h * Z > 0, total, np.inf"},
)
kernel.mistake(
    "One empty bin wipes out your whole sum. Deal with the 0/0 in its own bin, before adding up.",
    {"np.where(total > 0, total, 1)": "total", "* chi2": "* np.nan_to_num(chi2)"},
)
kernel.mistake(
    "You square the sum. χ² is the name of the sum itself.",
    {"* chi2": "* chi2**2"},
)


@kernel.also_correct
def _() -> None:
    def chi_squared_kernel(H: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
        return np.exp(-gamma * np.nansum((H[:, None] - Z) ** 2 / (H[:, None] + Z), axis=2))


@kernel.also_correct
def _() -> None:
    def chi_squared_kernel(H: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
        G = np.ones((len(H), len(Z)))
        for h, z in zip(H.T, Z.T, strict=True):
            G *= np.exp(-gamma * np.subtract.outer(h, z) ** 2 / (np.add.outer(h, z) + 1e-10))
        return G
