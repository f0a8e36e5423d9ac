"""`mva grade`."""

import importlib.util
from contextlib import closing

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from autograder.course.folder import Course
from autograder.grading.exam import Exam, prepare
from autograder.grading.launching import Options
from autograder.grading.pool import LocalPool, Pool, cores
from mvalib import catalogue
from mvalib.errors import UserError


def _cluster(exam: Exam, options: Options, address: str) -> Pool:
    if importlib.util.find_spec("distributed") is None:
        raise UserError("--scheduler needs Dask: in the repository, run pip install '.[cluster]'.")
    from autograder.grading.cluster import ClusterPool

    return ClusterPool(exam, options, address)


def _project_data(course: Course) -> dict[str, bytes]:
    from autograder.handout.contents import student_data

    return dict(student_data(True, course.challenge))


@click.command("grade")
@click.argument("assignment")
@click.option("--student", "students", multiple=True, metavar="ID", help="Grade only this student.")
@click.option("--force", is_flag=True, help="Grade again what has not changed.")
@click.option(
    "--execute", is_flag=True, help="Also rerun whole notebooks, to redraw their figures."
)
@click.option("--jobs", type=click.IntRange(1), help="How many at once. By default, one per core.")
@click.option("--no-isolation", is_flag=True, help="Let students' code run with all your rights.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on the workers of this Dask scheduler.")
def command(
    assignment: str,
    students: tuple[str, ...],
    force: bool,
    execute: bool,
    jobs: int | None,
    no_isolation: bool,
    scheduler: str | None,
) -> None:
    """Grade what is new or changed, and write the gradebook and the feedback."""
    course = Course.find()
    assignment = catalogue.require_assignment(assignment)
    everyone = course.submitters(assignment)
    if unknown := set(students) - set(everyone):
        raise UserError(f"There is no submitted/{min(unknown)}/{assignment}/: check the id.")
    chosen = sorted(set(students)) or everyone
    if not chosen:
        click.echo(f"Nothing is in submitted/<student>/{assignment}/ yet: see `mva collect`.")
        return
    exam = prepare(course, assignment)
    data = _project_data(course) if execute and assignment == "project" else {}
    options = Options(execute, not no_isolation, data)
    workers = min(jobs or cores(), len(chosen))
    pool = _cluster(exam, options, scheduler) if scheduler else LocalPool(exam, options, workers)
    with closing(pool):
        # These load nbgrader, which the workers need not carry and need not wait for.
        from autograder.grading.run import grade_class
        from autograder.grading.summary import Summary

        console = Console(stderr=True)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        ) as bar:
            task = bar.add_task(f"Grading {assignment}", total=len(chosen))
            summary = Summary(assignment)
            for standing, graded_now in grade_class(course, exam, pool, chosen, force or execute):
                summary.add(standing, graded_now)
                bar.advance(task)
    click.echo("\n".join(summary.lines()))
