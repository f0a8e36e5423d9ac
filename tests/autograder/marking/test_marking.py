import json
import socket
import sqlite3
from dataclasses import replace
from functools import partial

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import create_engine

from autograder.gradebook import connection
from autograder.gradebook.connection import open_gradebook
from autograder.marking import session
from autograder.marking.access import TOKEN_FILE, course_token
from autograder.marking.answers import similar_order
from autograder.marking.marks import read_points
from autograder.model.course import Course
from autograder.model.groups import Groups, write_groups
from autograder.model.results import AMONG_ANSWERS, ExerciseResult, WrittenAnswer
from autograder.model.rubric import RubricItem
from mvalib.errors import UserError
from mvalib.workbook.checks.verdict import Verdict
from tests.autograder.desk import CORE, FURTHER, QUESTIONS
from tests.autograder.ordinary.notebooks import answer, cell, check, notebook, put
from tests.autograder.pages import assert_inert, png, with_active_markup

WITH_ITEMS, WITHOUT_ITEMS = QUESTIONS


def hand_in(desk, **texts):
    for student, text in texts.items():
        written = [WrittenAnswer(key, text, f"<p>{text}</p>" * bool(text)) for key in QUESTIONS]
        desk.record(student, written=written)


def scores(course, key=WITH_ITEMS, assignment="lab1"):
    """The manual scores that the formgrader shows."""
    with open_gradebook(course) as gradebook:
        return {
            submission.student_id: grade.manual_score
            for submission in gradebook.assignment_submissions(assignment)
            for submitted in submission.notebooks
            for grade in submitted.grades
            if grade.name == key
        }


@given(st.integers(0, 200), st.sampled_from(".,"), st.sampled_from(["", " ", "\xa0"]))
def test_points_are_read_with_a_point_or_a_comma(hundredths, separator, space):
    text = f"{space}{hundredths // 100}{separator}{hundredths % 100:02}{space}"
    assert read_points(text, 0, 2) == hundredths / 100


@pytest.mark.parametrize("text", ["2.01", "-1", "nan", "1e0", "1,000.5", "1/2", "1_0", "half", "."])
def test_other_points_are_refused(text):
    with pytest.raises(UserError, match="out of range|not a number"):
        read_points(text, 0, 2)


@given(st.permutations([f"{words} {n}" for words in ("to zero", "they grow") for n in "abcd"]))
def test_similar_answers_come_together(texts):
    kinds = "".join(texts[at][1] for at in similar_order(texts))
    assert kinds in ("oooohhhh", "hhhhoooo")


def test_blank_and_identical_answers_are_marked_together(desk, markers):
    hand_in(desk, a="", b="", c="To zero.", d="To  zero.", e="They grow.", f=None, g=None)
    one, _ = markers()
    one.open(WITH_ITEMS)
    sizes = []
    while card := one.view["card"]:
        assert "Submission" in card["name"]
        sizes.append(len(card["stamps"]))
        one.mark(1) if "zero" in card["answer"]["html"] else one.mark(met=[])
        one.open(WITH_ITEMS, submission=card["id"])
    assert sorted(sizes) == [1, 1, 1, 2]  # the blanks have their final 0, and are put to nobody
    blank = {"a": None, "b": None}
    assert scores(desk.course) == blank | dict.fromkeys("efg", 0) | {"c": 1, "d": 1}
    assert len(one.open(WITH_ITEMS, "a")["stamps"]) == 2


def test_a_blank_comes_with_the_places_that_could_hold_it(desk, markers):
    for student, place in {"a": AMONG_ANSWERS, "b": AMONG_ANSWERS, "c": "answers.pdf"}.items():
        other = WrittenAnswer(WITHOUT_ITEMS, student, f"<p>{student}</p>")
        desk.record(student, written=[WrittenAnswer(WITH_ITEMS, None, elsewhere=place), other])
    one, _ = markers()
    card = one.open(WITH_ITEMS, "c")
    assert card["answer"]["elsewhere"] == "answers.pdf" and len(card["stamps"]) == 1
    shown = [each["answers"][0]["html"] for each in one.open(WITH_ITEMS, "a")["others"]]
    assert shown == ["<p>a</p>", "<p>b</p>"]
    one.mark(met=[])
    assert scores(desk.course) == {"a": 0, "b": 0, "c": None}


