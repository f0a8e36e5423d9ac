"""Whose work a course folder holds."""


def test_odd_folders_stop_nobody_and_misplaced_work_is_not_missing(course, work, mva, state):
    submitted = course.root / "submitted"
    odd = ["Zoé O'Neil [2] *", " 007 "]
    for folder in (*(f"{name}/lab1" for name in odd), "cased/Lab 1", "loose", "Zo\udc82/lab1"):
        work.save(submitted / folder)
    assert "Zo? is left out" in mva("grade", "lab1", "--jobs", 1, cwd=course.root).stderr
    found = state(course)
    assert [found[name].status for name in odd] == ["graded", "graded"]
    for student, stray in (("cased", "Lab 1"), ("loose", "lab1.ipynb")):
        assert found[student].status == "needs_review" and stray in found[student].note
    assert course.submitters("lab2") == []
