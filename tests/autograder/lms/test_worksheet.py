"""What Moodle's worksheet and Canvas's files say, beside who sent what."""

from autograder.course.example_class import add_example_class

LATE = {"time": "Tuesday, 2 November 2027, 9:05 PM"}
DUE, LATER = "Saturday, 30 October 2027, 11:59 PM", "Friday, 5 November 2027, 11:59 PM"
EXTENDED = {"Status": f"Submitted for grading - Graded - Extension granted until: {LATER}"}
WITHOUT_NAMES = ("Full name", "Email address")


def test_extensions_and_overrides_count(desk, moodle):
    sheet = moodle.sheet(
        ann=LATE | EXTENDED,
        ben=LATE | {"Due date": LATER},
        cat=LATE | {"Due date": DUE, "Status": "Submitted for grading - 2 days 22 hours late"},
        dan=LATE | {"Due date": "Monday, 1 November 2027, 11:59 PM", "Online text": "a, " * 60_000},
    )
    said = desk.collect(moodle.files(ann="a", ben="b", cat="c", dan="d"), *sheet)
    assert "ann has until 2027-11-05 23:59" in said and "cat has until" not in said
    assert moodle.marks() == {"ann": 3, "ben": 3, "cat": 2.1, "dan": 2.7}


def test_an_extension_that_leaves_the_worksheet_is_left_to_a_person(desk, moodle):
    download = moodle.files(ann="a")
    desk.collect(download, *moodle.sheet(ann=LATE | EXTENDED))
    desk.collect(download, *moodle.sheet(ann=LATE))
    assert "no longer shows the extension" in moodle.marks()["ann"]
    desk.run("extend", "lab1", "ann", "--cancel")
    assert moodle.marks() == {"ann": 2.1}


def test_a_draft_or_a_withdrawal_is_not_final_until_settled(desk, moodle):
    draft = {"Status": "Draft (not submitted)"}
    download = moodle.files(ann="a", ben="b", cat="c")
    desk.collect(download, *moodle.sheet(ann=draft, ben=draft, cat={}))
    sheet = moodle.sheet(ann=draft, ben={}, cat={"time": "-"})
    download = moodle.files(ann="a", ben="b")
    assert "ann: Moodle's worksheet says \"Draft" in desk.collect(download, *sheet)
    marks = moodle.marks()
    assert "Draft (not submitted)" in marks["ann"] and "withdrawn" in marks["cat"]
    assert marks["ben"] == 3
    desk.run("accept", "lab1", "ann", "cat")
    assert "Not final" not in desk.collect(download, *sheet)
    assert moodle.marks() == {"ann": 3, "ben": 3, "cat": 3}
    desk.collect(moodle.files(ann="a2"), *moodle.sheet(ann=draft | LATE))
    assert "Draft" in moodle.marks()["ann"]


def test_every_row_is_accounted_for(desk, moodle):
    desk.collect(moodle.files(ann="a", ben="b"), *moodle.sheet(ann={}, ben={}))
    desk.collect(moodle.files(ann="a"), *moodle.sheet(ann={}, ben=LATE, cat={}, dan={"time": "-"}))
    marks = moodle.marks("--missing-as-zero")
    assert (marks["ann"], marks["dan"]) == (3, 0)
    assert "a later submission" in marks["ben"] and "no files were collected" in marks["cat"]


def test_a_german_worksheet_is_read(desk, moodle):
    sheet = desk.write(
        "Bewertungen.csv",
        "ID;Vollständiger Name;E-Mail-Adresse;Status;Beginn;Ende;Schluss;Bewertung;"
        "Zuletzt geändert (Abgabe)\n"
        "Teilnehmer/in9;Ann Ash;ann@school.test;Zur Bewertung abgegeben;;;;;"
        "Montag, 1. November 2027, 21:05\n"
        "Teilnehmer/in10;Ben Birch;ben@school.test;Zur Bewertung abgegeben;;"
        "Mittwoch, 1. Dezember 2027, 23:59;;;Montag, 1. November 2027, 21:05\n"
        "Teilnehmer/in11;Cat Cedar;cat@school.test;Entwurf (nicht abgegeben);;;;;"
        "Freitag, 29. Oktober 2027, 21:05\n",
    )
    desk.collect(moodle.files(ann="a", ben="b", cat="c"), "--sheet", sheet)
    marks = moodle.marks()
    assert (marks["ann"], marks["ben"]) == (2.4, 3) and "Entwurf" in marks["cat"]


def test_a_worksheet_in_another_language_is_refused(desk, moodle):
    sheet = desk.write("a.csv", "ID,Naam,Email,Status,Gewijzigd\nDeelnemer9,Ann,a@b.test,,-\n")
    assert "set your language" in desk.collect(moodle.files(ann="a"), "--sheet", sheet, code=1)
    assert desk.table() == []


def test_blind_marking_has_remedies_that_work(desk, moodle):
    download = {f"Participant_{n}_assignsubmission_file/lab1.ipynb": str(n) for n in (9, 10)}
    blind = moodle.sheet(WITHOUT_NAMES, ann=LATE, ben={})
    assert "reveal the students' identities" in desk.collect(download, *blind, code=1)
    assert desk.table() == []
    desk.collect(download, *moodle.sheet(ann=LATE, ben={}))
    assert "2 unchanged" in desk.collect(moodle.files(ann="9", ben="10"))
    assert moodle.marks() == {"ann": 2.1, "ben": 3}


def test_a_number_alone_places_nobody(desk, moodle):
    download = {"Team A_9_assignsubmission_file/lab1.ipynb": "a"}
    assert "9 is Ann Ash" in desk.collect(download, *moodle.sheet(ann={}), code=1)


def test_canvas_names_numbers_and_test_student(desk):
    desk.settings(late='time_zone = "UTC"')
    desk.roster(
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section\n  Points Possible,,,,,\n"
        "वर्मा,सीता,41,s1,sita,A\nStudent,Test,99,,0a1b,A\n"
    )
    times = desk.write("t.csv", "id,submitted\n41,2027/10/15 11:30:00 PM GMT+2\n")
    desk.collect({"वर्मासीता_41_70_lab1.ipynb": "work"}, "--sheet", times)
    assert desk.marks().keys() == {"s1"}
    assert desk.files()["s1/lab1/timestamp.txt"].startswith(b"2027-10-15 21:30")


def test_the_example_class_can_be_exported_to_each_platform(desk):
    (student,) = add_example_class(desk.course, 1, ["lab1"])
    desk.perfect(student)
    for platform in ("moodle", "canvas"):
        assert desk.table("--format", platform)[-1]["lab1"] == "3"


def test_one_clear_date_settles_the_order_of_day_and_month_in_a_sheet(desk, moodle):
    def collect(*times, code=0):
        sheet = desk.write("t.csv", "id;submitted\nann;{}\nben;{}\n".format(*times))
        return desk.collect({"ann/a.ipynb": "a", "ben/b.ipynb": "b"}, "--sheet", sheet, code=code)

    assert "could be 11 March or 03 November" in collect("03/11/2027 9:00", "", code=1)
    assert "line 2: 2027-10-30 has no time of day" in collect("2027-10-30", "", code=1)
    collect("03/11/2027 9:00", "30/10/2027 9:00")
    assert desk.files()["ann/lab1/timestamp.txt"].startswith(b"2027-11-03 08:00")
