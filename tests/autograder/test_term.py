"""A term of the real course from end to end, by way of a platform."""

import zipfile
from functools import partial

from tests import default_source
from tests.default_source import info
from tests.installing import Installation
from tests.work import Work

ENTRIES = info("lab1").exercises
FURTHER = [entry.key for entry in ENTRIES if entry.further]


def test_a_term(real_desk, mva, tmp_path):
    desk, new_work = real_desk, partial(Work, source=default_source)
    desk.settings(
        due="lab1 = 2027-10-15 23:59:00",
        late='time_zone = "Europe/Paris"\npercent_per_day = 10',
        weights="lab1 = 20",
    )
    desk.roster("Students;;\nID;Name;E-mail\n01;Zoé Müller;z@s.test\n02;Al Ng;a@s.test\n"
                "03;Al Ng;b@s.test\n04;Bo Li;c@s.test\n05;No Show;d@s.test\n")  # fmt: skip
    desk.run("handout", "--assignment", "lab1")
    student = Installation(home := tmp_path / "home").install_handout(desk.root / "handout.zip")
    probe = (
        "from importlib.util import find_spec; import mvalib; "
        "from mvalib.workbook.catalogue import installed_catalogue; "
        "print(find_spec('solutions'), find_spec('autograder'), *installed_catalogue().names, "
        "mvalib.__file__)"
    )
    assert student.run("python", "-c", probe).startswith(f"None None lab1 {home}/env/")
    student.run("mva", "start", "--copy-only")
    assert (home / "work/lab1.ipynb").read_bytes() == info("lab1").notebook
    solved = new_work().save(home / "work")
    assert student.run("mva", "check", solved).count("✓") == len(ENTRIES)

    def work(*mistakes):
        made = new_work()
        for key in FURTHER:
            made[key] = made.blank[key]
        for key in mistakes:
            made.wrong(key)
        return made.bytes

    def hand_in(*changes):
        rows = {
            21: (
                "Zoé Müller",
                "z@s.test",
                "Friday, 15 October 2027, 11:59 PM",
                solved.read_bytes(),
            ),
            22: ("Al Ng", "b@s.test", "Sunday, 17 October 2027, 8:00 AM", work("ridge")),
            23: (
                "Al Ng",
                "a@s.test",
                "Monday, 11 October 2027, 8:00 AM",
                work("ridge", "cross_validation"),
            ),
            24: ("Bo Li", "c@s.test", "Monday, 11 October 2027, 9:00 AM", b"%PDF-1.7"),
        }
        rows |= {key: (*rows[key][:2], *change) for key, *change in changes}
        sheet = desk.worksheet(*((key, *row[:3]) for key, row in rows.items()))
        files = {f"{r[0]}_{key}_assignsubmission_file/lab1.ipynb": r[3] for key, r in rows.items()}
        desk.collect(files, "--sheet", sheet)
        return mva("grade", "lab1", cwd=desk.root, fresh=True).stdout

    assert "4 graded now" in hand_in()
    assert [(row["status"], row["final"]) for row in desk.marks().values()] == [
        *[("graded", "no")] * 3,
        ("needs_review", "no"),
        ("missing", "no"),
    ]
    assert "2 days late" in desk.course.feedback_page("03", "lab1").read_text(encoding="utf-8")
    questions = new_work().questions
    for who, points in {"01": 1.5, "02": 1, "03": 2}.items():
        desk.by_hand(who, dict.fromkeys(questions, points))

    desk.run("extend", "lab1", "04", "--days", 3)
    monday = "Monday, 18 October 2027, 6:00 PM"
    assert "2 graded now, 2 unchanged" in hand_in(
        (23, monday, work("cross_validation")), (24, monday, work())
    )
    desk.by_hand("04", dict.fromkeys(questions, 0.5))

    worth = {entry.key: entry.points for entry in ENTRIES}
    extra, asked = sum(worth[key] for key in FURTHER), len(questions)
    core = sum(worth.values()) - extra
    most = core + 2 * asked
    expected = {
        "z@s.test": min(1, (core + extra + 1.5 * asked) / most),
        "a@s.test": (core - worth["cross_validation"] + asked) / most - 0.3,
        "b@s.test": (most - worth["ridge"]) / most - 0.2,
        "c@s.test": (core + 0.5 * asked) / most,
    }
    expected = {email: round(20 * share, 2) for email, share in expected.items()}
    final = {
        r["email"]: float(r["course_mark"]) for r in desk.table() if r["course_final"] == "yes"
    }
    moodle = {r["Email address"]: float(r["lab1"]) for r in desk.table("--format", "moodle")}
    assert final == moodle == expected

    desk.run("report", "lab1")
    diagnosis = new_work().wrong("ridge").partition(".")[0]
    assert diagnosis in (desk.root / "reports/lab1.html").read_text(encoding="utf-8")
    desk.run("export", "--format", "feedback", "--assignment", "lab1")
    with zipfile.ZipFile("feedback.zip") as archive:
        page = archive.read("Al Ng_22_assignsubmission_file_lab1-feedback.html").decode()
    assert diagnosis in page and "not final" not in page
