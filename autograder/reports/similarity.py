"""Find pairs of students who share uncommon code, or mistakes, more often than chance explains.

Two short correct answers are often the same, so one exercise says nothing. Pieces of answers are
compared only if few students have them, which keeps the work in proportion to the class's size.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np

from autograder.reports.fingerprints import RUN, fingerprints

Answers = Mapping[str, Mapping[str, str]]
Matches = dict[tuple[str, str], list[str]]
LEAST_EXERCISES = 3
# How many pairs in a class chance may list, were exercises independent. Habits make it more.
BY_CHANCE = 0.001
# One changed node makes RUN fingerprints, and two students often make the same small slip.
_LEAST_SHARED = 2 * RUN
_LEAST_OVERLAP = 0.6


@dataclass(frozen=True)
class Pair:
    """Two students, and the exercises in which their code is alike."""

    first: str
    second: str
    exercises: list[str]


def most_holders(size: int) -> int:
    """The most students in a class of this size who can share code that is still uncommon."""
    return min(20, max(4, size // 10))


def _alike(codes: Mapping[str, str], given: set[int], size: int) -> set[tuple[str, str]]:
    """The pairs whose uncommon code, in one exercise, is mostly the same."""
    holders: dict[int, list[str]] = defaultdict(list)
    for student in sorted(codes):
        for mark in fingerprints(codes[student]) - given:
            holders[mark].append(student)
    groups = Counter(tuple(group) for group in holders.values() if len(group) <= most_holders(size))
    own: Counter[str] = Counter()
    shared: Counter[tuple[str, str]] = Counter()
    for group, count in groups.items():
        own.update(dict.fromkeys(group, count))
        shared.update(dict.fromkeys(itertools.combinations(group, 2), count))
    return {
        (a, b)
        for (a, b), count in shared.items()
        if count >= max(_LEAST_SHARED, _LEAST_OVERLAP * min(own[a], own[b]))
    }


def _by_uncommon_code(answers: Answers, given: set[int], size: int) -> Matches:
    pairs = size * (size - 1) // 2
    matches: Matches = defaultdict(list)
    rates = []
    for exercise, codes in answers.items():
        alike = _alike(codes, given, size)
        for pair in alike:
            matches[pair].append(exercise)
        rates.append(len(alike) / max(pairs, 1))
    chance = _chance_of_counts(rates)
    return {
        pair: exercises
        for pair, exercises in matches.items()
        if len(exercises) >= LEAST_EXERCISES and pairs * chance[len(exercises) :].sum() < BY_CHANCE
    }


def _chance_of_counts(rates: Iterable[float]) -> np.ndarray:
    """The chance that 0, 1, 2, ... of these independent events happen."""
    return reduce(np.convolve, ([1 - rate, rate] for rate in rates), np.ones(1))


def _by_same_mistakes(
    answers: Answers, given: set[int], size: int, wrong: Mapping[str, Collection[str]]
) -> Matches:
    """The pairs who share several wrong answers, and agree more often than chance explains.

    Weak students fail the same exercises, so that is no evidence. What counts is how often two who
    are both wrong, or both right, are so in the same way.
    """
    forms: dict[str, dict[str, tuple[bool, int, float]]] = defaultdict(dict)
    shared: Counter[tuple[str, str]] = Counter()
    for exercise, codes in answers.items():
        holders: dict[tuple[bool, int], list[str]] = defaultdict(list)
        for student in sorted(codes):
            if own := fingerprints(codes[student]) - given:
                holders[student in wrong.get(exercise, ()), hash(own)].append(student)
        peers = Counter(is_wrong for (is_wrong, _), group in holders.items() for _ in group)
        for (is_wrong, form), group in holders.items():
            # The chance that a peer has this form too. It is a half where the pair has no peers.
            rate = max(1, len(group) - 1) / max(2, peers[is_wrong])
            for student in group:
                forms[student][exercise] = is_wrong, form, rate
            shared.update(itertools.combinations(group, 2) if is_wrong else ())
    matches, limit = {}, BY_CHANCE / max(1, size * (size - 1) // 2)
    for (a, b), count in shared.items():
        if count < LEAST_EXERCISES:
            continue
        both = [key for key, form in forms[a].items() if forms[b].get(key, (None,))[0] == form[0]]
        same = [key for key in both if forms[a][key] == forms[b][key]]
        # The product is a quick lower bound on the chance.
        if math.prod(forms[a][key][2] for key in same) < limit and all(
            _chance_of_counts(forms[who][key][2] for key in both)[len(same) :].sum() < limit
            for who in (a, b)
        ):
            matches[a, b] = sorted(same, key=lambda key: not forms[a][key][0])
    return matches


def similar_pairs(
    answers: Answers, given: Iterable[str], wrong: Mapping[str, Collection[str]] = {}
) -> list[Pair]:
    """The pairs whose code is unusually alike, the most alike first.

    `answers` hold code by exercise and student, and `wrong` names by exercise those who failed it.
    `given` is the code that students were given.
    """
    size = len({student for codes in answers.values() for student in codes})
    ours = set().union(*map(fingerprints, given))
    uncommon = _by_uncommon_code(answers, ours, size)
    mistaken = _by_same_mistakes(answers, ours, size, wrong)
    found = [
        Pair(*pair, list(dict.fromkeys([*uncommon.get(pair, ()), *mistaken.get(pair, ())])))
        for pair in uncommon.keys() | mistaken.keys()
    ]
    return sorted(found, key=lambda pair: (-len(pair.exercises), pair.first, pair.second))
