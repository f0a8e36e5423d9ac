"""Taking students out of a class."""

from autograder.model.origins import read_origins
from tests.autograder.desk import DUE, LATE


def test_a_student_whom_a_misnamed_folder_made_up_can_be_removed(desk):
    desk.roster("id,email\nada,ada@school.test\n")
    for student in ("ada", "adda"):
        desk.perfect(student)
    (desk.course.folder("submitted", "adda", "lab1").parent / "notes.pdf").write_text("kept")
    assert "In no roster: adda." in desk.run("status")
    assert "mva remove" in desk.refusal("export", "--format", "moodle")
    assert "no student" in desk.refusal("remove", "adda", "nobody") and "adda" in desk.marks()

    backup = desk.root / desk.run("remove", "adda").split()[-1].rstrip(".")
    assert [list(row.values()) for row in desk.table("--format", "moodle")] == [
        ["ada@school.test", "", "3"]
    ]
    assert list(desk.marks()) == ["ada"] and "adda" not in desk.run("status")
    assert (backup / "submitted/adda/notes.pdf").read_text() == "kept"
    assert (backup / "gradebook.db").is_file()


def test_a_group_keeps_the_work_of_a_member_who_leaves(desk):
    desk.settings(DUE, LATE)
    desk.roster("id,name\nada,Ada A\nbo,Bo B\ncy,Cy C\n")
    desk.run("groups", "lab1", desk.write("groups.csv", "id,group\nada,A\nbo,A\ncy,A\n"))
    desk.collect({"Ada A_17_assignsubmission_file/lab1.ipynb": "work"})
    desk.perfect("ada")
    desk.run("accept", "lab1", "ada")
    desk.run("extend", "lab1", "ada", "--days", 2)
    desk.run("adjust", "lab1", "A", "--by=-2", "--reason", "Late defence")
    assert "replaces the earlier -2" in desk.run("adjust", "lab1", "A", "--by=-1", "--reason=So")

    assert "filed under cy" in desk.run("remove", "Ada A", "bo")
    assert {s: (row["mark"], row["final"]) for s, row in desk.marks().items()} == {
        "cy": ("2", "yes")
    }
    assert "17" not in {origin.key for origin in read_origins(desk.course, "lab1").values()}

    desk.roster("id,name\nada,Another Ada\n")
    desk.perfect("ada")
    assert (desk.marks()["ada"]["mark"], desk.marks()["ada"]["note"]) == ("3", "")
