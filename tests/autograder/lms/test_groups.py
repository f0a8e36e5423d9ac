"""One submission for a group, and a mark and feedback for each member."""

import zipfile
from html import escape

import pytest

from tests.autograder.desk import QUESTIONS
from tests.work import Work

A, B = {"Group": "R&D_1"}, {"Group": "Team B"}
LATE = {"time": "Sunday, 31 October 2027, 9:05 PM"}
# Since Moodle 4.1, these are the groups' numbers. Cat and Ann have the same ones as participants.
TEAM_A, TEAM_B = "Ramp;D 1_11_assignsubmission_file", "Team B_9_assignsubmission_file"
PAIRS = "id,group\nann,Team 1\nben,Team 1\ncat,\n"


def feedback(desk, assignment="lab1"):
    desk.run("export", "--format", "feedback", "--assignment", assignment)
    with zipfile.ZipFile("feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def groups(desk, text, code=0):
    return desk.run("groups", "lab1", desk.write("groups.csv", text), code=code)


def test_a_project_in_pairs_goes_from_moodle_to_marks_and_feedback(desk, moodle):
    right, wrong = Work(), Work()
    diagnosis = wrong.wrong("ridge")
    wrong["spread"] = wrong.blank["spread"]
    team_a, team_b = TEAM_A.replace("_11_", "_71_"), TEAM_B.replace("_9_", "_79_")
    download = {f"{team_a}/lab1.ipynb": right.bytes, f"{team_b}/lab1.ipynb": wrong.bytes}
    assert "2 new" in desk.collect(download, *moodle.sheet(ann=A, ben=A, cat=B, dan=B))
    desk.run("grade", "lab1")
    assert desk.course.submitters("lab1") == ["ann", "cat"]
    for holder in ("ann", "cat"):
        desk.by_hand(holder, QUESTIONS)
    desk.run("adjust", "lab1", "ben", "--by", "-0,5", "--reason", "Absent from the defence")

    marks = {row["Email address"][:3]: row["lab1"] for row in desk.table("--format", "moodle")}
    assert (marks["ann"], marks["ben"]) == ("3", "2.5")
    assert 0 < float(marks["cat"]) == float(marks["dan"]) < 3
    pages = feedback(desk)  # Moodle hands the file with a group's number to each member
    assert pages.keys() == {f"{team}_lab1-feedback.html" for team in (team_a, team_b)}
    assert [escape(diagnosis[:20]) in page for _, page in sorted(pages.items())] == [False, True]
    assert not any("Absent" in page for page in pages.values())
    desk.run("grade", "lab1")
    own = {name[:3]: page for name, page in desk.files("feedback").items() if ".html" in name}
    assert own.keys() == marks.keys()
    assert [student for student, page in own.items() if b"Absent" in page] == ["ben"]


def test_a_groups_page_never_goes_under_the_number_of_an_outsider(desk, moodle):
    download = {f"{TEAM_A}/lab1.ipynb": "a", f"{TEAM_B}/lab1.ipynb": "b"}
    desk.collect(download, *moodle.sheet(ann=A, ben=A, cat=B, dan=B))
    moodle.marks()
    assert "to others: ann, cat." in desk.run(
        "export", "--format", "feedback", "--assignment", "lab1"
    )
    students = ("ann", "ben", "cat", "dan")
    assert feedback(desk).keys() == {f"{student}/lab1-feedback.html" for student in students}


def test_before_moodle_4_1_each_member_has_a_copy(desk, moodle):
    names = ("Team B-Cat Cedar_11", "Team B-Dan Dogwood_12")
    for content in ("first", "second"):
        download = {f"{name}_assignsubmission_file_/lab1.ipynb": content for name in names}
        row = B | LATE if content == "second" else B
        assert "1 covered by a partner's" in desk.collect(download, *moodle.sheet(cat=row, dan=row))
    assert desk.course.submitters("lab1") == ["cat"]
    desk.run("extend", "lab1", "dan", "--days", 1)
    assert moodle.marks() == {"cat": 2.7, "dan": 3}
    assert [name.partition("_assign")[0] for name in feedback(desk)] == list(names)
    desk.run("extend", "lab1", "Team B", "--days", 1)
    assert moodle.marks() == {"cat": 3, "dan": 3}


def test_a_groups_draft_is_final_for_no_member(desk, moodle):
    draft = B | {"Status": "Draft (not submitted)"}
    desk.collect({f"{TEAM_B}/lab1.ipynb": "b"}, *moodle.sheet(cat=draft, dan=draft))
    assert ["Draft" in note for note in moodle.marks().values()] == [True, True]
    desk.run("accept", "lab1", "dan")
    assert moodle.marks() == {"cat": 3, "dan": 3}


def test_moodles_default_group_is_no_group(desk, moodle):
    alone = {"Group": "Default group"}
    download = {f"{TEAM_B}/a.ipynb": "b", "Default group_assignsubmission_file/a.ipynb": "d"}
    sheet = moodle.sheet(ann=alone, ben=alone, cat=B)
    assert "--assign 'Default group=ID'" in desk.collect(download, *sheet)
    desk.collect(download, *sheet, "--assign", "Default group=ann")
    assert desk.files()["ann/lab1/a.ipynb"] == b"d"
    assert desk.marks()["ben"]["mark"] == ""


def test_the_grades_stay_with_a_group_when_its_members_change(desk, moodle):
    download = {f"{TEAM_A}/lab1.ipynb": "a", f"{TEAM_B}/lab1.ipynb": "b"}
    desk.collect(download, *moodle.sheet(ann=A, ben=A, cat=B | LATE, dan=B | LATE))
    assert moodle.marks() == {"ann": 3, "ben": 3, "cat": 2.7, "dan": 2.7}
    said = desk.collect(download, *moodle.sheet(ann=B | LATE, ben=A, cat=A, dan=B | LATE))
    assert "2 unchanged" in said and "ann was in R&D_1, and is now in Team B" in said
    marks = [(row["mark"], row["final"]) for row in desk.marks().values()]
    assert marks == [("2.7", "yes"), ("3", "yes"), ("3", "yes"), ("2.7", "yes")]


def test_canvas_sends_a_group_under_any_one_member(desk):
    desk.run(
        "groups",
        "lab1",
        desk.write(
            "groups.csv",
            "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
            '"Ash, Ann",41,s1,ann,A,team_1,5,\n"Birch, Ben",42,s2,ben,A,team_1,5,\n'
            '"Cedar, Cat",43,s3,cat,A,,,\n',
        ),
    )
    desk.collect({"team_1_41_70_lab1.ipynb": "first", "catcedar_43_71_lab1.ipynb": "c"})
    assert "Replaced: team_1" in desk.collect({"team_1_42_72_lab1.ipynb": "second"})
    assert desk.files() == {"ann/lab1/lab1.ipynb": b"second", "cat/lab1/lab1.ipynb": b"c"}
    desk.perfect("ann")
    rows = desk.table("--format", "canvas")[1:]
    assert [(row["ID"], row["lab1"]) for row in rows] == [("41", "3"), ("42", "3")]
    assert list(feedback(desk)) == ["team_1_42_72_lab1.ipynb"]


def test_a_canvas_group_that_nobody_declared_is_named(desk):
    desk.roster('Student,ID,SIS User ID,Section\n"Ash, Ann",41,s1,A\n')
    assert "`mva groups`" in desk.collect({"pairone_41_70_lab1.ipynb": "work"})


def test_a_person_chooses_between_two_members_work(desk, moodle):
    groups(desk, "username,email,group\nann,ann@school.test,Pair\nben,ben@school.test,pair\n")
    desk.collect(moodle.files(ann="a"), *moodle.sheet(ann={}, ben={"time": "-"}))
    assert moodle.marks() == {"ann": 3, "ben": 3}
    assert [name.partition("_assign")[0] for name in feedback(desk)] == [
        "Ann Ash_9",
        "Ben Birch_10",
    ]

    both = moodle.files(ann="a", ben="b"), *moodle.sheet(ann={}, ben=LATE)
    assert "ann and ben each handed in for Pair" in desk.collect(*both)
    assert all("mva accept" in note for note in moodle.marks().values())
    assert "Name one of" in desk.refusal("accept", "lab1", "ann", "ben")
    assert "backups" in desk.run("accept", "lab1", "ben")
    desk.collect(*both)
    assert moodle.marks() == {"ann": 2.7, "ben": 2.7}


def test_a_folder_may_bear_a_groups_name(desk):
    assert "2 in 1 group, and 1 alone" in groups(desk, PAIRS)
    desk.collect({"Team 1/lab1.ipynb": "work"})
    assert desk.files() == {"ann/lab1/lab1.ipynb": b"work"}
    assert desk.run("groups", "lab1").splitlines() == PAIRS.splitlines()


@pytest.mark.parametrize("row", ["ann,Team 2", 'dan,"Team 1, Team 2"', "dan,Team 2;Team 1"])
def test_a_student_in_two_groups_is_refused(desk, row):
    assert "in more than one group" in groups(desk, f"{PAIRS}{row}\n", code=1)
    assert desk.table() == []


def test_moodle_says_who_is_in_two_groups(desk, moodle):
    two = {"Group": "Member of more than one group, so unable to make submissions."}
    said = desk.collect({f"{TEAM_B}/a.ipynb": "b"}, *moodle.sheet(ann=two, cat=B), code=1)
    assert "ann is in more than one group" in said and desk.files() == {}


def test_a_rosters_groups_count_only_when_asked(desk):
    assert "mva groups" in desk.roster(PAIRS + "ann,Tutorial 4\n")
    desk.perfect("ann")
    assert desk.marks()["ben"]["status"] == "missing"
    assert "no column `group`" in groups(desk, "id\nann\n", code=1)
    assert "line 2: no student" in groups(desk, "id,group\nanne,Team 1\n", code=1)


def test_an_adjustment_stays_within_the_mark_and_can_be_undone(desk):
    desk.perfect("ann")
    for by, cause in (
        ("much", "a number"),
        ("nan", "out of 3"),
        ("-4", "out of 3"),
        ("1", "reason"),
    ):
        assert cause in desk.refusal("adjust", "lab1", "ann", "--by", by)
    for by, mark in (("1", "3"), ("-1", "2"), ("0", "3")):
        desk.run("adjust", "lab1", "ann", "--by", by, "--reason", "The defence.")
        assert desk.marks()["ann"]["mark"] == mark
