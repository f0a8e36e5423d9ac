"""`mva build`."""

from collections.abc import Iterator
from pathlib import Path

import click

from autograder.authoring.assignment import load
from autograder.authoring.build import Build, built_catalogue
from autograder.authoring.consistency import require_unique
from autograder.cli.options import chosen_source, source_option
from autograder.model.source import AssignmentSource, CourseSource
from mvalib.errors import UserError
from mvalib.workbook.catalogue import INDEX, AssignmentInfo
from mvalib.workbook.files import write_whole


def _stale_copies(source: CourseSource, built: AssignmentInfo) -> Iterator[Path]:
    if source.notebooks:
        copy = source.notebooks / built.file_name
        if not copy.exists() or copy.read_bytes() != built.notebook:
            yield copy


def _check(source: CourseSource, chosen: list[AssignmentSource]) -> list[AssignmentInfo]:
    """An assignment that was never built here has nothing out of date but its copy."""
    builds = [Build.of(load(assignment)) for assignment in chosen]
    require_unique(chosen, [build.info for build in builds])
    for assignment, build in zip(chosen, builds, strict=True):
        stale = list(_stale_copies(source, build.info))
        if assignment.root == source.root and (assignment.build_folder / INDEX).exists():
            stale += [path for path, _ in build.stale_files()]
        if stale:
            names = ", ".join(dict.fromkeys(path.name for path in stale))
            raise UserError(f"Out of date in {assignment.name}: {names}. Run `mva build`.")
    return [build.info for build in builds]


@click.command("build")
@click.argument("assignments", nargs=-1)
@source_option
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file is out of date.")
@click.option("--ignored-only", is_flag=True, help="Write only to the folder that git ignores.")
@click.option(
    "--solved",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write the solved notebooks into this folder.",
)
def command(
    assignments: tuple[str, ...],
    source: str | None,
    check: bool,
    ignored_only: bool,
    solved: Path | None,
) -> None:
    """Build the notebooks and the public checks of a source."""
    written = chosen_source(source)
    chosen = written.with_required(assignments or written.names)
    built = _check(written, chosen) if check else built_catalogue(chosen, click.echo).assignments
    names = [written.assignment(name).name for name in assignments] or written.names
    for assignment in (each for each in built if each.name in names):
        for copy in () if ignored_only else _stale_copies(written, assignment):
            write_whole(copy, assignment.notebook)
            click.echo(f"Wrote {copy}")
        if solved:
            from autograder.authoring import notebooks

            full = notebooks.source_notebook(load(written.assignment(assignment.name)), assignment)
            content = notebooks.notebook_bytes(notebooks.solved_notebook(full))
            write_whole(solved / assignment.file_name, content)
    click.echo(f"Up to date: {', '.join(names)}.")
