"""The catalogue that notebooks use in a full installation, which has no handout."""

import os
import subprocess
import sys
from pathlib import Path

from autograder.authoring.build import built_catalogue, is_built
from autograder.authoring.course_content import course_catalogue
from autograder.authoring.source_modules import use_library
from autograder.model.course import Course, enclosing_course
from autograder.model.source import enclosing_source, read_source
from mvalib.workbook.catalogue import Catalogue


def local_catalogue() -> Catalogue:
    """The catalogue of the course or source that holds the current folder, or the default one.

    The source's library becomes importable, here and in the kernels that `mva start` leads to.
    """
    course = Course(root) if (root := enclosing_course(Path())) else None
    source = course.source if course else read_source(enclosing_source(Path()))
    for assignment in source.assignments:
        use_library(assignment)
    if libraries := {str(a.library) for a in source.assignments if a.library.is_dir()}:
        os.environ["PYTHONPATH"] = os.pathsep.join(
            filter(None, [os.getenv("PYTHONPATH"), *libraries])
        )
    wanted = course.assignment_sources if course else source.assignments
    if stale := [assignment.name for assignment in wanted if not is_built(assignment)]:
        # In another process, or the reference answers' figures would appear in the notebook.
        print(f"Building the checks of {', '.join(stale)}. This happens once.", flush=True)
        build = [sys.executable, "-P", "-m", "autograder", "build", "--ignored-only", *stale]
        subprocess.run([*build, f"--source={source.root}"], capture_output=True)
    return course_catalogue(course) if course else built_catalogue(wanted)
