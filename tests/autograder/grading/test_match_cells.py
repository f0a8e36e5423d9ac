"""A written answer is found wherever a student put it, or else left to a person."""

import pytest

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


@pytest.mark.parametrize("place", ["new cell", "comment", "lesson", "report"])
def test_a_blank_is_left_to_a_person_if_the_answer_may_be_elsewhere(work, marked, place):
    for key in reversed(work.questions):
        work[key] = "YOUR ANSWER HERE"
    assert marked(work).record.shares()[key] == 0
    text, files = "# My answer to question 1: it overfits.", {}
    if place == "lesson":
        work.cells[work.at(key) + 1]["source"] += f"\n\n{text}"
    elif place == "report":
        files["answers.txt"] = text.encode()
    else:
        work.insert(len(work.cells), text, "code" if place == "comment" else "markdown")
    assert key not in marked(files | {"lab1.ipynb": work.bytes}).record.shares()
