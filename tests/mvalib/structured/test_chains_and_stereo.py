import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_limits

from mvalib.datasets.stereo import load_stereo_pair
from mvalib.errors import UserError
from mvalib.structured import census_costs, fill_occlusions, max_sum, min_marginals, viterbi

quick = settings(max_examples=40, deadline=None, derandomize=True)
seeds, sizes = st.integers(0, 2**32), st.integers(1, 4)


def every_path(scores, transitions):
    paths = np.array(list(itertools.product(range(len(transitions)), repeat=len(scores))))
    moves = transitions[paths[:, :-1], paths[:, 1:]].sum(axis=1)
    return paths, scores[np.arange(len(scores)), paths].sum(axis=1) + moves


@quick
@given(seeds, sizes, sizes)
def test_viterbi_equals_enumeration_on_chains_of_unequal_length(seed, steps, states):
    rng = np.random.default_rng(seed)
    scores, transitions = rng.normal(size=(3, steps, states)), rng.normal(size=(states, states))
    transitions[1:, 0] = -np.inf
    lengths = rng.integers(1, steps + 1, 3)
    for path, total, own, length in zip(
        *viterbi(scores, transitions, lengths), scores, lengths, strict=True
    ):
        paths, totals = every_path(own[:length], transitions)
        assert total == pytest.approx(totals.max())
        assert path.tolist() == [*paths[totals.argmax()], *[-1] * (steps - length)]


@quick
@given(seeds, st.sets(st.integers(-5, 5), max_size=2), st.sampled_from([-1.0, -np.inf]))
def test_banded_transitions_equal_enumeration(seed, offsets, elsewhere):
    rng = np.random.default_rng(seed)
    on_band = np.isin(np.arange(8) - np.arange(8)[:, None], [0, *offsets])
    scores, transitions = (
        rng.normal(size=(2, 4, 8)),
        np.where(on_band, rng.random((8, 8)), elsewhere),
    )
    for path, total, own in zip(*viterbi(scores, transitions), scores, strict=True):
        paths, totals = every_path(own, transitions)
        assert total == pytest.approx(totals.max()) and np.array_equal(path, paths[totals.argmax()])


def test_a_batch_of_several_blocks_equals_its_chains_one_by_one():
    rng = np.random.default_rng(0)
    scores, transitions = rng.normal(size=(450, 4, 41)), rng.normal(size=(41, 41))
    before, buffer = scores.copy(), np.getbufsize()
    alone = [viterbi(chain[None], transitions)[0][0] for chain in scores]
    assert np.array_equal(viterbi(scores, transitions)[0], alone)
    assert np.array_equal(scores, before) and np.getbufsize() == buffer


def plain_viterbi(scores, transitions):
    best, pointers = scores[0], []
    for now in scores[1:]:
        sums = best[:, None] + transitions
        pointers.append(sums.argmax(axis=0))
        best = sums.max(axis=0) + now
    path = [best.argmax()]
    for pointer in reversed(pointers):
        path.append(pointer[path[-1]])
    return path[::-1], best.max()


@pytest.mark.parametrize(
    "shape", [(1, 128, 1), (3, 401, 4), (1, 700, 16), (410, 4, 3), (3, 9, 40), (70, 3, 90)]
)
@pytest.mark.parametrize("banded", [False, True])
def test_every_shape_of_batch_breaks_ties_as_a_plain_loop_does(shape, banded, monkeypatch):
    monkeypatch.setattr(max_sum, "STRETCH", 200)
    rng, (chains, steps, states) = np.random.default_rng(0), shape
    scores = rng.choice([0, 1, 2, -np.inf], shape)
    transitions = np.eye(states) if banded else rng.choice([0, 1, 2, -np.inf], (states, states))
    scores[..., 0] = transitions[0, 0] = 0
    lengths = [steps, *rng.integers(1, steps + 1, chains - 1)]
    with threadpool_limits(2):
        paths, totals = viterbi(scores, transitions, lengths)
    for path, total, own, length in zip(paths, totals, scores, lengths, strict=True):
        assert (path[:length].tolist(), total) == plain_viterbi(own[:length], transitions)
        assert (path[length:] == -1).all()


