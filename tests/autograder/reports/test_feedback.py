"""The page that a student gets back."""

import base64
import html
import re
import zipfile
from datetime import timedelta

import pytest

from autograder.reports import rendering
from autograder.reports.given import prompts
from mvalib.workbook.files import write_whole
from tests import default_source
from tests.autograder.desk import CORE, DUE, DUE_IN_UTC, FURTHER, LATE, MOST, QUESTIONS
from tests.autograder.pages import Markup, assert_inert, png, with_active_markup


def test_quoted_code_in_a_message_is_marked_and_stays_text():
    assert rendering._code_spans("at `a < b` <i>") == "at <code>a &lt; b</code> &lt;i&gt;"


def test_feedback_stands_alone_names_the_mistake_and_shows_no_secret(work, course, mva):
    hostile = with_active_markup(work)
    diagnosis = hostile.wrong("denoise")
    hostile[hostile.questions[1]] = r"Since $\lambda > 0$."
    hostile.save(course.folder("submitted", "<b>evil", "lab1"))
    mva("grade", "lab1", cwd=course.root)
    page = course.feedback_page("<b>evil", "lab1").read_text()
    assert_inert(page)
    tags = Markup(page).tags
    assert not [tag for tag, found in tags if tag == "script" or "href" in found]
    assert all(found.get("src", "data:").startswith("data:") for _, found in tags)
    assert "<math" in page and diagnosis in html.unescape(re.sub("</?code>", "`", page))
    assert "Rubric" not in page and course.secret not in page and "HIDDEN" not in page


def text_of(desk, student):
    desk.run("export", "--format", "feedback", "--assignment", "lab1")
    with zipfile.ZipFile("feedback.zip") as archive:
        page = archive.read(f"{student}/lab1-feedback.html").decode()
    return " ".join(re.sub("<[^>]*>", " ", page.partition("<body>")[2]).split())


def test_the_page_gives_the_total_and_the_mark_of_the_export(desk):
    desk.settings(due=DUE, late=LATE)
    desk.record("ada", ["ridge", *FURTHER], "Because.", DUE_IN_UTC + timedelta(hours=1))
    assert "so far. It is not final." in text_of(desk, "ada")
    desk.by_hand("ada", QUESTIONS)
    text, row = text_of(desk, "ada"), desk.marks()["ada"]
    assert f"Mark: {row['mark']} / 3 Core" in text and "not final" not in text
    assert f"Total {MOST - CORE['ridge']:g} / {MOST:g}" in text
    assert f"lower by {row['late_penalty']}." in text


def test_an_overridden_exercise_drops_the_verdict_that_contradicts_it(desk):
    desk.perfect("ada", failed=["ridge"])
    assert "slip" in text_of(desk, "ada")
    desk.by_hand("ada", {"ridge-check": CORE["ridge"]})
    assert "slip" not in text_of(desk, "ada") and "set these points" in text_of(desk, "ada")


def test_a_linked_picture_that_was_handed_in_is_on_the_page(desk, grade, work):
    work[work.questions[0]] = "![](figs/proof.png)"
    work.save(folder := desk.course.folder("submitted", "ada", "lab1"))
    write_whole(folder / "figs/proof.png", base64.b64decode(png()))
    grade(desk.root)
    for path in (desk.course.feedback_page, desk.course.review_notebook):
        assert png() in path("ada", "lab1").read_text(encoding="utf-8")


@pytest.mark.parametrize("assignment", ["lab1", "lab2", "lab3"])
def test_no_question_begins_with_lesson_text(assignment):
    assert not [
        text for text in prompts(default_source.info(assignment)).values() if "\n\n" in text
    ]
