"""A comment changes no frozen file and regrades nobody. What decides a score does both."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.authoring.assignment import load
from autograder.authoring.digests import LIBRARY, Dependencies, meaning
from tests.default_source import SOURCE

SECTION, CHECKS = "mine/example/s01_scaling.py", "mine/example/s01_scaling_checks.py"
CODE = ["def f(x):", "    y = x + 1", "    return [y, 'a']", "z = f(2)"]


@given(st.lists(st.tuples(st.integers(0, 3), st.text("ab #'=", max_size=9))))
def test_comments_and_blank_lines_do_not_change_the_meaning(comments):
    lines = list(CODE)
    for at, comment in comments:
        lines[at] += f"  # {comment}\n"
    lines[0] += '\n    """A docstring."""'
    assert meaning("\n".join(lines)) == meaning("\n".join(CODE))


@pytest.mark.parametrize(("old", "new"), [("1", "1.0"), ("1", "True"), ("+", "-"), ("'a'", "'b'")])
def test_any_change_to_the_code_does(old, new):
    assert meaning("\n".join(CODE).replace(old, new)) != meaning("\n".join(CODE))


def test_a_comment_changes_no_frozen_file_and_regrades_nobody(author):
    author.course("--example-class", "2")
    author.grade()
    frozen = author.files("mine/build/example/*.bin")
    author.edit(CHECKS, "scaling = ", "# A comment.\nscaling = ")
    author.edit(SECTION, "    Z = standardise(X)\n", "    Z = standardise(X)  # first\n")
    author.run("build", "--check", cwd="mine")
    assert "0 graded now" in author.grade(fresh=True)
    assert author.files("mine/build/example/*.bin") == frozen


def test_a_new_case_is_out_of_date_until_built_and_regrades(author):
    author.course()
    author.hand_in(
        "ada", standardise="def standardise(X): return ((X - X.mean(0)) / X.std(0))[:20]"
    )
    author.grade()
    assert author.marks()["ada"]["auto_score"] == "2"
    more = '    yield case("X is long", X=rng.normal(size=(25, 2)))\n'
    author.edit(CHECKS, "    yield case(", f"{more}    yield case(")
    assert "Out of date" in author.refusal("build", "--check", cwd="mine")
    assert "1 graded now" in author.grade()
    assert author.marks()["ada"]["auto_score"] == "0"


def test_a_change_to_a_required_answer_regrades_the_assignment_that_uses_it(second):
    second.course()
    second.hand_in("ada", "second")
    second.grade("second")
    frozen = second.files("mine/build/second/*.bin")
    second.edit(SECTION, "return (X - X.mean", "return 2 * (X - X.mean")
    assert "1 graded now" in second.grade("second")
    assert second.files("mine/build/second/*.bin") != frozen


def test_the_challenge_rests_on_the_answer_that_scores_it_and_on_its_data():
    project = load(SOURCE.assignment("project"))
    behind = Dependencies(project)
    behind.add_file(project.exercise("challenge").checks_file)
    assert LIBRARY / "datasets/trees.py" in behind.files
    without = behind.digest()
    behind.add_names(["average_precision"], within=load(SOURCE.assignment("lab3")))
    assert behind.digest() == without
    behind.add_names(["integral_image"], within=load(SOURCE.assignment("lab3")))
    assert behind.digest() != without


def test_a_docstrings_example_is_part_of_the_public_check(author):
    author.run("build", cwd="mine")
    author.edit(SECTION, "[[0.0], [10.0], [1.0]]", "[[0.0], [20.0], [1.0]]")
    assert "Out of date" in author.refusal("build", "--check", cwd="mine")
