"""An author's slips fail the build, and a running course follows an author's changes."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SECTION = "solutions/lab1/s01_least_squares.py"
CHECKS = "solutions/lab1/s01_least_squares_checks.py"


@pytest.fixture
def checkout(tmp_path, mva):
    """A copy of the project to edit, and `mva` run from that copy."""
    root = tmp_path / "checkout"
    for name in ("mvalib", "solutions", "autograder", "labs"):
        shutil.copytree(ROOT / name, root / name)

    class Checkout:
        def edit(self, name, old, new):
            text = (root / name).read_text(encoding="utf-8")
            assert old in text
            (root / name).write_text(text.replace(old, new, 1), encoding="utf-8")

        def mva(self, *arguments, cwd=root, **options):
            return mva(*arguments, cwd=cwd, env=os.environ | {"PYTHONPATH": str(root)}, **options)

    return Checkout()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("### BEGIN SOLUTION", "### BEGIN SOLUTON", "markers"),
        ("### BEGIN SOLUTION", "## Begin solution", "markers"),
        ("### END SOLUTION", "", "markers"),
        ("# ### BEGIN SOLUTION", "# ### BEGN SOLUTION", "markers"),
        (' exercise="least_squares"', "", "markers"),
        ('exercise="least_squares"', 'exercice="least_squares"', "exercice"),
        ('exercise="least_squares"', 'exercise="least"', "declares no Exercise"),
        (' tags=["source-only"]', "\nimport solutions", "students cannot import"),
    ],
)
def test_a_slip_fails_the_build(checkout, old, new, words):
    checkout.edit(SECTION, old, new)
    done = checkout.mva("build", "lab1", check=False)
    assert done.returncode and words in done.stderr


def test_a_mended_check_is_stale_until_built_and_then_regrades(checkout, course, work, standing):
    work["polynomial_features"] += "\n_real = polynomial_features\n"
    work["polynomial_features"] += "def polynomial_features(x, d): return _real(x, min(d, 20))"
    work.save(course.folder("submitted", "ada", "lab1"))
    checkout.mva("grade", "lab1", cwd=course.root)
    assert standing(course)["ada"].filed.marks["polynomial_features-check"].auto > 0

    high = '    yield case("the degree is high", x=rng.uniform(1, 2, 3), degree=25)\n'
    checkout.edit(CHECKS, "    yield case(", f"{high}    yield case(")
    assert "Out of date" in checkout.mva("build", "lab1", "--check", check=False).stderr
    assert "mva build" in checkout.mva("grade", "lab1", cwd=course.root, check=False).stderr
    checkout.mva("build", "lab1")
    assert "1 graded now" in checkout.mva("grade", "lab1", cwd=course.root).stdout
    assert standing(course)["ada"].filed.marks["polynomial_features-check"].auto == 0


def test_an_existing_course_or_gradebook_is_never_overwritten(course, mva, tmp_path):
    assert "already a course" in mva("course", course.root, check=False).stderr
    (tmp_path / "gradebook.db").write_text("theirs")
    assert "overwritten" in mva("course", tmp_path, check=False).stderr
    assert (tmp_path / "gradebook.db").read_text() == "theirs"


def test_the_release_is_the_students_notebook_and_nothing_else(course):
    released = {path.name: path.read_bytes() for path in course.root.glob("release/*/*")}
    assert released == {path.name: path.read_bytes() for path in ROOT.glob("labs/*.ipynb")}
    sources = [path.read_text(encoding="utf-8") for path in course.root.glob("source/*/*")]
    assert not any(course.secret in text for text in sources)


def test_the_audit_tells_a_weak_check_from_a_strong_one(checkout):
    assert "    0 missed" in checkout.mva("audit", "polynomial_features").stdout
    checkout.edit(CHECKS, 'returns="X")', 'returns="X", rule=Holds(roughly))')
    weak = (
        "from solutions.authoring import Holds\n"
        "def roughly(got, expected, x, degree):\n"
        "    return None if np.allclose(got, expected) or x[0] < 1.9 or x[0] > 2 else 'wrong'\n"
        "features = Exercise("
    )
    checkout.edit(CHECKS, "features = Exercise(", weak)
    done = checkout.mva("audit", "polynomial_features", check=False)
    assert done.returncode and "missed  x.astype" in done.stdout
