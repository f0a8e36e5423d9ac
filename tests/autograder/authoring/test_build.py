"""An author's slips fail the build with one line, and nothing of the author's is overwritten."""

import base64
import shutil
import subprocess

import nbformat
import pytest

from autograder.authoring import build
from autograder.model.source import read_source

SECTION, CHECKS = "mine/example/s01_scaling.py", "mine/example/s01_scaling_checks.py"
TOML, HEAD = "mine/course.toml", "[assignments.example]\n"
START, END = "mine/example/s00_start.py", "# ### END SOLUTION\n"
RUBRIC = (
    "# **Rubric**\n#\n# - (1) Says that the height decides the distance.\n"
    "# - (1) Explains it by the size of its differences, which its unit sets.\n"
)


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
        (SECTION, ' tags=["source-only"]', "\nimport solutions", "line 2: students cannot import"),
        (SECTION, ' tags=["source-only"]', "\nfrom . import s00_start", "students cannot import"),
        (SECTION, "X.std(axis=0)\n", "X.std(axis=0\n", "line 27: '(' was never closed"),
        (SECTION, "rng.normal([150", "rng.norml([150", "line 37: AttributeError"),
        (SECTION, 'question="why_scale"', 'question="standardise"', "used twice"),
        (SECTION, 'question="why_scale"', 'question="why scale?"', "cannot name a cell"),
        (SECTION, "points=2", 'points="two"', "with points"),
        (SECTION, "def standardise(", "def standardize(", "uses standardise, which no cell"),
        (SECTION, 'needs=["standardise"]', 'needs=["scale"]', "line 45 needs 'scale'"),
        (SECTION, 'exercise="standardise"', "exercise=standardise", "with the quotes"),
        (SECTION, 'exercise="standardise"', 'exercise="standardise" points=2', "in its Exercise"),
        (SECTION, '["source-only"]', '["source_only"]', "has ['source_only']"),
        (SECTION, "# **Rubric**", "# ### END SOLUTION\n# **Rubric**", "markers"),
        (SECTION, RUBRIC + END, END + RUBRIC, "students would see the rubric"),
        (SECTION, "# Here are 60", "# ![](plot.png) Here are 60", "line 32: there is no picture"),
        (SECTION, "# Here are 60", "# ![](s00_start.py) Here are 60", "as a PNG"),
        (SECTION, "rng = np", "import s00_start\nrng = np", "which students do not get"),
        (SECTION, "X.std(axis=0)\n", "X.std(axis=0) + np.random.rand()\n", "on a second run"),
        (SECTION, "rng = np", "### BEGIN SOLUTION (a)\nrng = np", "markers"),
        (SECTION, "    return int(", "    ### BEGIN SOLUTON: b\n    return int(", "markers"),
        (SECTION, "rng = np", "### BEGIN HIDDEN TESTS\nrng = np", "line 36: students would see"),
        (SECTION, "# Here are", "# === BEGIN MARK SCHEME ===\n# Here are", "students would see"),
        (SECTION, 'progress("example")', 'progress("old")', "names 'old', but this is example"),
        (SECTION, 'progress("example")', 'hint("scale", 2)', "needs 'scale'"),
        (CHECKS, "    def standardise(", "    def standardize(", "correct answer 1 to standardise"),
        (START, "import check, ", "import ", "call check, which no cell imports"),
        (CHECKS, "points=3", 'points="3"', "points must be a number"),
        (CHECKS, "points=3", 'points=3, barred="numpy.argmin"', "reference calls numpy.argmin"),
        (CHECKS, "X=X, i=int(rng.integers(30))", "i=0, X=X", "order of most_similar: X, i"),
        (CHECKS, '"X.2"', "1.10", "number of most_similar in quotes"),
        (CHECKS, 'cases("most_similar", returns="index")', "cases", "name the function"),
        (CHECKS, 'returns="Z"', "rule=np.allclose", "line 18: TypeError: a rule is"),
        (CHECKS, '{"Z = standardise(X)": "Z = X"}', '("Z", "X")', "as a dict"),
        (CHECKS, '"Z = X"', '"Z = (X"', "Standardise it first.': SyntaxError"),
        (CHECKS, 'yield case("X is square", ', "yield dict(", "yield case(...)"),
        (CHECKS, "for _ in range(3):", "while True:", "more than 10,000 cases"),
        (CHECKS, "size=(3, 3)", "size=(200, 200)", "cases of standardise would take over 400 kB"),
        (SECTION, "lambda: standardise(animals)", "lambda: rng.random(2**21)", "over 400 kB"),
        (CHECKS, "scaling.hints(", 'scaling.hints(["A list."], ', "a string of its own"),
        (CHECKS, "import numpy as np", "raise SystemExit", "line 3: SystemExit"),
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


