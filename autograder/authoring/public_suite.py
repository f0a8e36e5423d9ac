"""Make the public check of an exercise, and refuse one that would fail a correct answer."""

import zlib
from contextlib import suppress
from dataclasses import replace

import numpy as np

from autograder.authoring.assignment import ExerciseSource
from autograder.authoring.barred_names import require_watchable
from autograder.authoring.compression import compressed
from autograder.authoring.exercise import Mistake
from autograder.authoring.hint_evidence import example_case, example_sources, pair_signatures
from autograder.authoring.shipping import ship
from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.cases import Call, Case, MistakeSignature, Outcome, Suite
from mvalib.workbook.checks.running import error_code, run_call, run_calls
from mvalib.workbook.checks.timeout import TooSlow, time_limit
from mvalib.workbook.checks.verdict import problem

_LARGEST_SPARES = 30_000


def _seeded(text: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(text.encode()))


def _require_reference_passes(exercise: ExerciseSource, suite: Suite) -> None:
    """Run the reference a second time, as a student's answer is run."""
    again = exercise.outcomes("the reference", exercise.namespace(), suite.calls, barred=True)
    for case, outcome in zip(suite.cases, again, strict=True):
        if found := problem(case, Outcome(case.expected)):
            raise exercise.error(f"the reference fails when {case.when}: {found}. Mend the rule")
        if outcome.barred:
            raise exercise.error(
                f"the reference calls {outcome.barred}, which is barred. Bar less, or avoid it"
            )
        if problem(case, outcome):
            raise exercise.error(
                f"when {case.when}, the reference gives another result on a second run. Pass it a "
                "Generator to draw from, or use a Holds rule that accepts every right result"
            )


def _examples(exercise: ExerciseSource, suite: Suite) -> list[Case]:
    """The docstrings' examples that every correct answer passes."""
    solved, sources = exercise.namespace(), example_sources(exercise.answer)
    correct = [solved, *map(exercise.namespace, exercise.check.alternatives)]
    first = {case.function: case for case in reversed(suite.cases)}
    found = (
        example_case(sources.get(name, ""), solved, first[name])
        for name in exercise.check.functions
        if name in first
    )
    return [
        case
        for case in found
        if case and not any(problem(case, run_call(answer, case.call)) for answer in correct)
    ]


def _spares(exercise: ExerciseSource, suite: Suite) -> list[Case]:
    """The cases of one more seed, if they are small."""
    if exercise.check.contest or len(serialization.encode(suite.cases)) > _LARGEST_SPARES:
        return []
    return exercise.suite(_seeded(f"{exercise.key} spares")).cases


def _signature(
    exercise: ExerciseSource, mistake: Mistake, suite: Suite, calls: list[Call]
) -> MistakeSignature:
    """What a mistake gives for the `calls` that it fails: the suite's cases, then its examples."""
    wrong, count = exercise.namespace(exercise.wrong_answer(mistake)), len(suite.cases)
    name, cases = f"the mistake {mistake.diagnosis!r}", suite.with_examples().cases
    outcomes = exercise.outcomes(name, wrong, calls[:count])
    with suppress(TooSlow), time_limit(0.3):  # a mistake need not end on an example
        outcomes += run_calls(wrong, calls[count:])
    failed = {
        # The detail of an error quotes the answer.
        index: replace(outcome, detail=outcome.error and error_code(outcome.detail), printed="")
        for index, outcome in enumerate(outcomes)
        if problem(cases[index], outcome)
    }
    if not any(index < count for index in failed):
        raise exercise.error(f"no case catches {name}. Add one")
    return MistakeSignature(mistake.diagnosis, failed, ship(mistake.spot) if mistake.spot else None)


def public_suite(exercise: ExerciseSource) -> Suite:
    """The cases that students get, with the signature of each known mistake."""
    require_watchable(exercise)  # not earlier, since it imports the barred libraries
    check, suite = exercise.check, exercise.suite(_seeded(exercise.key))
    # Cases that are too large are refused before every mistake has run on them.
    compressed(
        serialization.encode(suite.cases), f"{exercise.checks_file}: the cases of {check.key}"
    )
    _require_reference_passes(exercise, suite)
    suite = replace(suite, examples=_examples(exercise, suite), spares=_spares(exercise, suite))
    # As students get them: an error's message tells a numpy float from Python's.
    calls = serialization.decode(serialization.encode(suite.with_examples().calls), trusted=True)
    signatures = [_signature(exercise, mistake, suite, calls) for mistake in check.mistakes]
    suite = replace(suite, signatures=signatures, hints=check.hint_steps)
    pairs = pair_signatures(suite, exercise.answer, check.mistakes, exercise.namespace)
    return replace(suite, pairs=list(pairs), contest=check.contest.name if check.contest else "")
