"""`check` as the test cells call it under a bare nbgrader configuration.

It gives the grader's scores, but inside the student's own kernel, so it isolates nothing.
"""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from autograder.course.folder import Course
from autograder.grading.exam import Paper, paper
from autograder.grading.examining import after_public
from autograder.grading.records import Finding
from mvalib import catalogue, mylabs
from mvalib.checking.running import run_calls
from mvalib.errors import CheckFailed
from mvalib.selfcheck import notebook_namespace, public_verdict
from solutions.assignment import tasks
from solutions.authoring.sections import reference

_failed: dict[str, list[str]] = {}


@contextmanager
def _replaced(namespace: dict[str, Any], values: Mapping[str, Any]) -> Iterator[None]:
    before = {name: namespace.pop(name) for name in values if name in namespace}
    namespace.update(values)
    try:
        yield
    finally:
        for name in values:
            del namespace[name]
        namespace.update(before)


def _attempt(prepared: Paper, namespace: dict[str, Any]) -> Finding:
    public = public_verdict(prepared.entry.key, namespace)
    return after_public(
        prepared, public, lambda suite, *_: run_calls(namespace, suite.calls, suite.barred)
    )


def check(key: str) -> float | None:
    """Raises for no points, and returns the points if they are partial: nbgrader reads both."""
    entry = catalogue.entry(key)
    namespace = notebook_namespace(also_outside=__name__)
    task = next(task for task in tasks(entry.assignment) if task.key == entry.key)
    prepared = paper(task, Course.find())
    labs = catalogue.labs_behind(entry.assignment)
    with _replaced(mylabs.stand_ins, ChainMap(*(vars(reference(lab)) for lab in labs))):
        finding = _attempt(prepared, namespace)
        _failed.pop(key, None)
        if finding.share < 1 and _failed:
            answers = vars(reference(entry.assignment))
            stand_ins = {name: answers[name] for names in _failed.values() for name in names}
            with _replaced(namespace, stand_ins):
                helped = _attempt(prepared, namespace)
            finding = helped if helped.share > finding.share else finding
    if not finding.verdict.passed:
        _failed[key] = entry.functions
        raise CheckFailed(finding.verdict.message(entry.label))
    print(finding.verdict.message(entry.label))
    return finding.share * entry.points if finding.share < 1 else None
