"""All that grading an assignment needs, prepared once. It can be sent to another machine."""

import hashlib
import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from autograder.authoring.assignment import Assignment, ExerciseSource, load
from autograder.authoring.digests import LIBRARY, digest_of
from autograder.authoring.exercise import Steps
from autograder.authoring.hidden_cases import hidden_suite, secret_generator
from autograder.authoring.sections import without_markers
from autograder.authoring.source_modules import blaming
from autograder.grading.criteria import criteria_digest
from autograder.grading.working_folder import SUPPLEMENTARY
from autograder.model.course import Course
from autograder.model.ordinary import OrdinaryAssignment
from autograder.model.source import library_files, read_source, source_name, source_root
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo, Catalogue, ExerciseInfo
from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.cases import Outcome, Suite
from mvalib.workbook.checks.verdict import Verdict, judge
from mvalib.workbook.execution.worker import StandIn
from mvalib.workbook.notebook.imports import imports_in
from mvalib.workbook.notebook.repair import compiles
from mvalib.workbook.notebook.statements import split

_ALWAYS_LOADED = ("scipy.linalg", "scipy.special")
_HERE = Path(__file__).parent
# The machinery that takes part in deciding a score.
_JUDGES = (
    *(LIBRARY / "workbook" / name for name in ("checks", "execution", "notebook")),
    _HERE,
    _HERE.parent / "sandbox",
)


@dataclass(frozen=True)
class ContestTests:
    """The last stage of a challenge: the `held_out` case, and the `steps` from score to points.

    `name` is that of the score, such as AP. `source` names the source whose code measures it.
    """

    name: str
    held_out: Suite
    steps: Steps
    seconds: float
    source: str

    def measure(self, exercise: ExerciseInfo, result: Any) -> float:
        """The score of what an answer returned for the held-out case."""
        source = read_source(source_root(self.source, Path())).assignment(exercise.assignment)
        contest, (case,) = load(source).exercise(exercise.key).check.contest, self.held_out.cases
        assert contest is not None
        return float(contest.measure(result, *case.inputs.values(), **case.truth))


@dataclass(frozen=True)
class ExerciseTests:
    """The tests of one exercise: its public cases, its hidden cases and, if any, its contest.

    `reference` stands in for a wrong answer to it, when a later exercise calls that. With
    `by_function`, each function that passes earns its share of the points.
    """

    info: ExerciseInfo
    public: Suite
    hidden: Suite
    reference: StandIn
    contest: ContestTests | None = None
    by_function: bool = False

    @property
    def functions(self) -> list[str]:
        """The functions that its cases call."""
        return list(dict.fromkeys(case.function for case in self.public.cases))

    @cached_property
    def verdict_on_a_pass(self) -> Verdict:
        """The verdict that every right answer gets."""
        return judge(self.public, [Outcome(case.expected) for case in self.public.cases])


@dataclass(frozen=True)
class GradingPlan:
    """Everything that grading one assignment of one course needs.

    `digest` changes when anything does that decides a score. `labs` stand in for the functions that
    the student's notebook imports from earlier assignments. `rubrics` hold the model answers by
    question. Students' code may read the files of `bundle` and `library`, as a handout has them,
    and nothing in the `private` folders. `preload` names the modules to import ahead of it.
    `versions` are the blank notebooks that the course has released.
    An ordinary assignment carries its own tests, and its `bundle` holds its supplementary files.
    """

    assignment: AssignmentInfo
    catalogue: Catalogue
    digest: str
    exercises: list[ExerciseTests]
    labs: list[StandIn]
    rubrics: dict[str, str]
    bundle: dict[str, bytes] = field(repr=False)
    library: dict[str, bytes] = field(repr=False)
    private: list[Path]
    preload: list[str]
    versions: tuple[bytes, ...] = field(default=(), repr=False)


def _stand_in(exercise: ExerciseSource, from_labs: bool = False) -> StandIn:
    names = exercise.check.functions
    return StandIn(names, exercise.assignment.program.steps(names), from_labs)


def _contest_tests(exercise: ExerciseSource, course: Course) -> ContestTests | None:
    if (contest := exercise.check.contest) is None:
        return None
    rng = secret_generator(course.secret, f"{exercise.key} contest")
    root, settings = exercise.assignment.source.root, course.settings.challenge
    with blaming(exercise.checks_file, root):
        case = replace(contest.draw(rng, settings), function=contest.function)
        steps = contest.steps(settings)
    held_out = Suite([case], list(exercise.check.barred))
    return ContestTests(contest.name, held_out, steps, contest.seconds, source_name(root))


