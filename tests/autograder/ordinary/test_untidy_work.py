"""Damaged, hanging and prying work, and assignments that change or cannot be graded."""

import codecs
import csv

from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.authoring.ordinary import read_ordinary
from autograder.grading.ordinary.restore_cells import restore_cells
from autograder.model.archives import zipped
from autograder.model.course import Course
from mvalib.workbook.notebook.reading import parse
from tests.autograder.ordinary.notebooks import answer, cell, check, mva, notebook, put, run, scores

SOLUTION = "### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
FOLDERS = "import os; os.makedirs(f'out/{x}'); open(f'out/{x}/f', 'w').close()"
HIDDEN = "\n### BEGIN HIDDEN TESTS\nassert double(4321) == 8642, 'SECRET'\n### END HIDDEN TESTS"


def cells(body="return x + x", hidden="", triple="return 3 * x"):
    return [
        cell("Write `double`.", kind="markdown"),
        answer("double", f"def double(x):\n    {body}"),
        check("t1", f"assert double(1) == 2{hidden}"),
        answer("triple", f"def triple(x):\n    {triple}"),
        check("t2", "assert triple(1) == 3"),
    ]


def assign(root, **options):
    put(root / "source/hw/a.ipynb", notebook(cells(SOLUTION, HIDDEN), **options))


def edited(change, **options):
    found = cells(**options)
    change(found)
    return notebook(found)


def strip(found):
    for each in found:
        each.metadata.clear()


def test_each_kind_of_untidy_work(root):
    assign(root)
    with (root / "nbgrader_config.py").open("a") as config:
        config.write("c.Execute.timeout = 1\n")
    good, wrong = notebook(cells()), {"body": "return 0"}
    stub = "def double(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    work = {
        "renamed": ("final (2).ipynb", good, [1, 1]),
        "zipped": ("a.zip", zipped([("hw/a.ipynb", good)]), [1, 1]),
        "bom": ("a.ipynb", codecs.BOM_UTF8 + good, [1, 1]),
        "stripped": ("a.ipynb", edited(strip), [1, 1]),
        "blank-copy": ("a.ipynb", edited(lambda c: c.insert(2, answer("double", stub))), [1, 1]),
        "deleted": ("a.ipynb", edited(lambda c: c.pop(2)), [1, 1]),
        "deleted-wrong": ("a.ipynb", edited(lambda c: c.pop(2), **wrong), [0, 1]),
        "edited": ("a.ipynb", edited(lambda c: c[2].update(source="pass"), **wrong), [0, 1]),
        "warns": (
            "a.ipynb",
            notebook(cells("import warnings; warnings.warn('x'); return 2*x")),
            [1, 1],
        ),
        "folders": ("a.ipynb", notebook(cells(f"{FOLDERS}; return 2 * x")), [1, 1]),
        "loops": ("a.ipynb", notebook(cells("while True: pass")), [0, 1]),
        "sleeps": ("a.ipynb", notebook(cells("import time; time.sleep(99)")), [0, 1]),
        "crashes": ("a.ipynb", notebook(cells("import os; os._exit(0)")), [0, 1]),
        "pries": (
            "a.ipynb",
            notebook(cells(f"open('{root}/source/hw/a.ipynb'); return 2*x")),
            [0, 1],
        ),
        "tells": (
            "a.ipynb",
            notebook(cells("global n; n = x; return 2", triple="raise ValueError(n)")),
            [0, 0],
        ),
        "cut": ("a.ipynb", good[:200], [None, None]),
    }
    for student, (name, content, _) in work.items():
        put(root / "submitted" / student / "hw" / name, content)
    mva(root, "grade", "hw")
    found = scores(root, "hw")
    assert {s: [found[s, "a", t][0] for t in ("t1", "t2")] for s in work} == {
        student: expected for student, (_, _, expected) in work.items()
    }
    for page in root.glob("feedback/*/hw/a.html"):
        assert not any(secret in page.read_text() for secret in ("4321", "8642", "SECRET"))
    assert "assert double(1) == 2" in (root / "feedback/edited/hw/a.html").read_text()
    assert "what grading refuses" in (root / "feedback/pries/hw/a.html").read_text()
    mva(root, "export")
    with (root / "grades.csv").open() as file:
        rows = {row["student_id"]: row for row in csv.DictReader(file) if row["assignment"] == "hw"}
    statuses = [rows[student]["status"] for student in ("warns", "stripped", "cut")]
    assert statuses == ["graded", "repaired", "needs_review"]
    assert "2 graded now" in mva(root, "grade", "hw")  # the crash and the refusal are in doubt


def test_a_notebook_can_be_added_later_and_is_dropped_only_with_a_backup(root):
    assign(root)
    put(root / "submitted/ada/hw/a.ipynb", notebook(cells()))
    mva(root, "grade", "hw")
    put(root / "source/hw/0.ipynb", notebook([check("t1", "assert True", 5)]))
    assert "0.ipynb was not handed in" in mva(root, "grade", "hw")
    assert [scores(root, "hw")["ada", name, "t1"][0] for name in "0a"] == [0, 1]
    (root / "source/hw/0.ipynb").unlink()
    assert "--update" in mva(root, "grade", "hw", ok=False)
    mva(root, "course", ".", "--update")
    assert "1 graded now" in mva(root, "grade", "hw", "--no-isolation")
    assert scores(root, "hw") == {("ada", "a", name): (1, False) for name in ("t1", "t2")}


def test_what_cannot_be_isolated_is_refused(root):
    assign(root, kernel="ir", language="R")
    put(root / "submitted/ada/hw/a.ipynb", notebook(cells()))
    assert "the kernel ir (R)" in run(root, "nbgrader", "autograde", "hw", ok=False)
    put(root / "source/hw/a.ipynb", notebook(cells("import no_such_package")))
    refusal = mva(root, "grade", "hw", ok=False)
    assert "nobody was graded" in refusal and "needs the package no_such_package" in refusal
    assert not scores(root, "hw")


def test_each_test_runs_once_whatever_is_deleted_copied_or_moved(root):
    assign(root)
    (template,) = read_ordinary(Course(root), "hw").templates
    theirs = parse(notebook(cells()), "a.ipynb")

    @settings(max_examples=100, derandomize=True, deadline=None)
    @given(st.lists(st.sampled_from(theirs), max_size=8))
    def holds(mixed):
        restored = restore_cells(mixed, template).cells
        tests = sorted(c.cell.source for c in restored if c.template and c.template.is_test)
        assert tests == sorted(c.source for c in template.cells if c.is_test)
        assert {c.source for c in mixed if "def" in c.source} <= {c.cell.source for c in restored}

    holds()


def test_a_written_answer_beside_its_blank_cell_is_not_a_zero(root):
    def written(text):
        return cell(text, "why", "markdown", grade=True, solution=True, points=2)

    put(root / "source/hw/a.ipynb", notebook([written("Because.")]))
    (template,) = read_ordinary(Course(root), "hw").templates
    blank, added = written("YOUR ANSWER HERE"), cell("Mine.", kind="markdown")
    for theirs, expected in (([blank], ""), ([blank, added], "Mine."), ([added, blank], "Mine.")):
        assert restore_cells(parse(notebook(theirs), "a"), template).answers == {"a/why": expected}
