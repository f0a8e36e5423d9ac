"""What the `mva` command loads, and how it meets a misspelled name."""

import subprocess
import sys

_PROGRAM = """
import sys, autograder.cli.main, autograder.gradebook.marks
print("jupyter_server" in sys.modules)
from nbgrader.apps import NbGraderApp
from importlib.metadata import version
print(NbGraderApp.version == version("nbgrader"))
"""


def test_the_gradebook_loads_without_jupyters_server_and_nbgrader_still_works():
    printed = subprocess.check_output([sys.executable, "-c", _PROGRAM], text=True)
    assert printed.split() == ["False", "True"]


def test_a_misspelled_command_gets_a_suggestion(desk):
    assert "Did you mean 'grade'?" in desk.run("grde", code=2)
