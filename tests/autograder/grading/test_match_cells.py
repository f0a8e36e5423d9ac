"""A written answer is found wherever a student put it, or else left to a person."""

import pytest

from autograder.authoring.build import built_catalogue
from autograder.grading.find_notebook import choose
from autograder.model.archives import zipped
from autograder.model.source import read_source
from autograder.model.submission import Submission
from mvalib.workbook.notebook.template import template_of
from tests.autograder.pages import png
from tests.small_source import CATALOGUE, info
from tests.work import as_colab


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize("place", ["in it", "below", "in the question", "as code", "in quotes"])
def test_a_written_answer_is_found_where_students_put_it(work, marked, place, ids):
    key, text = work.questions[1], "It's the bias, I think."
    at = work.at(key)
    work[key] = text if place in ("in it", "as code") else "YOUR ANSWER HERE"
    if place == "below":
        work.insert(at + 1, text, "markdown")
    elif place == "in quotes":
        work.insert(at + 1, text := f'"""{text}"""')
    elif place == "in the question":
        work.cells[at - 2]["source"] += f"\n\n{text}"
    elif place == "as code":
        work.cells[at]["cell_type"] = "code"
    answer = marked(work if ids else as_colab(work.notebook)).record.written[1]
    assert answer.text == text


TEXT = "The weights all tend to zero."
IN_THE_NOTEBOOK = {
    "a new cell": lambda work: work.insert(len(work.cells), TEXT, "markdown"),
    "a raw cell": lambda work: work.insert(0, TEXT, "raw"),
    "a comment": lambda work: work.insert(len(work.cells), f"# {TEXT}"),
    "a comment beside code": lambda work: work.insert(2, f"x = 1  # {TEXT}"),
    "a variable": lambda work: work.insert(2, f"answer = {TEXT!r}"),
    "a number": lambda work: work.insert(work.at("large_penalty") + 1, "answer = 0"),
    "words that do not compile": lambda work: work.insert(2, TEXT),
    "an exercise's comment": lambda work: append(work, "ridge", f"  # {TEXT}"),
    "an exercise's variable": lambda work: append(work, "ridge", "\nanswer = 'zero'"),
    "an exercise's string": lambda work: append(work, "ridge", f"\n    print({TEXT!r})"),
    "a test cell": lambda work: append(work, "ridge-check", f"  # {TEXT}"),
    "the lesson": lambda work: append(work, work.cells[0]["id"], f"\n\n{TEXT}"),
    "the lesson's own words": lambda work: work.cells[0].update(source="lab"),
    "the other answer": lambda work: append(work, "large_threshold", TEXT),
    "a pasted picture": lambda work: work.cells[work.at("large_penalty")].update(
        source="", attachments={"a.png": {"image/png": png()}}
    ),
}


def append(work, key, text):
    work[key] += text


@pytest.fixture
def code_only(work):
    for key in work.questions:
        work[key] = work.blank[key]
    return work


def first_answer(files, template=None, versions=()):
    template = template or template_of(info("lab1"))
    return choose(Submission(files), template, CATALOGUE, versions).chosen.written[0]


def test_a_blank_beside_plain_code_is_certain(code_only):
    receipts = {"timestamp.txt": b"2027-01-01", "backup.ipynb": code_only.bytes}
    assert first_answer({"lab1.ipynb": code_only.bytes} | receipts).text == ""
    assert first_answer(as_colab(code_only.notebook)).text == ""


@pytest.mark.parametrize("place", IN_THE_NOTEBOOK)
def test_a_blank_is_left_to_a_person_if_the_notebook_holds_more(code_only, place):
    IN_THE_NOTEBOOK[place](code_only)
    answer = first_answer({"lab1.ipynb": code_only.bytes})
    assert answer.text is None and answer.elsewhere


@pytest.mark.parametrize("name", ["answers.png", "onlinetext.html", "a.py", "a.xyz", "notes.ipynb"])
@pytest.mark.parametrize("packed", [False, True])
def test_a_blank_is_left_to_a_person_if_any_other_file_came(code_only, name, packed):
    files = {"lab1.ipynb": code_only.bytes, name: b'{"cells": []}'}
    answer = first_answer({"all.zip": zipped(files.items())} if packed else files)
    assert answer.text is None and name in answer.elsewhere


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize("place", ["nowhere", "in its cell", "in the question"])
def test_an_earlier_versions_sentences_are_not_the_students(code_only, revised, ids, place):
    later = template_of(built_catalogue(read_source(revised).assignments[:1]).assignments[0])
    if place == "in its cell":
        code_only["large_penalty"] = TEXT
    elif place == "in the question":
        code_only.cells[code_only.at("large_penalty") - 2]["source"] += f"\n\n{TEXT}"
    files = {"lab1.ipynb": code_only.bytes} if ids else as_colab(code_only.notebook)
    answer = first_answer(files, later, (info("lab1").notebook,))
    assert answer.text == ("" if place == "nowhere" else TEXT)


def test_a_course_grades_against_every_version_that_it_released(desk, grade, code_only, revised):
    code_only.save(desk.course.folder("submitted", "ada", "lab1"))
    desk.run("course", ".", "--update", "--source", revised)
    ((mark, _),) = grade(desk.root)
    assert (mark.state.status, mark.final) == ("graded", True)


def test_conflict_markers_are_named(marked, work):
    conflict = work.bytes.replace(b"\n", b"\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n", 1)
    cause = marked({"lab1.ipynb": conflict}).record.cause
    assert "conflict" in cause and "open the notebook in JupyterLab" not in cause
