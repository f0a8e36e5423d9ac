"""`mva grade`."""

import importlib.util
import time
from contextlib import closing

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from autograder.authoring.source_modules import handout_data
from autograder.cli.options import current_assignment, students_option
from autograder.grading.launching import Launcher, Options
from autograder.grading.ordinary.trial_run import reference_submission, require_no_obstacle
from autograder.grading.plan import prepare
from autograder.grading.pool import LocalPool, Pool, cores, graded
from autograder.model.course import Course
from autograder.model.ordinary import OrdinaryAssignment
from mvalib.errors import UserError

_PROGRESS_SECONDS = 30


def _cluster(launcher: Launcher, address: str) -> Pool:
    if importlib.util.find_spec("distributed") is None:
        raise UserError("--scheduler needs Dask: in the repository, run pip install '.[cluster]'.")
    from autograder.grading.cluster import ClusterPool

    return ClusterPool(launcher, address)


def _data(course: Course, assignment: str) -> dict[str, bytes]:
    """The handout's data. If it cannot be had, the answers that load it need review."""
    if assignment not in course.source.names:
        return {}
    try:
        return handout_data(course.source.with_required([assignment]), course.settings.challenge)
    except UserError as error:
        click.echo(f"Warning: grading goes on without the handout's data. {error}", err=True)
        return {}


def _chosen(course: Course, assignment: str, names: tuple[str, ...]) -> list[str]:
    """The folders in `submitted/` that hold the work of these students or groups, or else all."""
    folders = course.submitters(assignment)
    if set(names) <= set(folders):  # the roster would load nbgrader before the workers start
        return sorted(set(names)) or folders
    from autograder.gradebook.connection import open_gradebook
    from autograder.gradebook.groups import holders_named
    from autograder.gradebook.students import Roster

    with open_gradebook(course) as gradebook:
        holders = holders_named(course, Roster(course, gradebook), assignment, names)
    return sorted(set(holders.values()))


@click.command("grade")
@click.argument("assignment")
@students_option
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
    course, catalogue, info = current_assignment(assignment)
    assignment = info.name
    chosen = _chosen(course, assignment, students)
    if not chosen:
        click.echo(f"Nothing is in submitted/<student>/{assignment}/ yet: see `mva collect`.")
        return
    plan = prepare(course, catalogue, assignment)
    launcher = Launcher(plan, Options(execute, not no_isolation, _data(course, assignment)))
    workers = min(jobs or cores(), len(chosen))
    pool = _cluster(launcher, scheduler) if scheduler else LocalPool(launcher, workers)
    with closing(pool):
        # These load nbgrader, which the workers need not carry and need not wait for.
        from autograder.course.grade_class import grade_class
        from autograder.reports.summary import Summary

        if isinstance(info, OrdinaryAssignment):
            for _, trial in graded(pool, [("", reference_submission(info))]):
                require_no_obstacle(info, trial.record)
        console = Console(stderr=True)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        ) as bar:
            task = bar.add_task(f"Grading {assignment}", total=len(chosen))
            summary, reported = Summary(info), time.monotonic()
            for state, graded_now in grade_class(course, plan, pool, chosen, force or execute):
                summary.add(state, graded_now)
                bar.advance(task)
                if bar.disable and time.monotonic() - reported > _PROGRESS_SECONDS:
                    reported, done = time.monotonic(), bar.tasks[0].completed
                    click.echo(f"Grading {assignment}: {done:g} of {len(chosen)}", err=True)
    click.echo("\n".join(summary.lines()))
