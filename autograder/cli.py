"""The `mva` command of a full installation: the student's commands, and the instructor's."""

import importlib
import pkgutil
import sys

import click

from autograder import commands
from mvalib.cli import Commands
from mvalib.cli import main as student

# jsonschema, under nbformat, spends a second building this optional grammar, which notebooks never
# need. Marked as absent, it is skipped.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


class AllCommands(Commands):
    """Imports a command only when it is called, since nbgrader alone takes a second to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [
            *student.commands,
            *(found.name for found in pkgutil.iter_modules(commands.__path__)),
        ]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in student.commands or cmd_name not in self.list_commands(ctx):
            return student.commands.get(cmd_name)
        return importlib.import_module(f"{commands.__name__}.{cmd_name}").command


main = AllCommands("mva", help=student.help)