def test_markers_get_different_answers_and_never_overwrite_each_other(desk, markers):
    hand_in(desk, a="First.", b="Second.")
    one, two = markers()
    assert one.open(WITH_ITEMS)["id"] != two.open(WITH_ITEMS)["id"]
    one.open(WITH_ITEMS, "a")
    assert two.open(WITH_ITEMS, "a")["heldBy"] == "one"
    one.mark(1, 2, comment="Good.")
    assert two.mark(1, status=409) == "one has changed this mark meanwhile."
    two.open(WITH_ITEMS, "b")
    desk.by_hand("b", {WITH_ITEMS: 0.25})
    assert "formgrader" in two.mark(1, status=409)
    two.open(WITH_ITEMS, "b")
    hand_in(desk, b="A new answer.")
    assert "graded again" in two.mark(1, status=409)
    assert scores(desk.course) == {"a": 2, "b": 0.25}
    assert two.open(WITH_ITEMS, "a")["comment"] == "Good." and two.view["comments"] == ["Good."]


def test_a_save_whose_reply_was_lost_can_be_sent_again(desk, markers):
    hand_in(desk, a="First.")
    one, two = markers()
    one.open(WITH_ITEMS)
    one.mark(1, request="the-same-request")
    two.open(WITH_ITEMS, "a")
    two.mark(1, 2)
    one.mark(1, request="the-same-request")
    two.open(WITH_ITEMS, "a")
    assert scores(desk.course) == {"a": 2}
    assert [entry["marker"] for entry in two.view["history"]] == ["two", "one"]


def test_marks_follow_the_rubric_and_each_change_can_be_undone(desk, markers):
    hand_in(desk, a="A.", b="B.", c="C.", d="D.", e="E.")
    one, two = markers()
    marks = {"a": ([1], ""), "b": ([1, 2], "1,75"), "c": ([], "0,5"), "d": ([1], "")}
    for student, (numbers, points) in marks.items():
        one.open(WITH_ITEMS, student)
        one.mark(*numbers, points=points)
    desk.by_hand("d", {WITH_ITEMS: 0.1})
    before = scores(desk.course)
    assert before == {"a": 1, "b": 1.75, "c": 0.5, "d": 0.1, "e": None}
    two.open(WITH_ITEMS, "e")
    one.set_rubric("1,5", None, "-0.5")
    assert scores(desk.course) == before | {"a": 1.5, "b": 1.25}
    assert "rubric has changed" in two.mark(2, status=409)
    assert "Someone else" in two.set_rubric("1", "1", status=409)
    two.open(WITH_ITEMS, "e")
    two.mark(2)
    assert scores(desk.course)["e"] == 0
    two.open(WITH_ITEMS, "e")
    last, edit, overridden, *_ = (entry["id"] for entry in two.view["history"])
    assert "formgrader" in two.change("undo", change=overridden, status=409)
    two.change("undo", change=last)
    two.change("undo", change=edit)
    assert scores(desk.course) == before and two.open(WITH_ITEMS, "e")["pending"]


def test_the_class_report_counts_each_rubric_item(desk, markers):
    hand_in(desk, a="A.", b="B.", c="C.", d="")
    one, _ = markers()
    for student, numbers in {"a": [1], "b": [1, 2], "d": []}.items():
        one.open(WITH_ITEMS, student)
        one.mark(met=[one.view["items"][number - 1]["id"] for number in numbers])
    desk.run("report", "lab1")
    page = BeautifulSoup((desk.root / "reports/lab1.html").read_bytes(), "html.parser")
    text = " ".join(page.get_text(" ").split())
    assert "1 of 2 Missed: Says what becomes of the prediction." in text
    assert "2 marked, 1 blank, 1 still to mark. Says what becomes of the weights. met by 2" in text


