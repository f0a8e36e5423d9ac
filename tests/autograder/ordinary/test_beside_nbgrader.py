"""The scores of stock nbgrader on tidy work, and nbgrader's commands in a course of ours."""

import csv
import shutil
import zipfile

import pytest
from nbgrader.api import Gradebook

from tests.autograder.ordinary.notebooks import (
    EXAMPLES,
    answer,
    cell,
    check,
    mva,
    notebook,
    put,
    run,
    scores,
)

needs_examples = pytest.mark.skipif(not EXAMPLES.is_dir(), reason="nbgrader lacks its examples")


def stock_scores(root, assignment):
    stock = root.with_name("stock")
    for step in ("source", "submitted"):
        shutil.copytree(root / step, stock / step)
    (stock / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'mvalib'")
    run(stock, "nbgrader", "generate_assignment", assignment)
    run(stock, "nbgrader", "autograde", assignment)
    return scores(stock, assignment)


@needs_examples
def test_a_term_with_the_example_of_nbgrader(root):
    shutil.copytree(EXAMPLES / "source/ps1", root / "source/ps1")
    settings = (root / "mva.toml").read_text().replace("[weights]", "[weights]\nps1 = 13")
    (root / "mva.toml").write_text(settings.replace("[due]", "[due]\nps1 = 2030-01-01T00:00:00Z"))
    mva(root, "collect", "ps1", str(EXAMPLES / "submitted"))
    mva(root, "extend", "ps1", "hacker", "--days", "2")
    run(root, "nbgrader", "autograde", "*")
    # This answer is blank, and a cell that the student added below it may hold it: a person looks.
    in_doubt = {("bitdiddle", "problem1", "sum_of_squares_application"): (None, True)}
    assert scores(root, "ps1") == stock_scores(root, "ps1") | in_doubt

    with Gradebook(f"sqlite:///{root}/gradebook.db", "mvalib") as gradebook:
        for graded in gradebook.find_submission("ps1", "hacker").notebooks:
            for grade in graded.grades:
                if grade.needs_manual_grade:
                    grade.manual_score, grade.needs_manual_grade = grade.max_score, False
        gradebook.find_comment("squares", "problem1", "ps1", "hacker").manual_comment = "Neat."
        gradebook.db.commit()
        total = gradebook.find_submission("ps1", "hacker").score
    run(root, "nbgrader", "generate_assignment", "*")
    assert "BEGIN SOLUTION" not in (root / "release/ps1/problem1.ipynb").read_text()
    mva(root, "course", ".", "--update")
    run(root, "nbgrader", "generate_feedback", "ps1")
    assert "Neat." in (root / "feedback/hacker/ps1/problem2.html").read_text()
    run(root, "nbgrader", "export")
    with (root / "grades.csv").open() as file:
        rows = {(row["student_id"], row["assignment"]): row for row in csv.DictReader(file)}
    assert (float(rows["hacker", "ps1"]["mark"]), rows["hacker", "ps1"]["final"]) == (total, "yes")
    assert rows["bitdiddle", "ps1"]["final"] == "no"
    mva(root, "report", "ps1")
    assert "problem1 correct_squares" in (root / "reports/ps1.html").read_text()
    assert "the 2 who" in mva(root, "export", "--format", "feedback", "--assignment", "ps1")
    mva(root, "handout")
    assert not [name for name in zipfile.ZipFile(root / "handout.zip").namelist() if "ps1" in name]


@needs_examples
def test_autotests_are_written_out(root):
    shutil.copytree(EXAMPLES / "source/ps1_autotest", root / "source/auto")
    if not (EXAMPLES / "autotests.yml").exists():
        pytest.skip("nbgrader lacks its test templates")
    shutil.copy(EXAMPLES / "autotests.yml", root)
    shutil.copytree(root / "source/auto", root / "submitted/right/auto")
    shutil.copytree(EXAMPLES / "submitted/bitdiddle/ps1", root / "submitted/wrong/auto")
    mva(root, "grade", "auto")
    found = scores(root, "auto")
    assert [found[who, "problem1", "correct_squares"][0] for who in ("right", "wrong")] == [1, 0]


def test_magics_files_figures_and_partial_credit_score_as_in_nbgrader(root):
    def cells(body):
        return [
            cell("%matplotlib inline\n!echo hi\nimport matplotlib.pyplot as plt\nimport tool"),
            cell("BASE = int(open('data/base.txt').read())", "base", locked=True),
            cell("%%writefile made.py\nONE = 1"),
            answer("add", f"%%time\ndef add(x):\n    {body}"),
            check("some", "sum(add(x) == x + BASE for x in range(4)) / 2", 2),
            check("quiet", "import made\nassert add(made.ONE) == tool.SIX\n0;"),
            check(
                "hid", "add(0)\n### BEGIN HIDDEN TESTS\nassert add(9) == 14\n### END HIDDEN TESTS"
            ),
            check("plot", "plt.plot([add(1)])\nassert plt.gca().lines\nplt.show()"),
        ]

    solution = "### BEGIN SOLUTION\n    return x + BASE\n    ### END SOLUTION"
    for folder, body in (("source", solution), ("submitted/ada", "return min(x, 2) + BASE")):
        put(root / folder / "Hw/Hw.ipynb", notebook(cells(body)))
        put(root / folder / "Hw/tool.py", b"SIX = 6" if folder == "source" else b"SIX = 7")
    put(root / "source/Hw/data/base.txt", b"5")
    mva(root, "grade", "hw")
    found = scores(root, "Hw")
    assert [found["ada", "Hw", name][0] for name in ("some", "quiet", "hid", "plot")] == [
        1.5,
        1,
        0,
        1,
    ]
    assert found == stock_scores(root, "Hw")
    assert "image/png" in (root / "autograded/ada/Hw/Hw.ipynb").read_text()
