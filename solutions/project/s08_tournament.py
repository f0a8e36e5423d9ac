# %% tags=["source-only"]
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from mvalib import needs
from mvalib.datasets.textures import TEXTURES
from mvalib.mylabs import k_folds, knn_predict, linear_kernel, one_vs_one, rbf_kernel
from mvalib.plots import galleries, scoreboards

from .s03_error_bars import class_report, digit_set, wilson_interval
from .s04_gist import gist, gist_bank
from .s05_words import bag_of_words, dense_patches, vocabulary_of
from .s06_textures import texture_set
from .s07_selection import select_and_predict

# isort: split

# %% [markdown]
# ## Results of part B (60 minutes)
#
# Now everything meets: six descriptions against four classifiers, on both tasks. The classifiers
# are yours from lab 2, and a random forest from scikit-learn, which is a vote among 50 decision
# trees, each grown on a resampling of the data. HOG comes from `mvalib`: it is your HOG of lab 3,
# made fast.
#
# Each description has a fixed step, which looks at one image at a time and so cannot leak, and a
# learned step, which goes through your pipeline. All are scaled to a total variance of 1, so that
# the same few values of $C$ and $\sigma$ suit them all.
#
# **Before you run it, write down your guess**: which row will win on digits, and which on textures?

# %%
from sklearn.ensemble import RandomForestClassifier

from mvalib.vision.hog import hog


