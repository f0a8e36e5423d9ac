import pytest

from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.students import Person, Roster
from autograder.lms import csv_file
from autograder.lms.sheets import read_sheet

PLAIN = (
    "id,first_name,last_name,email\n007,Zoé,Müller,zoe@school.test\n012,Ada,Byron,ada@school.test\n"
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,lab1 (88)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,3.00\n"Müller, Zoé",501,007,zmuller,A,\n"Student, Test",9,,abc,A,\n'
)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace("\n", "\r").encode(),
        (
            "Class list, autumn;;;\n;;;\n" + PLAIN.replace(",", ";").replace("\n", "\n;;;\n")
        ).encode(),
        PLAIN.replace("id,first_name,last_name,email", "ID, First Name ,SURNAME,E-mail").encode(),
        PLAIN.replace("id,first_name,last_name,email", "Matricule,Prénom,Nom,Courriel").encode(),
        PLAIN.replace("007", '="007"').replace("012", "'012").encode(),
        (PLAIN + PLAIN).encode(),
        PLAIN.replace("id,", "Student #,").encode(),
        (PLAIN.replace("Zoé", "Zoé\0") + "Total,,,\n-----\n").encode(),
    ],
)
def test_a_roster_is_read_as_spreadsheets_save_it(tmp_path, content):
    (tmp_path / "roster.csv").write_bytes(content)
    assert [row.person for row in read_sheet(tmp_path / "roster.csv")] == [
        Person("Zoé", "Müller", "zoe@school.test", "007", listed=True),
        Person("Ada", "Byron", "ada@school.test", "012", listed=True),
    ]


def test_canvas_own_gradebook_is_a_roster(tmp_path):
    (tmp_path / "canvas.csv").write_text(CANVAS, encoding="utf-8")
    (row,) = read_sheet(tmp_path / "canvas.csv")
    assert row.person == Person("Zoé", "Müller", "", "007", "zmuller", "501", True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        ("007,Zoé\n012,Ada\n", "no header"),
        ("id,name\n", "no students"),
        (PLAIN + "007,Eve,Other,eve@school.test\n", "lines 2 and 4"),
        (PLAIN + ",Eve,Other,\n", "line 4 has no id"),
        (PLAIN + "9,Eve,Other, Jr,eve@school.test\n", "line 4 has more cells"),
        (PLAIN + '9,"Eve,Other,e@school.test\n10,Al,Ng,a@school.test\n', "line 4"),
        (PLAIN.replace("007", "2.02713E+11"), "rounded"),
        (PLAIN.replace("ada@", "Zoe@"), "line 3: Zoe@school.test is also the address of 007"),
        pytest.param(PLAIN.replace("Ada", "a" * 6_000), "over 5,000 characters", id="long"),
        ("PK\x03\x04", "save the sheet as CSV"),
    ],
)
def test_a_bad_roster_is_named_and_changes_nothing(desk, content, cause):
    assert cause in desk.refusal("roster", desk.write("roster.csv", content))
    assert people(desk) == {}


def test_listed_students_are_missing_and_keep_their_zeros(desk):
    assert "2 are new" in desk.roster(PLAIN)
    assert "0 are new" in desk.roster(PLAIN.replace("Byron", "Lovelace"))
    marks = desk.marks()
    assert [(key, row["status"], row["auto_score"], row["mark"]) for key, row in marks.items()] == [
        ("007", "missing", "", ""),
        ("012", "missing", "", ""),
    ]
    assert "012,Ada,Lovelace,ada@school.test" in desk.run("roster")


def test_a_late_roster_joins_those_already_collected(desk):
    desk.collect({"Zoé Müller_11_assignsubmission_file/lab1.ipynb": "z"})
    assert "'007' has the id zoe-muller" in desk.roster(PLAIN)
    assert desk.marks().keys() == {"zoe-muller", "012"}


def test_ids_that_are_unsafe_or_alike_stay_apart(desk):
    desk.roster('id,name\n../x,A B\n"x""",C D\n=1+1,E F\nCON,G <b>H\n')
    assert "student-con,G,bH" in desk.run("roster")
    assert desk.marks().keys() == {"x", "x-2", "1-1", "student-con"}


