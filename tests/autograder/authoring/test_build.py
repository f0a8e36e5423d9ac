"""An author's slips fail the build with one line, and nothing of the author's is overwritten."""

import shutil
import subprocess

import pytest

SECTION, CHECKS = "mine/example/s01_scaling.py", "mine/example/s01_scaling_checks.py"
TOML, HEAD = "mine/course.toml", "[assignments.example]\n"


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (SECTION, "### BEGIN SOLUTION", "### BEGIN SOLUTON", "markers"),
        (SECTION, "### BEGIN SOLUTION", "## Begin solution", "markers"),
        (SECTION, "### END SOLUTION", "", "markers"),
        (SECTION, "# ### BEGIN SOLUTION", "# ### BEGN SOLUTION", "markers"),
        (SECTION, ' exercise="standardise"', "", "markers"),
        (SECTION, 'exercise="standardise"', 'exercice="standardise"', "exercice"),
        (SECTION, 'exercise="standardise"', 'exercise="standard"', "declares no Exercise"),
        (SECTION, ' tags=["source-only"]', "\nimport solutions", "students cannot import"),
        (SECTION, ' tags=["source-only"]', "\nfrom . import s00_start", "students cannot import"),
        (SECTION, "X.std(axis=0)\n", "X.std(axis=0\n", "never closed"),
        (SECTION, "rng.normal([150", "rng.norml([150", "norml"),
        (SECTION, 'question="why_scale"', 'question="standardise"', "used twice"),
        (SECTION, 'question="why_scale"', 'question="why scale?"', "cannot name a cell"),
        (SECTION, "points=2", 'points="two"', "with points"),
        (SECTION, "def standardise(", "def standardize(", "uses standardise, which no cell"),
        (SECTION, 'needs=["standardise"]', 'needs=["scale"]', "'scale', which is gone"),
        (CHECKS, "import numpy as np", "import nupmy as np", "line 3: ModuleNotFoundError"),
        (CHECKS, "size=(4, 1)))", "size=(4, 1))", "SyntaxError"),
        (CHECKS, "size=(4, 1)", "sise=(4, 1)", "line 20: TypeError"),
        (CHECKS, '"X.2"', '"X.1"', "number 'X.1' is used twice"),
        (CHECKS, 'Exercise("most_similar"', 'Exercise("standardise"', "twice"),
        (CHECKS, '{"X.mean(axis=0)"', '{"X.average()"', "holds 0 times"),
        (TOML, HEAD, "[assignments.example\n", "cannot be read"),
        (TOML, HEAD, HEAD * 2, "twice"),
        (TOML, "weight = 1", "weight = 1\nweight = 2", "line 7"),
        (TOML, "weight = 1", "wieght = 1", "no setting 'wieght'"),
        (TOML, "weight = 1", 'weight = "one"', "give a number"),
        (TOML, "weight = 1", 'requires = ["lab1"]', "list [assignments.lab1] above"),
        (TOML, "weight = 1", 'requires = ["example"]', "cycle"),
        (TOML, "weight = 1", 'requires = ["b"]\n[assignments.b]\nrequires = "example"', "cycle"),
        (TOML, HEAD, "[assignments.other]\n", "has no folder"),
        (TOML, HEAD, '[assignments."../up"]\n', "needs another name"),
        (TOML, HEAD, '[assignments.lab9]\nfrom = "mvalib"\n', "is not in mvalib"),
        (TOML, HEAD, '[assignments.lab1]\nfrom = "../gone"\n', "give its present path"),
        (TOML, HEAD, '[assignments.lab1]\nfrom = "."\n', "takes from here"),
    ],
)
def test_a_slip_is_one_line_that_names_the_file(author, file, old, new, words):
    author.edit(file, old, new)
    message = author.refusal("build", "--source", "mine")
    assert words in message and str(author.root / "mine") in message


def test_the_check_notices_a_function_that_is_gone_from_a_required_assignment(second):
    second.run("build", "--source", "mine")
    for file in (SECTION, CHECKS):
        second.write(file, second.read(file).replace("standardise", "rescale"))
    assert "imports standardise" in second.refusal("build", "--check", "--source", "mine")


def test_the_check_notices_a_reference_function_that_is_gone(author):
    author.edit(CHECKS, "import Cases,", "import reference, Cases,")
    author.write(CHECKS, author.read(CHECKS) + "def later(): reference('example').whiten\n")
    assert "whiten of example, which is gone" in author.refusal("build", "--check", cwd="mine")


def test_a_name_that_a_taken_assignment_has_is_refused(author):
    author.edit(CHECKS, '"X.2"', '"1.1"')
    author.edit(TOML, HEAD, f'[assignments.lab1]\nfrom = "mvalib"\n{HEAD}')
    message = author.refusal("build", cwd="mine")
    assert "'1.1' is used twice" in message and "lab1" in message and "example" in message


def test_what_is_built_is_ignored_by_git(author):
    (author.root / "mine/.gitignore").write_text("__pycache__/")
    status = ["git", "-C", author.root / "mine", "status", "--porcelain", "-uall"]
    subprocess.run([*status[:3], "init", "-q"], check=True)
    before = subprocess.check_output(status)
    assert "Building example" in author.run("build", cwd="mine")
    assert author.files("mine/build/example/*.bin") and subprocess.check_output(status) == before


def test_nothing_of_the_authors_is_overwritten(author):
    author.write("mine/build/example/notes.txt", "mine")
    before = author.files("mine/**/*.[tpm]*[!c]")
    assert "overwritten" in author.refusal("new", "mine")
    assert "did not build" in author.refusal("build", "--source", "mine")
    assert author.files("mine/**/*.[tpm]*[!c]") == before

    author.write("repository/README.md", "mine")
    author.run("new", "repository")
    assert author.read("repository/README.md") == "mine"


def test_an_existing_course_or_gradebook_is_never_overwritten(author):
    author.course()
    assert "already a course" in author.refusal("course", "demo")
    author.write("other/gradebook.db", "theirs")
    assert "overwritten" in author.refusal("course", "other")
    assert author.read("other/gradebook.db") == "theirs"


def test_a_moved_source_is_named_with_a_remedy_that_works(author):
    author.course("--example-class", "2")
    author.grade()
    shutil.move(author.root / "mine", author.root / "moved")
    message = author.refusal("export", cwd="demo")
    assert "mva.toml" in message and "--update --source DIR" in message
    author.run("course", ".", "--update", "--source", "../moved", cwd="demo")
    assert "# The settings of this course." in author.read("demo/mva.toml")
    assert "0 graded now" in author.grade()


def test_the_release_is_the_built_notebook_and_holds_no_secret(author):
    author.course()
    released = author.read("demo/release/example/example.ipynb")
    assert released == author.read("mine/build/example/example.ipynb")
    secret = author.read("demo/mva.secret").strip()
    assert secret not in author.read("demo/source/example/example.ipynb")


def test_the_audit_tells_a_weak_check_from_a_strong_one(author):
    assert "    0 missed" in author.run("audit", "--source", "mine")
    author.write(
        CHECKS,
        author.read(CHECKS).partition("nearest = ")[0]
        + 'nearest = Exercise("most_similar", "X.2", "most_similar", points=3)\n'
        '@nearest.cases("most_similar")\n'
        "def _(rng):\n"
        "    yield case('there are few rows', X=rng.normal(size=(3, 2)), i=0)\n",
    )
    assert "  missed  " in author.run("audit", "most_similar", cwd="mine", code=1)
