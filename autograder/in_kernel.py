"""`check` as the test cells call it under a bare nbgrader configuration.

It hands the cells that the kernel has run to the grader, without the grader's isolation.
Course folders and gradebooks hold this module's name.
"""

from functools import cache, partial
from pathlib import Path

from IPython import get_ipython

from autograder.authoring.course_content import course_catalogue
from autograder.grading.grade_exercise import grade_exercises
from autograder.grading.plan import GradingPlan, prepare
from autograder.model.course import Course
from mvalib.errors import CheckFailed
from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.execution.client import NotebookClient
from mvalib.workbook.execution.processes import child_process
from mvalib.workbook.notebook.reading import Cell
from mvalib.workbook.notebook.repair import repair_notebook
from mvalib.workbook.notebook.template import template_of


@cache
def _plan(assignment: str) -> GradingPlan:
    course = Course.find()
    return prepare(course, course_catalogue(course), assignment)


def check(key: str) -> float | None:
    """Grade one exercise. nbgrader reads an error as no points, and a number as partial points."""
    exercise = installed_catalogue().exercise(key)
    plan = _plan(exercise.assignment)
    cells = [Cell("code", source) for source in get_ipython().history_manager.input_hist_raw]
    notebook = repair_notebook(cells, template_of(plan.assignment))
    client = NotebookClient(partial(child_process, Path.cwd()), notebook)
    used = notebook.program.mentions(exercise.functions).union(exercise.functions)
    chosen = [tests for tests in plan.exercises if used.intersection(tests.info.functions)]
    result = next(r for r in grade_exercises(client, chosen, plan.labs) if r.key == exercise.key)
    if not result.share:
        raise CheckFailed(result.verdict.message(exercise.label))
    print(result.verdict.message(exercise.label))
    return result.share * exercise.points if result.share < 1 else None
