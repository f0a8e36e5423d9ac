"""Where a handout keeps what is particular to its course.

The bundle is one folder. It holds `catalogue.json`, a folder for each assignment with its blank
notebook and frozen files, and `data/`.
"""

import os
from pathlib import Path

VARIABLE = "MVALIB_BUNDLE"
IN_PACKAGE = "bundled"
DATA = "data"


def bundle_folder() -> Path:
    """The handout's bundle, or the one that the grader names. A full installation has none."""
    return Path(os.environ.get(VARIABLE) or Path(__file__).parent.parent / IN_PACKAGE)
