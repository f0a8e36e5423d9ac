"""The catalogue that notebooks use in a full installation, which has no handout."""

import os
from pathlib import Path

from autograder.authoring.build import built_catalogue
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
    return course_catalogue(course, print) if course else built_catalogue(source.assignments, print)
