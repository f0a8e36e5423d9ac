"""Spare the `mva` command the slow parts of its libraries' imports, which it never uses."""

import atexit
import gc
import importlib
import importlib.util
import sys

# Importing makes many objects that all stay. At Python's default, which is a few hundred, the
# collector walks them again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def _skip_server_extensions() -> None:
    """Enter the package nbgrader without running its `__init__`.

    That file loads four extensions of Jupyter's server, which takes half a second. nbgrader's
    modules take nothing from it but the version.
    """
    if "nbgrader" not in sys.modules and (spec := importlib.util.find_spec("nbgrader")):
        package = sys.modules["nbgrader"] = importlib.util.module_from_spec(spec)
        vars(package)["__version__"] = importlib.import_module("nbgrader._version").__version__


def shorten_start_up() -> None:
    """Call this before nbformat or nbgrader is imported."""
    # jsonschema, under nbformat, spends a second building this optional grammar, which notebooks
    # never need. Marked as absent, it is skipped.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    _skip_server_extensions()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python walks every object several times as it exits
