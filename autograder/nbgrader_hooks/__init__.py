"""The adapter to nbgrader: the one place that changes what nbgrader's own commands do."""

from typing import Any

from autograder.nbgrader_hooks.converters import take_over_converters


def use_mva(config: Any) -> None:
    """Send release, autograding, feedback and export through mvalib, in `nbgrader_config.py`."""
    take_over_converters()
    config.Mva.enabled = True
    config.ExportApp.plugin_class = "autograder.nbgrader_hooks.export.MarksExport"
