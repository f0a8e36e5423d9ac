"""`mva check` agrees with grading, and says what grading will lack."""

import os

import numpy as np

from tests.small_source import SOURCE


def test_check_runs_all_of_the_students_code_before_it_fails_an_answer(mva, work, tmp_path):
    work.insert(work.at("ridge"), "a, b = {}, {}")
    work.insert(work.at("ridge"), "for d in (a, b): d['z'] = 1")
    work.first_run("b['z']", key="ridge")
    printed = mva("check", work.save(tmp_path), cwd=SOURCE.root).stdout
    assert "✗" not in printed and "Warning" not in printed


def test_check_warns_of_what_grading_will_lack(mva, work, tmp_path, monkeypatch):
    folder, elsewhere = tmp_path / "work", tmp_path / "elsewhere"
    work.first_run(
        "import on_my_laptop, mine, scipy.linalg, os\n"
        f"np.load('here.npy'), np.load({str(elsewhere / 'there.npy')!r}), os.system('')\n"
        "np.save('made.npy', 1), np.load('made.npy')",
        key="spread",
    )
    work.insert(len(work.cells), "import only_for_my_plots")
    notebook = work.save(folder)
    elsewhere.mkdir()
    for module in (folder / "mine.py", elsewhere / "on_my_laptop.py"):
        module.touch()
    for array in (folder / "here.npy", elsewhere / "there.npy"):
        np.save(array, 1)
    monkeypatch.setenv("PYTHONPATH", f"{elsewhere}{os.pathsep}{os.getenv('PYTHONPATH', '')}")
    printed = mva("check", notebook, cwd=SOURCE.root, fresh=True).stdout
    warnings = [line for line in printed.splitlines() if line.startswith("Warning")]
    expected = ["own mine", "on_my_laptop, which", "there.npy, which", "here.npy: hand", "process"]
    assert len(warnings) == len(expected)
    assert all(any(words in line for line in warnings) for words in expected)


def test_check_does_not_blame_an_answer_for_the_one_that_it_calls(mva, work, tmp_path):
    work.wrong("soft_threshold")
    printed = mva("check", work.save(tmp_path), cwd=SOURCE.root, check=False).stdout
    assert "Your code calls soft_threshold, which fails" in printed
