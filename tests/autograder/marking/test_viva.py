import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from autograder.marking.viva.examples import examples_of, numbers_in, written_out
from autograder.model.groups import Groups, write_groups
from tests.autograder.desk import Desk
from tests.autograder.marking.lab1_alone import lab1_alone
from tests.autograder.pages import assert_inert
from tests.work import Work

VALUES = st.recursive(st.integers(-99, 99), lambda inner: st.lists(inner, min_size=1, max_size=2))


@pytest.fixture(scope="module")
def lab1(tmp_path_factory):
    return lab1_alone(tmp_path_factory.mktemp("viva"))


@given(VALUES)
def test_a_result_reads_back_as_itself(value):
    assert eval(written_out(value)) == value
    assert written_out((np.array([-0.0, 1 / 3]), np.True_)) == "([0, 0.3333], True)"


@pytest.mark.parametrize("value", [None, "text", np.zeros(13), [np.nan], [], np.array(["a"])])
def test_other_results_are_not_for_paper(value):
    assert numbers_in(value) is None


def test_the_call_is_not_the_one_whose_result_the_docstring_prints(lab1):
    exercise = lab1[1].written("lab1").exercise("soft_threshold")
    examples = examples_of(exercise, [])["soft_threshold"]
    assert len(examples) > 1 and not any(each.text in exercise.answer for each in examples)


def test_the_key_is_what_the_printed_code_returns(lab1, tmp_path, monkeypatch):
    (course, source), trace = lab1, tmp_path / "ran-outside"
    monkeypatch.chdir(course.root)
    desk = Desk(course)
    solved, odd, blank = (Work(solved=n == 0, source=source) for n in range(3))
    odd["soft_threshold"] = f"""def soft_threshold(z, t):
    try:
        open({str(trace)!r}, "w").write("<script>evil()</script>")
    except OSError:
        pass
    return z + t"""
    odd["polynomial_features"] = "def polynomial_features(x, degree):\n    while True: pass"
    for student, work in {"a": solved, "odd": odd, "blank": blank}.items():
        work.save(course.folder("submitted", student, "lab1"))
    desk.roster("id\na\nb\nodd\nblank\n")
    write_groups(course, "lab1", Groups({"a": "Team", "b": "Team"}))
    said = desk.run("viva", "lab1")
    assert "Fewer questions for blank (0), odd (1)." in said and not trace.exists()

    pages = [(course.root / f"reports/lab1-viva{end}.html").read_text() for end in ("", "-key")]
    assert_inert(pages[0])
    sheets, key = (BeautifulSoup(page, "html.parser") for page in pages)
    sections = sheets.select("article section")
    assert [len(sheet.select("section")) for sheet in sheets.select("article")] == [3, 3, 1]
    assert sections[:3] != sections[3:6]  # partners' sheets differ, though one question may not
    assert "The reference answer returns" in key.select("li")[-1].text and ">>>" not in sheets.text
    for section, answer in list(zip(sections, key.select("li b"), strict=True))[:6]:
        listing, call, *change = section.select("pre")
        lines = [line.text[4:] for line in listing.select("span")]
        for at, line in enumerate(listing.select("span")):
            if line.get("class"):
                lines[at] = lines[at].replace(lines[at].strip(), change[0].text)
        written = source.written("lab1")
        namespace = written.run(name for each in written.exercises for name in each.check.functions)
        *setup, last = call.text.split("\n")
        exec("\n".join([*lines, *setup]), namespace)
        assert written_out(eval(last, namespace)) == answer.text
    assert sum(len(section.select("pre")) == 3 for section in sections) == 4


def test_what_cannot_have_sheets_is_refused(desk, work):
    assert "mva collect" in desk.refusal("viva", "lab1")
    work.save(desk.course.folder("submitted", "a", "lab1"))
    assert "no student 'zed'" in desk.refusal("viva", "lab1", "--student", "zed")
    desk.roster("id,name\nzed,Zoé Z\n")
    assert "zed has handed in no lab1" in desk.refusal("viva", "lab1", "--student", "zoe z")