@pytest.mark.parametrize(
    ("file", "name", "words"),
    [
        (CHECKS, "s01_scaling_check.py", "holds checks"),
        (CHECKS, "s01_scale_checks.py", "s01_scaling_checks.py is missing"),
        (SECTION, "s1_scaling.py", "not the name of a section"),
        (SECTION, "01_scaling.py", "not the name of a section"),
    ],
)
def test_a_misnamed_file_is_not_left_out_in_silence(author, file, name, words):
    (author.root / file).rename(author.root / "mine/example" / name)
    assert words in author.refusal("build", cwd="mine")


def test_a_lesson_may_ask_for_a_hint_by_function_and_have_its_own_progress(author):
    for file in (SECTION, CHECKS):
        author.write(file, author.read(file).replace("most_similar(", "nearest_row("))
    author.edit(CHECKS, 'cases("most_similar"', 'cases("nearest_row"')
    own = 'hint("nearest_row")\nprogress = print\nprogress("Done")'
    author.edit(SECTION, 'progress("example")', own)
    assert "Up to date" in author.run("build", cwd="mine")


def test_an_emptied_section_is_not_left_out_in_silence(author):
    author.write(SECTION, "")
    assert "s01_scaling.py is empty" in author.refusal("build", cwd="mine")


def test_a_data_file_must_reach_the_students(author):
    author.write("mine/example/heights.csv", "1,2")
    author.edit(SECTION, "rng = np", "heights = np.loadtxt('heights.csv')\nrng = np")
    assert "heights.csv, which students do not get" in author.refusal("build", cwd="mine")


def test_a_mistake_that_never_ends_is_named(author):
    author.edit(CHECKS, "points=3", "points=3, seconds=0.05")
    author.edit(CHECKS, '"Z = X"', '"while True: pass"')
    assert "Standardise it first.' does not finish" in author.refusal("build", cwd="mine")


def test_a_picture_travels_inside_the_notebook(author):
    (author.root / "mine/example/a plot.png").write_bytes(b"pixels")
    kept = "`![](yours.png)` ![](https://example.invalid/a.png)"
    shown = '![A](a%20plot.png "B") <img width="9" src="a plot.png"> ![](<a plot.png>)'
    author.edit(SECTION, "# Here are 60", f"# {shown} {kept}\n# Here are 60")
    author.run("build", cwd="mine")
    data = f"data:image/png;base64,{base64.b64encode(b'pixels').decode()}"
    cells = nbformat.reads(author.read("mine/build/example/example.ipynb"), 4).cells
    lines = [cell.source.partition("\n")[0] for cell in cells]
    assert f'![A]({data} "B") <img width="9" src="{data}"> ![]({data}) {kept}' in lines


def test_files_as_jupyter_and_windows_save_them_give_the_same_notebook(author):
    author.run("build", cwd="mine")
    before = author.files("mine/build/example/[!.]*")
    author.edit(SECTION, "%% exercise", '%% editable=true slideshow={"a": ""} tags=[] exercise')
    author.edit(SECTION, "[markdown]", "[md] jp-MarkdownHeadingCollapsed=true")
    for path, content in author.files("mine/example/*.py").items():
        path.write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    author.run("build", cwd="mine")
    assert author.files("mine/build/example/[!.]*") == before
    (author.root / SECTION).write_bytes("# café".encode("cp1252"))
    assert "is not in UTF-8" in author.refusal("build", cwd="mine")


def test_a_worker_builds_what_no_other_process_has_claimed(second, monkeypatch):
    first, last = read_source(second.root / "mine").assignments
    monkeypatch.setattr(build, "_FILES_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(build.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(subprocess.Popen, "kill", lambda worker: None)  # so that it is waited for
    with build.FileLock(first.build_folder / ".lock"), build._workers([first, last]):
        pass
    assert (build.is_built(first), build.is_built(last)) == (False, True)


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
