"""The adapter to nbgrader: the one place that changes what nbgrader's own commands do."""

from pathlib import Path
from typing import Any

from autograder.model.course import GRADEBOOK
from autograder.model.nbgrader_config import sqlite_url
from autograder.nbgrader_hooks.converters import take_over_converters
from autograder.nbgrader_hooks.feedback import take_over_release
from autograder.nbgrader_hooks.formgrader import take_over_formgrader


def use_mva(config: Any) -> None:
    """Send release, autograding, feedback and export through mvalib, in `nbgrader_config.py`."""
    take_over_converters()
    take_over_release()
    take_over_formgrader()
    folders = config.CourseDirectory
    if "db_url" not in folders and set(root := folders.get("root", "")) & set("?%"):
        folders.db_url = sqlite_url(Path(root, GRADEBOOK))  # nbgrader's own would name another file
    config.Mva.enabled = True
    config.ExportApp.plugin_class = "autograder.nbgrader_hooks.export.MarksExport"
