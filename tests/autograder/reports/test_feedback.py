"""The page that a student gets back."""

import html
import re

from autograder.reports import rendering
from tests.autograder.pages import Markup, assert_inert, with_active_markup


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
