"""Find answers that hold the code of the library which students were given."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from autograder.reports.fingerprints import RUN, fingerprints

# About five lines. Less than that, two people write alike by chance.
_LEAST_SHARED = 10 * RUN


@dataclass(frozen=True)
class LibraryCopy:
    """The students whose answer to an exercise holds much of a file of the library."""

    exercise: str
    file: str
    students: list[str]


def library_copies(
    answers: Mapping[str, Mapping[str, str]], library: Mapping[str, str], expected: Iterable[str]
) -> list[LibraryCopy]:
    """The answers that share a long stretch with one of the `library`'s files.

    `answers` hold code by exercise and student. `expected` is code that an honest answer may hold:
    what the notebook gives, and the reference answers.
    """
    ours = set().union(*map(fingerprints, expected))
    files = {name: fingerprints(code) - ours for name, code in library.items()}
    anywhere = set().union(*files.values())

    def origin(code: str) -> str:
        if len(theirs := fingerprints(code) & anywhere) < _LEAST_SHARED:
            return ""
        shared, name = max((len(theirs & hashes), name) for name, hashes in files.items())
        return name if shared >= _LEAST_SHARED else ""

    found: dict[tuple[str, str], list[str]] = defaultdict(list)
    for exercise, codes in answers.items():
        for student, code in codes.items():
            if file := origin(code):
                found[exercise, file].append(student)
    return [LibraryCopy(*where, students) for where, students in found.items()]
