"""Collecting is safe to repeat, and safe to get wrong."""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.lms.downloads import files_by_sender
from autograder.lms.store import store_submission
from autograder.model.arrivals import Arrival, time_in
from autograder.model.course import Course
from autograder.model.file_entries import FileEntry
from tests.autograder.desk import QUESTIONS
from tests.work import Work

NEXT_DAY = {"time": "Sunday, 31 October 2027, 9:05 PM"}


def test_a_mended_file_outlasts_the_same_download(desk, moodle):
    desk.collect(moodle.files(ann="broken", ben="b"))
    (desk.root / "submitted/ann-ash/lab1/lab1.ipynb").write_text("mended")
    said = desk.collect(moodle.files(ann="broken", ben="b2"))
    assert "Replaced: ben-birch." in said and "ann-ash: Your changes to the files are kept" in said
    assert desk.files()["ann-ash/lab1/lab1.ipynb"] == b"mended"

    assert "had mended are in replaced/" in desk.collect(moodle.files(ann="new"))
    assert b"mended" in desk.files("replaced").values()
    assert "Older than what is here: ann-ash, ben-birch." in desk.collect(
        moodle.files(ann="broken", ben="b")
    )
    assert sorted(desk.files().values()) == [b"b2", b"new"]


def test_work_collected_before_any_history_was_kept(desk, moodle):
    desk.collect(moodle.files(ann="a"), *moodle.sheet(ann={}))
    desk.write("course/submitted/ann/lab1/lab1.ipynb", "mended")
    (desk.root / "logbook/lab1-arrivals.json").unlink()
    assert "1 unchanged" in desk.collect(moodle.files(ann="a"), *moodle.sheet(ann={}))
    (desk.root / "logbook/lab1-arrivals.json").unlink()
    desk.collect(moodle.files(ann="a"))
    assert "may have mended" in moodle.marks()["ann"]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 3) | st.just("mend"), max_size=8))
def test_the_latest_version_counts_in_any_order(tmp_path_factory, steps):
    course, arrival = Course(tmp_path_factory.mktemp("course")), Arrival()
    folder, latest, expected = course.folder("submitted", "ann", "lab1"), -1, None
    for at, step in enumerate(steps):
        if step != "mend":
            (draft := course.root / str(at)).mkdir()
            (draft / "a.ipynb").write_text(str(step))
            time = datetime(2027, 1, 1) + timedelta(step)
            store_submission(course, "lab1", "ann", draft, time, arrival)
            latest, expected = max(latest, step), str(step) if step > latest else expected
        elif expected:
            (folder / "a.ipynb").write_text(expected := f"mended {at}")
        if expected:
            assert (folder / "a.ipynb").read_text() == expected
            assert time_in(folder) == datetime(2027, 1, 1) + timedelta(latest)


def test_the_same_files_with_a_later_time_keep_the_first(desk, moodle):
    desk.collect(moodle.files(ann="a"), *moodle.sheet(ann={}))
    said = desk.collect(moodle.files(ann="a"), *moodle.sheet(ann=NEXT_DAY))
    assert "ann: The same files were handed in again 2027-10-31 21:05" in said
    assert moodle.marks() == {"ann": 3}
    assert "handed in again" in desk.marks()["ann"]["note"]


@pytest.mark.parametrize("stale", [False, True])
def test_new_files_without_a_new_time_are_not_on_time(desk, moodle, stale):
    desk.collect(moodle.files(ann="a"), *moodle.sheet(ann={}))
    desk.collect(moodle.files(ann="a2"), *(moodle.sheet(ann={}) if stale else ()))
    assert "time of submission is not known" in moodle.marks()["ann"]
    desk.collect(moodle.files(ann="a2"), *moodle.sheet(ann=NEXT_DAY))
    assert moodle.marks() == {"ann": 2.7}


def test_a_sender_is_one_student_and_a_student_one_sender(desk, moodle):
    desk.roster("id\n000\n001\n")
    download = moodle.files(ann="a", ben="b")
    twice = desk.collect(download, "--assign", "9=000", "--assign", "9=001", code=1)
    assert "both 000 and 001" in twice
    both = desk.collect(download, "--assign", "9=000", "--assign", "10=000", code=1)
    assert "would both be 000" in both and desk.files() == {}


