"""A course of the real lab 1, which is much quicker to make than the whole course."""

from types import SimpleNamespace

from autograder.authoring.assignment import load
from autograder.authoring.course_content import course_catalogue
from autograder.course.creation import create
from autograder.model.source import read_source


def lab1_alone(folder):
    """The course, and the `source` that a `Work` for it takes."""
    (folder / "source").mkdir()
    (folder / "source/course.toml").write_text('[assignments.lab1]\nfrom = "mvalib"\nweight = 3\n')
    course = create(folder / "course", read_source(folder / "source"))
    return course, SimpleNamespace(
        written=lambda name: load(course.source.assignment(name)),
        info=course_catalogue(course).assignment,
    )
