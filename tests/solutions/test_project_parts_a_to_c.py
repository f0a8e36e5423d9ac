"""The answers of parts A to C against libraries, and the lessons' claims on other seeds."""

from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.decomposition import PCA

from autograder.authoring import reference
from mvalib.datasets.photographs import load_photograph, read_photograph
from mvalib.errors import Unavailable
from mvalib.synthetic.sweeps import camera_sweep
from mvalib.vision.mosaic import corners
from tests.default_source import written


def lesson(*names):
    """What the solved notebook means by these names, and by those that they use."""
    return SimpleNamespace(**written("project").run(names))


@pytest.fixture(params=[1, 2, 3])
def rng(request):
    return np.random.default_rng(request.param)


def test_eigenfaces_are_principal_components(rng):
    ours, (X, new) = reference("project"), rng.random((2, 12, 30))
    mean, E = ours.eigenfaces(X, 4)
    theirs = PCA(4, svd_solver="full").fit(X)
    assert np.allclose(np.abs(E @ theirs.components_.T), np.eye(4))
    rebuilt = theirs.inverse_transform(theirs.transform(new))
    assert np.allclose(
        ours.face_space_distance(new, mean, E), np.linalg.norm(new - rebuilt, axis=1)
    )


def test_scores_and_kernel_agree_with_libraries(rng):
    ours, (y, predicted) = reference("project"), rng.integers(0, 4, (2, 50))
    theirs = metrics.confusion_matrix(y, predicted)
    assert np.array_equal(ours.confusion_matrix(y, predicted, 4), theirs)
    for right in (0, int(rng.integers(1, 40)), 40):
        interval = binomtest(right, 40).proportion_ci(method="wilson")
        assert np.allclose(ours.wilson_interval(right, 40), interval, atol=1e-5)
    H, Z = rng.poisson(1, (2, 5, 9)) / 9
    assert np.allclose(ours.chi_squared_kernel(H, Z, 2.0), metrics.pairwise.chi2_kernel(H, Z, 2.0))


def test_a_round_never_lowers_the_vocabularys_objective(rng):
    patches, start = rng.normal(size=(200, 5)), rng.normal(size=(8, 5))
    vocabularies = (reference("project").learn_vocabulary(patches, start, n) for n in range(1, 8))
    gains = np.diff([(patches @ words.T).max(axis=1).sum() for words in vocabularies])
    assert gains.min() > -1e-9 and gains.sum() > 0


def test_logistic_regression_in_the_span_is_the_same_fit(rng):
    X, y = rng.normal(1, 1, (12, 40)), np.resize([1, 1, -1], 12)
    w, b = lesson("logistic_in_span").logistic_in_span(X, y, 0.3)
    assert np.allclose([*w, b], np.append(*reference("lab1").logistic_newton(X, y, 0.3)), atol=1e-4)


def test_on_faces_a_penalty_helps_and_more_eigenfaces_do_not():
    a = lesson(
        "train_face_model", "face_split", "face_pixels", "face_space_distance", "normalise_patches"
    )
    X, y, errors, order = a.face_pixels, a.face_labels, [], []
    Z = a.normalise_patches(X)
    for seen, unseen in map(a.face_split, range(10, 18)):
        names = ("least squares", "ridge", "logistic")
        models = [a.train_face_model(name, X[seen], y[seen]) for name in names]
        errors.append([np.mean(np.sign(X[unseen] @ w + b) != y[unseen]) for w, b in models])
        spaces = [a.eigenfaces(Z[seen][y[seen] == 1], k) for k in (3, 29)]
        distances = [a.face_space_distance(Z[unseen], *space) for space in spaces]
        order.append([metrics.roc_auc_score(y[unseen], -d) for d in distances])
    plain, *penalised = np.mean(errors, axis=0)
    assert max(penalised) < plain - 0.02
    assert all(few > many for few, many in order)


def test_only_the_leak_finds_a_pattern_in_noise(rng):
    b, X = lesson("noise_errors", "most_telling_first"), rng.normal(size=(60, 3000))
    leaked, _ = b.most_telling_first(X, b.coin, X)
    assert b.noise_errors(lambda X, y, X_other: (X, X_other), leaked)[-1] < 0.1
    assert b.noise_errors(b.most_telling_first, X).mean() > 0.3


def test_the_chosen_method_reads_97_and_a_half_percent_of_the_test_digits():
    b = lesson("digit_set", "tournament", "winner")
    try:
        (X, y), study, (X_test, y_test) = map(b.digit_set, ("training", "study", "test"))
    except Unavailable as error:
        pytest.skip(str(error))
    trained, studied, tested = ({x.tobytes() for x in part} for part in (X, study[0], X_test))
    assert studied <= trained and not trained & tested
    name, setting = b.winner(b.tournament(*study, study[0][:1]))
    fixed, learned = b.DESCRIPTIONS[name]
    F, F_test = learned(fixed(X), y, fixed(X_test))
    assert np.mean(b.any_classifier(F, y, F_test, setting) == y_test) >= 0.975


def test_no_training_tile_touches_a_test_tile():
    b = lesson("texture_set")
    assert b.texture_set("training")[2][:, 0].max() + 28 <= b.texture_set("test")[2][:, 0].min()


def test_the_ratio_test_trades_matches_for_precision():
    c = lesson("stereo_matches", "score_matches", "precision_of", "true_disparity")
    loose, usual, strict = (
        c.score_matches(*c.stereo_matches(ratio), c.true_disparity, 2.0) for ratio in (1, 0.8, 0.6)
    )
    assert c.precision_of(loose) < 0.5 < 0.85 < c.precision_of(usual) < c.precision_of(strict)
    assert np.sum(usual == 1) > 0.85 * np.sum(loose == 1)


def test_a_sweep_is_aligned_within_a_few_pixels(rng):
    views, truths = camera_sweep(load_photograph("cat"), rng)
    for view, H, truth in zip(views, lesson("align").align(views), truths, strict=True):
        assert np.abs(corners(view.shape, H) - corners(view.shape, truth)).max() < 4


def test_colour_files_are_stitched_back_into_their_photograph(tmp_path):
    whole = load_photograph("astronaut", colour=True)[:300]
    for name, part in (("left.png", whole[:, :330]), ("right.png", whole[:, 170:])):
        Image.fromarray(np.uint8(np.rint(255 * part))).save(tmp_path / name)
    views = [read_photograph(tmp_path / name, colour=True) for name in ("left.png", "right.png")]
    found = lesson("stitch").stitch(views)
    assert np.abs(np.subtract(found.shape, whole.shape)).max() <= 2
    windows = (found[i : i + 298, j : j + 510] for i in range(3) for j in range(3))
    inside = whole[1:-1, 1:-1]
    assert min(np.abs(w - inside).mean() for w in windows if w.shape == inside.shape) < 0.01
