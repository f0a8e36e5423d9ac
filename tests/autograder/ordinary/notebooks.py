"""Write ordinary nbgrader notebooks, run commands on them, and read the scores."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat
import nbgrader
from nbformat import v4
from nbgrader.api import Gradebook

EXAMPLES = Path(nbgrader.__file__).parent / "docs/source/user_guide"


def run(folder, *command, ok=True):
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    done = subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert (done.returncode == 0) == ok, done.stdout + done.stderr
    return done.stdout + done.stderr


def mva(folder, *arguments, ok=True):
    return run(folder, sys.executable, "-m", "autograder", *arguments, ok=ok)


def cell(source, name="", kind="code", **roles):
    made = (v4.new_code_cell if kind == "code" else v4.new_markdown_cell)(source)
    if name:
        facts = dict.fromkeys(("grade", "solution", "locked", "task"), False)
        made.metadata.nbgrader = facts | roles | {"grade_id": name, "schema_version": 3}
    return made


def answer(name, source):
    return cell(source, name, solution=True)


def check(name, source, points=1):
    return cell(source, name, grade=True, locked=True, points=points)


def notebook(cells, kernel="python3", language="python"):
    spec = {"name": kernel, "language": language, "display_name": kernel}
    return nbformat.writes(v4.new_notebook(cells=cells, metadata={"kernelspec": spec})).encode()


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def scores(root, assignment):
    """By student, notebook and cell: the automatic score, and whether a person must look."""
    with Gradebook(f"sqlite:///{root}/gradebook.db", "mvalib") as gradebook:
        return {
            (submission.student_id, graded.name, grade.name): (
                grade.auto_score,
                grade.needs_manual_grade,
            )
            for submission in gradebook.assignment_submissions(assignment)
            for graded in submission.notebooks
            for grade in graded.grades
        }
