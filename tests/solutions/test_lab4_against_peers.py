"""Lab 4's reference answers beside outside implementations, and its lessons' claims."""

import itertools

import numpy as np
import pytest
from scipy import ndimage, optimize, sparse
from sklearn.ensemble import RandomForestClassifier

from mvalib.workbook.checks.running import run_calls
from mvalib.workbook.checks.verdict import judge
from tests.default_source import CATALOGUE, written

lab = written("lab4").reference


@pytest.fixture(params=range(4))
def rng(request):
    return np.random.default_rng(request.param)


def test_elimination_equals_einsum(rng):
    scopes = [[0], [1], [2, 1, 0], [3, 1], [4, 2, 3]]
    tables = [rng.random([3] * len(scope)) for scope in scopes]
    factors = [lab.as_factor(*pair, 5) for pair in zip(tables, scopes, strict=True)]
    joint = np.einsum(*itertools.chain(*zip(tables, scopes, strict=True)), [0, 4])
    found = lab.posterior_by_elimination(factors, 0, {4: 2})
    assert found == pytest.approx(joint[:, 2] / joint[:, 2].sum())


def test_the_hidden_markov_answers_equal_hmmlearns(rng):
    model = pytest.importorskip("hmmlearn.hmm").CategoricalHMM(3, n_iter=1, init_params="")
    start, A, B = rng.dirichlet([2] * 3), rng.dirichlet([2] * 3, 3), rng.dirichlet([2] * 4, 3)
    model.startprob_, model.transmat_, model.emissionprob_ = start, A, B
    symbols = rng.integers(0, 4, 2000)
    chain = np.log(start), np.log(A), np.log(B[:, symbols].T)

    gamma, log_likelihood = lab.state_posteriors(*lab.forward_backward(*chain))
    assert log_likelihood == pytest.approx(model.score(symbols[:, None]))
    assert gamma == pytest.approx(model.predict_proba(symbols[:, None]))
    assert lab.viterbi_path(*chain)[1] == pytest.approx(model.decode(symbols[:, None])[0])
    ours = lab.baum_welch_step(start, A, B, symbols)
    model.fit(symbols[:, None])
    for mine, theirs in zip(
        ours, (model.startprob_, model.transmat_, model.emissionprob_), strict=True
    ):
        assert mine == pytest.approx(theirs)


def test_the_message_of_a_mask_is_scipys_distance_transform(rng):
    empty = rng.random((17, 23)) > 0.04
    message, _ = lab.spring_message(-1e6 * empty, np.zeros(2, int), 1.0)
    assert -message == pytest.approx(ndimage.distance_transform_edt(empty) ** 2)


def test_a_star_of_parts_equals_lab_3s(rng):
    U, anchors = rng.normal(size=(4, 9, 12)), rng.integers(-11, 12, (4, 2))
    score, places = written("lab3").reference.best_arrangement(U[0], U[1:], anchors[1:], 0.2)
    found = lab.place_tree(U, [-1, 0, 0, 0], anchors, 0.2)
    assert np.array_equal(found[0], places) and found[1] == pytest.approx(score)


def test_the_latent_gradient_is_the_numerical_one(rng):
    X_pos, Phi_neg = rng.normal(size=(6, 2, 3)), rng.normal(size=(5, 2, 4, 3))

    def bound(v):
        return lab.latent_bound(v[:-1].reshape(2, 3), v[-1], X_pos, Phi_neg, 0.7)

    v = rng.normal(size=7)
    numerical = optimize.approx_fprime(v, lambda v: bound(v)[0])
    assert np.append(*bound(v)[1:]) == pytest.approx(numerical, abs=1e-4)


def test_branch_and_bound_equals_exhaustive_search(rng):
    votes = rng.normal(size=(7, 9))
    edges = (itertools.combinations(range(side + 1), 2) for side in votes.shape)
    best = max(votes[a:b, c:d].sum() for (a, b), (c, d) in itertools.product(*edges))
    assert lab.best_first_box(lab.vote_tables(votes), lab.box_set_bound)[1] == pytest.approx(best)


def test_the_cut_reaches_the_optimum_of_scipys_linear_program(rng):
    U, edges = rng.integers(0, 50, (9, 11, 2)), lab.grid_edges(9, 11)
    D, slack = np.eye(99)[edges[:, 0]] - np.eye(99)[edges[:, 1]], -np.eye(len(edges))
    costs = np.append(U[..., 1] - U[..., 0], np.full(len(edges), 8))
    limits = sparse.csr_array(np.block([[D, slack], [-D, slack]]))
    optimum = optimize.linprog(costs, limits, np.zeros(2 * len(edges)), bounds=(0, 1)).fun
    assert lab.potts_energy(U, lab.graph_cut(U, 8), 8) == pytest.approx(optimum + U[..., 0].sum())


def test_the_forest_equals_scikit_learns(rng):
    X = rng.normal(size=(400, 5)).astype(np.float32)
    y = (X[:, 0] > 0) + 1 * (X[:, 1] * X[:, 2] > 0)
    forest = RandomForestClassifier(8, max_depth=12, random_state=0).fit(X[:300], y[:300])
    found = lab.forest_posteriors(X[300:], lab.grow_trees(X[:300], y[:300]))
    assert found == pytest.approx(forest.predict_proba(X[300:]))


def test_the_likelihood_never_falls_and_the_latent_objective_never_rises():
    assert (np.diff(lab.baum_welch_run()[0]) > 0).all()
    assert (np.diff(lab.train_latent()[2]) <= 0).all()


def test_the_structural_svm_halves_the_errors_of_single_letters():
    assert lab.train_reader()[0][-1] < 50 * np.mean(lab.read_alone != lab.words_y[200:])


@pytest.mark.parametrize("run", ["decomposition_run", "admm_run"])
def test_the_dual_and_the_primal_close_in_on_the_cut(run):
    history, optimum, *_ = getattr(lab, run)()
    assert optimum - 0.5 < history[:, 0].max() <= optimum + 1e-3
    assert optimum - 1e-3 <= history[:, 1].min() < optimum + 0.5


EVERY_PAIR = """
def lowest_parabolas(f, crossing):
    n = len(f)
    starts = [max([-np.inf] + [crossing(f, p, q) for p in range(q)]) for q in range(n)]
    return [max(q for q in range(n) if starts[q] <= x) for x in range(n)]
"""
EVERY_BOX = """
def best_first_box(tables, bound):
    boxes = np.ndindex(tables.shape[1:] * 2)
    box = max((b for b in boxes if b[0] < b[2] and b[1] < b[3]), key=lambda b: bound(tables, b, b))
    return box, bound(tables, box, box)
"""


@pytest.mark.parametrize(
    ("key", "answer", "when"),
    [
        ("lower_envelope", EVERY_PAIR, "300 parabolas"),
        ("best_first_box", EVERY_BOX, "28,560 boxes"),
    ],
)
def test_brute_force_is_refused_by_its_count_of_work(key, answer, when):
    suite, namespace = CATALOGUE.public_suite(key), written("lab4").exercise(key).namespace(answer)
    verdict = judge(suite, run_calls(namespace, suite.calls))
    assert when in verdict.when and "more than" in verdict.finding
