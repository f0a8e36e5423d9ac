"""Which file is graded, and when a person must decide."""

import io
import json
import zipfile

import pytest


def test_blanks_backups_and_other_assignments_beside_the_work_are_passed_over(new_work, marked):
    solved, earlier = new_work(), new_work()
    earlier["denoise"] = earlier.blank["denoise"]
    files = {
        "lab1.ipynb": new_work(solved=False).bytes,
        "lab1 (1).ipynb": earlier.bytes,
        "lab1 (2).ipynb": solved.bytes,
        "lab2.ipynb": new_work("lab2").bytes,
    }
    record = marked(files).record
    assert record.file == "lab1 (2).ipynb"
    assert all(finding.share == 1 for finding in record.findings)


def test_the_expected_name_wins_unless_another_copy_does_better(new_work, marked):
    right, wrong = new_work(), new_work()
    wrong.wrong("ridge")
    assert marked({"lab1.ipynb": right.bytes, "old.ipynb": wrong.bytes}).record.file == "lab1.ipynb"
    for name in ("lab1.ipynb", "a.ipynb"):
        cause = marked({name: wrong.bytes, "final.ipynb": right.bytes}).record.cause
        assert "different answers" in cause and "final.ipynb" in cause


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "holds nothing"),
        ({"lab1.ipynb": b""}, "is empty"),
        ({"lab1.ipynb": b'{"cells": [{"cell_type": "code"'}, "cut short"),
        ({"lab1.ipynb": b"%PDF-1.7"}, "is a PDF"),
        ({"lab1.ipynb": b"<!DOCTYPE html>"}, "web page"),
        ({"lab1.ipynb": b'{"cells": []}'}, "no exercises"),
        ({"lab1.ipynb": b"[" * 100_000}, "nested"),
        ({"lab1.ipynb": json.dumps({"cells": [{}] * 6000}).encode()}, "5,000 cells"),
        ({"lab1.py": b"def ridge(): pass"}, "lab1.py"),
        ({"work.zip": b"PK\x03\x04 and no more"}, "work.zip"),
    ],
)
def test_what_cannot_be_read_needs_review_and_has_no_score(marked, files, words):
    record = marked(files).record
    assert words in record.cause and record.shares() == {}


def test_the_wrong_assignment_is_named(new_work, marked):
    assert "which is lab2" in marked({"lab1.ipynb": new_work("lab2").bytes}).record.cause


def test_a_readable_copy_is_not_graded_in_place_of_a_damaged_original(work, marked):
    files = {"lab1.ipynb": work.bytes[:-500], "lab1-Copy1.ipynb": work.bytes}
    assert "lab1.ipynb is cut short" in marked(files).record.cause


@pytest.mark.parametrize("name", ["lab1.ipynb - Colab.pdf", "lab1.ipynb:Zone.Identifier"])
def test_a_file_named_after_the_notebook_is_no_damaged_copy(work, marked, name):
    assert marked({"mine.ipynb": work.bytes, name: b"%PDF"}).record.file == "mine.ipynb"


def test_a_zip_from_windows_is_read_like_a_folder(new_work, marked):
    right, wrong = new_work(), new_work()
    wrong.wrong("ridge")
    right[right.questions[0]] = wrong[right.questions[0]] = ""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("work\\lab1.ipynb", right.bytes)
        archive.writestr("work\\lab1-Copy1.ipynb", wrong.bytes)
        archive.writestr("work\\.ipynb_checkpoints\\lab1-checkpoint.ipynb", b"")
        archive.writestr("work\\report.pdf", b"%PDF")
    record = marked({"work.zip": buffer.getvalue()}).record
    assert record.file == "work.zip/work/lab1.ipynb"
    assert record.written[0].text is None
    assert "checkpoint" not in " ".join(record.repairs)
