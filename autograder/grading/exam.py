"""All that grading an assignment needs, prepared once. It can be sent to another machine."""

import hashlib
import json
import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.build.frozen import frozen_files
from autograder.build.naming import check_id
from autograder.course.folder import Course
from autograder.hidden import hidden_suite, secret_generator
from mvalib import catalogue
from mvalib.catalogue import Entry
from mvalib.checking import wire
from mvalib.checking.cases import Suite
from mvalib.errors import UserError
from mvalib.sitting.guest import StandIn
from solutions.assignment import Task, tasks
from solutions.authoring import sections
from solutions.authoring.exercise import Contest, Steps

_ALWAYS_LOADED = ("scipy.linalg", "scipy.special")
_LIBRARY = re.compile(r"(scipy|sklearn|skimage|mvalib\.vision)\.[a-z]\w*|mvalib\.svm")


@dataclass(frozen=True)
class Paper:
    """One exercise. `arena` holds the one case of its `contest`, if any, and `steps` its scale."""

    entry: Entry
    public: Suite
    hidden: Suite
    reference: StandIn
    contest: Contest | None = None
    arena: Suite | None = None
    steps: Steps = field(default_factory=dict)


@dataclass(frozen=True)
class Exam:
    """`labs` stand in for the student's lab functions. `points` are by graded cell."""

    assignment: str
    course: Path
    digest: str
    papers: list[Paper]
    labs: list[StandIn]
    points: dict[str, float]
    rubrics: dict[str, str]
    preload: list[str]


def _reference(task: Task, from_labs: bool = False) -> StandIn:
    names = task.exercise.functions
    return StandIn(names, sections.program(task.assignment).steps(names), from_labs)


def paper(task: Task, course: Course) -> Paper:
    exercise = task.exercise
    suites = (catalogue.public_suite(task.key), hidden_suite(task, course.secret))
    prepared = Paper(task.entry, *suites, _reference(task))
    if exercise.contest is None:
        return prepared
    rng = secret_generator(course.secret, f"{task.key} contest")
    case = replace(exercise.contest.draw(rng, course.challenge), function=exercise.contest.function)
    arena, steps = Suite([case], list(exercise.barred)), exercise.contest.steps(course.challenge)
    return replace(prepared, contest=exercise.contest, arena=arena, steps=steps)


def _digest(papers: list[Paper], course: Course) -> str:
    """Changes when a check, a reference answer, the secret or the challenge's data does."""
    digest = hashlib.sha256(course.secret.encode())
    for prepared in papers:
        digest.update(json.dumps(vars(prepared.entry)).encode())
        digest.update(
            catalogue.suite_path(prepared.entry.assignment, prepared.entry.key).read_bytes()
        )
        if prepared.arena:
            digest.update(wire.encode(prepared.arena.cases[0].truth))
            digest.update(json.dumps([course.challenge, prepared.steps], default=str).encode())
    return digest.hexdigest()


def _libraries() -> list[str]:
    """What the reference answers have just imported, and so what most students' answers will."""
    return sorted({*_ALWAYS_LOADED, *filter(_LIBRARY.fullmatch, list(sys.modules))})


def prepare(course: Course, assignment: str) -> Exam:
    if stale := [file.path.name for file in frozen_files(assignment) if not file.is_current()]:
        raise UserError(f"solutions/ has changed since {stale[0]} was built: run `mva build`.")
    papers = [paper(task, course) for task in tasks(assignment)]
    earlier = catalogue.labs_behind(assignment)
    labs = [_reference(task, from_labs=True) for lab in earlier for task in tasks(lab)]
    questions = [cell for cell in sections.cells(assignment) if cell.question]
    points = {check_id(found.entry.key): found.entry.points for found in papers}
    points |= {cell.id: cell.points for cell in questions}
    rubrics = {cell.id: sections.without_markers(cell.source) for cell in questions}
    digest = _digest(papers, course) + json.dumps(points)
    digest = hashlib.sha256(digest.encode()).hexdigest()
    return Exam(assignment, course.root, digest, papers, labs, points, rubrics, _libraries())
