"""`mva new`."""

import shlex
from pathlib import Path

import click

from autograder.authoring.new_source import create_source


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Make a course source of your own, with a small worked assignment."""
    create_source(folder)
    source = shlex.quote(str(folder))
    click.echo(f"Made the source {folder.resolve()}. It holds answers: keep it from students.")
    click.echo(f"Read its README.md, or try `mva course demo --source {source} --example-class 6`.")