def rescaled(F: np.ndarray, y: np.ndarray, F_other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    mean, scale = F.mean(axis=0), np.sqrt(F.var(axis=0).sum())
    return (F - mean) / scale, (F_other - mean) / scale


def bags(grid: int) -> Callable:
    def featurise(P: np.ndarray, y: np.ndarray, P_other: np.ndarray) -> tuple[np.ndarray, ...]:
        words = vocabulary_of(P)
        return rescaled(bag_of_words(P, words, grid), y, bag_of_words(P_other, words, grid))

    return featurise


# For each description: its fixed step, and its learned step.
DESCRIPTIONS: dict[str, tuple[Callable, Callable]] = {
    "pixels": (lambda X: X.reshape(len(X), -1), rescaled),
    "HOG": (lambda X: np.array([hog(x, 4, interpolate=True).ravel() for x in X], float), rescaled),
    "Gist 1×1": (lambda X: gist(X, gist_bank(), 1), rescaled),
    "Gist 7×7": (lambda X: gist(X, gist_bank(), 7), rescaled),
    "words 1×1": (dense_patches, bags(1)),
    "words 3×3": (dense_patches, bags(3)),
}
# A classifier, and its k, C, σ or number of trees.
SETTINGS = [("kNN", 1), ("kNN", 5), ("linear", 2.0), ("linear", 20.0)]
SETTINGS += [("Gaussian", 0.7), ("Gaussian", 1.4), ("forest", 50)]


def any_classifier(F: np.ndarray, y: np.ndarray, F_other: np.ndarray, setting: tuple) -> np.ndarray:
    name, value = setting
    if name == "kNN":
        return knn_predict(F, y, F_other, value)
    if name == "linear":
        return one_vs_one(linear_kernel(F, F), y, linear_kernel(F_other, F), value)
    if name == "Gaussian":
        return one_vs_one(rbf_kernel(F, F, value), y, rbf_kernel(F_other, F, value), 20.0)
    return RandomForestClassifier(value, random_state=0).fit(F, y).predict(F_other)


def tournament(X: np.ndarray, y: np.ndarray, X_test: np.ndarray) -> dict[str, tuple]:
    """For each description: the error of each setting, and the best one's test predictions."""
    folds = k_folds(len(y), 3, np.random.default_rng(0))
    return {
        name: select_and_predict(
            learned, any_classifier, SETTINGS, fixed(X), y, folds, fixed(X_test)
        )
        for name, (fixed, learned) in DESCRIPTIONS.items()
    }


def winner(results: dict[str, tuple]) -> tuple[str, tuple]:
    """The description and the setting with the lowest cross-validated error."""
    name = min(results, key=lambda name: results[name][0].min())
    return name, SETTINGS[results[name][0].argmin()]


def with_interval(right: np.ndarray) -> str:
    low, high = wilson_interval(right.sum(), len(right))
    return f"{100 * right.mean():.1f} ({100 * low:.1f} to {100 * high:.1f})"


def show_results(task: str, results: dict[str, tuple], y_test: np.ndarray) -> None:
    rows: dict[str, dict[str, str]] = {name: {} for name in results}
    for name, (errors, predicted) in results.items():
        for kind, _ in SETTINGS:
            best = min(e for e, (its, _) in zip(errors, SETTINGS, strict=True) if its == kind)
            rows[name][kind] = f"{100 * (1 - best):.1f}"
        rows[name]["test of the row's best"] = with_interval(predicted == y_test)
    scoreboards.table(f"{task}: accuracy in %, cross-validated and then tested", rows)
    print("Chosen by cross-validation: {}, {}.".format(*winner(results)))


PART_B = ("confusion_matrix", "gist", "learn_vocabulary", "bag_of_words", "select_and_predict")

# %% [markdown]
# ### Digits
#
# The four middle columns come from the study set alone, and they alone choose the winner. It is
# then trained again on all 4,000 training digits. The test column is there to be read, not acted
# on: if you now changed a setting and ran the cell again, the test set would have become a second
# study set. This cell is the slowest of the part: give it half a minute.

# %%
with needs(*PART_B, seconds=240):
    test_digits, test_labels = digit_set("test")
    results = tournament(*digit_set("study"), test_digits)
    show_results("Digits", results, test_labels)

    name, setting = winner(results)
    (fixed, learned), (pictures, labels) = DESCRIPTIONS[name], digit_set("training")
    F, F_test = learned(fixed(pictures), labels, fixed(test_digits))
    guessed = any_classifier(F, labels, F_test, setting)
    print("Trained on all 4,000, its test accuracy is", with_interval(guessed == test_labels))

    _, axes = plt.subplots(1, 2, figsize=(9.0, 3.7))
    scoreboards.class_accuracies(axes, *class_report(test_labels, guessed))
    plt.show()
    wrong = np.flatnonzero(guessed != test_labels)
    captions = [f"{test_labels[i]} read as {guessed[i]}" for i in wrong]
    galleries.captioned(test_digits[wrong], captions, "Test digits that the winner gets wrong")

# %% [markdown]
# ### Textures
#
# The same code, on the tiles: trained on the upper halves, and tested on the lower.

# %%
with needs(*PART_B):
    tiles, tile_labels, _ = texture_set("training")
    test_tiles, test_labels, _ = texture_set("test")
    results = tournament(tiles, tile_labels, test_tiles)
    show_results("Textures", results, test_labels)

    guessed = results[winner(results)[0]][1]
    _, axes = plt.subplots(1, 2, figsize=(8.0, 2.4))
    scoreboards.class_accuracies(axes, *class_report(test_labels, guessed), names=TEXTURES)
    plt.show()
    wrong = np.random.default_rng(0).permutation(np.flatnonzero(guessed != test_labels))
    captions = [f"{TEXTURES[test_labels[i]]}\nas {TEXTURES[guessed[i]]}" for i in wrong]
    galleries.captioned(
        0.5 + 0.2 * test_tiles[wrong], captions, "Some test tiles that it gets wrong"
    )

# %% [markdown]
# ### Your analysis of part B
#
# Write about 250 words, from your own tables and pictures.
#
# 1. Which matters more, the description or the classifier? Compare the range down a column with the
#    range along a row. Where does the Gaussian kernel gain most over the linear one, and why there?
# 2. The grid helps on one task and hurts on the other. Explain both, and say why a linear SVM on
#    the pixels of textures is close to guessing.
# 3. Which of the best few rows can you really tell apart? Use the intervals. Why must the winner be
#    chosen by the middle columns, even if another row has the better test figure?
# 4. Look at the errors of both winners. Which would you have made too, and what would you try next?

# %% [markdown] question="analysis_features" points=4
# ### BEGIN SOLUTION
# The description matters more. On digits, the Gaussian column runs from about 60% (Gist 1×1) to 97%
# (Gist 7×7), while the Gist 7×7 row runs only from 92% to 97%. The Gaussian kernel gains most on
# raw pixels: about 5 points on digits and over 25 on textures, against a point or less for the
# winning descriptions. Good features have already done the non-linear work.
#
# A digit is its layout: without a grid a 6 is a 9, and Gist falls to 60%. A texture is the same
# everywhere, so position carries no information. A grid only multiplies the unknowns and averages
# fewer pixels in each, which costs a few points. For the same reason every pixel has the same mean
# in all three textures, so no linear function of the pixels separates them: about 40%, where
# guessing gives 33%.
#
# With 1,000 test digits an interval is about ±1 point, so Gist 7×7 and HOG overlap, while both are
# far from the 1×1 rows. On textures it is ±2.5 points, and Gist 1×1 and words 1×1 cannot be told
# apart. (Counting the images on which only one of two methods is right would be a sharper test.)
# Choosing by the test column would select for luck on those very images, and leave nothing to
# measure the choice with.
#
# The winner reaches about 98% on 4,000 digits. Several of its errors are ambiguous to a person too;
# others are rare styles, such as a crossed 7. More data, or shifted and slanted copies, should
# help. On textures, grass and gravel are confused most, and brick tiles with no mortar are mere
# grain once normalised. Larger tiles should help.
#
# The figures vary with the student's splits.
#
# **Rubric**
#
# - (0.5) Compares the range over descriptions with the range over classifiers, in numbers.
# - (0.5) Says that the Gaussian kernel gains most on raw pixels, and why.
# - (0.5) Explains that layout tells digits apart, and says nothing about a texture.
# - (0.5) Explains why no linear function of the pixels separates the textures.
# - (0.5) Uses the intervals to say which of the best rows can be told apart.
# - (0.5) Says why the test column must not choose the winner.
# - (0.5) Makes specific remarks on the errors in both galleries.
# - (0.5) Proposes a next step that follows from those errors.
# ### END SOLUTION
