"""An author changes a lab while its course is running."""

import csv
import os
import re
import shutil

from autograder.gradebook.connection import open_gradebook
from mvalib import catalogue

ROOT = catalogue.LABS.parent
SECTION = """\
# %% [markdown]
# Double a number.

# %% exercise="double"
def double(x):
    ### BEGIN SOLUTION
    return 2 * x
    ### END SOLUTION
"""
CHECKS = """\
from solutions.authoring.exercise import Exercise, case

double = Exercise("double", "1.99", "double", points=1, further=True)


@double.cases("double")
def _(rng):
    yield case("x is any number", x=rng.normal())
"""


def test_no_grade_is_lost_when_points_and_exercises_change(desk, mva, work, tmp_path):
    work.wrong("cross_validation")
    work.save(desk.course.folder("submitted", "ada", "lab1"))
    mva("grade", "lab1", cwd=desk.root)
    half = catalogue.entry("cross_validation").points / 2
    desk.by_hand("ada", dict.fromkeys(work.questions, 1.5) | {"cross_validation-check": half})
    with open_gradebook(desk.course) as gradebook:
        gradebook.find_comment(work.questions[0], "lab1", "lab1", "ada").manual_comment = "Good."
        gradebook.db.commit()
    before = desk.marks()["ada"]

    clone, others = tmp_path / "clone", shutil.ignore_patterns("lab2", "lab3")
    for package in ("autograder", "labs", "mvalib", "solutions"):
        shutil.copytree(ROOT / package, clone / package, ignore=others)
    shutil.rmtree(clone / "mvalib/frozen/project")
    lab = clone / "solutions/lab1"
    for checks in lab.glob("*_checks.py"):
        text = checks.read_text(encoding="utf-8")
        text = re.sub(
            r'(Exercise\(\s*"cross_validation".*?points=)\d+', r"\g<1>10", text, flags=re.S
        )
        checks.write_text(text, encoding="utf-8")
    dropped = catalogue.entries("lab1")[-1]
    for section in lab.glob("s??_*.py"):
        cell = rf'# %% exercise="{dropped.key}".*'  # and the rest of the lab
        text = re.sub(cell, "", section.read_text(encoding="utf-8"), flags=re.S)
        section.write_text(text, encoding="utf-8")
    (lab / "s90_double.py").write_text(SECTION)
    (lab / "s90_double_checks.py").write_text(CHECKS)

    def author(*arguments, **options):
        return mva(
            *arguments, cwd=desk.root, env=os.environ | {"PYTHONPATH": str(clone)}, **options
        )

    author("build", "lab1")
    assert "--update" in author("export", check=False).stderr
    author("course", ".", "--update")
    author("grade", "lab1")
    author("export")
    with open("grades.csv", encoding="utf-8") as file:
        (after,) = csv.DictReader(file)
    assert after["final"] == "yes"
    assert (
        float(after["auto_max"]) == float(before["auto_max"]) - 2 * half + 10 - dropped.points + 1
    )
    assert float(after["auto_score"]) == float(before["auto_score"]) - dropped.points
    assert float(after["manual_score"]) == 1.5 * len(work.questions) + 5
    assert "Good." in desk.course.feedback_page("ada", "lab1").read_text(encoding="utf-8")
    assert len(list(desk.root.glob("backups/*/gradebook.db"))) == 1
