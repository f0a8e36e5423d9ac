"""`mva build`."""

from pathlib import Path

import click

from autograder.build.notebooks import solved_notebook
from autograder.build.refresh import notebook_bytes, refresh, require_built
from mvalib import catalogue
from solutions.authoring.sections import section_files


@click.command("build")
@click.argument("assignments", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file is out of date.")
@click.option(
    "--solved",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write the solved notebooks into this folder.",
)
def command(assignments: tuple[str, ...], check: bool, solved: Path | None) -> None:
    """Regenerate labs/ and the public checks from solutions/."""
    names = [catalogue.require_assignment(name) for name in assignments]
    names = names or [name for name in catalogue.ASSIGNMENTS if section_files(name)]
    root = catalogue.LABS.parent
    if check:
        for name in names:
            require_built(name)
    else:
        for path in (path for name in names for path in refresh(name)):
            click.echo(f"{'wrote' if path.exists() else 'removed'} {path.relative_to(root)}")
    if solved:
        solved.mkdir(parents=True, exist_ok=True)
        for name in names:
            (solved / f"{name}.ipynb").write_bytes(notebook_bytes(solved_notebook(name)))
    click.echo(f"Up to date: {', '.join(names)}.")