def test_a_change_in_the_source_alters_no_mark(desk, markers, monkeypatch):
    hand_in(desk, a="A.")
    one, _ = markers()
    one.open(WITH_ITEMS)
    assert "Rubric" not in one.view["part"]["model"] and one.view["sourceItems"] is None
    one.mark(1)
    parts_of, items = session.parts_of, (RubricItem("source-1", 2, "Other."),)
    monkeypatch.setattr(
        session,
        "parts_of",
        lambda *a: {k: replace(p, items=items) for k, p in parts_of(*a).items()},
    )
    later, _ = markers()
    assert later.open(WITH_ITEMS, "a")["manual"] == 1 and len(later.view["items"]) == 2
    assert [item["text"] for item in later.view["sourceItems"]] == ["Other."]
    later.open(WITHOUT_ITEMS)  # nobody has marked it
    assert [item["text"] for item in later.view["items"]] == ["Other."]


def test_bad_requests_are_refused_and_change_nothing(desk, markers):
    hand_in(desk, a="A.")
    desk.roster("id,name\nabsent,No Work\n")
    one, two = markers()
    one.open(WITH_ITEMS)
    assert one.mark(points="5", status=400) == "5 is out of range: give from 0 to 2."
    assert "Choose rubric items" in one.mark(status=400)
    assert "no such item" in one.mark(met=["x"], status=400)
    assert "no such submission" in one.mark(1, stamps={"nobody": ""}, status=400)
    assert "out of range" in one.set_rubric("3", status=400)
    assert "no student 'zed'" in one.ask("find", text="zed", status=400)
    assert "no graded work" in one.ask("find", text="No Work", status=400)
    assert "no part" in one.ask("view", part="x", status=400)
    assert "no such change" in one.change("undo", change=7, status=400)
    for field in ("met", "stamps", "points", "comment", "request"):
        assert "reload the page" in one.mark(**{field: 1}, status=400)
    assert one.send("mark", b"{")[0] == one.send("mark", b"[]")[0] == 400
    two.view, two.token = one.view, ""
    assert "token" in two.mark(1, status=403) and "token" in two.ask("overview", status=403)
    assert scores(desk.course) == {"a": None}
    assert one.open(WITH_ITEMS) and one.view["history"] == []


def test_marking_goes_on_while_the_course_is_locked_and_waits_for_a_busy_gradebook(
    desk, markers, monkeypatch
):
    impatient = partial(create_engine, connect_args={"timeout": 0.2})  # in place of five seconds
    monkeypatch.setattr(connection, "create_engine", impatient)
    hand_in(desk, a="A.")
    one, _ = markers()
    one.open(WITH_ITEMS)
    with desk.course.locked():
        other = sqlite3.connect(desk.root / "gradebook.db")
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in one.mark(1, request="to-be-repeated", status=503)
        other.close()
        one.mark(1, request="to-be-repeated")
        assert one.ask("tally")["final"] == 0
    assert scores(desk.course) == {"a": 1}


def test_a_review_is_settled_and_a_score_overridden(desk, markers):
    put(desk.root / "submitted/a/lab1/work.pdf", b"%PDF")
    desk.record("a", cause="work.pdf is a PDF.")
    wrong = Verdict(False, "it fails")
    findings = [
        ExerciseResult(key, 0, wrong, "pass", doubt="It lacks a package." * (key == "ridge"))
        for key in CORE | FURTHER
    ]
    desk.record("b", findings=findings)
    one, _ = markers()
    causes = sorted(row["causes"][0] for row in one.ask("overview")["review"])
    assert causes[0].endswith(": It lacks a package.") and causes[1] == "work.pdf is a PDF."
    card = one.open("", "a", "alone")
    assert card["answer"]["files"] == ["work.pdf"]
    about = {"assignment": "lab1", "submission": card["id"]}
    assert one.send("file", json.dumps(about | {"name": "work.pdf"}).encode()) == (200, b"%PDF")
    assert "no file" in one.ask("file", name="../../../mva.toml", status=400, **about)
    for row in one.view["sheet"]:
        one.open(row["key"], "a", "alone")
        one.mark(points=str(row["most"]))
    assert one.open("", "b", "alone")["answer"]["doubt"]
    one.mark(points="1")
    one.open("classify-check", "b")
    one.mark(points="0,5", comment="One of the two is right.")
    marks = desk.marks()
    assert float(marks["a"]["mark"]) == float(marks["a"]["mark_max"])
    assert float(marks["b"]["manual_score"]) == 1.5
    assert one.ask("overview")["review"] == [] and one.ask("tally")["final"] == 2
    one.open("classify-check", "b")
    one.mark(points="")
    assert scores(desk.course, "classify-check")["b"] is None


