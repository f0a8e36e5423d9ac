"""The sheets of a class, and their key."""

import random
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

from autograder.authoring.assignment import load
from autograder.gradebook.students import Person
from autograder.grading.find_notebook import choose, handed_in
from autograder.grading.grade_submission import client_for
from autograder.grading.launching import Launcher
from autograder.grading.pool import cores
from autograder.marking.viva.examples import examples_of
from autograder.marking.viva.questions import QUESTIONS, AskedFunction, Question, QuestionWriter
from autograder.marking.viva.running import ExampleRunner
from autograder.model.course import Course
from autograder.model.submission import gather
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo
from mvalib.workbook.notebook.template import template_of

# Half of the work is in this process, so more threads than this only wait for one another.
_MOST_THREADS = 3


@dataclass(frozen=True)
class Sheet:
    """One student's questions. `note` says why there are fewer than usual."""

    student: str
    name: str
    questions: list[Question]
    note: str = ""


def asked_functions(course: Course, info: AssignmentInfo) -> list[AskedFunction]:
    """The functions of an assignment that have a call small enough for paper."""
    written = load(course.source.assignment(info.name))
    exercises = ((each, written.exercise(each.key)) for each in info.exercises)
    functions = [
        AskedFunction(each.label, function, examples)
        for each, exercise in exercises
        if not exercise.check.contest
        for function, examples in examples_of(exercise, info.public_suite(each.key).cases).items()
    ]
    if not functions:
        raise UserError(
            f"No function of {info.name} has a call small enough for paper: "
            "end their docstrings with a `>>>` example."
        )
    return functions


def make_sheets(
    course: Course,
    launcher: Launcher,
    functions: Sequence[AskedFunction],
    students: Mapping[str, str],
    people: Mapping[str, Person],
) -> Iterator[Sheet]:
    """A sheet for each of `students`, from the work of their holder. It is the same each time."""
    plan = launcher.plan

    def sheet(student: str) -> Sheet:
        name = people.get(student, Person()).name
        submission = gather(course, students[student], plan.assignment.name)
        try:
            choice = choose(submission, template_of(plan.assignment), plan.catalogue, plan.versions)
        except UserError as error:
            return Sheet(student, name, [], str(error))
        client = client_for(launcher, choice.chosen, handed_in(submission)[0])
        rng = random.Random(f"{course.secret} viva {plan.assignment.name} {student}")
        with closing(ExampleRunner(client, plan.labs)) as runner:
            questions = QuestionWriter(runner, functions).questions(rng)
        is_short = len(questions) < min(QUESTIONS, len(functions))
        note = "Too few of their functions are written, short, and able to run."
        return Sheet(student, name, questions, note * is_short)

    with ThreadPoolExecutor(min(cores(), _MOST_THREADS)) as threads:
        yield from threads.map(sheet, students)
