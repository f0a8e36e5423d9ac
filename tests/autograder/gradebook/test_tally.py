"""Who waits for what, as `mva status` tells it."""

import os

from autograder.gradebook import submitted_files
from mvalib.workbook.files import write_whole


def test_status_names_the_students_behind_each_reason(desk):
    desk.roster("id\nada\nbo\ncy\ndi\n")
    desk.perfect("ada")
    desk.record("bo", answer="Because.")
    desk.record("cy", cause="It is damaged.")
    desk.marks()  # which notes the checks that these results came from
    assert desk.run("status").splitlines() == [
        "lab1: 1 final, 1 not final, 1 in need of review, 1 missing.",
        "  Manual grading is still to do.",
        "    bo",
        "  It is damaged.",
        "    cy",
        "  Nothing was handed in.",
        "    di",
        "lab2: Nobody has handed it in.",
    ]


def test_status_tells_ungraded_work_and_an_assignment_that_does_not_count(desk, work):
    desk.settings(weights="lab2 = 3")
    work.save(desk.course.folder("submitted", "ada", "lab1"))
    assert desk.run("status", "lab1").splitlines()[:2] == [
        "lab1: 1 not graded yet.",
        "  It has no weight in mva.toml, so it counts for nothing.",
    ]


def test_a_folder_is_read_again_only_once_it_has_changed(course, monkeypatch):
    reads, gather = [], submitted_files.gather
    monkeypatch.setattr(submitted_files, "gather", lambda *a: reads.append(a) or gather(*a))
    write_whole(path := course.folder("submitted", "ada", "lab1") / "in/lab1.ipynb", "first")

    def digests():
        return submitted_files.submitted_files(course, "ada", "lab1").digests

    assert digests() == digests() and len(reads) == 2  # it is too young to be trusted
    monkeypatch.setattr(submitted_files, "SETTLING_SECONDS", -1)
    assert (first := digests()) == digests() and len(reads) == 3
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:  # the same size, and the same date
        path.write_text("other")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert digests() != first
