from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.scores import Scores
from autograder.model.course import Course
from tests.autograder.ordinary.notebooks import answer, cell, check, mva, notebook, put


def work(double, *more):
    first = [answer("a1", double), check("t1", "assert double(2) == 4")]
    second = [answer("a2", "def half(x): return x / 2"), check("t2", "assert half(2) == 1")]
    return notebook([*map(cell, more), *first, *second])


def test_only_a_test_that_an_obstacle_may_have_failed_is_in_doubt(root):
    right, wrong = "def double(x): return 2 * x", "def double(x): return x"
    put(root / "source/hw/a.ipynb", work(right))
    mva(root, "course", ".", "--update")
    handed_in = {
        "above": work(f"import not_here\n{right}"),
        "through": work(f"TWO = lib.two\n{right}", "import not_here as lib"),
        "file": work("def double(x): return x * int(open('two.txt').read())"),
        "wrong": work(wrong, "import not_here"),
    }
    for student, content in handed_in.items():
        put(root / f"submitted/{student}/hw/a.ipynb", content)
    mva(root, "grade", "hw")
    with open_gradebook(Course(root)) as gradebook:
        found = {s: Scores(gradebook, "hw").stored(s).record.findings for s in handed_in}
    assert all((t1.share, t2.share, t2.doubt) == (0, 1, "") for t1, t2 in found.values())
    assert all("package not_here" in found[student][0].doubt for student in ("above", "through"))
    assert "a file" in found["file"][0].doubt and not found["wrong"][0].doubt