def test_a_sheet_over_the_limit_is_refused(desk, monkeypatch):
    monkeypatch.setattr(csv_file, "LARGEST_SHEET", len(PLAIN))
    assert "keep only the columns" in desk.refusal("roster", desk.write("big.csv", PLAIN * 2))


def test_the_columns_that_were_read_are_named(desk):
    assert "read were: E-mail, Name." in desk.roster("Reg. code,Name,E-mail\n7,A B,a@school.test")


@pytest.mark.parametrize("nothing", ["-", "\N{EM DASH}", "N/A", "#N/A", "none", "NULL", "?"])
def test_a_word_for_no_value_is_no_group_and_no_address(tmp_path, nothing):
    (tmp_path / "a.csv").write_bytes(
        f"id,name,email,group\n1,Nan Null,{nothing},{nothing}".encode()
    )
    (row,) = read_sheet(tmp_path / "a.csv")
    assert (row.person, row.groups) == (Person("Nan", "Null", number="1", listed=True), ())


def numbers(desk):
    return {key: person.number for key, person in people(desk).items()}


def test_ids_that_lost_their_zeros_are_the_same_students(desk):
    desk.roster(PLAIN)
    assert "0 are new" in desk.roster(PLAIN.replace("007", "7").replace("012", "12"))
    assert "2 in 1 group" in desk.run("groups", "lab1", desk.write("g.csv", "id,group\n7,A\n12,A"))
    assert "1 are new" in desk.roster("id,name\n7,Somebody Else\n")
    assert numbers(desk) == {"007": "007", "012": "012", "7": "7"}


def test_only_a_roster_corrects_a_number(desk):
    desk.roster(PLAIN)
    form = "ID,Email,Name,Group\n1,ada@school.test,Ada Byron,A\n2,zoe@school.test,Zoé Müller,A\n"
    assert "2 in 1 group" in desk.run("groups", "lab1", desk.write("form.csv", form))
    assert "0 are new" in desk.roster(PLAIN.replace("012", "021"))
    assert numbers(desk) == {"007": "007", "012": "021"}


def test_the_courses_own_lists_can_be_given_back(desk):
    names = ("Zoé Müller_11", "=Eve Other_12")
    desk.collect({f"{name}_assignsubmission_file/lab1.ipynb": name for name in names})
    desk.roster(PLAIN)
    listed = desk.run("roster")
    assert "0 are new" in desk.roster(listed) and desk.run("roster") == listed
    assert "3 alone" in desk.run("groups", "lab1", desk.write("g.csv", desk.run("groups", "lab1")))
    assert numbers(desk) == {"zoe-muller": "007", "012": "012", "eve-other": ""}


def people(desk):
    with open_gradebook(desk.course) as gradebook:
        return Roster(desk.course, gradebook).people


def test_a_list_of_groups_changes_nobodys_name_or_address(desk):
    desk.roster(PLAIN)
    before = people(desk)
    form = "id,name,email,group\n007,zoe,zozo@home.test,A\n012,Byron Ada,,A\n"
    assert "2 in 1 group" in desk.run("groups", "lab1", desk.write("g.csv", form))
    assert people(desk) == before


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("id,name,group\n007,Ada Byron,A", "line 2: 007 is Zoé Müller, not Ada Byron"),
        ("name,group\n李明,A", "line 2: no student, or more than one, is '李明'"),
    ],
)
def test_a_list_of_groups_must_name_the_class(desk, rows, cause):
    desk.roster(PLAIN)
    assert cause in desk.refusal("groups", "lab1", desk.write("g.csv", rows))


def test_a_worksheet_keeps_a_last_name_of_several_words(desk):
    desk.roster("first name,last name,email\nJean,de la Tour,j@school.test")
    sheet = desk.worksheet((5, "Jean de la Tour", "j@school.test", "-"))
    desk.collect({"Jean de la Tour_5_assignsubmission_file/a.ipynb": "a"}, "--sheet", sheet)
    assert people(desk)["j"].last_name == "de la Tour"


def test_names_that_give_one_id_are_numbered(desk):
    desk.roster("name\n李明\n王芳\n")
    desk.roster("name\n张伟\n")
    assert people(desk).keys() == {"student", "student-2", "student-3"}
