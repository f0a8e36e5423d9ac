"""Nothing is lost to a regrade or a resubmission."""

from autograder.gradebook.connection import open_gradebook
from autograder.model.cell_ids import cell_points


def points(state):
    return sum(mark.points for mark in state.exercises)


def by_hand(course, student, cell, score, comment=None):
    """What the formgrader does."""
    with open_gradebook(course) as gradebook:
        grade = gradebook.find_grade(cell, "lab1", "lab1", student)
        grade.manual_score, grade.needs_manual_grade = score, False
        if comment:
            gradebook.find_comment(cell, "lab1", "lab1", student).manual_comment = comment
        gradebook.db.commit()


def test_only_what_changed_is_regraded_and_manual_grades_survive(course, work, mva, state):
    first, second = work.questions[:2]
    for student in ("ada", "bo"):
        work.save(course.folder("submitted", student, "lab1"))
    assert "2 graded now" in mva("grade", "lab1", cwd=course.root).stdout
    by_hand(course, "ada", first, 1.5, "Nearly.")
    by_hand(course, "ada", second, 2)
    # A new interpreter orders its sets differently, and that must change no digest.
    assert "0 graded now, 2 unchanged" in mva("grade", "lab1", cwd=course.root, fresh=True).stdout
    assert "Nearly." in course.feedback_page("ada", "lab1").read_text()
    full = points(state(course)["ada"])

    work.wrong("ridge")
    work[second] = "On second thoughts..."
    work.save(course.folder("submitted", "ada", "lab1"))
    assert state(course)["ada"].status == "needs_review"  # never the earlier grade
    assert "1 graded now, 1 unchanged" in mva("grade", "lab1", cwd=course.root).stdout
    mva("grade", "lab1", "--force", cwd=course.root)
    ada = state(course)["ada"]
    marks = ada.stored.marks
    assert points(ada) == full - marks["ridge-check"].most
    assert (marks[first].manual, marks[first].pending) == (1.5, False)
    assert (marks[second].manual, marks[second].pending) == (2, True)
    assert ada.stored.comments == {first: "Nearly."}


def test_an_unreadable_resubmission_has_no_score_until_graded_by_hand(
    course, work, mva, state, plan
):
    path = work.save(course.folder("submitted", "ada", "lab1"))
    mva("grade", "lab1", cwd=course.root)
    path.write_bytes(work.bytes[:900])
    assert "ada: lab1.ipynb is cut short" in mva("grade", "lab1", cwd=course.root).stdout
    assert (state(course)["ada"].status, state(course)["ada"].stored) == (
        "needs_review",
        None,
    )
    assert "This is not a zero" in course.feedback_page("ada", "lab1").read_text()
    for cell in cell_points(plan.assignment):
        by_hand(course, "ada", cell, 1)
    assert points(state(course)["ada"]) == len(plan.exercises)
    assert state(course, "lab2")["ada"].status == "missing"
