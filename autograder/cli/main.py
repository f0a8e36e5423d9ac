"""The `mva` command of a full installation: the student's commands, and the instructor's."""

import importlib

import click

from autograder.cli.start_up import shorten_start_up
from mvalib.workbook.cli import Commands, version_option
from mvalib.workbook.cli import main as student

shorten_start_up()
# In the order of a term.
_COMMANDS = (
    *("new", "build", "audit", "course", "handout", "roster", "groups", "collect", "accept"),
    *("grade", "status", "mark", "report", "viva", "extend", "adjust", "remove", "export"),
)


class AllCommands(Commands):
    """All the commands. Each is imported only when called, since nbgrader is slow to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        """The names of the commands, unsorted."""
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """The command of this name, if there is one."""
        if cmd_name in _COMMANDS:
            return importlib.import_module(f"{__package__}.{cmd_name}").command
        return self.commands.get(cmd_name)


# Click suggests a command for a misspelled one from these names.
_NAMED = {**student.commands, **{name: click.Command(name) for name in _COMMANDS}}
main = version_option(AllCommands("mva", _NAMED, help=student.help))
