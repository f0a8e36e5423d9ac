"""The student's commands: `mva start` and `mva check`."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import click

from mvalib import catalogue
from mvalib.errors import UserError


class Commands(click.Group):
    """Turns an error that the user can mend into one line, and a non-zero exit."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}.") from None


@click.group(cls=Commands)
def main() -> None:
    """A workbook and autograder for machine learning in computer vision."""


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, metavar="[DIR] [JUPYTER OPTIONS]")
@click.option("--copy-only", is_flag=True, help="Copy the notebooks, and do not open JupyterLab.")
def start(arguments: tuple[str, ...], copy_only: bool) -> None:
    """Copy the notebooks to a work folder, and open JupyterLab.

    The folder is ./work unless you name another. A notebook that is there is never replaced.
    """
    named = bool(arguments) and not arguments[0].startswith("-")
    folder = Path(arguments[0] if named else "work")
    folder.mkdir(parents=True, exist_ok=True)
    notebooks = sorted(catalogue.LABS.glob("*.ipynb"))
    for notebook in notebooks:
        copy = folder / notebook.name
        if copy.exists():
            click.echo(f"Kept your {copy}")
        else:
            partial = copy.with_name(f".{copy.name}.part")
            partial.write_bytes(notebook.read_bytes())
            partial.rename(copy)
            click.echo(f"Copied {copy}")
    if not copy_only:
        lab = [sys.executable, "-m", "jupyterlab", notebooks[0].name, *arguments[named:]]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            lab.append("--allow-root")
        with subprocess.Popen(lab, cwd=folder) as server:
            # Ctrl-C reaches JupyterLab by itself, which asks before it stops.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        sys.exit(server.returncode)
