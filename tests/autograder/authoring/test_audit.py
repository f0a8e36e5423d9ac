"""`mva audit` finds what a build cannot: weak checks, false claims, and cells that fail."""

import pytest

SECTION, CHECKS = "mine/example/s01_scaling.py", "mine/example/s01_scaling_checks.py"


def with_only_case(author, inputs):
    author.write(
        CHECKS,
        author.read(CHECKS).partition("nearest = ")[0]
        + 'nearest = Exercise("most_similar", "X.2", "most_similar", points=3)\n'
        f'@nearest.cases("most_similar")\ndef _(rng):\n    yield case("any", {inputs})\n',
    )


def test_the_audit_tells_a_weak_check_from_a_strong_one(author):
    said = author.run("audit", "--source", "mine")
    assert "    0 missed" in said and "public ones" not in said
    with_only_case(author, "X=rng.normal(size=(3, 2)), i=0")
    assert "  missed  " in author.run("audit", "most_similar", cwd="mine", code=1)


def test_cases_that_ignore_their_generator_are_named(author):
    with_only_case(author, "X=np.array([[0.0], [9], [1]]), i=0")
    assert "hidden cases are the public ones" in author.run("audit", "X.2", cwd="mine")


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (CHECKS, "np.std(column)", "np.var(column)", "correct answer 1, public cases"),
        (CHECKS, '["sklearn"]', '["numpy.column_stack"]', "uses numpy.column_stack"),
        (SECTION, "    2\n", "    1\n", "line 60: the example of most_similar is false"),
    ],
)
def test_a_false_claim_fails_the_audit(author, file, old, new, words):
    author.edit(file, old, new)
    assert words in author.run("audit", cwd="mine", code=1)


def test_a_misspelled_name_gets_the_nearest_key(author):
    assert "choose from standardise, example." in author.refusal("audit", "standardize", cwd="mine")


def test_the_notebooks_are_run_blank_and_solved(second):
    slips = (
        "# %%\nprint(spread(np.eye(2)))\n"
        '# %%\nfrom mvalib import needs\nwith needs("spread"):\n    spread(np.eye(2)).rnd()\n'
    )
    second.write("mine/second/s01_all.py", second.read("mine/second/s01_all.py") + slips)
    said = second.run("audit", "second", "--notebooks", cwd="mine", code=1)
    assert "line 11, in the blank notebook: NotImplementedError" in said
    assert "line 13, in the solved notebook: ✗ AttributeError" in said and "Found 2 faults" in said