def test_a_group_is_found_by_any_member(desk, markers):
    desk.roster("id\na\nb\n")
    hand_in(desk, a="Ours.")
    write_groups(desk.course, "lab1", Groups({"a": "Team", "b": "Team"}))
    one, _ = markers()
    card = one.open(WITH_ITEMS, "b")
    named = one.ask("view", part=WITH_ITEMS, submission=card["id"], move="here", names=True)
    assert named["card"]["name"] == "a, b" and named["total"] == 1


def test_an_answer_comes_with_its_figures_and_stays_inert(desk, markers, work):
    with_active_markup(work).save(desk.course.folder("submitted", "a", "lab1"))
    desk.run("grade", "lab1")
    one, _ = markers()
    card = one.open(WITH_ITEMS)
    assert png() in card["answer"]["figures"][0]
    cells = one.ask("notebook", part=WITH_ITEMS, submission=card["id"])["cells"]
    code = one.open("ridge-check", "a")["answer"]["html"]
    for shown in (card["answer"]["html"], *card["answer"]["figures"], *cells, code):
        assert_inert(shown)
    assert "evil" in card["answer"]["html"] and "evil" in code


def test_an_answer_that_went_astray_is_shown(desk, markers, work):
    work[WITH_ITEMS] = "YOUR ANSWER HERE"
    work["spread"] += "\n# The weights vanish."
    work.save(desk.course.folder("submitted", "a", "lab1"))
    desk.run("grade", "lab1")
    (shown,) = markers()[0].open(WITH_ITEMS)["others"][0]["cells"]
    assert "# The weights vanish." in shown


def test_the_manual_cells_of_an_ordinary_assignment(desk, markers):
    def cells(code, prose):
        return notebook(
            [
                answer("f", "def f():\n    return 1"),
                check("t", "assert f() == 1"),
                cell("Print it.", kind="markdown"),
                cell(code, "shown", grade=True, solution=True, points=1),
                cell("Why?", kind="markdown"),
                cell(prose, "why", "markdown", grade=True, solution=True, points=3),
            ]
        )

    model = "So.\n\n**Rubric**\n\n- (1) One.\n- (2) Two."
    put(desk.root / "source/hw/a.ipynb", cells("print(f())", model))
    put(desk.root / "submitted/s/hw/a.ipynb", cells("print(41 + f())", "Because."))
    desk.run("grade", "hw")
    one, _ = markers("hw", Course(desk.root))
    assert "42" in one.open("a/shown")["answer"]["figures"][0]
    one.mark(points="0,5")
    assert "Because." in one.open("a/why")["answer"]["html"]
    one.mark(2)
    one.open("a/t", "s")
    one.mark(points="0", comment="Hard-coded.")
    found = [scores(desk.course, key, "hw")["s"] for key in ("shown", "why", "t")]
    assert found == [0.5, 2, 0] and one.open("a/t", "s")["comment"] == "Hard-coded."
    desk.run("report", "hw")
    assert "cannot be compared" in (desk.root / "reports/hw.html").read_text(encoding="utf-8")


def test_the_token_is_private_and_kept_until_it_is_renewed(course):
    token = course_token(course)
    assert course_token(course) == token != course_token(course, renew=True)
    assert (course.root / TOKEN_FILE).stat().st_mode & 0o077 == 0
    (course.root / TOKEN_FILE).write_text("")
    assert len(course_token(course)) == len(token)


def test_a_port_in_use_is_refused(desk):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in desk.refusal("mark", "lab1", "--port", taken.getsockname()[1])
    assert "JupyterHub" in desk.refusal("mark", "--hub")
