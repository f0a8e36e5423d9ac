"""Find pairs of students who share uncommon code in more exercises than chance explains.

Two short correct answers are often the same, so one exercise says nothing. Only code that few
students have is compared, which also keeps the work in proportion to the size of the class.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from autograder.reports.fingerprints import RUN, fingerprints

LEAST_EXERCISES = 3
# How many pairs in a class chance may list, were exercises independent. Habits make it more.
BY_CHANCE = 0.001
# One changed node makes RUN fingerprints, and two students often make the same small slip.
_LEAST_SHARED = 2 * RUN
_LEAST_OVERLAP = 0.6


@dataclass(frozen=True)
class Pair:
    """Two students, and the exercises in which they share uncommon code."""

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


def similar_pairs(answers: Mapping[str, Mapping[str, str]], given: Iterable[str]) -> list[Pair]:
    """The pairs whose code is unusually alike, the most alike first.

    `answers` hold code by exercise and student. `given` is the code that students were given.
    """
    size = len({student for codes in answers.values() for student in codes})
    pairs = size * (size - 1) // 2
    ours = set().union(*map(fingerprints, given))
    matches: dict[tuple[str, str], list[str]] = defaultdict(list)
    # The chance that a pair drawn at random is alike in 0, 1, 2, ... exercises.
    chance = np.ones(1)
    for exercise, codes in answers.items():
        alike = _alike(codes, ours, size)
        for pair in alike:
            matches[pair].append(exercise)
        rate = len(alike) / max(pairs, 1)
        chance = np.convolve(chance, [1 - rate, rate])
    found = [
        Pair(*pair, exercises)
        for pair, exercises in matches.items()
        if len(exercises) >= LEAST_EXERCISES and pairs * chance[len(exercises) :].sum() < BY_CHANCE
    ]
    return sorted(found, key=lambda pair: (-len(pair.exercises), pair.first, pair.second))