def _tests(written: Assignment, assignment: AssignmentInfo, course: Course) -> list[ExerciseTests]:
    exercises = ((info, written.exercise(info.key)) for info in assignment.exercises)
    return [
        ExerciseTests(
            info,
            assignment.public_suite(info.key),
            hidden_suite(exercise, course.secret),
            _stand_in(exercise),
            _contest_tests(exercise, course),
            course.settings.partial_credit and exercise.check.contest is None,
        )
        for info, exercise in exercises
    ]


@cache
def machinery_digest() -> str:
    """A digest of the code that runs and judges answers."""
    files = (path for folder in _JUDGES for path in sorted(folder.rglob("*.py")))
    return digest_of(path.read_text(encoding="utf-8") for path in files)


def _deciding(
    course: Course, assignment: AssignmentInfo, exercises: list[ExerciseTests]
) -> Iterator[str]:
    """All that decides a score: checks, references, points, secret, held-out data and machinery."""
    yield course.secret
    yield criteria_digest(course, assignment)
    for contest in filter(None, (tests.contest for tests in exercises)):
        (case,) = contest.held_out.cases
        yield hashlib.sha256(serialization.encode([case.inputs, case.truth])).hexdigest()
        yield json.dumps(contest.steps)
    yield machinery_digest()


def _imported_libraries(sources: Iterable[str]) -> list[str]:
    """What the reference answers import, and so what most students' answers will."""
    names: set[str] = set()
    for module, members in imports_in(set(sources)):
        names |= {module} | {f"{module}.{member}" for member in members} & sys.modules.keys()
    return sorted(names)


def _require_python(assignment: OrdinaryAssignment) -> None:
    for template in assignment.templates:
        kernel, info = (
            template.node.metadata.get(key, {}) for key in ("kernelspec", "language_info")
        )
        name = kernel.get("name", "python")
        language = kernel.get("language") or (
            "python" if "python" in name else info.get("name", name)
        )
        if language.lower() != "python":
            raise UserError(
                f"source/{assignment.name}/{template.file_name} needs the kernel {name} "
                f"({language}), and only Python can be isolated: grade it in plain nbgrader."
            )


def _ordinary_plan(course: Course, assignment: OrdinaryAssignment) -> GradingPlan:
    _require_python(assignment)
    files = {
        f"{SUPPLEMENTARY}/{path.relative_to(assignment.folder).as_posix()}": path.read_bytes()
        for path in assignment.supplementary
    }
    cells = [cell for template in assignment.templates for cell in template.cells]
    code = (split(c.solution)[0] for c in cells if c.kind == "code" and compiles(c.solution))
    return GradingPlan(
        assignment,
        Catalogue(()),
        digest_of([criteria_digest(course, assignment), machinery_digest()]),
        exercises=[],
        labs=[],
        rubrics={},
        bundle=files,
        library={},
        private=[course.root, *sorted(course.source.roots)],
        preload=_imported_libraries(code),
    )


def prepare(course: Course, catalogue: Catalogue, name: str) -> GradingPlan:
    """Draw the hidden cases of one of the catalogue's assignments, and gather the rest."""
    if isinstance(assignment := catalogue.assignment(name), OrdinaryAssignment):
        return _ordinary_plan(course, assignment)
    sources = course.source.with_required([name])
    written = load(course.source.assignment(name))
    exercises = _tests(written, assignment, course)
    answers = (step.source for tests in exercises for step in tests.reference.steps)
    labs = [_stand_in(e, from_labs=True) for each in written.required for e in each.exercises]
    return GradingPlan(
        assignment,
        catalogue,
        digest_of(_deciding(course, assignment, exercises)),
        exercises,
        labs,
        rubrics={c.id: without_markers(c.source) for c in written.cells if c.question},
        bundle=dict(catalogue.with_required([name]).files()),
        library=library_files(sources),
        private=[course.root, *sorted(course.source.roots)],
        preload=[*_ALWAYS_LOADED, *_imported_libraries(answers)],
        versions=course.released_versions(name),
    )
