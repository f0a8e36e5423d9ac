"""An instructor's own assignments, from `mva new` to marks."""

import importlib.util
import tomllib

import pytest

from autograder.gradebook.connection import open_gradebook
from autograder.model.course import Course

SECTION, CHECKS = "mine/example/s01_scaling.py", "mine/example/s01_scaling_checks.py"
RIGHT = "def standardise(X): return (X - X.mean(0)) / X.std(0)"


def one_exercise(author, top, body, cases, options=""):
    section = f'# %%\n{top}\nfrom mvalib import check\n# %% exercise="f"\ndef f(xs):\n'
    section += f"    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION\n"
    checks = f'f = Exercise("f", "Y.1", "f", points=1)\n@f.cases("f"{options})\n'
    author.add_assignment(
        "own", section, f"{checks}def _(rng):\n    yield case('any', xs={cases})\n"
    )


def test_the_course_remembers_its_source_and_hides_it(author):
    author.course()
    peek = f"open({str(author.root / SECTION)!r}).read()"
    author.hand_in("ada", standardise=RIGHT)
    author.hand_in("bob", standardise=RIGHT.replace("return", f"return {peek} and"))
    author.grade()
    assert author.marks()["ada"]["auto_score"] == "2"
    bob = author.marks()["bob"]
    assert bob["status"] == "needs_review" and "a file outside its folder" in bob["note"]


def test_a_source_takes_our_assignments_with_those_that_they_require(author):
    author.edit("mine/course.toml", "[assign", '[assignments.project]\nfrom = "mvalib"\n[assign')
    author.course()
    weights = tomllib.loads(author.read("demo/mva.toml"))["weights"]
    assert weights == {"lab1": 3, "lab2": 3, "lab3": 4, "project": 10, "example": 1}
    assert [path.name for path in (author.root / "mine/build").iterdir()] == ["example"]


def test_a_later_assignment_is_graded_on_the_reference_of_an_earlier_one(second):
    second.course()
    second.hand_in("ada", "second", spread="def spread(X): return np.ptp(standardise(X), 0)")
    second.grade("second")
    assert second.marks("second")["ada"]["mark"] == "2"


def test_an_exercise_may_allow_a_changed_input(author):
    one_exercise(author, "", "xs.sort(); return xs", "rng.random(5).tolist()")
    assert "may_change_input=True" in author.refusal("build", cwd="mine")
    author.edit("mine/own/s01_all_checks.py", 'cases("f"', 'cases("f", may_change_input=True')
    author.course()
    author.hand_in("in_place", "own", f="def f(xs): xs.sort(); return xs")
    author.hand_in("copy", "own", f="def f(xs): return sorted(xs)")
    author.grade("own")
    assert {row["auto_score"] for row in author.marks("own").values()} == {"1"}


@pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="PyTorch is not installed")
def test_an_exercise_may_return_a_tensor(author):
    one_exercise(author, "import torch", "return torch.tensor(xs).exp()", "rng.random(5)")
    author.course()
    author.hand_in("ada", "own", f="def f(xs): return torch.tensor(xs, requires_grad=True).exp()")
    author.hand_in("bob", "own", f="def f(xs): return torch.tensor(xs).log()")
    author.grade("own")
    assert [row["auto_score"] for row in author.marks("own").values()] == ["1", "0"]


def test_the_library_and_the_data_reach_the_grader_and_the_handout(author):
    author.write("mine/library/own_units/__init__.py", "INCH = 2.54\n")
    one_exercise(author, "from own_units import INCH", "return xs * INCH", "rng.random(5)")
    author.write("mine/own/data.py", "def files(settings): yield 'a/b.csv', b'1,2'")
    author.write(
        "mine/course.toml",
        author.read("mine/course.toml") + 'data = "data:files"\npackages = ["tqdm>=4"]',
    )
    author.course()
    author.hand_in("ada", "own", f="def f(xs): return INCH * xs")
    author.grade("own")
    assert author.marks("own")["ada"]["auto_score"] == "1"
    files = author.handout()
    assert files["library/own_units/__init__.py"] and files["mvalib/bundled/data/a/b.csv"] == b"1,2"
    assert "tqdm>=4" in tomllib.loads(files["pyproject.toml"].decode())["project"]["dependencies"]


def test_no_grade_is_lost_when_points_and_exercises_change(author):
    author.course()
    author.hand_in(
        "ada",
        standardise=RIGHT,
        most_similar="def most_similar(X, i): return i",
        why_scale="Height.",
    )
    author.grade()
    with open_gradebook(Course(author.root / "demo")) as gradebook:
        for cell, points in {"why_scale": 1.5, "most_similar-check": 1.5}.items():
            grade = gradebook.find_grade(cell, "example", "example", "ada")
            grade.manual_score, grade.needs_manual_grade = points, False
        gradebook.find_comment("why_scale", "example", "example", "ada").manual_comment = "Good."
        gradebook.db.commit()

    author.edit(CHECKS, "points=3", "points=10")
    author.edit(SECTION, ' exercise="standardise"', "")
    for marker in ("BEGIN", "END"):
        author.edit(SECTION, f"    ### {marker} SOLUTION\n", "")
    author.edit(SECTION, ', needs=["standardise"]', "")
    author.edit(SECTION, 'needs("standardise", ', "needs(")
    double = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION\n"
    author.write("mine/example/s02_double.py", f'# %% exercise="double"\n{double}')
    author.write(
        "mine/example/s02_double_checks.py",
        "from autograder.authoring import Exercise, case\n"
        'double = Exercise("double", "X.3", "double", points=1, further=True)\n'
        '@double.cases("double")\ndef _(rng):\n    yield case("x is any", x=rng.normal())\n',
    )
    assert "--update" in author.refusal("export", cwd="demo")
    author.update()
    author.grade()
    after = author.marks()["ada"]
    assert (after["auto_max"], after["auto_score"], after["manual_score"]) == ("11", "0", "6.5")
    assert "Good." in author.read("demo/feedback/ada/example/example.html")
    assert len(author.files("demo/backups/*/gradebook.db")) == 1
    assert len(author.files("demo/versions/example/*.ipynb")) == 2


CLASS_AND_ERROR = """# %%
from mvalib import check
# %% exercise="stack"
class Stack(list):
    def take(self):
        ### BEGIN SOLUTION
        if not self:
            raise LookupError
        return self.pop()
        ### END SOLUTION

def use_stack(items):
    try:
        return Stack(items).take()
    except LookupError:
        return "raises LookupError"
"""


def test_a_class_and_an_error_are_checked_through_a_function_that_uses_them(author):
    checks = (
        'stack = Exercise("stack", "Y.1", "Stack", points=1)\n@stack.cases("Stack")\n'
        "def _(rng):\n    yield case('it is empty', items=[])\n"
        "    yield case('it has items', items=rng.random(3).tolist())\n"
    )
    section = CLASS_AND_ERROR.replace("(list):", ":\n    def __init__(self, items): pass")
    author.add_assignment("own", section, checks)
    assert "a function that uses it" in author.refusal("build", cwd="mine")
    author.write("mine/own/s01_all.py", CLASS_AND_ERROR)
    author.edit("mine/own/s01_all_checks.py", 'cases("Stack"', 'cases("use_stack"')
    author.course()
    right = CLASS_AND_ERROR.partition('"stack"\n')[2]
    author.hand_in("ada", "own", stack=right)
    author.hand_in("bob", "own", stack=right.replace("raise LookupError", "return None"))
    author.grade("own")
    assert [row["auto_score"] for row in author.marks("own").values()] == ["1", "0"]
