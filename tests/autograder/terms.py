"""Two versions of the small course, and a quick way to grade under either."""

import shutil
from concurrent.futures import Future

from autograder.authoring.course_content import course_catalogue
from autograder.course.grade_class import grade_class
from autograder.grading.grade_submission import grade_submission
from autograder.grading.launching import Launcher, Options
from autograder.grading.plan import prepare
from autograder.model.course import Course
from autograder.model.source import source_name
from tests.small_source import SOURCE

# Right on every case of the small course, and wrong on the one that its revision adds.
FRAGILE = """def soft_threshold(z, t):
    return np.sign(z) * np.maximum(np.abs(z) - min(t, 50), 0)"""
_REVISIONS = {
    "s02_shrinking_checks.py": (
        '    yield case("the values are small"',
        '    yield case("t is huge", z=rng.uniform(200, 300, 2), t=100.0)\n'
        '    yield case("the values are small"',
    ),
    "s01_fitting.py": (
        "# What becomes of the weights as",
        "# Try a few penalties first.\n\n# %% [markdown]\n# What happens to the weights as",
    ),
    "s02_shrinking.py": ("# Move each value toward zero.", "# Pull every value to zero."),
}


def revised_source(folder):
    """A copy of the small course with one more case, a reworded question and a new lesson cell."""
    shutil.copytree(SOURCE.root, folder, ignore=shutil.ignore_patterns("build", "__pycache__"))
    for name, (old, new) in _REVISIONS.items():
        text = (path := folder / "lab1" / name).read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")
    return folder


def use_source(root, source):
    """Point a course at a source, as if its own had been edited."""
    lines = (root / "mva.toml").read_text(encoding="utf-8").splitlines()
    line = f'source = "{source_name(source)}"'
    (root / "mva.toml").write_text("\n".join(line if x[:6] == "source" else x for x in lines))


class _InlinePool:
    capacity = 1

    def __init__(self, plan):
        self.plan, self.launcher, self._results = plan, Launcher(plan, Options()), {}

    def submit(self, submission):
        if (key := submission.work_digest) not in self._results:
            self._results[key] = grade_submission(self.launcher, submission)
        (future := Future()).set_result(self._results[key])
        return future


class Grader:
    """Does what `mva grade lab1` does, and keeps its plans and sandboxes from run to run."""

    def __init__(self):
        self._pools = {}

    def __call__(self, root, *students, force=False):
        course = Course(root)
        catalogue = course_catalogue(course)
        given = (catalogue.assignment("lab1"), course.released_versions("lab1"))
        if (key := (course.source.root, *given)) not in self._pools:
            self._pools[key] = _InlinePool(prepare(course, catalogue, "lab1"))
        pool, students = self._pools[key], students or course.submitters("lab1")
        return list(grade_class(course, pool.plan, pool, students, force))

    def close(self):
        for pool in self._pools.values():
            pool.launcher.close()