def test_no_chains_give_no_paths():
    assert viterbi(np.zeros((0, 3, 2)), np.eye(2))[0].shape == (0, 3)
    assert min_marginals(np.zeros((0, 3, 2)), 1, 2).shape == (0, 3, 2)


@quick
@given(seeds, sizes, sizes, st.integers(0, 3), st.integers(0, 5))
def test_min_marginals_equal_enumeration(seed, steps, states, small, extra):
    costs = np.random.default_rng(seed).integers(0, 9, (2, steps, states), np.uint8)
    jump = abs(np.arange(states) - np.arange(states)[:, None])
    penalties = np.select([jump == 0, jump == 1], [0.0, small], small + extra)
    for found, own in zip(min_marginals(costs, small, small + extra), costs, strict=True):
        paths, totals = every_path(own, penalties)
        for t, state in np.ndindex(found.shape):
            assert found[t, state] == totals[paths[:, t] == state].min() - totals.min()


def test_the_census_finds_a_shift_whatever_the_brightness_and_the_dtype():
    left = np.random.default_rng(0).integers(0, 256, (12, 30), np.uint8)
    right = np.roll(left, -3, axis=1)
    costs = census_costs(left, right, 6)
    assert not costs[:, 5:-2, 3].any() and costs[:, 5:-2, 2].mean() > 8
    assert np.array_equal(costs, census_costs(left / 255, right.astype(np.uint16) * 200 + 7, 6))


def test_an_occlusion_takes_the_background():
    left, right = [[0, 0, 5, 1, 2, 2, 0]], [[0, 0, 2, 2, 9, 9, 0]]
    assert fill_occlusions(left, right).tolist() == [[0, 0, 0, 1, 2, 2, 0]]
    assert fill_occlusions([[5, 6]], [[0, 0]]).tolist() == [[5, 6]]


def test_the_motorcycle_is_within_two_pixels_on_nine_tenths():
    left, right, truth = load_stereo_pair()
    rows = min_marginals(census_costs(left, right, 64), 12, 48)
    found = min_marginals(rows.swapaxes(0, 1), 12, 48).argmin(axis=2).T
    assert np.mean(abs(found - truth)[np.isfinite(truth)] > 2) < 0.1


ZEROS, GREY = np.zeros((2, 3, 2)), np.zeros((4, 5))


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (viterbi, (ZEROS[0], np.eye(2)), r"scores\[None\]"),
        (viterbi, (ZEROS[:, :0], np.eye(2)), "a step and a state"),
        (viterbi, ([[[0, 1]], [[0, 1], [1, 0]]], np.eye(2)), "pad them"),
        (viterbi, (ZEROS.astype(str), np.eye(2)), "real numbers"),
        (viterbi, (ZEROS, np.eye(3)), "2×2"),
        (viterbi, (ZEROS + np.nan, np.eye(2)), "scores holds NaN"),
        (viterbi, (ZEROS, np.eye(2) + np.inf), "transitions holds NaN or"),
        (viterbi, (ZEROS, np.eye(2) - np.inf), "Every path of chain 0"),
        (viterbi, (ZEROS, np.eye(2), [1, 4]), "from 1 to 3"),
        (viterbi, (ZEROS, np.eye(2), [1.5, 2]), "whole numbers"),
        (min_marginals, (ZEROS, 3, 1), "small <= large"),
        (min_marginals, (ZEROS, "3", 4), "small must be a number"),
        (min_marginals, (ZEROS + np.inf, 1, 3), "NaN or infinity"),
        (census_costs, (ZEROS, ZEROS, 2), "colour to grey"),
        (census_costs, (GREY, GREY.T, 2), "one size"),
        (census_costs, (GREY, GREY + np.nan, 2), "finite"),
        (census_costs, (GREY, GREY, 0), "whole number"),
        (census_costs, (GREY, GREY, 10**9), "at most 5"),
        (fill_occlusions, (GREY, GREY - 1), "negative"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(UserError, match=message):
        function(*arguments)
