"""`python -m tests.differential`: all the untidy notebooks, or those named."""

import sys
import tempfile
from pathlib import Path

import click

from autograder.course.creation import create
from tests.default_source import SOURCE
from tests.differential.comparison import compare, failing_in_a_kernel
from tests.differential.scripts import read_scripts

MOST_REVIEWS = 0.05


@click.command()
@click.argument("names", nargs=-1)
@click.option("--kernel-only", is_flag=True, help="Only say what fails in the kernel.")
@click.option("--whole", is_flag=True, help="Run the lessons' demonstrations in the kernel too.")
def main(names, kernel_only, whole):
    """Compare Run All with `mva grade`. NAMES are those of notebooks or of assignments."""
    scripts = [s for s in read_scripts() if not names or {s.name, s.assignment} & set(names)]
    if kernel_only:
        for script in scripts:
            click.echo(f"{script.name}: fails {failing_in_a_kernel(script, whole) or 'nothing'}")
        return
    wronged = reviews = 0
    with tempfile.TemporaryDirectory() as scratch:
        for found in compare(create(Path(scratch, "course"), SOURCE), scripts, whole):
            wronged, reviews = wronged + bool(found.wronged), reviews + bool(found.review)
            for verdict in found.wronged:
                click.echo(f"LOWER  {found.script.name}: {verdict}")
            if found.review:
                click.echo(f"REVIEW {found.script.name}: {found.review} Kernel: {found.failing}")
    click.echo(f"{len(scripts)} notebooks: {wronged} score lower for good, {reviews} need review.")
    sys.exit(bool(wronged) or reviews > MOST_REVIEWS * len(scripts))


if __name__ == "__main__":
    main()
