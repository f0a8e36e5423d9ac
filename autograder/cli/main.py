"""The `mva` command of a full installation: the student's commands, and the instructor's."""

import importlib
import sys

import click

from mvalib.workbook.cli import Commands, version_option
from mvalib.workbook.cli import main as student

# jsonschema, under nbformat, spends a second building this optional grammar, which notebooks never
# need. Marked as absent, it is skipped.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
_COMMANDS: tuple[str, ...] = (
    "new",
    "build",
    "audit",
    "course",
    "handout",
    "roster",
    "groups",
    "collect",
    "accept",
    "grade",
)
_COMMANDS += ("mark", "report", "viva", "extend", "adjust", "export")


class AllCommands(Commands):
    """All the commands. Each is imported only when called, since nbgrader is slow to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        """The students' commands, and then the others in the order of a term."""
        return [*student.commands, *_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """The command of this name, if there is one."""
        if cmd_name in student.commands or cmd_name not in self.list_commands(ctx):
            return student.commands.get(cmd_name)
        return importlib.import_module(f"{__package__}.{cmd_name}").command


main = version_option(AllCommands("mva", help=student.help))