def test_undoing_an_assign_backs_up_the_manual_grades(desk):
    desk.roster("id\n000\n001\n")
    download = {"ashann_7_70_lab1.ipynb": "a"}
    desk.collect(download, "--assign", "7=000")
    desk.perfect("000")
    said = desk.collect(download, "--assign", "7=001")
    (backup,) = desk.root.glob("backups/*/gradebook.db")
    assert backup.parent.name in said
    with closing(sqlite3.connect(backup)) as db:
        scores = db.execute("SELECT manual_score FROM grade WHERE manual_score").fetchall()
    assert scores == [(points,) for points in QUESTIONS.values()]
    desk.perfect("000")
    desk.perfect("001")
    assert [row["ID"] for row in desk.table("--format", "canvas")[1:]] == ["", "7"]


def test_the_notebooks_of_another_assignment_are_refused(desk):
    lab1, lab2 = Work().bytes, Work("lab2").bytes
    wrong = {"ann_1_70_lab1.ipynb": lab2, "ben_2_71_x.ipynb": lab2, "cat_3_72_x.pdf": "%PDF"}
    assert "download of lab2, not lab1" in desk.collect(wrong, code=1)
    assert desk.table() == []
    desk.collect({"ann_1_60_lab1.ipynb": lab1, "ben_2_61_lab1.ipynb": lab2})  # one student's slip
    with_its_lab = {"ann_1_80_lab1.ipynb": lab1 + b" ", "ann_1_81_lab2.ipynb": lab2}
    assert "download of lab2" in desk.collect(with_its_lab, code=1)
    assert "1 new" in desk.collect(with_its_lab, assignment="lab2")
    assert "1 replaced" in desk.collect(with_its_lab, "--force")


def test_moodles_numbers_give_away_another_assignment(desk, moodle):
    desk.collect(moodle.files(ann="a", ben="b"), *moodle.sheet(ann={}, ben={}))
    before, other = desk.files(), type(moodle)(desk, first=50)
    assert "another assignment" in desk.collect(other.files(ann="x", ben="y"), code=1)
    assert "another assignment" in desk.collect(other.files(ann="x"), *other.sheet(ann={}), code=1)
    assert desk.files() == before
    assert "2 replaced" in desk.collect(other.files(ann="x", ben="y"), "--force")
    assert desk.marks().keys() == {"ann", "ben"}


@pytest.mark.parametrize("as_folder", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        ". Ravi_7_assignsubmission_file/lab1.ipynb",
        ".Ravi_7_assignsubmission_file_lab1.ipynb",
        "Ravi_7_assignsubmission_file/.lab1.ipynb",
        "Ravi_7_assignsubmission_file_.lab1.ipynb",
        "ravi_7_70_.lab1.ipynb",
        ". Ravi/.lab1.ipynb",
    ],
)
def test_a_dot_hides_no_sender_and_no_upload(desk, name, as_folder):
    desk.roster("id,name\n007,. Ravi\n")
    beside = name.rpartition("/")[0] or "."
    litter = [".DS_Store", "._lab1.ipynb", ".ipynb_checkpoints/lab1.ipynb", ".lab1.py.swp"]
    files = {name: "work"} | {f"{beside}/{each}": "litter" for each in litter}
    if as_folder:
        for path, content in files.items():
            desk.write(f"inbox/{path}", content)
        desk.run("collect", "lab1", "../inbox")
    else:
        desk.collect(files)
    assert desk.files() == {"007/lab1/lab1.ipynb": b"work"}


def test_a_loose_file_names_its_assignment_in_any_case():
    entries = [FileEntry((name,), 1, bytes) for name in ("ann_Hw.ipynb", "ben_hw2.ipynb")]
    found, strays = files_by_sender(entries, "Hw", ["Hw", "Hw2"], lambda _: False)
    assert [sent.origin.key for sent in found] == ["ann"] and strays == entries[1:]
